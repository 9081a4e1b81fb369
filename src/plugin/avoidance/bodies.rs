//! Round bodies that head for targets, steer round each other, and are pushed apart.
//!
//! Overlaps are removed by moving the bodies, as in position-based dynamics (Müller and others,
//! 2007). Deadlock is avoided by a strict order of precedence: the body with less of its way left
//! goes first. It may push those after it, and they never press on it.

use bevy::math::DVec2;
use bevy::reflect::Reflect;

use super::neighbours::Neighbours;
use super::walls::slide;
use crate::grid::{Cell, Grid};
use crate::plugin::nav_grid::{cell_of, center};

/// In cells: the gap within which a body steers round another, and within which they touch.
const SIGHT: f64 = 0.7;
const TOUCH: f64 = 0.06;
/// The passes over all pairs that push overlapping bodies apart, at most.
const MAX_PASSES: usize = 12;
/// In cells: an overlap that needs no further pass.
const SMALL_OVERLAP: f64 = 0.02;
/// The share of an overlap by which the body that goes first gives way.
const FIRST_GIVES_WAY: f64 = 0.15;
/// A body that could have walked so many cells, and came no nearer its goal, is stuck. It then
/// stops if its goal is taken, and later pushes those that stand in its way.
const STUCK_TO_STOP: f64 = 1.5;
const STUCK_TO_PUSH: f64 = 5.0;
/// In cells: how much nearer its goal a body must get for that to count.
const PROGRESS: f64 = 0.15;
/// A body that has arrived sets off again if it is moved so many cells.
const REST_DISTANCE: f64 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Heading {
    /// The point to go straight for.
    pub target: DVec2,
    /// Where its way ends.
    pub goal: Cell,
    /// The length of that way, in cells.
    pub remaining: f64,
}

/// What a body keeps from frame to frame.
#[derive(Clone, Copy, Debug, Default, Reflect)]
pub(super) struct Memory {
    /// The agent size of its last path.
    pub size: u8,
    goal: Option<Cell>,
    /// Where it arrived, if it has.
    rest_point: Option<DVec2>,
    least_remaining: f64,
    /// The cells that it could have walked since it last came nearer its goal.
    stuck_for: f64,
    /// 1 or −1: the side on which it is passing what is in its way. 0 if nothing is.
    side: f64,
}

impl Memory {
    /// The goal at which it has arrived.
    pub fn rests_at(&self) -> Option<Cell> {
        self.rest_point.and(self.goal)
    }
}

pub(super) struct Body {
    /// Its map point. For a large walker, that is of its top left cell.
    pub point: DVec2,
    radius: f64,
    pub speed: f64,
    pub memory: Memory,
    /// `None` while it stands.
    heading: Option<Heading>,
    pub walked: f64,
}

impl Body {
    pub fn new(point: DVec2, radius: f64, speed: f64, memory: Memory) -> Self {
        let memory = Memory { size: memory.size.max(1), ..memory };
        // `max` also turns NaN into a number.
        let radius = radius.max(0.0).min(Grid::MAX_WALKER_SIZE.into());
        Self { point, radius, speed: speed.max(0.0), memory, heading: None, walked: 0.0 }
    }

    pub fn head_for(&mut self, heading: Option<Heading>) {
        let memory = &mut self.memory;
        memory.rest_point.take_if(|rest| rest.distance(self.point) > REST_DISTANCE);
        if let Some(Heading { goal, remaining, .. }) = heading {
            // A much longer way than before means that it was moved, or has a new path.
            if memory.goal != Some(goal) || remaining > memory.least_remaining + STUCK_TO_PUSH {
                *memory = Memory {
                    size: memory.size,
                    goal: Some(goal),
                    least_remaining: remaining,
                    ..Memory::default()
                };
            } else if remaining < memory.least_remaining - PROGRESS {
                memory.least_remaining = remaining;
                memory.stuck_for = 0.0;
            }
        }
        self.heading = heading.filter(|_| memory.rest_point.is_none() && self.speed > 0.0);
    }

    fn middle(&self) -> DVec2 {
        self.point + f64::from(self.memory.size - 1) / 2.0
    }

    fn shift(&mut self, grid: &Grid, by: DVec2) {
        self.point =
            slide(grid, self.memory.size, self.radius, self.point, by.clamp_length_max(0.45));
    }

