//! The largest map: the most work that a query can be, and the least.

use std::process::Command;

use astar_lab::grid::{Cell, Grid, Moves, Terrain};
use astar_lab::search::{Search, Settings};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::Fallible;
use crate::common::peer::Peer;
use crate::common::{Stopwatch, peak_megabytes};
use crate::race::find;

const SIDE: u32 = Grid::MAX_SIDE;
/// With this flag and a contender's name, the program runs one flood and prints a table row.
pub const FLOOD_FLAG: &str = "--flood";
const OURS: &str = "astar-lab";
const PEER: &str = "pathfinding";

fn eight_moves() -> Search {
    Search::new(Settings::default().with_moves(Moves::Eight))
}

/// Runs each flood in a process of its own, whose peak memory is then the flood's.
pub fn print_floods() -> Fallible<()> {
    println!("\nFlooding {SIDE}×{SIDE} for a walled-in goal: A*, 8 moves, a first query\n");
    println!("| | seconds | ns an expansion | peak MB, with the map |\n|---|--:|--:|--:|");
    let mut best = [(f64::INFINITY, String::new()), (f64::INFINITY, String::new())];
    for _ in 0..2 {
        for (name, best) in [PEER, OURS].into_iter().zip(&mut best) {
            let child = Command::new(std::env::current_exe()?).args([FLOOD_FLAG, name]).output()?;
            let row = String::from_utf8(child.stdout)?;
            let failure = || format!("{name}: {}", String::from_utf8_lossy(&child.stderr));
            let seconds: f64 = row.split('|').nth(2).ok_or_else(failure)?.trim().parse()?;
            if seconds < best.0 {
                *best = (seconds, row);
            }
        }
    }
    let [peer, ours] = best;
    println!("{}{}| ratio | {:.1}× | | |", peer.1, ours.1, peer.0 / ours.0);
    Ok(())
}

pub fn flood(name: &str) -> Fallible<()> {
    let start = Cell::new(0, 0);
    let goal = Cell::new(SIDE as i32 - 2, SIDE as i32 - 2);
    let is_wall = |cell: Cell| (cell.x - goal.x).abs().max((cell.y - goal.y).abs()) == 1;
    let terrain = |cell| if is_wall(cell) { Terrain::WALL } else { Terrain::FLOOR };
    let grid = Grid::from_fn(SIDE, SIDE, terrain)?;
    let (began, answer) = if name == PEER {
        let peer = Peer::new(&grid, Moves::Eight);
        drop(grid);
        (Stopwatch::start(), peer.find(start, goal))
    } else {
        (Stopwatch::start(), find(&mut eight_moves(), &grid, start, goal)?)
    };
    let seconds = began.seconds();
    if answer.cost.is_some() || answer.expanded != u64::from(SIDE * SIDE - 9) {
        return Err("the flood did not expand each cell outside the walls once".into());
    }
    let peak = peak_megabytes();
    let each = seconds * 1e9 / answer.expanded as f64;
    println!("| {name} | {seconds:.3} | {each:.1} | {peak} |");
    Ok(())
}

/// The same short queries in the same corner of a small map and of the largest. They are so many
/// that the mean includes the times when the generation number wraps and the nodes are cleared.
pub fn print_short_queries() -> Fallible<()> {
    const SMALL: u32 = 64;
    const QUERIES: usize = 1 << 20;
    println!("\nShort queries: A*, 8 moves, up to 8 cells each way, the mean of {QUERIES}\n");
    println!(
        "| dearest terrain | {SMALL}×{SMALL} µs | {SIDE}×{SIDE} µs | ratio |\n|---|--:|--:|--:|"
    );
    for dearest in [1, 9, 255] {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let mut draw = |near: Cell, reach: i32| {
            let [dx, dy] = [(); 2].map(|()| random.random_range(-reach..=reach));
            Cell::new(near.x + dx, near.y + dy)
        };
        let ends = |_| {
            let start = draw(Cell::new(32, 32), 16);
            (start, draw(start, 8))
        };
        let queries: Vec<(Cell, Cell)> = (0..QUERIES).map(ends).collect();
        let measure = |side| -> Fallible<(f64, Vec<Option<f64>>)> {
            let mut grid = Grid::new(side, side)?;
            let mut search = eight_moves();
            grid.set(Cell::new(32, 32), Terrain::with_cost(dearest));
            let mut costs = Vec::with_capacity(QUERIES);
            let began = Stopwatch::start();
            for &(start, goal) in &queries {
                costs.push(find(&mut search, &grid, start, goal)?.cost);
            }
            Ok((began.seconds() * 1e6 / QUERIES as f64, costs))
        };
        let (small, on_small) = measure(SMALL)?;
        let (large, on_large) = measure(SIDE)?;
        let mut corner = Grid::new(SMALL, SMALL)?;
        corner.set(Cell::new(32, 32), Terrain::with_cost(dearest));
        let peer = Peer::new(&corner, Moves::Eight);
        let expected = queries.iter().map(|&(start, goal)| peer.find(start, goal).cost);
        if on_small != on_large || !expected.eq(on_small) {
            return Err("a short query has the wrong cost".into());
        }
        println!("| {dearest} | {small:.2} | {large:.2} | {:.2}× |", large / small);
    }
    Ok(())
}
