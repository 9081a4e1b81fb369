//! The one search that every caller runs, whatever the algorithm.

mod inspect;

use super::best_first::BestFirst;
use super::engine::{Engine, Progress, Query};
use super::engines::Engines;
use super::observe::Reporter;
use super::problem::Problem;
use super::smooth::smoothed;
use super::{
    Algorithm, Capabilities, Event, Goal, NoPath, Note, Observer, Outcome, Path, Reuse,
    SearchError, Settings, Stats,
};
use crate::grid::{Cell, Grid, unlimited};

/// A search and its memory, which is reused from one query to the next.
///
/// It holds no reference to the grid, which each call is given. If the grid has changed since the
/// last call, the search starts again by itself, so a result is never stale.
///
/// ```
/// use astar_lab::grid::{Cell, Grid, Terrain};
/// use astar_lab::search::Search;
///
/// let mut grid = Grid::new(3, 2)?;
/// let mut search = Search::default();
/// let (start, goal) = (Cell::new(0, 0), Cell::new(2, 0));
/// assert_eq!(search.find(&grid, start, goal)?.path().map(|path| path.cells().len()), Some(3));
/// grid.set(Cell::new(1, 0), Terrain::WALL);
/// assert_eq!(search.find(&grid, start, goal)?.path().map(|path| path.cells().len()), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search {
    problem: Problem,
    engine: Engines,
    /// Plain A*, for when the algorithm gets stuck or cannot name the nearest reachable cell.
    fallback: Option<Box<BestFirst>>,
    /// The work done before the fallback took over.
    spent: Stats,
    phase: Phase,
    result: Option<Result<Outcome, SearchError>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// No algorithm holds anything about this query.
    Idle,
    FindingRegions,
    BuildingTables,
    Searching,
    FallingBack(Fallback),
}

/// Why plain A* took over from the algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fallback {
    /// The algorithm found no path, which does not prove that there is none.
    Stuck,
    /// The algorithm cannot be sure of the nearest of several goals, or of the cheapest partial path.
    NearestCell,
}

impl Search {
    /// A search that has not begun. It takes its memory when it first meets a grid.
    pub fn new(settings: Settings) -> Self {
        Self {
            engine: Engines::new(settings.algorithm),
            problem: Problem::new(settings),
            fallback: None,
            spent: Stats::default(),
            phase: Phase::Idle,
            result: None,
        }
    }

    /// A search that never uses the bucket queue.
    #[cfg(test)]
    pub(super) fn on_the_heap(settings: Settings) -> Self {
        let mut engine = Box::<BestFirst>::default();
        engine.heap_only = true;
        Self { engine: Engines::of(settings.algorithm, engine), ..Self::new(settings) }
    }

    /// The settings in use.
    pub fn settings(&self) -> &Settings {
        &self.problem.settings
    }

