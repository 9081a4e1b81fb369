//! Keeps a draft of unsaved work, and offers the drafts of windows that died.

use std::time::Duration;

use bevy::prelude::*;

use super::{Dialog, FileDialogs, Files, Pending};
use crate::app::document::{Document, DocumentOpened, Origin};
use crate::app::frame::{AddRequest, KeepAwake, Requests};
use crate::app::jobs::{JobKind, Jobs};
use crate::app::notices::Notice;
use crate::app::platform::drafts::{Draft, OwnDraft};
use crate::app::platform::{Storage, disk};
use crate::formats::{Inputs, ReadOptions};
use crate::language::tr;

/// The time from an edit to the writing of the draft.
const DELAY: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recovery>()
        .add_request::<DraftWritten>()
        .add_observer(adopt_restored_draft)
        .add_systems(Startup, offer_drafts);
}

/// An abandoned draft, as the dialog lists it.
#[derive(Clone, Debug)]
pub struct FoundDraft {
    pub draft: Draft,
    /// The map's width and height, unless the file is damaged.
    pub size: Option<(u32, u32)>,
}

#[derive(Resource, Default)]
pub(super) struct Recovery {
    own: Option<OwnDraft>,
    /// The document's revision that was last written.
    written: Option<u64>,
    due: Option<Duration>,
    /// The draft that the user has chosen, until it is open.
    chosen: Option<Draft>,
    /// The draft that is open. It is removed once this window's own has taken its place.
    restored: Option<Draft>,
    has_warned: bool,
}

#[derive(Message)]
pub(super) struct DraftWritten(anyhow::Result<()>);

impl Recovery {
    pub(super) fn remove_drafts(&mut self) {
        if let Some(own) = self.own.take() {
            own.remove();
        }
        self.remove_restored();
        self.written = None;
        self.due = None;
    }

    fn remove_restored(&mut self) {
        self.restored.take().inspect(Draft::remove);
    }

    fn write(
        &mut self,
        document: &Document,
        storage: &Storage,
        jobs: &mut Jobs,
    ) -> anyhow::Result<()> {
        self.written = Some(document.revision());
        self.due = None;
        if self.own.is_none() {
            self.own = OwnDraft::create(storage)?;
        }
        if let Some(own) = self.own.clone() {
            let name = document.name().unwrap_or_default();
            let scene = document.scene();
            jobs.start(JobKind::WriteDraft, |_| async move {
                Ok(DraftWritten(own.write(&name, &scene)))
            });
        }
        Ok(())
    }
}

fn offer_drafts(storage: Res<Storage>, mut dialogs: ResMut<FileDialogs>) {
    let describe = |draft: Draft| {
        let loaded = disk::read_map(&draft.path, &ReadOptions::default()).ok();
        let size = loaded.map(|loaded| (loaded.scene.grid.width(), loaded.scene.grid.height()));
        FoundDraft { draft, size }
    };
    let found: Vec<FoundDraft> = Draft::abandoned(&storage).into_iter().map(describe).collect();
    if !found.is_empty() {
        dialogs.show(Dialog::Recover(found));
    }
}

fn adopt_restored_draft(
    _: On<DocumentOpened>,
    document: Res<Document>,
    mut recovery: ResMut<Recovery>,
) {
    let chosen = recovery.chosen.take();
    if matches!(document.origin(), Origin::Draft(_)) {
        recovery.restored = chosen;
    }
}

impl Files<'_, '_> {
    pub(super) fn restore(&mut self, draft: Draft, recovery: &mut Recovery) -> anyhow::Result<()> {
        let scene = disk::read_map(&draft.path, &ReadOptions::default())?.scene;
        let document = Document::new(scene, Origin::Draft(draft.name.clone()), Inputs::default());
        recovery.chosen = Some(draft);
        self.ask_if_unsaved(Pending::Open { document: Box::new(document), shows_result: false });
        Ok(())
    }

    pub(super) fn discard(&mut self, draft: &Draft) {
        draft.remove();
        if let Some(Dialog::Recover(found)) = &mut self.dialogs.current {
            found.retain(|found| found.draft != *draft);
            if found.is_empty() {
                self.dialogs.close();
            }
        }
    }
}

pub(super) fn keep_draft(
    document: Res<Document>,
    dialogs: Res<FileDialogs>,
    storage: Res<Storage>,
    time: Res<Time<Real>>,
    keep_awake: Res<KeepAwake>,
    mut recovery: ResMut<Recovery>,
    mut written: Requests<DraftWritten>,
    mut jobs: Jobs,
    mut notices: MessageWriter<Notice>,
) {
    let mut result = Ok(());
    if let Some(DraftWritten(outcome)) = written.drain().last() {
        result = outcome.map(|()| recovery.remove_restored());
    }
    if jobs.is_running(JobKind::WriteDraft) || dialogs.is_quitting() {
        return;
    }
    if !document.is_unsaved() {
        recovery.remove_drafts();
    } else if recovery.written != Some(document.revision()) {
        keep_awake.when(true);
        if time.elapsed() >= *recovery.due.get_or_insert(time.elapsed() + DELAY) {
            result = result.and(recovery.write(&document, &storage, &mut jobs));
        }
    }
    if let Err(error) = result
        && !std::mem::replace(&mut recovery.has_warned, true)
    {
        notices.write(Notice::Info(tr!("Unsaved work cannot be kept for recovery: {0}", error)));
    }
}
