//! The debugger: pseudocode, the report of the last step, the quiz and the lists.

use bevy_egui::egui::{CollapsingHeader, Label, RichText, ScrollArea, Ui};

use super::tables;
use crate::app::options::Tool;
use crate::app::ui::style::{self, colour};
use crate::app::ui::{View, Wishes};
use crate::language::tr;
use crate::study::pseudocode::{Role, pseudocode};
use crate::study::step_report::Sentence;
use crate::study::verdict::Tone;

/// Floyd's pivots and long scans can do thousands of things in one step.
const MOST_LINES: usize = 40;

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let (run, _) = view.chosen();
    let revealed = view.timeline.revealed(run.report.events.len());
    let lines: Vec<Sentence> =
        run.report.lines(&run.search, view.grid).take(revealed.unwrap_or(MOST_LINES) + 1).collect();
    // At speed the step's first sentence is lit, and slowly each in its turn.
    let lit = if revealed.is_some() { lines.last() } else { lines.first() };
    let role = lit.map_or(Role::Begin, |line| line.role);
    let role = if run.path().is_some() { Role::Finish } else { role };
    let fold = |name: String, id: &str| CollapsingHeader::new(name).id_salt(id).default_open(true);

    quiz(ui, view, wishes);
    ui.spacing_mut().item_spacing.y = 2.0;
    fold(tr!("Pseudocode"), "code").show_unindented(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (part, depth, text) in pseudocode(run.search.acting(), run.search.settings()) {
            let text = RichText::new("    ".repeat(depth.into()) + &text).size(13.0);
            let light = view.palette.current;
            ui.label(if part == role {
                text.background_color(colour(light)).color(colour(light.ink()))
            } else {
                text
            });
        }
    });
    fold(tr!("This step"), "report").show_unindented(ui, |ui| {
        ScrollArea::vertical().id_salt("report").max_height(112.0).auto_shrink(false).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                if lines.is_empty() {
                    style::note(ui, tr!("Press Step, or the . key, to expand one cell."));
                }
                for (line, number) in lines.iter().zip(0..) {
                    let text = RichText::new(&line.text).size(13.0);
                    let label =
                        ui.add(Label::new(if number == 0 { text.strong() } else { text }).wrap());
                    if label.contains_pointer() {
                        wishes.hovered = line.cell;
                    }
                    if revealed == Some(number) {
                        label.scroll_to_me(None);
                    }
                }
                if revealed.is_none() && run.report.events.len() > MOST_LINES {
                    style::note(ui, tr!("and {0} more", run.report.events.len() - MOST_LINES));
                }
            },
        );
    });
    tables::show(ui, view, wishes);
}

fn quiz(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let (options, quiz) = (&mut wishes.options, view.quiz);
    ui.horizontal(|ui| {
        if ui.checkbox(&mut options.quiz, tr!("Quiz: which cell is next?")).changed() {
            options.tool = if options.quiz { Tool::Inspect } else { Tool::Wall };
        }
        if options.quiz && quiz.asked > 0 {
            ui.label(tr!("{0} of {1} right", quiz.right, quiz.asked));
        }
    });
    if let Some((is_right, why)) = quiz.answer.as_ref().filter(|_| options.quiz) {
        ui.colored_label(
            colour(view.palette.tone(if *is_right { Tone::Good } else { Tone::Bad })),
            why,
        );
    }
}
