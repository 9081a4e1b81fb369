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
    complete: bool,
}

#[derive(Default)]
pub(super) struct Surveys(Vec<Survey>);

impl Surveys {
    /// Drops what edits have outdated. An unfinished survey that is `awaited` is kept, or edits
    /// on every frame would keep its requests waiting for ever.
    pub fn refresh(&mut self, grid: &Grid, awaited: bool) {
        self.0.retain(|survey| {
            survey.grid.fingerprint() == grid.fingerprint() || awaited && !survey.complete
        });
    }

    pub fn get(&mut self, grid: &Arc<Grid>, settings: &Settings) -> &mut Survey {
        let kind @ (size, moves) = (settings.agent_size, settings.moves);
        let place = self.0.iter().position(|survey| survey.kind == kind).unwrap_or_else(|| {
            let walkers = if size > 1 { Arc::new(grid.for_walker(size)) } else { grid.clone() };
            self.0.push(Survey {
                kind,
                grid: grid.clone(),
                walkers,
                regions: Regions::unbuilt(moves),
                complete: false,
            });
            self.0.len() - 1
        });
        &mut self.0[place]
    }
}

impl Survey {
    /// Works on the regions out of `budget`, and says whether they are complete.
    pub fn finish(&mut self, budget: &mut u64) -> bool {
        let before = self.regions.size();
        self.complete =
            self.regions.build(&self.walkers, budget.saturating_mul(RUNS_AN_EXPANSION) as usize);
        *budget = budget.saturating_sub((self.regions.size() - before) as u64 / RUNS_AN_EXPANSION);
        self.complete
    }
}
