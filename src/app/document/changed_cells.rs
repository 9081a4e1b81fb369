//! A list of changed cells with a limit on its length.

use crate::grid::Cell;

const MAX_LISTED: usize = 1 << 16;

#[derive(Clone, Debug)]
pub enum ChangedCells {
    Listed(Vec<Cell>),
    /// Too many to be worth listing.
    All,
}

impl Default for ChangedCells {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

impl ChangedCells {
    pub fn add(&mut self, cell: Cell) {
        match self {
            Self::Listed(cells) if cells.len() < MAX_LISTED => cells.push(cell),
            _ => *self = Self::All,
        }
    }

    pub fn merge(&mut self, other: &Self) {
        match other {
            Self::Listed(cells) => cells.iter().for_each(|&cell| self.add(cell)),
            Self::All => *self = Self::All,
        }
    }

    /// The cells, unless all have changed.
    pub fn listed(&self) -> Option<&[Cell]> {
        match self {
            Self::Listed(cells) => Some(cells),
            Self::All => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.listed().is_some_and(<[Cell]>::is_empty)
    }
}
