//! Working out where nodes are, for only those that changed.

use std::ops::Range;

use glam::{Affine2, Mat2, Vec2, Vec4, Vec4Swizzles};

use super::matrices::{IDENTITY, apply, multiply};
use super::{NodeFlags, Scene};
use crate::bits::{BLOCK, Bits, bits_of, set_bits};
use crate::ids::NodeSlot;
use crate::processor::with_wide_vectors;

impl Scene {
    #[inline]
    pub(super) fn reshape(&mut self, index: usize) {
        self.moved.set(index);
        self.reshaped.set(index);
    }

    /// From a node's space to the scene's, whatever has changed since the last update.
    pub fn to_scene(&self, slot: NodeSlot) -> Affine2 {
        self.self_and_ancestors(slot).fold(Affine2::IDENTITY, |inner, node| {
            let index = node.index();
            let (linear, pivot) = self.local(index);
            let linear = Mat2::from_cols_array(&linear);
            Affine2::from_mat2_translation(linear, self.position[index] + pivot) * inner
        })
    }

    /// From a node's space to the scene's, as of the last update.
    pub fn world(&self, slot: NodeSlot) -> Affine2 {
        let linear = Mat2::from_cols_array(&self.world_linear[slot.index()]);
        Affine2::from_mat2_translation(linear, self.world_origin[slot.index()])
    }

    /// Brings the `world_` arrays up to date.
    pub fn update_world(&mut self) {
        let mut words = self.moved.0.iter().zip(&self.has_children.0);
        let any_branch = words.any(|(moved, branches)| moved & branches != 0);
        if any_branch {
            with_wide_vectors(
                #[inline(always)]
                || {
                    for word in 0..self.reshaped.0.len() {
                        self.update_locals(word);
                    }
                },
            );
            self.for_changed_branches(|scene| &mut scene.moved, Self::place_subtree);
        }
        with_wide_vectors(
            #[inline(always)]
            || {
                for word in 0..self.moved.0.len() {
                    // A leaf's own matrix can wait until here, where it is used while still in the cache.
                    if !any_branch {
                        self.update_locals(word);
                    }
                    let moved = std::mem::take(&mut self.moved.0[word]);
                    let reshaped = std::mem::take(&mut self.reshaped.0[word]);
                    if moved != 0 {
                        self.place_leaves(word, moved, reshaped & moved);
                    }
                }
            },
        );
        self.update_tints();
    }

    /// Updates each subtree whose root has changed and has children, from its highest changed node.
    pub(super) fn for_changed_branches(
        &mut self,
        bits: fn(&mut Self) -> &mut Bits,
        update: fn(&mut Self, NodeSlot),
    ) {
        for word in 0..self.has_children.0.len() {
            while let pending @ 1.. = bits(self).0[word] & self.has_children.0[word] {
                let mut top = NodeSlot::at(word * 64 + pending.trailing_zeros() as usize);
                let mut node = top;
                // A destroyed subtree is no longer on its parent's list, so it is its own top.
                while !self.has(node, NodeFlags::DESTROYED)
                    && self.parent[node.index()] != NodeSlot::NONE
                {
                    node = self.parent[node.index()];
                    top = if bits(self).has(node.index()) { node } else { top };
                }
                update(self, top);
            }
        }
    }

    #[inline(always)]
    fn above(&self, parent: NodeSlot) -> ([f32; 4], Vec2) {
        match self.world_linear.get(parent.index()) {
            Some(&linear) => (linear, self.world_origin[parent.index()]),
            None => (IDENTITY, Vec2::ZERO),
        }
    }

    fn place_subtree(&mut self, root: NodeSlot) {
        let index = root.index();
        self.place_leaves(index / 64, 1 << (index % 64), 1 << (index % 64));
        self.moved.clear(index);
        self.stack.push(root);
        with_wide_vectors(
            #[inline(always)]
            || self.place_descendants(),
        );
    }

    /// Places all that lies under the nodes on the stack.
    #[inline(always)]
    fn place_descendants(&mut self) {
        while let Some(parent) = self.stack.pop() {
            let (above, has_turned) = (self.above(parent), self.reshaped.has(parent.index()));
            let (mut child, queued) = (self.links[parent.index()].first_child, self.stack.len());
            while child != NodeSlot::NONE {
                let run = self.neighbouring_siblings(child.index());
                let (word, bits) = (run.start / BLOCK, bits_of(&run));
                if has_turned {
                    self.reshaped.0[word] |= bits;
                }
                child = self.next_sibling[run.end - 1];
                self.place_siblings(above, run, self.reshaped.0[word] & bits);
                self.moved.0[word] &= !bits;
                for branch in set_bits(word, self.has_children.0[word] & bits) {
                    self.stack.push(NodeSlot::at(branch));
                }
            }
            // Visiting in order of arrival walks the arrays forwards.
            if self.stack.len() > queued + 1 {
                self.stack[queued..].reverse();
            }
        }
    }

