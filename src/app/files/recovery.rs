//! Keeps a draft of unsaved work, and offers the drafts of windows that died.

use std::time::Duration;

use bevy::prelude::*;

use super::kept_pages::KeptPages;
use super::{Dialog, FileDialogs, Files};
use crate::app::document::{Document, DocumentOpened, Origin};
use crate::app::frame::{AddRequest, KeepAwake, Requests};
use crate::app::jobs::{JobKind, Jobs};
use crate::app::notices::Notice;
use crate::app::platform::drafts::{self, Draft, OwnDraft};
use crate::app::platform::{Storage, page};
use crate::language::tr;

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
    /// The document's revision whose writing was last begun.
    written: Option<u64>,
    /// The revision that the draft holds.
    kept: Option<u64>,
    due: Option<Duration>,
    /// The draft that is open. It is removed once this window's own has taken its place.
    restored: Option<Draft>,
    has_warned: bool,
}

/// With the revision that was written.
#[derive(Message)]
pub(super) struct DraftWritten(anyhow::Result<u64>);

impl Recovery {
    pub(super) fn remove_drafts(&mut self) {
        if let Some(own) = self.own.take() {
            own.remove();
        }
        self.remove_restored();
        self.written = None;
        self.kept = None;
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
            let revision = document.revision();
            jobs.start(JobKind::WriteDraft, |_| async move {
                Ok(DraftWritten(own.write(name, scene).await.map(|()| revision)))
            });
        }
        Ok(())
    }
}

fn offer_drafts(storage: Res<Storage>, document: Res<Document>, mut dialogs: ResMut<FileDialogs>) {
    // A reloaded tab has its own work back, and has been asked about the rest before.
    if matches!(document.origin(), Origin::Draft(_)) {
        return;
    }
    let describe = |draft: Draft| FoundDraft { size: draft.size(), draft };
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
    if let Origin::Draft(draft) = document.origin() {
        recovery.restored = Some(draft.clone());
    }
}

impl Files<'_, '_> {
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
    kept_pages: Res<KeptPages>,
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
        result = outcome.map(|revision| {
            recovery.remove_restored();
            recovery.kept = Some(revision);
            recovery.has_warned = false;
        });
    }
    let is_kept = !document.is_unsaved() || recovery.kept == Some(document.revision());
    page::warn_before_leaving(!is_kept || kept_pages.first().is_some());
    let is_free = !jobs.is_running(JobKind::WriteDraft) && !dialogs.is_quitting();
    if is_free && !document.is_unsaved() {
        recovery.remove_drafts();
    } else if is_free && recovery.written != Some(document.revision()) {
        keep_awake.when(true);
        let delay = drafts::delay(document.grid().area());
        if time.elapsed() >= *recovery.due.get_or_insert(time.elapsed() + delay) {
            result = result.and(recovery.write(&document, &storage, &mut jobs));
        }
    }
    if let Err(error) = result
        && !std::mem::replace(&mut recovery.has_warned, true)
    {
        notices.write(Notice::Info(tr!("Unsaved work cannot be kept for recovery: {0}", error)));
    }
}
