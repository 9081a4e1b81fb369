//! The map as sprites: a tinted tile for each visible cell or, zoomed out, blocks with a texel
//! for each cell or square of cells.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::egui;

use super::camera::corner;
use super::shapes::bevy_colour;
use super::{CellColours, MapCamera, PaneStyle, PaneView, depth, extent};
use crate::app::character::Fog;
use crate::app::document::ChangedCells;
use crate::app::playback::SearchRun;
use crate::app::settings::Preferences;
use crate::grid::{Cell, Grid};
use crate::picture::{Palette, Rgb, figure};
use crate::plugin::NavGrid;

/// Texels along a block's side.
const BLOCK: i32 = 256;
/// Cells are tiles from this many points across, while a pane shows no more than `MAX_TILES`.
const TILES_FROM_SCALE: f32 = 9.0;
const MAX_TILES: usize = 8000;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<SearchRun, PaneTiles>();
}

/// A sprite of the pool that all panes share.
#[derive(Component)]
pub struct Tile;

/// A pane as it was last painted.
#[derive(Component, Default)]
pub(super) struct PaneTiles {
    sprites: Vec<(Sprite, Transform)>,
    blocks: HashMap<Cell, Handle<Image>>,
    view: Option<PaneView>,
    key: Option<ColourKey>,
}

/// When this changes, every texel is painted again.
#[derive(PartialEq)]
struct ColourKey {
    style: PaneStyle,
    palette: Palette,
    cells_per_texel: i32,
}

pub(super) fn paint(
    nav_grid: Res<NavGrid>,
    fog: Res<Fog>,
    camera: Res<MapCamera>,
    preferences: Res<Preferences>,
    colours: CellColours,
    mut images: ResMut<Assets<Image>>,
    mut panes: Query<(&SearchRun, &PaneStyle, &mut PaneTiles)>,
) {
    let grid = nav_grid.grid();
    let palette = preferences.palette();
    let cells_per_pixel = 1.0 / (camera.scale * camera.pixels_per_point);
    let cells_per_texel = (cells_per_pixel.ceil() as u32).next_power_of_two() as i32;
    for (run, style, mut tiles) in &mut panes {
        let Some((view, colour)) = camera.pane(run.pane).zip(colours.in_pane(run.pane)) else {
            *tiles = PaneTiles::default();
            continue;
        };
        let key = Some(ColourKey { style: style.clone(), palette, cells_per_texel });
        let mut changed = if tiles.key == key { run.recoloured.clone() } else { ChangedCells::All };
        changed.merge(&fog.recoloured);
        if changed.is_empty() && tiles.view == Some(view) {
            continue;
        }
        tiles.key = key;
        tiles.view = Some(view);
        if view.scale >= TILES_FROM_SCALE && view.visible(grid, 1).len() <= MAX_TILES {
            tiles.blocks.clear();
            tiles.sprites = tile_sprites(view, grid, &palette, colour);
        } else {
            tiles.paint_blocks(view, grid, cells_per_texel, &changed, &mut images, colour);
        }
    }
}

/// A sprite that covers `area` of the screen.
fn covering(view: PaneView, area: egui::Rect, depth: f32, sprite: Sprite) -> (Sprite, Transform) {
    let custom_size = Some(Vec2::new(area.width(), area.height()) / view.scale);
    let transform = Transform::from_translation(view.to_world(area.center(), depth));
    (Sprite { custom_size, ..sprite }, transform)
}

/// The lines between cells are one sprite behind the tiles, which shows through their gaps.
fn tile_sprites(
    view: PaneView,
    grid: &Grid,
    palette: &Palette,
    colour: impl Fn(Cell) -> Rgb,
) -> Vec<(Sprite, Transform)> {
    let plain = |colour| Sprite { color: bevy_colour(colour), ..default() };
    let pixel = egui::Vec2::splat(1.0 / view.pixels_per_point);
    let last = Cell::new(grid.width() as i32 - 1, grid.height() as i32 - 1);
    let whole = view.cell_rect(Cell::default(), 1).union(view.cell_rect(last, 1)).expand2(pixel);
    let lines = covering(view, whole.intersect(view.area), depth::GRID_LINES, plain(palette.line));
    let tile = |cell| {
        let mut area = view.cell_rect(cell, 1);
        if grid.is_free(cell) {
            area.max -= pixel;
        }
        covering(view, area, depth::TILES, plain(colour(cell)))
    };
    [lines].into_iter().chain(view.visible(grid, 1).map(tile)).collect()
}

impl PaneTiles {
    /// Repaints the `changed` cells in the blocks that are in view, and all cells of a new block.
    fn paint_blocks(
        &mut self,
        view: PaneView,
        grid: &Grid,
        cells_per_texel: i32,
        changed: &ChangedCells,
        images: &mut Assets<Image>,
        colour: impl Fn(Cell) -> Rgb,
    ) {
        let mut old_blocks = std::mem::take(&mut self.blocks);
        let span = BLOCK * cells_per_texel;
        let last = Cell::new(grid.width() as i32 - 1, grid.height() as i32 - 1);
        let texel_of = |cell: Cell| Cell::new(cell.x / cells_per_texel, cell.y / cells_per_texel);
        let paint = |pixels: &mut [u8], texel: Cell| {
            let cell = figure::sample(texel, cells_per_texel);
            let Rgb(rgb) = colour(Cell::new(cell.x.min(last.x), cell.y.min(last.y)));
            let offset = 4 * (texel.y % BLOCK * BLOCK + texel.x % BLOCK) as usize;
            pixels[offset..offset + 3].copy_from_slice(&rgb);
        };
        self.sprites.clear();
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
            self.sprites.push(covering(view, area, depth::TILES, sprite));
            self.blocks.insert(block, handle);
        }
    }
}

fn blank_block() -> Image {
    let size = Extent3d { width: BLOCK as u32, height: BLOCK as u32, ..default() };
    let format = TextureFormat::Rgba8UnormSrgb;
    let usage = RenderAssetUsages::default();
    let blank = Image::new_fill(size, TextureDimension::D2, &[255; 4], format, usage);
    Image { sampler: ImageSampler::nearest(), ..blank }
}

/// Gives the panes' sprites to a pool of entities, which grows and shrinks to fit.
pub(super) fn place_sprites(
    mut commands: Commands,
    panes: Query<(&SearchRun, Ref<PaneTiles>)>,
    mut closed: RemovedComponents<PaneTiles>,
    mut pool: Query<(Entity, &mut Sprite, &mut Transform, &mut RenderLayers), With<Tile>>,
) {
    if closed.read().count() == 0 && !panes.iter().any(|(_, tiles)| tiles.is_changed()) {
        return;
    }
    let mut pool = pool.iter_mut();
    for (run, tiles) in &panes {
        for (sprite, transform) in &tiles.sprites {
            let layer = RenderLayers::layer(run.pane);
            if let Some((_, mut old_sprite, mut old_transform, mut old_layer)) = pool.next() {
                old_sprite.clone_from(sprite);
                old_transform.set_if_neq(*transform);
                old_layer.set_if_neq(layer);
            } else {
                commands.spawn((Tile, sprite.clone(), *transform, layer));
            }
        }
    }
    for (spare, ..) in pool {
        commands.entity(spare).despawn();
    }
}
