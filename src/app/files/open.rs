//! Opening a document: at the start, or in place of the open one.

use anyhow::Context;
use bevy::prelude::*;

use super::source::{load_file, load_query};
use super::{FileRequest, Files, Pending, Source};
use crate::app::document::{Document, DocumentRequest, Origin};
use crate::app::jobs::JobKind;
use crate::app::notices::Notice;
use crate::app::platform::IS_BROWSER;
use crate::app::playback::PlaybackRequest;
use crate::formats::ReadOptions;
use crate::formats::link::Link;
use crate::job;
use crate::language::tr;
use crate::search::{Refusal, Settings};
use crate::study::sliced::BYTES_PER_CELL;

/// What the window opens with.
pub struct Launch<'a> {
    pub source: Source,
    /// Gives the settings to use in place of the document's own.
    pub settings: &'a dyn Fn(&Settings) -> Result<Settings, Refusal>,
}

impl Launch<'_> {
    /// The first document, and a request for the first frame. If the source raises a question, that
    /// is asked over the sample map.
    pub(in crate::app) fn load(&self) -> anyhow::Result<(Document, Option<FileRequest>)> {
        let document = match self.source.load() {
            Ok(document) => document,
            // A page cannot end with an error. Another try shows it, in the user's language.
            Err(_) if IS_BROWSER => {
                return Ok((Source::Sample.load()?, Some(FileRequest::Open(self.source.clone()))));
            }
            Err(error) => {
                let dialog = self.source.question(error)?;
                return Ok((Source::Sample.load()?, Some(FileRequest::ShowDialog(dialog))));
            }
        };
        let own = &document.setup().panes[0];
        let settings = (self.settings)(own)?;
        if settings != *own {
            settings.check(document.grid()).context("the search options")?;
        }
        let site = self.source.site().map(FileRequest::SuggestSite);
        Ok((document.with_settings(settings), site))
    }
}

impl Source {
    fn site(&self) -> Option<String> {
        let Self::Link(text) = self else { return None };
        Some(Link::parse(text)?.site.to_owned())
    }
}

impl Files<'_, '_> {
    pub(super) fn open(&mut self, source: Source, shows_result: bool) -> anyhow::Result<()> {
        let on_screen = self.document.setup().panes.clone();
        self.start(JobKind::Open, async move {
            Ok(match source.load_in_slices(&on_screen).await {
                Ok(document) => {
                    // For the search on screen, and the one that runs ahead of it.
                    job::prepare_memory(document.grid().area() * 2 * BYTES_PER_CELL).await;
                    let document = Box::new(document);
                    FileRequest::Loaded { document, shows_result, site: source.site() }
                }
                Err(error) => FileRequest::ShowDialog(source.question(error)?),
            })
        })
    }

    pub(super) fn paste(&mut self, text: &str) -> anyhow::Result<()> {
        self.open(Source::link(text).unwrap_or_else(|| Source::Text(text.into(), default())), false)
    }

    pub(super) fn finish_opening(&mut self, document: Box<Document>, shows_result: bool) {
        let is_pasted = matches!(document.origin(), Origin::Pasted);
        if is_pasted && document.setup().panes != self.document.setup().panes {
            self.notices.write(Notice::Info(tr!("The pasted scene has its own search settings.")));
        }
        self.ask_if_unsaved(Pending::Open { document, shows_result });
    }

    /// A desktop makes its links for the site of the first link that it opens.
    pub(super) fn suggest_site(&mut self, site: Option<String>) {
        if !IS_BROWSER && self.preferences.site.is_none() {
            self.preferences.edit(|preferences| preferences.site = site);
        }
    }

    pub(super) fn reload(&mut self) -> anyhow::Result<()> {
        let Some(path) = self.document.path() else { return Ok(()) };
        let document = Box::new(job::finish(load_file(path, &ReadOptions::default()))?);
        self.dialogs.pending = Some(Pending::Open { document, shows_result: false });
        self.do_pending();
        Ok(())
    }

    pub(super) fn show_query(
        &mut self,
        number: usize,
        playback: &mut MessageWriter<PlaybackRequest>,
    ) -> anyhow::Result<()> {
        let Origin::Scenario { path, scenario, query } = self.document.origin() else {
            return Ok(());
        };
        let Some(next) = scenario.queries().get(number) else { return Ok(()) };
        if next.map == scenario.queries()[*query].map {
            self.document_requests.write(DocumentRequest::ShowQuery(number));
            playback.write(PlaybackRequest::Finish);
        } else {
            let document = Box::new(job::finish(load_query(path, scenario.clone(), number))?);
            self.ask_if_unsaved(Pending::Open { document, shows_result: true });
        }
        Ok(())
    }
}
