//! Which setting suits this map, and on which map this setting fails.

use bevy_egui::egui::{Button, CollapsingHeader, DragValue, Grid, RichText, Ui};
use egui_plot::{MarkerShape, PlotPoint, Points};

use crate::app::action::Action;
use crate::app::jobs::{Study, Task};
use crate::app::map::Edit;
use crate::app::runs::Transport;
use crate::app::ui::style::{self, colour};
use crate::app::ui::{View, Wishes};
use crate::language::tr;
use crate::search::Settings;
use crate::study::recipe::{self, label};
use crate::study::tune::{MAX_QUERIES, Trial, Tuning};
use crate::study::verdict::{Tone, percent};

/// How near a point a click must be, in points.
const REACH: f32 = 12.0;

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    ui.horizontal(|ui| {
        if ui.add_enabled(!view.jobs.is_running(Task::Refute), Button::new(tr!("Refute"))).clicked()
        {
            wishes.ask(Action::Study(Study::Refute));
        }
        style::note(ui, tr!("Find a small map where this setting fails."));
    });
    view.findings.refutation.as_ref().map(|summary| ui.label(summary));
    ui.separator();
    ui.horizontal(|ui| {
        if ui
            .add_enabled(!view.jobs.is_running(Task::Tune), Button::new(tr!("Tune to this map")))
            .clicked()
        {
            wishes.ask(Action::Study(Study::Tune));
        }
        ui.add(DragValue::new(&mut wishes.options.queries).range(1..=MAX_QUERIES));
        ui.label(tr!("queries"));
    });
    ui.horizontal(|ui| {
        let mut allowed = wishes.options.max_excess * 100.0;
        ui.label(tr!("Paths may be longer by"));
        if ui
            .add(
                DragValue::new(&mut allowed)
                    .range(0.0..=1000.0)
                    .speed(0.2)
                    .max_decimals(1)
                    .suffix("%"),
            )
            .changed()
        {
            wishes.options.max_excess = allowed / 100.0;
        }
    });
    let here = (view.document.grid().fingerprint(), wishes.panes[wishes.options.pane].plain());
    match &view.findings.tuning {
        Some((tuning, ground)) if *ground == here => results(ui, view, tuning, wishes),
        Some(_) => style::note(ui, tr!("The map or the moves have changed since tuning.")),
        None => style::note(
            ui,
            tr!("Times every setting on queries of all lengths, and recommends the fastest."),
        ),
    }
    CollapsingHeader::new(tr!("This setting as code"))
        .show_unindented(ui, |ui| code(ui, &wishes.panes[wishes.options.pane]));
}

fn results(ui: &mut Ui, view: &View, tuning: &Tuning, wishes: &mut Wishes) {
    let (max_excess, current) =
        (wishes.options.max_excess, wishes.panes[wishes.options.pane].clone());
    let mut clicked = None;
    if let Some(best) = tuning.recommended(max_excess) {
        let text = RichText::new(tr!("Recommended: {0}", label(&best.settings, &[])))
            .color(colour(view.palette.tone(Tone::Good)));
        clicked = ui.add(Button::new(text).wrap()).clicked().then_some(best);
        style::note(ui, best.assurance(max_excess));
    }
    clicked = clicked.or(plot(ui, view, tuning, &current));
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
                    .selectable_label(trial.settings == current, name)
                    .on_hover_text(details(tuning, trial))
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
    match clicked {
        Some(trial) if trial.settings == current => {
            wishes.ask(Action::Edit(Edit::Ends(trial.worst_query.0, trial.worst_query.1)));
        }
        Some(trial) => wishes.panes[wishes.options.pane] = trial.settings.clone(),
        None => return,
    }
    wishes.ask(Action::Transport(Transport::Finish));
}

fn details(tuning: &Tuning, trial: &Trial) -> String {
    let (time, build) =
        (style::duration(trial.microseconds), style::duration(trial.build.as_secs_f64() * 1e6));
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
        (!trial.build.is_zero()).then(|| tr!("Its tables took {0} to build", build)),
        tuning.was_cut_short(trial).then(|| tr!("Cut short after {0} queries", trial.queries)),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// Both axes are logarithmic, or the slowest and the worst would crowd all others into a corner.
fn place(trial: &Trial) -> [f64; 2] {
    [trial.microseconds.max(0.01).log10(), (1.0 + 100.0 * trial.worst_excess).log10()]
}

/// Returns the trial that was clicked.
fn plot<'a>(ui: &mut Ui, view: &View, tuning: &'a Tuning, current: &Settings) -> Option<&'a Trial> {
    let slowest = tuning.trials.last().map_or(0.0, |trial| place(trial)[0]);
    let factors: &[f64] =
        if slowest - place(&tuning.trials[0])[0] > 2.0 { &[1.0] } else { &[1.0, 3.0] };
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
            let point = || Points::new("", vec![place(trial)]).allow_hover(false);
            plot.points(if tuning.is_best_trade(trial) {
                point().shape(MarkerShape::Diamond).radius(6.0).color(colour(view.palette.start))
            } else {
                point().radius(3.0).color(colour(view.palette.text).gamma_multiply(0.55))
            });
            if trial.settings == *current {
                plot.points(point().radius(8.0).filled(false).color(colour(view.palette.path)));
            }
        }
    });
    let pointer = shown.response.hover_pos()?;
    let distance = |trial: &Trial| {
        shown.transform.position_from_point(&PlotPoint::from(place(trial))).distance(pointer)
    };
    let nearest = tuning
        .trials
        .iter()
        .filter(|trial| distance(trial) < REACH)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    shown.response.on_hover_text_at_pointer(details(tuning, nearest)).clicked().then_some(nearest)
}

fn code(ui: &mut Ui, settings: &Settings) {
    let forms = [
        (tr!("Flags"), Some(recipe::command_line(settings))),
        ("Rust".to_owned(), Some(recipe::rust(settings))),
        ("Godot AStarGrid2D".to_owned(), recipe::godot(settings, false)),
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
