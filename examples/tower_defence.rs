//! A tower defence. Click to build a tower, and right-click to sell it. The title has the score.
//!
//! `cargo run --example tower_defence --features gizmos`

use astar_lab::grid::{Cell, Grid, Moves, Terrain};
use astar_lab::plugin::{
    Arrived, Avoidance, NavGizmos, NavGizmosPlugin, NavGrid, NavigationPlugin, PathRequest, Walker,
};
use astar_lab::search::{Algorithm, Settings};
use bevy::color::palettes::tailwind::{AMBER_300, EMERALD_500, RED_500, SKY_500, SLATE_900};
use bevy::prelude::*;

const CELL: f32 = 48.0;
const GATE: Cell = Cell::new(0, 6);
const BASE: Cell = Cell::new(22, 6);
const MOVES: Moves = Moves::Eight;
const TOWER_PRICE: u32 = 5;
/// In cells.
const TOWER_RANGE: f32 = 2.2;
const CREEP_RADIUS: f32 = 0.3;
/// Of every so many creeps that could come, the last third do not: that is the rest between waves.
const WAVE_LENGTH: u32 = 36;

#[derive(Resource)]
struct Game {
    gold: u32,
    lives: u32,
    spawn_timer: Timer,
    spawns: u32,
    /// Why the last click built nothing.
    refusal: &'static str,
}

#[derive(Component)]
struct Tower(Cell);

#[derive(Component)]
struct Creep {
    health: f32,
}

fn main() -> Result {
    let spawn_timer = Timer::from_seconds(0.4, TimerMode::Repeating);
    let play = (build_or_sell, spawn_creeps, shoot, lose_lives).chain();
    App::new()
        .add_plugins((DefaultPlugins, NavigationPlugin, NavGizmosPlugin))
        .insert_resource(ClearColor(SLATE_900.into()))
        .insert_resource(NavGrid::centered(Grid::new(23, 13)?, CELL))
        .insert_resource(Game { gold: 80, lives: 50, spawn_timer, spawns: 0, refusal: "" })
        .add_systems(Startup, spawn_level)
        .add_systems(Update, (play.run_if(|game: Res<Game>| game.lives > 0), show_score))
        .run();
    Ok(())
}

fn square(level: &NavGrid, cell: Cell, colour: Srgba) -> impl Bundle {
    let place = Transform::from_translation(level.position_of(cell));
    (Sprite::from_color(colour, Vec2::splat(CELL * 0.9)), place)
}

fn spawn_level(mut commands: Commands, level: Res<NavGrid>, mut gizmos: ResMut<GizmoConfigStore>) {
    commands.spawn(Camera2d);
    commands.spawn(square(&level, GATE, RED_500.with_alpha(0.4)));
    commands.spawn(square(&level, BASE, EMERALD_500));
    gizmos.config_mut::<NavGizmos>().1.walls = None;
}

fn build_or_sell(
    mut commands: Commands,
    mut level: ResMut<NavGrid>,
    mut game: ResMut<Game>,
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    creeps: Query<&Transform, With<Creep>>,
    towers: Query<(Entity, &Tower)>,
) {
    let Some(cursor) = window.cursor_position() else { return };
    let Ok(point) = camera.0.viewport_to_world_2d(camera.1, cursor) else { return };
    let cell = level.cell_at(point);
    if mouse.just_pressed(MouseButton::Right)
        && let Some((entity, _)) = towers.iter().find(|(_, tower)| tower.0 == cell)
    {
        commands.entity(entity).despawn();
        level.grid_mut().set(cell, Terrain::FLOOR);
        game.gold += TOWER_PRICE;
    }
    if !mouse.just_pressed(MouseButton::Left) || !level.grid().is_free(cell) {
        return;
    }
    let creep_cells = || creeps.iter().map(|creep| level.cell_under(creep.translation));
    game.refusal = if game.gold < TOWER_PRICE {
        "Not enough gold."
    } else if creep_cells().any(|taken| taken == cell) {
        "A creep stands there."
    } else if level.grid().would_cut_off(&[cell], creep_cells().chain([GATE]), BASE, MOVES) {
        "That would seal the way."
    } else {
        ""
    };
    if game.refusal.is_empty() {
        game.gold -= TOWER_PRICE;
        level.grid_mut().set(cell, Terrain::WALL);
        commands.spawn((Tower(cell), square(&level, cell, SKY_500)));
    }
}

fn spawn_creeps(
    mut commands: Commands,
    time: Res<Time>,
    level: Res<NavGrid>,
    mut game: ResMut<Game>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    if !game.spawn_timer.tick(time.delta()).just_finished() {
        return;
    }
    game.spawns += 1;
    if game.spawns % WAVE_LENGTH > WAVE_LENGTH * 2 / 3 {
        return;
    }
    let wave = game.spawns / WAVE_LENGTH + 1;
    let settings = Settings::default().with_algorithm(Algorithm::Fastest).with_moves(MOVES);
    commands.spawn((
        Creep { health: 2.0 * wave as f32 },
        Mesh2d(meshes.add(Circle::new(CREEP_RADIUS * CELL))),
        MeshMaterial2d(materials.add(Color::from(RED_500))),
        Transform::from_translation(level.position_of(GATE) + Vec3::Z),
        Walker::new(1.5 + 0.5 * (game.spawns % 3) as f32),
        Avoidance::new(CREEP_RADIUS),
        PathRequest::to(BASE).with_settings(settings),
    ));
}

fn shoot(
    mut commands: Commands,
    time: Res<Time>,
    mut game: ResMut<Game>,
    mut gizmos: Gizmos,
    towers: Query<&Transform, With<Tower>>,
    mut creeps: Query<(Entity, &Transform, &mut Creep)>,
) {
    for tower in &towers {
        let from = tower.translation.truncate();
        let target = creeps.iter_mut().find(|(_, place, creep)| {
            creep.health > 0.0 && place.translation.truncate().distance(from) < TOWER_RANGE * CELL
        });
        let Some((entity, place, mut creep)) = target else { continue };
        gizmos.line_2d(from, place.translation.truncate(), AMBER_300);
        creep.health -= 0.5 * time.delta_secs();
        if creep.health <= 0.0 {
            commands.entity(entity).despawn();
            game.gold += 1;
        }
    }
}

fn lose_lives(
    mut commands: Commands,
    mut arrivals: MessageReader<Arrived>,
    mut game: ResMut<Game>,
) {
    for arrival in arrivals.read() {
        commands.entity(arrival.entity).try_despawn();
        game.lives = game.lives.saturating_sub(1);
    }
}

fn show_score(game: Res<Game>, mut window: Single<&mut Window>) {
    let Game { gold, lives, spawns, refusal, .. } = *game;
    let wave = spawns / WAVE_LENGTH + 1;
    let title = match lives {
        0 => format!("The base fell in wave {wave}."),
        _ => format!("Wave {wave} · {lives} lives · {gold} gold  {refusal}"),
    };
    if window.title != title {
        window.title = title;
    }
}
