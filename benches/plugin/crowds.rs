//! Walkers that avoid each other, beside the `dodgy_2d` crate on the same scenes.

use astar_lab::grid::{Cell, Grid, Moves, Terrain};
use astar_lab::plugin::{Avoidance, PathRequest, Walker};
use astar_lab::search::{Algorithm, Settings};
use bevy::prelude::*;

use crate::common::Fallible;
use crate::game::{FRAME_SECONDS, Frames, Game};
use crate::orca::Orca;

pub const RADIUS: f32 = 0.35;
pub const SPEED: f32 = 4.0;
const MAX_FRAMES: usize = 120 * 60;

/// Walkers that must each cross the middle column, which may be a wall with a door.
pub struct Crossing {
    name: &'static str,
    pub grid: Grid,
    /// The rows of the door.
    pub door: Option<[i32; 2]>,
    /// Each walker's start and goal.
    pub orders: Vec<[Cell; 2]>,
}

/// How a crowd fared.
#[derive(Default)]
struct Fared {
    across: usize,
    /// In cells.
    deepest_overlap: f32,
}

impl Crossing {
    /// `counts` walkers start on the left and on the right, and head for the mirrored cell.
    fn new(name: &'static str, side: i32, counts: [usize; 2], has_door: bool) -> Fallible<Self> {
        let middle = side / 2;
        let door = has_door.then_some([middle, middle + 1]);
        let is_wall = |at: Cell| at.x == middle && door.is_some_and(|door| !door.contains(&at.y));
        let terrain = |at| if is_wall(at) { Terrain::WALL } else { Terrain::FLOOR };
        let grid = Grid::from_fn(side as u32, side as u32, terrain)?;
        let rows = || (2..side - 2).step_by(2);
        let left = || (2..).step_by(2).flat_map(|x| rows().map(move |y| Cell::new(x, y)));
        let mirrored = |at: Cell| Cell::new(side - 1 - at.x, at.y);
        let starts = left().take(counts[0]).chain(left().map(mirrored).take(counts[1]));
        let orders = starts.map(|start| [start, mirrored(start)]).collect();
        Ok(Self { name, grid, door, orders })
    }

    pub fn middle(&self) -> f32 {
        (self.grid.width() / 2) as f32
    }

    /// Plays frames until all are three cells past the middle. `play_frame` gives the positions.
    fn watch(&self, mut play_frame: impl FnMut() -> Vec<Vec2>) -> Fared {
        let mut fared = Fared::default();
        for _ in 0..MAX_FRAMES {
            let mut positions = play_frame();
            let is_across = |(position, [_, goal]): &(&Vec2, &[Cell; 2])| {
                (position.x - self.middle()) * (goal.x as f32 - self.middle()).signum() > 3.0
            };
            fared.across = positions.iter().zip(&self.orders).filter(is_across).count();
            positions.sort_by(|a, b| a.x.total_cmp(&b.x));
            for (index, a) in positions.iter().enumerate() {
                for b in positions[index + 1..].iter().take_while(|b| b.x - a.x < 2.0 * RADIUS) {
                    fared.deepest_overlap =
                        fared.deepest_overlap.max(2.0 * RADIUS - a.distance(*b));
                }
            }
            if fared.across == self.orders.len() {
                break;
            }
        }
        fared
    }

    fn play_with_plugin(&self) -> (Fared, Frames) {
        let settings =
            Settings::default().with_moves(Moves::Eight).with_algorithm(Algorithm::Fastest);
        let mut game = Game::new(self.grid.clone());
        let spawn = |&[start, goal]: &[Cell; 2]| {
            let request = PathRequest::to(goal).with_settings(settings.clone());
            game.spawn(start, (Walker::new(SPEED), Avoidance::new(RADIUS), request))
        };
        let walkers: Vec<Entity> = self.orders.iter().map(spawn).collect();
        let fared = self.watch(|| {
            game.play_frame(|_| {});
            let transforms = walkers.iter().filter_map(|&walker| game.app.world().get(walker));
            transforms.map(|at: &Transform| at.translation.truncate()).collect()
        });
        (fared, game.frames)
    }

    fn play_with_peer(&self) -> (Fared, Frames) {
        let mut orca = Orca::new(self);
        let mut frames = Frames::default();
        let fared = self.watch(|| {
            frames.time(|| orca.step());
            orca.positions()
        });
        (fared, frames)
    }
}

pub fn report() -> Fallible<()> {
    println!("\nWalkers of radius {RADIUS}, at {SPEED} cells a second\n");
    println!("| scene | by | across | seconds | deepest overlap | median ms | 99th percentile |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for crossing in [
        Crossing::new("200 through a door", 61, [200, 0], true)?,
        Crossing::new("100 from each side of a door", 61, [100, 100], true)?,
        Crossing::new("1,000 from each side, in the open", 121, [1000, 1000], false)?,
    ] {
        let plays =
            [("plugin", crossing.play_with_plugin()), ("`dodgy_2d`", crossing.play_with_peer())];
        for (by, (fared, frames)) in plays {
            println!(
                "| {} | {by} | {} | {:.0} | {:.0}% | {:.2} | {:.2} |",
                crossing.name,
                fared.across,
                frames.count() as f32 * FRAME_SECONDS,
                fared.deepest_overlap / (2.0 * RADIUS) * 100.0,
                frames.percentile(50),
                frames.percentile(99),
            );
        }
    }
    Ok(())
}
