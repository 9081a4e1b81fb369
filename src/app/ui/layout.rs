//! The areas that the panels share during one pass of egui.

use bevy::prelude::*;
use bevy_egui::egui::{self, Margin, Panel, Ui, UiBuilder};
use bevy_egui::{EguiContext, PrimaryEguiContext};

use super::PanelOptions;
use crate::app::character::CharacterState;
use crate::app::files::FileDialogs;
use crate::app::frame::FrameTimes;
use crate::app::notices::Notices;
use crate::app::settings::Editable;
use crate::app::tools::CurrentDrag;
use crate::app::view::Hover;
use crate::grid::Cell;

const SIDE_PANEL_WIDTH: f32 = 324.0;
/// The space round a panel's contents.
pub const MARGIN: Margin = Margin::symmetric(10, 6);

/// What is left of the window. It exists only during the pass.
#[derive(Resource, Deref, DerefMut)]
pub struct RootUi(pub Ui);

/// What is left of the side panel. It exists only during a pass in which that panel is shown.
#[derive(Resource, Deref, DerefMut)]
pub struct SideUi(Ui);

/// What one panel tells the later ones in the same pass.
#[derive(Resource, Default)]
pub struct UiPass {
    /// egui has its fonts from the second pass on.
    pub has_fonts: bool,
    /// Whether a menu or a dialog was open when the pass began. The click that closes it must not
    /// also draw.
    pub is_map_covered: bool,
    /// The area that all panes share, and the pointer's use of it.
    pub map: Option<egui::Response>,
    pub hovered_cell: Option<Cell>,
}

/// Gives a panel its frame. With no top or bottom margin, it joins its neighbour without a line.
pub fn framed(panel: Panel, ui: &Ui, margin: Margin) -> Panel {
    let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(margin);
    panel.frame(frame).show_separator_line(margin.top > 0 && margin.bottom > 0)
}

pub fn begin_pass(
    mut commands: Commands,
    mut times: ResMut<FrameTimes>,
    mut contexts: Query<&mut EguiContext, With<PrimaryEguiContext>>,
) {
    times.panels.start();
    if let Ok(mut context) = contexts.single_mut() {
        let context = context.get_mut().clone();
        let whole = UiBuilder::new()
            .layer_id(egui::LayerId::background())
            .max_rect(context.viewport_rect());
        commands.insert_resource(RootUi(Ui::new(context, "root".into(), whole)));
    }
}

pub fn note_what_covers_the_map(
    root: Res<RootUi>,
    dialogs: Res<FileDialogs>,
    notices: Res<Notices>,
    options: Res<PanelOptions>,
    mut pass: ResMut<UiPass>,
) {
    pass.is_map_covered = egui::Popup::is_any_open(root.ctx())
        || dialogs.current.is_some()
        || notices.error.is_some()
        || options.shows_keys;
}

pub fn add_side_panel(
    mut commands: Commands,
    mut root: ResMut<RootUi>,
    options: Res<PanelOptions>,
) {
    if options.shows_side_panel && root.available_width() > 1.6 * SIDE_PANEL_WIDTH {
        let panel = framed(Panel::right("side"), &root, MARGIN);
        panel.resizable(false).exact_size(SIDE_PANEL_WIDTH).show(&mut root, |ui| {
            commands.insert_resource(SideUi(ui.new_child(UiBuilder::new())));
            ui.take_available_space();
        });
    }
}

pub fn end_pass(
    mut commands: Commands,
    drag: Res<CurrentDrag>,
    character: Res<CharacterState>,
    mut pass: ResMut<UiPass>,
    mut hover: Editable<Hover>,
    mut times: ResMut<FrameTimes>,
) {
    let cell = std::mem::take(&mut *pass).hovered_cell;
    let shows_route = drag.0.is_none() && !character.is_driving();
    hover.edit(|hover| *hover = Hover { cell, shows_route });
    commands.remove_resource::<SideUi>();
    commands.remove_resource::<RootUi>();
    times.panels.stop();
}
