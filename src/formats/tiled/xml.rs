//! Tiled's XML: `.tmx` maps and `.tsx` tilesets.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Fault;
use super::map::{Chunk, Content, Map, Properties, Tile, TileData, Tileset, checked_size};
use super::objects::{Object, Point};
use crate::formats::FormatError;
use crate::formats::error::excerpt;

/// A walk through the elements of an XML text.
pub(super) struct Xml<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
}

impl<'a> Xml<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        Self { text, reader }
    }

    fn fault(&self, fault: Fault) -> FormatError {
        FormatError::at_offset(self.text, self.reader.buffer_position() as usize, fault)
    }

    fn syntax(&self, error: &quick_xml::Error) -> FormatError {
        let fault = Fault::Syntax(excerpt(&error.to_string()));
        FormatError::at_offset(self.text, self.reader.error_position() as usize, fault)
    }

    /// Enters the next element inside the current one, or leaves the current one.
    pub fn child(&mut self) -> Result<Option<BytesStart<'a>>, FormatError> {
        loop {
            match self.reader.read_event().map_err(|error| self.syntax(&error))? {
                Event::Start(element) => return Ok(Some(element)),
                Event::End(_) => return Ok(None),
                Event::Eof => return Err(self.fault(Fault::Truncated)),
                _ => {}
            }
        }
    }

    /// Enters the next element named `name` inside the current one, or leaves the current one.
    fn child_named(&mut self, name: &str) -> Result<Option<BytesStart<'a>>, FormatError> {
        while let Some(element) = self.child()? {
            if element.name().as_ref() == name.as_bytes() {
                return Ok(Some(element));
            }
            self.leave(&element)?;
        }
        Ok(None)
    }

    /// Leaves `element`, and gives what remained of its content.
    pub fn leave(&mut self, element: &BytesStart<'_>) -> Result<&'a str, FormatError> {
        let span = self.reader.read_to_end(element.name()).map_err(|error| self.syntax(&error))?;
        Ok(self.text.get(span.start as usize..span.end as usize).unwrap_or_default())
    }

    fn number<T: FromStr>(
        &self,
        element: &BytesStart<'_>,
        name: &'static str,
    ) -> Result<T, FormatError> {
        attribute(element, name).trim().parse().map_err(|_| self.fault(Fault::Attribute(name)))
    }

    fn size(&self, element: &BytesStart<'_>) -> Result<(u32, u32), FormatError> {
        checked_size(self.number(element, "width")?, self.number(element, "height")?)
    }
}

/// The value of an attribute, or nothing.
pub(super) fn attribute(element: &BytesStart<'_>, name: &str) -> String {
    let found = element.try_get_attribute(name).ok().flatten();
    let value = found.and_then(|found| found.normalized_value(XmlVersion::Implicit1_0).ok());
    value.unwrap_or_default().into_owned()
}

/// A length or an angle, which is 0 unless it is given.
fn measure(element: &BytesStart<'_>, name: &str) -> f64 {
    attribute(element, name).trim().parse().unwrap_or_default()
}

pub(super) fn read_map(text: &str) -> Result<Map<'_>, FormatError> {
    let mut xml = Xml::new(text);
    let root = xml.child().ok().flatten().filter(|root| root.name().as_ref() == b"map");
    let root = root.ok_or_else(|| FormatError::malformed(Fault::NoMap))?;
    let tile_size = ["tilewidth", "tileheight"].map(|name| measure(&root, name));
    let mut map = Map::new(&attribute(&root, "orientation"), tile_size)?;
    if attribute(&root, "infinite") != "1" {
        map.size = Some(xml.size(&root)?);
    }
    loop {
        let Some(element) = xml.child()? else {
            if map.leave_group() {
                continue;
            }
            return Ok(map);
        };
        let name = attribute(&element, "name");
        let offset = ["offsetx", "offsety"].map(|name| measure(&element, name));
        match element.name().as_ref() {
            b"group" => map.enter_group(&name, offset)?,
            b"layer" => {
                let size = map.size.map(|_| xml.size(&element)).transpose()?;
                let data = read_tiles(&mut xml, &element, map.path(&name), size)?;
                map.add_layer(&name, offset, Content::Tiles(data))?;
            }
            b"objectgroup" => {
                map.add_layer(&name, offset, Content::Objects(read_objects(&mut xml)?))?;
            }
            b"tileset" => {
                let first = xml.number(&element, "firstgid")?;
                let source = attribute(&element, "source");
                map.tilesets.push(Tileset { first, source, tiles: read_tile_list(&mut xml)? });
            }
            _ => _ = xml.leave(&element)?,
        }
    }
}

