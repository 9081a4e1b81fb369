//! The move that one body wants to make, given what it has noticed of its neighbours.

use std::collections::{BTreeMap, HashSet};

use bevy::math::DVec2;

use super::body::{Body, Retreat, STUCK_TO_PUSH};
use crate::grid::{Cell, Grid, Moves};
use crate::plugin::nav_grid::{cell_of, center};

/// In cells: the gap within which a body steers round another, and within which they touch.
pub(super) const SIGHT: f64 = 0.7;
const TOUCH: f64 = 0.06;
/// A body stops when those who have taken its goal have held it up for so many cells: the first
/// figure where they are packed round the goal, the second farther out.
const HELD_UP_TO_STOP: [f64; 2] = [1.0, 8.0];
/// The share of the ground that a packed crowd covers.
const PACKING: f64 = 0.7;
/// The cells that a body may walk in one retreat.
const RETREAT_LENGTH: f64 = 2.0;
/// The longest chain of retreats. Without a limit, one could go round a crowd for ever.
const MAX_RETREAT_DEPTH: u8 = 3;
/// After each push that gained nothing, a body may overlap others by this much more of its radius,
/// since one that is wedged in a corner cannot retreat.
const SQUEEZE_STEP: f64 = 0.1;

/// What one body has noticed about its neighbours in one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    /// The direction that it wants to go in.
    pub direction: DVec2,
    /// The nearest body in its way that stands or comes towards it.
    obstacle: Option<Obstacle>,
    touches_taken_goal: bool,
    pusher: Option<Pusher>,
    /// Whether a moving body that goes first is right in front of it.
    is_in_a_queue: bool,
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

#[derive(Clone, Copy)]
struct Pusher {
    middle: DVec2,
    direction: DVec2,
    precedence: f64,
    /// That of its own retreat, or 0.
    depth: u8,
}

/// What the bodies know of the crowd as a whole.
#[derive(Default)]
pub(super) struct Crowd {
    /// For each goal, the square of the radius that those who rest at it would fill.
    areas: BTreeMap<Cell, f64>,
    /// Empty unless somebody is pushed.
    occupied: HashSet<Cell>,
}

impl Crowd {
    pub fn new(bodies: &[Body], surroundings: &[Surroundings]) -> Self {
        let mut crowd = Self::default();
        for body in bodies {
            if let Some(goal) = body.memory.rests_at() {
                *crowd.areas.entry(goal).or_default() += body.radius.powi(2) / PACKING;
            }
        }
        if surroundings.iter().any(|seen| seen.pusher.is_some()) {
            crowd.occupied.extend(bodies.iter().map(|body| cell_of(body.point)));
        }
        crowd
    }
}

impl Surroundings {
    pub fn new(body: &Body) -> Self {
        let to_target = body.heading.map_or(DVec2::ZERO, |heading| heading.target - body.point);
        Self { direction: to_target.normalize_or_zero(), ..Self::default() }
    }

    /// `body` notices `other`, which lies at `offset` from it, with `gap` between them.
    pub fn notice(
        &mut self,
        body: &Body,
        other: &Body,
        other_direction: DVec2,
        offset: DVec2,
        gap: f64,
    ) {
        if gap < TOUCH {
            self.touches_taken_goal |= other.takes_goal_of(body);
            let is_ahead = offset.dot(self.direction) > 0.0;
            self.is_in_a_queue |= is_ahead && other.heading.is_some() && other.goes_before(body);
            // One that is on its way gets out of the way soonest by going on.
            let is_free_to_go = self.direction.dot(other_direction) > 0.0;
            if let Some(heading) = other.heading
                && other.pushes(body)
                && other.memory.retreat.is_none_or(|retreat| retreat.depth < MAX_RETREAT_DEPTH)
                && !body.takes_goal_of(other)
                && offset.dot(other_direction) < 0.0
                && !is_free_to_go
                && body.memory.retreat.is_none()
                && self.pusher.is_none_or(|first| heading.remaining < first.precedence)
            {
                let precedence = heading.remaining;
                let depth = other.memory.retreat.map_or(0, |retreat| retreat.depth);
                self.pusher = Some(Pusher {
                    middle: other.middle(),
                    direction: other_direction,
                    precedence,
                    depth,
                });
            }
        }
        let Some(heading) = body.heading else { return };
        let is_standing = other.heading.is_none();
        if !is_standing && other_direction.dot(self.direction) > -0.3 || body.pushes(other) {
            return;
        }
        let reach = body.radius + other.radius;
        let ahead = offset.dot(self.direction);
        let aside = self.direction.perp_dot(offset) / (reach + TOUCH);
        let is_in_the_way = ahead > 0.0 && ahead - reach < heading.remaining && aside.abs() < 1.0;
        if is_in_the_way && self.obstacle.is_none_or(|nearest| gap < nearest.gap) {
            let direction = offset.normalize_or_zero();
            self.obstacle = Some(Obstacle { gap, aside, direction, is_standing });
        }
    }

