//! The character and the crowd, which the public navigation plugin moves.
//!
//! The character walks the first pane's path: from the start while the search is watched, and from
//! where it stands while it is driven.

mod crowd;
mod known_map;
mod mode;
mod rivals;
mod steering;
mod trip;
mod walk;

use bevy::prelude::*;
pub use crowd::CrowdMember;
pub use known_map::Fog;
pub use mode::CharacterState;
use mode::{Control, Mode};
pub use rivals::Rival;
pub use trip::Trip;
use walk::Teleport;

use super::document::{Document, DocumentEdited, DocumentOpened};
use super::frame::{AddRequest, AppSystems, Requests};
use super::settings::AddOptions;
use crate::grid::Cell;
use crate::plugin::Walker;
use crate::study::lessons::LessonOption;

/// Cells a second in a lesson about fog.
const SPEED_IN_FOG_LESSON: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    let aim = (handle_requests, walk::step_out_of_walls, known_map::update, walk::choose_ends);
    let steer = (
        walk::give_path,
        steering::steer,
        walk::set_speed,
        rivals::spawn,
        rivals::walk,
        crowd::spawn,
        crowd::steer,
    );
    app.init_resource::<CharacterState>()
        .add_options::<CharacterOptions>()
        .add_request::<CharacterRequest>()
        .add_plugins((known_map::plugin, crowd::plugin, trip::plugin))
        .add_observer(reset_character)
        .add_observer(follow_edit)
        .add_observer(walk::teleport)
        .add_systems(Update, aim.chain().in_set(AppSystems::ChooseEnds))
        .add_systems(Update, steer.chain().in_set(AppSystems::Steer))
        .add_systems(Update, (walk::arrive, trip::find_best).chain().in_set(AppSystems::Arrive));
    // It is drawn over the crowd, which is at a depth of 0.
    app.world_mut().spawn((Character, Walker::new(0.0), Transform::from_xyz(0.0, 0.0, 1.0)));
}

#[derive(Component)]
pub struct Character;

#[derive(Message, Clone, Copy, Debug)]
pub enum CharacterRequest {
    SetDriving(bool),
    /// Fog also begins a drive.
    SetFog(bool),
    GoTo(Cell),
    AddWaypoint(Cell),
    WalkOrPause,
    ReturnToStart,
    /// A steering key went down. It begins a drive.
    TapKey(IVec2),
    /// Steering keys are down in this frame.
    HoldKeys(IVec2),
    /// Releases a crowd of so many in place of the last. It ends fog.
    ReleaseCrowd(usize),
}

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct CharacterOptions {
    /// Cells a second.
    pub speed: f32,
    pub crowd_size: usize,
    pub crowd_avoids: bool,
    /// Keeps the flow field up to date without a crowd, so that it can be drawn.
    pub shows_flow_field: bool,
}

impl Default for CharacterOptions {
    fn default() -> Self {
        Self { speed: 7.0, crowd_size: 500, crowd_avoids: false, shows_flow_field: false }
    }
}

/// The user has taken the character over, or handed it back.
#[derive(Event)]
pub struct DrivingChanged {
    pub is_driving: bool,
}

fn reset_character(
    opened: On<DocumentOpened>,
    mut commands: Commands,
    document: Res<Document>,
    mut state: ResMut<CharacterState>,
    mut options: ResMut<CharacterOptions>,
) {
    let was_driving = state.is_driving();
    let has_fog = opened.has(LessonOption::Fog);
    *state = CharacterState::default();
    if has_fog {
        state.mode = Mode::driving(true);
        options.speed = SPEED_IN_FOG_LESSON;
    }
    if was_driving || has_fog {
        commands.trigger(DrivingChanged { is_driving: has_fog });
    }
    return_to_start(&mut commands, &mut state, &document);
}

fn follow_edit(
    edited: On<DocumentEdited>,
    mut commands: Commands,
    document: Res<Document>,
    mut state: ResMut<CharacterState>,
) {
    let is_off_map = state.stops().any(|cell| !document.grid().contains(cell));
    if edited.is_goal_moved || is_off_map {
        state.clear_stops();
    }
    if edited.is_start_moved {
        return_to_start(&mut commands, &mut state, &document);
    }
}

fn return_to_start(commands: &mut Commands, state: &mut CharacterState, document: &Document) {
    state.clear_stops();
    state.cell = document.setup().start;
    commands.trigger(Teleport);
    commands.trigger(known_map::ForgetSeenCells);
}

fn set_driving(
    commands: &mut Commands,
    state: &mut CharacterState,
    document: &Document,
    is_driving: bool,
) {
    if is_driving == state.is_driving() {
        return;
    }
    state.mode = if is_driving { Mode::driving(false) } else { Mode::Watching };
    commands.trigger(DrivingChanged { is_driving });
    if !is_driving {
        commands.trigger(crowd::ResizeCrowd(0));
    }
    if is_driving && state.cell != document.setup().goal {
        // The trip begins at the centre of its cell, so its cost holds none of the walk before.
        commands.trigger(Teleport);
    } else {
        return_to_start(commands, state, document);
    }
}

fn handle_requests(
    mut commands: Commands,
    mut requests: Requests<CharacterRequest>,
    document: Res<Document>,
    mut state: ResMut<CharacterState>,
) {
    let state = &mut *state;
    for request in requests.drain() {
        match request {
            CharacterRequest::SetDriving(is_driving) => {
                set_driving(&mut commands, state, &document, is_driving);
            }
            CharacterRequest::SetFog(true) if !state.has_fog() => {
                set_driving(&mut commands, state, &document, true);
                state.set_fog(true);
                return_to_start(&mut commands, state, &document);
                commands.trigger(crowd::ResizeCrowd(0));
            }
            CharacterRequest::SetFog(has_fog) => state.set_fog(has_fog),
            CharacterRequest::GoTo(cell) => state.go_to(cell),
            CharacterRequest::AddWaypoint(cell) => state.add_waypoint(cell, document.setup().goal),
            CharacterRequest::WalkOrPause => state.walk_or_pause(),
            CharacterRequest::ReturnToStart => {
                state.wait_for_keys();
                return_to_start(&mut commands, state, &document);
            }
            CharacterRequest::TapKey(direction) => {
                set_driving(&mut commands, state, &document, true);
                state.tap_key(direction);
            }
            CharacterRequest::HoldKeys(direction) => {
                if let Some(steering) = state.steering_mut() {
                    steering.hold(direction);
                }
            }
            CharacterRequest::ReleaseCrowd(size) => {
                state.is_paused = false;
                state.set_fog(state.has_fog() && size == 0);
                commands.trigger(crowd::ResizeCrowd(size));
            }
        }
    }
}