    /// A node and the siblings that follow it in the arrays too, as those made together do, up to
    /// the end of its block.
    #[inline(always)]
    fn neighbouring_siblings(&self, first: usize) -> Range<usize> {
        let last = (first | (BLOCK - 1)).min(self.next_sibling.len() - 1);
        let mut links = self.next_sibling[first..last].iter().zip(first + 1..);
        let followers = links.position(|(next, neighbour)| next.index() != neighbour);
        first..followers.map_or(last, |count| first + count) + 1
    }

    /// Places siblings that lie together in one block. `reshaped` has those whose matrix changes.
    #[inline(always)]
    fn place_siblings(
        &mut self,
        (outer, origin): ([f32; 4], Vec2),
        run: Range<usize>,
        reshaped: u64,
    ) {
        let word = run.start / BLOCK;
        if reshaped == bits_of(&run) && reshaped & self.has_matrix.0[word] == 0 {
            let (pairs, odd) = self.world_linear.edit_run(run.clone()).as_chunks_mut::<2>();
            odd.fill(outer);
            pairs.iter_mut().for_each(|pair| *pair = [outer; 2]);
        } else if reshaped != 0 {
            let own = &self.linear[word * BLOCK..];
            let world = self.world_linear.edit_bits(word, reshaped);
            for place in set_bits(0, reshaped) {
                world[place] = multiply(outer, own[place]);
            }
        }
        let (positions, pivots) = (&self.position[run.clone()], &self.pivot[run.clone()]);
        let (pairs, odd) = self.world_origin.edit_run(run).as_chunks_mut::<2>();
        if let ([world], [.., position], [.., pivot]) = (odd, positions, pivots) {
            *world = origin + apply(outer, position + pivot);
        }
        // Two nodes fill a vector.
        let both = |pair: &[Vec2; 2]| Vec4::from_array(bytemuck::cast(*pair));
        let (outer, origin) = (Vec4::from_array(outer), both(&[origin; 2]));
        let locals = positions.as_chunks().0.iter().zip(pivots.as_chunks().0);
        for (world, (positions, pivots)) in pairs.iter_mut().zip(locals) {
            let local = both(positions) + both(pivots);
            let placed = origin + (outer.xyxy() * local.xxzz() + outer.zwzw() * local.yyww());
            *world = bytemuck::cast(placed.to_array());
        }
    }

    /// Places the nodes of one word of the bit sets, whose parents are up to date.
    #[inline(always)]
    fn place_leaves(&mut self, word: usize, moved: u64, reshaped: u64) {
        let block = word * BLOCK..(word + 1) * BLOCK;
        let are_siblings =
            |parents: &[NodeSlot]| parents.iter().fold(true, |all, &p| all & (p == parents[0]));
        if moved == u64::MAX && are_siblings(&self.parent[block.clone()]) {
            return self.place_siblings(self.above(self.parent[block.start]), block, reshaped);
        }
        for index in set_bits(word, reshaped) {
            let (outer, _) = self.above(self.parent[index]);
            self.world_linear.set(index, multiply(outer, self.linear[index]));
        }
        for index in set_bits(word, moved) {
            let (outer, origin) = self.above(self.parent[index]);
            self.world_origin
                .set(index, origin + apply(outer, self.position[index] + self.pivot[index]));
        }
    }
}

#[cfg(test)]
mod tests {
    use copra::Random;
    use copra_abi::scene::Field;

    use super::*;
    use crate::scene::STAGE;

    #[test]
    fn every_node_is_where_its_ancestors_put_it_however_the_tree_changes() {
        let (mut scene, mut nodes, mut random) = (Scene::new(), vec![STAGE], Random::new(3));
        for round in 0..300 {
            let [node, other] = [(); 2].map(|()| nodes[random.index(nodes.len())]);
            let value = [random.range(0.5..1.5), random.range(0.5..1.5), 0.0];
            match random.index(6) {
                0 => {
                    for _ in 0..[1, 3, 70][round % 3] {
                        nodes.push(scene.create());
                        scene.set_parent(nodes[nodes.len() - 1], node).unwrap();
                    }
                }
                _ if node == STAGE => {}
                2 if round % 4 == 0 => scene.set(node, Field::ROTATION, [0.0; 3]).unwrap(),
                1 => drop(scene.set_parent(node, other)),
                // A change is mostly felt by the children of a node.
                kind => {
                    let field = [Field::POSITION, Field::ROTATION, Field::SCALE][kind % 3];
                    let field = if round == 250 { Field::SKEW } else { field };
                    let parent = Some(scene.parent[node.index()]).filter(|&it| it != STAGE);
                    scene.set(parent.unwrap_or(node), field, value).unwrap();
                    scene.set(other, Field::POSITION, value).unwrap();
                }
            }
            if round % 2 == 0 {
                scene.update_world();
                for &node in &nodes {
                    assert!(scene.world(node).abs_diff_eq(scene.to_scene(node), 1e-3), "{round}");
                }
            }
        }
    }
}
