//! A crowd on one flow field.

use std::sync::Arc;

use bevy::prelude::*;

use super::nav_grid::center;
use super::planner::Planner;
use super::walker::Stride;
use super::{Arrived, NavBudget, NavGrid, Walker};
use crate::grid::{Cell, Grid, Moves};
use crate::search::FlowField;

/// The goal of every [`FlowWalker`]. Its field is made within the frame budget, and again after
/// each edit; meanwhile the crowd follows the old one wherever that is still safe.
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
#[derive(Resource, Debug)]
pub struct FlowGoal {
    goal: Cell,
    moves: Moves,
    /// With the fingerprint of the grid that it was made on.
    field: Option<(FlowField, u64)>,
    next: Option<(FlowField, Arc<Grid>)>,
}

/// Makes a [`Walker`] one cell large head for the [`FlowGoal`], in place of following a path.
#[derive(Component, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FlowWalker {
    arrived: bool,
}

impl FlowGoal {
    /// A goal for walkers that move by `moves`.
    pub fn new(goal: Cell, moves: Moves) -> Self {
        Self { goal, moves, field: None, next: None }
    }

    /// The newest complete field.
    pub fn field(&self) -> Option<&FlowField> {
        self.field.as_ref().map(|(field, _)| field)
    }

    pub(crate) fn is_for(&self, goal: Cell, moves: Moves) -> bool {
        (self.goal, self.moves) == (goal, moves)
    }

    pub(crate) fn is_current(&self, grid: &Grid) -> bool {
        self.field.as_ref().is_some_and(|&(_, made_on)| made_on == grid.fingerprint())
    }
}

pub(super) fn spread_flow(
    level: Res<NavGrid>,
    budget: Res<NavBudget>,
    mut planner: ResMut<Planner>,
    flow: Option<ResMut<FlowGoal>>,
) {
    planner.budget = budget.expansions.max(1);
    let Some(flow) = flow.filter(|flow| !flow.is_current(level.grid())) else { return };
    let flow = flow.into_inner();
    let share = if planner.is_idle() { planner.budget } else { planner.budget.div_ceil(2) };
    planner.budget -= share;
    let begin = || (FlowField::unflooded(level.grid(), flow.goal, flow.moves), level.grid.clone());
    let (field, grid) = flow.next.get_or_insert_with(begin);
    if field.advance(grid, &mut { share }) {
        flow.field = flow.next.take().map(|(field, grid)| (field, grid.fingerprint()));
    }
}

pub(super) fn follow_flow(
    level: Res<NavGrid>,
    time: Res<Time>,
    flow: Option<Res<FlowGoal>>,
    mut walkers: Query<(Entity, &mut Walker, &mut Transform, &mut FlowWalker)>,
    mut arrivals: MessageWriter<Arrived>,
) {
    let field = flow.as_ref().and_then(|flow| flow.field());
    let downhill = |walker: &Walker, grid: &Grid| match field
        .and_then(|field| field.next(grid, walker.cell))
    {
        Some(cell) if walker.is_on_the_way_to(cell) => {
            Some(Stride { to: center(walker.cell).midpoint(center(cell)), cell })
        }
        _ => walker.stride_to_center(),
    };
    for (entity, mut walker, mut transform, mut member) in &mut walkers {
        let stopped = walker.walk((&level, time.delta_secs_f64()), &mut transform, 1, downhill);
        let arrived = stopped && flow.as_ref().is_some_and(|flow| flow.goal == walker.cell);
        if arrived != member.arrived {
            member.arrived = arrived;
            arrivals.write_batch(arrived.then_some(Arrived { entity, cell: walker.cell }));
        }
    }
}
