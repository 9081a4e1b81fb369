//! Three thousand walkers on one flow field. A click on the floor moves their goal.
//!
//! `cargo run --release --example crowd`

use astar_lab::generate::{Generator, Style};
use astar_lab::grid::Moves;
use astar_lab::plugin::{FlowGoal, FlowWalker, NavGrid, NavigationPlugin, Walker};
use bevy::prelude::*;

const CELL: f32 = 14.0;
const WALKERS: usize = 3000;

fn main() -> Result {
    let cave = Generator::new(Style::Caves).with_seed(3).generate(88, 50)?;
    App::new()
        .add_plugins((DefaultPlugins, NavigationPlugin))
        .insert_resource(NavGrid::centered(cave.grid, CELL))
        .insert_resource(FlowGoal::new(cave.goal, Moves::Eight))
        .add_systems(Startup, spawn_cave)
        .add_systems(Update, move_goal)
        .run();
    Ok(())
}

fn spawn_cave(mut commands: Commands, level: Res<NavGrid>) {
    commands.spawn(Camera2d);
    let place = |cell| Transform::from_translation(level.center_of(cell).extend(0.0));
    let (floor, walls): (Vec<_>, Vec<_>) =
        level.grid().cells().partition(|&cell| level.grid().is_free(cell));
    for wall in walls {
        commands.spawn((Sprite::from_color(Color::BLACK, Vec2::splat(CELL)), place(wall)));
    }
    for (number, &cell) in floor.iter().cycle().take(WALKERS).enumerate() {
        let share = (number * 37 % 100) as f32 / 100.0;
        commands.spawn((
            Sprite::from_color(Color::hsl(60.0 * share, 0.9, 0.6), Vec2::splat(4.0)),
            place(cell),
            Walker::new(3.0 + 6.0 * share),
            FlowWalker::default(),
        ));
    }
}

fn move_goal(
    (level, mut goal): (Res<NavGrid>, ResMut<FlowGoal>),
    (mouse, window): (Res<ButtonInput<MouseButton>>, Single<&Window>),
    camera: Single<(&Camera, &GlobalTransform)>,
) {
    if mouse.just_pressed(MouseButton::Left)
        && let Some(cursor) = window.cursor_position()
        && let Ok(point) = camera.0.viewport_to_world_2d(camera.1, cursor)
        && level.grid().is_free(level.cell_at(point))
    {
        *goal = FlowGoal::new(level.cell_at(point), Moves::Eight);
    }
}
