//! Parents and children.

use copra::{Result, bail};

use super::{NodeFlags, Scene};
use crate::arena::{END, chain};

impl Scene {
    /// A node and then its ancestors.
    pub fn self_and_ancestors(&self, slot: u32) -> impl Iterator<Item = u32> {
        chain(slot, |node| self.parent[node as usize])
    }

    /// The parent as plugins see it: what lies above a scene is the director's business.
    pub fn shown_parent(&self, slot: u32) -> Option<u32> {
        let parent = self.parent[slot as usize];
        (parent != END && parent != super::STAGE && !self.has(slot, NodeFlags::SCENE))
            .then_some(parent)
    }

    /// Makes a node of the host's own.
    pub fn create_fixture(&mut self, parent: u32, name: &str, z: i32) -> u32 {
        let slot = self.create();
        self.set_flag(slot, NodeFlags::FIXTURE, true);
        self.set_name(slot, name);
        self.z.set(slot as usize, z);
        self.link(slot, parent);
        self.inherit(slot, |_, _| {});
        slot
    }

    /// In order of arrival.
    pub fn children(&self, slot: u32) -> impl Iterator<Item = u32> {
        chain(self.links[slot as usize].first_child, |child| self.next_sibling[child as usize])
    }

    /// The node after `slot` in `root`'s subtree, parents first, or `END`.
    #[inline]
    pub fn next_in(&self, root: u32, slot: u32) -> u32 {
        match self.links[slot as usize].first_child {
            END => {
                let above = self.self_and_ancestors(slot).take_while(|&node| node != root);
                above
                    .map(|node| self.next_sibling[node as usize])
                    .find(|&next| next != END)
                    .unwrap_or(END)
            }
            child => child,
        }
    }

    /// A node and its descendants, parents first.
    pub fn subtree(&self, root: u32) -> impl Iterator<Item = u32> {
        chain(root, move |slot| self.next_in(root, slot))
    }

    /// Takes a node off its parent's list. It still knows that parent, so that a destroyed node's
    /// events and transform work until it is freed.
    pub fn unlink(&mut self, slot: u32) {
        let (parent, index) = (self.parent[slot as usize], slot as usize);
        if parent == END {
            return;
        }
        let previous = std::mem::replace(&mut self.links[index].previous, END);
        let next = std::mem::replace(&mut self.next_sibling[index], END);
        match previous {
            END => self.links[parent as usize].first_child = next,
            _ => self.next_sibling[previous as usize] = next,
        }
        match next {
            END => self.links[parent as usize].last_child = previous,
            _ => self.links[next as usize].previous = previous,
        }
        if self.links[parent as usize].first_child == END {
            self.has_children.clear(parent as usize);
        }
        self.reorder(parent);
    }

    pub fn check_parent(&self, slot: u32, parent: u32) -> Result {
        let may_loop = parent == slot || self.has_children.has(slot as usize);
        if may_loop && self.self_and_ancestors(parent).any(|above| above == slot) {
            bail!("{} cannot be put inside itself", self.describe(slot));
        }
        Ok(())
    }

    /// Makes a node the last child of `parent`, or of nothing with `END`.
    pub fn set_parent(&mut self, slot: u32, parent: u32) -> Result {
        self.check_parent(slot, parent).map(|()| self.link(slot, parent))
    }

    fn link(&mut self, slot: u32, parent: u32) {
        let index = slot as usize;
        self.unlink(slot);
        self.parent[index] = parent;
        self.set_flag(slot, NodeFlags::STENCIL, false);
        self.reshape(index);
        self.tinted.set(index);
        if parent != END {
            let last = std::mem::replace(&mut self.links[parent as usize].last_child, slot);
            self.links[index].previous = last;
            match last {
                END => self.links[parent as usize].first_child = slot,
                _ => self.next_sibling[last as usize] = slot,
            }
            self.links[index].rank = self.links.get(last as usize).map_or(0, |last| last.rank + 1);
            if self.links[index].rank == u32::MAX {
                self.rank_children(parent);
            }
            if self.has(slot, NodeFlags::EXTRAS) || self.has_children.has(index) {
                self.forget_searches_for(slot);
            }
            self.has_children.set(parent as usize);
            if self.z[index] != 0 {
                self.set_flag(parent, NodeFlags::SORTS, true);
            }
        }
        self.relist(slot);
    }

    #[cold]
    fn rank_children(&mut self, parent: u32) {
        for (child, rank) in self.children(parent).collect::<Vec<_>>().into_iter().zip(0..) {
            self.links[child as usize].rank = rank;
        }
    }

    /// Brings the inherited flags of a subtree up to date, and tells of each node that changed.
    pub fn inherit(&mut self, root: u32, mut changed: impl FnMut(&Self, u32)) {
        let mut slot = root;
        while slot != END {
            let (own, parent) = (self.flags[slot as usize], self.parent[slot as usize]);
            let above = self
                .flags
                .get(parent as usize)
                .map_or(NodeFlags::empty(), |&flags| flags & NodeFlags::WITHIN);
            let flags =
                (own - NodeFlags::WITHIN) | above | NodeFlags::within(own & NodeFlags::INHERITED);
            if flags != own {
                self.flags[slot as usize] = flags;
                changed(self, slot);
            } else if slot == root {
                return;
            }
            slot = self.next_in(root, slot);
        }
    }
}
