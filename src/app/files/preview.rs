//! The preview of a file that needed a guess: the map as it would be read, and the way to change it.

use super::dialog::Pending;
use super::open::keeping_names;
use super::source::Opened;
use super::{Dialog, FileRequest, Files, Source};
use crate::app::document::Document;
use crate::app::jobs::JobKind;
use crate::app::notices::Notice;
use crate::formats::{CellSize, Meaning, Note, ReadOptions, Reading, Symbol};
use crate::search::Settings;

pub struct Preview {
    source: Source,
    pub document: Document,
    pub reading: Reading,
}

impl Preview {
    pub(super) fn new(source: Source, Opened { document, reading, .. }: Opened) -> Self {
        Self { source, document, reading }
    }

    pub fn cell_size(&self) -> Option<CellSize> {
        self.source.options().and_then(|options| options.cell_size)
    }

    fn changed(&self, change: impl FnOnce(&mut ReadOptions)) -> FileRequest {
        FileRequest::Preview(self.source.with_options(change))
    }

    /// Of one wall and one floor, changing either swaps them. A map has one start and one goal.
    pub fn with_meaning(&self, symbol: &Symbol, meaning: Meaning) -> FileRequest {
        let others = || self.reading.legend.iter().filter(|other| other.name != symbol.name);
        let mut terrain = others().filter(|other| !other.meaning.is_end());
        let is_swap =
            [symbol.meaning, meaning].iter().all(|it| matches!(it, Meaning::Wall | Meaning::Floor))
                && terrain.nth(1).is_none();
        self.changed(|options| {
            for other in others().filter(|other| other.meaning == meaning) {
                if meaning.is_end() {
                    options.changes.insert(other.name.clone(), Meaning::Floor);
                } else if is_swap {
                    options.changes.insert(other.name.clone(), symbol.meaning);
                }
            }
            options.changes.insert(symbol.name.clone(), meaning);
        })
    }

    /// A click on a layer that was only proposed replaces the proposal.
    pub fn with_layer_switched(&self, name: &str) -> FileRequest {
        let is_proposal = self.reading.question.is_some();
        let layers = self.reading.layers.iter().filter(|layer| {
            if layer.name == name { !layer.is_chosen } else { layer.is_chosen && !is_proposal }
        });
        self.changed(|options| {
            options.layers = layers.map(|layer| layer.name.clone()).collect();
            options.changes.clear();
        })
    }

    pub fn with_level(&self, name: &str) -> FileRequest {
        self.changed(|options| options.level = Some(name.to_owned()))
    }

    pub fn with_cell_size(&self, size: CellSize) -> FileRequest {
        self.changed(|options| options.cell_size = Some(size))
    }
}

/// Where the open map came from, if it was read through a legend, and what was assumed.
#[derive(Clone)]
pub struct Import {
    pub(super) source: Source,
    pub(super) notes: Vec<Note>,
}

/// The first preview of `source`. A picture that has larger cells is shown with those.
pub(super) async fn first_preview(source: Source, mut opened: Opened) -> anyhow::Result<Dialog> {
    let has_cells =
        opened.reading.notes.iter().any(|note| matches!(note, Note::LargerCells { .. }));
    let source = source.with_options(|options| {
        options.cell_size = options.cell_size.or(has_cells.then_some(CellSize::Auto));
    });
    if has_cells {
        opened = source.read_with(&opened.document.setup().panes).await?;
    }
    Ok(Dialog::Preview(Box::new(Preview::new(source, opened))))
}

impl Source {
    /// Reads it with these search settings in place of its own.
    async fn read_with(&self, panes: &[Settings]) -> anyhow::Result<Opened> {
        let opened = self.read(panes).await?;
        Ok(Opened { document: opened.document.with_panes(panes), ..opened })
    }
}

impl Files<'_, '_> {
    /// Reads the file of the preview again, as `source` now says.
    pub(super) fn change_preview(&mut self, source: Source) -> anyhow::Result<()> {
        let Some(Dialog::Preview(preview)) = &self.dialogs.current else { return Ok(()) };
        let panes = preview.document.setup().panes.clone();
        self.start(JobKind::Open, async move {
            let opened = source.read_with(&panes).await?;
            Ok(FileRequest::ShowDialog(Dialog::Preview(Box::new(Preview::new(source, opened)))))
        })
    }

    pub(super) fn preview_import(&mut self) -> anyhow::Result<()> {
        let Some(Import { source, .. }) = self.dialogs.import.clone() else { return Ok(()) };
        self.notices.write(Notice::DismissInfo);
        let panes = self.document.setup().panes.clone();
        self.start(JobKind::Open, async move {
            let opened = source.read_with(&panes).await?;
            first_preview(source, opened).await.map(FileRequest::ShowDialog)
        })
    }

    pub(super) fn accept_preview(&mut self) {
        let is_preview = |dialog: &mut Dialog| matches!(dialog, Dialog::Preview(_));
        let Some(Dialog::Preview(preview)) = self.dialogs.current.take_if(is_preview) else {
            return;
        };
        // A pasted map is in no file, but reading its text another way loses nothing.
        let is_same_paste = |open: &Import| match (&open.source, &preview.source) {
            (Source::Text(open, _), Source::Text(previewed, _)) => open == previewed,
            _ => false,
        };
        let loses_nothing =
            self.dialogs.import.as_ref().is_some_and(is_same_paste) && self.document.is_untouched();
        let import = Some(Import { source: preview.source, notes: Vec::new() });
        let document = Box::new(keeping_names(preview.document, self.document.setup().names));
        let pending = Pending::Open { document, shows_result: false, import };
        if loses_nothing {
            self.dialogs.pending = Some(pending);
            self.do_pending();
        } else {
            self.ask_if_unsaved(pending);
        }
    }

    pub(super) fn close_dialog(&mut self) {
        // A change that is still being read would bring the preview back.
        if matches!(self.dialogs.current, Some(Dialog::Preview(_))) {
            self.jobs.cancel(JobKind::Open);
        }
        self.dialogs.close();
    }
}
