//! Watches what the learner does on a lesson's page, and ticks off its tasks.

use std::time::Duration;

use bevy::prelude::*;

use super::{CheckedAnswer, Findings, Quiz};
use crate::app::character::Trip;
use crate::app::document::{Document, DocumentOpened};
use crate::app::frame::{AddRequest, KeepAwake, Requests};
use crate::app::platform::Instant;
use crate::app::playback::{HiddenSearch, Searches, Timeline};
use crate::grid::Cell;
use crate::search::{Search, Settings};
use crate::study::SearchSetup;
use crate::study::lessons::{LocalizedText, Page};
use crate::study::tasks::{Action, Searched};

/// What the searches before and after an edit may take of a frame.
const BUDGET: Duration = Duration::from_millis(2);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TaskProgress>().add_request::<PointAt>().add_observer(begin_page);
}

/// The pointer has moved onto this cell.
#[derive(Message)]
pub struct PointAt(pub Cell);

#[derive(Resource, Default)]
pub struct TaskProgress {
    /// For each task of the open page: what happened, once it is done.
    pub outcomes: Vec<Option<LocalizedText>>,
    /// The page as it began.
    before: Option<Trial>,
    /// The page since its last edit, until that has been judged.
    edited: Option<Trial>,
    revision: u64,
    /// The step on screen in the last frame.
    step: u64,
    was_playing: bool,
    right_guesses: u32,
}

/// A setup whose searches run to their end unseen, wherever the playback stands.
struct Trial {
    setup: SearchSetup,
    searches: Vec<HiddenSearch>,
}

impl Trial {
    fn new(setup: SearchSetup) -> Self {
        let begin = |settings: &Settings| {
            let mut search = HiddenSearch::default();
            search.begin(settings.clone(), (setup.start, setup.goal));
            search
        };
        Self { searches: setup.panes.iter().map(begin).collect(), setup }
    }

    /// Says whether the searches have ended.
    fn work(&mut self, deadline: Instant) -> bool {
        for search in &mut self.searches {
            search.work(&self.setup.grid, deadline);
        }
        !self.searches.iter().any(HiddenSearch::is_busy)
    }

    /// `None` if one of them was refused.
    fn finished(&self) -> Option<Vec<&Search>> {
        self.searches.iter().map(HiddenSearch::finished).collect()
    }
}

fn begin_page(_: On<DocumentOpened>, document: Res<Document>, mut progress: ResMut<TaskProgress>) {
    let page = document.lesson_page();
    *progress = TaskProgress {
        outcomes: vec![None; page.map_or(0, |page| page.tasks.len())],
        before: page.map(|page| Trial::new(page.setup())),
        ..default()
    };
}

pub(super) fn notice_actions(
    document: Res<Document>,
    searches: Searches,
    timeline: Res<Timeline>,
    quiz: Res<Quiz>,
    findings: Res<Findings>,
    answer: Res<CheckedAnswer>,
    trip: Res<Trip>,
    keep_awake: Res<KeepAwake>,
    mut pointed: Requests<PointAt>,
    mut progress: ResMut<TaskProgress>,
) {
    let pointed = pointed.drain().last();
    let Some(page) = document.lesson_page() else { return };
    let on_screen: Vec<&Search> = searches.iter().map(|run| &run.search).collect();
    let first = searches.get(0);
    let is_by_hand = !timeline.is_playing && !progress.was_playing;
    let step = timeline.shown;
    let taken =
        first.and_then(|run| run.report.cell).filter(|_| is_by_hand && step == progress.step + 1);
    let guessed = first.filter(|_| quiz.right > progress.right_guesses);
    let next = guessed.and_then(|run| Some(run.search.upcoming(searches.grid(), 1).first()?.cell));
    let is_tuned = findings
        .tuned
        .as_ref()
        .is_some_and(|tuned| tuned.holds_for(&document, &document.setup().panes[0]));
    let actions = [
        (timeline.is_finished && step != progress.step).then_some(Action::Finished(&on_screen)),
        taken.map(|cell| Action::Stepped(step, cell)),
        (is_by_hand && step + 1 == progress.step).then_some(Action::SteppedBack(step)),
        pointed.map(|PointAt(cell)| Action::Pointed(cell, searches.grid(), &on_screen)),
        next.map(Action::Guessed),
        matches!(&answer.result, Some(Ok(judgement)) if judgement.is_valid())
            .then_some(Action::Checked),
        trip.costs().map(|(walked, _)| Action::Arrived(walked)),
        is_tuned.then_some(Action::Tuned),
    ];
    for action in actions.into_iter().flatten() {
        tick(&mut progress.outcomes, page, action);
    }
    progress.step = step;
    progress.was_playing = timeline.is_playing;
    progress.right_guesses = quiz.right;
    progress.follow_edits(&document, page);
    keep_awake.when(progress.edited.is_some());
}

impl TaskProgress {
    fn follow_edits(&mut self, document: &Document, page: &Page) {
        let Some(before) = &mut self.before else { return };
        if std::mem::replace(&mut self.revision, document.revision()) != document.revision() {
            let is_changed = *document.setup() != before.setup;
            self.edited = is_changed.then(|| Trial::new(document.setup().clone()));
        }
        let deadline = Instant::now() + BUDGET;
        let Some(edited) =
            self.edited.take_if(|edited| before.work(deadline) && edited.work(deadline))
        else {
            return;
        };
        if let Some((old, new)) = before.finished().zip(edited.finished()) {
            let before = Searched { setup: &before.setup, searches: &old };
            let now = Searched { setup: &edited.setup, searches: &new };
            tick(&mut self.outcomes, page, Action::Edited { before, now });
        }
    }
}

/// A task stays done. What it says follows later actions of its kind, but a first result stands.
fn tick(outcomes: &mut [Option<LocalizedText>], page: &Page, action: Action) {
    for (task, outcome) in page.tasks.iter().zip(outcomes) {
        let is_settled =
            outcome.is_some() && (matches!(action, Action::Finished(_)) || task.step > 1);
        if !is_settled && let Some(text) = LocalizedText::of(|| task.outcome(action)) {
            *outcome = Some(text);
        }
    }
}
