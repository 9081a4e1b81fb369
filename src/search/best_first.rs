//! Keeps the memory of the best-first loop, and fits it with the open list, heuristic and
//! successors that the settings ask for.

use super::astar::{AStar, Keep, Neighbours, Stop, Successors, Variant};
use super::engine::{Engine, Progress, Query, first_ranked};
use super::heuristic::Estimate;
use super::jps::{self, JumpPoints};
use super::nodes::Nodes;
use super::observe::Watch;
use super::open_list::{Heap, OpenList, Priority, Ring};
use super::theta::AnyAngle;
use super::{Algorithm, Heuristic, Knob, Mark, Node, Path, Queued, SearchError, Side, Stats};
use crate::grid::{Cell, Cost, Direction};

#[derive(Default)]
pub(super) struct BestFirst {
    pub nodes: Nodes,
    ring: Ring,
    heap: Heap,
    uses_ring: bool,
    /// Lets tests hold the ring to the heap's order.
    pub heap_only: bool,
    estimate: Estimate,
    variant: Variant,
    source: Cell,
    stats: Stats,
}

/// Whether a cell's parent may lie further off than a neighbour.
fn has_far_parents(query: &Query) -> bool {
    matches!(query.settings.algorithm, Algorithm::JumpPoint | Algorithm::Theta)
}

impl BestFirst {
    pub fn begin_from(&mut self, query: &Query, side: Side) {
        let (grid, settings) = (query.grid, query.settings);
        let (source, target) = side.ends(query.start, query.goal);
        let keep = match settings.algorithm {
            _ if settings.keep_first => Keep::First,
            Algorithm::BreadthFirst => Keep::First,
            _ => Keep::Cheapest,
        };
        self.variant = Variant { side, keep, stops_at_sight: settings.keep_first, nearest: None };
        self.source = source;
        self.estimate = Estimate::new(query, side);
        self.stats = Stats { generated: 1, ..Stats::default() };
        self.heap.reset(Priority::new(settings, source, target));
        self.uses_ring = self.heap.priority.is_textbook()
            && !settings.overestimates()
            && settings.algorithm != Algorithm::Theta
            && !self.heap_only;
        let longest_step = match settings.algorithm {
            Algorithm::JumpPoint => jps::USUAL_JUMP,
            _ => grid.highest_cost().into(),
        };
        self.ring.reset(Cost(2 * longest_step * Cost::DIAGONAL.0));

        self.nodes.reset(grid, has_far_parents(query));
        self.nodes.open(grid.index(source), Cost::ZERO, Direction::NORTH);
        let h = self.estimate.h(query, source);
        let open: &mut dyn OpenList = if self.uses_ring { &mut self.ring } else { &mut self.heap };
        open.push(source, grid.index(source), Cost::ZERO, h);
    }

    /// The cell that will be expanded next.
    pub fn peek(&mut self, query: &Query) -> Option<Queued> {
        let open: &mut dyn OpenList = if self.uses_ring { &mut self.ring } else { &mut self.heap };
        open.peek(query.grid, &self.nodes)
    }

    /// Each arm is a copy of the loop that the compiler specialises.
    pub fn expand(&mut self, query: &Query, budget: u64, watch: &mut Watch) -> Stop {
        if let Some(cell) = self.heap.fault() {
            return Stop::NotFinite(cell);
        }
        let settings = query.settings;
        let mut variant = self.variant;
        let is_plain =
            variant.side == Side::Forward && variant.keep == Keep::Cheapest && !settings.partial;
        match settings.algorithm {
            Algorithm::JumpPoint => self.with_best_parts(query, &mut JumpPoints, budget, watch),
            Algorithm::Theta => self.with_any_parts(query, &mut AnyAngle, budget, watch),
            _ if is_plain => self.with_best_parts(query, &mut Neighbours, budget, watch),
            _ => {
                let stop = self.with_any_parts(query, &mut variant, budget, watch);
                self.variant = variant;
                stop
            }
        }
    }

    fn with_best_parts(
        &mut self,
        query: &Query,
        successors: &mut impl Successors,
        budget: u64,
        watch: &mut Watch,
    ) -> Stop {
        if watch.0.is_some() || !self.uses_ring {
            return self.with_any_parts(query, successors, budget, watch);
        }
        let estimate = self.estimate;
        let goal = estimate.target;
        let parts =
            Parts { query, goal, nodes: &mut self.nodes, stats: &mut self.stats, watch, budget };
        let ring = &mut self.ring;
        let octile = move |cell| Heuristic::Octile.between(cell, goal);
        let manhattan = move |cell| Heuristic::Manhattan.between(cell, goal);
        match (estimate.metric, query.settings.heuristic.needs_tables()) {
            (Heuristic::Octile, false) => parts.run::<false>(ring, octile, successors),
            (Heuristic::Manhattan, false) => parts.run::<false>(ring, manhattan, successors),
            (Heuristic::Octile, true) => {
                parts.run::<false>(ring, estimate.with_tables(query, octile), successors)
            }
            (Heuristic::Manhattan, true) => {
                parts.run::<false>(ring, estimate.with_tables(query, manhattan), successors)
            }
            _ => parts.run::<false>(ring, |cell| estimate.h(query, cell), successors),
        }
    }

