use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage, imageops};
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

const MAZE: [&str; 7] =
    ["#.#######", "#...#...#", "###.#.#.#", "#.#...#.#", "#.#####.#", "#.......#", "#######.#"];

/// The maze on a margin of white. Its even rows and columns are `wall` pixels wide.
fn maze_picture(wall: u32, corridor: u32, margin: u32) -> RgbImage {
    let side = |cells: u32| 2 * margin + cells / 2 * (wall + corridor) + wall;
    let cell = |pixel: u32| {
        let pixel = pixel.checked_sub(margin)?;
        Some(
            (2 * (pixel / (wall + corridor)) + u32::from(pixel % (wall + corridor) >= wall))
                as usize,
        )
    };
    RgbImage::from_fn(side(9), side(7), |x, y| {
        let symbol = || MAZE.get(cell(y)?)?.as_bytes().get(cell(x)?);
        Rgb([if symbol() == Some(&b'#') { 0 } else { 255 }; 3])
    })
}

fn read_picture(
    picture: &RgbImage,
    format: ImageFormat,
    options: &ReadOptions,
) -> Result<Loaded, FormatError> {
    let mut bytes = Vec::new();
    if format == ImageFormat::Png {
        let mut encoder = Encoder::new(&mut bytes, picture.width(), picture.height());
        encoder.set_color(ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(picture).unwrap();
    } else {
        picture.write_to(&mut Cursor::new(&mut bytes), format).unwrap();
    }
    load_stream(&bytes[..], options)?.settled()
}

fn auto() -> ReadOptions {
    ReadOptions::default().with_cell_size(CellSize::Auto)
}

#[test]
fn cells_are_found_in_every_format_with_a_margin_or_thin_walls() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    for format in [Png, Jpeg, Gif, Bmp, WebP] {
        for (wall, corridor, margin) in [(10, 10, 0), (7, 7, 12), (2, 14, 5), (1, 9, 0)] {
            let loaded = read_picture(&maze_picture(wall, corridor, margin), format, &auto());
            assert_eq!(loaded.unwrap().scene.grid, drawn(&MAZE), "{format:?} {wall} {corridor}");
        }
    }
}

#[test]
fn cells_are_found_after_smooth_scaling_to_any_size() {
    for (wall, corridor) in [(10, 10), (3, 17)] {
        for percent in [83, 137, 250] {
            let picture = maze_picture(wall, corridor, 6);
            let [width, height] = [picture.width(), picture.height()].map(|it| it * percent / 100);
            let scaled = imageops::resize(&picture, width, height, imageops::Triangle);
            let loaded = read_picture(&scaled, ImageFormat::Jpeg, &auto()).unwrap();
            assert_eq!(loaded.scene.grid, drawn(&MAZE), "{wall} at {percent}%");
        }
    }
}

#[test]
fn a_pixel_is_a_cell_unless_the_size_is_given_and_larger_cells_are_noted() {
    let picture = maze_picture(4, 4, 0);
    let loaded = read_picture(&picture, ImageFormat::Png, &ReadOptions::default()).unwrap();
    assert_eq!(loaded.scene.grid.width(), 36);
    assert!(loaded.reading.notes[0].to_string().contains("9×7 cells"));
    let options = ReadOptions::default().with_cell_size(CellSize::Pixels(4.try_into().unwrap()));
    assert_eq!(
        read_picture(&picture, ImageFormat::Png, &options).unwrap().scene.grid,
        drawn(&MAZE)
    );
}

#[test]
fn a_green_and_a_red_spot_are_the_start_and_the_goal() {
    let mut picture = maze_picture(2, 14, 4);
    for (corner, colour) in [([9, 9], [0, 128, 0]), ([57, 41], [220, 20, 20])] {
        imageops::replace(
            &mut picture,
            &RgbImage::from_pixel(8, 8, Rgb(colour)),
            corner[0],
            corner[1],
        );
    }
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let scene = read_picture(&picture, format, &auto()).unwrap().scene;
        assert_eq!(scene.grid, drawn(&MAZE));
        assert_eq!((scene.start, scene.goal), (Some(Cell::new(1, 1)), Some(Cell::new(7, 5))));
    }
}

#[test]
fn a_photograph_is_read_only_on_request() {
    let shaded = RgbImage::from_fn(64, 64, |x, y| Rgb([(2 * x + 2 * y) as u8; 3]));
    assert_says(read_picture(&shaded, ImageFormat::Jpeg, &ReadOptions::default()), "photograph");
    let options = ReadOptions::default().with_walls(["black"]);
    let grid = read_picture(&shaded, ImageFormat::Jpeg, &options).unwrap().scene.grid;
    assert!(!grid.is_free(Cell::new(0, 0)) && grid.is_free(Cell::new(63, 63)));
}
