//! The colour of each cell: the search, and the heat maps, overlays and fog over it.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::Frame;
use super::drive::{Drive, Knowledge};
use super::map::Document;
use super::options::{Heat, Options, Overlays};
use super::pace::Pace;
use super::runs::{Run, Timeline};
use crate::grid::{Cell, Flood, Grid, Moves, Terrain};
use crate::picture::{Palette, Rgb};
use crate::plugin::NavGrid;
use crate::search::{CellState, Change, Event, Heuristic, Side};
use crate::study::step_report::StepEvent;

/// What flooding for overlays may take of a frame.
const BUDGET: Duration = Duration::from_millis(3);
/// How many expanded cells the range of a heat map is taken from.
const HEAT_SAMPLES: usize = 512;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Run, Shade>()
        .add_systems(Update, prepare_overlays.in_set(Frame::Paint));
}

/// The true distances to the goal and, if wanted, from the start.
struct Distances {
    purpose: (u64, (Cell, Cell), Moves, u8, bool),
    floods: Vec<Flood>,
    complete: usize,
}

/// What a pane's overlays are drawn from.
#[derive(Component, Default)]
pub struct Shade {
    distances: Option<Distances>,
    pub look: Look,
}

/// All that decides a pane's colours, but for the map and the search.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// Those that are ready.
    pub overlays: Overlays,
    /// The values at the ends of the heat scale, if the algorithm has such values.
    pub range: Option<(f64, f64)>,
    /// Cells that the last step added, and whose turn to be shown has not come.
    pub withheld: Vec<Cell>,
}

pub(super) fn prepare_overlays(
    (options, known, drive, timeline): (Res<Options>, Res<NavGrid>, Res<Drive>, Res<Timeline>),
    mut pace: ResMut<Pace>,
    mut panes: Query<(&Run, &mut Shade)>,
) {
    let (grid, wanted, deadline) = (known.grid(), options.overlays, Instant::now() + BUDGET);
    for (run, mut shade) in &mut panes {
        let settings = run.search.settings();
        let purpose =
            (grid.fingerprint(), drive.ends, settings.moves, settings.agent_size, wanted.corridor);
        let kept = shade.distances.take().filter(|distances| distances.purpose == purpose);
        shade.distances = (wanted.corridor || wanted.overestimates)
            .then(|| kept.unwrap_or_else(|| Distances::new(grid, purpose)));
        let is_ready =
            shade.distances.as_mut().is_none_or(|distances| distances.work(grid, deadline));
        pace.is_busy |= !is_ready;
        let events = &run.report.events;
        let added = |event: &StepEvent| match event {
            StepEvent::Event(Event::Considered(cell, Change::Added)) => Some(*cell),
            _ => None,
        };
        shade.look = Look {
            overlays: if is_ready { wanted } else { Overlays { heat: wanted.heat, ..default() } },
            range: wanted.heat.and_then(|heat| heat_range(run, grid, heat)),
            withheld: events
                .iter()
                .skip(timeline.revealed(events.len()).unwrap_or(usize::MAX))
                .filter_map(added)
                .collect(),
        };
    }
}

impl Distances {
    fn new(grid: &Grid, purpose: (u64, (Cell, Cell), Moves, u8, bool)) -> Self {
        let (_, (start, goal), moves, size, from_start) = purpose;
        let sources = [(goal, Side::Backward), (start, Side::Forward)]
            .into_iter()
            .take(1 + usize::from(from_start));
        let floods =
            sources.map(|(source, side)| Flood::new(grid.clearance(size), source, moves, side));
        Self { purpose, floods: floods.collect(), complete: 0 }
    }

    fn work(&mut self, grid: &Grid, deadline: Instant) -> bool {
        while self.complete < self.floods.len() && Instant::now() < deadline {
            let is_complete =
                self.floods[self.complete].advance(grid.clearance(self.purpose.3), &mut 1024);
            self.complete += usize::from(is_complete);
        }
        self.complete == self.floods.len()
    }
}

