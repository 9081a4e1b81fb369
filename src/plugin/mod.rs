//! Navigation for Bevy games. It needs no renderer or window.
//!
//! Insert a [`NavGrid`], put a [`PathRequest`] on an entity, and get back a [`NavPath`] or a
//! [`PathFailure`]. Add a [`Walker`] if the plugin should move the entity too.
//!
//! ```
//! use astar_lab::grid::{Cell, Grid};
//! use astar_lab::plugin::{NavGrid, NavPath, NavigationPlugin, PathRequest};
//! use bevy::prelude::*;
//!
//! let level = NavGrid::new(Grid::new(20, 10)?, 32.0, Vec2::ZERO);
//! let place = Transform::from_translation(level.center_of(Cell::new(1, 1)).extend(0.0));
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, NavigationPlugin)).insert_resource(level);
//! let hero = app.world_mut().spawn((place, PathRequest::to(Cell::new(6, 1)))).id();
//! app.update();
//! assert_eq!(app.world().get::<NavPath>(hero).map(|path| path.cells().len()), Some(6));
//! # Ok::<(), astar_lab::grid::SizeError>(())
//! ```

mod flow;
mod nav_grid;
mod path;
mod planner;
mod requests;
mod walker;

use bevy::prelude::*;
pub use flow::{FlowGoal, FlowWalker};
pub use nav_grid::NavGrid;
pub use path::NavPath;
pub use requests::{NavBudget, PathFailure, PathRequest};
pub use walker::{Arrived, Walker};

/// Plans paths and moves walkers in `Update`, while a [`NavGrid`] exists.
#[derive(Clone, Copy, Debug, Default)]
pub struct NavigationPlugin;

/// The plugin's work, in this order. Edit the grid and make requests before the first set to have
/// them handled in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NavSystems {
    /// Drops the paths that edits have blocked, and answers requests.
    Plan,
    /// Moves walkers, and sends [`Arrived`].
    Walk,
}

impl Plugin for NavigationPlugin {
    fn build(&self, app: &mut App) {
        let plan = (
            walker::locate_walkers,
            path::drop_blocked_paths,
            flow::spread_flow,
            requests::answer_requests,
            // A search may have run on the grid as it was some frames ago.
            path::drop_blocked_paths,
        );
        app.init_resource::<NavBudget>()
            .init_resource::<planner::Planner>()
            .add_message::<Arrived>()
            .configure_sets(
                Update,
                (NavSystems::Plan, NavSystems::Walk).chain().run_if(resource_exists::<NavGrid>),
            )
            .add_systems(Update, plan.chain().in_set(NavSystems::Plan))
            .add_systems(
                Update,
                (walker::follow_paths, flow::follow_flow).chain().in_set(NavSystems::Walk),
            );
    }
}
