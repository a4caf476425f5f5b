//! The label that a control builds to show its text.

use copra::prelude::*;
use copra::standard::label::Overflow;

use super::Base;

#[derive(Default)]
pub struct Caption {
    /// None until there is text, so that a picture button needs no label plugin.
    label: Option<Label>,
    em: f32,
}

impl Caption {
    pub fn label(&self) -> Option<Label> {
        self.label
    }

    /// The font size, by which a control measures its gaps.
    pub fn em(&self) -> f32 {
        self.em
    }

    /// Applies a control's text, `font` and `font_size`, if `key` is none or one of those.
    pub fn configure(
        &mut self,
        cx: &Cx,
        base: &mut Base,
        key: Option<&str>,
        (text, font, size): (&str, &AssetPath, Option<f32>),
    ) -> Result {
        if !matches!(key, None | Some("text" | "font" | "font_size" | "placeholder")) {
            return Ok(());
        }
        self.em = size.unwrap_or(base.theme.font_size);
        if !(self.em > 0.0 && self.em.is_finite()) {
            return Err(
                Error::new(format!("it must be above 0, not {}", self.em)).in_key("font_size")
            );
        }
        let font = base.theme.font_or(font);
        match self.label.filter(|label| label.exists(cx)) {
            Some(label) if key == Some("font") => label.set_font(cx, font),
            Some(label) if key == Some("font_size") => label.set_font_size(cx, self.em),
            Some(label) => label.set_text(cx, text),
            None if text.is_empty() => {
                self.label = None;
                Ok(())
            }
            None => {
                let parts = base.parts.node(cx, base.this.node())?;
                let label = Label::from_text(text).font(font).font_size(self.em);
                self.label = Some(parts.spawn(cx).name("#text").add(label)?);
                Ok(())
            }
        }
    }

    /// The size of the text; zero if there is none.
    pub fn size(&self, cx: &Cx) -> Result<Vec2> {
        let size = self.label.map_or(Ok(Vec2::ZERO), |label| label.natural_size(cx))?;
        Ok(if size.x > 0.0 { size } else { Vec2::ZERO })
    }

    /// Ends the text with an ellipsis where it is wider than `width`.
    pub fn limit_width(&self, cx: &Cx, width: f32) -> Result {
        let Some(label) = self.label else { return Ok(()) };
        if label.overflow(cx)? != Overflow::Ellipsis {
            label.set_overflow(cx, Overflow::Ellipsis)?;
        }
        label.set_size(cx, vec2(width, label.natural_size(cx)?.y))
    }

    /// Puts the point `anchor_x` of the way along the text's middle line at `position`.
    pub fn place(&self, cx: &Cx, anchor_x: f32, position: Vec2, color: Color) -> Result {
        let Some(label) = self.label else { return Ok(()) };
        label.set_anchor(cx, vec2(anchor_x, 0.5))?;
        label.set_position(cx, position)?;
        if label.color(cx)? == color { Ok(()) } else { label.set_color(cx, color) }
    }
}
