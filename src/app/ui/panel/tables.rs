//! The open list, the closed list and all cells seen. Only the rows in view are looked up.

use bevy_egui::egui::{
    Align2, FontId, Response, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2,
};

use crate::app::playback::SearchRun;
use crate::app::ui::{Screen, widgets};
use crate::grid::{Cell, Grid, short_number};
use crate::language::tr;
use crate::study::quiz;

/// The right edge of each column, as a share of the width.
const COLUMNS: [f32; 6] = [0.12, 0.3, 0.47, 0.63, 0.79, 0.98];
/// A longer open list is sorted only while the search stands still.
const MAX_SORTED_WHILE_MOVING: u64 = 50_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Table {
    #[default]
    Open,
    Closed,
    Seen,
    Rounds,
}

impl Table {
    pub fn choose(&mut self, ui: &mut Ui) {
        let choices = [
            (Self::Open, tr!("Open list")),
            (Self::Closed, tr!("Closed list")),
            (Self::Seen, tr!("All")),
            (Self::Rounds, tr!("By round")),
        ];
        *self = widgets::segmented(ui, *self, choices).unwrap_or(*self);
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
    pub visible_rows: f32,
}

impl TableView<'_> {
    /// Returns the cell of the row under the pointer, and whether that was clicked.
    pub fn show(&self, ui: &mut Ui, cache: &mut OpenListCache) -> Option<(Cell, bool)> {
        let closed = if self.table == Table::Open { &[][..] } else { self.run.expanded() };
        let open = if self.table == Table::Closed { 0 } else { self.run.search.stats().open };
        if self.is_moving && open > MAX_SORTED_WHILE_MOVING {
            widgets::note(ui, tr!("Pause to see so long a list."));
            return None;
        }
        if self.is_quiz && open > 0 {
            widgets::note(ui, tr!("In reading order. Click the row that is next."));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let room = self.visible_rows * row_height(ui);
        row(
            ui,
            &["#".into(), tr!("cell"), "g".into(), "h".into(), "f".into(), tr!("parent")],
            false,
        );
        let scroll = ScrollArea::vertical()
            .id_salt(self.table)
            .max_height(room)
            .min_scrolled_height(room)
            .auto_shrink(false);
        let mut pointed_at = None;
        scroll.show_rows(ui, row_height(ui), closed.len() + open as usize, |ui, rows| {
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

    fn texts(&self, rank: String, cell: Cell) -> [String; 6] {
        let node = self.run.search.node(self.grid, cell);
        let values = [
            node.map(|node| node.g.as_f64()),
            node.and_then(|node| Some(node.h?.as_f64())),
            node.and_then(|node| node.f),
        ];
        let [g, h, f] = values.map(|value| value.map_or("–".to_owned(), short_number));
        let parent =
            node.and_then(|node| node.parent).map_or("–".to_owned(), |it| it.to_string());
        [rank, cell.to_string(), g, h, f, parent]
    }
}

pub(super) fn row_height(ui: &Ui) -> f32 {
    match Screen::of(ui.ctx()) {
        Screen::Narrow => Screen::Narrow.control_height(),
        Screen::Short | Screen::Large => 23.0,
    }
}

pub(super) fn row(ui: &mut Ui, texts: &[String; 6], is_lit: bool) -> Response {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), row_height(ui)), Sense::CLICK);
    if is_lit {
        ui.painter().rect_filled(area, 2.0, ui.visuals().selection.bg_fill);
    }
    ui.painter().hline(area.x_range(), area.bottom() - 0.5, ui.visuals().window_stroke);
    for (text, edge) in texts.iter().zip(COLUMNS) {
        let right = area.left_center() + vec2(area.width() * edge, 0.0);
        let font = FontId::proportional(if text.chars().count() > 6 { 10.0 } else { 13.0 });
        ui.painter().text(right, Align2::RIGHT_CENTER, text, font, ui.visuals().text_color());
    }
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, texts.join(" | ")));
    response
}
