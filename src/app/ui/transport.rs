//! Play, step, speed and the timeline.

use bevy_egui::egui::{Button, Slider, SliderClamping, Ui, WidgetInfo, vec2};

use super::{View, Wishes, style};
use crate::app::action::Action;
use crate::app::options::Options;
use crate::app::runs::{END, Transport};
use crate::language::tr;

/// Expansions a second.
const SPEEDS: [f64; 14] = [
    Options::SLOWEST,
    Options::SLOW,
    2.0,
    5.0,
    10.0,
    20.0,
    40.0,
    Options::USUAL_SPEED,
    400.0,
    2e3,
    1e4,
    5e4,
    3e5,
    f64::INFINITY,
];

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let timeline = view.timeline;
    let has_begun = timeline.position > 0;
    let play = if timeline.playing {
        format!("⏸ {}", tr!("Pause"))
    } else {
        format!("▶ {}", tr!("Play"))
    };
    let buttons = [
        (tr!("Reset"), "R", has_begun, Transport::Reset),
        (tr!("Back"), ",", has_begun, Transport::Back),
        (play, "Space", true, Transport::PlayOrPause),
        (tr!("Step"), ".", !timeline.is_finished, Transport::Forward),
        (tr!("Finish"), "Enter", !timeline.is_finished, Transport::Finish),
    ];
    ui.horizontal_wrapped(|ui| {
        for (name, key, is_possible, transport) in buttons {
            let is_main = matches!(transport, Transport::PlayOrPause);
            let button = Button::new(name)
                .selected(is_main)
                .min_size(vec2(if is_main { 74.0 } else { 0.0 }, 24.0));
            if ui.add_enabled(is_possible, button).on_hover_text(tr!("Key: {0}", key)).clicked() {
                wishes.ask(Action::Transport(transport));
            }
        }
        speed(ui, &mut wishes.options.speed);
        ui.separator();
        steps(ui, view, wishes);
    });
}

fn speed(ui: &mut Ui, speed: &mut f64) {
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
    ui.add_sized([46.0, 20.0], bevy_egui::egui::Label::new(text));
}

fn steps(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let timeline = view.timeline;
    let length = timeline.length.max(timeline.shown);
    let is_catching_up = timeline.playing || timeline.position == END;
    let mut step = if is_catching_up { timeline.shown } else { timeline.position.min(length) };
    let counter = 2.0 * 8.0 * style::count(length).len() as f32 + 30.0;
    ui.spacing_mut().slider_width = (ui.available_size_before_wrap().x - counter).max(80.0);
    let slider = Slider::new(&mut step, 0..=length.max(1)).show_value(false).smart_aim(false);
    let slider = ui.add(slider.trailing_fill(true).clamping(SliderClamping::Edits));
    slider.widget_info(|| WidgetInfo::slider(true, step as f64, tr!("Timeline")));
    if slider.changed() {
        wishes.ask(Action::Transport(Transport::Seek(if step >= length { END } else { step })));
    }
    ui.label(format!("{} / {}", style::count(timeline.shown), style::count(length)));
}
