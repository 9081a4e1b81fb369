//! All that touches the operating system. No other part names a file system, thread or clock.

pub mod disk;
pub mod drafts;
pub mod fonts;
mod input;
mod storage;
mod task;
mod window;

use bevy::ecs::system::SystemParam;
pub use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_egui::EguiClipboard;
pub use storage::Storage;
pub use task::Task;

use crate::language::Language;
pub use crate::study::clock::thread_time;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Storage::of_user()).add_plugins((window::plugin, input::plugin));
}

pub fn system_language() -> Language {
    static LANGUAGE: std::sync::LazyLock<Language> = std::sync::LazyLock::new(|| {
        Language::of_locale(&sys_locale::get_locale().unwrap_or_default())
    });
    *LANGUAGE
}

/// Reads the clipboard. Copying goes through egui.
#[derive(SystemParam)]
pub struct Clipboard<'w>(Option<ResMut<'w, EguiClipboard>>);

impl Clipboard<'_> {
    pub fn text(&mut self) -> String {
        self.0.as_mut().and_then(|clipboard| clipboard.get_text()).unwrap_or_default()
    }
}
