//! Maps of the Tiled editor. A symbol is a tile's id.
//!
//! Layers stay as text until the map's size has been checked, and are then decoded a row at a
//! time, so that no claim in a file decides how much memory is taken.

mod data;
mod json;
mod map;
mod objects;
mod stack;
mod xml;

use std::collections::BTreeMap;

use super::choices::{is_named, is_named_for_walls, layer_choices, named_layers, which_layer};
use super::error::excerpt;
use super::json::Outline;
use super::lines::is_json_with;
use super::load::NamedFiles;
use super::reading::{Note, Reading};
use super::table::{Meaning, Symbol, Table, TooManySymbols};
use super::{Format, FormatError, Loaded, ReadOptions};
use crate::language::tr;
use map::{Layer, Map, Properties};
use stack::Stack;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!("this is not valid XML: {0}", .0))]
    Syntax(String),
    #[error("{}", tr!("this is not a Tiled map: save the map from Tiled as .tmx or .tmj"))]
    NoMap,
    #[error("{}", tr!("the file ends too early: save it again from Tiled"))]
    Truncated,
    #[error("{}", tr!("the attribute `{0}` is missing, or is no whole number in range", .0))]
    Attribute(&'static str),
    #[error("{}", tr!("the map is {0}, and only orthogonal and isometric maps can be read", .0))]
    Orientation(String),
    #[error("{}", tr!("the map has no layer of tiles or objects"))]
    NoLayers,
    #[error("{}", tr!(
        "the map has too many layers, groups or objects: remove those without walls or costs"
    ))]
    TooManyLayers,
    #[error("{}", tr!(
        "layers stored as `{0}` cannot be read: choose CSV or Base64 in the map's properties",
        .0
    ))]
    Encoding(String),
    #[error("{}", tr!(
        "the tiles of layer `{0}` are damaged, or do not fit its size: save it again from Tiled",
        .0
    ))]
    Data(String),
    #[error("{}", tr!(
        "the cost `{0}` in layer `{1}` is not a whole number from 1 to 255",
        .cost, .layer
    ))]
    Cost { cost: String, layer: String },
    #[error("{}", tr!("the tileset {0}: {1}", .name, .cause))]
    Tileset { name: String, cause: FormatError },
    #[error("{}", tr!(
        "the walls may depend on the tileset {0}, which {1}. Without it, say where they are with --layer or --floor",
        .name, .cause
    ))]
    NeededTileset { name: String, cause: FormatError },
    #[error("{}", tr!("this is not a tileset: save it as .tsx or .tsj, or embed it in the map"))]
    NoTileset,
    #[error(transparent)]
    Symbols(TooManySymbols),
}

pub(super) fn recognises(text: &str) -> bool {
    ["<?xml", "<map "].iter().any(|start| text.trim_start().starts_with(start))
        || is_json_with(text, &["tilewidth", "layers", "tilesets"])
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// Where a map's walls are.
struct Walls<'a> {
    layers: Vec<&'a str>,
    /// Whether every tile of those layers is one.
    fill_layers: bool,
    /// What makes a tile one in any layer.
    test: fn(&Properties) -> bool,
    /// By a tile's number in the map.
    tiles: BTreeMap<u32, Properties>,
}

impl Walls<'_> {
    fn has(&self, layer: &Layer<'_>) -> bool {
        self.layers.contains(&layer.path.as_str())
    }

    fn is_wall(&self, tile: u32, layer: &Layer<'_>) -> bool {
        (self.fill_layers && self.has(layer)) || self.tiles.get(&tile).is_some_and(self.test)
    }

    /// Whether layers that hold no walls bear on the map.
    fn depend_on_tiles(&self, options: &ReadOptions) -> bool {
        let bears = |tile: &Properties| tile.cost.is_some() || (self.test)(tile);
        options.named().next().is_some() || self.tiles.values().any(bears)
    }
}

/// By which convention the walls were found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rule {
    /// The options say, or the one layer named `walls` or `collision` does.
    Sure,
    LayerNames,
    TileProperties,
    /// By none, so the top layer is proposed.
    TopLayer,
}

pub(super) async fn read(
    text: &str,
    options: &ReadOptions,
    files: &mut NamedFiles<'_>,
) -> Result<Loaded, FormatError> {
    let outline;
    let mut map = if is_json(text) {
        outline = Outline::new(text, &["data"]).await;
        json::read_map(&outline)?
    } else {
        xml::read_map(text)?
    };
    let (tiles, missing) = read_tilesets(&mut map, files)?;
    let paths = map.paths(|_| true);
    let (mut walls, rule) = find_walls(&map, tiles, options)?;
    walls.fill_layers = !has_named_wall(&map, &walls, options).await?;
    let stack = Stack::new(&map, &walls, options).await?;
    let mut reading =
        Reading { layers: layer_choices(&paths, &walls.layers), ..Reading::default() };
    reading
        .notes
        .extend((stack.empty_objects > 0).then_some(Note::EmptyObjects(stack.empty_objects)));
    let mut table = stack.into_table().await?;

    let is_all_wall =
        table.symbols.iter().all(|symbol| symbol.count == 0 || symbol.meaning == Meaning::Wall);
    let unread = |path: &&&str| {
        options.layers.is_empty() && is_named_for_walls(path) && !walls.layers.contains(path)
    };
    let unread: Vec<String> = paths.iter().filter(unread).map(|&path| path.to_owned()).collect();
    match rule {
        Rule::TopLayer if paths.len() > 1 => reading.question = Some(which_layer(&paths)),
        Rule::TopLayer if !table.has(stack::EMPTY) => {
            reading.question = Some(propose_floor(&mut table, options));
        }
        Rule::TopLayer | Rule::LayerNames => {
            reading.notes.push(Note::Layers(reading.layers.clone()));
        }
        Rule::TileProperties => reading.notes.push(Note::legend(&table.symbols)),
        Rule::Sure if is_all_wall => reading.notes.push(Note::legend(&table.symbols)),
        Rule::Sure => {
            reading.notes.extend((!unread.is_empty()).then_some(Note::UnreadLayers(unread)));
        }
    }
    for (name, cause) in missing {
        if matches!(rule, Rule::TileProperties | Rule::TopLayer) {
            let fault = Fault::NeededTileset { name: excerpt(&name), cause };
            reading.question = Some(FormatError::malformed(fault));
        } else {
            reading.notes.push(Note::MissingTileset(name));
        }
    }
    Loaded::from_table(table, Format::Tiled, reading, options).await
}

