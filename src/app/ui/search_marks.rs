//! What is drawn of a search over its tiles: paths, jumps and the cell being expanded.

use std::sync::Arc;

use bevy_egui::egui::{Id, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};

use super::map::Pane;
use super::style::colour;
use super::{View, cell_texts};
use crate::app::lens::Lens;
use crate::app::options::Options;
use crate::app::runs::Run;
use crate::app::shade::Shade;
use crate::grid::Cell;
use crate::picture::{Palette, figure};
use crate::search::{Algorithm, Event, Outcome, Path};
use crate::study::step_report::StepEvent;

/// Points a cell from which it shows its numbers.
const NUMBERS_FROM: f32 = 40.0;
/// The most points of a line, and the most jumps, that are drawn.
const MOST_DRAWN: usize = 8000;

pub fn shows_numbers(view: &View, options: &Options) -> bool {
    options.numbers && view.lens.scale >= NUMBERS_FROM
}

/// The best grid path, where this pane's differs from it in cost.
pub fn shorter(run: &Run) -> Option<&Path> {
    run.reference().filter(|best| {
        run.search.outcome().and_then(Outcome::cost).is_some_and(|own| own != best.cost)
    })
}

pub fn current(painter: &Painter, area: Rect, palette: &Palette) {
    let area = Rect::from_center_size(area.center(), area.size().max(Vec2::splat(7.0)));
    let width = (area.width() * 0.06).clamp(2.5, 4.0);
    painter.rect_stroke(area, 2.0, Stroke::new(width, colour(palette.current)), StrokeKind::Middle);
    painter.rect_stroke(
        area.expand(width / 2.0),
        2.0,
        Stroke::new(1.0, colour(palette.wall)),
        StrokeKind::Outside,
    );
}

pub fn faint_line(painter: &Painter, points: &[Pos2], width: f32, palette: &Palette) {
    let stroke = Stroke::new(width, colour(palette.text).gamma_multiply(0.6));
    let length: f32 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let dash = (2.5 * width).max(length / MOST_DRAWN as f32);
    painter.extend(Shape::dashed_line(points, stroke, dash, dash * 0.7));
}

/// The stretches of a line through `cells` that are in view, with no more points than can be seen.
fn stretches(pane: &Pane, cells: impl Iterator<Item = Cell>, count: usize) -> Vec<Vec<Pos2>> {
    let is_crowded = count > MOST_DRAWN && pane.lens.scale < 4.0;
    let (mut all, mut last): (Vec<Vec<Pos2>>, Option<Pos2>) = (Vec::new(), None);
    let mut points = cells.map(|cell| pane.point(cell)).peekable();
    while let Some(point) = points.next() {
        let from = last.unwrap_or(point);
        if last.is_some()
            && points.peek().is_some()
            && (point - from).length_sq() < if is_crowded { 36.0 } else { 2.0 }
        {
            continue;
        }
        match all.last_mut() {
            _ if from == point
                || !Rect::from_two_pos(from, point).intersects(pane.area.expand(20.0)) => {}
            Some(stretch) if stretch.last() == Some(&from) => stretch.push(point),
            _ => all.push(vec![from, point]),
        }
        last = Some(point);
    }
    all
}

type Lines = Arc<[Vec<Vec<Pos2>>; 2]>;

/// The best grid path and the pane's own, on screen. A maze's path can have millions of corners,
/// so they are kept while the search and the lens stand still.
fn path_lines(pane: &Pane) -> Lines {
    let (run, context) = (pane.run, pane.painter.ctx());
    let (id, key) =
        (Id::new(("paths", run.pane)), (run.version, shorter(run).is_some(), pane.lens.clone()));
    let kept = context.data(|data| data.get_temp::<((u64, bool, Lens), Lines)>(id));
    if let Some((_, lines)) = kept.filter(|(made_for, _)| *made_for == key) {
        return lines;
    }
    let line = |path: &Path| stretches(pane, figure::corners(path.cells()), path.cells().len());
    let lines = Arc::new([shorter(run), run.path()].map(|path| path.map(line).unwrap_or_default()));
    context.data_mut(|data| data.insert_temp(id, (key, Arc::clone(&lines))));
    lines
}

pub fn draw(pane: &Pane, shade: &Shade, view: &View, options: &Options) {
    let (run, palette) = (pane.run, &view.palette);
    let width =
        (pane.lens.scale * if shows_numbers(view, options) { 0.09 } else { 0.2 }).clamp(2.5, 7.0);
    if run.search.settings().algorithm == Algorithm::JumpPoint {
        jumps(pane, view, (width * 0.4).max(1.0));
    }
    let [best, own] = &*path_lines(pane);
    for points in best {
        faint_line(&pane.painter, points, (width * 0.5).max(1.5), palette);
    }
    // A heat map has the path's own blue in it, so there the path gets a rim.
    let rim = options.overlays.heat.map(|_| Stroke::new(width + 3.0, colour(palette.floor)));
    for stroke in rim.into_iter().chain([Stroke::new(width, colour(palette.path))]) {
        pane.painter.extend(own.iter().map(|points| Shape::line(points.clone(), stroke)));
    }
    if let Some(cell) = view.desk.hovered.filter(|_| view.stroke.0.is_none() && !options.drives) {
        let links = std::iter::successors(figure::link(&run.search, view.grid, cell), |link| {
            figure::link(&run.search, view.grid, link[0])
        });
        let route = [cell]
            .into_iter()
            .chain(links.take(4 * MOST_DRAWN).flat_map(|[parent, bend, _]| [bend, parent]));
        for points in stretches(pane, route, 0) {
            pane.painter
                .line(points, Stroke::new((width * 0.5).max(1.5), colour(palette.overestimate)));
        }
    }
    cell_texts::draw(pane, shade, view, shows_numbers(view, options));
    if let Some(cell) = run.report.cell.filter(|_| !run.search.is_finished()) {
        let visited = view
            .timeline
            .revealed(run.report.events.len())
            .and_then(|count| run.report.events.get(count.checked_sub(1)?));
        if let Some(neighbour) = visited.and_then(|event| event.cell()) {
            pane.painter.rect_stroke(
                pane.square(neighbour),
                2.0,
                Stroke::new(3.0, colour(palette.path)),
                StrokeKind::Inside,
            );
        }
        current(&pane.painter, pane.square(cell), palette);
    }
}

/// The jumps to the newest jump points, and what the last step scanned.
fn jumps(pane: &Pane, view: &View, width: f32) {
    let (run, palette) = (pane.run, &view.palette);
    let expanded = run.record.expanded.iter().take(run.steps() as usize).rev().take(MOST_DRAWN);
    let open = run.search.upcoming(view.grid, MOST_DRAWN / 4).into_iter().map(|queued| queued.cell);
    let stroke = Stroke::new(width, colour(palette.open[0].mix(palette.text, 0.45)));
    for cell in expanded.map(|&index| view.grid.cell_at(index as usize)).chain(open) {
        let Some([from, bend, to]) = figure::link(&run.search, view.grid, cell) else { continue };
        for leg in [[from, bend], [bend, to]].into_iter().filter(|[from, to]| from != to) {
            pane.painter.line_segment(leg.map(|cell| pane.point(cell)), stroke);
        }
    }
    for event in run.report.events.iter().take(MOST_DRAWN).filter(|_| !run.search.is_finished()) {
        if let &StepEvent::Event(Event::Scanned(from, to)) = event {
            let ends = [from, to].map(|cell| pane.point(cell));
            pane.painter.line_segment(
                ends,
                Stroke::new(width, colour(palette.current.mix(palette.overestimate, 0.4))),
            );
        }
    }
}