    /// Whether `other` must keep out of its way. Of two equal ones, neither goes first.
    fn goes_before(&self, other: &Self) -> bool {
        let precedence =
            |body: &Self| body.heading.map_or(f64::NEG_INFINITY, |heading| heading.remaining);
        match (self.heading, other.heading) {
            (Some(_), None) => self.can_push(other),
            (None, Some(_)) => !other.can_push(self),
            _ => precedence(self) < precedence(other),
        }
    }

    fn can_push(&self, standing: &Self) -> bool {
        self.memory.stuck_for > STUCK_TO_PUSH && standing.speed > 0.0
    }

    /// Whether it stands on this body's goal, or has arrived for the same goal.
    fn takes_goal_of(&self, other: &Self) -> bool {
        other.heading.is_some_and(|Heading { goal, .. }| {
            let goal_middle = center(goal) + (other.middle() - other.point);
            let covers_goal = self.middle().distance(goal_middle) < self.radius + other.radius;
            self.heading.is_none() && (self.memory.rests_at() == Some(goal) || covers_goal)
        })
    }
}

/// What one body has noticed about its neighbours in one step.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// The direction that it wants to go in, and then its move.
    motion: DVec2,
    /// The nearest body in its way that stands or comes towards it.
    obstacle: Option<Obstacle>,
    touches_taken_goal: bool,
}

#[derive(Clone, Copy)]
struct Obstacle {
    gap: f64,
    /// How far its centre lies to one side of the line ahead, from −1 to 1.
    aside: f64,
    /// The direction to it.
    direction: DVec2,
    is_standing: bool,
}

/// The memory that the steps reuse.
#[derive(Default)]
pub struct Simulation {
    neighbours: Neighbours,
    surroundings: Vec<Surroundings>,
}

impl Simulation {
    pub(super) fn step(
        &mut self,
        bodies: &mut [Body],
        grid: &Grid,
        seconds: f64,
        longest_move: f64,
    ) {
        let circles: Vec<_> = bodies.iter().map(|body| (body.middle(), body.radius)).collect();
        self.neighbours.find(&circles, SIGHT);
        let direction = |body: &Body| {
            body.heading.map_or(DVec2::ZERO, |to| (to.target - body.point).normalize_or_zero())
        };
        self.surroundings.clear();
        self.surroundings.extend(
            bodies
                .iter()
                .map(|body| Surroundings { motion: direction(body), ..Surroundings::default() }),
        );
        self.look_around(bodies);
        for (body, surroundings) in bodies.iter_mut().zip(&mut self.surroundings) {
            let terrain = f64::from(
                grid.under_walker(cell_of(body.point), body.memory.size).cost().unwrap_or(1),
            );
            let stride = (body.speed * seconds / terrain).min(longest_move);
            surroundings.motion = steer(body, surroundings, stride);
        }
        self.give_way(bodies);
        for (body, surroundings) in bodies.iter_mut().zip(&self.surroundings) {
            if surroundings.motion != DVec2::ZERO {
                let before = body.point;
                body.shift(grid, surroundings.motion);
                let terrain =
                    grid.under_walker(cell_of(body.point), body.memory.size).cost().unwrap_or(1);
                body.walked += before.distance(body.point) * f64::from(terrain);
            }
        }
        for _ in 0..MAX_PASSES {
            if self.push_apart(bodies, grid) < SMALL_OVERLAP {
                break;
            }
        }
    }

    /// Each pair of neighbours, both ways round.
    fn both_ways(pairs: &[(u32, u32)]) -> impl Iterator<Item = (usize, usize)> {
        pairs.iter().flat_map(|&(a, b)| [(a as usize, b as usize), (b as usize, a as usize)])
    }

    fn look_around(&mut self, bodies: &[Body]) {
        for (own, other) in Self::both_ways(&self.neighbours.pairs) {
            let other_motion = self.surroundings[other].motion;
            let seen = &mut self.surroundings[own];
            let body = &bodies[own];
            let other = &bodies[other];
            let Some(heading) = body.heading else { continue };
            let offset = other.middle() - body.middle();
            let reach = body.radius + other.radius;
            let gap = offset.length() - reach;
            seen.touches_taken_goal |= gap < TOUCH && other.takes_goal_of(body);
            let is_standing = other.heading.is_none();
            let ahead = offset.dot(seen.motion);
            let aside = seen.motion.perp_dot(offset) / (reach + TOUCH);
            let is_in_the_way =
                ahead > 0.0 && ahead - reach < heading.remaining && aside.abs() < 1.0;
            let must_be_passed = if is_standing {
                !body.can_push(other)
            } else {
                other_motion.dot(seen.motion) < -0.3
            };
            if is_in_the_way
                && must_be_passed
                && seen.obstacle.is_none_or(|nearest| gap < nearest.gap)
            {
                seen.obstacle = Some(Obstacle {
                    gap,
                    aside,
                    direction: offset.normalize_or_zero(),
                    is_standing,
                });
            }
        }
    }

