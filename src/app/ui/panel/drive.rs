//! The character's controls, fog and the crowd.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Query, Res, With};
use bevy_egui::egui::{Button, Id, Ui};

use crate::app::character::{
    CharacterOptions, CharacterRequest, CharacterState, CrowdMember, Trip,
};
use crate::app::settings::Editable;
use crate::app::ui::{Screen, widgets};
use crate::app::view::{CameraRequest, Framing, MapCamera};
use crate::grid::short_number;
use crate::language::tr;

const LARGEST_CROWD: f64 = 5000.0;

#[derive(SystemParam)]
pub struct Drive<'w, 's> {
    state: Res<'w, CharacterState>,
    trip: Res<'w, Trip>,
    camera: Res<'w, MapCamera>,
    crowd: Query<'w, 's, (), With<CrowdMember>>,
    options: Editable<'w, CharacterOptions>,
    requests: MessageWriter<'w, CharacterRequest>,
    camera_requests: MessageWriter<'w, CameraRequest>,
}

pub fn drive_hint(screen: Screen) -> String {
    match screen {
        Screen::Narrow => tr!("Tap where it should go."),
        Screen::Short | Screen::Large => {
            tr!("Click where it should go, or steer it with the arrow keys.")
        }
    }
}

pub fn trip_summary(trip: &Trip) -> Option<String> {
    let (walked, best) = trip.costs()?;
    Some(tr!(
        "Arrived: it walked {0}, and the best by grid moves is {1}.",
        short_number(walked),
        best
    ))
}

impl Drive<'_, '_> {
    pub fn trip(&mut self, ui: &mut Ui) {
        ui.vertical(|ui| {
            // Two lines, so that the buttons stay in place. A sheet has no room for that.
            ui.set_min_height(if Screen::of(ui.ctx()) == Screen::Narrow { 0.0 } else { 36.0 });
            if let Some(summary) = trip_summary(&self.trip) {
                ui.label(widgets::strong(ui, summary));
            } else if self.state.is_driving() {
                ui.label(drive_hint(Screen::of(ui.ctx())));
            }
        });
        ui.horizontal_wrapped(|ui| {
            let name = if self.state.is_on_its_way() { tr!("Pause the walk") } else { tr!("Walk") };
            if ui.button(name).clicked() {
                self.requests.write(CharacterRequest::WalkOrPause);
            }
            if ui.button(tr!("Return to start")).clicked() {
                self.requests.write(CharacterRequest::ReturnToStart);
            }
        });
    }

    pub fn options(&mut self, ui: &mut Ui) {
        let speed = f64::from(self.options.speed);
        let slider =
            |ui: &mut Ui, name: &str| widgets::logarithmic_slider(ui, name, speed, 0.5..=500.0);
        if let Some(speed) =
            widgets::field(ui, tr!("Walks {0} cells a second", short_number(speed)), slider)
        {
            self.options.edit(|options| options.speed = speed as f32);
        }
        let mut follows = self.camera.framing == Framing::FollowCharacter;
        if widgets::switch(ui, &mut follows, tr!("The camera follows it")).changed() {
            let framing = if follows { Framing::FollowCharacter } else { Framing::Manual };
            self.camera_requests.write(CameraRequest::SetFraming(framing));
        }
        let mut has_fog = self.state.has_fog();
        if widgets::switch(ui, &mut has_fog, tr!("Fog: it knows only what it has seen")).changed() {
            self.requests.write(CharacterRequest::SetFog(has_fog));
        }
        if has_fog {
            let about_fog = tr!(
                "It takes the rest for floor, and plans again at each surprise. D* Lite repairs its last search instead."
            );
            widgets::note(ui, about_fog);
        }
        widgets::fold(ui, tr!("Crowd"), Id::new("crowd"), false, |ui| {
            let walking = self.crowd.count();
            let size = self.options.edit(|options| crowd_controls(ui, options, walking));
            self.requests.write_batch(size.map(CharacterRequest::ReleaseCrowd));
        });
    }
}

/// Returns the size of the crowd that the user asks for.
fn crowd_controls(ui: &mut Ui, options: &mut CharacterOptions, walking: usize) -> Option<usize> {
    let count = options.crowd_size as f64;
    let slider =
        |ui: &mut Ui, name: &str| widgets::logarithmic_slider(ui, name, count, 1.0..=LARGEST_CROWD);
    if let Some(count) = widgets::field(ui, tr!("Walkers: {0}", count), slider) {
        options.crowd_size = count.round() as usize;
    }
    let mut size = None;
    ui.horizontal_wrapped(|ui| {
        if ui.button(tr!("Release")).clicked() {
            size = Some(options.crowd_size);
        }
        if ui.add_enabled(walking > 0, Button::new(tr!("Remove"))).clicked() {
            size = Some(0);
        }
    });
    match walking {
        0 => widgets::note(ui, tr!("All follow one flow field to the goal.")),
        _ => widgets::note(ui, tr!("{0} on their way", walking)),
    };
    widgets::switch(ui, &mut options.crowd_avoids, tr!("They avoid each other"));
    widgets::switch(ui, &mut options.shows_flow_field, tr!("Show the flow field"));
    size
}
