//! PNG pictures, a pixel a cell.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Encoder, Transformations};

use super::FormatError;
use super::error::excerpt;
use crate::grid::{Grid, Terrain};
use crate::language::tr;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{}", tr!("this is not a PNG picture, whatever its name: export it as PNG"))]
    Signature,
    #[error("{}", tr!("the PNG picture is damaged ({0}): export it again", .0))]
    Damaged(String),
}

pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

fn damaged(error: DecodingError) -> FormatError {
    FormatError::malformed(Fault::Damaged(excerpt(&error.to_string())))
}

pub(super) fn read(bytes: &[u8]) -> Result<Grid, FormatError> {
    if !recognises(bytes) {
        return Err(FormatError::malformed(Fault::Signature));
    }
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    // These chunks are compressed, and say nothing about walls.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    Grid::check_size(width.into(), height.into())?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    let samples = frame.color_type.samples();
    Ok(Grid::from_fn(frame.width, frame.height, |cell| {
        let first = cell.y as usize * frame.line_size + cell.x as usize * samples;
        if is_dark(&pixels[first..first + samples]) { Terrain::WALL } else { Terrain::FLOOR }
    })?)
}

/// Whether a pixel laid on white is nearer black than white.
fn is_dark(pixel: &[u8]) -> bool {
    let sample = |index: usize| u32::from(pixel[index]);
    let luma = match pixel.len() {
        1 | 2 => sample(0),
        _ => (299 * sample(0) + 587 * sample(1) + 114 * sample(2)) / 1000,
    };
    let alpha = if pixel.len().is_multiple_of(2) { sample(pixel.len() - 1) } else { 255 };
    (255 - luma) * alpha >= 128 * 255
}

pub(super) fn write(grid: &Grid) -> Result<Vec<u8>, FormatError> {
    let shade = |terrain: &Terrain| if terrain.is_wall() { 0 } else { u8::MAX };
    let pixels: Vec<u8> = grid.terrain().iter().map(shade).collect();
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, grid.width(), grid.height());
    encoder.set_color(ColorType::Grayscale);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&pixels)?;
        writer.finish()
    });
    written.map_err(|error| FormatError::Write(error.into()))?;
    Ok(bytes)
}
