//! The toggle.

use copra::prelude::*;
use copra::standard::ui::{Look, ToggleDef, Toggled};

use super::caption::Caption;
use super::{Base, Common, Control, Kind};
use crate::look::Skin;

/// A switch that is on or off, with text beside it.
#[derive(Default, Properties)]
pub struct Toggle {
    #[property(flatten)]
    def: ToggleDef,
    /// Off, then on.
    #[property(skip)]
    skins: [Skin; 2],
    #[property(skip)]
    caption: Caption,
}

impl Toggle {
    fn look(&self) -> &Look {
        if self.def.on { &self.def.on_look } else { &self.def.off_look }
    }

    fn switch_size(&self) -> Vec2 {
        let pictures = self.skins.iter().filter_map(Skin::size).reduce(Vec2::max);
        pictures.unwrap_or(vec2(2.25, 1.25) * self.caption.em())
    }

    /// Where the switch lies: all over a toggle without text, and otherwise at its left.
    fn switch(&self, size: Vec2) -> Rect {
        if self.def.text.is_empty() {
            return Rect::from_size(size);
        }
        let switch = self.switch_size();
        Rect { origin: vec2(0.0, (size.y - switch.y) / 2.0), size: switch }
    }

    fn text_start(&self) -> f32 {
        self.switch_size().x + self.caption.em() / 2.0
    }
}

impl Kind for Toggle {
    const TYPE: &'static str = "toggle";
}

impl Control for Toggle {
    fn common(&mut self) -> Common<'_> {
        let ToggleDef { ref mut focused, focusable, disabled, .. } = self.def;
        Common { focused, focusable, disabled }
    }

    fn configure(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        if key.is_none_or(|key| key.ends_with("look")) {
            let off = Skin::load(cx, "off_look", &self.def.off_look)?;
            self.skins = [off, Skin::load(cx, "on_look", &self.def.on_look)?];
        }
        self.caption.configure(cx, base, key, (&self.def.text, &self.def.font, self.def.font_size))
    }

    fn natural_size(&self, cx: &Cx, _: &Base) -> Result<Vec2> {
        let (text, switch) = (self.caption.size(cx)?, self.switch_size());
        Ok(if text == Vec2::ZERO { switch } else { switch.max(text + Vec2::X * self.text_start()) })
    }

    fn arrange(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let color = self.look().text_color.or(self.def.off_look.text_color);
        let color = base.state.dim(color.unwrap_or(base.theme.text_color));
        self.caption.place(cx, 0.0, vec2(self.text_start(), base.size.y / 2.0), color)
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas) {
        let (skin, area) = (&self.skins[usize::from(self.def.on)], self.switch(base.size));
        let plain = if self.def.on { base.theme.accent_color } else { base.theme.color };
        let pill = base.rounded(area, f32::INFINITY);
        skin.paint(canvas, pill, skin.color(self.look(), plain), base.state);
        if skin.size().is_some() {
            return base.ring(canvas, base.rounded(area, 0.0));
        }
        let side = area.size.min_element();
        let travel = (area.size - side) / if self.def.on { 2.0 } else { -2.0 };
        let knob = Rect::from_center(area.center() + travel, Vec2::splat(side * 0.76));
        base.rounded(knob, f32::INFINITY).fill(canvas, base.state.dim(base.theme.text_color));
        base.ring(canvas, pill);
    }

    fn click(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.def.on = !self.def.on;
        base.invalidate();
        let mut toggled = Toggled::default();
        toggled.on = self.def.on;
        base.announce(cx, &self.def.event, &toggled)
    }
}
