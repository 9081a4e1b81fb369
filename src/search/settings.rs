//! What a search is asked to do, and which combinations make no sense.

use super::{Formula, Heuristic};
use crate::grid::{Grid, Moves};
use crate::named::named_enum;

named_enum! {
    /// A search algorithm. `docs/algorithms.md` tabulates what each guarantees.
    pub enum Algorithm {
        /// Takes the open cell with the lowest f.
        AStar = "astar",
        /// Takes the open cell with the lowest g.
        Dijkstra = "dijkstra",
        /// Finds the fewest steps, whatever they cost.
        BreadthFirst = "bfs",
        /// Takes the newest open cell.
        DepthFirst = "dfs",
        /// Takes the open cell with the lowest h.
        Greedy = "greedy",
        /// A* from both ends at once.
        Bidirectional = "bidirectional",
        /// A* over jump points only: the fastest, on maps without terrain costs.
        JumpPoint = "jps",
        /// A* whose path may turn at any angle.
        Theta = "theta",
        /// "Branch star": explorers that head for the goal and follow walls.
        BStar = "bstar",
        /// Depth-first search under a rising bound on f.
        IdaStar = "idastar",
        /// Floyd–Warshall: the routes between all pairs of cells, on small maps.
        Floyd = "floyd",
        /// Searches from the goal, and repairs that search when the map changes.
        DStarLite = "dstar-lite",
    }
}

named_enum! {
    /// Which of several open cells with the same f is taken first.
    pub enum Ties {
        /// The one with the lowest h, then the first in reading order.
        LowH = "low-h",
        /// The one that has waited longest.
        Oldest = "oldest",
        /// The one added last.
        Newest = "newest",
        /// The one nearest the line from start to goal.
        Straight = "straight",
    }
}

/// A setting that only some algorithms have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Knob {
    Heuristic,
    Formula,
    Ties,
    KeepFirst,
}

impl Algorithm {
    /// How many expansions to make between looks at a clock or a budget. One expansion of some
    /// algorithms can scan much of the map.
    pub(crate) fn expansions_a_slice(self) -> u64 {
        match self {
            Self::Floyd | Self::JumpPoint => 1,
            Self::Theta => 8,
            _ => 512,
        }
    }

    /// How many expansions of plain A* take as long as one of this algorithm, its scans aside.
    pub(crate) fn work_per_expansion(self, grid: &Grid) -> u64 {
        match self {
            Self::Floyd => (grid.free_cells() as u64).pow(2).div_ceil(32),
            Self::JumpPoint | Self::Theta => 4,
            _ => 1,
        }
    }

    /// Why this algorithm cannot be given `knob`, if it cannot.
    pub(crate) fn refuses(self, knob: Knob) -> Option<Refusal> {
        use Algorithm::{
            AStar, BStar, Bidirectional, BreadthFirst, DStarLite, DepthFirst, Dijkstra, Floyd,
            Greedy, IdaStar, JumpPoint, Theta,
        };
        match (knob, self) {
            (Knob::Heuristic, Dijkstra | BreadthFirst | DepthFirst | BStar | Floyd) => {
                Some(Refusal::NoHeuristic(self))
            }
            (Knob::Formula, Bidirectional | IdaStar | DStarLite) => Some(Refusal::NeedsSum(self)),
            (Knob::Formula, Dijkstra | BreadthFirst | DepthFirst | Greedy | BStar | Floyd) => {
                Some(Refusal::NoFormula(self))
            }
            (Knob::Ties, BreadthFirst | DepthFirst | BStar | IdaStar | Floyd | DStarLite) => {
                Some(Refusal::NoTies(self))
            }
            (
                Knob::KeepFirst,
                Bidirectional | JumpPoint | Theta | BStar | IdaStar | Floyd | DStarLite,
            ) => Some(Refusal::NoKeepFirst(self)),
            (Knob::Formula, AStar | JumpPoint | Theta)
            | (Knob::Heuristic | Knob::Ties | Knob::KeepFirst, _) => None,
        }
    }
}

