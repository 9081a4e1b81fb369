//! The classic mistakes. Each is a change of the answer or the rules, under which a wrong answer
//! is judged again. Those that make all of it valid are its likely causes.

use super::{AnswerKind, Case, order, path};
use crate::grid::{Cell, CellNames, Grid, Moves, StepCosts, Terrain};
use crate::job::Progress;
use crate::language::tr;
use crate::search::{Algorithm, Heuristic, Order, SearchOption, Settings};
use crate::study::describe::{costs_title, heuristic_title, moves_title};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// Each cell is written the other way round.
    CellsSwapped,
    /// The map is read the other way round.
    MapSwapped,
    /// The cells' numbers are too high by this much.
    CountedFrom(i32),
    Reversed,
    EndsLeftOut,
    StoppedAtSight,
    NeverUpdated,
    CornersCut(Moves),
    GIgnored,
    HIgnored,
    TerrainIgnored,
    OtherHeuristic(Heuristic),
    OtherCosts(StepCosts),
    OtherMoves(Moves),
}

/// In the order in which they are tried.
const MISTAKES: [Mistake; 22] = [
    Mistake::CellsSwapped,
    Mistake::CountedFrom(1),
    Mistake::CountedFrom(-1),
    Mistake::Reversed,
    Mistake::EndsLeftOut,
    Mistake::StoppedAtSight,
    Mistake::NeverUpdated,
    Mistake::CornersCut(Moves::EightCut),
    Mistake::CornersCut(Moves::EightSqueeze),
    Mistake::GIgnored,
    Mistake::HIgnored,
    Mistake::TerrainIgnored,
    Mistake::OtherHeuristic(Heuristic::Manhattan),
    Mistake::OtherHeuristic(Heuristic::Octile),
    Mistake::OtherHeuristic(Heuristic::Euclidean),
    Mistake::OtherHeuristic(Heuristic::Chebyshev),
    Mistake::OtherCosts(StepCosts::TenFourteen),
    Mistake::OtherCosts(StepCosts::Exact),
    Mistake::OtherCosts(StepCosts::OneOne),
    Mistake::OtherMoves(Moves::Four),
    Mistake::OtherMoves(Moves::Eight),
    Mistake::MapSwapped,
];

pub(super) async fn likeliest(
    case: &Case<'_>,
    kind: AnswerKind,
    progress: &Progress,
) -> Vec<Mistake> {
    const MOST: usize = 3;
    let mut found: Vec<Mistake> = Vec::new();
    for mistake in MISTAKES {
        // An answer that is right but for how it is written, or where it ends, needs no other cause.
        let is_of_writing = |found: &Mistake| {
            *found == Mistake::StoppedAtSight || found.cells(case, kind).is_some()
        };
        if found.len() == MOST || found.iter().any(is_of_writing) {
            break;
        } else if found.iter().any(|other| other.name() == mistake.name()) {
            continue;
        }
        let cells = mistake.cells(case, kind);
        let grid = mistake.grid(case.grid).await;
        let changed = Case {
            grid: grid.as_ref().unwrap_or(case.grid),
            cells: cells.as_deref().unwrap_or(case.cells),
            settings: mistake.settings(&case.settings),
            may_stop_at_sight: case.may_stop_at_sight
                || matches!(mistake, Mistake::StoppedAtSight | Mistake::NeverUpdated),
            ..*case
        };
        let is_changed = cells.is_some()
            || grid.is_some()
            || changed.settings != case.settings
            || changed.may_stop_at_sight && kind == AnswerKind::Order;
        let is_posed = changed.grid.is_free(case.start)
            && changed.grid.contains(case.goal)
            && changed.settings.check(changed.grid).is_ok();
        let is_explained = match kind {
            _ if !is_changed || !is_posed => false,
            AnswerKind::Order => {
                order::judge(&changed, progress).await.is_ok_and(|it| it.is_valid())
            }
            AnswerKind::Path => path::is_explained(&changed, progress).await,
        };
        found.extend(is_explained.then_some(mistake));
    }
    found
}

impl Mistake {
    /// What the student meant, if this mistake is in how the answer is written.
    fn cells(self, case: &Case, kind: AnswerKind) -> Option<Vec<Cell>> {
        let cells = case.cells.iter().copied();
        Some(match self {
            Self::CellsSwapped => cells.map(|cell| Cell::new(cell.y, cell.x)).collect(),
            Self::CountedFrom(excess) => {
                let lowered = |number: i32| number.saturating_sub(excess);
                cells.map(|cell| Cell::new(lowered(cell.x), lowered(cell.y))).collect()
            }
            Self::Reversed => cells.rev().collect(),
            Self::EndsLeftOut if kind == AnswerKind::Path => {
                let mut whole: Vec<Cell> =
                    [case.start].into_iter().chain(cells).chain([case.goal]).collect();
                whole.dedup();
                whole
            }
            _ => return None,
        })
    }

