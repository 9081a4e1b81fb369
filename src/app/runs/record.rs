//! What a search cannot tell by itself: in which order it went, and how its open list grew.

/// The plot of the open list keeps between this many points and half as many.
const SAMPLES: usize = 1024;

/// The furthest that one query has been run. Rewinding leaves it as it is.
#[derive(Default)]
pub struct Record {
    /// The index of the cell of each expansion.
    pub expanded: Vec<u32>,
    /// For each cell, its first place in `expanded`. An entry counts only where that list agrees,
    /// so a new query need not clear it.
    turns: Vec<u32>,
    /// Steps, and the size of the open list after each.
    pub open_sizes: Vec<[f64; 2]>,
    thinnings: u32,
    pub peak_open: u64,
}

impl Record {
    pub fn clear(&mut self, area: usize) {
        if self.turns.len() != area {
            // Untouched pages cost nothing, and growing the list midway would stall a frame.
            let expanded = Vec::with_capacity(area);
            *self = Self { expanded, turns: vec![0; area], ..Self::default() };
        }
        self.expanded.clear();
        self.open_sizes.clear();
        (self.thinnings, self.peak_open) = (0, 0);
    }

    pub fn steps(&self) -> u64 {
        self.expanded.len() as u64
    }

    pub fn push(&mut self, index: usize, open: u64) {
        if self.turn_of(index).is_none() {
            self.turns[index] = self.expanded.len() as u32;
        }
        if self.expanded.len().trailing_zeros() >= self.thinnings {
            if self.open_sizes.len() == SAMPLES {
                self.open_sizes = self.open_sizes.iter().copied().step_by(2).collect();
                self.thinnings += 1;
            }
            self.open_sizes.push([self.steps() as f64 + 1.0, open as f64]);
        }
        self.expanded.push(index as u32);
        self.peak_open = self.peak_open.max(open);
    }

    /// How many expansions came before the first of this cell.
    pub fn turn_of(&self, index: usize) -> Option<u64> {
        let turn = *self.turns.get(index)?;
        (self.expanded.get(turn as usize) == Some(&(index as u32))).then_some(turn.into())
    }
}
