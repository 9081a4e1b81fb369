//! Unsaved work, kept on disk in case the window dies.
//!
//! Each window has a draft of its own, and holds a lock beside it for as long as it lives. So a
//! draft whose lock is free has lost its window.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use bevy::prelude::*;

use super::{Desk, Dialog, Home};
use crate::app::Frame;
use crate::app::map::Document;
use crate::app::pace::Pace;
use crate::formats;
use crate::language::tr;

const INTERVAL: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    let folder = app.world().resource::<Home>().0.as_ref().map(|home| home.join("unsaved"));
    let drafts = folder.as_deref().map(orphans).unwrap_or_default();
    if !drafts.is_empty() {
        app.world_mut().resource_mut::<Desk>().show(Some(Dialog::Recover(drafts)));
    }
    let name = format!(
        "{}-{}.toml",
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos(),
        std::process::id()
    );
    app.insert_resource(Recovery { path: folder.map(|folder| folder.join(name)), ..default() })
        .add_systems(Update, keep_draft.after(Frame::Apply).before(Frame::Aim));
}

#[derive(Clone, Debug)]
pub struct Draft {
    pub path: PathBuf,
    pub age: Duration,
}

fn lock_of(draft: &Path) -> PathBuf {
    draft.with_extension("lock")
}

impl Draft {
    pub fn remove(&self) {
        // What cannot be removed is offered again, which loses nothing.
        let _ = (fs::remove_file(&self.path), fs::remove_file(lock_of(&self.path)));
    }
}

/// The newest first.
fn orphans(folder: &Path) -> Vec<Draft> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let orphan = |file: fs::DirEntry| {
        let path =
            Some(file.path()).filter(|path| path.extension().is_some_and(|end| end == "toml"))?;
        let is_held = File::open(lock_of(&path)).is_ok_and(|lock| lock.try_lock().is_err());
        let age = file.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default();
        (!is_held).then_some(Draft { path, age })
    };
    let mut drafts: Vec<Draft> = files.filter_map(orphan).collect();
    drafts.sort_by_key(|draft| draft.age);
    drafts
}

#[derive(Resource, Default)]
pub struct Recovery {
    path: Option<PathBuf>,
    lock: Option<File>,
    /// The revision that was last written.
    kept: Option<u64>,
    due: Option<Duration>,
    /// The draft that this window restored, which goes once its own has taken its place.
    adopted: Option<Draft>,
    writer: Option<JoinHandle<anyhow::Result<()>>>,
    has_warned: bool,
}

impl Recovery {
    pub(super) fn adopt(&mut self, draft: &Draft) {
        self.adopted = Some(draft.clone());
    }

    /// Removes the draft, and keeps no other.
    pub(super) fn close(&mut self) {
        self.discard();
        self.path = None;
    }

    fn discard(&mut self) {
        self.writer.take().map(JoinHandle::join);
        let own =
            self.lock.take().and(self.path.clone()).map(|path| Draft { path, age: Duration::ZERO });
        own.iter().chain(&self.adopted.take()).for_each(Draft::remove);
        (self.kept, self.due) = (None, None);
    }

    fn write(&mut self, document: &Document) -> anyhow::Result<()> {
        let Some(path) = self.path.clone() else { return Ok(()) };
        if self.lock.is_none() {
            path.parent().map(fs::create_dir_all).transpose()?;
            let lock = File::create(lock_of(&path))?;
            lock.try_lock()?;
            self.lock = Some(lock);
        }
        let (scene, adopted) = (document.setup().scene(), self.adopted.take());
        self.writer = Some(std::thread::spawn(move || {
            formats::write(path, &scene)?;
            adopted.inspect(Draft::remove);
            Ok(())
        }));
        Ok(())
    }
}

fn keep_draft(
    (document, time, preferences): (Res<Document>, Res<Time<Real>>, Res<super::Preferences>),
    mut recovery: ResMut<Recovery>,
    (mut desk, mut pace): (ResMut<Desk>, ResMut<Pace>),
) {
    let writer = recovery.writer.take_if(|writer| writer.is_finished());
    let mut result = writer.and_then(|writer| writer.join().ok()).unwrap_or(Ok(()));
    if !document.is_unsaved() {
        recovery.discard();
    } else if recovery.kept != Some(document.revision()) {
        let due = *recovery.due.get_or_insert(time.elapsed() + INTERVAL);
        if time.elapsed() >= due && recovery.writer.is_none() {
            (recovery.kept, recovery.due) = (Some(document.revision()), None);
            result = result.and(recovery.write(&document));
        }
        pace.is_busy = true;
    }
    if let Some(error) = result.err().filter(|_| !std::mem::replace(&mut recovery.has_warned, true))
    {
        let warning = || tr!("Unsaved work cannot be kept for recovery: {0}", error);
        desk.notify(preferences.language().scope(warning));
    }
}
