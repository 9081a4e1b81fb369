//! The map's widget. It lays out the panes, and passes the pointer on to the tools and the camera.

use std::collections::BTreeSet;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{
    CentralPanel, CursorIcon, Event, Frame, InputState, PointerButton, Rect, Sense, TouchId,
    TouchPhase, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::{RootUi, Screen, UiPass};
use crate::app::document::Document;
use crate::app::tools::{CurrentDrag, Pointer, Tool, ToolOptions};
use crate::app::view::{CameraRequest, MapCamera, extent};
use crate::language::tr;

/// The height of the lines above each pane of a race.
pub const CAPTION_HEIGHT: f32 = 48.0;

pub fn lay_out(
    mut root: ResMut<RootUi>,
    mut pass: ResMut<UiPass>,
    document: Res<Document>,
    camera: Res<MapCamera>,
    mut requests: MessageWriter<CameraRequest>,
) {
    let fill = |ui: &mut Ui| {
        ui.allocate_response(ui.available_size().max(Vec2::ZERO), Sense::CLICK | Sense::DRAG)
    };
    let margin = if Screen::of(root.ctx()) == Screen::Large { 11 } else { 5 };
    let map = CentralPanel::default()
        .frame(Frame::new().inner_margin(margin))
        .show(&mut root, fill)
        .inner;
    map.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, tr!("Map")));
    let panes = arrange(map.rect, document.setup().panes.len(), extent(document.grid()));
    let pixels_per_point = root.pixels_per_point();
    if panes != camera.panes || pixels_per_point.to_bits() != camera.pixels_per_point.to_bits() {
        requests.write(CameraRequest::SetLayout { panes, pixels_per_point });
    }
    pass.map = Some(map);
}

/// The grid of panes in which a map of `size` comes out largest.
fn arrange(whole: Rect, count: usize, size: Vec2) -> Vec<Rect> {
    if count == 1 {
        return vec![whole];
    }
    let pitch =
        |columns: usize| whole.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    let score = |columns| {
        let scale = ((pitch(columns) - vec2(0.0, CAPTION_HEIGHT)) / size).min_elem();
        // A gap in the grid is worth avoiding at some cost in size.
        if count.is_multiple_of(columns) { 1.25 * scale } else { scale }
    };
    let columns = (1..=count).max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(1);
    let pane_size = (pitch(columns) - vec2(8.0, CAPTION_HEIGHT + 4.0)).floor().max(Vec2::ZERO);
    let pane = |index: usize| {
        let place = vec2((index % columns) as f32, (index / columns) as f32);
        let min = whole.min + pitch(columns) * place + vec2(4.0, CAPTION_HEIGHT);
        Rect::from_min_size(min.round(), pane_size)
    };
    (0..count).map(pane).collect()
}

pub fn read_pointer(
    root: Res<RootUi>,
    mut pass: ResMut<UiPass>,
    document: Res<Document>,
    camera: Res<MapCamera>,
    tools: Res<ToolOptions>,
    drag: Res<CurrentDrag>,
    mut pointer: MessageWriter<Pointer>,
    mut camera_requests: MessageWriter<CameraRequest>,
    mut fingers: Local<BTreeSet<TouchId>>,
) {
    let Some(map) = pass.map.clone() else { return };
    let events = pointer_events(&root, &camera, drag.0.is_some(), &mut fingers);
    if pass.is_map_covered {
        pointer.write_batch(drag.0.map(|_| Pointer::Cancel));
    } else {
        pointer.write_batch(events);
    }
    if let Some(pinch) = root.input(InputState::multi_touch) {
        let pane = camera.pane_at(pinch.start_pos).filter(|_| !pass.is_map_covered);
        if let Some((_, view)) = pane {
            let offset = pinch.center_pos - view.area.center();
            camera_requests.write(CameraRequest::Pan(pinch.translation_delta));
            camera_requests.write(CameraRequest::Zoom { factor: pinch.zoom_delta, offset });
        }
        return;
    }
    if map.dragged_by(PointerButton::Middle) {
        camera_requests.write(CameraRequest::Pan(map.drag_delta()));
    }
    let Some(at) = map.hover_pos() else { return };
    let Some((_, view)) = camera.pane_at(at) else { return };
    let cell = view.cell_at(at);
    pass.hovered_cell = document.grid().contains(cell).then_some(cell);
    let factor =
        root.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 400.0).exp());
    if (factor - 1.0).abs() > 1e-4 {
        camera_requests.write(CameraRequest::Zoom { factor, offset: at - view.area.center() });
    }
    let is_on_an_end = cell == document.setup().start || cell == document.setup().goal;
    if tools.tool == Tool::Pan || tools.tool.paints() && is_on_an_end {
        root.ctx().set_cursor_icon(CursorIcon::Grab);
    }
}

/// Takes egui's events one by one, so that a stroke made within one slow frame keeps its shape.
///
/// `fingers` are those on the screen. egui makes the first one the pointer.
fn pointer_events(
    ui: &Ui,
    camera: &MapCamera,
    mut is_dragging: bool,
    fingers: &mut BTreeSet<TouchId>,
) -> Vec<Pointer> {
    let mut events = Vec::new();
    for event in ui.input(|input| input.events.clone()) {
        let event = match event {
            Event::Touch { id, phase, .. } => {
                match phase {
                    TouchPhase::Start => fingers.insert(id),
                    TouchPhase::Move => continue,
                    TouchPhase::End | TouchPhase::Cancel => fingers.remove(&id),
                };
                if !is_dragging || fingers.len() < 2 && phase != TouchPhase::Cancel {
                    continue;
                }
                Pointer::Revert
            }
            Event::PointerButton { pressed: true, .. } if fingers.len() > 1 => continue,
            Event::PointerButton { button: PointerButton::Middle, .. } => continue,
            Event::PointerButton { pos: at, button, pressed: true, modifiers } => {
                let is_uncovered =
                    ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id());
                if !is_uncovered || camera.pane_at(at).is_none() {
                    continue;
                }
                ui.memory_mut(|memory| memory.focused().map(|id| memory.surrender_focus(id)));
                let is_secondary = button == PointerButton::Secondary;
                Pointer::Press { at, is_secondary, shift: modifiers.shift }
            }
            Event::PointerMoved(to) if is_dragging => Pointer::Move(to),
            Event::PointerButton { pressed: false, .. } if is_dragging => Pointer::Release,
            _ => continue,
        };
        is_dragging = !matches!(event, Pointer::Release | Pointer::Revert);
        events.push(event);
    }
    if is_dragging && !ui.input(|input| input.pointer.any_down()) {
        events.push(Pointer::Release);
    }
    events
}
