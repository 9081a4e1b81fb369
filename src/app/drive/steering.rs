//! Steering by keys: a step for each tap, and step after step while a key is held.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{Character, Drive};
use crate::app::map::Document;
use crate::app::pace::Pace;
use crate::grid::{Cost, Moves};
use crate::plugin::{NavGrid, NavPath};
use crate::search::Path;

/// Two keys within so many seconds make one diagonal.
const TOGETHER: f32 = 0.07;
/// A key repeats once it has been down so long.
const HELD: f32 = 0.18;
const QUEUED_TAPS: usize = 8;

#[derive(Default)]
pub struct Steering {
    taps: VecDeque<(i32, i32)>,
    since_tap: f32,
    held: Option<(i32, i32)>,
}

impl Steering {
    pub fn tap(&mut self, dx: i32, dy: i32) {
        if self.taps.len() < QUEUED_TAPS {
            self.taps.push_back((dx, dy));
        }
        self.since_tap = 0.0;
    }

    pub fn hold(&mut self, dx: i32, dy: i32) {
        self.held = Some((dx, dy));
    }

    fn next(&mut self, held: Option<(i32, i32)>, moves: Moves) -> Option<(i32, i32)> {
        if moves != Moves::Four && self.taps.len() == 1 && self.since_tap < TOGETHER {
            return None;
        }
        let Some(tap) = self.taps.pop_front() else {
            return held.filter(|_| self.since_tap > HELD);
        };
        let both = self.taps.front().map(|next| (tap.0 + next.0, tap.1 + next.1));
        match both.filter(|&(dx, dy)| moves != Moves::Four && dx * dy != 0 && both == held) {
            Some(diagonal) => self.taps.pop_front().map(|_| diagonal),
            None => Some(tap),
        }
    }
}

pub(super) fn steer(
    mut commands: Commands,
    (document, known, time): (Res<Document>, Res<NavGrid>, Res<Time>),
    (mut drive, mut pace): (ResMut<Drive>, ResMut<Pace>),
    hero: Single<(Entity, Option<&NavPath>), With<Character>>,
) {
    let ((entity, path), from) = (*hero, drive.standing);
    let held = drive.steering.held.take().filter(|_| !drive.is_sent);
    drive.steering.since_tap += time.delta_secs();
    pace.is_busy |= !drive.steering.taps.is_empty();
    // A step is taken to its end, and a longer path gives way at once.
    let step_to = path.and_then(|path| match *path.cells() {
        [here, there] if here.distance_squared(there) <= 2 => Some(there),
        _ => None,
    });
    if step_to.is_some_and(|there| there != from) {
        return;
    }
    let settings = &document.setup().panes[0];
    let Some((dx, dy)) = drive.steering.next(held, settings.moves) else { return };
    let under = |dx, dy| known.grid().under_walker(from.offset(dx, dy), settings.agent_size);
    let fits = |dx, dy| u8::from(!under(dx, dy).is_wall());
    let is_legal = |&(dx, dy): &(i32, i32)| {
        let passes = dx * dy == 0 || settings.moves.passes_corner(fits(dx, 0) + fits(0, dy));
        (dx, dy) != (0, 0) && fits(dx, dy) == 1 && passes
    };
    // A blocked diagonal slides along the wall.
    if let Some((dx, dy)) = [(dx, dy), (dx, 0), (0, dy)].into_iter().find(is_legal) {
        let to = from.offset(dx, dy);
        let cost = Cost(Cost::line(from, to).0 * u64::from(under(dx, dy).0));
        commands
            .entity(entity)
            .insert(NavPath::new(Path { cells: vec![from, to], cost }, settings));
    } else if path.is_some() && step_to.is_none() {
        commands.entity(entity).remove::<NavPath>();
    }
}
