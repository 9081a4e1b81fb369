//! What the character is doing.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::steering::Steering;
use crate::app::playback::SearchRun;
use crate::grid::Cell;
use crate::search::Path;

#[derive(Resource, Default)]
pub struct CharacterState {
    pub(super) mode: Mode,
    /// The cell that it is in.
    pub cell: Cell,
    /// It pauses the crowd too.
    pub is_paused: bool,
    pub(super) given_path: Option<GivenPath>,
}

/// The path that the walker was last given.
pub(super) struct GivenPath {
    /// The number of the query that it came from.
    pub query: u64,
    pub path: Path,
}

impl GivenPath {
    pub fn of(run: &SearchRun) -> Option<Self> {
        Some(Self { query: run.query_id, path: run.path()?.clone() })
    }

    /// Whether `run` now shows another path, or none.
    pub fn is_outdated(&self, run: &SearchRun) -> bool {
        run.path().is_none_or(|path| self.query != run.query_id && *path != self.path)
    }
}

#[derive(Default)]
pub(super) enum Mode {
    /// It walks each new path from the start.
    #[default]
    Watching,
    /// The user says where it goes.
    Driving { control: Control, has_fog: bool },
}

pub(super) enum Control {
    /// It moves only when a steering key is down.
    Keys(Steering),
    /// It follows the path to the first of `stops`, or without any, to the document's goal.
    Path { stops: VecDeque<Cell>, leg: LegState },
}

/// How far it is on its way to the first stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LegState {
    /// The stop is new, so the search for it is played.
    Requested,
    Walking,
    /// It stands at the end of its path, whole or partial.
    Arrived,
}

impl Mode {
    pub(super) fn driving(has_fog: bool) -> Self {
        Self::Driving { control: Control::Keys(Steering::default()), has_fog }
    }
}

impl CharacterState {
    pub fn is_driving(&self) -> bool {
        matches!(self.mode, Mode::Driving { .. })
    }

    pub fn has_fog(&self) -> bool {
        matches!(self.mode, Mode::Driving { has_fog: true, .. })
    }

    pub fn follows_path(&self) -> bool {
        !matches!(self.mode, Mode::Driving { control: Control::Keys(_), .. })
    }

    /// Whether it is driven, and is walking to a stop or the goal.
    pub fn is_on_its_way(&self) -> bool {
        let Mode::Driving { control: Control::Path { leg, .. }, .. } = self.mode else {
            return false;
        };
        leg != LegState::Arrived && !self.is_paused
    }

    /// Where the driver has sent it, and then the waypoints.
    pub fn stops(&self) -> impl Iterator<Item = Cell> {
        let stops = match &self.mode {
            Mode::Driving { control: Control::Path { stops, .. }, .. } => Some(stops),
            _ => None,
        };
        stops.into_iter().flatten().copied()
    }

    pub(super) fn control_mut(&mut self) -> Option<&mut Control> {
        match &mut self.mode {
            Mode::Driving { control, .. } => Some(control),
            Mode::Watching => None,
        }
    }

    pub(super) fn steering_mut(&mut self) -> Option<&mut Steering> {
        match self.control_mut()? {
            Control::Keys(steering) => Some(steering),
            Control::Path { .. } => None,
        }
    }

    fn set_control(&mut self, new: Control) {
        if let Some(control) = self.control_mut() {
            *control = new;
        }
    }

    pub(super) fn set_fog(&mut self, is_on: bool) {
        if let Mode::Driving { has_fog, .. } = &mut self.mode {
            *has_fog = is_on;
        }
    }

    pub(super) fn clear_stops(&mut self) {
        if let Some(Control::Path { stops, .. }) = self.control_mut() {
            stops.clear();
        }
    }

    pub(super) fn go_to(&mut self, cell: Cell) {
        self.set_control(Control::Path { stops: [cell].into(), leg: LegState::Requested });
        self.is_paused = false;
    }

    pub(super) fn add_waypoint(&mut self, cell: Cell, goal: Cell) {
        match self.control_mut() {
            Some(Control::Path { stops, leg }) if *leg != LegState::Arrived => {
                if stops.is_empty() {
                    stops.push_back(goal);
                }
                stops.push_back(cell);
            }
            _ => self.go_to(cell),
        }
    }

    pub(super) fn walk_or_pause(&mut self) {
        self.is_paused = self.is_on_its_way();
        if !self.follows_path() {
            self.set_control(Control::Path { stops: VecDeque::new(), leg: LegState::Walking });
        }
    }

    pub(super) fn wait_for_keys(&mut self) {
        self.set_control(Control::Keys(Steering::default()));
    }

    pub(super) fn tap_key(&mut self, direction: IVec2) {
        if self.follows_path() {
            self.wait_for_keys();
        }
        if let Some(steering) = self.steering_mut() {
            steering.tap(direction);
        }
        self.is_paused = false;
        self.given_path = None;
    }
}
