//! Views that scroll.

use glam::Vec2;

use crate::Properties;

/// Shows its node's first child through the node's box, and moves it by drag, wheel and focus.
/// Give the node a size; the child's size says how far there is to go.
#[crate::handle(ScrollView = "scroll_view")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ScrollViewDef {
    /// Whether it scrolls sideways.
    pub horizontal: bool,
    /// Whether it scrolls up and down.
    #[property(default = true)]
    pub vertical: bool,
    /// How far it has scrolled from the content's top left corner: rightwards and downwards.
    pub offset: Vec2,
    /// The seconds in which a glide after a drag loses half its speed. With 0 there is no glide.
    #[property(default = 0.2)]
    pub inertia: f32,
    /// How far one line of the wheel scrolls.
    #[property(default = 40.0)]
    pub wheel_step: f32,
    /// Whether bars show how far it has scrolled.
    #[property(default = true)]
    pub bars: bool,
}

impl ScrollView {
    /// A view that scrolls up and down.
    pub fn up_and_down() -> ScrollViewDef {
        ScrollViewDef::default()
    }

    /// A view that scrolls sideways.
    pub fn sideways() -> ScrollViewDef {
        ScrollViewDef::default().horizontal(true).vertical(false)
    }
}
