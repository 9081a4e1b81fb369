//! What is drawn between the tiles and the figures: paths, jumps, arrows and frames.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Rect, Shape, Stroke};

use super::line_mesh::LineMesh;
use super::shapes::{self, colour};
use super::{Hover, InPane, MapCamera, PaneStyle, PaneView, ViewOptions, depth, in_pane};
use crate::app::character::{CharacterOptions, CharacterState};
use crate::app::playback::{SearchRun, Searches, Timeline};
use crate::app::settings::Preferences;
use crate::grid::{Cell, Grid};
use crate::picture::{Palette, figure};
use crate::plugin::FlowGoal;
use crate::search::{Event, FlowField, Path};
use crate::study::step_report::StepEvent;

/// The most points of a line that are drawn.
const MAX_DRAWN: usize = 8000;
/// The most jumps that are drawn in all panes together. Each step makes their mesh again.
const MAX_JUMPS: usize = 4000;
/// The least distance between the arrows of the flow field, in points.
const ARROW_SPACING: f32 = 16.0;

/// A pane's paths and jumps. A maze's path can have millions of corners, so they are drawn again
/// only when the key changes.
#[derive(Component, Default)]
#[require(LineMesh)]
pub(super) struct PathsLayer(Option<PathsKey>);

#[derive(PartialEq)]
struct PathsKey {
    search_version: u64,
    jump_count: usize,
    has_best_path: bool,
    path_undrawn: f32,
    view: PaneView,
    palette: Palette,
    line_width: f32,
}

/// What a pane marks over its paths.
#[derive(Component)]
#[require(LineMesh)]
pub(super) struct MarksLayer;

pub(super) fn spawn(mut commands: Commands, runs: Query<(Entity, &SearchRun), Added<SearchRun>>) {
    for (entity, run) in &runs {
        let at = |depth| Transform::from_xyz(0.0, 0.0, depth);
        commands.spawn((PathsLayer::default(), at(depth::PATHS), in_pane(entity, run)));
        commands.spawn((MarksLayer, at(depth::MARKS), in_pane(entity, run)));
    }
}

pub(super) fn draw_paths(
    searches: Searches,
    camera: Res<MapCamera>,
    options: Res<ViewOptions>,
    preferences: Res<Preferences>,
    mut layers: Query<(&InPane, &mut PathsLayer, &mut LineMesh)>,
) {
    for (&InPane(pane), mut paths, mut mesh) in &mut layers {
        let Some(mut builder) = ShapeBuilder::new(pane, &searches, &camera, &options, &preferences)
        else {
            continue;
        };
        let jump_count = MAX_JUMPS / searches.iter().count();
        let key = Some(PathsKey {
            search_version: builder.run.version,
            jump_count,
            has_best_path: builder.run.differing_best_path().is_some(),
            path_undrawn: builder.run.path_undrawn,
            view: builder.view,
            palette: builder.palette,
            line_width: builder.width,
        });
        if paths.0 != key {
            paths.0 = key;
            if builder.run.search.capabilities().steps.are_drawn() {
                builder.jumps(jump_count);
            }
            builder.paths();
            mesh.set_if_neq(builder.finish());
        }
    }
}

pub(super) fn draw_marks(
    searches: Searches,
    camera: Res<MapCamera>,
    options: Res<ViewOptions>,
    preferences: Res<Preferences>,
    timeline: Res<Timeline>,
    hover: Res<Hover>,
    character: Res<CharacterState>,
    character_options: Res<CharacterOptions>,
    flow: Option<Res<FlowGoal>>,
    styles: Query<&PaneStyle>,
    mut layers: Query<(&InPane, &ChildOf, &mut LineMesh), With<MarksLayer>>,
) {
    let field = flow.as_ref().and_then(|flow| flow.field());
    for (&InPane(pane), run, mut mesh) in &mut layers {
        let Some(mut builder) = ShapeBuilder::new(pane, &searches, &camera, &options, &preferences)
        else {
            continue;
        };
        let hidden = styles.get(run.parent()).map_or(&[][..], |style| &style.hidden);
        if let Some(cell) = hover.cell.filter(|cell| hover.shows_route && !hidden.contains(cell)) {
            builder.route_to(cell);
        }
        builder.expanded_cell(&timeline, hidden);
        if let Some(field) = field.filter(|_| character_options.shows_flow_field) {
            builder.flow_arrows(field);
        }
        let radius = (camera.scale * 0.4).clamp(8.0, 16.0);
        for stop in character.stops() {
            builder.stop(stop, radius);
        }
        mesh.set_if_neq(builder.finish());
    }
}

