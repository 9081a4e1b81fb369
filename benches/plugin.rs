//! The plugin's frame time for 1,000 walkers, each with its own goal, at the default budget.
//!
//! ```text
//! cargo bench --no-default-features --features bevy --bench plugin
//! ```
//!
//! All ask in the first frame, and each asks again when it arrives. A game is deterministic, so it
//! is played several times and each frame counts at its best: a slow frame is then the plugin's.

mod common;

use std::time::Duration;

use astar_lab::generate::{Generator, Style};
use astar_lab::grid::{Cell, Grid, Moves, Terrain};
use astar_lab::plugin::{
    Arrived, NavGrid, NavPath, NavigationPlugin, PathFailure, PathRequest, Walker,
};
use astar_lab::search::{Algorithm, FlowField, Settings};
use bevy::prelude::*;
use common::{Stopwatch, peak_megabytes};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const SIDE: u32 = 512;
const WALKERS: usize = 1000;
const FRAMES: usize = 600;
const PLAYS: usize = 3;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// One play of a game.
struct Record {
    milliseconds: Vec<f64>,
    /// Paths and failures that were handed out.
    answers: usize,
}

fn main() -> Fallible<()> {
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    println!("{WALKERS} walkers on {SIDE}×{SIDE}, 8 moves, {FRAMES} frames\n");
    println!("| map | algorithm | edits a frame | median ms | worst ms | answers a frame |");
    println!("|---|---|--:|--:|--:|--:|");
    for style in [Style::Rooms, Style::Caves, Style::Scatter, Style::Maze] {
        let map = Generator::new(style).with_seed(1).generate(SIDE, SIDE)?;
        let field = FlowField::new(&map.grid, map.start, Moves::Eight);
        let floor: Vec<Cell> = map.grid.cells().filter(|&at| field.cost(at).is_some()).collect();
        for (algorithm, edits) in
            [(Algorithm::AStar, 0), (Algorithm::AStar, 1), (Algorithm::JumpPoint, 0)]
        {
            let settings = Settings::default().with_moves(Moves::Eight).with_algorithm(algorithm);
            let plays = [(); PLAYS].map(|()| play(&map.grid, &floor, &settings, edits));
            if plays.iter().any(|play| play.answers == 0 || play.answers != plays[0].answers) {
                return Err("the plays of one game differ, or nobody was answered".into());
            }
            let times = |frame: usize| plays.iter().map(move |play| play.milliseconds[frame]);
            let mut frames: Vec<f64> =
                (0..FRAMES).map(|frame| times(frame).fold(f64::INFINITY, f64::min)).collect();
            frames.sort_by(f64::total_cmp);
            let median = frames[FRAMES / 2];
            let worst = frames[FRAMES - 1];
            let rate = plays[0].answers as f64 / FRAMES as f64;
            println!("| {style} | {algorithm} | {edits} | {median:.2} | {worst:.2} | {rate:.2} |");
        }
    }
    println!("\nPeak memory: {} MB", peak_megabytes());
    Ok(())
}

/// An edit puts a wall on a cell of `floor`, and takes away the one before it.
fn play(grid: &Grid, floor: &[Cell], settings: &Settings, edits: usize) -> Record {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut draw = || floor[random.random_range(0..floor.len())];
    let request = |goal| PathRequest::to(goal).with_settings(settings.clone());
    let level = NavGrid::new(grid.clone(), 1.0, Vec2::ZERO);
    let mut app = App::new();
    app.add_plugins(NavigationPlugin).init_resource::<Time>().insert_resource(level.clone());
    // Bevy builds its schedules in the first update.
    app.update();
    for _ in 0..WALKERS {
        let place = Transform::from_translation(level.center_of(draw()).extend(0.0));
        app.world_mut().spawn((place, Walker::new(20.0), request(draw())));
    }
    drop(level);

    let mut record = Record { milliseconds: Vec::with_capacity(FRAMES), answers: 0 };
    let mut wall = draw();
    for _ in 0..FRAMES {
        let before = app.world_mut().increment_change_tick();
        app.world_mut().resource_mut::<Time>().advance_by(Duration::from_secs(1) / 60);
        let began = Stopwatch::start();
        for _ in 0..edits {
            let mut level = app.world_mut().resource_mut::<NavGrid>();
            level.grid_mut().set(wall, Terrain::FLOOR);
            wall = draw();
            level.grid_mut().set(wall, Terrain::WALL);
        }
        app.update();
        record.milliseconds.push(began.seconds() * 1e3);

        let world = app.world_mut();
        let now = world.change_tick();
        let mut answers = world.query::<AnyOf<(Ref<NavPath>, Ref<PathFailure>)>>();
        let stamps = answers.iter(world).filter_map(|(path, failure)| {
            path.map(|path| path.last_changed()).or(failure.map(|failure| failure.last_changed()))
        });
        record.answers += stamps.filter(|stamp| stamp.is_newer_than(before, now)).count();
        let arrivals: Vec<Arrived> = world.resource_mut::<Messages<Arrived>>().drain().collect();
        for arrival in arrivals {
            world.entity_mut(arrival.entity).insert(request(draw()));
        }
    }
    record
}
