//! The library in ten lines: `cargo run --no-default-features --example find_path`.

use astar_lab::grid::{Cell, Grid, Moves, Terrain};
use astar_lab::search::{Algorithm, Search, Settings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut grid = Grid::new(8, 4)?;
    for y in 0..3 {
        grid.set(Cell::new(4, y), Terrain::WALL);
    }
    let settings = Settings::default().with_algorithm(Algorithm::Fastest).with_moves(Moves::Eight);
    let mut search = Search::new(settings);
    let outcome = search.find(&grid, Cell::new(0, 0), Cell::new(7, 0))?;
    let path = outcome.path().ok_or("there is no path")?;
    let cells: Vec<String> = path.cells().iter().map(Cell::to_string).collect();
    println!("{} costs {}", cells.join(" "), path.cost());
    Ok(())
}
