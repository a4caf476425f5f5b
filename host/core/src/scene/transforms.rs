//! Working out where nodes are and what colour they have, for only those that changed.

use std::ops::Range;

use glam::{Affine2, Mat2, Vec2, Vec4, Vec4Swizzles, vec2};

use super::{NodeFlags, Scene, Shape};
use crate::bits::{BLOCK, Bits, bits_of, set_bits};
use crate::ids::NodeSlot;
use crate::processor::{prefetch, with_wide_vectors};

const IDENTITY: [f32; 4] = [1.0, 0.0, 0.0, 1.0];

/// Sine and cosine of degrees: exact at right angles, and the same on every machine.
#[inline]
fn sin_cos(degrees: f32) -> (f32, f32) {
    sin_cos_of_wrapped(wrap_degrees(degrees))
}

#[inline]
fn wrap_degrees(degrees: f32) -> f32 {
    if degrees.abs() < 1e5 { degrees } else { degrees % 360.0 }
}

/// It has no branch and no cast, so that the compiler vectorises a loop of it.
#[inline(always)]
fn sin_cos_of_wrapped(degrees: f32) -> (f32, f32) {
    /// Adding this rounds a float to a whole number, which is then in the sum's lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let beyond = degrees.abs() * (1.0 / 90.0) + 0.5;
    let nearest = beyond + ROUNDER - ROUNDER;
    let rounded =
        (if nearest > beyond { nearest - 1.0 } else { nearest }).copysign(degrees) + ROUNDER;
    let quarters = rounded.to_bits();
    let x = (degrees - 90.0 * (rounded - ROUNDER)).to_radians();
    let xx = x * x;
    // Taylor series, which within ±45° are good to the last bit or two.
    let sin = x + x
        * xx
        * (-1.0 / 6.0 + xx * (1.0 / 120.0 + xx * (-1.0 / 5040.0 + xx * (1.0 / 362_880.0))));
    let cos = 1.0 + xx * (-0.5 + xx * (1.0 / 24.0 + xx * (-1.0 / 720.0 + xx * (1.0 / 40_320.0))));
    let (sin, cos) = if quarters & 1 == 0 { (sin, cos) } else { (cos, -sin) };
    if quarters & 2 == 0 { (sin, cos) } else { (-sin, -cos) }
}

#[inline]
fn apply([a, b, c, d]: [f32; 4], point: Vec2) -> Vec2 {
    vec2(a * point.x + c * point.y, b * point.x + d * point.y)
}

#[inline]
fn multiply(outer: [f32; 4], inner: [f32; 4]) -> [f32; 4] {
    // The same sums as `Mat2` makes, with fewer shuffles.
    let (outer, inner) = (Vec4::from_array(outer), Vec4::from_array(inner));
    (outer.xyxy() * inner.xxzz() + outer.zwzw() * inner.yyww()).to_array()
}

impl Shape {
    /// Skew, scale and rotation as a matrix, and the way from the anchor to the origin.
    #[inline]
    fn local(&self, (sin, cos): (f32, f32), skew: Vec2) -> ([f32; 4], Vec2) {
        let Vec2 { x, y } = self.scale;
        let mut linear = [cos * x, -sin * x, sin * y, cos * y];
        if skew != Vec2::ZERO {
            let tan = skew.map(|degrees| degrees.to_radians().tan());
            linear = multiply(linear, [1.0, tan.y, tan.x, 1.0]);
        }
        (linear, -apply(linear, self.anchor * self.size))
    }
}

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
            let (linear, pivot) = match self.reshaped.has(index) {
                true => {
                    self.shape[index].local(sin_cos(self.shape[index].rotation), self.skew[index])
                }
                false => (self.linear[index], self.pivot[index]),
            };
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
            (0..self.reshaped.0.len())
                .for_each(|word| self.update_locals(word, self.reshaped.0[word]));
            self.for_changed_branches(|scene| &mut scene.moved, Self::place_subtree);
        }
        for word in 0..self.moved.0.len() {
            let moved = std::mem::take(&mut self.moved.0[word]);
            let reshaped = std::mem::take(&mut self.reshaped.0[word]);
            // A leaf's own matrix can wait until here, where it is used while still in the cache.
            if !any_branch {
                self.update_locals(word, reshaped);
            }
            if moved != 0 {
                self.place_leaves(word, moved, reshaped & moved);
            }
        }
        self.for_changed_branches(|scene| &mut scene.tinted, Self::tint_subtree);
        for word in 0..self.tinted.0.len() {
            for index in set_bits(word, std::mem::take(&mut self.tinted.0[word])) {
                self.tint_node(index);
            }
        }
    }

    #[inline]
    fn update_locals(&mut self, word: usize, reshaped: u64) {
        if reshaped == 0 {
            return;
        }
        if self.reshaped.0.get(word + 1).is_some_and(|next| next.count_ones() >= 16) {
            let next = (word + 1) * BLOCK..self.shape.len().min((word + 2) * BLOCK);
            prefetch(&self.shape[next.clone()]);
            prefetch(&self.linear[next]);
        }
        let (mut sines, mut cosines, mut turned) = ([0.0; BLOCK], [0.0; BLOCK], 0usize);
        for (index, angle) in set_bits(word, reshaped).zip(&mut sines) {
            (*angle, turned) = (wrap_degrees(self.shape[index].rotation), turned + 1);
        }
        with_wide_vectors(
            #[inline(always)]
            || {
                let used = turned.next_multiple_of(8).min(BLOCK);
                for (sin, cos) in sines[..used].iter_mut().zip(&mut cosines[..used]) {
                    (*sin, *cos) = sin_cos_of_wrapped(*sin);
                }
            },
        );
        let count = self.shape.len();
        let (linear, pivot) = (&mut self.linear[..count], &mut self.pivot[..count]);
        for (index, (&sin, &cos)) in set_bits(word, reshaped).zip(sines.iter().zip(&cosines)) {
            (linear[index], pivot[index]) = self.shape[index].local((sin, cos), self.skew[index]);
        }
    }

    /// Updates each subtree whose root has changed and has children, from its highest changed node.
    fn for_changed_branches(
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

    #[inline]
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
            self.stack[queued..].reverse();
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
        if reshaped == bits_of(&run) {
            let world = self.world_linear.edit_run(run.clone());
            for (world, &own) in world.iter_mut().zip(&self.linear[run.clone()]) {
                *world = multiply(outer, own);
            }
        } else {
            for index in set_bits(run.start / BLOCK, reshaped) {
                self.world_linear.set(index, multiply(outer, self.linear[index]));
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
    #[inline]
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
                1 => drop(scene.set_parent(node, other)),
                // A change is mostly felt by the children of a node.
                kind => {
                    let field = [Field::POSITION, Field::ROTATION, Field::SCALE][kind % 3];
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

    #[test]
    fn sine_and_cosine_agree_with_the_library_and_are_exact_at_right_angles() {
        for tenths in -8000..8000 {
            let degrees = tenths as f32 / 10.0;
            let (sin, cos) = sin_cos(degrees);
            let (true_sin, true_cos) = f64::from(degrees).to_radians().sin_cos();
            assert!((f64::from(sin) - true_sin).abs() < 3e-7, "sin {degrees}");
            assert!((f64::from(cos) - true_cos).abs() < 3e-7, "cos {degrees}");
        }
        assert_eq!(
            [90.0, 180.0, -90.0, 3.6e6].map(sin_cos),
            [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)]
        );
    }
}
