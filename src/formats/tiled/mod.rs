//! Orthogonal maps of the Tiled editor.
//!
//! Layers stay as text until the map's size has been checked, and are then decoded a row at a
//! time, so that no claim in a file decides how much memory is taken.

mod data;
mod document;

use std::path::{Path, PathBuf};

use super::error::{excerpt, list};
use super::{FormatError, ReadFile};
use crate::grid::{Grid, Terrain};
use crate::language::tr;
use document::{Layer, Map};

/// Sixteen layers of the largest map.
const MAX_TILES: u64 = 16 << 24;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!("this is not valid XML: {0}", .0))]
    Syntax(String),
    #[error("{}", tr!("this is not a Tiled map: save it from Tiled as .tmx"))]
    NoMap,
    #[error("{}", tr!("the file ends too early: save it again from Tiled"))]
    Truncated,
    #[error("{}", tr!("the attribute `{0}` is missing, or is no whole number in range", .0))]
    Attribute(&'static str),
    #[error("{}", tr!("the map is {0}, and only orthogonal maps can be read", .0))]
    Orientation(String),
    #[error("{}", tr!("the map has no tile layer: walls are read from tiles, not from objects"))]
    NoLayers,
    #[error("{}", tr!("no tile layer is named `{0}`: give --layer one of {1}", .name, .layers))]
    NoSuchLayer { name: String, layers: String },
    #[error("{}", tr!(
        "the map has too many layers or groups: remove those without walls or costs"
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
    #[error("{}", tr!("this is not a .tsx file: save the tileset as one, or embed it in the map"))]
    NoTileset,
}

pub(super) fn recognises(text: &str) -> bool {
    ["<?xml", "<map "].iter().any(|start| text.trim_start().starts_with(start))
}

/// The grid, and the tileset files that were read for it. They are looked for beside `path`.
pub(super) async fn read(
    text: &str,
    path: &Path,
    layer: Option<&str>,
    read_file: ReadFile<'_>,
) -> Result<(Grid, Vec<PathBuf>), FormatError> {
    let map = Map::read(text, path, read_file)?;
    let name = wall_layer(&map.layers, layer)?;
    let (walls, mut ground): (Vec<&Layer<'_>>, _) =
        map.layers.iter().partition(|layer| layer.path == name);
    if map.costs.is_empty() && map.size.is_some() {
        ground.clear();
    }
    let tiles = walls.iter().chain(&ground).map(|layer| layer.area()).fold(0, u64::saturating_add);
    if tiles > MAX_TILES {
        return Err(FormatError::malformed(Fault::TooManyLayers));
    }
    let [left, top, width, height] = extent(&map).await?;
    Grid::check_size(width as u64, height as u64)?;

    let mut cells = vec![Terrain::FLOOR; (width * height) as usize];
    let index = |x: i64, y: i64| {
        let inside = (left..left + width).contains(&x) && (top..top + height).contains(&y);
        inside.then(|| ((y - top) * width + x - left) as usize)
    };
    for layer in walls {
        layer
            .each_tile(|x, y, _| {
                if let Some(index) = index(x, y) {
                    cells[index] = Terrain::WALL;
                }
                Ok(())
            })
            .await?;
    }
    // From the bottom up, so that a bridge hides the cost of the water under it.
    for layer in ground {
        layer
            .each_tile(|x, y, tile| {
                let free = index(x, y).filter(|&index| !cells[index].is_wall());
                if let Some((index, cost)) = free.zip(map.costs.get(&tile)) {
                    let fault = |cost: &String| Fault::Cost {
                        cost: cost.clone(),
                        layer: excerpt(&layer.path),
                    };
                    cells[index] = *cost.as_ref().map_err(fault)?;
                }
                Ok(())
            })
            .await?;
    }
    let grid = Grid::from_fn_in_slices(width as u32, height as u32, |cell| {
        cells[cell.y as usize * width as usize + cell.x as usize]
    })
    .await?;
    Ok((grid, map.tileset_files.into_iter().collect()))
}

/// The path of the layer that holds the walls.
fn wall_layer<'a>(layers: &'a [Layer<'_>], wanted: Option<&str>) -> Result<&'a str, FormatError> {
    let mut paths: Vec<&str> = Vec::new();
    for layer in layers {
        if !paths.contains(&layer.path.as_str()) {
            paths.push(&layer.path);
        }
    }
    if let Some(exact) = paths.iter().find(|&&path| Some(path) == wanted) {
        return Ok(exact);
    }
    let names = wanted.map_or(vec!["walls", "collision"], |name| vec![name]);
    let is_named = |path: &&str| {
        let path = format!("/{}", path.trim().to_lowercase());
        names.iter().any(|name| path.ends_with(&format!("/{}", name.to_lowercase())))
    };
    match (&paths.iter().copied().filter(is_named).collect::<Vec<_>>()[..], wanted) {
        _ if paths.is_empty() => Err(FormatError::malformed(Fault::NoLayers)),
        (&[only], _) => Ok(only),
        ([], Some(name)) => Err(FormatError::malformed(Fault::NoSuchLayer {
            name: excerpt(name),
            layers: list(&paths),
        })),
        _ => Err(FormatError::WhichLayer { layers: paths.into_iter().map(String::from).collect() }),
    }
}

/// Left, top, width and height: for an infinite map, of the box round all its tiles.
async fn extent(map: &Map<'_>) -> Result<[i64; 4], FormatError> {
    if let Some((width, height)) = map.size {
        return Ok([0, 0, width.into(), height.into()]);
    }
    let mut bounds = None;
    for layer in &map.layers {
        layer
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
