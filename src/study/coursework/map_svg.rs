//! A small map for paper, in black and grey: blank to be filled in, or solved.

use std::collections::HashMap;
use std::fmt::Write;

use super::markup::html;
use super::rounds::{Round, Rounds, Row};
use crate::grid::Cell;
use crate::language::tr;
use crate::search::Outcome;
use crate::study::SearchSetup;

/// A cell's side, and the room for the rulers, in the picture's units.
const SIDE: i32 = 100;
const RULER: i32 = 40;

/// The map, `height` millimetres high at most. With `rounds`, each cell that was seen has its
/// numbers and an arrow to its parent, and the path is shaded.
pub fn map_svg(setup: &SearchSetup, rounds: Option<&Rounds>, height: f32) -> String {
    let grid = &setup.grid;
    let names = setup.names.unwrap_or_default();
    let [across, down] = [grid.width(), grid.height()].map(|cells| cells as i32 * SIDE + RULER + 2);
    let width = across as f32 * (height / down as f32).min(0.2);
    let mut svg = format!(
        "<svg role=\"img\" aria-label=\"{}\" viewBox=\"-{RULER} -{RULER} {across} {down}\" \
         style=\"width:{width:.0}mm\" text-anchor=\"middle\">\n",
        html(tr!("Map"))
    );
    for x in 0..grid.width() as i32 {
        svg += &text((x * SIDE + SIDE / 2, -12), 24, &names.column(x));
    }
    for y in 0..grid.height() as i32 {
        svg += &text((-RULER / 2, y * SIDE + 58), 24, &names.row(y));
    }
    let all_rows = rounds.iter().flat_map(|rounds| &rounds.list).flat_map(Round::rows);
    let last_rows: HashMap<Cell, &Row> = all_rows.map(|row| (row.cell, row)).collect();
    let path = rounds.and_then(|rounds| rounds.outcome.as_ref()).and_then(Outcome::path);
    for cell in grid.cells() {
        let fill = match grid.get(cell).cost() {
            None => "#444",
            Some(_) if path.is_some_and(|path| path.cells.contains(&cell)) => "#ddd",
            Some(_) => "#fff",
        };
        let _ = write!(
            svg,
            "<g transform=\"translate({} {})\"><rect width=\"{SIDE}\" height=\"{SIDE}\" \
             fill=\"{fill}\" stroke=\"#000\" stroke-width=\"1.5\"/>",
            cell.x * SIDE,
            cell.y * SIDE
        );
        if let Some(cost) = grid.get(cell).cost().filter(|&cost| cost > 1) {
            svg += &text((70, 20), 16, &format!("×{cost}"));
        }
        for (end, letter) in [(setup.start, "S"), (setup.goal, "G")] {
            if end == cell {
                svg += "<circle cx=\"29\" cy=\"17\" r=\"14\"/>";
                let _ = write!(
                    svg,
                    "<g fill=\"#fff\" font-weight=\"bold\">{}</g>",
                    text((29, 24), 20, letter)
                );
            }
        }
        svg += &last_rows.get(&cell).map(|row| numbers(row)).unwrap_or_default();
        svg += "</g>\n";
    }
    svg + "</svg>\n"
}

fn text((x, y): (i32, i32), size: i32, text: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\">{text}</text>")
}

/// f over g and h, and an arrow at the edge that faces the parent.
fn numbers(row: &Row) -> String {
    let [g, h, f] = row.numbers();
    let mut svg = if h.is_empty() {
        text((50, 60), 28, &g)
    } else {
        let size = if g.len() + h.len() > 6 { 14 } else { 18 };
        text((50, 56), 28, &f) + &text((50, 78), size, &format!("{g}, {h}"))
    };
    if let Some(parent) = row.node.parent {
        let dx = f64::from(parent.x - row.cell.x);
        let dy = f64::from(parent.y - row.cell.y);
        let _ = write!(
            svg,
            "<path d=\"M0 0l-12 -7v14z\" transform=\"translate({} {}) rotate({:.0})\"/>",
            50.0 + 47.0 * dx,
            50.0 + 47.0 * dy,
            dy.atan2(dx).to_degrees()
        );
    }
    svg
}
