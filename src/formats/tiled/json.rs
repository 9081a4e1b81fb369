//! Tiled's JSON: `.tmj` maps and `.tsj` tilesets.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Fault;
use super::map::{Chunk, Content, Map, Properties, Tile, TileData, Tileset, checked_size};
use super::objects::Object;
use crate::formats::FormatError;
use crate::formats::json::{Outline, from_json};

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonMap<'a> {
    orientation: String,
    infinite: bool,
    width: u64,
    height: u64,
    tilewidth: f64,
    tileheight: f64,
    #[serde(borrow)]
    layers: Option<Vec<JsonLayer<'a>>>,
    tilesets: Vec<JsonTileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonLayer<'a> {
    name: String,
    r#type: String,
    offsetx: f64,
    offsety: f64,
    width: u64,
    height: u64,
    compression: String,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    chunks: Vec<JsonChunk<'a>>,
    objects: Vec<Object>,
    layers: Vec<JsonLayer<'a>>,
}

#[derive(Deserialize)]
struct JsonChunk<'a> {
    x: i32,
    y: i32,
    width: u64,
    height: u64,
    #[serde(borrow)]
    data: &'a RawValue,
}

/// Before Tiled 1.2, `tiles` and each tile's properties were objects, not lists.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTileset {
    firstgid: u32,
    source: String,
    tiles: Value,
    tileproperties: Value,
}

pub(super) fn read_map<'a>(outline: &'a Outline<'_>) -> Result<Map<'a>, FormatError> {
    let json: JsonMap<'_> = outline.parse()?;
    let layers = json.layers.ok_or(FormatError::malformed(Fault::NoMap))?;
    let mut map = Map::new(&json.orientation, [json.tilewidth, json.tileheight])?;
    if !json.infinite {
        map.size = Some(checked_size(json.width, json.height)?);
    }
    add_layers(&mut map, outline, layers)?;
    let tileset = |json: JsonTileset| Tileset {
        first: json.firstgid,
        tiles: json.tiles(),
        source: json.source,
    };
    map.tilesets = json.tilesets.into_iter().map(tileset).collect();
    Ok(map)
}

fn add_layers<'a>(
    map: &mut Map<'a>,
    outline: &'a Outline<'_>,
    layers: Vec<JsonLayer<'a>>,
) -> Result<(), FormatError> {
    for layer in layers {
        let offset = [layer.offsetx, layer.offsety];
        match layer.r#type.as_str() {
            "group" => {
                map.enter_group(&layer.name, offset)?;
                add_layers(map, outline, layer.layers)?;
                map.leave_group();
            }
            "objectgroup" => map.add_layer(&layer.name, offset, Content::Objects(layer.objects))?,
            "imagelayer" => {}
            _ => {
                let name = layer.name.clone();
                let tiles = tile_data(map.path(&name), outline, layer)?;
                map.add_layer(&name, offset, Content::Tiles(tiles))?;
            }
        }
    }
    Ok(())
}

fn tile_data<'a>(
    path: String,
    outline: &'a Outline<'_>,
    mut layer: JsonLayer<'a>,
) -> Result<TileData<'a>, FormatError> {
    let whole = layer.data.map(|data| JsonChunk {
        x: 0,
        y: 0,
        width: layer.width,
        height: layer.height,
        data,
    });
    layer.chunks.extend(whole);
    let is_text = layer.chunks.first().is_some_and(|chunk| chunk.data.get().starts_with('"'));
    let mut chunks = Vec::new();
    for chunk in layer.chunks {
        let (width, height) = checked_size(chunk.width, chunk.height)?;
        let data = outline.text_of(chunk.data).trim_matches(['[', ']', '"']);
        chunks.push(Chunk { left: chunk.x, top: chunk.y, width, height, data });
    }
    let encoding = if is_text { "base64" } else { "csv" }.to_owned();
    Ok(TileData { layer: path, encoding, compression: layer.compression, chunks })
}

/// The tiles of a `.tsj` file.
pub(super) fn read_tileset(text: &str) -> Result<Vec<Tile>, FormatError> {
    from_json(text).map(|tileset: JsonTileset| tileset.tiles())
}

impl JsonTileset {
    fn tiles(&self) -> Vec<Tile> {
        let by_key = |(id, tile): (&String, _)| Some((id.parse().ok()?, tile));
        let listed = self.tiles.as_array().into_iter().flatten();
        let listed =
            listed.filter_map(|tile| Some((u32::try_from(tile["id"].as_u64()?).ok()?, tile)));
        let keyed = self.tiles.as_object().into_iter().flatten().filter_map(by_key);
        let tile = |(id, tile): (u32, &Value)| {
            let has_shape =
                tile["objectgroup"]["objects"].as_array().is_some_and(|all| !all.is_empty());
            let mut properties = Properties { has_shape, ..Properties::default() };
            set_properties(&mut properties, "", &tile["properties"]);
            set_properties(&mut properties, "", &self.tileproperties[id.to_string()]);
            Tile { id, properties }
        };
        let with_properties =
            self.tileproperties.as_object().into_iter().flatten().filter_map(by_key);
        with_properties.chain(keyed).chain(listed).map(tile).collect()
    }
}

/// A class property has properties inside it, to any depth.
fn set_properties(properties: &mut Properties, name: &str, value: &Value) {
    match value {
        Value::Array(list) => {
            for property in list {
                let name = property["name"].as_str().unwrap_or_default();
                set_properties(properties, name, &property["value"]);
            }
        }
        Value::Object(members) => {
            for (name, value) in members {
                set_properties(properties, name, value);
            }
        }
        Value::String(text) => properties.set(name, text),
        other => properties.set(name, &other.to_string()),
    }
}
