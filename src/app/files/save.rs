//! Scenes, exported maps, pictures and traces, on their way to disk.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::{Dialog, Next, Purpose};
use crate::app::action::{Action, Workbench};
use crate::app::jobs::Task;
use crate::app::map::Origin;
use crate::cli::options::about;
use crate::formats::{self, Format, write_atomically};
use crate::job::{self, Progress};
use crate::language::tr;
use crate::picture::PictureKind;
use crate::study::trace::trace;

impl Purpose {
    fn extension(self) -> &'static str {
        match self {
            Self::Open | Self::Save => "toml",
            Self::Export(extension) | Self::Picture(extension) => extension,
            Self::Trace => "trace.json",
        }
    }
}

impl Workbench<'_, '_> {
    /// Asks for a path, and suggests one beside the last file.
    pub(super) fn ask(&mut self, purpose: Purpose) {
        let last = self.document.path().or(self.preferences.recent.first());
        let folder = last.and_then(|path| path.parent()).map(Path::to_owned);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let stem = self.document.path().and_then(|path| path.file_stem());
        let name = match purpose {
            Purpose::Open => String::new(),
            _ => format!(
                "{}.{}",
                stem.map_or("map".into(), |stem| stem.to_string_lossy()),
                purpose.extension()
            ),
        };
        self.desk.show(Some(Dialog::Path(purpose, folder.join(name).display().to_string())));
    }

    /// Makes a file's bytes in the background, and writes them unless that is cancelled.
    fn export(
        &mut self,
        path: PathBuf,
        saved: String,
        make: impl FnOnce(&Progress) -> anyhow::Result<Vec<u8>> + Send + 'static,
    ) {
        self.jobs.start(Task::Picture, move |progress| {
            let bytes = make(progress)?;
            about(&path, write_atomically(&path, &bytes))?;
            Ok(Action::Notice(saved))
        });
    }

    pub(super) fn save(&mut self) -> anyhow::Result<()> {
        if let Origin::Scene(path) = &self.document.origin {
            return self.write(Purpose::Save, path.clone(), true);
        }
        self.ask(Purpose::Save);
        Ok(())
    }

    pub(super) fn write(
        &mut self,
        purpose: Purpose,
        mut path: PathBuf,
        mut may_replace: bool,
    ) -> anyhow::Result<()> {
        if path.extension().is_none() && !path.is_dir() {
            may_replace = false;
            path.set_extension(purpose.extension());
        }
        let is_scene = Format::for_path(&path).ok() == Some(Format::Scene);
        ensure!(
            is_scene || purpose != Purpose::Save,
            tr!("a scene's name must end in .toml: use Export for other formats")
        );
        if path.is_file() && !may_replace {
            self.desk.show(Some(Dialog::Overwrite(purpose, path)));
            return Ok(());
        }
        let (mut setup, saved) = (self.document.setup().clone(), tr!("Saved {0}", path.display()));
        match purpose {
            Purpose::Picture(_) => {
                let kind = match PictureKind::for_path(&path)? {
                    PictureKind::Png(_) if self.timeline.position > 0 => {
                        PictureKind::Png(self.timeline.position)
                    }
                    kind => kind,
                };
                let palette = self.preferences.palette();
                self.export(path, saved, move |progress| {
                    job::finish(kind.draw(&setup, &palette, progress))
                });
            }
            Purpose::Trace => {
                setup.panes.swap(0, self.options.pane);
                self.export(path, saved, move |progress| {
                    Ok(job::finish(trace(&setup, progress))?.into_bytes())
                });
            }
            _ => {
                let losses = about(&path, formats::write(&path, &setup.scene()))?;
                let lines =
                    [saved].into_iter().chain(losses.iter().map(|loss| tr!("Note: {0}", loss)));
                self.desk.notify(lines.collect::<Vec<_>>().join("\n"));
                if purpose == Purpose::Save {
                    let path = std::path::absolute(path)?;
                    self.preferences.note_recent(&path);
                    // If this very file waits to be opened, what was read from it is now out of date.
                    let is_same =
                        |other: &PathBuf| other.canonicalize().ok() == path.canonicalize().ok();
                    self.desk.next.take_if(|next| matches!(next, Next::Open(next, _) if next.path().is_some_and(is_same)));
                    self.document.origin = Origin::Scene(path);
                    self.document.set_saved(true);
                }
            }
        }
        self.go_on();
        Ok(())
    }
}
