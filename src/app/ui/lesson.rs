//! The strip above the map: a lesson's page, or a scenario's query.

use bevy_egui::egui::{Align, Button, DragValue, FontId, Layout, RichText, Ui};

use super::style::colour;
use super::{View, Wishes};
use crate::app::action::Action;
use crate::app::files::{FileAction, Source};
use crate::app::map::Origin;
use crate::formats::Scenario;
use crate::language::tr;
use crate::study::lessons::LESSONS;

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let source = match &view.document.origin {
        &Origin::Lesson(number, page) => lesson(ui, view, number, page),
        Origin::Scenario(_, scenario, shown) => query(ui, view, scenario, *shown),
        _ => None,
    };
    wishes.actions.extend(source.map(|source| Action::File(FileAction::Open(source))));
}

fn turn(ui: &mut Ui, name: String, to: Option<Source>) -> Option<Source> {
    let is_clicked = ui.add_enabled(to.is_some(), Button::new(name)).clicked();
    to.filter(|_| is_clicked)
}

fn lesson(ui: &mut Ui, view: &View, number: usize, page: usize) -> Option<Source> {
    let lesson = &LESSONS[number];
    let pages = || {
        LESSONS
            .iter()
            .enumerate()
            .flat_map(|(number, lesson)| (0..lesson.pages.len()).map(move |page| (number, page)))
    };
    let source = |(number, page)| Source::Lesson(number, page);
    let header = |ui: &mut Ui| {
        let close = turn(ui, tr!("Close"), Some(Source::First));
        let next = turn(ui, tr!("Next"), pages().find(|&other| other > (number, page)).map(source));
        let previous =
            turn(ui, tr!("Previous"), pages().rfind(|&other| other < (number, page)).map(source));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(
                RichText::new(format!("{}. {}", number + 1, lesson.title.get())).heading().strong(),
            );
            if lesson.pages.len() > 1 {
                ui.weak(format!("{} / {}", page + 1, lesson.pages.len()));
            }
        });
        close.or(next).or(previous)
    };
    let chosen = ui
        .horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), header).inner)
        .inner;
    ui.style_mut().override_font_id = Some(FontId::proportional(14.5));
    ui.label(lesson.pages[page].text.get());
    ui.colored_label(colour(view.palette.path), tr!("Try: {0}", lesson.pages[page].task.get()));
    chosen
}

fn query(ui: &mut Ui, view: &View, scenario: &Scenario, shown: usize) -> Option<Source> {
    let (count, query) = (scenario.queries().len(), &scenario.queries()[shown]);
    let row = |ui: &mut Ui| {
        let previous = turn(ui, tr!("Previous"), shown.checked_sub(1).map(Source::Query));
        let next = turn(ui, tr!("Next"), (shown + 1 < count).then_some(Source::Query(shown + 1)));
        let mut number = shown + 1;
        ui.label(tr!("Query"));
        ui.add(DragValue::new(&mut number).range(1..=count).suffix(format!(" / {count}")));
        ui.label(tr!("Published length: {0}", format!("{:.4}", query.length)));
        let run = view.chosen().0;
        if let Some(path) =
            run.path().filter(|_| run.search.ends() == Some((query.start, query.goal)))
        {
            ui.strong(tr!("Found: {0}", format!("{:.4}", path.cost().as_f64())));
        }
        previous.or(next).or((number != shown + 1).then_some(Source::Query(number - 1)))
    };
    ui.horizontal_wrapped(row).inner
}
