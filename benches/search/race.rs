//! Both libraries on the same queries.

use std::hint::black_box;

use astar_lab::grid::{Cell, Grid, Moves};
use astar_lab::search::{Algorithm, Heuristic, Search, Settings};

use crate::Fallible;
use crate::common::Stopwatch;
use crate::common::maps::Map;
use crate::common::peer::{Answer, Peer};

/// Each contender runs a map's queries this often, in turn with the others. Its best run counts.
const ROUNDS: usize = 3;
/// Published lengths are rounded.
const PUBLISHED_ERROR: f64 = 0.01;

/// One contender's work on one map or more.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    seconds: f64,
    queries: usize,
    expanded: u64,
}

impl Tally {
    pub fn microseconds_a_query(self) -> f64 {
        self.seconds * 1e6 / self.queries as f64
    }

    pub fn nanoseconds_an_expansion(self) -> f64 {
        self.seconds * 1e9 / self.expanded as f64
    }

    fn add(&mut self, other: Self) {
        self.seconds += other.seconds;
        self.queries += other.queries;
        self.expanded += other.expanded;
    }
}

/// All that is measured on a family of maps. In each array the peer comes first.
#[derive(Default)]
pub struct Results {
    /// Then A*, jump point search, and A* with landmarks.
    pub eight_moves: [Tally; 4],
    pub four_moves: [Tally; 2],
    pub terrain: [Tally; 2],
    /// The mean for a map.
    pub seconds_to_build_landmarks: f64,
}

pub fn find(search: &mut Search, grid: &Grid, start: Cell, goal: Cell) -> Fallible<Answer> {
    let outcome = black_box(search.find(grid, start, goal)?);
    let cost = outcome.path().map(|path| path.cost().as_f64());
    Ok(Answer { cost, expanded: search.stats().expanded })
}

pub fn run(family: &[Map]) -> Fallible<Results> {
    let eight = Settings::default().with_moves(Moves::Eight);
    let astar = || Search::new(eight.clone());
    let mut results = Results::default();
    for map in family {
        let jps = Search::new(eight.clone().with_algorithm(Algorithm::JumpPoint));
        let mut landmarks = Search::new(eight.clone().with_heuristic(Heuristic::Landmarks));
        let began = Stopwatch::start();
        landmarks.begin(&map.grid, map.queries[0].start, map.queries[0].goal)?;
        landmarks.prepare(&map.grid, u64::MAX);
        results.seconds_to_build_landmarks += began.seconds() / family.len() as f64;

        let answers =
            race(map, &map.grid, &mut [astar(), jps, landmarks], &mut results.eight_moves)?;
        for (query, Answer { cost, .. }) in map.queries.iter().zip(answers) {
            if cost.is_none_or(|cost| (cost - query.length).abs() > PUBLISHED_ERROR) {
                let name = &map.name;
                let start = query.start;
                let goal = query.goal;
                let length = query.length;
                eprintln!("{name}: {start} to {goal} is given as {length}, but all find {cost:?}");
            }
        }
        race(map, &map.grid, &mut [Search::default()], &mut results.four_moves)?;
        race(map, &map.with_terrain()?, &mut [astar()], &mut results.terrain)?;
    }
    Ok(results)
}

/// Adds each contender's best run to `totals`, and returns the answers on which all agree.
fn race(
    map: &Map,
    grid: &Grid,
    ours: &mut [Search],
    totals: &mut [Tally],
) -> Fallible<Vec<Answer>> {
    let peer = Peer::new(grid, ours[0].settings().moves());
    let mut runs = vec![Vec::new(); totals.len()];
    let mut expected = Vec::new();
    for _ in 0..ROUNDS {
        expected = timed(map, &mut runs[0], |start, goal| Ok(peer.find(start, goal)))?;
        for (search, runs) in ours.iter_mut().zip(&mut runs[1..]) {
            let answers = timed(map, runs, |start, goal| find(search, grid, start, goal))?;
            if let Some(at) = answers.iter().zip(&expected).position(|(a, b)| a.cost != b.cost) {
                let query = map.queries[at];
                let ours = answers[at].cost;
                let theirs = expected[at].cost;
                let place = format!("{}: {} to {}", map.name, query.start, query.goal);
                return Err(format!("{place} costs {theirs:?}, not {ours:?}: {search:?}").into());
            }
        }
    }
    for (total, runs) in totals.iter_mut().zip(runs) {
        let best = runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds));
        total.add(best.unwrap_or_default());
    }
    Ok(expected)
}

fn timed(
    map: &Map,
    runs: &mut Vec<Tally>,
    mut find: impl FnMut(Cell, Cell) -> Fallible<Answer>,
) -> Fallible<Vec<Answer>> {
    let began = Stopwatch::start();
    let answers = map.queries.iter().map(|query| find(query.start, query.goal));
    let answers: Vec<Answer> = answers.collect::<Fallible<_>>()?;
    let seconds = began.seconds();
    let expanded = answers.iter().map(|answer| answer.expanded).sum();
    runs.push(Tally { seconds, queries: answers.len(), expanded });
    Ok(answers)
}
