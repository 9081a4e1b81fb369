//! Maps as Bevy assets.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{NavGrid, NavLayer};
use crate::formats::{self, FormatError, ReadOptions, Scene};
use crate::grid::Grid;
use crate::job;

/// Loads a [`MapAsset`] from a file of any format, and keeps each [`MapSource`]'s grid up to date.
/// Add it after Bevy's `AssetPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct MapAssetPlugin;

impl Plugin for MapAssetPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<MapAsset>()
            .register_asset_loader(MapLoader)
            .add_systems(PreUpdate, apply_maps);
    }
}

/// A map, with its start, goal and settings where the file has them.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
#[non_exhaustive]
pub struct MapAsset(pub Scene);

/// Answers to what a file may leave open, as in [`ReadOptions`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct MapLoaderSettings {
    /// In a number matrix, the value that is a wall.
    pub wall: Option<i64>,
    /// In a Tiled map, the layer that holds the walls.
    pub layer: Option<String>,
}

/// Puts a map into the [`NavGrid`] resource once it has loaded, and again whenever its file
/// changes. On an entity with a [`NavLayer`], it goes into that layer.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
pub struct MapSource {
    map: Handle<MapAsset>,
    place: fn(Grid) -> NavGrid,
}

impl MapSource {
    /// `place` puts the loaded grid in the world.
    pub fn new(map: Handle<MapAsset>, place: fn(Grid) -> NavGrid) -> Self {
        Self { map, place }
    }
}

fn apply_maps(
    mut commands: Commands,
    mut events: MessageReader<AssetEvent<MapAsset>>,
    maps: Res<Assets<MapAsset>>,
    mut sources: Query<(Ref<MapSource>, Option<&mut NavLayer>)>,
) {
    let events: Vec<_> = events.read().collect();
    for (source, layer) in &mut sources {
        let is_new = events
            .iter()
            .any(|event| event.is_added(&source.map) || event.is_modified(&source.map));
        let Some(map) = maps.get(&source.map).filter(|_| is_new || source.is_changed()) else {
            continue;
        };
        let nav_grid = (source.place)(map.grid.clone());
        match layer {
            Some(mut layer) => layer.nav_grid = nav_grid,
            None => commands.insert_resource(nav_grid),
        }
    }
}

/// It claims no extension, since `png` and `toml` may be other loaders'. Bevy chooses it by the
/// type of the handle.
#[derive(TypePath)]
struct MapLoader;

impl AssetLoader for MapLoader {
    type Asset = MapAsset;
    type Settings = MapLoaderSettings;
    type Error = FormatError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &MapLoaderSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<MapAsset, FormatError> {
        let mut bytes = Vec::new();
        let mut limited = reader.take(formats::MAX_BYTES + 1);
        limited.read_to_end(&mut bytes).await.map_err(FormatError::Read)?;
        let options = ReadOptions { wall: settings.wall, layer: settings.layer.clone() };
        let path = context.path().clone();
        // The map's reader cannot wait for a tileset. So it is run again after each one is fetched.
        let mut tilesets = HashMap::new();
        loop {
            let missing = match parse(&bytes, path.path(), &options, &tilesets) {
                Ok(scene) => return Ok(MapAsset(scene)),
                Err((error, missing)) => missing.ok_or(error)?,
            };
            let relative = missing
                .strip_prefix(path.path().parent().unwrap_or(Path::new("")))
                .unwrap_or(&missing);
            let tileset = path.resolve_embed(&AssetPath::from_path(relative));
            // Reading it through the context has the map reloaded when the tileset changes.
            let fetched = context.read_asset_bytes(tileset).await;
            tilesets.insert(missing, fetched.map_err(|error| error.to_string()));
        }
    }
}

/// With an error, it gives the first file that it needed and that is not among `files`.
fn parse(
    bytes: &[u8],
    path: &Path,
    options: &ReadOptions,
    files: &HashMap<PathBuf, Result<Vec<u8>, String>>,
) -> Result<Scene, (FormatError, Option<PathBuf>)> {
    let missing = OnceLock::new();
    let read_file = |path: &Path| {
        let file = files.get(path).cloned().unwrap_or_else(|| {
            missing.get_or_init(|| path.to_owned());
            Err(String::new())
        });
        file.map_err(|message| FormatError::Read(io::Error::other(message)))
    };
    let loaded = job::finish(formats::load_bytes(bytes, path, options, &read_file));
    loaded.map(|loaded| loaded.scene).map_err(|error| (error, missing.get().cloned()))
}
