//! Shapes that the window and pictures draw alike.

use std::sync::LazyLock;

use crate::grid::{Cell, Grid};
use crate::search::{Search, Steps, bend};

/// The character: four rows (facing down, left, right, up) of four frames, in RGBA.
pub static CHARACTER: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let file = std::io::Cursor::new(include_bytes!("../../assets/sprites/character.png"));
    let mut pixels = vec![0; (4 * FRAME_SIDE).pow(2) * 4];
    // A test holds that the file decodes.
    let _ =
        png::Decoder::new(file).read_info().and_then(|mut reader| reader.next_frame(&mut pixels));
    pixels
});
pub const FRAME_SIDE: usize = 16;

/// The row of [`CHARACTER`] for a movement across and down.
pub fn facing(dx: f32, dy: f32) -> usize {
    match (dx.abs() >= 0.9 * dy.abs(), dx < 0.0, dy < 0.0) {
        (true, true, _) => 1,
        (true, false, _) => 2,
        (false, _, true) => 3,
        (false, _, false) => 0,
    }
}

/// The column of [`CHARACTER`] after walking so many cells.
pub fn stride(walked: f64) -> usize {
    (walked * 2.0) as usize % 4
}

/// The cell that stands for a square of `side` cells, a power of two, where each gets less than a
/// pixel. Its place in the square varies, or a regular maze would show as all wall or all floor.
#[inline]
pub fn sample(square: Cell, side: i32) -> Cell {
    let noise = (square.pack().wrapping_mul(0x9e37_79b1) >> 15).wrapping_mul(0x85eb_ca6b) as i32;
    Cell::new(
        square.x * side + (noise >> 12 & (side - 1)),
        square.y * side + (noise >> 22 & (side - 1)),
    )
}

/// The line by which the search reached `cell`: its parent, any bend, and itself.
pub fn link(search: &Search, grid: &Grid, cell: Cell) -> Option<[Cell; 3]> {
    let parent = search.node(grid, cell)?.parent?;
    let settings = search.settings();
    let jumps = search.capabilities().steps == Steps::Jumps;
    Some([parent, if jumps { bend(parent, cell, settings.moves) } else { parent }, cell])
}

/// The cells at which a path turns, with both ends.
pub fn corners(cells: &[Cell]) -> impl Iterator<Item = Cell> {
    let step = |from: Cell, to: Cell| (to.x - from.x, to.y - from.y);
    let turns = cells.windows(3).filter(move |run| step(run[0], run[1]) != step(run[1], run[2]));
    let last = cells.last().filter(|_| cells.len() > 1);
    cells.first().copied().into_iter().chain(turns.map(|run| run[1])).chain(last.copied())
}

/// A ruler along so many `cells`, of `scale` pixels each, names one cell in so many.
pub fn ruler_interval(cells: u32, scale: f32) -> usize {
    let room = 8.0 * (cells.ilog10() + 2) as f32 - 4.0;
    let mut intervals = [1, 2, 5, 10, 20, 50, 100, 200, 500].into_iter();
    intervals.find(|&interval| interval as f32 * scale >= room).unwrap_or(1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_character_has_a_different_picture_for_each_facing_and_stride() {
        let frame = |row: usize, column: usize| -> Vec<u8> {
            let lines = CHARACTER.chunks(16 * FRAME_SIDE).skip(row * FRAME_SIDE).take(FRAME_SIDE);
            lines
                .flat_map(|line| line[column * 4 * FRAME_SIDE..][..4 * FRAME_SIDE].to_vec())
                .collect()
        };
        for row in 0..4 {
            assert_ne!(frame(row, 0), frame((row + 1) % 4, 0));
            assert_ne!(frame(row, 1), frame(row, 3));
        }
    }
}
