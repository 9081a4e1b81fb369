//! Passes the page's events to the app, and copied text to the page.

use std::path::Path;

use bevy::diagnostic::FrameCount;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::{EguiContext, EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet, egui};
use wasm_bindgen::closure::Closure;

use super::host;
use crate::app::platform::PageMessage;
use crate::formats::{FormatError, MAX_BYTES};
use crate::language::tr;

/// By this frame egui has its fonts, and the map its place.
const FIRST_WHOLE_FRAME: u32 = 5;

pub fn plugin(app: &mut App) {
    let read_events =
        read_events.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<PastedText>()
        .add_systems(Startup, listen)
        .add_systems(PreUpdate, read_events)
        .add_systems(PostUpdate, copy_text.after(EguiPostUpdateSet::ProcessOutput))
        .add_systems(Last, show_when_drawn);
}

/// What was last pasted on the map, until it is read.
#[derive(Resource, Default)]
pub struct PastedText(Option<String>);

/// Reads the clipboard. Copying goes through egui.
#[derive(SystemParam)]
pub struct Clipboard<'w>(ResMut<'w, PastedText>);

impl Clipboard<'_> {
    /// `None` if the browser must be asked first. Its answer then arrives as a press of Ctrl+V.
    pub fn text(&mut self) -> Option<String> {
        let text = self.0.0.take();
        if text.is_none() {
            host::ask_to_paste();
        }
        text
    }
}

fn listen(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = (**event_loop).clone();
    let wake = Closure::<dyn Fn()>::new(move || {
        // It fails only when the app has ended.
        let _ = event_loop.send_event(WinitUserEvent::WakeUp);
    });
    host::listen(&wake.into_js_value(), MAX_BYTES as u32);
}

fn read_events(
    window: Single<Entity, With<Window>>,
    egui: Single<(&mut EguiInput, &mut EguiContext)>,
    mut pasted: ResMut<PastedText>,
    mut drops: MessageWriter<FileDragAndDrop>,
    mut messages: MessageWriter<PageMessage>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (mut input, mut context) = egui.into_inner();
    while let Some(event) = host::next_event() {
        redraw.write(RequestRedraw);
        let text = event.text();
        match event.kind().as_str() {
            "copy" => input.events.push(egui::Event::Copy),
            "cut" => input.events.push(egui::Event::Cut),
            "paste" if context.get_mut().text_edit_focused() => {
                input.events.push(egui::Event::Paste(text));
            }
            "paste" => {
                pasted.0 = Some(text);
                input.events.extend([true, false].map(control_v));
            }
            "files" => {
                let path_buf = main_file(&text).into();
                drops.write(FileDragAndDrop::DroppedFile { window: *window, path_buf });
            }
            "address" => {
                messages.write(PageMessage::AddressChanged(text));
            }
            "redraw" => {}
            failure => {
                messages.write(PageMessage::Failed(describe(failure, &text)));
            }
        }
    }
}

fn describe(failure: &str, file: &str) -> String {
    match failure {
        "paste refused" => tr!("the browser did not allow reading the clipboard: press Ctrl+V"),
        "file too large" => format!("{file}: {}", FormatError::TooLarge),
        _ => tr!("{0}: the browser cannot read it: choose files, not a folder", file),
    }
}

fn control_v(pressed: bool) -> egui::Event {
    let modifiers = egui::Modifiers::COMMAND;
    egui::Event::Key { key: egui::Key::V, physical_key: None, pressed, repeat: false, modifiers }
}

/// Of the names of files that came together, the one that may need the others.
fn main_file(names: &str) -> &str {
    let rank = |name: &&str| {
        let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("scen" | "tmx" | "tmj" | "ldtk") => 0,
            Some("json") if is_map_in_json(name) => 0,
            Some("tsx" | "tsj" | "json") => 2,
            _ => 1,
        }
    };
    names.split('/').min_by_key(rank).unwrap_or_default()
}

/// Tiled's maps and tilesets may both be named `.json`.
fn is_map_in_json(name: &str) -> bool {
    host::read_file(name).is_some_and(|bytes| memchr::memmem::find(&bytes, b"\"layers\"").is_some())
}

fn copy_text(output: Single<&EguiOutput>) {
    for command in &output.platform_output.commands {
        if let egui::OutputCommand::CopyText(text) = command {
            host::copy_text(text);
        }
    }
}

fn show_when_drawn(frames: Res<FrameCount>, mut redraw: MessageWriter<RequestRedraw>) {
    if frames.0 < FIRST_WHOLE_FRAME {
        redraw.write(RequestRedraw);
    } else if frames.0 == FIRST_WHOLE_FRAME {
        host::show_app();
    }
}
