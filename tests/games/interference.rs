//! The game's own systems run wherever they like, and touch the plugin's entities.

use bevy::ecs::entity_disabling::Disabled;

use crate::prelude::*;

/// Adds a game's system before, between or after the plugin's sets, or inside one of them.
fn in_each_slot(test: impl Fn(&dyn Fn(&mut Game, Box<dyn Fn(&mut Commands) + Send + Sync>))) {
    for slot in 0..5 {
        test(&|game, act| {
            let system = move |mut commands: Commands| act(&mut commands);
            // Without a sync point, its commands are applied together with the plugin's.
            let system = match slot {
                0 => system.before(NavSystems::Plan),
                1 => system.after(NavSystems::Plan).before(NavSystems::Walk),
                2 => system.after(NavSystems::Walk),
                3 => system.before_ignore_deferred(NavSystems::Plan),
                _ => system.after(NavSystems::Plan).before_ignore_deferred(NavSystems::Walk),
            };
            game.0.add_systems(Update, system);
        });
    }
}

/// Acts in one frame only, counted from 0.
fn in_frame(
    frame: u32,
    act: impl Fn(&mut Commands) + Send + Sync + 'static,
) -> Box<dyn Fn(&mut Commands) + Send + Sync> {
    let frames = std::sync::atomic::AtomicU32::new(0);
    Box::new(move |commands| {
        if frames.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == frame {
            act(commands);
        }
    })
}

#[test]
fn a_walker_stays_where_it_was_spawned_whenever_that_is() {
    in_each_slot(|add_system| {
        let mut game = Game::new(open(9, 9));
        let position = game.level().position_of(Cell::new(6, 7));
        let spawn = move |commands: &mut Commands| {
            let place = Transform::from_translation(position);
            commands.spawn((place, Walker::new(50.0)));
            commands.spawn((place, Walker::new(50.0), FlowWalker::default()));
        };
        add_system(&mut game, in_frame(1, spawn));
        game.run(5, 0.1);
        let mut walkers = game.0.world_mut().query_filtered::<&Transform, With<Walker>>();
        let positions: Vec<_> = walkers.iter(game.0.world()).map(|at| at.translation).collect();
        assert_eq!(positions, [position; 2]);
    });
}

#[test]
fn an_order_given_around_the_frame_of_arrival_is_carried_out() {
    for frame in 0..6 {
        in_each_slot(|add_system| {
            let mut game = Game::new(open(4, 4));
            let hero = game.spawn(CORNER, (Walker::new(10.0), to(3, 0)));
            let order = move |commands: &mut Commands| {
                commands.entity(hero).insert(to(3, 3));
            };
            add_system(&mut game, in_frame(frame, order));
            game.run(20, 0.1);
            assert_eq!(game.get::<Walker>(hero).unwrap().cell(), Cell::new(3, 3), "{frame}");
            assert!(game.get::<PathRequest>(hero).is_none());
        });
    }
}

#[test]
fn a_cloned_path_is_walked_by_a_walker_on_it_and_dropped_by_one_elsewhere() {
    let mut game = Game::new(open(20, 9));
    let hero = game.spawn(CORNER, (Walker::new(10.0), to(19, 0)));
    game.run(12, 0.1);
    let path = game.get::<NavPath>(hero).unwrap().clone();
    let follower = game.spawn(Cell::new(2, 0), (Walker::new(10.0), path.clone()));
    let stranger = game.spawn(Cell::new(2, 8), (Walker::new(10.0), path));
    assert_eq!(game.run(30, 0.1), [hero, follower]);
    assert_eq!(game.get::<Walker>(stranger).unwrap().cell(), Cell::new(2, 8));
    assert!(game.get::<NavPath>(stranger).is_none());
}

