//! One picture of a setup: a pane for each setting, with captions and a legend.

use super::canvas::{Canvas, Point};
use super::figure::{self, CHARACTER, FRAME_SIDE};
use super::legend::{self, Symbol};
use super::{Palette, Rgb};
use crate::grid::{Cell, Cost, Terrain};
use crate::job::{Progress, pause};
use crate::language::tr;
use crate::search::{CellState, Outcome, Path, Search, SearchError, Sides, Steps};
use crate::study::recipe::label;
use crate::study::verdict::{Verdict, is_own_reference};
use crate::study::{SearchSetup, sliced};

const MARGIN: f32 = 16.0;
const CAPTION: f32 = 58.0;
/// Room for the captions and the legend beside a tiny map.
const LEAST_WIDTH: (f32, f32) = (340.0, 620.0);

struct Pane {
    search: Search,
    shortest: Option<Path>,
    /// The top left of its map.
    origin: Point,
}

pub struct Sheet<'a> {
    setup: &'a SearchSetup,
    palette: &'a Palette,
    panes: Vec<Pane>,
    /// Pixels a cell: a whole number, or one over a power of two.
    scale: f32,
    pane_width: f32,
    size: (u32, u32),
}

impl<'a> Sheet<'a> {
    /// Lays the panes out so that their maps together fit `room`.
    pub async fn new(
        setup: &'a SearchSetup,
        palette: &'a Palette,
        room: Point,
        progress: &Progress,
    ) -> Result<Self, SearchError> {
        let SearchSetup { grid, start, goal, panes } = setup;
        let width = grid.width() as f32;
        let height = grid.height() as f32;
        let (columns, rows) = if panes.len() == 4 { (2.0, 2.0) } else { (panes.len() as f32, 1.0) };
        let fit = (room.0 / columns / width).min(room.1 / rows / height);
        let scale = if fit >= 1.0 { fit.floor().min(64.0) } else { fit.log2().round().exp2() };
        let map = ((width * scale).ceil(), (height * scale).ceil());
        let pane_width = map.0.max(LEAST_WIDTH.0).max((LEAST_WIDTH.1 / columns).ceil());
        let pitch = (pane_width + MARGIN, map.1 + CAPTION + 6.0);
        let mut laid_out = Vec::new();
        for (settings, place) in panes.iter().zip(0u8..) {
            let column = f32::from(place) % columns;
            let row = (f32::from(place) / columns).floor();
            let left = MARGIN + column * pitch.0 + ((pane_width - map.0) / 2.0).floor();
            let mut search = Search::new(settings.plain());
            sliced::find(&mut search, grid, (*start, *goal), progress).await?;
            let shortest = search.outcome().and_then(Outcome::path).cloned();
            search.set_settings(settings.clone());
            sliced::begin(&mut search, grid, *start, *goal).await?;
            laid_out.push(Pane { search, shortest, origin: (left, 6.0 + CAPTION + row * pitch.1) });
        }
        let size = ((MARGIN + columns * pitch.0) as u32, (rows * pitch.1 + legend::HEIGHT) as u32);
        Ok(Self { setup, palette, panes: laid_out, scale, pane_width, size })
    }

    /// Brings every search to `step`, and returns the most steps that any has made.
    pub async fn seek(&mut self, step: u64, progress: &Progress) -> Result<u64, SearchError> {
        let grid = &self.setup.grid;
        for Pane { search, .. } in &mut self.panes {
            if search.stats().expanded > step {
                search.rewind(grid);
            }
            sliced::advance_to(search, grid, step, progress).await?;
        }
        Ok(self.panes.iter().map(|pane| pane.search.stats().expanded).max().unwrap_or(0))
    }

    /// The cost of the dearest path, in cells.
    pub fn longest_walk(&self) -> f64 {
        let paths = self.panes.iter().filter_map(|pane| pane.search.outcome()?.path());
        paths.map(Path::cost).max().unwrap_or(Cost::ZERO).as_f64()
    }

