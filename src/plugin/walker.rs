//! Moves entities along their paths.
//!
//! A walker goes in strides that each lie within one cell, and knows its cell by counting them,
//! not by rounding its position. So no speed or frame time can carry it into a wall.

use bevy::ecs::change_detection::Tick;
use bevy::ecs::system::SystemParam;
use bevy::math::{DVec2, DVec3};
use bevy::prelude::*;

use super::layer::{Grids, Location};
use super::nav_grid::{Placement, cell_of, center};
use super::{Avoidance, FlowWalker, NavPath, PathRequest};
use crate::grid::{Cell, Grid};

/// In cells: how far rounding may seem to move a walker whose `Transform` has not changed.
const DRIFT: f64 = 0.01;

/// Lets the plugin move this entity's `Transform` along its [`NavPath`]. Without a path, it
/// settles in the centre of its cell. It passes through other walkers, unless both have
/// [`Avoidance`]. The game may move it too, at any time.
///
/// ```
/// use astar_lab::grid::Cell;
/// use astar_lab::plugin::{NavGrid, PathRequest, Walker};
/// use bevy::prelude::*;
///
/// fn spawn_hero(mut commands: Commands, level: Res<NavGrid>) {
///     let place = Transform::from_translation(level.position_of(Cell::new(1, 1)));
///     commands.spawn((place, Walker::new(4.0), PathRequest::to(Cell::new(6, 1))));
/// }
/// # bevy::ecs::system::assert_is_system(spawn_hero);
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone, Debug)]
#[require(Transform, Location)]
pub struct Walker {
    /// Cells a second on floor. A step onto terrain of cost N takes N times as long.
    pub speed: f32,
    pub(super) cell: Cell,
    /// Its map point, which is more exact than its `Transform`.
    pub(super) point: DVec2,
    last_seen: Option<LastSeen>,
    velocity: Vec3,
    pub(super) walked: f64,
}

/// The entity's translation when the plugin last read or wrote it, and the map point of that.
#[derive(Clone, Copy, Debug, Reflect)]
struct LastSeen {
    translation: Vec3,
    point: DVec3,
}

/// Sent when a [`Walker`] reaches the end of its path. Its [`NavPath`] and [`PathRequest`] are
/// then removed, unless the path was partial: then it waits for a gap to open.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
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
            last_seen: None,
            velocity: Vec3::ZERO,
            walked: 0.0,
        }
    }

    /// The cell that it is in, as of the plugin's last run.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The X and Y of [`Self::velocity_3d`].
    pub fn velocity(&self) -> Vec2 {
        self.velocity.truncate()
    }

    /// Its direction and speed in the last frame, in its `Transform`'s units a second.
    pub fn velocity_3d(&self) -> Vec3 {
        self.velocity
    }

    /// The cost of all that it has walked, in cells.
    pub fn walked(&self) -> f64 {
        self.walked
    }

    /// Notices if it is new, or the game has moved it or the grid under it. Returns its cell.
    pub(super) fn locate(&mut self, translation: Vec3, placement: &Placement) -> Cell {
        let point = placement.point_at(translation);
        let is_unmoved = |seen: &LastSeen| {
            let tolerance = if seen.translation == translation { DRIFT } else { 1e-9 };
            seen.point.truncate().distance(point.truncate()) <= tolerance
        };
        if let Some(seen) = self.last_seen.filter(is_unmoved) {
            self.last_seen = Some(LastSeen { translation, point: seen.point.with_z(point.z) });
            return self.cell;
        }
        self.last_seen = Some(LastSeen { translation, point });
        let point = point.truncate();
        self.cell = cell_of(point);
        // `f32` cannot place an entity on a centre exactly.
        let is_off_center = point.is_finite() && point.distance(center(self.cell)) > 1e-3;
        self.point = if is_off_center { point } else { center(self.cell) };
        self.cell
    }

    /// Sets the velocity and the `Transform`, after a move from `before` that took `seconds`.
    pub(super) fn finish_move(
        &mut self,
        before: DVec2,
        seconds: f64,
        placement: &Placement,
        transform: &mut Mut<Transform>,
    ) {
        self.velocity = Vec3::ZERO;
        if self.point != before {
            let height = self.last_seen.map_or(0.0, |seen| seen.point.z);
            let translation = placement.position_of(self.point.extend(height));
            self.velocity = placement.vector_of((self.point - before) / seconds);
            self.last_seen = Some(LastSeen { translation, point: placement.point_at(translation) });
            transform.translation = translation;
        }
    }

    pub(super) fn stride_to_center(&self) -> Option<Stride> {
        (self.point != center(self.cell)).then(|| Stride { to: center(self.cell), cell: self.cell })
    }

    /// Whether it has passed the centre of its cell on the way to `point`.
    pub(super) fn is_past_center_towards(&self, point: DVec2) -> bool {
        (self.point - center(self.cell)).dot(point - center(self.cell)) > 1e-9
    }

    /// Walks the strides that `next` gives for `seconds`, and says whether they ran out.
    pub(super) fn walk(
        &mut self,
        grid: &Grid,
        size: u8,
        seconds: f64,
        mut next: impl FnMut(&Self) -> Option<Stride>,
    ) -> bool {
        let mut allowance = (f64::from(self.speed) * seconds).max(0.0);
        while let Some(stride) = next(self) {
            let rate = f64::from(grid.under_walker(stride.cell, size).cost().unwrap_or(1));
            let cost = self.point.distance(stride.to) * rate;
            if cost > allowance {
                self.point = self.point.lerp(stride.to, allowance / cost);
                self.walked += allowance;
                return false;
            }
            self.point = stride.to;
            self.cell = stride.cell;
            self.walked += cost;
            allowance -= cost;
        }
        true
    }
}

