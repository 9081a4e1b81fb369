//! What the colours and shapes on the map mean.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{
    Color32, Margin, Panel, Rect, RichText, Sense, Shape, Stroke, StrokeKind, TextStyle, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use super::RootUi;
use super::layout::{MARGIN, framed};
use crate::app::character::CharacterState;
use crate::app::playback::Searches;
use crate::app::settings::Preferences;
use crate::app::view::shapes::{self, colour};
use crate::app::view::{CellColours, Heat, MapCamera, ViewOptions};
use crate::grid::{Terrain, short_number};
use crate::language::tr;
use crate::picture::{Palette, Rgb};
use crate::search::{CellState, Sides};

pub fn show(
    mut root: ResMut<RootUi>,
    searches: Searches,
    colours: CellColours,
    options: Res<ViewOptions>,
    camera: Res<MapCamera>,
    character: Res<CharacterState>,
    preferences: Res<Preferences>,
) {
    let palette = &preferences.palette();
    let Some(run) = searches.selected() else { return };
    let row = |ui: &mut Ui| {
        ends(ui, palette);
        swatch(ui, tr!("wall"), palette.wall);
        if searches.grid().has_costs() {
            swatch(ui, tr!("terrain"), palette.cell(Terrain::with_cost(5), CellState::Unseen));
        }
        if let Some(scale) = colours.style(run.pane).and_then(|style| style.heat) {
            heat(ui, scale.heat, scale.low, scale.high);
        } else {
            swatch(ui, tr!("open"), palette.open[0]);
            swatch(ui, tr!("closed"), palette.closed[0]);
        }
        if searches.iter().any(|run| run.search.capabilities().sides == Sides::Both) {
            swatch(ui, tr!("open from the goal"), palette.open[1]);
        }
        entry(ui, tr!("being expanded"), |area| shapes::expanded_frame(area, palette));
        let across = |area: Rect| [area.left_center(), area.right_center()];
        let path = Stroke::new(4.0, colour(palette.path));
        entry(ui, tr!("path"), |area| [Shape::line_segment(across(area), path)]);
        if searches.iter().any(|run| run.differing_best_path().is_some()) {
            entry(ui, tr!("best grid path"), |area| {
                shapes::dashed_line(&across(area), 2.0, palette)
            });
        }
        for overlay in &options.overlays {
            let (_, name) = overlay.names();
            swatch(ui, name, Palette::tinted(palette.floor, overlay.colour(palette)));
        }
        if character.has_fog() {
            let unseen = palette.in_fog(palette.floor, CellState::Unseen);
            swatch(ui, tr!("unseen"), unseen);
            swatch(
                ui,
                tr!("wall that it does not know"),
                palette.not_yet_known(unseen, Terrain::WALL),
            );
        }
        if options.shows_numbers(&camera) && run.steps() > 0 {
            let text = tr!("In a cell: f above, g left, h right, an arrow to its parent");
            ui.label(RichText::new(text).small().weak());
        }
    };
    let panel = framed(Panel::bottom("legend"), &root, Margin { top: 0, ..MARGIN });
    panel.show(&mut root, |ui| ui.horizontal_wrapped(row));
}

/// A symbol, drawn in the area that `symbol` is given, and its name.
fn entry<Shapes: IntoIterator<Item = Shape>>(
    ui: &mut Ui,
    name: String,
    symbol: impl FnOnce(Rect) -> Shapes,
) {
    let ink = ui.visuals().text_color();
    let text = ui.painter().layout_no_wrap(name, TextStyle::Small.resolve(ui.style()), ink);
    let (area, response) = ui.allocate_exact_size(vec2(text.size().x + 22.0, 18.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, text.text()));
    let left = area.left_center();
    ui.painter().extend(symbol(Rect::from_center_size(left + vec2(7.0, 0.0), Vec2::splat(13.0))));
    ui.painter().galley(left + vec2(18.0, -text.size().y / 2.0), text, ink);
}

fn swatch(ui: &mut Ui, name: String, rgb: Rgb) {
    let border = Stroke::new(1.0, colour(rgb.mix(rgb.ink(), 0.25)));
    entry(ui, name, |area| {
        [
            Shape::rect_filled(area, 2.0, colour(rgb)),
            Shape::rect_stroke(area, 2.0, border, StrokeKind::Inside),
        ]
    });
}

fn ends(ui: &mut Ui, palette: &Palette) {
    let rim = Stroke::new(1.5, Color32::WHITE);
    entry(ui, tr!("start"), |area| {
        let center = area.center();
        [
            Shape::circle_filled(center, 6.0, colour(palette.start)),
            Shape::circle_stroke(center, 6.0, rim),
        ]
    });
    entry(ui, tr!("goal"), |area| {
        let corners =
            [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| area.center() + way * 6.9);
        [Shape::convex_polygon(corners.into(), colour(palette.goal), rim)]
    });
}

fn heat(ui: &mut Ui, heat: Heat, low: f64, high: f64) {
    let name = match heat {
        Heat::G => "g".to_owned(),
        Heat::H => "h".to_owned(),
        Heat::F => "f".to_owned(),
        Heat::Order => tr!("step"),
    };
    for share in [0.0, 0.5, 1.0] {
        let value = short_number(low + share * (high - low));
        swatch(ui, format!("{name} {value}"), Palette::heat(share as f32));
    }
}
