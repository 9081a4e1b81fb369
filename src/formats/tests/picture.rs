use png::{BitDepth, ColorType, Encoder};

use super::*;

fn read_png(bytes: &[u8]) -> Result<Grid, FormatError> {
    load_stream(bytes, &ReadOptions::default()).map(|loaded| loaded.scene.grid)
}

/// A picture of three pixels, whose palette is black, white and transparent black.
fn encoded(color: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(vec![0, 0, 0, 255, 255, 255, 0, 0, 0]);
        encoder.set_trns(vec![255, 255, 0]);
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

#[test]
fn dark_is_wall_and_transparent_is_floor_in_every_kind_of_picture() {
    for (color, depth, pixels) in [
        (ColorType::Grayscale, BitDepth::One, &[0b0110_0000][..]),
        (ColorType::Grayscale, BitDepth::Eight, &[127, 128, 255]),
        (ColorType::Grayscale, BitDepth::Sixteen, &[0, 255, 255, 0, 200, 0]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 255, 255, 0, 0]),
        (ColorType::Rgb, BitDepth::Eight, &[0, 0, 255, 0, 255, 0, 255, 255, 0]),
        (ColorType::Rgba, BitDepth::Eight, &[9, 9, 9, 255, 0, 0, 0, 100, 0, 0, 0, 0]),
        (ColorType::Indexed, BitDepth::Two, &[0b0001_1000]),
    ] {
        assert_eq!(read_png(&encoded(color, depth, pixels)).unwrap(), drawn(&["#.."]), "{color:?}");
    }
}

#[test]
fn an_oversize_picture_is_refused_on_its_header_alone() {
    let mut bytes = Vec::new();
    drop(Encoder::new(&mut bytes, 100_000, 100_000).write_header().unwrap());
    assert_says(read_png(&bytes), "100000×100000 cells is outside the limits");
}

#[test]
fn a_truncated_picture_is_refused() {
    let bytes = encoded(ColorType::Grayscale, BitDepth::Eight, &[0; 3]);
    assert_says(read_png(&bytes[..45]), "damaged");
}

#[test]
fn an_interlaced_picture_reads_as_any_other() {
    let is_wall = |Cell { x, y }| x == y || (x, y) == (10, 3);
    let terrain = |cell| if is_wall(cell) { Terrain::WALL } else { Terrain::FLOOR };
    let bytes = fs::read(fixture("interlaced.png")).unwrap();
    assert_eq!(read_png(&bytes).unwrap(), Grid::from_fn(11, 9, terrain).unwrap());
}
