//! A*: the best-first loop.
//!
//! Dijkstra, greedy and breadth-first search are this loop with the open list in
//! another order. Jump point search and Theta* are this loop with other successors.

#![expect(clippy::inline_always, reason = "a call in the inner loop spills its registers")]

use super::engine::Query;
use super::nodes::Nodes;
use super::observe::Watch;
use super::open_list::OpenList;
use super::{Change, Event, Lead, Note, Side, Stats};
use crate::grid::{Cell, Cost, Direction, Directions, Moves};

/// Everything that the loop works on. When `WATCHED` is false, the reports compile to nothing.
pub(super) struct AStar<'a, 'w, L, H, const WATCHED: bool> {
    pub query: Query<'a>,
    pub goal: Cell,
    pub open: &'a mut L,
    /// g, the parent and the closed list.
    pub nodes: &'a mut Nodes,
    pub h: H,
    pub stats: Stats,
    pub watch: &'a mut Watch<'w>,
}

/// Why the loop stopped.
pub(super) enum Stop {
    BudgetSpent,
    Arrived,
    OpenListEmpty,
    NotFinite(Cell),
}

/// Names the cells that follow an expanded one.
pub(super) trait Successors {
    /// Calls [`AStar::relax`] for each successor of `cell`, which was reached at cost `g`.
    fn expand<L: OpenList, H: Fn(Cell) -> Cost, const WATCHED: bool>(
        &mut self,
        search: &mut AStar<L, H, WATCHED>,
        cell: Cell,
        index: usize,
        g: Cost,
    );

    /// Whether the search ends on first seeing the goal, rather than on expanding it.
    fn stops_at_sight(&self) -> bool {
        false
    }
}

impl<L: OpenList, H: Fn(Cell) -> Cost, const WATCHED: bool> AStar<'_, '_, L, H, WATCHED> {
    /// Expands up to `budget` cells.
    #[inline(always)]
    pub fn run(&mut self, successors: &mut impl Successors, budget: u64) -> Stop {
        let grid = self.query.grid;
        let goal = grid.index(self.goal);
        for _ in 0..budget {
            // Take the open cell with the lowest f, and close it.
            let Some((best, index)) = self.open.pop(grid, self.nodes) else {
                return Stop::OpenListEmpty;
            };
            let g = self.nodes.g(index);
            self.nodes.close(index);
            self.stats.expanded += 1;
            self.report(Event::Expanded(best.cell));
            if WATCHED && self.watch.narrates() {
                self.watch.note(Note::Ahead(Lead::over(best, self.open.peek(grid, self.nodes))));
            }

            if index == goal {
                return Stop::Arrived;
            }
            successors.expand(self, best.cell, index, g);

            if let Some(cell) = self.open.fault() {
                return Stop::NotFinite(cell);
            }
            if successors.stops_at_sight() && self.nodes.is_seen(goal) {
                return Stop::Arrived;
            }
        }
        if self.stats.generated == self.stats.expanded {
            Stop::OpenListEmpty
        } else {
            Stop::BudgetSpent
        }
    }

    /// Offers `cell` a route of cost `g`, and says whether it took it. A new cell does, and so
    /// does an open one whose route was dearer.
    #[inline(always)]
    pub fn relax(&mut self, cell: Cell, index: usize, g: Cost, entered: Direction) -> bool {
        let better = self.nodes.is_improved_by(index, g);
        self.settle(cell, index, g, entered, better);
        better
    }

    /// Gives `cell` the route, or leaves it as it is.
    #[inline(always)]
    fn settle(&mut self, cell: Cell, index: usize, g: Cost, entered: Direction, takes_route: bool) {
        let is_new = !self.nodes.is_seen(index);
        if takes_route {
            self.stats.generated += u64::from(is_new);
            self.nodes.open(index, g, entered);
            self.open.push(cell, index, g, (self.h)(cell));
        }
        if WATCHED {
            let change = match takes_route {
                true if is_new => Change::Added,
                true => Change::Improved,
                false if self.nodes.is_closed(index) => Change::Closed,
                false => Change::Kept,
            };
            self.watch.event(Event::Considered(cell, change));
        }
    }

    #[inline(always)]
    pub fn report(&mut self, event: Event) {
        if WATCHED {
            self.watch.event(event);
        }
    }
}

/// The textbook's successors: every neighbour that a legal step enters.
pub(super) struct Neighbours;

impl Successors for Neighbours {
    #[inline(always)]
    fn expand<L: OpenList, H: Fn(Cell) -> Cost, const WATCHED: bool>(
        &mut self,
        search: &mut AStar<L, H, WATCHED>,
        cell: Cell,
        index: usize,
        g: Cost,
    ) {
        let (grid, moves) = (search.query.grid, search.query.settings.moves);
        let mut steps = grid.legal(index, moves);
        if WATCHED {
            search.watch.obstacles(&search.query, cell);
        } else if moves != Moves::Four {
            // Only an observer needs to hear of the neighbours that will not change, and with
            // eight of them it pays to rule those out first.
            steps = Directions(steps.0 & search.nodes.improvable(index, g).0);
        }
        steps.each(
            #[inline(always)]
            |direction| {
                let next = grid.beside(index, direction);
                search.relax(
                    direction.from(cell),
                    next,
                    g + grid.entry_cost(next, direction),
                    direction,
                );
            },
        );
    }
}

/// Which route an open cell keeps when it is reached again.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Keep {
    #[default]
    Cheapest,
    /// Breadth-first search, and the keep-first shortcut.
    First,
}

/// [`Neighbours`], with the variations that plain A* should not pay for.
#[derive(Clone, Copy, Default)]
pub(super) struct Variant {
    pub side: Side,
    pub keep: Keep,
    pub stops_at_sight: bool,
    /// For a partial path: the expanded cell nearest the goal, as (distance², g, cell).
    pub nearest: Option<(u64, Cost, Cell)>,
}

impl Successors for Variant {
    fn expand<L: OpenList, H: Fn(Cell) -> Cost, const WATCHED: bool>(
        &mut self,
        search: &mut AStar<L, H, WATCHED>,
        cell: Cell,
        index: usize,
        g: Cost,
    ) {
        let grid = search.query.grid;
        let here = (cell.distance_squared(search.goal), g, cell);
        self.nearest = Some(self.nearest.map_or(here, |nearest| nearest.min(here)));
        search.watch.obstacles(&search.query, cell);
        for direction in grid.legal(index, search.query.settings.moves) {
            let next = grid.beside(index, direction);
            let g = g + self.side.step_cost(grid, index, next, direction);
            let takes_route = match self.keep {
                Keep::Cheapest => search.nodes.is_improved_by(next, g),
                Keep::First => !search.nodes.is_seen(next),
            };
            search.settle(direction.from(cell), next, g, direction, takes_route);
        }
    }

    fn stops_at_sight(&self) -> bool {
        self.stops_at_sight
    }
}
