//! A crowd that heads for the goal on the plugin's flow field.

use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Drive;
use crate::app::Frame;
use crate::app::map::Document;
use crate::app::options::Options;
use crate::app::pace::Pace;
use crate::plugin::{FlowGoal, FlowWalker, NavGrid, Walker};

pub(super) fn plugin(app: &mut App) {
    let systems = (release_crowd, tend_crowd).chain().after(super::steering::steer);
    app.add_systems(Update, systems.in_set(Frame::Steer));
}

/// A walker's speed, as a share of the character's.
#[derive(Component)]
struct Haste(f32);

fn release_crowd(
    mut commands: Commands,
    (document, options, known): (Res<Document>, Res<Options>, Res<NavGrid>),
    mut drive: ResMut<Drive>,
    crowd: Query<Entity, With<FlowWalker>>,
) {
    let Some(count) = drive.crowd_order.take().or(options.fog.then_some(0)) else { return };
    crowd.iter().for_each(|member| commands.entity(member).despawn());
    if count == 0 {
        return;
    }
    let regions = known.grid().regions(document.setup().panes[0].moves);
    let Some(label) = regions.label(drive.ends.1).or_else(|| regions.largest()) else { return };
    let (draw, random) =
        (regions.sampler(label), &mut Xoshiro256PlusPlus::seed_from_u64(options.recipe.seed));
    for _ in 0..count {
        let place = known.center_of(draw(&mut |below| random.random_range(0..below))).extend(0.0);
        let haste = Haste(random.random_range(0.3..0.8));
        commands.spawn((
            Transform::from_translation(place),
            Walker::new(0.0),
            FlowWalker::default(),
            haste,
        ));
    }
}

/// Keeps the field on the goal, and removes the walkers that have arrived or been built over.
fn tend_crowd(
    mut commands: Commands,
    (document, options, known, drive): (Res<Document>, Res<Options>, Res<NavGrid>, Res<Drive>),
    flow: Option<Res<FlowGoal>>,
    mut pace: ResMut<Pace>,
    mut crowd: Query<(Entity, &mut Walker, &Transform, &Haste)>,
) {
    let (goal, moves) = (drive.ends.1, document.setup().panes[0].moves);
    let is_wanted = options.arrows || !crowd.is_empty();
    match flow {
        Some(_) if !is_wanted => commands.remove_resource::<FlowGoal>(),
        Some(flow) if flow.is_for(goal, moves) => pace.is_busy |= !flow.is_current(known.grid()),
        _ if is_wanted => {
            commands.insert_resource(FlowGoal::new(goal, moves));
            pace.is_busy = true;
        }
        _ => {}
    }
    for (member, mut walker, transform, haste) in &mut crowd {
        let place = transform.translation.truncate();
        let cell = if walker.is_added() { known.cell_at(place) } else { walker.cell() };
        if place == known.center_of(goal) || !known.grid().is_free(cell) {
            commands.entity(member).despawn();
        }
        let speed = if drive.is_paused { 0.0 } else { options.walking_speed * haste.0 };
        pace.is_busy |= walker.velocity() != Vec2::ZERO || known.is_changed();
        walker.speed = speed;
    }
}
