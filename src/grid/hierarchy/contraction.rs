//! Contraction (Geisberger, Sanders, Schultes and Delling, 2008) of the subgoal graph, as Uras and
//! Koenig combine them (2018).
//!
//! The least important node is taken out of the graph, again and again. Where a shortest route
//! between two of its neighbours went through it, a shortcut takes its place. The edges that a node
//! has when it is taken out lead upwards, to more important nodes, and are all that a query needs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Meter;
use super::subgoals::{Subgoals, octile_runs};
use crate::grid::{Cell, Cost, Direction, Grid, StepCosts};

/// A search for a route that makes a shortcut needless gives up after so many nodes.
const WITNESS_NODES: usize = 300;
/// The build gives up after this much work for each free cell, and for a small map this much more.
const TICKS_PER_CELL: u64 = 12_000;
const LEAST_TICKS: u64 = 200_000_000;
/// It also gives up at so many edges, or steps in them.
const MOST_EDGES: usize = 1 << 23;
const MOST_STEPS: usize = 1 << 28;

/// A cost and a node in one word, which compares by the cost. The most important node is 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reach(u64);

impl Reach {
    const NODE_BITS: u32 = 20;
    /// It is no node's number.
    pub const NO_NODE: usize = (1 << Self::NODE_BITS) - 1;
    /// A shortest path on the largest map that is taken costs a sixteenth of this at most.
    pub const NOWHERE: Self = Self(u64::MAX);

    #[inline]
    pub fn new(cost: Cost, node: usize) -> Self {
        Self(cost.0.min(Self::NOWHERE.cost().0) << Self::NODE_BITS | node as u64)
    }

    #[inline]
    pub fn cost(self) -> Cost {
        Cost(self.0 >> Self::NODE_BITS)
    }

    #[inline]
    pub fn node(self) -> usize {
        self.0 as usize & Self::NO_NODE
    }

    /// The same node, for the cost of `other` more.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0 & !(Self::NO_NODE as u64)))
    }
}

/// The upward edges of each node, the most important node first.
#[derive(Clone, Default)]
pub(super) struct UpwardGraph {
    pub cells: Vec<Cell>,
    /// For each subgoal in reading order, its node.
    pub node_of: Vec<u32>,
    /// For each node, where its edges begin and end.
    spans: Vec<[u32; 2]>,
    pub edges: Vec<Reach>,
    /// For each edge and then for the end, where its steps begin.
    first_steps: Vec<u32>,
    steps: Vec<Direction>,
}

impl UpwardGraph {
    #[inline]
    pub fn edge_numbers(&self, node: usize) -> std::ops::Range<usize> {
        let [first, end] = self.spans[node];
        first as usize..end as usize
    }

    #[inline]
    pub fn edges_from(&self, node: usize) -> &[Reach] {
        &self.edges[self.edge_numbers(node)]
    }

    /// The number of the edge from `node` up to `head`, which must exist.
    pub fn edge_between(&self, node: usize, head: usize) -> usize {
        let offset = self.edges_from(node).iter().take_while(|edge| edge.node() != head).count();
        self.edge_numbers(node).start + offset
    }

    fn step_numbers(&self, edge: usize) -> std::ops::Range<usize> {
        self.first_steps[edge] as usize..self.first_steps[edge + 1] as usize
    }

    /// Every step of an edge, from its lower node on.
    #[inline]
    pub fn steps_of(&self, edge: usize) -> &[Direction] {
        &self.steps[self.step_numbers(edge)]
    }

    /// `None` if the work or the memory passes its bound.
    pub async fn contract(grid: &Grid, subgoals: &Subgoals, meter: &mut Meter) -> Option<Self> {
        let count = subgoals.cells.len();
        let deadline = meter.total + LEAST_TICKS + TICKS_PER_CELL * grid.free_cells() as u64;
        let mut graph =
            Graph::join(grid, subgoals, meter).await.filter(|_| count < Reach::NO_NODE)?;
        // A priority is worked out again when its node comes up, since it changes as others go.
        let mut queue: BinaryHeap<_> = (0..count).map(|node| Reverse((0, node))).collect();
        let mut order = Vec::with_capacity(count);
        while let Some(Reverse((_, node))) = queue.pop() {
            graph.shortcuts.clear();
            for first in 1..graph.edges[node].len() {
                let ticks = graph.find_shortcuts(node, first);
                meter.spend(ticks).await;
            }
            let priority = graph.priority(node);
            if queue.peek().is_some_and(|Reverse((next, _))| *next < priority) {
                queue.push(Reverse((priority, node)));
            } else {
                let ticks = graph.contract(node);
                meter.spend(ticks).await;
                order.push(node);
                meter.progress.set(order.len() as u64, count as u64);
            }
            if meter.total > deadline || graph.edge_count > MOST_EDGES {
                return None;
            }
        }
        Self::of(&graph, subgoals, &order, meter).await
    }

