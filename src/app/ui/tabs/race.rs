//! Two to four settings side by side: who they are, how they did, and how their open lists grew.

use bevy_egui::egui::{Align, Button, Grid, Layout, RichText, Ui};
use egui_plot::{Line, PlotBounds};

use crate::app::options::Tab;
use crate::app::runs::Run;
use crate::app::ui::{View, Wishes, style};
use crate::language::tr;
use crate::search::{Algorithm, Settings};
use crate::study::SearchSetup;
use crate::study::recipe::label;
use crate::study::verdict::{excess, percent};

/// A setting that is worth comparing with those there are.
fn rival(panes: &[Settings]) -> Settings {
    let algorithms =
        [Algorithm::AStar, Algorithm::Greedy, Algorithm::Dijkstra, Algorithm::Bidirectional];
    let mut rivals =
        algorithms.into_iter().map(|algorithm| panes[0].plain().with_algorithm(algorithm));
    rivals.find(|rival| !panes.contains(rival)).unwrap_or_default()
}

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let (panes, options) = (wishes.panes.clone(), &mut wishes.options);
    for (pane, settings) in panes.iter().enumerate() {
        ui.horizontal(|ui| {
            let (letter, tint) = style::pane_mark(pane);
            ui.label(RichText::new(letter).color(tint).strong());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if panes.len() > 1 && ui.small_button("×").on_hover_text(tr!("Remove")).clicked() {
                    wishes.panes.remove(pane);
                    options.pane = options.pane.min(panes.len() - 2);
                }
                if ui.small_button(tr!("Change")).clicked() {
                    (options.pane, options.tab) = (pane, Tab::Search);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    if ui
                        .add(
                            Button::selectable(options.pane == pane, label(settings, &panes))
                                .truncate(),
                        )
                        .clicked()
                    {
                        options.pane = pane;
                    }
                });
            });
        });
    }
    if panes.len() < SearchSetup::MAX_PANES && ui.button(tr!("Add a rival")).clicked() {
        wishes.panes.push(rival(&panes));
    }
    if panes.len() == 1 {
        style::note(ui, tr!("Rivals search the same map side by side, on one timeline."));
    }
    ui.add_space(4.0);
    Grid::new("race").striped(true).min_col_width(8.0).spacing([9.0, 4.0]).show(ui, |ui| {
        for name in [
            String::new(),
            tr!("cost"),
            tr!("excess"),
            tr!("expanded"),
            tr!("peak open"),
            tr!("time"),
        ] {
            ui.label(RichText::new(name).small().weak());
        }
        ui.end_row();
        for (run, _) in &view.panes {
            let (letter, tint) = style::pane_mark(run.pane);
            ui.colored_label(tint, letter);
            for figure in figures(run) {
                ui.label(RichText::new(figure.unwrap_or("–".into())).size(13.0));
            }
            ui.end_row();
        }
    });
    style::note(ui, tr!("Time is that of the whole search, without drawing."));
    style::section(ui, tr!("Size of the open list, by step"));
    plot(ui, view);
}

/// Up to five round numbers from 0 to `most`.
fn round_numbers(most: f64) -> Vec<f64> {
    let power = 10f64.powf((most / 4.0).max(1.0).log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|step| most / step < 5.0);
    (0..5).map(|count| f64::from(count) * step.unwrap_or(10.0 * power)).collect()
}

fn plot(ui: &mut Ui, view: &View) {
    let peak = view.panes.iter().map(|(run, _)| run.record.peak_open).max().unwrap_or(0);
    let [steps, peak] = [view.timeline.length, peak].map(|most| most.max(4) as f64 * 1.05);
    let plot = style::still_plot(ui, "open").height(ui.available_height().clamp(110.0, 200.0));
    let plot = plot
        .x_grid_spacer(style::ticks(round_numbers(steps)))
        .y_grid_spacer(style::ticks(round_numbers(peak)));
    plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([0.0; 2], [steps, peak]));
        for (run, _) in &view.panes {
            let (letter, tint) = style::pane_mark(run.pane);
            let so_far = run
                .record
                .open_sizes
                .iter()
                .copied()
                .take_while(|[step, _]| *step <= run.steps() as f64);
            plot.line(Line::new(letter, so_far.collect::<Vec<_>>()).color(tint).width(1.8));
        }
    });
}

fn figures(run: &Run) -> [Option<String>; 5] {
    let cost = run.search.outcome().and_then(crate::search::Outcome::cost);
    let signed =
        |share: f64| format!("{}{}", if share < 0.0 { "-" } else { "" }, percent(share.abs()));
    [
        cost.map(|cost| cost.to_string()),
        cost.zip(run.least()).map(|(cost, least)| signed(excess(cost, least))),
        Some(style::count(run.steps())),
        run.search.is_finished().then(|| style::count(run.record.peak_open)),
        run.scout.whole.map(|(_, time)| style::duration(time.as_secs_f64() * 1e6)),
    ]
}
