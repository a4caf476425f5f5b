//! What the parts of controls look like.

use crate::{AssetPath, Color, PartName, Properties};

/// What one part or state of a control looks like. Whatever is left out comes from the control's
/// normal look, or from the config's `ui` table.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Look {
    /// An image file. Without a picture, the part is a rounded shape.
    #[property(asset = "image")]
    pub image: AssetPath,
    /// An atlas's frame, in place of `image`.
    #[property(asset = "frame")]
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
