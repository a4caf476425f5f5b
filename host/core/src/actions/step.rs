//! Taking a compiled action to a moment of its own time.

use copra::{Buffer, Easing, Result, bail};
use copra_abi::NodeId;
use copra_abi::scene::Field;
use glam::Vec2;

use super::World;
use super::curves::{Curve, between};
use super::effects::Effect;
use super::time::{SLACK, just_before, reached};
use crate::ids::NodeSlot;
use crate::scene::Scene;

/// How many times the repeats of one action may come round in one frame.
pub const MOST_ROUNDS: u32 = 100_000;

/// One action of a tree, followed in its array by those inside it.
pub struct Step {
    pub duration: f64,
    /// When its turn comes, in its sequence's or spawn's time.
    pub start: f64,
    /// How many steps it and those inside it are.
    pub span: u32,
    /// 0 until its turn starts, and `DONE` after. Between, a sequence's current part, a repeat's
    /// round or an animation's frame, counted from 1.
    pub cursor: u32,
    /// What it read when its turn started.
    pub memory: [f32; 4],
    pub op: Op,
}

const DONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub enum End {
    To,
    By,
    Times,
    ShortWay,
}

pub enum Op {
    Wait,
    /// Takes a field of the node in a straight line.
    Line {
        field: u8,
        end: End,
        value: [f32; 3],
    },
    Move {
        end: Vec2,
        relative: bool,
    },
    Follow {
        curve: Box<Curve>,
        relative: bool,
    },
    Blink {
        times: f32,
    },
    /// Shows, hides, or with `None` toggles.
    Show(Option<bool>),
    /// Something that goes through the engine, with what it keeps from step to step.
    Call(Box<(Effect, Buffer)>),
    Sequence,
    Spawn,
    Repeat {
        times: u32,
    },
    Forever,
    Speed {
        rate: f64,
    },
    Ease {
        easing: Easing,
        parameters: [f32; 2],
    },
    Target(NodeId),
}

impl Step {
    pub fn new(duration: f64, op: Op) -> Self {
        Self { duration, start: 0.0, span: 1, cursor: 0, memory: [0.0; 4], op }
    }
}

/// One frame's stepping of one action.
pub struct Stepper<'a, W> {
    pub world: &'a mut W,
    /// The node whose action it is, which ends it by being destroyed.
    pub owner: NodeSlot,
    pub rounds_left: u32,
    pub halted: bool,
}

/// Has an action read its node without changing anything, so that of several that start together
/// none sees what another has done. The parts of a sequence or a repeat read when their turn comes.
pub fn read_node(scene: &Scene, steps: &mut [Step], node: NodeSlot) {
    let Some((step, mut inside)) = steps.split_first_mut().filter(|(step, _)| step.cursor == 0)
    else {
        return;
    };
    let field = |field| scene.get(node, field).map_or([0.0; 4], |[x, y, z]| [x, y, z, 0.0]);
    step.memory = match step.op {
        Op::Line { field: number, .. } => field(Field(number.into())),
        Op::Blink { .. } => field(Field::VISIBLE),
        // Where it starts, and where it last put the node.
        Op::Move { .. } | Op::Follow { .. } => {
            let Vec2 { x, y } = scene.position[node.index()];
            [x, y, x, y]
        }
        Op::Ease { .. } | Op::Speed { .. } | Op::Forever => return read_node(scene, inside, node),
        Op::Target(target) => {
            return scene.try_slot(target).map_or((), |target| read_node(scene, inside, target));
        }
        Op::Spawn => {
            inside = &mut inside[..step.span as usize - 1];
            while let Some(&Step { start, span, .. }) = inside.first() {
                if start == 0.0 {
                    read_node(scene, inside, node);
                }
                inside = &mut inside[span as usize..];
            }
            return;
        }
        _ => return,
    };
    step.cursor = 1;
}

