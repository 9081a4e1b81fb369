//! The number matrix, as pasted from a program or saved by a spreadsheet.

mod preamble;
mod scan;
mod tokens;

use super::FormatError;
use super::error::excerpt;
use super::rows::{Rows, write_rows};
use super::text::{HEAD_LINES, lines};
use crate::grid::{Grid, Terrain};
use crate::language::tr;

/// It has no comma, so that it stays in one cell of a spreadsheet.
const LEGEND: &str = "# -1 = wall | 0 = floor | 2 to 255 = cost";
/// What a cell holds in place of a value outside 0 to 255.
const OUTLIER: u16 = 256;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!(
        "`{0}` is not a whole number: keep only the matrix, or put # before a comment",
        .0
    ))]
    NotNumber(String),
    #[error("{}", tr!("`...` stands for values that were not printed: print the whole array"))]
    Elided,
    #[error("{}", tr!(
        "this # may be a wall or a comment: write a wall as a number, a comment with a word"
    ))]
    WallOrComment,
    #[error("{}", tr!(
        "{0} is not the wall, so it must be 0 for floor or a cost from 1 to 255",
        .0
    ))]
    Range(i64),
    #[error("{}", tr!("a cell before this one is empty: write 0 for floor"))]
    EmptyCell,
    #[error("{}", tr!("this row changes separator: use one kind, and a point for decimals"))]
    Separators,
    #[error("{}", tr!("this bracket has no partner: paste the whole matrix"))]
    Bracket,
    #[error("{}", tr!(
        "this value is outside the matrix above: keep one matrix, of two dimensions"
    ))]
    Nesting,
    #[error("{}", tr!(
        "these values are not divided into rows: put each row in brackets of its own"
    ))]
    Flat,
    #[error("{}", tr!("this row numbers the columns: remove it, or put the rows in brackets"))]
    HeaderRow,
    #[error("{}", tr!("the first column numbers the rows: remove it, or put the rows in brackets"))]
    IndexColumn,
}

/// The values of a matrix, before it is known which is a wall.
struct Values<'a> {
    text: &'a str,
    rows: Rows<'a, u16>,
    seen: [bool; OUTLIER as usize + 1],
    /// The value outside 0 to 255, and where it first stands. It can only be the wall.
    outlier: Option<(i64, &'a str)>,
}

impl<'a> Values<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, rows: Rows::new(text), seen: [false; OUTLIER as usize + 1], outlier: None }
    }

    fn fault(&self, place: &str, fault: Fault) -> FormatError {
        FormatError::at(self.text, place, fault)
    }

    fn not_number(&self, word: &str) -> FormatError {
        self.fault(
            word,
            if word == "..." { Fault::Elided } else { Fault::NotNumber(excerpt(word)) },
        )
    }

    #[inline]
    fn push(&mut self, value: i64, place: &'a str) -> Result<(), FormatError> {
        let slot = match u8::try_from(value) {
            Ok(small) => small.into(),
            Err(_) => match *self.outlier.get_or_insert((value, place)) {
                (first, _) if first == value => OUTLIER,
                (first, at) if value == -1 => return Err(self.fault(at, Fault::Range(first))),
                _ => return Err(self.fault(place, Fault::Range(value))),
            },
        };
        self.seen[usize::from(slot)] = true;
        self.rows.push(slot, place)
    }

    fn distinct(&self) -> Vec<i64> {
        let small = (0..=255).filter(|&value| self.seen[value as usize]);
        let mut values: Vec<i64> = small.chain(self.outlier.map(|(value, _)| value)).collect();
        values.sort_unstable();
        values
    }

    /// The wall, where the values leave no doubt and no comment contradicts them.
    fn evident_wall(&self) -> Result<i64, FormatError> {
        let values = self.distinct();
        if says(self.text, "0 = wall") || says(self.text, "0=wall") {
            Err(FormatError::WhichWall { values })
        } else if values.iter().all(|value| (0..=1).contains(value)) {
            Ok(1)
        } else if values.contains(&-1) && !values.contains(&1) {
            Ok(-1)
        } else {
            Err(FormatError::WhichWall { values })
        }
    }

    async fn to_grid(&self, wall: i64) -> Result<Grid, FormatError> {
        if let Some((value, place)) = self.outlier.filter(|&(value, _)| value != wall) {
            return Err(self.fault(place, Fault::Range(value)));
        }
        self.rows
            .to_grid(|slot| match u8::try_from(slot) {
                Ok(value) if i64::from(value) != wall => Terrain::with_cost(value),
                _ => Terrain::WALL,
            })
            .await
    }
}

/// Whether `text` says, as an exported matrix does, that −1 is a wall.
pub(super) fn has_legend(text: &str) -> bool {
    says(text, "-1 = wall")
}

/// Whether one of the first lines holds `claim` near its start.
fn says(text: &str, claim: &str) -> bool {
    let claim = claim.as_bytes();
    lines(text).take(HEAD_LINES).any(|line| {
        line.as_bytes().windows(claim.len()).take(80).any(|at| at.eq_ignore_ascii_case(claim))
    })
}

pub(super) async fn read(text: &str, wall: Option<i64>) -> Result<Grid, FormatError> {
    let exported = has_legend(text);
    let values = scan::scan(text, exported).await?;
    if values.rows.height() == 0 {
        return Err(FormatError::NoMap);
    }
    let wall = wall.or(exported.then_some(-1)).map_or_else(|| values.evident_wall(), Ok)?;
    values.to_grid(wall).await
}

pub(super) async fn write(grid: &Grid, separator: char) -> String {
    let mut out = format!("{LEGEND}\n");
    write_rows(&mut out, grid, Some(separator), |terrain| match terrain {
        Terrain::WALL => "-1".to_owned(),
        Terrain::FLOOR => "0".to_owned(),
        Terrain(cost) => cost.to_string(),
    })
    .await;
    out
}
