//! Undo and redo, as differences.

use std::collections::VecDeque;

use super::Touched;
use crate::grid::{Cell, Grid, Terrain};

use crate::study::SearchSetup;

/// Past this many bytes, the oldest steps are forgotten.
const MEMORY: usize = 256 << 20;

/// The difference between two setups, which turns either into the other.
pub struct Step {
    size: (u32, u32),
    ends: (Cell, Cell),
    /// The first index and the length of each stretch of `flips`.
    spans: Vec<(u32, u32)>,
    /// The terrain of one setup, exclusive-or that of the other.
    flips: Vec<u8>,
}

impl Step {
    pub fn from(before: &SearchSetup) -> Self {
        let (size, ends) = (size(&before.grid), (before.start, before.goal));
        Self { size, ends, spans: Vec::new(), flips: Vec::new() }
    }

    pub fn note(&mut self, index: usize, before: Terrain, after: Terrain) {
        let index = index as u32;
        match self.spans.last_mut() {
            _ if before == after => return,
            // A short gap costs less to keep than a new span.
            Some((first, length)) if (0..8).contains(&index.wrapping_sub(*first + *length)) => {
                self.flips.resize(self.flips.len() + (index - *first - *length) as usize, 0);
                *length = index + 1 - *first;
            }
            _ => self.spans.push((index, 1)),
        }
        self.flips.push(before.0 ^ after.0);
    }

    /// Notes every cell. The smaller grid counts as padded with floor.
    pub fn note_all(&mut self, before: &Grid, after: &Grid) {
        let at = |grid: &Grid, index| grid.terrain().get(index).copied().unwrap_or(Terrain::FLOOR);
        for index in 0..before.area().max(after.area()) {
            self.note(index, at(before, index), at(after, index));
        }
    }

    fn is_empty(&self, after: &SearchSetup) -> bool {
        let same = (self.size, self.ends) == (size(&after.grid), (after.start, after.goal));
        same && self.flips.is_empty()
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.flips.len() + 8 * self.spans.len()
    }

    fn toggle(&mut self, setup: &mut SearchSetup, touched: &mut Touched) {
        let indices = self.spans.iter().flat_map(|&(first, length)| first..first + length);
        let flips = indices.map(|index| index as usize).zip(&self.flips);
        let grid = &mut setup.grid;
        let (width, height) = std::mem::replace(&mut self.size, size(grid));
        if (width, height) == self.size && self.flips.len() < grid.area() / 8 {
            for (index, flip) in flips {
                let cell = grid.cell_at(index);
                grid.set(cell, Terrain(grid.get(cell).0 ^ flip));
                touched.add(cell);
            }
        } else {
            let mut terrain = grid.terrain().to_vec();
            terrain.resize(terrain.len().max((width * height) as usize), Terrain::FLOOR);
            flips.for_each(|(index, flip)| terrain[index].0 ^= flip);
            let at = |cell: Cell| terrain[(cell.y as u32 * width + cell.x as u32) as usize];
            if let Ok(other) = Grid::from_fn(width, height, at) {
                *grid = other;
            }
            touched.add_all();
        }
        std::mem::swap(&mut self.ends.0, &mut setup.start);
        std::mem::swap(&mut self.ends.1, &mut setup.goal);
    }
}

fn size(grid: &Grid) -> (u32, u32) {
    (grid.width(), grid.height())
}

#[derive(Default)]
pub struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
}

impl History {
    pub fn push(&mut self, step: Step, after: &SearchSetup) {
        if step.is_empty(after) {
            return;
        }
        self.undone.clear();
        self.done.push_back(step);
        let mut bytes: usize = self.done.iter().map(Step::bytes).sum();
        while bytes > MEMORY {
            bytes -= self.done.pop_front().map_or(bytes, |oldest| oldest.bytes());
        }
    }

    pub fn undo(&mut self, setup: &mut SearchSetup, touched: &mut Touched) {
        if let Some(mut step) = self.done.pop_back() {
            step.toggle(setup, touched);
            self.undone.push(step);
        }
    }

    pub fn redo(&mut self, setup: &mut SearchSetup, touched: &mut Touched) {
        if let Some(mut step) = self.undone.pop() {
            step.toggle(setup, touched);
            self.done.push_back(step);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }
}
