//! Which setting suits this map, and on which map this setting fails.

use bevy::prelude::{MessageWriter, Query, Res, ResMut};
use bevy_egui::egui::{Button, CollapsingHeader, DragValue, Grid, RichText, Ui};
use egui_plot::{MarkerShape, PlotPoint, Points};

use super::{Tab, scrolled};
use crate::app::document::{Document, Edit};
use crate::app::jobs::{Job, JobKind};
use crate::app::playback::{PlaybackRequest, SelectedPane};
use crate::app::settings::{Editable, Preferences};
use crate::app::study::{Findings, StudyRequest, TuneOptions};
use crate::app::ui::{SideUi, style};
use crate::app::view::shapes::colour;
use crate::language::tr;
use crate::picture::Palette;
use crate::search::Settings;
use crate::study::recipe::{self, label};
use crate::study::tune::{MAX_QUERIES, Trial, Tuning};
use crate::study::verdict::{Tone, percent};

/// How near a point a click must be, in points.
const REACH: f32 = 12.0;

pub fn show(
    mut side: ResMut<SideUi>,
    document: Res<Document>,
    selected: Res<SelectedPane>,
    findings: Res<Findings>,
    preferences: Res<Preferences>,
    jobs: Query<&Job>,
    mut options: Editable<TuneOptions>,
    mut study: MessageWriter<StudyRequest>,
    mut edits: MessageWriter<Edit>,
    mut playback: MessageWriter<PlaybackRequest>,
) {
    let settings = &document.setup().panes[selected.0];
    let mut start_button = |ui: &mut Ui, name: String, kind, request| {
        let is_running = jobs.iter().any(|job| job.kind == kind);
        if ui.add_enabled(!is_running, Button::new(name)).clicked() {
            study.write(request);
        }
    };
    let mut clicked = None;
    scrolled(&mut side, Tab::Tune, |ui| {
        ui.horizontal(|ui| {
            start_button(ui, tr!("Refute"), JobKind::Refute, StudyRequest::Refute);
            style::note(ui, tr!("Find a small map where this setting fails."));
        });
        if let Some(summary) = &findings.refutation {
            ui.label(summary);
        }
        ui.separator();
        ui.horizontal(|ui| {
            start_button(ui, tr!("Tune to this map"), JobKind::Tune, StudyRequest::Tune);
            options.edit(|options| {
                ui.add(DragValue::new(&mut options.queries).range(1..=MAX_QUERIES))
            });
            ui.label(tr!("queries"));
        });
        options.edit(|options| allowed_excess(ui, &mut options.max_excess));
        match &findings.tuned {
            Some(result) if result.holds_for(&document, settings) => {
                let palette = preferences.palette();
                clicked = results(ui, &result.tuning, settings, options.max_excess, &palette);
            }
            Some(_) => style::note(ui, tr!("The map or the moves have changed since tuning.")),
            None => style::note(
                ui,
                tr!("Times every setting on queries of all lengths, and recommends the fastest."),
            ),
        }
        CollapsingHeader::new(tr!("This setting as code"))
            .show_unindented(ui, |ui| code(ui, settings, document.grid().has_costs()));
    });
    if let Some(trial) = clicked {
        let (start, goal) = trial.worst_query;
        edits.write(if trial.settings == *settings {
            Edit::SetEnds { start, goal }
        } else {
            Edit::SetSettings { pane: selected.0, settings: trial.settings.clone() }
        });
        playback.write(PlaybackRequest::Finish);
    }
}

fn allowed_excess(ui: &mut Ui, max_excess: &mut f64) {
    ui.horizontal(|ui| {
        ui.label(tr!("Paths may be longer by"));
        let mut percent = *max_excess * 100.0;
        let field = DragValue::new(&mut percent).range(0.0..=1000.0).speed(0.2).max_decimals(1);
        if ui.add(field.suffix("%")).changed() {
            *max_excess = percent / 100.0;
        }
    });
}

/// Returns the trial that was clicked.
fn results<'a>(
    ui: &mut Ui,
    tuning: &'a Tuning,
    current: &Settings,
    max_excess: f64,
    palette: &Palette,
) -> Option<&'a Trial> {
    let mut clicked = None;
    if let Some(best) = tuning.recommended(max_excess) {
        let text = RichText::new(tr!("Recommended: {0}", label(&best.settings, &[])))
            .color(colour(palette.tone(Tone::Good)));
        clicked = ui.add(Button::new(text).wrap()).clicked().then_some(best);
    }
    for caveat in tuning.caveats(max_excess) {
        style::note(ui, caveat);
    }
    clicked = clicked.or(plot(ui, tuning, current, max_excess, palette));
    style::note(
        ui,
        tr!(
            "Diamonds are the best trade-offs. Click a setting to use it, and again to see its worst query."
        ),
    );
    CollapsingHeader::new(tr!("All settings")).show_unindented(ui, |ui| {
        Grid::new("trials").striped(true).min_col_width(8.0).show(ui, |ui| {
            for name in [tr!("setting"), tr!("time"), tr!("worst excess")] {
                ui.label(RichText::new(name).small().weak());
            }
            ui.end_row();
            for trial in &tuning.trials {
                let name = RichText::new(label(&trial.settings, &[])).small();
                if ui
                    .selectable_label(trial.settings == *current, name)
                    .on_hover_text(details(tuning, trial, max_excess))
                    .clicked()
                {
                    clicked = Some(trial);
                }
                ui.small(style::duration(trial.microseconds));
                ui.small(percent(trial.worst_excess));
                ui.end_row();
            }
        });
    });
    clicked
}