    /// The move that `body` wants to make, of at most `stride` cells. It also notes its arrival.
    pub fn steer(&self, body: &mut Body, grid: &Grid, crowd: &Crowd, stride: f64) -> DVec2 {
        if let Some(pusher) = self.pusher {
            body.memory.retreat = pusher.retreat_of(body, grid, crowd);
        }
        let memory = &mut body.memory;
        if body.heading.is_none() || memory.pushes_for <= 0.0 && memory.stuck_for < STUCK_TO_PUSH {
            memory.squeeze = (memory.squeeze - SQUEEZE_STEP * stride).max(0.0);
        }
        if let Some(retreat) = &mut memory.retreat {
            let rest = center(retreat.to) - body.point;
            retreat.cells_left -= stride;
            memory.retreat.take_if(|retreat| retreat.cells_left <= 0.0 || rest.length() <= stride);
            return rest.clamp_length_max(stride);
        }
        let Some(heading) = body.heading else { return DVec2::ZERO };
        memory.stuck_for += stride;
        memory.pushes_for -= stride;
        // It tries steering and pushing by turns.
        if memory.stuck_for % (2.0 * STUCK_TO_PUSH) > STUCK_TO_PUSH && memory.pushes_for <= 0.0 {
            memory.pushes_for = STUCK_TO_PUSH;
            memory.side = -memory.side;
            if memory.stuck_for > 2.0 * STUCK_TO_PUSH && !self.is_in_a_queue {
                memory.squeeze = (memory.squeeze + SQUEEZE_STEP).min(1.0);
            }
        }
        let to_goal = center(heading.goal) - body.point;
        if heading.target == center(heading.goal) && to_goal.length() <= stride {
            memory.rest_point = Some(center(heading.goal));
            return to_goal;
        }
        if self.touches_taken_goal || cell_of(body.point) == heading.goal {
            memory.held_up_for += stride;
            let crowd_radius = crowd.areas.get(&heading.goal).map_or(0.0, |area| area.sqrt());
            let is_far_out = to_goal.length() > crowd_radius + 2.0 * (body.radius + TOUCH);
            if memory.held_up_for > HELD_UP_TO_STOP[usize::from(is_far_out)] {
                memory.rest_point = Some(body.point);
                return DVec2::ZERO;
            }
        }
        let Some(obstacle) = self.obstacle else {
            if memory.stuck_for <= stride {
                memory.side = 0.0;
            }
            return self.direction * stride;
        };
        // It keeps to one side of those that stand, or it would dither in the notch between two.
        if memory.side == 0.0 || !obstacle.is_standing {
            memory.side = if obstacle.aside > 0.05 { -1.0 } else { 1.0 };
        }
        let tangent = obstacle.direction.perp() * memory.side;
        let nearness = (1.0 - obstacle.gap / SIGHT).clamp(0.0, 1.0);
        let turn = if obstacle.is_standing { nearness } else { 0.6 * nearness };
        self.direction.lerp(tangent, turn).normalize_or_zero() * stride
    }
}

impl Pusher {
    /// The best cell next to `body` is away from the pusher, off its line, and empty.
    fn retreat_of(&self, body: &Body, grid: &Grid, crowd: &Crowd) -> Option<Retreat> {
        let own = cell_of(body.point);
        let is_free = |cell| !grid.under_walker(cell, body.memory.size).is_wall();
        let from_pusher = body.middle() - self.middle;
        let merit = |&cell: &Cell| {
            let step = center(cell) - body.point;
            let away = step.normalize_or_zero().dot(from_pusher.normalize_or_zero());
            let off_line = self.direction.perp_dot(from_pusher + step).abs();
            let is_empty = !crowd.occupied.contains(&cell);
            2.0 * away.min(0.2) + off_line.min(1.0) / 2.0 + f64::from(u8::from(is_empty))
        };
        let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| own.offset(dx, dy)));
        let to = around
            .filter(|&cell| cell != own && Moves::Eight.allows_step(own, cell, is_free))
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
        Some(Retreat {
            to,
            precedence: self.precedence + 0.5,
            depth: self.depth + 1,
            cells_left: RETREAT_LENGTH,
        })
    }
}
