//! The character. It walks the first pane's path: from the start when the search is watched, and
//! from where it stands when it is driven. The navigation plugin moves it.

mod crowd;
mod fog;
mod steering;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bevy::prelude::*;
pub use fog::Knowledge;
use steering::Steering;

use super::Frame;
use super::action::Workbench;
use super::lens::Lens;
use super::map::Document;
use super::options::Options;
use super::pace::Pace;
use super::runs::{END, Errand, Run, Timeline};
use crate::grid::{Cell, Cost};
use crate::picture::figure;
use crate::plugin::{Arrived, NavGrid, NavPath, Walker};
use crate::search::{Path, Settings};

/// How many cells far the character looks for room when a wall appears on it.
const ASIDE: i32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drive>()
        .add_plugins((fog::plugin, crowd::plugin))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Character::default(), Walker::new(0.0)));
        })
        .add_systems(Update, (place_character, fog::look_around, aim).chain().in_set(Frame::Aim))
        .add_systems(Update, (hand_over_path, steering::steer).chain().in_set(Frame::Steer))
        .add_systems(
            Update,
            (note_arrival, follow_character)
                .chain()
                .before(super::shade::prepare_overlays)
                .in_set(Frame::Paint),
        );
}

#[derive(Component, Default)]
pub struct Character {
    /// The row of its sprite sheet.
    pub facing: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Order {
    Go(Cell),
    Queue(Cell),
    WalkOrPause,
    Return,
    /// A steering key went down.
    Tap(i32, i32),
    /// Steering keys are down in this frame.
    Hold(i32, i32),
    /// Releases a crowd of so many in place of the last.
    Crowd(usize),
}

#[derive(Resource, Default)]
#[expect(clippy::struct_excessive_bools, reason = "the flags are independent")]
pub struct Drive {
    /// Where the searches run from and to.
    pub ends: (Cell, Cell),
    pub standing: Cell,
    /// Where the driver has sent it, in place of the goal.
    pub target: Option<Cell>,
    pub waypoints: VecDeque<Cell>,
    pub is_paused: bool,
    /// Whether a driven character follows the path. If not, it waits for the keys.
    pub is_sent: bool,
    /// What the last trip cost to walk, and the search for what it could have cost.
    pub walked: Option<f64>,
    best: Errand,
    /// Where this trip began, and all that had been walked by then.
    trip: (Cell, f64),
    steering: Steering,
    must_return: bool,
    is_clicked: bool,
    /// Whether it has come to the end of its path, whole or partial.
    has_arrived: bool,
    /// The scene's ends, and whether it drove and had fog, in the last frame.
    seen: Option<(Cell, Cell, bool, bool)>,
    /// The map, goal, settings and restarts that a driven character last planned for.
    planned: Option<(u64, Cell, Settings, u64)>,
    /// The query whose path it was last given, and that path.
    given: Option<(u64, Path)>,
    crowd_order: Option<usize>,
}

impl Drive {
    /// The least that the last trip could have cost, with the whole map known.
    pub fn best(&self) -> Option<Cost> {
        self.best.finished()?.outcome()?.cost()
    }

    pub fn is_walking(&self, options: &Options) -> bool {
        !self.is_paused && (self.is_sent || !options.drives)
    }

