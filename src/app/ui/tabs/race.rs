//! Two to four settings side by side: who they are, how they did, and how their open lists grew.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{Align, Button, Grid, Layout, RichText, Ui};
use egui_plot::{Line, PlotBounds};

use super::{Tab, scrolled};
use crate::app::document::{Document, Edit};
use crate::app::playback::{SearchRun, Searches, SelectedPane, Timeline};
use crate::app::settings::Editable;
use crate::app::ui::{PanelOptions, SideUi, style};
use crate::language::tr;
use crate::search::{Algorithm, Outcome, Settings};
use crate::study::SearchSetup;
use crate::study::recipe::label;
use crate::study::verdict::{excess, percent};

/// A setting that is worth comparing with those there are.
fn suggested_rival(panes: &[Settings]) -> Settings {
    let algorithms =
        [Algorithm::AStar, Algorithm::Greedy, Algorithm::Dijkstra, Algorithm::Bidirectional];
    let mut rivals =
        algorithms.into_iter().map(|algorithm| panes[0].plain().with_algorithm(algorithm));
    rivals.find(|rival| !panes.contains(rival)).unwrap_or_default()
}

pub fn show(
    mut side: ResMut<SideUi>,
    document: Res<Document>,
    searches: Searches,
    timeline: Res<Timeline>,
    mut selected: Editable<SelectedPane>,
    mut panels: Editable<PanelOptions>,
    mut edits: MessageWriter<Edit>,
) {
    let panes = &document.setup().panes;
    scrolled(&mut side, Tab::Race, |ui| {
        for (pane, settings) in panes.iter().enumerate() {
            let controls = |ui: &mut Ui| {
                if panes.len() > 1 && ui.small_button("×").on_hover_text(tr!("Remove")).clicked() {
                    edits.write(Edit::RemovePane(pane));
                }
                let is_changed = ui.small_button(tr!("Change")).clicked();
                if is_changed {
                    panels.edit(|panels| panels.tab = Tab::Search);
                }
                let name =
                    Button::selectable(selected.0 == pane, label(settings, panes)).truncate();
                let name = ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
                if is_changed || name.inner.clicked() {
                    selected.edit(|selected| selected.0 = pane);
                }
            };
            ui.horizontal(|ui| {
                let (letter, tint) = style::pane_letter(pane);
                ui.label(RichText::new(letter).color(tint).strong());
                ui.with_layout(Layout::right_to_left(Align::Center), controls);
            });
        }
        if panes.len() < SearchSetup::MAX_PANES && ui.button(tr!("Add a rival")).clicked() {
            edits.write(Edit::AddPane(suggested_rival(panes)));
        }
        if panes.len() == 1 {
            style::note(ui, tr!("Rivals search the same map side by side, on one timeline."));
        }
        ui.add_space(4.0);
        table(ui, &searches);
        style::section(ui, tr!("Size of the open list, by step"));
        plot(ui, &searches, timeline.length);
    });
}

fn table(ui: &mut Ui, searches: &Searches) {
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
        for run in searches.iter() {
            let (letter, tint) = style::pane_letter(run.pane);
            ui.colored_label(tint, letter);
            for figure in figures(run) {
                ui.label(RichText::new(figure.unwrap_or("–".into())).size(13.0));
            }
            ui.end_row();
        }
    });
    style::note(ui, tr!("Time is that of the whole search, without drawing."));
}

/// Up to five round numbers from 0 to `most`.
fn round_numbers(most: f64) -> Vec<f64> {
    let power = 10f64.powf((most / 4.0).max(1.0).log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|step| most / step < 5.0);
    (0..5).map(|count| f64::from(count) * step.unwrap_or(10.0 * power)).collect()
}

fn plot(ui: &mut Ui, searches: &Searches, length: u64) {
    let peak = searches.iter().map(|run| run.log.peak_open).max().unwrap_or(0);
    let [steps, peak] = [length, peak].map(|most| most.max(4) as f64 * 1.05);
    let plot = style::still_plot(ui, "open").height(ui.available_height().clamp(110.0, 200.0));
    let plot = plot
        .x_grid_spacer(style::ticks(round_numbers(steps)))
        .y_grid_spacer(style::ticks(round_numbers(peak)));
    plot.show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max([0.0; 2], [steps, peak]));
        for run in searches.iter() {
            let (letter, tint) = style::pane_letter(run.pane);
            let so_far = run
                .log
                .open_sizes
                .iter()
                .copied()
                .take_while(|[step, _]| *step <= run.steps() as f64);
            plot.line(Line::new(letter, so_far.collect::<Vec<_>>()).color(tint).width(1.8));
        }
    });
}

fn figures(run: &SearchRun) -> [Option<String>; 5] {
    let cost = run.search.outcome().and_then(Outcome::cost);
    let signed =
        |share: f64| format!("{}{}", if share < 0.0 { "-" } else { "" }, percent(share.abs()));
    [
        cost.map(|cost| cost.to_string()),
        cost.zip(run.least_cost()).map(|(cost, least)| signed(excess(cost, least))),
        Some(style::count(run.steps())),
        run.search.is_finished().then(|| style::count(run.log.peak_open)),
        run.lookahead.totals.map(|totals| style::duration(totals.time.as_secs_f64() * 1e6)),
    ]
}
