//! Fonts, spacing and colours, and the small widgets that the panels share.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{self, Color32, Context, FontFamily, RichText, TextStyle, Ui, vec2};

use super::{RootUi, UiPass};
use crate::app::settings::Preferences;
use crate::app::view::shapes::colour;
use crate::language::FONT;
use crate::picture::Palette;
use crate::study::verdict::Verdict;

pub fn apply(
    root: Res<RootUi>,
    preferences: Res<Preferences>,
    mut pass: ResMut<UiPass>,
    mut is_installed: Local<bool>,
) {
    let context = root.ctx();
    context.set_theme(if preferences.dark { egui::Theme::Dark } else { egui::Theme::Light });
    context.set_zoom_factor(preferences.scale);
    pass.has_fonts = std::mem::replace(&mut is_installed, true);
    if !pass.has_fonts {
        install(context);
    }
}

fn install(context: &Context) {
    // Each font is tried before the one added before it. egui's own font is too thin for a projector, and its emoji
    // would stand in for Chinese punctuation.
    let latin = include_bytes!("../../../assets/fonts/NotoSans-subset.ttf");
    for (name, font) in [("Noto Sans SC", FONT), ("Noto Sans", latin)] {
        let families = [
            (FontFamily::Proportional, FontPriority::Highest),
            (FontFamily::Monospace, FontPriority::Lowest),
        ];
        let families = families.map(|(family, priority)| InsertFontFamily { family, priority });
        context.add_font(FontInsert::new(name, egui::FontData::from_static(font), families.into()));
    }
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 12.0),
            (TextStyle::Heading, 17.0),
        ] {
            style.text_styles.insert(text, egui::FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.interaction.selectable_labels = false;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        let visuals = &mut style.visuals;
        let palette = Palette::new(visuals.dark_mode, false);
        // A blinking cursor would need frames while the window sleeps.
        visuals.text_cursor.blink = false;
        visuals.widgets.noninteractive.fg_stroke.color = colour(palette.text);
        visuals.widgets.inactive.fg_stroke.color = colour(palette.text);
        visuals.weak_text_alpha = 0.8;
        if visuals.dark_mode {
            visuals.panel_fill = Color32::from_rgb(0x27, 0x2c, 0x36);
            visuals.window_fill = visuals.panel_fill;
            let resting = &mut visuals.widgets.inactive;
            resting.bg_fill = Color32::from_rgb(0x3d, 0x45, 0x54);
            resting.weak_bg_fill = resting.bg_fill;
        }
    });
    context.request_repaint();
}

/// A pane's letter, in its colour in the plot. The hues are Okabe and Ito's.
pub fn pane_letter(pane: usize) -> (&'static str, Color32) {
    let (letter, [r, g, b]) = [
        ("A", [0x1b, 0x8a, 0xd0]),
        ("B", [0xd5, 0x5e, 0x00]),
        ("C", [0x00, 0x9e, 0x73]),
        ("D", [0xcc, 0x59, 0xa7]),
    ][pane % 4];
    (letter, Color32::from_rgb(r, g, b))
}

pub fn section(ui: &mut Ui, title: String) {
    ui.add_space(6.0);
    ui.label(RichText::new(title).size(15.0).strong());
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap());
}

pub fn verdict(ui: &mut Ui, palette: &Palette, verdict: &Verdict) {
    ui.label(RichText::new(&verdict.headline).size(16.0).color(colour(palette.tone(verdict.tone))));
    if let Some(cause) = &verdict.cause {
        ui.label(cause);
    }
}

/// A small plot that only shows: it cannot be dragged or zoomed.
pub fn still_plot(ui: &Ui, id: &str) -> egui_plot::Plot<'static> {
    let plot = egui_plot::Plot::new(id).allow_drag(false).allow_zoom(false).allow_scroll(false);
    let plot = plot.allow_boxed_zoom(false).allow_axis_zoom_drag(false).show_x(false).show_y(false);
    plot.grid_color(ui.visuals().window_stroke.color)
}

/// Grid lines, each with its label, at those of `values` that are in view.
pub fn ticks(values: Vec<f64>) -> impl Fn(egui_plot::GridInput) -> Vec<egui_plot::GridMark> {
    move |egui_plot::GridInput { bounds: (low, high), .. }| {
        let shown = values.iter().filter(|value| (low..=high).contains(value));
        // egui_plot hides the labels of marks whose step is small on screen.
        shown.map(|&value| egui_plot::GridMark { value, step_size: 4.0 * (high - low) }).collect()
    }
}

/// A count with its thousands set apart.
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

pub fn duration(microseconds: f64) -> String {
    match microseconds {
        ..10.0 => format!("{microseconds:.1} µs"),
        10.0..1e3 => format!("{microseconds:.0} µs"),
        1e3..1e6 => format!("{:.1} ms", microseconds / 1e3),
        _ => format!("{:.1} s", microseconds / 1e6),
    }
}
