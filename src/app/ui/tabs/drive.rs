//! The character's controls, fog and the crowd.

use bevy_egui::egui::{Button, Slider, Ui};

use crate::app::action::Action;
use crate::app::drive::Order;
use crate::app::ui::{View, Wishes, style};
use crate::grid::short_number;
use crate::language::tr;

const LARGEST_CROWD: usize = 5000;

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let (options, drive, mut order) = (&mut wishes.options, view.drive, None);
    let mut drives = options.drives;
    ui.checkbox(&mut drives, tr!("Drive the character"));
    options.set_driving(drives);
    ui.vertical(|ui| {
        ui.set_min_height(34.0);
        if let Some((walked, best)) = drive.walked.zip(drive.best()) {
            ui.strong(tr!(
                "Arrived: it walked {0}, and the best by grid moves is {1}.",
                short_number(walked),
                best
            ));
        } else {
            style::note(ui, tr!("Click where it should go, or steer it with the arrow keys."));
        }
    });
    ui.horizontal(|ui| {
        if ui
            .button(if drive.is_walking(options) { tr!("Pause the walk") } else { tr!("Walk") })
            .clicked()
        {
            order = Some(Order::WalkOrPause);
        }
        if ui.button(tr!("Return to start")).clicked() {
            order = Some(Order::Return);
        }
    });
    let speed =
        Slider::new(&mut options.walking_speed, 0.5..=500.0).logarithmic(true).max_decimals(1);
    ui.add(speed.text(tr!("cells a second")));
    ui.checkbox(&mut options.follows, tr!("The camera follows it"));

    style::section(ui, tr!("Fog"));
    if ui.checkbox(&mut options.fog, tr!("It knows only what it has seen")).changed() && options.fog
    {
        options.set_driving(true);
    }
    style::note(
        ui,
        tr!(
            "It takes the rest for floor, and plans again at each surprise. D* Lite repairs its last search instead."
        ),
    );

    style::section(ui, tr!("Crowd"));
    ui.add(
        Slider::new(&mut options.crowd, 1..=LARGEST_CROWD).logarithmic(true).text(tr!("walkers")),
    );
    ui.horizontal(|ui| {
        if ui.button(tr!("Release")).clicked() {
            order = Some(Order::Crowd(options.crowd));
        }
        if ui.add_enabled(!view.crowd.is_empty(), Button::new(tr!("Remove"))).clicked() {
            order = Some(Order::Crowd(0));
        }
        if !view.crowd.is_empty() {
            ui.label(tr!("{0} on their way", view.crowd.len()));
        }
    });
    ui.checkbox(&mut options.arrows, tr!("Show the flow field"));
    style::note(ui, tr!("All follow one flow field to the goal. They do not avoid each other."));
    wishes.actions.extend(order.map(Action::Drive));
}
