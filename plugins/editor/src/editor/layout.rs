//! Which panels show, and how large they are.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::icons::Icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PanelId {
    Tree,
    Assets,
    Inspector,
    Extensions,
    Console,
    Timeline,
    Source,
    View,
    Play,
    Settings,
    Export,
}

impl PanelId {
    /// The panels that share a place, as tabs.
    pub const RIGHT: [Self; 2] = [Self::Inspector, Self::Extensions];
    pub const BOTTOM: [Self; 2] = [Self::Console, Self::Timeline];
    const CENTRE: [Self; 2] = [Self::View, Self::Play];
    /// Those that open over the editor.
    pub const WINDOWS: [Self; 2] = [Self::Settings, Self::Export];

    pub fn title(self) -> &'static str {
        match self {
            Self::Tree => "Tree",
            Self::Assets => "Assets",
            Self::Inspector => "Inspector",
            Self::Extensions => "Tools",
            Self::Console => "Console",
            Self::Timeline => "Timeline",
            Self::Source => "Source",
            Self::View => "Scene",
            Self::Play => "Game",
            Self::Settings => "Project Settings",
            Self::Export => "Export",
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Tree => Icon::Tree,
            Self::Assets => Icon::Folder,
            Self::Inspector | Self::Settings => Icon::Sliders,
            Self::Extensions => Icon::Component,
            Self::Console => Icon::Console,
            Self::Timeline => Icon::Timeline,
            Self::Source => Icon::Code,
            Self::View => Icon::Scene,
            Self::Play => Icon::Play,
            Self::Export => Icon::Export,
        }
    }
}

/// Sizes are in points.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub left: f32,
    pub right: f32,
    pub bottom: f32,
    pub assets: f32,
    pub source: f32,
    shown: BTreeSet<PanelId>,
}

impl Default for Layout {
    fn default() -> Self {
        use PanelId::*;
        let shown = [Tree, Assets, Inspector, Console, View].into();
        Self { left: 260.0, right: 330.0, bottom: 190.0, assets: 320.0, source: 400.0, shown }
    }
}

impl Layout {
    pub fn is_shown(&self, panel: PanelId) -> bool {
        self.shown.contains(&panel)
    }

    pub fn show(&mut self, panel: PanelId) {
        let places = [PanelId::RIGHT, PanelId::BOTTOM, PanelId::CENTRE];
        for place in places.iter().filter(|place| place.contains(&panel)) {
            self.shown.retain(|other| !place.contains(other));
        }
        self.shown.insert(panel);
    }

    pub fn hide(&mut self, panel: PanelId) {
        if self.shown.remove(&panel) && PanelId::CENTRE.contains(&panel) {
            self.shown.insert(PanelId::View);
        }
    }
}
