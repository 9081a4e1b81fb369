//! Judges a path: whether each step is legal, and whether it is the shortest.

use super::{Case, Fault, Judgement, any_of, counts_steps, order};
use crate::grid::{Cell, Cost, Direction, Flood, Grid, Moves, Side, StepCosts, Terrain};
use crate::job::{Progress, in_slices, prepare_memory};
use crate::language::tr;
use crate::search::{Guarantee, Outcome, Path, Search, SearchOption, Ties};
use crate::study::describe::title;
use crate::study::sliced;

/// A legal path is valid if it is as short as the search in the settings makes it.
pub(super) async fn judge(case: &Case<'_>, progress: &Progress) -> anyhow::Result<Judgement> {
    let Case { cells, ref settings, .. } = *case;
    let remaining = Remaining::new(case, case.grid, settings.costs).await;
    if let Some((place, reason)) = first_illegal(case) {
        let expected = match place.checked_sub(1) {
            Some(last) => remaining.best_steps(cells[last]),
            None => vec![case.start],
        };
        let fault = Fault { taken: cells.get(place).copied(), expected };
        return Ok(Judgement::wrong(cells[..place].to_vec(), fault, reason));
    }
    let cost = Path::through(cells.to_vec(), case.grid, settings).cost;
    let least = remaining.at(case.start).unwrap_or(cost);
    let judgement = if cost == least {
        Judgement::valid(
            cells.to_vec(),
            tr!("Valid: the path is legal, and a shortest one. It costs {0}.", cost),
        )
    } else if may_return(case, cost, progress).await {
        let algorithm = title(settings.algorithm);
        let reason = tr!(
            "Valid: the path is legal. It costs {0} and the shortest {1}, which this {2} search does not promise.",
            cost,
            least,
            algorithm
        );
        Judgement::valid(cells.to_vec(), reason)
    } else {
        let is_detour = |step: &[Cell]| !remaining.best_steps(step[0]).contains(&step[1]);
        let place = 1 + cells.windows(2).position(is_detour).unwrap_or(0);
        let expected = remaining.best_steps(cells[place - 1]);
        let costs = tr!("The path is legal, but costs {0}, and the shortest {1}.", cost, least);
        let detour = match &expected[..] {
            [] => tr!("Step {0} goes on from the goal.", place + 1),
            best => tr!(
                "Step {0} goes to {1}, where a shortest path goes to {2}.",
                place + 1,
                cells[place],
                any_of(best)
            ),
        };
        let fault = Fault { taken: Some(cells[place]), expected };
        Judgement::wrong(cells[..place].to_vec(), fault, format!("{costs} {detour}"))
    };
    Ok(Judgement { costs: Some((cost, least)), ..judgement })
}

/// Whether the path is legal, and either a shortest one or just what the search returns.
pub(super) async fn is_explained(case: &Case<'_>, progress: &Progress) -> bool {
    if first_illegal(case).is_some() {
        return false;
    }
    let plain = Case { settings: case.settings.plain(), ..case.clone() };
    let least = own_path(&plain, Ties::default(), progress).await.map(|path| path.cost);
    least == Some(Path::through(case.cells.to_vec(), case.grid, &case.settings).cost)
        || any_own_path(case, progress, |path| path.cells() == case.cells).await
}

/// Whether a correct search with these settings may return a longer path, of this cost.
async fn may_return(case: &Case<'_>, cost: Cost, progress: &Progress) -> bool {
    if counts_steps(&case.settings) {
        let flat = |cell| if case.grid.is_free(cell) { Terrain::FLOOR } else { Terrain::WALL };
        let flat = Grid::from_fn_in_slices(case.grid.width(), case.grid.height(), flat).await;
        let Ok(flat) = flat else { return false };
        let fewest = Remaining::new(case, &flat, StepCosts::OneOne).await.at(case.start);
        return fewest == Some(Cost((case.cells.len() as u64 - 1) * Cost::STRAIGHT.0));
    }
    case.settings.algorithm.capabilities().guarantee == Guarantee::None
        || any_own_path(case, progress, |path| path.cost >= cost).await
        || case.settings.overestimates() && order::cost_favouring_answer(case).await >= Some(cost)
}

/// Whether the search, if it can miss the shortest path, returns such a one under any tie rule.
async fn any_own_path(
    case: &Case<'_>,
    progress: &Progress,
    is_such: impl Fn(&Path) -> bool,
) -> bool {
    if case.settings.finds_shortest(case.grid) {
        return false;
    }
    let has_ties = case.settings.algorithm.refuses(SearchOption::Ties).is_none();
    for &ties in if has_ties { Ties::ALL } else { &Ties::ALL[..1] } {
        if own_path(case, ties, progress).await.is_some_and(|path| is_such(&path)) {
            return true;
        }
    }
    false
}

async fn own_path(case: &Case<'_>, ties: Ties, progress: &Progress) -> Option<Path> {
    let mut search = Search::new(case.settings.clone().with_ties(ties));
    sliced::find(&mut search, case.grid, (case.start, case.goal), progress).await.ok()?;
    search.outcome().and_then(Outcome::path).cloned()
}

/// The place of the first step that is illegal or missing, and why it is.
fn first_illegal(case: &Case) -> Option<(usize, String)> {
    let Case { grid, start, goal, cells, ref settings, .. } = *case;
    if cells[0] != start {
        return Some((0, tr!("The path begins at {0}, and the start is {1}.", cells[0], start)));
    }
    let is_illegal = |step: &[Cell]| grid.step_cost(step[0], step[1], settings.moves).is_none();
    let Some(last) = cells.windows(2).position(is_illegal) else {
        let end = cells[cells.len() - 1];
        return (end != goal)
            .then(|| (cells.len(), tr!("The path ends at {0}, and the goal is {1}.", end, goal)));
    };
    let [from, to] = [cells[last], cells[last + 1]];
    let why = case.obstacle(to).unwrap_or_else(|| match from.gap(to) {
        (1, 1) if settings.moves == Moves::Four => tr!("Diagonal steps are not allowed."),
        (1, 1) => tr!("It cuts a wall's corner."),
        (0, 0) => tr!("The cell stands twice."),
        _ => tr!("They are not neighbours."),
    });
    Some((
        last + 1,
        format!("{} {why}", tr!("Step {0}, from {1} to {2}, is not legal.", last + 2, from, to)),
    ))
}

/// The least cost from each cell to the goal.
struct Remaining<'a> {
    grid: &'a Grid,
    costs: StepCosts,
    flood: Flood,
}

impl<'a> Remaining<'a> {
    async fn new(case: &Case<'_>, grid: &'a Grid, costs: StepCosts) -> Self {
        prepare_memory(grid.area() * size_of::<Cost>()).await;
        let mut flood = Flood::new(grid, case.goal, case.settings.moves, costs, Side::Backward);
        in_slices(|budget| flood.advance(grid, budget).then_some(())).await;
        Self { grid, costs, flood }
    }

    fn at(&self, cell: Cell) -> Option<Cost> {
        self.flood.at(self.grid.index(cell))
    }

    /// The neighbours by which a shortest path goes on from a free cell.
    fn best_steps(&self, from: Cell) -> Vec<Cell> {
        let is_best = |step: &Direction| {
            let to = step.from(from);
            let cost = self.costs.entry_cost(self.grid, self.grid.index(to), *step);
            self.at(to).is_some_and(|rest| Some(cost + rest) == self.at(from))
        };
        let steps = self.grid.legal(self.grid.index(from), self.flood.moves);
        steps.filter(is_best).map(|step| step.from(from)).collect()
    }
}
