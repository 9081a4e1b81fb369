//! The query on floor. Each end is joined to the subgoals around it, and sweeps upwards from them
//! in the order of importance. A node with a label ends its branch in one pass.

use std::collections::BinaryHeap;

use super::contraction::{Reach, UpwardGraph};
use super::hub_labels::HubLabels;
use super::meter::TICKS_PER_UNIT;
use super::subgoals::{Subgoals, octile_runs};
use super::{Answer, Meter, SIDES, Visit};
use crate::grid::{Cell, Cost, Grid, Moves, StepCosts};

#[derive(Clone)]
pub(crate) struct SubgoalHierarchy {
    subgoals: Subgoals,
    graph: UpwardGraph,
    labels: HubLabels,
}

impl SubgoalHierarchy {
    /// `None` if the map has too many corners for it.
    pub(super) async fn build(grid: &Grid, meter: &mut Meter) -> Option<Self> {
        let subgoals = Subgoals::find(grid, meter).await;
        let graph = UpwardGraph::contract(grid, &subgoals, meter).await?;
        let labels = HubLabels::build(&graph, meter).await;
        Some(Self { subgoals, graph, labels })
    }
}

#[derive(Default)]
pub(super) struct Sweep {
    ends: [Cell; 2],
    /// For each side and node: the least cost, and the node that it came from. Between queries all
    /// are `Reach::NOWHERE`.
    best: [Vec<Reach>; 2],
    /// For each side: the nodes that it took, each with its entry of `best`.
    taken: [Vec<(usize, Reach)>; 2],
    /// The least important comes first.
    waiting: BinaryHeap<usize>,
    /// The nodes whose labels were read, with their sides.
    labels_read: Vec<(usize, usize)>,
    edges: Vec<usize>,
    ticks: usize,
}

impl Sweep {
    pub fn query(&mut self, hierarchy: &SubgoalHierarchy, grid: &Grid, ends: [Cell; 2]) -> Answer {
        self.ends = ends;
        self.ticks = 200;
        for side in 0..2 {
            self.taken[side].clear();
            self.best[side].resize(hierarchy.graph.cells.len(), Reach::NOWHERE);
        }
        let path = if is_straight_route_legal(grid, ends) {
            let cost = StepCosts::Exact.across_floor(ends[0], ends[1]);
            let mut cells = path_buffer(cost);
            walk_straight(ends[0], ends[1], &mut cells);
            Some((cells, cost))
        } else {
            self.climb::<0>(hierarchy, grid);
            let meeting = self.climb::<1>(hierarchy, grid);
            let path = (meeting.cost() < Reach::NOWHERE.cost())
                .then(|| (self.path(hierarchy, meeting), meeting.cost()));
            self.forget(hierarchy);
            path
        };
        let ticks = self.ticks + 2 * path.as_ref().map_or(0, |(cells, _)| cells.len());
        let visits = 2 + self.taken[0].len() + self.taken[1].len();
        Answer { path, visits: visits as u64, work: (ticks / TICKS_PER_UNIT) as u64 }
    }

    /// Sweeps upwards from one end. From the goal, it returns the cheapest meeting with the start's
    /// sweep.
    fn climb<const SIDE: usize>(&mut self, hierarchy: &SubgoalHierarchy, grid: &Grid) -> Reach {
        let SubgoalHierarchy { subgoals, graph, labels } = hierarchy;
        let [forward, backward] = &mut self.best;
        let (best, other) = if SIDE == 0 {
            (&mut forward[..], &backward[..])
        } else {
            (&mut backward[..], &forward[..])
        };
        let end = self.ends[SIDE];
        let mut join = |cell: Cell| {
            let node = graph.node_of[subgoals.number_of(cell)] as usize;
            best[node] = Reach::new(StepCosts::Exact.across_floor(end, cell), Reach::NO_NODE);
            self.waiting.push(node);
        };
        if subgoals.contains(end) {
            join(end);
        } else {
            self.ticks += 10 * subgoals.each_joined(grid, end, join);
        }
        let mut meeting = Reach::NOWHERE;
        while let Some(node) = self.waiting.pop() {
            self.taken[SIDE].push((node, best[node]));
            self.ticks += 60;
            let here = Reach::new(best[node].cost(), node);
            meeting = meeting.min(here.plus(other[node]));
            // The label that reached this node also holds all that lies beyond it.
            if here >= meeting || best[node].node() < labels.count() {
                continue;
            }
            if node < labels.count() {
                self.labels_read.push((SIDE, node));
                self.ticks += 4 * labels.hubs_of(node).len();
                for &hub in labels.hubs_of(node) {
                    best[hub.node()] = best[hub.node()].min(here.plus(hub));
                    if SIDE == 1 {
                        meeting = meeting.min(hub.plus(here).plus(other[hub.node()]));
                    }
                }
                continue;
            }
            let edges = graph.edges_from(node);
            self.ticks += 5 * edges.len();
            // If a higher node has a cheaper way down to this one, no shortest path goes on from it.
            if edges.iter().any(|edge| best[edge.node()].cost() + edge.cost() < here.cost()) {
                continue;
            }
            for &edge in edges {
                let known = &mut best[edge.node()];
                let offered = here.plus(edge);
                if *known == Reach::NOWHERE && offered < *known {
                    self.waiting.push(edge.node());
                }
                *known = offered.min(*known);
            }
        }
        meeting
    }

