//! The sprites that stand on the map: the start, the goal, the characters and the crowd.

use bevy::camera::visibility::RenderLayers;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::stencils::{Stencils, square_image};
use super::{InPane, MapCamera, ViewOptions, depth, in_pane};
use crate::app::character::{Character, CharacterState, CrowdMember, Rival};
use crate::app::document::Document;
use crate::app::playback::{SearchRun, Searches};
use crate::app::settings::Preferences;
use crate::picture::figure::{self, CHARACTER, FRAME_SIDE};
use crate::picture::look::{Layer, goal_layers, start_layers};
use crate::picture::stencil::Stencil;
use crate::plugin::{Avoidance, Walker};
use crate::study::SearchSetup;

/// The least sides of the start and the goal, and of a character, in points.
const LEAST_END: f32 = 16.0;
const LEAST_CHARACTER: f32 = 22.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Start,
    Goal,
}

/// One layer of the start's ring or the goal's flag.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Sprite)]
pub struct EndMarker {
    end: End,
    layer: usize,
}

/// Walkers that pass through each other share the middle of a cell, so each is drawn a little aside.
#[derive(Component)]
pub(super) struct Offset(Vec2);

/// The row of the character's sprite sheet.
#[derive(Component, Default)]
pub(super) struct Facing(usize);

/// A figure's side in points. In a cell that is large enough for numbers, it leaves a margin.
fn figure_size(run: &SearchRun, camera: &MapCamera, options: &ViewOptions) -> f32 {
    let share = if options.shows_numbers(camera) { 0.58 } else { 1.0 };
    camera.scale * f32::from(run.search.settings().agent_size) * share
}

pub(super) fn spawn_ends(
    mut commands: Commands,
    preferences: Res<Preferences>,
    runs: Query<(Entity, &SearchRun), Added<SearchRun>>,
) {
    for (entity, run) in &runs {
        let palette = preferences.palette();
        for (end, layers) in
            [(End::Start, start_layers(&palette)), (End::Goal, goal_layers(&palette))]
        {
            for layer in 0..layers.len() {
                commands.spawn((EndMarker { end, layer }, in_pane(entity, run)));
            }
        }
    }
}

pub(super) fn place_ends(
    document: Res<Document>,
    searches: Searches,
    camera: Res<MapCamera>,
    options: Res<ViewOptions>,
    preferences: Res<Preferences>,
    mut stencils: Stencils,
    mut markers: Query<(&InPane, &EndMarker, &mut Sprite, &mut Transform)>,
) {
    let palette = preferences.palette();
    let setup = document.setup();
    for (&InPane(pane), marker, mut sprite, mut transform) in &mut markers {
        let Some((run, view)) = searches.get(pane).zip(camera.pane(pane)) else { continue };
        let (cell, layers, depth) = match marker.end {
            End::Start => (setup.start, start_layers(&palette), depth::START),
            End::Goal => (setup.goal, goal_layers(&palette), depth::GOAL),
        };
        // The start's ring stays in view round a character that stands on it.
        let widening =
            if marker.end == End::Start && options.shows_numbers(&camera) { 1.6 } else { 1.0 };
        let side = (widening * figure_size(run, &camera, &options)).max(LEAST_END);
        *sprite = stencils.sprite(layers[marker.layer], side * view.pixels_per_point);
        sprite.custom_size = Some(Vec2::splat(side / view.scale));
        let middle = view.cell_center(cell, run.search.settings().agent_size);
        transform.translation = view.to_world(middle, depth + 0.01 * marker.layer as f32);
    }
}

pub(super) fn add_sprites(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    characters: Query<Entity, Or<(Added<Character>, Added<Rival>)>>,
    crowd: Query<Entity, Added<CrowdMember>>,
) {
    for entity in &characters {
        let sheet = square_image(4 * FRAME_SIDE as u32, CHARACTER.clone(), ImageSampler::nearest());
        let sprite = Sprite::from_image(images.add(sheet));
        commands.entity(entity).insert((sprite, Facing::default(), RenderLayers::default()));
    }
    for (entity, number) in crowd.iter().zip(0u32..) {
        let aside = Vec2::from_angle(number as f32 * 2.4) * (number % 7) as f32 * 0.08;
        commands.entity(entity).insert((Sprite::default(), Offset(aside)));
    }
}

/// Each character is shown in its own pane, and a driven one in all.
pub(super) fn animate_characters(
    document: Res<Document>,
    searches: Searches,
    camera: Res<MapCamera>,
    options: Res<ViewOptions>,
    state: Res<CharacterState>,
    mut characters: Query<(
        &Walker,
        &Transform,
        Option<&Rival>,
        &mut Facing,
        &mut Sprite,
        &mut Anchor,
        &mut RenderLayers,
    )>,
) {
    for (walker, transform, rival, mut facing, mut sprite, mut anchor, mut layers) in
        &mut characters
    {
        let pane = rival.map_or(0, |rival| rival.pane);
        let Some(run) = searches.get(pane) else { continue };
        let panes = if state.is_driving() { 0..SearchSetup::MAX_PANES } else { pane..pane + 1 };
        layers.set_if_neq(panes.collect());
        let mut stride = 0;
        if walker.velocity() != Vec2::ZERO {
            facing.0 = figure::facing(walker.velocity().x, -walker.velocity().y);
            stride = figure::stride(walker.walked());
        } else if walker.cell() == run.ends.0 && !state.is_driving() || walker.cell() == run.ends.1
        {
            *facing = Facing::default();
        }
        let frame = Vec2::new(stride as f32, facing.0 as f32) * FRAME_SIDE as f32;
        sprite.rect = Some(Rect::from_corners(frame, frame + FRAME_SIDE as f32));
        let side = (figure_size(run, &camera, &options) * 1.15).max(LEAST_CHARACTER) / camera.scale;
        sprite.custom_size = Some(Vec2::splat(side));
        // The entity is in the top left of the cells that it covers, and the sprite in their middle.
        let to_middle = f32::from(run.search.settings().agent_size.saturating_sub(1)) / 2.0 / side;
        // At the goal it steps to the left, so that it does not hide the flag.
        let goal = document.setup().goal;
        let from_goal = Vec2::new(goal.x as f32 + 0.5, -goal.y as f32 - 0.5)
            .distance(transform.translation.truncate());
        let aside = 0.42 * (1.0 - from_goal).max(0.0);
        let rise = if options.shows_numbers(&camera) { 0.04 } else { 0.2 };
        anchor.0 = Vec2::new(aside - to_middle, to_middle - rise);
    }
}

/// The crowd is on render layer 0, so the first pane shows it.
pub(super) fn size_crowd(
    camera: Res<MapCamera>,
    preferences: Res<Preferences>,
    mut stencils: Stencils,
    mut crowd: Query<(&mut Sprite, &mut Anchor, &Offset, Has<Avoidance>), With<CrowdMember>>,
) {
    if crowd.is_empty() {
        return;
    }
    let side = (camera.scale * 0.7).clamp(6.0, 32.0);
    let mut dot = stencils
        .sprite(Layer(Stencil::Dot, preferences.palette().crowd), side * camera.pixels_per_point);
    dot.custom_size = Some(Vec2::splat(side / camera.scale));
    for (mut sprite, mut anchor, offset, avoids) in &mut crowd {
        anchor.set_if_neq(Anchor(if avoids { Vec2::ZERO } else { offset.0 }));
        if sprite.color != dot.color || sprite.custom_size != dot.custom_size {
            sprite.clone_from(&dot);
        }
    }
}
