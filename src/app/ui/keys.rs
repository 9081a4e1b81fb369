//! Every key, and the list of them.

use bevy_egui::egui::{Context, Event, Grid, Key, Modifiers, Ui, Vec2};

use super::{View, Wishes, toolbar};
use crate::app::action::Action;
use crate::app::drive::Order;
use crate::app::files::{Dialog, FileAction, Purpose, Source};
use crate::app::map::Edit;
use crate::app::runs::Transport;
use crate::language::tr;

const STEERING: [([Key; 2], (i32, i32)); 4] = [
    ([Key::ArrowUp, Key::W], (0, -1)),
    ([Key::ArrowLeft, Key::A], (-1, 0)),
    ([Key::ArrowDown, Key::S], (0, 1)),
    ([Key::ArrowRight, Key::D], (1, 0)),
];
const DIGITS: [Key; 7] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7];

pub fn read(context: &Context, view: &View, wishes: &mut Wishes) {
    let (is_typing, has_focus) =
        (context.text_edit_focused(), context.memory(|memory| memory.focused().is_some()));
    let (events, modifiers, down) =
        context.input(|input| (input.events.clone(), input.modifiers, input.keys_down.clone()));
    for event in events {
        match event {
            Event::Key { key, pressed: true, modifiers, .. } if modifiers.command => {
                wishes.actions.extend(command(key, modifiers, is_typing));
            }
            Event::Key { key, pressed: true, repeat, modifiers, .. }
                if !has_focus && !modifiers.alt =>
            {
                plain(key, repeat, view, wishes);
            }
            // Layouts differ in which key makes it.
            Event::Text(text) if text == "?" && !is_typing => {
                wishes.ask(Action::Dialog(Some(Dialog::Keys)));
            }
            _ => {}
        }
    }
    let held = STEERING.iter().filter(|(keys, _)| keys.iter().any(|key| down.contains(key)));
    let (dx, dy) = held.fold((0, 0), |sum, (_, way)| (sum.0 + way.0, sum.1 + way.1));
    if (dx, dy) != (0, 0) && wishes.options.drives && !has_focus && !modifiers.command {
        wishes.ask(Action::Drive(Order::Hold(dx, dy)));
    }
}

fn command(key: Key, modifiers: Modifiers, is_typing: bool) -> Option<Action> {
    Some(match key {
        Key::N => Action::File(FileAction::Open(Source::Blank)),
        Key::O => Action::File(FileAction::Ask(Purpose::Open)),
        Key::S if modifiers.shift => Action::File(FileAction::Ask(Purpose::Save)),
        Key::S => Action::File(FileAction::Save),
        Key::Q => Action::File(FileAction::Quit),
        _ if is_typing => return None,
        Key::Z if !modifiers.shift => Action::Edit(Edit::Undo),
        Key::Z | Key::Y => Action::Edit(Edit::Redo),
        Key::V => Action::File(FileAction::Paste),
        _ => return None,
    })
}

fn plain(key: Key, is_repeat: bool, view: &View, wishes: &mut Wishes) {
    let action = match key {
        Key::Period => Action::Transport(Transport::Forward),
        Key::Comma => Action::Transport(Transport::Back),
        Key::Plus | Key::Equals => Action::Zoom(1.25, Vec2::ZERO),
        Key::Minus => Action::Zoom(0.8, Vec2::ZERO),
        _ if is_repeat => return,
        Key::Space => Action::Transport(Transport::PlayOrPause),
        Key::Enter | Key::End => Action::Transport(Transport::Finish),
        Key::R | Key::Home => Action::Transport(Transport::Reset),
        Key::F => Action::Fit,
        Key::F1 => Action::Dialog(Some(Dialog::Keys)),
        _ => {
            let tool = DIGITS.iter().zip(toolbar::TOOLS).find(|(digit, _)| **digit == key);
            if let Some((_, tool)) =
                tool.filter(|&(_, tool)| toolbar::refusal(view, tool).is_none())
            {
                wishes.options.tool = tool;
            }
            let Some(&(_, (dx, dy))) = STEERING.iter().find(|(keys, _)| keys.contains(&key)) else {
                return;
            };
            Action::Drive(Order::Tap(dx, dy))
        }
    };
    wishes.ask(action);
}

pub fn list(ui: &mut Ui) {
    let rows = [
        (tr!("Left drag"), tr!("Use the tool; move the start or the goal")),
        (tr!("Right drag"), tr!("Erase")),
        (tr!("Middle drag"), tr!("Pan")),
        (tr!("Wheel, + and -"), tr!("Zoom")),
        ("F".to_owned(), tr!("Fit the map to the view")),
        (tr!("1 to 7"), tr!("Choose a tool")),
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
    Grid::new("keys").striped(true).spacing([24.0, 4.0]).show(ui, |ui| {
        for (keys, meaning) in rows {
            ui.strong(keys);
            ui.label(meaning);
            ui.end_row();
        }
    });
}
