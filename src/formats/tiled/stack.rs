//! Lays a map's layers on one another, and keeps for each cell the tile that decides its meaning.

use std::collections::HashMap;

use super::map::{Content, Layer, Map, TileData};
use super::objects::{Object, Point};
use super::{Fault, Walls};
use crate::formats::error::excerpt;
use crate::formats::table::{Meaning, Symbols, Table};
use crate::formats::{FormatError, ReadOptions};
use crate::grid::Grid;
use crate::job::Pace;

/// Sixteen layers of the largest map.
const MAX_TILES: u64 = 16 << 24;
/// The symbol of a cell with no tile.
pub(super) const EMPTY: &str = "0";
const OBJECT: &str = "object";

/// A tile hides one under it of the same rank or less. So a bridge hides the cost of the water.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Plain,
    Cost,
    Wall,
    End,
}

pub(super) struct Stack<'a> {
    map: &'a Map<'a>,
    walls: &'a Walls<'a>,
    options: &'a ReadOptions,
    /// The tile at the top left.
    origin: [i64; 2],
    width: usize,
    cells: Vec<u16>,
    symbols: Symbols,
    ranks: Vec<Rank>,
    /// By the symbol's place. It counts only if a cell keeps that symbol.
    bad_costs: Vec<(u16, Fault)>,
    /// How many more tiles may be decoded or covered.
    budget: u64,
    pub empty_objects: usize,
}

impl<'a> Stack<'a> {
    pub async fn new(
        map: &'a Map<'a>,
        walls: &'a Walls<'a>,
        options: &'a ReadOptions,
    ) -> Result<Self, FormatError> {
        let area = |layers: &[&Layer<'_>]| {
            layers
                .iter()
                .filter_map(|layer| layer.tiles())
                .map(TileData::area)
                .fold(0, u64::saturating_add)
        };
        let mut layers: Vec<&Layer<'_>> = map.layers.iter().collect();
        let are_others_needed = map.size.is_none() || walls.depend_on_tiles(options);
        if area(&layers) > MAX_TILES && !are_others_needed {
            layers.retain(|layer| walls.has(layer));
        }
        let budget = MAX_TILES.checked_sub(area(&layers));
        let budget = budget.ok_or(FormatError::malformed(Fault::TooManyLayers))?;
        let [left, top, width, height] = extent(map).await?;
        Grid::check_size(width as u64, height as u64)?;
        let mut stack = Self {
            map,
            walls,
            options,
            origin: [left, top],
            width: width as usize,
            cells: vec![0; (width * height) as usize],
            symbols: Symbols::default(),
            ranks: Vec::new(),
            bad_costs: Vec::new(),
            budget,
            empty_objects: 0,
        };
        // Where layers are named, a cell that is empty in those decides, whatever lies under it.
        let empty = options.meaning(EMPTY, Meaning::Floor);
        let is_decisive = empty == Meaning::Wall && !options.layers.is_empty();
        let rank = if is_decisive { Rank::Wall } else { Rank::Plain };
        stack.symbol(EMPTY, empty, rank).map_err(FormatError::malformed)?;
        for layer in layers {
            match &layer.content {
                Content::Tiles(tiles) => stack.lay_tiles(layer, tiles).await?,
                Content::Objects(objects) if walls.has(layer) => {
                    stack.lay_objects(layer, objects).await?;
                }
                Content::Objects(_) => {}
            }
        }
        Ok(stack)
    }

    fn symbol(&mut self, name: &str, meaning: Meaning, rank: Rank) -> Result<u16, Fault> {
        let place = self.symbols.place(name, meaning).map_err(Fault::Symbols)?;
        self.ranks.resize(self.symbols.list.len(), rank);
        Ok(place)
    }

    /// The symbol of a tile in `layer`. `None` if it has no bearing on its cell.
    fn tile_symbol(&mut self, tile: u32, layer: &Layer<'_>) -> Result<Option<u16>, Fault> {
        let name = tile.to_string();
        let cost = self.walls.tiles.get(&tile).and_then(|properties| properties.cost.as_ref());
        let by_cost = cost.and_then(|cost| Meaning::of_cost(i64::from(*cost.as_ref().ok()?)));
        let is_wall = self.walls.is_wall(tile, layer);
        let assumed = if is_wall { Meaning::Wall } else { by_cost.unwrap_or(Meaning::Floor) };
        let is_searched = self.options.layers.is_empty() || self.walls.has(layer);
        let meaning = match self.options.meaning(&name, assumed) {
            // A tile that is named as floor keeps its cost.
            Meaning::Floor if !self.options.changes.contains_key(&name) => {
                by_cost.unwrap_or(Meaning::Floor)
            }
            meaning if is_searched || self.options.changes.contains_key(&name) => meaning,
            _ => assumed,
        };
        let rank = match meaning {
            Meaning::Start | Meaning::Goal => Rank::End,
            Meaning::Wall => Rank::Wall,
            _ if is_searched && self.options.floors.contains(&name) => Rank::Wall,
            _ if cost.is_some() || meaning != Meaning::Floor => Rank::Cost,
            _ if is_searched => Rank::Plain,
            _ => return Ok(None),
        };
        let place = self.symbol(&name, meaning, rank)?;
        if let Some(Err(cost)) = cost.filter(|_| rank == Rank::Cost) {
            self.bad_costs
                .push((place, Fault::Cost { cost: cost.clone(), layer: excerpt(&layer.path) }));
        }
        Ok(Some(place))
    }

