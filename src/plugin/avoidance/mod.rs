//! Walkers that keep clear of each other.
//!
//! This file joins the entities to the simulation in `simulation.rs`: it tells each body where to
//! head, and decides when it has arrived.

mod body;
mod neighbours;
mod simulation;
mod steering;
mod walls;

use std::collections::BTreeMap;

use bevy::ecs::query::QueryData;
use bevy::math::DVec2;
use bevy::prelude::*;
use body::{Body, Heading, Memory};
use simulation::Simulation;

use super::flow::Flows;
use super::layer::{Grids, LayerId, Location, Place};
use super::nav_grid::{cell_of, center};
use super::walker::Arrivals;
use super::{Arrived, FlowWalker, NavPath, PathRequest, Walker};
use crate::grid::{Cell, Grid, Moves, crossed_cells};
use crate::search::FlowField;

/// The cells that a body may move in one step of the simulation, and the most steps in a frame.
const LONGEST_STEP: f64 = 0.25;
const MAX_STEPS: f64 = 8.0;
/// How many cells of its path or flow field a walker looks ahead.
const LOOK_AHEAD: usize = 3;
/// A walker that is pushed farther than this from its path is given a new one.
const LOST_DISTANCE: u64 = 6;

/// Gives a [`Walker`] a round body, which keeps clear of walls and of the other bodies on its grid.
///
/// It steers round those that stand still, and pushes one aside only if there is no other way;
/// never one whose speed is 0. Where two meet, the one nearer its goal goes first. If its goal is
/// taken, it arrives as near as it can get, and stays there.
///
/// ```
/// use astar_lab::grid::Cell;
/// use astar_lab::plugin::{Avoidance, PathRequest, Walker};
/// use bevy::prelude::*;
///
/// fn spawn_soldier(mut commands: Commands) {
///     commands.spawn((Walker::new(4.0), Avoidance::new(0.35), PathRequest::to(Cell::new(6, 1))));
/// }
/// # bevy::ecs::system::assert_is_system(spawn_soldier);
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone, Debug)]
#[non_exhaustive]
pub struct Avoidance {
    /// In cells. It should be at most half of the walker's agent size.
    pub radius: f32,
    memory: Memory,
}

impl Avoidance {
    /// A body with this radius, in cells.
    pub fn new(radius: f32) -> Self {
        Self { radius, memory: Memory::default() }
    }
}

/// Whether a body can go straight between two cells, over no terrain dearer than `dearest`.
fn is_clear(grid: &Grid, size: u8, from: Cell, to: Cell, dearest: u8) -> bool {
    let is_free = |cell| !grid.under_walker(cell, size).is_wall();
    let mut last = from;
    crossed_cells(from, to).all(|cell| {
        let before = std::mem::replace(&mut last, cell);
        Moves::Eight.allows_step(before, cell, is_free)
            && grid.under_walker(cell, size).0 <= dearest
    })
}

impl NavPath {
    /// Follows a body in `cell` along the path, and returns the index in the route to head for.
    /// `None` if the body has been pushed too far from the path.
    pub(super) fn look_ahead(&mut self, grid: &Grid, cell: Cell) -> Option<usize> {
        if !grid.contains(cell) {
            return None;
        }
        let steps = &self.route.steps;
        let distance = |index: usize| steps[index].cell.distance_squared(cell);
        let around =
            self.reached.saturating_sub(LOOK_AHEAD)..=self.usable_to.min(self.reached + LOOK_AHEAD);
        let dearest = around
            .clone()
            .map(|index| grid.under_walker(steps[index].cell, self.size()).0)
            .max()?;
        let can_reach = |&index: &usize| match distance(index) {
            0 => true,
            1 | 2 if self.route.can_step(grid, cell, steps[index].cell) => true,
            far => {
                far <= LOST_DISTANCE.pow(2)
                    && is_clear(grid, self.size(), cell, steps[index].cell, dearest)
            }
        };
        let target = around.clone().rfind(can_reach)?;
        let nearest = (*around.start()..=target).rev().min_by_key(|&index| distance(index))?;
        if nearest != self.reached {
            self.move_to(nearest);
        }
        Some(target)
    }

    fn heading(&mut self, grid: &Grid, point: DVec2) -> Option<Heading> {
        let index =
            self.look_ahead(grid, cell_of(point)).filter(|_| self.check(grid))?.min(self.usable_to);
        let target = center(self.route.steps[index].cell);
        let remaining = point.distance(target) + (self.route.last() - index) as f64;
        Some(Heading { target, goal: self.route.steps[self.usable_to].cell, remaining })
    }
}

