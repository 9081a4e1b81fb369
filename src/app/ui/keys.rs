//! Every key, and the list of them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Grid, Key, Modifiers};

use super::transport::PlaybackControls;
use super::{PanelOptions, RootUi, UiPass, dialogs};
use crate::app::character::CharacterRequest;
use crate::app::document::{Document, Edit};
use crate::app::files::{FileKind, FileRequest, Source};
use crate::app::playback::PlaybackRequest;
use crate::app::settings::Editable;
use crate::app::tools::{Tool, ToolOptions};
use crate::app::view::{CameraRequest, Framing};
use crate::language::tr;

/// With y downwards.
const STEERING: [([Key; 2], IVec2); 4] = [
    ([Key::ArrowUp, Key::W], IVec2::NEG_Y),
    ([Key::ArrowLeft, Key::A], IVec2::NEG_X),
    ([Key::ArrowDown, Key::S], IVec2::Y),
    ([Key::ArrowRight, Key::D], IVec2::X),
];

/// All that a key can ask for.
#[derive(SystemParam)]
pub struct KeyTargets<'w> {
    document: Res<'w, Document>,
    playback: PlaybackControls<'w>,
    files: MessageWriter<'w, FileRequest>,
    edits: MessageWriter<'w, Edit>,
    camera: MessageWriter<'w, CameraRequest>,
    tools: Editable<'w, ToolOptions>,
    panels: Editable<'w, PanelOptions>,
}

pub fn read(root: Res<RootUi>, pass: Res<UiPass>, mut targets: KeyTargets) {
    if pass.is_map_covered {
        return;
    }
    let is_typing = root.ctx().text_edit_focused();
    let has_focus = root.memory(|memory| memory.focused().is_some());
    for event in root.input(|input| input.events.clone()) {
        match event {
            Event::Key { key, pressed: true, modifiers, .. } if modifiers.command => {
                targets.shortcut(key, modifiers, is_typing);
            }
            Event::Key { key, pressed: true, repeat, modifiers, .. }
                if !has_focus && !modifiers.alt =>
            {
                targets.repeating_key(key);
                if !repeat {
                    targets.single_key(key);
                }
            }
            // Layouts differ in which key makes it.
            Event::Text(text) if text == "?" && !is_typing => targets.single_key(Key::F1),
            _ => {}
        }
    }
    let is_down = |key: &Key| root.input(|input| input.key_down(*key) && !input.modifiers.command);
    let held = STEERING.iter().filter(|(keys, _)| keys.iter().any(is_down));
    let direction: IVec2 = held.map(|(_, direction)| direction).sum();
    if direction != IVec2::ZERO && !has_focus {
        targets.playback.character.write(CharacterRequest::HoldKeys(direction));
    }
}

impl KeyTargets<'_> {
    /// A key with Ctrl.
    fn shortcut(&mut self, key: Key, modifiers: Modifiers, is_typing: bool) {
        let file_request = match key {
            Key::N => Some(FileRequest::Open(Source::Blank)),
            Key::O => Some(FileRequest::AskForPath(FileKind::Open)),
            Key::S if modifiers.shift => Some(FileRequest::AskForPath(FileKind::Save)),
            Key::S => Some(FileRequest::Save),
            Key::Q => Some(FileRequest::Quit),
            Key::V if !is_typing => Some(FileRequest::Paste),
            _ => None,
        };
        let edit = match key {
            _ if is_typing => None,
            Key::Z if !modifiers.shift => Some(Edit::Undo),
            Key::Z | Key::Y => Some(Edit::Redo),
            _ => None,
        };
        self.files.write_batch(file_request);
        self.edits.write_batch(edit);
    }

    /// A key that acts again and again while it is held.
    fn repeating_key(&mut self, key: Key) {
        match key {
            Key::Period => self.playback.send(PlaybackRequest::StepForward),
            Key::Comma => self.playback.send(PlaybackRequest::StepBack),
            Key::Plus | Key::Equals | Key::Minus => {
                let factor = if key == Key::Minus { 0.8 } else { 1.25 };
                self.camera.write(CameraRequest::Zoom { factor, offset: egui::Vec2::ZERO });
            }
            _ => {}
        }
    }

    /// A key that acts once, when it goes down.
    fn single_key(&mut self, key: Key) {
        match key {
            Key::Space => self.playback.send(PlaybackRequest::PlayOrPause),
            Key::Enter | Key::End => self.playback.send(PlaybackRequest::Finish),
            Key::R | Key::Home => self.playback.send(PlaybackRequest::Reset),
            Key::F => {
                self.camera.write(CameraRequest::SetFraming(Framing::Fit));
            }
            Key::F1 => self.panels.edit(|panels| panels.shows_keys = true),
            _ => {}
        }
        let is_usable = |tool: &Tool| tool.refusal(&self.document.setup().panes).is_none();
        if let Some(tool) = tool_of(key).filter(is_usable) {
            self.tools.edit(|options| options.tool = tool);
        }
        if let Some(&(_, direction)) = STEERING.iter().find(|(keys, _)| keys.contains(&key)) {
            self.playback.character.write(CharacterRequest::TapKey(direction));
        }
    }
}

fn tool_of(key: Key) -> Option<Tool> {
    let digit: usize = key.name().parse().ok()?;
    Tool::WITH_KEYS.get(digit.checked_sub(1)?).copied()
}

pub fn show_list(root: Res<RootUi>, mut panels: Editable<PanelOptions>) {
    if !panels.shows_keys {
        return;
    }
    let rows = [
        (tr!("Left drag"), tr!("Use the tool; move the start or the goal")),
        (tr!("Right drag"), tr!("Erase")),
        (tr!("Middle drag"), tr!("Pan")),
        (tr!("Wheel, + and -"), tr!("Zoom")),
        ("F".to_owned(), tr!("Fit the map to the view")),
        (tr!("1 to {0}", Tool::WITH_KEYS.len()), tr!("Choose a tool")),
        (tr!("Space"), tr!("Play or pause; when driving, walk or pause")),
        (tr!(". and ,"), tr!("Step forward and back")),
        ("Enter, End".to_owned(), tr!("Finish the search")),
        ("R, Home".to_owned(), tr!("Reset the search")),
        (tr!("Arrows, W A S D"), tr!("Steer the character")),
        (tr!("Shift-click"), tr!("When driving, add a waypoint")),
        ("Ctrl+Z, Ctrl+Shift+Z, Ctrl+Y".to_owned(), tr!("Undo and redo")),
        ("Ctrl+N, Ctrl+O, Ctrl+V".to_owned(), tr!("New map, open a file, paste a map")),
        ("Ctrl+S, Ctrl+Shift+S".to_owned(), tr!("Save, and save under another name")),
        ("Ctrl+Q".to_owned(), tr!("Quit")),
        ("?, F1".to_owned(), tr!("This list")),
    ];
    let modal = dialogs::modal(root.ctx(), "keys", |ui| {
        ui.heading(tr!("Keys"));
        Grid::new("keys").striped(true).spacing([24.0, 4.0]).show(ui, |ui| {
            for (keys, meaning) in rows {
                ui.strong(keys);
                ui.label(meaning);
                ui.end_row();
            }
        });
        ui.button(tr!("Close")).clicked()
    });
    if modal.inner || modal.should_close() {
        panels.edit(|panels| panels.shows_keys = false);
    }
}
