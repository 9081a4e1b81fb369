//! A Tiled map as both its XML and its JSON give it, cut down to what bears on walls and costs.

use super::Fault;
use super::objects::Object;
use crate::formats::FormatError;
use crate::formats::error::excerpt;
use crate::formats::lines::whole_number;
use crate::grid::Grid;

const MAX_LAYERS: usize = 1024;
const MAX_DEPTH: usize = 32;
const MAX_PATH_BYTES: usize = 1024;

pub(super) struct Map<'a> {
    /// An infinite map has none.
    pub size: Option<(u32, u32)>,
    /// The sides of a cell, in the units of objects.
    pub cell_size: [f64; 2],
    pub is_isometric: bool,
    /// From the bottom up.
    pub layers: Vec<Layer<'a>>,
    pub tilesets: Vec<Tileset>,
    /// The path and the offset of each group that is being read.
    groups: Vec<(String, [f64; 2])>,
}

pub(super) struct Layer<'a> {
    /// The names of its groups and its own, joined by `/`.
    pub path: String,
    /// In pixels on the screen, with that of its groups.
    pub offset: [f64; 2],
    pub content: Content<'a>,
}

pub(super) enum Content<'a> {
    Tiles(TileData<'a>),
    Objects(Vec<Object>),
}

pub(super) struct TileData<'a> {
    /// The layer's path, for messages.
    pub layer: String,
    pub encoding: String,
    pub compression: String,
    pub chunks: Vec<Chunk<'a>>,
}

/// A rectangle of tiles, still encoded. A finite layer is one chunk.
pub(super) struct Chunk<'a> {
    pub left: i32,
    pub top: i32,
    pub width: u32,
    pub height: u32,
    pub data: &'a str,
}

pub(super) struct Tileset {
    /// The number in the map of its first tile.
    pub first: u32,
    /// Its file. It is empty if the tileset is embedded.
    pub source: String,
    pub tiles: Vec<Tile>,
}

pub(super) struct Tile {
    pub id: u32,
    pub properties: Properties,
}

#[derive(Default)]
pub(super) struct Properties {
    /// The error is the text that is no cost.
    pub cost: Option<Result<u8, String>>,
    pub collides: bool,
    pub has_shape: bool,
}

impl Properties {
    pub fn set(&mut self, name: &str, value: &str) {
        let value = value.trim();
        match name.trim().to_lowercase().as_str() {
            "cost" => {
                let cost = whole_number(value).and_then(|cost| u8::try_from(cost).ok());
                self.cost = Some(cost.filter(|&cost| cost > 0).ok_or_else(|| excerpt(value)));
            }
            "collides" | "collide" | "collision" | "collidable" | "solid" | "blocked" => {
                self.collides |= value.eq_ignore_ascii_case("true") || value == "1";
            }
            _ => {}
        }
    }
}

pub(super) fn checked_size(width: u64, height: u64) -> Result<(u32, u32), FormatError> {
    Grid::check_size(width, height)?;
    Ok((width as u32, height as u32))
}

impl<'a> Layer<'a> {
    pub fn tiles(&self) -> Option<&TileData<'a>> {
        match &self.content {
            Content::Tiles(tiles) => Some(tiles),
            Content::Objects(_) => None,
        }
    }
}

impl<'a> Map<'a> {
    pub fn new(orientation: &str, [width, height]: [f64; 2]) -> Result<Self, FormatError> {
        let is_isometric = orientation == "isometric";
        if !is_isometric && !["orthogonal", ""].contains(&orientation) {
            return Err(FormatError::malformed(Fault::Orientation(excerpt(orientation))));
        }
        // On an isometric map, Tiled measures objects in tile heights along both axes.
        let cell_size = [if is_isometric { height } else { width }, height];
        Ok(Self {
            size: None,
            cell_size,
            is_isometric,
            layers: Vec::new(),
            tilesets: Vec::new(),
            groups: Vec::new(),
        })
    }

    /// The path of a layer or a group of this name, in the group that is being read.
    pub fn path(&self, name: &str) -> String {
        self.groups.last().map_or_else(|| name.to_owned(), |(group, _)| format!("{group}/{name}"))
    }

    fn place(&self, name: &str, [x, y]: [f64; 2]) -> Result<(String, [f64; 2]), FormatError> {
        let path = self.path(name);
        if self.groups.len() == MAX_DEPTH
            || self.layers.len() == MAX_LAYERS
            || path.len() > MAX_PATH_BYTES
        {
            return Err(FormatError::malformed(Fault::TooManyLayers));
        }
        let [left, top] = self.groups.last().map_or([0.0; 2], |&(_, offset)| offset);
        Ok((path, [left + x, top + y]))
    }

    pub fn enter_group(&mut self, name: &str, offset: [f64; 2]) -> Result<(), FormatError> {
        self.groups.push(self.place(name, offset)?);
        Ok(())
    }

    /// Says whether there was one to leave.
    pub fn leave_group(&mut self) -> bool {
        self.groups.pop().is_some()
    }

    pub fn add_layer(
        &mut self,
        name: &str,
        offset: [f64; 2],
        content: Content<'a>,
    ) -> Result<(), FormatError> {
        let (path, offset) = self.place(name, offset)?;
        self.layers.push(Layer { path, offset, content });
        Ok(())
    }

    /// Each path once, of the layers that pass `test`.
    pub fn paths(&self, test: impl Fn(&Layer<'_>) -> bool) -> Vec<&str> {
        let mut paths = Vec::new();
        for layer in self.layers.iter().filter(|layer| test(layer)) {
            if !paths.contains(&layer.path.as_str()) {
                paths.push(&layer.path);
            }
        }
        paths
    }
}
