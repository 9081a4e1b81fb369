//! Opens the window, and joins the workbench to it.

use anyhow::Context;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::ExitCondition;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};
use etcetera::BaseStrategy;

use super::action::{Action, Actions};
use super::files::{self, Desk, FileAction, Home, Preferences, Source};
use super::map::{Document, Origin};
use super::pace::Pace;
use super::{Frame, ui};
use crate::cli::{Launch, warn};
use crate::picture::Rgb;
use crate::study::SearchSetup;
use crate::study::lessons::LESSONS;

pub fn run(launch: Launch) -> anyhow::Result<()> {
    let first_action = opening(&launch)?;
    let home = etcetera::choose_base_strategy().ok().map(|base| base.data_dir().join("astar-lab"));
    let mut app = App::new();
    with_plain_failures(|| app.add_plugins(bevy_plugins()));
    // The window sleeps until it gets input or a frame is asked for.
    let asleep = UpdateMode::reactive_low_power(std::time::Duration::from_hours(1));
    app.add_plugins(EguiPlugin::default())
        .insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(Source::First.load()?)
        .insert_resource(Home(home))
        .insert_resource(Actions(vec![first_action]))
        .add_plugins((super::workbench, super::tiles::plugin, super::input::plugin))
        .add_systems(Startup, spawn_camera)
        .add_systems(Update, dress_window.in_set(Frame::Paint))
        .add_systems(EguiPrimaryContextPass, draw_panels);
    anyhow::ensure!(app.run().is_success(), "the window closed with an error");
    Ok(())
}

/// What takes up the first document, or asks the question that its file raises.
fn opening(launch: &Launch) -> anyhow::Result<Action> {
    let lesson = launch
        .lesson
        .as_ref()
        .and_then(|name| LESSONS.iter().position(|lesson| lesson.name.eq_ignore_ascii_case(name)));
    let mut document = match (&launch.file, lesson) {
        (Some(path), _) if path.as_os_str() == "-" => {
            Document::new(SearchSetup::of(launch.read.read(path)?.0), Origin::Untitled)
        }
        (Some(path), _) => {
            let source = Source::File(path.clone(), launch.read.options());
            match source.load() {
                Ok(document) => document,
                Err(error) => {
                    let dialog = files::question(&source, &error).ok_or(error)?;
                    return Ok(Action::Dialog(Some(dialog)));
                }
            }
        }
        (None, Some(number)) => Source::Lesson(number, 0).load()?,
        (None, None) => Source::First.load()?,
    };
    let mut panes = document.setup().panes.clone();
    let settings = launch.search.over(&panes[0])?;
    if settings != panes[0] {
        settings.check(document.grid()).context("the search options")?;
        panes[0] = settings;
        document.set_panes(panes);
        document.set_saved(true);
    }
    Ok(Action::File(FileAction::Begin(Box::new(document))))
}

fn bevy_plugins() -> impl PluginGroup {
    let window = Window { title: "astar-lab".into(), name: Some("astar-lab".into()), ..default() };
    let windows = WindowPlugin {
        primary_window: Some(window),
        close_when_requested: false,
        exit_condition: ExitCondition::OnAllClosed,
        ..default()
    };
    // Drawing a frame while the next is worked out would put the map a frame behind the mouse.
    DefaultPlugins
        .set(windows)
        .set(LogPlugin { filter: "off".into(), ..default() })
        .disable::<PipelinedRenderingPlugin>()
}

/// Bevy panics when it finds no display or no graphics adapter. This says so in a line instead.
fn with_plain_failures<T>(start: impl FnOnce() -> T) {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.payload_as_str().unwrap_or_default();
        let cause = match cause {
            _ if cause.contains("GPU") => {
                "no graphics adapter was found: install a Vulkan driver, such as Mesa's"
            }
            _ if cause.contains("event loop") => "there is no display",
            _ => cause,
        };
        warn(format_args!(
            "error: cannot open the window: {cause}. `astar-lab solve FILE` needs no window"
        ));
        std::process::exit(2);
    }));
    start();
    std::panic::set_hook(usual);
}

fn spawn_camera(mut commands: Commands, mut settings: ResMut<EguiGlobalSettings>) {
    settings.auto_create_primary_context = false;
    commands.spawn((Camera2d, Msaa::Off, PrimaryEguiContext));
}

/// Sets the title and the background, and lays the camera's units on egui's.
fn dress_window(
    (document, preferences): (Res<Document>, Res<Preferences>),
    mut window: Single<&mut Window>,
    camera: Single<(&mut Transform, &mut EguiContext)>,
    mut background: ResMut<ClearColor>,
) {
    let title = preferences.language().scope(|| ui::title(&document));
    if window.title != title {
        window.title = title;
    }
    let Rgb([r, g, b]) = preferences.palette().background;
    background.0 = Color::srgb_u8(r, g, b);
    let (mut transform, mut context) = camera.into_inner();
    let zoom = context.get_mut().zoom_factor();
    let middle = window.size() / 2.0 / zoom;
    transform.set_if_neq(Transform::from_xyz(middle.x, -middle.y, 0.0).with_scale(Vec3::new(
        1.0 / zoom,
        1.0 / zoom,
        1.0,
    )));
}

fn draw_panels(
    world: &mut World,
    contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>,
) {
    let Ok(context) = contexts.single_mut(world).map(|mut context| context.get_mut().clone())
    else {
        return;
    };
    let began = std::time::Instant::now();
    let root = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let actions = ui::draw(&mut egui::Ui::new(context, "root".into(), root), world);
    world.resource_mut::<Actions>().0.extend(actions);
    let has_notice = world.resource::<Desk>().notice().is_some();
    let mut pace = world.resource_mut::<Pace>();
    pace.panels = began.elapsed();
    pace.is_busy |= has_notice;
}
