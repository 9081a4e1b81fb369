//! Rows that are drawn a character a cell.

use super::Fault;
use super::cells::{Cells, Style};
use super::line_kinds::{is_blank, is_packed, is_space};
use crate::job::{self, Pace};

/// What the spaces at the ends of rows are, in a map whose floor is spaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Margins {
    /// Those that all rows share are no part of the map.
    Indent,
    /// Quotes show where each row begins and ends.
    Cells,
}

/// The characters of `row`, without those that only ask for an emoji to be in colour.
pub(super) fn characters(row: &str) -> impl Iterator<Item = &str> {
    let mut rest = row;
    let all = std::iter::from_fn(move || {
        let character;
        (character, rest) = rest.split_at(rest.chars().next()?.len_utf8());
        Some(character)
    });
    all.filter(|&character| character != "\u{fe0f}")
}

fn indent(row: &str) -> usize {
    row.len() - row.trim_start_matches([' ', '\t']).len()
}

/// The rows without the indent that they share. A blank one counts if it is as long as a row.
pub(super) fn dedented<'a>(rows: &[&'a str]) -> Vec<&'a str> {
    let filled = || rows.iter().filter(|row| !is_blank(row));
    let shared = filled().map(|row| indent(row)).min().unwrap_or(0);
    let longest = filled().map(|row| row.trim_end().len()).max().unwrap_or(0);
    let dedent = |row: &&'a str| {
        if is_blank(row) {
            let is_floor = row.len() >= longest && row.bytes().all(|byte| byte == b' ');
            is_floor.then(|| &row[..1])
        } else {
            Some(row[shared..].trim_end_matches(is_space))
        }
    };
    rows.iter().filter_map(dedent).collect()
}

/// How many characters make a cell: two with a space after each, or with `██` for a wall.
async fn characters_per_cell(rows: &[&str]) -> usize {
    let is_spaced = |row: &str| characters(row).skip(1).step_by(2).all(|gap| gap == " ");
    let is_doubled = |row: &str| {
        let mut pairs = characters(row).step_by(2).zip(characters(row).skip(1).step_by(2));
        pairs.all(|(left, right)| (left == "█") == (right == "█"))
    };
    let is_wide =
        job::any(rows, |row| row.contains("██")).await && job::all(rows, is_doubled).await;
    if is_wide || job::all(rows, is_spaced).await { 2 } else { 1 }
}

pub(super) async fn read<'a>(rows: &[&'a str], margins: Margins, cells: &mut Cells<'a>) {
    let filled: Vec<&str> = rows.iter().copied().filter(|row| !is_blank(row)).collect();
    let trimmed: Vec<&str> = filled.iter().map(|row| row.trim_matches(is_space)).collect();
    let is_dotted = job::any(&filled, |row| row.contains(['.', '0'])).await;
    let is_space_floor = job::any(&trimmed, |row| row.contains([' ', '\u{a0}', '\u{3000}'])).await
        || (!is_dotted && filled.iter().any(|row| indent(row) != indent(filled[0])));
    let rows = match margins {
        Margins::Cells if is_space_floor || !is_dotted => rows.to_vec(),
        Margins::Indent if is_space_floor => dedented(rows),
        _ => trimmed,
    };
    let step = characters_per_cell(&rows).await;
    let has_minus_one =
        job::any(&rows, |row| row.contains("-1")).await && job::all(&rows, is_packed).await;
    cells.style = Style::Drawn;
    let mut pace = Pace::default();
    for row in rows {
        let mut characters = characters(row);
        while let Some(mut cell) = characters.next().filter(|_| !cells.is_past_limit()) {
            let place = cell;
            if has_minus_one && cell == "-" {
                characters.next();
                cell = "-1";
            } else if step == 2 {
                cell = characters.next().filter(|_| cell == " ").unwrap_or(cell);
            } else if cell == "\t" {
                cells.fail(place, Fault::Tab);
            }
            cells.is_padded |= cell.starts_with(is_space);
            cells.push(cell, place);
        }
        cells.end_row(&row[row.len()..]);
        pace.add(row.len()).await;
    }
}
