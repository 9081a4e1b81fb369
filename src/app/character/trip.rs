//! What a driven trip cost to walk, and the least that it could have cost.

use std::time::Duration;

use bevy::prelude::*;

use crate::app::document::Document;
use crate::app::frame::KeepAwake;
use crate::app::platform::Instant;
use crate::app::playback::HiddenSearch;
use crate::grid::{Cell, Cost, StepCosts};
use crate::plugin::Walker;
use crate::study::SearchSetup;

/// What the search for the best trip may take of a frame.
const BUDGET: Duration = Duration::from_millis(1);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Trip>();
}

#[derive(Resource, Default)]
pub struct Trip {
    /// Where the trip that is under way began.
    from: Cell,
    /// All that the walker had walked by then.
    walked_before: f64,
    /// The cost of the last finished trip.
    walked: Option<f64>,
    /// Plain A* between that trip's ends, with the whole map known.
    best: HiddenSearch,
}

impl Trip {
    /// The last trip's cost, and the least that it could have cost.
    pub fn costs(&self) -> Option<(f64, Cost)> {
        Some((self.walked?, self.best.finished()?.outcome()?.cost()?))
    }

    pub(super) fn restart(&mut self, from: Cell, walker: &Walker) {
        self.from = from;
        self.walked_before = walker.walked();
        self.walked = None;
    }

    /// Forgets the last trip once the walker has gone on.
    pub(super) fn follow(&mut self, walker: &Walker) {
        self.walked.take_if(|_| walker.walked() > self.walked_before);
    }

    /// Ends this trip where the walker stands, and begins the next there.
    pub(super) fn finish(&mut self, walker: &Walker, setup: &SearchSetup) {
        let walked = walker.walked() - self.walked_before;
        if walked > 0.0 {
            // A walk is measured by its true length, whatever the search counts for a step.
            let plain = setup.panes[0].plain().with_costs(StepCosts::Exact);
            self.best.begin(plain, (self.from, walker.cell()));
            self.restart(walker.cell(), walker);
            self.walked = Some(walked);
        }
    }
}

pub(super) fn find_best(
    document: Res<Document>,
    keep_awake: Res<KeepAwake>,
    mut trip: ResMut<Trip>,
) {
    trip.best.work(document.grid(), Instant::now() + BUDGET);
    keep_awake.when(trip.best.is_busy());
}
