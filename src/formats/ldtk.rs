//! Levels of the LDtk editor. A symbol is a value of an `IntGrid` layer.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::choices::{choose_level, is_named_for_walls, layer_choices, named_layers, which_layer};
use super::error::excerpt;
use super::json::Outline;
use super::lines::is_json_with;
use super::load::NamedFiles;
use super::reading::{Note, Reading};
use super::table::{Meaning, Symbols, Table};
use super::{Format, FormatError, Loaded, ReadOptions};
use crate::grid::Grid;
use crate::job::Pace;
use crate::language::tr;

/// The keys that hold most of a project.
const LONG_LISTS: &[&str] = &["intGridCsv", "autoLayerTiles", "gridTiles", "entityInstances"];

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!("the level `{0}` has no IntGrid layer, from which walls are read", .0))]
    NoLayers(String),
    #[error("{}", tr!(
        "the values of layer `{0}` do not fit its size: save it again from LDtk 0.8 or later",
        .0
    ))]
    Data(String),
    #[error("{}", tr!("the layers `{0}` and `{1}` have cells of different sizes: choose one", .0, .1))]
    Sizes(String, String),
    #[error("{}", tr!("the level {0}: {1}", .name, .cause))]
    Level { name: String, cause: FormatError },
}

/// A project, one of its worlds, or a level: each has some of these keys.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Node<'a> {
    identifier: String,
    #[serde(borrow)]
    worlds: Vec<Node<'a>>,
    levels: Vec<Node<'a>>,
    /// From the top down. There are none if the level has a file of its own.
    layer_instances: Option<Vec<Layer<'a>>>,
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
struct Layer<'a> {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: u64,
    #[serde(rename = "__cHei")]
    height: u64,
    #[serde(rename = "intGridCsv", borrow)]
    values: Option<&'a RawValue>,
}

pub(super) fn recognises(text: &str) -> bool {
    is_json_with(text, &["layerInstances"])
}

pub(super) async fn read(
    text: &str,
    options: &ReadOptions,
    files: &mut NamedFiles<'_>,
) -> Result<Loaded, FormatError> {
    let outline = Outline::new(text, LONG_LISTS).await;
    let root: Node<'_> = outline.parse()?;
    let in_worlds = root.worlds.iter().flat_map(|world| &world.levels);
    let mut levels: Vec<&Node<'_>> = root.levels.iter().chain(in_worlds).collect();
    if levels.is_empty() {
        levels.push(&root);
    }
    let mut reading = Reading::default();
    let names = levels.iter().map(|level| level.identifier.clone()).collect();
    let level = levels[choose_level(names, 0, options, &mut reading)?];
    let Some(name) = level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none())
    else {
        return read_level(&outline, level, options, reading).await;
    };
    let in_file = |cause| FormatError::malformed(Fault::Level { name: excerpt(name), cause });
    let text = files.read(name).map_err(in_file)?;
    let outline = Outline::new(&text, LONG_LISTS).await;
    read_level(&outline, &outline.parse().map_err(in_file)?, options, reading).await
}

async fn read_level(
    outline: &Outline<'_>,
    level: &Node<'_>,
    options: &ReadOptions,
    mut reading: Reading,
) -> Result<Loaded, FormatError> {
    let layers = level.layer_instances.iter().flatten().rev();
    let mut layers: Vec<&Layer<'_>> = layers.filter(|layer| layer.kind == "IntGrid").collect();
    let names: Vec<&str> = layers.iter().map(|layer| layer.name.as_str()).collect();
    let no_layers = || FormatError::malformed(Fault::NoLayers(excerpt(&level.identifier)));
    let top = *names.last().ok_or_else(no_layers)?;
    let mut chosen = named_layers(&names, options)?;
    if chosen.is_empty() {
        chosen = names.iter().copied().filter(|name| is_named_for_walls(name)).take(16).collect();
    }
    if chosen.is_empty() {
        chosen.push(top);
        reading.question = (names.len() > 1).then(|| which_layer(&names));
    }
    reading.layers = layer_choices(&names, &chosen);
    if names.len() > 1 && options.layers.is_empty() {
        reading.notes.push(Note::Layers(reading.layers.clone()));
    }
    layers.retain(|layer| chosen.contains(&layer.name.as_str()));

    let mut table = stack(outline, &layers).await?;
    if options.walls.iter().any(|name| table.has(name)) {
        for symbol in &mut table.symbols {
            symbol.meaning = Meaning::Floor;
        }
    }
    table.apply(options);
    // One of several values may be a ladder or water.
    if table.symbols.len() > 2 && !options.names_terrain() {
        reading.notes.push(Note::legend(&table.symbols));
    }
    Loaded::from_table(table, Format::Ldtk, reading, options).await
}

/// For each cell, the topmost value of `layers` that is not 0.
async fn stack(outline: &Outline<'_>, layers: &[&Layer<'_>]) -> Result<Table, FormatError> {
    let first = layers[0];
    Grid::check_size(first.width, first.height)?;
    let mut cells = vec![0; (first.width * first.height) as usize];
    let mut symbols = Symbols::default();
    let mut places =
        HashMap::from([(0, symbols.place("0", Meaning::Floor).map_err(FormatError::malformed)?)]);
    let mut pace = Pace::default();
    for layer in layers {
        if (layer.width, layer.height) != (first.width, first.height) {
            return Err(FormatError::malformed(Fault::Sizes(
                excerpt(&first.name),
                excerpt(&layer.name),
            )));
        }
        let damaged = || FormatError::malformed(Fault::Data(excerpt(&layer.name)));
        let mut values =
            outline.text_of(layer.values.ok_or_else(damaged)?).trim_matches(['[', ']']).split(',');
        for cell in &mut cells {
            let value: u32 =
                values.next().and_then(|value| value.trim().parse().ok()).ok_or_else(damaged)?;
            if value > 0 {
                let new = || {
                    symbols.place(&value.to_string(), Meaning::Wall).map_err(FormatError::malformed)
                };
                *cell = places.get(&value).copied().map_or_else(new, Ok)?;
                places.insert(value, *cell);
            }
            pace.add(2).await;
        }
        if values.next().is_some() {
            return Err(damaged());
        }
    }
    Ok(Table::new(first.width as usize, cells, symbols.list).await)
}
