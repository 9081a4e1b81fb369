//! The colour of each cell: its terrain and state, then any heat map, overlay and fog.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::overlays::TrueDistances;
use super::{Overlay, ViewOptions};
use crate::app::character::Fog;
use crate::app::document::Document;
use crate::app::playback::{SearchRun, Timeline};
use crate::app::settings::Preferences;
use crate::app::study::Quiz;
use crate::grid::{Cell, Grid};
use crate::picture::{Palette, Rgb};
use crate::plugin::NavGrid;
use crate::search::{CellState, Change, Event};
use crate::study::quiz::cell_to_hide;
use crate::study::step_report::StepEvent;

/// How many expanded cells the range of a heat map is taken from.
const HEAT_SAMPLES: usize = 512;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<SearchRun, PaneStyle>()
        .register_required_components::<SearchRun, TrueDistances>();
}

/// What a heat map shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heat {
    G,
    H,
    F,
    Order,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeatScale {
    pub heat: Heat,
    pub low: f64,
    pub high: f64,
}

/// All that decides a pane's colours, besides the map, the search and the palette.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct PaneStyle {
    /// Empty until their distances are ready.
    pub overlays: Vec<Overlay>,
    /// `None` also when the algorithm has no such values.
    pub heat: Option<HeatScale>,
    /// Cells that are drawn as unseen: those that a slow step has not shown yet, and one that
    /// would answer the quiz.
    pub hidden: Vec<Cell>,
}

pub(super) fn update_styles(
    options: Res<ViewOptions>,
    nav_grid: Res<NavGrid>,
    timeline: Res<Timeline>,
    quiz: Res<Quiz>,
    mut panes: Query<(&SearchRun, &TrueDistances, &mut PaneStyle)>,
) {
    let grid = nav_grid.grid();
    for (run, distances, mut style) in &mut panes {
        let events = &run.report.events;
        let unshown = &events[timeline.events_shown(events.len()).unwrap_or(events.len())..];
        let added = unshown.iter().filter_map(|event| match event {
            StepEvent::Event(Event::Considered(cell, Change::Added)) => Some(*cell),
            _ => None,
        });
        let answer = quiz.is_on.then(|| cell_to_hide(&run.search, grid)).flatten();
        let is_ready = distances.complete().is_some();
        *style = PaneStyle {
            overlays: options.overlays.iter().copied().filter(|_| is_ready).collect(),
            heat: options.heat.and_then(|heat| heat_scale(run, grid, heat)),
            hidden: added.chain(answer).collect(),
        };
    }
}

fn heat_value(run: &SearchRun, grid: &Grid, heat: Heat, cell: Cell) -> Option<f64> {
    let node = || run.search.node(grid, cell);
    match heat {
        Heat::G => Some(node()?.g.as_f64()),
        Heat::H => Some(node()?.h?.as_f64()),
        Heat::F => node()?.f,
        Heat::Order => run.expanded_at(grid, cell).map(|step| step as f64),
    }
}

/// The range is rounded outwards, so that it seldom changes and the map is seldom repainted.
fn heat_scale(run: &SearchRun, grid: &Grid, heat: Heat) -> Option<HeatScale> {
    let expanded = run.expanded();
    let stride = expanded.len().div_ceil(HEAT_SAMPLES).max(1);
    let sample = expanded.iter().step_by(stride).chain(expanded.last());
    let values: Vec<f64> = sample
        .filter_map(|&index| heat_value(run, grid, heat, grid.cell_at(index as usize)))
        .collect();
    let low = values.iter().copied().reduce(f64::min)?;
    let high = values.iter().copied().reduce(f64::max)?;
    let unit = ((high - low) / 8.0).max(1.0).log2().ceil().exp2();
    Some(HeatScale {
        heat,
        low: (low / unit).floor() * unit,
        high: ((high / unit).floor() + 1.0) * unit,
    })
}

/// Gives the colours of the cells in any pane.
#[derive(SystemParam)]
pub struct CellColours<'w, 's> {
    document: Res<'w, Document>,
    nav_grid: Res<'w, NavGrid>,
    fog: Res<'w, Fog>,
    preferences: Res<'w, Preferences>,
    panes: Query<'w, 's, (&'static SearchRun, &'static PaneStyle, &'static TrueDistances)>,
}

impl CellColours<'_, '_> {
    pub fn style(&self, pane: usize) -> Option<&PaneStyle> {
        self.panes.iter().find(|(run, ..)| run.pane == pane).map(|(_, style, _)| style)
    }

    pub fn in_pane(&self, pane: usize) -> Option<impl Fn(Cell) -> Rgb> {
        let (run, style, distances) = self.panes.iter().find(|(run, ..)| run.pane == pane)?;
        let grid = self.nav_grid.grid();
        let truth = self.document.grid();
        let palette = self.preferences.palette();
        let state_of = run.search.cell_states(grid);
        let fog = &*self.fog;
        Some(move |cell| {
            let index = grid.index(cell);
            let terrain = grid.get(cell);
            let is_blank = terrain.is_wall() || style.hidden.contains(&cell);
            let state = if is_blank { CellState::Unseen } else { state_of(index) };
            let mut colour = palette.cell(terrain, state);
            if let Some(HeatScale { heat, low, high }) = style.heat
                && state != CellState::Unseen
                && let Some(value) = heat_value(run, grid, heat, cell)
            {
                colour = Palette::heat(((value - low) / (high - low)) as f32);
            }
            if let Some(floods) = distances.complete().filter(|_| !terrain.is_wall()) {
                let covers = |it: &&Overlay| it.covers(cell, floods, grid, run.search.settings());
                if let Some(overlay) = style.overlays.iter().rfind(covers) {
                    colour = Palette::tinted(colour, overlay.colour(&palette));
                }
            }
            if fog.hides(index) {
                colour = palette.in_fog(colour, state);
            }
            if truth.get(cell) != terrain {
                colour = palette.not_yet_known(colour, truth.get(cell));
            }
            colour
        })
    }
}