/// A layer of an infinite map has no `size`.
fn read_tiles<'a>(
    xml: &mut Xml<'a>,
    element: &BytesStart<'_>,
    layer: String,
    size: Option<(u32, u32)>,
) -> Result<TileData<'a>, FormatError> {
    let Some(data) = xml.child_named("data")? else {
        return Err(xml.fault(Fault::Data(excerpt(&layer))));
    };
    let mut chunks = Vec::new();
    if let Some((width, height)) = size {
        chunks.push(Chunk { left: 0, top: 0, width, height, data: xml.leave(&data)? });
    } else {
        while let Some(chunk) = xml.child_named("chunk")? {
            let left = xml.number(&chunk, "x")?;
            let top = xml.number(&chunk, "y")?;
            let (width, height) = xml.size(&chunk)?;
            chunks.push(Chunk { left, top, width, height, data: xml.leave(&chunk)? });
        }
    }
    xml.leave(element)?;
    let [encoding, compression] = ["encoding", "compression"].map(|name| attribute(&data, name));
    Ok(TileData { layer, encoding, compression, chunks })
}

/// Reads to the end of an object group.
fn read_objects(xml: &mut Xml<'_>) -> Result<Vec<Object>, FormatError> {
    let mut objects = Vec::new();
    while let Some(element) = xml.child_named("object")? {
        let mut object = Object {
            x: measure(&element, "x"),
            y: measure(&element, "y"),
            width: measure(&element, "width"),
            height: measure(&element, "height"),
            rotation: measure(&element, "rotation"),
            gid: attribute(&element, "gid").parse().ok(),
            ..Object::default()
        };
        while let Some(shape) = xml.child()? {
            let point = |pair: &str| {
                let (x, y) = pair.split_once(',')?;
                Some(Point { x: x.parse().ok()?, y: y.parse().ok()? })
            };
            let points =
                || attribute(&shape, "points").split_whitespace().filter_map(point).collect();
            match shape.name().as_ref() {
                b"ellipse" => object.ellipse = true,
                b"polygon" => object.polygon = points(),
                b"polyline" => object.polyline = points(),
                _ => {}
            }
            xml.leave(&shape)?;
        }
        objects.push(object);
    }
    Ok(objects)
}

/// The tiles of a `.tsx` file.
pub(super) fn read_tileset(text: &str) -> Result<Vec<Tile>, FormatError> {
    let mut xml = Xml::new(text);
    xml.child_named("tileset").ok().flatten().ok_or(FormatError::malformed(Fault::NoTileset))?;
    read_tile_list(&mut xml)
}

/// Reads to the end of a tileset.
fn read_tile_list(xml: &mut Xml<'_>) -> Result<Vec<Tile>, FormatError> {
    let mut tiles = Vec::new();
    while let Some(element) = xml.child_named("tile")? {
        let mut tile = Tile { id: xml.number(&element, "id")?, properties: Properties::default() };
        // A class property has properties inside it, to any depth.
        let mut depth = 1_usize;
        while depth > 0 {
            let Some(inner) = xml.child()? else {
                depth -= 1;
                continue;
            };
            match inner.name().as_ref() {
                b"objectgroup" => tile.properties.has_shape |= !read_objects(xml)?.is_empty(),
                b"property" => {
                    tile.properties.set(&attribute(&inner, "name"), &attribute(&inner, "value"));
                    depth += 1;
                }
                _ => depth += 1,
            }
        }
        tiles.push(tile);
    }
    Ok(tiles)
}
