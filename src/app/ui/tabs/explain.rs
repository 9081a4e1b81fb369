//! The debugger: pseudocode, the report of the last step, the quiz and the lists.

use bevy::prelude::*;
use bevy_egui::egui::{CollapsingHeader, Label, RichText, ScrollArea, Ui};

use super::tables::{OpenListCache, TableView};
use super::{Tab, scrolled};
use crate::app::playback::{PlaybackRequest, SearchRun, Searches, Timeline};
use crate::app::settings::{Editable, Preferences};
use crate::app::study::{Quiz, StudyRequest};
use crate::app::tools::{Tool, ToolOptions};
use crate::app::ui::{PanelOptions, SideUi, UiPass, style};
use crate::app::view::shapes::colour;
use crate::app::view::{CellColours, Hover};
use crate::grid::Cell;
use crate::language::tr;
use crate::picture::Palette;
use crate::study::pseudocode::{Role, pseudocode};
use crate::study::step_report::Sentence;
use crate::study::verdict::Tone;

/// Floyd's pivots and long scans can do thousands of things in one step.
const MAX_SENTENCES: usize = 40;

pub fn show(
    mut side: ResMut<SideUi>,
    mut pass: ResMut<UiPass>,
    searches: Searches,
    colours: CellColours,
    timeline: Res<Timeline>,
    quiz: Res<Quiz>,
    hover: Res<Hover>,
    preferences: Res<Preferences>,
    mut panels: Editable<PanelOptions>,
    mut tools: Editable<ToolOptions>,
    mut study: MessageWriter<StudyRequest>,
    mut playback: MessageWriter<PlaybackRequest>,
    mut open_list: Local<OpenListCache>,
) {
    let Some(run) = searches.selected() else { return };
    let grid = searches.grid();
    let palette = preferences.palette();
    let report = if quiz.is_on { &run.report.for_quiz() } else { &run.report };
    let shown = timeline.events_shown(report.events.len());
    let sentences: Vec<Sentence> =
        report.sentences(&run.search, grid).take(shown.unwrap_or(MAX_SENTENCES) + 1).collect();
    // At speed, the pseudocode follows the step's first sentence, and slowly, each in its turn.
    let current = if shown.is_some() { sentences.last() } else { sentences.first() };
    let role = current.map_or(Role::Begin, |sentence| sentence.role);
    let role = if run.path().is_some() { Role::Finish } else { role };
    let fold = |name: String, id: &str| CollapsingHeader::new(name).id_salt(id).default_open(true);

    scrolled(&mut side, Tab::Explain, |ui| {
        if let Some(is_on) = quiz_line(ui, &quiz, &palette) {
            study.write(StudyRequest::SetQuiz(is_on));
            tools.edit(|options| options.tool = if is_on { Tool::Inspect } else { Tool::Wall });
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        fold(tr!("Pseudocode"), "code").show_unindented(ui, |ui| code(ui, run, role, &palette));
        let step = |ui: &mut Ui| this_step(ui, &sentences, shown, report.events.len());
        let pointed_at = fold(tr!("This step"), "step").show_unindented(ui, step).body_returned;
        let hidden = colours.style(run.pane).map_or(&[][..], |style| &style.hidden);
        pass.hovered_cell = pointed_at.flatten().filter(|cell| !hidden.contains(cell));

        panels.edit(|panels| panels.table.choose(ui));
        let table = TableView {
            run,
            grid,
            table: panels.table,
            is_quiz: quiz.is_on,
            is_moving: timeline.is_moving(),
            lit: hover.cell,
        };
        let Some((cell, is_clicked)) = table.show(ui, &mut open_list) else { return };
        pass.hovered_cell = Some(cell);
        if is_clicked && quiz.is_on {
            study.write(StudyRequest::Guess { pane: run.pane, cell });
        } else if is_clicked {
            playback.write(PlaybackRequest::RunTo { pane: run.pane, cell });
        }
    });
}

/// Returns whether the quiz is to be on, when the user switches it.
fn quiz_line(ui: &mut Ui, quiz: &Quiz, palette: &Palette) -> Option<bool> {
    let mut is_on = quiz.is_on;
    ui.horizontal(|ui| {
        ui.checkbox(&mut is_on, tr!("Quiz: which cell is next?"));
        if quiz.is_on && quiz.asked > 0 {
            ui.label(tr!("{0} of {1} right", quiz.right, quiz.asked));
        }
    });
    if let Some((is_right, why)) = quiz.answer.as_ref().filter(|_| quiz.is_on) {
        let tone = if *is_right { Tone::Good } else { Tone::Bad };
        ui.colored_label(colour(palette.tone(tone)), why);
    }
    (is_on != quiz.is_on).then_some(is_on)
}

/// The pseudocode, with the lines of `lit` highlighted.
fn code(ui: &mut Ui, run: &SearchRun, lit: Role, palette: &Palette) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (role, depth, text) in pseudocode(run.search.algorithm(), run.search.settings()) {
        let mut text = RichText::new("    ".repeat(depth.into()) + &text).size(13.0);
        if role == lit {
            text =
                text.background_color(colour(palette.current)).color(colour(palette.current.ink()));
        }
        ui.label(text);
    }
}

/// Returns the cell of the sentence under the pointer.
fn this_step(
    ui: &mut Ui,
    sentences: &[Sentence],
    shown: Option<usize>,
    events: usize,
) -> Option<Cell> {
    let mut pointed_at = None;
    ScrollArea::vertical().id_salt("step").max_height(112.0).auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        if sentences.is_empty() {
            style::note(ui, tr!("Press Step, or the . key, to expand one cell."));
        }
        for (number, sentence) in sentences.iter().enumerate() {
            let text = RichText::new(&sentence.text).size(13.0);
            let label = ui.add(Label::new(if number == 0 { text.strong() } else { text }).wrap());
            if label.contains_pointer() {
                pointed_at = sentence.cell;
            }
            if shown == Some(number) {
                label.scroll_to_me(None);
            }
        }
        if shown.is_none() && events > MAX_SENTENCES {
            style::note(ui, tr!("and {0} more", events - MAX_SENTENCES));
        }
    });
    pointed_at
}