/// A combination of settings, or of settings and map, that cannot be honoured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The algorithm needs every free cell to cost the same.
    #[error("{0} needs a map without terrain costs: clear them, or use astar")]
    TerrainCosts(Algorithm),
    /// Theta* with four moves.
    #[error("theta turns at any angle, which 4 moves forbid: use 8 moves")]
    ThetaWithFourMoves,
    /// Smoothing with four moves.
    #[error("--smooth turns at any angle, which 4 moves forbid: use 8 moves")]
    SmoothWithFourMoves,
    /// A formula for an algorithm that has no f.
    #[error("{0} has no f to set: --f works with astar, jps and theta")]
    NoFormula(Algorithm),
    /// A formula for an algorithm that is right only with g + h.
    #[error("{0} is correct only with f = g+h: --f works with astar, jps and theta")]
    NeedsSum(Algorithm),
    /// A heuristic for an algorithm that uses none.
    #[error("{0} uses no heuristic, so --heuristic does not apply")]
    NoHeuristic(Algorithm),
    /// A tie rule for an algorithm whose order is fixed.
    #[error("{0} has a fixed order, so --ties does not apply")]
    NoTies(Algorithm),
    /// The keep-first shortcut for an algorithm that depends on changing parents.
    #[error("--keep-first does not apply to {0}")]
    NoKeepFirst(Algorithm),
    /// A heuristic with which D* Lite cannot repair its search.
    #[error(
        "dstar-lite cannot use the {0} heuristic here: it needs one that never overestimates and that edits do not change"
    )]
    UnfitForRepair(Heuristic),
    /// Floyd–Warshall on a map with this many free cells.
    #[error(
        "floyd takes at most 1024 floor cells, and this map has {0}: use a smaller map, or dijkstra"
    )]
    TooLargeForFloyd(usize),
    /// A walker of this size.
    #[error("--agent-size must be 1 to 16, not {0}")]
    AgentSize(u8),
}

/// Everything about a search but its map, start and goal. The default is A* with four moves.
///
/// ```
/// use astar_lab::grid::Moves;
/// use astar_lab::search::{Algorithm, Settings};
///
/// let settings = Settings::default().with_moves(Moves::Eight).with_algorithm(Algorithm::JumpPoint);
/// assert_eq!(settings.moves(), Moves::Eight);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub(crate) algorithm: Algorithm,
    pub(crate) moves: Moves,
    pub(crate) heuristic: Heuristic,
    pub(crate) formula: Formula,
    pub(crate) ties: Ties,
    pub(crate) keep_first: bool,
    pub(crate) partial: bool,
    pub(crate) smooth: bool,
    pub(crate) agent_size: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::default(),
            moves: Moves::default(),
            heuristic: Heuristic::default(),
            formula: Formula::SUM,
            ties: Ties::default(),
            keep_first: false,
            partial: false,
            smooth: false,
            agent_size: 1,
        }
    }
}

macro_rules! accessors {
    ($($(#[$doc:meta])* $field:ident, $with:ident: $kind:ty;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $with(self, $field: $kind) -> Self {
            Self { $field, ..self }
        }

        #[doc = concat!("The value set by [`Self::", stringify!($with), "`].")]
        pub fn $field(&self) -> $kind {
            self.$field.clone()
        }
    )*};
}

impl Settings {
    pub(crate) const MAX_AGENT_SIZE: u8 = 16;
    pub(crate) const MAX_FLOYD_CELLS: usize = 1024;

    accessors! {
        /// Sets the algorithm.
        algorithm, with_algorithm: Algorithm;
        /// Sets the move rule.
        moves, with_moves: Moves;
        /// Sets how the distance to the goal is estimated.
        heuristic, with_heuristic: Heuristic;
        /// Sets f, by which open cells are ordered.
        formula, with_formula: Formula;
        /// Sets the rule for open cells of equal f.
        ties, with_ties: Ties;
        /// Takes the common shortcut: a cell keeps the first parent that reaches it, and the
        /// search stops on first seeing the goal. The path may then be too long.
        keep_first, with_keep_first: bool;
        /// When the goal cannot be reached, goes to the reachable cell nearest it in a straight
        /// line; of equally near ones, the cheapest.
        partial, with_partial: bool;
        /// Straightens the path across cells of equal cost.
        smooth, with_smooth: bool;
        /// Makes the walker cover this many cells each way, from 1 to 16. Its position is their
        /// top left, and a step costs as much as the dearest of them.
        agent_size, with_agent_size: u8;
    }

