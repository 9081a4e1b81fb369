//! Drawings on a lesson's pages, which are kept while other pages are open.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Files, Source};
use crate::app::document::{Document, Origin};
use crate::study::SearchSetup;
use crate::study::lessons::Lesson;

struct KeptPage {
    lesson: Arc<Lesson>,
    page: usize,
    setup: SearchSetup,
}

#[derive(Resource, Default)]
pub(super) struct KeptPages(Vec<KeptPage>);

impl KeptPages {
    pub fn first(&self) -> Option<Source> {
        self.0.first().map(|kept| Source::Lesson { lesson: kept.lesson.clone(), page: kept.page })
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Gives a page that is being opened its drawing back.
    pub fn restore(&mut self, document: Document) -> Document {
        let Origin::Lesson { lesson, page } = document.origin() else { return document };
        match self.0.iter().position(|kept| kept.lesson == *lesson && kept.page == *page) {
            Some(place) => document.with_changes(self.0.remove(place).setup),
            None => document,
        }
    }
}

impl Files<'_, '_> {
    /// Keeps the open page's drawing, if `next` is within the lessons or their way out. Says
    /// whether it was kept.
    pub(super) fn keep_page(&mut self, next: &Document) -> bool {
        let Origin::Lesson { lesson, page } = self.document.origin() else { return false };
        let is_kept = self.document.is_unsaved()
            && matches!(next.origin(), Origin::Lesson { .. } | Origin::Sample);
        if is_kept {
            let setup = self.document.setup().clone();
            self.kept_pages.0.push(KeptPage { lesson: lesson.clone(), page: *page, setup });
        }
        is_kept
    }
}
