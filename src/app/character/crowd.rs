//! A crowd that heads for the goal on the plugin's flow field.

use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{CharacterOptions, CharacterState};
use crate::app::document::{Document, DocumentOpened, GeneratorOptions};
use crate::app::frame::KeepAwake;
use crate::grid::Cell;
use crate::plugin::{Arrived, Avoidance, FlowGoal, FlowWalker, NavGrid, Walker};

/// The radius of a walker that avoids the others, in cells.
const RADIUS: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NextCrowd>()
        .add_observer(|_: On<DocumentOpened>, mut next: ResMut<NextCrowd>| next.size = Some(0))
        .add_observer(|on: On<ResizeCrowd>, mut next: ResMut<NextCrowd>| next.size = Some(on.0));
}

#[derive(Component)]
#[require(Walker::new(0.0), FlowWalker)]
pub struct CrowdMember {
    /// Its speed, as a share of the character's.
    speed_factor: f32,
}

/// Replaces the crowd with one of this size.
#[derive(Event)]
pub(super) struct ResizeCrowd(pub usize);

/// The crowd to spawn in this frame, once the known map is up to date.
#[derive(Resource, Default)]
pub(super) struct NextCrowd {
    size: Option<usize>,
}

fn goal(state: &CharacterState, document: &Document) -> Cell {
    state.stops().next().unwrap_or(document.setup().goal)
}

pub(super) fn spawn(
    mut commands: Commands,
    document: Res<Document>,
    generator: Res<GeneratorOptions>,
    nav_grid: Res<NavGrid>,
    state: Res<CharacterState>,
    mut next: ResMut<NextCrowd>,
    crowd: Query<Entity, With<CrowdMember>>,
) {
    let Some(size) = next.size.take() else { return };
    for member in &crowd {
        commands.entity(member).despawn();
    }
    if size == 0 {
        return;
    }
    let regions = nav_grid.grid().regions(document.setup().panes[0].moves);
    let region = regions.label(goal(&state, &document)).or_else(|| regions.largest());
    let Some(random_cell) = region.map(|region| regions.sampler(region)) else { return };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(generator.seed);
    for _ in 0..size {
        let cell = random_cell(&mut |below| random.random_range(0..below));
        let transform = Transform::from_translation(nav_grid.center_of(cell).extend(0.0));
        commands.spawn((CrowdMember { speed_factor: random.random_range(0.3..0.8) }, transform));
    }
}

/// Keeps the field on the goal, and removes the walkers that have arrived or been built over.
pub(super) fn steer(
    mut commands: Commands,
    document: Res<Document>,
    options: Res<CharacterOptions>,
    nav_grid: Res<NavGrid>,
    state: Res<CharacterState>,
    flow: Option<Res<FlowGoal>>,
    keep_awake: Res<KeepAwake>,
    mut arrivals: MessageReader<Arrived>,
    mut crowd: Query<(Entity, &CrowdMember, &mut Walker, Has<Avoidance>)>,
) {
    let goal = goal(&state, &document);
    let moves = document.setup().panes[0].moves;
    let is_wanted = options.shows_flow_field || !crowd.is_empty();
    match flow {
        Some(_) if !is_wanted => commands.remove_resource::<FlowGoal>(),
        Some(flow) if flow.is_for(goal, moves) => {
            keep_awake.when(!flow.is_current(nav_grid.grid()));
        }
        _ if is_wanted => {
            commands.insert_resource(FlowGoal::new(goal, moves));
            keep_awake.when(true);
        }
        _ => {}
    }
    for arrival in arrivals.read().filter(|arrival| crowd.contains(arrival.entity)) {
        commands.entity(arrival.entity).try_despawn();
    }
    for (entity, member, mut walker, avoids) in &mut crowd {
        // The plugin has not yet found the cell of a new walker.
        if !walker.is_added() && !nav_grid.grid().is_free(walker.cell()) {
            commands.entity(entity).try_despawn();
        } else if options.crowd_avoids && !avoids {
            commands.entity(entity).try_insert(Avoidance::new(RADIUS));
        } else if avoids && !options.crowd_avoids {
            commands.entity(entity).try_remove::<Avoidance>();
        }
        walker.speed = if state.is_paused { 0.0 } else { options.speed * member.speed_factor };
        keep_awake.when(walker.velocity() != Vec2::ZERO || nav_grid.is_changed());
    }
}
