//! `solve`: one query.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use serde_json::json;

use super::options::{ReadFlags, SearchFlags, about, cell};
use crate::formats::{Inputs, Scene, write_atomically, write_target};
use crate::grid::{Cell, Cost};
use crate::picture::{Kind, Palette, terminal};
use crate::search::{Outcome, Search, SearchError, Settings};
use crate::study::account::{Account, fallback_notice};
use crate::study::recipe::label;
use crate::study::verdict::{Verdict, least_cost};
use crate::study::{Subject, trace};

/// The width assumed for a pipe or a file.
const COLUMNS: usize = 160;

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
        let kind = self.picture.as_deref().map(Kind::for_path).transpose()?;
        let (scene, inputs) = self.read.read(&self.file)?;
        self.check_outputs(&inputs)?;
        let subject = self.subject(scene)?;
        let (grid, settings) = (&subject.grid, &subject.panes[0]);
        let mut search = Search::new(settings.clone());
        search.begin(grid, subject.start, subject.goal)?;
        let (mut account, mut steps) = (Account::default(), Vec::new());
        while self.steps && !search.is_finished() {
            account.step(&mut search, grid, true)?;
            let lines: Vec<String> = account.lines(&search, grid).map(|line| line.text).collect();
            if self.json {
                steps.push(lines);
            } else if !lines.is_empty() {
                writeln!(out, "{:>3}. {}", search.stats().expanded, lines.join("\n       "))?;
            }
        }
        let outcome = search.advance(grid, u64::MAX)?.context("the search did not end")?.clone();
        let least = least_cost(&search, grid)?;
        let verdict = Verdict::new(grid, settings, &outcome, least);

        if let Some((path, kind)) = self.picture.as_deref().zip(kind) {
            let bytes =
                super::with_progress(|progress| kind.draw(&subject, &Palette::LIGHT, progress))?;
            about(path, write_atomically(path, &bytes))?;
        }
        if let Some(path) = &self.trace {
            about(path, write_atomically(path, trace::trace(&subject)?.as_bytes()))?;
        }
        if self.json {
            let mut report = report(&search, &outcome, least, &verdict);
            if self.steps {
                report["steps"] = json!(steps);
            }
            writeln!(out, "{report}")?;
        } else {
            if self.steps {
                writeln!(out)?;
            }
            print(out, &subject, &search, &outcome)?;
            writeln!(out, "Verdict:   {verdict}")?;
            print_race(out, &subject)?;
        }
        Ok(outcome.reason().is_none())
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

    fn subject(&self, mut scene: Scene) -> anyhow::Result<Subject> {
        scene.settings = self.search.over(&scene.settings)?;
        (scene.start, scene.goal) = (self.start.or(scene.start), self.goal.or(scene.goal));
        for (name, end) in [("start", scene.start), ("goal", scene.goal)] {
            if let Some(cell) = end.filter(|&cell| !scene.grid.contains(cell)) {
                let (width, height) = (scene.grid.width(), scene.grid.height());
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
            _ => Ok(Subject::of(scene)),
        }
    }
}

fn report(
    search: &Search,
    outcome: &Outcome,
    least: Option<Cost>,
    verdict: &Verdict,
) -> serde_json::Value {
    let (path, stats) = (outcome.path(), search.stats());
    json!({
        "status": match outcome {
            Outcome::Found(_) => "found",
            Outcome::Partial(..) => "partial",
            Outcome::NoPath(_) => "no-path",
        },
        "path": path.iter().flat_map(|path| &path.cells).map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
        "cost": path.map(|path| path.cost.as_f64()),
        "optimal_cost": least.map(Cost::as_f64),
        "expanded": stats.expanded,
        "generated": stats.generated,
        "scanned": stats.scanned,
        "reason": outcome.reason().map(|reason| reason.to_string()),
        "verdict": verdict.to_string(),
        "fell_back": search.fell_back(),
    })
}

fn print(
    out: &mut impl Write,
    subject: &Subject,
    search: &Search,
    outcome: &Outcome,
) -> std::io::Result<()> {
    let cells = outcome.path().map_or(&[][..], |path| &path.cells);
    let size = terminal_size::terminal_size_of(std::io::stdout());
    let (width, height) = (subject.grid.width(), subject.grid.height());
    match terminal::map(subject, cells, size.map_or(COLUMNS, |(width, _)| width.0.into())) {
        Some(map) if map.contains('~') => writeln!(out, "{map}~ is terrain with a cost.\n")?,
        Some(map) => writeln!(out, "{map}")?,
        None => writeln!(
            out,
            "The map is {width}×{height}, too wide to print: --picture OUT.png draws it."
        )?,
    }
    if let Some(path) = outcome.path() {
        let unit = if search.settings().is_any_angle() { "Legs:" } else { "Steps:" };
        writeln!(out, "Cost:      {}\n{unit:<10} {}", path.cost, cells.len() - 1)?;
    }
    let stats = search.stats();
    writeln!(out, "Expanded:  {}\nGenerated: {}", stats.expanded, stats.generated)?;
    if stats.scanned > 0 {
        writeln!(out, "Scanned:   {}", stats.scanned)?;
    }
    if let Some(reason) = search.fallback() {
        writeln!(out, "{}", fallback_notice(reason))?;
    }
    Ok(())
}

/// A line for each setting of a scene's race.
fn print_race(out: &mut impl Write, subject: &Subject) -> std::io::Result<()> {
    let Subject { grid, start, goal, panes } = subject;
    let result = |settings: &Settings| -> Result<String, SearchError> {
        let mut search = Search::new(settings.clone());
        let outcome = search.find(grid, *start, *goal)?;
        let verdict = Verdict::new(grid, settings, &outcome, least_cost(&search, grid)?);
        Ok(format!("{:>7} expanded   {}", search.stats().expanded, verdict.headline))
    };
    if panes.len() > 1 {
        writeln!(out, "\nRace:")?;
        let width = panes.iter().map(|pane| label(pane, panes).chars().count()).max().unwrap_or(0);
        for settings in panes {
            let result = result(settings).unwrap_or_else(|error| format!("  {error}"));
            writeln!(out, "  {:<width$} {result}", label(settings, panes))?;
        }
    }
    Ok(())
}
