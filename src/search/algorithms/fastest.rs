//! `fastest` has no search of its own. For each query it chooses another algorithm.

use crate::grid::Grid;
use crate::search::capabilities::{Capabilities, SearchOption};
use crate::search::{Algorithm, Settings};

pub(super) const CAPABILITIES: Capabilities = Capabilities {
    choose: Some(choose),
    takes: &[
        SearchOption::Heuristic,
        SearchOption::Formula,
        SearchOption::Ties,
        SearchOption::KeepFirst,
    ],
    weight_bounds_cost: true,
    ..Capabilities::ASTAR
};

/// Jump point search where it is exact, and otherwise A*.
fn choose(grid: &Grid, settings: &Settings, has_one_goal: bool) -> Algorithm {
    let can_jump = has_one_goal && !grid.has_costs() && !settings.keep_first;
    if can_jump && settings.finds_shortest(grid) { Algorithm::JumpPoint } else { Algorithm::AStar }
}
