//! The tabs of the side panel. Each is a system, which runs while its tab is chosen.

mod drive;
mod explain;
mod formula;
mod map;
mod race;
mod search;
mod tables;
mod tune;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy_egui::egui::{ScrollArea, Ui};
pub use tables::Table;

use super::{PanelOptions, SideUi};
use crate::app::settings::Editable;
use crate::language::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tab {
    Search,
    Map,
    Explain,
    Race,
    Drive,
    Tune,
}

impl Tab {
    pub const ALL: [Self; 6] =
        [Self::Search, Self::Map, Self::Explain, Self::Race, Self::Drive, Self::Tune];

    fn name(self) -> String {
        match self {
            Self::Search => tr!("Search"),
            Self::Map => tr!("Map"),
            Self::Explain => tr!("Explain"),
            Self::Race => tr!("Race"),
            Self::Drive => tr!("Drive"),
            Self::Tune => tr!("Tune"),
        }
    }
}

pub fn systems() -> ScheduleConfigs<ScheduleSystem> {
    let is_chosen = |tab| move |options: Res<PanelOptions>| options.tab == tab;
    (
        show_tab_bar,
        search::show.run_if(is_chosen(Tab::Search)),
        map::show.run_if(is_chosen(Tab::Map)),
        explain::show.run_if(is_chosen(Tab::Explain)),
        race::show.run_if(is_chosen(Tab::Race)),
        drive::show.run_if(is_chosen(Tab::Drive)),
        tune::show.run_if(is_chosen(Tab::Tune)),
    )
        .chain()
}

fn show_tab_bar(mut side: ResMut<SideUi>, mut options: Editable<PanelOptions>) {
    side.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for tab in Tab::ALL {
            options.edit(|options| ui.selectable_value(&mut options.tab, tab, tab.name()));
        }
    });
    side.separator();
}

/// Fills the rest of the side panel with a tab's contents.
fn scrolled(side: &mut Ui, tab: Tab, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(tab).auto_shrink(false).show(side, contents);
}
