//! A crowd on one flow field.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::layer::{Grids, LayerId, Location};
use super::nav_grid::center;
use super::planner::Planner;
use super::walker::Stride;
use super::{Arrived, Avoidance, NavGrid, NavLayer, Walker};
use crate::grid::{Cell, Grid, Moves};
use crate::search::FlowField;

/// The goal of every [`FlowWalker`]. Its field is made within the frame budget, and again after an
/// edit or a new goal; meanwhile the crowd follows the old one wherever that is still safe.
///
/// ```
/// use astar_lab::grid::{Cell, Grid, Moves};
/// use astar_lab::plugin::{FlowGoal, NavGrid, NavigationPlugin};
/// use bevy::prelude::*;
///
/// let mut app = App::new();
/// app.add_plugins((MinimalPlugins, NavigationPlugin));
/// app.insert_resource(NavGrid::new(Grid::new(8, 8)?, 1.0, Vec2::ZERO));
/// app.insert_resource(FlowGoal::new(Cell::new(7, 7), Moves::Eight));
/// app.update();
/// assert!(app.world().resource::<FlowGoal>().field().is_some());
/// # Ok::<(), astar_lab::grid::SizeError>(())
/// ```
#[derive(Resource, Debug, Reflect)]
#[reflect(Resource, Debug)]
pub struct FlowGoal {
    goal: Cell,
    moves: Moves,
    #[reflect(ignore)]
    field: Option<Arc<Field>>,
}

/// Makes a [`Walker`] one cell large head for the [`FlowGoal`], in place of following a path.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub struct FlowWalker {
    /// The goal at which it has arrived.
    pub(super) arrived_at: Option<Cell>,
}

/// A flow field, and what it was made for.
#[derive(Debug)]
struct Field {
    directions: FlowField,
    goal: Cell,
    moves: Moves,
    grid_fingerprint: u64,
}

impl FlowGoal {
    /// A goal for walkers that move by `moves`.
    pub fn new(goal: Cell, moves: Moves) -> Self {
        Self { goal, moves, field: None }
    }

    /// The newest complete field for this goal.
    pub fn field(&self) -> Option<&FlowField> {
        self.field.as_ref().map(|field| &field.directions)
    }

    pub(crate) fn is_for(&self, goal: Cell, moves: Moves) -> bool {
        (self.goal, self.moves) == (goal, moves)
    }

    pub(crate) fn is_current(&self, grid: &Grid) -> bool {
        self.field.as_ref().is_some_and(|field| field.grid_fingerprint == grid.fingerprint())
    }
}

/// The fields of each layer that has a goal. They outlive a replaced [`FlowGoal`].
#[derive(Resource, Default)]
pub(super) struct Flows(BTreeMap<LayerId, Flow>);

#[derive(Default)]
struct Flow {
    goal: Cell,
    /// The newest complete field, which may be for an earlier goal.
    complete: Option<Arc<Field>>,
    /// The field that is being made. It is finished even if the goal moves on.
    next: Option<(Field, Arc<Grid>)>,
}

impl Flows {
    /// A layer's goal, and the field to follow.
    pub fn get(&self, layer: LayerId) -> Option<(Cell, Option<&FlowField>)> {
        let flow = self.0.get(&layer)?;
        Some((flow.goal, flow.complete.as_ref().map(|field| &field.directions)))
    }
}

impl Flow {
    fn publish(&self, goal: &mut FlowGoal) {
        goal.field = self.complete.clone().filter(|field| goal.is_for(field.goal, field.moves));
    }
}

pub(super) fn make_fields(
    nav_grid: Option<Res<NavGrid>>,
    mut flow_goal: Option<ResMut<FlowGoal>>,
    mut layers: Query<(Entity, &mut NavLayer)>,
    mut flows: ResMut<Flows>,
    mut planner: ResMut<Planner>,
) {
    let in_resources =
        nav_grid.as_deref().zip(flow_goal.as_mut().map(ResMut::bypass_change_detection));
    let mut layers: Vec<_> = layers.iter_mut().collect();
    let in_layers = layers.iter_mut().filter_map(|(entity, layer)| {
        let NavLayer { nav_grid, flow_goal } = layer.bypass_change_detection();
        Some((Some(*entity), &*nav_grid, flow_goal.as_mut()?))
    });
    let in_resources = in_resources.map(|(nav_grid, goal)| (None, nav_grid, goal));
    let mut goals: Vec<_> = in_resources.into_iter().chain(in_layers).collect();
    flows.0.retain(|layer, _| goals.iter().any(|(other, ..)| other == layer));
    for (layer, _, goal) in &mut goals {
        let flow = flows.0.entry(*layer).or_default();
        flow.goal = goal.goal;
        flow.publish(goal);
    }
    goals.retain(|(_, nav_grid, goal)| !goal.is_current(nav_grid.grid()));
    let share = planner.share_for_flow_fields().div_ceil(goals.len().max(1) as u64);
    let mut has_finished = false;
    for (layer, nav_grid, goal) in goals {
        let flow = flows.0.entry(layer).or_default();
        let (next, grid) = flow.next.get_or_insert_with(|| {
            let grid = planner.snapshot(layer, nav_grid.grid());
            let directions = FlowField::unflooded(&grid, goal.goal, goal.moves);
            (
                Field {
                    directions,
                    goal: goal.goal,
                    moves: goal.moves,
                    grid_fingerprint: grid.fingerprint(),
                },
                grid,
            )
        });
        let mut left = share;
        if next.directions.advance(grid, &mut left) {
            flow.complete = flow.next.take().map(|(field, _)| Arc::new(field));
            flow.publish(goal);
            has_finished |= layer.is_none();
        }
        planner.spend(share - left);
    }
    if let Some(goal) = flow_goal.as_mut().filter(|_| has_finished) {
        goal.set_changed();
    }
}

pub(super) fn follow_flows(
    grids: Grids,
    flows: Res<Flows>,
    time: Res<Time>,
    mut arrivals: MessageWriter<Arrived>,
    mut walkers: Query<
        (Entity, &mut Walker, &mut Transform, &Location, &mut FlowWalker),
        Without<Avoidance>,
    >,
) {
    let seconds = time.delta_secs_f64();
    for (entity, mut walker, mut transform, location, mut member) in &mut walkers {
        let Some((place, grid)) = grids.of(location) else { continue };
        walker.locate(transform.translation, &place.placement);
        let before = walker.point;
        let (goal, field) = flows.get(place.layer).unzip();
        let downhill = |walker: &Walker| {
            let Some(cell) = field.flatten().and_then(|field| field.next(grid, walker.cell)) else {
                return walker.stride_to_center();
            };
            let exit = Stride { to: center(walker.cell).midpoint(center(cell)), cell };
            walker
                .stride_to_center()
                .filter(|_| !walker.is_past_center_towards(exit.to))
                .or(Some(exit))
        };
        let has_stopped = walker.walk(grid, 1, seconds, downhill);
        walker.finish_move(before, seconds, &place.placement, &mut transform);
        let arrived_at = goal.filter(|&goal| {
            goal == walker.cell && (has_stopped || member.arrived_at == Some(goal))
        });
        if arrived_at != member.arrived_at {
            member.arrived_at = arrived_at;
            arrivals.write_batch(arrived_at.map(|cell| Arrived { entity, cell }));
        }
    }
}
