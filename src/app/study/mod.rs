//! The quiz, tuning and refuting that are in progress; a lesson's tasks; and coursework.

mod answer;
mod rounds;
mod tasks;

pub use answer::{Answer, CheckedAnswer};
use bevy::prelude::*;
pub use rounds::{RoundList, ShowRounds};
pub use tasks::{PointAt, TaskProgress};

use super::document::{Document, DocumentOpened, Origin};
use super::files::{FileRequest, Source};
use super::frame::{AddRequest, AppSystems, Requests};
use super::jobs::{JobKind, Jobs};
use super::platform::clock;
use super::playback::{PlaybackRequest, Searches, SelectedPane};
use super::settings::AddOptions;
use crate::formats::Inputs;
use crate::grid::Cell;
use crate::search::Settings;
use crate::study::SearchSetup;
use crate::study::lessons::LessonOption;
use crate::study::quiz::judge;
use crate::study::refute::{Finding, refute};
use crate::study::tune::{DEFAULT_QUERIES, Tuning, sample, tune};

pub(super) fn plugin(app: &mut App) {
    let systems =
        (handle_requests, answer::check_answer, rounds::list_rounds, tasks::notice_actions);
    app.add_plugins((answer::plugin, rounds::plugin, tasks::plugin))
        .init_resource::<Quiz>()
        .init_resource::<Findings>()
        .add_options::<TuneOptions>()
        .add_request::<StudyRequest>()
        .add_observer(reset_study)
        .add_systems(Update, systems.chain().in_set(AppSystems::Study));
}

#[derive(Message)]
pub enum StudyRequest {
    SetQuiz(bool),
    /// Judges a guess at the cell that this pane expands next.
    Guess {
        pane: usize,
        cell: Cell,
    },
    Tune,
    Tuned(Box<TuneResult>),
    Refute,
    /// With the race that the setting loses, if there is one.
    Refuted {
        summary: String,
        race: Option<Box<SearchSetup>>,
    },
}

#[derive(Resource, Default)]
pub struct Quiz {
    pub is_on: bool,
    /// Whether the last guess was right, and why.
    pub answer: Option<(bool, String)>,
    pub right: u32,
    pub asked: u32,
}

#[derive(Resource, Clone, Copy, PartialEq)]
pub struct TuneOptions {
    pub queries: usize,
    pub max_excess: f64,
}

impl Default for TuneOptions {
    fn default() -> Self {
        Self { queries: DEFAULT_QUERIES, max_excess: 0.0 }
    }
}

pub struct TuneResult {
    pub tuning: Tuning,
    grid_fingerprint: u64,
    /// Plain A* with the move rule and walker size that were tuned for.
    plain_settings: Settings,
}

impl TuneResult {
    pub fn holds_for(&self, document: &Document, settings: &Settings) -> bool {
        self.grid_fingerprint == document.grid().fingerprint()
            && self.plain_settings == settings.plain()
    }
}

#[derive(Resource, Default)]
pub struct Findings {
    pub tuned: Option<Box<TuneResult>>,
    pub refutation: Option<String>,
    /// It rises with each refuting, so that each finds another map.
    refute_seed: u64,
}

fn reset_study(opened: On<DocumentOpened>, mut quiz: ResMut<Quiz>, mut jobs: Jobs) {
    let is_on = opened.has(LessonOption::Quiz) || quiz.is_on && opened.lesson_options.is_none();
    *quiz = Quiz { is_on, ..default() };
    jobs.cancel(JobKind::Tune);
}

fn handle_requests(
    mut requests: Requests<StudyRequest>,
    document: Res<Document>,
    selected: Res<SelectedPane>,
    options: Res<TuneOptions>,
    searches: Searches,
    mut quiz: ResMut<Quiz>,
    mut findings: ResMut<Findings>,
    mut jobs: Jobs,
    mut playback: MessageWriter<PlaybackRequest>,
    mut files: MessageWriter<FileRequest>,
) {
    let panes = &document.setup().panes;
    let settings = panes.get(selected.0).unwrap_or(&panes[0]);
    for request in requests.drain() {
        match request {
            StudyRequest::SetQuiz(is_on) => quiz.is_on = is_on,
            StudyRequest::Guess { pane, cell } => {
                if quiz.guess(&searches, pane, cell) {
                    playback.write(PlaybackRequest::StepForward);
                }
            }
            StudyRequest::Tune => start_tuning(&mut jobs, &document, settings, options.queries),
            StudyRequest::Tuned(result) => findings.tuned = Some(result),
            StudyRequest::Refute => {
                start_refuting(&mut jobs, settings.clone(), findings.refute_seed);
                findings.refute_seed += 1;
                findings.refutation = None;
            }
            StudyRequest::Refuted { summary, race } => {
                findings.refutation = Some(summary);
                let source = race.map(|race| Source::Scene(race.scene().into(), Inputs::default()));
                files.write_batch(source.map(FileRequest::OpenResult));
            }
        }
    }
}

impl Quiz {
    /// Scores the guess, and says whether it is right.
    fn guess(&mut self, searches: &Searches, pane: usize, cell: Cell) -> bool {
        let grid = searches.grid();
        let Some(run) = searches.get(pane).filter(|_| grid.contains(cell)) else { return false };
        let (is_right, why) = judge(&run.search, grid, cell);
        self.answer = Some((is_right, why));
        self.asked += u32::from(!run.search.is_finished());
        self.right += u32::from(is_right);
        is_right
    }
}

fn start_tuning(jobs: &mut Jobs, document: &Document, settings: &Settings, count: usize) {
    let grid = document.grid().clone();
    let settings = settings.clone();
    let scenario_queries = match document.origin() {
        Origin::Scenario { scenario, query, .. } => {
            scenario.ends_on(&scenario.queries()[*query].map, &grid).ok()
        }
        _ => None,
    };
    jobs.cancel(JobKind::Tune);
    jobs.start(JobKind::Tune, |progress| async move {
        let queries = sample(&grid, &settings, scenario_queries, (count, 0)).await;
        Ok(StudyRequest::Tuned(Box::new(TuneResult {
            tuning: tune(&grid, &settings, &queries, clock, &progress).await?,
            grid_fingerprint: grid.fingerprint(),
            plain_settings: settings.plain(),
        })))
    });
}

fn start_refuting(jobs: &mut Jobs, settings: Settings, seed: u64) {
    jobs.cancel(JobKind::Refute);
    jobs.start(JobKind::Refute, |progress| async move {
        let finding = refute(&settings, seed, &progress).await?;
        let summary = finding.summary(&settings);
        let race = match finding {
            Finding::Refuted { race, .. } => Some(race),
            Finding::Proven | Finding::Survived { .. } => None,
        };
        Ok(StudyRequest::Refuted { summary, race })
    });
}