impl<W: World> Stepper<'_, W> {
    /// Takes the first of `steps` to `time`, or to its end if it is `done`.
    pub fn advance(&mut self, steps: &mut [Step], node: NodeSlot, time: f64, done: bool) -> Result {
        let first = steps[0].cursor == 0;
        if first {
            read_node(self.world.scene(), steps, node);
            steps[0].cursor = 1;
        }
        let Some((step, inside)) = steps.split_first_mut() else { return Ok(()) };
        let t = if done { 1.0 } else { (time / step.duration) as f32 };
        match step.op {
            Op::Wait => {}
            Op::Move { end, relative } => self.travel(&mut step.memory, node, |start| {
                between(start, if relative { start + end } else { end }, t)
            })?,
            Op::Line { field, end, value } => {
                let (scene, field) = (self.world.scene(), Field(field.into()));

                scene.set(
                    node,
                    field,
                    std::array::from_fn(|i| along(step.memory[i], end, value[i], t)),
                )?;
            }
            Op::Ease { easing, parameters } => {
                let mut eased = f64::from(easing.apply_with(t, parameters)) * step.duration;
                let is_smooth = matches!(inside[0].op, Op::Move { .. } | Op::Line { .. });
                if !done && !is_smooth && eased <= step.duration {
                    // A curve with a flat tail comes within the slack of the end long before it.
                    eased = eased.min(just_before(step.duration).max(0.0));
                }
                self.advance(inside, node, eased, done)?;
            }
            Op::Sequence => {
                while let Some(part) =
                    inside[..step.span as usize - 1].get(step.cursor as usize - 1)
                {
                    let (place, span, own_time) =
                        (step.cursor as usize - 1, part.span, time - part.start);
                    let ends = done || reached(own_time, part.duration);
                    self.advance(&mut inside[place..], node, own_time.max(0.0), ends)?;
                    if !ends || self.halted {
                        break;
                    }
                    step.cursor += span;
                }
            }
            Op::Forever => self.repeat(step, inside, None, node, time, false)?,
            Op::Repeat { times } => self.repeat(step, inside, Some(times), node, time, done)?,
            _ => self.advance_other(step, inside, node, (time, t), (first, done))?,
        }
        Ok(())
    }

    /// The rarer operations, kept out of the way of the common ones.
    #[inline(never)]
    fn advance_other(
        &mut self,
        step: &mut Step,
        inside: &mut [Step],
        node: NodeSlot,
        (time, t): (f64, f32),
        (first, done): (bool, bool),
    ) -> Result {
        let visible =
            |world: &mut W| world.scene().get(node, Field::VISIBLE).map(|[shown, ..]| shown);
        let show = |world: &mut W, shown: bool| {
            world.scene().set(node, Field::VISIBLE, [shown.into(), 0.0, 0.0])
        };
        match &mut step.op {
            Op::Speed { rate } => self.advance(inside, node, time * *rate, done),
            Op::Target(target) => match self.world.scene().living(*target) {
                Ok(target) => self.advance(inside, target, time, done),
                Err(_) => Ok(()),
            },
            Op::Spawn => {
                self.spawn(step.duration, &mut inside[..step.span as usize - 1], node, time, done)
            }
            Op::Show(shown) => {
                let hidden = visible(self.world)? == 0.0;
                show(self.world, shown.unwrap_or(hidden))
            }
            Op::Blink { times } => show(
                self.world,
                if done { step.memory[0] != 0.0 } else { (t * *times).rem_euclid(1.0) >= 0.5 },
            ),
            Op::Follow { curve, relative } => self.travel(&mut step.memory, node, |start| {
                curve.at(start, if *relative { start } else { Vec2::ZERO }, t)
            }),
            Op::Call(call) => {
                let (id, (effect, kept)) = (self.world.scene().id(node), &mut **call);
                let called = match effect {
                    Effect::Animate(frames) => frames.show(
                        self.world,
                        id,
                        (time.min(step.duration - 2.0 * SLACK), first, done),
                        (&mut step.cursor, &mut step.memory),
                        kept,
                    ),
                    _ => effect.apply(self.world, id, t, first, kept),
                };
                self.halted = self.world.scene().is_dying(self.owner);
                called
            }
            _ => Ok(()),
        }
    }

    /// Moves along a path, keeping whatever else has been done to the position since the last step.
    #[inline]
    fn travel(
        &mut self,
        memory: &mut [f32; 4],
        node: NodeSlot,
        path: impl Fn(Vec2) -> Vec2,
    ) -> Result {
        let scene = self.world.scene();
        let now = scene.position[node.index()];
        let [start_x, start_y, last_x, last_y] = *memory;
        let next = path(Vec2::new(start_x, start_y));
        *memory = [start_x, start_y, next.x, next.y];
        scene.set(
            node,
            Field::POSITION,
            (next + (now - Vec2::new(last_x, last_y))).extend(0.0).into(),
        )
    }

    fn spawn(
        &mut self,
        duration: f64,
        mut parts: &mut [Step],
        node: NodeSlot,
        time: f64,
        done: bool,
    ) -> Result {
        while let Some(part) = parts.first().filter(|_| !self.halted) {
            let (span, own_time) = (part.span as usize, time - part.start);
            // A part that lasts to the end follows an easing past the end and back.
            let is_shorter = !reached(part.start + part.duration, duration);
            let ends = done || is_shorter && reached(own_time, part.duration);
            if part.cursor != DONE && (done || part.start == 0.0 || reached(time, part.start)) {
                self.advance(parts, node, own_time, ends || part.duration == 0.0)?;
                if ends || parts[0].duration == 0.0 {
                    parts[0].cursor = DONE;
                }
            }
            parts = &mut parts[span..];
        }
        Ok(())
    }

    #[inline]
    fn repeat(
        &mut self,
        step: &mut Step,
        inside: &mut [Step],
        times: Option<u32>,
        node: NodeSlot,
        time: f64,
        done: bool,
    ) -> Result {
        let (length, span) = (inside[0].duration, inside[0].span as usize);
        while times.is_none_or(|times| step.cursor <= times) && !self.halted {
            let begun = if step.cursor == 1 { 0.0 } else { f64::from(step.cursor - 1) * length };
            let ends = done || reached(time, begun + length);
            self.advance(inside, node, (time - begun).max(0.0), ends)?;
            if !ends {
                break;
            }
            inside[..span].iter_mut().for_each(|inner| inner.cursor = 0);
            if times.is_none() && length == 0.0 {
                // Repeating nothing for ever would never end, so it happens once in each frame.
                break;
            }
            step.cursor = step.cursor.saturating_add(1);
            self.rounds_left -= 1;
            if self.rounds_left == 0 {
                bail!(
                    "it would repeat more than {MOST_ROUNDS} times in one frame; give it a longer duration"
                );
            }
        }
        Ok(())
    }
}

#[inline]
pub fn along(start: f32, end: End, value: f32, t: f32) -> f32 {
    let (start, end) = match end {
        End::To => (start, value),
        End::By => (start, start + value),
        End::Times => (start, start * value),
        End::ShortWay => {
            let start = start % 360.0;
            let turn = value - start;
            (start, if turn.abs() > 180.0 { value - 360f32.copysign(turn) } else { value })
        }
    };
    if t == 1.0 { end } else { start + (end - start) * t }
}
