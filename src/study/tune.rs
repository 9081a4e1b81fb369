//! Times every setting that applies on a sample of one map's queries.
//!
//! The settings take turns on each query, in an order that rotates, so that none gains from a
//! warm cache or a quiet moment. A query's time is the least over the passes made.

use std::time::{Duration, Instant};

use anyhow::ensure;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::Progress;
use super::language::tr;
use super::verdict::{excess, percent};
use crate::grid::{Cell, Cost, Grid, Moves};
use crate::search::{Algorithm, Formula, Heuristic, Search, Settings, Ties};

pub const DEFAULT_QUERIES: usize = 60;
pub const MAX_QUERIES: usize = 10_000;
/// A setting that has taken this long is dropped, if it is this many times slower than one that
/// guarantees the shortest path.
const HOPELESS: (Duration, u32) = (Duration::from_millis(400), 4);
/// Passes are repeated, up to so many, while all of them together have taken less than this.
const PASSES: (usize, Duration) = (5, Duration::from_secs(1));

/// How one setting did.
#[derive(Clone, Debug)]
pub struct Trial {
    pub settings: Settings,
    /// Means over the queries. For a trial cut short they are scaled to the whole sample.
    pub microseconds: f64,
    pub expanded: f64,
    pub mean_excess: f64,
    pub worst_excess: f64,
    /// The query with the worst excess; of equal ones, that with the most expansions.
    pub worst_query: (Cell, Cell),
    pub build: Duration,
    /// How many queries it ran.
    pub queries: usize,
    /// The excess that it can never pass, if one is known.
    pub bound: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Tuning {
    /// The fastest first.
    pub trials: Vec<Trial>,
    pub queries: usize,
}

impl Tuning {
    pub fn was_cut_short(&self, trial: &Trial) -> bool {
        trial.queries < self.queries
    }

    /// The fastest setting whose worst excess on the sample is within `max_excess`.
    pub fn recommended(&self, max_excess: f64) -> Option<&Trial> {
        let mut complete = self.trials.iter().filter(|trial| !self.was_cut_short(trial));
        complete.find(|trial| trial.worst_excess <= max_excess)
    }

    /// Whether every faster setting has a worse excess.
    pub fn is_best_trade(&self, trial: &Trial) -> bool {
        self.recommended(trial.worst_excess).is_some_and(|best| best.settings == trial.settings)
    }
}

impl Trial {
    pub fn is_guaranteed(&self, max_excess: f64) -> bool {
        self.bound.is_some_and(|bound| bound <= max_excess + f64::EPSILON)
    }

