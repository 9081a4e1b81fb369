//! Pictures. A symbol is a colour, and dark is wall.

mod cells;
#[cfg(any(test, target_family = "wasm"))]
pub(crate) mod convert;
mod lattice;
mod pixels;
pub(super) mod png;

use std::fmt::Display;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::error::excerpt;
use super::reading::{Note, Reading};
use super::table::{Meaning, Symbol, Table};
use super::{CellSize, Format, FormatError, Loaded, ReadOptions};
use crate::grid::Grid;
use crate::job::Pace;
use crate::language::tr;
use cells::Cells;
use pixels::{COLOURS, Colour, Pixels, Tones};

const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::WebP];

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!(
        "this is not a PNG, JPEG, GIF, BMP or WebP picture, whatever its name: export it as PNG"
    ))]
    Signature,
    #[error("{}", tr!("the picture is damaged ({0}): export it again", .0))]
    Damaged(String),
    #[error("{}", tr!(
        "this looks like a photograph, not a map: to take all that is dark for a wall, give --wall black"
    ))]
    Photograph,
}

fn damaged(error: impl Display) -> FormatError {
    FormatError::malformed(Fault::Damaged(excerpt(&error.to_string())))
}

fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    // Text may begin with the two letters that a BMP file does, but has no zero byte.
    let is_binary = bytes.iter().take(1024).any(|&byte| byte == 0);
    image::guess_format(bytes).ok().filter(|format| is_binary && FORMATS.contains(format))
}

pub(super) fn recognises(bytes: &[u8], extension: &str) -> bool {
    let by_name = ImageFormat::from_extension(extension);
    format_of(bytes).is_some() || by_name.is_some_and(|format| FORMATS.contains(&format))
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, FormatError> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(Limits::default());
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    Pixels::check_size(decoder.dimensions())?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

async fn read_pixels(bytes: &[u8], format: ImageFormat) -> Result<Pixels, FormatError> {
    if format == ImageFormat::Png {
        return png::read(bytes).await;
    }
    let image = decode(bytes, format)?;
    // These formats decode to a byte a sample.
    let samples = usize::from(image.color().channel_count());
    let width = image.width() as usize;
    let mut colours = Vec::with_capacity(width * image.height() as usize);
    let mut tones = Tones::default();
    let mut pace = Pace::default();
    for row in image.as_bytes().chunks(width * samples) {
        colours.extend(row.chunks(samples).map(|pixel| tones.add(pixel)));
        pace.add(row.len()).await;
    }
    Ok(Pixels { width, colours, tones })
}

pub(super) async fn read(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, FormatError> {
    let format = format_of(bytes).ok_or(FormatError::malformed(Fault::Signature))?;
    let mut pixels = read_pixels(bytes, format).await?;
    let options = &with_colour_names(options);
    let mut reading = Reading { is_picture: true, ..Reading::default() };
    if pixels.tones.is_photograph() && !options.names_terrain() {
        reading.question = Some(FormatError::malformed(Fault::Photograph));
    }
    let as_mark = |name: &str| match name {
        "green" => Meaning::Start,
        "red" => Meaning::Goal,
        _ => Meaning::Floor,
    };
    let marks = pixels.take_marks(|name| options.meaning(name, as_mark(name)).is_end()).await;
    let cells = find_cells(pixels, options.cell_size, &mut reading.notes).await?;

    let symbol =
        |colour: Colour, meaning| Symbol { name: colour.name().to_owned(), count: 0, meaning };
    let by_darkness =
        |colour: Colour| if colour.is_dark() { Meaning::Wall } else { Meaning::Floor };
    let colours = (0..COLOURS as u8).map(Colour);
    let mut symbols: Vec<Symbol> =
        colours.map(|colour| symbol(colour, by_darkness(colour))).collect();
    let mut places = Vec::with_capacity(cells.colours.len());
    let mut pace = Pace::default();
    for row in cells.colours.chunks(cells.width()) {
        places.extend(row.iter().map(|&colour| u16::from(colour)));
        pace.add(row.len()).await;
    }
    for mark in marks {
        places[cells.nearest(mark.centre)] = symbols.len() as u16;
        symbols.push(symbol(mark.colour, as_mark(mark.colour.name())));
    }
    let mut table = Table::new(cells.width(), places, symbols).await;
    // A light colour is the wall in a picture on black.
    if options.walls.iter().any(|name| name == "white") {
        for symbol in table.symbols.iter_mut().filter(|symbol| symbol.name == "black") {
            symbol.meaning = Meaning::Floor;
        }
    }
    table.apply(options);
    let is_coloured =
        |symbol: &Symbol| symbol.count > 0 && !["black", "white"].contains(&&*symbol.name);
    if table.symbols.iter().any(is_coloured) && !options.names_terrain() {
        reading.notes.push(Note::legend(&table.symbols));
    }
    let format = if format == ImageFormat::Png { Format::Png } else { Format::Picture };
    Loaded::from_table(table, format, reading, options).await
}

/// `options` with each colour such as `#ff0000` replaced by its name.
fn with_colour_names(options: &ReadOptions) -> ReadOptions {
    let mut options = options.clone();
    let ends = options.start_symbol.iter_mut().chain(&mut options.goal_symbol);
    for name in options.walls.iter_mut().chain(&mut options.floors).chain(ends) {
        let digits = name.strip_prefix('#').filter(|digits| digits.len() == 6);
        *name = match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(rgb) => Colour(Tones::default().add(&rgb.to_be_bytes()[1..])).name().to_owned(),
            None => name.to_lowercase(),
        };
    }
    options
}

async fn find_cells(
    pixels: Pixels,
    size: Option<CellSize>,
    notes: &mut Vec<Note>,
) -> Result<Cells, FormatError> {
    let check_size = |side: usize| {
        let [width, height] = [pixels.width, pixels.height()].map(|pixels| pixels.div_ceil(side));
        Grid::check_size(width as u64, height as u64)
    };
    if let Some(CellSize::Pixels(side)) = size {
        check_size(side.get() as usize)?;
        return Ok(Cells::of_side(pixels, side.get() as usize).await);
    }
    match (lattice::find(&pixels).await, size) {
        (Some(cells), Some(_)) => {
            notes.extend((cells.stray_pixels > 0).then_some(Note::RoughCells));
            return Ok(cells);
        }
        (Some(cells), None) if check_size(1).is_err() => {
            notes.push(Note::CellsFound);
            return Ok(cells);
        }
        (Some(cells), None) => {
            notes.push(Note::LargerCells { width: cells.width(), height: cells.height() });
        }
        (None, Some(_)) => notes.push(Note::NoCellsFound),
        (None, None) => {}
    }
    check_size(1)?;
    Ok(Cells::of_side(pixels, 1).await)
}
