//! The scroll view.

use copra::draw::Clip;
use copra::glam::DVec2;
use copra::prelude::*;
use copra::standard::ui::{PinArea, ScrollViewDef};

use super::FLIP_Y;
use super::bars::BarStyle;
use super::scroller::{Scroller, Settings};
use crate::check_finite;
use crate::layout::{extent, pinned_area};

/// The room left around a control that is scrolled into view, enough for its focus ring.
const REVEAL_MARGIN: f32 = 8.0;

/// Scrolls its node's first child within the node's box.
#[derive(Default, Properties)]
pub struct ScrollView {
    #[property(flatten)]
    def: ScrollViewDef,
    #[property(skip)]
    node: Node,
    #[property(skip)]
    children: Vec<Node>,
    #[property(flatten)]
    scroller: Scroller,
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
    /// Scrolls as the player asks. False if the player may not.
    pub fn scroll_by(&mut self, by: Vec2) -> bool {
        if !self.def.disabled {
            self.jump_by(by);
        }
        !self.def.disabled
    }

    fn jump_by(&mut self, by: Vec2) {
        self.scroller.stop();
        self.scroller.scroll_by(by);
        self.publish_offset();
    }

    /// The property is the offset that counts, so that a saved scene goes on exactly.
    fn publish_offset(&mut self) {
        self.def.offset = self.scroller.extent.offset.as_vec2();
        self.scroller.extent.offset = self.def.offset.as_dvec2();
    }

    fn configure(&mut self, cx: &Cx, key: Option<&str>) -> Result {
        let ScrollViewDef { inertia, wheel_step, bounce, vertical, disabled, .. } = self.def;
        check_finite("offset", &self.def.offset.to_array())?;
        self.scroller.extent.offset = self.def.offset.as_dvec2();
        let settings = Settings { inertia, wheel_step, bounce, vertical, disabled };
        self.scroller.configure(self.node, settings)?;
        if key == Some("offset") {
            self.scroller.stop();
            return Ok(());
        }
        let ScrollViewDef { bars, bar_width, ref bar_look, ref track_look, .. } = self.def;
        let style = BarStyle { shown: bars, width: bar_width, thumb: bar_look, track: track_look };
        self.scroller.bars.set_style(cx, &style)
    }

    /// Each frame: glides, and follows any change to the content or the offset.
    pub fn advance(&mut self, cx: &Cx) -> Result {
        let content = self.measure(cx)?;
        if content.is_some() {
            self.scroller.advance(cx);
        }
        self.place(cx, content)
    }

    /// Scrolls as little as makes a descendant show. If it is too large, its top left does.
    pub fn reveal(&mut self, cx: &Cx, target: Node) -> Result {
        let content = self.measure(cx)?;
        self.place(cx, content)?;
        let to_view = self.node.scene_transform(cx)?.inverse() * target.scene_transform(cx)?;
        let area = Rect::from_size(target.size(cx)?).transformed(to_view).grow(REVEAL_MARGIN);
        let size = self.node.size(cx)?;
        let start = vec2(area.origin.x, size.y - area.max().y);
        self.jump_by((start + area.size - size).max(Vec2::ZERO).min(start));
        self.place(cx, content)
    }

    /// 1 on each axis that it scrolls along, and 0 on the other.
    fn axes(&self) -> Vec2 {
        vec2(self.def.horizontal.into(), self.def.vertical.into())
    }

    /// Works out how far it can scroll, and gives the content with its extent.
    fn measure(&mut self, cx: &Cx) -> Result<Option<(Node, Rect)>> {
        self.node.children_into(cx, &mut self.children)?;
        let is_content = |child: &Node| {
            matches!((child.is_internal(cx), child.is_active(cx)), (Ok(false), Ok(true)))
        };
        let Some(content) = self.children.iter().copied().find(is_content) else {
            self.scroller.extent.range = DVec2::ZERO;
            return Ok(None);
        };
        let (size, extent) = (self.node.size(cx)?, extent(cx, content)?);
        self.scroller.extent.area = Rect::from_size(size);
        self.scroller.extent.range =
            ((extent.size - size).max(Vec2::ZERO) * self.axes()).as_dvec2();
        Ok(Some((content, extent)))
    }

    fn place(&mut self, cx: &Cx, content: Option<(Node, Rect)>) -> Result {
        let Some((content, extent)) = content else {
            self.placed = None;
            self.scroller.stop();
            return self.scroller.place_bars(cx);
        };
        self.scroller.scroll_by(Vec2::ZERO);
        self.publish_offset();
        let (size, offset) =
            (self.scroller.extent.area.size, self.scroller.shown_offset().as_vec2());
        let now = Some(Placement { extent, size, offset });
        let is_unchanged = std::mem::replace(&mut self.placed, now) == now;
        let last = std::mem::replace(&mut self.content, content);
        let is_pinned = pinned_area(cx, content) == Some(PinArea::Parent);
        // A view that has just been loaded has no last content.
        if is_pinned || !is_unchanged || !(last == content || last.is_none()) {
            // Across the way that it scrolls, content that fits is centred, unless it is pinned.
            let inset = (size - extent.size).max(Vec2::ZERO) * (1.0 - self.axes()) / 2.0;
            let top_left = vec2(0.0, size.y) + (inset - offset) * FLIP_Y;
            let (old, mut new) =
                (content.position(cx)?, top_left - vec2(extent.origin.x, extent.max().y));
            if is_pinned {
                new = Vec2::select(self.axes().cmpeq(Vec2::ONE), new, old);
            }
            if new != old {
                content.set_position(cx, new)?;
            }
        }
        self.scroller.place_bars(cx)
    }
}

impl Component for ScrollView {
    const TYPE: &'static str = "scroll_view";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.node = cx.node();
        self.configure(cx, None)?;
        self.node.set_interactive(cx, true)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        self.placed = None;
        self.configure(cx, Some(key))
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.scroller.bars.parts.set_enabled(cx, true)?;
        self.node.set_clip(cx, Some(Clip::default()))
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        self.scroller.on_event(cx, event)?;
        self.publish_offset();
        Ok(())
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.scroller.let_go();
        self.scroller.bars.parts.set_enabled(cx, false)?;
        if self.node.exists(cx) { self.node.set_clip(cx, None) } else { Ok(()) }
    }

    fn on_destroy(&mut self, cx: &Cx) -> Result {
        if self.node.exists(cx) {
            self.node.set_interactive(cx, false)?;
        }
        self.scroller.bars.parts.destroy(cx)
    }
}
