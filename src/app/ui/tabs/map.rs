//! The size of the map, and the generators.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{Button, DragValue, Slider, Ui};

use super::{Tab, scrolled};
use crate::app::document::{Document, Edit, GeneratorOptions};
use crate::app::settings::Editable;
use crate::app::ui::{SideUi, style};
use crate::generate::Style;
use crate::grid::Grid;
use crate::language::tr;

pub fn show(
    mut side: ResMut<SideUi>,
    document: Res<Document>,
    mut options: Editable<GeneratorOptions>,
    mut edits: MessageWriter<Edit>,
) {
    scrolled(&mut side, Tab::Map, |ui| {
        edits.write_batch(options.edit(|options| controls(ui, options, document.size())));
    });
}

/// Returns the edit that the user asks for.
fn controls(ui: &mut Ui, options: &mut GeneratorOptions, map_size: (u32, u32)) -> Option<Edit> {
    let mut edit = None;
    ui.horizontal(|ui| {
        ui.label(tr!("Size"));
        ui.add(DragValue::new(&mut options.size.0).range(1..=Grid::MAX_SIDE));
        ui.label("×");
        ui.add(DragValue::new(&mut options.size.1).range(1..=Grid::MAX_SIDE));
        let differs = options.size != map_size;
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
        ui.add(DragValue::new(&mut options.seed).range(0..=u32::MAX));
        if ui.button(tr!("Next seed")).clicked() {
            options.seed += 1;
        }
    });
    ui.add(
        Slider::new(&mut options.density, 0.0..=0.6).fixed_decimals(2).text(tr!("Random walls")),
    );
    ui.checkbox(&mut options.terrain, tr!("With terrain costs"));
    style::note(
        ui,
        tr!("The same seed gives the same map on every machine. Ctrl+Z brings the last map back."),
    );
    edit
}
