//! Serde for the types that are stored in another form than their fields.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::{Grid, Moves, StepCosts, Terrain};
use crate::search::{Algorithm, Formula, Heuristic, NeighbourOrder, Ties};

/// Stores each type as the text that flags and scene files use.
macro_rules! as_text {
    ($($kind:ty),*) => {$(
        impl Serialize for $kind {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $kind {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Algorithm, Formula, Heuristic, Moves, NeighbourOrder, StepCosts, Ties);

/// A grid's cells in reading order: 0 for a wall, and otherwise the cost.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct StoredGrid<Cells> {
    width: u32,
    height: u32,
    cells: Cells,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredGrid { width: self.width(), height: self.height(), cells: self.terrain() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGrid::<Vec<Terrain>> { width, height, cells } =
            Deserialize::deserialize(deserializer)?;
        if cells.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(D::Error::invalid_length(cells.len(), &"width × height cells"));
        }
        let terrain =
            |cell: crate::grid::Cell| cells[(cell.y as u32 * width + cell.x as u32) as usize];
        Self::from_fn(width, height, terrain).map_err(D::Error::custom)
    }
}
