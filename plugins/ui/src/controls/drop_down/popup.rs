//! The open list of a drop-down.
//!
//! It hangs from the persistent node, where no clip or camera of the scene reaches it. Its root is
//! a dialog that covers the screen, and so takes every key and each click outside the list.

use copra::EventData;
use copra::prelude::*;
use copra::standard::ui::{
    ControlFocused, DropDownDef, ListDef, RowActivated, RowPlace, RowShown, SelectionChanged,
};

use crate::controls::list::{List, TEXT_ROW};
use crate::controls::{Base, Widget};
use crate::scope::{Modal, Scope};

/// Above any game's nodes, and below the engine's overlay.
const GLOBAL_Z: f32 = f32::MAX / 2.0;
/// Between the button and the list.
const GAP: f32 = 4.0;
/// The events that an open list may use.
pub const EVENTS: [&str; 6] = [
    KeyDown::NAME,
    PointerDown::NAME,
    RowShown::NAME,
    RowActivated::NAME,
    SelectionChanged::NAME,
    ControlFocused::NAME,
];

/// What the player has done with the list.
pub enum Outcome {
    Chose(u32),
    Dismissed,
    /// Nothing, but the event was the list's own.
    Browsed,
}

pub struct Popup {
    root: Node,
    list: Handle<Widget<List>>,
    /// The size that it has if there is room, in the button's units.
    size: Vec2,
    unvisited: Vec<Node>,
    children: Vec<Node>,
}

/// Where a list of `size` goes: below the button, or above it if there is more room there and too
/// little below. It is at least `least` tall, unless the screen is not.
fn area_beside(button: Rect, size: Vec2, least: f32, screen: Rect) -> Rect {
    let below = button.origin.y - screen.origin.y - 2.0 * GAP;
    let above = screen.max().y - button.max().y - 2.0 * GAP;
    let is_below = size.y <= below || below >= above;
    let height = size.y.min((if is_below { below } else { above }).max(least));
    let size = vec2(size.x.max(button.size.x), height).min(screen.size);
    let y = if is_below { button.origin.y - GAP - size.y } else { button.max().y + GAP };
    Rect { origin: vec2(button.origin.x, y).min(screen.max() - size).max(screen.origin), size }
}

impl Popup {
    /// `text` is the width of the widest option, and the font size.
    pub fn open(cx: &Cx, base: &Base, def: &DropDownDef, (widest, em): (f32, f32)) -> Result<Self> {
        let list = ListDef::default()
            .count(def.options.len() as u32)
            .selected(def.selected)
            .font(def.font.clone())
            .font_size(em)
            .look(def.popup_look.clone())
            .selected_look(def.selected_look.clone())
            .hover_look(def.hover_look.clone())
            .bar_look(def.bar_look.clone())
            .bounce(false);
        let rows = def.max_rows.min(list.count) as f32;
        // The extra unit keeps rounding from cutting the widest option short.
        let width = widest + 1.0 + em + list.bar_width + list.padding;
        let size = vec2(width, rows * TEXT_ROW.y * em) + 2.0 * list.padding;
        let root = cx.director().persistent().spawn(cx).name("#popup").interactive();
        let root = root.with(Modal::default()).done()?;
        let list =
            root.spawn(cx).name("#options").anchor(0.0, 0.0).add(Widget::new(List::new(list)));
        let list = list.or_else(|error| root.destroy(cx).and(Err(error)))?;
        if let Some(index) = def.selected {
            list.get(cx)?
                .with(|list, base| list.scroll_to_row(cx, base, index, RowPlace::Center))?;
        }
        let mut popup = Self { root, list, size, unvisited: Vec::new(), children: Vec::new() };
        popup.follow(cx, base, em)?;
        Ok(popup)
    }

    /// False once another dialog or a change of scene has come, or the game has destroyed it.
    pub fn is_foremost(&self, cx: &Cx) -> Result<bool> {
        Ok(!cx.director().in_transition() && Scope::current(cx)?.dialog == Some(self.root))
    }

    /// Keeps it beside the button, and above all else.
    pub fn follow(&mut self, cx: &Cx, base: &Base, em: f32) -> Result {
        let (visible, to_screen) = (cx.screen().visible, base.this.projection(cx)?.to_pointer);
        let button = Rect::from_size(base.size).transformed(to_screen);
        let scale = to_screen.y_axis.length().max(0.01);
        let area = area_beside(button, self.size * scale, 2.0 * em * scale, cx.safe_area());
        self.root.set_position(cx, visible.origin)?;
        self.root.set_size(cx, visible.size)?;
        self.list.set_position(cx, area.origin - visible.origin)?;
        self.list.set_size(cx, area.size / scale)?;
        self.list.set_scale(cx, scale)?;
        // `global_z` is not inherited, and the list makes nodes as it needs them.
        self.unvisited.push(self.root);
        while let Some(node) = self.unvisited.pop() {
            if node.global_z(cx)? != GLOBAL_Z {
                node.set_global_z(cx, GLOBAL_Z)?;
            }
            node.children_into(cx, &mut self.children)?;
            self.unvisited.extend(&self.children);
        }
        Ok(())
    }

    /// Fills in rows. None if the event is not for the list.
    pub fn on_event(
        &self,
        cx: &Cx,
        event: &Event<'_>,
        options: &[String],
    ) -> Result<Option<Outcome>> {
        let list = self.list.node();
        if let Some(shown) = event.get::<RowShown>().filter(|shown| shown.list == list) {
            let text = options.get(shown.index as usize).map_or("", String::as_str);
            event.node().find_component::<Label>(cx, "text")?.set_text(cx, text)?;
            return Ok(Some(Outcome::Browsed));
        } else if event.is_a::<PointerDown>() {
            return Ok((event.node() == self.root).then_some(Outcome::Dismissed));
        } else if let Some(KeyDown { key: Key::ESCAPE | Key::PAD_EAST | Key::TAB, .. }) =
            event.get()
        {
            return Ok(Some(Outcome::Dismissed));
        } else if event.node() == list {
            let chosen = event.get::<RowActivated>();
            return Ok(Some(chosen.map_or(Outcome::Browsed, |row| Outcome::Chose(row.index))));
        }
        Ok(None)
    }

    pub fn close(self, cx: &Cx) -> Result {
        if self.root.exists(cx) { self.root.destroy(cx) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_stays_on_the_screen_wherever_the_button_is() {
        let screen = Rect::new(0.0, 0.0, 400.0, 300.0);
        for [x, y] in [[-80.0, -90.0], [350.0, 140.0], [100.0, 290.0], [900.0, 900.0]] {
            for size in [vec2(50.0, 60.0), vec2(900.0, 900.0)] {
                let area = area_beside(Rect::new(x, y, 100.0, 40.0), size, 48.0, screen);
                assert!(screen.contains(area.origin) && screen.contains(area.max()), "{area:?}");
                assert!(area.size.y >= 48.0);
            }
        }
    }
}
