//! Judges an order of expansion, by running the search with the student's choices.
//!
//! The cells taken so far fix every g, whatever the order of neighbours. So an order is valid if
//! each cell had the least f of the open cells when it was taken. Where h is not consistent, correct
//! programs differ in whether they reopen a closed cell, and an order may follow either way.

use std::collections::{BTreeSet, HashMap};

use super::{Case, Fault, Judgement, any_of, counts_steps};
use crate::grid::{Cell, Cost, Flood, Side, short_number};
use crate::job::{Pace, Progress, in_slices};
use crate::language::tr;
use crate::search::{Heuristic, Order, Priority, SearchError};
use crate::study::describe::title;

/// f is held as a whole number of these parts.
const PARTS: f64 = 1e6;
/// Two f that differ by so many parts for each unit of a straight step are tied. It covers the
/// rounding of a square root.
const TOLERANCE: i64 = 5;
/// Choosing among more tied cells than this would take quadratic time.
const MOST_TIES: usize = 64;

pub(super) async fn judge(case: &Case<'_>, progress: &Progress) -> Result<Judgement, SearchError> {
    let mut remaining = None;
    if case.settings.heuristic == Heuristic::Exact {
        let settings = &case.settings;
        let mut flood =
            Flood::new(case.grid, case.goal, settings.moves, settings.costs, Side::Backward);
        in_slices(|budget| flood.advance(case.grid, budget).then_some(())).await;
        remaining = Some(flood);
    }
    let closing = Replay::new(case, remaining.as_ref(), false).judge(progress).await?;
    let may_reopen = !case.settings.finds_shortest(case.grid) && !keeps_first(case);
    if closing.is_valid() || !may_reopen {
        return Ok(closing);
    }
    let reopening = Replay::new(case, remaining.as_ref(), true).judge(progress).await?;
    let is_further = reopening.is_valid() || reopening.step() > closing.step();
    Ok(if is_further { reopening } else { closing })
}

/// What the search's path costs when each tie goes to a cell of the answer, the later the better.
pub(super) async fn cost_favouring_answer(case: &Case<'_>) -> Option<Cost> {
    let place_of: HashMap<Cell, usize> = case.cells.iter().copied().zip(0..).collect();
    let mut replay = Replay::new(case, None, false);
    replay.offer(case.start, Cost::ZERO, 0).ok()?;
    let mut pace = Pace::default();
    while !replay.has_arrived() {
        let next = replay.due().take(MOST_TIES).max_by_key(|cell| place_of.get(cell))?;
        replay.take(next).ok()?;
        pace.add(4 * MOST_TIES).await;
    }
    Some(replay.nodes[&case.goal].g)
}

fn keeps_first(case: &Case) -> bool {
    case.settings.keep_first || counts_steps(&case.settings)
}

#[derive(Clone, Copy)]
struct Node {
    g: Cost,
    /// The steps from the start.
    depth: u32,
    f: i64,
    was_taken: bool,
}

struct Replay<'a> {
    case: &'a Case<'a>,
    priority: Priority,
    /// The true costs to the goal, if they are h.
    remaining: Option<&'a Flood>,
    reopens: bool,
    nodes: HashMap<Cell, Node>,
    /// By f, and then in reading order.
    open: BTreeSet<(i64, u32)>,
    taken: Vec<Cell>,
}

impl<'a> Replay<'a> {
    fn new(case: &'a Case<'a>, remaining: Option<&'a Flood>, reopens: bool) -> Self {
        let priority = Priority::new(&case.settings, case.start, case.goal);
        Self {
            case,
            priority,
            remaining,
            reopens,
            nodes: HashMap::new(),
            open: BTreeSet::new(),
            taken: Vec::new(),
        }
    }

    async fn judge(mut self, progress: &Progress) -> Result<Judgement, SearchError> {
        let Case { start, goal, cells, .. } = *self.case;
        self.offer(start, Cost::ZERO, 0)?;
        self.take(start)?;
        let mut pace = Pace::default();
        for (&cell, done) in cells.iter().zip(0..) {
            progress.set(done, cells.len() as u64);
            pace.add(64).await;
            if self.nodes.get(&cell).is_some_and(|node| node.was_taken) {
                // A repeat is a stale entry of a heap, unless the cell was reopened and is due.
                if self.is_due(cell) && !self.has_arrived() {
                    self.take(cell)?;
                }
                continue;
            }
            if self.has_arrived() {
                let reason = tr!(
                    "Step {0} took {1}, but the search ends when it takes the goal.",
                    self.taken.len() + 1,
                    cell
                );
                return Ok(Judgement::wrong(
                    self.taken,
                    Fault { taken: Some(cell), expected: Vec::new() },
                    reason,
                ));
            }
            if !self.may_take(cell, &mut pace).await? {
                return Ok(self.refuse(Some(cell)));
            }
            self.take(cell)?;
        }
        let is_over =
            self.has_arrived() || self.may_take(goal, &mut pace).await? || self.open.is_empty();
        // A goal on a wall needs no search.
        if !is_over && self.case.grid.is_free(goal) {
            return Ok(self.refuse(None));
        }
        let algorithm = title(self.case.settings.algorithm);
        let reason =
            tr!("Valid: a correct {0} search can take the cells in this order.", algorithm);
        Ok(Judgement::valid(self.taken, reason))
    }

    fn has_arrived(&self) -> bool {
        self.taken.last() == Some(&self.case.goal)
    }

