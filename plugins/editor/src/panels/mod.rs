//! The panels. Each has a folder.

mod assets;
mod console;
mod export;
mod extensions;
mod inspector;
mod play;
mod settings;
mod source;
mod timeline;
mod tree;
mod view;

use crate::editor::PanelId;
use crate::panel::Panel;

/// In the order in which their commands are listed.
pub fn all() -> Vec<(PanelId, Box<dyn Panel>)> {
    vec![
        (PanelId::Tree, Box::<tree::TreePanel>::default()),
        (PanelId::Inspector, Box::<inspector::InspectorPanel>::default()),
        (PanelId::View, Box::<view::ViewPanel>::default()),
        (PanelId::Source, Box::<source::SourcePanel>::default()),
        (PanelId::Assets, Box::<assets::AssetsPanel>::default()),
        (PanelId::Timeline, Box::<timeline::TimelinePanel>::default()),
        (PanelId::Play, Box::<play::PlayPanel>::default()),
        (PanelId::Console, Box::<console::ConsolePanel>::default()),
        (PanelId::Settings, Box::<settings::SettingsPanel>::default()),
        (PanelId::Export, Box::<export::ExportPanel>::default()),
        (PanelId::Extensions, Box::<extensions::ExtensionsPanel>::default()),
    ]
}
