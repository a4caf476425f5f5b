//! The dots that show which page a page view is on.

use copra::prelude::*;
use copra::standard::ui::PageViewDef;

use super::Base;
use crate::look::{State, Theme};
use crate::part::{Paint, Part};

#[derive(Default)]
pub struct PageDots {
    /// It holds the dots, and takes the pointer for them all.
    strip: Node,
    dots: Vec<Part>,
    /// The other pages', then the current one's.
    paints: [Paint; 2],
    /// How many show, and how far apart they are.
    count: usize,
    pitch: f32,
    is_vertical: bool,
}

impl PageDots {
    pub fn set_looks(&mut self, cx: &Cx, theme: &Theme, def: &PageViewDef) -> Result {
        let load = |key, look, plain| Paint::load(cx, key, look, plain, f32::INFINITY);
        self.paints = [
            load("dot_look", &def.dot_look, theme.text_color.with_alpha(90))?,
            load("current_dot_look", &def.current_dot_look, theme.text_color)?,
        ];
        Ok(())
    }

    /// Puts `count` dots along the bottom edge, or down the right one.
    pub fn place(&mut self, cx: &Cx, base: &mut Base, def: &PageViewDef, count: usize) -> Result {
        if !self.strip.exists(cx) {
            let parts = base.parts.node(cx, base.this.node())?;
            parts.set_z(cx, 1 << 20)?;
            self.strip = parts.spawn(cx).name("#dots").anchor(0.5, 0.5).interactive().done()?;
            self.strip.set_cascade_color(cx, true)?;
        }
        let (axis, view, em) =
            (usize::from(def.vertical), base.this.size(cx)?, base.theme.font_size);
        let sizes = self.paints.each_ref().map(|it| it.size().unwrap_or(Vec2::splat(em * 0.4)));
        let cell = sizes[0].max(sizes[1]) + em / 2.0;
        // Too many for the edge are made smaller.
        let scale = (view[axis] / (cell[axis] * count as f32)).clamp(0.0, 1.0);
        (self.count, self.pitch, self.is_vertical) = (count, cell[axis] * scale, def.vertical);
        let mut size = cell + em / 2.0;
        size[axis] = self.pitch * count as f32;
        let center = [vec2(view.x, size.y) / 2.0, vec2(view.x - size.x / 2.0, view.y / 2.0)][axis];
        self.strip.set_position(cx, center)?;
        self.strip.set_size(cx, size)?;
        self.strip.set_visible(cx, true)?;
        self.dots.resize(self.dots.len().max(count), Part::default());
        let state = if def.disabled { State::Disabled } else { State::Normal };
        for (index, dot) in self.dots[..count].iter_mut().enumerate() {
            let (mut center, kind) = (size / 2.0, usize::from(index == def.page as usize));
            let along = (index as f32 + 0.5) * self.pitch;
            center[axis] = if def.vertical { size.y - along } else { along };
            let area = Rect::from_center(center, sizes[kind] * scale);
            dot.make(cx, self.strip, "#dot", 0)?.show(cx, area, &self.paints[kind], state)?;
        }
        self.dots[count..].iter().try_for_each(|dot| dot.hide(cx))
    }

    pub fn hide(&mut self, cx: &Cx) -> Result {
        if self.strip.exists(cx) { self.strip.set_visible(cx, false) } else { Ok(()) }
    }

    /// The page whose dot is so far along `node`, if that is the strip.
    pub fn page_at(&self, node: Node, along: f32) -> Option<usize> {
        let last = self.count.checked_sub(1).filter(|_| node == self.strip)?;
        let index = ((along / self.pitch) as usize).min(last);
        Some(if self.is_vertical { last - index } else { index })
    }
}