    /// Plain A* for the same walker: what every other setting is measured against.
    pub(crate) fn plain(&self) -> Self {
        Self::default().with_moves(self.moves).with_agent_size(self.agent_size)
    }

    /// These settings with another algorithm, less the knobs that it does not have.
    pub(crate) fn switched_to(&self, algorithm: Algorithm) -> Self {
        let default = Self::default();
        let source = |knob| if algorithm.refuses(knob).is_some() { &default } else { self };
        Self {
            algorithm,
            heuristic: source(Knob::Heuristic).heuristic,
            formula: source(Knob::Formula).formula.clone(),
            ties: source(Knob::Ties).ties,
            keep_first: source(Knob::KeepFirst).keep_first,
            ..self.clone()
        }
    }

    /// The heuristic in use, with `auto` settled.
    pub(crate) fn effective_heuristic(&self) -> Heuristic {
        match self.heuristic {
            _ if self.algorithm.refuses(Knob::Heuristic).is_some() => Heuristic::Zero,
            Heuristic::Auto if self.algorithm == Algorithm::Theta => Heuristic::Euclidean,
            Heuristic::Auto if self.moves == Moves::Four => Heuristic::Manhattan,
            Heuristic::Auto => Heuristic::Octile,
            chosen => chosen,
        }
    }

    /// Whether h can exceed the cost by grid moves. Every other heuristic is also consistent.
    pub(crate) fn overestimates(&self) -> bool {
        self.effective_heuristic() == Heuristic::Manhattan && self.moves != Moves::Four
    }

    /// Whether a path found on `grid` is sure to be the cheapest by grid moves, before smoothing.
    pub(crate) fn finds_shortest(&self, grid: &Grid) -> bool {
        let steps_cost_alike = self.moves == Moves::Four && !grid.has_costs();
        let Some(weight) = self.formula.weight() else { return false };
        let weight = if self.effective_heuristic() == Heuristic::Zero { 0.0 } else { weight };
        match self.algorithm {
            Algorithm::DepthFirst | Algorithm::Greedy | Algorithm::Theta | Algorithm::BStar => {
                false
            }
            Algorithm::BreadthFirst => steps_cost_alike,
            // In the order of g alone, the first route is the cheapest if all steps cost alike.
            _ if self.keep_first => steps_cost_alike && weight == 0.0,
            _ => (0.0..=1.0).contains(&weight) && (weight == 0.0 || !self.overestimates()),
        }
    }

    /// Whether the path is a list of turning points.
    pub(crate) fn is_any_angle(&self) -> bool {
        self.smooth || self.algorithm == Algorithm::Theta
    }

    /// Checks that these settings can be honoured on `grid`.
    ///
    /// # Errors
    /// With the first combination that cannot.
    pub fn check(&self, grid: &Grid) -> Result<(), Refusal> {
        let algorithm = self.algorithm;
        let knobs = [
            (Knob::Formula, !self.formula.is_sum()),
            (Knob::Heuristic, self.heuristic != Heuristic::Auto),
            (Knob::Ties, self.ties != Ties::LowH),
            (Knob::KeepFirst, self.keep_first),
        ];
        let mut turned = knobs.into_iter().filter(|&(_, turned)| turned);
        if let Some(refusal) = turned.find_map(|(knob, _)| algorithm.refuses(knob)) {
            return Err(refusal);
        }
        Err(match algorithm {
            _ if !(1..=Self::MAX_AGENT_SIZE).contains(&self.agent_size) => {
                Refusal::AgentSize(self.agent_size)
            }
            Algorithm::Theta if self.moves == Moves::Four => Refusal::ThetaWithFourMoves,
            _ if self.smooth && self.moves == Moves::Four => Refusal::SmoothWithFourMoves,
            Algorithm::JumpPoint | Algorithm::Theta if grid.has_costs() => {
                Refusal::TerrainCosts(algorithm)
            }
            Algorithm::Floyd if grid.free_cells() > Self::MAX_FLOYD_CELLS => {
                Refusal::TooLargeForFloyd(grid.free_cells())
            }
            Algorithm::DStarLite if self.overestimates() || self.heuristic.needs_tables() => {
                Refusal::UnfitForRepair(self.heuristic)
            }
            _ => return Ok(()),
        })
    }
}
