//! The list, which has nodes only for the rows in view.

use super::look::Look;
use crate::{AssetPath, Cx, Event, Node, Properties, Property, Result};

/// Scrolls through any number of rows of one size, with nodes only for those in view. It sends
/// [`RowShown`] to have a row filled in, [`SelectionChanged`](super::SelectionChanged) and
/// [`RowActivated`].
#[crate::handle(List = "list")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ListDef {
    /// How many rows it has. Setting it has the rows in view filled in again.
    pub count: u32,
    /// The prefab of a row. Without one, a row has a child `text` with a label.
    #[property(asset = "prefab")]
    pub prefab: AssetPath,
    /// A row's height, or its width in a horizontal list. The default is the prefab's.
    pub row_size: Option<f32>,
    /// The gap between rows.
    pub spacing: f32,
    /// The gap between the rows and the edges of the node's box.
    #[property(default = 4.0)]
    pub padding: f32,
    /// Whether the rows lie from left to right, rather than from the top down.
    pub horizontal: bool,
    /// How far it has scrolled from the start of the first row.
    pub offset: f64,
    /// The selected row, counted from 0.
    pub selected: Option<u32>,
    /// Whether the player can select and activate rows.
    #[property(default = true)]
    pub selectable: bool,
    /// The font of rows without a prefab. The default is the config's `ui.font`.
    #[property(asset = "font")]
    pub font: AssetPath,
    /// The text size of rows without a prefab. The default is the config's `ui.font_size`.
    pub font_size: Option<f32>,
    /// The name of an event to send as well as `row_activated`.
    pub event: String,
    /// What its box looks like.
    pub look: Look,
    /// What lies behind the selected row.
    pub selected_look: Look,
    /// What lies behind the row under the pointer.
    pub hover_look: Look,
    /// The seconds in which a glide after a drag loses half its speed. With 0 there is no glide.
    #[property(default = 0.2)]
    pub inertia: f32,
    /// How far one line of the wheel scrolls.
    #[property(default = 40.0)]
    pub wheel_step: f32,
    /// Whether it can be pulled past its ends, and springs back.
    #[property(default = true)]
    pub bounce: bool,
    /// Whether it has a scroll bar.
    #[property(default = true)]
    pub bars: bool,
    /// How thick the bars are.
    #[property(default = 6.0)]
    pub bar_width: f32,
    /// What a bar's thumb looks like.
    pub bar_look: Look,
    /// What lies behind a bar's thumb. The default is nothing.
    pub track_look: Look,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
    /// Whether it can have the focus.
    #[property(default = true)]
    pub focusable: bool,
}

/// Where in a list's box a row is scrolled to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum RowPlace {
    /// Anywhere: the list scrolls as little as it can.
    #[default]
    Nearest,
    /// At the top, or at the left.
    Start,
    /// In the middle.
    Center,
    /// At the bottom, or at the right.
    End,
}

/// What lists do beyond their properties. [`List`] has a short way to each method.
#[crate::interface(Lists = "copra.lists/1")]
pub trait ListsProvider {
    /// Scrolls a list to the row at `index`.
    fn scroll_to_row(&mut self, cx: &Cx, list: List, index: u32, place: RowPlace) -> Result;

    /// Has a list send `row_shown` again for each row in view, after their data has changed.
    fn refresh(&mut self, cx: &Cx, list: List) -> Result;

    /// The node that now shows a list's row at `index`, if any does.
    fn row(&mut self, cx: &Cx, list: List, index: u32) -> Result<Option<Node>>;

    /// The index of a list's row that is `node` or has it as a descendant.
    fn row_index(&mut self, cx: &Cx, list: List, node: Node) -> Result<Option<u32>>;
}

impl List {
    /// A list of `count` instances of a prefab.
    pub fn from_prefab(prefab: impl Into<AssetPath>, count: u32) -> ListDef {
        ListDef::default().prefab(prefab).count(count)
    }

    /// A list of `count` lines of text.
    pub fn of_text(count: u32) -> ListDef {
        ListDef::default().count(count)
    }

    /// Scrolls to the row at `index`.
    #[track_caller]
    pub fn scroll_to_row(self, cx: &Cx, index: u32, place: RowPlace) -> Result {
        cx.interface::<Lists>()?.scroll_to_row(cx, self, index, place)
    }

    /// Sends [`RowShown`] again for each row in view, after their data has changed.
    #[track_caller]
    pub fn refresh(self, cx: &Cx) -> Result {
        cx.interface::<Lists>()?.refresh(cx, self)
    }

    /// The node that now shows the row at `index`, if any does.
    #[track_caller]
    pub fn row(self, cx: &Cx, index: u32) -> Result<Option<Node>> {
        cx.interface::<Lists>()?.row(cx, self, index)
    }

    /// The index of the row that is `node` or has it as a descendant.
    #[track_caller]
    pub fn row_index(self, cx: &Cx, node: Node) -> Result<Option<u32>> {
        cx.interface::<Lists>()?.row_index(cx, self, node)
    }
}

/// The event's node is to show a row of a list. It may have shown another before, so fill in all
/// of it.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct RowShown {
    /// The list's node.
    pub list: Node,
    /// Which row, counted from 0.
    pub index: u32,
    /// Whether the row is selected. The event comes again when that changes.
    pub selected: bool,
}

/// The player clicked a row of the list at the event's node, or pressed Enter on it.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct RowActivated {
    /// Which row, counted from 0.
    pub index: u32,
}