    /// Numbers the nodes, and writes out the steps of each edge.
    async fn of(
        graph: &Graph,
        subgoals: &Subgoals,
        order: &[usize],
        meter: &mut Meter,
    ) -> Option<Self> {
        let mut upward = Self {
            cells: order.iter().rev().map(|&subgoal| subgoals.cells[subgoal]).collect(),
            node_of: vec![0; order.len()],
            spans: vec![[0; 2]; order.len()],
            first_steps: vec![0],
            ..Self::default()
        };
        for (&subgoal, node) in order.iter().rev().zip(0..) {
            upward.node_of[subgoal] = node;
        }
        for &subgoal in order {
            let node = upward.node_of[subgoal] as usize;
            let first_edge = upward.edges.len() as u32;
            let steps_before = upward.steps.len();
            for edge in &graph.edges[subgoal] {
                let head = upward.node_of[edge.head as usize] as usize;
                let middle =
                    upward.node_of.get(edge.middle as usize).map(|&middle| middle as usize);
                upward.add_steps(node, head, middle);
                upward.edges.push(Reach::new(edge.cost, head));
                upward.first_steps.push(upward.steps.len() as u32);
            }
            upward.spans[node] = [first_edge, upward.edges.len() as u32];
            meter.spend(60 * graph.edges[subgoal].len() + upward.steps.len() - steps_before).await;
            if upward.steps.len() > MOST_STEPS {
                return None;
            }
        }
        Some(upward)
    }

    fn add_steps(&mut self, node: usize, head: usize, middle: Option<usize>) {
        let Some(middle) = middle else {
            for (way, count) in octile_runs(self.cells[node], self.cells[head]) {
                self.steps.extend(std::iter::repeat_n(way, count));
            }
            return;
        };
        let first = self.steps.len();
        self.steps.extend_from_within(self.step_numbers(self.edge_between(middle, node)));
        self.steps[first..].reverse();
        for step in &mut self.steps[first..] {
            *step = step.reversed();
        }
        self.steps.extend_from_within(self.step_numbers(self.edge_between(middle, head)));
    }
}

#[derive(Clone, Copy)]
struct Edge {
    head: u32,
    /// The node that a shortcut passes. An edge of the subgoal graph has no node's number.
    middle: u32,
    cost: Cost,
}

/// The graph as it is contracted, with the subgoals' own numbers.
struct Graph {
    /// A contracted node keeps its upward edges, and no other node has an edge to it.
    edges: Vec<Vec<Edge>>,
    edge_count: usize,
    /// For each node, the longest chain of contracted nodes under it.
    depths: Vec<u32>,
    /// Those that the node in hand needs, each with its tail.
    shortcuts: Vec<(u32, Edge)>,
    /// For each node, the costs in the search for witnesses.
    costs: Vec<WitnessCosts>,
    touched: Vec<u32>,
    open: BinaryHeap<Reverse<Reach>>,
}

#[derive(Clone, Copy)]
struct WitnessCosts {
    best: Cost,
    /// For a neighbour that has no witness yet: the cost by way of the node in hand.
    to_match: Cost,
}

const UNTOUCHED: WitnessCosts = WitnessCosts { best: Cost(u64::MAX), to_match: Cost::ZERO };

