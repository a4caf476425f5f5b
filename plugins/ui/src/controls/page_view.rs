//! The page view.

use copra::draw::Clip;
use copra::glam::DVec2;
use copra::prelude::*;
use copra::standard::ui::{PageChanged, PageViewDef, Place};

use super::page_dots::PageDots;
use super::{Base, Common, Control, Kind, active};
use crate::direction::Direction;
use crate::layout::{Children, extent, position_in};
use crate::scrolling::{FLIP_Y, Scroller, Settings};
use crate::{check_index, check_lengths, is_within};

/// The speed, in units a second, above which a swipe turns the page however short it is.
const FLICK: f32 = 200.0;

/// Shows its node's children as pages that slide.
#[derive(Default, Properties)]
pub struct PageView {
    #[property(flatten)]
    def: PageViewDef,
    #[property(flatten)]
    scroller: Scroller,
    /// How far it has scrolled, in pages. None until it first shows.
    #[property(hidden)]
    scrolled: Option<f32>,
    #[property(hidden)]
    slide: Option<Slide>,
    #[property(skip)]
    children: Children,
    #[property(skip)]
    pages: Vec<Node>,
    #[property(skip)]
    dots: PageDots,
    /// The size, the offset and the page that the pages and the dots were last placed for.
    #[property(skip)]
    placed: Option<(Vec2, Vec2, u32)>,
}

#[derive(Clone, Copy, Default, Properties)]
struct Slide {
    from: f32,
    elapsed: f32,
}

impl PageView {
    pub fn axis(&self) -> usize {
        usize::from(self.def.vertical)
    }

    fn last_page(&self) -> u32 {
        self.pages.len().saturating_sub(1) as u32
    }

    /// Follows the children and the node's size. True if it resized a page.
    pub fn place_pages(&mut self, cx: &Cx, base: &mut Base) -> Result<bool> {
        let (size, mut has_resized) = (base.this.size(cx)?, false);
        self.children.read(cx, base.this.node())?;
        if !self.children.placed(cx).map(|(page, _)| page).eq(self.pages.iter().copied()) {
            self.pages.clear();
            self.pages.extend(self.children.placed(cx).map(|(page, _)| page));
            self.placed = None;
        }
        for (page, _) in self.children.placed(cx).filter(|&(_, now)| now != size) {
            page.set_size(cx, size)?;
            (has_resized, self.placed) = (true, None);
        }
        if self.pages.is_empty() {
            self.scroller.extent.range = DVec2::ZERO;
            return self.dots.hide(cx).map(|()| false);
        }
        let last = self.last_page();
        self.def.page = self.def.page.min(last);
        let moving = self.scrolled.filter(|_| self.slide.is_some() || self.scroller.is_dragging());
        let scrolled = moving.unwrap_or(self.def.page as f32).clamp(0.0, last as f32);
        let step = Vec2::AXES[self.axis()] * size.max(Vec2::ZERO);
        self.scrolled = Some(scrolled);
        self.scroller.extent.area = Rect::from_size(size);
        self.scroller.extent.range = (step * last as f32).as_dvec2();
        self.scroller.extent.offset = (step * scrolled).as_dvec2();
        let offset = self.scroller.shown_offset().as_vec2();
        let now = Some((size, offset, self.def.page));
        if std::mem::replace(&mut self.placed, now) != now {
            for (&page, index) in self.pages.iter().zip(0_u32..) {
                let slot = Rect { origin: (step * index as f32 - offset) * FLIP_Y, size };
                page.set_position(cx, position_in(slot, Place::Center, extent(cx, page)?))?;
            }
            match self.def.indicator && last > 0 {
                true => self.dots.place(cx, base, &self.def, self.pages.len())?,
                false => self.dots.hide(cx)?,
            }
        }
        Ok(has_resized)
    }

    /// Starts sliding to `page`. The focus must not stay on a page that leaves.
    fn slide_to_page(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.scroller.let_go();
        self.slide = self.scrolled.map(|from| Slide { from, elapsed: 0.0 });
        base.activate();
        let others = self.pages.iter().zip(0..).filter(|&(_, index)| index != self.def.page);
        let is_leaving = |node| others.clone().any(|(&page, _)| is_within(cx, node, page));
        for control in active::all(cx).filter(|control| is_leaving(control.node())) {
            // One that is in a callback cannot be lent.
            let _ = control.with(cx, |control| {
                if std::mem::take(control.kind.common().focused) && control.base.has_focus {
                    (self.def.focused, base.quiet_focus) =
                        (self.def.focusable, control.base.quiet_focus);
                }
            });
        }
        Ok(())
    }

    /// Turns as the player asks. True if that is to another page.
    fn turn_to(&mut self, cx: &Cx, base: &mut Base, page: i64) -> Result<bool> {
        let page = page.clamp(0, self.last_page().into()) as u32;
        let is_new = std::mem::replace(&mut self.def.page, page) != page;
        self.slide_to_page(cx, base)?;
        if is_new {
            let mut changed = PageChanged::default();
            changed.page = page;
            base.announce(cx, &self.def.event, &changed)?;
        }
        Ok(is_new)
    }

    /// False if it is disabled, or there is no page that way.
    pub fn turn_by(&mut self, cx: &Cx, base: &mut Base, step: i64) -> Result<bool> {
        let page = (i64::from(self.def.page) + step).clamp(0, self.last_page().into());
        Ok(!self.def.disabled && page != self.def.page.into() && self.turn_to(cx, base, page)?)
    }

