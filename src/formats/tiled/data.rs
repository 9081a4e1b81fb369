//! The tiles of a layer, from CSV, Base64 (plain or compressed) or XML elements.

use std::io::{self, BufReader, Read};

use base64::engine::general_purpose::STANDARD;
use base64::read::DecoderReader;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::Fault;
use super::map::TileData;
use super::xml::{Xml, attribute};
use crate::formats::FormatError;
use crate::formats::error::excerpt;
use crate::job::Pace;

/// The bits of a tile's number that say how it is flipped or turned.
const FLIPS: u32 = 0xf000_0000;

/// Tile numbers in reading order, with `None` for damage.
type Tiles<'a> = Box<dyn Iterator<Item = Option<u32>> + Send + 'a>;

impl TileData<'_> {
    pub fn area(&self) -> u64 {
        self.chunks.iter().map(|chunk| u64::from(chunk.width * chunk.height)).sum()
    }

    /// Calls `visit` with the column, row and number of each tile that is not empty.
    pub async fn each_tile(
        &self,
        mut visit: impl FnMut(i64, i64, u32) -> Result<(), Fault>,
    ) -> Result<(), FormatError> {
        let mut pace = Pace::default();
        let read = async {
            for chunk in &self.chunks {
                let mut tiles = self.tiles(chunk.data)?;
                for y in (i64::from(chunk.top)..).take(chunk.height as usize) {
                    for x in (i64::from(chunk.left)..).take(chunk.width as usize) {
                        match tiles.next().flatten().ok_or_else(|| self.damaged())? & !FLIPS {
                            0 => {}
                            tile => visit(x, y, tile)?,
                        }
                    }
                    pace.add(chunk.width as usize).await;
                }
                if tiles.next().is_some() {
                    return Err(self.damaged());
                }
            }
            Ok(())
        };
        read.await.map_err(FormatError::malformed)
    }

    fn damaged(&self) -> Fault {
        Fault::Data(excerpt(&self.layer))
    }

    fn tiles<'a>(&self, data: &'a str) -> Result<Tiles<'a>, Fault> {
        match self.encoding.as_str() {
            "csv" => {
                Ok(Box::new(data.trim().split_terminator(',').map(|tile| tile.trim().parse().ok())))
            }
            "base64" => self.unpacked(data),
            "" => Ok(elements(data)),
            other => Err(Fault::Encoding(excerpt(other))),
        }
    }

    fn unpacked<'a>(&self, data: &'a str) -> Result<Tiles<'a>, Fault> {
        let packed = DecoderReader::new(Letters(data.bytes()), &STANDARD);
        let stream: Box<dyn Read + Send> = match self.compression.as_str() {
            "" => Box::new(packed),
            "gzip" => Box::new(GzDecoder::new(packed)),
            "zlib" => Box::new(ZlibDecoder::new(packed)),
            "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|_| self.damaged())?),
            other => return Err(Fault::Encoding(excerpt(other))),
        };
        let mut stream = BufReader::new(stream);
        Ok(Box::new(std::iter::from_fn(move || {
            let mut tile = [0; 4];
            match stream.read_exact(&mut tile) {
                Ok(()) => Some(Some(u32::from_le_bytes(tile))),
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => None,
                Err(_) => Some(None),
            }
        })))
    }
}

/// Base64 without its line ends, and without the backslash that JSON may have before each slash.
struct Letters<'a>(std::str::Bytes<'a>);

impl Read for Letters<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let letters = self.0.by_ref().filter(|byte| !byte.is_ascii_whitespace() && *byte != b'\\');
        let mut count = 0;
        for (place, letter) in buffer.iter_mut().zip(letters) {
            *place = letter;
            count += 1;
        }
        Ok(count)
    }
}

/// The oldest form: `<tile gid="3"/>` for each cell, and `<tile/>` for an empty one.
fn elements(data: &str) -> Tiles<'_> {
    let mut xml = Xml::new(data);
    Box::new(std::iter::from_fn(move || {
        let tile = xml.child().ok()??;
        xml.leave(&tile).ok()?;
        let number = attribute(&tile, "gid");
        Some(if number.is_empty() { Some(0) } else { number.parse().ok() })
    }))
}
