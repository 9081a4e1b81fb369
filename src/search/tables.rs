//! The distance tables behind the `exact` and `landmarks` heuristics.
//!
//! Take the cost from a landmark L to every cell. No route from a to b is cheaper than
//! cost(L, b) − cost(L, a), or L would have a cheaper way to b. A table of costs *to* L gives the
//! mirrored bound, and on a map without terrain one table gives both. The exact heuristic is the
//! case where L is the goal.

use super::{Algorithm, Flood, Heuristic, Settings, Side};
use crate::grid::{Cell, Grid, Moves, Regions};

const MOST_LANDMARKS: usize = 16;
/// Larger maps get fewer landmarks, down to two, to stay within this.
const MOST_BYTES: usize = 256 << 20;
/// Reading more tables a cell costs more than their tighter bound saves.
const TABLES_A_QUERY: usize = 4;

/// All that the tables depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Purpose {
    fingerprint: u64,
    moves: Moves,
    /// For the exact heuristic: the goal, and the start too if the search has two sides.
    ends: Option<(Cell, Option<Cell>)>,
}

#[derive(Default)]
pub(super) struct Tables {
    purpose: Option<Purpose>,
    done: Vec<Flood>,
    flooding: Option<Flood>,
    regions: Option<Regions>,
    complete: bool,
}

/// The tables that one query reads.
#[derive(Clone, Copy, Default)]
pub(super) struct Bounds {
    used: usize,
    bounds: [Bound; TABLES_A_QUERY],
}

#[derive(Clone, Copy, Default)]
struct Bound {
    table: usize,
    at_target: i64,
    /// All ones where a cost above the target's gives a bound; likewise for one below it.
    above: i64,
    below: i64,
}

impl Bound {
    /// The bound at a cell for which the table holds `cost`.
    #[inline]
    fn given(&self, cost: i64) -> i64 {
        let difference = cost - self.at_target;
        (difference & self.above).max(-difference & self.below)
    }
}

impl Tables {
    /// Drops the tables unless they suit this query.
    pub fn request(&mut self, grid: &Grid, settings: &Settings, start: Cell, goal: Cell) {
        let two_sided = settings.algorithm == Algorithm::Bidirectional;
        let purpose = Some(Purpose {
            fingerprint: grid.fingerprint(),
            moves: settings.moves,
            ends: (settings.heuristic == Heuristic::Exact)
                .then_some((goal, two_sided.then_some(start))),
        });
        if purpose != self.purpose {
            *self = Self { purpose, ..Self::default() };
        }
    }

    /// Works on the tables for about `budget` cells, and says whether they are ready.
    pub fn build(&mut self, grid: &Grid, budget: u64) -> bool {
        let Some(purpose) = self.purpose else { return true };
        while !self.complete {
            if let Some(flood) = &mut self.flooding {
                if flood.advance(grid, budget) {
                    self.done.extend(self.flooding.take());
                }
            } else if purpose.ends.is_some() || self.find_regions(grid, purpose.moves, budget) {
                let source = self.next_source(grid, purpose);
                self.flooding =
                    source.map(|(cell, side)| Flood::new(grid, cell, purpose.moves, side));
                self.complete = source.is_none();
                continue;
            }
            if budget != u64::MAX {
                return false;
            }
        }
        self.regions = None;
        true
    }

    fn find_regions(&mut self, grid: &Grid, moves: Moves, budget: u64) -> bool {
        self.regions.get_or_insert_with(|| Regions::unbuilt(moves)).build(grid, budget as usize)
    }

    fn next_source(&self, grid: &Grid, purpose: Purpose) -> Option<(Cell, Side)> {
        let wanted = (MOST_BYTES / (8 * grid.area())).clamp(2, MOST_LANDMARKS);
        match (purpose.ends, self.done.len()) {
            (Some((goal, _)), 0) => Some((goal, Side::Backward)),
            (Some((_, start)), 1) => Some((start?, Side::Forward)),
            (None, 0) => Some((self.regions.as_ref()?.distant_pair()?.0, Side::Forward)),
            (None, count) if count < wanted => {
                Some((self.remotest(grid)?, [Side::Forward, Side::Backward][count % 2]))
            }
            _ => None,
        }
    }

    /// The cell furthest from every landmark so far, of a sample of the map.
    fn remotest(&self, grid: &Grid) -> Option<Cell> {
        let sample = (0..grid.area()).step_by((grid.area() >> 15) | 1);
        let remoteness = |index| self.done.iter().map(|table| table.signed(index)).min();
        let (distance, index) =
            sample.filter_map(|index| Some((remoteness(index)?, index))).max()?;
        (distance > 0).then(|| grid.cell_at(index))
    }

    /// The tables that bound the cost from `source` best.
    pub fn bounds(&self, grid: &Grid, side: Side, source: Cell, target: Cell) -> Bounds {
        let mut all: Vec<Bound> = Vec::with_capacity(self.done.len());
        for (table, flood) in self.done.iter().enumerate() {
            if let Some(cost) = flood.at(grid.index(target)) {
                let holds = |on_terrain: bool| -i64::from(on_terrain || !grid.has_costs());
                let (above, below) = (holds(flood.side != side), holds(flood.side == side));
                all.push(Bound { table, at_target: cost.0 as i64, above, below });
            }
        }
        all.sort_by_key(|bound| -self.read(bound, grid.index(source)));
        let mut best = Bounds { used: all.len().min(TABLES_A_QUERY), ..Bounds::default() };
        best.bounds[..best.used].copy_from_slice(&all[..best.used]);
        best
    }

    #[inline]
    fn read(&self, bound: &Bound, index: usize) -> i64 {
        bound.given(self.done[bound.table].signed(index))
    }

    /// The highest of the bounds at a cell.
    #[inline]
    pub fn best(&self, bounds: &Bounds, index: usize) -> u64 {
        bounds.bounds[..bounds.used].iter().fold(0, |best, bound| self.read(bound, index).max(best))
            as u64
    }

    /// [`Self::best`] with the tables looked up beforehand, for the inner loop. There must be a
    /// table: a bound that is not in use reads the first, and gives 0.
    pub fn reader(&self, bounds: &Bounds) -> impl Fn(usize) -> u64 {
        let bounds = bounds.bounds.map(|bound| (bound, self.done[bound.table].reader()));
        #[inline(always)]
        move |index| {
            bounds.iter().fold(0, |best, (bound, cost)| bound.given(cost(index)).max(best)) as u64
        }
    }
}
