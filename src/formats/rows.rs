//! Cells gathered a row at a time into a rectangle within the limits, and written out again.

use super::FormatError;
use crate::grid::{Grid, Terrain};
use crate::job::Pace;
use crate::language::tr;

pub(super) const MAX_SIDE: usize = Grid::MAX_SIDE as usize;

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{}", tr!(
        "this row's length is {0} and the first row's is {1}: make them equal",
        .found, .expected
    ))]
    Ragged { found: usize, expected: usize },
    #[error("{}", tr!("this row is longer than the limit of 4096 cells"))]
    TooWide,
    #[error("{}", tr!("there are more rows than the limit of 4096"))]
    TooTall,
}

/// Rows read from `text`. Each call names the slice of it to blame.
pub(super) struct Rows<'a, T> {
    text: &'a str,
    cells: Vec<T>,
    width: usize,
    height: usize,
}

impl<'a, T: Copy> Rows<'a, T> {
    pub fn new(text: &'a str) -> Self {
        Self { text, cells: Vec::new(), width: 0, height: 0 }
    }

    /// The length of a finished row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// How many rows are finished.
    pub fn height(&self) -> usize {
        self.height
    }

    /// How many cells the unfinished row has.
    pub fn pending(&self) -> usize {
        self.cells.len() - self.width * self.height
    }

    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }

    #[inline]
    pub fn push(&mut self, cell: T, place: &str) -> Result<(), FormatError> {
        if self.pending() == MAX_SIDE {
            return Err(FormatError::at(self.text, place, Fault::TooWide));
        }
        self.cells.push(cell);
        Ok(())
    }

    /// Finishes a row, unless it has no cell.
    pub fn end_row(&mut self, place: &str) -> Result<(), FormatError> {
        let found = self.pending();
        let expected = self.width;
        let fault = match found {
            0 => return Ok(()),
            _ if self.height == MAX_SIDE => Fault::TooTall,
            _ if self.height > 0 && found != expected => Fault::Ragged { found, expected },
            _ => {
                self.width = found;
                self.height += 1;
                return Ok(());
            }
        };
        Err(FormatError::at(self.text, place, fault))
    }

    pub async fn to_grid(&self, terrain: impl Fn(T) -> Terrain) -> Result<Grid, FormatError> {
        if self.height == 0 {
            return Err(FormatError::NoMap);
        }
        Ok(Grid::from_fn_in_slices(self.width as u32, self.height as u32, |cell| {
            terrain(self.cells[cell.y as usize * self.width + cell.x as usize])
        })
        .await?)
    }
}

/// Appends a line for each row of `grid`, with `separator` between the cells.
pub(super) async fn write_rows(
    out: &mut String,
    grid: &Grid,
    separator: Option<char>,
    spell: impl Fn(Terrain) -> String,
) {
    let spellings: Vec<String> = (0..=u8::MAX).map(|value| spell(Terrain(value))).collect();
    let mut pace = Pace::default();
    for row in grid.terrain().chunks(grid.width() as usize) {
        for (x, terrain) in row.iter().enumerate() {
            if let Some(separator) = separator.filter(|_| x > 0) {
                out.push(separator);
            }
            out.push_str(&spellings[usize::from(terrain.0)]);
        }
        out.push('\n');
        pace.add(row.len()).await;
    }
}
