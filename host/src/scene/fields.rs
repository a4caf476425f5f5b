//! Reading and writing the numeric properties of nodes.

use copra::{Error, Result, bail};
use copra_abi::NodeId;
use copra_abi::scene::Field;
use glam::Vec2;

use super::{Scene, flag};
use crate::arena::END;

/// The fields that files and property paths can name.
pub const FIELD_NAMES: [(&str, Field); 16] = [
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
    ("cascade_color", Field::CASCADE_COLOR),
    ("cascade_opacity", Field::CASCADE_OPACITY),
    ("paused", Field::PAUSED),
    ("interactive", Field::INTERACTIVE),
    ("swallow", Field::SWALLOW),
];

/// The greatest whole number that a float holds exactly.
const FARTHEST_Z: f32 = 16_777_216.0;

fn flag_of(field: Field) -> Option<u32> {
    Some(match field {
        Field::VISIBLE => flag::VISIBLE,
        Field::CASCADE_COLOR => flag::CASCADE_COLOR,
        Field::CASCADE_OPACITY => flag::CASCADE_OPACITY,
        Field::PAUSED => flag::PAUSED,
        Field::INTERACTIVE => flag::INTERACTIVE,
        Field::SWALLOW => flag::SWALLOW,
        _ => return None,
    })
}

impl Scene {
    pub fn is_flag(field: Field) -> bool {
        flag_of(field).is_some()
    }

    #[inline(always)]
    pub fn get(&self, slot: u32, field: Field) -> Result<[f32; 3]> {
        let index = slot as usize;
        let (one, two) = (|x| [x, 0.0, 0.0], |pair: Vec2| [pair.x, pair.y, 0.0]);
        Ok(match field {
            Field::POSITION => two(self.position[index]),
            Field::ROTATION => one(self.shape[index].rotation),
            Field::SCALE => two(self.shape[index].scale),
            Field::SKEW => two(self.shape[index].skew),
            Field::ANCHOR => two(self.shape[index].anchor),
            Field::SIZE => two(self.shape[index].size),
            Field::NATURAL_SIZE => two(self.natural_size[index]),
            Field::Z => one(self.z[index] as f32),
            Field::GLOBAL_Z => one(self.global_z[index]),
            Field::COLOR => [0, 1, 2].map(|channel| self.tint[index][channel]),
            Field::OPACITY => one(self.tint[index][3]),
            Field::RUNNING => one(self.is_running(slot).into()),
            Field::SHOWN => one(self.is_shown(slot).into()),
            _ => match flag_of(field) {
                Some(flag) => one(self.has(slot, flag).into()),
                None => bail!("nodes have no field number {} in this Copra", field.0),
            },
        })
    }