impl Graph {
    async fn join(grid: &Grid, subgoals: &Subgoals, meter: &mut Meter) -> Option<Self> {
        let count = subgoals.cells.len();
        let mut graph = Self {
            edges: vec![Vec::new(); count],
            edge_count: 0,
            depths: vec![0; count],
            shortcuts: Vec::new(),
            costs: vec![UNTOUCHED; count],
            touched: Vec::new(),
            open: BinaryHeap::new(),
        };
        for (&cell, node) in subgoals.cells.iter().zip(0..) {
            let mut ticks = 0;
            let lines = subgoals.each_joined(grid, cell, |other| {
                let cost = StepCosts::Exact.across_floor(cell, other);
                ticks += graph.add_edge(
                    node,
                    Edge { head: subgoals.number_of(other) as u32, middle: u32::MAX, cost },
                );
            });
            meter.spend(ticks + 10 * lines).await;
            if graph.edge_count > MOST_EDGES {
                return None;
            }
        }
        Some(graph)
    }

    /// Adds it both ways, in place of any dearer one. Returns its work.
    fn add_edge(&mut self, tail: u32, edge: Edge) -> usize {
        let mut ticks = 40;
        for (from, edge) in [(tail, edge), (edge.head, Edge { head: tail, ..edge })] {
            let edges = &mut self.edges[from as usize];
            ticks += edges.len();
            match edges.iter_mut().find(|other| other.head == edge.head) {
                Some(other) if other.cost > edge.cost => *other = edge,
                Some(_) => {}
                None => {
                    edges.push(edge);
                    self.edge_count += 1;
                }
            }
        }
        ticks
    }

    /// Notes the shortcuts that are needed from one neighbour of `node` to those before it. Returns
    /// its work.
    fn find_shortcuts(&mut self, node: usize, first: usize) -> usize {
        let source = self.edges[node][first];
        let targets = &self.edges[node][..first];
        for target in targets {
            self.costs[target.head as usize].to_match = source.cost + target.cost;
            self.touched.push(target.head);
        }
        let unmatched = |costs: &[WitnessCosts]| {
            targets.iter().map(|target| costs[target.head as usize].to_match).max()
        };
        let mut bound = unmatched(&self.costs).unwrap_or_default();
        // No route may pass the node itself.
        for end in [node as u32, source.head] {
            self.costs[end as usize].best = Cost::ZERO;
            self.touched.push(end);
        }
        self.open.clear();
        self.open.push(Reverse(Reach::new(Cost::ZERO, source.head as usize)));
        let mut ticks = 30 + 8 * targets.len();
        for _ in 0..WITNESS_NODES {
            let Some(Reverse(next)) = self.open.pop().filter(|next| next.0.cost() < bound) else {
                break;
            };
            if next.cost() > self.costs[next.node()].best {
                continue;
            }
            let mut has_matched = false;
            for edge in &self.edges[next.node()] {
                let cost = next.cost() + edge.cost;
                let known = &mut self.costs[edge.head as usize];
                if cost < known.best && cost <= bound {
                    known.best = cost;
                    if cost <= known.to_match {
                        known.to_match = Cost::ZERO;
                        has_matched = true;
                    }
                    self.touched.push(edge.head);
                    self.open.push(Reverse(Reach::new(cost, edge.head as usize)));
                    ticks += 20;
                }
            }
            if has_matched {
                bound = unmatched(&self.costs).unwrap_or_default();
            }
            ticks += 40 + 3 * self.edges[next.node()].len();
        }
        for target in
            targets.iter().filter(|target| self.costs[target.head as usize].to_match > Cost::ZERO)
        {
            let shortcut =
                Edge { head: target.head, middle: node as u32, cost: source.cost + target.cost };
            self.shortcuts.push((source.head, shortcut));
        }
        for touched in self.touched.drain(..) {
            self.costs[touched as usize] = UNTOUCHED;
        }
        ticks
    }

    /// A node goes early if it adds few edges for those that it removes, and has little under it.
    fn priority(&self, node: usize) -> usize {
        let growth = 1000 * self.shortcuts.len() / self.edges[node].len().max(1);
        1 + growth + 200 * self.depths[node] as usize
    }

    /// Returns its work.
    fn contract(&mut self, node: usize) -> usize {
        let mut ticks = 100;
        for place in 0..self.edges[node].len() {
            let neighbour = self.edges[node][place].head as usize;
            ticks += 20 + self.edges[neighbour].len();
            self.edges[neighbour].retain(|edge| edge.head as usize != node);
            self.depths[neighbour] = self.depths[neighbour].max(self.depths[node] + 1);
        }
        for place in 0..self.shortcuts.len() {
            let (tail, edge) = self.shortcuts[place];
            ticks += self.add_edge(tail, edge);
        }
        ticks
    }
}
