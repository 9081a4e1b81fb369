//! The node store: g, parent and the closed list, in one word a cell.
//!
//! A word holds, from the top: the generation (8 bits), closed (1), the complement of g (52) and
//! the direction in which the cell was entered (3). So a larger word is a better one: a word from
//! an earlier query loses to any route, a closed cell beats them all, and between open ones the
//! lower g wins. A new query only raises the generation.

#![expect(clippy::inline_always, reason = "a call in the inner loop spills its registers")]

use super::{Mark, Side};
use crate::grid::{Cell, Cost, Direction, Directions, Grid};

const GENERATION: u64 = 1 << 56;
const CLOSED: u64 = 1 << 55;
/// Enough for a path through every cell of the largest map, all at the highest cost.
const MAX_G: u64 = (1 << 52) - 1;

#[derive(Default)]
pub(super) struct Nodes {
    words: Vec<u64>,
    /// A second value for the algorithms that need one. Valid only in cells that are seen.
    extras: Vec<u32>,
    width: u16,
    generation: u64,
}

impl Nodes {
    /// Forgets every cell.
    pub fn reset(&mut self, grid: &Grid, with_extras: bool) {
        self.width = grid.width() as u16;
        self.generation = self.generation.wrapping_add(GENERATION);
        if self.generation == 0 || self.words.len() != grid.area() {
            // Fresh zeroed memory, not `fill`: pages that no query touches then cost nothing.
            self.words = Vec::new();
            self.words = vec![0; grid.area()];
            self.generation = GENERATION;
        }
        if with_extras && self.extras.len() != grid.area() {
            self.extras = vec![0; grid.area()];
        }
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.words[index]
    }

    #[inline]
    fn open_word(&self, g: Cost) -> u64 {
        self.generation + (MAX_G << 3) - (g.0 << 3)
    }

    #[inline]
    pub fn is_seen(&self, index: usize) -> bool {
        self.word(index) >= self.generation
    }

    #[inline]
    pub fn is_closed(&self, index: usize) -> bool {
        self.word(index) >= self.generation + CLOSED
    }

    /// Whether the cell is new, or open with a g above `g`.
    #[inline]
    pub fn is_improved_by(&self, index: usize, g: Cost) -> bool {
        self.open_word(g) > self.word(index)
    }

    /// The neighbours that a step onto floor would improve, from a cell reached at `g`. Testing
    /// all eight without a branch is quicker than mispredicting which of them pass.
    ///
    /// In the first and last rows, where some lie outside the store, none is ruled out.
    #[inline(always)]
    pub fn improvable(&self, index: usize, g: Cost) -> Directions {
        let width = usize::from(self.width);
        let from_corner = self.words.get(index.wrapping_sub(width + 1)..);
        let Some(patch) = from_corner.and_then(|words| words.get(..2 * width + 3)) else {
            return Directions(0xff);
        };
        let (straight, diagonal) =
            (self.open_word(g + Cost::STRAIGHT), self.open_word(g + Cost::DIAGONAL));
        let row = |down: usize| &patch[down * width..][..3];
        let (above, level, below) = (row(0), row(1), row(2));
        let sides = [above[1], level[2], below[1], level[0]];
        let corners = [above[2], below[2], below[0], above[0]];
        let beaten = |words: [u64; 4], by: u64, bits: u8| {
            words.iter().rev().fold(bits, |bits, &word| bits * 2 + u8::from(by > word))
        };
        Directions(beaten(sides, straight, beaten(corners, diagonal, 0)))
    }

    #[inline]
    pub fn open(&mut self, index: usize, g: Cost, entered: Direction) {
        self.words[index] = self.open_word(g) | u64::from(entered.0);
    }

    #[inline]
    pub fn close(&mut self, index: usize) {
        self.words[index] |= CLOSED;
    }

    #[inline]
    pub fn g(&self, index: usize) -> Cost {
        Cost(MAX_G - (self.word(index) >> 3 & MAX_G))
    }

    /// The direction of the last step into the cell.
    #[inline]
    pub fn entered(&self, index: usize) -> Direction {
        Direction(self.word(index) as u8 & 7)
    }

    /// The neighbour from which `cell` was entered.
    #[inline]
    pub fn came_from(&self, grid: &Grid, cell: Cell) -> Cell {
        self.entered(grid.index(cell)).reversed().from(cell)
    }

    #[inline]
    pub fn extra(&self, index: usize) -> u32 {
        self.extras[index]
    }

    #[inline]
    pub fn set_extra(&mut self, index: usize, value: u32) {
        self.extras[index] = value;
    }

    pub fn mark(&self, index: usize, side: Side) -> Mark {
        if self.is_closed(index) {
            Mark::Closed(side)
        } else if self.is_seen(index) {
            Mark::Open(side)
        } else {
            Mark::Unseen
        }
    }
}
