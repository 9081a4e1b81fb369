//! Pixels, shapes and text.

use ab_glyph::{Font, FontRef, ScaleFont};
use anyhow::Context;
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PremultipliedColorU8, Stroke,
    StrokeDash, Transform,
};

use super::Rgb;
use crate::study::language::FONT;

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
    pub fn new((width, height): (u32, u32), Rgb([r, g, b]): Rgb) -> anyhow::Result<Self> {
        let mut pixels = Pixmap::new(width, height).context("the picture has no size")?;
        pixels.fill(tiny_skia::Color::from_rgba8(r, g, b, 255));
        Ok(Self { pixels, font: FontRef::try_from_slice(FONT)? })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.pixels.width(), self.pixels.height())
    }

    pub fn get(&self, x: u32, y: u32) -> Rgb {
        self.pixels.pixel(x, y).map_or(Rgb([0; 3]), |p| Rgb([p.red(), p.green(), p.blue()]))
    }

    pub fn set(&mut self, x: u32, y: u32, Rgb([r, g, b]): Rgb) {
        let (width, height) = self.size();
        if let Some(colour) = PremultipliedColorU8::from_rgba(r, g, b, 255)
            && x < width
            && y < height
        {
            self.pixels.pixels_mut()[(y * width + x) as usize] = colour;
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
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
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
                let (x, y) = (corner.x as u32 + dx, corner.y as u32 + dy);
                self.set(x, y, self.get(x, y).mix(colour, cover));
            });
        }
    }

    pub fn png(&self) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.pixels.width(), self.pixels.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header()?.write_image_data(self.pixels.data())?;
        Ok(bytes)
    }
}
