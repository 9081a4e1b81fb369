//! Which step the searches show, and the controls that change it.

use bevy::prelude::*;

use super::Run;
use crate::app::action::Workbench;
use crate::app::options::Options;
use crate::grid::Cell;
use crate::study::quiz::judge;

/// The position that shows a finished search, however an edit changes its length.
pub const END: u64 = u64::MAX;
/// At slow speeds, the seconds spent on each neighbour.
const VISIT: f64 = 0.2;
/// The seconds within which the search for a click of the driver is shown.
const HURRIED: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub enum Transport {
    PlayOrPause,
    Forward,
    Back,
    Reset,
    Finish,
    Seek(u64),
    /// Runs until this pane has expanded this cell.
    Until(usize, Cell),
}

#[derive(Resource, Default)]
pub struct Timeline {
    /// The step to show. The searches may take some frames to reach it.
    pub position: u64,
    /// The step that they have reached.
    pub shown: u64,
    /// The length of the longest, as far as it is known.
    pub length: u64,
    pub playing: bool,
    pub is_finished: bool,
    pub(super) until: Option<(usize, Cell)>,
    /// How often the searches were told to forget all and start again.
    pub restarts: u64,
    is_hurried: bool,
    /// The part of a step that is due.
    carry: f64,
    /// Seconds since the last step, if it was a slow one.
    visiting: Option<f64>,
}

impl Timeline {
    pub fn go_to(&mut self, position: u64) {
        (self.position, self.playing, self.until, self.visiting) = (position, false, None, None);
    }

    pub fn restart(&mut self) {
        self.go_to(0);
        (self.restarts, self.shown, self.is_finished) = (self.restarts + 1, 0, false);
    }

    /// Plays from the beginning, and fast enough not to keep the character waiting.
    pub fn hurry(&mut self) {
        self.go_to(0);
        (self.playing, self.is_hurried, self.shown, self.length) = (true, true, 0, 0);
    }

    pub fn is_behind(&self) -> bool {
        self.shown < self.position && !self.is_finished
    }

    /// How many of the last step's `events` have been shown, unless all have.
    pub fn revealed(&self, events: usize) -> Option<usize> {
        self.visiting
            .map(|seconds| (seconds / VISIT) as usize)
            .filter(|&count| count <= events.min(16))
    }

    pub(super) fn tick(&mut self, seconds: f64, mut speed: f64, events: usize) {
        self.visiting = self.visiting.map(|before| before + seconds);
        if !self.playing || self.is_behind() {
            return;
        }
        if self.is_hurried && speed > Options::SLOW {
            speed = speed.max(self.length.max(4 * self.shown) as f64 / HURRIED);
        }
        self.carry += if speed.is_finite() { speed * seconds } else { f64::MAX };
        if self.revealed(events).is_some() {
            self.carry = self.carry.min(1.0);
        } else {
            self.position = self.position.saturating_add(self.carry as u64);
            self.carry = self.carry.fract();
        }
    }

    pub(super) fn follow(&mut self, runs: &[Mut<Run>], speed: f64) {
        let shown = runs.iter().map(|run| run.steps()).max().unwrap_or(0);
        if shown != self.shown {
            self.visiting = (shown == self.shown + 1 && speed <= Options::SLOW).then_some(0.0);
        }
        self.shown = shown;
        self.length = runs.iter().map(|run| run.length()).max().unwrap_or(0);
        self.is_finished = runs.iter().all(|run| run.search.is_finished());
        // A query that fails before its first step must not end a search that is paused midway.
        if self.is_finished && (self.playing || shown > 0) {
            (self.position, self.playing, self.until) = (END, false, None);
        }
    }
}

/// The learner's last guess, and the score.
#[derive(Resource, Default)]
pub struct Quiz {
    pub answer: Option<(bool, String)>,
    pub right: u32,
    pub asked: u32,
}

impl Workbench<'_, '_> {
    pub(in crate::app) fn transport(&mut self, transport: Transport) {
        let timeline = &mut *self.timeline;
        let now = if timeline.position == END { timeline.shown } else { timeline.position };
        match transport {
            Transport::PlayOrPause if timeline.playing => timeline.go_to(now),
            Transport::PlayOrPause if timeline.is_finished && self.options.drives => {
                self.order(crate::app::drive::Order::WalkOrPause);
            }
            Transport::PlayOrPause => {
                if timeline.is_finished {
                    timeline.restart();
                } else {
                    timeline.go_to(now);
                }
                // The first step comes at once, however slow the rest.
                (timeline.playing, timeline.is_hurried, timeline.carry) = (true, false, 1.0);
            }
            Transport::Forward if timeline.position == END && timeline.is_finished => {}
            Transport::Forward => timeline.go_to(now + 1),
            Transport::Back => timeline.go_to(now.saturating_sub(1)),
            Transport::Reset => timeline.restart(),
            Transport::Finish => timeline.go_to(END),
            Transport::Seek(step) => timeline.go_to(step),
            Transport::Until(pane, cell) if self.known.grid().is_free(cell) => {
                let run = self.runs.iter().find(|run| run.pane == pane);
                let turn = run.and_then(|run| run.record.turn_of(self.known.grid().index(cell)));
                timeline.go_to(turn.map_or(END, |turn| turn + 1));
                timeline.until = turn.is_none().then_some((pane, cell));
            }
            Transport::Until(..) => {}
        }
    }

    /// Judges a guess at the next cell, and makes the step if it is right.
    pub(in crate::app) fn guess(&mut self, pane: usize, cell: Cell) {
        let (grid, run) = (self.known.grid(), self.runs.iter().find(|run| run.pane == pane));
        let Some(run) = run.filter(|_| grid.contains(cell)) else { return };
        let (is_right, why) = judge(&run.search, grid, cell);
        self.quiz.answer = Some((is_right, why));
        self.quiz.asked += u32::from(!run.search.is_finished());
        self.quiz.right += u32::from(is_right);
        if is_right {
            self.transport(Transport::Forward);
        }
    }
}
