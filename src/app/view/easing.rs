//! Cells that a step has opened or closed grow into their new look.

use std::collections::HashMap;

use crate::grid::Cell;
use crate::picture::look::CellLook;

const SECONDS: f32 = 0.22;

#[derive(Default)]
pub(super) struct Easing {
    /// The visible cells as they were last painted, in reading order.
    looks: Vec<(Cell, CellLook)>,
    changes: HashMap<Cell, Change>,
}

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub before: CellLook,
    /// From 0 to 1.
    elapsed: f32,
}

impl Change {
    /// How far the new look has grown, from 0 to 1. It slows down towards the end.
    pub fn progress(self) -> f32 {
        1.0 - (1.0 - self.elapsed).powi(3)
    }
}

impl Easing {
    pub fn is_moving(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Takes the looks of this frame. Unless `eases`, they are all shown at once.
    pub fn update(&mut self, looks: Vec<(Cell, CellLook)>, seconds: f32, eases: bool) {
        self.changes.retain(|_, change| {
            change.elapsed += seconds / SECONDS;
            eases && change.elapsed < 1.0
        });
        for (&(old_cell, before), &(cell, now)) in self.looks.iter().zip(&looks) {
            if eases && old_cell == cell && before.state != now.state {
                self.changes.insert(cell, Change { before, elapsed: 0.0 });
            }
        }
        self.looks = looks;
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, CellLook, Option<Change>)> {
        self.looks.iter().map(|&(cell, look)| (cell, look, self.changes.get(&cell).copied()))
    }
}