    /// The open cells that have the least f.
    fn due(&self) -> impl Iterator<Item = Cell> {
        let tied = self.open.iter().take_while(|(f, _)| self.is_least(*f));
        tied.map(|&(_, cell)| Cell::unpack(cell))
    }

    fn is_least(&self, f: i64) -> bool {
        let tolerance = TOLERANCE * self.case.settings.costs.scale() as i64;
        self.open.first().is_some_and(|&(least, _)| f <= least.saturating_add(tolerance))
    }

    fn is_due(&self, cell: Cell) -> bool {
        let is_open = |node: &&Node| self.open.contains(&(node.f, cell.pack()));
        self.nodes.get(&cell).filter(is_open).is_some_and(|node| self.is_least(node.f))
    }

    /// An answer may leave out the second expansion of a cell, so those that are due are made here.
    async fn may_take(&mut self, cell: Cell, pace: &mut Pace) -> Result<bool, SearchError> {
        if cell == self.case.goal && self.case.may_stop_at_sight && self.nodes.contains_key(&cell) {
            return Ok(true);
        }
        while !self.is_due(cell) {
            let reopened = self.due().find(|due| self.nodes[due].was_taken);
            let Some(reopened) = reopened else { return Ok(false) };
            self.take(reopened)?;
            pace.add(64).await;
        }
        Ok(true)
    }

    fn take(&mut self, cell: Cell) -> Result<(), SearchError> {
        let Case { grid, ref settings, .. } = *self.case;
        let Some(node) = self.nodes.get_mut(&cell) else { return Ok(()) };
        let Node { g, depth, f, was_taken } = *node;
        node.was_taken = true;
        self.open.remove(&(f, cell.pack()));
        self.taken.extend((!was_taken).then_some(cell));
        for step in grid.legal(grid.index(cell), settings.moves) {
            let neighbour = step.from(cell);
            let cost = settings.costs.entry_cost(grid, grid.index(neighbour), step);
            self.offer(neighbour, g + cost, depth + 1)?;
        }
        Ok(())
    }

    fn offer(&mut self, cell: Cell, g: Cost, depth: u32) -> Result<(), SearchError> {
        let Case { grid, goal, ref settings, .. } = *self.case;
        let old = self.nodes.get(&cell).copied();
        if let Some(old) = old {
            if g >= old.g || keeps_first(self.case) || old.was_taken && !self.reopens {
                return Ok(());
            }
            self.open.remove(&(old.f, cell.pack()));
        }
        let true_cost = self.remaining.and_then(|flood| flood.at(grid.index(cell)));
        let h = true_cost.unwrap_or_else(|| settings.estimate(cell, goal));
        let f = self.priority.f(cell, g, h).unwrap_or(depth.into());
        if !f.is_finite() {
            return Err(SearchError::NotFinite(cell));
        }
        let f = (f * PARTS).round() as i64;
        let was_taken = old.is_some_and(|old| old.was_taken);
        self.nodes.insert(cell, Node { g, depth, f, was_taken });
        self.open.insert((f, cell.pack()));
        Ok(())
    }

    /// `taken` is `None` where the answer has ended.
    fn refuse(self, taken: Option<Cell>) -> Judgement {
        let step = self.taken.len() + 1;
        let expected: Vec<Cell> = self.due().collect();
        let next = expected.first().map(|first| (any_of(&expected), self.priority_of(*first)));
        let should_come = match &next {
            Some((cells, least)) => tr!("Next was {0}, with {1}.", cells, least),
            None => tr!("No cell was open, so there is no path."),
        };
        let reason = match (taken, next) {
            (None, _) => format!(
                "{} {should_come}",
                tr!("The answer ends before step {0}, and the goal is not taken yet.", step)
            ),
            (Some(cell), Some((_, least))) if self.nodes.contains_key(&cell) => {
                let own = self.priority_of(cell);
                tr!(
                    "Step {0} took {1} with {2}, but {3} was open with {4}.",
                    step,
                    cell,
                    own,
                    expected[0],
                    least
                )
            }
            (Some(cell), _) => {
                let obstacle = self.case.obstacle(cell);
                let why = obstacle.unwrap_or_else(|| tr!("No legal step had reached it yet."));
                format!(
                    "{} {why} {should_come}",
                    tr!("Step {0} took {1}, which was not open.", step, cell)
                )
            }
        };
        Judgement::wrong(self.taken, Fault { taken, expected }, reason)
    }

    /// Such as `f = 62`.
    fn priority_of(&self, cell: Cell) -> String {
        let name = match self.case.settings.algorithm.capabilities().order {
            Order::Lowest { name, .. } => name.to_owned(),
            Order::Oldest => tr!("depth"),
            Order::F | Order::Newest | Order::InTurn => "f".to_owned(),
        };
        let value = |f: i64| short_number(f as f64 / PARTS);
        let f = self.nodes[&cell].f;
        // Two places may not show that the least f differs.
        let is_alike = |&(other, _): &(i64, u32)| {
            value(other) == value(f) && self.is_least(other) != self.is_least(f)
        };
        if self
            .open
            .iter()
            .take_while(|(other, _)| *other <= f.saturating_add(PARTS as i64))
            .any(is_alike)
        {
            return format!("{name} = {:.5}", f as f64 / PARTS);
        }
        format!("{name} = {}", value(f))
    }
}