/// Removes a component, unless the game inserts another before the command is applied.
pub(super) fn remove_unless_replaced<T: Component>(
    commands: &mut Commands,
    entity: Entity,
    last_changed: Tick,
) {
    commands.entity(entity).queue_silenced(move |mut entity: EntityWorldMut| {
        if entity.get_ref::<T>().is_some_and(|now| now.last_changed() == last_changed) {
            entity.remove::<T>();
        }
    });
}

#[derive(SystemParam)]
pub(super) struct Arrivals<'w, 's> {
    commands: Commands<'w, 's>,
    pub messages: MessageWriter<'w, Arrived>,
}

impl Arrivals<'_, '_> {
    /// Ends an order whose walker is at the end of `path`, if that still answers its `request`.
    pub fn at_end_of(
        &mut self,
        path: &mut Mut<NavPath>,
        request: Option<&Ref<PathRequest>>,
        arrived: Arrived,
    ) {
        if !path.answers(request.map(Ref::as_ref)) || path.has_arrived {
            return;
        }
        path.bypass_change_detection().has_arrived = true;
        self.messages.write(arrived);
        if path.short_of_goal().is_none() {
            remove_unless_replaced::<NavPath>(
                &mut self.commands,
                arrived.entity,
                path.last_changed(),
            );
            if let Some(request) = request {
                remove_unless_replaced::<PathRequest>(
                    &mut self.commands,
                    arrived.entity,
                    request.last_changed(),
                );
            }
        }
    }
}

pub(super) fn follow_paths(
    grids: Grids,
    time: Res<Time>,
    mut arrivals: Arrivals,
    mut walkers: Query<
        (
            Entity,
            &mut Walker,
            &mut Transform,
            &Location,
            Option<&mut NavPath>,
            Option<Ref<PathRequest>>,
        ),
        (Without<FlowWalker>, Without<Avoidance>),
    >,
) {
    let seconds = time.delta_secs_f64();
    for (entity, mut walker, mut transform, location, path, request) in &mut walkers {
        let Some((place, grid)) = grids.of(location) else { continue };
        // The game's systems may have run since planning, so all is checked again.
        let cell = walker.locate(transform.translation, &place.placement);
        let before = walker.point;
        if let Some(mut path) = path.filter(|path| !path.is_withdrawn(request.as_deref())) {
            // Games react to `Changed<NavPath>`, and progress along it is no change.
            let progress = path.bypass_change_detection();
            let is_at_end = progress.find_walker(grid, cell)
                && progress.check(grid)
                && walker
                    .walk(grid, progress.size(), seconds, |walker| progress.next_stride(walker));
            if is_at_end {
                arrivals.at_end_of(
                    &mut path,
                    request.as_ref(),
                    Arrived { entity, cell: walker.cell },
                );
            }
        } else {
            walker.walk(grid, 1, seconds, Walker::stride_to_center);
        }
        walker.finish_move(before, seconds, &place.placement, &mut transform);
    }
}