    /// Whether staying within `max_excess` is guaranteed or only observed.
    pub fn assurance(&self, max_excess: f64) -> String {
        match self.bound {
            Some(0.0) => tr!("The shortest path is guaranteed."),
            Some(bound) if self.is_guaranteed(max_excess) => {
                tr!("An excess of at most {0} is guaranteed.", percent(bound))
            }
            _ => tr!(
                "Its worst excess of {0} is only observed on this sample, not guaranteed.",
                percent(self.worst_excess)
            ),
        }
    }
}

/// Plain A* first, then every other setting that is worth trying for the user's walker.
fn candidates(user: &Settings, grid: &Grid) -> Vec<Settings> {
    let plain = || user.plain();
    let mut heuristics = vec![Heuristic::Euclidean, Heuristic::Landmarks];
    heuristics.extend(match user.moves {
        Moves::Four => [Heuristic::Octile].as_slice(),
        _ => [Heuristic::Chebyshev, Heuristic::Manhattan].as_slice(),
    });
    let formulas = [1.1, 1.25, 1.5, 2.0, 3.0, 5.0].map(Formula::weighted).into_iter();
    let formulas = formulas.chain([Formula::DISTANCE, Formula::DIFFERENCE, user.formula.clone()]);
    let algorithms = [Algorithm::Bidirectional, Algorithm::JumpPoint, Algorithm::BStar];
    let all = (Ties::ALL.iter().map(|&ties| plain().with_ties(ties)))
        .chain(heuristics.into_iter().map(|heuristic| plain().with_heuristic(heuristic)))
        .chain(formulas.map(|formula| plain().with_formula(formula)))
        .chain(algorithms.map(|algorithm| plain().with_algorithm(algorithm)))
        .chain([Settings { partial: false, smooth: false, ..user.clone() }]);
    // The exact heuristic floods the map for each query, and an any-angle cost is no grid cost.
    let applies = |settings: &Settings| {
        settings.check(grid).is_ok()
            && settings.heuristic != Heuristic::Exact
            && !matches!(
                settings.algorithm,
                Algorithm::Theta | Algorithm::IdaStar | Algorithm::Floyd
            )
    };
    all.filter(applies).fold(Vec::new(), |mut kept, settings| {
        kept.extend((!kept.contains(&settings)).then_some(settings));
        kept
    })
}

/// Up to `count` connected pairs, spread evenly from the nearest to the farthest, and shuffled.
/// They come from `given`, or else from the largest region.
pub fn sample(
    grid: &Grid,
    user: &Settings,
    given: Option<Vec<(Cell, Cell)>>,
    (count, seed): (usize, u64),
) -> Vec<(Cell, Cell)> {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let regions = grid.clearance(user.agent_size).regions(user.moves);
    let mut pairs = given.unwrap_or_else(|| {
        let Some(draw) = regions.largest().map(|label| regions.sampler(label)) else {
            return Vec::new();
        };
        let mut cell = || draw(&mut |below| random.random_range(0..below));
        (0..count * 20).map(|_| (cell(), cell())).collect()
    });
    pairs.retain(|&(start, goal)| start != goal && regions.connected(start, goal));
    pairs.shuffle(random);
    let length = |&(start, goal): &(Cell, Cell)| Cost::line(start, goal).0;
    pairs.sort_by_key(length);
    let longest = pairs.last().map_or(0, length);
    let mut chosen = Vec::new();
    for share in (1..=count.min(pairs.len()) as u64).rev() {
        let place = pairs.partition_point(|pair| length(pair) < longest * share / count as u64);
        chosen.push(pairs.remove(place.min(pairs.len() - 1)));
    }
    chosen.shuffle(random);
    chosen
}

/// A setting's results so far: for each query, its time, expansions and excess.
struct Tally {
    settings: Settings,
    build: Duration,
    results: Vec<(Duration, u64, f64)>,
    is_dropped: bool,
}

impl Tally {
    fn time(&self, queries: usize) -> Duration {
        self.results.iter().take(queries).map(|result| result.0).sum()
    }

