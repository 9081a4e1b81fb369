//! Maps of the Moving AI benchmarks.

use super::error::excerpt;
use super::lines::{HEAD_LINES, lines, whole_number};
use super::reading::Reading;
use super::rows::{Rows, write_rows};
use super::table::{Meaning, Symbol, Table};
use super::{Format, FormatError, Loaded, ReadOptions};
use crate::grid::{Grid, Moves};
use crate::job::Pace;
use crate::language::tr;
use crate::search::Settings;

const FLOORS: [char; 3] = ['.', 'G', 'S'];
const WALLS: [char; 4] = ['@', 'O', 'T', 'W'];

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!(
        "a Moving AI map begins with the lines `type octile`, `height H`, `width W` and `map`"
    ))]
    Header,
    #[error("{}", tr!(
        "this map is of type `{0}`, and only square cells can be read: for those, write `type octile`",
        .0
    ))]
    Type(String),
    #[error("{}", tr!("`{0}` is not a Moving AI cell: . G S are floor and @ O T W are walls", .0))]
    Unknown(String),
    #[error("{}", tr!(
        "this row's length is {0} and the header says {1}: make them equal",
        .found, .expected
    ))]
    Width { found: usize, expected: u64 },
    #[error("{}", tr!(
        "the number of rows is {0} and the header says {1}: make them equal",
        .found, .expected
    ))]
    Height { found: usize, expected: u64 },
}

/// The rules by which the benchmarks are measured.
pub(super) fn settings() -> Settings {
    Settings::default().with_moves(Moves::Eight)
}

/// What follows `key` on a header line.
fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (word, rest) = line.split_at_checked(key.len())?;
    word.eq_ignore_ascii_case(key).then(|| rest.trim_start())
}

fn side(text: &str, key: &str) -> Option<u64> {
    let mut sides = lines(text).take(HEAD_LINES).filter_map(|line| value(line, key));
    sides.find_map(whole_number)?.try_into().ok()
}

/// Which line ends the header. A title above the header may be the same word.
fn header_end(text: &str) -> Option<usize> {
    let head = lines(text).take(HEAD_LINES).enumerate();
    head.filter(|(_, line)| line.eq_ignore_ascii_case("map")).last().map(|(index, _)| index)
}

/// The type that each `type` line names. A title above the header may look like such a line.
fn types(text: &str) -> impl Iterator<Item = &str> {
    let values = lines(text).take(HEAD_LINES).filter_map(|line| value(line, "type"));
    values.map(|name| name.trim_matches(|c: char| !c.is_alphanumeric()))
}

fn is_octile(text: &str) -> bool {
    types(text).any(|name| name.eq_ignore_ascii_case("octile"))
}

pub(super) fn recognises(text: &str) -> bool {
    is_octile(text) || (side(text, "height").is_some() && header_end(text).is_some())
}

pub(super) async fn read(text: &str, options: &ReadOptions) -> Result<Loaded, FormatError> {
    if let Some(name) = types(text).last().filter(|_| !is_octile(text)) {
        return Err(FormatError::at(text, name, Fault::Type(excerpt(name))));
    }
    let (Some(width), Some(height), Some(end)) =
        (side(text, "width"), side(text, "height"), header_end(text))
    else {
        return Err(FormatError::malformed(Fault::Header));
    };
    Grid::check_size(width, height)?;
    let mut rows = Rows::new(text);
    let mut pace = Pace::default();
    for line in lines(text).skip(end + 1) {
        for (index, symbol) in line.char_indices() {
            let place = &line[index..index + symbol.len_utf8()];
            let cell = FLOORS.iter().chain(&WALLS).position(|c| c.eq_ignore_ascii_case(&symbol));
            let unknown = || FormatError::at(text, place, Fault::Unknown(excerpt(place)));
            rows.push(cell.ok_or_else(unknown)? as u16, place)?;
        }
        if rows.pending() as u64 != width {
            let fault = Fault::Width { found: rows.pending(), expected: width };
            return Err(FormatError::at(text, &line[line.len()..], fault));
        }
        rows.end_row(line)?;
        pace.add(line.len()).await;
    }
    if rows.height() as u64 != height {
        let fault = Fault::Height { found: rows.height(), expected: height };
        return Err(FormatError::malformed(fault));
    }
    let symbol = |c: &char| {
        let meaning = if WALLS.contains(c) { Meaning::Wall } else { Meaning::Floor };
        Symbol { name: c.to_string(), count: 0, meaning }
    };
    let symbols = FLOORS.iter().chain(&WALLS).map(symbol).collect();
    let mut table = Table::new(rows.width(), rows.into_cells(), symbols).await;
    table.apply(options);
    let mut loaded =
        Loaded::from_table(table, Format::MovingAi, Reading::default(), options).await?;
    loaded.scene.settings = settings();
    Ok(loaded)
}

pub(super) async fn write(grid: &Grid) -> String {
    let mut out = format!("type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width());
    write_rows(&mut out, grid, None, |cell| if cell.is_wall() { "@" } else { "." }.to_owned())
        .await;
    out
}
