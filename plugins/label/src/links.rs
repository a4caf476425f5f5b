//! The clickable areas of `[url]`. Each is a child node, so that the engine knows what covers or
//! clips it, and a click on the rest of the label goes to whatever lies beneath.

use copra::prelude::*;
use copra::window::CursorShape;

use crate::brush::clipped;
use crate::placed::Placed;

#[derive(Default)]
pub struct Links {
    /// Each node with its place in the markup's links; none for a spare one.
    areas: Vec<(Node, Option<u16>)>,
}

impl Links {
    /// Puts an area over each part of a link that shows.
    pub fn place(&mut self, cx: &Cx, text: &Placed<'_>) -> Result {
        let (mut used, mut result) = (0, Ok(()));
        if text.content.markup.is_some_and(|markup| !markup.links.is_empty()) {
            let clip = text.clip();
            text.for_runs(&mut |run| {
                let area = run.style.link.zip(clipped(run.rect, clip)).filter(|_| result.is_ok());
                if let Some((link, rect)) = area {
                    result = self.place_area(cx, used, link, rect);
                    used += 1;
                }
            });
        }
        self.disable_from(cx, used);
        result
    }

    fn place_area(&mut self, cx: &Cx, index: usize, link: u16, rect: Rect) -> Result {
        if index == self.areas.len() {
            self.areas.push((Node::NONE, None));
        }
        let (node, target) = &mut self.areas[index];
        // A game may have destroyed all of the label's children.
        if !node.exists(cx) {
            *node = cx.node().spawn(cx).name("#link").anchor(0.0, 0.0).done()?;
            cx.window()?.set_hover_cursor(cx, *node, Some(CursorShape::Hand))?;
        }
        *target = Some(link);
        node.set_position(cx, rect.origin)?;
        node.set_size(cx, rect.size)?;
        node.set_interactive(cx, true)
    }

    pub fn disable_from(&mut self, cx: &Cx, first: usize) {
        for (node, link) in self.areas.iter_mut().skip(first) {
            if link.take().is_some() {
                // It fails only for a node that is gone.
                let _ = node.set_interactive(cx, false);
            }
        }
    }

    pub fn destroy(&mut self, cx: &Cx) {
        self.areas.drain(..).for_each(|(node, _)| drop(node.destroy(cx)));
    }

    /// The link that an event is a click on.
    pub fn clicked(&self, event: &Event<'_>) -> Option<u16> {
        let link = self.areas.iter().find(|(node, _)| *node == event.node())?.1;
        let up = event.get::<PointerUp>()?;
        link.filter(|_| up.inside && up.button == Key::MOUSE_LEFT)
    }
}
