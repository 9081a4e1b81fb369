//! One round body: where it heads, whether it is stuck, and who goes first.

use bevy::math::DVec2;
use bevy::reflect::Reflect;

use super::walls::slide;
use crate::grid::{Cell, Grid};
use crate::plugin::nav_grid::{cell_of, center};

/// A body that could have walked so many cells, and came no nearer its goal, is stuck. It then
/// pushes straight on for as many cells.
pub(super) const STUCK_TO_PUSH: f64 = 4.0;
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

/// A step to a neighbouring cell, out of the way of a body that pushes.
#[derive(Clone, Copy, Debug, Reflect)]
pub(super) struct Retreat {
    pub to: Cell,
    /// It goes just after the body that pushed it, so those in its own way retreat in turn.
    pub precedence: f64,
    /// 1 if it retreats from a body that is on its way, 2 from one that retreats from that, and so on.
    pub depth: u8,
    /// The cells that it may still walk for this.
    pub cells_left: f64,
}

/// What a body keeps from frame to frame.
#[derive(Clone, Copy, Debug, Default, Reflect)]
pub(super) struct Memory {
    /// The agent size of its last path.
    pub size: u8,
    goal: Option<Cell>,
    /// Where it arrived, if it has.
    pub rest_point: Option<DVec2>,
    least_remaining: f64,
    /// The cells that it could have walked since it last came nearer its goal.
    pub stuck_for: f64,
    /// The part of those in which it touched a body that has taken its goal.
    pub held_up_for: f64,
    /// The cells for which it will go on pushing.
    pub pushes_for: f64,
    /// The share of its radius by which it may overlap others.
    pub squeeze: f64,
    /// 1 or −1: the side on which it is passing what is in its way. 0 if nothing is.
    pub side: f64,
    pub retreat: Option<Retreat>,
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
    pub radius: f64,
    pub speed: f64,
    pub memory: Memory,
    /// `None` while it stands.
    pub heading: Option<Heading>,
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
                    retreat: memory.retreat,
                    squeeze: memory.squeeze,
                    ..Memory::default()
                };
            } else if remaining < memory.least_remaining - PROGRESS {
                memory.least_remaining = remaining;
                memory.stuck_for = 0.0;
                memory.held_up_for = 0.0;
            }
        }
        let own = heading.filter(|_| memory.rest_point.is_none());
        let retreat = memory.retreat.map(|Retreat { to, precedence, .. }| Heading {
            target: center(to),
            goal: to,
            remaining: precedence,
        });
        self.heading = retreat.or(own).filter(|_| self.speed > 0.0);
    }

    pub fn middle(&self) -> DVec2 {
        self.point + f64::from(self.memory.size - 1) / 2.0
    }

    /// The least distance between the two middles.
    pub fn reach(&self, other: &Self) -> f64 {
        let squeezed = |body: &Self| body.radius * body.memory.squeeze;
        self.radius + other.radius - squeezed(self).max(squeezed(other))
    }

    pub fn terrain_cost(&self, grid: &Grid) -> f64 {
        grid.under_walker(cell_of(self.point), self.memory.size).cost().unwrap_or(1).into()
    }

    pub fn shift(&mut self, grid: &Grid, by: DVec2) {
        self.point =
            slide(grid, self.memory.size, self.radius, self.point, by.clamp_length_max(0.45));
    }

    /// Whether `other` must keep out of its way. Of two equal ones, neither goes first.
    pub fn goes_before(&self, other: &Self) -> bool {
        match (self.heading, other.heading) {
            (Some(own), Some(others)) => own.remaining < others.remaining,
            (Some(_), None) => self.can_push(other),
            (None, Some(_)) => !other.can_push(self),
            (None, None) => false,
        }
    }

    fn can_push(&self, other: &Self) -> bool {
        (self.memory.pushes_for > 0.0 || self.memory.retreat.is_some()) && other.speed > 0.0
    }

    pub fn pushes(&self, other: &Self) -> bool {
        self.heading.is_some() && self.can_push(other) && self.goes_before(other)
    }

    /// Whether it stands on the other body's goal, or has arrived for the same goal.
    pub fn takes_goal_of(&self, other: &Self) -> bool {
        self.heading.is_none()
            && other.heading.is_some_and(|Heading { goal, .. }| {
                let goal_middle = center(goal) + (other.middle() - other.point);
                let covers_goal = self.middle().distance(goal_middle) < self.radius + other.radius;
                self.memory.rests_at() == Some(goal) || covers_goal
            })
    }
}
