//! Unseen searches that run ahead of the one on screen, for its length, its time and its verdict.

use std::time::Duration;

use super::preparation::Preparation;
use super::search_run::TABLE_SLICE;
use crate::app::platform::{IS_BROWSER, Instant};
use crate::grid::{Cell, Grid};
use crate::search::{Reuse, Search, Settings};
use crate::study::verdict::is_own_reference;

/// (limit, runs): a search faster than `limit` is timed `runs` times, and its best time counts.
const REPEATS: [(Duration, u32); 2] =
    [(Duration::from_millis(1), 5), (Duration::from_millis(40), 2)];
/// A browser's clock moves in steps of up to 1 ms. There a shorter search is run until this much has
/// passed, and its mean time counts.
const LEAST_MEASURABLE: Duration = Duration::from_millis(if IS_BROWSER { 5 } else { 0 });
const MOST_RUNS: u32 = 10_000;
/// On a larger map, a second copy of a heuristic's tables would take too much memory.
const MAX_AREA_FOR_SECOND_TABLES: usize = 1 << 21;

/// A search that is not shown. It runs a slice at a time, until a deadline.
#[derive(Default)]
pub struct HiddenSearch {
    search: Search,
    is_wanted: bool,
    /// The start and the goal, until the preparation lets the query be posed.
    waiting_ends: Option<(Cell, Cell)>,
    preparation: Preparation,
    /// The time spent on expansions.
    spent: Duration,
}

impl HiddenSearch {
    pub fn begin(&mut self, settings: Settings, ends: (Cell, Cell)) {
        self.search.set_settings(settings);
        self.is_wanted = true;
        self.waiting_ends = Some(ends);
        self.spent = Duration::ZERO;
    }

    pub fn cancel(&mut self) {
        self.is_wanted = false;
        self.preparation.cancel();
    }

    pub fn is_busy(&self) -> bool {
        self.is_wanted && (self.waiting_ends.is_some() || !self.search.is_finished())
    }

    pub fn work(&mut self, grid: &Grid, deadline: Instant) {
        while self.is_busy() && Instant::now() < deadline {
            if let Some(ends) = self.waiting_ends {
                if self.preparation.work(grid, self.search.settings(), deadline) {
                    self.pose(grid, ends);
                }
            } else if self.search.prepare(grid, TABLE_SLICE) {
                let began = Instant::now();
                // An error finishes the search, and is kept in it.
                self.search.advance(grid, self.search.capabilities().expansions_per_slice).ok();
                self.spent += began.elapsed();
            }
        }
    }

    fn pose(&mut self, grid: &Grid, (start, goal): (Cell, Cell)) {
        self.waiting_ends = None;
        self.is_wanted = self.search.begin(grid, start, goal).is_ok();
        // Its steps and its time are those of a search that has no routes from the last query.
        if self.search.settings().algorithm.capabilities().reuse == Reuse::AllRoutes {
            self.search.rewind(grid);
        }
    }

    pub fn finished(&self) -> Option<&Search> {
        Some(&self.search).filter(|_| self.is_wanted && !self.is_busy())
    }
}

/// What a whole search takes.
#[derive(Clone, Copy)]
pub struct Totals {
    pub steps: u64,
    pub time: Duration,
}

#[derive(Default)]
pub struct Lookahead {
    /// It runs where the setting may miss the shortest path, or a repair is compared with it.
    pub plain_astar: HiddenSearch,
    /// The same search as the one on screen.
    same_search: HiddenSearch,
    times_run: u32,
    time_of_all_runs: Duration,
    pub totals: Option<Totals>,
}

impl Lookahead {
    pub(super) fn begin(
        &mut self,
        grid: &Grid,
        settings: &Settings,
        ends: (Cell, Cell),
        reused: Option<Reuse>,
    ) {
        let repairs = settings.algorithm.capabilities().reuse == Reuse::Repair;
        if is_own_reference(settings, grid) && !repairs {
            self.plain_astar.cancel();
        } else {
            self.plain_astar.begin(settings.plain(), ends);
        }
        // The search reused its tables, so the last totals still apply.
        if reused == Some(Reuse::AllRoutes) {
            return;
        }
        self.totals = None;
        self.times_run = 0;
        self.time_of_all_runs = Duration::ZERO;
        let is_too_large =
            settings.heuristic.needs_tables() && grid.area() > MAX_AREA_FOR_SECOND_TABLES;
        // A fresh search would not have the totals of a repair.
        if reused.is_some() || is_too_large {
            self.same_search.cancel();
        } else {
            self.same_search.begin(settings.clone(), ends);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.plain_astar.is_busy() || self.same_search.is_wanted
    }

    pub(super) fn work(&mut self, grid: &Grid, deadline: Instant) {
        self.plain_astar.work(grid, deadline);
        self.same_search.work(grid, deadline);
        while let Some(search) = self.same_search.finished() {
            let spent = self.same_search.spent;
            self.times_run += 1;
            self.time_of_all_runs += spent;
            let time = match self.totals {
                _ if spent < LEAST_MEASURABLE => self.time_of_all_runs / self.times_run,
                Some(best) => best.time.min(spent),
                None => spent,
            };
            self.totals = Some(Totals { steps: search.stats().expanded, time });
            let is_unmeasured =
                self.time_of_all_runs < LEAST_MEASURABLE && self.times_run < MOST_RUNS;
            let repeats =
                REPEATS.iter().any(|&(limit, times)| time < limit && self.times_run < times);
            match search.ends().filter(|_| repeats || is_unmeasured) {
                Some(ends) => self.same_search.begin(search.settings().clone(), ends),
                None => self.same_search.cancel(),
            }
            self.same_search.work(grid, deadline);
        }
    }
}
