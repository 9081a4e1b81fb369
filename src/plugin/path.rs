//! A path on an entity, and the check that it can still be walked.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::nav_grid::center;
use super::walker::Stride;
use super::{NavGrid, Walker};
use crate::grid::{Cell, Cost, Grid, Moves, Terrain, crossed_cells};
use crate::search::{NoPath, Path, Settings};

/// So many steps of a route share a bounding box, by which an edit elsewhere is passed over.
const STRETCH: usize = 64;

/// The answer to a [`PathRequest`](super::PathRequest), or a path of your own for a [`Walker`].
///
/// The plugin removes it as soon as an edit blocks the part still ahead, or makes it dearer.
#[derive(Component, Clone, Debug)]
pub struct NavPath {
    path: Path,
    pub(super) short_of_goal: Option<NoPath>,
    moves: Moves,
    pub(super) size: u8,
    /// Every cell that the path enters, and what it held when first checked.
    route: Vec<(Cell, Option<Terrain>)>,
    /// For each stretch of `route`, the area that its steps depend on.
    stretches: Vec<IRect>,
    /// The walker's place in `route`.
    reached: usize,
    /// The index in `path` of the point that the walker heads for.
    heading_for: usize,
    /// The fingerprint of the grid on which the path was last found good.
    pub(super) checked: Option<u64>,
    pub(super) arrived: bool,
}

impl NavPath {
    /// A path from a search that you ran with `settings`. It must begin in the walker's cell.
    pub fn new(path: Path, settings: &Settings) -> Self {
        let mut route = Vec::with_capacity(path.cells.len());
        route.push((path.cells[0], None));
        for leg in path.cells.windows(2) {
            if leg[0].distance_squared(leg[1]) <= 2 {
                route.push((leg[1], None));
            } else {
                route.extend(crossed_cells(leg[0], leg[1]).map(|cell| (cell, None)));
            }
        }
        let moves = settings.moves;
        let size = settings.agent_size;
        let area = |first: usize| {
            let cells =
                route[first..].iter().take(STRETCH + 1).map(|(cell, _)| IVec2::new(cell.x, cell.y));
            let (min, max) = cells
                .fold((IVec2::MAX, IVec2::MIN), |(min, max), cell| (min.min(cell), max.max(cell)));
            IRect { min, max: max + (i32::from(size) - 1) }
        };
        let stretches = (0..route.len()).step_by(STRETCH).map(area).collect();
        Self {
            path,
            short_of_goal: None,
            moves,
            size,
            route,
            stretches,
            reached: 0,
            heading_for: 0,
            checked: None,
            arrived: false,
        }
    }

    /// Every cell from the start on; for Theta* and smoothed paths, the turning points.
    pub fn cells(&self) -> &[Cell] {
        self.path.cells()
    }

    /// What the whole path costs.
    pub fn cost(&self) -> Cost {
        self.path.cost()
    }

    /// Why the path ends before the goal, if it does.
    pub fn short_of_goal(&self) -> Option<NoPath> {
        self.short_of_goal
    }

    /// Checks the stretches ahead that were edited since the last check, or all if that is unknown.
    fn can_be_walked(&mut self, grid: &Grid) -> bool {
        let edits = self.checked.and_then(|checked| grid.edits_since(checked));
        (self.reached / STRETCH..self.stretches.len()).all(|stretch| {
            let area = self.stretches[stretch];
            let first = stretch * STRETCH;
            let is_inside = |cell: Cell| area.contains(IVec2::new(cell.x, cell.y));
            edits.clone().is_some_and(|mut edits| !edits.any(is_inside))
                || self.can_step(grid, first.max(self.reached), first + STRETCH)
        })
    }

    /// Checks the steps between two places in the route.
    fn can_step(&mut self, grid: &Grid, from: usize, to: usize) -> bool {
        let moves = self.moves;
        let size = self.size;
        let terrain = |cell| if size == 1 { grid.get(cell) } else { grid.under_walker(cell, size) };
        let free = |x, y| u8::from(!terrain(Cell::new(x, y)).is_wall());
        let mut last = self.route[from].0;
        self.route[from + 1..].iter_mut().take(to - from).all(|(cell, planned)| {
            let now = terrain(*cell);
            let from = std::mem::replace(&mut last, *cell);
            let is_corner = cell.x != from.x && cell.y != from.y;
            !now.is_wall()
                && now.0 <= planned.get_or_insert(now).0
                && (!is_corner || moves.passes_corner(free(cell.x, from.y) + free(from.x, cell.y)))
        })
    }

    /// The next straight stretch, which stays within the walker's cell; `None` at the end.
    pub(super) fn next_stride(&mut self, walker: &Walker) -> Option<Stride> {
        if self.route.get(self.reached + 1).is_some_and(|&(next, _)| next == walker.cell) {
            self.reached += 1;
        }
        let cell = walker.cell;
        let points = &self.path.cells;
        while points[self.heading_for] == cell {
            let onward = points.get(self.heading_for + 1);
            // One that is redirected along the line it is already on need not turn back first.
            if onward.is_some_and(|&onward| walker.is_on_the_way_to(onward)) {
                self.heading_for += 1;
            } else {
                return walker.stride_to_center();
            }
        }
        let from = center(points[self.heading_for - 1]);
        let to = center(points[self.heading_for]);
        let next = self.route[self.reached + 1].0;
        let border = center(cell).midpoint(center(next));
        let share: DVec2 = (border - from) / (to - from);
        Some(Stride {
            to: from.lerp(to, if next.x == cell.x { share.y } else { share.x }),
            cell: next,
        })
    }

    fn is_under(&self, walker: &Walker) -> bool {
        self.route[self.reached].0 == walker.cell
    }
}

pub(super) fn drop_blocked_paths(
    mut commands: Commands,
    level: Res<NavGrid>,
    mut paths: Query<(Entity, &mut NavPath, Option<&Walker>)>,
) {
    let fingerprint = Some(level.grid().fingerprint());
    for (entity, mut path, walker) in &mut paths {
        // Games react to `Changed<NavPath>`, and a check is no change.
        let path = path.bypass_change_detection();
        if walker.is_none_or(|walker| path.is_under(walker))
            && (path.checked == fingerprint || path.can_be_walked(level.grid()))
        {
            path.checked = fingerprint;
        } else {
            commands.entity(entity).try_remove::<NavPath>();
        }
    }
}
