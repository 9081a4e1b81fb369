//! The character's controls, fog and the crowd.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Slider, Ui};

use super::{Tab, scrolled};
use crate::app::character::{
    CharacterOptions, CharacterRequest, CharacterState, CrowdMember, Trip,
};
use crate::app::settings::Editable;
use crate::app::ui::{SideUi, style};
use crate::app::view::{CameraRequest, Framing, MapCamera};
use crate::grid::short_number;
use crate::language::tr;

const LARGEST_CROWD: usize = 5000;

pub fn show(
    mut side: ResMut<SideUi>,
    state: Res<CharacterState>,
    trip: Res<Trip>,
    camera: Res<MapCamera>,
    crowd: Query<(), With<CrowdMember>>,
    mut options: Editable<CharacterOptions>,
    mut character_requests: MessageWriter<CharacterRequest>,
    mut camera_requests: MessageWriter<CameraRequest>,
) {
    scrolled(&mut side, Tab::Drive, |ui| {
        let driving = toggle(ui, state.is_driving(), tr!("Drive the character"));
        character_requests.write_batch(driving.map(CharacterRequest::SetDriving));
        trip_summary(ui, &trip);
        ui.horizontal(|ui| {
            let name = if state.is_walking() { tr!("Pause the walk") } else { tr!("Walk") };
            if ui.button(name).clicked() {
                character_requests.write(CharacterRequest::WalkOrPause);
            }
            if ui.button(tr!("Return to start")).clicked() {
                character_requests.write(CharacterRequest::ReturnToStart);
            }
        });
        options.edit(|options| {
            let speed =
                Slider::new(&mut options.speed, 0.5..=500.0).logarithmic(true).max_decimals(1);
            ui.add(speed.text(tr!("cells a second")));
        });
        let follows = camera.framing == Framing::FollowCharacter;
        if let Some(follows) = toggle(ui, follows, tr!("The camera follows it")) {
            let framing = if follows { Framing::FollowCharacter } else { Framing::Manual };
            camera_requests.write(CameraRequest::SetFraming(framing));
        }

        style::section(ui, tr!("Fog"));
        let fog = toggle(ui, state.has_fog(), tr!("It knows only what it has seen"));
        character_requests.write_batch(fog.map(CharacterRequest::SetFog));
        let about_fog = tr!(
            "It takes the rest for floor, and plans again at each surprise. D* Lite repairs its last search instead."
        );
        style::note(ui, about_fog);

        style::section(ui, tr!("Crowd"));
        let size = options.edit(|options| crowd_controls(ui, options, crowd.count()));
        character_requests.write_batch(size.map(CharacterRequest::ReleaseCrowd));
    });
}

/// A checkbox that returns its new value when it is clicked.
fn toggle(ui: &mut Ui, mut is_on: bool, name: String) -> Option<bool> {
    ui.checkbox(&mut is_on, name).changed().then_some(is_on)
}

fn trip_summary(ui: &mut Ui, trip: &Trip) {
    ui.vertical(|ui| {
        ui.set_min_height(34.0);
        if let Some((walked, best)) = trip.costs() {
            let walked = short_number(walked);
            ui.strong(tr!(
                "Arrived: it walked {0}, and the best by grid moves is {1}.",
                walked,
                best
            ));
        } else {
            style::note(ui, tr!("Click where it should go, or steer it with the arrow keys."));
        }
    });
}

/// Returns the size of the crowd that the user asks for.
fn crowd_controls(ui: &mut Ui, options: &mut CharacterOptions, walking: usize) -> Option<usize> {
    let slider = Slider::new(&mut options.crowd_size, 1..=LARGEST_CROWD).logarithmic(true);
    ui.add(slider.text(tr!("walkers")));
    let mut size = None;
    ui.horizontal(|ui| {
        if ui.button(tr!("Release")).clicked() {
            size = Some(options.crowd_size);
        }
        if ui.add_enabled(walking > 0, Button::new(tr!("Remove"))).clicked() {
            size = Some(0);
        }
        if walking > 0 {
            ui.label(tr!("{0} on their way", walking));
        }
    });
    ui.checkbox(&mut options.crowd_avoids, tr!("They avoid each other"));
    ui.checkbox(&mut options.shows_flow_field, tr!("Show the flow field"));
    style::note(ui, tr!("All follow one flow field to the goal."));
    size
}
