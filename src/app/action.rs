//! All that mouse, keys, menus and tests can ask for, and the one system that does it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiClipboard, egui};

use super::Frame;
use super::drive::{Drive, Order};
use super::files::{Desk, Dialog, FileAction, Preferences, Recovery};
use super::jobs::{Findings, Jobs, Study};
use super::lens::Lens;
use super::map::{Document, Edit, Pointer, Stroke};
use super::options::Options;
use super::runs::{Quiz, Run, Timeline, Transport};
use crate::grid::Cell;
use crate::plugin::NavGrid;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Actions>()
        .init_resource::<Options>()
        .init_resource::<Lens>()
        .init_resource::<Stroke>()
        .add_systems(Update, apply_actions.in_set(Frame::Apply));
}

pub enum Action {
    Pointer(Pointer),
    Edit(Edit),
    Transport(Transport),
    Drive(Order),
    File(FileAction),
    Study(Study),
    Options(Box<Options>),
    Preferences(Preferences),
    /// Where the panes lie, and the pixels to a point.
    Layout(Vec<egui::Rect>, f32),
    Pan(egui::Vec2),
    /// By a factor, about an offset from the middle of a pane.
    Zoom(f32, egui::Vec2),
    Fit,
    /// The cell under the pointer, on the map or in a table.
    Hover(Option<Cell>),
    Dialog(Option<Dialog>),
    /// Shows a line for a few seconds.
    Notice(String),
    /// A background job has failed.
    Failed(anyhow::Error),
}

/// The actions that wait for the next frame.
#[derive(Resource, Default)]
pub struct Actions(pub Vec<Action>);

/// All that an action can change. Its methods lie beside what they change.
#[derive(SystemParam)]
pub struct Workbench<'w, 's> {
    pub document: ResMut<'w, Document>,
    pub options: ResMut<'w, Options>,
    pub preferences: ResMut<'w, Preferences>,
    pub lens: ResMut<'w, Lens>,
    pub stroke: ResMut<'w, Stroke>,
    pub timeline: ResMut<'w, Timeline>,
    pub quiz: ResMut<'w, Quiz>,
    pub drive: ResMut<'w, Drive>,
    pub desk: ResMut<'w, Desk>,
    pub recovery: ResMut<'w, Recovery>,
    pub jobs: ResMut<'w, Jobs>,
    pub findings: ResMut<'w, Findings>,
    pub clipboard: Option<ResMut<'w, EguiClipboard>>,
    pub known: Res<'w, NavGrid>,
    pub runs: Query<'w, 's, &'static Run>,
    pub exit: MessageWriter<'w, AppExit>,
}

fn apply_actions(mut actions: ResMut<Actions>, mut bench: Workbench) {
    for action in actions.0.drain(..) {
        let size =
            |bench: &Workbench| (bench.document.grid().width(), bench.document.grid().height());
        let before = size(&bench);
        bench.preferences.language().scope(|| {
            if let Err(error) = bench.apply(action) {
                bench.desk.error = Some(
                    error.chain().map(|error| error.to_string()).collect::<Vec<_>>().join(": "),
                );
            }
        });
        if size(&bench) != before {
            if bench.options.speed.to_bits() == Options::usual_speed(before).to_bits()
                && !bench.document.is_lesson()
            {
                bench.options.speed = Options::usual_speed(size(&bench));
            }
            (bench.options.recipe.size, bench.lens.is_fitted) = (size(&bench), true);
        }
        bench.options.pane = bench.options.pane.min(bench.document.setup().panes.len() - 1);
        bench.lens.settle(bench.document.grid());
    }
}

impl Workbench<'_, '_> {
    pub fn pan(&mut self, by: egui::Vec2) {
        self.lens.pan(by);
        self.options.follows = false;
    }

    fn apply(&mut self, action: Action) -> anyhow::Result<()> {
        match action {
            Action::Pointer(pointer) => self.point(pointer),
            Action::Edit(edit) => self.edit(edit)?,
            Action::Transport(transport) => self.transport(transport),
            Action::Drive(order) => self.order(order),
            Action::File(action) => self.file(action)?,
            Action::Study(study) => self.study(study),
            Action::Options(options) => *self.options = *options,
            Action::Preferences(preferences) => *self.preferences = preferences,
            Action::Layout(panes, pixels) => {
                (self.lens.panes, self.lens.pixels_per_point) = (panes, pixels);
            }
            Action::Pan(by) => self.pan(by),
            Action::Zoom(factor, offset) => self.lens.zoom(factor, offset, self.document.grid()),
            Action::Fit => (self.lens.is_fitted, self.options.follows) = (true, false),
            Action::Hover(cell) => self.desk.hovered = cell,
            Action::Dialog(dialog) => {
                self.end_stroke();
                self.desk.show(dialog);
            }
            Action::Notice(text) => self.desk.notify(text),
            Action::Failed(error) => return Err(error),
        }
        Ok(())
    }
}
