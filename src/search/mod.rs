//! Searches.
mod formula;
mod heuristic;
mod settings;
pub use formula::{Formula, FormulaError};
pub use heuristic::Heuristic;
pub use settings::{Algorithm, Refusal, Settings, Ties};
