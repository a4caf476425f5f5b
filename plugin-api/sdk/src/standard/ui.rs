//! Controls, menus and pinning.
//!
//! A control sends its typed event at its node when the player works it, and the same details
//! under the name in its `event` property. Setting a property from code sends nothing. Controls
//! keep working while the director is paused.

use glam::Vec2;

use crate::{AssetPath, Color, Event, Key, PartName, Properties, Property};

/// What one part or state of a control looks like. Whatever is left out comes from the control's
/// normal look, or from the config's `ui` table.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Look {
    /// An image file. Without a picture, the part is a rounded shape.
    pub image: AssetPath,
    /// An atlas's frame, in place of `image`.
    pub frame: PartName,
    /// `[left, top, right, bottom]`: corners that keep their size while the rest stretches.
    pub insets: Option<[f32; 4]>,
    /// The colour of the shape, or the tint of the picture.
    pub color: Option<Color>,
    /// The colour of the control's text.
    pub text_color: Option<Color>,
}

impl Look {
    /// An image file.
    pub fn from_image(image: impl Into<AssetPath>) -> Self {
        Self { image: image.into(), ..Self::default() }
    }

    /// An atlas's frame.
    pub fn from_frame(frame: impl Into<PartName>) -> Self {
        Self { frame: frame.into(), ..Self::default() }
    }

    /// A rounded shape of one colour. With [`Color::CLEAR`] only the text shows.
    pub fn from_color(color: impl Into<Color>) -> Self {
        Self { color: Some(color.into()), ..Self::default() }
    }

    /// The same, stretched as nine slices.
    #[must_use]
    pub fn insets(self, insets: [f32; 4]) -> Self {
        Self { insets: Some(insets), ..self }
    }

    /// The same with a colour for the text.
    #[must_use]
    pub fn text_color(self, color: impl Into<Color>) -> Self {
        Self { text_color: Some(color.into()), ..self }
    }
}

/// A button with text, a picture or both. It sends [`Clicked`].
#[crate::handle(Button = "button")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ButtonDef {
    /// The text on it.
    pub text: String,
    /// The text's font, as a label takes it. The default is the config's `ui.font`.
    pub font: AssetPath,
    /// The text's size. The default is the config's `ui.font_size`.
    pub font_size: Option<f32>,
    /// The name of an event to send as well as `clicked`.
    pub event: String,
    /// Keys and gamepad buttons that click it without the focus, such as `escape` for Back.
    pub keys: Vec<Key>,
    /// What it looks like at rest.
    pub look: Look,
    /// What it looks like under the mouse, or when keys have moved the focus to it.
    pub hover_look: Look,
    /// What it looks like while held down.
    pub pressed_look: Look,
    /// What it looks like while `disabled`.
    pub disabled_look: Look,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
    /// Whether it can have the focus. Turn it off for a button that shows during play.
    #[property(default = true)]
    pub focusable: bool,
}

impl Button {
    /// A button with text on it.
    pub fn from_text(text: impl Into<String>) -> ButtonDef {
        ButtonDef::default().text(text)
    }

    /// A button that shows an image file.
    pub fn from_image(image: impl Into<AssetPath>) -> ButtonDef {
        ButtonDef::default().look(Look::from_image(image))
    }
}

/// A switch that is on or off, with text beside it. It sends [`Toggled`].
#[crate::handle(Toggle = "toggle")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ToggleDef {
    /// Whether it is on.
    pub on: bool,
    /// The text beside it.
    pub text: String,
    /// The text's font, as a label takes it. The default is the config's `ui.font`.
    pub font: AssetPath,
    /// The text's size. The default is the config's `ui.font_size`.
    pub font_size: Option<f32>,
    /// The name of an event to send as well as `toggled`.
    pub event: String,
    /// What the switch looks like when off.
    pub off_look: Look,
    /// What the switch looks like when on.
    pub on_look: Look,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
    /// Whether it can have the focus.
    #[property(default = true)]
    pub focusable: bool,
}

impl Toggle {
    /// A toggle with text beside it.
    pub fn from_text(text: impl Into<String>) -> ToggleDef {
        ToggleDef::default().text(text)
    }
}

/// A thumb that is dragged along a track, upright if the node is taller than it is wide. It sends
/// [`SliderMoved`].
#[crate::handle(Slider = "slider")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct SliderDef {
    /// Its value, which is kept from `min` to `max` and on a `step`.
    pub value: f32,
    /// The value at the left or the bottom.
    pub min: f32,
    /// The value at the right or the top.
    #[property(default = 1.0)]
    pub max: f32,
    /// The gap between the values that it takes. With 0 it takes any, and a key moves it a tenth.
    pub step: f32,
    /// The name of an event to send as well as `slider_moved`.
    pub event: String,
    /// What the whole track looks like.
    pub track_look: Look,
    /// What the track looks like up to the thumb.
    pub fill_look: Look,
    /// What the thumb looks like.
    pub thumb_look: Look,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
    /// Whether it can have the focus.
    #[property(default = true)]
    pub focusable: bool,
}

