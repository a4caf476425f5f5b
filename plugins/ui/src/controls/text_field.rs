//! The text field.

use copra::draw::Clip;
use copra::prelude::*;
use copra::standard::ui::{TextEdited, TextFieldDef, TextSubmitted};

use super::caption::Caption;
use super::editing::Line;
use super::{Base, Common, Control, Kind};
use crate::look::{Skin, State};

const LONGEST: u32 = 4096;
/// No right-to-left script lies before this.
const FIRST_RIGHT_TO_LEFT: char = '\u{590}';
const BLINK_SECONDS: f64 = 1.0;

#[derive(Properties)]
pub struct TextField {
    #[property(flatten)]
    def: TextFieldDef,
    #[property(skip)]
    skin: Skin,
    #[property(skip)]
    caption: Caption,
    /// A byte index in the text. The default lies past any, and so comes to be the end.
    #[property(hidden, default = 1 << 30)]
    caret: usize,
    #[property(skip)]
    caret_node: Node,
    /// How far the text is shifted left to keep the caret in view.
    #[property(hidden)]
    scroll: f32,
    /// Seconds since the caret last moved.
    #[property(skip)]
    idle: f64,
}

impl TextField {
    fn line(&mut self) -> Line<'_> {
        Line { text: &mut self.def.text, caret: &mut self.caret }
    }

    fn padding(&self) -> f32 {
        self.caption.em() / 2.0
    }

    fn show_text(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        let TextFieldDef { text, placeholder, font, font_size, .. } = &self.def;
        let shown = if text.is_empty() { placeholder } else { text };
        self.caption.configure(cx, base, key, (shown, font, *font_size))
    }

    fn edit(&mut self, cx: &Cx, base: &mut Base, change: impl FnOnce(&mut Line<'_>)) -> Result {
        // An edit only adds or only removes, so the length tells whether there was one.
        let length = self.def.text.len();
        change(&mut self.line());
        base.invalidate();
        if self.def.text.len() == length {
            return Ok(());
        }
        self.show_text(cx, base, Some("text"))?;
        let mut edited = TextEdited::default();
        edited.text.clone_from(&self.def.text);
        base.this.emit(cx, edited)
    }

    /// Applies an editing key. Left and Right go that way on the screen, however the text runs.
    fn press(&mut self, cx: &Cx, base: &mut Base, key: Key, by_word: bool) -> Result {
        let may_turn = matches!(key, Key::LEFT | Key::RIGHT)
            && self.def.text.chars().any(|letter| letter >= FIRST_RIGHT_TO_LEFT);
        let Some(label) = self.typed_label().filter(|_| may_turn) else {
            return self.edit(cx, base, |line| line.press(key, by_word));
        };
        let beside = self.caret_beside(cx, label, if key == Key::LEFT { -1.0 } else { 1.0 })?;
        self.edit(cx, base, |line| match beside {
            Some(index) if !by_word => line.place_caret(index),
            Some(index) => {
                line.press(if index < *line.caret { Key::LEFT } else { Key::RIGHT }, true)
            }
            None => {}
        })
    }

    /// The nearest place for the caret to its left, with a `side` of -1, or to its right.
    fn caret_beside(&self, cx: &Cx, label: Label, side: f32) -> Result<Option<usize>> {
        let (from, width) = (label.caret(cx, self.caret)?.center(), label.size(cx)?.x);
        let step = side * self.caption.em() / 16.0;
        let probes = (1..=u16::MAX).map(|steps| from.x + f32::from(steps) * step);
        for x in probes.take_while(|x| (0.0..=width).contains(x)) {
            let index = label.index_at(cx, vec2(x, from.y))?;
            if index != self.caret && (label.caret(cx, index)?.origin.x - from.x) / step > 0.01 {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The label, unless it shows the placeholder.
    fn typed_label(&self) -> Option<Label> {
        self.caption.label().filter(|_| !self.def.text.is_empty())
    }
}

impl Kind for TextField {
    const TYPE: &'static str = "text_field";
    const TAKES_TEXT: bool = true;
}

impl Control for TextField {
    fn common(&mut self) -> Common<'_> {
        Common { focused: &mut self.def.focused, focusable: true, disabled: self.def.disabled }
    }

    fn configure(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        let most = self.def.max_length;
        if !(1..=LONGEST).contains(&most) {
            let why = format!("it must be from 1 to {LONGEST}, not {most}");
            return Err(Error::new(why).in_key("max_length"));
        }
        if matches!(key, None | Some("look")) {
            self.skin = Skin::load(cx, "look", &self.def.look)?;
        }
        if key == Some("text") {
            self.caret = self.def.text.len();
        }
        self.line().sanitize(most as usize);
        self.show_text(cx, base, if key == Some("max_length") { Some("text") } else { key })
    }

    fn natural_size(&self, _: &Cx, _: &Base) -> Result<Vec2> {
        let plain = vec2(12.0, 2.0) * self.caption.em();
        let picture = self.skin.size().unwrap_or_default();
        Ok(if self.skin.stretches() { plain.max(picture) } else { picture })
    }

    fn arrange(&mut self, cx: &Cx, base: &mut Base) -> Result {
        let (em, middle) = (self.caption.em(), base.size.y / 2.0);
        let (room, caret_width) = ((base.size.x - 2.0 * self.padding()).max(0.0), em / 12.0);
        let width = self.caption.size(cx)?.x + caret_width;
        let window = base.parts.node(cx, base.this.node())?;
        window.set_position(cx, vec2(self.padding(), 0.0))?;
        window.set_size(cx, vec2(room, base.size.y))?;
        window.set_clip(cx, (width > room).then(Clip::default))?;

        let caret = match self.typed_label() {
            Some(label) if base.has_focus => label.caret(cx, self.caret)?.origin.x,
            _ => 0.0,
        };
        self.scroll = self.scroll.max(caret + caret_width - room).min(width - room);
        self.scroll = self.scroll.min(caret).max(0.0);
        let color = base.state.dim(self.def.look.text_color.unwrap_or(base.theme.text_color));
        let faint =
            if self.def.text.is_empty() { color.with_alpha(color.a / 5 * 2) } else { color };
        self.caption.place(cx, 0.0, vec2(-self.scroll, middle), faint)?;

        if !self.caret_node.exists(cx) {
            let caret = window.spawn(cx).name("#caret").anchor(0.0, 0.5).z(1);
            self.caret_node = caret.with(ColorLayer::filled()).done()?;
        }
        self.idle = 0.0;
        self.caret_node.set_position(cx, vec2(caret - self.scroll, middle))?;
        self.caret_node.set_size(cx, vec2(caret_width, 1.1 * em))?;
        self.caret_node.set_color(cx, color)?;
        self.caret_node.set_visible(cx, base.has_focus)
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas) {
        let em = self.caption.em();
        let shape = base.rounded(Rect::from_size(base.size), em / 4.0);
        let well = base.theme.color.lerp(Color::BLACK, 0.55);
        let state = if base.state == State::Disabled { base.state } else { State::Normal };
        self.skin.paint(canvas, shape, self.skin.color(&self.def.look, well), state);
        if self.skin.size().is_none() {
            let resting = base.state.shade(base.theme.color);
            let edge = if base.has_focus { base.theme.accent_color } else { resting };
            shape.outline(canvas, em / 12.0, edge);
        }
    }

    fn animate(&mut self, cx: &Cx, base: &mut Base) -> Result {
        if !base.has_focus {
            return Ok(());
        }
        self.idle += cx.time().unscaled_delta;
        let lit = (self.idle / BLINK_SECONDS).fract() < 0.5;
        if self.caret_node.visible(cx)? == lit {
            Ok(())
        } else {
            self.caret_node.set_visible(cx, lit)
        }
    }

    fn point(&mut self, cx: &Cx, base: &mut Base, point: Vec2, _: bool) -> Result {
        let Some(label) = self.typed_label() else { return Ok(()) };
        let point = vec2(point.x - self.padding() + self.scroll, label.size(cx)?.y / 2.0);
        let index = label.index_at(cx, point)?;
        self.edit(cx, base, |line| line.place_caret(index))
    }

    fn key(&mut self, cx: &Cx, base: &mut Base, key: Key) -> Result<bool> {
        match key {
            Key::ENTER | Key::NUMPAD_ENTER | Key::PAD_SOUTH => {
                // Holding the key down marks it, so that its repeats submit nothing.
                if base.key.replace(key).is_none() {
                    let mut submitted = TextSubmitted::default();
                    submitted.text.clone_from(&self.def.text);
                    base.announce(cx, &self.def.event, &submitted)?;
                }
                Ok(true)
            }
            Key::LEFT | Key::RIGHT | Key::HOME | Key::END | Key::BACKSPACE | Key::DELETE => {
                let modifiers = [Key::LEFT_CONTROL, Key::RIGHT_CONTROL, Key::LEFT_ALT];
                let by_word = modifiers.into_iter().any(|key| cx.input().down(key));
                self.press(cx, base, key, by_word).map(|()| true)
            }
            Key::TAB | Key::ESCAPE => Ok(false),
            // The keys that type must not also work the game.
            Key(code) => Ok((Key::A.0..=Key::SLASH.0).contains(&code)
                || (Key::NUMPAD_DIVIDE.0..=Key::NUMPAD_DECIMAL.0).contains(&code)),
        }
    }

    fn insert(&mut self, cx: &Cx, base: &mut Base, text: &str) -> Result<bool> {
        let most = self.def.max_length as usize;
        self.edit(cx, base, |line| line.insert(text, most)).map(|()| true)
    }
}
