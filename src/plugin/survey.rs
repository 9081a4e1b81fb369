//! What is known about the grid for one kind of walker, shared by all its requests.

use std::sync::Arc;

use crate::grid::{Grid, Moves, Regions};
use crate::search::Settings;

/// Joining this many runs of cells takes about as long as one expansion.
pub(super) const RUNS_AN_EXPANSION: u64 = 2;

pub(super) struct Survey {
    kind: (u8, Moves),
    /// The grid as it was when the survey began.
    pub grid: Arc<Grid>,
    /// That grid as a walker of this size meets it.
    pub walkers: Arc<Grid>,
    pub regions: Regions,
    is_awaited: bool,
}

#[derive(Default)]
pub(super) struct Surveys(Vec<Survey>);

impl Surveys {
    /// Drops what edits have outdated. An unfinished survey that a request waited for in the last
    /// frame is kept, or edits on every frame would keep that request waiting for ever.
    pub fn refresh(&mut self, grid: &Grid) {
        self.0.retain_mut(|survey| std::mem::take(&mut survey.is_awaited) || survey.is_of(grid));
    }

    /// The survey of the grid as it is now.
    pub fn current(&mut self, grid: &Arc<Grid>, settings: &Settings) -> &mut Survey {
        self.find_or_begin(grid, settings, |survey| survey.is_of(grid))
    }

    /// The survey that is furthest along, which may be some frames old.
    pub fn oldest(&mut self, grid: &Arc<Grid>, settings: &Settings) -> &mut Survey {
        self.find_or_begin(grid, settings, |_| true)
    }

    fn find_or_begin(
        &mut self,
        grid: &Arc<Grid>,
        settings: &Settings,
        suits: impl Fn(&Survey) -> bool,
    ) -> &mut Survey {
        let kind @ (size, moves) = (settings.agent_size, settings.moves);
        let found = self.0.iter().position(|survey| survey.kind == kind && suits(survey));
        let place = found.unwrap_or_else(|| {
            let walkers = if size > 1 { Arc::new(grid.for_walker(size)) } else { grid.clone() };
            self.0.push(Survey {
                kind,
                grid: grid.clone(),
                walkers,
                regions: Regions::unbuilt(moves),
                is_awaited: false,
            });
            self.0.len() - 1
        });
        &mut self.0[place]
    }
}

impl Survey {
    fn is_of(&self, grid: &Grid) -> bool {
        self.grid.fingerprint() == grid.fingerprint()
    }

    /// Works on the regions out of `budget`, and says whether they are complete.
    pub fn finish(&mut self, budget: &mut u64) -> bool {
        let before = self.regions.size();
        self.is_awaited =
            !self.regions.build(&self.walkers, budget.saturating_mul(RUNS_AN_EXPANSION) as usize);
        *budget = budget.saturating_sub((self.regions.size() - before) as u64 / RUNS_AN_EXPANSION);
        !self.is_awaited
    }
}
