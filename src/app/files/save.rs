//! Saving the document as a scene.

use std::path::Path;

use anyhow::ensure;

use super::{Dialog, FileKind, Files, Pending};
use crate::app::document::{DocumentRequest, Origin};
use crate::app::notices::Notice;
use crate::app::platform::disk::{self, FileHash};
use crate::formats::{Format, Inputs, Loss};
use crate::language::tr;

pub(super) fn check_name(path: &Path) -> anyhow::Result<()> {
    let is_scene = Format::for_path(path).ok() == Some(Format::Scene);
    ensure!(is_scene, tr!("a scene's name must end in .toml: use Export for other formats"));
    Ok(())
}

pub(super) fn saved_notice(path: &Path, losses: &[Loss]) -> Notice {
    Notice::with_losses(tr!("Saved {0}", path.display()), losses)
}

impl Files<'_, '_> {
    pub(super) fn save(&mut self) -> anyhow::Result<()> {
        let Origin::Scene { path, hash } = self.document.origin() else {
            self.ask_for_path(FileKind::Save);
            return Ok(());
        };
        let path = path.clone();
        if disk::is_file(&path) && FileHash::of(&path) != *hash {
            self.dialogs.show(Dialog::ChangedOnDisk(path));
            return Ok(());
        }
        self.save_as(&path)
    }

    pub(super) fn save_as(&mut self, path: &Path) -> anyhow::Result<()> {
        let losses = disk::write_map(path, &self.document.scene())?;
        self.notices.write(saved_notice(path, &losses));
        let path = disk::absolute(path);
        self.preferences.edit(|preferences| preferences.add_recent(&path));
        // If this very file waits to be opened, what was read from it is now out of date.
        let written = Inputs { paths: vec![path.clone()], has_stdin: false };
        self.dialogs.pending.take_if(|pending| match pending {
            Pending::Open { document, .. } => {
                document.path().is_some_and(|path| disk::is_among(path, &written))
            }
            Pending::Quit => false,
        });
        let hash = FileHash::of(&path);
        let content = self.document.content_key();
        self.document_requests.write(DocumentRequest::MarkSaved { path, hash, content });
        self.do_pending();
        Ok(())
    }
}
