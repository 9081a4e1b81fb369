//! The settings of the chosen pane, and the overlays.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{
    self, Button, Checkbox, CollapsingHeader, ComboBox, DragValue, Response, Ui,
};

use super::{Tab, formula, scrolled};
use crate::app::document::{Document, Edit};
use crate::app::playback::SelectedPane;
use crate::app::settings::Editable;
use crate::app::ui::{SideUi, style};
use crate::app::view::{Heat, Overlay, ViewOptions};
use crate::grid::{Grid, Moves};
use crate::language::tr;
use crate::search::{Algorithm, Heuristic, Refusal, SearchOption, Settings, Ties};
use crate::study::describe::{moves_title, summary, title};

pub fn show(
    mut side: ResMut<SideUi>,
    document: Res<Document>,
    mut selected: Editable<SelectedPane>,
    mut view: Editable<ViewOptions>,
    mut edits: MessageWriter<Edit>,
) {
    let panes = &document.setup().panes;
    let pane = selected.0;
    let mut settings = panes[pane].clone();
    // A lesson begins with its folds open.
    let is_open = document.is_lesson();
    let fold = |name: String, id: &str| {
        CollapsingHeader::new(name).id_salt((id, is_open)).default_open(is_open)
    };
    scrolled(&mut side, Tab::Search, |ui| {
        if panes.len() > 1 {
            ui.horizontal(|ui| {
                ui.label(tr!("Settings of pane"));
                for pane in 0..panes.len() {
                    let (letter, _) = style::pane_letter(pane);
                    selected.edit(|selected| ui.selectable_value(&mut selected.0, pane, letter));
                }
            });
        }
        let mut form = SettingsForm { grid: document.grid(), settings: &mut settings };
        form.main_settings(ui);
        fold(tr!("More settings"), "more").show_unindented(ui, |ui| form.more_settings(ui));
        fold(tr!("Overlays"), "overlays")
            .show_unindented(ui, |ui| view.edit(|view| overlays(ui, view)));
    });
    if settings != panes[pane] {
        edits.write(Edit::SetSettings { pane, settings });
    }
}

struct SettingsForm<'a> {
    grid: &'a Grid,
    settings: &'a mut Settings,
}

impl SettingsForm<'_> {
    fn main_settings(&mut self, ui: &mut Ui) {
        let Settings { algorithm, moves, heuristic, .. } = *self.settings;
        columns("algorithm").show(ui, |ui| {
            ui.label(tr!("Algorithm"));
            self.choice(ui, Algorithm::ALL, algorithm, title, |old, new| old.switched_to(new));
        });
        style::note(ui, summary(algorithm));
        columns("settings").show(ui, |ui| {
            ui.label(tr!("Moves"));
            self.choice(ui, Moves::ALL, moves, moves_title, Settings::with_moves);
            ui.end_row();
            ui.label(tr!("Heuristic"));
            unless_refused(ui, algorithm.refuses(SearchOption::Heuristic), |ui| {
                self.choice(
                    ui,
                    Heuristic::ALL,
                    heuristic,
                    heuristic_title,
                    Settings::with_heuristic,
                )
            });
        });
        unless_refused(ui, algorithm.refuses(SearchOption::Formula), |ui| {
            ui.scope(|ui| formula::show(ui, &mut self.settings.formula)).response
        });
    }

    fn more_settings(&mut self, ui: &mut Ui) {
        let Settings { algorithm, ties, .. } = *self.settings;
        columns("more").show(ui, |ui| {
            ui.label(tr!("Ties"));
            unless_refused(ui, algorithm.refuses(SearchOption::Ties), |ui| {
                self.choice(ui, Ties::ALL, ties, ties_title, Settings::with_ties)
            });
            ui.end_row();
            ui.label(tr!("Walker size"));
            let size = DragValue::new(&mut self.settings.agent_size);
            ui.add(size.range(1..=Settings::MAX_AGENT_SIZE).speed(0.05));
        });
        unless_refused(ui, algorithm.refuses(SearchOption::KeepFirst), |ui| {
            ui.checkbox(&mut self.settings.keep_first, tr!("Keep the first parent (keep-first)"))
        });
        unless_refused(ui, self.new_refusal(&self.settings.clone().with_smooth(true)), |ui| {
            ui.add(Checkbox::new(&mut self.settings.smooth, tr!("Smooth the path")))
        });
        ui.checkbox(&mut self.settings.partial, tr!("With no path, go as near as possible"));
    }

    /// What is refused in `changed` that is not in the present settings.
    fn new_refusal(&self, changed: &Settings) -> Option<Refusal> {
        let refusal = changed.check(self.grid).err();
        refusal.filter(|&refusal| self.settings.check(self.grid) != Err(refusal))
    }

    /// A drop-down list of the settings that `change` makes from each of `values`.
    fn choice<T: Copy + PartialEq>(
        &mut self,
        ui: &mut Ui,
        values: &[T],
        current: T,
        name: fn(T) -> String,
        change: fn(Settings, T) -> Settings,
    ) -> Response {
        let list = ComboBox::from_id_salt(std::any::type_name::<T>()).width(190.0).height(400.0);
        let entries = |ui: &mut Ui| {
            for &value in values {
                let changed = change(self.settings.clone(), value);
                let refusal = self.new_refusal(&changed).map(|refusal| refusal.to_string());
                let entry = ui.add_enabled(
                    refusal.is_none(),
                    Button::selectable(value == current, name(value)),
                );
                if entry.on_disabled_hover_text(refusal.unwrap_or_default()).clicked() {
                    *self.settings = changed;
                }
            }
        };
        list.selected_text(name(current)).show_ui(ui, entries).response
    }
}

/// A name and its control in each row.
fn columns(id: &str) -> egui::Grid {
    egui::Grid::new(id).min_col_width(76.0)
}

/// Greys out what `add` shows while there is a refusal, and gives that as the reason.
fn unless_refused(ui: &mut Ui, refusal: Option<Refusal>, add: impl FnOnce(&mut Ui) -> Response) {
    let response = ui.add_enabled_ui(refusal.is_none(), add).inner;
    if let Some(refusal) = refusal {
        response.on_disabled_hover_text(refusal.to_string());
    }
}

fn overlays(ui: &mut Ui, options: &mut ViewOptions) {
    for overlay in Overlay::ALL {
        let (name, _) = overlay.names();
        let mut is_on = options.overlays.remove(&overlay);
        ui.checkbox(&mut is_on, name);
        options.overlays.extend(is_on.then_some(overlay));
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(tr!("Heat map"));
        ui.selectable_value(&mut options.heat, None, tr!("none"));
        ui.selectable_value(&mut options.heat, Some(Heat::G), "g");
        ui.selectable_value(&mut options.heat, Some(Heat::H), "h");
        ui.selectable_value(&mut options.heat, Some(Heat::F), "f");
        ui.selectable_value(&mut options.heat, Some(Heat::Order), tr!("order"));
    });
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
