//! The lessons on how A* works, and on what a path costs.

use super::{Run, pages};
use crate::grid::{Cell, Cost, Terrain};
use crate::search::Algorithm;

#[test]
fn first_path() {
    let [first, numbers, guess] = pages("first-path");
    let [run] = first.runs();
    let expected = [(2, 0), (1, 0), (1, 1), (1, 2), (1, 3), (1, 4)].map(|(x, y)| Cell::new(x, y));
    assert_eq!((run.path(), first.directions(0)), (&expected[..], 4));
    first.says(&[&run.node(run.path()[1]).g, &run.steps()]);

    let run = numbers.after(&numbers.settings(), 1);
    let start = numbers.setup.start;
    let l = start.offset(-1, 0);
    let r = start.offset(1, 0);
    numbers.says(&[&run.node(l).g, &run.h(l), &run.f(l), &run.node(r).g, &run.h(r), &run.f(r)]);
    assert_eq!(run.next(), l);

    let [run] = guess.runs();
    let start = guess.setup.start;
    assert_eq!(numbers.painted([(1, 2)], Terrain::WALL).setup, guess.setup);
    let at_the_wall = guess.after(&guess.settings(), 3);
    assert!(at_the_wall.closed().iter().all(|&cell| at_the_wall.f(cell) == run.h(start)));
    assert!(at_the_wall.node(Cell::new(1, 1)).closed);
    guess.says(&[&run.h(start), &at_the_wall.f(at_the_wall.next())]);
    assert_eq!(run.cost(), guess.least());
    let [shut] = guess.painted([(0, 2)], Terrain::WALL).runs();
    assert!(shut.search.outcome().unwrap().path().is_none());
}

#[test]
fn open_closed_and_seen() {
    let [lists, rounds, parents] = pages("open-closed");
    let first = lists.after(&lists.settings(), 1);
    lists.says(&[&first.closed().len(), &first.open().len()]);

    let first = rounds.after(&rounds.settings(), 1);
    let [run] = rounds.runs();
    let right = rounds.setup.start.offset(1, 0);
    assert_eq!(first.next(), right);
    assert!(!run.grid.is_free(right.offset(1, 0)));
    let others = first.open().into_iter().filter(|&cell| cell != right);
    let others: Vec<Cost> = others.map(|cell| first.f(cell)).collect();
    assert_eq!(others, [others[0]; 3]);
    let seen = run.open().len() + run.closed().len();
    assert!(seen < run.grid.free_cells());
    rounds.says(&[&first.f(right), &others[0], &run.expanded(), &seen]);

    let [run] = parents.runs();
    let back = std::iter::successors(Some(parents.setup.goal), |&cell| run.node(cell).parent);
    assert!(back.eq(run.path().iter().rev().copied()));
    parents.says(&[&run.steps()]);
}

#[test]
fn from_breadth_first_and_greedy_to_astar() {
    let [rings, rush, race] = pages("greedy-to-astar");
    let [run] = rings.runs();
    assert_eq!((rings.settings().algorithm, run.cost()), (Algorithm::BreadthFirst, rings.least()));
    rings.says(&[&run.steps(), &run.expanded()]);

    let [run] = rush.runs();
    assert_eq!(rush.settings().algorithm, Algorithm::Greedy);
    assert!(run.cost() > rush.least());
    rush.says(&[&run.expanded(), &run.cost(), &rush.least()]);

    let [breadth, greedy, astar] = race.runs();
    assert_eq!((astar.cost(), greedy.cost()), (race.least(), run.cost()));
    assert!(greedy.expanded() < astar.expanded() && astar.expanded() < breadth.expanded());
    race.says(&[&astar.cost(), &astar.expanded(), &breadth.expanded()]);
}

#[test]
fn terrain() {
    let [swamp, race, shallow] = pages("terrain");
    let wades = |run: &Run| run.path().iter().any(|&cell| run.grid.get(cell) != Terrain::FLOOR);
    let [round] = swamp.runs();
    let straight = swamp.run(&swamp.settings().with_algorithm(Algorithm::BreadthFirst));
    assert!(straight.path().iter().all(|cell| cell.y == swamp.setup.start.y));
    assert!(!wades(&round) && round.cost() == swamp.least());
    let floor = round.node(round.path()[1]).g;
    let mud = round.grid.highest_cost();
    swamp.says(&[&floor, &mud, &straight.steps(), &straight.cost(), &round.cost()]);
    let [ford] = swamp.painted((5..12).map(|x| (x, 5)), Terrain::FLOOR).runs();
    assert_eq!(ford.path(), straight.path());

    let [breadth, dijkstra, astar] = race.runs();
    assert!(wades(&breadth) && astar.cost() == dijkstra.cost());
    race.says(&[&breadth.cost(), &dijkstra.cost(), &dijkstra.expanded(), &astar.expanded()]);

    let [through] = shallow.runs();
    let mud = through.grid.cells().filter(|&cell| through.grid.get(cell) != Terrain::FLOOR);
    let [round] = shallow.painted(mud.map(|cell| (cell.x, cell.y)), Terrain::WALL).runs();
    assert!(wades(&through));
    shallow.says(&[&through.grid.highest_cost(), &through.cost(), &round.cost()]);
    let [dearer] = shallow.painted((0..11).map(|y| (8, y)).skip(2), Terrain::with_cost(9)).runs();
    assert!(!wades(&dearer));
}

#[test]
fn corners() {
    let [diagonals, rules] = pages("corners");
    // The most walls that any diagonal step of the path brushes.
    let brushes = |run: &Run| {
        let sides = |step: &[Cell]| [(step[0].x, step[1].y), (step[1].x, step[0].y)];
        let is_wall = |&(x, y): &(i32, i32)| !run.grid.is_free(Cell::new(x, y));
        run.path().windows(2).map(|step| sides(step).into_iter().filter(is_wall).count()).max()
    };
    let [four, eight] = diagonals.runs();
    let few = diagonals.directions(0);
    let many = diagonals.directions(1);
    diagonals.says(&[&few, &four.cost(), &many, &Cost::DIAGONAL, &eight.cost()]);
    assert_eq!(brushes(&eight), Some(0));

    let runs: [Run; 3] = rules.runs();
    rules.says(&[&runs[0].cost(), &runs[1].cost(), &runs[2].cost()]);
    for (walls, run) in runs.iter().enumerate() {
        assert_eq!(brushes(run), Some(walls));
        let dijkstra = run.search.settings().clone().with_algorithm(Algorithm::Dijkstra);
        assert_eq!(run.cost(), rules.run(&dijkstra).cost());
    }
}
