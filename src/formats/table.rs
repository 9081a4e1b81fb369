//! What every reader yields: a table of symbols, each with a meaning.

use std::collections::HashMap;

use super::lines::number;
use super::{FormatError, ReadOptions, Scene};
use crate::grid::{Grid, Terrain};
use crate::job::Pace;
use crate::language::tr;

/// The name of a space, and of an empty cell of a spreadsheet.
pub(super) const SPACE: &str = "space";
pub(super) const INFINITY: &str = "inf";

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("there are more than 65,536 different values, which is too many for a map"))]
pub(super) struct TooManySymbols;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Wall,
    Floor,
    /// From 2 to 255.
    Cost(u8),
    Start,
    Goal,
}

impl Meaning {
    /// `None` unless `value` is from 0 to 255.
    pub fn of_cost(value: i64) -> Option<Self> {
        u8::try_from(value).ok().map(|cost| if cost < 2 { Self::Floor } else { Self::Cost(cost) })
    }

    pub fn is_end(self) -> bool {
        matches!(self, Self::Start | Self::Goal)
    }

    pub fn terrain(self) -> Terrain {
        match self {
            Self::Wall => Terrain::WALL,
            Self::Cost(cost) => Terrain::with_cost(cost),
            Self::Floor | Self::Start | Self::Goal => Terrain::FLOOR,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Symbol {
    pub name: String,
    /// How many cells have it.
    pub count: usize,
    pub meaning: Meaning,
}

impl Symbol {
    pub fn number(&self) -> Option<i64> {
        self.name.parse().ok()
    }
}

/// The one name of all spellings of a symbol: `1` for `1.0` and `1f`, `true` for `True`.
pub(super) fn symbol_name(word: &str) -> String {
    let word = word.trim();
    if word.is_empty() {
        return SPACE.to_owned();
    }
    if let Some(value) = number(word) {
        return value.to_string();
    }
    let lower = word.to_ascii_lowercase();
    let last_part = lower.rsplit(['.', ':', '_']).next().unwrap_or_default();
    match (lower.as_str(), last_part) {
        ("true" | "false", _) => lower,
        ("∞", _) | (_, "inf" | "infinity") => INFINITY.to_owned(),
        _ => word.to_owned(),
    }
}

/// The symbols of a table that is being read. A cell holds its symbol's place in `list`.
#[derive(Default)]
pub(super) struct Symbols {
    pub list: Vec<Symbol>,
    places: HashMap<String, Vec<u16>>,
}

impl Symbols {
    /// The place of a symbol, which is added if it is new. Its count is left to the caller.
    pub fn place(&mut self, name: &str, meaning: Meaning) -> Result<u16, TooManySymbols> {
        let mut known = self.places.get(name).into_iter().flatten();
        if let Some(&place) = known.find(|&&place| self.list[usize::from(place)].meaning == meaning)
        {
            return Ok(place);
        }
        let place = u16::try_from(self.list.len()).map_err(|_| TooManySymbols)?;
        self.list.push(Symbol { name: name.to_owned(), count: 0, meaning });
        self.places.entry(name.to_owned()).or_default().push(place);
        Ok(place)
    }
}

pub(super) struct Table {
    width: usize,
    /// In reading order, each cell's place in `symbols`.
    cells: Vec<u16>,
    pub symbols: Vec<Symbol>,
}

impl Table {
    /// It counts the symbols. `cells` must be whole rows of `width`, and at least one.
    pub async fn new(width: usize, cells: Vec<u16>, mut symbols: Vec<Symbol>) -> Self {
        let mut pace = Pace::default();
        for symbol in &mut symbols {
            symbol.count = 0;
        }
        for row in cells.chunks(width) {
            for &place in row {
                symbols[usize::from(place)].count += 1;
            }
            pace.add(width / 4).await;
        }
        Self { width, cells, symbols }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn has(&self, name: &str) -> bool {
        self.symbols.iter().any(|symbol| symbol.count > 0 && symbol.name == name)
    }

    /// Changes the meanings that were assumed to those that the user gives.
    pub fn apply(&mut self, options: &ReadOptions) {
        let options = options.among(|name| self.has(name));
        for symbol in &mut self.symbols {
            symbol.meaning = options.meaning(&symbol.name, symbol.meaning);
        }
    }

    /// The start and the goal are the first cells that mean so.
    pub async fn to_scene(&self) -> Result<Scene, FormatError> {
        let terrain: Vec<Terrain> =
            self.symbols.iter().map(|symbol| symbol.meaning.terrain()).collect();
        let grid = Grid::from_fn_in_slices(self.width as u32, self.height() as u32, |cell| {
            terrain[usize::from(self.cells[cell.y as usize * self.width + cell.x as usize])]
        })
        .await?;
        let [start, goal] = [Meaning::Start, Meaning::Goal].map(|end| {
            let is_end = |symbol: &Symbol| symbol.count > 0 && symbol.meaning == end;
            let place = self.symbols.iter().position(is_end)? as u16;
            self.cells.iter().position(|&cell| cell == place).map(|index| grid.cell_at(index))
        });
        Ok(Scene { start, goal, ..Scene::new(grid) })
    }
}