    /// With `walked`, the character stands that much cost along each path.
    pub async fn draw(&self, walked: Option<f64>) -> anyhow::Result<Canvas> {
        let mut canvas = Canvas::new(self.size, self.palette.background)?;
        for pane in &self.panes {
            self.cells(&mut canvas, pane);
            self.routes(&mut canvas, pane);
            self.caption(&mut canvas, pane);
            pause().await;
        }
        legend::draw(&mut canvas, &self.legend(), self.palette.text);
        walked.inspect(|&walked| self.characters(&mut canvas, walked));
        Ok(canvas)
    }

    /// The middle of a walker that stands on `cell`.
    fn point(&self, pane: &Pane, cell: Cell) -> Point {
        let half = f32::from(pane.search.settings().agent_size) / 2.0;
        let x = cell.x as f32 + half;
        let y = cell.y as f32 + half;
        (pane.origin.0 + x * self.scale, pane.origin.1 + y * self.scale)
    }

    fn cells(&self, canvas: &mut Canvas, pane: &Pane) {
        let grid = &self.setup.grid;
        let states = pane.search.cell_states(&self.setup.grid);
        let side = (1.0 / self.scale).max(1.0) as i32;
        let pixels = self.scale.max(1.0) as u32;
        let across = grid.width().div_ceil(side as u32);
        let down = grid.height().div_ceil(side as u32);
        for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
            let cell = figure::sample(Cell::new(x as i32, y as i32), side);
            let terrain = grid.get(cell);
            let state =
                if terrain.is_wall() { CellState::Unseen } else { states(grid.index(cell)) };
            let colour = self.palette.cell(terrain, state);
            let left = pane.origin.0 as u32 + x * pixels;
            let top = pane.origin.1 as u32 + y * pixels;
            let rule = u32::from(pixels >= 8 && !terrain.is_wall());
            if rule > 0 {
                canvas.fill((left, top), (pixels, pixels), colour.mix(self.palette.wall, 0.14));
            }
            canvas.fill((left, top), (pixels - rule, pixels - rule), colour);
            if terrain.0 > 1 && pixels >= 24 {
                let corner = (left as f32 + 3.0, top as f32 + self.scale * 0.2);
                canvas.text(&terrain.0.to_string(), corner, self.scale * 0.42, colour.ink());
            }
        }
    }

    fn routes(&self, canvas: &mut Canvas, pane: &Pane) {
        let SearchSetup { grid, start, goal, .. } = self.setup;
        let palette = self.palette;
        let width = (self.scale * 0.22).max(2.5);
        let point = |cell| self.point(pane, cell);
        // Smaller than this, the jumps run together and take minutes to animate.
        if pane.search.capabilities().steps == Steps::Jumps && self.scale >= 0.5 {
            for link in grid.cells().filter_map(|cell| figure::link(&pane.search, grid, cell)) {
                canvas.line(
                    link.map(point),
                    width * 0.35,
                    palette.open[0].mix(palette.text, 0.45),
                    false,
                );
            }
        }
        if let Some(path) = pane.search.outcome().and_then(Outcome::path) {
            if let Some(shortest) = pane.shortest.as_ref().filter(|other| other.cost != path.cost) {
                canvas.line(
                    figure::corners(&shortest.cells).map(point),
                    width * 0.6,
                    palette.text,
                    true,
                );
            }
            canvas.line(figure::corners(&path.cells).map(point), width, palette.path, false);
        }
        let radius = (self.scale * 0.4).max(6.0);
        for (cell, corners, colour) in [(start, 40, palette.start), (goal, 4, palette.goal)] {
            let radius = if corners == 4 { radius * 1.2 } else { radius };
            canvas.marker(point(*cell), radius + 1.5, corners, Rgb([255; 3]));
            canvas.marker(point(*cell), radius, corners, colour);
        }
    }

    fn caption(&self, canvas: &mut Canvas, pane: &Pane) {
        let grid = &self.setup.grid;
        let settings = pane.search.settings();
        let count = tr!("{0} expanded", pane.search.stats().expanded);
        let (result, colour) =
            pane.search.outcome().map_or((count.clone(), self.palette.text), |outcome| {
                let verdict =
                    Verdict::new(grid, settings, outcome, pane.shortest.as_ref().map(Path::cost));
                (format!("{count} · {}", verdict.headline), self.palette.tone(verdict.tone))
            });
        let left =
            pane.origin.0 - ((self.pane_width - grid.width() as f32 * self.scale) / 2.0).floor();
        let title = (label(settings, &self.setup.panes), 30.0, 40.0, self.palette.text);
        for (text, size, rise, colour) in [title, (result, 24.0, 15.0, colour)] {
            let size = size * (self.pane_width / canvas.text_width(&text, size)).min(1.0);
            canvas.text(&text, (left, pane.origin.1 - rise), size, colour);
        }
    }

    /// The same in every frame of an animation, so it rests on the settings and not on the state.
    fn legend(&self) -> Vec<(Symbol, Rgb, String)> {
        let SearchSetup { grid, panes, .. } = self.setup;
        let palette = self.palette;
        let mut entries = vec![
            (Symbol::Disc, palette.start, tr!("start")),
            (Symbol::Diamond, palette.goal, tr!("goal")),
            (Symbol::Square, palette.wall, tr!("wall")),
            (Symbol::Square, palette.open[0], tr!("open")),
            (Symbol::Square, palette.closed[0], tr!("closed")),
            (Symbol::Line, palette.path, tr!("path")),
        ];
        if panes.iter().any(|settings| settings.algorithm.capabilities().sides == Sides::Both) {
            entries.push((Symbol::Square, palette.open[1], tr!("from the goal")));
        }
        if !panes.iter().all(|settings| is_own_reference(settings, grid)) {
            entries.push((Symbol::Dashes, palette.text, tr!("best grid path")));
        }
        if grid.has_costs() {
            let colour = palette.cell(Terrain::with_cost(5), CellState::Unseen);
            entries.push((Symbol::Square, colour, tr!("terrain")));
        }
        entries
    }

    pub fn characters(&self, canvas: &mut Canvas, walked: f64) {
        for pane in &self.panes {
            let Some(path) = pane.search.outcome().and_then(Outcome::path) else { continue };
            let mut at = self.point(pane, path.cells[0]);
            let mut pose = (0, 0);
            let mut left = walked;
            for leg in path.cells.windows(2) {
                let cost =
                    Cost::line(leg[0], leg[1]).as_f64() * f64::from(self.setup.grid.get(leg[1]).0);
                let to = self.point(pane, leg[1]);
                let share = (left / cost).min(1.0) as f32;
                let dx = to.0 - at.0;
                let dy = to.1 - at.1;
                at = (at.0 + dx * share, at.1 + dy * share);
                left -= cost;
                if left < -1e-6 {
                    pose = (figure::facing(dx, dy), figure::stride(walked));
                    break;
                }
            }
            let side = (self.scale * 1.15 * f32::from(pane.search.settings().agent_size)).max(24.0);
            draw_character(canvas, (at.0 - side / 2.0, at.1 - side * 0.6), side as usize, pose);
        }
    }
}

fn draw_character(canvas: &mut Canvas, corner: Point, side: usize, (row, column): (usize, usize)) {
    for (dx, dy) in (0..side).flat_map(|dy| (0..side).map(move |dx| (dx, dy))) {
        let x = (column * side + dx) * FRAME_SIDE / side;
        let y = (row * side + dy) * FRAME_SIDE / side;
        if let [r, g, b, 255] = CHARACTER[(y * 4 * FRAME_SIDE + x) * 4..][..4] {
            let at = (corner.0 as u32 + dx as u32, corner.1 as u32 + dy as u32);
            canvas.fill(at, (1, 1), Rgb([r, g, b]));
        }
    }
}
