//! Working out what colour nodes have, for only those that changed.

use super::{NodeFlags, Scene};
use crate::bits::set_bits;
use crate::ids::NodeSlot;

impl Scene {
    pub(super) fn update_tints(&mut self) {
        self.for_changed_branches(|scene| &mut scene.tinted, Self::tint_subtree);
        for word in 0..self.tinted.0.len() {
            for index in set_bits(word, std::mem::take(&mut self.tinted.0[word])) {
                self.tint_node(index);
            }
        }
    }

    pub fn retint(&mut self, slot: NodeSlot) {
        self.tinted.set(slot.index());
    }

    fn tint_subtree(&mut self, root: NodeSlot) {
        let mut slot = root;
        while slot != NodeSlot::NONE {
            self.tinted.clear(slot.index());
            self.tint_node(slot.index());
            slot = self.next_in(root, slot);
        }
    }

    fn tint_node(&mut self, index: usize) {
        let (mut tint, parent) = (self.tint[index], self.parent[index]);
        if !self.tint.reaches(index) && self.world_color.get(parent.index()) == Some(&[255; 4]) {
            return self.world_color.set(index, [255; 4]);
        }
        // Fading a mask must not change its shape.
        let is_stencil = self.has(NodeSlot::at(index), NodeFlags::STENCIL);
        if parent != NodeSlot::NONE && !self.has(parent, NodeFlags::CAPTURES) && !is_stencil {
            for (channel, level) in tint.iter_mut().enumerate() {
                let cascade = if channel == 3 {
                    NodeFlags::CASCADE_OPACITY
                } else {
                    NodeFlags::CASCADE_COLOR
                };
                if self.has(parent, cascade) {
                    *level *= f32::from(self.world_color[parent.index()][channel]) / 255.0;
                }
            }
        }
        self.world_color.set(index, tint.map(|level| (level + 0.5) as u8));
    }
}
