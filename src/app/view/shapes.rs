//! Shapes that the map and its legend both draw, in screen positions.

use bevy::color::Color;
use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use crate::picture::{Palette, Rgb};

/// The most dashes in one line.
const MAX_DASHES: f32 = 8000.0;

pub fn colour(Rgb([r, g, b]): Rgb) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub(super) fn bevy_colour(Rgb([r, g, b]): Rgb) -> Color {
    Color::srgb_u8(r, g, b)
}

/// An arrow that reaches `half` to each side of `middle`.
pub fn arrow(middle: Pos2, half: Vec2, stroke: Stroke) -> [Shape; 2] {
    let tip = middle + half;
    let base = tip - half * 0.8;
    let barb = half.rot90() * 0.6;
    [
        Shape::line_segment([middle - half, tip], stroke),
        Shape::line(vec![base + barb, tip, base - barb], stroke),
    ]
}

/// The frame round the cell that is being expanded.
pub fn expanded_frame(area: Rect, palette: &Palette) -> [Shape; 2] {
    let area = Rect::from_center_size(area.center(), area.size().max(Vec2::splat(7.0)));
    let width = (area.width() * 0.06).clamp(2.5, 4.0);
    let frame = Stroke::new(width, colour(palette.current));
    let rim = Stroke::new(1.0, colour(palette.wall));
    [
        Shape::rect_stroke(area, 2.0, frame, StrokeKind::Middle),
        Shape::rect_stroke(area.expand(width / 2.0), 2.0, rim, StrokeKind::Outside),
    ]
}

/// The line of the best grid path.
pub fn dashed_line(points: &[Pos2], width: f32, palette: &Palette) -> Vec<Shape> {
    let stroke = Stroke::new(width, colour(palette.text.mix(palette.floor, 0.3)));
    let length: f32 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let dash = (2.5 * width).max(length / MAX_DASHES);
    Shape::dashed_line(points, stroke, dash, dash * 0.7)
}