    fn with_any_parts(
        &mut self,
        query: &Query,
        successors: &mut impl Successors,
        budget: u64,
        watch: &mut Watch,
    ) -> Stop {
        let (estimate, watched) = (self.estimate, watch.0.is_some());
        let h = |cell| estimate.h(query, cell);
        let parts = Parts {
            query,
            goal: estimate.target,
            nodes: &mut self.nodes,
            stats: &mut self.stats,
            watch,
            budget,
        };
        match (self.uses_ring, watched) {
            (true, true) => parts.run::<true>(&mut self.ring, h, successors),
            (true, false) => parts.run::<false>(&mut self.ring, h, successors),
            (false, true) => parts.run::<true>(&mut self.heap, h, successors),
            (false, false) => parts.run::<false>(&mut self.heap, h, successors),
        }
    }

    fn parent(&self, query: &Query, cell: Cell) -> Option<Cell> {
        (cell != self.source).then(|| {
            if has_far_parents(query) {
                Cell::unpack(self.nodes.extra(query.grid.index(cell)))
            } else {
                self.nodes.came_from(query.grid, cell)
            }
        })
    }

    /// Follows the parents from `end` back to the source.
    pub fn path_to(&self, query: &Query, end: Cell) -> Path {
        let cost = self.nodes.g(query.grid.index(end));
        let most_steps = cost.0 / Cost::STRAIGHT.0;
        let mut cells = Vec::with_capacity(most_steps.min(1 << 13) as usize + 1);
        let mut cell = end;
        while let Some(parent) = self.parent(query, cell) {
            if query.settings.algorithm == Algorithm::JumpPoint {
                jps::walk_back(cell, parent, query.settings.moves, &mut cells);
            } else {
                cells.push(cell);
            }
            cell = parent;
        }
        cells.push(cell);
        cells.reverse();
        Path { cells, cost }
    }
}

/// What every copy of the loop is given alike.
struct Parts<'a, 'w> {
    query: &'a Query<'a>,
    goal: Cell,
    nodes: &'a mut Nodes,
    stats: &'a mut Stats,
    watch: &'a mut Watch<'w>,
    budget: u64,
}

impl Parts<'_, '_> {
    #[inline(never)]
    fn run<const WATCHED: bool>(
        self,
        open: &mut impl OpenList,
        h: impl Fn(Cell) -> Cost,
        successors: &mut impl Successors,
    ) -> Stop {
        let Self { query, goal, nodes, stats, watch, budget } = self;
        let mut search =
            AStar::<_, _, WATCHED> { query: *query, goal, open, nodes, h, stats: *stats, watch };
        let stop = search.run(successors, budget);
        *stats = search.stats;
        stop
    }
}

impl Engine for BestFirst {
    fn begin(&mut self, query: &Query) {
        self.begin_from(query, Side::Forward);
    }

    fn advance(&mut self, query: &Query, budget: u64, watch: &mut Watch) -> Progress {
        // Jumps rest on each cell being reached by its best route. Under another order they can
        // cross each other, and their finding no path proves nothing.
        let jumps_blindly = || {
            query.settings.algorithm == Algorithm::JumpPoint
                && !query.settings.finds_shortest(query.grid)
        };
        match self.expand(query, budget, watch) {
            Stop::BudgetSpent => Progress::Running,
            Stop::Arrived if jumps_blindly() => {
                let trail = self.path_to(query, query.goal).cells;
                Progress::Arrived(Path::without_loops(&trail, query.grid, query.settings.moves))
            }
            Stop::Arrived => Progress::Arrived(self.path_to(query, query.goal)),
            Stop::OpenListEmpty if jumps_blindly() => Progress::Stuck,
            Stop::OpenListEmpty => Progress::Exhausted,
            Stop::NotFinite(cell) => Progress::Failed(SearchError::NotFinite(cell)),
        }
    }

    fn finds_nearest(&self, query: &Query) -> bool {
        query.settings.finds_shortest(query.grid) && !has_far_parents(query)
    }

    fn nearest(&self, query: &Query) -> Option<Path> {
        let (.., cell) = self.variant.nearest.filter(|_| self.finds_nearest(query))?;
        Some(self.path_to(query, cell))
    }

    fn stats(&self) -> Stats {
        Stats { open: self.stats.generated - self.stats.expanded, ..self.stats }
    }

    fn mark(&self, index: usize) -> Mark {
        self.nodes.mark(index, self.variant.side)
    }

    fn node(&self, query: &Query, cell: Cell) -> Option<Node> {
        let index = query.grid.index(cell);
        self.nodes.is_seen(index).then(|| {
            let (g, h) = (self.nodes.g(index), self.estimate.h(query, cell));
            Node {
                closed: self.nodes.is_closed(index),
                g,
                h: query.settings.algorithm.refuses(Knob::Heuristic).is_none().then_some(h),
                f: self.heap.priority.f(cell, g, h),
                parent: self.parent(query, cell),
            }
        })
    }

    fn upcoming(&self, query: &Query, count: usize) -> Vec<Queued> {
        let (grid, nodes) = (query.grid, &self.nodes);
        let in_ring = self.ring.entries().map(|entry| entry.queued(grid)).filter(|queued| {
            let (index, (f, h)) = (grid.index(queued.cell), queued.rank);
            !nodes.is_closed(index) && nodes.g(index).0 + h == f as u64
        });
        first_ranked(in_ring.chain(self.heap.open_cells(grid, nodes)), count)
    }
}
