//! The cells that a Tiled object covers: those whose centres it holds.

use std::f64::consts::TAU;
use std::ops::Range;

use serde::Deserialize;

/// An ellipse is taken for a polygon of so many sides.
const ELLIPSE_SIDES: u32 = 128;

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

/// The names are those of Tiled's JSON.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Clockwise, in degrees, round `x` and `y`.
    pub rotation: f64,
    /// The tile that it shows. Then `y` is its bottom.
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub polygon: Vec<Point>,
    pub polyline: Vec<Point>,
}

/// A polygon, in cells.
pub(super) struct Outline(Vec<Point>);

impl Object {
    /// `place` turns the units of objects into cells.
    pub fn outline(&self, is_isometric: bool, place: impl Fn(Point) -> Point) -> Outline {
        let in_box = |[x, y]: [f64; 2]| {
            let [left, top] = match self.gid {
                None => [0.0, 0.0],
                Some(_) if is_isometric => [-1.0, -1.0],
                Some(_) => [0.0, -1.0],
            };
            // The picture of a tile on an isometric map is wider than its cell.
            let width = if is_isometric && self.gid.is_some() { self.height } else { self.width };
            Point { x: (left + x) * width, y: (top + y) * self.height }
        };
        let on_ellipse = |side: u32| {
            let (sin, cos) = (TAU * f64::from(side) / f64::from(ELLIPSE_SIDES)).sin_cos();
            in_box([cos.midpoint(1.0), sin.midpoint(1.0)])
        };
        let corners = match &self.polyline[..] {
            [first, .., last] if first == last => self.polyline.clone(),
            [_, ..] => Vec::new(),
            [] if !self.polygon.is_empty() => self.polygon.clone(),
            [] if self.ellipse => (0..ELLIPSE_SIDES).map(on_ellipse).collect(),
            [] => [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(in_box).to_vec(),
        };
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        let turn =
            |Point { x, y }| Point { x: self.x + x * cos - y * sin, y: self.y + x * sin + y * cos };
        Outline(corners.into_iter().map(turn).map(place).collect())
    }
}

/// Of `0..length`, the cells whose centres lie from `start` up to `end`.
fn centres(start: f64, end: f64, length: usize) -> Range<usize> {
    let [start, end] = [start, end].map(|edge| ((edge - 0.5).ceil() as usize).min(length));
    start..end.max(start)
}

impl Outline {
    pub fn corners(&self) -> usize {
        self.0.len()
    }

    /// The rows, of so many, that it may cover.
    pub fn rows(&self, height: usize) -> Range<usize> {
        let ys = self.0.iter().map(|point| point.y);
        centres(ys.clone().fold(f64::INFINITY, f64::min), ys.fold(0.0, f64::max), height)
    }

    /// The cells that it covers in a row of `width`.
    pub fn spans(&self, row: usize, width: usize) -> Vec<Range<usize>> {
        let y = row as f64 + 0.5;
        let sides = self.0.iter().zip(self.0.iter().cycle().skip(1));
        let crossing = |(a, b): (&Point, &Point)| a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
        let mut crossings: Vec<f64> =
            sides.filter(|(a, b)| (a.y <= y) != (b.y <= y)).map(crossing).collect();
        crossings.sort_unstable_by(f64::total_cmp);
        crossings.chunks_exact(2).map(|pair| centres(pair[0], pair[1], width)).collect()
    }
}
