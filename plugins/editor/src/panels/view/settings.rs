//! The view's tools and options, which are remembered for the user.

use copra::glam::{UVec2, uvec2};
use egui::Key;
use serde::{Deserialize, Serialize};

use crate::icons::Icon;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Move,
    Rotate,
    Scale,
    Size,
    Anchor,
    /// Drags the gizmos of components.
    Handles,
}

pub const TOOLS: [(Tool, &str, Icon, Key); 6] = [
    (Tool::Move, "Move Tool", Icon::Move, Key::W),
    (Tool::Rotate, "Rotate Tool", Icon::Rotate, Key::E),
    (Tool::Scale, "Scale Tool", Icon::Scale, Key::R),
    (Tool::Size, "Size Tool", Icon::Size, Key::T),
    (Tool::Anchor, "Anchor Tool", Icon::Anchor, Key::Y),
    (Tool::Handles, "Handles Tool", Icon::Handles, Key::Q),
];

pub const SCREENS: [(&str, Option<UVec2>); 9] = [
    ("Design Size", None),
    ("Desktop 16:9", Some(uvec2(1920, 1080))),
    ("Laptop 16:10", Some(uvec2(1280, 800))),
    ("Ultrawide 21:9", Some(uvec2(2520, 1080))),
    ("Phone 20:9", Some(uvec2(1600, 720))),
    ("Phone 9:20", Some(uvec2(720, 1600))),
    ("Tablet 4:3", Some(uvec2(1440, 1080))),
    ("Tablet 3:4", Some(uvec2(1080, 1440))),
    ("Square 1:1", Some(uvec2(1080, 1080))),
];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(skip)]
    pub tool: Tool,
    /// A place in [`SCREENS`].
    #[serde(skip)]
    pub screen: usize,
    /// Whether time passes, whatever is selected.
    #[serde(skip)]
    pub animates: bool,
    pub shows_grid: bool,
    /// Whether the outlines of nodes that are not selected show.
    pub shows_outlines: bool,
    pub looks_through_cameras: bool,
    pub snaps_to_grid: bool,
    pub snaps_to_nodes: bool,
    pub cell: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            tool: Tool::Move,
            screen: 0,
            animates: false,
            shows_grid: false,
            shows_outlines: true,
            looks_through_cameras: false,
            snaps_to_grid: false,
            snaps_to_nodes: true,
            cell: 16.0,
        }
    }
}

impl Settings {
    pub const KEY: &str = "view";
    pub const LEAST_CELL: f32 = 0.01;

    /// The grid's size, even if the preferences hold nonsense.
    pub fn cell(&self) -> f32 {
        self.cell.max(Self::LEAST_CELL)
    }
}
