//! The window's events, on their way to egui and to actions.

use std::collections::VecDeque;

use bevy::ecs::message::MessageCursor;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowEvent, WindowFocused};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

use super::Frame;
use super::action::{Action, Actions};
use super::files::{FileAction, Source};
use super::map::Pointer;
use super::pace::Pace;

pub(super) fn plugin(app: &mut App) {
    let before_egui =
        drop_idle_events.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(First, deal_out_events)
        .add_systems(PreUpdate, before_egui)
        .add_systems(Update, read_window_events.before(Frame::Apply));
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stimulus {
    Modifier,
    Key,
    Button,
}

fn stimulus(event: &WindowEvent) -> Option<Stimulus> {
    match event {
        WindowEvent::KeyboardInput(input) => match input.logical_key {
            Key::Shift | Key::Control | Key::Alt | Key::Super | Key::Meta => {
                Some(Stimulus::Modifier)
            }
            _ => input.state.is_pressed().then_some(Stimulus::Key),
        },
        WindowEvent::MouseButtonInput(_) => Some(Stimulus::Button),
        _ => None,
    }
}

/// How many events one frame may take: changes of modifiers, and then keys or clicks.
fn batch(mut events: impl Iterator<Item = Option<Stimulus>>) -> Option<usize> {
    let mut last = Stimulus::Modifier;
    events.position(|stimulus| {
        let before = last;
        last = stimulus.unwrap_or(before);
        before != Stimulus::Modifier && last != before
    })
}

/// `bevy_egui` gives all of a frame's events the modifiers that are down at its end, and loses the
/// order of keys against clicks. So a quick Ctrl+S would be an S. This holds back what follows.
fn deal_out_events(
    (mut waiting, mut cursor): (Local<VecDeque<WindowEvent>>, Local<MessageCursor<WindowEvent>>),
    (mut events, mut keys): (ResMut<Messages<WindowEvent>>, ResMut<Messages<KeyboardInput>>),
    mut pace: ResMut<Pace>,
) {
    waiting.extend(cursor.read(&events).cloned());
    events.clear();
    keys.clear();
    let count = batch(waiting.iter().map(stimulus)).unwrap_or(waiting.len());
    for event in waiting.drain(..count) {
        if let WindowEvent::KeyboardInput(key) = &event {
            keys.write(key.clone());
        }
        events.write(event);
    }
    cursor.clear(&events);
    pace.is_busy |= !waiting.is_empty();
}

/// `bevy_egui` reports the modifier keys in every frame, and any event keeps egui awake.
fn drop_idle_events(mut contexts: Query<(&mut EguiInput, &mut EguiContext)>) {
    for (mut input, mut context) in &mut contexts {
        let held = context.get_mut().input(|input| input.modifiers);
        input.events.retain(|event| *event != egui::Event::ModifiersChanged(held));
    }
}

fn read_window_events(
    mut closings: MessageReader<WindowCloseRequested>,
    mut focuses: MessageReader<WindowFocused>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut actions: ResMut<Actions>,
) {
    actions.0.extend(
        focuses.read().filter(|focus| !focus.focused).map(|_| Action::Pointer(Pointer::Release)),
    );
    actions.0.extend(closings.read().map(|_| Action::File(FileAction::Quit)));
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            actions
                .0
                .push(Action::File(FileAction::Open(Source::File(path_buf.clone(), default()))));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Stimulus::{Button, Key, Modifier};
    use super::batch;

    #[test]
    fn a_frame_takes_one_chord_or_any_amount_of_typing() {
        assert_eq!(
            batch([Some(Modifier), Some(Modifier), Some(Key), None, Some(Modifier)].into_iter()),
            Some(4)
        );
        assert_eq!(batch([Some(Button), None, Some(Button), Some(Key)].into_iter()), Some(3));
        assert_eq!(batch([Some(Key), None, Some(Key), None].into_iter()), None);
    }
}
