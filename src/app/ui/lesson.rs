//! The strip above the map: a lesson's page, or a scenario's query.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, DragValue, FontId, Layout, Panel, RichText, Ui};

use super::RootUi;
use super::layout::{MARGIN, framed};
use crate::app::document::{Document, Origin};
use crate::app::files::{FileRequest, Source};
use crate::app::playback::{SearchRun, Searches};
use crate::app::settings::Preferences;
use crate::app::view::shapes::colour;
use crate::formats::Scenario;
use crate::language::tr;
use crate::picture::Palette;
use crate::study::lessons::LESSONS;

pub fn show(
    mut root: ResMut<RootUi>,
    document: Res<Document>,
    searches: Searches,
    preferences: Res<Preferences>,
    mut files: MessageWriter<FileRequest>,
) {
    let panel = framed(Panel::top("lesson"), &root, MARGIN);
    let request = match document.origin() {
        &Origin::Lesson { lesson, page } => {
            let strip = |ui: &mut Ui| lesson_page(ui, lesson, page, &preferences.palette());
            panel.show(&mut root, strip).inner.map(FileRequest::Open)
        }
        Origin::Scenario { scenario, query, .. } => {
            let strip = |ui: &mut Ui| scenario_query(ui, scenario, *query, searches.selected());
            panel.show(&mut root, strip).inner.map(FileRequest::ShowQuery)
        }
        _ => None,
    };
    files.write_batch(request);
}

/// A button that is enabled when there is a `target`, and returns that when it is clicked.
fn button_to<T>(ui: &mut Ui, name: String, target: Option<T>) -> Option<T> {
    let is_clicked = ui.add_enabled(target.is_some(), Button::new(name)).clicked();
    target.filter(|_| is_clicked)
}

/// Returns what the user asks to open.
fn lesson_page(ui: &mut Ui, number: usize, page: usize, palette: &Palette) -> Option<Source> {
    let lesson = &LESSONS[number];
    let pages_of = |lesson: usize| (0..LESSONS[lesson].pages.len()).map(move |page| (lesson, page));
    let all_pages = || (0..LESSONS.len()).flat_map(pages_of);
    let source = |(lesson, page)| Source::Lesson { lesson, page };
    let next = all_pages().find(|&other| other > (number, page)).map(source);
    let previous = all_pages().rfind(|&other| other < (number, page)).map(source);
    let header = |ui: &mut Ui| {
        let close = button_to(ui, tr!("Close"), Some(Source::Sample));
        let next = button_to(ui, tr!("Next"), next);
        let previous = button_to(ui, tr!("Previous"), previous);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let title = format!("{}. {}", number + 1, lesson.title.get());
            ui.label(RichText::new(title).heading().strong());
            if lesson.pages.len() > 1 {
                ui.weak(format!("{} / {}", page + 1, lesson.pages.len()));
            }
        });
        close.or(next).or(previous)
    };
    let header = ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), header));
    ui.style_mut().override_font_id = Some(FontId::proportional(14.5));
    ui.label(lesson.pages[page].text.get());
    ui.colored_label(colour(palette.path), tr!("Try: {0}", lesson.pages[page].task.get()));
    header.inner.inner
}

/// Returns the number of the query that the user asks for.
fn scenario_query(
    ui: &mut Ui,
    scenario: &Scenario,
    shown: usize,
    run: Option<&SearchRun>,
) -> Option<usize> {
    let count = scenario.queries().len();
    let query = &scenario.queries()[shown];
    let row = |ui: &mut Ui| {
        let previous = button_to(ui, tr!("Previous"), shown.checked_sub(1));
        let next = button_to(ui, tr!("Next"), (shown + 1 < count).then_some(shown + 1));
        let mut number = shown + 1;
        ui.label(tr!("Query"));
        ui.add(DragValue::new(&mut number).range(1..=count).suffix(format!(" / {count}")));
        ui.label(tr!("Published length: {0}", format!("{:.4}", query.length)));
        let run = run.filter(|run| run.ends == (query.start, query.goal));
        if let Some(path) = run.and_then(SearchRun::path) {
            ui.strong(tr!("Found: {0}", format!("{:.4}", path.cost().as_f64())));
        }
        previous.or(next).or((number != shown + 1).then_some(number - 1))
    };
    ui.horizontal_wrapped(row).inner
}
