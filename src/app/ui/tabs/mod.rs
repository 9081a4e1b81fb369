//! The tabs of the side panel.

mod drive;
mod explain;
mod formula;
mod map;
mod race;
mod search;
mod tables;
mod tune;

use bevy_egui::egui::{ScrollArea, Ui};

use super::{View, Wishes};
use crate::app::options::Tab;
use crate::language::tr;

type Contents = fn(&mut Ui, &View, &mut Wishes);

pub fn show(ui: &mut Ui, view: &View, wishes: &mut Wishes) {
    let tabs: [(Tab, String, Contents); 6] = [
        (Tab::Search, tr!("Search"), search::show),
        (Tab::Map, tr!("Map"), map::show),
        (Tab::Explain, tr!("Explain"), explain::show),
        (Tab::Race, tr!("Race"), race::show),
        (Tab::Drive, tr!("Drive"), drive::show),
        (Tab::Tune, tr!("Tune"), tune::show),
    ];
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 6.0);
        for (tab, name, _) in &tabs {
            ui.selectable_value(&mut wishes.options.tab, *tab, name);
        }
    });
    ui.separator();
    let chosen = wishes.options.tab;
    for (tab, _, show) in tabs.into_iter().filter(|(tab, ..)| *tab == chosen) {
        ScrollArea::vertical()
            .id_salt(tab as u8)
            .auto_shrink(false)
            .show(ui, |ui| show(ui, view, wishes));
    }
}
