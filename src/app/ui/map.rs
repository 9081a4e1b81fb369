//! The map's widget: it lays out the panes, takes the pointer, and draws over the tiles.

use bevy_egui::egui::{
    self, Align2, CursorIcon, Event, FontId, Painter, PointerButton, Pos2, Rect, Sense, Ui, Vec2,
    vec2,
};

use super::style::{self, colour};
use super::{View, Wishes, figures, search_marks};
use crate::app::action::Action;
use crate::app::lens::{Lens, corner, extent};
use crate::app::map::Pointer;
use crate::app::options::Tool;
use crate::app::runs::Run;
use crate::grid::Cell;
use crate::language::tr;
use crate::study::recipe::label;
use crate::study::step_report::numbers;

/// The height of the lines above each pane of a race.
const CAPTION: f32 = 42.0;

/// One pane, to draw on.
pub struct Pane<'a> {
    pub painter: Painter,
    pub area: Rect,
    pub lens: &'a Lens,
    pub run: &'a Run,
}

impl Pane<'_> {
    /// The middle of a walker that stands on `cell`.
    pub fn point(&self, cell: Cell) -> Pos2 {
        let half = f32::from(self.run.search.settings().agent_size) / 2.0;
        self.lens.to_screen(self.area, corner(cell) + Vec2::splat(half))
    }

    pub fn square(&self, cell: Cell) -> Rect {
        self.lens.square(self.area, cell, 1)
    }
}

/// Returns the area that all panes share.
pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes, is_covered: bool) -> Rect {
    let (whole, response) =
        ui.allocate_exact_size(ui.available_size().max(Vec2::ZERO), Sense::CLICK | Sense::DRAG);
    let areas = arrange(whole, view.panes.len(), extent(view.grid));
    if areas != view.lens.panes
        || ui.pixels_per_point().to_bits() != view.lens.pixels_per_point.to_bits()
    {
        wishes.ask(Action::Layout(areas.clone(), ui.pixels_per_point()));
    }
    if !is_covered {
        take_presses(ui, view, wishes);
    }
    let pane_at =
        |at: Pos2| view.lens.panes.iter().find(|area| area.contains(at)).map(|&area| (area, at));
    if let Some((area, at)) = response.hover_pos().and_then(pane_at) {
        wishes.hovered = Some(view.lens.cell_at(area, at)).filter(|&cell| view.grid.contains(cell));
        let factor =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 400.0).exp());
        if (factor - 1.0).abs() > 1e-4 {
            wishes.ask(Action::Zoom(factor, at - area.center()));
        }
        let (start, goal) = (view.document.setup().start, view.document.setup().goal);
        let is_on_an_end = wishes.hovered.is_some_and(|cell| cell == start || cell == goal);
        if wishes.options.tool == Tool::Pan
            || is_on_an_end && !matches!(wishes.options.tool, Tool::Go | Tool::Inspect)
        {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
    }
    if response.dragged_by(PointerButton::Middle) {
        wishes.ask(Action::Pan(response.drag_delta()));
    }
    for (&(run, shade), &area) in view.panes.iter().zip(&view.lens.panes) {
        let pane =
            Pane { painter: ui.painter_at(area.intersect(whole)), area, lens: view.lens, run };
        search_marks::draw(&pane, shade, view, &wishes.options);
        figures::draw(&pane, view, &wishes.options);
        describe_hovered(&pane, view, ui);
        if view.panes.len() > 1 {
            caption(ui, &pane, view, wishes);
        }
    }
    if wishes.options.shows_frame_time {
        let [searching, systems, panels] =
            [view.pace.searching, view.pace.systems, view.pace.panels]
                .map(|time| time.as_secs_f32());
        let [frame, systems, searching, panels] =
            [ui.input(|input| input.unstable_dt), systems, searching, panels]
                .map(|seconds| format!("{:.1}", seconds * 1e3));
        let text = tr!(
            "frame {0} ms · systems {1} · of that searching {2} · panels {3}",
            frame,
            systems,
            searching,
            panels
        );
        tag(ui.painter(), ui, text, Align2::LEFT_TOP, whole.left_top() + vec2(8.0, 8.0));
    }
    whole
}

/// The grid of panes in which the map comes out largest.
fn arrange(whole: Rect, count: usize, map: Vec2) -> Vec<Rect> {
    if count == 1 {
        return vec![whole];
    }
    let pitch =
        |columns: usize| whole.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    // A gap in the grid is worth avoiding at some cost in size.
    let scale = |columns| {
        ((pitch(columns) - vec2(0.0, CAPTION)) / map).min_elem()
            * if count.is_multiple_of(columns) { 1.25 } else { 1.0 }
    };
    let columns = (1..=count).max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let pane = |place: usize| {
        let min =
            whole.min + pitch(columns) * vec2((place % columns) as f32, (place / columns) as f32);
        Rect::from_min_size(
            (min + vec2(2.0, CAPTION)).round(),
            (pitch(columns) - vec2(4.0, CAPTION)).floor().max(Vec2::ZERO),
        )
    };
    (0..count).map(pane).collect()
}

