mod account;
mod lessons;
mod quiz;
mod recipe;
mod refute;
mod tune;
mod verdict;

use super::Subject;
use crate::formats::{self, ReadOptions};
use crate::grid::Moves;
use crate::search::{Algorithm, Search, Settings};

/// A text grid whose rows are separated by spaces.
fn subject(rows: &str, settings: Settings) -> Subject {
    let (scene, _) = formats::parse(&rows.replace(' ', "\n"), &ReadOptions::default()).unwrap();
    Subject { panes: vec![settings], ..Subject::of(scene) }
}

fn begun(subject: &Subject) -> Search {
    let mut search = Search::new(subject.panes[0].clone());
    search.begin(&subject.grid, subject.start, subject.goal).unwrap();
    search
}

fn by(algorithm: Algorithm) -> Settings {
    Settings::default().with_algorithm(algorithm)
}

fn eight() -> Settings {
    Settings::default().with_moves(Moves::Eight)
}

fn with_f(formula: &str) -> Settings {
    Settings::default().with_formula(formula.parse().unwrap())
}

#[test]
fn a_map_without_ends_gets_two_distant_connected_ones() {
    for rows in [".#..... .#.....", ".#S.... .#.....", ".#..... .#....G"] {
        let Subject { start, goal, .. } = subject(rows, Settings::default());
        assert!(start.x.min(goal.x) == 2 && start.x.max(goal.x) == 6, "{rows}: {start} {goal}");
    }
}