    /// What the algorithm that is at work can do. That is plain A* once it has taken over.
    pub(crate) fn capabilities(&self) -> &'static Capabilities {
        self.algorithm().capabilities()
    }

    /// The algorithm that is at work on this query: the one that `Fastest` chose, or plain A* once
    /// it has taken over.
    pub fn algorithm(&self) -> Algorithm {
        if self.fell_back() { Algorithm::AStar } else { self.problem.acting_settings().algorithm }
    }

    /// Changes the settings and drops the current query, but keeps what memory can be kept.
    pub fn set_settings(&mut self, settings: Settings) {
        if settings.algorithm != self.problem.settings.algorithm {
            self.engine.replace_with(settings.algorithm);
        }
        self.problem.set_settings(settings);
        self.phase = Phase::Idle;
        self.result = None;
    }

    /// Searches to the end. Afterwards [`Self::stats`] and [`Self::node`] tell how it went.
    ///
    /// # Errors
    /// As [`Self::begin`] and [`Self::advance`].
    pub fn find(&mut self, grid: &Grid, start: Cell, goal: Cell) -> Result<Outcome, SearchError> {
        self.find_goal(grid, start, &goal.into())
    }

    /// [`Self::find`] for a [`Goal`]: the nearest of several cells, or a way round blocked ones.
    ///
    /// # Errors
    /// As [`Self::find`].
    pub fn find_goal(
        &mut self,
        grid: &Grid,
        start: Cell,
        goal: &Goal,
    ) -> Result<Outcome, SearchError> {
        self.begin_goal(grid, start, goal)?;
        self.advance(grid, u64::MAX)?.cloned().ok_or(SearchError::NotBegun)
    }

    /// Poses a query, to be worked on by [`Self::advance`] or [`Self::step`].
    ///
    /// # Errors
    /// When the settings cannot be honoured on this grid, start or goal is off it, or the start
    /// is blocked.
    pub fn begin(&mut self, grid: &Grid, start: Cell, goal: Cell) -> Result<(), SearchError> {
        self.begin_goal(grid, start, &goal.into())
    }

    /// [`Self::begin`] for a [`Goal`].
    ///
    /// # Errors
    /// As [`Self::begin`].
    pub fn begin_goal(&mut self, grid: &Grid, start: Cell, goal: &Goal) -> Result<(), SearchError> {
        self.problem.goal.clone_from(goal);
        self.restart(grid, start)
    }

    /// Poses the last goal afresh.
    fn restart(&mut self, grid: &Grid, start: Cell) -> Result<(), SearchError> {
        self.phase = Phase::Idle;
        self.result = None;
        if self.problem.fingerprint != grid.fingerprint() {
            self.engine.release_tables();
        }
        self.problem.pose(grid, start).inspect_err(|error| self.result = Some(Err(*error)))?;
        self.engine.switch_to(self.algorithm());
        if self.problem.needs_regions() {
            self.phase = Phase::FindingRegions;
        } else if self.is_goal_free(grid) {
            self.phase = Phase::BuildingTables;
        } else {
            self.result = Some(Ok(Outcome::NoPath(self.problem.why_unreachable(grid))));
        }
        self.prepare(grid, 0);
        Ok(())
    }

    fn is_goal_free(&self, grid: &Grid) -> bool {
        self.problem.grid(grid).is_free(self.problem.goal.anchor())
    }

    /// Poses the last goal again, from `start`, after the `changed` cells were edited. D* Lite
    /// then redoes only what the edits undid; other algorithms start afresh. List every edited
    /// cell, or the path may not be the shortest.
    ///
    /// ```
    /// use astar_lab::grid::{Cell, Grid, Terrain};
    /// use astar_lab::search::{Algorithm, Search, Settings};
    ///
    /// let mut grid = Grid::new(30, 30)?;
    /// let mut search = Search::new(Settings::default().with_algorithm(Algorithm::DStarLite));
    /// search.find(&grid, Cell::new(0, 0), Cell::new(29, 29))?;
    /// let first = search.stats().expanded;
    ///
    /// grid.set(Cell::new(2, 0), Terrain::WALL);
    /// search.repair(&grid, Cell::new(1, 0), &[Cell::new(2, 0)])?;
    /// assert!(search.advance(&grid, u64::MAX)?.is_some());
    /// assert!(search.stats().expanded < first / 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::begin`], and when no query was ever posed.
    pub fn repair(
        &mut self,
        grid: &Grid,
        start: Cell,
        changed: &[Cell],
    ) -> Result<(), SearchError> {
        self.problem.start.ok_or(SearchError::NotBegun)?;
        let is_repairable = self.phase == Phase::Searching
            && self.capabilities().reuse == Reuse::Repair
            && self.problem.targets.is_empty()
            && self.problem.goal.blocked().is_empty()
            && self.problem.size == (grid.width(), grid.height());
        if is_repairable {
            let size = self.problem.settings.agent_size;
            let on_grid = changed.iter().filter(|&&cell| grid.contains(cell));
            let changed: Vec<Cell> =
                on_grid.flat_map(|&cell| grid.positions_covering(cell, size)).collect();
            if self.problem.pose(grid, start).is_ok() && self.is_goal_free(grid) {
                self.result = None;
                self.engine.repair(&self.problem.query(grid, false), &changed);
                return Ok(());
            }
        }
        self.restart(grid, start)
    }

    /// Returns to the state before the first expansion of this query or repair.
    pub(crate) fn rewind(&mut self, grid: &Grid) {
        let Some(start) = self.problem.start else { return };
        let has_searched = matches!(self.phase, Phase::Searching | Phase::FallingBack(_))
            && self.problem.fingerprint == grid.fingerprint()
            && self.problem.targets.is_empty();
        if has_searched {
            self.phase = Phase::Searching;
            self.result = None;
            self.engine.rewind(&self.problem.query(grid, false));
        } else {
            // An error is kept as the result.
            self.restart(grid, start).ok();
        }
    }

    /// Works for about `budget` cells on the tables that `exact`, `landmarks` and `hierarchy` need,
    /// or the regions that a partial path or a set of goals needs, and says whether
    /// the search is ready for its first expansion. Calling it is optional, and spreads
    /// over frames what that expansion would otherwise wait for.
    ///
    /// ```
    /// use astar_lab::grid::{Cell, Grid};
    /// use astar_lab::search::{Heuristic, Search, Settings};
    ///
    /// let grid = Grid::new(50, 50)?;
    /// let mut search = Search::new(Settings::default().with_heuristic(Heuristic::Landmarks));
    /// search.begin(&grid, Cell::new(0, 0), Cell::new(49, 49))?;
    /// while !search.prepare(&grid, 1000) {}
    ///
    /// // The tables serve every query until the grid is edited.
    /// search.begin(&grid, Cell::new(5, 40), Cell::new(30, 2))?;
    /// assert!(search.prepare(&grid, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare(&mut self, grid: &Grid, mut budget: u64) -> bool {
        self.prepare_within(grid, &mut budget)
    }

    pub(crate) fn prepare_within(&mut self, grid: &Grid, budget: &mut u64) -> bool {
        if let Some(start) =
            self.problem.start.filter(|_| self.problem.fingerprint != grid.fingerprint())
        {
            // An error is kept as the result.
            self.restart(grid, start).ok();
        }
        if self.phase == Phase::FindingRegions {
            self.choose_targets(grid, budget);
        }
        if self.phase == Phase::BuildingTables && self.problem.build_tables(grid, budget) {
            self.phase = Phase::Searching;
            self.engine.begin(&self.problem.query(grid, false));
        }
        !matches!(self.phase, Phase::FindingRegions | Phase::BuildingTables)
    }

    /// Leaves `Phase::FindingRegions`, if `budget` suffices.
    fn choose_targets(&mut self, grid: &Grid, budget: &mut u64) {
        match self.problem.choose_targets(grid, budget) {
            None => {}
            Some(Err(reason)) => {
                self.phase = Phase::Idle;
                self.result = Some(Ok(Outcome::NoPath(reason)));
            }
            Some(Ok(())) => {
                self.engine.switch_to(self.algorithm());
                let query = self.problem.query(grid, false);
                let needs_nearest = self.problem.shortfall.is_some() || !query.goals.is_empty();
                if needs_nearest && !self.engine.finds_nearest(&query) {
                    self.fall_back(grid, Fallback::NearestCell);
                } else {
                    self.phase = Phase::BuildingTables;
                }
            }
        }
    }

    /// Ends the search if the regions show that there is no path, which saves flooding the map.
    /// Says whether `budget` sufficed to find out.
    pub(crate) fn end_if_unreachable(&mut self, grid: &Grid, budget: &mut u64) -> bool {
        let Query { grid: searched, settings, start, goal, .. } = self.problem.query(grid, false);
        if self.is_finished() || self.problem.needs_regions() {
            return true;
        }
        let Some(regions) = searched.build_regions(settings.moves, budget) else { return false };
        if !regions.connected(start, goal) {
            self.phase = Phase::Idle;
            self.result = Some(Ok(Outcome::NoPath(self.problem.why_unreachable(grid))));
        }
        true
    }

    /// Once it is prepared: whether it is for a partial path that may end at `end`, for `reason`.
    pub(crate) fn falls_short_at(&self, end: Cell, reason: NoPath) -> bool {
        self.problem.shortfall == Some(reason) && self.problem.targets.contains(&end)
    }

    /// Makes up to `budget` expansions. Returns the outcome once there is one.
    ///
    /// # Errors
    /// When the formula is not finite, IDA* gives up, the search has not begun, or an edit has
    /// made the query invalid.
    pub fn advance(&mut self, grid: &Grid, budget: u64) -> Result<Option<&Outcome>, SearchError> {
        self.run(grid, budget, Reporter(None))
    }

    /// Makes one expansion, and tells `observer` what it did.
    ///
    /// ```
    /// use astar_lab::grid::{Cell, Grid};
    /// use astar_lab::search::{Event, Search};
    ///
    /// let grid = Grid::new(3, 1)?;
    /// let mut search = Search::default();
    /// search.begin(&grid, Cell::new(0, 0), Cell::new(2, 0))?;
    /// let mut events = Vec::new();
    /// search.step(&grid, |event| events.push(event))?;
    /// assert_eq!(events[0], Event::Expanded(Cell::new(0, 0)));
    /// assert_eq!(search.node(&grid, Cell::new(1, 0)).and_then(|node| node.f), Some(2.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::advance`].
    pub fn step(
        &mut self,
        grid: &Grid,
        mut observer: impl FnMut(Event),
    ) -> Result<Option<&Outcome>, SearchError> {
        self.advance_observed(grid, 1, &mut observer)
    }

    pub(crate) fn advance_observed(
        &mut self,
        grid: &Grid,
        budget: u64,
        observer: &mut dyn Observer,
    ) -> Result<Option<&Outcome>, SearchError> {
        self.run(grid, budget, Reporter(Some(observer)))
    }

    fn run(
        &mut self,
        grid: &Grid,
        mut budget: u64,
        mut reporter: Reporter,
    ) -> Result<Option<&Outcome>, SearchError> {
        self.problem.start.ok_or(SearchError::NotBegun)?;
        self.prepare(grid, u64::MAX);
        while self.result.is_none() {
            let fell_back = self.fell_back();
            let query = self.problem.query(grid, fell_back);
            let engine = match &mut self.fallback {
                Some(fallback) if fell_back => fallback.as_mut(),
                _ => &mut *self.engine,
            };
            let before = engine.stats().expanded;
            let progress = engine.advance(&query, budget, &mut reporter);
            budget -= engine.stats().expanded - before;
            match progress {
                Progress::Running => return Ok(None),
                Progress::Arrived(path) => {
                    let path = self.polished(grid, path);
                    self.result = Some(Ok(match self.problem.shortfall {
                        Some(reason) => Outcome::Partial(path, reason),
                        None => Outcome::Found(path),
                    }));
                }
                Progress::Failed(error) => self.result = Some(Err(error)),
                Progress::Stuck => self.fall_back(grid, Fallback::Stuck),
                // Only a repair gets here with `partial` set: a fresh search asks the regions first.
                Progress::Exhausted if self.problem.settings.partial && !fell_back => {
                    self.choose_targets(grid, &mut unlimited());
                    self.prepare(grid, u64::MAX);
                }
                Progress::Exhausted => {
                    self.result = Some(Ok(Outcome::NoPath(self.problem.why_unreachable(grid))));
                }
            }
            if let Some(reason) = self.fallback().filter(|_| self.result.is_none()) {
                reporter.note(Note::FellBack(reason));
            }
        }
        self.result.as_ref().map(Result::as_ref).transpose().map_err(|error| *error)
    }

    fn fall_back(&mut self, grid: &Grid, reason: Fallback) {
        self.problem.fallback_settings = self.problem.settings.plain();
        self.spent = Stats { open: 0, ..self.stats() };
        self.phase = Phase::FallingBack(reason);
        self.fallback.get_or_insert_default().begin(&self.problem.query(grid, true));
    }

    fn polished(&self, grid: &Grid, path: Path) -> Path {
        let settings = &self.problem.settings;
        // Theta*'s path is a list of turning points even when plain A* had to finish it.
        if settings.smooth || settings.is_any_angle() && self.fell_back() {
            smoothed(self.problem.grid(grid), &path, settings.moves)
        } else {
            path
        }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl std::fmt::Debug for Search {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = out.debug_struct("Search");
        fields
            .field("settings", self.settings())
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
