//! The size of the map, and the generators.

use bevy_egui::egui::{Button, DragValue, Slider, Ui};

use crate::app::action::Action;
use crate::app::map::Edit;
use crate::app::ui::{View, Wishes, style};
use crate::generate::Style;
use crate::grid::Grid;
use crate::language::tr;

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let (recipe, mut edit) = (&mut wishes.options.recipe, None);
    ui.horizontal(|ui| {
        ui.label(tr!("Size"));
        ui.add(DragValue::new(&mut recipe.size.0).range(1..=Grid::MAX_SIDE));
        ui.label("×");
        ui.add(DragValue::new(&mut recipe.size.1).range(1..=Grid::MAX_SIDE));
        let differs = recipe.size != (view.grid.width(), view.grid.height());
        if ui.add_enabled(differs, Button::new(tr!("Resize"))).clicked() {
            edit = Some(Edit::Resize);
        }
    });
    style::note(ui, tr!("Resizing keeps the drawing. A side may have up to 4096 cells."));
    style::section(ui, tr!("Generate a map of that size"));
    ui.horizontal_wrapped(|ui| {
        for &style in Style::ALL {
            let name = match style {
                Style::Maze => tr!("Maze"),
                Style::Division => tr!("Division"),
                Style::Caves => tr!("Caves"),
                Style::Rooms => tr!("Rooms"),
                Style::Scatter => tr!("Random walls"),
            };
            if ui.button(name).clicked() {
                edit = Some(Edit::Generate(style));
            }
        }
    });
    ui.horizontal(|ui| {
        ui.label(tr!("Seed"));
        ui.add(DragValue::new(&mut recipe.seed).range(0..=u32::MAX));
        if ui.button(tr!("Next seed")).clicked() {
            recipe.seed += 1;
        }
    });
    ui.add(Slider::new(&mut recipe.density, 0.0..=0.6).fixed_decimals(2).text(tr!("Random walls")));
    ui.checkbox(&mut recipe.terrain, tr!("With terrain costs"));
    style::note(
        ui,
        tr!("The same seed gives the same map on every machine. Ctrl+Z brings the last map back."),
    );
    wishes.actions.extend(edit.map(Action::Edit));
}
