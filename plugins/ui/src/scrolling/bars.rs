//! Scroll bars.

use copra::glam::DVec2;
use copra::prelude::*;
use copra::standard::ui::Look;

use crate::check_lengths;
use crate::internal_node::InternalNode;
use crate::look::{State, Theme};
use crate::part::{Paint, Part};

const SHORTEST_THUMB: f32 = 16.0;
/// A thinner bar still takes the pointer over this width.
const NARROWEST_GRIP: f32 = 10.0;

/// The properties of a view that say what its bars look like.
pub struct BarStyle<'a> {
    pub shown: bool,
    pub width: f32,
    pub thumb: &'a Look,
    pub track: &'a Look,
}

/// How far a view has scrolled.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Extent {
    /// Where the content shows, in the space of the view's node.
    pub area: Rect,
    pub offset: DVec2,
    /// The greatest offset.
    pub range: DVec2,
}

impl Extent {
    /// Where a thumb starts from the left or the top, and its length.
    pub fn thumb(&self, axis: usize) -> (f32, f32) {
        let (room, range) = (self.area.size[axis], self.range[axis]);
        let length = (room * room / (room + range as f32)).max(SHORTEST_THUMB).min(room);
        ((room - length) * (self.offset[axis] / range) as f32, length)
    }

    /// How far a point of the view's space is from the left or the top.
    pub fn along(&self, axis: usize, point: Vec2) -> f32 {
        if axis == 0 { point.x - self.area.origin.x } else { self.area.max().y - point.y }
    }
}

#[derive(Clone, Copy, Default)]
struct Bar {
    /// It takes the pointer, and holds the parts.
    grip: Node,
    track: Part,
    thumb: Part,
}

#[derive(Default)]
pub struct Bars {
    pub parts: InternalNode,
    bars: [Bar; 2],
    /// Zero if there are no bars.
    width: f32,
    thumb: Paint,
    /// The thumb's colour under the pointer.
    lit: Color,
    track: Option<Paint>,
    placed: Option<(Extent, [State; 2])>,
}

impl Bars {
    pub fn set_style(&mut self, cx: &Cx, style: &BarStyle<'_>) -> Result {
        check_lengths("bar_width", &[style.width])?;
        let theme = cx.config::<Theme>()?;
        let load = |key, look, plain| Paint::load(cx, key, look, plain, f32::INFINITY);
        self.thumb = load("bar_look", style.thumb, theme.text_color.with_alpha(120))?;
        self.lit = self.thumb.color.with_alpha(self.thumb.color.a.saturating_add(80));
        let track = Some(style.track).filter(|look| **look != Look::default());
        self.track = track.map(|look| load("track_look", look, theme.color)).transpose()?;
        (self.width, self.placed) = (if style.shown { style.width } else { 0.0 }, None);
        Ok(())
    }

    pub fn width(&self) -> f32 {
        self.width
    }

    /// The axis of the bar whose events come at this node.
    pub fn axis_of(&self, node: Node) -> Option<usize> {
        self.bars.iter().position(|bar| bar.grip == node && !node.is_none())
    }

    pub fn place(&mut self, cx: &Cx, view: Node, extent: Extent, states: [State; 2]) -> Result {
        if self.placed.replace((extent, states)) == Some((extent, states)) {
            return Ok(());
        }
        (0..2).try_for_each(|axis| self.place_bar(cx, view, &extent, axis, states[axis]))
    }

    fn place_bar(
        &mut self,
        cx: &Cx,
        view: Node,
        extent: &Extent,
        axis: usize,
        state: State,
    ) -> Result {
        let (bar, area) = (&mut self.bars[axis], extent.area);
        let exists = bar.grip.exists(cx);
        if self.width == 0.0 || extent.range[axis] == 0.0 || area.size[axis] <= 0.0 {
            return if exists { bar.grip.destroy(cx) } else { Ok(()) };
        }
        if !exists {
            let parts = self.parts.node(cx, view)?;
            parts.set_z(cx, 1 << 20)?;
            bar.grip = parts.spawn(cx).name(["#grip_x", "#grip_y"][axis]).done()?;
            bar.grip.set_cascade_color(cx, true)?;
        }
        let (room, reach) = (area.size[axis], self.width.max(NARROWEST_GRIP));
        let strip = |start: f32, length: f32, width: f32| match axis {
            0 => Rect::new(start, 0.0, length, width),
            _ => Rect::new(reach - width, room - start - length, width, length),
        };
        let corner = [area.origin, vec2(area.max().x - reach, area.origin.y)][axis];
        bar.grip.set_position(cx, corner)?;
        bar.grip.set_size(cx, strip(0.0, room, reach).size)?;
        bar.grip.set_interactive(cx, state != State::Disabled)?;
        let still = if state == State::Disabled { state } else { State::Normal };
        match &self.track {
            Some(paint) => {
                let track = bar.track.make(cx, bar.grip, ["#track_x", "#track_y"][axis], -1)?;
                track.show(cx, strip(0.0, room, self.width), paint, still)?;
            }
            None => bar.track.hide(cx)?,
        }
        let ((start, length), mut paint) = (extent.thumb(axis), self.thumb.clone());
        if state != still {
            paint.color = self.lit;
        }
        let thumb = bar.thumb.make(cx, bar.grip, ["#bar_x", "#bar_y"][axis], 0)?;
        thumb.show(cx, strip(start, length, self.width), &paint, still)
    }
}
