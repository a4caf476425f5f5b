//! Reading and writing the numeric properties of nodes.

use std::ops::Range;

use copra::{Error, Result, bail};
use copra_abi::NodeId;
use copra_abi::scene::Field;
use glam::Vec2;

use super::{NodeFlags, Scene};
use crate::bits::{BLOCK, bits_of};
use crate::ids::NodeSlot;
use crate::processor::with_wide_vectors;

/// The fields that files and property paths can name.
pub const FIELD_NAMES: [(&str, Field); 17] = [
    ("position", Field::POSITION),
    ("rotation", Field::ROTATION),
    ("scale", Field::SCALE),
    ("skew", Field::SKEW),
    ("anchor", Field::ANCHOR),
    ("size", Field::SIZE),
    ("z", Field::Z),
    ("global_z", Field::GLOBAL_Z),
    ("color", Field::COLOR),
    ("opacity", Field::OPACITY),
    ("visible", Field::VISIBLE),
    ("active", Field::ACTIVE),
    ("cascade_color", Field::CASCADE_COLOR),
    ("cascade_opacity", Field::CASCADE_OPACITY),
    ("paused", Field::PAUSED),
    ("interactive", Field::INTERACTIVE),
    ("swallow", Field::SWALLOW),
];

/// The greatest whole number that a float holds exactly.
const FARTHEST_Z: f32 = 16_777_216.0;

/// The nearest whole number, with halves away from 0.
#[inline]
fn whole(z: f32) -> i32 {
    // From 2²³ on a float is whole already, and adding a half would round it.
    (z + if z.abs() < FARTHEST_Z / 2.0 { 0.5f32.copysign(z) } else { 0.0 }) as i32
}

fn flag_of(field: Field) -> Option<NodeFlags> {
    Some(match field {
        Field::VISIBLE => NodeFlags::VISIBLE,
        Field::CASCADE_COLOR => NodeFlags::CASCADE_COLOR,
        Field::CASCADE_OPACITY => NodeFlags::CASCADE_OPACITY,
        Field::PAUSED => NodeFlags::PAUSED,
        Field::INTERACTIVE => NodeFlags::INTERACTIVE,
        Field::SWALLOW => NodeFlags::SWALLOW,
        Field::INTERNAL => NodeFlags::INTERNAL,
        _ => return None,
    })
}

impl Scene {
    pub fn is_flag(field: Field) -> bool {
        field == Field::ACTIVE || flag_of(field).is_some()
    }

    #[inline(always)]
    pub fn get(&self, slot: NodeSlot, field: Field) -> Result<[f32; 3]> {
        let index = slot.index();
        let (one, two) = (|x| [x, 0.0, 0.0], |pair: Vec2| [pair.x, pair.y, 0.0]);
        Ok(match field {
            Field::POSITION => two(self.position[index]),
            Field::ROTATION => one(self.shape[index].rotation),
            Field::SCALE => two(self.shape[index].scale),
            Field::SKEW => two(self.skew[index]),
            Field::ANCHOR => two(self.shape[index].anchor),
            Field::SIZE => two(self.shape[index].size),
            Field::NATURAL_SIZE => two(self.natural_size(slot)),
            Field::Z => one(self.z[index] as f32),
            Field::GLOBAL_Z => one(self.global_z[index]),
            Field::COLOR => [0, 1, 2].map(|channel| self.tint[index][channel]),
            Field::OPACITY => one(self.tint[index][3]),
            Field::RUNNING => one(self.is_running(slot).into()),
            Field::SHOWN => one(self.is_shown(slot).into()),
            Field::ACTIVE => one((!self.has(slot, NodeFlags::INACTIVE)).into()),
            Field::ACTIVE_IN_HIERARCHY => one((!self.is_inactive(slot)).into()),
            _ => match flag_of(field) {
                Some(flag) => one(self.has(slot, flag).into()),
                None => bail!("nodes have no field number {} in this Copra", field.0),
            },
        })
    }

    /// Writes a field. After `PAUSED` or `ACTIVE`, the caller must update the subtree's flags.
    #[inline(always)]
    pub fn set(&mut self, slot: NodeSlot, field: Field, value: [f32; 3]) -> Result {
        let [x, y, z] = value;
        if !(x.is_finite() && y.is_finite() && z.is_finite()) {
            return Err(self.refuse(slot, field, value, "it must be finite"));
        }
        match field {
            Field::POSITION => self.set_position(slot, Vec2::new(x, y)),
            Field::ROTATION => self.set_rotation(slot, x),
            _ => return self.set_other(slot, field, value),
        }
        Ok(())
    }

