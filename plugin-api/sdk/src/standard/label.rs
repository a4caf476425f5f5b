//! Text.

use crate::{AssetPath, Properties, Property};

/// How lines lie within the widest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
pub enum Align {
    /// Flush left.
    #[default]
    Left,
    /// Centred.
    Center,
    /// Flush right.
    Right,
}

/// Text. The node's size is that of the text.
#[crate::handle(Label = "label")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct LabelDef {
    /// The text. Lines break at `\n`.
    pub text: String,
    /// A font file.
    pub font: AssetPath,
    /// How lines lie within the widest.
    pub align: Align,
    /// The width at which lines wrap.
    pub wrap_width: Option<f32>,
}

impl Label {
    /// A label that shows this text.
    pub fn from_text(text: impl Into<String>) -> LabelDef {
        LabelDef::default().text(text)
    }
}
