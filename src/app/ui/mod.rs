//! The egui panels and the keys. Each panel is a system that reads what it shows, and writes
//! messages. They run in the order listed in [`plugin`], each taking its room from what is left.

mod cell_labels;
mod dialogs;
mod keys;
mod layout;
mod legend;
mod lesson;
mod map;
mod map_labels;
mod menus;
mod notices;
mod result;
mod style;
mod tabs;
mod toolbar;
mod transport;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use layout::RootUi;
use layout::{SideUi, UiPass};
pub use tabs::Tab;

use super::document::{Document, DocumentOpened};
use super::frame::AppSystems;
use super::settings::AddOptions;
use crate::language::tr;
use crate::study::lessons::LessonOption;

pub(super) fn plugin(app: &mut App) {
    let side_panel = (result::show, tabs::systems()).chain().run_if(resource_exists::<SideUi>);
    let map = (map::lay_out, map::read_pointer, cell_labels::show, map_labels::systems()).chain();
    let panels = (
        layout::note_what_covers_the_map,
        keys::read,
        menus::show,
        toolbar::show,
        layout::add_side_panel,
        side_panel,
        legend::show,
        transport::show,
        lesson::show,
        map,
        notices::show,
        dialogs::show,
        keys::show_list,
        notices::show_error,
    );
    let pass = (
        layout::begin_pass,
        style::apply.run_if(resource_exists::<RootUi>),
        panels.chain().run_if(|pass: Res<UiPass>| pass.has_fonts),
        layout::end_pass,
    );
    app.add_options::<PanelOptions>()
        .init_resource::<UiPass>()
        .add_observer(show_lesson_tab)
        .add_systems(EguiPrimaryContextPass, pass.chain())
        .add_systems(Update, set_title.in_set(AppSystems::Notices));
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct PanelOptions {
    pub tab: Tab,
    table: tabs::Table,
    shows_side_panel: bool,
    shows_frame_time: bool,
    shows_keys: bool,
}

impl Default for PanelOptions {
    fn default() -> Self {
        Self {
            tab: Tab::Search,
            table: tabs::Table::Open,
            shows_side_panel: true,
            shows_frame_time: false,
            shows_keys: false,
        }
    }
}

fn show_lesson_tab(
    opened: On<DocumentOpened>,
    document: Res<Document>,
    mut options: ResMut<PanelOptions>,
) {
    options.tab = match document.setup().panes.len() {
        _ if opened.lesson_options.is_none() => return,
        _ if opened.has(LessonOption::Explain) => Tab::Explain,
        _ if opened.has(LessonOption::Fog) => Tab::Drive,
        1 => Tab::Search,
        _ => Tab::Race,
    };
}

fn name_or_untitled(name: Option<String>) -> String {
    name.unwrap_or_else(|| tr!("Untitled"))
}

pub fn title(document: &Document) -> String {
    let name = name_or_untitled(document.name());
    let name = if document.is_unsaved() { tr!("{0} (unsaved)", name) } else { name };
    format!("{name} - astar-lab")
}

fn set_title(document: Res<Document>, mut window: Single<&mut Window>) {
    let title = title(&document);
    if window.title != title {
        window.title = title;
    }
}