    fn set_other(&mut self, slot: NodeSlot, field: Field, value: [f32; 3]) -> Result {
        let (index, one, pair) = (slot.index(), value[0], Vec2::new(value[0], value[1]));
        match field {
            Field::SCALE => self.shape[index].scale = pair,
            Field::SKEW => self.skew.set(index, pair),
            Field::ANCHOR => {
                self.set_flag(slot, NodeFlags::ANCHOR_GIVEN, true);
                self.shape[index].anchor = pair;
            }
            Field::NATURAL_ANCHOR => self.suggest_anchor(slot, pair),
            Field::SIZE => {
                self.natural_size.set(index, self.natural_size(slot));
                self.set_flag(slot, NodeFlags::SIZE_GIVEN, true);
                self.resize(slot, pair);
            }
            Field::NATURAL_SIZE if self.has(slot, NodeFlags::SIZE_GIVEN) => {
                self.natural_size.set(index, pair);
            }
            Field::NATURAL_SIZE => self.resize(slot, pair),
            Field::Z if one.abs() > FARTHEST_Z => {
                return Err(self.refuse(slot, field, value, "it must be within ±16777216"));
            }
            Field::Z => self.set_z(slot, one),
            Field::GLOBAL_Z => {
                self.with_global_z -= usize::from(self.global_z[index] != 0.0);
                self.with_global_z += usize::from(one != 0.0);
                // Adding 0 turns -0 into 0, which would otherwise sort before it.
                self.global_z.set(index, one + 0.0);
                self.reorder(slot);
            }
            Field::COLOR => {
                let [red, green, blue] = value.map(|level| level.clamp(0.0, 255.0));
                self.tint.set(index, [red, green, blue, self.tint[index][3]]);
            }
            Field::OPACITY => {
                let [red, green, blue, _] = self.tint[index];
                self.tint.set(index, [red, green, blue, one.clamp(0.0, 255.0)]);
            }
            Field::ACTIVE => self.switch(slot, NodeFlags::INACTIVE, one == 0.0),
            _ => match flag_of(field) {
                Some(flag) => self.switch(slot, flag, one != 0.0),
                None => bail!("field number {} of a node cannot be set", field.0),
            },
        }
        match field {
            Field::SCALE | Field::SKEW | Field::ANCHOR => self.reshape(index),
            Field::COLOR | Field::OPACITY | Field::CASCADE_COLOR | Field::CASCADE_OPACITY => {
                self.tinted.set(index);
            }
            _ => {}
        }
        Ok(())
    }

    fn set_z(&mut self, slot: NodeSlot, z: f32) {
        if self.z[slot.index()] != whole(z) {
            self.z.set(slot.index(), whole(z));
            self.sort_children(self.parent[slot.index()]);
        }
    }

    fn sort_children(&mut self, parent: NodeSlot) {
        if parent != NodeSlot::NONE {
            self.set_flag(parent, NodeFlags::SORTS, true);
            self.reorder(parent);
        }
    }

    fn natural_size(&self, slot: NodeSlot) -> Vec2 {
        match self.has(slot, NodeFlags::SIZE_GIVEN) {
            true => self.natural_size[slot.index()],
            false => self.shape[slot.index()].size,
        }
    }

    fn switch(&mut self, slot: NodeSlot, flag: NodeFlags, on: bool) {
        if self.has(slot, flag) == on {
            return;
        }
        self.set_flag(slot, flag, on);
        match flag {
            NodeFlags::VISIBLE | NodeFlags::INACTIVE => self.relist(slot),
            NodeFlags::INTERACTIVE if on => self.interactive += 1,
            NodeFlags::INTERACTIVE => self.interactive -= 1,
            _ => {}
        }
    }

    fn resize(&mut self, slot: NodeSlot, size: Vec2) {
        if std::mem::replace(&mut self.shape[slot.index()].size, size) != size {
            self.reshape(slot.index());
            self.resized.push(self.id(slot));
        }
    }

    /// Has a node take the size of what it shows again, whatever size it was given.
    pub fn use_natural_size(&mut self, slot: NodeSlot) {
        self.resize(slot, self.natural_size(slot));
        self.set_flag(slot, NodeFlags::SIZE_GIVEN, false);
    }

    /// Sets the anchor unless the node has been given one.
    pub fn suggest_anchor(&mut self, slot: NodeSlot, anchor: Vec2) {
        if !self.has(slot, NodeFlags::ANCHOR_GIVEN) {
            self.shape[slot.index()].anchor = anchor;
            self.reshape(slot.index());
        }
    }

    #[cold]
    fn refuse(&self, slot: NodeSlot, field: Field, value: [f32; 3], why: &str) -> Error {
        let name =
            FIELD_NAMES.iter().find(|named| named.1 == field).map_or("size", |named| named.0);
        let value = &value[..field.width()];
        Error::new(format!("{} cannot have the {name} {value:?}: {why}", self.describe(slot)))
            .at_key(name)
    }

