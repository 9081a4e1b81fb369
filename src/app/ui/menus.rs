//! The menu bar, with a line on what to click.

use bevy_egui::egui::containers::menu;
use bevy_egui::egui::{self, Align, Button, Layout, RichText, Ui};

use super::{View, Wishes, toolbar};
use crate::app::action::Action;
use crate::app::files::{Dialog, FileAction, Preferences, Purpose, Source};
use crate::app::map::{Edit, Origin};
use crate::formats::{self, Format, ReadOptions};
use crate::language::{Language, tr};
use crate::study::lessons::LESSONS;

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    // A menu that wraps would keep the width of the smallest window or language it was shown in.
    let unwrapped = |style: &mut egui::Style| {
        menu::menu_style(style);
        style.wrap_mode = Some(egui::TextWrapMode::Extend);
    };
    egui::MenuBar::new().config(menu::MenuConfig::new().style(unwrapped)).ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        ui.menu_button(tr!("File"), |ui| file(ui, wishes));
        ui.menu_button(tr!("Edit"), |ui| edit(ui, view, wishes));
        ui.menu_button(tr!("View"), |ui| look(ui, wishes));
        ui.menu_button(tr!("Lessons"), |ui| lessons(ui, view, wishes));
        if ui.button(tr!("Keys")).clicked() {
            wishes.ask(Action::Dialog(Some(Dialog::Keys)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(
                egui::Label::new(RichText::new(toolbar::hint(&wishes.options)).weak()).truncate(),
            );
        });
    });
}

fn item(ui: &mut Ui, name: String, keys: &str) -> bool {
    ui.add(Button::new(name).shortcut_text(keys)).clicked()
}

fn file(ui: &mut Ui, wishes: &mut Wishes) {
    let recent = wishes.preferences.recent.clone();
    let mut offer = |ui: &mut Ui, name, keys, action| {
        wishes.actions.extend(item(ui, name, keys).then_some(Action::File(action)));
    };
    offer(ui, tr!("New"), "Ctrl+N", FileAction::Open(Source::Blank));
    offer(ui, tr!("Open…"), "Ctrl+O", FileAction::Ask(Purpose::Open));
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        ui.menu_button(tr!("Open recent"), |ui| {
            for path in recent {
                offer(
                    ui,
                    path.display().to_string(),
                    "",
                    FileAction::Open(Source::File(path, ReadOptions::default())),
                );
            }
        })
    });
    ui.separator();
    offer(ui, tr!("Save"), "Ctrl+S", FileAction::Save);
    offer(ui, tr!("Save as…"), "Ctrl+Shift+S", FileAction::Ask(Purpose::Save));
    ui.separator();
    ui.menu_button(tr!("Export the map"), |ui| {
        let formats = [
            (tr!("Scene…"), "toml"),
            (tr!("Text grid…"), "txt"),
            (tr!("Number matrix…"), "csv"),
            (tr!("Moving AI map…"), "map"),
            (tr!("Picture, a pixel a cell…"), "png"),
        ];
        for (name, extension) in formats {
            offer(ui, name, extension, FileAction::Ask(Purpose::Export(extension)));
        }
    });
    offer(
        ui,
        tr!("Export a picture of the search…"),
        "png",
        FileAction::Ask(Purpose::Picture("png")),
    );
    offer(ui, tr!("Export an animation…"), "gif", FileAction::Ask(Purpose::Picture("gif")));
    offer(ui, tr!("Export a Posthoc trace…"), "json", FileAction::Ask(Purpose::Trace));
    ui.separator();
    offer(ui, tr!("Quit"), "Ctrl+Q", FileAction::Quit);
}

fn edit(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let history = view.document.history();
    let steps = [
        (history.can_undo(), tr!("Undo"), "Ctrl+Z", Edit::Undo),
        (history.can_redo(), tr!("Redo"), "Ctrl+Shift+Z", Edit::Redo),
        (true, tr!("Clear the map"), "", Edit::Clear),
    ];
    for (is_possible, name, keys, edit) in steps {
        if ui.add_enabled(is_possible, Button::new(name).shortcut_text(keys)).clicked() {
            wishes.ask(Action::Edit(edit));
        }
    }
    ui.separator();
    if item(ui, tr!("Paste a map"), "Ctrl+V") {
        wishes.ask(Action::File(FileAction::Paste));
    }
    for (name, format) in [
        (tr!("Copy the map as a text grid"), Format::TextGrid),
        (tr!("Copy the map as numbers"), Format::Matrix),
    ] {
        if item(ui, name, "") {
            let (text, losses) =
                formats::to_text(&view.document.setup().scene(), format).unwrap_or_default();
            ui.ctx().copy_text(text);
            let notes = losses.iter().map(|loss| tr!("Note: {0}", loss));
            wishes.ask(Action::Notice(
                [tr!("Copied")].into_iter().chain(notes).collect::<Vec<_>>().join("\n"),
            ));
        }
    }
    let path = view.chosen().0.path();
    if ui.add_enabled(path.is_some(), Button::new(tr!("Copy the path"))).clicked() {
        let cells = path
            .iter()
            .flat_map(|path| path.cells())
            .map(|cell| format!("[{}, {}]", cell.x, cell.y));
        ui.ctx().copy_text(format!("[{}]", cells.collect::<Vec<_>>().join(", ")));
        wishes.ask(Action::Notice(tr!("Copied")));
    }
}

fn look(ui: &mut Ui, wishes: &mut Wishes) {
    if item(ui, tr!("Fit the map to the view"), "F") {
        wishes.ask(Action::Fit);
    }
    let Wishes { options, preferences, .. } = wishes;
    ui.checkbox(&mut options.shows_panel, tr!("Side panel"));
    ui.checkbox(&mut options.numbers, tr!("Numbers in large cells"));
    ui.checkbox(&mut options.shows_frame_time, tr!("Frame time"));
    ui.separator();
    ui.checkbox(&mut preferences.dark, tr!("Dark theme"));
    ui.checkbox(&mut preferences.colour_blind_safe, tr!("Colour-blind safe palette"));
    ui.menu_button(tr!("Interface scale"), |ui| {
        for scale in Preferences::SCALES {
            ui.radio_value(&mut preferences.scale, scale, format!("{:.0}%", scale * 100.0));
        }
    });
    ui.separator();
    ui.radio_value(&mut preferences.language, None, tr!("The system's language"));
    ui.radio_value(&mut preferences.language, Some(Language::English), "English");
    ui.radio_value(&mut preferences.language, Some(Language::Chinese), "简体中文");
}

fn lessons(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    for (number, lesson) in LESSONS.iter().enumerate() {
        let is_open = matches!(view.document.origin, Origin::Lesson(open, _) if open == number);
        if ui
            .add(Button::new(format!("{}. {}", number + 1, lesson.title.get())).selected(is_open))
            .clicked()
        {
            wishes.ask(Action::File(FileAction::Open(Source::Lesson(number, 0))));
        }
    }
}
