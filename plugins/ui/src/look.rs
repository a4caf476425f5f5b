//! The theme, and drawing a part of a control as its [`Look`] says.

use copra::prelude::*;
use copra::standard::image::Picture;
use copra::standard::ui::Look;

use crate::check_lengths;
use crate::shape::Rounded;

/// The config's `ui` table.
#[derive(Clone, Properties)]
pub struct Theme {
    /// The font of controls that name none, as a label takes it.
    pub font: String,
    /// The text size of controls that give none. Their default sizes follow it.
    #[property(default = 24.0)]
    pub font_size: f32,
    /// The colour of controls that are given no art.
    #[property(default = Color::rgb(56, 64, 88))]
    pub color: Color,
    /// The colour of the focus ring, of toggles that are on, and of a slider's fill.
    #[property(default = Color::rgb(86, 156, 255))]
    pub accent_color: Color,
    /// The colour of text, carets and thumbs.
    #[property(default = Color::rgb(238, 241, 247))]
    pub text_color: Color,
}

impl Theme {
    /// A control's own font, or else the theme's. Without either, a label takes the default.
    pub fn font_or(&self, own: &AssetPath) -> AssetPath {
        if own.is_empty() { self.font.as_str().into() } else { own.clone() }
    }
}

/// What the player is doing to a control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Normal,
    Hover,
    Pressed,
    Disabled,
}

impl State {
    /// What becomes of a normal colour in this state.
    pub fn shade(self, color: Color) -> Color {
        let towards = |end: Color, t| color.lerp(end.with_alpha(color.a), t);
        match self {
            Self::Normal => color,
            Self::Hover => towards(Color::WHITE, 0.15),
            Self::Pressed => towards(Color::BLACK, 0.3),
            Self::Disabled => towards(Color::rgb(110, 110, 110), 0.5).with_alpha(color.a / 2),
        }
    }

    /// [`Self::shade`] for text and the like, which change only when disabled.
    pub fn dim(self, color: Color) -> Color {
        if self == Self::Disabled { self.shade(color) } else { color }
    }
}

/// The picture of a look, loaded, if it has one.
#[derive(Default)]
pub struct Skin {
    picture: Option<(Picture, Frame)>,
    insets: Option<[f32; 4]>,
}

impl Skin {
    /// An error blames the property `key`.
    pub fn load(cx: &Cx, key: &str, look: &Look) -> Result<Self> {
        let load = || {
            if !look.image.is_empty() && !look.frame.is_empty() {
                bail!("give either \"image\" or \"frame\", not both");
            }
            let picture = Picture::load(cx, &look.image, &look.frame)?;
            let frame = picture.as_ref().map(Picture::frame);
            let skin = Self { picture: picture.zip(frame), insets: look.insets };
            if let Some(insets @ [left, top, right, bottom]) = look.insets {
                check_lengths("insets", &insets)?;
                if let Some(size) = skin.size().filter(|s| left + right > s.x || top + bottom > s.y)
                {
                    bail!("insets {insets:?} do not fit in a picture of {} by {}", size.x, size.y);
                }
            }
            Ok(skin)
        };
        load().map_err(|error: Error| error.in_key(key))
    }

    /// The picture's size, if there is one.
    pub fn size(&self) -> Option<Vec2> {
        self.picture.as_ref().map(|(_, frame)| frame.size())
    }

    pub fn stretches(&self) -> bool {
        self.picture.is_none() || self.insets.is_some()
    }

    /// The colour to paint in: the look's own, or else white for a picture and `plain` for a shape.
    pub fn color(&self, look: &Look, plain: Color) -> Color {
        look.color.unwrap_or(if self.picture.is_some() { Color::WHITE } else { plain })
    }

    /// Draws the picture over the shape's area, or else the shape, with `color` shaded for `state`.
    pub fn paint(&self, canvas: &mut Canvas, shape: Rounded, color: Color, state: State) {
        let Some((_, frame)) = &self.picture else {
            return shape.fill(canvas, state.shade(color));
        };
        self.stretch(canvas, frame, shape.area, state.shade(color));
        if state == State::Hover {
            // A tint can only darken.
            self.stretch(
                canvas.blend(Blend::Add),
                frame,
                shape.area,
                color.with_alpha(color.a / 5),
            );
            canvas.blend(Blend::Normal);
        }
    }

    /// Draws a part of the picture, given in fractions of it, over an area.
    pub fn paint_part(&self, canvas: &mut Canvas, part: Rect, area: Rect, color: Color) {
        if let Some((_, frame)) = &self.picture {
            frame.draw_parts(canvas, [(part, area)], color);
        }
    }

    fn stretch(&self, canvas: &mut Canvas, frame: &Frame, area: Rect, color: Color) {
        if frame.size().min_element() <= 0.0 || area.size.min_element() <= 0.0 {
            return;
        }
        match self.insets {
            Some(insets) => frame.draw_sliced(canvas, area, insets, color),
            None => frame.draw(canvas, area, color),
        }
    }
}
