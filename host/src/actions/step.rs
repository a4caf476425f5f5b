//! Taking a compiled action to a moment of its own time.

use copra::{Buffer, Easing, Encoder, Item, Result, Wire, bail};
use copra_abi::NodeId;
use copra_abi::scene::Field;
use glam::Vec2;

use super::World;
use super::curves::{Curve, between};

/// Time is a sum of steps and a duration may have been an `f32`, so ends are met this loosely.
const SLACK: f64 = 1e-6;
/// How many times the repeats of one action may come round in one frame.
pub const MOST_ROUNDS: u32 = 100_000;

#[inline]
pub fn reached(time: f64, moment: f64) -> bool {
    time * (1.0 + 1e-7) + SLACK >= moment
}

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

pub enum Effect {
    Destroy,
    Emit(String, Buffer),
    Set(String, Buffer),
    Tween {
        property: String,
        from: Option<Buffer>,
        to: Buffer,
    },
    Animate(Frames),
    /// A plugin's action type, and its properties as they were given.
    Provided(usize, Buffer),
}

pub struct Frames {
    /// When each ends, whether it is a `frame` or an `image`, and its name.
    pub shown: Vec<(f64, &'static str, String)>,
    pub restore: bool,
    /// The paths of the showing component's `frame` and `image`.
    pub paths: Option<[String; 2]>,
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
    pub owner: u32,
    pub rounds_left: u32,
    pub halted: bool,
}

impl<W: World> Stepper<'_, W> {
    /// Takes the first of `steps` to `time`, or to its end if it is `done`.
    pub fn advance(&mut self, steps: &mut [Step], node: u32, time: f64, done: bool) -> Result {
        let Some((step, inside)) = steps.split_first_mut() else { return Ok(()) };
        let first = step.cursor == 0;
        if first {
            step.cursor = 1;
        }
        let t = if done { 1.0 } else { (time / step.duration) as f32 };
        match step.op {
            Op::Wait => {}
            Op::Move { end, relative } => self.travel(step, node, first, |start| {
                between(start, if relative { start + end } else { end }, t)
            })?,
            Op::Line { field, end, value } => {
                let (scene, field) = (self.world.scene(), Field(field.into()));
                if first {
                    step.memory[..3].copy_from_slice(&scene.get(node, field)?);
                }
                scene.set(
                    node,
                    field,
                    std::array::from_fn(|i| along(step.memory[i], end, value[i], t)),
                )?;
            }
            Op::Ease { easing, parameters } => {
                let eased = f64::from(easing.apply_with(t, parameters)) * step.duration;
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
        node: u32,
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
            Op::Blink { times } => {
                if first {
                    step.memory[0] = visible(self.world)?;
                }
                show(
                    self.world,
                    if done { step.memory[0] != 0.0 } else { (t * *times).rem_euclid(1.0) >= 0.5 },
                )
            }
            Op::Follow { .. } => {
                let op = std::mem::replace(&mut step.op, Op::Wait);
                let travelled = match &op {
                    Op::Follow { curve, relative } => self.travel(step, node, first, |start| {
                        curve.at(start, if *relative { start } else { Vec2::ZERO }, t)
                    }),
                    _ => Ok(()),
                };
                step.op = op;
                travelled
            }
            Op::Call(call) => {
                let (id, (effect, kept)) = (self.world.scene().id(node), &mut **call);
                let called = match effect {
                    Effect::Animate(frames) => {
                        frames.show(self.world, id, (time, first, done), &mut step.cursor, kept)
                    }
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
        step: &mut Step,
        node: u32,
        first: bool,
        path: impl Fn(Vec2) -> Vec2,
    ) -> Result {
        let scene = self.world.scene();
        let now = scene.position[node as usize];
        let [start_x, start_y, last_x, last_y] =
            if first { [now.x, now.y, now.x, now.y] } else { step.memory };
        let next = path(Vec2::new(start_x, start_y));
        step.memory = [start_x, start_y, next.x, next.y];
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
        node: u32,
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
        node: u32,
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
fn along(start: f32, end: End, value: f32, t: f32) -> f32 {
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

/// Writes the value a fraction `t` of the way between two, by the rule of `Value::lerp`.
fn mix(from: Wire<'_>, to: Wire<'_>, t: f64, out: &mut Encoder<'_>) -> Result {
    let Item::List(items) = from.item()? else {
        let (from, to) = (from.number()?, to.number()?);
        out.f64(if t == 1.0 { to } else { from + (to - from) * t });
        return Ok(());
    };
    let (mut ends, mut mixed) = (to.list().ok(), Ok(()));
    out.list(|out| {
        mixed = items.into_iter().try_for_each(|from| {
            mix(from, ends.as_mut().map_or(to, |ends| ends.next().unwrap_or(from)), t, out)
        });
    });
    mixed
}

impl Effect {
    fn apply(
        &self,
        world: &mut impl World,
        node: NodeId,
        t: f32,
        first: bool,
        kept: &mut Buffer,
    ) -> Result {
        match self {
            Self::Destroy => world.destroy(node),
            Self::Emit(name, data) => world.emit(node, name, Wire::new(data)),
            Self::Set(property, value) => world.set_property(node, property, &|out| {
                out.wire(Wire::new(value));
                Ok(())
            }),
            Self::Tween { property, from, to } => {
                if first && from.is_none() {
                    kept.clear();
                    world.get_property(node, property, kept)?;
                }
                let (from, to) = (Wire::new(from.as_ref().unwrap_or(kept)), Wire::new(to));
                let context =
                    |error: copra::Error| error.context(format!("cannot tween {property}"));
                world.set_property(node, property, &|out| {
                    mix(from, to, t.into(), out).map_err(context)
                })
            }
            Self::Provided(kind, given) => {
                if first {
                    kept.clone_from(given);
                }
                world.step_action(*kind, node, kept, t, first)
            }
            Self::Animate(_) => Ok(()),
        }
    }
}

impl Frames {
    fn show(
        &mut self,
        world: &mut impl World,
        node: NodeId,
        (time, first, done): (f64, bool, bool),
        cursor: &mut u32,
        found: &mut Buffer,
    ) -> Result {
        if self.paths.is_none() {
            let shower = world.frame_shower(node)?;
            self.paths = Some(["frame", "image"].map(|key| format!("{shower}.{key}")));
        }
        let Some([frame, image]) = &self.paths else { return Ok(()) };
        if first && self.restore {
            // It keeps a list of the frame and the image that it found, one of which is empty.
            let mut both = Buffer::new();
            [frame, image].iter().try_for_each(|path| world.get_property(node, path, &mut both))?;
            found.clear();
            Encoder::new(found).list(|out| out.wire(Wire::new(&both)));
        }
        let last = self.shown.len() - 1;
        let within = (time.max(0.0) + SLACK) % self.shown[last].0;
        let place = if done {
            last
        } else {
            self.shown.partition_point(|frame| frame.0 <= within).min(last)
        };
        let (path, name) = match &self.shown[place] {
            _ if done && self.restore => {
                let names = Wire::new(found).list()?.map(|name| name.text().unwrap_or_default());
                [frame, image]
                    .into_iter()
                    .zip(names)
                    .find(|(_, name)| !name.is_empty())
                    .unwrap_or((frame, ""))
            }
            _ if !first && *cursor == place as u32 + 1 => return Ok(()),
            (_, key, name) => (if *key == "frame" { frame } else { image }, name.as_str()),
        };
        *cursor = place as u32 + 1;
        world.set_property(node, path, &|out| {
            out.text(name);
            Ok(())
        })?;
        world.scene().use_natural_size(node.index);
        Ok(())
    }
}
