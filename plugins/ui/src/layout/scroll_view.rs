//! The scroll view.

use copra::EventData;
use copra::draw::Clip;
use copra::prelude::*;
use copra::standard::ui::ScrollViewDef;

use super::extent;
use super::scroll_drag::{Motion, Press};
use crate::internal_node::InternalNode;
use crate::look::Theme;
use crate::scope::Scope;
use crate::{check_finite, check_lengths};

/// How far a press moves before it is a drag.
const SLOP: f32 = 8.0;
/// The room left around a control that is scrolled into view, enough for its focus ring.
const REVEAL_MARGIN: f32 = 8.0;
const BAR_WIDTH: f32 = 4.0;
const SHORTEST_BAR: f32 = 16.0;
/// Between `offset`, which counts downwards, and the node's space.
const FLIP_Y: Vec2 = vec2(1.0, -1.0);

#[derive(Default, Properties)]
pub struct ScrollView {
    #[property(flatten)]
    def: ScrollViewDef,
    #[property(skip)]
    node: Node,
    #[property(skip)]
    children: Vec<Node>,
    #[property(skip)]
    parts: InternalNode,
    #[property(skip)]
    bars: [Node; 2],
    #[property(flatten)]
    motion: Motion,
    /// The greatest offset.
    #[property(skip)]
    range: Vec2,
    /// The node that was last placed; none after loading.
    #[property(skip)]
    content: Node,
    /// A save keeps this, so that loading does not undo what has moved the content since.
    #[property(hidden)]
    placed: Option<Placement>,
}

/// What the content was last placed for.
#[derive(Clone, Copy, Default, PartialEq, Properties)]
struct Placement {
    extent: Rect,
    size: Vec2,
    offset: Vec2,
}

impl ScrollView {
    pub fn scroll_by(&mut self, by: Vec2) {
        self.motion.stop();
        self.shift(by);
    }

    fn check(&self) -> Result {
        check_finite("offset", &self.def.offset.to_array())?;
        check_lengths("inertia", &[self.def.inertia])?;
        check_finite("wheel_step", &[self.def.wheel_step])
    }

    /// Moves the offset as far as it goes, and says whether it moved.
    fn shift(&mut self, by: Vec2) -> bool {
        let (before, wanted) = (self.def.offset, self.def.offset + by);
        if wanted.is_finite() {
            self.def.offset = wanted.clamp(Vec2::ZERO, self.range);
        }
        self.def.offset != before
    }

    /// Each frame: glides, and follows any change to the content or the offset.
    pub fn advance(&mut self, cx: &Cx) -> Result {
        let glide = self.motion.advance(cx.time().unscaled_delta as f32, self.def.inertia);
        self.def.offset += glide;
        let wanted = self.def.offset;
        self.place(cx)?;
        for axis in (0..2).filter(|&axis| self.def.offset[axis] != wanted[axis]) {
            self.motion.stop_axis(axis);
        }
        Ok(())
    }

    /// Scrolls as little as makes a descendant show. If it is too large, its top left does.
    pub fn reveal(&mut self, cx: &Cx, target: Node) -> Result {
        self.place(cx)?;
        let to_view = self.node.scene_transform(cx)?.inverse() * target.scene_transform(cx)?;
        let area = Rect::from_size(target.size(cx)?).transformed(to_view).grow(REVEAL_MARGIN);
        let size = self.node.size(cx)?;
        let start = vec2(area.origin.x, size.y - area.max().y);
        self.scroll_by((start + area.size - size).max(Vec2::ZERO).min(start));
        self.place(cx)
    }

    fn place(&mut self, cx: &Cx) -> Result {
        self.node.children_into(cx, &mut self.children)?;
        let is_content = |child: &Node| child.is_internal(cx).is_ok_and(|internal| !internal);
        let content = self.children.iter().copied().find(is_content);
        let Some(content) = content else {
            (self.range, self.placed) = (Vec2::ZERO, None);
            return self
                .bars
                .iter()
                .filter(|bar| bar.exists(cx))
                .try_for_each(|bar| bar.destroy(cx));
        };
        let (size, extent) = (self.node.size(cx)?, extent(cx, content)?);
        let axes = vec2(self.def.horizontal.into(), self.def.vertical.into());
        self.range = (extent.size - size).max(Vec2::ZERO) * axes;
        self.def.offset = self.def.offset.clamp(Vec2::ZERO, self.range);
        let now = Some(Placement { extent, size, offset: self.def.offset });
        let is_unchanged = std::mem::replace(&mut self.placed, now) == now;
        let last = std::mem::replace(&mut self.content, content);
        if is_unchanged && last == content {
            return Ok(());
        }
        let is_as_saved = is_unchanged && last.is_none();
        if !is_as_saved {
            // Across the way that it scrolls, content that fits is centred.
            let inset = (size - extent.size).max(Vec2::ZERO) * (1.0 - axes) / 2.0;
            let top_left = vec2(0.0, size.y) + (inset - self.def.offset) * FLIP_Y;
            content.set_position(cx, top_left - vec2(extent.origin.x, extent.max().y))?;
        }
        (0..2).try_for_each(|axis| self.place_bar(cx, axis, size))
    }

