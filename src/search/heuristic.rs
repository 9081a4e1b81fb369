//! Estimates of the distance that remains.

use crate::named::named_enum;

named_enum! {
    /// How h, the cost from a cell to the goal, is estimated.
    pub enum Heuristic {
        /// The tightest of the next three that never overestimates for the moves and algorithm.
        Auto = "auto",
        /// dx + dy. It overestimates once diagonals are allowed.
        Manhattan = "manhattan",
        /// The cost with eight moves on an empty map.
        Octile = "octile",
        /// The straight line.
        Euclidean = "euclidean",
        /// The larger of dx and dy.
        Chebyshev = "chebyshev",
        /// Nothing, which turns A* into Dijkstra's algorithm.
        Zero = "zero",
        /// The true distance, from a flood of the map for each goal. For teaching.
        Exact = "exact",
        /// Bounds from the distances to a few far cells, measured once for each state of the map.
        Landmarks = "landmarks",
    }
}

impl Heuristic {
    pub(crate) fn needs_tables(self) -> bool {
        matches!(self, Self::Exact | Self::Landmarks)
    }
}
