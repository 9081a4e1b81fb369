//! Looks for a small map on which the chosen setting fails.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::app::jobs::{Job, JobKind};
use crate::app::study::{Findings, StudyRequest};
use crate::app::ui::widgets;
use crate::language::tr;

#[derive(SystemParam)]
pub struct Refute<'w, 's> {
    findings: Res<'w, Findings>,
    jobs: Query<'w, 's, &'static Job>,
    study: MessageWriter<'w, StudyRequest>,
}

impl Refute<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.weak(tr!("Find a small map where this setting fails."));
        let is_running = self.jobs.iter().any(|job| job.kind == JobKind::Refute);
        let button = |ui: &mut Ui| widgets::wide_button(ui, tr!("Find a counterexample"));
        if ui.add_enabled_ui(!is_running, button).inner.clicked() {
            self.study.write(StudyRequest::Refute);
        }
        if let Some(summary) = &self.findings.refutation {
            widgets::card(ui, |ui| ui.label(summary));
        }
    }
}
