//! The panels: plain egui functions from a read-only [`View`] to actions.

mod cell_texts;
mod dialogs;
mod figures;
mod keys;
mod legend;
mod lesson;
mod map;
mod menus;
mod result;
mod search_marks;
mod style;
mod tabs;
mod toolbar;
mod transport;

use bevy::prelude::{Transform, With, World};
use bevy_egui::egui::{self, CentralPanel, Panel, Ui};

use super::action::Action;
use super::drive::{Character, Drive, Knowledge};
use super::files::{Desk, Preferences};
use super::jobs::{Findings, Jobs};
use super::lens::Lens;
use super::map::{Document, Edit, Origin, Stroke};
use super::options::Options;
use super::pace::Pace;
use super::runs::{Quiz, Run, Timeline};
use super::shade::{Scenery, Shade};
use crate::grid::{Cell, Grid};
use crate::language::tr;
use crate::picture::Palette;
use crate::plugin::{FlowGoal, FlowWalker, NavGrid, Walker};
use crate::search::Settings;
use crate::study::lessons::LESSONS;

const SIDE_PANEL: f32 = 324.0;

struct View<'a> {
    world: &'a World,
    document: &'a Document,
    /// The map that is searched, which in fog is not the document's.
    grid: &'a Grid,
    lens: &'a Lens,
    timeline: &'a Timeline,
    drive: &'a Drive,
    desk: &'a Desk,
    jobs: &'a Jobs,
    findings: &'a Findings,
    quiz: &'a Quiz,
    stroke: &'a Stroke,
    pace: &'a Pace,
    flow: Option<&'a FlowGoal>,
    panes: Vec<(&'a Run, &'a Shade)>,
    character: (&'a Character, &'a Walker, &'a Transform),
    crowd: Vec<&'a Transform>,
    palette: Palette,
}

/// What the panels ask for. They edit copies of the options and settings, which become actions.
struct Wishes {
    actions: Vec<Action>,
    options: Options,
    preferences: Preferences,
    panes: Vec<Settings>,
    hovered: Option<Cell>,
}

impl Wishes {
    fn ask(&mut self, action: Action) {
        self.actions.push(action);
    }
}

impl<'a> View<'a> {
    fn of(world: &'a World) -> Option<Self> {
        let mut panes: Vec<(&Run, &Shade)> =
            world.try_query::<(&Run, &Shade)>()?.iter(world).collect();
        panes.sort_by_key(|(run, _)| run.pane);
        let crowd = world.try_query_filtered::<&Transform, With<FlowWalker>>();
        Some(Self {
            world,
            document: world.resource(),
            grid: world.resource::<NavGrid>().grid(),
            lens: world.resource(),
            timeline: world.resource(),
            drive: world.resource(),
            desk: world.resource(),
            jobs: world.resource(),
            findings: world.resource(),
            quiz: world.resource(),
            stroke: world.resource(),
            pace: world.resource(),
            flow: world.get_resource(),
            panes: Some(panes).filter(|panes| !panes.is_empty())?,
            character: world
                .try_query::<(&Character, &Walker, &Transform)>()?
                .single(world)
                .ok()?,
            crowd: crowd.map(|mut crowd| crowd.iter(world).collect()).unwrap_or_default(),
            palette: world.resource::<Preferences>().palette(),
        })
    }

    /// The pane that the side panel is about.
    fn chosen(&self) -> (&'a Run, &'a Shade) {
        self.panes[self.world.resource::<Options>().pane.min(self.panes.len() - 1)]
    }

    fn scenery(&self) -> Scenery<'_> {
        let knowledge = self.world.resource::<Knowledge>();
        Scenery { document: self.document, known: self.grid, knowledge, palette: &self.palette }
    }
}

/// Draws the whole window but the tiles, and returns what the user did.
pub fn draw(ui: &mut Ui, world: &World) -> Vec<Action> {
    let Some(view) = View::of(world) else { return Vec::new() };
    let (options, preferences) = (world.resource::<Options>(), world.resource::<Preferences>());
    let panes = &view.document.setup().panes;
    let mut wishes = Wishes {
        actions: Vec::new(),
        options: options.clone(),
        preferences: preferences.clone(),
        panes: panes.clone(),
        hovered: None,
    };
    if style::apply(ui.ctx(), preferences) {
        preferences.language().scope(|| lay_out(ui, &view, &mut wishes));
    }
    let changes = [
        (wishes.panes != *panes).then_some(Action::Edit(Edit::Panes(wishes.panes))),
        (wishes.options != *options).then(|| Action::Options(Box::new(wishes.options))),
        (wishes.preferences != *preferences).then_some(Action::Preferences(wishes.preferences)),
        (wishes.hovered != view.desk.hovered).then_some(Action::Hover(wishes.hovered)),
    ];
    changes.into_iter().flatten().chain(wishes.actions).collect()
}

fn lay_out(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    // The click that closes a menu or a dialog must not also draw.
    let is_covered = egui::Popup::is_any_open(ui.ctx())
        || view.desk.dialog.is_some()
        || view.desk.error.is_some();
    if !is_covered {
        keys::read(ui.ctx(), view, wishes);
    }
    let frame =
        egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(10, 6));
    Panel::top("tools").frame(frame).show(ui, |ui| {
        menus::show(ui, view, wishes);
        toolbar::show(ui, view, wishes);
    });
    if wishes.options.shows_panel && ui.available_width() > 1.6 * SIDE_PANEL {
        Panel::right("side").frame(frame).resizable(false).exact_size(SIDE_PANEL).show(ui, |ui| {
            result::show(ui, view, wishes);
            tabs::show(ui, view, wishes);
        });
    }
    Panel::bottom("transport").frame(frame).show(ui, |ui| {
        transport::show(ui, view, wishes);
        legend::show(ui, view, &wishes.options);
    });
    if matches!(view.document.origin, Origin::Lesson(..) | Origin::Scenario(..)) {
        Panel::top("lesson").frame(frame).show(ui, |ui| lesson::show(ui, view, wishes));
    }
    let area =
        CentralPanel::no_frame().show(ui, |ui| map::show(ui, view, wishes, is_covered)).inner;
    dialogs::show(ui.ctx(), area, view, wishes);
}

fn name(document: &Document) -> String {
    match (&document.origin, document.path().and_then(|path| path.file_name())) {
        (&Origin::Lesson(number, _), _) => LESSONS[number].title.get().to_owned(),
        (_, Some(name)) => name.to_string_lossy().into_owned(),
        (_, None) => tr!("Untitled"),
    }
}

pub fn title(document: &Document) -> String {
    let name = name(document);
    let name = if document.is_unsaved() { tr!("{0} (unsaved)", name) } else { name };
    format!("{name} - astar-lab")
}
