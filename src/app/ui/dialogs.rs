//! What lies over the map: questions, errors, notices and the progress of jobs.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{
    self, Align2, Area, Context, Frame, Id, Key, Modal, ProgressBar, Rect, ScrollArea, TextEdit,
    Ui, vec2,
};

use super::{View, Wishes, keys, style};
use crate::app::action::Action;
use crate::app::files::{Dialog, Draft, FileAction, Purpose, Source};
use crate::app::jobs::{Study, Task};
use crate::language::tr;
use crate::study::verdict::Tone;

pub fn show(context: &Context, map: Rect, view: &View, wishes: &mut Wishes) {
    notices(context, map, view, wishes);
    if let Some(dialog) = &view.desk.dialog {
        let (is_closed, action) = modal(context, "dialog", |ui| contents(ui, dialog, view));
        wishes.actions.extend(action.or(is_closed.then_some(Action::Dialog(None))));
    }
    if let Some(error) = &view.desk.error {
        let (is_closed, is_read) = modal(context, "error", |ui| {
            ui.heading(tr!("That did not work"));
            ui.colored_label(style::colour(view.palette.tone(Tone::Bad)), error);
            style::note(ui, tr!("The map is as it was."));
            ui.button(tr!("OK")).clicked() || ui.input(|input| input.key_pressed(Key::Enter))
        });
        wishes
            .actions
            .extend((is_closed || is_read).then_some(Action::File(FileAction::DismissError)));
    }
}