/// The properties of all tiles, and the tilesets that cannot be read, each with the cause.
fn read_tilesets(
    map: &mut Map<'_>,
    files: &mut NamedFiles<'_>,
) -> Result<(BTreeMap<u32, Properties>, Vec<(String, FormatError)>), FormatError> {
    let mut all = BTreeMap::new();
    let mut missing = Vec::new();
    for tileset in std::mem::take(&mut map.tilesets) {
        let parse = |text: String| {
            if is_json(&text) { json::read_tileset(&text) } else { xml::read_tileset(&text) }
        };
        let tiles = if tileset.source.is_empty() {
            Ok(tileset.tiles)
        } else {
            files.read(&tileset.source).and_then(parse)
        };
        match tiles {
            Ok(tiles) => {
                all.extend(
                    tiles
                        .into_iter()
                        .map(|tile| (tileset.first.saturating_add(tile.id), tile.properties)),
                );
            }
            Err(cause @ FormatError::Read(_)) => missing.push((tileset.source, cause)),
            Err(cause) => {
                return Err(FormatError::malformed(Fault::Tileset {
                    name: excerpt(&tileset.source),
                    cause,
                }));
            }
        }
    }
    Ok((all, missing))
}

fn find_walls<'a>(
    map: &'a Map<'_>,
    tiles: BTreeMap<u32, Properties>,
    options: &ReadOptions,
) -> Result<(Walls<'a>, Rule), FormatError> {
    let paths = map.paths(|_| true);
    let of_tiles = map.paths(|layer| layer.tiles().is_some());
    let top = *of_tiles.last().or(paths.last()).ok_or(FormatError::malformed(Fault::NoLayers))?;
    let is_usual = |path: &&str| is_named(path, "walls") || is_named(path, "collision");
    let usual: Vec<&str> = of_tiles.iter().copied().filter(is_usual).collect();
    let alike = map.paths(|layer| is_named_for_walls(&layer.path));
    let tests: [fn(&Properties) -> bool; 2] = [|tile| tile.collides, |tile| tile.has_shape];
    let test = tests.into_iter().find(|&test| tiles.values().any(test));

    let mut walls = Walls { layers: Vec::new(), fill_layers: true, test: |_| false, tiles };
    let mut rule = Rule::Sure;
    if !options.layers.is_empty() {
        walls.layers = named_layers(&paths, options)?;
    } else if usual.len() == 1 {
        walls.layers = usual;
    } else if !alike.is_empty() {
        walls.layers = alike;
        rule = Rule::LayerNames;
    } else if let Some(test) = test {
        walls.test = test;
        rule = Rule::TileProperties;
    } else if !options.names_terrain() {
        walls.layers = vec![top];
        rule = Rule::TopLayer;
    }
    Ok((walls, if options.names_terrain() { Rule::Sure } else { rule }))
}

/// Whether the layers of walls hold a tile that `options` name as one. Then only those are.
async fn has_named_wall(
    map: &Map<'_>,
    walls: &Walls<'_>,
    options: &ReadOptions,
) -> Result<bool, FormatError> {
    let named: Vec<u32> = options.walls.iter().filter_map(|name| name.parse().ok()).collect();
    let mut is_found = named.contains(&0);
    for tiles in map
        .layers
        .iter()
        .filter(|layer| !named.is_empty() && walls.has(layer))
        .filter_map(Layer::tiles)
    {
        tiles
            .each_tile(|_, _, tile| {
                is_found |= named.contains(&tile);
                Ok(())
            })
            .await?;
    }
    Ok(is_found)
}

/// For one layer that is full of tiles: takes the commonest for floor, and asks.
fn propose_floor(table: &mut Table, options: &ReadOptions) -> FormatError {
    if let Some(commonest) = table.symbols.iter_mut().max_by_key(|symbol| symbol.count) {
        commonest.meaning = options.meaning(&commonest.name, Meaning::Floor);
    }
    let present = table.symbols.iter().filter(|symbol| symbol.count > 0);
    let mut values: Vec<i64> = present.filter_map(Symbol::number).collect();
    values.sort_unstable();
    FormatError::WhichWall { values }
}
