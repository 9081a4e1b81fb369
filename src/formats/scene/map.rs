//! The rows of a scene: a character a cell, or spaced out when a cost has more digits than one.

use std::ops::Range;

use super::assignments;
use crate::formats::error::excerpt;
use crate::formats::lines::{lines, offset};
use crate::formats::rows::{Rows, write_rows};
use crate::formats::{FormatError, text_grid};
use crate::grid::{Grid, Terrain};
use crate::job::Pace;
use crate::language::tr;

/// The comment above the map of a new scene.
pub(super) const LEGEND: &str =
    "# . is floor, # is a wall, and a number is the cost of entering the cell.";

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!(
        "`{0}` is not a cell: use . for floor, # for a wall, or a cost from 2 to 255",
        .0
    ))]
    Unknown(String),
    #[error("{}", tr!(
        "a space is not a cell: use . for floor, or put `spaced = true` above the map"
    ))]
    Space,
    #[error("{}", tr!(
        "a scene's map has no S or G: write `start = [x, y]` and `goal = [x, y]` above it"
    ))]
    Marker,
}

/// Where the rows lie in `text`, if they are a multi-line string without escapes.
pub(super) fn block(text: &str) -> Option<Range<usize>> {
    let value = assignments(text, "map").next()?;
    let quotes = ["'''", "\"\"\""].into_iter().find(|quotes| value.starts_with(quotes))?;
    let start = offset(text, value) + quotes.len();
    let block = start..start + memchr::memmem::find(&text.as_bytes()[start..], quotes.as_bytes())?;
    (!text[block.clone()].contains('\\')).then_some(block)
}

/// Reads `block`, a slice of `text`.
pub(super) async fn read(text: &str, block: &str, spaced: bool) -> Result<Grid, FormatError> {
    let mut rows = Rows::new(text);
    let mut pace = Pace::default();
    for line in lines(block) {
        let mut push = |word: &str| {
            let cell = terrain(word).map_err(|fault| FormatError::at(text, word, fault))?;
            rows.push(cell, word)
        };
        if spaced {
            line.split_ascii_whitespace().try_for_each(push)?;
        } else {
            line.char_indices().try_for_each(|(at, c)| push(&line[at..at + c.len_utf8()]))?;
        }
        rows.end_row(&line[line.len()..])?;
        pace.add(line.len()).await;
    }
    rows.to_grid(|cell| cell).await
}

#[inline]
fn terrain(word: &str) -> Result<Terrain, Fault> {
    match word.as_bytes() {
        b"." => Ok(Terrain::FLOOR),
        b"#" => Ok(Terrain::WALL),
        b" " => Err(Fault::Space),
        b"S" | b"s" | b"G" | b"g" => Err(Fault::Marker),
        _ => match word.parse() {
            Ok(cost @ 1..) => Ok(Terrain(cost)),
            _ => Err(Fault::Unknown(excerpt(word))),
        },
    }
}

fn digits(grid: &Grid) -> usize {
    grid.highest_cost().to_string().len()
}

/// Writes the keys of the map, with no rows between its quotes.
pub(super) fn write_keys(out: &mut String, grid: &Grid) {
    out.extend(["\n", LEGEND, "\n"]);
    if digits(grid) > 1 {
        out.push_str("spaced = true\n");
    }
    out.push_str("map = '''\n'''\n");
}

/// `text`, whose map has no rows, with those of `grid`.
pub(super) async fn with_rows(text: &str, grid: &Grid) -> String {
    let (before, after) = text.split_at(block(text).map_or(text.len(), |block| block.end));
    let mut out = before.to_owned();
    let digits = digits(grid);
    let spell = |terrain| format!("{:>digits$}", text_grid::spell(terrain));
    write_rows(&mut out, grid, (digits > 1).then_some(' '), spell).await;
    out + after
}