/// Also says whether Escape or a click outside has closed it.
fn modal<T>(context: &Context, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> (bool, T) {
    let room = (context.content_rect().size() - vec2(48.0, 48.0)).max(vec2(40.0, 40.0));
    let response = Modal::new(Id::new(name))
        .frame(Frame::popup(&context.global_style()).inner_margin(14))
        .show(context, |ui| {
            ui.set_width(room.x.min(560.0));
            ui.spacing_mut().item_spacing.y = 9.0;
            ScrollArea::vertical()
                .max_height(room.y)
                .min_scrolled_height(room.y)
                .show(ui, contents)
                .inner
        });
    (response.should_close(), response.inner)
}

/// A row of buttons that ends with one that only closes the dialog.
fn answers(
    ui: &mut Ui,
    answers: impl IntoIterator<Item = (String, FileAction)>,
    close: String,
) -> Option<Action> {
    let all = answers
        .into_iter()
        .map(|(name, action)| (name, Action::File(action)))
        .chain([(close, Action::Dialog(None))]);
    let row = |ui: &mut Ui| all.filter(|(name, _)| ui.button(name).clicked()).last();
    ui.horizontal_wrapped(row).inner.map(|(_, action)| action)
}

fn contents(ui: &mut Ui, dialog: &Dialog, view: &View) -> Option<Action> {
    match dialog {
        Dialog::Path(purpose, suggestion) => path(ui, *purpose, suggestion, view),
        Dialog::Overwrite(purpose, path) => {
            ui.heading(tr!("Replace this file?"));
            ui.label(path.display().to_string());
            answers(
                ui,
                [(tr!("Replace"), FileAction::Chosen(*purpose, path.clone(), true))],
                tr!("Cancel"),
            )
        }
        Dialog::Unsaved => {
            ui.heading(tr!("Save the changes to {0}?", super::name(view.document)));
            answers(
                ui,
                [(tr!("Save"), FileAction::Save), (tr!("Discard"), FileAction::Discard)],
                tr!("Cancel"),
            )
        }
        Dialog::Choose(question, choices) => {
            ui.label(question);
            let open = |(name, source): &(String, Source)| {
                (name.clone(), FileAction::Open(source.clone()))
            };
            answers(ui, choices.iter().map(open), tr!("Cancel"))
        }
        Dialog::Recover(drafts) => recover(ui, drafts),
        Dialog::Keys => {
            ui.heading(tr!("Keys"));
            keys::list(ui);
            answers(ui, [], tr!("Close"))
        }
    }
}

fn recover(ui: &mut Ui, drafts: &[Draft]) -> Option<Action> {
    ui.heading(tr!("Unsaved work was found"));
    ui.label(tr!("A window closed before its map was saved."));
    let restore = |draft: &Draft| {
        let name = match draft.age.as_secs() / 60 {
            minutes @ ..120 => tr!("Restore the map of {0} min ago", minutes),
            minutes => tr!("Restore the map of {0} hours ago", minutes / 60),
        };
        (name, FileAction::Restore(draft.clone()))
    };
    let newest = ui
        .input(|input| input.key_pressed(Key::Enter))
        .then(|| Action::File(restore(&drafts[0]).1));
    let forget = (tr!("Discard"), FileAction::Forget(drafts.to_vec()));
    answers(ui, drafts.iter().map(restore).chain([forget]), tr!("Ask next time")).or(newest)
}

/// A path as a shell or a file manager would give it: in quotes, or beginning with `~`.
fn typed(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    let at_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
    at_home.map_or_else(|| path.to_owned(), |(rest, home)| home.join(rest))
}

fn path(ui: &mut Ui, purpose: Purpose, suggestion: &str, view: &View) -> Option<Action> {
    let (title, verb) = match purpose {
        Purpose::Open => (tr!("Open a scene, a map or a scenario"), tr!("Open")),
        Purpose::Save => (tr!("Save the scene"), tr!("Save")),
        _ => (tr!("Export"), tr!("Export")),
    };
    ui.heading(title);
    let id = Id::new("path");
    let kept = ui
        .data(|data| data.get_temp::<(u64, String)>(id))
        .filter(|(dialog, _)| *dialog == view.desk.dialogs);
    let mut text = kept.as_ref().map_or(suggestion, |(_, text)| text).to_owned();
    let mut field = TextEdit::singleline(&mut text).id(id).desired_width(f32::INFINITY).show(ui);
    let is_entered = field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if kept.is_none() {
        let end = egui::text::CCursor::new(text.chars().count());
        field
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::two(egui::text::CCursor::new(0), end)));
        field.state.store(ui.ctx(), id);
    }
    if view.desk.error.is_none() && !is_entered && ui.memory(|memory| memory.focused().is_none()) {
        field.response.request_focus();
    }
    ui.data_mut(|data| data.insert_temp(id, (view.desk.dialogs, text.clone())));
    style::note(ui, tr!("Type a path, or browse for one."));
    // A bare name goes in the suggested folder.
    let folder = if purpose == Purpose::Open {
        Some(Path::new(suggestion))
    } else {
        Path::new(suggestion).parent()
    };
    let path = folder.unwrap_or(Path::new("")).join(typed(&text));
    let chosen = || FileAction::Chosen(purpose, path.clone(), false);
    let browse = FileAction::Browse(purpose, path.clone());
    answers(ui, [(verb, chosen()), (tr!("Browse…"), browse)], tr!("Cancel"))
        .or(is_entered.then(|| Action::File(chosen())))
}

fn notices(context: &Context, map: Rect, view: &View, wishes: &mut Wishes) {
    let jobs: Vec<_> = view.jobs.0.iter().filter(|job| job.task != Task::Browse).collect();
    if jobs.is_empty() && view.desk.notice().is_none() {
        return;
    }
    let area =
        Area::new(Id::new("notices")).order(egui::Order::Tooltip).pivot(Align2::CENTER_BOTTOM);
    area.fixed_pos(map.center_bottom() - vec2(0.0, 12.0)).show(context, |ui| {
        ui.set_max_width((map.width() - 40.0).max(120.0));
        Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            view.desk.notice().map(|notice| ui.label(notice));
            for job in jobs {
                ui.horizontal(|ui| {
                    ui.label(match job.task {
                        Task::Tune => tr!("Tuning"),
                        Task::Refute => tr!("Refuting"),
                        Task::Generate => tr!("Generating"),
                        Task::Picture | Task::Browse => tr!("Exporting"),
                    });
                    ui.add(
                        ProgressBar::new(job.progress.share().unwrap_or(0.0))
                            .desired_width(180.0)
                            .animate(true),
                    );
                    if ui.button(tr!("Cancel")).clicked() {
                        wishes.ask(Action::Study(Study::Cancel(job.task)));
                    }
                });
            }
        });
    });
}