    /// The map that the student searched, if this mistake changes it.
    async fn grid(self, grid: &Grid) -> Option<Grid> {
        match self {
            Self::MapSwapped => {
                let swapped = |cell: Cell| grid.get(Cell::new(cell.y, cell.x));
                Grid::from_fn_in_slices(grid.height(), grid.width(), swapped).await.ok()
            }
            Self::TerrainIgnored if grid.has_costs() => {
                let flat = |cell| if grid.is_free(cell) { Terrain::FLOOR } else { Terrain::WALL };
                Grid::from_fn_in_slices(grid.width(), grid.height(), flat).await.ok()
            }
            _ => None,
        }
    }

    /// The search that the student ran.
    fn settings(self, right: &Settings) -> Settings {
        let has_f = matches!(right.algorithm.capabilities().order, Order::F);
        let has_h = right.algorithm.refuses(SearchOption::Heuristic).is_none();
        let settings = right.clone();
        match self {
            Self::NeverUpdated => settings.with_keep_first(true),
            Self::CornersCut(moves)
                if right.moves != Moves::Four && moves as u8 > right.moves as u8 =>
            {
                settings.with_moves(moves)
            }
            Self::GIgnored if has_f => right.switched_to(Algorithm::Greedy),
            Self::HIgnored if has_h => right.switched_to(Algorithm::Dijkstra),
            Self::OtherHeuristic(heuristic) if has_h => settings.with_heuristic(heuristic),
            Self::OtherCosts(costs) => settings.with_costs(costs),
            Self::OtherMoves(moves) => settings.with_moves(moves),
            _ => settings,
        }
    }

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::CellsSwapped | Self::MapSwapped => "swapped",
            Self::CountedFrom(_) => "off-by-one",
            Self::Reversed => "reversed",
            Self::EndsLeftOut => "ends-left-out",
            Self::StoppedAtSight => "stopped-early",
            Self::NeverUpdated => "never-updated",
            Self::CornersCut(_) => "corners-cut",
            Self::GIgnored => "g-ignored",
            Self::HIgnored => "h-ignored",
            Self::TerrainIgnored => "terrain-ignored",
            Self::OtherHeuristic(_) => "other-heuristic",
            Self::OtherCosts(_) => "other-costs",
            Self::OtherMoves(_) => "other-moves",
        }
    }

    pub(super) fn cause(self) -> String {
        match self {
            Self::CellsSwapped => tr!("rows and columns are swapped in the answer"),
            Self::MapSwapped => tr!("rows and columns are swapped in reading the map"),
            Self::CountedFrom(1) => tr!("rows and columns are counted one too high"),
            Self::CountedFrom(_) => tr!("rows and columns are counted one too low"),
            Self::Reversed => tr!("the cells are listed from last to first"),
            Self::EndsLeftOut => tr!("the start or the goal is left out"),
            Self::StoppedAtSight => {
                tr!("the search stops when it sees the goal, not when it takes it")
            }
            Self::NeverUpdated => {
                tr!("an open cell is never updated when a cheaper route reaches it")
            }
            Self::CornersCut(_) => tr!("diagonal steps cut the corners of walls"),
            Self::GIgnored => tr!("g is ignored, so that h alone chooses the next cell"),
            Self::HIgnored => tr!("h is ignored, so that g alone chooses the next cell"),
            Self::TerrainIgnored => tr!("the terrain's costs are ignored"),
            Self::OtherHeuristic(heuristic) => {
                tr!("h is the {0} distance", heuristic_title(heuristic))
            }
            Self::OtherCosts(costs) => tr!("steps cost {0}", costs_title(costs)),
            Self::OtherMoves(moves) => tr!("the search uses {0}", moves_title(moves)),
        }
    }

    /// The flag under which the answer is right, where a course may well have that convention.
    pub fn flag(self, names: CellNames) -> Option<String> {
        Some(match (self, names) {
            (Self::CellsSwapped, CellNames::Xy)
            | (Self::CountedFrom(-1), CellNames::RowColumnFromOne) => "--cells rc".to_owned(),
            (Self::CellsSwapped, CellNames::RowColumn) => "--cells xy".to_owned(),
            (Self::CountedFrom(1), CellNames::RowColumn) => "--cells rc1".to_owned(),
            (Self::CornersCut(moves) | Self::OtherMoves(moves), _) => format!("--moves {moves}"),
            (Self::OtherHeuristic(heuristic), _) => format!("--heuristic {heuristic}"),
            (Self::OtherCosts(costs), _) => format!("--costs {costs}"),
            _ => return None,
        })
    }
}
