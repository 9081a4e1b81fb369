//! A path on an entity, and a walker's progress along it.

use bevy::prelude::*;

use super::layer::{Grids, Location};
use super::nav_grid::center;
use super::route::Route;
use super::walker::{Stride, remove_unless_replaced};
use super::{Avoidance, PathRequest, Walker};
use crate::grid::{Cell, Cost, Grid, Moves};
use crate::search::{NoPath, Path, Settings};

/// How many steps before and after its last place a displaced walker may rejoin its path.
const REJOIN_STEPS: usize = 4;

/// The answer to a [`PathRequest`], or a path of your own for a [`Walker`].
///
/// The plugin removes it as soon as an edit blocks the part still ahead, or makes it dearer. A
/// walker with a request keeps it, [outdated](Self::is_outdated), until the next path is found.
///
/// A clone is a path of your own, which any walker on it can follow.
#[derive(Component, Debug, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
#[require(Location)]
pub struct NavPath {
    path: Path,
    short_of_goal: Option<NoPath>,
    /// The request that it was found for. `None` for a path of the game's own.
    request: Option<PathRequest>,
    pub(super) route: Route,
    /// The index in the route of the walker's cell, or of the cell at which it will rejoin.
    pub(super) reached: usize,
    /// The walker passes through the centres of the turning points from this index on.
    first_turn: usize,
    /// The last index that can be reached.
    pub(super) usable_to: usize,
    /// The fingerprint of the grid that `usable_to` holds for.
    checked: Option<u64>,
    pub(super) is_outdated: bool,
    pub(super) has_arrived: bool,
}

impl Clone for NavPath {
    fn clone(&self) -> Self {
        let settings =
            Settings::default().with_moves(self.route.moves).with_agent_size(self.size());
        Self { short_of_goal: self.short_of_goal, ..Self::new(self.path.clone(), &settings) }
    }
}

impl NavPath {
    /// A path from a search that you ran with `settings`. The walker must stand on it.
    pub fn new(path: Path, settings: &Settings) -> Self {
        let route = Route::new(&path.cells, settings.moves, settings.agent_size.max(1));
        Self {
            path,
            short_of_goal: None,
            request: None,
            reached: 0,
            first_turn: 0,
            usable_to: route.last(),
            route,
            checked: None,
            is_outdated: false,
            has_arrived: false,
        }
    }

    /// A path through your own cells. Where two are not neighbours, it takes the straight line.
    /// `None` if there is no cell, or the walker of `settings` cannot take the path on `grid`.
    ///
    /// ```
    /// use astar_lab::grid::{Cell, Grid};
    /// use astar_lab::plugin::NavPath;
    /// use astar_lab::search::Settings;
    ///
    /// let corners = [Cell::new(0, 0), Cell::new(4, 0), Cell::new(4, 3)];
    /// let patrol = NavPath::from_cells(corners, &Grid::new(8, 8)?, &Settings::default());
    /// assert_eq!(patrol.map(|path| path.cost().as_f64()), Some(7.0));
    /// # Ok::<(), astar_lab::grid::SizeError>(())
    /// ```
    pub fn from_cells(
        cells: impl IntoIterator<Item = Cell>,
        grid: &Grid,
        settings: &Settings,
    ) -> Option<Self> {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.dedup();
        let fits = |cell: &Cell| {
            grid.contains(*cell) && !grid.under_walker(*cell, settings.agent_size).is_wall()
        };
        if cells.is_empty() || !cells.iter().all(fits) {
            return None;
        }
        let mut path = Self::new(Path::through(cells, grid, settings), settings);
        path.check(grid).then_some(path)
    }

    /// The answer to `request`, as it was found on `grid`. `is_under_way` says that it replaces a
    /// path that is being walked, so the walker need not go back to the centre of its cell.
    pub(super) fn answer(
        path: Path,
        short_of_goal: Option<NoPath>,
        request: PathRequest,
        grid: &Grid,
        is_under_way: bool,
    ) -> Self {
        let mut answer = Self::new(path, request.settings());
        answer.route.note_terrain(grid.clearance(answer.size()));
        // With diagonals too, a walker sets off from where it is.
        answer.first_turn = usize::from(is_under_way || answer.route.moves != Moves::Four);
        Self { short_of_goal, request: Some(request), checked: Some(grid.fingerprint()), ..answer }
    }

    /// Every cell from the start on; for Theta* and smoothed paths, the turning points.
    pub fn cells(&self) -> &[Cell] {
        self.path.cells()
    }

    /// The part of [`Self::cells`] that a [`Walker`] has not yet left behind.
    pub fn cells_ahead(&self) -> &[Cell] {
        let passed = self.route.steps[self.reached].last_point as usize;
        &self.cells()[(passed + 1).min(self.cells().len() - 1)..]
    }

    /// What the whole path costs.
    pub fn cost(&self) -> Cost {
        self.path.cost()
    }

    /// Why the path ends before the goal, if it does.
    pub fn short_of_goal(&self) -> Option<NoPath> {
        self.short_of_goal
    }

