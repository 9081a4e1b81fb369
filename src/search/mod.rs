//! Searches that run to the end in one call, or one expansion at a time.
//!
//! A [`Search`] owns its memory and reuses it, so keep one for all your queries.
//!
//! ```
//! use astar_lab::grid::{Cell, Grid, Moves, Terrain};
//! use astar_lab::search::{Search, Settings};
//!
//! let mut grid = Grid::new(8, 8)?;
//! grid.set(Cell::new(3, 0), Terrain::WALL);
//! let mut search = Search::new(Settings::default().with_moves(Moves::Eight));
//!
//! // In one call:
//! let outcome = search.find(&grid, Cell::new(0, 0), Cell::new(7, 0))?;
//! assert_eq!(outcome.path().map(|path| path.cells().len()), Some(8));
//!
//! // Or three expansions a frame:
//! search.begin(&grid, Cell::new(0, 0), Cell::new(7, 0))?;
//! while search.advance(&grid, 3)?.is_none() {}
//! assert_eq!(search.outcome(), Some(&outcome));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Searches are deterministic, and use no clock, thread or file.

mod astar;
mod best_first;
mod bidirectional;
mod bstar;
mod depth_first;
mod dstar_lite;
mod engine;
mod flood;
mod floyd;
mod formula;
mod heuristic;
mod idastar;
mod jps;
mod nodes;
mod observe;
mod open_list;
mod outcome;
mod problem;
mod settings;
mod smooth;
mod stepper;
mod tables;
#[cfg(test)]
mod tests;
mod theta;

pub use flood::FlowField;
pub(crate) use flood::{Flood, Side};
pub use formula::{Formula, FormulaError};
pub use heuristic::Heuristic;
pub(crate) use jps::bend;
pub use observe::{Change, Event, Node};
pub(crate) use observe::{Lead, Mark, Note, Observer, Queued};
pub use outcome::{NoPath, Outcome, Path, SearchError, Stats};
pub(crate) use settings::Knob;
pub use settings::{Algorithm, Refusal, Settings, Ties};
pub(crate) use stepper::Fallback;
pub use stepper::Search;
