//! One step of a crowd: each body steers, gives way, moves, and is pushed out of any overlap.
//!
//! Overlaps are removed by moving the bodies, as in position-based dynamics (Müller and others,
//! 2007). Deadlock is avoided by an order of precedence: the body with less of its way left goes
//! first. When it is stuck, those in its way retreat and inherit its precedence, as in the priority
//! inheritance of Okumura and others (2019).

use bevy::math::DVec2;

use super::body::Body;
use super::neighbours::Neighbours;
use super::steering::{Crowd, SIGHT, Surroundings};
use crate::grid::Grid;

/// The passes over all pairs that push overlapping bodies apart, at most. Precedence counts only
/// in the first few, so that a body is not crushed between two that go before it.
const MAX_PASSES: usize = 16;
const PASSES_WITH_PRECEDENCE: usize = 4;
/// In cells: an overlap that needs no further pass.
const SMALL_OVERLAP: f64 = 0.02;
/// The share of an overlap by which the body that goes first gives way.
const FIRST_GIVES_WAY: f64 = 0.15;

/// The memory that the steps reuse.
#[derive(Default)]
pub struct Simulation {
    neighbours: Neighbours,
    /// The pairs of neighbours that may touch in this step.
    close_pairs: Vec<(u32, u32)>,
    /// These two have an item for each body.
    surroundings: Vec<Surroundings>,
    moves: Vec<DVec2>,
}

impl Simulation {
    pub(super) fn step(
        &mut self,
        bodies: &mut [Body],
        grid: &Grid,
        seconds: f64,
        longest_move: f64,
    ) {
        let stride = |body: &Body| (body.speed * seconds).min(longest_move);
        self.look_around(bodies, bodies.iter().map(stride).fold(0.0, f64::max));
        let crowd = Crowd::new(bodies, &self.surroundings);
        self.moves.clear();
        for (body, surroundings) in bodies.iter_mut().zip(&self.surroundings) {
            let stride = (body.speed * seconds / body.terrain_cost(grid)).min(longest_move);
            self.moves.push(surroundings.steer(body, grid, &crowd, stride));
        }
        self.give_way(bodies);
        for (body, &by) in bodies.iter_mut().zip(&self.moves).filter(|(_, by)| **by != DVec2::ZERO)
        {
            let before = body.point;
            body.shift(grid, by);
            body.walked += before.distance(body.point) * body.terrain_cost(grid);
        }
        for pass in 0..MAX_PASSES {
            if self.push_apart(bodies, grid, pass < PASSES_WITH_PRECEDENCE) < SMALL_OVERLAP {
                break;
            }
        }
    }

    fn look_around(&mut self, bodies: &[Body], longest_move: f64) {
        let circles: Vec<_> = bodies.iter().map(|body| (body.middle(), body.radius)).collect();
        self.neighbours.find(&circles, SIGHT);
        self.surroundings.clear();
        self.surroundings.extend(bodies.iter().map(Surroundings::new));
        self.close_pairs.clear();
        for &(a, b) in &self.neighbours.pairs {
            let Ok([seen_by_a, seen_by_b]) =
                self.surroundings.get_disjoint_mut([a as usize, b as usize])
            else {
                continue;
            };
            let [first, second] = [a, b].map(|index| &bodies[index as usize]);
            let offset = second.middle() - first.middle();
            let gap = offset.length() - first.radius - second.radius;
            seen_by_a.notice(first, second, seen_by_b.direction, offset, gap);
            seen_by_b.notice(second, first, seen_by_a.direction, -offset, gap);
            // Each may move, and then be pushed as far again.
            if gap < 4.0 * longest_move + SMALL_OVERLAP {
                self.close_pairs.push((a, b));
            }
        }
    }

    /// Takes out of each move what would press on a body that goes first.
    fn give_way(&mut self, bodies: &[Body]) {
        for is_last_pass in [false, true] {
            let both_ways = self.close_pairs.iter().flat_map(|&(a, b)| [[a, b], [b, a]]);
            for [own, other] in both_ways.map(|pair| pair.map(|index| index as usize)) {
                let body = &bodies[own];
                let first = &bodies[other];
                if body.heading.is_none() || !first.goes_before(body) {
                    continue;
                }
                let offset = first.middle() - body.middle();
                let distance = offset.length();
                let towards = offset / distance.max(1e-9);
                let retreat = self.moves[other].dot(towards).max(0.0);
                let room = (distance - body.radius - first.radius + retreat).max(0.0);
                let motion = &mut self.moves[own];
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
    fn push_apart(&self, bodies: &mut [Body], grid: &Grid, has_precedence: bool) -> f64 {
        let mut largest: f64 = 0.0;
        for &(a, b) in &self.close_pairs {
            let Ok([first, second]) = bodies.get_disjoint_mut([a as usize, b as usize]) else {
                continue;
            };
            let offset = second.middle() - first.middle();
            let reach = first.reach(second);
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
                _ if !has_precedence || !leader.goes_before(follower) => 0.5,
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