    /// Writes a field. After `PAUSED`, the caller must bring the subtree's flags up to date.
    #[inline(always)]
    pub fn set(&mut self, slot: u32, field: Field, value: [f32; 3]) -> Result {
        let (index, [x, y, z]) = (slot as usize, value);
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

    fn set_other(&mut self, slot: u32, field: Field, value: [f32; 3]) -> Result {
        let (index, one, pair) = (slot as usize, value[0], Vec2::new(value[0], value[1]));
        match field {
            Field::SCALE => self.shape[index].scale = pair,
            Field::SKEW => self.shape[index].skew = pair,
            Field::ANCHOR => {
                self.set_flag(slot, flag::ANCHOR_GIVEN, true);
                self.shape[index].anchor = pair;
            }
            Field::SIZE => {
                self.set_flag(slot, flag::SIZE_GIVEN, true);
                self.resize(slot, pair);
            }
            Field::NATURAL_SIZE => {
                self.natural_size[index] = pair;
                if !self.has(slot, flag::SIZE_GIVEN) {
                    self.resize(slot, pair);
                }
            }
            Field::Z if one.abs() > FARTHEST_Z => {
                return Err(self.refuse(slot, field, value, "it must be within ±16777216"));
            }
            Field::Z => self.set_z(slot, one),
            Field::GLOBAL_Z => {
                self.with_global_z -= usize::from(self.global_z[index] != 0.0);
                self.with_global_z += usize::from(one != 0.0);
                // Adding 0 turns -0 into 0, which would otherwise sort before it.
                self.global_z[index] = one + 0.0;
                self.reorder(slot);
            }
            Field::COLOR => {
                self.tint[index][..3].copy_from_slice(&value.map(|x| x.clamp(0.0, 255.0)))
            }
            Field::OPACITY => self.tint[index][3] = one.clamp(0.0, 255.0),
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

    #[inline]
    fn set_z(&mut self, slot: u32, z: f32) {
        // From 2²³ on a float is whole already, and adding a half would round it.
        let z = if z.abs() < FARTHEST_Z / 2.0 { z + 0.5f32.copysign(z) } else { z } as i32;
        let parent = self.parent[slot as usize];
        if std::mem::replace(&mut self.z[slot as usize], z) != z && parent != END {
            self.set_flag(parent, flag::SORTS, true);
            self.reorder(parent);
        }
    }

    fn switch(&mut self, slot: u32, flag: u32, on: bool) {
        if self.has(slot, flag) == on {
            return;
        }
        self.set_flag(slot, flag, on);
        match flag {
            flag::VISIBLE => self.relist(slot),
            flag::INTERACTIVE if on => self.interactive += 1,
            flag::INTERACTIVE => self.interactive -= 1,
            _ => {}
        }
    }

    fn resize(&mut self, slot: u32, size: Vec2) {
        if std::mem::replace(&mut self.shape[slot as usize].size, size) != size {
            self.reshape(slot as usize);
            self.resized.push(self.id(slot));
        }
    }

    /// Has a node take the size of what it shows again, whatever size it was given.
    pub fn use_natural_size(&mut self, slot: u32) {
        self.set_flag(slot, flag::SIZE_GIVEN, false);
        self.resize(slot, self.natural_size[slot as usize]);
    }

    /// Sets the anchor unless the node has been given one.
    pub fn suggest_anchor(&mut self, slot: u32, anchor: Vec2) {
        if !self.has(slot, flag::ANCHOR_GIVEN) {
            self.shape[slot as usize].anchor = anchor;
            self.reshape(slot as usize);
        }
    }

    #[cold]
    fn refuse(&self, slot: u32, field: Field, value: [f32; 3], why: &str) -> Error {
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
        get: impl Fn(u32) -> Result<[f32; 3]>,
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
            Field::ROTATION => self.set_each(nodes, values, f32::MAX, Self::set_rotation),
            Field::Z => self.set_each(nodes, values, FARTHEST_Z, Self::set_z),
            _ => 0,
        };
        for (&node, given) in nodes.iter().zip(values.chunks_exact(field.width())).skip(done) {
            let value = std::array::from_fn(|i| given.get(i).copied().unwrap_or(0.0));
            self.set(self.slot(node)?, field, value)?;
        }
        Ok(())
    }

    /// Sets one number of each node until one is stale or beyond `limit`, and gives how many it set.
    #[inline]
    fn set_each(
        &mut self,
        nodes: &[NodeId],
        values: &[f32],
        limit: f32,
        set: impl Fn(&mut Self, u32, f32),
    ) -> usize {
        let set_one = |(&node, &value): (&NodeId, &f32)| {
            self.try_slot(node).filter(|_| value.abs() <= limit).map(|slot| set(self, slot, value))
        };
        nodes.iter().zip(values).map_while(set_one).count()
    }

    #[inline]
    fn set_rotation(&mut self, slot: u32, degrees: f32) {
        self.shape[slot as usize].rotation = degrees;
        self.reshape(slot as usize);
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
            if generation.get(index) != Some(&(node.generation | 1)) || node.generation == 0 {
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
