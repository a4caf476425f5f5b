//! Refusing more meetings in a step than there is room for events.

use copra::prelude::*;
use copra::standard::physics::BodyKind;

use super::World;
use crate::check::describe;

/// Each pair makes two events, and the host queues a little over a million.
const MOST_PAIRS: usize = 500_000;
/// So many pieces on one spot make that many pairs.
const CROWD: usize = 1000;

impl World {
    fn too_many(&self, cx: &Cx, pieces: [u32; 2]) -> Error {
        let placed = pieces.iter().filter_map(|&id| self.pieces.get(id));
        let names: Vec<_> = placed.clone().map(|it| describe(cx, it.collider.node())).collect();
        let what = match placed.clone().any(|it| it.piece.sensor) {
            true => "too many sensors overlap",
            false => "too many colliders touch",
        };
        Error::new(format!(
            "{what}: over {MOST_PAIRS} pairs met or parted in one step, such as {}; spread them \
             out, or keep them from meeting each other with `layers` and `mask`",
            names.join(" and ")
        ))
    }

    /// Refuses a heap of new sensors before the backend spends time and memory on every pair.
    pub(super) fn check_new_sensors(&mut self, cx: &Cx) -> Result {
        let mut sensors = std::mem::take(&mut self.new_sensors);
        let mut sides = 0;
        for &id in sensors.iter().filter(|_| sensors.len() > CROWD) {
            let Some(own) = self.pieces.get(id).map(|placed| &placed.piece) else { continue };
            let (body, layers, mask) = (own.body, own.layers, own.mask);
            if layers & mask == 0 || self.bodies[body].kind == BodyKind::Static {
                continue;
            }
            let bounds = self.bounds_of(id);
            self.find_near(cx, bounds)?;
            let mut met = self.scratch.near.iter().filter(|&&other| {
                let other = &self.pieces[other].piece;
                other.body != body && other.layers & mask != 0 && other.mask & layers != 0
            });
            // Bounds that merely come close are counted too, which matters little in a crowd.
            sides += Some(met.clone().count()).filter(|&count| count > CROWD).unwrap_or_default();
            if let Some(&other) = met.next().filter(|_| sides > 2 * MOST_PAIRS) {
                return Err(self.too_many(cx, [id, other]));
            }
        }
        sensors.clear();
        self.new_sensors = sensors;
        Ok(())
    }

    pub(super) fn check_touch_count(&self, cx: &Cx) -> Result {
        let too_many = self.touches.get(MOST_PAIRS);
        too_many.map_or(Ok(()), |touch| Err(self.too_many(cx, touch.pieces)))
    }
}
