//! The list of lessons, and a lesson's page.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res};
use bevy_egui::egui::{
    Align, Button, Id, Layout, ProgressBar, RectAlign, RichText, TextStyle, Ui, vec2,
};

use crate::app::document::{Document, DocumentRequest, Origin};
use crate::app::files::{FileRequest, Source};
use crate::app::ui::fonts::icons::regular as icon;
use crate::app::ui::widgets::{self, IconButton};
use crate::app::ui::{Screen, menu, theme};
use crate::app::view::shapes::colour;
use crate::language::tr;
use crate::study::lessons::LESSONS;

#[derive(Clone, Copy)]
pub enum Turn {
    Previous,
    Next,
}

impl Turn {
    /// The page before or after the open one, through all lessons.
    pub fn page_from(self, document: &Document) -> Option<Source> {
        let &Origin::Lesson { lesson, page } = document.origin() else { return None };
        let pages_of =
            |lesson: usize| (0..LESSONS[lesson].pages.len()).map(move |page| (lesson, page));
        let mut all_pages = (0..LESSONS.len()).flat_map(pages_of);
        let (lesson, page) = match self {
            Self::Previous => all_pages.rfind(|&other| other < (lesson, page))?,
            Self::Next => all_pages.find(|&other| other > (lesson, page))?,
        };
        Some(Source::Lesson { lesson, page })
    }
}

#[derive(SystemParam)]
pub struct Lessons<'w> {
    document: Res<'w, Document>,
    files: MessageWriter<'w, FileRequest>,
    document_requests: MessageWriter<'w, DocumentRequest>,
}

impl Lessons<'_> {
    pub fn list(&mut self, ui: &mut Ui) {
        ui.heading(tr!("Lessons"));
        ui.weak(tr!("Each has a small map, a few lines to read, and something to try."));
        ui.spacing_mut().item_spacing.y = 0.0;
        self.rows(ui, None);
    }

    /// Says whether one was clicked.
    fn rows(&mut self, ui: &mut Ui, open: Option<usize>) -> bool {
        let mut is_clicked = false;
        for (number, lesson) in LESSONS.iter().enumerate() {
            let name = format!("{}. {}", number + 1, lesson.title.get());
            if widgets::row(ui, &name, icon::CARET_RIGHT, open == Some(number)).clicked() {
                self.files.write(FileRequest::Open(Source::Lesson { lesson: number, page: 0 }));
                is_clicked = true;
            }
        }
        is_clicked
    }

    pub fn page(ui: &mut Ui, number: usize, page: usize) {
        let lesson = &LESSONS[number];
        let palette = theme::palette(ui);
        widgets::text_row(ui, |ui| {
            let place = tr!(
                "Lesson {0} of {1}, page {2} of {3}",
                number + 1,
                LESSONS.len(),
                page + 1,
                lesson.pages.len()
            );
            widgets::note(ui, place);
            let done = number as f32 + (page + 1) as f32 / lesson.pages.len() as f32;
            let bar = ProgressBar::new(done / LESSONS.len() as f32).fill(colour(palette.accent));
            ui.add(
                bar.desired_height(6.0).desired_width(ui.available_size_before_wrap().x.max(24.0)),
            );
        });
        ui.heading(lesson.title.get());
        let line_height = Some(1.45 * TextStyle::Body.resolve(ui.style()).size);
        ui.label(RichText::new(lesson.pages[page].text.get()).line_height(line_height));
        widgets::card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(widgets::strong(ui, tr!("Try it")).color(colour(palette.accent)));
            ui.label(RichText::new(lesson.pages[page].task.get()).line_height(line_height));
        });
    }

    pub fn page_buttons(&mut self, ui: &mut Ui) {
        let &Origin::Lesson { lesson, .. } = self.document.origin() else { return };
        let height = Screen::of(ui.ctx()).icon_size();
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), height),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let all = ui.add(IconButton::new(icon::LIST_NUMBERS, tr!("All lessons"), ""));
                widgets::popup(&all, Id::new("lessons"), (RectAlign::TOP_START, 320.0), |ui| {
                    if self.rows(ui, Some(lesson)) {
                        ui.close();
                    }
                    menu::divider(ui);
                    if menu::item(ui, &tr!("Leave the lessons"), "", true) {
                        self.files.write(FileRequest::Open(Source::Sample));
                    }
                });
                let restart = IconButton::new(
                    icon::ARROW_COUNTER_CLOCKWISE,
                    tr!("Put this page back as it began"),
                    "Backspace",
                );
                if ui.add(restart).clicked() {
                    self.document_requests.write(DocumentRequest::RestartPage);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let buttons = [
                        (Turn::Next, widgets::primary_button(ui, tr!("Next")), "→"),
                        (Turn::Previous, Button::new(tr!("Previous")), "←"),
                    ];
                    for (turn, button, key) in buttons {
                        let page = turn.page_from(&self.document);
                        let button =
                            ui.add_enabled(page.is_some(), button.min_size(vec2(0.0, height)));
                        if button.on_hover_text(tr!("Key: {0}", key)).clicked() {
                            self.files.write_batch(page.map(FileRequest::Open));
                        }
                    }
                });
            },
        );
    }
}
