//! The legend at the foot of a picture, in as many rows as it needs.

use super::Rgb;
use super::canvas::Canvas;
use super::legend::{Entry, Symbol};
use super::text::{self, Font};

const MARGIN: f32 = 16.0;
const ROW_HEIGHT: f32 = 28.0;
const FONT: Font = Font::regular(15.0);
const SYMBOL: u32 = 18;
const GRADIENT_WIDTH: u32 = 48;

pub struct LegendRows {
    /// Each entry, with its left edge and its row.
    placed: Vec<(Entry, f32, u8)>,
}

fn symbol_width(symbol: &Symbol) -> f32 {
    (if matches!(symbol, Symbol::Gradient(_)) { GRADIENT_WIDTH } else { SYMBOL }) as f32 + 7.0
}

impl LegendRows {
    pub fn new(entries: Vec<Entry>, picture_width: f32) -> Self {
        let mut placed = Vec::new();
        let mut left = MARGIN;
        let mut row = 0;
        for entry in entries {
            let width = symbol_width(&entry.symbol) + text::width(&entry.name, FONT);
            if left + width > picture_width - MARGIN {
                left = MARGIN;
                row += 1;
            }
            placed.push((entry, left, row));
            left += (width + 20.0).round();
        }
        Self { placed }
    }

    pub fn height(&self) -> f32 {
        self.placed.last().map_or(0.0, |&(.., row)| f32::from(row + 1) * ROW_HEIGHT) + MARGIN
    }

    pub fn draw(&self, canvas: &mut Canvas, ink: Rgb) {
        let first_top = canvas.size().1 as f32 - self.height() + 8.0;
        for (entry, left, row) in &self.placed {
            let top = first_top + f32::from(*row) * ROW_HEIGHT;
            let x = *left as u32;
            let y = top as u32;
            match &entry.symbol {
                Symbol::Layers(layers) => canvas.stamp(layers.iter().copied(), (x, y), SYMBOL),
                Symbol::Gradient(gradient) => {
                    for along in 0..GRADIENT_WIDTH {
                        let colour = gradient.at(along as f32 / GRADIENT_WIDTH as f32);
                        canvas.fill((x + along, y + 1), (1, SYMBOL - 2), colour);
                    }
                }
            }
            let middle = (left + symbol_width(&entry.symbol), top + SYMBOL as f32 / 2.0);
            text::write(canvas, &entry.name, middle, FONT, ink);
        }
    }
}
