//! Colliders that change in parts, as a tile map's does.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::physics::BodyKind;
use copra::standard::physics::backend::{Change, Geometry};
use rustc_hash::FxHashMap;

use super::World;
use super::colliders::{Collider, Solid};
use crate::geometry::forms;
use crate::geometry::outline::{self, Chunk, Chunks};

/// A chunk, and which of its sections.
type Key = (Chunk, u8);

/// A collider's forms in groups that are replaced one at a time. Its component and its world share it.
#[derive(Default)]
pub struct Sections {
    pub chunks: Option<Chunks>,
    forms: BTreeMap<Key, Vec<Geometry>>,
    /// Those that the world has yet to take up.
    changed: BTreeSet<Key>,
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

    fn encloses(&self, point: Vec2) -> bool {
        let near = self.chunks.and_then(|chunks| self.outlines.get(&chunks.at(point)));
        near.is_some_and(|outlines| outline::encloses(outlines, point))
    }
}

/// The pieces that a collider's sections have become.
#[derive(Default)]
pub struct PlacedSections {
    pieces: FxHashMap<Key, Vec<u32>>,
    /// Each piece's place in the collider's list.
    places: FxHashMap<u32, usize>,
    has_begun: bool,
}

impl Collider {
    fn add_piece(&mut self, key: Key, id: u32) {
        self.sections.pieces.entry(key).or_default().push(id);
        self.sections.places.insert(id, self.pieces.len());
        self.pieces.push(id);
    }

    fn remove_piece(&mut self, id: u32) {
        let Some(place) = self.sections.places.remove(&id) else { return };
        self.pieces.swap_remove(place);
        self.sections.places.extend(self.pieces.get(place).map(|&moved| (moved, place)));
    }
}

impl World {
    /// Gives a collider the pieces of its sections that are new or have changed. A piece that is
    /// the same as before stays, so what rests on it sleeps on.
    pub(super) fn place_sections(&mut self, cx: &Cx, component: AnyComponent) {
        let Some(collider) = self.colliders.get_mut(&component) else { return };
        let (solid, body, transform) = (collider.solid.clone(), collider.body, collider.transform);
        let Some(sections) = &solid.sections else { return };
        let sections = &mut *sections.borrow_mut();
        let mut changed = std::mem::take(&mut sections.changed);
        if !std::mem::replace(&mut collider.sections.has_begun, true) {
            changed.extend(sections.forms.keys());
        }
        self.suspects.all = true;
        let mut added = Solid { material: solid.material.clone(), ..Solid::default() };
        let mut keys = Vec::new();
        for key in changed {
            let kept = collider.sections.pieces.entry(key).or_default();
            let mut old = VecDeque::from(std::mem::take(kept));
            for form in &sections.forms[&key] {
                let placed = forms::transformed(form, transform);
                match old.iter().position(|&id| self.pieces[id].piece.geometry == placed) {
                    Some(same) => kept.extend(old.remove(same)),
                    None => {
                        added.forms.push(form.clone());
                        keys.push(key);
                    }
                }
            }
            for id in old {
                collider.remove_piece(id);
                self.pieces.remove(id);
                self.changes.push(Change::RemovePiece { id });
            }
        }
        let ids = self.add_pieces(cx, component, &added, (body, transform));
        if let Some(collider) = self.colliders.get_mut(&component) {
            keys.into_iter().zip(ids).for_each(|(key, id)| collider.add_piece(key, id));
        }
        // Working out a mass takes every piece, and only a dynamic body uses it.
        if self.bodies[body].kind == BodyKind::Dynamic {
            self.mark_stale(body);
        }
    }

    /// Whether a point lies inside a collider's outlines.
    pub(super) fn encloses(&self, collider: &Collider, point: Vec2) -> bool {
        let Some(sections) =
            collider.solid.sections.as_ref().filter(|_| !collider.pieces.is_empty())
        else {
            return false;
        };
        let to_world = self.bodies[collider.body].pose.transform() * collider.transform;
        let point = to_world.inverse().transform_point2(point);
        point.abs().max_element() <= crate::check::LARGEST_LENGTH
            && sections.borrow().encloses(point)
    }
}
