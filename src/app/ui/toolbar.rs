//! The tools, and the commonest changes to the whole map.

use bevy::prelude::*;
use bevy_egui::egui::{Button, DragValue, Margin, Panel, Ui};

use super::layout::{MARGIN, framed};
use super::{PanelOptions, RootUi, Tab};
use crate::app::character::{CharacterRequest, CharacterState};
use crate::app::document::{Document, Edit, GeneratorOptions};
use crate::app::settings::Editable;
use crate::app::tools::{Shape, Tool, ToolOptions};
use crate::app::view::{CameraRequest, Framing};
use crate::generate::Style;
use crate::language::tr;

pub fn show(
    mut root: ResMut<RootUi>,
    document: Res<Document>,
    character: Res<CharacterState>,
    mut tools: Editable<ToolOptions>,
    mut panels: Editable<PanelOptions>,
    mut generator: Editable<GeneratorOptions>,
    mut character_requests: MessageWriter<CharacterRequest>,
    mut edits: MessageWriter<Edit>,
    mut camera: MessageWriter<CameraRequest>,
) {
    let row = |ui: &mut Ui| {
        tools.edit(|options| tool_buttons(ui, &document, &mut options.tool));
        ui.separator();
        if ui.add(Button::new(Tool::Drive.name()).selected(character.is_driving())).clicked() {
            // From another tool, the button returns to sending the character by clicks.
            let drives = tools.tool != Tool::Drive;
            character_requests.write(CharacterRequest::SetDriving(drives));
            if drives {
                tools.edit(|options| options.tool = Tool::Drive);
                panels.edit(|panels| panels.tab = Tab::Drive);
            }
        }
        ui.separator();
        for (name, style) in [(tr!("Random walls"), Style::Scatter), (tr!("Maze"), Style::Maze)] {
            if ui.button(name).clicked() {
                generator.edit(|options| options.seed = options.seed.wrapping_add(1));
                panels.edit(|panels| panels.tab = Tab::Map);
                edits.write(Edit::Generate(style));
            }
        }
        if ui.button(tr!("Clear")).clicked() {
            edits.write(Edit::Clear);
        }
        if ui.button(tr!("Fit")).clicked() {
            camera.write(CameraRequest::SetFraming(Framing::Fit));
        }
        if tools.tool.paints() {
            ui.separator();
            tools.edit(|options| brush(ui, options));
        }
    };
    let panel = framed(Panel::top("tools"), &root, Margin { top: 5, ..MARGIN });
    panel.show(&mut root, |ui| ui.horizontal_wrapped(row));
}

fn tool_buttons(ui: &mut Ui, document: &Document, chosen: &mut Tool) {
    for (&tool, key) in Tool::WITH_KEYS.iter().zip(1..) {
        let refusal = tool.refusal(&document.setup().panes).map(|refusal| refusal.to_string());
        let button = ui
            .add_enabled(refusal.is_none(), Button::new(tool.name()).selected(*chosen == tool))
            .on_hover_text(tr!("Key: {0}", key))
            .on_disabled_hover_text(refusal.unwrap_or_default());
        if button.clicked() {
            *chosen = tool;
        }
    }
}

fn brush(ui: &mut Ui, options: &mut ToolOptions) {
    for shape in Shape::ALL {
        ui.selectable_value(&mut options.shape, shape, shape.name());
    }
    let width = DragValue::new(&mut options.width).range(1..=64).speed(0.1);
    ui.add_enabled(options.shape.has_width(), width.prefix(tr!("Size") + " "));
    if options.tool == Tool::Terrain {
        let cost = DragValue::new(&mut options.cost).range(2..=255).speed(0.1);
        ui.add(cost.prefix(tr!("Cost") + " "));
    }
}
