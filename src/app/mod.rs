//! The window.

mod action;
mod drive;
mod files;
mod jobs;
mod lens;
mod map;
mod options;
mod pace;
mod runs;
mod shade;
#[cfg(test)]
mod tests;
mod tiles;
mod ui;
mod window;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
pub use window::run;

use crate::plugin::{NavSystems, NavigationPlugin};

/// A frame, in order. The panels are drawn after it, and their actions begin the next.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// Actions change the document and the options.
    Apply,
    /// The character learns of the map, and picks where to search from and to.
    Aim,
    /// Searches advance.
    Search,
    /// The character is given its path. The navigation plugin then walks it.
    Steer,
    /// Cells get their colours.
    Paint,
}

/// Everything that needs no display.
fn workbench(app: &mut App) {
    let before_walking = (Frame::Apply, Frame::Aim, Frame::Search, Frame::Steer).chain();
    app.configure_sets(Update, before_walking.before(NavSystems::Plan))
        .configure_sets(Update, Frame::Paint.after(NavSystems::Walk))
        .add_plugins((NavigationPlugin, action::plugin, files::plugin, jobs::plugin))
        .add_plugins((runs::plugin, drive::plugin, shade::plugin, pace::plugin));
    // The frame is one chain, so handing it from thread to thread would only delay it.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
