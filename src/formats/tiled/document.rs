//! The XML of a Tiled map and its tilesets, cut down to layers and tile costs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Fault;
use crate::formats::error::excerpt;
use crate::formats::text::whole_number;
use crate::formats::{FormatError, ReadFile, file};
use crate::grid::{Grid, Terrain};

const MAX_LAYERS: usize = 1024;
const MAX_DEPTH: usize = 32;
const MAX_PATH_BYTES: usize = 1024;

/// By a tile's number in the map: its terrain, or the text that is no cost.
type Costs = BTreeMap<u32, Result<Terrain, String>>;

#[derive(Default)]
pub(super) struct Map<'a> {
    /// An infinite map has none.
    pub size: Option<(u32, u32)>,
    /// From the bottom up.
    pub layers: Vec<Layer<'a>>,
    pub costs: Costs,
    pub tileset_files: BTreeSet<PathBuf>,
    tileset_bytes: u64,
}

pub(super) struct Layer<'a> {
    /// The names of its groups and its own, joined by `/`.
    pub path: String,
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
        let width = self.number(element, "width")?;
        let height = self.number(element, "height")?;
        Grid::check_size(width, height)?;
        Ok((width as u32, height as u32))
    }
}

/// The value of an attribute, or nothing.
pub(super) fn attribute(element: &BytesStart<'_>, name: &str) -> String {
    let found = element.try_get_attribute(name).ok().flatten();
    let value = found.and_then(|found| found.normalized_value(XmlVersion::Implicit1_0).ok());
    value.unwrap_or_default().into_owned()
}

impl<'a> Map<'a> {
    pub fn read(text: &'a str, path: &Path, read_file: ReadFile) -> Result<Self, FormatError> {
        let mut xml = Xml::new(text);
        let root = xml.child().ok().flatten().filter(|root| root.name().as_ref() == b"map");
        let root = root.ok_or_else(|| FormatError::malformed(Fault::NoMap))?;
        let orientation = attribute(&root, "orientation");
        if !["orthogonal", ""].contains(&orientation.as_str()) {
            return Err(FormatError::malformed(Fault::Orientation(excerpt(&orientation))));
        }
        let mut map = Self::default();
        if attribute(&root, "infinite") != "1" {
            map.size = Some(xml.size(&root)?);
        }
        let mut groups: Vec<String> = Vec::new();
        loop {
            let Some(element) = xml.child()? else {
                if groups.pop().is_none() {
                    return Ok(map);
                }
                continue;
            };
            let name = || groups.last().cloned().unwrap_or_default() + &attribute(&element, "name");
            match element.name().as_ref() {
                b"group" | b"layer"
                    if groups.len() == MAX_DEPTH
                        || map.layers.len() == MAX_LAYERS
                        || name().len() > MAX_PATH_BYTES =>
                {
                    return Err(xml.fault(Fault::TooManyLayers));
                }
                b"group" => groups.push(name() + "/"),
                b"layer" => map.read_layer(&mut xml, &element, name())?,
                b"tileset" => map.read_tileset(&mut xml, &element, path, read_file)?,
                _ => _ = xml.leave(&element)?,
            }
        }
    }

    fn read_layer(
        &mut self,
        xml: &mut Xml<'a>,
        element: &BytesStart<'_>,
        path: String,
    ) -> Result<(), FormatError> {
        let size = self.size.map(|_| xml.size(element)).transpose()?;
        let Some(data) = xml.child_named("data")? else {
            return Err(xml.fault(Fault::Data(excerpt(&path))));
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
        let [encoding, compression] =
            ["encoding", "compression"].map(|name| attribute(&data, name));
        self.layers.push(Layer { path, encoding, compression, chunks });
        Ok(())
    }

    fn read_tileset(
        &mut self,
        xml: &mut Xml<'_>,
        element: &BytesStart<'_>,
        map: &Path,
        read_file: ReadFile,
    ) -> Result<(), FormatError> {
        let first = xml.number(element, "firstgid")?;
        let source = attribute(element, "source");
        if source.is_empty() {
            return read_costs(xml, first, &mut self.costs);
        }
        xml.leave(element)?;
        let path = map.parent().unwrap_or(map).join(source.replace('\\', "/"));
        self.read_external(&path, first, read_file).map_err(|cause| {
            FormatError::malformed(Fault::Tileset { name: excerpt(&source), cause })
        })
    }

    fn read_external(
        &mut self,
        path: &Path,
        first: u32,
        read_file: ReadFile,
    ) -> Result<(), FormatError> {
        let no_tileset = || FormatError::malformed(Fault::NoTileset);
        let bytes = read_file(path)?;
        // All tilesets share one limit, since a map may name the same file over and over.
        self.tileset_bytes += bytes.len() as u64;
        file::check_length(self.tileset_bytes)?;
        self.tileset_files.insert(path.to_owned());
        let text = file::decode(&bytes)?;
        let mut xml = Xml::new(&text);
        xml.child_named("tileset").ok().flatten().ok_or_else(no_tileset)?;
        read_costs(&mut xml, first, &mut self.costs)
    }
}

/// Reads to the end of a tileset whose tiles are numbered from `first`.
fn read_costs(xml: &mut Xml<'_>, first: u32, costs: &mut Costs) -> Result<(), FormatError> {
    while let Some(tile) = xml.child_named("tile")? {
        let id = first.saturating_add(xml.number(&tile, "id")?);
        while xml.child_named("properties")?.is_some() {
            while let Some(property) = xml.child_named("property")? {
                if attribute(&property, "name").trim().eq_ignore_ascii_case("cost") {
                    let value = attribute(&property, "value");
                    let cost = whole_number(value.trim()).and_then(|cost| u8::try_from(cost).ok());
                    costs.insert(
                        id,
                        cost.filter(|&cost| cost > 0).map(Terrain).ok_or_else(|| excerpt(&value)),
                    );
                }
                xml.leave(&property)?;
            }
        }
    }
    Ok(())
}
