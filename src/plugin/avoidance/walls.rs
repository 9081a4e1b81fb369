//! Keeps a round body out of the walls.

use bevy::math::DVec2;

use crate::grid::{Cell, Grid};
use crate::plugin::nav_grid::{cell_of, center};

/// How near the border of its cell a body's centre may come to a wall.
const MARGIN: f64 = 1e-3;
/// No body keeps farther from the walls than this, so that it fits through a gap of one cell.
const MAX_CLEARANCE: f64 = 0.45;

/// Where a body ends up that tries to move `by`, which is less than a cell. It slides along walls.
pub(super) fn slide(grid: &Grid, size: u8, radius: f64, from: DVec2, by: DVec2) -> DVec2 {
    let is_wall = |cell| grid.under_walker(cell, size).is_wall();
    let is_in_the_open = |cell: Cell| size == 1 && grid.free_around(grid.index(cell)).0 == 0xff;
    let cell = cell_of(from);
    if !grid.contains(cell) || is_wall(cell) {
        return from;
    }
    if is_in_the_open(cell) && cell_of(from + by) == cell {
        return from + by;
    }
    // One axis at a time, so that the centre enters no wall and passes no closed corner.
    let mut point = from;
    for along_axis in [by.with_y(0.0), by.with_x(0.0)] {
        let middle = center(cell_of(point));
        point += along_axis;
        if is_wall(cell_of(point)) {
            point = point.clamp(middle - 0.5 + MARGIN, middle + 0.5 - MARGIN);
        }
    }
    // A large walker's point is that of its top left cell, for which `is_wall` allows already.
    let clearance = (radius - f64::from(size - 1) / 2.0).clamp(0.0, MAX_CLEARANCE);
    let cell = cell_of(point);
    for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let wall = cell.offset(dx, dy);
        let away = point - point.clamp(center(wall) - 0.5, center(wall) + 0.5);
        if away.length_squared() < clearance * clearance && is_wall(wall) {
            let direction =
                away.try_normalize().unwrap_or((center(cell) - center(wall)).normalize());
            point += direction * (clearance - away.length());
        }
    }
    point
}