    /// Takes out of each move what would press on a body that goes first.
    fn give_way(&mut self, bodies: &[Body]) {
        for is_last_pass in [false, true] {
            for (own, other) in Self::both_ways(&self.neighbours.pairs) {
                let body = &bodies[own];
                let first = &bodies[other];
                if body.heading.is_none() || !first.goes_before(body) {
                    continue;
                }
                let offset = first.middle() - body.middle();
                let distance = offset.length();
                let towards = offset / distance.max(1e-9);
                let retreat = self.surroundings[other].motion.dot(towards).max(0.0);
                let room = (distance - body.radius - first.radius + retreat).max(0.0);
                let motion = &mut self.surroundings[own].motion;
                let approach = motion.dot(towards);
                if approach > room + 1e-9 {
                    // It slides along the first body that it meets, and stops between two.
                    *motion = if is_last_pass {
                        *motion * (room / approach)
                    } else {
                        *motion - towards * (approach - room)
                    };
                }
            }
        }
    }

    /// Returns the largest overlap that it met.
    fn push_apart(&self, bodies: &mut [Body], grid: &Grid) -> f64 {
        let mut largest: f64 = 0.0;
        for &(a, b) in &self.neighbours.pairs {
            let Ok([first, second]) = bodies.get_disjoint_mut([a as usize, b as usize]) else {
                continue;
            };
            let offset = second.middle() - first.middle();
            let reach = first.radius + second.radius;
            let is_pinned = first.speed == 0.0 && second.speed == 0.0;
            if offset.length_squared() >= (reach - 1e-3).max(0.0).powi(2) || is_pinned {
                continue;
            }
            let overlap = reach - offset.length();
            largest = largest.max(overlap);
            // Bodies on one spot part in a direction that differs from pair to pair.
            let scatter = || {
                DVec2::new(f64::from((a * 7 + b) % 11) - 5.1, f64::from((a + b * 5) % 13) - 6.1)
                    .normalize()
            };
            let push = offset.try_normalize().unwrap_or_else(scatter) * overlap;
            let (leader, follower, push) =
                if second.speed == 0.0 || first.speed > 0.0 && second.goes_before(first) {
                    (second, first, -push)
                } else {
                    (first, second, push)
                };
            let share = match leader.heading {
                _ if leader.speed == 0.0 => 0.0,
                _ if !leader.goes_before(follower) => 0.5,
                Some(_) => FIRST_GIVES_WAY,
                None => 0.0,
            };
            let before = follower.point;
            follower.shift(grid, push * (1.0 - share));
            // What a wall kept the follower from making up, the leader must.
            let left = overlap - (follower.point - before).dot(push) / overlap;
            if leader.speed > 0.0 && left > 1e-6 {
                leader.shift(grid, -push * (left / overlap));
            }
        }
        largest
    }
}

/// The move that a body wants to make, of at most `stride` cells. It also notes its arrival.
fn steer(body: &mut Body, seen: &Surroundings, stride: f64) -> DVec2 {
    let Some(heading) = body.heading else { return DVec2::ZERO };
    let memory = &mut body.memory;
    memory.stuck_for += stride;
    let to_goal = center(heading.goal) - body.point;
    if heading.target == center(heading.goal) && to_goal.length() <= stride {
        memory.rest_point = Some(center(heading.goal));
        return to_goal;
    }
    if seen.touches_taken_goal && memory.stuck_for > STUCK_TO_STOP {
        memory.rest_point = Some(body.point);
        return DVec2::ZERO;
    }
    let Some(obstacle) = seen.obstacle else {
        if memory.stuck_for <= stride {
            memory.side = 0.0;
        }
        return seen.motion * stride;
    };
    // It keeps to one side of those that stand, or it would dither in the notch between two.
    if memory.side == 0.0 || !obstacle.is_standing {
        memory.side = if obstacle.aside > 0.05 { -1.0 } else { 1.0 };
    }
    let tangent = obstacle.direction.perp() * memory.side;
    let nearness = (1.0 - obstacle.gap / SIGHT).clamp(0.0, 1.0);
    let turn = if obstacle.is_standing { nearness } else { 0.6 * nearness };
    seen.motion.lerp(tangent, turn).normalize_or_zero() * stride
}