    pub fn get_many(&self, nodes: &[NodeId], field: Field, out: &mut [f32]) -> Result {
        check_lengths(nodes, field, out)?;
        // The fields that are read in every frame get loops in which the field is a constant.
        match field {
            Field::POSITION => {
                self.get_each::<2>(nodes, out, |slot| self.get(slot, Field::POSITION))
            }
            Field::ROTATION => {
                self.get_each::<1>(nodes, out, |slot| self.get(slot, Field::ROTATION))
            }
            Field::SCALE => self.get_each::<2>(nodes, out, |slot| self.get(slot, Field::SCALE)),
            Field::RUNNING => self.get_each::<1>(nodes, out, |slot| self.get(slot, Field::RUNNING)),
            _ if field.width() == 1 => self.get_each::<1>(nodes, out, |slot| self.get(slot, field)),
            _ if field.width() == 2 => self.get_each::<2>(nodes, out, |slot| self.get(slot, field)),
            _ => self.get_each::<3>(nodes, out, |slot| self.get(slot, field)),
        }
    }

    #[inline(always)]
    fn get_each<const WIDTH: usize>(
        &self,
        nodes: &[NodeId],
        out: &mut [f32],
        get: impl Fn(NodeSlot) -> Result<[f32; 3]>,
    ) -> Result {
        for (&node, out) in nodes.iter().zip(out.as_chunks_mut::<WIDTH>().0) {
            out.copy_from_slice(&get(self.slot(node)?)?[..WIDTH]);
        }
        Ok(())
    }

    pub fn set_many(&mut self, nodes: &[NodeId], field: Field, values: &[f32]) -> Result {
        check_lengths(nodes, field, values)?;
        // Whatever a quick loop leaves, the general one takes, and explains if it is at fault.
        let done = match field {
            Field::POSITION => self.set_positions(nodes, values),
            Field::ROTATION => self.set_rotations(nodes, values),
            Field::Z => self.set_zs(nodes, values),
            _ => 0,
        };
        for (&node, given) in nodes.iter().zip(values.chunks_exact(field.width())).skip(done) {
            let value = std::array::from_fn(|i| given.get(i).copied().unwrap_or(0.0));
            self.set(self.slot(node)?, field, value)?;
        }
        Ok(())
    }

    // Each of these stops at a node that is stale or a value that is refused, and gives how many it set.
    fn set_rotations(&mut self, nodes: &[NodeId], values: &[f32]) -> usize {
        let set_one = |(&node, &degrees): (&NodeId, &f32)| {
            let slot = self.try_slot(node).filter(|_| degrees.is_finite());
            slot.map(|slot| self.set_rotation(slot, degrees))
        };
        nodes.iter().zip(values).map_while(set_one).count()
    }

    fn set_zs(&mut self, nodes: &[NodeId], values: &[f32]) -> usize {
        if !values.iter().fold(true, |near, value| near & (value.abs() <= FARTHEST_Z)) {
            return 0;
        }
        let mut done = 0;
        while let Some(first) = nodes.get(done).and_then(|&node| self.try_slot(node)) {
            let generation = &self.generation[..];
            let (parents, zs) = (&self.parent[..generation.len()], self.z.first(generation.len()));
            // A run of siblings at a time, with no branch on whether each changed: that is a toss-up.
            let (parent, mut differences) = (parents[first.index()], 0);
            for (node, &value) in nodes[done..].iter().zip(&values[done..]) {
                let index = node.index as usize;
                if !is_current(generation, node) || parents[index] != parent {
                    break;
                }
                differences |= std::mem::replace(&mut zs[index], whole(value)) ^ whole(value);
                done += 1;
            }
            if differences != 0 {
                self.sort_children(parent);
            }
        }
        done
    }

    /// It must be finite.
    #[inline(always)]
    pub fn set_position(&mut self, slot: NodeSlot, position: Vec2) {
        self.position[slot.index()] = position;
        self.moved.set(slot.index());
    }

    /// It must be finite.
    #[inline(always)]
    pub fn set_rotation(&mut self, slot: NodeSlot, degrees: f32) {
        self.shape[slot.index()].rotation = degrees;
        self.reshape(slot.index());
    }

    fn set_positions(&mut self, nodes: &[NodeId], values: &[f32]) -> usize {
        let mut done = 0;
        for (nodes, values) in nodes.chunks(BLOCK).zip(values.chunks(2 * BLOCK)) {
            let count = with_wide_vectors(
                #[inline(always)]
                || match values.iter().fold(true, |finite, value| finite & value.is_finite()) {
                    true => self.set_finite_positions(nodes, bytemuck::cast_slice(values)),
                    false => 0,
                },
            );
            done += count;
            if count < nodes.len() {
                break;
            }
        }
        done
    }

