//! A search as part of a job.

use crate::grid::{Cell, Grid};
use crate::job::{Progress, SLICE, in_slices};
use crate::search::{Search, SearchError};

/// The most that a search allocates for each cell of the map.
pub const BYTES_PER_CELL: usize = 16;

/// Poses a query, and builds the tables that it needs.
pub async fn begin(
    search: &mut Search,
    grid: &Grid,
    start: Cell,
    goal: Cell,
) -> Result<(), SearchError> {
    begin_with_progress(search, grid, (start, goal), &Progress::default()).await
}

/// [`begin`], with the progress of a hierarchy that has to be built.
pub async fn begin_with_progress(
    search: &mut Search,
    grid: &Grid,
    (start, goal): (Cell, Cell),
    progress: &Progress,
) -> Result<(), SearchError> {
    let size = search.settings().agent_size;
    in_slices(|budget| grid.build_clearance(size, budget)).await;
    search.begin(grid, start, goal)?;
    while !search.prepare(grid, SLICE) {
        let share = search.preprocessing_progress(grid);
        progress.report((share.unwrap_or(0.0) * 1e3) as u64, share.map_or(0, |_| 1000)).await;
    }
    Ok(())
}

/// How many of this search's expansions make a slice.
pub fn expansions_per_slice(search: &Search, grid: &Grid) -> u64 {
    (SLICE / (search.capabilities().work_per_expansion)(grid).max(1)).max(1)
}

/// Advances until the search has made `steps` expansions in all, or has ended. The progress is
/// the share of the free cells expanded.
pub async fn advance_to(
    search: &mut Search,
    grid: &Grid,
    steps: u64,
    progress: &Progress,
) -> Result<(), SearchError> {
    loop {
        let left = steps.saturating_sub(search.stats().expanded);
        let slice = expansions_per_slice(search, grid);
        if search.advance(grid, left.min(slice))?.is_some() || left <= slice {
            return Ok(());
        }
        progress.report(search.stats().expanded, grid.free_cells() as u64).await;
    }
}

/// Searches to the end. The outcome stays in `search`.
pub async fn find(
    search: &mut Search,
    grid: &Grid,
    (start, goal): (Cell, Cell),
    progress: &Progress,
) -> Result<(), SearchError> {
    begin_with_progress(search, grid, (start, goal), progress).await?;
    advance_to(search, grid, u64::MAX, progress).await
}