impl Slider {
    /// A slider from `min` to `max`.
    pub fn between(min: f32, max: f32) -> SliderDef {
        SliderDef::default().min(min).max(max).value(min)
    }
}

/// One line of text, which the player edits while it has the focus. It sends [`TextEdited`], and
/// on Enter [`TextSubmitted`].
#[crate::handle(TextField = "text_field")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct TextFieldDef {
    /// The text.
    pub text: String,
    /// What shows faintly while there is no text.
    pub placeholder: String,
    /// The most characters that it holds. A letter with its accents counts as one.
    #[property(default = 256)]
    pub max_length: u32,
    /// The text's font, as a label takes it. The default is the config's `ui.font`.
    pub font: AssetPath,
    /// The text's size. The default is the config's `ui.font_size`.
    pub font_size: Option<f32>,
    /// The name of an event to send as well as `text_submitted`.
    pub event: String,
    /// What its box looks like.
    pub look: Look,
    /// Greys it out and makes it ignore input.
    pub disabled: bool,
    /// Whether it has the focus. Set it to move the focus here.
    pub focused: bool,
}

impl TextField {
    /// An empty field that shows a hint.
    pub fn from_placeholder(placeholder: impl Into<String>) -> TextFieldDef {
        TextFieldDef::default().placeholder(placeholder)
    }
}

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

/// How a menu arranges its items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[non_exhaustive]
pub enum MenuLayout {
    /// From the top down.
    #[default]
    Column,
    /// From left to right.
    Row,
    /// In rows of `columns` items, from the top left.
    Grid,
}

/// A place in a box: a corner, the middle of an edge, or the centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
#[allow(missing_docs)] // The names say it all.
pub enum Place {
    TopLeft,
    Top,
    TopRight,
    Left,
    #[default]
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// Arranges its node's visible children, of any kind, and gives the node the size that they take.
/// It does so again whenever one is added, removed, shown, hidden or resized.
#[crate::handle(Menu = "menu")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct MenuDef {
    /// A column, a row or a grid.
    pub layout: MenuLayout,
    /// How many columns a grid has.
    #[property(default = 2)]
    pub columns: u32,
    /// The gap between items, across and down.
    #[property(pair, default = Vec2::splat(12.0))]
    pub spacing: Vec2,
    /// The gap around the items, at the sides and at the top and bottom.
    #[property(pair)]
    pub padding: Vec2,
    /// Where an item lies in a cell that is larger than it.
    pub align: Place,
    /// A size to give to every item.
    pub item_size: Option<Vec2>,
    /// Whether the focus goes round to the other end when there is nothing further.
    #[property(default = true)]
    pub wrap: bool,
}

impl Menu {
    /// A menu from the top down.
    pub fn column() -> MenuDef {
        MenuDef::default()
    }

    /// A menu from left to right.
    pub fn row() -> MenuDef {
        MenuDef::default().layout(MenuLayout::Row)
    }

    /// A menu in rows of `columns` items.
    pub fn grid(columns: u32) -> MenuDef {
        MenuDef::default().layout(MenuLayout::Grid).columns(columns)
    }
}

/// Keeps its node's box at a place in the visible part of the scene, whatever the resolution
/// policy, the window's shape and the node's anchor.
#[crate::handle(Pin = "pin")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct PinDef {
    /// Where.
    pub to: Place,
    /// The gap to the sides, and to the top and bottom.
    #[property(pair)]
    pub margin: Vec2,
    /// Makes the node as wide as the visible area, less the margins.
    pub stretch_x: bool,
    /// Makes the node as tall as the visible area, less the margins.
    pub stretch_y: bool,
}

impl Pin {
    /// A pin at a corner, an edge or the centre.
    pub fn at(place: Place) -> PinDef {
        PinDef::default().to(place)
    }

    /// A pin that makes the node cover the visible area.
    pub fn covering() -> PinDef {
        PinDef::default().stretch_x(true).stretch_y(true)
    }
}

/// Makes a dialog of its node: while that is shown, controls outside its subtree take neither the
/// focus nor the pointer. Of several, the one shown last counts.
#[crate::handle(Modal = "modal")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ModalDef {
    /// Whether its first control gets the focus when it appears, unless another in it has it.
    #[property(default = true)]
    pub take_focus: bool,
}

impl Modal {
    /// A dialog that takes the focus when it appears.
    pub fn dialog() -> ModalDef {
        ModalDef::default()
    }
}

/// The button at the event's node was clicked.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct Clicked {}

/// The player switched the toggle at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct Toggled {
    /// Whether it is now on.
    pub on: bool,
}

/// The player moved the slider at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct SliderMoved {
    /// Its new value.
    pub value: f32,
}

/// The player changed the text of the field at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct TextEdited {
    /// The whole text.
    pub text: String,
}

/// The player pressed Enter in the field at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct TextSubmitted {
    /// The whole text.
    pub text: String,
}

/// The focus came to the control at the event's node.
#[derive(Clone, Debug, Default, Properties, Event)]
#[non_exhaustive]
pub struct ControlFocused {}
