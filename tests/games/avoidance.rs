//! Walkers that keep clear of each other.

use std::collections::HashSet;

use crate::prelude::*;

const RADIUS: f32 = 0.35;
const SPEED: f32 = 4.0;

struct Crowd {
    game: Game,
    walkers: Vec<Entity>,
    expected: HashSet<Entity>,
}

impl Crowd {
    fn new(grid: Grid) -> Self {
        Self { game: Game::new(grid), walkers: Vec::new(), expected: HashSet::new() }
    }

    fn stand(&mut self, at: Cell, speed: f32) -> Entity {
        let walker = self.game.spawn(at, (Walker::new(speed), Avoidance::new(RADIUS)));
        self.walkers.push(walker);
        walker
    }

    fn send(&mut self, from: Cell, order: impl Bundle) -> Entity {
        let walker = self.stand(from, SPEED);
        self.game.entity(walker).insert(order);
        self.expected.insert(walker);
        walker
    }

    /// In cells, with y downwards.
    fn points(&self) -> Vec<Vec2> {
        let origin = self.game.level().center_of(CORNER);
        let point = |&walker| (self.game.position(walker) - origin) / Vec2::new(16.0, -16.0);
        self.walkers.iter().map(point).collect()
    }

    /// Plays until each has arrived once, and checks every frame. Then all must be at rest.
    #[track_caller]
    fn all_arrive_within(&mut self, seconds: f64, frame: f64) {
        let mut before = self.points();
        for _ in 0..(seconds / frame) as u32 {
            for walker in self.game.run(1, frame) {
                assert!(self.expected.remove(&walker), "it arrived twice");
            }
            let points = self.points();
            for (index, point) in points.iter().enumerate() {
                let cell = |offset: Vec2| Cell::from((point + offset).round().as_ivec2());
                let rim = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|side| side * RADIUS * 0.9);
                assert!(rim.iter().all(|&side| self.game.level().grid().is_free(cell(side))));
                let nearest = points[..index].iter().map(|other| other.distance(*point));
                let distance = nearest.fold(f32::MAX, f32::min);
                assert!(distance > 2.0 * RADIUS * 0.75, "{distance} apart at {point}");
                let step = before[index].distance(*point);
                assert!(step < 2.0 * SPEED * frame as f32 + 0.1, "a jump of {step}");
            }
            before = points;
            if self.expected.is_empty() {
                break;
            }
        }
        let waiting =
            self.walkers.iter().zip(&before).filter(|(one, _)| self.expected.contains(one));
        assert_eq!(waiting.map(|(_, point)| *point).collect::<Vec<_>>(), []);
        assert_eq!(self.game.run((2.0 / frame) as u32, frame), []);
        let resting = self.points();
        assert_eq!(self.game.run(30, frame), []);
        assert_eq!(self.points(), resting);
    }
}

fn order(x: i32, y: i32) -> PathRequest {
    to(x, y).with_settings(eight_moves().with_algorithm(Algorithm::Fastest))
}

fn block(left: i32, top: i32, width: i32, height: i32) -> impl Iterator<Item = Cell> {
    (0..width * height).map(move |at| Cell::new(left + at % width, top + at / width))
}

/// Two rooms of 10×11, with a door of `width` cells between them.
fn two_rooms(width: i32) -> Grid {
    let is_wall = |at: Cell| at.x == 10 && !(5..5 + width).contains(&at.y);
    Grid::from_fn(21, 11, |at| if is_wall(at) { Terrain::WALL } else { Terrain::FLOOR }).unwrap()
}

#[test]
fn two_that_meet_head_on_lose_little_time() {
    for height in [2, 5] {
        let mut crowd = Crowd::new(open(13, height));
        crowd.send(Cell::new(0, 1), order(12, 1));
        crowd.send(Cell::new(12, 1), order(0, 1));
        crowd.all_arrive_within(3.6, FRAME);
    }
}

