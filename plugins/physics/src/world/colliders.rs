//! Putting colliders on bodies, as pieces.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::physics::BodyKind;
use copra::standard::physics::backend::{Change, Geometry, Piece};
use rustc_hash::FxHashMap;

use super::sections::{Key, Sections};
use super::space::{anchor_point, relative};
use super::{Drive, World};
use crate::check::{self, LARGEST_LENGTH};
use crate::geometry::convex::Convex;
use crate::geometry::forms;

/// A collider as its component describes it, in its node's space.
#[derive(Default)]
pub struct Solid {
    pub forms: Vec<Geometry>,
    /// What its pieces have in common.
    pub material: Piece,
    pub density: f32,
    /// Whether it is measured from the corner of the node's box, not from the node's position.
    pub from_corner: bool,
    /// More forms, which change in parts.
    pub sections: Option<Rc<RefCell<Sections>>>,
}

pub struct Collider {
    pub solid: Rc<Solid>,
    pub body: u32,
    pub pieces: Vec<u32>,
    pub sections: PlacedSections,
    /// From its own space to the body's.
    pub transform: Affine2,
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

pub struct PlacedPiece {
    pub collider: AnyComponent,
    pub piece: Piece,
}

impl World {
    /// From a collider's own space to its body's.
    pub(super) fn transform_on(
        &self,
        cx: &Cx,
        node: Node,
        solid: &Solid,
        body: u32,
    ) -> Result<Affine2> {
        let body = &self.bodies[body];
        let corner = if solid.from_corner { -anchor_point(cx, node)? } else { Vec2::ZERO };
        let on_body = relative(cx, node, body.node)? * Affine2::from_translation(corner);
        Ok(Affine2::from_mat2(body.stretch) * on_body)
    }

    pub(super) fn set_collider(
        &mut self,
        cx: &Cx,
        component: AnyComponent,
        solid: &Rc<Solid>,
    ) -> Result {
        let node = component.node();
        let owner = self.driven_body_over(cx, node)?.or(self.body_on(node));
        if self.colliders.get(&component).is_some_and(|old| Some(old.body) != owner) {
            self.remove_collider(component);
        }
        let body = match owner {
            Some(body) => body,
            None => self.add_body(cx, node, AnyComponent::default(), Drive::Still)?,
        };
        if matches!(self.bodies[body].drive, Drive::Still) {
            self.find_parent(cx, body)?;
        }
        let transform = self.transform_on(cx, node, solid, body)?;
        match self.colliders.get(&component) {
            Some(old) if Rc::ptr_eq(&old.solid, solid) && old.transform == transform => {
                self.place_sections(cx, component);
                return Ok(());
            }
            Some(_) => drop(self.detach_collider(component)),
            None => self.bodies[body].colliders.push(component),
        }
        let pieces = self.add_pieces(cx, component, solid, (body, transform));
        let (solid, sections) = (solid.clone(), PlacedSections::default());
        self.colliders.insert(component, Collider { solid, body, pieces, sections, transform });
        self.place_sections(cx, component);
        self.suspects.bodies.insert(body);
        self.mark_stale(body);
        self.roster.stale = true;
        Ok(())
    }

    pub(super) fn add_pieces(
        &mut self,
        cx: &Cx,
        collider: AnyComponent,
        solid: &Solid,
        (body, transform): (u32, Affine2),
    ) -> Vec<u32> {
        // A node that pops in or out passes through a scale of 0, where it has no shape.
        let matrix = transform.matrix2;
        let longest = matrix.x_axis.length().max(matrix.y_axis.length());
        if matrix.determinant().abs() <= longest * 1e-5 {
            return Vec::new();
        }
        let forms: Vec<_> =
            solid.forms.iter().map(|form| forms::transformed(form, transform)).collect();
        let mut convex = Convex::default();
        let mut fits = |form| {
            let corners = convex.set(form, Affine2::IDENTITY).bounds();
            corners
                .iter()
                .all(|corner| corner.abs().cmple(Vec2::splat(10.0 * LARGEST_LENGTH)).all())
        };
        if !forms.iter().all(&mut fits) {
            let node = check::describe(cx, collider.node());
            cx.warn(format!("{node} is scaled so far up that its collider is left out"));
            return Vec::new();
        }
        let one_way =
            solid.material.one_way.map(|up| (matrix.inverse().transpose() * up).normalize());
        let add = |geometry| {
            let piece = Piece { body, geometry, one_way, ..solid.material };
            let id = self.pieces.insert(PlacedPiece { collider, piece: piece.clone() });
            self.changes.push(Change::AddPiece { id, piece });
            id
        };
        forms.into_iter().map(add).collect()
    }

    /// Removes a collider's pieces, and gives the body that still lists it.
    pub(super) fn detach_collider(&mut self, component: AnyComponent) -> Option<u32> {
        let collider = self.colliders.remove(&component)?;
        for id in collider.pieces {
            self.pieces.remove(id);
            self.changes.push(Change::RemovePiece { id });
        }
        self.roster.stale = true;
        Some(collider.body)
    }

    pub(super) fn remove_collider(&mut self, component: AnyComponent) {
        let Some(id) = self.detach_collider(component) else { return };
        let body = &mut self.bodies[id];
        body.colliders.retain(|&found| found != component);
        if body.colliders.is_empty() && matches!(body.drive, Drive::Still) {
            self.remove_body(id);
        } else {
            self.mark_stale(id);
        }
    }

    /// Gives a collider the pieces of its sections that are new or have changed. A piece that is
    /// the same as before stays, so what rests on it sleeps on.
    fn place_sections(&mut self, cx: &Cx, component: AnyComponent) {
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
        point.abs().max_element() <= LARGEST_LENGTH && sections.borrow().encloses(point)
    }
}
