//! Widgets that choose a value.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    Align, Align2, Atom, Button, EventFilter, FontId, Key, Margin, Rect, RectAlign, Response,
    RichText, Sense, TextEdit, TextStyle, Ui, WidgetInfo, WidgetType, lerp, pos2, remap_clamp,
    vec2,
};

use super::{outline_if_focused, popup, strong};
use crate::app::ui::Screen;
use crate::app::ui::fonts::icons::regular as icon;
use crate::app::ui::theme::{self, RADIUS, semibold};
use crate::app::view::shapes::colour;

/// One choice of a [`segmented`] control.
#[derive(Default)]
pub struct Segment {
    pub name: String,
    /// What it shows, if not its name.
    pub text: Option<String>,
    /// The size of that text, if not the usual one.
    pub text_size: Option<f32>,
    pub tooltip: Option<String>,
    pub is_disabled: bool,
}

impl From<String> for Segment {
    fn from(name: String) -> Self {
        Self { name, ..Self::default() }
    }
}

/// Choices side by side, across all the width there is. Returns the one that was clicked.
pub fn segmented<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: T,
    choices: impl IntoIterator<Item = (T, impl Into<Segment>)>,
) -> Option<T> {
    let choices: Vec<(T, Segment)> =
        choices.into_iter().map(|(value, it)| (value, it.into())).collect();
    let palette = theme::palette(ui);
    let (id, whole) =
        ui.allocate_space(vec2(ui.available_width(), Screen::of(ui.ctx()).icon_size()));
    ui.painter().rect_filled(whole, RADIUS + 2, colour(palette.control));
    let size = TextStyle::Body.resolve(ui.style()).size;
    let text_of = |segment: &Segment| segment.text.clone().unwrap_or_else(|| segment.name.clone());
    let width_of = |(_, segment): &(T, Segment)| {
        ui.painter()
            .layout_no_wrap(
                text_of(segment),
                semibold(segment.text_size.unwrap_or(size)),
                colour(palette.text),
            )
            .size()
            .x
    };
    // A short word gets more room, so that a finger can hit it.
    let least = whole.height() * 0.75;
    let widths: Vec<f32> = choices.iter().map(|choice| width_of(choice).max(least)).collect();
    let padding = (whole.width() - widths.iter().sum::<f32>()) / widths.len() as f32;
    let mut left = whole.left();
    let mut clicked = None;
    for (number, ((value, segment), width)) in choices.iter().zip(widths).enumerate() {
        let area = Rect::from_x_y_ranges(left..=left + width + padding, whole.y_range());
        left = area.right();
        let is_current = *value == current;
        let is_enabled = ui.is_enabled() && !segment.is_disabled;
        let mut response = ui.interact(area, id.with(number), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::RadioButton, is_enabled, is_current, &segment.name)
        });
        if is_current {
            ui.painter().rect_filled(area.shrink(3.0), RADIUS - 1, colour(palette.panel));
        }
        let size = segment.text_size.unwrap_or(size);
        let font = if is_current { semibold(size) } else { FontId::proportional(size) };
        let ink = match () {
            () if segment.is_disabled => palette.quiet_text.mix(palette.control, 0.5),
            () if is_current || response.hovered() => palette.text,
            () => palette.quiet_text,
        };
        ui.painter().text(
            area.center(),
            Align2::CENTER_CENTER,
            text_of(segment),
            font,
            colour(ink),
        );
        outline_if_focused(ui, &response);
        if let Some(tooltip) = &segment.tooltip {
            response = response.on_hover_text(tooltip);
        }
        clicked = clicked.or((response.clicked() && is_enabled).then_some(*value));
    }
    clicked
}

/// Shows the `current` choice, and on a click the `rows` of all.
pub fn dropdown(ui: &mut Ui, name: &str, current: &str, rows: impl FnOnce(&mut Ui)) -> Response {
    let caret = RichText::new(icon::CARET_DOWN).size(16.0);
    let size = vec2(ui.available_width(), Screen::of(ui.ctx()).icon_size());
    let button =
        ui.add(Button::new((strong(ui, current), Atom::grow(), caret)).truncate().min_size(size));
    button.widget_info(|| WidgetInfo {
        current_text_value: Some(current.to_owned()),
        ..WidgetInfo::labeled(WidgetType::ComboBox, ui.is_enabled(), name)
    });
    let width = (button.rect.width() - 18.0).max(220.0);
    popup(&button, button.id.with("rows"), (RectAlign::BOTTOM_START, width), rows);
    button
}

