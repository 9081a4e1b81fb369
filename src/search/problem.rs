//! A query as it was posed, checked and fitted to the walker.

use std::sync::Arc;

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
    /// For a large walker: the grid as it meets it, borrowed from the caller's grid.
    clearance: Option<Arc<Grid>>,
    tables: Tables,
}

impl Problem {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    pub fn grid<'a>(&'a self, given: &'a Grid) -> &'a Grid {
        self.clearance.as_deref().unwrap_or(given)
    }

    pub fn query<'a>(&'a self, given: &'a Grid, falling_back: bool) -> Query<'a> {
        let (start, goal) = self.ends.unwrap_or_default();
        let settings = if falling_back { &self.fallback_settings } else { &self.settings };
        Query { grid: self.grid(given), settings, tables: &self.tables, start, goal }
    }

    pub fn pose(&mut self, grid: &Grid, start: Cell, goal: Cell) -> Result<(), SearchError> {
        self.ends = Some((start, goal));
        self.fingerprint = grid.fingerprint();
        self.size = (grid.width(), grid.height());
        self.settings.check(grid)?;
        // This `Arc` is dropped first, so that the grid can repair its table without cloning it.
        self.clearance = None;
        self.clearance = grid.shared_clearance(self.settings.agent_size);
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

    /// Works on the heuristic's tables out of `budget`, and says whether they are ready.
    pub fn build_tables(&mut self, given: &Grid, budget: &mut u64) -> bool {
        let grid = self.clearance.as_deref().unwrap_or(given);
        let (start, goal) = self.ends.unwrap_or_default();
        if !self.settings.heuristic.needs_tables() {
            return true;
        }
        self.tables.request(grid, &self.settings, start, goal);
        self.tables.build(grid, budget)
    }
}

impl NoPath {
    /// Why a goal that is known to be out of reach is so.
    pub(crate) fn diagnose(grid: &Grid, settings: &Settings, start: Cell, goal: Cell) -> Self {
        let clearance = grid.clearance(settings.agent_size);
        let is_walled_in = |cell| clearance.steps(cell, settings.moves).next().is_none();
        if !grid.is_free(goal) {
            Self::GoalOnWall
        } else if !clearance.is_free(goal) {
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
