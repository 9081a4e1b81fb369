//! Work too long for a frame, done on a thread: tuning, refuting, pictures and large maps.

use std::sync::Arc;
use std::thread::JoinHandle;

use bevy::prelude::*;

use super::Frame;
use super::action::{Action, Actions, Workbench};
use super::map::{Document, Origin};
use crate::job::{self, Progress};
use crate::language::Language;
use crate::search::Settings;
use crate::study::SearchSetup;
use crate::study::clock::thread_time;
use crate::study::refute::{Finding, refute};
use crate::study::tune::{Tuning, sample, tune};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Jobs>()
        .init_resource::<Findings>()
        .add_systems(Update, collect_results.before(Frame::Apply));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Tune,
    Refute,
    Picture,
    Generate,
    Browse,
}

pub struct Job {
    pub task: Task,
    pub progress: Arc<Progress>,
    thread: JoinHandle<anyhow::Result<Action>>,
}

#[derive(Resource, Default)]
pub struct Jobs(pub Vec<Job>);

impl Jobs {
    /// Starts `work`, whose result is applied as an action. Only pictures run several at a time.
    pub fn start(
        &mut self,
        task: Task,
        work: impl FnOnce(&Progress) -> anyhow::Result<Action> + Send + 'static,
    ) {
        if task != Task::Picture {
            self.cancel(task);
        }
        let (progress, language) = (Arc::<Progress>::default(), Language::current());
        let shared = Arc::clone(&progress);
        let thread = std::thread::spawn(move || language.scope(|| work(&shared)));
        self.0.push(Job { task, progress, thread });
    }

    pub fn cancel(&mut self, task: Task) {
        self.0.retain(|job| job.task != task);
    }

    pub fn wait_for(&mut self, task: Task) {
        self.0.extract_if(.., |job| job.task == task).for_each(|job| drop(job.thread.join()));
    }

    pub fn is_running(&self, task: Task) -> bool {
        self.0.iter().any(|job| job.task == task)
    }
}

fn collect_results(mut jobs: ResMut<Jobs>, mut actions: ResMut<Actions>) {
    for job in jobs.0.extract_if(.., |job| job.thread.is_finished()) {
        // A panic has been printed already, and the drawing must outlive it.
        actions.0.extend(job.thread.join().map(|result| result.unwrap_or_else(Action::Failed)));
    }
}

/// What a tuning holds for: a map's fingerprint, and plain A* for the walker.
pub type Ground = (u64, Settings);

#[derive(Resource, Default)]
pub struct Findings {
    pub tuning: Option<(Tuning, Ground)>,
    pub refutation: Option<String>,
    refutations: u64,
}

pub enum Study {
    Tune,
    Tuned(Tuning, Ground),
    Refute,
    Refuted(String, Option<Box<SearchSetup>>),
    Cancel(Task),
}

impl Workbench<'_, '_> {
    pub(super) fn study(&mut self, study: Study) {
        let settings = self.document.setup().panes[self.options.pane].clone();
        match study {
            Study::Tune => {
                let (grid, count) = (self.document.grid().clone(), self.options.queries);
                let given = match &self.document.origin {
                    Origin::Scenario(_, scenario, shown) => {
                        let all = scenario.queries();
                        let here = all.iter().filter(|query| query.map == all[*shown].map);
                        Some(here.map(|query| (query.start, query.goal)).collect())
                    }
                    _ => None,
                };
                self.jobs.start(Task::Tune, move |progress| {
                    let queries = job::finish(sample(&grid, &settings, given, (count, 0)));
                    let tuning =
                        job::finish(tune(&grid, &settings, &queries, thread_time, progress))?;
                    Ok(Action::Study(Study::Tuned(tuning, (grid.fingerprint(), settings.plain()))))
                });
            }
            Study::Tuned(tuning, ground) => self.findings.tuning = Some((tuning, ground)),
            Study::Refute => {
                // Each press finds another map.
                let seed = self.findings.refutations;
                (self.findings.refutations, self.findings.refutation) = (seed + 1, None);
                self.jobs.start(Task::Refute, move |progress| {
                    let finding = job::finish(refute(&settings, seed, progress))?;
                    let summary = finding.summary(&settings);
                    let race = match finding {
                        Finding::Refuted { race, .. } => Some(race),
                        _ => None,
                    };
                    Ok(Action::Study(Study::Refuted(summary, race)))
                });
            }
            Study::Refuted(summary, race) => {
                self.findings.refutation = Some(summary);
                if let Some(race) = race {
                    self.open_finished(Document::new(*race, Origin::Untitled));
                }
            }
            Study::Cancel(task) => self.jobs.cancel(task),
        }
    }
}
