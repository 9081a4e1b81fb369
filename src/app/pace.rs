//! Asks for another frame only while something moves, and times the frames.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::Frame;
use super::action::Actions;
use super::jobs::Jobs;

/// The longest step of time: usually, and just after a sleep.
const LONGEST_STEP: Duration = Duration::from_millis(250);
const STEP_AFTER_SLEEP: Duration = Duration::from_millis(16);
/// Frames drawn after the last change, for what reacts to it a frame late.
const SETTLING: u8 = 2;

pub(super) fn plugin(app: &mut App) {
    let began = |mut pace: ResMut<Pace>| pace.began = Some(Instant::now());
    let ended = |mut pace: ResMut<Pace>| {
        pace.systems = pace.began.map(|at| at.elapsed()).unwrap_or_default();
    };
    app.init_resource::<Pace>()
        .add_message::<RequestRedraw>()
        .add_systems(Update, (began.before(Frame::Apply), ended.after(Frame::Paint)))
        .add_systems(Last, ask_for_frame);
}

#[derive(Resource, Default)]
pub struct Pace {
    /// Set by any system that has more to do or to show.
    pub is_busy: bool,
    /// What the last frame spent on searches, on all its own systems, and on laying out panels.
    pub searching: Duration,
    pub systems: Duration,
    pub panels: Duration,
    began: Option<Instant>,
    settling: u8,
    /// Frames since the last sleep.
    awake: u8,
}

fn ask_for_frame(
    (actions, jobs): (Res<Actions>, Res<Jobs>),
    mut pace: ResMut<Pace>,
    mut time: ResMut<Time<Virtual>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let is_busy = std::mem::take(&mut pace.is_busy) || !actions.0.is_empty() || !jobs.0.is_empty();
    pace.settling = if is_busy { SETTLING + 1 } else { pace.settling.saturating_sub(1) };
    if pace.settling > 0 {
        redraw.write(RequestRedraw);
    }
    // Bevy reads its clock after drawing, so a sleep shows in the second frame after it.
    pace.awake = if pace.settling > 0 { pace.awake.saturating_add(1) } else { 0 };
    time.set_max_delta(if pace.awake > 1 { LONGEST_STEP } else { STEP_AFTER_SLEEP });
    let [searching, systems, panels] =
        [pace.searching, pace.systems, pace.panels].map(|time| time.as_micros());
    bevy::log::debug!("frame: searching {searching} systems {systems} panels {panels}");
}
