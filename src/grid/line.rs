//! Straight lines between cell centres.

use std::cmp::Ordering;

use super::{Cell, Grid, Moves};

/// The cells that the line from `from` to `to` enters, in order, `from` left out. The step is
/// diagonal only where the line passes exactly through a corner.
pub(crate) fn crossed_cells(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (across, down) = from.gap(to);
    let across = across as i64;
    let down = down as i64;
    let sx = (to.x - from.x).signum();
    let sy = (to.y - from.y).signum();
    // Negative while the next column border is nearer than the next row border.
    let mut lead = down - across;
    let mut cell = from;
    std::iter::from_fn(move || {
        if cell == to {
            return None;
        }
        let order = lead.cmp(&0);
        if order != Ordering::Greater {
            cell.x += sx;
            lead += 2 * down;
        }
        if order != Ordering::Less {
            cell.y += sy;
            lead -= 2 * across;
        }
        Some(cell)
    })
}

/// A line with both ends and no diagonal step, so that no move rule slips through it.
pub(crate) fn connected_line(from: Cell, to: Cell) -> Vec<Cell> {
    let mut line = vec![from];
    let mut last = from;
    for cell in crossed_cells(from, to) {
        if cell.x != last.x && cell.y != last.y {
            line.push(Cell::new(cell.x, last.y));
        }
        line.push(cell);
        last = cell;
    }
    line
}

impl Grid {
    /// Line of sight through cells that all satisfy `admits`, the first aside.
    pub(crate) fn line_passes(
        &self,
        from: Cell,
        to: Cell,
        moves: Moves,
        admits: impl Fn(Cell) -> bool,
    ) -> bool {
        let moves = if moves == Moves::Four { Moves::Eight } else { moves };
        let mut last = from;
        self.is_free(from)
            && self.is_free(to)
            && crossed_cells(from, to).all(|cell| {
                let before = std::mem::replace(&mut last, cell);
                moves.allows_step(before, cell, |cell| self.is_free(cell)) && admits(cell)
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::drawn;

    #[test]
    fn a_connected_line_has_no_diagonal_gap() {
        let from = Cell::new(0, 0);
        for to in (-6..=6).flat_map(|x| (-6..=6).map(move |y| Cell::new(x, y))) {
            let line = connected_line(from, to);
            assert_eq!((line[0], line[line.len() - 1]), (from, to));
            assert!(line.windows(2).all(|pair| pair[0].distance_squared(pair[1]) == 1));
        }
    }

    #[test]
    fn a_line_through_a_corner_keeps_the_corner_rule() {
        let grid = drawn(&["..#.", "...."]);
        let sees = |moves| grid.line_of_sight(Cell::new(0, 0), Cell::new(3, 1), moves);
        assert!(!sees(Moves::Eight));
        assert!(sees(Moves::EightCut));
    }
}
