//! Colliders that change in parts, as a tile map's does.

use std::collections::{BTreeMap, BTreeSet};

use copra::prelude::*;
use copra::standard::physics::backend::Geometry;
use rustc_hash::FxHashMap;

use crate::geometry::outline::{self, Chunk, Chunks};

/// A chunk, and which of its sections.
pub type Key = (Chunk, u8);

/// A collider's forms in groups that are replaced one at a time. Its component and its world share it.
#[derive(Default)]
pub struct Sections {
    pub chunks: Option<Chunks>,
    pub(super) forms: BTreeMap<Key, Vec<Geometry>>,
    /// Those that the world has yet to take up.
    pub(super) changed: BTreeSet<Key>,
    /// Outlines round what is solid, each right within its chunk.
    outlines: FxHashMap<Chunk, Vec<Vec<Vec2>>>,
}

impl Sections {
    pub fn set(&mut self, key: Key, forms: Vec<Geometry>) {
        if self.forms.get(&key).map_or(&[][..], Vec::as_slice) != forms {
            self.forms.insert(key, forms);
            self.changed.insert(key);
        }
    }

    pub fn set_outlines(&mut self, chunk: Chunk, outlines: Vec<Vec<Vec2>>) {
        self.outlines.insert(chunk, outlines);
    }

    pub(super) fn encloses(&self, point: Vec2) -> bool {
        let near = self.chunks.and_then(|chunks| self.outlines.get(&chunks.at(point)));
        near.is_some_and(|outlines| outline::encloses(outlines, point))
    }
}
