//! Check my answer: a box for what a student's program printed, and the judgement.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{DetectChanges, Local, MessageWriter, Res};
use bevy_egui::egui::{Id, Label, Margin, Response, ScrollArea, TextEdit, TextStyle, Ui};

use crate::app::document::Document;
use crate::app::playback::PlaybackRequest;
use crate::app::settings::Editable;
use crate::app::study::{Answer, CheckedAnswer};
use crate::app::ui::{theme, widgets};
use crate::app::view::shapes::colour;
use crate::grid::Cell;
use crate::language::tr;
use crate::study::coursework::check::{AnswerKind, Judgement};
use crate::study::verdict::Tone;

/// egui lays out all of a box's text, so a longer one would hold up the frame.
const MAX_SHOWN: usize = 20_000;

#[derive(SystemParam)]
pub struct AnswerBox<'w, 's> {
    document: Res<'w, Document>,
    answer: Editable<'w, Answer>,
    checked: Res<'w, CheckedAnswer>,
    playback: MessageWriter<'w, PlaybackRequest>,
    text: Local<'s, String>,
}

impl AnswerBox<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let kinds =
            [(AnswerKind::Order, tr!("Order of expansion")), (AnswerKind::Path, tr!("Path"))];
        if let Some(kind) = widgets::segmented(ui, self.answer.kind, kinds) {
            self.answer.edit(|answer| answer.kind = kind);
        }
        let name =
            widgets::note(ui, tr!("Type the cells, or paste them as your program prints them."));
        if self.text.len() > MAX_SHOWN {
            ui.label(tr!("A long answer, of {0} characters.", self.text.len()));
        } else if self.text_box(ui, name.id) {
            self.answer.edit(|answer| answer.text = None);
        }
        ui.horizontal(|ui| {
            let has_text = !self.text.trim().is_empty();
            if ui.add_enabled(has_text, widgets::primary_button(ui, tr!("Check"))).clicked() {
                self.answer.edit(|answer| answer.text = Some(self.text.as_str().into()));
                // The map then shows the answer's steps alone.
                self.playback.write(PlaybackRequest::Reset);
            }
            if has_text && ui.button(tr!("Clear")).clicked() {
                self.text.clear();
                self.answer.edit(|answer| answer.text = None);
            }
        });
        let shown = match &self.checked.result {
            Some(Ok(judgement)) => widgets::card(ui, |ui| show_judgement(ui, judgement)),
            Some(Err(error)) => ui.colored_label(colour(theme::palette(ui).tone(Tone::Bad)), error),
            None => return,
        };
        if self.checked.is_changed() {
            shown.scroll_to_me(None);
        }
    }

    /// Says whether the text was changed.
    fn text_box(&mut self, ui: &mut Ui, label: Id) -> bool {
        let start = self.document.setup().start;
        let example = [start, Cell::new(start.x + 1, start.y)]
            .map(|cell| self.document.names().enclosed(cell));
        let field = TextEdit::multiline(&mut *self.text)
            .hint_text(format!("{}, …", example.join(", ")))
            .font(TextStyle::Monospace)
            .desired_rows(3)
            .desired_width(f32::INFINITY)
            .margin(Margin::symmetric(10, 6));
        let scroll = ScrollArea::vertical().id_salt("answer").max_height(110.0);
        scroll.show(ui, |ui| ui.add(field)).inner.labelled_by(label).changed()
    }
}

fn show_judgement(ui: &mut Ui, judgement: &Judgement) -> Response {
    let (headline, tone) = match judgement.step() {
        None => (tr!("Right"), Tone::Good),
        Some(step) => (tr!("Wrong at step {0}", step), Tone::Bad),
    };
    ui.spacing_mut().item_spacing.y = 6.0;
    let headline =
        ui.label(widgets::strong(ui, headline).color(colour(theme::palette(ui).tone(tone))));
    let mut last = ui.add(Label::new(&judgement.reason).wrap());
    if let Some(cause) = judgement.likely_cause() {
        last = ui.add(Label::new(cause).wrap());
    }
    if !judgement.is_valid() {
        last = widgets::note(
            ui,
            tr!("On the map, your steps are numbered, and ? marks what would be right."),
        );
    }
    headline | last
}
