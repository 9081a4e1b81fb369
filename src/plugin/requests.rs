//! Requests in, paths and failures out.

use bevy::prelude::*;

use super::planner::{Job, Planner};
use super::{NavGrid, NavPath, Walker};
use crate::grid::Cell;
use crate::search::{NoPath, Outcome, SearchError, Settings};

/// Asks for a path from the cell under the entity's `Transform`.
///
/// It is a standing order: while it is there, a blocked path is planned again, and a failure is
/// retried when an edit may have mended it. Insert another to redirect the entity; remove it to
/// stop.
///
/// ```
/// use astar_lab::grid::{Cell, Grid};
/// use astar_lab::plugin::{NavGrid, NavigationPlugin, PathFailure, PathRequest};
/// use bevy::prelude::*;
///
/// let mut app = App::new();
/// app.add_plugins((MinimalPlugins, NavigationPlugin));
/// app.insert_resource(NavGrid::new(Grid::new(8, 8)?, 1.0, Vec2::ZERO));
/// let hero = app.world_mut().spawn(PathRequest::to(Cell::new(9, 0))).id();
/// app.update();
/// let failure = app.world().get::<PathFailure>(hero).map(PathFailure::to_string);
/// assert_eq!(failure.as_deref(), Some("the goal 9,0 is outside the map"));
/// # Ok::<(), astar_lab::grid::SizeError>(())
/// ```
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
pub struct PathRequest {
    goal: Cell,
    settings: Settings,
}

impl PathRequest {
    /// A request for A* with four moves.
    pub fn to(goal: Cell) -> Self {
        Self { goal, settings: Settings::default() }
    }

    /// The same request with other settings.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Where the path should end.
    pub fn goal(&self) -> Cell {
        self.goal
    }
}

/// Why a [`PathRequest`] has no path.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PathFailure {
    /// There is none.
    #[error(transparent)]
    Unreachable(NoPath),
    /// The request is at fault: the goal is off the grid, say.
    #[error(transparent)]
    Invalid(SearchError),
}

/// How much searching a frame may do, for all requests and the flow field together.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct NavBudget {
    pub(super) expansions: u64,
}

impl NavBudget {
    /// A budget of so many expansions a frame. The default is 12,000.
    pub fn new(expansions: u64) -> Self {
        Self { expansions }
    }
}

impl Default for NavBudget {
    fn default() -> Self {
        Self::new(12_000)
    }
}

type Asker<'a> = (
    Entity,
    Ref<'a, PathRequest>,
    &'a Transform,
    Option<&'a Walker>,
    Option<&'a NavPath>,
    Has<PathFailure>,
);

pub(super) fn answer_requests(
    mut commands: Commands,
    level: Res<NavGrid>,
    mut planner: ResMut<Planner>,
    askers: Query<Asker>,
    mut withdrawn: RemovedComponents<PathRequest>,
    others: Query<Ref<NavPath>, Without<PathRequest>>,
) {
    for entity in withdrawn.read().filter(|&entity| !askers.contains(entity)) {
        planner.forget(entity);
        // A path that the game put in the request's place stays.
        if let Ok(mut entity) = commands.get_entity(entity) {
            entity.try_remove::<PathFailure>();
            if others.get(entity.id()).is_ok_and(|path| !path.is_changed()) {
                entity.try_remove::<NavPath>();
            }
        }
    }
    for (entity, request, _, _, path, failed) in &askers {
        let is_unanswered = path.is_none() && !failed;
        if request.is_changed() {
            commands.entity(entity).try_remove::<(NavPath, PathFailure)>();
            planner.submit(entity, false);
        } else if is_unanswered && !planner.is_planning(entity) {
            planner.submit(entity, false);
        } else if (failed || path.is_some_and(|path| path.short_of_goal.is_some()))
            && planner.was_answered_on_another(entity, level.grid())
        {
            planner.submit(entity, true);
        }
    }

    let job = |entity| {
        let (_, request, transform, walker, path, _) = askers.get(entity).ok()?;
        let start =
            walker.map_or_else(|| level.cell_at(transform.translation.truncate()), Walker::cell);
        let settles_for = path.and_then(|path| path.cells().last().copied());
        Some(Job { start, goal: request.goal, settings: request.settings.clone(), settles_for })
    };
    for (entity, settings, answer) in planner.work(&level.grid, job) {
        let answer = match answer {
            Ok(Outcome::Found(path)) => Ok((path, None)),
            Ok(Outcome::Partial(path, reason)) => Ok((path, Some(reason))),
            Ok(Outcome::NoPath(reason)) => Err(PathFailure::Unreachable(reason)),
            Err(error) => Err(PathFailure::Invalid(error)),
        };
        let mut entity = commands.entity(entity);
        match answer {
            Ok((path, short_of_goal)) => {
                let mut path = NavPath::new(path, &settings);
                path.short_of_goal = short_of_goal;
                entity.try_remove::<PathFailure>().try_insert(path)
            }
            Err(failure) => entity.try_remove::<NavPath>().try_insert(failure),
        };
    }
}