    /// The page that holds a node, unless that is the current one.
    pub fn hidden_page_of(&self, cx: &Cx, node: Node) -> Option<usize> {
        let page = self.pages.iter().position(|&page| is_within(cx, node, page));
        page.filter(|&page| page != self.def.page as usize)
    }

    /// Turns to the page that holds a descendant.
    pub fn reveal(&mut self, cx: &Cx, base: &mut Base, target: Node) -> Result {
        let Some(page) = self.hidden_page_of(cx, target) else { return Ok(()) };
        self.turn_to(cx, base, page as i64).map(drop)
    }

    fn wheel(&mut self, cx: &Cx, base: &mut Base, event: &Event<'_>, wheel: &Pointer) -> Result {
        let lines = self.scroller.wheel_lines(cx, wheel)?.unwrap_or_default()[self.axis()];
        // A touchpad sends many small turns, which must not each take a page.
        if lines != 0.0
            && (self.slide.is_some() || self.turn_by(cx, base, lines.signum() as i64)?)
        {
            event.stop();
        }
        Ok(())
    }
}

impl Kind for PageView {
    const TYPE: &'static str = "page_view";
}

impl Control for PageView {
    fn common(&mut self) -> Common<'_> {
        let PageViewDef { ref mut focused, focusable, disabled, .. } = self.def;
        Common { focused, focusable, disabled }
    }

    fn configure(&mut self, cx: &Cx, base: &mut Base, key: Option<&str>) -> Result {
        let PageViewDef { bounce, vertical, disabled, duration, .. } = self.def;
        check_lengths("duration", &[duration])?;
        let settings = Settings { bounce, vertical, disabled, ..Settings::default() };
        self.scroller.configure(base.this.node(), settings)?;
        if key.is_none_or(|key| key.ends_with("look")) {
            self.dots.set_looks(cx, &base.theme, &self.def)?;
        }
        self.placed = None;
        if key == Some("page") { self.slide_to_page(cx, base) } else { Ok(()) }
    }

    fn check(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.children.read(cx, base.this.node())?;
        // With none in the file, the game adds them.
        match self.children.placed(cx).count() {
            0 => Ok(()),
            count => check_index("page", Some(self.def.page), count, "pages"),
        }
    }

    fn start(&mut self, cx: &Cx, base: &mut Base) -> Result {
        base.this.set_clip(cx, Some(Clip::default()))
    }

    fn stop(&mut self, cx: &Cx, base: &mut Base) -> Result {
        self.scroller.let_go();
        if base.this.node().exists(cx) { base.this.set_clip(cx, None) } else { Ok(()) }
    }

    fn natural_size(&self, _: &Cx, base: &Base) -> Result<Vec2> {
        Ok(vec2(14.0, 9.0) * base.theme.font_size)
    }

    fn draw(&self, base: &Base, canvas: &mut Canvas) {
        base.ring(canvas, base.rounded(Rect::from_size(base.size), 0.0));
    }

    fn is_moving(&self) -> bool {
        self.slide.is_some() || !self.scroller.is_at_rest()
    }

    fn animate(&mut self, cx: &Cx, base: &mut Base) -> Result {
        if !self.is_moving() {
            return Ok(());
        }
        self.scroller.advance(cx);
        if let Some(Slide { from, elapsed }) = self.slide {
            let elapsed = elapsed + cx.time().unscaled_delta as f32;
            self.slide = (elapsed < self.def.duration).then_some(Slide { from, elapsed });
            let (to, left) = (self.def.page as f32, 1.0 - elapsed / self.def.duration);
            self.scrolled = Some(self.slide.map_or(to, |_| to + (from - to) * left.powi(3)));
        }
        self.place_pages(cx, base).map(drop)
    }

    fn event(&mut self, cx: &Cx, base: &mut Base, event: &Event<'_>) -> Result {
        if let Some(wheel) = event.get::<Wheel>() {
            return self.wheel(cx, base, event, &wheel);
        }
        let (was_dragging, axis) = (self.scroller.is_dragging(), self.axis());
        let was_held = self.scroller.is_held();
        self.scroller.on_event(cx, event)?;
        if self.is_moving() {
            base.activate();
        }
        let length = f64::from(self.scroller.extent.area.size[axis]).max(1.0);
        let scrolled = (self.scroller.extent.offset[axis] / length) as f32;
        if self.scroller.is_dragging() {
            (self.scrolled, self.slide) = (Some(scrolled), None);
        } else if was_dragging {
            let page = match self.scroller.velocity()[axis] {
                speed if speed > FLICK => scrolled.ceil(),
                speed if speed < -FLICK => scrolled.floor(),
                _ => scrolled.round(),
            };
            self.turn_to(cx, base, page as i64)?;
        } else if let Some(up) = event.get::<PointerUp>().filter(|up| was_held && up.inside)
            && let Some(page) = self.dots.page_at(event.node(), up.local[axis])
        {
            self.turn_to(cx, base, page as i64)?;
        }
        Ok(())
    }

    fn key(&mut self, cx: &Cx, base: &mut Base, key: Key) -> Result<bool> {
        let step = match key {
            Key::PAGE_UP => -1,
            Key::PAGE_DOWN => 1,
            Key::HOME => -i64::from(u32::MAX),
            Key::END => u32::MAX.into(),
            _ => return Ok(false),
        };
        self.turn_by(cx, base, step).map(|_| true)
    }

    fn nudge(&mut self, cx: &Cx, base: &mut Base, direction: Direction) -> Result<bool> {
        self.turn_by(cx, base, (direction.vector() * FLIP_Y)[self.axis()] as i64)
    }
}
