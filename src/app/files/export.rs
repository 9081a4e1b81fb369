//! Exporting the map, a picture or a trace, as a job.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use super::save::saved_notice;
use super::{FileKind, FileRequest, Files};
use crate::app::jobs::JobKind;
use crate::app::notices::Notice;
use crate::app::platform::disk;
use crate::app::playback::Searches;
use crate::formats::{self, Format, Loss, about};
use crate::job::{Progress, pause};
use crate::language::tr;
use crate::picture::PictureKind;
use crate::study::trace::trace;

pub(super) fn check_name(kind: FileKind, path: &Path) -> anyhow::Result<()> {
    match kind {
        FileKind::Map(_) => about(path, Format::for_path(path)).map(drop),
        FileKind::Picture(_) => PictureKind::for_path(path).map(drop),
        _ => Ok(()),
    }
}

impl Files<'_, '_> {
    /// A picture or a trace is of the search on screen, which while driving has other ends than
    /// the document, and in fog another map.
    pub(super) fn export(
        &mut self,
        kind: FileKind,
        path: PathBuf,
        searches: &Searches,
        step: u64,
    ) -> anyhow::Result<()> {
        let searched = || searches.setup().context(tr!("Cannot search"));
        match kind {
            FileKind::Picture(_) => {
                let setup = searched()?;
                let palette = self.preferences.palette();
                let picture = match PictureKind::for_path(&path)? {
                    PictureKind::Png(_) => PictureKind::Png(step),
                    PictureKind::Gif => PictureKind::Gif,
                };
                self.start_export(path, move |progress| async move {
                    Ok((picture.draw(&setup, &palette, &progress).await?, Vec::new()))
                });
            }
            FileKind::Trace => {
                let mut setup = searched()?;
                setup.panes.swap(0, searches.selected().map_or(0, |run| run.pane));
                self.start_export(path, |progress| async move {
                    Ok((trace(&setup, &progress).await?.into_bytes(), Vec::new()))
                });
            }
            _ => {
                let scene = self.document.scene();
                self.start_export(path.clone(), |_| async move {
                    about(&path, formats::encode(&path, &scene).await)
                });
            }
        }
        self.dialogs.close();
        Ok(())
    }

    /// `encode` makes the file's bytes, and lists what its format could not hold.
    fn start_export<Work>(&mut self, path: PathBuf, encode: impl FnOnce(Arc<Progress>) -> Work)
    where
        Work: Future<Output = anyhow::Result<(Vec<u8>, Vec<Loss>)>> + Send + 'static,
    {
        self.jobs.start(JobKind::Export, |progress| {
            let encoding = encode(progress);
            let export = async move {
                let (bytes, losses) = encoding.await?;
                // A job that was cancelled during its last slice stops here, and writes nothing.
                pause().await;
                disk::write(&path, &bytes)?;
                Ok(saved_notice(&path, &losses))
            };
            async { Ok(FileRequest::Exported(export.await)) }
        });
    }

    pub(super) fn finish_export(&mut self, result: anyhow::Result<Notice>) -> anyhow::Result<()> {
        // The window stays open to show the error.
        if result.is_err() && self.dialogs.is_quitting() {
            self.dialogs.close();
        }
        self.notices.write(result?);
        Ok(())
    }
}
