//! Drawings on a lesson's pages, which are kept while other pages are open.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Files, Source};
use crate::app::document::{Document, Origin};
use crate::study::SearchSetup;

/// By the numbers of the lesson and the page.
#[derive(Resource, Default)]
pub(super) struct KeptPages(BTreeMap<(usize, usize), SearchSetup>);

impl KeptPages {
    pub fn first(&self) -> Option<Source> {
        self.0.keys().next().map(|&(lesson, page)| Source::Lesson { lesson, page })
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Gives a page that is being opened its drawing back.
    pub fn restore(&mut self, document: Document) -> Document {
        let &Origin::Lesson { lesson, page } = document.origin() else { return document };
        match self.0.remove(&(lesson, page)) {
            Some(setup) => document.with_changes(setup),
            None => document,
        }
    }
}

impl Files<'_, '_> {
    /// Keeps the open page's drawing, if `next` is within the lessons or their way out. Says
    /// whether it was kept.
    pub(super) fn keep_page(&mut self, next: &Document) -> bool {
        let &Origin::Lesson { lesson, page } = self.document.origin() else { return false };
        let is_kept = self.document.is_unsaved()
            && matches!(next.origin(), Origin::Lesson { .. } | Origin::Sample);
        if is_kept {
            self.kept_pages.0.insert((lesson, page), self.document.setup().clone());
        }
        is_kept
    }
}
