//! The button.

use copra::prelude::*;
use copra::standard::ui::{ButtonDef, Clicked, Look};

use super::caption::Caption;
use super::press_scale::PressScale;
use super::{Base, Common, Control, Kind};
use crate::check_lengths;
use crate::look::{Skin, State};

/// A button with text, a picture or both.
#[derive(Default, Properties)]
pub struct Button {
    #[property(flatten)]
    def: ButtonDef,
    /// One for each [`State`].
    #[property(skip)]
    skins: [Skin; 4],
    #[property(skip)]
    caption: Caption,
    #[property(flatten)]
    press_scale: PressScale,
}

impl Button {
    fn look(&self, state: State) -> (&'static str, &Look) {
        match state {
            State::Normal => ("look", &self.def.look),
            State::Hover => ("hover_look", &self.def.hover_look),
            State::Pressed => ("pressed_look", &self.def.pressed_look),
            State::Disabled => ("disabled_look", &self.def.disabled_look),
        }
    }

    fn normal_skin(&self) -> &Skin {
        &self.skins[State::Normal as usize]
    }

    /// Whether only its text shows.
    fn is_text_only(&self) -> bool {
        self.def.look.color.is_some_and(|color| color.a == 0)
    }
}

impl Kind for Button {
    const TYPE: &'static str = "button";
}

impl Control for Button {
    fn common(&mut self) -> Common<'_> {
        let ButtonDef { ref mut focused, focusable, disabled, .. } = self.def;
        Common { focused, focusable, disabled }
    }

    fn configure(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        check_lengths("pressed_scale", &[self.def.pressed_scale])?;
        check_lengths("scale_duration", &[self.def.scale_duration])?;
        for state in [State::Normal, State::Hover, State::Pressed, State::Disabled] {
            let (name, look) = self.look(state);
            if key.is_none_or(|key| key.ends_with("look")) {
                let insets = look.insets.or(self.def.look.insets);
                let look = insets.map_or_else(|| look.clone(), |all| look.clone().insets(all));
                self.skins[state as usize] = Skin::load(cx, name, &look)?;
            }
        }
        self.caption.configure(cx, base, key, (&self.def.text, &self.def.font, self.def.font_size))
    }

    fn natural_size(&self, cx: &Cx, _: &Base) -> Result<Vec2> {
        let (text, em) = (self.caption.size(cx)?, self.caption.em());
        let padded = if text == Vec2::ZERO { text } else { text + vec2(1.5, 0.75) * em };
        Ok(match self.normal_skin().size() {
            Some(picture) if self.normal_skin().stretches() => picture.max(padded),
            Some(picture) => picture,
            None if self.is_text_only() => text + vec2(0.5, 0.25) * em,
            // A least width makes the buttons of most menus match.
            None => padded.max(vec2(8.0, 2.0) * em),
        })
    }

    fn arrange(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let normal = self.def.look.text_color.unwrap_or(base.theme.text_color);
        let derived = match base.state {
            State::Hover if self.is_text_only() => base.theme.accent_color,
            State::Pressed if self.is_text_only() => base.state.shade(base.theme.accent_color),
            state => state.dim(normal),
        };
        let color = self.look(base.state).1.text_color.unwrap_or(derived);
        self.caption.place(cx, 0.5, base.size / 2.0, color)
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas) {
        let area = self.press_scale.apply(Rect::from_size(base.size));
        let shape = base.rounded(area, self.caption.em() / 3.0);
        let (look, skin) = (self.look(base.state).1, &self.skins[base.state as usize]);
        let normal = self.normal_skin();
        if skin.size().is_some() {
            skin.paint(canvas, shape, skin.color(look, Color::WHITE), State::Normal);
        } else if let Some(color) = look.color {
            normal.paint(canvas, shape, color, State::Normal);
        } else {
            normal.paint(canvas, shape, normal.color(&self.def.look, base.theme.color), base.state);
        }
        // A hover look of its own is what points out the focus.
        if self.def.hover_look == Look::default() {
            base.ring(canvas, shape);
        }
    }

    fn animate(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.press_scale.advance(cx, base, self.def.pressed_scale, self.def.scale_duration)
    }

    fn is_moving(&self) -> bool {
        !self.press_scale.is_at_rest()
    }

    fn start(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.press_scale.release(cx, base.this.node())
    }

    fn stop(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.press_scale.release(cx, base.this.node())
    }

    fn is_under(&self, cx: &Cx, base: &Base, pointer: &Pointer) -> Result<bool> {
        Ok(pointer.inside || self.press_scale.covers_at_rest(cx, base, pointer.local)?)
    }

    fn click(&mut self, cx: &Cx, base: &mut Base) -> Result {
        base.announce(cx, &self.def.event, &Clicked::default())
    }

    fn has_shortcut(&self, key: Key) -> bool {
        self.def.keys.contains(&key)
    }
}
