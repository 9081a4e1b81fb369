//! Opens the window, with Bevy's renderer and egui.

use bevy::app::PluginGroupBuilder;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::shader::Source;
use bevy::window::ExitCondition;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::render::EGUI_SHADER_HANDLE;
use bevy_egui::{EguiGlobalSettings, EguiPlugin, PrimaryEguiContext};

use super::current;

pub(super) fn plugin(app: &mut App) {
    current::add_bevy(app, bevy_plugins());
    // The window sleeps until it gets input or a frame is asked for.
    let asleep = UpdateMode::reactive_low_power(std::time::Duration::from_hours(1));
    app.add_plugins(EguiPlugin::default())
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .add_systems(Startup, (spawn_egui_camera, correct_egui_blending));
}

fn bevy_plugins() -> PluginGroupBuilder {
    let window = Window { title: "astar-lab".into(), ..current::window() };
    let windows = WindowPlugin {
        primary_window: Some(window),
        close_when_requested: false,
        exit_condition: ExitCondition::OnAllClosed,
        ..default()
    };
    DefaultPlugins
        .set(windows)
        // Otherwise the window could fall asleep before a shader is ready, with something undrawn.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
}

/// This camera covers the window. It draws last, over what the panes' cameras have drawn.
fn spawn_egui_camera(mut commands: Commands, mut settings: ResMut<EguiGlobalSettings>) {
    settings.auto_create_primary_context = false;
    let camera = Camera { order: isize::MAX, clear_color: ClearColorConfig::None, ..default() };
    commands.spawn((Camera2d, camera, Msaa::Off, RenderLayers::none(), PrimaryEguiContext));
}

/// `bevy_egui`'s shader makes colours linear while they are premultiplied by their alpha, which
/// gives every light shape a dark edge. This divides the alpha out first.
fn correct_egui_blending(mut shaders: ResMut<Assets<Shader>>) {
    if let Some(mut shader) = shaders.get_mut(&EGUI_SHADER_HANDLE)
        && let Source::Wgsl(code) = &mut shader.source
    {
        let corrected =
            "linear_from_gamma_rgb(color_gamma.rgb / max(color_gamma.a, 0.001)) * color_gamma.a";
        *code = code.replace("linear_from_gamma_rgb(color_gamma.rgb)", corrected).into();
    }
}
