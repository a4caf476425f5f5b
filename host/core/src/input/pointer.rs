//! Sending the mouse and fingers to the nodes under them.

use copra::records::{
    EventData, Pointer, PointerCancel, PointerDown, PointerEnter, PointerLeave, PointerMove,
    PointerUp, RawInput, Wheel,
};
use copra::{Rect, Result};
use copra_abi::{Key, NodeId};
use glam::{Affine2, Vec2};

use super::{Input, Screen};
use crate::ids::NodeSlot;
use crate::scene::{NodeFlags, STAGE};

/// A node that a pointer went down on, or `NONE` for the game itself.
#[derive(Clone, Copy, PartialEq)]
struct PointerTarget {
    pointer: u32,
    button: Key,
    node: NodeId,
}

#[derive(Default)]
pub struct Pointers {
    /// Where the mouse or the last finger is.
    pub latest: Vec2,
    mouse: Vec2,
    pub touches: Vec<(u32, Vec2)>,
    targets: Vec<PointerTarget>,
    hovered: NodeId,
}

impl Pointers {
    /// The node that the mouse drags, or else the one that it is over.
    pub fn node_of_mouse(&self) -> NodeId {
        self.targets.iter().find(|it| it.pointer == 0).map_or(self.hovered, |it| it.node)
    }

    fn position(&self, pointer: u32) -> Vec2 {
        self.touches.iter().find(|touch| touch.0 == pointer).map_or(self.mouse, |touch| touch.1)
    }
}

impl Input {
    /// The interactive nodes under a point, topmost first.
    fn under(&self, screen: Screen<'_>, point: Vec2) -> Vec<NodeId> {
        let (mut found, scene) = (Vec::new(), &mut *screen.events.scene.borrow_mut());
        if scene.interactive > 0 && screen.fit.visible.contains(point) {
            let area = Rect { origin: point, size: Vec2::ZERO };
            screen
                .drawing
                .borrow_mut()
                .pick(scene, STAGE, area, NodeFlags::INTERACTIVE, |node| found.push(node));
        }
        found
    }

    /// Those down to the first that swallows; and if none does, `NONE` for the game.
    fn reached(&self, screen: Screen<'_>, point: Vec2) -> Vec<NodeId> {
        let mut found = self.under(screen, point);
        match found.iter().position(|node| {
            screen.events.scene.borrow().has(NodeSlot::of(*node), NodeFlags::SWALLOW)
        }) {
            Some(last) => found.truncate(last + 1),
            None => found.push(NodeId::NONE),
        }
        found
    }

    fn send<E: EventData>(
        &self,
        screen: Screen<'_>,
        event: fn(Pointer) -> E,
        to: PointerTarget,
        delta: Vec2,
    ) {
        let position = self.pointers.position(to.pointer);
        let mut details = Pointer::default();
        (details.pointer, details.button) = (to.pointer, to.button);
        (details.position, details.local, details.delta) = (position, position, delta);
        if !to.node.is_none() {
            let scene = screen.events.scene;
            let Some(slot) = scene.borrow().try_slot(to.node) else { return };
            let projection = screen.drawing.borrow().projection(&scene.borrow(), slot, screen.fit);
            let Ok(projection) = projection else { return };
            details.inside = self.under(screen, position).contains(&to.node);
            let scene = scene.borrow();
            let ancestors = scene.self_and_ancestors(NodeSlot::of(to.node)).skip(1);
            let seen = screen.drawing.borrow().undistorted(&scene, ancestors, position);
            let local = Affine2::from_cols_array(&projection.to_pointer.0)
                .inverse()
                .transform_point2(seen.unwrap_or(position));
            details.local = if local.is_finite() { local } else { Vec2::ZERO };
        }
        screen.events.announce(to.node, &event(details));
    }

    fn take_targets(
        &mut self,
        mut which: impl FnMut(&PointerTarget) -> bool,
    ) -> Vec<PointerTarget> {
        self.pointers.targets.extract_if(.., |follower| which(follower)).collect()
    }

    pub(super) fn press_pointer(
        &mut self,
        screen: Screen<'_>,
        pointer: u32,
        button: Key,
        down: bool,
    ) {
        let ended = self.take_targets(|it| (it.pointer, it.button) == (pointer, button));
        ended.into_iter().for_each(|follower| self.send(screen, PointerUp, follower, Vec2::ZERO));
        if down && !self.held_back {
            let position = self.pointers.position(pointer);
            for node in self.reached(screen, position) {
                let follower = PointerTarget { pointer, button, node };
                self.pointers.targets.push(follower);
                self.send(screen, PointerDown, follower, Vec2::ZERO);
            }
        }
        self.update_button(button);
    }

    /// A button is down for the game while a press that nothing swallowed lasts.
    fn update_button(&mut self, button: Key) {
        let mut targets = self.pointers.targets.iter();
        let is_down = targets.any(|it| it.button == button && it.node.is_none());
        self.set_down(button, is_down);
    }

