//! Where a field's text, caret and selection lie, and drawing them.

use std::ops::Range;

use copra::draw::Clip;
use copra::prelude::*;
use copra::standard::label::TextLine;

use super::state::State;
use crate::controls::Base;
use crate::controls::caption::Caption;

const BLINK_SECONDS: f64 = 1.0;
/// In ems: the height of a line while there is no label to measure.
const USUAL_LINE_HEIGHT: f32 = 1.17;

#[derive(Default)]
pub struct View {
    pub caption: Caption,
    caret_node: Node,
    /// The part of the field that shows text, and the label's box, in the field's space.
    room: Rect,
    text: Rect,
    /// In the field's space, and cut to the room.
    highlights: Vec<Rect>,
    underlines: Vec<Rect>,
    /// Whether to scroll to the caret when next arranged.
    pub reveals_caret: bool,
    has_caret: bool,
    /// Seconds since the caret last moved.
    idle: f64,
    has_keyboard: bool,
}

fn intersection(a: Rect, b: Rect) -> Option<Rect> {
    let (min, max) = (a.origin.max(b.origin), a.max().min(b.max()));
    max.cmpgt(min).all().then(|| Rect::from_corners(min, max))
}

impl View {
    pub fn em(&self) -> f32 {
        self.caption.em()
    }

    pub fn room(&self) -> Rect {
        self.room
    }

    /// The label, unless it shows the placeholder.
    pub fn typed_label(&self, state: &State) -> Option<Label> {
        self.caption.label().filter(|_| !state.shows_placeholder())
    }

    /// From the field's space to the label's.
    pub fn to_label(&self, point: Vec2) -> Vec2 {
        point - self.text.origin
    }

    /// How far several lines can be scrolled.
    pub fn overflow(&self, state: &State) -> f32 {
        if state.def.multiline { (self.text.size.y - self.room.size.y).max(0.0) } else { 0.0 }
    }

    /// The label's lines, and which of them has the caret.
    pub fn lines(&self, cx: &Cx, state: &State, label: Label) -> Result<(Vec<TextLine>, usize)> {
        let (lines, caret) = (label.lines(cx)?, state.to_shown(state.caret));
        let ended = lines.iter().position(|line| state.caret_ends_line && line.end == caret);
        let current = ended.or_else(|| lines.iter().rposition(|line| line.start <= caret));
        Ok((lines, current.unwrap_or(0)))
    }

    /// The caret in the label's space.
    pub fn caret(&self, cx: &Cx, state: &State) -> Result<Rect> {
        let Some(label) = self.typed_label(state) else {
            let first = self.caption.label().map(|label| label.caret(cx, 0)).transpose()?;
            let first = first.unwrap_or(Rect::from_size(vec2(0.0, USUAL_LINE_HEIGHT * self.em())));
            return Ok(Rect::new(0.0, first.origin.y, 0.0, first.size.y));
        };
        if state.is_composing() {
            let within = state.preedit.cursor.map_or(state.preedit.text.len(), |[_, end]| end);
            return label.caret(cx, state.selection().range().start + within);
        }
        let caret = label.caret(cx, state.to_shown(state.caret))?;
        if !state.caret_ends_line {
            return Ok(caret);
        }
        let (lines, current) = self.lines(cx, state, label)?;
        let TextLine { rect, right_to_left, .. } = lines[current];
        let end = if right_to_left { rect.origin.x } else { rect.max().x };
        let is_above = rect.origin.y > caret.center().y;
        Ok(if is_above { Rect::new(end, rect.origin.y, 0.0, rect.size.y) } else { caret })
    }

