//! The tools, and the commonest changes to the whole map.

use bevy_egui::egui::{Button, DragValue, Ui};

use super::{View, Wishes};
use crate::app::action::Action;
use crate::app::map::Edit;
use crate::app::options::{Options, Shape, Tab, Tool};
use crate::generate::Style;
use crate::language::tr;
use crate::search::{Algorithm, Refusal};

/// In the order of their keys.
pub const TOOLS: [Tool; 7] =
    [Tool::Wall, Tool::Terrain, Tool::Erase, Tool::Start, Tool::Goal, Tool::Inspect, Tool::Pan];

fn name(tool: Tool) -> String {
    match tool {
        Tool::Wall => tr!("Wall"),
        Tool::Terrain => tr!("Terrain"),
        Tool::Erase => tr!("Erase"),
        Tool::Start => tr!("Start"),
        Tool::Goal => tr!("Goal"),
        Tool::Inspect => tr!("Inspect"),
        Tool::Pan => tr!("Pan"),
        Tool::Go => tr!("Drive"),
    }
}

pub fn hint(options: &Options) -> String {
    match options.tool {
        Tool::Wall => tr!(
            "Drag to draw walls, right-drag to erase, drag the start or the goal. Press Space to search."
        ),
        Tool::Terrain => tr!("Drag to paint ground that costs more to enter. Right-drag to erase."),
        Tool::Erase => tr!("Drag to erase walls and terrain."),
        Tool::Start => tr!("Click to place the start."),
        Tool::Goal => tr!("Click to place the goal."),
        Tool::Inspect if options.quiz => tr!("Click the cell that you think is expanded next."),
        Tool::Inspect => tr!("Click a cell to run the search until it is expanded."),
        Tool::Pan => tr!("Drag to move the map. The wheel zooms."),
        Tool::Go => tr!(
            "Click to send the character, Shift-click to add a waypoint, drag to draw walls. Arrow keys steer."
        ),
    }
}

/// Why a tool cannot be used with the algorithms on screen.
pub fn refusal(view: &View, tool: Tool) -> Option<Refusal> {
    let mut algorithms = view.document.setup().panes.iter().map(|pane| pane.algorithm);
    let needs_plain_floor =
        algorithms.find(|algorithm| matches!(algorithm, Algorithm::JumpPoint | Algorithm::Theta));
    needs_plain_floor.filter(|_| tool == Tool::Terrain).map(Refusal::TerrainCosts)
}

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    ui.horizontal_wrapped(|ui| {
        let options = &mut wishes.options;
        for (tool, key) in TOOLS.into_iter().zip(1..) {
            let refusal = refusal(view, tool).map(|error| error.to_string());
            let button = ui.add_enabled(
                refusal.is_none(),
                Button::new(name(tool)).selected(options.tool == tool),
            );
            if button
                .on_hover_text(tr!("Key: {0}", key))
                .on_disabled_hover_text(refusal.unwrap_or_default())
                .clicked()
            {
                options.tool = tool;
            }
        }
        ui.separator();
        if ui.add(Button::new(name(Tool::Go)).selected(options.drives)).clicked() {
            // From another tool, the button goes back to clicking the character about.
            options.set_driving(options.tool != Tool::Go);
            if options.drives {
                (options.tool, options.tab) = (Tool::Go, Tab::Drive);
            }
        }
        ui.separator();
        for (name, style) in [(tr!("Random walls"), Style::Scatter), (tr!("Maze"), Style::Maze)] {
            if ui.button(name).clicked() {
                wishes.options.recipe.seed = wishes.options.recipe.seed.wrapping_add(1);
                wishes.options.tab = Tab::Map;
                wishes.ask(Action::Edit(Edit::Generate(style)));
            }
        }
        if ui.button(tr!("Clear")).clicked() {
            wishes.ask(Action::Edit(Edit::Clear));
        }
        if ui.button(tr!("Fit")).clicked() {
            wishes.ask(Action::Fit);
        }
        if matches!(wishes.options.tool, Tool::Wall | Tool::Terrain | Tool::Erase) {
            ui.separator();
            brush(ui, &mut wishes.options);
        }
    });
}

fn brush(ui: &mut Ui, options: &mut Options) {
    let shapes = [
        (Shape::Brush, tr!("Brush")),
        (Shape::Line, tr!("Line")),
        (Shape::Rectangle, tr!("Rectangle")),
        (Shape::Fill, tr!("Fill")),
    ];
    for (shape, name) in shapes {
        ui.selectable_value(&mut options.shape, shape, name);
    }
    let has_width = matches!(options.shape, Shape::Brush | Shape::Line);
    ui.add_enabled(
        has_width,
        DragValue::new(&mut options.brush).range(1..=64).speed(0.1).prefix(tr!("Size") + " "),
    );
    if options.tool == Tool::Terrain {
        ui.add(
            DragValue::new(&mut options.cost).range(2..=255).speed(0.1).prefix(tr!("Cost") + " "),
        );
    }
}
