//! Unseen searches that run ahead of the one on screen, for its length, its time and its verdict.

use std::time::{Duration, Instant};

use crate::grid::{Cell, Grid};
use crate::search::{Algorithm, Search, Settings};
use crate::study::verdict::is_own_reference;

/// A search quicker than each of these is timed so many times, and its best time counts.
const REPEATS: [(Duration, u8); 2] =
    [(Duration::from_millis(1), 5), (Duration::from_millis(40), 2)];
/// On a larger map, a second copy of a heuristic's tables would take too much memory.
const TABLES_TWICE: usize = 1 << 21;

/// A search that is run a slice at a time, against the clock.
#[derive(Default)]
pub struct Errand {
    search: Search,
    is_wanted: bool,
    spent: Duration,
}

impl Errand {
    pub fn begin(&mut self, grid: &Grid, settings: Settings, (start, goal): (Cell, Cell)) {
        self.search.set_settings(settings);
        (self.is_wanted, self.spent) =
            (self.search.begin(grid, start, goal).is_ok(), Duration::ZERO);
    }

    pub fn cancel(&mut self) {
        self.is_wanted = false;
    }

    pub fn is_busy(&self) -> bool {
        self.is_wanted && !self.search.is_finished()
    }

    pub fn work(&mut self, grid: &Grid, deadline: Instant) {
        let slice = self.search.settings().algorithm.capabilities().expansions_per_slice;
        let mut now = Instant::now();
        while self.is_busy() && now < deadline {
            let is_searching = self.search.prepare(grid, 2048);
            if is_searching {
                // An error finishes the search, and is kept in it.
                self.search.advance(grid, slice).ok();
            }
            let before = std::mem::replace(&mut now, Instant::now());
            self.spent += if is_searching { now - before } else { Duration::ZERO };
        }
    }

    pub fn finished(&self) -> Option<&Search> {
        Some(&self.search).filter(|search| self.is_wanted && search.is_finished())
    }
}

#[derive(Default)]
pub struct Scout {
    /// Plain A*, where the setting may miss the shortest path or is to be compared with it.
    pub plain: Errand,
    own: Errand,
    rounds: u8,
    /// The expansions and the time of the whole search.
    pub whole: Option<(u64, Duration)>,
}

impl Scout {
    /// A search that is `reusing` its last one is not the search that a fresh one would make.
    pub fn begin(&mut self, grid: &Grid, settings: &Settings, ends: (Cell, Cell), reusing: bool) {
        if is_own_reference(settings, grid) && settings.algorithm != Algorithm::DStarLite {
            self.plain.cancel();
        } else {
            self.plain.begin(grid, settings.plain(), ends);
        }
        if reusing && settings.algorithm == Algorithm::Floyd {
            return;
        }
        (self.whole, self.rounds) = (None, 0);
        if reusing || settings.heuristic.needs_tables() && grid.area() > TABLES_TWICE {
            self.own.cancel();
        } else {
            self.begin_own(grid, settings.clone(), ends);
        }
    }

    fn begin_own(&mut self, grid: &Grid, settings: Settings, ends: (Cell, Cell)) {
        let keeps_tables = settings.algorithm == Algorithm::Floyd;
        self.own.begin(grid, settings, ends);
        if keeps_tables {
            self.own.search.rewind(grid);
        }
    }

    pub fn is_busy(&self) -> bool {
        self.plain.is_busy() || self.own.is_wanted
    }

    pub fn work(&mut self, grid: &Grid, deadline: Instant) {
        self.plain.work(grid, deadline);
        self.own.work(grid, deadline);
        let Some(search) = self.own.finished() else { return };
        let time = self.whole.map_or(self.own.spent, |(_, best)| best.min(self.own.spent));
        (self.whole, self.rounds) = (Some((search.stats().expanded, time)), self.rounds + 1);
        match search
            .ends()
            .filter(|_| REPEATS.iter().any(|&(limit, rounds)| time < limit && self.rounds < rounds))
        {
            Some(ends) => self.begin_own(grid, search.settings().clone(), ends),
            None => self.own.cancel(),
        }
    }
}