    async fn lay_tiles(
        &mut self,
        layer: &Layer<'_>,
        tiles: &TileData<'_>,
    ) -> Result<(), FormatError> {
        let mut known = HashMap::new();
        let mut last = (0, None);
        let [left, top] = self.origin;
        let columns = 0..self.width as i64;
        let rows = 0..(self.cells.len() / self.width) as i64;
        let lay = |x: i64, y: i64, tile: u32| {
            if tile != last.0 {
                let symbol = known
                    .get(&tile)
                    .map_or_else(|| self.tile_symbol(tile, layer), |&symbol| Ok(symbol))?;
                known.insert(tile, symbol);
                last = (tile, symbol);
            }
            let is_inside = columns.contains(&(x - left)) && rows.contains(&(y - top));
            if let Some(symbol) = last.1.filter(|_| is_inside) {
                let cell = &mut self.cells[(y - top) as usize * self.width + (x - left) as usize];
                if self.ranks[usize::from(symbol)] >= self.ranks[usize::from(*cell)] {
                    *cell = symbol;
                }
            }
            Ok(())
        };
        tiles.each_tile(lay).await
    }

    async fn lay_objects(
        &mut self,
        layer: &Layer<'_>,
        objects: &[Object],
    ) -> Result<(), FormatError> {
        let meaning = self.options.meaning(OBJECT, Meaning::Wall);
        let symbol = self.symbol(OBJECT, meaning, Rank::Wall).map_err(FormatError::malformed)?;
        let [left, top] = self.origin.map(|start| start as f64);
        let [across, down] = self.map.cell_size;
        // An offset is in pixels on the screen, along which an isometric map's axes do not run.
        let [dx, dy] = if self.map.is_isometric { [0.0; 2] } else { layer.offset };
        let place =
            |Point { x, y }| Point { x: (x + dx) / across - left, y: (y + dy) / down - top };
        let mut pace = Pace::default();
        for object in objects {
            let outline = object.outline(self.map.is_isometric, place);
            let mut covered = 0;
            for row in outline.rows(self.cells.len() / self.width) {
                let before = covered;
                for span in outline.spans(row, self.width) {
                    covered += span.len();
                    self.cells[row * self.width..][span].fill(symbol);
                }
                let work = outline.corners() + (covered - before) / 8;
                let budget = self.budget.checked_sub(work as u64);
                self.budget = budget.ok_or_else(|| FormatError::malformed(Fault::TooManyLayers))?;
                pace.add(work).await;
            }
            self.empty_objects += usize::from(covered == 0);
            pace.add(16 * outline.corners()).await;
        }
        Ok(())
    }

    pub async fn into_table(self) -> Result<Table, FormatError> {
        let table = Table::new(self.width, self.cells, self.symbols.list).await;
        let is_kept = |(place, _): &(u16, Fault)| table.symbols[usize::from(*place)].count > 0;
        match self.bad_costs.into_iter().find(is_kept) {
            Some((_, fault)) => Err(FormatError::malformed(fault)),
            None => Ok(table),
        }
    }
}

/// Left, top, width and height: for an infinite map, of the box round all its tiles.
async fn extent(map: &Map<'_>) -> Result<[i64; 4], FormatError> {
    if let Some((width, height)) = map.size {
        return Ok([0, 0, width.into(), height.into()]);
    }
    let mut bounds = None;
    for tiles in map.layers.iter().filter_map(Layer::tiles) {
        tiles
            .each_tile(|x, y, _| {
                let [left, top, right, bottom] = bounds.unwrap_or([x, y, x, y]);
                bounds = Some([left.min(x), top.min(y), right.max(x), bottom.max(y)]);
                Ok(())
            })
            .await?;
    }
    let [left, top, right, bottom] = bounds.ok_or(FormatError::NoMap)?;
    Ok([left, top, right - left + 1, bottom - top + 1])
}
