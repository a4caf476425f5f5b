//! Nodes that a component builds for itself. They are internal, which keeps them out of saved scenes
//! and of menus.

use copra::prelude::*;

/// A child that is made when first needed, and shows only while its component is enabled.
#[derive(Default)]
pub struct InternalNode {
    node: Node,
    enabled: bool,
}

impl InternalNode {
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    pub fn node(&mut self, cx: &Cx, owner: Node) -> Result<Node> {
        if !self.node.exists(cx) {
            self.node = owner.spawn(cx).name("#parts").visible(self.enabled).done()?;
            self.node.set_internal(cx, true)?;
            self.node.set_cascade_color(cx, true)?;
        }
        Ok(self.node)
    }

    pub fn set_enabled(&mut self, cx: &Cx, enabled: bool) -> Result {
        self.enabled = enabled;
        if self.node.exists(cx) { self.node.set_visible(cx, enabled) } else { Ok(()) }
    }

    pub fn destroy(&self, cx: &Cx) -> Result {
        if self.node.exists(cx) { self.node.destroy(cx) } else { Ok(()) }
    }
}
