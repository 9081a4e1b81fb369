//! Searches of the kind that students write, right and wrong. They use nothing of the library:
//! maps are rows of numbers, and costs are floating point.

use std::collections::{HashMap, HashSet};

pub type Place = (i32, i32);

/// 0 is a wall, and any other number the cost of entering.
pub type Rows = Vec<Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    AStar,
    Dijkstra,
    Greedy,
    Queue,
}

/// How the open list is kept, which decides the ties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Container {
    /// A list that is searched for its first minimum, and updated in place.
    FirstInList,
    LastInList,
    /// A heap of `(f, x, y)` with stale entries, which are printed too.
    HeapByPlace,
    /// A heap of `(f, g, counter)`.
    HeapByG,
    /// A heap with no closed list, so that a cheaper route reopens a cell.
    Reopening,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    NeverUpdates,
    IgnoresG,
    CutsCorners,
    PrintsRowFirst,
    StopsAtSight,
}

#[derive(Clone, Debug)]
pub struct Program {
    pub rule: Rule,
    pub container: Container,
    pub steps: Vec<Place>,
    pub straight: f64,
    pub diagonal: f64,
    pub h: fn(f64, f64) -> f64,
    pub bug: Option<Bug>,
}

pub struct Printed {
    pub order: Vec<Place>,
    /// Empty if there is none.
    pub path: Vec<Place>,
}

#[derive(Clone, Copy)]
struct Entry {
    f: f64,
    g: f64,
    place: Place,
}

impl Program {
    fn neighbours(&self, rows: &Rows, (x, y): Place) -> Vec<(Place, f64)> {
        let at = |x: i32, y: i32| {
            *rows.get(y as usize).and_then(|row| row.get(x as usize)).unwrap_or(&0)
        };
        let step = |&(dx, dy): &Place| {
            let is_diagonal = dx != 0 && dy != 0;
            let brushes = is_diagonal && (at(x + dx, y) == 0 || at(x, y + dy) == 0);
            let length = if is_diagonal { self.diagonal } else { self.straight };
            let cost = at(x + dx, y + dy);
            let is_legal = cost > 0 && (!brushes || self.bug == Some(Bug::CutsCorners));
            is_legal.then_some(((x + dx, y + dy), length * f64::from(cost)))
        };
        self.steps.iter().filter_map(step).collect()
    }

    fn pop(&self, open: &mut Vec<Entry>) -> Entry {
        let key = |index: &usize| {
            let Entry { f, g, place } = open[*index];
            let age = *index as f64;
            match self.container {
                _ if self.rule == Rule::Queue => (0.0, age, 0.0),
                Container::FirstInList | Container::Reopening => (f, age, 0.0),
                Container::LastInList => (f, -age, 0.0),
                Container::HeapByPlace => (f, place.0.into(), place.1.into()),
                Container::HeapByG => (f, g, age),
            }
        };
        let best = (0..open.len()).min_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
        open.remove(best.unwrap())
    }

    pub fn run(&self, rows: &Rows, start: Place, goal: Place) -> Printed {
        let f = |g: f64, (x, y): Place| {
            let h = (self.h)((x - goal.0).abs().into(), (y - goal.1).abs().into());
            match self.rule {
                Rule::AStar if self.bug != Some(Bug::IgnoresG) => g + h,
                Rule::AStar | Rule::Greedy => h,
                Rule::Dijkstra | Rule::Queue => g,
            }
        };
        let keeps_first = self.rule == Rule::Queue || self.bug == Some(Bug::NeverUpdates);
        let reopens = self.container == Container::Reopening;
        let mut open = vec![Entry { f: 0.0, g: 0.0, place: start }];
        let mut g_of = HashMap::from([(start, 0.0)]);
        let mut parents = HashMap::new();
        let mut closed = HashSet::new();
        let mut order = Vec::new();
        while !open.is_empty() {
            let current = self.pop(&mut open).place;
            order.push(current);
            if current == goal {
                break;
            }
            if !closed.insert(current) && !reopens {
                continue;
            }
            for (place, cost) in self.neighbours(rows, current) {
                let g = g_of[&current] + cost;
                let is_known = g_of.get(&place).is_some_and(|&old| keeps_first || old <= g + 1e-9);
                if is_known || closed.contains(&place) && !reopens {
                    continue;
                }
                g_of.insert(place, g);
                parents.insert(place, current);
                let entry = Entry { f: f(g, place), g, place };
                let is_list =
                    matches!(self.container, Container::FirstInList | Container::LastInList);
                match open.iter_mut().find(|old| is_list && old.place == place) {
                    Some(old) => *old = entry,
                    None => open.push(entry),
                }
            }
            if self.bug == Some(Bug::StopsAtSight) && g_of.contains_key(&goal) {
                break;
            }
        }
        let end = g_of.contains_key(&goal).then_some(goal);
        let mut path: Vec<Place> =
            std::iter::successors(end, |place| parents.get(place).copied()).collect();
        path.reverse();
        let print =
            |(x, y): Place| if self.bug == Some(Bug::PrintsRowFirst) { (y, x) } else { (x, y) };
        Printed {
            order: order.into_iter().map(print).collect(),
            path: path.into_iter().map(print).collect(),
        }
    }
}
