//! Colours and shapes for drawing over the map, in screen positions.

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

/// A frame round a cell, as the legend has it for the one that is being expanded.
pub fn frame(area: Rect, rgb: Rgb) -> Shape {
    let area = Rect::from_center_size(area.center(), area.size().max(Vec2::splat(9.0)));
    let stroke = Stroke::new((area.width() * 0.06).clamp(2.5, 4.5), colour(rgb));
    Shape::rect_stroke(area.expand(0.5), area.width() * 0.13, stroke, StrokeKind::Inside)
}

/// The first `share` of a line, by its length.
pub fn beginning(points: &[Pos2], share: f32) -> Vec<Pos2> {
    let mut left = share * length(points);
    let mut kept: Vec<Pos2> = points.first().copied().into_iter().collect();
    for leg in points.windows(2) {
        let leg_length = leg[0].distance(leg[1]);
        // A very short last leg would have no direction.
        if left > 0.5 {
            kept.push(leg[0].lerp(leg[1], (left / leg_length).min(1.0)));
        }
        left -= leg_length;
    }
    kept
}

fn length(points: &[Pos2]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The line of the best grid path.
pub fn dashed_line(points: &[Pos2], width: f32, palette: &Palette) -> Vec<Shape> {
    let stroke = Stroke::new(width, colour(palette.text));
    let dash = (2.5 * width).max(length(points) / MAX_DASHES);
    Shape::dashed_line(points, stroke, dash, dash * 0.7)
}
