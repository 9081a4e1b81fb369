//! Cards, folds and pop-ups.

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{
    Align2, FontId, Frame, Id, Popup, PopupCloseBehavior, Rect, RectAlign, Response, ScrollArea,
    Sense, TextStyle, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::outline_if_focused;
use crate::app::ui::Screen;
use crate::app::ui::fonts::icons::regular as icon;
use crate::app::ui::theme::{self, CARD_RADIUS};
use crate::app::view::shapes::colour;

/// What a pop-up leaves free at the window's edges, with its own margin.
const POPUP_MARGIN: f32 = 30.0;
/// A fold that is opened scrolls until so much of it is in view.
const REVEALED_HEIGHT: f32 = 300.0;

/// The frame of the tools and of the playback.
pub fn bar(ui: &Ui) -> Frame {
    let margin = if Screen::of(ui.ctx()) == Screen::Large { 6 } else { 3 };
    let visuals = ui.visuals();
    Frame::new()
        .fill(visuals.panel_fill)
        .stroke(visuals.window_stroke)
        .corner_radius(CARD_RADIUS)
        .inner_margin(margin)
}

pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    filling_card(ui, Frame::new().fill(colour(theme::palette(ui).control)), contents)
}

/// A card that can hold controls.
pub fn outlined_card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    filling_card(ui, Frame::new().stroke(ui.visuals().window_stroke), contents)
}

fn filling_card<R>(ui: &mut Ui, frame: Frame, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let margin = if Screen::of(ui.ctx()) == Screen::Short { 9 } else { 13 };
    let fill = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    };
    frame.corner_radius(CARD_RADIUS).inner_margin(margin).show(ui, fill).inner
}

/// A line that opens and closes its contents. Folds with the same `id` open together.
pub fn fold<R>(
    ui: &mut Ui,
    name: String,
    id: Id,
    begins_open: bool,
    contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, begins_open);
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    let (area, response) = ui.allocate_exact_size(size, Sense::click());
    if response.clicked() {
        state.toggle(ui);
    }
    state.store(ui.ctx());
    let is_open = state.is_open();
    response.widget_info(|| {
        WidgetInfo::selected(WidgetType::CollapsingHeader, ui.is_enabled(), is_open, &name)
    });
    let palette = theme::palette(ui);
    let ink = colour(if is_open || response.hovered() { palette.text } else { palette.quiet_text });
    let caret = if is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
    let painter = ui.painter();
    painter.text(area.left_center(), Align2::LEFT_CENTER, caret, FontId::proportional(16.0), ink);
    let font = TextStyle::Body.resolve(ui.style());
    painter.text(area.left_center() + vec2(24.0, 0.0), Align2::LEFT_CENTER, &name, font, ink);
    outline_if_focused(ui, &response);
    let body = is_open.then(|| ui.push_id(id, contents))?;
    if response.clicked() {
        let wanted = area.union(body.response.rect);
        let bottom =
            wanted.bottom().min(wanted.top() + REVEALED_HEIGHT.min(ui.clip_rect().height() - 24.0));
        ui.scroll_to_rect(Rect::from_min_max(wanted.min, pos2(wanted.right(), bottom)), None);
    }
    Some(body.inner)
}

/// Opens beside `button` when that is clicked, and scrolls if the window is too low for it.
/// A click inside closes it only by `Ui::close`.
pub fn popup<R>(
    button: &Response,
    id: Id,
    (align, width): (RectAlign, f32),
    contents: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let room =
        (button.ctx.content_rect().size() - vec2(POPUP_MARGIN, POPUP_MARGIN)).max(vec2(40.0, 40.0));
    let popup = Popup::from_toggle_button_response(button).id(id).align(align).gap(6.0);
    let scrolled = |ui: &mut Ui| {
        ui.set_width(width.min(room.x));
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical()
            .max_height(room.y)
            .min_scrolled_height(room.y)
            .show(ui, contents)
            .inner
    };
    Some(popup.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(scrolled)?.inner)
}
