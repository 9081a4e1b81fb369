//! A bucket queue on f = g + h, with ties to the lower h.
//!
//! With a consistent heuristic, a successor's f is never below its parent's and seldom far above.
//! So a push is an append to one of a ring of narrow buckets, and only the bucket whose turn has
//! come is sorted. A successor with its parent's f has a lower h, and lands on top of that bucket
//! as on a stack. The order is exact for any pushes; only the speed rests on these habits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::OpenList;
use crate::grid::{Cell, Cost, Grid};
use crate::search::Queued;
use crate::search::nodes::Nodes;

const BUCKETS: usize = 256;

/// f, h and the cell, packed so that they compare in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(u128);

impl Entry {
    /// No h may be larger.
    pub const MAX_H: u64 = (1 << 40) - 1;

    #[inline]
    pub fn new(cell: Cell, f: Cost, h: Cost) -> Self {
        Self(u128::from(f.0) << 64 | u128::from(h.0 << 24 | u64::from(cell.pack())))
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::unpack(self.0 as u32)
    }

    #[inline]
    pub fn f(self) -> Cost {
        Cost((self.0 >> 64) as u64)
    }

    #[inline]
    pub fn queued(self) -> Queued {
        Queued { rank: (self.f().0 as i64, self.0 as u64 >> 24), cell: self.cell() }
    }
}

#[derive(Clone)]
pub(crate) struct Ring {
    /// The bucket whose turn it is, sorted with the best entry last.
    current: Vec<Entry>,
    /// That bucket's number: f shifted right by `shift`.
    number: u64,
    shift: u32,
    buckets: Box<[Vec<Entry>; BUCKETS]>,
    occupied: [u64; BUCKETS / 64],
    /// Entries too far ahead for the ring.
    far: BinaryHeap<Reverse<Entry>>,
}

impl Default for Ring {
    fn default() -> Self {
        Self {
            current: Vec::new(),
            number: 0,
            shift: 0,
            buckets: Box::new([const { Vec::new() }; BUCKETS]),
            occupied: [0; BUCKETS / 64],
            far: BinaryHeap::new(),
        }
    }
}

impl Ring {
    /// Empties the ring, and sizes its buckets for an f that rises by up to `rise` a step.
    pub fn reset(&mut self, rise: Cost) {
        self.current.clear();
        self.far.clear();
        while let Some(number) = self.next_occupied() {
            self.vacate(number).clear();
        }
        self.number = 0;
        // Wider buckets than about a quarter of a cell would turn appends into insertions.
        self.shift = ((rise.0 / (BUCKETS as u64 - 2)).max(1).ilog2() + 1).min(17);
    }

    #[inline]
    pub fn insert(&mut self, entry: Entry) {
        let number = entry.f().0 >> self.shift;
        if number <= self.number {
            self.insert_in_order(entry);
        } else if number - self.number < BUCKETS as u64 {
            let slot = number as usize % BUCKETS;
            self.buckets[slot].push(entry);
            self.occupied[slot / 64] |= 1 << (slot % 64);
        } else {
            self.far.push(Reverse(entry));
        }
    }

    #[inline]
    fn insert_in_order(&mut self, entry: Entry) {
        let mut place = self.current.len();
        self.current.push(entry);
        while place > 0 && self.current[place - 1] < entry {
            self.current[place] = self.current[place - 1];
            place -= 1;
        }
        self.current[place] = entry;
    }

    /// Removes the best entry that is still `live`.
    #[inline]
    pub fn take(&mut self, live: impl Fn(Entry) -> bool) -> Option<Entry> {
        loop {
            match self.current.pop() {
                Some(entry) if live(entry) => return Some(entry),
                Some(_) => {}
                None => self.turn(&live)?,
            }
        }
    }

    /// Makes the next bucket the current one, if there is any.
    #[inline(never)]
    fn turn(&mut self, live: impl Fn(Entry) -> bool) -> Option<()> {
        let near = self.next_occupied();
        let far = self.far.peek().map(|far| far.0.f().0 >> self.shift);
        self.number = near.into_iter().chain(far).min()?;
        if near == Some(self.number) {
            let empty = std::mem::take(&mut self.current);
            self.current = std::mem::replace(self.vacate(self.number), empty);
        }
        while self.far.peek().is_some_and(|far| far.0.f().0 >> self.shift == self.number) {
            self.current.extend(self.far.pop().map(|far| far.0));
        }
        // Which entries are superseded is unpredictable, so they are dropped without a branch.
        let mut kept = 0;
        for index in 0..self.current.len() {
            let entry = self.current[index];
            self.current[kept] = entry;
            kept += usize::from(live(entry));
        }
        self.current.truncate(kept);
        self.current.sort_unstable_by(|a, b| b.cmp(a));
        Some(())
    }

    #[inline]
    fn vacate(&mut self, number: u64) -> &mut Vec<Entry> {
        let slot = number as usize % BUCKETS;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        &mut self.buckets[slot]
    }

    #[inline]
    fn next_occupied(&self) -> Option<u64> {
        let mut number = self.number + 1;
        for _ in 0..=BUCKETS / 64 {
            let slot = number as usize % BUCKETS;
            let ahead = self.occupied[slot / 64] >> (slot % 64);
            if ahead != 0 {
                return Some(number + u64::from(ahead.trailing_zeros()));
            }
            number = (number | 63) + 1;
        }
        None
    }

    /// Every entry, superseded ones too, in no order.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let near = self.current.iter().chain(self.buckets.iter().flatten());
        near.chain(self.far.iter().map(|far| &far.0)).copied()
    }
}

impl OpenList for Ring {
    #[inline]
    fn push(&mut self, cell: Cell, g: Cost, h: Cost) {
        self.insert(Entry::new(cell, g + h, h));
    }

    fn peek(&mut self, grid: &Grid, nodes: &Nodes) -> Option<Queued> {
        let best = self.take(|entry| !nodes.is_closed(grid.index(entry.cell())))?;
        self.current.push(best);
        Some(best.queued())
    }

    /// A superseded entry has a higher f than the one that replaced it, so by its turn the cell
    /// is closed.
    #[inline]
    fn pop(&mut self, grid: &Grid, nodes: &Nodes) -> Option<Queued> {
        self.take(|entry| !nodes.is_closed(grid.index(entry.cell()))).map(Entry::queued)
    }
}
