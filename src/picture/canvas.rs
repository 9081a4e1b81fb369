//! Pixels, shapes and text.

use ab_glyph::{Font, FontRef, ScaleFont};
use anyhow::Context;
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::Rgb;
use crate::language::FONT;

pub type Point = (f32, f32);

#[derive(Clone)]
pub struct Canvas {
    pixels: Pixmap,
    font: FontRef<'static>,
}

fn paint(Rgb([r, g, b]): Rgb, alpha: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, alpha);
    paint
}

fn outline(points: impl IntoIterator<Item = Point>) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.finish()
}

impl Canvas {
    pub fn new((width, height): (u32, u32), colour: Rgb) -> anyhow::Result<Self> {
        let pixels = Pixmap::new(width, height).context("the picture has no size")?;
        let mut canvas = Self { pixels, font: FontRef::try_from_slice(FONT)? };
        canvas.fill((0, 0), (width, height), colour);
        Ok(canvas)
    }

    pub fn size(&self) -> (u32, u32) {
        (self.pixels.width(), self.pixels.height())
    }

    /// One row of pixels, in RGBA.
    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.pixels.width() as usize;
        &self.pixels.data().as_chunks().0[y as usize * width..][..width]
    }

    /// Fills as much of a rectangle as lies on the canvas.
    pub fn fill(&mut self, (x, y): (u32, u32), (across, down): (u32, u32), Rgb([r, g, b]): Rgb) {
        let (width, height) = self.size();
        let columns = x.min(width) as usize..(x + across).min(width) as usize;
        let pixels = self.pixels.data_mut().as_chunks_mut().0;
        for y in y..(y + down).min(height) {
            pixels[(y * width) as usize..][columns.clone()].fill([r, g, b, 255]);
        }
    }

    /// Moves one pixel towards `colour`.
    pub fn tint(&mut self, (x, y): (u32, u32), colour: Rgb, share: f32) {
        if y < self.pixels.height()
            && let Some(&[r, g, b, _]) = self.row(y).get(x as usize)
        {
            self.fill((x, y), (1, 1), Rgb([r, g, b]).mix(colour, share));
        }
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>, colour: Rgb) {
        if let Some(path) = outline(points) {
            let paint = paint(colour, 255);
            self.pixels.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    /// A regular polygon with a corner on the right: a diamond of four, a disc of many.
    pub fn marker(&mut self, (x, y): Point, radius: f32, corners: u8, colour: Rgb) {
        let angles =
            (0..corners).map(|at| f32::from(at) / f32::from(corners) * std::f32::consts::TAU);
        self.polygon(
            angles.map(|angle| (x + radius * angle.cos(), y + radius * angle.sin())),
            colour,
        );
    }

    /// A faint line is dashed too.
    pub fn line(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        width: f32,
        colour: Rgb,
        faint: bool,
    ) {
        let dash = StrokeDash::new(vec![width * 1.5, width * 2.5], 0.0).filter(|_| faint);
        let line_cap = LineCap::Round;
        let line_join = LineJoin::Round;
        let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
        if let Some(path) = outline(points) {
            let paint = paint(colour, if faint { 150 } else { 255 });
            self.pixels.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    }

    pub fn text_width(&self, text: &str, size: f32) -> f32 {
        let font = self.font.as_scaled(size);
        text.chars().map(|c| font.h_advance(font.glyph_id(c))).sum()
    }

    /// Writes `text` rightwards from a point level with its middle.
    pub fn text(&mut self, text: &str, (mut x, y): Point, size: f32, colour: Rgb) {
        let font = self.font.clone().into_scaled(size);
        for c in text.chars() {
            let mut glyph = font.scaled_glyph(c);
            glyph.position = ab_glyph::point(x, (y + size * 0.25).round());
            x += font.h_advance(glyph.id);
            let Some(glyph) = font.outline_glyph(glyph) else { continue };
            let corner = glyph.px_bounds().min;
            glyph.draw(|dx, dy, cover| {
                self.tint((corner.x as u32 + dx, corner.y as u32 + dy), colour, cover);
            });
        }
    }

    pub fn png(&self) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.pixels.width(), self.pixels.height());
        encoder.set_color(png::ColorType::Rgb);
        let rgba = self.pixels.data().as_chunks().0;
        let rgb: Vec<u8> = rgba.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        encoder.write_header()?.write_image_data(&rgb)?;
        Ok(bytes)
    }
}