/// Takes the events one by one, so that a stroke made within one slow frame keeps its shape.
fn take_presses(ui: &Ui, view: &View, wishes: &mut Wishes) {
    let mut is_held = view.stroke.0.is_some();
    for event in ui.input(|input| input.events.clone()) {
        let pointer = match event {
            Event::PointerButton { button: PointerButton::Middle, .. } => continue,
            Event::PointerButton { pos: at, button, pressed: true, modifiers } => {
                let is_bare = ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
                let pane = view.lens.panes.iter().position(|area| area.contains(at));
                let Some(pane) = pane.filter(|_| is_bare) else { continue };
                ui.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
                Pointer::Press {
                    pane,
                    at,
                    is_secondary: button == PointerButton::Secondary,
                    shift: modifiers.shift,
                }
            }
            Event::PointerMoved(to) if is_held => Pointer::Drag(to),
            Event::PointerButton { pressed: false, .. } if is_held => Pointer::Release,
            _ => continue,
        };
        is_held = !matches!(pointer, Pointer::Release);
        wishes.ask(Action::Pointer(pointer));
    }
    if is_held && !ui.input(|input| input.pointer.any_down()) {
        wishes.ask(Action::Pointer(Pointer::Release));
    }
}

/// A line of text on a plate.
fn tag(painter: &Painter, ui: &Ui, text: String, anchor: Align2, at: Pos2) {
    let text = painter.layout_no_wrap(text, FontId::proportional(13.0), ui.visuals().text_color());
    let area = anchor.anchor_size(at, text.size());
    painter.rect(
        area.expand(4.0),
        4.0,
        ui.visuals().panel_fill,
        ui.visuals().window_stroke,
        egui::StrokeKind::Inside,
    );
    painter.galley(area.min, text, ui.visuals().text_color());
}

fn describe_hovered(pane: &Pane, view: &View, ui: &Ui) {
    let Some(cell) = view.desk.hovered.filter(|&cell| view.grid.contains(cell)) else { return };
    let ground = match view.grid.get(cell).cost() {
        None => Some(tr!("wall")),
        Some(cost) => (cost > 1).then(|| tr!("cost {0}", cost)),
    };
    let node = pane.run.search.node(view.grid, cell);
    let state = node.map(|node| if node.closed { tr!("closed") } else { tr!("open") });
    let turn =
        pane.run.record.turn_of(view.grid.index(cell)).filter(|&turn| turn < pane.run.steps());
    let facts = [
        Some(cell.to_string()),
        ground,
        state,
        turn.map(|turn| tr!("step {0}", turn + 1)),
        node.as_ref().map(numbers),
    ];
    let text = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    // It keeps out of the pointer's way.
    if pane.square(cell).bottom() > pane.area.bottom() - 40.0 {
        tag(&pane.painter, ui, text, Align2::LEFT_TOP, pane.area.left_top() + vec2(8.0, 8.0));
    } else {
        tag(
            &pane.painter,
            ui,
            text,
            Align2::LEFT_BOTTOM,
            pane.area.left_bottom() + vec2(8.0, -8.0),
        );
    }
}

fn caption(ui: &Ui, pane: &Pane, view: &View, wishes: &mut Wishes) {
    let (run, palette) = (pane.run, &view.palette);
    // It comes down to a map that does not fill its pane.
    let top = (pane.lens.to_screen(pane.area, Vec2::ZERO).y - 8.0).max(pane.area.top());
    let area = Rect::from_x_y_ranges(pane.area.x_range(), top - CAPTION + 3.0..=top);
    if ui.interact(area, ui.id().with(run.pane), Sense::CLICK).clicked() {
        wishes.options.pane = run.pane;
    }
    let (painter, (letter, tint)) = (ui.painter_at(area), style::pane_mark(run.pane));
    let border = if wishes.options.pane == run.pane {
        egui::Stroke::new(1.5, tint)
    } else {
        ui.visuals().window_stroke
    };
    painter.rect(area, 4.0, ui.visuals().panel_fill, border, egui::StrokeKind::Inside);
    painter.text(
        area.left_center() + vec2(15.0, 0.0),
        Align2::CENTER_CENTER,
        letter,
        FontId::proportional(22.0),
        tint,
    );
    let setup = view.document.setup();
    let expanded = tr!("{0} expanded", style::count(run.steps()));
    let result = run.verdict(view.grid).map_or((expanded.clone(), palette.text), |verdict| {
        (format!("{expanded} · {}", verdict.headline), palette.tone(verdict.tone))
    });
    let title = (label(&setup.panes[run.pane], &setup.panes), palette.text);
    for ((text, rgb), size, down) in [(title, 14.0, 11.0), (result, 13.0, 28.0)] {
        let width =
            painter.layout_no_wrap(text.clone(), FontId::proportional(size), colour(rgb)).size().x;
        let font =
            FontId::proportional((size * (area.width() - 36.0) / width).clamp(9.0, size).floor());
        painter.text(area.min + vec2(30.0, down), Align2::LEFT_CENTER, text, font, colour(rgb));
    }
}