#[test]
fn walkers_that_are_nudged_in_every_frame_keep_their_pace() {
    for nudge in [Vec3::new(0.0, 0.05, 0.0), Vec3::new(-0.02, 0.0, 0.0), Vec3::splat(1e-4)] {
        let mut game = Game::new(open(21, 5));
        game.0.insert_resource(FlowGoal::new(Cell::new(20, 2), Moves::Four));
        let start = Cell::new(0, 2);
        let walkers = [
            game.spawn(start, (Walker::new(10.0), FlowWalker::default())),
            game.spawn(start, (Walker::new(10.0), to(20, 2))),
        ];
        let mut arrived = Vec::new();
        for _ in 0..130 {
            for walker in walkers {
                game.entity(walker).get_mut::<Transform>().unwrap().translation += nudge;
            }
            arrived.extend(game.run(1, FRAME));
        }
        assert_eq!(arrived.len(), 2, "{nudge}");
    }
}

#[test]
fn a_request_is_answered_after_its_entity_was_disabled() {
    for frames_before in 0..3 {
        let mut game = Game::new(divided(64));
        game.0.insert_resource(NavBudget::new(500));
        let hero = game.spawn(Cell::new(30, 0), to(34, 0));
        game.run(frames_before, FRAME);
        game.entity(hero).insert(Disabled);
        game.run(30, FRAME);
        assert!(game.get::<NavPath>(hero).is_none());
        game.entity(hero).remove::<Disabled>();
        game.frames_until(30, |game| game.get::<NavPath>(hero).is_some());
    }
}

#[test]
fn a_failed_request_succeeds_after_a_teleport() {
    let mut game = Game::new(drawn("..#..."));
    let hero = game.spawn(CORNER, (Walker::new(10.0), to(5, 0)));
    game.run(3, 0.1);
    assert!(game.get::<PathFailure>(hero).is_some());
    game.teleport(hero, Cell::new(3, 0));
    assert_eq!(game.run(5, 0.1), [hero]);
}

#[test]
fn an_entity_that_the_game_moves_keeps_its_path_until_it_jumps_off_it() {
    let mut game = Game::new(open(9, 9));
    let hero = game.spawn(CORNER, to(8, 0));
    game.run(1, FRAME);
    for ((x, y), start) in [((3, 0), CORNER), ((4, 1), CORNER), ((4, 8), Cell::new(4, 8))] {
        game.teleport(hero, Cell::new(x, y));
        game.run(1, FRAME);
        assert_eq!(game.get::<NavPath>(hero).unwrap().cells()[0], start);
    }
}

#[test]
fn an_order_removed_while_the_plugin_is_paused_is_not_walked() {
    #[derive(Resource, PartialEq)]
    struct Paused(bool);

    let mut game = Game::new(open(20, 1));
    let sets = (NavSystems::Plan, NavSystems::Walk).run_if(resource_equals(Paused(false)));
    game.0.insert_resource(Paused(false)).configure_sets(Update, sets);
    let hero = game.spawn(CORNER, (Walker::new(10.0), to(19, 0)));
    game.run(2, 0.1);
    game.0.insert_resource(Paused(true));
    game.entity(hero).remove::<PathRequest>();
    game.run(5, 0.1);
    game.0.insert_resource(Paused(false));
    assert_eq!(game.run(30, 0.1), []);
    assert_eq!(game.get::<Walker>(hero).unwrap().cell(), Cell::new(2, 0));
}

#[test]
fn a_path_of_the_games_own_cells_is_walked_until_a_wall_blocks_it() {
    for is_blocked in [false, true] {
        let mut game = Game::new(open(5, 5));
        let corners = [CORNER, Cell::new(4, 0), IVec2::new(4, 4).into()];
        let path = NavPath::from_cells(corners, game.level().grid(), &Settings::default());
        let hero = game.spawn(CORNER, (Walker::new(10.0), path.unwrap()));
        game.run(2, 0.1);
        if is_blocked {
            game.set(4, 2, Terrain::WALL);
        }
        assert_eq!(game.run(7, 0.1).len(), usize::from(!is_blocked));
        let end = if is_blocked { IVec2::new(2, 0) } else { IVec2::new(4, 4) };
        assert_eq!(IVec2::from(game.get::<Walker>(hero).unwrap().cell()), end);
    }
}
