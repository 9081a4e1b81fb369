//! The settings of the chosen pane, and the overlays.

use bevy_egui::egui::{
    Button, Checkbox, CollapsingHeader, ComboBox, DragValue, Grid, Response, Ui,
};

use super::formula;
use crate::app::options::Heat;
use crate::app::ui::{View, Wishes, style};
use crate::grid::Moves;
use crate::language::tr;
use crate::search::{Algorithm, Heuristic, Refusal, SearchOption, Settings, Ties};
use crate::study::describe::{moves_title, summary, title};

/// Greys out what `add` shows while there is a refusal, and gives that as the reason.
pub fn unless(
    ui: &mut Ui,
    refusal: Option<Refusal>,
    add: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    let response = ui.add_enabled_ui(refusal.is_none(), add).inner;
    refusal
        .into_iter()
        .fold(response, |response, refusal| response.on_disabled_hover_text(refusal.to_string()))
}

/// What is refused in `changed` that was not in `settings`.
fn refusal(view: &View, settings: &Settings, changed: &Settings) -> Option<Refusal> {
    let grid = view.document.grid();
    changed.check(grid).err().filter(|&refusal| settings.check(grid) != Err(refusal))
}

/// A list of the settings that differ from these in one thing.
fn choice<T: Copy>(
    ui: &mut Ui,
    (view, settings): (&View, &mut Settings),
    (all, current, name): (&[T], T, fn(T) -> String),
    change: fn(&Settings, T) -> Settings,
) -> Response {
    let list = ComboBox::from_id_salt(std::any::type_name::<T>())
        .selected_text(name(current))
        .width(190.0)
        .height(400.0);
    let shown = list.show_ui(ui, |ui| {
        for &value in all {
            let changed = change(settings, value);
            let entry = Button::selectable(name(value) == name(current), name(value));
            let refusal = refusal(view, settings, &changed);
            let entry = ui.add_enabled(refusal.is_none(), entry);
            if entry
                .on_disabled_hover_text(refusal.map(|error| error.to_string()).unwrap_or_default())
                .clicked()
            {
                *settings = changed;
            }
        }
    });
    shown.response
}

fn heuristic_title(heuristic: Heuristic) -> String {
    match heuristic {
        Heuristic::Auto => tr!("Automatic"),
        Heuristic::Manhattan => tr!("Manhattan"),
        Heuristic::Octile => tr!("Octile"),
        Heuristic::Euclidean => tr!("Euclidean"),
        Heuristic::Chebyshev => tr!("Chebyshev"),
        Heuristic::Zero => tr!("Zero"),
        Heuristic::Exact => tr!("Exact distance"),
        Heuristic::Landmarks => tr!("Landmarks"),
    }
}

fn ties_title(ties: Ties) -> String {
    match ties {
        Ties::LowH => tr!("Lowest h"),
        Ties::Oldest => tr!("Oldest"),
        Ties::Newest => tr!("Newest"),
        Ties::Straight => tr!("Nearest the straight line"),
    }
}

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    if wishes.panes.len() > 1 {
        ui.horizontal(|ui| {
            ui.label(tr!("Settings of pane"));
            for pane in 0..wishes.panes.len() {
                ui.selectable_value(&mut wishes.options.pane, pane, style::pane_mark(pane).0);
            }
        });
    }
    let settings = &mut wishes.panes[wishes.options.pane];
    let Settings { algorithm, moves, heuristic, ties, .. } = *settings;
    Grid::new("algorithm").min_col_width(76.0).show(ui, |ui| {
        ui.label(tr!("Algorithm"));
        choice(ui, (view, settings), (Algorithm::ALL, algorithm, title), Settings::switched_to);
    });
    style::note(ui, summary(algorithm));
    Grid::new("settings").min_col_width(76.0).show(ui, |ui| {
        ui.label(tr!("Moves"));
        choice(ui, (view, settings), (Moves::ALL, moves, moves_title), |old, moves| {
            old.clone().with_moves(moves)
        });
        ui.end_row();
        ui.label(tr!("Heuristic"));
        unless(ui, algorithm.refuses(SearchOption::Heuristic), |ui| {
            choice(
                ui,
                (view, settings),
                (Heuristic::ALL, heuristic, heuristic_title),
                |old, new| old.clone().with_heuristic(new),
            )
        });
    });
    let is_lesson = view.document.is_lesson();
    let fold = |name: String, id: &str, is_open: bool| {
        CollapsingHeader::new(name).id_salt((id, is_open)).default_open(is_open)
    };
    unless(ui, algorithm.refuses(SearchOption::Formula), |ui| {
        ui.scope(|ui| formula::show(ui, &mut settings.formula)).response
    });
    fold(tr!("More settings"), "more", is_lesson).show_unindented(ui, |ui| {
        Grid::new("more").min_col_width(76.0).show(ui, |ui| {
            ui.label(tr!("Ties"));
            unless(ui, algorithm.refuses(SearchOption::Ties), |ui| {
                choice(ui, (view, settings), (Ties::ALL, ties, ties_title), |old, ties| {
                    old.clone().with_ties(ties)
                })
            });
            ui.end_row();
            ui.label(tr!("Walker size"));
            ui.add(
                DragValue::new(&mut settings.agent_size)
                    .range(1..=Settings::MAX_AGENT_SIZE)
                    .speed(0.05),
            );
        });
        unless(ui, algorithm.refuses(SearchOption::KeepFirst), |ui| {
            ui.checkbox(&mut settings.keep_first, tr!("Keep the first parent (keep-first)"))
        });
        let smoothing = refusal(view, settings, &settings.clone().with_smooth(true));
        unless(ui, smoothing, |ui| {
            ui.add(Checkbox::new(&mut settings.smooth, tr!("Smooth the path")))
        });
        ui.checkbox(&mut settings.partial, tr!("With no path, go as near as possible"));
    });
    let overlays = &mut wishes.options.overlays;
    fold(tr!("Overlays"), "overlays", is_lesson).show_unindented(ui, |ui| {
        ui.checkbox(&mut overlays.overestimates, tr!("Where h overestimates"));
        ui.checkbox(&mut overlays.corridor, tr!("Every cell on some shortest path"));
        ui.horizontal_wrapped(|ui| {
            ui.label(tr!("Heat map"));
            let heats = [
                (Heat::G, "g".to_owned()),
                (Heat::H, "h".to_owned()),
                (Heat::F, "f".to_owned()),
                (Heat::Order, tr!("order")),
            ];
            ui.selectable_value(&mut overlays.heat, None, tr!("none"));
            for (heat, name) in heats {
                ui.selectable_value(&mut overlays.heat, Some(heat), name);
            }
        });
    });
}
