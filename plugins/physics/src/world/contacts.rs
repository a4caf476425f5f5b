//! From touches between pieces to events between colliders.

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::physics::backend::PieceContact;
use copra::standard::physics::{Contact, ContactBegan, ContactEnded, SensorBegan, SensorEnded};
use rustc_hash::FxHashMap;

use super::World;

/// Who noticed a touch. Both notice a character against a dynamic body.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Witness {
    Backend,
    Character,
    /// A saved scene, until one of the others takes over.
    Save,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    /// In order.
    pub colliders: [AnyComponent; 2],
    pub sensor: bool,
}

pub struct Meeting {
    /// How many pairs of their pieces touch.
    touches: u32,
    /// The nodes of their bodies.
    pub nodes: [Node; 2],
    pub point: Vec2,
    /// From the first to the second.
    pub normal: Vec2,
}

#[derive(Default)]
pub struct Contacts {
    touching: FxHashMap<([u32; 2], Witness), Pair>,
    pub meetings: FxHashMap<Pair, Meeting>,
    /// Pairs that have parted, unless other pieces of theirs meet in the same step.
    parting: Vec<Pair>,
}

impl Meeting {
    pub fn new(nodes: [Node; 2], point: Vec2, normal: Vec2) -> Self {
        Self { touches: 1, nodes, point, normal }
    }

    fn announce(&self, cx: &Cx, pair: Pair, began: bool, impulse: f32) -> Result {
        for (own, other, normal) in [(0, 1, -self.normal), (1, 0, self.normal)] {
            let mut contact = Contact::default();
            (contact.collider, contact.other_collider) =
                (pair.colliders[own], pair.colliders[other]);
            (contact.other, contact.point) = (self.nodes[other], self.point);
            (contact.normal, contact.impulse) = (normal, impulse);
            let node = contact.collider.node();
            match (pair.sensor, began) {
                (_, false) if !node.exists(cx) => Ok(()),
                (false, true) => node.emit(cx, ContactBegan(contact)),
                (false, false) => node.emit(cx, ContactEnded(contact)),
                (true, true) => node.emit(cx, SensorBegan(contact)),
                (true, false) => node.emit(cx, SensorEnded(contact)),
            }?;
        }
        Ok(())
    }
}

impl Contacts {
    fn release(meetings: &mut FxHashMap<Pair, Meeting>, parting: &mut Vec<Pair>, pair: Pair) {
        if let Some(meeting) = meetings.get_mut(&pair) {
            meeting.touches -= 1;
            parting.extend((meeting.touches == 0).then_some(pair));
        }
    }

    /// The pairs of solid pieces that touch. One that has two witnesses comes twice.
    pub fn solid_touches(&self) -> impl Iterator<Item = [u32; 2]> {
        self.touching.iter().filter(|(_, pair)| !pair.sensor).map(|(&(pieces, _), _)| pieces)
    }

    /// How many touches a pair of colliders has, if this is still one of them.
    pub fn count_with(&self, [a, b]: [u32; 2], witness: Witness, pair: Pair) -> Option<u32> {
        self.touching.get(&([a.min(b), a.max(b)], witness))?;
        Some(self.meetings.get(&pair)?.touches)
    }

    /// Adds a meeting that was announced before a save. With no pieces, it ends in this step.
    pub fn resume(&mut self, pair: Pair, meeting: Meeting, pieces: Option<[u32; 2]>) {
        self.meetings.insert(pair, meeting);
        match pieces {
            Some([a, b]) => drop(self.touching.insert(([a.min(b), a.max(b)], Witness::Save), pair)),
            None => Self::release(&mut self.meetings, &mut self.parting, pair),
        }
    }

    pub fn end(&mut self, [a, b]: [u32; 2], witness: Witness) {
        if let Some(pair) = self.touching.remove(&([a.min(b), a.max(b)], witness)) {
            Self::release(&mut self.meetings, &mut self.parting, pair);
        }
    }
}

impl World {
    pub(super) fn end_touches_of_removed_pieces(&mut self) {
        if !self.pieces.has_retired() {
            return;
        }
        let Contacts { touching, meetings, parting } = &mut self.contacts;
        let earlier = parting.len();
        touching.retain(|(pieces, _), pair| {
            let remains = pieces.iter().all(|&id| self.pieces.get(id).is_some());
            if !remains {
                Contacts::release(meetings, parting, *pair);
            }
            remains
        });
        // A map's order differs between 32 and 64 bits.
        parting[earlier..].sort_unstable();
    }

    pub(super) fn take_touches(&mut self, cx: &Cx) -> Result {
        for i in 0..self.touches.len() {
            match self.touches[i] {
                touch if touch.began => self.begin_touch(cx, touch, Witness::Backend)?,
                touch => self.contacts.end(touch.pieces, Witness::Backend),
            }
        }
        Ok(())
    }

    pub(super) fn begin_touch(
        &mut self,
        cx: &Cx,
        mut touch: PieceContact,
        witness: Witness,
    ) -> Result {
        let [a, b] = touch.pieces;
        let Some((mut first, mut second)) = self.pieces.get(a).zip(self.pieces.get(b)) else {
            return Ok(());
        };
        if first.collider > second.collider {
            (first, second, touch.normal) = (second, first, -touch.normal);
        }
        let sensor = first.piece.sensor || second.piece.sensor;
        let pair = Pair { colliders: [first.collider, second.collider], sensor };
        if self.contacts.touching.insert(([a.min(b), a.max(b)], witness), pair).is_some() {
            return Ok(());
        }
        if let Some(meeting) = self.contacts.meetings.get_mut(&pair) {
            meeting.touches += 1;
            return Ok(());
        }
        let bodies = [first, second].map(|placed| &self.bodies[placed.piece.body]);
        if sensor {
            let [one, other] = &mut self.scratch.shapes;
            one.set(&first.piece.geometry, bodies[0].pose.transform());
            other.set(&second.piece.geometry, bodies[1].pose.transform());
            let gap = other.gap(Vec2::ZERO, one);
            (touch.point, touch.normal, touch.impulse) = (gap.point, gap.normal, 0.0);
        }
        let nodes = [first, second].map(|placed| {
            let body = &mut self.bodies[placed.piece.body];
            body.has_touched |= !sensor;
            body.node
        });
        let meeting = Meeting::new(nodes, touch.point, touch.normal);
        meeting.announce(cx, pair, true, touch.impulse)?;
        self.contacts.meetings.insert(pair, meeting);
        Ok(())
    }

    pub(super) fn announce_partings(&mut self, cx: &Cx) -> Result {
        let Contacts { meetings, parting, .. } = &mut self.contacts;
        for pair in parting.drain(..) {
            if meetings.get(&pair).is_some_and(|meeting| meeting.touches == 0)
                && let Some(meeting) = meetings.remove(&pair)
            {
                meeting.announce(cx, pair, false, 0.0)?;
            }
        }
        Ok(())
    }
}
