//! Reading and writing the numeric properties of nodes.

use copra::{Error, Result, bail};
use copra_abi::NodeId;
use copra_abi::scene::Field;
use glam::Vec2;

use super::{NodeFlags, Scene};
use crate::ids::NodeSlot;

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
        let (index, [x, y, z]) = (slot.index(), value);
        if !(x.is_finite() && y.is_finite() && z.is_finite()) {
            return Err(self.refuse(slot, field, value, "it must be finite"));
        }
        match field {
            Field::POSITION => {
                self.position[index] = Vec2::new(x, y);
                self.moved.set(index);
            }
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

    #[inline]
    fn set_rotation(&mut self, slot: NodeSlot, degrees: f32) {
        self.shape[slot.index()].rotation = degrees;
        self.reshape(slot.index());
    }

    fn set_positions(&mut self, nodes: &[NodeId], values: &[f32]) -> usize {
        if !values.iter().fold(true, |finite, value| finite & value.is_finite()) {
            return 0;
        }
        let generation = &self.generation[..];
        let position = &mut self.position[..generation.len()];
        // Neighbours in the list are mostly neighbours in memory, so their bits gather in a register.
        let (mut word, mut bits, mut done) = (0, 0, 0);
        for (node, &value) in nodes.iter().zip(bytemuck::cast_slice::<f32, Vec2>(values)) {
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
