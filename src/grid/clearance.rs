//! The map as a walker larger than one cell meets it.

use super::{Cell, Grid, Terrain};

/// Orders terrain from floor up to wall.
fn difficulty(terrain: Terrain) -> u8 {
    terrain.0.wrapping_sub(1)
}

impl Grid {
    /// The worst terrain under a `size`×`size` walker whose top left is `cell`.
    pub(crate) fn under_walker(&self, cell: Cell, size: u8) -> Terrain {
        let side = 0..i32::from(size);
        let covered = side.clone().flat_map(|dy| side.clone().map(move |dx| cell.offset(dx, dy)));
        covered
            .map(|cell| self.get(cell))
            .max_by_key(|&terrain| difficulty(terrain))
            .unwrap_or(Terrain::WALL)
    }

    /// [`Self::under_walker`] for every cell: a grid on which that walker is one cell large.
    pub(crate) fn for_walker(&self, size: u8) -> Self {
        let width = self.width as usize;
        let mut worst: Vec<u8> = self.terrain.iter().copied().map(difficulty).collect();
        for _ in 1..size {
            for row in worst.chunks_mut(width) {
                spread(row, 1);
            }
            spread(&mut worst, width);
        }
        let cells = worst.into_iter().map(|value| Terrain(value.wrapping_add(1)));
        Self::from_cells(self.width, self.height, cells.collect())
    }
}

/// Raises each value to the one `reach` places on. Past the end is wall.
fn spread(values: &mut [u8], reach: usize) {
    let inside = values.len() - reach;
    for index in 0..inside {
        values[index] = values[index].max(values[index + reach]);
    }
    values[inside..].fill(difficulty(Terrain::WALL));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::grid::testing::{any_grid, seeded};

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_walkers_grid_holds_the_worst_terrain_under_it(grid in any_grid(9), size in 1u8..4) {
            prop_assert_eq!(grid.for_walker(size), grid.mapped(|cell| grid.under_walker(cell, size)));
        }
    }
}
