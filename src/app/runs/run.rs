//! One pane's search, brought to any step by replay.

use std::time::Instant;

use bevy::prelude::*;

use super::END;
use super::record::Record;
use super::scout::Scout;
use crate::app::map::Touched;
use crate::grid::{Cell, Cost, Grid};
use crate::language::tr;
use crate::search::{Algorithm, Outcome, Path, Search, Settings};
use crate::study::step_report::StepReport;
use crate::study::verdict::{Tone, Verdict};

#[derive(Component, Default)]
pub struct Run {
    pub pane: usize,
    pub search: Search,
    /// What the last step did.
    pub report: StepReport,
    pub record: Record,
    pub scout: Scout,
    /// The cells whose colour is out of date.
    pub stale: Touched,
    /// How many queries have been posed.
    pub queries: u64,
    /// A number that rises whenever the search changes. No two runs have the same.
    pub version: u64,
    /// Whether this query builds on the last: D* Lite's repair, or Floyd's finished tables.
    pub is_reusing: bool,
    /// The map's fingerprint and the timeline's restarts when the query was posed.
    posed: Option<(u64, u64)>,
}

impl Run {
    pub fn new(pane: usize, serial: u64) -> Self {
        Self { pane, version: serial << 40, ..default() }
    }

    pub fn steps(&self) -> u64 {
        self.search.stats().expanded
    }

    /// The steps of the whole search, as far as that is known.
    pub fn length(&self) -> u64 {
        self.record.steps().max(self.scout.whole.map_or(0, |(steps, _)| steps))
    }

    pub fn path(&self) -> Option<&Path> {
        self.search.outcome()?.path()
    }

    /// Plain A*'s path, where it was asked for and has been found.
    pub fn reference(&self) -> Option<&Path> {
        self.scout.plain.finished()?.outcome()?.path()
    }

    /// The least cost by grid moves, once it is known.
    pub fn least(&self) -> Option<Cost> {
        let own = self.search.outcome()?.cost().filter(|_| !self.scout.plain.is_busy())?;
        Some(self.reference().map_or(own, Path::cost))
    }

    /// What there is to say of a finished search.
    pub fn verdict(&self, grid: &Grid) -> Option<Verdict> {
        if let Some(error) = self.search.error() {
            let (headline, cause) = (tr!("Cannot search"), Some(error.to_string()));
            return Some(Verdict { tone: Tone::Bad, headline, cause });
        }
        Some(match self.search.outcome()? {
            Outcome::Found(path) if self.least().is_none() => {
                let headline = tr!("Cost {0}: looking for a shorter path…", path.cost);
                Verdict { tone: Tone::Neutral, headline, cause: None }
            }
            outcome => Verdict::new(grid, self.search.settings(), outcome, self.least()),
        })
    }

    /// Starts again, if anything about the query has changed.
    pub(super) fn pose(
        &mut self,
        grid: &Grid,
        settings: Settings,
        ends: (Cell, Cell),
        restarts: u64,
        edited: &Touched,
    ) {
        let posed = self.posed.replace((grid.fingerprint(), restarts));
        let is_same_search = *self.search.settings() == settings;
        if is_same_search && posed == self.posed && self.search.ends() == Some(ends) {
            return;
        }
        let may_reuse = is_same_search
            && self.search.outcome().is_some()
            && !self.search.fell_back()
            && posed.is_some_and(|(_, before)| before == restarts);
        let has_same_goal = self.search.ends().is_some_and(|(_, goal)| goal == ends.1);
        let repair = edited
            .cells()
            .filter(|_| may_reuse && has_same_goal && settings.algorithm == Algorithm::DStarLite);
        let is_floyd = settings.algorithm == Algorithm::Floyd;
        self.is_reusing = repair.is_some() || is_floyd && may_reuse && posed == self.posed;
        self.scout.begin(grid, &settings, ends, self.is_reusing);
        // The search keeps its errors, and the verdict shows them.
        if let Some(edited) = repair {
            self.search.repair(grid, ends.0, edited).ok();
        } else {
            self.search.set_settings(settings);
            self.search.begin(grid, ends.0, ends.1).ok();
            if is_floyd && !self.is_reusing {
                self.search.rewind(grid);
            }
        }
        self.record.clear(grid.area());
        self.queries += 1;
        self.forget();
    }

    fn forget(&mut self) {
        self.report.clear();
        self.stale.add_all();
        self.version += 1;
    }

    /// Works towards step `target` until `deadline`, and stops early on expanding `until`.
    pub(super) fn seek(
        &mut self,
        grid: &Grid,
        target: u64,
        until: Option<Cell>,
        deadline: Instant,
    ) {
        let algorithm = self.search.settings().algorithm;
        let skipped_pivots = algorithm == Algorithm::Floyd && self.is_reusing && target != END;
        if target < self.steps() || skipped_pivots {
            self.is_reusing &= !skipped_pivots;
            self.search.rewind(grid);
            self.forget();
        }
        let slice = algorithm.capabilities().expansions_per_slice;
        let mut has_arrived = false;
        while !self.search.is_finished() && self.steps() < target && !has_arrived {
            self.version += 1;
            // What has been recorded is replayed unobserved, all but the step that is shown.
            let known = self.record.steps().min(target).saturating_sub(self.steps() + 1);
            if !self.search.prepare(grid, 2048) {
            } else if known > 0 {
                self.search.advance(grid, known.min(slice)).ok();
                self.forget();
            } else {
                has_arrived = (0..slice.min(64)).any(|_| self.step(grid, target, until));
            }
            if Instant::now() >= deadline {
                break;
            }
        }
    }

    /// Makes one observed step, and says whether it was the last one wanted.
    fn step(&mut self, grid: &Grid, target: u64, until: Option<Cell>) -> bool {
        let (before, had_fallen_back) = (self.steps(), self.search.fell_back());
        let is_next = |cell| {
            self.search.node(grid, cell).is_some()
                && self.search.upcoming(grid, 1).first().is_some_and(|next| next.cell == cell)
        };
        let narrates = before + 1 == target || grid.area() <= 1 << 12 && until.is_some_and(is_next);
        self.report.step(&mut self.search, grid, narrates).ok();
        let stats = self.search.stats();
        if let Some(cell) = self.report.cell.filter(|_| stats.expanded > self.record.steps()) {
            self.record.push(grid.index(cell), stats.open);
        }
        let repaints =
            matches!(self.search.settings().algorithm, Algorithm::IdaStar | Algorithm::Floyd);
        if repaints || self.search.fell_back() != had_fallen_back {
            self.stale.add_all();
        }
        let events = self.report.events.iter().filter_map(|event| event.cell());
        self.report.cell.into_iter().chain(events).for_each(|cell| self.stale.add(cell));
        self.search.is_finished()
            || stats.expanded >= target
            || until.is_some() && self.report.cell == until
    }
}
