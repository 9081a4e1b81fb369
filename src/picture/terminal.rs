//! The map as text, with the path numbered by step.

use std::collections::HashMap;
use std::fmt::Write;

use crate::grid::Cell;
use crate::study::SearchSetup;

/// The rows in ANSI colours, or `None` if they are wider than `columns`. Where whole step numbers
/// do not fit, each cell shows the last digit of its own.
pub fn map(setup: &SearchSetup, path: &[Cell], columns: usize) -> Option<String> {
    let SearchSetup { grid, start, goal, .. } = setup;
    let digits = path.len().saturating_sub(2).max(1).ilog10() as usize + 1;
    let width =
        [digits + 1, 2, 1].into_iter().find(|width| width * grid.width() as usize <= columns)?;
    let steps: HashMap<Cell, usize> = path.iter().copied().zip(0..).collect();
    let mut text = String::new();
    for cell in grid.cells() {
        let (style, symbol) = match (grid.get(cell).0, steps.get(&cell)) {
            _ if cell == *start => ("1;32", "S".to_owned()),
            _ if cell == *goal => ("1;31", "G".to_owned()),
            (_, Some(step)) => {
                ("1;94", (if width > digits { *step } else { step % 10 }).to_string())
            }
            (0, _) => ("7", "#".to_owned()),
            (1, _) => ("2", ".".to_owned()),
            // A cost's digit would look like a step number.
            _ => ("33", "~".to_owned()),
        };
        let end = if cell.x + 1 == grid.width() as i32 { "\n" } else { "" };
        let _ = write!(text, "\x1b[{style}m{symbol:>width$}\x1b[0m{end}");
    }
    Some(text)
}