#[test]
fn two_columns_pass_in_a_corridor_of_two_cells() {
    for frame in [FRAME, 0.1] {
        let mut crowd = Crowd::new(open(40, 2));
        for cell in block(0, 0, 5, 2) {
            crowd.send(cell, order(cell.x + 35, cell.y));
            crowd.send(Cell::new(cell.x + 35, cell.y), order(cell.x, cell.y));
        }
        crowd.all_arrive_within(30.0, frame);
    }
}

#[test]
fn crowds_get_through_a_door_from_both_sides() {
    for (width, frame) in [(1, FRAME), (2, FRAME), (1, 0.05)] {
        let mut crowd = Crowd::new(two_rooms(width));
        for cell in block(1, 3, 4, 5) {
            let mirrored = Cell::new(20 - cell.x, cell.y);
            crowd.send(cell, order(mirrored.x, mirrored.y));
            crowd.send(mirrored, order(cell.x, cell.y));
        }
        crowd.all_arrive_within(45.0, frame);
    }
}

#[test]
fn a_walker_goes_round_those_that_stand_without_moving_them() {
    for (height, speed) in [(1, SPEED), (3, SPEED), (5, 0.0)] {
        let mut crowd = Crowd::new(open(13, 11));
        for cell in block(6, 5 - height / 2, 1, height) {
            crowd.stand(cell, speed);
        }
        let before = crowd.points();
        crowd.send(Cell::new(0, 5), order(12, 5));
        crowd.all_arrive_within(6.0, FRAME);
        assert_eq!(crowd.points()[..before.len()], before);
        assert_eq!(crowd.points()[before.len()], Vec2::new(12.0, 5.0));
    }
}

#[test]
fn one_that_stands_in_a_door_is_pushed_aside_in_the_end() {
    let mut crowd = Crowd::new(two_rooms(1));
    crowd.stand(Cell::new(10, 5), SPEED);
    crowd.send(Cell::new(2, 5), order(18, 5));
    crowd.all_arrive_within(9.0, FRAME);
}

#[test]
fn a_crowd_spreads_out_round_a_shared_goal_and_comes_to_rest() {
    for uses_flow in [false, true] {
        let mut crowd = Crowd::new(two_rooms(2));
        crowd.game.0.insert_resource(FlowGoal::new(Cell::new(16, 5), Moves::Eight));
        for cell in block(1, 1, 5, 8) {
            if uses_flow {
                crowd.send(cell, FlowWalker::default());
            } else {
                crowd.send(cell, order(16, 5));
            }
        }
        crowd.all_arrive_within(25.0, FRAME);
        let distances = crowd.points().into_iter().map(|at| at.distance(Vec2::new(16.0, 5.0)));
        let farthest = distances.fold(0.0, f32::max);
        assert!(farthest < 4.0, "{farthest}");
    }
}

#[test]
fn a_heap_on_one_spot_comes_apart() {
    let mut crowd = Crowd::new(open(12, 12));
    for _ in 0..30 {
        crowd.stand(Cell::new(1, 1), SPEED);
    }
    crowd.game.run(60, FRAME);
    crowd.all_arrive_within(FRAME * 1.5, FRAME);
}

#[test]
fn all_arrive_on_random_maps_with_random_orders() {
    for seed in 0..12 {
        println!("seed {seed}");
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let terrain = |_| if random.random_bool(0.15) { Terrain::WALL } else { Terrain::FLOOR };
        let grid = Grid::from_fn(16, 16, terrain).unwrap();
        let hub = grid.cells().skip(135).find(|&cell| grid.is_free(cell)).unwrap();
        let floor: Vec<Cell> =
            grid.cells().filter(|&at| grid.is_connected(at, hub, Moves::Eight)).collect();
        let mut crowd = Crowd::new(grid);
        for &start in floor.iter().step_by(8) {
            let goal = floor[random.random_range(0..floor.len())];
            crowd.send(start, order(goal.x, goal.y));
        }
        crowd.all_arrive_within(40.0, 1.0 / 30.0);
    }
}
