//! Dijkstra's algorithm: the loop in `astar.rs` with h = 0, so that the lowest g comes first.

use crate::search::capabilities::{Capabilities, Order, SearchOption};

pub(super) const CAPABILITIES: Capabilities = Capabilities {
    order: Order::G,
    takes: &[SearchOption::Ties, SearchOption::KeepFirst],
    ..Capabilities::ASTAR
};
