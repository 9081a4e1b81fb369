//! The peer for avoidance: optimal reciprocal collision avoidance from the `dodgy_2d` crate. It is
//! given its neighbours from a grid of buckets, and its way through the door for nothing.

use std::borrow::Cow;

use astar_lab::grid::Cell;
use dodgy_2d::{Agent, AvoidanceOptions, Obstacle, Vec2};

use crate::crowds::{Crossing, RADIUS, SPEED};
use crate::game::FRAME_SECONDS;

const OPTIONS: AvoidanceOptions =
    AvoidanceOptions { obstacle_margin: RADIUS, time_horizon: 0.5, obstacle_time_horizon: 0.2 };
/// In cells: the side of a bucket, and how far an agent looks.
const SIGHT: f32 = 2.5;

pub struct Orca<'a> {
    crossing: &'a Crossing,
    agents: Vec<Agent>,
    walls: Vec<Cow<'static, Obstacle>>,
    buckets: Vec<Vec<usize>>,
    buckets_in_row: usize,
}

fn point(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32, cell.y as f32)
}

impl<'a> Orca<'a> {
    pub fn new(crossing: &'a Crossing) -> Self {
        // Agents that meet exactly head on would stop each other, so each is a little off its cell.
        let agent = |(&[start, _], index): (&[Cell; 2], u16)| Agent {
            position: point(start) + Vec2::from_angle(index.into()) * 0.05,
            velocity: Vec2::ZERO,
            radius: RADIUS,
            avoidance_responsibility: 1.0,
        };
        let wall = |[top, bottom]: [f32; 2]| {
            let [left, right] = [-0.5, 0.5].map(|side| crossing.middle() + side);
            let corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
            Cow::Owned(Obstacle::Closed { vertices: corners.map(Vec2::from).into() })
        };
        let spans =
            |[first, last]: [i32; 2]| [[-99.0, first as f32 - 0.5], [last as f32 + 0.5, 999.0]];
        let buckets_in_row = (crossing.grid.width() as f32 / SIGHT) as usize + 3;
        Self {
            crossing,
            agents: crossing.orders.iter().zip(0..).map(agent).collect(),
            walls: crossing.door.into_iter().flat_map(spans).map(wall).collect(),
            buckets: vec![Vec::new(); buckets_in_row.pow(2)],
            buckets_in_row,
        }
    }

    fn bucket_of(&self, position: Vec2) -> usize {
        let place = |along: f32| ((along / SIGHT) as usize + 1).min(self.buckets_in_row - 2);
        place(position.y) * self.buckets_in_row + place(position.x)
    }

    fn preferred_velocity(&self, position: Vec2, goal: Vec2) -> Vec2 {
        let middle = self.crossing.middle();
        let forwards = (goal.x - middle).signum();
        let past_middle = (position.x - middle) * forwards;
        let target = match self.crossing.door {
            Some([first, last]) if past_middle < 1.0 => {
                let y = position.y.clamp(first as f32, last as f32);
                let is_lined_up = (y - position.y).abs() < 0.2;
                Vec2::new(middle + if is_lined_up { 2.0 * forwards } else { -forwards }, y)
            }
            _ => goal,
        };
        ((target - position) / FRAME_SECONDS).clamp_length_max(SPEED)
    }

    pub fn step(&mut self) {
        self.buckets.iter_mut().for_each(Vec::clear);
        for index in 0..self.agents.len() {
            let bucket = self.bucket_of(self.agents[index].position);
            self.buckets[bucket].push(index);
        }
        let mut neighbours = Vec::new();
        let mut velocities = Vec::with_capacity(self.agents.len());
        for (index, agent) in self.agents.iter().enumerate() {
            let own = self.bucket_of(agent.position);
            let rows = [own - self.buckets_in_row, own, own + self.buckets_in_row];
            let near = rows.iter().flat_map(|row| self.buckets[row - 1..=row + 1].iter().flatten());
            let others = near.filter(|&&other| other != index).map(|&other| &self.agents[other]);
            let seen = others.filter(|other| other.position.distance(agent.position) < SIGHT);
            neighbours.clear();
            neighbours.extend(seen.map(Cow::Borrowed));
            let goal = point(self.crossing.orders[index][1]);
            velocities.push(agent.compute_avoiding_velocity(
                &neighbours,
                &self.walls,
                self.preferred_velocity(agent.position, goal),
                SPEED,
                FRAME_SECONDS,
                &OPTIONS,
            ));
        }
        for (agent, velocity) in self.agents.iter_mut().zip(velocities) {
            agent.velocity = velocity;
            agent.position += velocity * FRAME_SECONDS;
        }
    }

    pub fn positions(&self) -> Vec<bevy::math::Vec2> {
        self.agents.iter().map(|agent| agent.position.to_array().into()).collect()
    }
}