/// Collects the shapes of one pane.
struct ShapeBuilder<'a> {
    run: &'a SearchRun,
    grid: &'a Grid,
    view: PaneView,
    palette: Palette,
    /// The width of the path, in points.
    width: f32,
    shapes: Vec<Shape>,
}

impl<'a> ShapeBuilder<'a> {
    fn new(
        pane: usize,
        searches: &'a Searches,
        camera: &MapCamera,
        options: &ViewOptions,
        preferences: &Preferences,
    ) -> Option<Self> {
        let share_of_cell = if options.shows_numbers(camera) { 0.08 } else { 0.17 };
        Some(Self {
            run: searches.get(pane)?,
            grid: searches.grid(),
            view: camera.pane(pane)?,
            palette: preferences.palette(),
            width: (camera.scale * share_of_cell).clamp(2.5, 7.0),
            shapes: Vec::new(),
        })
    }

    fn finish(self) -> LineMesh {
        LineMesh { shapes: self.shapes, view: Some(self.view) }
    }

    fn point(&self, cell: Cell) -> Pos2 {
        self.view.cell_center(cell, self.run.search.settings().agent_size)
    }

    /// The stretches of a line through `cells` that are in view. Points that lie within `spacing`
    /// of the last are left out.
    fn stretches(&self, cells: impl Iterator<Item = Cell>, spacing: f32) -> Vec<Vec<Pos2>> {
        let visible = self.view.area.expand(20.0);
        let mut stretches: Vec<Vec<Pos2>> = Vec::new();
        let mut points = cells.map(|cell| self.point(cell)).peekable();
        let Some(mut from) = points.next() else { return stretches };
        while let Some(point) = points.next() {
            if points.peek().is_some() && from.distance_sq(point) < spacing * spacing {
                continue;
            }
            if from != point && Rect::from_two_pos(from, point).intersects(visible) {
                match stretches.last_mut() {
                    Some(stretch) if stretch.last() == Some(&from) => stretch.push(point),
                    _ => stretches.push(vec![from, point]),
                }
            }
            from = point;
        }
        stretches
    }

    fn path_stretches(&self, path: Option<&Path>) -> Vec<Vec<Pos2>> {
        let cells = path.map_or(&[][..], Path::cells);
        let is_crowded = cells.len() > MAX_DRAWN && self.view.scale < 4.0;
        self.stretches(figure::corners(cells), if is_crowded { 6.0 } else { 1.4 })
    }

    /// The best grid path, and over it the pane's own.
    fn paths(&mut self) {
        let best = self.run.differing_best_path().filter(|_| !self.run.is_drawing_path());
        for points in self.path_stretches(best) {
            let width = (self.width * 0.45).max(1.5);
            self.shapes.extend(shapes::dashed_line(&points, width, &self.palette));
        }
        let mut own = self.path_stretches(self.run.path());
        if self.run.is_drawing_path() {
            for points in &mut own {
                *points = shapes::beginning(points, 1.0 - self.run.path_undrawn);
            }
        }
        // The rim sets the path off from fills of a like colour.
        for (width, rgb) in
            [(self.width + 3.0, self.palette.floor), (self.width, self.palette.accent)]
        {
            for points in &own {
                self.shapes.push(Shape::line(points.clone(), Stroke::new(width, colour(rgb))));
                let ends = points.first().into_iter().chain(points.last());
                self.shapes
                    .extend(ends.map(|&end| Shape::circle_filled(end, width / 2.0, colour(rgb))));
            }
        }
    }

