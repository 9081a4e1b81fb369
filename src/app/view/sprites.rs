//! The sprites that stand on the map: the start, the goal, the character and the crowd.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;

use super::shapes::bevy_colour;
use super::{InPane, MapCamera, ViewOptions, depth, in_pane};
use crate::app::character::{Character, CrowdMember};
use crate::app::document::Document;
use crate::app::playback::{SearchRun, Searches};
use crate::app::settings::Preferences;
use crate::picture::Rgb;
use crate::picture::figure::{self, CHARACTER, FRAME_SIDE};
use crate::plugin::{Avoidance, Walker};

/// The width of the white rim round the start and the goal, in points.
const RIM: f32 = 1.5;
/// A larger marker's image is stretched.
const MAX_MARKER_PIXELS: f32 = 256.0;

/// The start's disc or the goal's diamond.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Sprite, MarkerImage)]
pub enum EndMarker {
    Start,
    Goal,
}

/// The size in pixels and the colour that a marker's image was drawn for.
#[derive(Component, Default)]
pub(super) struct MarkerImage(Option<(u32, Rgb)>);

/// Walkers that pass through each other share the middle of a cell, so each is drawn a little aside.
#[derive(Component)]
pub(super) struct Offset(Vec2);

/// The row of the character's sprite sheet.
#[derive(Component, Default)]
pub(super) struct Facing(usize);

/// A sprite's size in points. It is smaller while g, h and f are shown.
fn figure_size(run: &SearchRun, camera: &MapCamera, options: &ViewOptions) -> f32 {
    let share = if options.shows_numbers(camera) { 0.4 } else { 1.0 };
    camera.scale * f32::from(run.search.settings().agent_size) * share
}

pub(super) fn end_radius(run: &SearchRun, camera: &MapCamera, options: &ViewOptions) -> f32 {
    (figure_size(run, camera, options) * 0.46).max(6.0)
}

fn square_image(side: u32, pixels: Vec<u8>, sampler: ImageSampler) -> Image {
    let size = Extent3d { width: side, height: side, ..default() };
    let format = TextureFormat::Rgba8UnormSrgb;
    let image =
        Image::new(size, TextureDimension::D2, pixels, format, RenderAssetUsages::default());
    Image { sampler, ..image }
}

impl EndMarker {
    /// Draws it to fill a square of `side` pixels. Each pixel's colour follows from how far inside
    /// the outline it lies.
    fn image(self, side: u32, rim: f32, fill: Rgb) -> Image {
        let radius = side as f32 / 2.0 - 1.0;
        let pixel = |index: u32| {
            let offset = UVec2::new(index % side, index / side).as_vec2() + 0.5 - side as f32 / 2.0;
            let inside = match self {
                Self::Start => radius - offset.length(),
                Self::Goal => (radius - offset.abs().element_sum()) / std::f32::consts::SQRT_2,
            };
            let Rgb([r, g, b]) = Rgb([255; 3]).mix(fill, inside - rim + 0.5);
            [r, g, b, ((inside + 0.5).clamp(0.0, 1.0) * 255.0) as u8]
        };
        square_image(side, (0..side * side).flat_map(pixel).collect(), ImageSampler::linear())
    }
}

pub(super) fn spawn_ends(
    mut commands: Commands,
    runs: Query<(Entity, &SearchRun), Added<SearchRun>>,
) {
    for (entity, run) in &runs {
        commands.spawn((EndMarker::Start, in_pane(entity, run)));
        commands.spawn((EndMarker::Goal, in_pane(entity, run)));
    }
}

