//! Every cell that a path enters, and whether the steps between them can still be taken.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::nav_grid::center;
use crate::grid::{Cell, Grid, Moves, Terrain, crossed_cells};

/// So many steps share a bounding box, by which an edit elsewhere is passed over.
const STRETCH: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Route {
    pub moves: Moves,
    pub size: u8,
    /// Never empty.
    pub steps: Vec<Step>,
    /// For each stretch of `steps`, the area that they depend on.
    stretches: Vec<IRect>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub cell: Cell,
    /// What the cell held when the path was found, or else first checked.
    terrain: Option<Terrain>,
    /// The index of the path's last point that is at or before this cell.
    pub last_point: u32,
}

impl Route {
    /// `points` are the path's cells, or its turning points.
    pub fn new(points: &[Cell], moves: Moves, size: u8) -> Self {
        let mut steps = Vec::with_capacity(points.len());
        steps.push(Step { cell: points[0], terrain: None, last_point: 0 });
        for (leg, first) in points.windows(2).zip(0..) {
            let step =
                |cell| Step { cell, terrain: None, last_point: first + u32::from(cell == leg[1]) };
            if leg[0].distance_squared(leg[1]) <= 2 {
                steps.push(step(leg[1]));
            } else {
                steps.extend(crossed_cells(leg[0], leg[1]).map(step));
            }
        }
        let area = |first: usize| {
            let cells = steps[first..].iter().take(STRETCH + 1).map(|step| IVec2::from(step.cell));
            let (min, max) = cells
                .fold((IVec2::MAX, IVec2::MIN), |(min, max), cell| (min.min(cell), max.max(cell)));
            IRect { min, max: max + (i32::from(size) - 1) }
        };
        let stretches = (0..steps.len()).step_by(STRETCH).map(area).collect();
        Self { moves, size, steps, stretches }
    }

    /// Notes the terrain that the path was found on. On `clearance` the walker is one cell large.
    pub fn note_terrain(&mut self, clearance: &Grid) {
        for step in &mut self.steps {
            step.terrain = Some(clearance.get(step.cell));
        }
    }

    pub fn last(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn enters(&self, cell: Cell) -> bool {
        self.steps.iter().any(|step| step.cell == cell)
    }

    /// The last index that can be reached from index `from`, if a step after it is blocked or has
    /// become dearer. Only the stretches that were edited since the grid had the fingerprint
    /// `checked` are looked at.
    pub fn find_block(&mut self, grid: &Grid, from: usize, checked: Option<u64>) -> Option<usize> {
        let edits = checked.and_then(|checked| grid.edits_since(checked));
        (from / STRETCH..self.stretches.len()).find_map(|stretch| {
            let area = self.stretches[stretch];
            if edits.clone().is_some_and(|mut edits| !edits.any(|cell| area.contains(cell.into())))
            {
                return None;
            }
            let first = stretch * STRETCH;
            (first.max(from)..(first + STRETCH).min(self.last()))
                .find(|&index| !self.can_leave(grid, index))
        })
    }

    fn can_leave(&mut self, grid: &Grid, index: usize) -> bool {
        let from = self.steps[index].cell;
        let to = self.steps[index + 1].cell;
        let now = grid.under_walker(to, self.size);
        self.can_step(grid, from, to) && now.0 <= self.steps[index + 1].terrain.get_or_insert(now).0
    }

    /// Whether the walker may step between two neighbouring cells.
    pub fn can_step(&self, grid: &Grid, from: Cell, to: Cell) -> bool {
        self.moves.allows_step(from, to, |cell| !grid.under_walker(cell, self.size).is_wall())
    }

    /// The map point at which the path's line leaves the cell at `index`.
    pub fn exit(&self, index: usize, points: &[Cell]) -> DVec2 {
        let Step { cell, last_point, .. } = self.steps[index];
        let next = self.steps[index + 1].cell;
        let from = center(points[last_point as usize]);
        let to = center(points[last_point as usize + 1]);
        let share = (center(cell).midpoint(center(next)) - from) / (to - from);
        from.lerp(to, if next.x == cell.x { share.y } else { share.x })
    }
}
