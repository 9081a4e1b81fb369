//! Maps in text: drawn with characters, listed as values, or written as an array in a program.
//!
//! `literals` and `blocks` find the places that could hold a map. Each is read into [`Cells`], and
//! the largest that looks like a map is taken. `conventions` then says what its symbols mean.

mod blocks;
mod candidates;
mod cells;
mod conventions;
mod drawing;
mod edges;
mod fields;
mod line_drawing;
mod line_kinds;
mod literals;
mod numbering;
mod tokens;

use std::cmp::Reverse;

use super::choices::choose_level;
use super::lines::{HEAD_LINES, line_number, lines, offset};
use super::reading::{Note, Reading};
use super::table::TooManySymbols;
use super::{FormatError, Loaded, ReadOptions, rows};
use crate::job::pause;
use crate::language::tr;
use candidates::{Candidate, Candidates, Shape};
use cells::Cells;
use drawing::Margins;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!(
        "`{0}` is not a whole number: correct it, or say what it means with --wall or --floor",
        .0
    ))]
    NotNumber(String),
    #[error("{}", tr!(
        "{0} is no cost from 0 to 255: correct it, or say what it means with --wall or --floor",
        .0
    ))]
    Range(i64),
    #[error("{}", tr!(
        "the symbols are {0}: say which is a wall with --wall, or which is floor with --floor",
        .0
    ))]
    WhichSymbol(String),
    #[error("{}", tr!("`...` stands for values that were not printed: print the whole array"))]
    Elided,
    #[error("{}", tr!("this cell is empty: write 0 for floor"))]
    EmptyCell,
    #[error("{}", tr!("this row changes separator: use one kind, and a point for decimals"))]
    Separators,
    #[error("{}", tr!("a tab has no fixed width: draw floor with spaces or dots"))]
    Tab,
    #[error("{}", tr!("this bracket has no partner: paste the whole matrix"))]
    Bracket,
    #[error("{}", tr!(
        "these values are not divided into rows: put each row in brackets of its own"
    ))]
    Flat,
    #[error("{}", tr!("this row numbers the columns: remove it, or put the rows in brackets"))]
    HeaderRow,
    #[error("{}", tr!("the first column numbers the rows: remove it, or put the rows in brackets"))]
    IndexColumn,
    #[error("{}", tr!(
        "this may be a title or a row: end a title with a colon, or leave only cells in a row"
    ))]
    TitleOrRow,
    #[error(transparent)]
    Rows(rows::Fault),
    #[error(transparent)]
    Symbols(TooManySymbols),
}

pub(super) async fn read(text: &str, options: &ReadOptions) -> Result<Loaded, FormatError> {
    pause().await;
    let mut maps = find_maps(text).await;
    let sizes = maps.iter().map(|(_, cells)| Reverse(cells.count()));
    let (largest, _) = sizes.enumerate().min_by_key(|&(_, size)| size).ok_or(FormatError::NoMap)?;
    let mut reading = Reading::default();
    let mut chosen = largest;
    if maps.len() > 1 {
        let numbers = (1..=maps.len()).map(|number| number.to_string()).collect();
        chosen = choose_level(numbers, largest, options, &mut reading)?;
    }
    let (candidate, cells) = maps.swap_remove(chosen);
    if candidate.is_partial && reading.levels.is_empty() {
        let start = offset(text, candidate.span);
        let first = line_number(&text[..start]);
        let last = line_number(&text[..start + candidate.span.len()]);
        reading.notes.push(Note::Lines { first, last });
    }
    reading.notes.extend(cells.had_numbering.then_some(Note::Numbering));
    let (mut table, source) = cells.into_table(text).await?;
    let format = conventions::assume(&mut table, &source, options, &mut reading);
    Loaded::from_table(table, format, reading, options).await
}

/// Every place in `text` that looks like a map, in order. Of two that overlap, it is the longer.
async fn find_maps(text: &str) -> Vec<(Candidate<'_>, Cells<'_>)> {
    let is_exported = conventions::is_exported(text);
    // Comments above a matrix may be of any length.
    let after_head = lines(text).filter(|line| !line.starts_with("# ")).nth(HEAD_LINES + 4);
    let head_length = after_head.map_or(text.len(), |line| offset(text, line));
    let mut candidates = Candidates::default();
    literals::find(text, &mut candidates).await;
    blocks::find(text, &mut candidates).await;
    let mut maps: Vec<(Candidate<'_>, Cells<'_>)> = Vec::new();
    let mut rejected: Vec<(Candidate<'_>, usize)> = Vec::new();
    for mut candidate in candidates.into_longest_first() {
        if maps.iter().any(|(map, _)| map.overlaps(&candidate)) {
            continue;
        }
        candidate.is_alone &= offset(text, candidate.span) < head_length;
        let mut cells = Cells::new(candidate.fault.take());
        match &mut candidate.shape {
            Shape::Lists { .. } => literals::read_values(candidate.span, false, &mut cells).await,
            Shape::Flat => literals::read_values(candidate.span, true, &mut cells).await,
            Shape::Strings => {
                let (rows, margins) = literals::string_rows(candidate.span);
                read_rows(&rows, margins, &mut cells).await;
            }
            Shape::Lines(rows) if is_exported && rows.iter().all(|row| !row.contains('.')) => {
                fields::read(rows, &mut cells).await;
            }
            Shape::Lines(rows) => {
                numbering::strip(rows, &mut cells);
                read_rows(rows, Margins::Indent, &mut cells).await;
            }
        }
        if candidate.is_map(&cells) {
            maps.push((candidate, cells));
        } else {
            rejected.push((candidate, cells.count()));
        }
    }
    // What is as large as a map, and was not taken for one, may be the one that the user means.
    for (map, cells) in &mut maps {
        let is_rival = |(other, count): &(Candidate<'_>, usize)| {
            *count >= cells.count()
                && !other.overlaps(map)
                && !matches!(other.shape, Shape::Lines(_))
        };
        map.is_partial |= rejected.iter().any(is_rival);
    }
    maps.sort_by_key(|(candidate, _)| offset(text, candidate.span));
    maps
}

async fn read_rows<'a>(rows: &[&'a str], margins: Margins, cells: &mut Cells<'a>) {
    if let Some(rows) = line_drawing::table_rows(rows) {
        line_drawing::read_table(&rows, cells).await;
    } else if line_drawing::recognises(rows).await {
        line_drawing::read(rows, cells).await;
    } else if fields::recognises(rows) {
        fields::read(rows, cells).await;
    } else {
        drawing::read(rows, margins, cells).await;
    }
}