pub fn text_field<'t>(ui: &Ui, text: &'t mut String) -> TextEdit<'t> {
    let field =
        TextEdit::singleline(text).desired_width(f32::INFINITY).vertical_align(Align::Center);
    field.margin(Margin::symmetric(12, 4)).min_size(vec2(0.0, Screen::of(ui.ctx()).icon_size()))
}

/// A line of text with a switch at its end.
pub fn switch(ui: &mut Ui, is_on: &mut bool, name: String) -> Response {
    let palette = theme::palette(ui);
    let font = TextStyle::Body.resolve(ui.style());
    let text = ui.painter().layout(name, font, colour(palette.text), ui.available_width() - 44.0);
    let size = vec2(ui.available_width(), text.size().y.max(ui.spacing().interact_size.y));
    let (area, mut response) = ui.allocate_exact_size(size, Sense::click());
    if response.clicked() {
        *is_on = !*is_on;
        response.mark_changed();
    }
    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), *is_on, text.text())
    });
    let track = Align2::RIGHT_CENTER.align_size_within_rect(vec2(34.0, 20.0), area);
    let along = ui.ctx().animate_bool(response.id, *is_on);
    let knob = pos2(lerp(track.left() + 10.0..=track.right() - 10.0, along), track.center().y);
    let painter = ui.painter();
    painter.rect_filled(track, 10.0, colour(palette.border.mix(palette.accent, along)));
    painter.circle_filled(knob, 7.0, colour(palette.quiet_text.mix(palette.panel, along)));
    painter.galley(area.left_center() - vec2(0.0, text.size().y / 2.0), text, colour(palette.text));
    outline_if_focused(ui, &response);
    response
}

/// A slider across all the width there is, which stops at multiples of `step`.
pub fn slider(
    ui: &mut Ui,
    name: &str,
    value: &mut f64,
    range: RangeInclusive<f64>,
    step: f64,
) -> Response {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let (area, mut response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let ends = f64::from(area.left() + 8.0)
        ..=f64::from(area.right() - 8.0).max(f64::from(area.left() + 9.0));
    let mut wanted = response
        .interact_pointer_pos()
        .map(|at| remap_clamp(at.x.into(), ends.clone(), range.clone()));
    if response.has_focus() {
        let arrows = EventFilter { horizontal_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let presses = |key| ui.input(|input| input.num_presses(key)) as f64;
        let steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
        wanted = wanted.or((steps != 0.0).then_some(*value + steps * step));
    }
    if let Some(wanted) = wanted {
        *value = ((wanted / step).round() * step).clamp(*range.start(), *range.end());
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), *value, name));
    let palette = theme::palette(ui);
    let knob = pos2(remap_clamp(*value, range, ends) as f32, area.center().y);
    let track = Rect::from_center_size(area.center(), vec2(area.width() - 10.0, 6.0));
    ui.painter().rect_filled(track, 3.0, colour(palette.border));
    ui.painter().rect_filled(track.with_max_x(knob.x), 3.0, colour(palette.accent));
    ui.painter().circle_filled(
        knob,
        if response.hovered() { 8.0 } else { 6.5 },
        colour(palette.accent),
    );
    outline_if_focused(ui, &response);
    response
}

/// A slider on which each tenfold rise takes the same room. Its values have two significant figures.
pub fn logarithmic_slider(
    ui: &mut Ui,
    name: &str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Option<f64> {
    let mut power = value.log10();
    let response = slider(ui, name, &mut power, range.start().log10()..=range.end().log10(), 0.05);
    response.widget_info(|| WidgetInfo::slider(ui.is_enabled(), value, name));
    let unit = 10_f64.powf(power.floor() - 1.0);
    response.changed().then(|| (10_f64.powf(power) / unit).round() * unit)
}
