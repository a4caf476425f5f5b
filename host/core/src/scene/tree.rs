//! Parents and children.

use copra::{Result, bail};

use super::{NodeFlags, Scene};
use crate::ids::NodeSlot;

impl Scene {
    /// A node and then its ancestors.
    pub fn self_and_ancestors(&self, slot: NodeSlot) -> impl Iterator<Item = NodeSlot> {
        NodeSlot::chain(slot, |node| self.parent[node.index()])
    }

    /// The parent as plugins see it: what lies above a scene is the director's business.
    pub fn shown_parent(&self, slot: NodeSlot) -> Option<NodeSlot> {
        let parent = self.parent[slot.index()];
        (parent != NodeSlot::NONE && parent != super::STAGE && !self.has(slot, NodeFlags::SCENE))
            .then_some(parent)
    }

    /// Makes a node of the host's own.
    pub fn create_fixture(&mut self, parent: NodeSlot, name: &str, z: i32) -> NodeSlot {
        let slot = self.create();
        self.set_flag(slot, NodeFlags::FIXTURE, true);
        self.set_name(slot, name);
        self.z.set(slot.index(), z);
        self.link(slot, parent);
        self.inherit(slot, |_, _| {});
        slot
    }

    /// In order of arrival.
    pub fn children(&self, slot: NodeSlot) -> impl Iterator<Item = NodeSlot> {
        NodeSlot::chain(self.links[slot.index()].first_child, |child| {
            self.next_sibling[child.index()]
        })
    }

    /// The node after `slot` in `root`'s subtree, parents first, or `NodeSlot::NONE`.
    #[inline]
    pub fn next_in(&self, root: NodeSlot, slot: NodeSlot) -> NodeSlot {
        match self.links[slot.index()].first_child {
            NodeSlot::NONE if slot == root => NodeSlot::NONE,
            NodeSlot::NONE => {
                let above = self.self_and_ancestors(slot).take_while(|&node| node != root);
                above
                    .map(|node| self.next_sibling[node.index()])
                    .find(|&next| next != NodeSlot::NONE)
                    .unwrap_or(NodeSlot::NONE)
            }
            child => child,
        }
    }

    /// A node and its descendants, parents first.
    pub fn subtree(&self, root: NodeSlot) -> impl Iterator<Item = NodeSlot> {
        NodeSlot::chain(root, move |slot| self.next_in(root, slot))
    }

    /// Takes a node off its parent's list. It still knows that parent, so that a destroyed node's
    /// events and transform work until it is freed.
    #[inline]
    pub fn unlink(&mut self, slot: NodeSlot) {
        let (parent, index) = (self.parent[slot.index()], slot.index());
        if parent == NodeSlot::NONE {
            return;
        }
        let previous = std::mem::replace(&mut self.links[index].previous, NodeSlot::NONE);
        let next = std::mem::replace(&mut self.next_sibling[index], NodeSlot::NONE);
        match previous {
            NodeSlot::NONE => self.links[parent.index()].first_child = next,
            _ => self.next_sibling[previous.index()] = next,
        }
        match next {
            NodeSlot::NONE => self.links[parent.index()].last_child = previous,
            _ => self.links[next.index()].previous = previous,
        }
        if self.links[parent.index()].first_child == NodeSlot::NONE {
            self.has_children.clear(parent.index());
            self.set_flag(parent, NodeFlags::PARENT, false);
        }
        self.reorder(parent);
    }

    pub fn check_parent(&self, slot: NodeSlot, parent: NodeSlot) -> Result {
        let may_loop = parent == slot || self.has_children.has(slot.index());
        if may_loop && self.self_and_ancestors(parent).any(|above| above == slot) {
            bail!("{} cannot be put inside itself", self.describe(slot));
        }
        Ok(())
    }

    /// Makes a node the last child of `parent`, or of nothing with `NodeSlot::NONE`.
    pub fn set_parent(&mut self, slot: NodeSlot, parent: NodeSlot) -> Result {
        self.check_parent(slot, parent).map(|()| self.link(slot, parent))
    }

    fn link(&mut self, slot: NodeSlot, parent: NodeSlot) {
        let index = slot.index();
        self.unlink(slot);
        self.parent[index] = parent;
        self.set_flag(slot, NodeFlags::STENCIL, false);
        self.reshape(index);
        self.tinted.set(index);
        if parent != NodeSlot::NONE {
            let last = std::mem::replace(&mut self.links[parent.index()].last_child, slot);
            self.links[index].previous = last;
            match last {
                NodeSlot::NONE => self.links[parent.index()].first_child = slot,
                _ => self.next_sibling[last.index()] = slot,
            }
            self.links[index].rank = self.links.get(last.index()).map_or(0, |last| last.rank + 1);
            if self.links[index].rank == u32::MAX {
                self.rank_children(parent);
            }
            if self.has(slot, NodeFlags::EXTRAS | NodeFlags::PARENT) {
                self.forget_searches_for(slot);
            }
            self.has_children.set(parent.index());
            self.set_flag(parent, NodeFlags::PARENT, true);
            if self.z[index] != 0 {
                self.set_flag(parent, NodeFlags::SORTS, true);
            }
        }
        self.relist(slot);
    }

    #[cold]
    fn rank_children(&mut self, parent: NodeSlot) {
        for (child, rank) in self.children(parent).collect::<Vec<_>>().into_iter().zip(0..) {
            self.links[child.index()].rank = rank;
        }
    }

    /// Brings the inherited flags of a subtree up to date, and tells of each node that changed.
    pub fn inherit(&mut self, root: NodeSlot, mut changed: impl FnMut(&Self, NodeSlot)) {
        let mut slot = root;
        while slot != NodeSlot::NONE {
            let (own, parent) = (self.flags[slot.index()], self.parent[slot.index()]);
            let above = self
                .flags
                .get(parent.index())
                .map_or(NodeFlags::empty(), |&flags| flags & NodeFlags::WITHIN);
            let flags =
                (own - NodeFlags::WITHIN) | above | NodeFlags::within(own & NodeFlags::INHERITED);
            if flags != own {
                self.flags[slot.index()] = flags;
                changed(self, slot);
            } else if slot == root {
                return;
            }
            slot = self.next_in(root, slot);
        }
    }
}
