//! Scrolling, and the scroll view. Lists and page views scroll in the same way.

mod bars;
mod motion;
mod scroll_view;
mod scroller;

use copra::prelude::*;

pub use bars::BarStyle;
pub use scroll_view::ScrollView;
pub use scroller::{Scroller, Settings};

/// Between an offset, which counts downwards, and a node's space.
pub const FLIP_Y: Vec2 = vec2(1.0, -1.0);
/// How much of a view a page key, or a click on a bar's track, scrolls by.
pub const PAGE: f32 = 0.9;
