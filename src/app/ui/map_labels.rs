//! What egui draws over the panes: the pointer's outline, and text about the map.

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::{IntoScheduleConfigs, Res};
use bevy_egui::egui::{Align2, FontId, Rect, Stroke, StrokeKind, Ui, Vec2};

use super::{PanelOptions, RootUi, UiPass};
use crate::app::character::CharacterState;
use crate::app::frame::FrameTimes;
use crate::app::playback::Searches;
use crate::app::settings::Preferences;
use crate::app::tools::{CurrentDrag, Drag, DragKind, Shape, ToolOptions};
use crate::app::view::shapes::colour;
use crate::app::view::{CellLooks, Hover, MapCamera};
use crate::language::tr;
use crate::picture::look::CellLook;
use crate::study::step_report::numbers;

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (number_stops, preview_shape, outline_brush, describe_hovered, show_frame_time).chain()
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
    let fill = colour(CellLook::plain(&palette, terrain).fill(&palette)).gamma_multiply(0.7);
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
            [(palette.quiet_text, StrokeKind::Outside), (palette.floor, StrokeKind::Inside)]
        {
            root.painter_at(view.area).rect_stroke(
                area,
                view.scale * 0.13,
                Stroke::new(1.0, colour(rgb)),
                kind,
            );
        }
    }
}

/// A line of text on a plate, in a corner of `area`.
fn corner_label(ui: &Ui, area: Rect, corner: Align2, text: String) {
    let painter = ui.painter_at(area);
    let visuals = ui.visuals();
    let text =
        painter.layout(text, FontId::proportional(13.0), visuals.text_color(), area.width() - 20.0);
    let place = corner.align_size_within_rect(text.size(), area.shrink(10.0));
    painter.rect(
        place.expand(6.0),
        super::theme::RADIUS,
        visuals.panel_fill,
        visuals.window_stroke,
        StrokeKind::Inside,
    );
    painter.galley(place.min, text, visuals.text_color());
}

fn describe_hovered(
    root: Res<RootUi>,
    searches: Searches,
    looks: CellLooks,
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
        let is_hidden = looks.style(run.pane).is_some_and(|style| style.hidden.contains(&cell));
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
