//! Grid pathfinding.

// Some of what the core offers inside the crate is used only by the window.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

mod named;

pub mod grid;

pub mod search;

#[cfg(feature = "bevy")]
pub mod plugin;

pub mod generate;

#[cfg(feature = "formats")]
pub mod formats;

pub use named::UnknownName;
