//! The text grid: a character a cell.

use std::collections::BTreeSet;

use super::error::excerpt;
use super::rows::{Rows, write_rows};
use super::text::{HEAD_LINES, has_word, lines, offset, opening};
use super::{FormatError, Scene};
use crate::grid::{Cell, Grid, Terrain};
use crate::job::Pace;
use crate::language::tr;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!(
        "`{0}` is not a cell: use . for floor, # for a wall, 2 to 9 for a cost, S and G",
        .0
    ))]
    Unknown(String),
    #[error("{}", tr!("a space is not a cell: use . for floor"))]
    Space,
    #[error("{}", tr!("there is a second {0}: a map has one start and one goal", .0))]
    Second(char),
    #[error("{}", tr!(
        "this may be a title or a row: end a title with a colon, or use only . # 2 to 9 S G"
    ))]
    TitleOrRow,
}

/// The terrain that a character stands for, `S` and `G` aside.
pub(super) fn terrain(symbol: char) -> Option<Terrain> {
    match symbol {
        '.' => Some(Terrain::FLOOR),
        '#' => Some(Terrain::WALL),
        '2'..='9' => Some(Terrain(symbol as u8 - b'0')),
        _ => None,
    }
}

/// The inverse of [`terrain`], with as many digits as the cost needs.
pub(super) fn spell(terrain: Terrain) -> String {
    match terrain {
        Terrain::FLOOR => ".".to_owned(),
        Terrain::WALL => "#".to_owned(),
        Terrain(cost) => cost.to_string(),
    }
}

/// A cell that is no digit, and so no part of a number matrix.
fn is_drawn(c: char) -> bool {
    matches!(c, '.' | '#' | 'S' | 's' | 'G' | 'g')
}

fn is_cell(c: char) -> bool {
    is_drawn(c) || terrain(c).is_some()
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '"') || c.is_whitespace()
}

fn is_title(line: &str) -> bool {
    let line = opening(line);
    let cells = line.chars().filter(|&c| is_cell(c)).count();
    let is_mostly_cells = 2 * cells >= line.chars().filter(|&c| !is_separator(c)).count();
    let is_phrase = || line.split(' ').any(|word| !word.contains(['.', '#']) && has_word(word));
    has_word(line) && (!is_mostly_cells || (line.contains(' ') && is_phrase()))
}

/// The lines above the rows, and the rows.
fn sections(text: &str) -> (impl Iterator<Item = &str>, impl Iterator<Item = &str> + Clone) {
    let filled = lines(text).filter(|line| !line.chars().all(is_separator));
    let titles = filled.clone().take(HEAD_LINES).take_while(|line| is_title(line)).count();
    (filled.clone().take(titles), filled.skip(titles))
}

/// Whether any row passes `test`.
async fn any(rows: &[&str], test: impl Fn(&str) -> bool) -> bool {
    let mut pace = Pace::default();
    for row in rows {
        if test(row) {
            return true;
        }
        pace.add(row.len()).await;
    }
    false
}

/// As much of as many rows as it takes to tell what they are.
fn head<'a>(rows: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    rows.take(Grid::MAX_SIDE as usize + 1).map(opening).collect()
}

/// Whether a separator stands between all cells, as in `S . #` or `S,.,#`.
async fn is_spaced(head: &[&str]) -> bool {
    let has_run = |row: &str| row.split(is_separator).any(|field| field.chars().nth(1).is_some());
    !any(head, has_run).await && any(head, |row| row.contains(is_drawn)).await
}

/// Whether `text` is a text grid, sound or not.
pub(super) async fn recognises(text: &str) -> bool {
    let head = &head(sections(text).1);
    let spaced = is_spaced(head).await;
    let is_row = |row: &str| row.chars().all(|c| is_cell(c) || (spaced && is_separator(c)));
    // A matrix would take such a row for a comment, and so lose it without a word.
    let is_walled = |row: &str| row.starts_with('#') && row.contains('.') && is_row(row);
    !head.is_empty() && (!any(head, |row| !is_row(row)).await || any(head, is_walled).await)
}

