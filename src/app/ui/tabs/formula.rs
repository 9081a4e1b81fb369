//! The box for f, with its presets and its weight.

use bevy_egui::egui::{Grid, Id, Label, Slider, SliderClamping, TextEdit, Ui};

use crate::language::tr;
use crate::search::Formula;

pub fn show(ui: &mut Ui, formula: &mut Formula) {
    // What was typed stays in the box, typos and all, until the formula is set some other way.
    let id = Id::new("formula");
    let typed = ui
        .data(|data| data.get_temp::<(String, String)>(id))
        .filter(|(in_force, _)| *in_force == formula.to_string());
    let mut text = typed.map_or_else(|| formula.to_string(), |(_, text)| text);
    let mut chosen = None;
    let mut typo = None;
    Grid::new("f").min_col_width(76.0).show(ui, |ui| {
        let name = ui.label(tr!("Priority f"));
        let field = ui.add_sized(
            [190.0, 22.0],
            TextEdit::singleline(&mut text).id(id.with("box")).char_limit(300),
        );
        field.labelled_by(name.id).on_hover_text(tr!(
            "Any formula over g, h, dx and dy, with + - * /, min, max, abs and sqrt"
        ));
        if text != formula.to_string() {
            match text.parse() {
                Ok(parsed) => *formula = parsed,
                Err(error) => typo = Some(error.to_string()),
            }
        }
    });
    if let Some(typo) = typo {
        ui.colored_label(
            ui.visuals().error_fg_color,
            tr!("{0}. Still in force: {1}", typo, formula),
        );
    }
    ui.horizontal_wrapped(|ui| {
        let presets = [
            (Formula::SUM, tr!("sum")),
            (Formula::DISTANCE, tr!("distance only")),
            (Formula::DIFFERENCE, tr!("difference")),
        ];
        for (preset, name) in presets {
            if ui
                .selectable_label(formula.factors() == preset.factors(), name)
                .on_hover_text(preset.to_string())
                .clicked()
            {
                chosen = Some(preset);
            }
        }
    });
    ui.horizontal(|ui| {
        let mut weight = formula.weight().unwrap_or(1.0).clamp(0.0, 5.0);
        let name = ui.add_sized([76.0, 18.0], Label::new("g + w·h"));
        ui.spacing_mut().slider_width = 130.0;
        let slider =
            Slider::new(&mut weight, 0.0..=5.0).max_decimals(2).clamping(SliderClamping::Edits);
        if ui.add(slider).labelled_by(name.id).changed() {
            chosen = Some(Formula::weighted((weight * 100.0).round() / 100.0));
        }
    });
    if let Some(chosen) = chosen {
        text = chosen.to_string();
        *formula = chosen;
    }
    ui.data_mut(|data| data.insert_temp(id, (formula.to_string(), text)));
}