fn flow_heading(field: &FlowField, grid: &Grid, point: DVec2) -> Option<Heading> {
    let cell = cell_of(point);
    let mut target = cell;
    let mut dearest = grid.get(cell).0;
    for step in 0..LOOK_AHEAD {
        let Some(next) = field.next(grid, target) else { break };
        dearest = dearest.max(grid.get(next).0);
        if step > 0 && !is_clear(grid, 1, cell, next, dearest) {
            break;
        }
        target = next;
    }
    let remaining = field.cost(target)?.as_f64() + point.distance(center(target));
    Some(Heading { target: center(target), goal: field.goal(), remaining })
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Mover {
    entity: Entity,
    walker: &'static mut Walker,
    avoidance: &'static mut Avoidance,
    transform: &'static mut Transform,
    location: &'static Location,
    path: Option<&'static mut NavPath>,
    request: Option<Ref<'static, PathRequest>>,
    flow: Option<&'static mut FlowWalker>,
}

impl MoverItem<'_, '_> {
    fn body(&self) -> Body {
        let mut memory = self.avoidance.memory;
        if let Some(path) = &self.path {
            memory.size = path.size();
        }
        Body::new(self.walker.point, self.avoidance.radius.into(), self.walker.speed.into(), memory)
    }

    fn heading(&mut self, grid: &Grid, field: Option<&FlowField>, point: DVec2) -> Option<Heading> {
        if self.flow.is_some() {
            return flow_heading(field?, grid, point);
        }
        let path = self.path.as_mut().filter(|path| !path.is_withdrawn(self.request.as_deref()))?;
        path.bypass_change_detection().heading(grid, point)
    }

    fn finish(
        &mut self,
        body: &Body,
        place: &Place,
        flow_goal: Option<Cell>,
        seconds: f64,
        arrivals: &mut Arrivals,
    ) {
        let before = self.walker.point;
        self.walker.point = body.point;
        self.walker.cell =
            if body.point == before { self.walker.cell } else { cell_of(body.point) };
        self.walker.walked += body.walked;
        self.walker.finish_move(before, seconds, &place.placement, &mut self.transform);
        self.avoidance.bypass_change_detection().memory = body.memory;
        let arrived = Arrived { entity: self.entity, cell: self.walker.cell };
        let arrived_at = body.memory.rests_at();
        if let Some(member) = &mut self.flow {
            let arrived_at = arrived_at.filter(|&goal| Some(goal) == flow_goal);
            if member.arrived_at != arrived_at {
                member.arrived_at = arrived_at;
                arrivals.messages.write_batch(arrived_at.map(|_| arrived));
            }
        } else if let Some(path) = self.path.as_mut().filter(|path| Some(path.end()) == arrived_at)
        {
            arrivals.at_end_of(path, self.request.as_ref(), arrived);
        }
    }
}

pub(super) fn move_bodies(
    grids: Grids,
    flows: Res<Flows>,
    time: Res<Time>,
    mut arrivals: Arrivals,
    mut movers: Query<Mover>,
    mut simulation: Local<Simulation>,
) {
    let mut layers: BTreeMap<LayerId, Vec<MoverItem>> = BTreeMap::new();
    for mut mover in &mut movers {
        if let Some((place, _)) = grids.of(mover.location) {
            mover.walker.locate(mover.transform.translation, &place.placement);
            layers.entry(place.layer).or_default().push(mover);
        }
    }
    let seconds = time.delta_secs_f64();
    for (layer, mut movers) in layers {
        let Some(grid) = grids.get(layer) else { continue };
        let (flow_goal, field) = flows.get(layer).unzip();
        // The result must not depend on the order of the entities.
        movers.sort_by_cached_key(|mover| {
            (mover.walker.point.y.to_bits(), mover.walker.point.x.to_bits())
        });
        let mut bodies: Vec<Body> = movers.iter().map(MoverItem::body).collect();
        let farthest = bodies.iter().map(|body| body.speed * seconds).fold(0.0, f64::max);
        let steps = (farthest / LONGEST_STEP).ceil().clamp(1.0, MAX_STEPS);
        for _ in 0..if seconds > 0.0 { steps as usize } else { 0 } {
            for (body, mover) in bodies.iter_mut().zip(&mut movers) {
                body.head_for(mover.heading(grid, field.flatten(), body.point));
            }
            simulation.step(&mut bodies, grid, seconds / steps, LONGEST_STEP);
        }
        for (body, mut mover) in bodies.iter().zip(movers) {
            if let Some((place, _)) = grids.of(mover.location) {
                mover.finish(body, place, flow_goal, seconds, &mut arrivals);
            }
        }
    }
}
