//! Play, step, speed and the timeline.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Margin, Panel, Slider, SliderClamping, Ui, WidgetInfo};

use super::layout::{MARGIN, framed};
use super::{RootUi, style};
use crate::app::character::{CharacterRequest, CharacterState};
use crate::app::playback::{END, PlaybackRequest, Speed, Timeline};
use crate::app::settings::Editable;
use crate::language::tr;

/// Expansions a second.
const SPEEDS: [f64; 14] = [
    Speed::SLOWEST,
    Speed::SLOW,
    2.0,
    5.0,
    10.0,
    20.0,
    40.0,
    Speed::USUAL,
    400.0,
    2e3,
    1e4,
    5e4,
    3e5,
    f64::INFINITY,
];

/// What the playback buttons and their keys share.
#[derive(SystemParam)]
pub struct PlaybackControls<'w> {
    timeline: Res<'w, Timeline>,
    state: Res<'w, CharacterState>,
    playback: MessageWriter<'w, PlaybackRequest>,
    pub character: MessageWriter<'w, CharacterRequest>,
}

impl PlaybackControls<'_> {
    /// While driving, once the search has finished, Play walks or pauses the character.
    pub fn send(&mut self, request: PlaybackRequest) {
        let is_play = matches!(request, PlaybackRequest::PlayOrPause);
        if is_play && self.timeline.is_finished && self.state.is_driving() {
            self.character.write(CharacterRequest::WalkOrPause);
        } else {
            self.playback.write(request);
        }
    }
}

pub fn show(mut root: ResMut<RootUi>, mut controls: PlaybackControls, mut speed: Editable<Speed>) {
    let row = |ui: &mut Ui| {
        buttons(ui, &mut controls);
        speed.edit(|speed| speed_slider(ui, &mut speed.expansions_per_second));
        ui.separator();
        timeline_slider(ui, &mut controls);
    };
    let panel = framed(Panel::bottom("transport"), &root, Margin { bottom: 5, ..MARGIN });
    panel.show(&mut root, |ui| ui.horizontal_wrapped(row));
}

fn buttons(ui: &mut Ui, controls: &mut PlaybackControls) {
    let Timeline { target, is_playing, is_finished, .. } = *controls.timeline;
    let play =
        if is_playing { format!("⏸ {}", tr!("Pause")) } else { format!("▶ {}", tr!("Play")) };
    let buttons = [
        (tr!("Reset"), "R", target > 0, PlaybackRequest::Reset),
        (tr!("Back"), ",", target > 0, PlaybackRequest::StepBack),
        (play, "Space", true, PlaybackRequest::PlayOrPause),
        (tr!("Step"), ".", !is_finished, PlaybackRequest::StepForward),
        (tr!("Finish"), "Enter", !is_finished, PlaybackRequest::Finish),
    ];
    for (name, key, is_possible, request) in buttons {
        let is_main = matches!(request, PlaybackRequest::PlayOrPause);
        let size = egui::vec2(if is_main { 74.0 } else { 0.0 }, 24.0);
        let button = Button::new(name).selected(is_main).min_size(size);
        if ui.add_enabled(is_possible, button).on_hover_text(tr!("Key: {0}", key)).clicked() {
            controls.send(request);
        }
    }
}

fn speed_slider(ui: &mut Ui, speed: &mut f64) {
    let mut notch = SPEEDS.partition_point(|notch| notch < speed);
    ui.label(tr!("Speed"));
    ui.spacing_mut().slider_width = 84.0;
    if ui.add(Slider::new(&mut notch, 0..=SPEEDS.len() - 1).show_value(false)).changed() {
        *speed = SPEEDS[notch];
    }
    let text = match *speed {
        f64::INFINITY => tr!("fastest"),
        ..1e4 => tr!("{0}/s", speed),
        _ => tr!("{0}/s", format!("{}k", *speed / 1e3)),
    };
    ui.add_sized([46.0, 20.0], egui::Label::new(text));
}

fn timeline_slider(ui: &mut Ui, controls: &mut PlaybackControls) {
    let Timeline { target, shown, length, is_playing, .. } = *controls.timeline;
    let length = length.max(shown);
    let mut step = if is_playing || target == END { shown } else { target.min(length) };
    let counter_width = 2.0 * 8.0 * style::count(length).len() as f32 + 30.0;
    ui.spacing_mut().slider_width = (ui.available_size_before_wrap().x - counter_width).max(80.0);
    let slider = Slider::new(&mut step, 0..=length.max(1)).show_value(false).smart_aim(false);
    let slider = ui.add(slider.trailing_fill(true).clamping(SliderClamping::Edits));
    slider.widget_info(|| WidgetInfo::slider(true, step as f64, tr!("Timeline")));
    if slider.changed() {
        controls.send(PlaybackRequest::Seek(if step >= length { END } else { step }));
    }
    ui.label(format!("{} / {}", style::count(shown), style::count(length)));
}