    pub(super) fn move_pointer(&mut self, screen: Screen<'_>, pointer: u32, position: Vec2) {
        let (delta, mut targets) = {
            let pointers = &mut self.pointers;
            let touch = pointers.touches.iter_mut().find(|touch| touch.0 == pointer);
            let before = std::mem::replace(
                touch.map_or(&mut pointers.mouse, |touch| &mut touch.1),
                position,
            );
            pointers.latest = position;
            if self.held_back {
                return;
            }
            (position - before, pointers.targets.clone())
        };
        targets.retain(|follower| follower.pointer == pointer);
        let hovering = |node| PointerTarget { pointer, button: Key::NONE, node };
        if pointer == 0 {
            let over = self.under(screen, position).first().copied().unwrap_or_default();
            self.hover(screen, over);
            if targets.is_empty() {
                targets.push(hovering(over));
            }
        }
        targets.into_iter().for_each(|follower| self.send(screen, PointerMove, follower, delta));
    }

    fn hover(&mut self, screen: Screen<'_>, node: NodeId) {
        let before = std::mem::replace(&mut self.pointers.hovered, node);
        let hovering = |node| PointerTarget { pointer: 0, button: Key::NONE, node };
        if before != node && !before.is_none() {
            self.send(screen, PointerLeave, hovering(before), Vec2::ZERO);
        }
        if before != node && !node.is_none() {
            self.send(screen, PointerEnter, hovering(node), Vec2::ZERO);
        }
    }

    pub(super) fn touch(&mut self, screen: Screen<'_>, pointer: u32, position: Vec2, down: bool) {
        let known =
            self.pointers.touches.iter().find(|touch| touch.0 == pointer).map(|touch| touch.1);
        if known.is_none() && down {
            self.pointers.touches.push((pointer, position));
            self.pointers.latest = position;
            return self.press_pointer(screen, pointer, Key::MOUSE_LEFT, true);
        }
        if known.is_some_and(|known| known != position) {
            self.move_pointer(screen, pointer, position);
        }
        if !down {
            self.press_pointer(screen, pointer, Key::MOUSE_LEFT, false);
            self.pointers.touches.retain(|touch| touch.0 != pointer);
        }
    }

    /// Takes a finger that is about to lift to where it does so. True if it moved.
    pub fn move_lifting_finger(&mut self, screen: Screen<'_>, raw: &RawInput) -> bool {
        let RawInput::Touch { pointer, position, down: false } = *raw else { return false };
        let pointer = pointer.max(1);
        let moves = self.pointers.touches.iter().any(|it| it.0 == pointer && it.1 != position);
        if moves {
            self.move_pointer(screen, pointer, position);
        }
        moves
    }

    pub(super) fn cancel_touch(&mut self, screen: Screen<'_>, pointer: u32) {
        let ended = self.take_targets(|it| it.pointer == pointer);
        ended
            .into_iter()
            .for_each(|follower| self.send(screen, PointerCancel, follower, Vec2::ZERO));
        self.update_button(Key::MOUSE_LEFT);
        self.pointers.touches.retain(|touch| touch.0 != pointer);
    }

    pub(super) fn turn_wheel(&mut self, screen: Screen<'_>, by: Vec2) {
        let mouse = self.pointers.mouse;
        for node in self.reached(screen, mouse) {
            if node.is_none() {
                self.wheel += by;
            }
            self.send(screen, Wheel, PointerTarget { pointer: 0, button: Key::NONE, node }, by);
        }
    }

    pub(super) fn cancel_pointers(&mut self, screen: Screen<'_>) {
        self.take_targets(|_| true)
            .into_iter()
            .for_each(|it| self.send(screen, PointerCancel, it, Vec2::ZERO));
        self.hover(screen, NodeId::NONE);
    }

    /// Takes the pointers from nodes that have become inactive. True if there were any.
    pub fn leave_inactive_nodes(&mut self, screen: Screen<'_>) -> bool {
        let is_inactive = |node| {
            let scene = screen.events.scene.borrow();
            scene.try_slot(node).is_some_and(|slot| scene.is_inactive(slot))
        };
        let ended = self.take_targets(|it| is_inactive(it.node));
        ended.iter().for_each(|&it| self.send(screen, PointerCancel, it, Vec2::ZERO));
        let was_hovered = is_inactive(self.pointers.hovered);
        if was_hovered {
            self.hover(screen, NodeId::NONE);
        }
        was_hovered || !ended.is_empty()
    }

    pub fn capture_pointer(&mut self, screen: Screen<'_>, pointer: u32, node: NodeId) -> Result {
        screen.events.scene.borrow().living(node)?;
        let targets = self.take_targets(|follower| follower.pointer == pointer);
        // Events are queued, so a pointer may have lifted by the time that its press is handled.
        let Some(&first) = targets.first() else { return Ok(()) };
        self.pointers.targets.push(PointerTarget { node, ..first });
        for follower in targets.into_iter().filter(|follower| follower.node != node) {
            self.send(screen, PointerCancel, follower, Vec2::ZERO);
            self.update_button(follower.button);
        }
        Ok(())
    }
}
