//! Runs every page of every lesson, and holds its words to what happens.

mod basics;
mod estimates;
mod fog;
mod variants;

use std::fmt::Display;

use crate::grid::{Cell, Cost, Grid, Terrain};
use crate::search::{Node, Search, Settings};
use crate::study::SearchSetup;
use crate::study::lessons::{LESSONS, Lesson, Page, SOURCES};

/// A page's scene, which a test may edit as the learner would.
#[derive(Clone)]
struct Stage {
    page: &'static Page,
    setup: SearchSetup,
}

/// A search on a stage.
struct Run {
    search: Search,
    grid: Grid,
}

/// All the pages of a lesson.
fn pages<const N: usize>(name: &str) -> [Stage; N] {
    let lesson = LESSONS.iter().find(|lesson| lesson.name == name).unwrap();
    assert_eq!(lesson.pages.len(), N, "pages in {name}");
    let stage = |page: &'static Page| Stage { page, setup: page.setup().unwrap() };
    std::array::from_fn(|place| stage(&lesson.pages[place]))
}

fn numbers(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()).collect()
}

impl Stage {
    /// Holds the page's numbers, in order and in both languages, to these measurements.
    #[track_caller]
    fn says(&self, figures: &[&dyn Display]) {
        let figures: Vec<String> = figures.iter().map(ToString::to_string).collect();
        let Page { text, task, .. } = self.page;
        for words in [format!("{} {}", text.en, task.en), format!("{} {}", text.zh, task.zh)] {
            assert_eq!(numbers(&words), figures, "{words}");
        }
    }

    fn after(&self, settings: &Settings, steps: u64) -> Run {
        let SearchSetup { grid, start, goal, .. } = &self.setup;
        let mut search = Search::new(settings.clone());
        search.begin(grid, *start, *goal).unwrap();
        search.advance(grid, steps).unwrap();
        Run { search, grid: grid.clone() }
    }

    fn run(&self, settings: &Settings) -> Run {
        self.after(settings, u64::MAX)
    }

    /// The search in each pane, finished.
    fn runs<const N: usize>(&self) -> [Run; N] {
        assert_eq!(self.setup.panes.len(), N);
        std::array::from_fn(|pane| self.run(&self.setup.panes[pane]))
    }

    fn settings(&self) -> Settings {
        self.setup.panes[0].clone()
    }

    /// The least cost under the first pane's move rule, by Dijkstra's algorithm.
    fn least(&self) -> Cost {
        self.run(&self.settings().plain().with_algorithm(crate::search::Algorithm::Dijkstra)).cost()
    }

    fn directions(&self, pane: usize) -> usize {
        self.setup.panes[pane].moves.directions().count()
    }

    fn painted(&self, cells: impl IntoIterator<Item = (i32, i32)>, terrain: Terrain) -> Self {
        let mut stage = self.clone();
        for (x, y) in cells {
            stage.setup.grid.set(Cell::new(x, y), terrain);
        }
        stage
    }

    /// This stage with the goal dragged to each free cell.
    fn with_every_goal(&self) -> impl Iterator<Item = Self> {
        let grid = &self.setup.grid;
        let goals = grid.cells().filter(|&cell| grid.is_free(cell));
        goals.map(|goal| Self { setup: SearchSetup { goal, ..self.setup.clone() }, ..*self })
    }

    /// The true cost from `cell` to the goal.
    fn remaining(&self, cell: Cell) -> Cost {
        Self { setup: SearchSetup { start: cell, ..self.setup.clone() }, ..*self }.least()
    }
}

impl Run {
    fn path(&self) -> &[Cell] {
        self.search.outcome().unwrap().path().unwrap().cells()
    }

    fn cost(&self) -> Cost {
        self.search.outcome().unwrap().cost().unwrap()
    }

    fn steps(&self) -> usize {
        self.path().len() - 1
    }

    fn expanded(&self) -> u64 {
        self.search.stats().expanded
    }

    fn node(&self, cell: Cell) -> Node {
        self.search.node(&self.grid, cell).unwrap()
    }

    fn h(&self, cell: Cell) -> Cost {
        self.node(cell).h.unwrap()
    }

    /// g + h, exactly.
    fn f(&self, cell: Cell) -> Cost {
        self.node(cell).g + self.h(cell)
    }

    fn cells(&self, closed: bool) -> Vec<Cell> {
        let is_listed = |&cell: &Cell| {
            self.search.node(&self.grid, cell).is_some_and(|node| node.closed == closed)
        };
        self.grid.cells().filter(is_listed).collect()
    }

    fn closed(&self) -> Vec<Cell> {
        self.cells(true)
    }

    fn open(&self) -> Vec<Cell> {
        self.cells(false)
    }

    fn next(&self) -> Cell {
        self.search.upcoming(&self.grid, 1)[0].cell
    }
}

#[test]
fn every_lesson_parses_and_has_a_test() {
    let tests = [
        include_str!("basics.rs"),
        include_str!("estimates.rs"),
        include_str!("fog.rs"),
        include_str!("variants.rs"),
    ];
    for (name, source) in SOURCES {
        toml::from_str::<Lesson>(source).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(tests.concat().contains(&format!("pages({name:?})")), "{name} has no test");
    }
}

#[test]
fn every_page_fits_the_strip_above_the_map() {
    let width = |text: &str| text.chars().map(|c| 1 + usize::from(c >= '\u{3000}')).sum::<usize>();
    for page in LESSONS.iter().flat_map(|lesson| &lesson.pages) {
        for (words, most) in [(&page.text, 330), (&page.task, 100)] {
            assert!(width(&words.en) <= most && width(&words.zh) <= most, "{}", words.en);
        }
    }
}