fn heat_value(run: &Run, grid: &Grid, heat: Heat, cell: Cell) -> Option<f64> {
    let node = || run.search.node(grid, cell);
    match heat {
        Heat::G => Some(node()?.g.as_f64()),
        Heat::H => Some(node()?.h?.as_f64()),
        Heat::F => node()?.f,
        Heat::Order => run
            .record
            .turn_of(grid.index(cell))
            .filter(|&turn| turn < run.steps())
            .map(|turn| turn as f64 + 1.0),
    }
}

/// The range is rounded outwards, so that it seldom changes and the map is seldom repainted.
fn heat_range(run: &Run, grid: &Grid, heat: Heat) -> Option<(f64, f64)> {
    let expanded = &run.record.expanded[..run.steps().min(run.record.steps()) as usize];
    let sample = expanded
        .iter()
        .step_by(expanded.len().div_ceil(HEAT_SAMPLES).max(1))
        .chain(expanded.last());
    let values =
        sample.filter_map(|&index| heat_value(run, grid, heat, grid.cell_at(index as usize)));
    let (low, high) =
        values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let unit = ((high - low) / 8.0).max(1.0).log2().ceil().exp2();
    Some(((low / unit).floor() * unit, ((high / unit).floor() + 1.0) * unit))
}

/// What all panes are coloured from.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub document: &'a Document,
    pub known: &'a Grid,
    pub knowledge: &'a Knowledge,
    pub palette: &'a Palette,
}

impl<'a> Scenery<'a> {
    /// The colour of any cell in this pane.
    pub fn colours(self, run: &'a Run, shade: &'a Shade) -> impl Fn(Cell) -> Rgb + 'a {
        let (Self { known: grid, palette, .. }, look) = (self, &shade.look);
        let (marks, overlay) = (run.search.cell_states(grid), overlay(self, run, shade));
        let heat = look.overlays.heat.zip(look.range);
        move |cell| {
            let terrain = grid.get(cell);
            if terrain.is_wall() {
                return palette.wall;
            }
            let index = grid.index(cell);
            let mark = if look.withheld.contains(&cell) { CellState::Unseen } else { marks(index) };
            let warmth =
                heat.filter(|_| mark != CellState::Unseen).and_then(|(heat, (low, high))| {
                    Some(Palette::heat(
                        ((heat_value(run, grid, heat, cell)? - low) / (high - low)) as f32,
                    ))
                });
            let mut colour = warmth.unwrap_or_else(|| palette.cell(terrain, mark));
            if let Some(tint) = overlay.as_ref().and_then(|overlay| overlay(cell, index)) {
                colour = colour.mix(tint, 0.6);
            }
            if self.knowledge.seen.as_ref().is_some_and(|seen| !seen[index]) {
                // The viewer may make out the walls that the character cannot.
                let is_wall = self.document.grid().get(cell) == Terrain::WALL;
                colour = colour
                    .mix(palette.fog, if mark == CellState::Unseen { 0.55 } else { 0.15 })
                    .mix(palette.wall, if is_wall { 0.35 } else { 0.0 });
            }
            colour
        }
    }
}

fn overlay<'a>(
    scenery: Scenery<'a>,
    run: &Run,
    shade: &'a Shade,
) -> Option<impl Fn(Cell, usize) -> Option<Rgb> + use<'a>> {
    let (Scenery { known: grid, palette, .. }, shown) = (scenery, shade.look.overlays);
    let Distances { purpose: (_, (start, goal), ..), floods, .. } = shade.distances.as_ref()?;
    let settings = run.search.settings();
    let (heuristic, weight) =
        (settings.effective_heuristic(), settings.formula.weight().unwrap_or(1.0));
    let least = grid.contains(*start).then(|| floods[0].at(grid.index(*start))).flatten();
    Some(move |cell: Cell, index| {
        let remaining = floods[0].at(index)?;
        let estimate = || {
            if heuristic == Heuristic::Exact { remaining } else { heuristic.between(cell, *goal) }
        };
        if shown.corridor
            && least.is_some()
            && floods[1].at(index).map(|so_far| so_far + remaining) == least
        {
            Some(palette.corridor)
        } else {
            (shown.overestimates && estimate().as_f64() * weight > remaining.as_f64() + 1e-7)
                .then_some(palette.overestimate)
        }
    })
}
