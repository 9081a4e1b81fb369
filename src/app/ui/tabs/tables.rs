//! The open list, the closed list and all cells seen. Only the rows in view are looked up.

use bevy_egui::egui::scroll_area::ScrollBarVisibility;
use bevy_egui::egui::{
    Align2, FontId, Response, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2,
};

use crate::app::playback::SearchRun;
use crate::app::ui::style;
use crate::grid::{Cell, Grid, short_number};
use crate::language::tr;
use crate::study::quiz;

const ROW_HEIGHT: f32 = 17.0;
/// The right edge of each column, as a share of the width.
const COLUMNS: [f32; 5] = [0.15, 0.39, 0.59, 0.79, 0.99];
/// A longer open list is sorted only while the search stands still.
const MAX_SORTED_WHILE_MOVING: u64 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    Open,
    Closed,
    Seen,
}

impl Table {
    pub fn choose(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.selectable_value(self, Self::Open, tr!("Open list"));
            ui.selectable_value(self, Self::Closed, tr!("Closed list"));
            ui.selectable_value(self, Self::Seen, tr!("All seen"));
        });
    }
}

/// The first open cells, sorted once for each state of the search.
#[derive(Default)]
pub struct OpenListCache {
    search_version: u64,
    is_quiz: bool,
    /// How many were asked for.
    count: usize,
    cells: Vec<Cell>,
}

pub struct TableView<'a> {
    pub run: &'a SearchRun,
    pub grid: &'a Grid,
    pub table: Table,
    /// In the quiz, the open cells are in reading order, since the first would be the answer.
    pub is_quiz: bool,
    pub is_moving: bool,
    /// The cell whose row is highlighted.
    pub lit: Option<Cell>,
}

impl TableView<'_> {
    /// Returns the cell of the row under the pointer, and whether that was clicked.
    pub fn show(&self, ui: &mut Ui, cache: &mut OpenListCache) -> Option<(Cell, bool)> {
        let closed = if self.table == Table::Open { &[][..] } else { self.run.expanded() };
        let open = if self.table == Table::Closed { 0 } else { self.run.search.stats().open };
        if self.is_moving && open > MAX_SORTED_WHILE_MOVING {
            style::note(ui, tr!("Pause to see so long a list."));
            return None;
        }
        if self.is_quiz && open > 0 {
            style::note(ui, tr!("In reading order. Click the row that is next."));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let room = ui.available_height().max(6.0 * ROW_HEIGHT) - ROW_HEIGHT - 2.0;
        ui.scope(|ui| {
            ui.set_width(ui.available_width() - ui.spacing().scroll.allocated_width());
            row(ui, &["#".into(), tr!("cell"), "g".into(), "h".into(), "f".into()], false);
        });
        let scroll = ScrollArea::vertical()
            .id_salt(self.table)
            .max_height(room)
            .min_scrolled_height(room)
            .auto_shrink(false)
            .scroll_bar_visibility(ScrollBarVisibility::AlwaysVisible);
        let mut pointed_at = None;
        scroll.show_rows(ui, ROW_HEIGHT, closed.len() + open as usize, |ui, rows| {
            let open = self.open_cells(cache, rows.end.saturating_sub(closed.len()));
            for place in rows {
                let (cell, is_ranked) = match place.checked_sub(closed.len()) {
                    None => (self.grid.cell_at(closed[place] as usize), true),
                    Some(place) if place < open.len() => {
                        (open[place], closed.is_empty() && !self.is_quiz)
                    }
                    Some(_) => break,
                };
                let rank = if is_ranked { (place + 1).to_string() } else { tr!("open") };
                let response = row(ui, &self.texts(rank, cell), self.lit == Some(cell));
                if response.hovered() || response.clicked() {
                    pointed_at = Some((cell, response.clicked()));
                }
            }
        });
        pointed_at
    }

    /// At least the first `count` open cells, if there are so many.
    fn open_cells<'c>(&self, cache: &'c mut OpenListCache, count: usize) -> &'c [Cell] {
        let is_current = cache.search_version == self.run.version && cache.is_quiz == self.is_quiz;
        if count > 0 && !(is_current && cache.count >= count) {
            let count = if self.is_quiz { usize::MAX } else { count.max(64).next_power_of_two() };
            let search = &self.run.search;
            let cells = if self.is_quiz {
                quiz::candidates(search, self.grid)
            } else {
                search.upcoming(self.grid, count).into_iter().map(|queued| queued.cell).collect()
            };
            *cache = OpenListCache {
                search_version: self.run.version,
                is_quiz: self.is_quiz,
                count,
                cells,
            };
        }
        &cache.cells
    }

    fn texts(&self, rank: String, cell: Cell) -> [String; 5] {
        let node = self.run.search.node(self.grid, cell);
        let values = [
            node.map(|node| node.g.as_f64()),
            node.and_then(|node| Some(node.h?.as_f64())),
            node.and_then(|node| node.f),
        ];
        let [g, h, f] = values.map(|value| value.map_or("–".to_owned(), short_number));
        [rank, cell.to_string(), g, h, f]
    }
}

fn row(ui: &mut Ui, texts: &[String; 5], is_lit: bool) -> Response {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    if is_lit {
        ui.painter().rect_filled(area, 2.0, ui.visuals().selection.bg_fill);
    }
    for (text, edge) in texts.iter().zip(COLUMNS) {
        let right = area.left_center() + vec2(area.width() * edge, 0.0);
        let font = FontId::proportional(if text.len() > 7 { 11.0 } else { 13.0 });
        ui.painter().text(right, Align2::RIGHT_CENTER, text, font, ui.visuals().text_color());
    }
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, texts.join(" | ")));
    response
}