    fn segment(&mut self, from: Cell, to: Cell, stroke: Stroke) {
        if from != to {
            self.shapes.push(Shape::line_segment([self.point(from), self.point(to)], stroke));
        }
    }

    /// The jumps to the newest `count` jump points, and what the last step scanned.
    fn jumps(&mut self, count: usize) {
        let Self { run, grid, palette, .. } = *self;
        let width = (self.width * 0.4).max(1.0);
        let newest = run.expanded().iter().rev().take(count);
        let open = run.search.upcoming(grid, count / 4).into_iter().map(|queued| queued.cell);
        let jump = Stroke::new(width, colour(palette.open_outline[0]));
        for cell in newest.map(|&index| grid.cell_at(index as usize)).chain(open) {
            if let Some([from, bend, to]) = figure::link(&run.search, grid, cell) {
                self.segment(from, bend, jump);
                self.segment(bend, to, jump);
            }
        }
        let scan = Stroke::new(width, colour(palette.current));
        for event in run.report.events.iter().take(count).filter(|_| !run.search.is_finished()) {
            if let &StepEvent::Event(Event::Scanned(from, to)) = event {
                self.segment(from, to, scan);
            }
        }
    }

    /// The route by which the search has reached `cell`.
    fn route_to(&mut self, cell: Cell) {
        let link = |cell| figure::link(&self.run.search, self.grid, cell);
        let links = std::iter::successors(link(cell), |&[parent, ..]| link(parent));
        let earlier = links.take(4 * MAX_DRAWN).flat_map(|[parent, bend, _]| [bend, parent]);
        let stroke = Stroke::new((self.width * 0.5).max(1.5), colour(self.palette.accent));
        let stretches = self.stretches([cell].into_iter().chain(earlier), 1.4);
        self.shapes.extend(stretches.into_iter().map(|points| Shape::line(points, stroke)));
    }

    /// Frames the cell that is being expanded and, in a slow step, the neighbour being looked at.
    fn expanded_cell(&mut self, timeline: &Timeline, hidden: &[Cell]) {
        let report = &self.run.report;
        let Some(cell) = report.cell.filter(|_| !self.run.search.is_finished()) else { return };
        let shown = timeline.events_shown(report.events.len()).unwrap_or(0);
        let neighbour = report.events[..shown].last().and_then(|event| event.cell());
        if let Some(neighbour) = neighbour.filter(|cell| !hidden.contains(cell)) {
            self.shapes.push(shapes::frame(self.view.cell_rect(neighbour, 1), self.palette.accent));
        }
        self.shapes.push(shapes::frame(self.view.cell_rect(cell, 1), self.palette.current));
    }

    fn flow_arrows(&mut self, field: &FlowField) {
        let spacing = (ARROW_SPACING / self.view.scale).ceil() as i32;
        let stroke = Stroke::new(1.2, colour(self.palette.quiet_text));
        let half_length = (self.view.scale * 0.25).max(5.0);
        for square in self.view.visible(self.grid, spacing) {
            let cell = Cell::new(square.x * spacing, square.y * spacing);
            if let Some(next) = field.next(self.grid, cell) {
                let half = (self.point(next) - self.point(cell)).normalized() * half_length;
                self.shapes.extend(shapes::arrow(
                    self.view.cell_rect(cell, 1).center(),
                    half,
                    stroke,
                ));
            }
        }
    }

    /// The disc on a driven character's target or waypoint.
    fn stop(&mut self, cell: Cell, radius: f32) {
        let center = self.point(cell);
        let ring = Stroke::new(2.5, colour(self.palette.goal));
        self.shapes.push(Shape::circle_filled(center, radius, colour(self.palette.floor)));
        self.shapes.push(Shape::circle_stroke(center, radius, ring));
    }
}
