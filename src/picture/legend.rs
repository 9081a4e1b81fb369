//! The line of symbols and names at the foot of a picture.

use super::Rgb;
use super::canvas::Canvas;

pub const HEIGHT: f32 = 42.0;
const MARGIN: f32 = 16.0;
const TEXT: f32 = 22.0;
/// An entry's width besides its name.
const SPACE: f32 = 40.0;

#[derive(Clone, Copy)]
pub enum Symbol {
    Disc,
    Diamond,
    Square,
    Line,
    Dashes,
}

/// Draws the entries, smaller if they would not fit.
pub fn draw(canvas: &mut Canvas, entries: &[(Symbol, Rgb, String)], ink: Rgb) {
    let (width, height) = canvas.size();
    let needed: f32 = entries.iter().map(|(.., name)| canvas.text_width(name, TEXT) + SPACE).sum();
    let scale = ((width as f32 - MARGIN) / needed).min(1.0);
    let radius = 8.0 * scale;
    let y = height as f32 - HEIGHT / 2.0;
    let mut x = MARGIN + radius;
    for (symbol, colour, name) in entries {
        let at = |(dx, dy): (f32, f32)| (x + dx * radius, y + dy * radius);
        let corners = [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)];
        let ends = [-0.8, 0.8];
        match symbol {
            Symbol::Disc => canvas.marker((x, y), radius, 40, *colour),
            Symbol::Diamond => canvas.marker((x, y), radius, 4, *colour),
            Symbol::Square => canvas.polygon(corners.map(at), *colour),
            Symbol::Line => canvas.line(ends.map(|dx| at((dx, 0.0))), radius / 2.0, *colour, false),
            Symbol::Dashes => {
                canvas.line(ends.map(|dx| at((dx, 0.0))), radius / 3.5, *colour, true);
            }
        }
        canvas.text(name, (x + 13.0 * scale, y), TEXT * scale, ink);
        x += (canvas.text_width(name, TEXT) + SPACE) * scale;
    }
}