    fn trial(&self, plain: &Self, grid: &Grid, queries: &[(Cell, Cell)]) -> Trial {
        let (count, all) = (self.results.len(), queries.len());
        let mean = |value: fn(&(Duration, u64, f64)) -> f64| {
            let sum =
                |tally: &Self, count| tally.results.iter().take(count).map(value).sum::<f64>();
            sum(self, count) * (sum(plain, all) / sum(plain, count).max(f64::MIN_POSITIVE))
                / all as f64
        };
        let ranked = self.results.iter().zip(queries);
        let worst = ranked.max_by(|(a, _), (b, _)| a.2.total_cmp(&b.2).then(a.1.cmp(&b.1)));
        let settings = &self.settings;
        let is_weighted = settings.algorithm == Algorithm::AStar
            && settings.clone().with_formula(Formula::SUM).finds_shortest(grid);
        let weighted = settings.formula.weight().filter(|&weight| is_weighted && weight > 1.0);
        Trial {
            settings: settings.clone(),
            microseconds: mean(|result| result.0.as_secs_f64() * 1e6),
            expanded: mean(|result| result.1 as f64),
            mean_excess: self.results.iter().map(|result| result.2).sum::<f64>() / count as f64,
            worst_excess: worst.map_or(0.0, |(result, _)| result.2),
            worst_query: worst.map_or(queries[0], |(_, &query)| query),
            build: self.build,
            queries: count,
            bound: if settings.finds_shortest(grid) {
                Some(0.0)
            } else {
                weighted.map(|w| w - 1.0)
            },
        }
    }
}

/// One search for each algorithm, so that memory does not grow with the number of settings.
#[derive(Default)]
struct Searches(Vec<Search>);

impl Searches {
    fn set_to(&mut self, settings: &Settings) -> &mut Search {
        let same =
            self.0.iter().position(|search| search.settings().algorithm == settings.algorithm);
        let place = same.unwrap_or_else(|| {
            self.0.push(Search::default());
            self.0.len() - 1
        });
        self.0[place].set_settings(settings.clone());
        &mut self.0[place]
    }
}

pub fn tune(
    grid: &Grid,
    user: &Settings,
    queries: &[(Cell, Cell)],
    progress: &Progress,
) -> anyhow::Result<Tuning> {
    user.plain().check(grid)?;
    ensure!(!queries.is_empty(), tr!("there is nothing to tune: no two cells are connected"));
    let mut searches = Searches::default();
    let mut tallies = Vec::new();
    for settings in candidates(user, grid) {
        let (search, began) = (searches.set_to(&settings), Instant::now());
        search.begin(grid, queries[0].0, queries[0].1)?;
        while !search.prepare(grid, 1 << 18) {
            progress.report(0, 1)?;
        }
        let build =
            if settings.heuristic.needs_tables() { began.elapsed() } else { Duration::ZERO };
        tallies.push(Tally { settings, build, results: Vec::new(), is_dropped: false });
    }
    let began = Instant::now();
    for pass in (0..PASSES.0).take_while(|&pass| pass == 0 || began.elapsed() < PASSES.1) {
        for (number, &(start, goal)) in queries.iter().enumerate() {
            // This finds the least cost, and warms the caches for whichever setting comes first.
            let least = searches.set_to(&user.plain()).find(grid, start, goal)?.cost();
            for turn in 0..tallies.len() {
                progress.report(if pass == 0 { number } else { queries.len() }, queries.len())?;
                let place = (turn + number + pass) % tallies.len();
                let tally = &mut tallies[place];
                if tally.is_dropped {
                    continue;
                }
                let search = searches.set_to(&tally.settings);
                if pass + number == 0 {
                    search.find(grid, start, goal)?;
                }
                let began = Instant::now();
                let cost = search.find(grid, start, goal)?.cost();
                let time = began.elapsed();
                let excess = cost.zip(least).map_or(0.0, |(cost, least)| excess(cost, least));
                match tally.results.get_mut(number) {
                    Some(result) => result.0 = result.0.min(time),
                    None => tally.results.push((time, search.stats().expanded, excess)),
                }
            }
            if pass == 0 && number >= 3 {
                drop_hopeless(&mut tallies, grid, number + 1);
            }
        }
    }
    let mut trials: Vec<Trial> =
        tallies.iter().map(|tally| tally.trial(&tallies[0], grid, queries)).collect();
    trials.sort_by(|a, b| a.microseconds.total_cmp(&b.microseconds));
    Ok(Tuning { trials, queries: queries.len() })
}

/// Plain A* always runs to the end, since the others' times are scaled by its own.
fn drop_hopeless(tallies: &mut [Tally], grid: &Grid, done: usize) {
    let sure =
        tallies.iter().filter(|tally| !tally.is_dropped && tally.settings.finds_shortest(grid));
    let best = sure.map(|tally| tally.time(done)).min().unwrap_or_default();
    for tally in &mut tallies[1..] {
        tally.is_dropped |= tally.time(done) > HOPELESS.0.max(best * HOPELESS.1);
    }
}
