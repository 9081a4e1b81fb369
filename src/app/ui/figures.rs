//! What stands on the map: start, goal, the character, the crowd and the shape being drawn.

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Id, Mesh, Painter, Pos2, Rect, Shape as Outline, Stroke,
    StrokeKind, TextureHandle, Vec2, pos2, vec2,
};

use super::map::Pane;
use super::style::colour;
use super::{View, search_marks};
use crate::app::drive::place_of;
use crate::app::map::Grip;
use crate::app::options::{Options, Shape, Tool};
use crate::picture::Palette;
use crate::picture::figure::{self, CHARACTER, FRAME_SIDE};

const RIM: Stroke = Stroke { width: 1.5, color: Color32::WHITE };
/// The least distance between the arrows of the flow field, in points.
const ARROW_PITCH: f32 = 16.0;

pub fn start(painter: &Painter, at: Pos2, radius: f32, palette: &Palette) {
    painter.circle(at, radius, colour(palette.start), RIM);
}

pub fn goal(painter: &Painter, at: Pos2, radius: f32, palette: &Palette) {
    let corners =
        [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| at + way * radius * 1.15);
    painter.add(Outline::convex_polygon(corners.into(), colour(palette.goal), RIM));
}

/// An arrow that reaches `half` to each side of `middle`.
pub fn arrow(painter: &Painter, middle: Pos2, half: Vec2, stroke: Stroke) {
    let (tip, barb) = (middle + half, half.rot90() * 0.6);
    painter.line_segment([middle - half, tip], stroke);
    painter.line(vec![tip - half * 0.8 + barb, tip, tip - half * 0.8 - barb], stroke);
}

pub fn draw(pane: &Pane, view: &View, options: &Options) {
    let (setup, palette, painter) = (view.document.setup(), &view.palette, &pane.painter);
    let size = f32::from(pane.run.search.settings().agent_size);
    // Among numbers, the figures keep to the middle of their cells.
    let scale =
        pane.lens.scale * size * if search_marks::shows_numbers(view, options) { 0.4 } else { 1.0 };
    let radius = (scale * 0.46).max(6.0);
    if options.arrows {
        flow_arrows(pane, view);
    }
    start(painter, pane.point(setup.start), radius, palette);
    goal(painter, pane.point(setup.goal), radius, palette);
    let orders = view.drive.target.iter().chain(&view.drive.waypoints);
    for (&cell, number) in orders.zip(1..) {
        painter.circle(
            pane.point(cell),
            radius.max(8.0),
            colour(palette.floor),
            Stroke::new(2.5, colour(palette.goal)),
        );
        painter.text(
            pane.point(cell),
            Align2::CENTER_CENTER,
            number.to_string(),
            FontId::proportional(12.0),
            colour(palette.text),
        );
    }
    if pane.run.pane == 0 {
        walkers(pane, view, (scale * 1.15).max(22.0));
    }
    pointer(pane, view, options);
}

fn flow_arrows(pane: &Pane, view: &View) {
    let Some(field) = view.flow.and_then(|flow| flow.field()) else { return };
    let pitch = (ARROW_PITCH / pane.lens.scale).ceil() as i32;
    let stroke = Stroke::new(1.2, colour(view.palette.text).gamma_multiply(0.55));
    for square in pane.lens.visible(pane.area, view.grid, pitch) {
        let cell = crate::grid::Cell::new(square.x * pitch, square.y * pitch);
        if let Some(next) = field.next(view.grid, cell) {
            let way = (pane.point(next) - pane.point(cell)).normalized();
            arrow(
                &pane.painter,
                pane.square(cell).center(),
                way * (pane.lens.scale * 0.25).max(5.0),
                stroke,
            );
        }
    }
}

fn sprite_sheet(context: &egui::Context) -> TextureHandle {
    let id = Id::new("character");
    context.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let image = egui::ColorImage::from_rgba_unmultiplied([4 * FRAME_SIDE; 2], &CHARACTER);
        let sheet = context.load_texture("character", image, egui::TextureOptions::NEAREST);
        context.data_mut(|data| data.insert_temp(id, sheet.clone()));
        sheet
    })
}

fn walkers(pane: &Pane, view: &View, side: f32) {
    let mut crowd = Mesh::default();
    let dot = Vec2::splat((pane.lens.scale * 0.26).clamp(2.5, 12.0));
    for (member, number) in view.crowd.iter().zip(0u32..) {
        // Walkers share the middle of a cell, so each is drawn a little to one side.
        let aside = Vec2::angled(number as f32 * 2.4) * (number % 7) as f32 * 0.045;
        let at = pane.lens.to_screen(pane.area, place_of(member) + aside);
        crowd.add_colored_rect(
            Rect::from_center_size(at, dot),
            colour(view.palette.overestimate.mix(view.palette.goal, 0.4)),
        );
    }
    pane.painter.add(crowd);

    let (character, walker, transform) = view.character;
    let size = f32::from(pane.run.search.settings().agent_size);
    let middle =
        pane.lens.to_screen(pane.area, place_of(transform) + Vec2::splat((size - 1.0) / 2.0));
    let stride = if walker.velocity().length() > 0.0 { figure::stride(walker.walked()) } else { 0 };
    let frame =
        Rect::from_min_size(pos2(stride as f32, character.facing as f32) / 4.0, Vec2::splat(0.25));
    let area = Rect::from_center_size(middle - vec2(0.0, side * 0.36), Vec2::splat(side));
    pane.painter.image(sprite_sheet(pane.painter.ctx()).id(), area, frame, Color32::WHITE);
}

/// The outline of the brush, or the line or rectangle that is being dragged.
fn pointer(pane: &Pane, view: &View, options: &Options) {
    let ink = colour(view.palette.text);
    if let Some(hold) = view.stroke.0
        && let Grip::Paint(terrain, shape) = hold.grip
    {
        let fill = colour(view.palette.cell(terrain, crate::search::CellState::Unseen))
            .gamma_multiply(0.7);
        let [first, last] = [hold.first, hold.last].map(|cell| pane.square(cell));
        match shape {
            Shape::Rectangle => {
                pane.painter.rect(
                    first.union(last),
                    0.0,
                    fill,
                    Stroke::new(1.5, ink),
                    StrokeKind::Outside,
                );
            }
            Shape::Line => {
                let (ends, width) =
                    ([first.center(), last.center()], pane.lens.scale * options.brush as f32);
                pane.painter.line_segment(ends, Stroke::new(width, fill));
                pane.painter.line_segment(ends, Stroke::new(1.5, ink));
            }
            Shape::Brush | Shape::Fill => {}
        }
    }
    let Some(cell) = view.desk.hovered else { return };
    let has_width = matches!(options.tool, Tool::Wall | Tool::Terrain | Tool::Erase)
        && matches!(options.shape, Shape::Brush | Shape::Line);
    let side = if has_width { options.brush } else { 1 };
    let area = pane.lens.square(pane.area, cell.offset(-(side - 1) / 2, -(side - 1) / 2), side);
    let area = Rect::from_center_size(area.center(), area.size().max(Vec2::splat(5.0)));
    // One of the two lines shows on floor, and the other on walls.
    for (tint, kind) in
        [(ink, StrokeKind::Outside), (colour(view.palette.floor), StrokeKind::Inside)]
    {
        pane.painter.rect_stroke(area, 1.0, Stroke::new(1.5, tint), kind);
    }
}
