//! The map as sprites: a tinted tile for each visible cell or, zoomed out, blocks with a texel
//! for each cell or square of cells. The camera's units are egui's points.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::egui;

use super::Frame;
use super::drive::Knowledge;
use super::files::Preferences;
use super::lens::{Lens, corner, extent};
use super::map::Document;
use super::runs::Run;
use super::shade::{Look, Scenery, Shade};
use crate::grid::{Cell, Grid};
use crate::picture::{Palette, Rgb, figure};
use crate::plugin::NavGrid;

/// Texels along a block's side.
const BLOCK: i32 = 256;
/// Cells are tiles from this many points across, while a pane shows no more than so many.
const TILES: (f32, usize) = (9.0, 8000);

pub(super) fn plugin(app: &mut App) {
    let systems = (paint_panes, place_sprites).chain().after(super::shade::prepare_overlays);
    app.register_required_components::<Run, Painted>()
        .add_systems(Update, systems.in_set(Frame::Paint));
}

/// What one sprite shows.
struct Quad {
    area: egui::Rect,
    colour: Rgb,
    /// A block, and the part of it that is in view.
    picture: Option<(Handle<Image>, Rect)>,
}

/// A pane as it was last painted.
#[derive(Component, Default)]
struct Painted {
    quads: Vec<Quad>,
    blocks: HashMap<Cell, Handle<Image>>,
    /// What the colours were painted for, and how many cells across a texel stands for.
    style: Option<(Look, Palette, i32)>,
    lens: Option<Lens>,
}

#[derive(Component)]
struct Tile;

fn paint_panes(
    (document, known, knowledge): (Res<Document>, Res<NavGrid>, Res<Knowledge>),
    (lens, preferences): (Res<Lens>, Res<Preferences>),
    mut images: ResMut<Assets<Image>>,
    mut panes: Query<(&mut Run, &Shade, &mut Painted)>,
) {
    let (grid, palette) = (known.grid(), preferences.palette());
    let scenery =
        Scenery { document: &document, known: grid, knowledge: &knowledge, palette: &palette };
    let stride =
        ((1.0 / (lens.scale * lens.pixels_per_point)).ceil() as u32).next_power_of_two() as i32;
    for (mut run, shade, mut painted) in &mut panes {
        let Some(&pane) = lens.panes.get(run.pane) else { continue };
        let stale = std::mem::take(&mut run.stale);
        let style = Some((shade.look.clone(), palette, stride));
        let is_restyled = painted.style != style;
        if !is_restyled
            && stale.is_empty()
            && knowledge.stale.is_empty()
            && painted.lens.as_ref() == Some(&lens)
        {
            continue;
        }
        (painted.style, painted.lens) = (style, Some(lens.clone()));
        let colour = scenery.colours(&run, shade);
        if lens.scale >= TILES.0 && lens.visible(pane, grid, 1).len() <= TILES.1 {
            painted.blocks.clear();
            painted.quads = tiles(&lens, pane, scenery, colour);
        } else {
            let cells = stale.cells().zip(knowledge.stale.cells()).filter(|_| !is_restyled);
            let cells = cells.map(|(searched, seen)| [searched, seen].concat());
            painted.paint_blocks(
                (&lens, pane, grid, stride),
                cells.as_deref(),
                &mut images,
                colour,
            );
        }
    }
}

/// The lines between cells are a backing sheet that shows through.
fn tiles(
    lens: &Lens,
    pane: egui::Rect,
    scenery: Scenery,
    colour: impl Fn(Cell) -> Rgb,
) -> Vec<Quad> {
    let (grid, line) = (scenery.known, egui::Vec2::splat(1.0 / lens.pixels_per_point));
    let last = Cell::new(grid.width() as i32 - 1, grid.height() as i32 - 1);
    let sheet =
        lens.square(pane, Cell::default(), 1).union(lens.square(pane, last, 1)).expand2(line);
    let tile = |cell| {
        let mut area = lens.square(pane, cell, 1);
        area.max -= if grid.is_free(cell) { line } else { egui::Vec2::ZERO };
        (area, colour(cell))
    };
    let all =
        [(sheet, scenery.palette.line)].into_iter().chain(lens.visible(pane, grid, 1).map(tile));
    all.map(|(area, colour)| Quad { area: area.intersect(pane), colour, picture: None }).collect()
}

