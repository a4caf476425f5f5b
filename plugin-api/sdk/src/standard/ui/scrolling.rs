//! Views that scroll.

use glam::Vec2;

use super::look::Look;
use crate::{Event, Properties};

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
    /// Whether it can be pulled past its ends, and springs back.
    pub bounce: bool,
    /// Whether it has scroll bars.
    #[property(default = true)]
    pub bars: bool,
    /// How thick the bars are.
    #[property(default = 4.0)]
    pub bar_width: f32,
    /// What a bar's thumb looks like.
    pub bar_look: Look,
    /// What lies behind a bar's thumb. The default is nothing.
    pub track_look: Look,
    /// Keeps the player from scrolling it. The controls in it still work.
    pub disabled: bool,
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

/// Shows one of its node's children at a time, and slides from one to the next. It gives each child
/// the node's size. It sends [`PageChanged`].
#[crate::handle(PageView = "page_view")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct PageViewDef {
    /// The page that shows, counted from 0. Set it to slide to another.
    pub page: u32,
    /// Whether the pages lie below one another, rather than side by side.
    pub vertical: bool,
    /// The seconds that a slide takes.
    #[property(default = 0.3)]
    pub duration: f32,
    /// Whether it can be pulled past its first and last page, and springs back.
    #[property(default = true)]
    pub bounce: bool,
    /// Whether a dot shows for each page.
    #[property(default = true)]
    pub indicator: bool,
    /// The name of an event to send as well as `page_changed`.
    pub event: String,
    /// What the dots of the other pages look like.
    pub dot_look: Look,
    /// What the dot of the page that shows looks like.
    pub current_dot_look: Look,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
    /// Whether it can have the focus.
    #[property(default = true)]
    pub focusable: bool,
}

impl PageView {
    /// Pages that lie side by side.
    pub fn sideways() -> PageViewDef {
        PageViewDef::default()
    }

    /// Pages that lie below one another.
    pub fn up_and_down() -> PageViewDef {
        PageViewDef::default().vertical(true)
    }
}

/// The player turned the page view at the event's node to another page.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct PageChanged {
    /// The new page, counted from 0.
    pub page: u32,
}
