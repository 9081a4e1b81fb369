//! Copy and paste. The page reports them as presses of the keys Copy, Cut and Paste.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet, egui};

use super::host;

pub fn plugin(app: &mut App) {
    let translate_keys =
        translate_keys.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<Pastes>()
        .add_systems(PreUpdate, translate_keys)
        .add_systems(PostUpdate, copy_text.after(EguiPostUpdateSet::ProcessOutput));
}

#[derive(Resource, Default)]
pub struct Pastes {
    /// The texts whose Paste key has not arrived yet.
    waiting: VecDeque<String>,
    /// What was last pasted on the map, until it is read.
    on_map: Option<String>,
}

impl Pastes {
    pub fn push(&mut self, text: String) {
        self.waiting.push_back(text);
    }

    /// What a press of the Paste key does.
    fn next_events(&mut self, is_typing: bool) -> Vec<egui::Event> {
        let Some(text) = self.waiting.pop_front() else { return Vec::new() };
        if is_typing {
            return vec![egui::Event::Paste(text)];
        }
        self.on_map = Some(text);
        vec![control_v(true), control_v(false)]
    }
}

/// Reads the clipboard. Copying goes through egui.
#[derive(SystemParam)]
pub struct Clipboard<'w>(ResMut<'w, Pastes>);

impl Clipboard<'_> {
    /// `None` if the browser must be asked first. Its answer then arrives as a press of Ctrl+V.
    pub fn text(&mut self) -> Option<String> {
        let text = self.0.on_map.take();
        if text.is_none() {
            host::ask_to_paste();
        }
        text
    }
}

fn translate_keys(egui: Single<(&mut EguiInput, &mut EguiContext)>, mut pastes: ResMut<Pastes>) {
    let (mut input, mut context) = egui.into_inner();
    let is_typing = context.get_mut().text_edit_focused();
    for event in std::mem::take(&mut input.events) {
        let pressed = match event {
            egui::Event::Key { key, pressed: true, .. } => Some(key),
            _ => None,
        };
        match pressed {
            Some(egui::Key::Copy) => input.events.push(egui::Event::Copy),
            Some(egui::Key::Cut) => input.events.push(egui::Event::Cut),
            Some(egui::Key::Paste) => input.events.extend(pastes.next_events(is_typing)),
            _ => input.events.push(event),
        }
    }
}

fn control_v(pressed: bool) -> egui::Event {
    let modifiers = egui::Modifiers::COMMAND;
    egui::Event::Key { key: egui::Key::V, physical_key: None, pressed, repeat: false, modifiers }
}

fn copy_text(output: Single<&EguiOutput>) {
    for command in &output.platform_output.commands {
        if let egui::OutputCommand::CopyText(text) = command {
            host::copy_text(text);
        }
    }
}
