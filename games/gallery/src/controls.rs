//! Small behaviours that tie the nodes of a scene file together.

use copra::prelude::*;
use copra::standard::ui::{PageChanged, SelectionChanged, SliderMoved, TextEdited, Toggled};

/// Has the control on its node set a property of another node.
#[derive(Default, Properties)]
pub struct Drives {
    /// The node to change.
    #[property(required)]
    target: Node,
    /// The property's path, such as `camera.zoom`.
    #[property(required)]
    property: String,
    /// For a control that has choices or pages, the value of each.
    values: Vec<Value>,
}

impl Drives {
    fn value(&self, event: &Event<'_>) -> Option<Value> {
        let choice = |index: u32| self.values.get(index as usize).cloned();
        (event.get::<SliderMoved>().map(|moved| moved.value.to_value()))
            .or_else(|| event.get::<TextEdited>().map(|edited| edited.text.to_value()))
            .or_else(|| event.get::<Toggled>().map(|toggled| toggled.on.to_value()))
            .or_else(|| choice(event.get::<SelectionChanged>()?.selected?))
            .or_else(|| choice(event.get::<PageChanged>()?.page))
    }
}

impl Component for Drives {
    const TYPE: &'static str = "drives";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        match self.value(event).filter(|_| event.node() == cx.node()) {
            Some(value) => self.target.set_property(cx, &self.property, value),
            None => Ok(()),
        }
    }
}

/// Where the pointer is in a node's space.
pub fn pointer_in(cx: &Cx, node: Node) -> Result<Vec2> {
    Ok(node.projection(cx)?.to_pointer.inverse().transform_point2(cx.input().pointer()))
}

/// Has its node leave its actions and follow the pointer, while a button is held in an area.
#[derive(Default, Properties)]
pub struct FollowsPointer {
    /// The area, in the space of the node's parent.
    #[property(required)]
    area: Rect,
}

impl Component for FollowsPointer {
    const TYPE: &'static str = "follows_pointer";

    fn update(&mut self, cx: &Cx) -> Result {
        let node = cx.node();
        let point = pointer_in(cx, node.parent(cx)?)?;
        if cx.input().down(Key::MOUSE_LEFT) && self.area.contains(point) {
            node.stop_actions(cx)?;
            node.set_position(cx, point)?;
        }
        Ok(())
    }
}

/// Gives its node the position of another.
#[derive(Default, Properties)]
pub struct FollowsNode {
    /// The other node.
    #[property(required)]
    target: Node,
}

impl Component for FollowsNode {
    const TYPE: &'static str = "follows_node";

    fn late_update(&mut self, cx: &Cx) -> Result {
        cx.node().set_position(cx, self.target.position(cx)?)
    }
}
