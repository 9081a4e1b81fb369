//! The scene being worked on, and how it is edited.

mod document;
mod history;
mod stroke;

pub use document::{Document, Origin, Touched};
pub use stroke::{Grip, Pointer, Stroke};

use super::action::{Action, Workbench};
use super::jobs::Task;
use crate::generate::Style;
use crate::grid::{Cell, Grid, Terrain};
use crate::search::Settings;
use crate::study::SearchSetup;

/// A larger map is generated in the background.
const GENERATED_AT_ONCE: u32 = 1 << 18;

pub enum Edit {
    Undo,
    Redo,
    Clear,
    /// To the size in the options, keeping the drawing.
    Resize,
    Generate(Style),
    /// Another map under the same settings.
    Replace(Box<Grid>, Cell, Cell),
    Ends(Cell, Cell),
    Panes(Vec<Settings>),
}

impl Workbench<'_, '_> {
    pub(super) fn edit(&mut self, edit: Edit) -> anyhow::Result<()> {
        self.end_stroke();
        let SearchSetup { grid, start, goal, .. } = self.document.setup();
        let (start, goal, recipe) = (*start, *goal, self.options.recipe);
        let (width, height) = recipe.size;
        match edit {
            Edit::Undo => self.document.undo(),
            Edit::Redo => self.document.redo(),
            Edit::Clear => {
                let cleared = grid.mapped(|_| Terrain::FLOOR);
                self.document.replace(cleared, start, goal);
            }
            Edit::Resize => {
                let kept = |cell| if grid.contains(cell) { grid.get(cell) } else { Terrain::FLOOR };
                let resized = Grid::from_fn(width, height, kept)?;
                let [start, goal] = [start, goal].map(|end| nearest_floor(&resized, end));
                self.document.replace(resized, start, goal);
            }
            Edit::Generate(style) => {
                let make = move || {
                    let map = recipe.generator(style).generate(width, height)?;
                    anyhow::Ok(Edit::Replace(Box::new(map.grid), map.start, map.goal))
                };
                if width * height <= GENERATED_AT_ONCE {
                    return self.edit(make()?);
                }
                self.jobs.start(Task::Generate, move |_| Ok(Action::Edit(make()?)));
            }
            Edit::Replace(grid, start, goal) => self.document.replace(*grid, start, goal),
            Edit::Ends(start, goal) if grid.is_free(start) && grid.contains(goal) => {
                self.document.move_ends(start, goal);
            }
            Edit::Ends(..) => {}
            Edit::Panes(panes) => self.document.set_panes(panes),
        }
        self.document.end_step();
        Ok(())
    }
}

/// Where an end goes when the map has been cut from under it.
fn nearest_floor(grid: &Grid, end: Cell) -> Cell {
    if grid.contains(end) {
        return end;
    }
    let floor = grid.cells().filter(|&cell| grid.is_free(cell));
    floor.min_by_key(|cell| cell.distance_squared(end)).unwrap_or_default()
}
