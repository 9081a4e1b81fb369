//! Open lists. Both give the same order; the ring is quicker where f never falls.

mod heap;
mod ring;

pub(super) use heap::{Heap, Priority};
pub(super) use ring::{Entry, Ring};

use super::Queued;
use super::nodes::Nodes;
use crate::grid::{Cell, Cost, Grid};

/// Open cells by priority. A cell that gets a better route is pushed again, and its superseded
/// entry is skipped when its turn comes.
pub(super) trait OpenList {
    fn push(&mut self, cell: Cell, index: usize, g: Cost, h: Cost);

    /// The best open cell.
    fn peek(&mut self, grid: &Grid, nodes: &Nodes) -> Option<Queued>;

    /// Removes the best open cell, and returns it with its index.
    fn pop(&mut self, grid: &Grid, nodes: &Nodes) -> Option<(Queued, usize)>;

    /// The first cell pushed whose f was not a finite number.
    fn fault(&self) -> Option<Cell> {
        None
    }
}
