//! Opening, saving and exporting, and the questions that they ask.

mod open;
mod preferences;
mod recovery;
mod save;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::prelude::*;
pub use open::{Source, question};
pub use preferences::Preferences;
pub use recovery::{Draft, Recovery};

use super::action::{Action, Workbench};
use super::jobs::Task;
use super::map::Document;
use crate::grid::Cell;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Home>().init_resource::<Desk>();
    app.add_plugins((preferences::plugin, recovery::plugin));
}

/// The folder for preferences and unsaved work, if the user has one.
#[derive(Resource, Default)]
pub struct Home(pub Option<PathBuf>);

/// What a path is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    /// The map, in the format of this extension.
    Export(&'static str),
    Picture(&'static str),
    Trace,
}

pub enum Dialog {
    /// With the path to suggest.
    Path(Purpose, String),
    Overwrite(Purpose, PathBuf),
    Unsaved,
    /// A question about a file, and what each answer opens.
    Choose(String, Vec<(String, Source)>),
    Recover(Vec<Draft>),
    Keys,
}

pub enum FileAction {
    /// Takes up the document that the window was started with.
    Begin(Box<Document>),
    Open(Source),
    Paste,
    /// Asks for a path.
    Ask(Purpose),
    /// Asks with the system's own dialog, beginning at this path.
    Browse(Purpose, PathBuf),
    /// The answer, and whether a file that is there may be replaced.
    Chosen(Purpose, PathBuf, bool),
    Save,
    /// Goes on with what unsaved work held up.
    Discard,
    Quit,
    Restore(Draft),
    Forget(Vec<Draft>),
    DismissError,
}

/// What waits for the answer about unsaved work.
enum Next {
    /// With whether to show its search finished.
    Open(Box<Document>, bool),
    Quit,
}

/// What lies over the map.
#[derive(Resource, Default)]
pub struct Desk {
    pub dialog: Option<Dialog>,
    /// How many dialogs have been shown, by which each knows that it is new.
    pub dialogs: u64,
    /// Shown over the dialog, so that a path can be corrected.
    pub error: Option<String>,
    pub hovered: Option<Cell>,
    notice: Option<(String, Instant)>,
    next: Option<Next>,
}

impl Desk {
    /// Closing a dialog drops whatever waited for it.
    pub fn show(&mut self, dialog: Option<Dialog>) {
        self.next = self.next.take().filter(|_| dialog.is_some());
        (self.dialog, self.dialogs) = (dialog, self.dialogs + 1);
    }

    pub fn notify(&mut self, text: String) {
        let time_to_read = Duration::from_millis(2500 + 40 * text.len() as u64);
        self.notice = Some((text, Instant::now() + time_to_read));
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice
            .as_ref()
            .filter(|(_, until)| Instant::now() < *until)
            .map(|(text, _)| text.as_str())
    }
}

impl Workbench<'_, '_> {
    pub(super) fn file(&mut self, action: FileAction) -> anyhow::Result<()> {
        self.end_stroke();
        match action {
            FileAction::Begin(document) => self.take_up(*document, false),
            FileAction::Open(source) => self.open(source)?,
            FileAction::Paste => {
                let text = self.clipboard.as_mut().and_then(|clipboard| clipboard.get_text());
                self.open(Source::Text(text.unwrap_or_default().into(), default()))?;
            }
            FileAction::Ask(purpose) => self.ask(purpose),
            FileAction::Browse(purpose, path) => {
                self.jobs.start(Task::Browse, move |_| Ok(browse(purpose, &path)));
            }
            FileAction::Chosen(Purpose::Open, path, _) => {
                self.open(Source::File(path, default()))?;
            }
            FileAction::Chosen(purpose, path, may_replace) => {
                self.write(purpose, path, may_replace)?;
            }
            FileAction::Save => self.save()?,
            FileAction::Discard => self.go_on(),
            FileAction::Quit => self.after_asking(Next::Quit),
            FileAction::Restore(draft) => self.restore(&draft)?,
            FileAction::Forget(drafts) => {
                drafts.iter().for_each(Draft::remove);
                self.desk.show(None);
            }
            FileAction::DismissError => self.desk.error = None,
        }
        Ok(())
    }

    fn after_asking(&mut self, next: Next) {
        self.desk.next = Some(next);
        if self.document.is_unsaved() {
            self.desk.show(Some(Dialog::Unsaved));
        } else {
            self.go_on();
        }
    }

    /// Closes the dialog, and does what waited for it.
    fn go_on(&mut self) {
        let next = self.desk.next.take();
        self.desk.show(None);
        match next {
            Some(Next::Open(document, is_finished)) => self.take_up(*document, is_finished),
            Some(Next::Quit) => {
                self.jobs.wait_for(Task::Picture);
                self.recovery.close();
                self.exit.write(AppExit::Success);
            }
            None => {}
        }
    }
}

fn browse(purpose: Purpose, path: &std::path::Path) -> Action {
    let folder = if path.is_dir() { Some(path) } else { path.parent() };
    let dialog = rfd::AsyncFileDialog::new().set_directory(folder.unwrap_or(path));
    let chosen = if purpose == Purpose::Open {
        bevy::tasks::block_on(dialog.pick_file())
    } else {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        bevy::tasks::block_on(dialog.set_file_name(name).save_file())
    };
    match chosen {
        Some(file) => Action::File(FileAction::Chosen(purpose, file.into(), true)),
        // A desktop with no dialog of its own answers just as a user who cancels.
        None => Action::Notice(crate::language::tr!(
            "No file was chosen. You can type its path instead."
        )),
    }
}