fn details(tuning: &Tuning, trial: &Trial, max_excess: f64) -> String {
    let time = style::duration(trial.microseconds);
    let lines = [
        Some(label(&trial.settings, &[])),
        Some(tr!(
            "{0} and {1} expansions a query",
            time,
            style::count(trial.expanded.round() as u64)
        )),
        Some(tr!(
            "Excess: {0} on average, {1} at worst",
            percent(trial.mean_excess),
            percent(trial.worst_excess)
        )),
        tuning.table_advice(trial, max_excess),
        tuning.was_cut_short(trial).then(|| tr!("Cut short after {0} queries", trial.queries)),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// Both axes are logarithmic, or the slowest and the worst would crowd all others into a corner.
fn plot_position(trial: &Trial) -> [f64; 2] {
    [trial.microseconds.max(0.01).log10(), (1.0 + 100.0 * trial.worst_excess).log10()]
}

/// Returns the trial that was clicked.
fn plot<'a>(
    ui: &mut Ui,
    tuning: &'a Tuning,
    current: &Settings,
    max_excess: f64,
    palette: &Palette,
) -> Option<&'a Trial> {
    let slowest = tuning.trials.last().map_or(0.0, |trial| plot_position(trial)[0]);
    let factors: &[f64] =
        if slowest - plot_position(&tuning.trials[0])[0] > 2.0 { &[1.0] } else { &[1.0, 3.0] };
    let times = (-1..8)
        .flat_map(|power| factors.iter().map(move |factor| f64::from(power) + factor.log10()));
    let plot = style::still_plot(ui, "tuning")
        .height(190.0)
        .include_y(0.0)
        .include_y(0.5)
        .set_margin_fraction([0.1, 0.1].into())
        .x_axis_label(tr!("time"))
        .y_axis_label(tr!("worst excess"))
        .x_grid_spacer(style::ticks(times.collect()))
        .y_grid_spacer(style::ticks(
            [0.0, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0]
                .map(|excess: f64| (1.0 + excess).log10())
                .into(),
        ))
        .x_axis_formatter(|mark, _| style::duration(10f64.powf(mark.value) * 1.000_001))
        .y_axis_formatter(|mark, _| format!("{:.0}%", 10f64.powf(mark.value) - 1.0));
    let shown = plot.show(ui, |plot| {
        for trial in &tuning.trials {
            let point = || Points::new("", vec![plot_position(trial)]).allow_hover(false);
            plot.points(if tuning.is_best_trade(trial) {
                point().shape(MarkerShape::Diamond).radius(6.0).color(colour(palette.start))
            } else {
                point().radius(3.0).color(colour(palette.text).gamma_multiply(0.55))
            });
            if trial.settings == *current {
                plot.points(point().radius(8.0).filled(false).color(colour(palette.path)));
            }
        }
    });
    let pointer = shown.response.hover_pos()?;
    let distance = |trial: &Trial| {
        shown
            .transform
            .position_from_point(&PlotPoint::from(plot_position(trial)))
            .distance(pointer)
    };
    let nearest = tuning
        .trials
        .iter()
        .filter(|trial| distance(trial) < REACH)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    shown
        .response
        .on_hover_text_at_pointer(details(tuning, nearest, max_excess))
        .clicked()
        .then_some(nearest)
}

fn code(ui: &mut Ui, settings: &Settings, has_costs: bool) {
    let forms = [
        (tr!("Flags"), Some(recipe::command_line(settings))),
        ("Rust".to_owned(), Some(recipe::rust(settings))),
        ("Godot AStarGrid2D".to_owned(), recipe::godot(settings, has_costs)),
    ];
    for (name, text) in forms {
        ui.horizontal(|ui| {
            ui.strong(name);
            if let Some(text) = text.as_ref().filter(|_| ui.small_button(tr!("Copy")).clicked()) {
                ui.ctx().copy_text(text.clone());
            }
        });
        ui.label(
            RichText::new(text.unwrap_or_else(|| tr!("It has nothing like this setting.")))
                .monospace()
                .size(11.0),
        );
    }
}
