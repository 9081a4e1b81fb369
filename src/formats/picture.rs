//! PNG pictures, a pixel a cell.

use std::io::{Cursor, Write};

use png::{ColorType, Decoder, DecodingError, Encoder, InterlaceInfo, Transformations};

use super::FormatError;
use super::error::excerpt;
use crate::grid::{Cell, Grid, Terrain};
use crate::job::Pace;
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

pub(super) async fn read(bytes: &[u8]) -> Result<Grid, FormatError> {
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
    let samples = reader.output_color_type().0.samples();
    // An animation's first frame may be smaller than the whole.
    let frame = reader.info().frame_control.map(|frame| (frame.width, frame.height));
    let (width, height) = frame.unwrap_or((width, height));
    let mut cells = vec![0; (width * height) as usize];
    let mut filled = 0;
    let mut pace = Pace::default();
    while let Some(row) = reader.next_interlaced_row().map_err(damaged)? {
        let walls: Vec<u8> =
            row.data().chunks(samples).map(|pixel| is_dark(pixel).into()).collect();
        if let InterlaceInfo::Adam7(pass) = row.interlace() {
            png::expand_interlaced_row(&mut cells, width as usize, &walls, pass, 8);
        } else {
            cells[filled..][..walls.len()].copy_from_slice(&walls);
            filled += walls.len();
        }
        pace.add(row.data().len()).await;
    }
    let terrain = |cell: Cell| match cells[cell.y as usize * width as usize + cell.x as usize] {
        0 => Terrain::FLOOR,
        _ => Terrain::WALL,
    };
    Ok(Grid::from_fn_in_slices(width, height, terrain).await?)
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

pub(super) async fn write(grid: &Grid) -> Result<Vec<u8>, FormatError> {
    let shade = |terrain: &Terrain| if terrain.is_wall() { 0 } else { u8::MAX };
    let rows = grid.terrain().chunks(grid.width() as usize);
    let rows = rows.map(|row| row.iter().map(shade).collect());
    let size = (grid.width(), grid.height());
    encode(size, ColorType::Grayscale, rows).await.map_err(FormatError::Write)
}

/// A PNG file of `rows`, which have a byte for each sample.
pub(crate) async fn encode(
    (width, height): (u32, u32),
    colours: ColorType,
    rows: impl Iterator<Item = Vec<u8>>,
) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(colours);
    if colours == ColorType::Grayscale {
        encoder.set_compression(png::Compression::Fast);
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut pace = Pace::default();
    for row in rows {
        stream.write_all(&row)?;
        pace.add(row.len()).await;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(bytes)
}
