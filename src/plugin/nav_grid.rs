//! The grid, placed in the world.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::grid::{Cell, Grid};

/// The map that entities navigate, on the world's XY plane. Edit it or replace it at any time.
///
/// ```
/// use astar_lab::grid::{Cell, Grid, Terrain};
/// use astar_lab::plugin::NavGrid;
/// use bevy::prelude::*;
///
/// let mut level = NavGrid::new(Grid::new(8, 8)?, 10.0, Vec2::ZERO);
/// let clicked = level.cell_at(Vec2::new(25.0, -5.0));
/// assert_eq!(clicked, Cell::new(2, 0));
/// level.grid_mut().set(clicked, Terrain::WALL);
/// # Ok::<(), astar_lab::grid::SizeError>(())
/// ```
#[derive(Resource, Clone, Debug)]
pub struct NavGrid {
    /// Shared with the searches under way, so that edits on every frame cannot starve them.
    pub(super) grid: Arc<Grid>,
    cell_size: f32,
    origin: Vec2,
}

impl NavGrid {
    /// Places `grid` with its top left corner at `origin`. Columns run along +X and rows along
    /// −Y, each `cell_size` wide.
    pub fn new(grid: Grid, cell_size: f32, origin: Vec2) -> Self {
        Self { grid: Arc::new(grid), cell_size, origin }
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells, to edit. The first edit after a request copies them, for searches under way.
    pub fn grid_mut(&mut self) -> &mut Grid {
        Arc::make_mut(&mut self.grid)
    }

    /// The cell that holds a world position. It may be off the grid.
    pub fn cell_at(&self, position: Vec2) -> Cell {
        let point = self.to_map(position) + 0.5;
        Cell::new(point.x.floor() as i32, point.y.floor() as i32)
    }

    /// The world position of a cell's centre.
    pub fn center_of(&self, cell: Cell) -> Vec2 {
        self.to_world(center(cell))
    }

    /// Map points are in cells, with whole numbers at the centres.
    pub(super) fn to_map(&self, position: Vec2) -> DVec2 {
        (position.as_dvec2() - self.origin.as_dvec2()) * DVec2::new(1.0, -1.0)
            / f64::from(self.cell_size)
            - 0.5
    }

    pub(super) fn to_world(&self, point: DVec2) -> Vec2 {
        ((point + 0.5) * DVec2::new(1.0, -1.0) * f64::from(self.cell_size) + self.origin.as_dvec2())
            .as_vec2()
    }
}

pub(super) fn center(cell: Cell) -> DVec2 {
    DVec2::new(cell.x.into(), cell.y.into())
}
