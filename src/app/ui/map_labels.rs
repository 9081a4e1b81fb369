//! What egui draws over the panes: the pointer's outline, captions, and text about the map.

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::{IntoScheduleConfigs, Res};
use bevy_egui::egui::{
    Align2, FontId, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::map::CAPTION_HEIGHT;
use super::{PanelOptions, RootUi, UiPass, style};
use crate::app::character::CharacterState;
use crate::app::document::Document;
use crate::app::frame::FrameTimes;
use crate::app::playback::{Searches, SelectedPane};
use crate::app::settings::{Editable, Preferences};
use crate::app::tools::{CurrentDrag, Drag, DragKind, Shape, ToolOptions};
use crate::app::view::shapes::colour;
use crate::app::view::{CellColours, Hover, MapCamera};
use crate::language::tr;
use crate::picture::Rgb;
use crate::search::CellState;
use crate::study::recipe::label;
use crate::study::step_report::numbers;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (number_stops, preview_shape, outline_brush, describe_hovered, show_captions, show_frame_time)
        .chain()
}

fn number_stops(
    root: Res<RootUi>,
    searches: Searches,
    camera: Res<MapCamera>,
    character: Res<CharacterState>,
    preferences: Res<Preferences>,
) {
    let ink = colour(preferences.palette().text);
    for (run, view) in searches.iter().zip(camera.views()) {
        // The number would lie over the character that stands there.
        for (cell, number) in character.stops().zip(1..).filter(|&(cell, _)| cell != character.cell)
        {
            let at = view.cell_center(cell, run.search.settings().agent_size);
            let font = FontId::proportional(12.0);
            root.painter_at(view.area).text(at, Align2::CENTER_CENTER, number, font, ink);
        }
    }
}

/// The line or rectangle that is being dragged.
fn preview_shape(
    root: Res<RootUi>,
    camera: Res<MapCamera>,
    drag: Res<CurrentDrag>,
    tools: Res<ToolOptions>,
    preferences: Res<Preferences>,
) {
    let Some(Drag { kind: DragKind::Paint(terrain, shape), first_cell, last_cell, .. }) = drag.0
    else {
        return;
    };
    let palette = preferences.palette();
    let outline = Stroke::new(1.5, colour(palette.text));
    let fill = colour(palette.cell(terrain, CellState::Unseen)).gamma_multiply(0.7);
    for view in camera.views() {
        let painter = root.painter_at(view.area);
        let first = view.cell_rect(first_cell, 1);
        let last = view.cell_rect(last_cell, 1);
        match shape {
            Shape::Rectangle => {
                painter.rect(first.union(last), 0.0, fill, outline, StrokeKind::Outside);
            }
            Shape::Line => {
                let ends = [first.center(), last.center()];
                painter.line_segment(ends, Stroke::new(view.scale * tools.width as f32, fill));
                painter.line_segment(ends, outline);
            }
            Shape::Brush | Shape::Fill => {}
        }
    }
}

fn outline_brush(
    root: Res<RootUi>,
    camera: Res<MapCamera>,
    hover: Res<Hover>,
    tools: Res<ToolOptions>,
    preferences: Res<Preferences>,
) {
    let Some(cell) = hover.cell else { return };
    let palette = preferences.palette();
    let side = if tools.tool.paints() && tools.shape.has_width() { tools.width } else { 1 };
    for view in camera.views() {
        let area = view.cell_rect(cell.offset(-(side - 1) / 2, -(side - 1) / 2), side);
        let area = Rect::from_center_size(area.center(), area.size().max(Vec2::splat(5.0)));
        // One of the two lines shows on floor, and the other on walls.
        for (rgb, kind) in
            [(palette.text, StrokeKind::Outside), (palette.floor, StrokeKind::Inside)]
        {
            root.painter_at(view.area).rect_stroke(area, 1.0, Stroke::new(1.5, colour(rgb)), kind);
        }
    }
}

/// A line of text on a plate, in a corner of `area`.
fn corner_label(ui: &Ui, area: Rect, corner: Align2, text: String) {
    let painter = ui.painter_at(area);
    let visuals = ui.visuals();
    let text = painter.layout_no_wrap(text, FontId::proportional(13.0), visuals.text_color());
    let place = corner.align_size_within_rect(text.size(), area.shrink(8.0));
    painter.rect(
        place.expand(4.0),
        4.0,
        visuals.panel_fill,
        visuals.window_stroke,
        StrokeKind::Inside,
    );
    painter.galley(place.min, text, visuals.text_color());
}

