//! `solve`: one query.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::options::{ReadFlags, SearchFlags, cell};
use super::{progress, report};
use crate::formats::{Inputs, Scene, about, write_atomically, write_target};
use crate::grid::Cell;
use crate::picture::{Palette, PictureKind};
use crate::search::Search;
use crate::study::trace::trace;
use crate::study::verdict::least_cost;
use crate::study::{SearchSetup, sliced};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  astar-lab solve maze.txt
  astar-lab solve grid.csv --start 0,0 --goal 7,3 --steps
  astar-lab solve level.toml --moves 8 --f \"g+1.5*h\" --picture search.gif")]
pub struct Solve {
    /// The map, or - for standard input
    file: PathBuf,
    /// Where to begin: the column and the row, from 0 at the top left [default: the file's]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    start: Option<Cell>,
    /// Where to end [default: the file's]
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    goal: Option<Cell>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Tell each step: which cell was taken and why, and what became of its neighbours
    #[arg(long)]
    steps: bool,
    /// Draw the search as a .png, or the search and the walk as a .gif. A scene's race is drawn whole
    #[arg(long, value_name = "OUT")]
    picture: Option<PathBuf>,
    /// Write a trace for the Posthoc viewer
    #[arg(long, value_name = "OUT.trace.json")]
    trace: Option<PathBuf>,
    #[command(flatten)]
    read: ReadFlags,
    #[command(flatten)]
    search: SearchFlags,
}

impl Solve {
    pub fn run(&self, out: &mut impl Write) -> anyhow::Result<bool> {
        let kind = self.picture.as_deref().map(PictureKind::for_path).transpose()?;
        let (scene, inputs) = self.read.read(&self.file)?;
        self.check_outputs(&inputs)?;
        let setup = self.setup(scene)?;
        let grid = &setup.grid;
        let mut search = Search::new(setup.panes[0].clone());
        progress::run("Building tables", async |_| {
            sliced::begin(&mut search, grid, setup.start, setup.goal).await
        })?;
        if self.steps && !self.json {
            report::print_steps(out, &mut search, grid)?;
        }
        progress::run("Searching", async |progress| {
            sliced::advance_to(&mut search, grid, u64::MAX, progress).await
        })?;
        let least = progress::run("Comparing with A*", async |progress| {
            least_cost(&search, grid, progress).await
        })?;
        let is_found = search.outcome().is_some_and(|outcome| outcome.reason().is_none());

        if let Some((path, kind)) = self.picture.as_deref().zip(kind) {
            let bytes = progress::run("Drawing", async |progress| {
                kind.draw(&setup, &Palette::LIGHT, progress).await
            })?;
            about(path, write_atomically(path, &bytes))?;
        }
        if let Some(path) = &self.trace {
            let text = progress::run("Tracing", async |progress| trace(&setup, progress).await)?;
            about(path, write_atomically(path, text.as_bytes()))?;
        }
        if self.json {
            report::print_json(out, &mut search, grid, least, self.steps)?;
        } else {
            report::print_text(out, &setup, &search, least)?;
            report::print_race(out, &setup)?;
        }
        Ok(is_found)
    }

    fn check_outputs(&self, inputs: &Inputs) -> anyhow::Result<()> {
        for path in self.picture.iter().chain(&self.trace) {
            about(path, inputs.check_output(path))?;
        }
        if let Some((picture, trace)) = self.picture.as_ref().zip(self.trace.as_ref()) {
            ensure!(
                write_target(picture)? != write_target(trace)?,
                "--picture and --trace name the same file: give each its own"
            );
        }
        Ok(())
    }

    fn setup(&self, mut scene: Scene) -> anyhow::Result<SearchSetup> {
        scene.settings = self.search.over(&scene.settings)?;
        scene.start = self.start.or(scene.start);
        scene.goal = self.goal.or(scene.goal);
        for (name, end) in [("start", scene.start), ("goal", scene.goal)] {
            if let Some(cell) = end.filter(|&cell| !scene.grid.contains(cell)) {
                let width = scene.grid.width();
                let height = scene.grid.height();
                bail!(
                    "the {name} {cell} is outside the map, which is {width}×{height} cells and \
                     counts from 0,0"
                );
            }
        }
        match (scene.start, scene.goal) {
            (None, None) => {
                bail!("the map has no start or goal: give --start X,Y and --goal X,Y")
            }
            (None, _) => bail!("the map has no start: give --start X,Y"),
            (_, None) => bail!("the map has no goal: give --goal X,Y"),
            _ => Ok(SearchSetup::of(scene)),
        }
    }
}
