//! A query as it was posed, checked and fitted to the walker.

use super::engine::Query;
use super::tables::Tables;
use super::{NoPath, SearchError, Settings};
use crate::grid::{Cell, Grid};

/// All that a [`Query`] is made from, but the grid.
#[derive(Default)]
pub(super) struct Problem {
    pub settings: Settings,
    pub fallback_settings: Settings,
    pub ends: Option<(Cell, Cell)>,
    /// Of the caller's grid.
    pub fingerprint: u64,
    pub size: (u32, u32),
    /// For a large walker: the grid as it meets it, and the fingerprint and size it was made for.
    clearance: Option<(Grid, (u64, u8))>,
    tables: Tables,
}

impl Problem {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn grid<'a>(&'a self, given: &'a Grid) -> &'a Grid {
        self.clearance.as_ref().map_or(given, |(grid, _)| grid)
    }

    pub fn query<'a>(&'a self, given: &'a Grid, falling_back: bool) -> Query<'a> {
        let (start, goal) = self.ends.unwrap_or_default();
        let settings = if falling_back { &self.fallback_settings } else { &self.settings };
        Query { grid: self.grid(given), settings, tables: &self.tables, start, goal }
    }

    pub fn pose(&mut self, grid: &Grid, start: Cell, goal: Cell) -> Result<(), SearchError> {
        (self.ends, self.fingerprint) = (Some((start, goal)), grid.fingerprint());
        self.size = (grid.width(), grid.height());
        self.settings.check(grid)?;
        let purpose = (self.fingerprint, self.settings.agent_size);
        if self.clearance.as_ref().is_none_or(|(_, made_for)| *made_for != purpose) {
            self.clearance = (purpose.1 > 1).then(|| (grid.for_walker(purpose.1), purpose));
        }
        if !grid.contains(start) {
            Err(SearchError::StartOutside(start))
        } else if !grid.contains(goal) {
            Err(SearchError::GoalOutside(goal))
        } else if !grid.is_free(start) {
            Err(SearchError::StartOnWall(start))
        } else if !self.grid(grid).is_free(start) {
            Err(SearchError::StartTooTight(start))
        } else {
            Ok(())
        }
    }

    /// Works on the heuristic's tables for about `budget` cells, and says whether they are ready.
    pub fn build_tables(&mut self, given: &Grid, budget: u64) -> bool {
        let grid = self.clearance.as_ref().map_or(given, |(grid, _)| grid);
        let (start, goal) = self.ends.unwrap_or_default();
        if !self.settings.heuristic.needs_tables() {
            return true;
        }
        self.tables.request(grid, &self.settings, start, goal);
        self.tables.build(grid, budget)
    }

    /// Brings the large walker's grid up to date, and returns the cells of it that changed.
    pub fn take_edits(&mut self, grid: &Grid, changed: &[Cell]) -> Vec<Cell> {
        let Some((clearance, made_for)) = &mut self.clearance else { return changed.to_vec() };
        made_for.0 = grid.fingerprint();
        let (size, side) = (made_for.1, i32::from(made_for.1));
        let covering =
            |&cell: &Cell| (0..side * side).map(move |at| cell.offset(-(at % side), -(at / side)));
        changed
            .iter()
            .flat_map(covering)
            .filter(|&cell| clearance.set(cell, grid.under_walker(cell, size)))
            .collect()
    }
}

impl NoPath {
    /// Why a goal that is known to be out of reach is so. `walkers` is `grid` as the walker meets it.
    pub(crate) fn diagnose(
        grid: &Grid,
        walkers: &Grid,
        settings: &Settings,
        start: Cell,
        goal: Cell,
    ) -> Self {
        let is_walled_in = |cell| walkers.steps(cell, settings.moves).next().is_none();
        if !grid.is_free(goal) {
            Self::GoalOnWall
        } else if !walkers.is_free(goal) {
            Self::GoalTooTight
        } else if is_walled_in(start) {
            Self::StartWalledIn
        } else if is_walled_in(goal) {
            Self::GoalWalledIn
        } else {
            Self::Separated
        }
    }
}
