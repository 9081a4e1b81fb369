//! The plugin prepares a calm map with the budget that is left over.

use astar_lab::search::Path;

use crate::prelude::*;

const SIDE: i32 = 96;

fn fastest() -> Settings {
    Settings::default().with_algorithm(Algorithm::Fastest).with_moves(Moves::Eight)
}

/// Orders a walker from each cell of the left edge to the right edge, and checks each path's cost.
/// It returns the frames that the answers took.
fn frames_to_cross(game: &mut Game) -> u32 {
    let ends = |y| (Cell::new(0, y), Cell::new(SIDE - 1, SIDE - 1 - y));
    let order = |(start, goal)| game.spawn(start, PathRequest::to(goal).with_settings(fastest()));
    let walkers: Vec<Entity> = (0..SIDE).map(ends).map(order).collect();
    let frames =
        game.frames_until(500, |game| walkers.iter().all(|&it| game.get::<NavPath>(it).is_some()));
    let mut dijkstra = Search::new(fastest().with_algorithm(Algorithm::Dijkstra));
    for (walker, (start, goal)) in walkers.into_iter().zip((0..SIDE).map(ends)) {
        let outcome = dijkstra.find(game.level().grid(), start, goal).unwrap();
        let least = outcome.path().map(Path::cost);
        assert_eq!(Some(game.get::<NavPath>(walker).unwrap().cost()), least);
        game.entity(walker).despawn();
    }
    frames
}

#[test]
fn orders_on_terrain_are_answered_sooner_after_idle_frames_and_stay_shortest_after_an_edit() {
    let terrain = |cell: Cell| Terrain::with_cost(1 + ((cell.x / 7 + cell.y / 5 * 3) % 6) as u8);
    let mut game = Game::new(Grid::from_fn(SIDE as u32, SIDE as u32, terrain).unwrap());
    let unprepared = frames_to_cross(&mut game);
    game.run(300, FRAME);
    let prepared = frames_to_cross(&mut game);
    assert!(prepared * 2 < unprepared, "{prepared} and {unprepared} frames");

    for y in 1..SIDE {
        game.set(SIDE / 2, y, Terrain::WALL);
    }
    frames_to_cross(&mut game);
    game.run(300, FRAME);
    assert!(frames_to_cross(&mut game) * 2 < unprepared);
}