/// For text that parses as neither: whether it looks more like a text grid than a matrix.
pub(super) fn resembles(text: &str) -> bool {
    let (_, rows) = sections(text);
    let vote = |row: &str| {
        let count = |test: fn(char) -> bool| row.chars().filter(|&c| test(c)).count();
        let drawn = count(is_drawn);
        let digits = count(|c| c.is_ascii_digit());
        let is_listed = digits > 0 && row.contains(|c| is_separator(c) || "[{(".contains(c));
        let numeric = if is_listed { digits } else { count(|c| c == '0' || c == '1') };
        match drawn {
            _ if is_title(row) => 0,
            _ if drawn > numeric => 1,
            _ => -i32::from(numeric > 0),
        }
    };
    rows.take(Grid::MAX_SIDE as usize).map(opening).map(vote).sum::<i32>() > 0
}

pub(super) async fn read(text: &str) -> Result<Scene, FormatError> {
    let (mut titles, lines) = sections(text);
    let spaced = is_spaced(&head(lines.clone())).await;
    let mut rows = Rows::new(text);
    let mut start = None;
    let mut goal = None;
    let mut pace = Pace::default();
    for line in lines.clone() {
        for (index, symbol) in line.char_indices().filter(|&(_, c)| !(spaced && is_separator(c))) {
            let place = &line[index..index + symbol.len_utf8()];
            let here = Cell::new(rows.pending() as i32, rows.height() as i32);
            let mark = |end: &mut Option<Cell>| match end.replace(here) {
                Some(_) => Err(Fault::Second(symbol.to_ascii_uppercase())),
                None => Ok(Terrain::FLOOR),
            };
            let cell = match symbol {
                'S' | 's' => mark(&mut start),
                'G' | 'g' => mark(&mut goal),
                ' ' => Err(Fault::Space),
                _ => terrain(symbol).ok_or_else(|| Fault::Unknown(excerpt(place))),
            };
            rows.push(cell.map_err(|fault| FormatError::at(text, place, fault))?, place)?;
        }
        rows.end_row(&line[line.len()..])?;
        pace.add(line.len()).await;
    }
    if let Some(title) = titles.find(|title| could_be_row(title, rows.width(), spaced)) {
        return Err(FormatError::at(text, title, Fault::TitleOrRow));
    }
    if !text.contains('.') {
        check_indents(text, lines)?;
    }
    Ok(Scene { start, goal, ..Scene::new(rows.to_grid(|cell| cell).await?) })
}

/// Whether `title` could be a row of unknown characters, or a row with a remark beside it.
fn could_be_row(title: &str, width: usize, spaced: bool) -> bool {
    let runs = title.split(is_separator).filter(|run| !run.is_empty() && run.chars().all(is_cell));
    let holds_row = if spaced {
        runs.count() >= width
    } else {
        // `#` and `##` begin a heading.
        runs.into_iter().any(|run| run.len() == width && !["#", "##"].contains(&run))
    };
    // A row is drawn with a letter or two, as in `xoox`, and `Maze` has more.
    let letters: BTreeSet<char> = title.chars().filter(|&c| !is_cell(c)).collect();
    let is_drawing = title.chars().count() == width && !title.contains(' ') && letters.len() < 3;
    !title.ends_with([':', '：']) && (holds_row || is_drawing)
}

/// Where no `.` shows what floor looks like, uneven indents may be floor drawn as spaces.
fn check_indents<'a>(text: &str, rows: impl Iterator<Item = &'a str>) -> Result<(), FormatError> {
    let mut first = None;
    for row in rows {
        let before = &text[..offset(text, row)];
        let indent = &before[before.trim_end_matches(' ').len()..];
        let first = *first.get_or_insert(indent);
        if indent != first {
            let longer = std::cmp::max_by_key(first, indent, |indent| indent.len());
            return Err(FormatError::at(text, longer, Fault::Space));
        }
    }
    Ok(())
}

/// The start and goal that can be marked without hiding anything.
pub(super) fn markers(scene: &Scene) -> [Option<Cell>; 2] {
    let on_floor = |end: Option<Cell>| end.filter(|&cell| scene.grid.get(cell) == Terrain::FLOOR);
    [on_floor(scene.start), on_floor(scene.goal).filter(|&goal| Some(goal) != scene.start)]
}

pub(super) async fn write(scene: &Scene) -> String {
    let mut out = String::new();
    write_rows(&mut out, &scene.grid, None, |terrain| spell(Terrain(terrain.0.min(9)))).await;
    for (end, marker) in markers(scene).into_iter().zip(["S", "G"]) {
        if let Some(cell) = end {
            // Each row above has added its line end.
            let index = scene.grid.index(cell) + cell.y as usize;
            out.replace_range(index..=index, marker);
        }
    }
    out
}