impl Painted {
    /// Repaints the `stale` cells, or all of them, in the blocks that are in view.
    fn paint_blocks(
        &mut self,
        (lens, pane, grid, stride): (&Lens, egui::Rect, &Grid, i32),
        stale: Option<&[Cell]>,
        images: &mut Assets<Image>,
        colour: impl Fn(Cell) -> Rgb,
    ) {
        let (mut before, span) = (std::mem::take(&mut self.blocks), BLOCK * stride);
        let last = Cell::new(grid.width() as i32 - 1, grid.height() as i32 - 1);
        let paint = |pixels: &mut [u8], square: Cell| {
            let cell = figure::sample(square, stride);
            let Rgb(rgb) = colour(Cell::new(cell.x.min(last.x), cell.y.min(last.y)));
            pixels[4 * (square.y % BLOCK * BLOCK + square.x % BLOCK) as usize..][..3]
                .copy_from_slice(&rgb);
        };
        self.quads.clear();
        for block in lens.visible(pane, grid, span) {
            let (kept, first) =
                (before.remove(&block), Cell::new(block.x * BLOCK, block.y * BLOCK));
            let stale = stale.filter(|_| kept.is_some());
            let handle = kept.unwrap_or_else(|| images.add(blank_block()));
            let is_inside = |cell: &&Cell| {
                (cell.x / span, cell.y / span) == (block.x, block.y) && grid.contains(**cell)
            };
            // Borrowing an image to change it has it uploaded again.
            if stale.is_none_or(|cells| cells.iter().any(|cell| is_inside(&cell)))
                && let Some(mut image) = images.get_mut(&handle)
                && let Some(pixels) = &mut image.data
            {
                for cell in stale.unwrap_or_default().iter().filter(is_inside) {
                    paint(pixels, Cell::new(cell.x / stride, cell.y / stride));
                }
                for y in (first.y..=(first.y + BLOCK - 1).min(last.y / stride))
                    .filter(|_| stale.is_none())
                {
                    for x in first.x..=(first.x + BLOCK - 1).min(last.x / stride) {
                        paint(pixels, Cell::new(x, y));
                    }
                }
            }
            let origin = corner(first) * stride as f32;
            let ends = [origin, (origin + egui::Vec2::splat(span as f32)).min(extent(grid))];
            let area = egui::Rect::from_points(&ends.map(|point| lens.to_screen(pane, point)))
                .intersect(pane);
            let [min, max] =
                [area.min, area.max].map(|at| (lens.to_map(pane, at) - origin) / stride as f32);
            let picture = Some((handle.clone(), Rect::new(min.x, min.y, max.x, max.y)));
            self.quads.push(Quad { area, colour: Rgb([255; 3]), picture });
            self.blocks.insert(block, handle);
        }
    }
}

fn blank_block() -> Image {
    let size = Extent3d { width: BLOCK as u32, height: BLOCK as u32, ..default() };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    let blank = Image::new_fill(size, TextureDimension::D2, &[255; 4], format, usage);
    Image { sampler: ImageSampler::nearest(), ..blank }
}

/// Hands the panes' quads to a pool of sprites, which grows and shrinks to fit.
fn place_sprites(
    mut commands: Commands,
    panes: Query<Ref<Painted>>,
    mut closed: RemovedComponents<Painted>,
    mut pool: Query<(Entity, &mut Sprite, &mut Transform), With<Tile>>,
) {
    if closed.read().count() == 0 && !panes.iter().any(|pane| pane.is_changed()) {
        return;
    }
    let mut pool = pool.iter_mut();
    let quads = panes.iter().flat_map(|pane| pane.into_inner().quads.iter().enumerate());
    for (place, Quad { area, colour: Rgb([r, g, b]), picture }) in
        quads.filter(|(_, quad)| quad.area.is_positive())
    {
        let sprite = Sprite {
            image: picture.as_ref().map(|(image, _)| image.clone()).unwrap_or_default(),
            rect: picture.as_ref().map(|&(_, part)| part),
            color: Color::srgb_u8(*r, *g, *b),
            custom_size: Some(Vec2::new(area.width(), area.height())),
            ..default()
        };
        let transform = Transform::from_xyz(area.center().x, -area.center().y, place.min(1) as f32);
        if let Some((_, mut old_sprite, mut old_transform)) = pool.next() {
            *old_sprite = sprite;
            old_transform.set_if_neq(transform);
        } else {
            commands.spawn((Tile, sprite, transform));
        }
    }
    pool.for_each(|(spare, ..)| commands.entity(spare).despawn());
}