pub(super) fn place_ends(
    document: Res<Document>,
    searches: Searches,
    camera: Res<MapCamera>,
    options: Res<ViewOptions>,
    preferences: Res<Preferences>,
    mut images: ResMut<Assets<Image>>,
    mut markers: Query<(&InPane, &EndMarker, &mut MarkerImage, &mut Sprite, &mut Transform)>,
) {
    let palette = preferences.palette();
    let setup = document.setup();
    for (&InPane(pane), marker, mut drawn, mut sprite, mut transform) in &mut markers {
        let Some((run, view)) = searches.get(pane).zip(camera.pane(pane)) else { continue };
        let radius = end_radius(run, &camera, &options);
        let (cell, fill, radius, depth) = match marker {
            EndMarker::Start => (setup.start, palette.start, radius + RIM, depth::START),
            EndMarker::Goal => (setup.goal, palette.goal, radius * 1.15 + RIM, depth::GOAL),
        };
        let points = 2.0 * radius + 2.0 / view.pixels_per_point;
        let pixels = (points * view.pixels_per_point).min(MAX_MARKER_PIXELS).round();
        let key = Some((pixels as u32, fill));
        if drawn.0 != key {
            drawn.0 = key;
            sprite.image = images.add(marker.image(pixels as u32, RIM * pixels / points, fill));
        }
        sprite.custom_size = Some(Vec2::splat(points / view.scale));
        transform.translation =
            view.to_world(view.cell_center(cell, run.search.settings().agent_size), depth);
    }
}

/// The character and the crowd are on render layer 0, so the first pane shows them.
pub(super) fn add_sprites(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    characters: Query<Entity, Added<Character>>,
    crowd: Query<Entity, Added<CrowdMember>>,
) {
    for entity in &characters {
        let sheet = square_image(4 * FRAME_SIDE as u32, CHARACTER.clone(), ImageSampler::nearest());
        commands.entity(entity).insert((Sprite::from_image(images.add(sheet)), Facing::default()));
    }
    for (entity, number) in crowd.iter().zip(0u32..) {
        let aside = Vec2::from_angle(number as f32 * 2.4) * (number % 7) as f32 * 0.17;
        commands.entity(entity).insert((Sprite::default(), Offset(aside)));
    }
}

pub(super) fn animate_character(
    searches: Searches,
    camera: Res<MapCamera>,
    options: Res<ViewOptions>,
    character: Single<(&Walker, &mut Facing, &mut Sprite, &mut Anchor)>,
) {
    let Some(run) = searches.get(0) else { return };
    let (walker, mut facing, mut sprite, mut anchor) = character.into_inner();
    let mut stride = 0;
    if walker.velocity() != Vec2::ZERO {
        facing.0 = figure::facing(walker.velocity().x, -walker.velocity().y);
        stride = figure::stride(walker.walked());
    }
    let frame = Vec2::new(stride as f32, facing.0 as f32) * FRAME_SIDE as f32;
    sprite.rect = Some(Rect::from_corners(frame, frame + FRAME_SIDE as f32));
    let side = (figure_size(run, &camera, &options) * 1.15).max(22.0) / camera.scale;
    sprite.custom_size = Some(Vec2::splat(side));
    // The entity is in the top left of the cells that it covers, and its feet in their middle.
    let to_middle = f32::from(run.search.settings().agent_size.saturating_sub(1)) / 2.0 / side;
    anchor.0 = Vec2::new(-to_middle, to_middle - 0.36);
}

pub(super) fn size_crowd(
    camera: Res<MapCamera>,
    preferences: Res<Preferences>,
    mut crowd: Query<(&mut Sprite, &mut Anchor, &Offset, Has<Avoidance>), With<CrowdMember>>,
) {
    let palette = preferences.palette();
    let color = bevy_colour(palette.overestimate.mix(palette.goal, 0.4));
    let size = Some(Vec2::splat((camera.scale * 0.26).clamp(2.5, 12.0) / camera.scale));
    for (mut sprite, mut anchor, offset, avoids) in &mut crowd {
        anchor.set_if_neq(Anchor(if avoids { Vec2::ZERO } else { offset.0 }));
        if sprite.color != color || sprite.custom_size != size {
            sprite.color = color;
            sprite.custom_size = size;
        }
    }
}
