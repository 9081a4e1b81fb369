//! The table by round: each cell taken and its neighbours, then both lists as they now stand.

use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};

use super::tables::{row, row_height};
use crate::app::ui::widgets;
use crate::grid::{Cell, CellNames};
use crate::language::tr;
use crate::search::Change;
use crate::study::coursework::rounds::{MAX_ROUNDS, Rounds, Row};
use crate::study::coursework::table::open_list;

/// The most cells that are written of either list.
const MAX_LISTED: usize = 40;

/// A row under the pointer.
pub struct PointedRow {
    pub cell: Cell,
    /// Its round, if it was clicked.
    pub clicked_round: Option<u64>,
}

/// The rounds up to `step`.
pub fn show(ui: &mut Ui, rounds: &Rounds, step: u64, visible_rows: f32) -> Option<PointedRow> {
    let shown = &rounds.list[..rounds.list.len().min(step as usize)];
    let numbered = shown
        .iter()
        .zip(1..)
        .flat_map(|(round, number)| round.rows().map(move |row| (number, row)));
    let rows: Vec<(u64, &Row)> =
        numbered.filter(|(_, row)| row.change != Some(Change::Closed)).collect();
    let mut pointed_at = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        row(
            ui,
            &["#".into(), tr!("cell"), "g".into(), "h".into(), "f".into(), tr!("parent")],
            false,
        );
        let room = visible_rows * row_height(ui);
        let scroll =
            ScrollArea::vertical().id_salt("rounds").max_height(room).min_scrolled_height(room);
        scroll.auto_shrink(false).stick_to_bottom(true).show_rows(
            ui,
            row_height(ui),
            rows.len(),
            |ui, visible| {
                for &(number, shown) in &rows[visible] {
                    let response = row(ui, &texts(number, shown), shown.change.is_none());
                    if response.hovered() || response.clicked() {
                        let clicked_round = response.clicked().then_some(number);
                        pointed_at = Some(PointedRow { cell: shown.cell, clicked_round });
                    }
                }
            },
        );
    });
    widgets::note(ui, tr!("+ added, ↓ updated, = unchanged"));
    if step > MAX_ROUNDS as u64 {
        widgets::note(ui, tr!("The table ends at round {0}.", MAX_ROUNDS));
    }
    if let Some(last) = shown.last() {
        let names = CellNames::current();
        let closed = rounds.closed(shown.len()).map(|cell| names.enclosed(cell));
        list(ui, tr!("Open list"), open_list(last, names));
        list(ui, tr!("Closed list"), closed);
    }
    pointed_at
}

fn texts(number: u64, row: &Row) -> [String; 6] {
    let mark = match row.change {
        None => number.to_string(),
        Some(Change::Added) => "+".to_owned(),
        Some(Change::Improved) => "↓".to_owned(),
        Some(_) => "=".to_owned(),
    };
    let [g, h, f] = row.numbers();
    let parent = row.node.parent.map_or("–".to_owned(), |parent| parent.to_string());
    [mark, row.cell.to_string(), g, h, f, parent]
}

fn list(ui: &mut Ui, name: String, mut items: impl Iterator<Item = String>) {
    let mut shown: Vec<String> =
        items.by_ref().take(MAX_LISTED).map(|item| item.replace(' ', "\u{a0}")).collect();
    shown.extend(items.next().map(|_| "…".to_owned()));
    ui.add(Label::new(RichText::new(tr!("{0}: {1}", name, shown.join(", "))).size(13.0)).wrap());
}
