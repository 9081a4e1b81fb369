//! The open list, the closed list and all cells seen. Only the rows in view are looked up.

use std::sync::Arc;

use bevy_egui::egui::{
    Align2, FontId, Id, Response, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2,
};

use crate::app::action::Action;
use crate::app::options::Table;
use crate::app::runs::{Run, Transport};
use crate::app::ui::{View, Wishes, style};
use crate::grid::{Cell, short_number};
use crate::language::tr;

const ROW: f32 = 17.0;
/// The right edge of each column, as a share of the width.
const COLUMNS: [f32; 5] = [0.15, 0.39, 0.59, 0.79, 0.99];
/// A longer open list is put in order only while the search stands still.
const ORDERED_LIVE: u64 = 50_000;

/// At least the first `count` open cells, ordered once for each state of the search.
fn open_list(ui: &Ui, view: &View, run: &Run, count: usize) -> Arc<[Cell]> {
    let (id, key) =
        (Id::new("open list"), (run.pane, run.version, count.max(64).next_power_of_two()));
    let kept = ui.data(|data| data.get_temp::<((usize, u64, usize), Arc<[Cell]>)>(id));
    if let Some((_, cells)) =
        kept.filter(|(made, _)| (made.0, made.1) == (key.0, key.1) && made.2 >= key.2)
    {
        return cells;
    }
    let cells: Arc<[Cell]> =
        run.search.upcoming(view.grid, key.2).into_iter().map(|queued| queued.cell).collect();
    ui.data_mut(|data| data.insert_temp(id, (key, Arc::clone(&cells))));
    cells
}

fn row(ui: &mut Ui, texts: &[String; 5], is_lit: bool) -> Response {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    if is_lit {
        ui.painter().rect_filled(area, 2.0, ui.visuals().selection.bg_fill);
    }
    for (text, edge) in texts.iter().zip(COLUMNS) {
        let (at, size) = (
            area.left_center() + vec2(area.width() * edge, 0.0),
            if text.len() > 7 { 11.0 } else { 13.0 },
        );
        ui.painter().text(
            at,
            Align2::RIGHT_CENTER,
            text,
            FontId::proportional(size),
            ui.visuals().text_color(),
        );
    }
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, texts.join(" | ")));
    response
}

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let (run, _) = view.chosen();
    let (open, closed) = (run.search.stats().open, run.steps().min(run.record.steps()));
    ui.horizontal(|ui| {
        for (table, name) in [
            (Table::Open, tr!("Open list")),
            (Table::Closed, tr!("Closed list")),
            (Table::Seen, tr!("All seen")),
        ] {
            ui.selectable_value(&mut wishes.options.table, table, name);
        }
    });
    let is_moving = view.timeline.playing || view.timeline.is_behind();
    let (closed, open) = match wishes.options.table {
        Table::Closed => (closed as usize, 0),
        _ if is_moving && open > ORDERED_LIVE => {
            return style::note(ui, tr!("Pause to see so long a list."));
        }
        Table::Open => (0, open as usize),
        Table::Seen => (closed as usize, open as usize),
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let room = ui.available_height().max(6.0 * ROW) - ROW - 2.0;
    ui.scope(|ui| {
        ui.set_width(ui.available_width() - ui.spacing().scroll.allocated_width());
        row(ui, &["#".into(), tr!("cell"), "g".into(), "h".into(), "f".into()], false);
    });
    let scroll = ScrollArea::vertical()
        .id_salt(wishes.options.table)
        .max_height(room)
        .min_scrolled_height(room)
        .auto_shrink(false);
    let scroll = scroll
        .scroll_bar_visibility(bevy_egui::egui::scroll_area::ScrollBarVisibility::AlwaysVisible);
    scroll.show_rows(ui, ROW, closed + open, |ui, rows| {
        let upcoming = (rows.end > closed).then(|| open_list(ui, view, run, rows.end - closed));
        for place in rows {
            let cell = match place.checked_sub(closed) {
                None => Some(view.grid.cell_at(run.record.expanded[place] as usize)),
                Some(place) => upcoming.as_ref().and_then(|cells| cells.get(place).copied()),
            };
            let Some(cell) = cell else { break };
            let node = run.search.node(view.grid, cell);
            let values = [
                node.map(|node| node.g.as_f64()),
                node.and_then(|node| Some(node.h?.as_f64())),
                node.and_then(|node| node.f),
            ];
            let [g, h, f] = values.map(|value| value.map_or("–".to_owned(), short_number));
            let number =
                if closed > 0 && place >= closed { tr!("open") } else { (place + 1).to_string() };
            let response =
                row(ui, &[number, cell.to_string(), g, h, f], view.desk.hovered == Some(cell));
            if response.hovered() {
                wishes.hovered = Some(cell);
            }
            if response.clicked() {
                wishes.ask(Action::Transport(Transport::Until(run.pane, cell)));
            }
        }
    });
}