    fn place_bar(&mut self, cx: &Cx, axis: usize, size: Vec2) -> Result {
        let (range, exists) = (self.range[axis], self.bars[axis].exists(cx));
        if !self.def.bars || range == 0.0 {
            return if exists { self.bars[axis].destroy(cx) } else { Ok(()) };
        }
        if !exists {
            let parts = self.parts.node(cx, self.node)?;
            parts.set_z(cx, 1 << 20)?;
            let bar = parts.spawn(cx).name(["#bar_x", "#bar_y"][axis]).opacity(120.0);
            let bar = bar.color(cx.config::<Theme>()?.text_color);
            self.bars[axis] = bar.with(ColorLayer::filled()).done()?;
        }
        let room = size[axis];
        let length = (room * room / (room + range)).max(SHORTEST_BAR).min(room);
        let start = (room - length) * self.def.offset[axis] / range;
        let area = match axis {
            0 => Rect::new(start, 0.0, length, BAR_WIDTH),
            _ => Rect::new(size.x - BAR_WIDTH, room - start - length, BAR_WIDTH, length),
        };
        self.bars[axis].set_position(cx, area.origin)?;
        self.bars[axis].set_size(cx, area.size)
    }

    /// Where a pointer is in the view's space, whichever descendant its event went to.
    fn locate(&self, cx: &Cx, pointer: &Pointer) -> Result<Vec2> {
        Ok(self.node.projection(cx)?.to_pointer.inverse().transform_point2(pointer.position))
    }

    fn press(&mut self, cx: &Cx, event: &Event<'_>, down: &Pointer) -> Result {
        let free = self.motion.press.as_ref().is_none_or(|press| press.pointer == down.pointer);
        if down.button != Key::MOUSE_LEFT || !free || !Scope::current(cx)?.reaches(cx, self.node) {
            return Ok(());
        }
        // A press that catches a glide is not meant for the button that happens to pass.
        let dragging = self.motion.is_fast();
        self.motion.stop();
        let point = self.locate(cx, down)?;
        self.motion.press = Some(Press { pointer: down.pointer, point, dragging });
        if dragging {
            event.stop();
            cx.input().capture(down.pointer, self.node)?;
        }
        Ok(())
    }

    fn follow(&mut self, cx: &Cx, event: &Event<'_>, moved: &Pointer) -> Result {
        let point = self.locate(cx, moved)?;
        let Some(press) = &mut self.motion.press else { return Ok(()) };
        let by = (press.point - point) * FLIP_Y;
        if !by.is_finite() {
            return Ok(());
        }
        if !press.dragging {
            // A drag across the way that it scrolls is left to a view further out.
            let axis = usize::from(by.y.abs() >= by.x.abs());
            if by[axis].abs() < SLOP || self.range[axis] == 0.0 {
                return Ok(());
            }
            press.dragging = true;
            cx.input().capture(moved.pointer, self.node)?;
        }
        press.point = point;
        event.stop();
        let before = self.def.offset;
        self.shift(by);
        self.motion.note_drag(self.def.offset - before);
        Ok(())
    }

    fn wheel(&mut self, cx: &Cx, event: &Event<'_>, lines: Vec2) -> Result {
        // Most mice have one wheel, so it also serves a view that only goes sideways.
        let lines = if self.def.vertical { lines } else { vec2(lines.x + lines.y, 0.0) };
        if Scope::current(cx)?.reaches(cx, self.node) && self.shift(-lines * self.def.wheel_step) {
            self.motion.stop();
            event.stop();
        }
        Ok(())
    }
}

impl Component for ScrollView {
    const TYPE: &'static str = "scroll_view";

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.node = cx.node();
        self.check()?;
        self.node.set_interactive(cx, true)
    }

    fn on_change(&mut self, _: &Cx, key: &str) -> Result {
        if key == "offset" {
            self.motion.stop();
        }
        self.placed = None;
        self.check()
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.parts.set_enabled(cx, true)?;
        self.node.set_clip(cx, Some(Clip::default()))
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let names = [
            PointerDown::NAME,
            PointerMove::NAME,
            PointerUp::NAME,
            PointerCancel::NAME,
            Wheel::NAME,
        ];
        if !names.contains(&event.name()) {
            return Ok(());
        }
        let pointer: Pointer = event.data()?;
        let press = self.motion.press.as_ref().filter(|press| press.pointer == pointer.pointer);
        match (event.name(), press) {
            (PointerDown::NAME, _) => return self.press(cx, event, &pointer),
            (Wheel::NAME, _) => return self.wheel(cx, event, pointer.delta),
            (PointerMove::NAME, Some(_)) => return self.follow(cx, event, &pointer),
            (PointerUp::NAME, Some(_)) if pointer.button == Key::MOUSE_LEFT => {
                self.motion.press = None;
            }
            // Taking over a drag cancels it for the control beneath, which is no news here.
            (PointerCancel::NAME, Some(press)) if !press.dragging || event.node() == self.node => {
                self.motion = Motion::default();
            }
            _ => {}
        }
        Ok(())
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.motion = Motion::default();
        self.parts.set_enabled(cx, false)?;
        if self.node.exists(cx) { self.node.set_clip(cx, None) } else { Ok(()) }
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        if self.node.exists(cx) {
            self.node.set_interactive(cx, false)?;
        }
        self.parts.destroy(cx)
    }
}