    fn path(&mut self, hierarchy: &SubgoalHierarchy, meeting: Reach) -> Vec<Cell> {
        let mut cells = path_buffer(meeting.cost());
        self.walk_up(hierarchy, 0, meeting.node(), &mut cells);
        cells.pop();
        let middle = cells.len();
        self.walk_up(hierarchy, 1, meeting.node(), &mut cells);
        cells[middle..].reverse();
        cells
    }

    /// Adds the cells from one end up to `top`.
    fn walk_up(
        &mut self,
        hierarchy: &SubgoalHierarchy,
        side: usize,
        top: usize,
        cells: &mut Vec<Cell>,
    ) {
        let SubgoalHierarchy { graph, labels, .. } = hierarchy;
        self.edges.clear();
        let mut node = top;
        while let lower @ ..Reach::NO_NODE = self.best[side][node].node() {
            let first = self.edges.len();
            if lower < labels.count() {
                self.edges.extend(labels.edges_to(lower, node));
                self.edges[first..].reverse();
            } else {
                self.edges.push(graph.edge_between(lower, node));
            }
            node = lower;
        }
        let mut cell = graph.cells[node];
        walk_straight(self.ends[side], cell, cells);
        for &edge in self.edges.iter().rev() {
            cells.extend(graph.steps_of(edge).iter().map(|step| {
                cell = step.from(cell);
                cell
            }));
        }
    }

    fn forget(&mut self, hierarchy: &SubgoalHierarchy) {
        for (best, taken) in self.best.iter_mut().zip(&self.taken) {
            for &(node, _) in taken {
                best[node] = Reach::NOWHERE;
            }
        }
        for (side, node) in self.labels_read.drain(..) {
            for hub in hierarchy.labels.hubs_of(node) {
                self.best[side][hub.node()] = Reach::NOWHERE;
            }
        }
    }

    pub fn visits(&self, hierarchy: &SubgoalHierarchy) -> Vec<Visit> {
        let cells = &hierarchy.graph.cells;
        let mut visits = Vec::new();
        for ((side, end), taken) in SIDES.into_iter().zip(self.ends).zip(&self.taken) {
            visits.push(Visit { cell: end, side, g: Cost::ZERO, parent: None });
            visits.extend(taken.iter().map(|&(node, best)| {
                let parent = cells.get(best.node()).copied().unwrap_or(end);
                Visit {
                    cell: cells[node],
                    side,
                    g: best.cost(),
                    parent: Some(parent).filter(|_| cells[node] != end),
                }
            }));
        }
        visits
    }
}

fn path_buffer(cost: Cost) -> Vec<Cell> {
    Vec::with_capacity((cost.0 / Cost::STRAIGHT.0) as usize + 2)
}

/// If it is, no route is shorter.
fn is_straight_route_legal(grid: &Grid, [start, goal]: [Cell; 2]) -> bool {
    let mut index = grid.index(start);
    octile_runs(start, goal).into_iter().all(|(way, count)| {
        (0..count).all(|_| {
            let is_legal = grid.legal(index, Moves::Eight).has(way);
            index = grid.neighbour_index(index, way);
            is_legal
        })
    })
}

/// Adds `from`, and each cell after it up to `to`.
fn walk_straight(mut from: Cell, to: Cell, cells: &mut Vec<Cell>) {
    cells.push(from);
    for (way, count) in octile_runs(from, to) {
        cells.extend((0..count).map(|_| {
            from = way.from(from);
            from
        }));
    }
}