    pub fn arrange(&mut self, cx: &Cx, base: &mut Base, state: &mut State) -> Result {
        let (em, multiline) = (self.em(), state.def.multiline);
        let (padding, caret_width) =
            (vec2(em / 2.0, if multiline { em / 3.0 } else { 0.0 }), em / 12.0);
        self.room = Rect { origin: padding, size: (base.size - 2.0 * padding).max(Vec2::ZERO) };
        let room = self.room.size;
        let mut size = vec2(0.0, USUAL_LINE_HEIGHT * em);
        if let Some(label) = self.caption.label() {
            let wrap_width = multiline.then(|| (room.x - caret_width).max(0.0));
            if label.wrap_width(cx)? != wrap_width {
                label.set_wrap_width(cx, wrap_width)?;
            }
            size = label.size(cx)?;
        }

        let mut caret = if base.has_focus { self.caret(cx, state)? } else { Rect::default() };
        let reveals_caret = std::mem::take(&mut self.reveals_caret) && base.has_focus;
        let (scroll, origin) = if multiline {
            let mut scroll = state.scroll;
            if reveals_caret {
                scroll = scroll.max(size.y - caret.origin.y - room.y).min(size.y - caret.max().y);
            }
            // Spaces at the end of a line may reach past the width at which it wraps.
            caret.origin.x = caret.origin.x.min(room.x - caret_width);
            let scroll = scroll.min(size.y - room.y).max(0.0);
            (scroll, vec2(0.0, room.y - size.y + scroll))
        } else {
            let scroll = state.scroll.max(caret.origin.x + caret_width - room.x);
            let scroll = scroll.min(size.x + caret_width - room.x).min(caret.origin.x).max(0.0);
            (scroll, vec2(-scroll, (room.y - size.y) / 2.0))
        };
        (state.scroll, self.text) = (scroll, Rect { origin: padding + origin, size });

        let window = base.parts.node(cx, base.this.node())?;
        window.set_position(cx, padding)?;
        window.set_size(cx, room)?;
        let overflows = if multiline { size.y > room.y } else { size.x + caret_width > room.x };
        window.set_clip(cx, overflows.then(Clip::default))?;
        let color = base.state.dim(state.def.look.text_color.unwrap_or(base.theme.text_color));
        let faint =
            if state.shows_placeholder() { color.with_alpha(color.a / 5 * 2) } else { color };
        self.caption.place(cx, 0.0, origin + vec2(0.0, size.y / 2.0), faint)?;

        if !self.caret_node.exists(cx) {
            let caret = window.spawn(cx).name("#caret").anchor(0.0, 0.5).z(1);
            self.caret_node = caret.with(ColorLayer::filled()).done()?;
        }
        self.idle = 0.0;
        self.has_caret =
            base.has_focus && !(state.is_composing() && state.preedit.cursor.is_none());
        self.caret_node.set_position(cx, origin + caret.center())?;
        self.caret_node.set_size(cx, vec2(caret_width, 1.1 * em))?;
        self.caret_node.set_color(cx, color)?;
        self.caret_node.set_visible(cx, self.has_caret)?;

        self.mark(cx, state, base.has_focus)?;
        let caret = Rect { origin: self.text.origin + caret.origin, ..caret };
        if !(base.has_focus && state.is_editable()) {
            return self.release_keyboard(cx, base);
        }
        self.has_keyboard = true;
        cx.window()?.enable_keyboard(cx, base.this.node(), caret, state.keyboard())
    }

    pub fn release_keyboard(&mut self, cx: &Cx, base: &Base) -> Result {
        if !std::mem::take(&mut self.has_keyboard) {
            return Ok(());
        }
        cx.window()?.disable_input_method(cx, base.this.node())
    }

    /// Finds what is selected, or underlined as an input method's.
    fn mark(&mut self, cx: &Cx, state: &State, has_focus: bool) -> Result {
        self.highlights.clear();
        self.underlines.clear();
        let Some(label) = self.typed_label(state).filter(|_| has_focus) else { return Ok(()) };
        let (origin, room, thickness) = (self.text.origin, self.room, self.em() / 14.0);
        let add = |list: &mut Vec<Rect>, range: Range<usize>, height: Option<f32>| -> Result {
            let rects = if range.is_empty() { Vec::new() } else { label.selection(cx, range)? };
            list.extend(rects.into_iter().filter_map(|rect| {
                let size = vec2(rect.size.x, height.unwrap_or(rect.size.y));
                intersection(Rect { origin: origin + rect.origin, size }, room)
            }));
            Ok(())
        };
        let Range { start, end } = state.selection().range();
        if !state.is_composing() {
            return add(&mut self.highlights, state.to_shown(start)..state.to_shown(end), None);
        }
        let [from, to] = state.preedit.cursor.unwrap_or_default();
        add(&mut self.underlines, start..start + state.preedit.text.len(), Some(thickness))?;
        add(&mut self.highlights, start + from..start + to, None)
    }

    /// The height of the scroll bar's thumb.
    pub fn thumb_length(&self) -> f32 {
        let room = self.room.size.y;
        (room * room / self.text.size.y).max(self.em() / 2.0).min(room)
    }

    /// Draws what lies between the field's box and its text.
    pub fn draw(&self, base: &Base, state: &State, canvas: &mut Canvas) {
        let color = state.def.look.text_color.unwrap_or(base.theme.text_color);
        let highlight = base.theme.accent_color.with_alpha(110);
        canvas.texture(&Texture::default());
        for (rects, color) in [(&self.highlights, highlight), (&self.underlines, color)] {
            for &rect in rects {
                canvas.quad(Quad::new(rect).color(color));
            }
        }
        let overflow = self.overflow(state);
        if overflow > 0.0 {
            let (width, length) = (self.em() / 6.0, self.thumb_length());
            let top = self.room.max().y - (self.room.size.y - length) * state.scroll / overflow;
            let thumb = Rect::new(self.room.max().x + width / 2.0, top - length, width, length);
            base.rounded(thumb, width).fill(canvas, color.with_alpha(color.a / 3));
        }
    }

    pub fn blink(&mut self, cx: &Cx) -> Result {
        self.idle += cx.time().unscaled_delta;
        let half_blinks = 2.0 * self.idle / BLINK_SECONDS;
        let lit = self.has_caret && half_blinks % 2.0 < 1.0;
        if self.caret_node.visible(cx)? != lit {
            self.caret_node.set_visible(cx, lit)?;
        }
        cx.window()?.request_frame(cx, ((1.0 - half_blinks.fract()) * BLINK_SECONDS / 2.0) as f32)
    }
}
