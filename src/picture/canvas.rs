//! Pixels, lines and layers.

use std::collections::HashMap;

use anyhow::Context;
use tiny_skia::{LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::Rgb;
use super::look::Layer;
use super::stencil::Stencil;

pub type Point = (f32, f32);

#[derive(Clone)]
pub struct Canvas {
    pixels: Pixmap,
    /// The coverage of each stencil that has been used, by its side in pixels.
    stencils: HashMap<(Stencil, u32), Vec<u8>>,
}

impl Canvas {
    pub fn new((width, height): (u32, u32), colour: Rgb) -> anyhow::Result<Self> {
        let pixels = Pixmap::new(width, height).context("the picture has no size")?;
        let mut canvas = Self { pixels, stencils: HashMap::new() };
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

    /// Draws the layers in the square of `side` pixels whose top left is `corner`.
    pub fn stamp(
        &mut self,
        layers: impl IntoIterator<Item = Layer>,
        corner: (u32, u32),
        side: u32,
    ) {
        let (width, height) = self.size();
        let across = side.min(width.saturating_sub(corner.0)) as usize;
        let pixels: &mut [[u8; 4]] = self.pixels.data_mut().as_chunks_mut().0;
        for Layer(stencil, colour) in layers {
            let coverage =
                self.stencils.entry((stencil, side)).or_insert_with(|| stencil.coverage(side));
            for (y, covers) in (corner.1..height).zip(coverage.chunks(side as usize)) {
                let row = pixels.iter_mut().skip((y * width + corner.0) as usize).take(across);
                for (pixel, &cover) in row.zip(covers).filter(|(_, cover)| **cover > 0) {
                    let under = Rgb([pixel[0], pixel[1], pixel[2]]);
                    pixel[..3].copy_from_slice(&under.mix(colour, f32::from(cover) / 255.0).0);
                }
            }
        }
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f32, colour: Rgb) {
        self.stroke(points, width, None, colour);
    }

    pub fn dashed_line(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        width: f32,
        colour: Rgb,
    ) {
        self.stroke(points, width, StrokeDash::new(vec![width * 1.5, width * 2.5], 0.0), colour);
    }

    fn stroke(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        width: f32,
        dash: Option<StrokeDash>,
        Rgb([r, g, b]): Rgb,
    ) {
        let mut path = PathBuilder::new();
        for (x, y) in points {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        let Some(path) = path.finish() else { return };
        let mut paint = Paint::default();
        paint.set_color_rgba8(r, g, b, 255);
        let line_cap = LineCap::Round;
        let line_join = LineJoin::Round;
        let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
        self.pixels.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    }

    pub async fn png(&self) -> anyhow::Result<Vec<u8>> {
        let rgb = |y| self.row(y).iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        let rows = (0..self.pixels.height()).map(rgb);
        Ok(crate::formats::encode_png(self.size(), png::ColorType::Rgb, rows).await?)
    }
}
