//! The menu bar, with a line on what the tool does.

use bevy::prelude::*;
use bevy_egui::egui::containers::menu;
use bevy_egui::egui::{self, Align, Button, Layout, Margin, Panel, RichText, Ui};

use super::layout::{MARGIN, framed};
use super::{PanelOptions, RootUi};
use crate::app::document::{Document, Edit, Origin};
use crate::app::files::{FileKind, FileRequest, Source};
use crate::app::notices::Notice;
use crate::app::playback::{SearchRun, Searches};
use crate::app::settings::{Editable, Preferences};
use crate::app::study::Quiz;
use crate::app::tools::ToolOptions;
use crate::app::view::{CameraRequest, Framing, ViewOptions};
use crate::formats::{self, Format};
use crate::language::{Language, tr};
use crate::study::lessons::LESSONS;

pub fn show(
    mut root: ResMut<RootUi>,
    document: Res<Document>,
    searches: Searches,
    tools: Res<ToolOptions>,
    quiz: Res<Quiz>,
    mut preferences: Editable<Preferences>,
    mut panels: Editable<PanelOptions>,
    mut view: Editable<ViewOptions>,
    mut files: MessageWriter<FileRequest>,
    mut edits: MessageWriter<Edit>,
    mut camera: MessageWriter<CameraRequest>,
    mut notices: MessageWriter<Notice>,
) {
    let bar = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 6.0;
        ui.menu_button(tr!("File"), |ui| file_menu(ui, &preferences, &mut files));
        ui.menu_button(tr!("Edit"), |ui| {
            edit_items(ui, &document, &mut edits);
            ui.separator();
            menu_item(ui, tr!("Paste a map"), "Ctrl+V", &mut files, FileRequest::Paste);
            copy_items(ui, &document, searches.selected(), &mut notices);
        });
        ui.menu_button(tr!("View"), |ui| {
            let fit = CameraRequest::SetFraming(Framing::Fit);
            menu_item(ui, tr!("Fit the map to the view"), "F", &mut camera, fit);
            panels.edit(|panels| ui.checkbox(&mut panels.shows_side_panel, tr!("Side panel")));
            view.edit(|view| ui.checkbox(&mut view.numbers, tr!("Numbers in large cells")));
            panels.edit(|panels| ui.checkbox(&mut panels.shows_frame_time, tr!("Frame time")));
            ui.separator();
            preferences.edit(|preferences| preference_items(ui, preferences));
        });
        ui.menu_button(tr!("Lessons"), |ui| lessons_menu(ui, &document, &mut files));
        if ui.button(tr!("Keys")).clicked() {
            panels.edit(|panels| panels.shows_keys = true);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(tools.tool.hint(quiz.is_on)).weak()).truncate());
        });
    };
    // A menu that wraps would keep the width of the smallest window or language it was shown in.
    let config = menu::MenuConfig::new().style(|style: &mut egui::Style| {
        menu::menu_style(style);
        style.wrap_mode = Some(egui::TextWrapMode::Extend);
    });
    let panel = framed(Panel::top("menus"), &root, Margin { bottom: 0, ..MARGIN });
    panel.show(&mut root, |ui| egui::MenuBar::new().config(config).ui(ui, bar));
}

/// An item that writes `message` when it is clicked.
fn menu_item<M: Message>(
    ui: &mut Ui,
    name: String,
    keys: &str,
    writer: &mut MessageWriter<M>,
    message: M,
) {
    if ui.add(Button::new(name).shortcut_text(keys)).clicked() {
        writer.write(message);
    }
}

fn file_menu(ui: &mut Ui, preferences: &Preferences, files: &mut MessageWriter<FileRequest>) {
    let ask = FileRequest::AskForPath;
    menu_item(ui, tr!("New"), "Ctrl+N", files, FileRequest::Open(Source::Blank));
    menu_item(ui, tr!("Open…"), "Ctrl+O", files, ask(FileKind::Open));
    ui.add_enabled_ui(!preferences.recent.is_empty(), |ui| {
        ui.menu_button(tr!("Open recent"), |ui| {
            for path in &preferences.recent {
                let open = FileRequest::Open(Source::File(path.clone(), default()));
                menu_item(ui, path.display().to_string(), "", files, open);
            }
        })
    });
    ui.separator();
    menu_item(ui, tr!("Save"), "Ctrl+S", files, FileRequest::Save);
    menu_item(ui, tr!("Save as…"), "Ctrl+Shift+S", files, ask(FileKind::Save));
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
            menu_item(ui, name, extension, files, ask(FileKind::Map(extension)));
        }
    });
    menu_item(
        ui,
        tr!("Export a picture of the search…"),
        "png",
        files,
        ask(FileKind::Picture("png")),
    );
    menu_item(ui, tr!("Export an animation…"), "gif", files, ask(FileKind::Picture("gif")));
    menu_item(ui, tr!("Export a Posthoc trace…"), "json", files, ask(FileKind::Trace));
    ui.separator();
    menu_item(ui, tr!("Quit"), "Ctrl+Q", files, FileRequest::Quit);
}

fn edit_items(ui: &mut Ui, document: &Document, edits: &mut MessageWriter<Edit>) {
    let history = document.history();
    let items = [
        (history.can_undo(), tr!("Undo"), "Ctrl+Z", Edit::Undo),
        (history.can_redo(), tr!("Redo"), "Ctrl+Shift+Z", Edit::Redo),
        (true, tr!("Clear the map"), "", Edit::Clear),
    ];
    for (is_possible, name, keys, edit) in items {
        ui.add_enabled_ui(is_possible, |ui| menu_item(ui, name, keys, edits, edit));
    }
}

fn copy_items(
    ui: &mut Ui,
    document: &Document,
    run: Option<&SearchRun>,
    notices: &mut MessageWriter<Notice>,
) {
    let formats = [
        (tr!("Copy the map as a text grid"), Format::TextGrid),
        (tr!("Copy the map as numbers"), Format::Matrix),
    ];
    for (name, format) in formats {
        if ui.button(name).clicked() {
            let (text, losses) = formats::to_text(&document.scene(), format).unwrap_or_default();
            ui.ctx().copy_text(text);
            notices.write(Notice::with_losses(tr!("Copied"), &losses));
        }
    }
    let path = run.and_then(SearchRun::path);
    if ui.add_enabled(path.is_some(), Button::new(tr!("Copy the path"))).clicked() {
        let cells = path.iter().flat_map(|path| path.cells());
        let pairs: Vec<String> = cells.map(|cell| format!("[{}, {}]", cell.x, cell.y)).collect();
        ui.ctx().copy_text(format!("[{}]", pairs.join(", ")));
        notices.write(Notice::Info(tr!("Copied")));
    }
}

fn preference_items(ui: &mut Ui, preferences: &mut Preferences) {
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

fn lessons_menu(ui: &mut Ui, document: &Document, files: &mut MessageWriter<FileRequest>) {
    for (number, lesson) in LESSONS.iter().enumerate() {
        let is_open =
            matches!(document.origin(), Origin::Lesson { lesson, .. } if *lesson == number);
        let name = format!("{}. {}", number + 1, lesson.title.get());
        if ui.add(Button::new(name).selected(is_open)).clicked() {
            files.write(FileRequest::Open(Source::Lesson { lesson: number, page: 0 }));
        }
    }
}