    /// Puts the character back on the start, with no orders and no crowd.
    pub fn start_afresh(&mut self) {
        (self.must_return, self.is_paused, self.is_sent, self.crowd_order) =
            (true, false, false, Some(0));
    }
}

impl Workbench<'_, '_> {
    pub(super) fn order(&mut self, order: Order) {
        let drive = &mut *self.drive;
        let is_under_way = drive.is_sent && !drive.has_arrived;
        match order {
            Order::Queue(cell) if is_under_way => drive.waypoints.push_back(cell),
            Order::Go(cell) | Order::Queue(cell) => {
                drive.waypoints.clear();
                (drive.target, drive.is_sent, drive.is_paused, drive.is_clicked) =
                    (Some(cell), true, false, true);
                drive.has_arrived = false;
            }
            Order::WalkOrPause if drive.is_walking(&self.options) => drive.is_paused = true,
            Order::WalkOrPause => (drive.is_paused, drive.is_sent) = (false, true),
            Order::Return => (drive.must_return, drive.is_sent) = (true, false),
            Order::Tap(dx, dy) => {
                self.options.set_driving(true);
                (drive.is_paused, drive.is_sent, drive.given) = (false, false, None);
                drive.target = None;
                drive.waypoints.clear();
                drive.steering.tap(dx, dy);
            }
            Order::Hold(dx, dy) => drive.steering.hold(dx, dy),
            Order::Crowd(count) => {
                (drive.crowd_order, drive.is_paused) = (Some(count), false);
                self.options.fog &= count == 0;
            }
        }
    }
}

type Hero<'w, 's> =
    Single<'w, 's, (Entity, &'static mut Walker, &'static mut Transform), With<Character>>;

/// Sends the character back to the start when it is told to, or has no other place to be.
fn place_character(
    mut commands: Commands,
    (document, options, known, time): (Res<Document>, Res<Options>, Res<NavGrid>, Res<Time>),
    mut drive: ResMut<Drive>,
    mut knowledge: ResMut<Knowledge>,
    hero: Hero,
) {
    let (entity, mut walker, mut transform) = hero.into_inner();
    let setup = document.setup();
    let now = (setup.start, setup.goal, options.drives, options.fog);
    drive.must_return |= drive.seen.is_none();
    let (start, goal, drove, had_fog) = drive.seen.replace(now).unwrap_or(now);
    drive.standing = walker.cell();
    drive.must_return |= start != setup.start
        || drove && !options.drives
        || options.drives && !drove && drive.standing == setup.goal
        || options.fog && !had_fog;
    // Undo, a new map or a larger size can leave it in a wall. It steps aside if there is room.
    let fits = |cell: &Cell| !setup.grid.under_walker(*cell, setup.panes[0].agent_size).is_wall();
    let standing = drive.standing;
    let near =
        (-ASIDE..=ASIDE).flat_map(|dy| (-ASIDE..=ASIDE).map(move |dx| standing.offset(dx, dy)));
    let is_displaced = options.drives && !drive.must_return && !fits(&standing);
    let aside = is_displaced
        .then(|| near.filter(fits).min_by_key(|cell| cell.distance_squared(standing)))
        .flatten();
    drive.must_return |= aside.is_none() && !setup.grid.is_free(standing);
    if drive.must_return
        || goal != setup.goal
        || drive.target.is_some_and(|cell| !setup.grid.contains(cell))
    {
        drive.target = None;
        drive.waypoints.clear();
    }
    if let Some(cell) = aside.or(std::mem::take(&mut drive.must_return).then_some(setup.start)) {
        transform.translation = known.center_of(cell).extend(0.0);
        (drive.standing, drive.trip) = (cell, (cell, walker.walked()));
        (drive.given, drive.planned, drive.walked) = (None, None, None);
        drive.steering = Steering::default();
        if aside.is_none() {
            knowledge.forget();
        }
        commands.entity(entity).remove::<NavPath>();
    }
    // In fog it must not outrun its eyes, which are sure only of the next cell.
    let limit = if options.fog { 0.9 / time.delta_secs() } else { f32::INFINITY };
    walker.speed = if drive.is_paused { 0.0 } else { options.walking_speed.min(limit) };
}

/// Chooses the ends of the searches. A driven character plans again whenever anything changes.
fn aim(
    mut commands: Commands,
    (document, options, known): (Res<Document>, Res<Options>, Res<NavGrid>),
    mut drive: ResMut<Drive>,
    mut timeline: ResMut<Timeline>,
    hero: Single<(Entity, Has<NavPath>), With<Character>>,
) {
    let (setup, (entity, has_path)) = (document.setup(), *hero);
    if !options.drives {
        (drive.ends, drive.is_sent) = ((setup.start, setup.goal), false);
        return;
    }
    let goal = drive.target.unwrap_or(setup.goal);
    let purpose = (known.grid().fingerprint(), goal, setup.panes[0].clone(), timeline.restarts);
    let before = drive.planned.replace(purpose);
    let is_clicked = std::mem::take(&mut drive.is_clicked);
    let is_steered = drive.given.is_none() && drive.standing != drive.ends.0;
    if before == drive.planned && !is_clicked && !is_steered {
        return;
    }
    (drive.ends, drive.given, drive.has_arrived) = ((drive.standing, goal), None, false);
    if has_path && (drive.is_sent || before.is_none()) {
        commands.entity(entity).remove::<NavPath>();
    }
    if is_clicked {
        timeline.hurry();
    } else if before.is_none_or(|(.., restarts)| restarts == timeline.restarts) {
        timeline.go_to(END);
    }
}

fn hand_over_path(
    mut commands: Commands,
    (options, runs): (Res<Options>, Query<&Run>),
    (mut drive, mut pace): (ResMut<Drive>, ResMut<Pace>),
    hero: Single<Entity, With<Character>>,
) {
    let Some(run) = runs.iter().find(|run| run.pane == 0) else { return };
    let is_new = |(query, given): &(u64, Path)| {
        run.path().is_none_or(|path| *query != run.queries && path != given)
    };
    if !options.drives && drive.given.as_ref().is_some_and(is_new) {
        (drive.must_return, pace.is_busy) = (true, true);
        commands.entity(*hero).remove::<NavPath>();
    } else if let Some((query, _)) = &mut drive.given {
        *query = run.queries;
    } else if let Some(path) = run.path().filter(|_| drive.is_sent || !options.drives) {
        commands.entity(*hero).insert(NavPath::new(path.clone(), run.search.settings()));
        drive.given = Some((run.queries, path.clone()));
    }
}

fn note_arrival(
    (document, options): (Res<Document>, Res<Options>),
    (mut drive, mut pace): (ResMut<Drive>, ResMut<Pace>),
    mut arrivals: MessageReader<Arrived>,
    hero: Single<(Entity, &Walker, &mut Character, Has<NavPath>)>,
) {
    let (entity, walker, mut character, has_path) = hero.into_inner();
    drive.standing = walker.cell();
    let is_moving = walker.velocity() != Vec2::ZERO;
    if is_moving {
        character.facing = figure::facing(walker.velocity().x, -walker.velocity().y);
    }
    let has_arrived = arrivals.read().filter(|arrival| arrival.entity == entity).count() > 0;
    if has_arrived && options.drives && (drive.is_sent || walker.cell() == drive.ends.1) {
        let (from, before) = std::mem::replace(&mut drive.trip, (walker.cell(), walker.walked()));
        if walker.walked() > before {
            drive.walked = Some(walker.walked() - before);
            let plain = document.setup().panes[0].plain();
            drive.best.begin(document.grid(), plain, (from, walker.cell()));
        }
        drive.has_arrived = drive.waypoints.is_empty();
        if let Some(next) = drive.waypoints.pop_front() {
            (drive.target, drive.is_clicked) = (Some(next), true);
        }
    }
    drive.best.work(document.grid(), Instant::now() + Duration::from_millis(1));
    pace.is_busy |=
        is_moving || has_arrived || has_path && !drive.is_paused || drive.best.is_busy();
}

fn follow_character(
    (options, time): (Res<Options>, Res<Time>),
    (mut lens, mut pace): (ResMut<Lens>, ResMut<Pace>),
    hero: Single<&Transform, With<Character>>,
) {
    let gap = place_of(&hero) - lens.center;
    if options.follows && gap.length() * lens.scale > 0.5 {
        lens.center += gap * (1.0 - (-6.0 * time.delta_secs()).exp());
        (lens.is_fitted, pace.is_busy) = (false, true);
    }
}

/// Where a walker is on the map, in cells.
pub fn place_of(transform: &Transform) -> bevy_egui::egui::Vec2 {
    bevy_egui::egui::vec2(transform.translation.x, -transform.translation.y)
}
