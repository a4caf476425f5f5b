//! The fast path for a frame in which an action stays within one simple step.
//!
//! Most frames cross no boundary of a sequence or a repeat. For those, all that is needed is copied
//! out of the tree, so that stepping many actions reads one dense array.

use copra::Easing;
use copra_abi::scene::Field;
use glam::Vec2;

use super::curves::between;
use super::step::{Op, Step, along};
use super::time::just_before;
use crate::ids::NodeSlot;
use crate::scene::Scene;

#[derive(Clone, Copy)]
enum Change {
    Wait,
    Move { from: Vec2, to: Vec2, last: Vec2 },
    Turn { from: f32, to: f32 },
    Line { field: u8, from: [f32; 3], to: [f32; 3] },
}

#[derive(Clone, Copy)]
pub struct FastPath {
    /// The action's time at which this step began, and how long it is.
    begun: f64,
    duration: f64,
    /// The step's place in the action.
    place: u32,
    easing: Easing,
    parameters: [f32; 2],
    change: Change,
}

impl FastPath {
    /// The fast path of an action that has just been stepped, if its present step is simple enough.
    pub fn of(steps: &[Step]) -> Option<Self> {
        let (mut place, mut begun, mut ease) = (0, 0.0, None);
        loop {
            let step = steps.get(place).filter(|step| step.cursor != 0)?;
            let [x, y, z, w] = step.memory;
            let change = match step.op {
                Op::Wait => Change::Wait,
                Op::Move { end, relative } => {
                    let from = Vec2::new(x, y);
                    Change::Move {
                        from,
                        to: if relative { from + end } else { end },
                        last: Vec2::new(z, w),
                    }
                }
                Op::Line { field, end, value } => {
                    let [from, to] = [0.0, 1.0]
                        .map(|t| [0, 1, 2].map(|i| along(step.memory[i], end, value[i], t)));
                    match Field(field.into()) {
                        Field::ROTATION => Change::Turn { from: from[0], to: to[0] },
                        _ => Change::Line { field, from, to },
                    }
                }
                _ if ease.is_some() => return None,
                Op::Ease { easing, parameters } => {
                    (ease, place) = (Some((easing, parameters)), place + 1);
                    continue;
                }
                Op::Forever | Op::Repeat { .. } => {
                    place += 1;
                    begun += f64::from(step.cursor - 1) * steps[place].duration;
                    continue;
                }
                Op::Sequence if step.cursor < step.span => {
                    place += step.cursor as usize;
                    begun += steps[place].start;
                    continue;
                }
                _ => return None,
            };
            let (easing, parameters) = ease.unwrap_or_default();
            return Some(Self {
                begun,
                duration: step.duration,
                place: place as u32,
                easing,
                parameters,
                change,
            });
        }
    }

    /// How far through this step the action's `time` is, before easing. NaN if it is outside.
    #[inline(always)]
    pub fn progress(&self, time: f64) -> f32 {
        let is_within = (time >= self.begun) & (time < just_before(self.begun + self.duration));
        let t = ((time - self.begun) / self.duration) as f32;
        std::hint::select_unpredictable(is_within, t, f32::NAN)
    }

    #[inline(always)]
    pub fn is_eased(&self) -> bool {
        self.easing != Easing::Linear
    }

    #[inline(always)]
    pub fn ease(&self, t: f32) -> f32 {
        self.easing.apply_with(t, self.parameters)
    }

    /// How long this step goes on from the action's `time`, if it only waits.
    pub fn wait_left(&self, time: f64) -> Option<f64> {
        matches!(self.change, Change::Wait).then(|| (self.begun + self.duration - time).max(0.0))
    }

    /// Takes the node to the eased progress `t`. False, with nothing done, if the tree must take over.
    #[inline(always)]
    pub fn advance(&mut self, scene: &mut Scene, node: NodeSlot, t: f32) -> bool {
        if t.is_nan() {
            return false;
        }
        let mix = |from: f32, to: f32| if t == 1.0 { to } else { from + (to - from) * t };
        match &mut self.change {
            Change::Wait => true,
            Change::Move { from, to, last } => {
                let next = between(*from, *to, t);
                let position = next + (scene.position[node.index()] - *last);
                // One test for both. The tree takes a sum that overflows, and explains a refusal.
                let is_finite = (position.x + position.y).abs() < f32::INFINITY;
                if is_finite {
                    scene.set_position(node, position);
                    *last = next;
                }
                is_finite
            }
            Change::Turn { from, to } => {
                let degrees = Some(mix(*from, *to)).filter(|degrees| degrees.is_finite());
                degrees.map(|degrees| scene.set_rotation(node, degrees)).is_some()
            }
            Change::Line { field, from, to } => {
                let value = [mix(from[0], to[0]), mix(from[1], to[1]), mix(from[2], to[2])];
                scene.set(node, Field((*field).into()), value).is_ok()
            }
        }
    }

    /// The step whose memory is out of date, and what it should be.
    pub fn memory(&self) -> Option<(usize, [f32; 4])> {
        let Change::Move { from, last, .. } = self.change else { return None };
        Some((self.place as usize, [from.x, from.y, last.x, last.y]))
    }
}
