//! Overlays: hatching on the cells that pass a test against the true distances.
//!
//! To add one, add its variant, list it in `ALL`, and answer the three `match`es below. The panel and
//! the legend list every variant.

use std::time::Duration;

use bevy::prelude::*;

use super::ViewOptions;
use crate::app::frame::KeepAwake;
use crate::app::platform::Instant;
use crate::app::playback::{Preparation, SearchRun};
use crate::grid::{Cell, Cost, Flood, Grid, Moves, StepCosts};
use crate::language::tr;
use crate::picture::Palette;
use crate::picture::look::Layer;
use crate::picture::stencil::Stencil;
use crate::plugin::NavGrid;
use crate::search::{Heuristic, Settings, Side};

/// What flooding may take of a frame.
const BUDGET: Duration = Duration::from_millis(3);
/// The cells to flood between two looks at the clock.
const SLICE: u64 = 1024;

/// Where two apply, the later one is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlay {
    Overestimates,
    ShortestPaths,
}

impl Overlay {
    pub const ALL: [Self; 2] = [Self::Overestimates, Self::ShortestPaths];

    /// Its name in the panel, and in the legend.
    pub fn names(self) -> (String, String) {
        match self {
            Self::Overestimates => (tr!("Where h overestimates"), tr!("h overestimates")),
            Self::ShortestPaths => {
                (tr!("Every cell on some shortest path"), tr!("on a shortest path"))
            }
        }
    }

    pub fn hatching(self, palette: &Palette) -> Layer {
        match self {
            Self::Overestimates => Layer(Stencil::FallingHatch, palette.overestimate),
            Self::ShortestPaths => Layer(Stencil::RisingHatch, palette.corridor),
        }
    }

    /// Whether it hatches this free cell.
    pub(super) fn covers(
        self,
        cell: Cell,
        floods: &Floods,
        grid: &Grid,
        settings: &Settings,
    ) -> bool {
        let (start, goal) = floods.key.ends;
        let remaining = floods.to_goal(grid, cell);
        match self {
            Self::Overestimates => {
                let Some(remaining) = remaining else { return false };
                let estimate = match settings.effective_heuristic() {
                    Heuristic::Exact => remaining,
                    _ => settings.estimate(cell, goal),
                };
                let weight = settings.formula.weight().unwrap_or(1.0);
                estimate.as_f64() * weight > remaining.as_f64() + 1e-7
            }
            Self::ShortestPaths => {
                let through_cell =
                    floods.since_start(grid, cell).zip(remaining).map(|(a, b)| a + b);
                through_cell.is_some() && through_cell == floods.to_goal(grid, start)
            }
        }
    }
}

/// A pane's true distances, while an overlay is on.
#[derive(Component, Default)]
pub struct TrueDistances {
    floods: Option<Floods>,
    preparation: Preparation,
}

impl TrueDistances {
    pub(super) fn complete(&self) -> Option<&Floods> {
        self.floods.as_ref().filter(|floods| floods.is_complete)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct FloodKey {
    grid_fingerprint: u64,
    ends: (Cell, Cell),
    moves: Moves,
    costs: StepCosts,
    agent_size: u8,
}

pub(super) struct Floods {
    key: FloodKey,
    to_goal: Flood,
    from_start: Flood,
    is_complete: bool,
}

impl Floods {
    fn new(grid: &Grid, key: FloodKey) -> Self {
        let clearance = grid.clearance(key.agent_size);
        let (start, goal) = key.ends;
        let to_goal = Flood::new(clearance, goal, key.moves, key.costs, Side::Backward);
        let from_start = Flood::new(clearance, start, key.moves, key.costs, Side::Forward);
        Self { key, to_goal, from_start, is_complete: false }
    }

    fn work(&mut self, grid: &Grid, deadline: Instant) {
        let clearance = grid.clearance(self.key.agent_size);
        while !self.is_complete && Instant::now() < deadline {
            self.is_complete = self.to_goal.advance(clearance, &mut { SLICE })
                && self.from_start.advance(clearance, &mut { SLICE });
        }
    }

    fn to_goal(&self, grid: &Grid, cell: Cell) -> Option<Cost> {
        grid.contains(cell).then(|| self.to_goal.at(grid.index(cell)))?
    }

    fn since_start(&self, grid: &Grid, cell: Cell) -> Option<Cost> {
        self.from_start.at(grid.index(cell))
    }
}

pub(super) fn flood(
    options: Res<ViewOptions>,
    nav_grid: Res<NavGrid>,
    keep_awake: Res<KeepAwake>,
    mut panes: Query<(&SearchRun, &mut TrueDistances)>,
) {
    let grid = nav_grid.grid();
    let deadline = Instant::now() + BUDGET;
    for (run, mut distances) in &mut panes {
        let &Settings { moves, costs, agent_size, .. } = run.search.settings();
        let key = FloodKey {
            grid_fingerprint: grid.fingerprint(),
            ends: run.ends,
            moves,
            costs,
            agent_size,
        };
        if options.overlays.is_empty() {
            *distances = TrueDistances::default();
            continue;
        }
        let TrueDistances { floods, preparation } = &mut *distances;
        floods.take_if(|floods| floods.key != key);
        if floods.is_some() || preparation.work(grid, run.search.settings(), deadline) {
            floods.get_or_insert_with(|| Floods::new(grid, key)).work(grid, deadline);
        }
        keep_awake.when(distances.complete().is_none());
    }
}
