//! Greedy best-first search: the loop in `astar.rs` with f = h.

use crate::search::Formula;
use crate::search::capabilities::{Capabilities, Guarantee, Order, SearchOption};

pub(super) const CAPABILITIES: Capabilities = Capabilities {
    order: Order::Lowest { name: "h", formula: || Formula::DISTANCE },
    takes: &[
        SearchOption::Heuristic,
        SearchOption::Ties,
        SearchOption::KeepFirst,
        SearchOption::Costs,
        SearchOption::Neighbours,
    ],
    guarantee: Guarantee::None,
    ..Capabilities::ASTAR
};