    /// The slots of nodes that all live and follow each other in the arrays.
    #[inline(always)]
    fn consecutive(&self, nodes: &[NodeId]) -> Option<Range<usize>> {
        let (first, last) = (nodes.first()?.index, nodes.last()?.index);
        let slots = first as usize..(last as usize).checked_add(1)?;
        let generations =
            self.generation.get(slots.clone()).filter(|it| it.len() == nodes.len())?;
        let mut differences = 0;
        for (step, (&node, &generation)) in nodes.iter().zip(generations).enumerate() {
            let living = NodeId { index: first + step as u32, generation: generation | 1 };
            differences |= (u64::from(node) ^ u64::from(living)) | u64::from(!generation & 1);
        }
        (differences == 0).then_some(slots)
    }

    /// There must be at most a block of them.
    #[inline(always)]
    fn set_finite_positions(&mut self, nodes: &[NodeId], values: &[Vec2]) -> usize {
        if let Some(slots) = self.consecutive(nodes) {
            self.position[slots.clone()].copy_from_slice(values);
            let middle = slots.end.min(slots.start.next_multiple_of(BLOCK));
            for part in [slots.start..middle, middle..slots.end].iter().filter(|it| !it.is_empty())
            {
                self.moved.0[part.start / BLOCK] |= bits_of(part);
            }
            return nodes.len();
        }
        let generation = &self.generation[..];
        let position = &mut self.position[..generation.len()];
        // Neighbours in the list are mostly neighbours in memory, so their bits gather in a register.
        let (mut word, mut bits, mut done) = (0, 0, 0);
        for (node, &value) in nodes.iter().zip(values) {
            let index = node.index as usize;
            if !is_current(generation, node) {
                break;
            }
            position[index] = value;
            if index / 64 != word {
                self.moved.0[word] |= bits;
                (word, bits) = (index / 64, 0);
            }
            bits |= 1 << (index % 64);
            done += 1;
        }
        self.moved.0[word] |= bits;
        done
    }
}

#[inline]
fn is_current(generations: &[u32], node: &NodeId) -> bool {
    generations.get(node.index as usize) == Some(&node.generation) && node.generation % 2 == 1
}

fn check_lengths(nodes: &[NodeId], field: Field, values: &[f32]) -> Result {
    if nodes.len() * field.width() != values.len() {
        bail!(
            "{} nodes need {} floats each, not {} in all",
            nodes.len(),
            field.width(),
            values.len()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scene_of(count: usize) -> (Scene, Vec<NodeId>) {
        let mut scene = Scene::new();
        let slots: Vec<_> = (0..count).map(|_| scene.create()).collect();
        let nodes = slots.into_iter().map(|slot| scene.id(slot)).collect();
        scene.update_world();
        (scene, nodes)
    }

    /// Puts the first node at 1, 1, the next at 2, 2 and so on, and gives where each then is.
    fn spread(scene: &mut Scene, nodes: &[NodeId], bad_place: usize) -> (Result, Vec<f32>) {
        let value = |place| if place == bad_place { f32::NAN } else { place as f32 + 1.0 };
        let values: Vec<_> = (0..nodes.len()).flat_map(|place| [value(place); 2]).collect();
        let result = scene.set_many(nodes, Field::POSITION, &values);
        scene.update_world();
        (result, nodes.iter().map(|&node| scene.world(NodeSlot::of(node)).translation.y).collect())
    }

    fn first_moved(count: usize, of: usize) -> Vec<f32> {
        (1..=of).map(|number| if number <= count { number as f32 } else { 0.0 }).collect()
    }

    #[test]
    fn many_positions_reach_their_nodes_in_any_order() {
        for (first, swapped) in [(0, 0), (63, 0), (20, 1), (0, 70)] {
            let (mut scene, mut nodes) = scene_of(300);
            nodes.swap(first + 5, first + 5 + swapped);
            let (result, placed) = spread(&mut scene, &nodes[first..], usize::MAX);
            assert_eq!((result.ok(), placed), (Some(()), first_moved(300 - first, 300 - first)));
        }
    }

    #[test]
    fn many_positions_stop_at_a_freed_node_or_a_number_that_is_not_finite() {
        let (mut scene, nodes) = scene_of(300);
        let (result, placed) = spread(&mut scene, &nodes, 100);
        assert_eq!((result.ok(), placed), (None, first_moved(100, 300)));
        scene.release(NodeSlot::of(nodes[200]));
        let (result, placed) = spread(&mut scene, &nodes, usize::MAX);
        assert_eq!((result.ok(), placed), (None, first_moved(200, 300)));
    }
}
