//! Moves entities along their paths.
//!
//! A walker goes in strides that each lie within one cell, and knows its cell by counting them,
//! not by rounding its position. So no speed or frame time can carry it into a wall.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::nav_grid::center;
use super::{FlowWalker, NavGrid, NavPath, PathRequest};
use crate::grid::{Cell, Grid};

/// Lets the plugin move this entity's `Transform` along its [`NavPath`]. Without a path, it
/// settles in the centre of its cell. Walkers do not avoid each other.
///
/// ```
/// use astar_lab::grid::Cell;
/// use astar_lab::plugin::{NavGrid, PathRequest, Walker};
/// use bevy::prelude::*;
///
/// fn spawn_hero(mut commands: Commands, level: Res<NavGrid>) {
///     let place = Transform::from_translation(level.center_of(Cell::new(1, 1)).extend(0.0));
///     commands.spawn((place, Walker::new(4.0), PathRequest::to(Cell::new(6, 1))));
/// }
/// # bevy::ecs::system::assert_is_system(spawn_hero);
/// ```
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Walker {
    /// Cells a second on floor. A step onto terrain of cost N takes N times as long.
    pub speed: f32,
    pub(super) cell: Cell,
    point: DVec2,
    /// Where the plugin last left the entity.
    left_at: Option<Vec2>,
    velocity: Vec2,
    walked: f64,
}

/// Sent when a [`Walker`] reaches the end of its path. Its [`NavPath`] and [`PathRequest`] are
/// then removed, unless the path was partial: then it waits for a gap to open.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrived {
    /// The walker.
    pub entity: Entity,
    /// Where it stands.
    pub cell: Cell,
}

/// A straight move to the centre of the walker's cell, or to the border at which it enters `cell`.
pub(super) struct Stride {
    pub to: DVec2,
    pub cell: Cell,
}

impl Walker {
    /// A walker that covers `speed` cells a second.
    pub fn new(speed: f32) -> Self {
        Self {
            speed,
            cell: Cell::default(),
            point: DVec2::ZERO,
            left_at: None,
            velocity: Vec2::ZERO,
            walked: 0.0,
        }
    }

    /// The cell that it is in, as of the plugin's last run.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Its direction and speed in the last frame, in world units a second.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The cost of all that it has walked, in cells.
    pub fn walked(&self) -> f64 {
        self.walked
    }

    pub(super) fn stride_to_center(&self) -> Option<Stride> {
        (self.point != center(self.cell)).then(|| Stride { to: center(self.cell), cell: self.cell })
    }

    /// Whether it stands on the line from the centre of its cell to `target`.
    pub(super) fn is_on_the_way_to(&self, target: Cell) -> bool {
        let come = self.point - center(self.cell);
        let line = center(target) - center(self.cell);
        come.perp_dot(line).abs() < 1e-6 && come.dot(line) >= 0.0
    }

    /// Walks the strides that `next` gives for `seconds`, and says whether they ran out.
    pub(super) fn walk(
        &mut self,
        (level, seconds): (&NavGrid, f64),
        transform: &mut Mut<Transform>,
        size: u8,
        mut next: impl FnMut(&Self, &Grid) -> Option<Stride>,
    ) -> bool {
        let mut allowance = (f64::from(self.speed) * seconds).max(0.0);
        let before = self.point;
        let finished = loop {
            let Some(stride) = next(self, level.grid()) else { break true };
            let rate = f64::from(level.grid().under_walker(stride.cell, size).cost().unwrap_or(1));
            let cost = self.point.distance(stride.to) * rate;
            if cost > allowance {
                self.point = self.point.lerp(stride.to, allowance / cost);
                self.walked += allowance;
                break false;
            }
            self.point = stride.to;
            self.cell = stride.cell;
            self.walked += cost;
            allowance -= cost;
        };
        self.velocity = Vec2::ZERO;
        if self.point != before {
            let position = level.to_world(self.point);
            self.velocity = (position - level.to_world(before)) / seconds as f32;
            self.left_at = Some(position);
            transform.translation = position.extend(transform.translation.z);
        }
        finished
    }
}

/// Notices new walkers, and those that the game has moved or moved the grid under.
pub(super) fn locate_walkers(level: Res<NavGrid>, mut walkers: Query<(&mut Walker, &Transform)>) {
    for (mut walker, transform) in &mut walkers {
        let position = transform.translation.truncate();
        let drifted = level.is_changed() && level.to_map(position).distance(walker.point) > 0.01;
        if walker.left_at != Some(position) || drifted {
            walker.left_at = Some(position);
            walker.cell = level.cell_at(position);
            let point = level.to_map(position);
            let middle = center(walker.cell);
            // `f32` cannot place an entity on a centre exactly.
            walker.point =
                if point.is_finite() && point.distance(middle) > 1e-3 { point } else { middle };
        }
    }
}

pub(super) fn follow_paths(
    mut commands: Commands,
    level: Res<NavGrid>,
    time: Res<Time>,
    mut walkers: Query<
        (Entity, &mut Walker, &mut Transform, Option<&mut NavPath>),
        Without<FlowWalker>,
    >,
    mut arrivals: MessageWriter<Arrived>,
) {
    let frame = (&*level, time.delta_secs_f64());
    let fingerprint = Some(level.grid().fingerprint());
    for (entity, mut walker, mut transform, path) in &mut walkers {
        let Some(mut path) = path else {
            walker.walk(frame, &mut transform, 1, |walker, _| walker.stride_to_center());
            continue;
        };
        let path = path.bypass_change_detection();
        // A path that came, or a grid that changed, since the last check waits for the next.
        let finished = path.checked == fingerprint
            && walker.walk(frame, &mut transform, path.size, |walker, _| path.next_stride(walker));
        if finished && !std::mem::replace(&mut path.arrived, true) {
            arrivals.write(Arrived { entity, cell: walker.cell });
            if path.short_of_goal.is_none() {
                commands.entity(entity).try_remove::<(NavPath, PathRequest)>();
            }
        }
    }
}