    /// Whether another path is being sought, because the goal has moved or an edit has blocked
    /// this one. Meanwhile a walker follows this one as far as it can.
    pub fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    pub(super) fn size(&self) -> u8 {
        self.route.size
    }

    pub(super) fn end(&self) -> Cell {
        self.route.steps[self.route.last()].cell
    }

    pub(super) fn is_own(&self) -> bool {
        self.request.is_none()
    }

    /// Whether it was found for a request that has been removed since.
    pub(super) fn is_withdrawn(&self, request: Option<&PathRequest>) -> bool {
        !self.is_own() && request.is_none()
    }

    /// Whether reaching its end is an arrival.
    pub(super) fn answers(&self, request: Option<&PathRequest>) -> bool {
        !self.is_outdated && (self.is_own() || self.request.as_ref() == request)
    }

    /// Follows the grid's edits, and says whether any of the path may still be walked.
    pub(super) fn check(&mut self, grid: &Grid) -> bool {
        if self.checked != Some(grid.fingerprint()) {
            if let Some(last) = self.route.find_block(grid, self.reached, self.checked) {
                self.usable_to = self.usable_to.min(last);
                self.is_outdated = true;
            }
            self.checked = Some(grid.fingerprint());
        }
        !(self.is_outdated && self.is_own())
    }

    /// Finds the place of a walker in `cell`, which the game may have moved. Says whether it is
    /// on the path, or one step from it.
    pub(super) fn find_walker(&mut self, grid: &Grid, cell: Cell) -> bool {
        let steps = &self.route.steps[..=self.usable_to];
        if steps[self.reached].cell == cell {
            return true;
        }
        let near = || {
            self.reached.saturating_sub(REJOIN_STEPS)..steps.len().min(self.reached + REJOIN_STEPS)
        };
        let is_here = |&index: &usize| steps[index].cell == cell;
        let is_one_step_away = |&index: &usize| {
            let next = steps[index].cell;
            grid.contains(cell)
                && next.distance_squared(cell) <= 2
                && !grid.under_walker(cell, self.size()).is_wall()
                && self.route.can_step(grid, cell, next)
        };
        let found =
            near().chain(0..steps.len()).find(is_here).or_else(|| near().rfind(is_one_step_away));
        found.inspect(|&index| self.move_to(index)).is_some()
    }

    /// Sets the place of a walker that did not get there by its own strides.
    pub(super) fn move_to(&mut self, index: usize) {
        if index < self.reached {
            // The steps behind the walker have not been checked since it took them.
            self.checked = None;
        }
        self.reached = index;
        self.first_turn = index + 1;
    }

    /// The next straight stretch, which stays within the walker's cell; `None` at the end.
    pub(super) fn next_stride(&mut self, walker: &Walker) -> Option<Stride> {
        let steps = &self.route.steps;
        if self.reached < self.usable_to && steps[self.reached + 1].cell == walker.cell {
            self.reached += 1;
        }
        let step = steps[self.reached];
        if step.cell != walker.cell {
            return Some(Stride {
                to: center(walker.cell).midpoint(center(step.cell)),
                cell: step.cell,
            });
        }
        if self.reached == self.usable_to {
            return walker.stride_to_center();
        }
        let exit = self.route.exit(self.reached, &self.path.cells);
        let turns_here = self.reached >= self.first_turn
            && self.path.cells[step.last_point as usize] == step.cell;
        // One that is redirected the way that it is already going need not turn back first.
        let is_ahead = self.reached == 0 && walker.is_past_center_towards(exit);
        if turns_here
            && !is_ahead
            && let Some(to_center) = walker.stride_to_center()
        {
            return Some(to_center);
        }
        self.first_turn = self.reached + 1;
        Some(Stride { to: exit, cell: steps[self.reached + 1].cell })
    }
}

/// Removes the paths that are of no more use. Their requests, if any, are then planned again.
pub(super) fn drop_useless_paths(
    mut commands: Commands,
    grids: Grids,
    mut paths: Query<(
        Entity,
        &mut NavPath,
        &Location,
        Option<&PathRequest>,
        Has<Walker>,
        Option<&Avoidance>,
    )>,
) {
    for (entity, mut path, location, request, is_walker, avoidance) in &mut paths {
        // An entity with no `Transform` has no place, and is on the grid in the resource.
        let place = grids.of(location);
        let Some(grid) = place
            .map(|(_, grid)| grid)
            .or_else(|| grids.get(None).filter(|_| !is_walker && request.is_none()))
        else {
            continue;
        };
        let progress = path.bypass_change_detection();
        let has_its_walker = match (place.filter(|_| is_walker), avoidance) {
            (Some((place, _)), Some(_)) => progress.look_ahead(grid, place.cell).is_some(),
            (Some((place, _)), None) => progress.find_walker(grid, place.cell),
            (None, _) => true,
        };
        let was_whole = progress.usable_to == progress.route.last();
        let is_usable = progress.check(grid)
            && (is_walker || was_whole && progress.usable_to == progress.route.last());
        if !has_its_walker || !is_usable || progress.is_withdrawn(request) {
            remove_unless_replaced::<NavPath>(&mut commands, entity, path.last_changed());
        }
    }
}