fn describe_hovered(
    root: Res<RootUi>,
    searches: Searches,
    colours: CellColours,
    camera: Res<MapCamera>,
    hover: Res<Hover>,
) {
    let grid = searches.grid();
    let Some(cell) = hover.cell.filter(|&cell| grid.contains(cell)) else { return };
    let terrain = match grid.get(cell).cost() {
        None => Some(tr!("wall")),
        Some(cost) => (cost > 1).then(|| tr!("cost {0}", cost)),
    };
    for (run, view) in searches.iter().zip(camera.views()) {
        let is_hidden = colours.style(run.pane).is_some_and(|style| style.hidden.contains(&cell));
        let node = run.search.node(grid, cell).filter(|_| !is_hidden);
        let facts = [
            Some(cell.to_string()),
            terrain.clone(),
            node.map(|node| if node.closed { tr!("closed") } else { tr!("open") }),
            run.expanded_at(grid, cell).map(|step| tr!("step {0}", step)),
            node.as_ref().map(numbers),
        ];
        let text = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
        let is_near_bottom = view.cell_rect(cell, 1).bottom() > view.area.bottom() - 40.0;
        let corner = if is_near_bottom { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM };
        corner_label(&root, view.area, corner, text);
    }
}

/// Over each pane of a race: its letter, its setting and its result.
fn show_captions(
    root: Res<RootUi>,
    document: Res<Document>,
    searches: Searches,
    camera: Res<MapCamera>,
    preferences: Res<Preferences>,
    mut selected: Editable<SelectedPane>,
) {
    let panes = &document.setup().panes;
    if panes.len() == 1 {
        return;
    }
    let palette = preferences.palette();
    let visuals = root.visuals();
    for ((run, view), settings) in searches.iter().zip(camera.views()).zip(panes) {
        // It moves down to a map that does not fill its pane.
        let bottom = (view.to_screen(Vec2::ZERO).y - 8.0).max(view.area.top());
        let area =
            Rect::from_x_y_ranges(view.area.x_range(), bottom - CAPTION_HEIGHT + 3.0..=bottom);
        if root.interact(area, root.id().with(run.pane), Sense::CLICK).clicked() {
            selected.edit(|selected| selected.0 = run.pane);
        }
        let painter = root.painter_at(area);
        let (letter, tint) = style::pane_letter(run.pane);
        let border =
            if selected.0 == run.pane { Stroke::new(1.5, tint) } else { visuals.window_stroke };
        painter.rect(area, 4.0, visuals.panel_fill, border, StrokeKind::Inside);
        let letter_at = area.left_center() + vec2(15.0, 0.0);
        painter.text(letter_at, Align2::CENTER_CENTER, letter, FontId::proportional(22.0), tint);

        let expanded = tr!("{0} expanded", style::count(run.steps()));
        let (result, tone) = match run.verdict(searches.grid()) {
            Some(verdict) => {
                (format!("{expanded} · {}", verdict.headline), palette.tone(verdict.tone))
            }
            None => (expanded, palette.text),
        };
        let left = area.min + vec2(30.0, 0.0);
        fitted_text(&painter, left + vec2(0.0, 11.0), label(settings, panes), 14.0, palette.text);
        fitted_text(&painter, left + vec2(0.0, 28.0), result, 13.0, tone);
    }
}

/// Text that begins at `left`, and is made smaller if it would not fit the painter's area.
fn fitted_text(painter: &Painter, left: Pos2, text: String, size: f32, rgb: Rgb) {
    let width =
        painter.layout_no_wrap(text.clone(), FontId::proportional(size), colour(rgb)).size().x;
    let room = painter.clip_rect().right() - left.x - 6.0;
    let font = FontId::proportional((size * room / width).clamp(9.0, size).floor());
    painter.text(left, Align2::LEFT_CENTER, text, font, colour(rgb));
}

fn show_frame_time(
    root: Res<RootUi>,
    pass: Res<UiPass>,
    options: Res<PanelOptions>,
    times: Res<FrameTimes>,
) {
    let Some(map) = pass.map.as_ref().filter(|_| options.shows_frame_time) else { return };
    let milliseconds = |seconds: f32| format!("{:.1}", seconds * 1e3);
    let text = tr!(
        "frame {0} ms · systems {1} · of that searching {2} · panels {3}",
        milliseconds(root.input(|input| input.unstable_dt)),
        milliseconds(times.systems.elapsed.as_secs_f32()),
        milliseconds(times.searching.elapsed.as_secs_f32()),
        milliseconds(times.panels.elapsed.as_secs_f32())
    );
    corner_label(&root, map.rect, Align2::LEFT_TOP, text);
}
