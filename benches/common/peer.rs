//! The `pathfinding` crate's A* at its best: integer costs, a node in one `u32`, the legal steps
//! of each cell worked out beforehand, and no allocation for an expansion.

use astar_lab::grid::{Cell, Grid, Moves};

const STRAIGHT: u64 = 470_832;
const DIAGONAL: u64 = 665_857;
const STEPS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// What one search found, and how much work it was.
#[derive(Clone, Copy)]
pub struct Answer {
    /// In cells. Both sides divide the same integer, so right answers are equal to the last bit.
    pub cost: Option<f64>,
    pub expanded: u64,
}

pub struct Peer {
    width: u32,
    /// For each cell, a bit for each of `STEPS` that is legal.
    legal: Vec<u8>,
    /// Empty where the map has no terrain.
    costs: Vec<u8>,
    diagonals: bool,
}

fn node(x: i32, y: i32) -> u32 {
    ((y << 16) + x) as u32
}

impl Peer {
    /// For four moves, or eight without cutting corners.
    pub fn new(grid: &Grid, moves: Moves) -> Self {
        let diagonals = moves != Moves::Four;
        let legal = |Cell { x, y }| {
            let free = |dx, dy| grid.is_free(Cell::new(x + dx, y + dy));
            let steps = STEPS.iter().take(if diagonals { 8 } else { 4 });
            steps.rev().fold(0, |bits, &(dx, dy)| {
                bits << 1 | u8::from(free(dx, dy) && free(dx, 0) && free(0, dy))
            })
        };
        let costs = || grid.cells().map(|cell| grid.get(cell).cost().unwrap_or(1));
        Self {
            width: grid.width(),
            legal: grid.cells().map(legal).collect(),
            costs: if costs().any(|cost| cost > 1) { costs().collect() } else { Vec::new() },
            diagonals,
        }
    }

    pub fn find(&self, start: Cell, goal: Cell) -> Answer {
        let octile = |dx: u64, dy: u64| dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT);
        let terrain = |node| u64::from(self.costs[self.index(node)]);
        match (self.diagonals, self.costs.is_empty()) {
            (true, true) => self.search(start, goal, octile, |_| 1),
            (true, false) => self.search(start, goal, octile, terrain),
            (false, true) => self.search(start, goal, |dx, dy| (dx + dy) * STRAIGHT, |_| 1),
            (false, false) => self.search(start, goal, |dx, dy| (dx + dy) * STRAIGHT, terrain),
        }
    }

    fn index(&self, node: u32) -> usize {
        ((node >> 16) * self.width + (node & 0xffff)) as usize
    }

    fn search(
        &self,
        start: Cell,
        goal: Cell,
        distance: impl Fn(u64, u64) -> u64,
        terrain: impl Fn(u32) -> u64 + Copy,
    ) -> Answer {
        let offsets = &STEPS.map(|(dx, dy)| node(dx, dy));
        let mut expanded = 0;
        let successors = |&from: &u32| {
            expanded += 1;
            let mut legal = self.legal[self.index(from)];
            std::iter::from_fn(move || {
                let step = (legal != 0).then(|| legal.trailing_zeros() as usize)?;
                legal &= legal - 1;
                let to = from.wrapping_add(offsets[step]);
                Some((to, terrain(to) * if step < 4 { STRAIGHT } else { DIAGONAL }))
            })
        };
        let h = |&node: &u32| {
            let x = node & 0xffff;
            let y = node >> 16;
            distance(x.abs_diff(goal.x as u32).into(), y.abs_diff(goal.y as u32).into())
        };
        let first = node(start.x, start.y);
        let last = node(goal.x, goal.y);
        let found = pathfinding::prelude::astar(&first, successors, h, |&node| node == last);
        let cost = std::hint::black_box(found).map(|(_, cost)| cost as f64 / STRAIGHT as f64);
        // The goal counts as an expansion.
        Answer { cost, expanded: expanded + u64::from(cost.is_some()) }
    }
}
