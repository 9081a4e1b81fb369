//! In `FixedUpdate`, the same inputs give the same game.

use std::time::Duration;

use astar_lab::generate::{Generator, Style};
use bevy::time::{TimePlugin, TimeUpdateStrategy};

use crate::prelude::*;

const TICKS: usize = 120;

#[derive(Component)]
struct Number(usize);

/// Each walker's position after each tick.
#[derive(Resource, Default)]
struct History(Vec<Vec<Vec3>>);

fn play(frame: Duration, spawns_backwards: bool) -> Vec<Vec<Vec3>> {
    let map = Generator::new(Style::Rooms).with_seed(4).generate(48, 48).unwrap();
    let floor: Vec<Cell> = map.grid.cells().filter(|&cell| map.grid.is_free(cell)).collect();
    let level = NavGrid::centered(map.grid, 1.0);
    let mut app = App::new();
    app.add_plugins((TimePlugin, NavigationPlugin::in_schedule(FixedUpdate)));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    app.insert_resource(NavBudget::new(600)).init_resource::<History>();
    let mut numbers: Vec<usize> = (0..40).collect();
    if spawns_backwards {
        numbers.reverse();
    }
    for number in numbers {
        let place = Transform::from_translation(level.position_of(floor[number * 3]));
        let mut walker = app.world_mut().spawn((place, Number(number), Walker::new(9.0)));
        if number % 2 == 0 {
            walker.insert(Avoidance::new(0.4));
        }
    }
    let act = move |mut commands: Commands,
                    mut level: ResMut<NavGrid>,
                    history: Res<History>,
                    walkers: Query<(Entity, &Number)>| {
        let tick = history.0.len();
        level.grid_mut().set(floor[300 + tick * 4], Terrain::with_cost(5));
        for (entity, Number(number)) in walkers.iter().filter(|(_, own)| own.0 % 4 == tick % 50) {
            let goal = floor[(number * 131 + tick * 17) % floor.len()];
            commands.entity(entity).insert(PathRequest::to(goal).with_settings(eight_moves()));
        }
    };
    let record = |mut history: ResMut<History>, walkers: Query<(&Number, &Transform)>| {
        let in_order = walkers.iter().sort_by_key::<&Number, _>(|number| number.0);
        history.0.push(in_order.map(|(_, place)| place.translation).collect());
    };
    app.insert_resource(level);
    app.add_systems(FixedUpdate, (act.before(NavSystems::Plan), record.after(NavSystems::Walk)));
    while app.world().resource::<History>().0.len() < TICKS {
        app.update();
    }
    app.world().resource::<History>().0[..TICKS].to_vec()
}

#[test]
fn neither_the_frame_rate_nor_the_order_of_spawning_changes_a_game() {
    let first = play(Duration::from_millis(16), false);
    let has_moved = |&number: &usize| first[0][number].distance(first[TICKS - 1][number]) > 1.0;
    assert!((0..40).filter(has_moved).count() > 30);
    assert!(play(Duration::from_millis(5), false) == first);
    assert!(play(Duration::from_millis(70), true) == first);
}
