//! Pan and zoom, which all panes share. Screen positions are in egui's points.

use bevy::prelude::Resource;
use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};

use crate::grid::{Cell, Grid};

const LARGEST_CELL: f32 = 160.0;
const LARGEST_FITTED_CELL: f32 = 96.0;

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Lens {
    /// The point of the map, in cells, at the middle of each pane.
    pub center: Vec2,
    /// Points a cell.
    pub scale: f32,
    /// Whether to keep the whole map in view as the window changes.
    pub is_fitted: bool,
    pub panes: Vec<Rect>,
    pub pixels_per_point: f32,
}

impl Default for Lens {
    fn default() -> Self {
        Self {
            center: Vec2::ZERO,
            scale: 1.0,
            is_fitted: true,
            panes: Vec::new(),
            pixels_per_point: 1.0,
        }
    }
}

pub fn corner(cell: Cell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

pub fn extent(grid: &Grid) -> Vec2 {
    vec2(grid.width() as f32, grid.height() as f32)
}

impl Lens {
    fn fitting_scale(&self, grid: &Grid) -> f32 {
        let room = self.panes.first().map_or(Vec2::ZERO, Rect::size) - Vec2::splat(16.0);
        (room.max(Vec2::splat(8.0)) / extent(grid)).min_elem().min(LARGEST_FITTED_CELL)
    }

    /// Fits the map if it is to be fitted, and otherwise keeps some of it in view.
    pub fn settle(&mut self, grid: &Grid) {
        if self.is_fitted {
            (self.center, self.scale) = (extent(grid) / 2.0, self.fitting_scale(grid));
        }
        self.center = self.center.clamp(Vec2::ZERO, extent(grid));
    }

    pub fn pan(&mut self, by: Vec2) {
        (self.center, self.is_fitted) = (self.center - by / self.scale, false);
    }

    /// Zooms about the point that lies `offset` from the middle of a pane.
    pub fn zoom(&mut self, factor: f32, offset: Vec2, grid: &Grid) {
        let scale = (self.scale * factor).clamp(self.fitting_scale(grid) / 2.0, LARGEST_CELL);
        self.center += offset / self.scale - offset / scale;
        (self.scale, self.is_fitted) = (scale, false);
    }

    pub fn to_screen(&self, pane: Rect, point: Vec2) -> Pos2 {
        pane.center() + (point - self.center) * self.scale
    }

    pub fn to_map(&self, pane: Rect, position: Pos2) -> Vec2 {
        self.center + (position - pane.center()) / self.scale
    }

    pub fn cell_at(&self, pane: Rect, position: Pos2) -> Cell {
        let point = self.to_map(pane, position).floor();
        Cell::new(point.x as i32, point.y as i32)
    }

    /// The square of `side` cells whose top left is `cell`, on whole pixels.
    pub fn square(&self, pane: Rect, cell: Cell, side: i32) -> Rect {
        let snapped = |cell| {
            (self.to_screen(pane, corner(cell)) * self.pixels_per_point).round()
                / self.pixels_per_point
        };
        Rect::from_min_max(snapped(cell), snapped(cell.offset(side, side)))
    }

    /// The squares of `side` cells that `pane` shows, numbered from the map's top left.
    pub fn visible(
        &self,
        pane: Rect,
        grid: &Grid,
        side: i32,
    ) -> impl ExactSizeIterator<Item = Cell> + use<> {
        let [first, end] = [pane.min, pane.max]
            .map(|at| self.to_map(pane, at).clamp(Vec2::ZERO, extent(grid)) / side as f32);
        let (first, count) = (first.floor(), (end.ceil() - first.floor()).max(Vec2::ZERO));
        let (first, across) = (Cell::new(first.x as i32, first.y as i32), count.x as i32);
        (0..across * count.y as i32).map(move |place| first.offset(place % across, place / across))
    }
}
