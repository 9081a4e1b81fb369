//! The map, its ends and its settings, with where they came from.

use std::path::PathBuf;

use bevy::prelude::*;

use super::history::{History, Step};
use crate::formats::Scenario;
use crate::grid::{Cell, Grid, Terrain};
use crate::search::Settings;
use crate::study::SearchSetup;

/// The cells that have changed, or "all" once listing them is no longer worth it.
#[derive(Debug, Default)]
pub struct Touched {
    cells: Vec<Cell>,
    all: bool,
}

impl Touched {
    const LISTED: usize = 1 << 16;

    pub fn add(&mut self, cell: Cell) {
        self.all |= self.cells.len() == Self::LISTED;
        if !self.all {
            self.cells.push(cell);
        }
    }

    pub fn add_all(&mut self) {
        self.all = true;
    }

    /// The cells, unless all have changed.
    pub fn cells(&self) -> Option<&[Cell]> {
        (!self.all).then_some(&self.cells)
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_some_and(<[Cell]>::is_empty)
    }
}

#[derive(Clone, Debug, Default)]
pub enum Origin {
    #[default]
    Untitled,
    /// The only kind that Save writes to.
    Scene(PathBuf),
    Import(PathBuf),
    /// A lesson's number and page.
    Lesson(usize, usize),
    /// A scenario, and the number of the query shown.
    Scenario(PathBuf, Scenario, usize),
}

/// Enough to tell whether two setups are the same.
#[derive(Clone, PartialEq)]
struct Print {
    map: (u64, Cell, Cell),
    panes: Vec<Settings>,
}

impl Print {
    fn of(setup: &SearchSetup) -> Self {
        let map = (setup.grid.fingerprint(), setup.start, setup.goal);
        Self { map, panes: setup.panes.clone() }
    }
}

#[derive(Resource)]
pub struct Document {
    setup: SearchSetup,
    pub origin: Origin,
    /// What is on disk, or can be had again by opening it.
    saved: Option<Print>,
    history: History,
    /// The changes since the last step ended.
    step: Option<Step>,
    /// The cells edited since the character last looked.
    pub touched: Touched,
    revision: u64,
}

impl Document {
    pub fn new(setup: SearchSetup, origin: Origin) -> Self {
        let (saved, history) = (Some(Print::of(&setup)), History::default());
        let touched = Touched { all: true, ..default() };
        Self { setup, origin, saved, history, step: None, touched, revision: 0 }
    }

    /// Takes the place of this document.
    pub fn give_way_to(&mut self, mut next: Self) {
        next.revision = self.revision + 1;
        *self = next;
    }

    pub fn setup(&self) -> &SearchSetup {
        &self.setup
    }

    pub fn grid(&self) -> &Grid {
        &self.setup.grid
    }

    /// A number that rises with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_lesson(&self) -> bool {
        matches!(self.origin, Origin::Lesson(..))
    }

    pub fn path(&self) -> Option<&PathBuf> {
        match &self.origin {
            Origin::Scene(path) | Origin::Import(path) | Origin::Scenario(path, ..) => Some(path),
            Origin::Untitled | Origin::Lesson(..) => None,
        }
    }

    /// Trying one setting after another is no work to lose, but a scene's settings and a race are.
    /// In a lesson only the drawing is.
    pub fn is_unsaved(&self) -> bool {
        let (Some(saved), now) = (&self.saved, Print::of(&self.setup)) else { return true };
        let keeps_settings = match self.origin {
            Origin::Scene(_) => true,
            Origin::Lesson(..) => return now.map.0 != saved.map.0,
            _ => now.panes.len() > 1,
        };
        now.map != saved.map || keeps_settings && now.panes != saved.panes
    }

    pub fn set_saved(&mut self, is_saved: bool) {
        self.saved = is_saved.then(|| Print::of(&self.setup));
    }

    fn step(&mut self) -> &mut Step {
        self.revision += 1;
        self.step.get_or_insert_with(|| Step::from(&self.setup))
    }

    /// Makes all changes since the last call one step to undo.
    pub fn end_step(&mut self) {
        if let Some(step) = self.step.take() {
            self.history.push(step, &self.setup);
        }
    }

    /// Says whether the cell changed.
    pub fn paint(&mut self, cell: Cell, terrain: Terrain) -> bool {
        let before = self.grid().get(cell);
        let changes = before != terrain && self.grid().contains(cell);
        if changes {
            let index = self.grid().index(cell);
            self.step().note(index, before, terrain);
            self.setup.grid.set(cell, terrain);
            self.touched.add(cell);
        }
        changes
    }

    pub fn move_ends(&mut self, start: Cell, goal: Cell) {
        if (start, goal) != (self.setup.start, self.setup.goal) {
            self.step();
            (self.setup.start, self.setup.goal) = (start, goal);
        }
    }

    pub fn replace(&mut self, grid: Grid, start: Cell, goal: Cell) {
        self.step();
        if let Some(step) = &mut self.step {
            step.note_all(&self.setup.grid, &grid);
        }
        (self.setup.grid, self.setup.start, self.setup.goal) = (grid, start, goal);
        self.touched.add_all();
    }

    pub fn set_panes(&mut self, panes: Vec<Settings>) {
        if (1..=SearchSetup::MAX_PANES).contains(&panes.len()) {
            self.setup.panes = panes;
            self.revision += 1;
        }
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.setup, &mut self.touched);
        self.revision += 1;
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.setup, &mut self.touched);
        self.revision += 1;
    }
}
