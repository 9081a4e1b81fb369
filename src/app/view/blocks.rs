//! A map that is zoomed out: blocks with a texel for each cell or square of cells.

use std::collections::HashMap;

use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy_egui::egui;

use super::camera::corner;
use super::stencils::square_image;
use super::{PaneView, depth, extent};
use crate::app::document::ChangedCells;
use crate::grid::{Cell, Grid};
use crate::picture::{Rgb, figure};

/// Texels along a block's side.
const BLOCK: i32 = 256;

/// The image of each block that is in view.
#[derive(Default)]
pub(super) struct Blocks(HashMap<Cell, Handle<Image>>);

impl Blocks {
    /// Repaints the `changed` cells in the blocks that are in view, and all cells of a new block.
    pub fn paint(
        &mut self,
        view: PaneView,
        grid: &Grid,
        changed: &ChangedCells,
        images: &mut Assets<Image>,
        colour: impl Fn(Cell) -> Rgb,
    ) -> Vec<(Sprite, Transform)> {
        let mut old_blocks = std::mem::take(&mut self.0);
        let cells_per_texel = cells_per_texel(view);
        let span = BLOCK * cells_per_texel;
        let last = Cell::new(grid.width() as i32 - 1, grid.height() as i32 - 1);
        let texel_of = |cell: Cell| Cell::new(cell.x / cells_per_texel, cell.y / cells_per_texel);
        let paint = |pixels: &mut [u8], texel: Cell| {
            let cell = figure::sample(texel, cells_per_texel);
            let Rgb(rgb) = colour(Cell::new(cell.x.min(last.x), cell.y.min(last.y)));
            let offset = 4 * (texel.y % BLOCK * BLOCK + texel.x % BLOCK) as usize;
            pixels[offset..offset + 3].copy_from_slice(&rgb);
        };
        let mut sprites = Vec::new();
        for block in view.visible(grid, span) {
            let kept = old_blocks.remove(&block);
            let is_inside = |cell: &&Cell| {
                Cell::new(cell.x / span, cell.y / span) == block && grid.contains(**cell)
            };
            let listed = changed.listed().filter(|_| kept.is_some());
            let cells: Option<Vec<&Cell>> =
                listed.map(|all| all.iter().filter(is_inside).collect());
            let handle = kept.unwrap_or_else(|| images.add(blank_block()));
            // Borrowing an image to change it has it uploaded again.
            if cells.as_ref().is_none_or(|cells| !cells.is_empty())
                && let Some(mut image) = images.get_mut(&handle)
                && let Some(pixels) = &mut image.data
            {
                let texels =
                    |block: i32, last: i32| block * BLOCK..(last + 1).min((block + 1) * BLOCK);
                if let Some(cells) = cells {
                    for &cell in cells {
                        paint(pixels, texel_of(cell));
                    }
                } else {
                    for y in texels(block.y, texel_of(last).y) {
                        texels(block.x, texel_of(last).x)
                            .for_each(|x| paint(pixels, Cell::new(x, y)));
                    }
                }
            }
            let origin = corner(block) * span as f32;
            let size = (extent(grid) - origin).min(egui::Vec2::splat(span as f32));
            let used = size / cells_per_texel as f32;
            let rect = Some(Rect::new(0.0, 0.0, used.x, used.y));
            let area = egui::Rect::from_min_size(view.to_screen(origin), size * view.scale);
            let sprite = Sprite { image: handle.clone(), rect, ..default() };
            sprites.push(view.covering(area, depth::TILES, sprite));
            self.0.insert(block, handle);
        }
        sprites
    }
}

/// The side of the square of cells that a texel stands for.
pub(super) fn cells_per_texel(view: PaneView) -> i32 {
    let cells_per_pixel = 1.0 / (view.scale * view.pixels_per_point);
    (cells_per_pixel.ceil() as u32).next_power_of_two() as i32
}

fn blank_block() -> Image {
    let white = vec![255; 4 * (BLOCK * BLOCK) as usize];
    square_image(BLOCK as u32, white, ImageSampler::nearest())
}
