//! From an action as it is written to its steps, parents first.

use copra::records::{Animation, AnimationFrame};
use copra::{Buffer, Color, Easing, Error, Property, Result, Value, Wire, bail};
use copra_abi::NodeId;
use copra_abi::scene::Field;
use glam::Vec2;

use super::World;
use super::curves::Curve;
use super::effects::{Effect, Frames};
use super::spec::{Inner, Raw, Spec, builtin_types};
use super::step::{End, Op, Step};
use crate::wire_checks::check_finite;

const DEEPEST: u32 = 100;

struct Compiler<'a> {
    world: &'a mut dyn World,
    node: NodeId,
    steps: Vec<Step>,
    depth: u32,
}

/// Checks an action that `node` is to run, and loads what it shows.
pub fn compile(action: Wire<'_>, node: NodeId, world: &mut dyn World) -> Result<Box<[Step]>> {
    if check_finite(action).is_err() {
        bail!("an action's numbers must be finite, and it may nest at most {DEEPEST} deep");
    }
    let mut compiler = Compiler { world, node, steps: Vec::new(), depth: 0 };
    compiler.add(action, false)?;
    Ok(compiler.steps.into())
}

fn seconds(duration: f64, key: &str) -> Result<f64> {
    if duration < 0.0 {
        return Err(Error::new(format!("{duration} seconds is negative")).in_key(key));
    }
    Ok(duration)
}

fn line(field: Field, end: End, value: impl Into<[f32; 3]>) -> Op {
    Op::Line { field: field.0 as u8, end, value: value.into() }
}

fn follow(curve: Curve, relative: bool) -> Op {
    Op::Follow { curve: Box::new(curve), relative }
}

fn effect(effect: Effect, kept: Buffer) -> Op {
    Op::Call(Box::new((effect, kept)))
}

fn spline(mut points: Vec<Vec2>, tension: f32, relative: bool, reversed: bool) -> Result<Op> {
    let [first, .., last] = points[..] else {
        return Err(Error::new("a spline needs at least two").in_key("points"));
    };
    if reversed {
        points.reverse();
        let shift = if relative { last - first } else { Vec2::ZERO };
        points.iter_mut().for_each(|point| *point -= shift);
    }
    Ok(follow(Curve::Spline { points, tension }, relative))
}

/// A colour may be written as text, which has no numbers to move between.
fn tweenable(Raw(value): Raw) -> Buffer {
    let wire = Wire::new(&value);
    wire.text()
        .and_then(|_| wire.decode::<Color>())
        .map_or(value.clone(), |color| color.to_buffer())
}

/// The duration and the operation of an action that holds no others.
fn simple(spec: Spec, reversed: bool) -> Result<(f64, Op)> {
    let sign = if reversed { -1.0 } else { 1.0 };
    let fade = |to_opaque: bool| {
        line(Field::OPACITY, End::To, [255.0 * f32::from(to_opaque != reversed), 0.0, 0.0])
    };
    let (duration, op) = match spec {
        Spec::MoveBy { duration, by } => (duration, Op::Move { end: sign * by, relative: true }),
        Spec::RotateBy { duration, by } => {
            (duration, line(Field::ROTATION, End::By, [sign * by, 0.0, 0.0]))
        }
        Spec::SkewBy { duration, by } => {
            (duration, line(Field::SKEW, End::By, (sign * by).extend(0.0)))
        }
        Spec::TintBy { duration, by } => {
            (duration, line(Field::COLOR, End::By, by.map(|by| sign * by)))
        }
        Spec::ScaleBy { by, .. } if reversed && !by.recip().is_finite() => {
            bail!("scaling by 0 has no reverse")
        }
        Spec::ScaleBy { duration, by } => (
            duration,
            line(Field::SCALE, End::Times, if reversed { by.recip() } else { by }.extend(0.0)),
        ),
        Spec::JumpBy { duration, by, height, jumps } => {
            (duration, follow(Curve::Jump { end: sign * by, height, jumps }, true))
        }
        Spec::BezierBy { duration, points: points @ [first, second, end] } => (
            duration,
            follow(
                Curve::Bezier(if reversed { [second - end, first - end, -end] } else { points }),
                true,
            ),
        ),
        Spec::CardinalSplineBy { duration, points, tension } => {
            (duration, spline(points, tension, true, reversed)?)
        }
        Spec::CardinalSplineTo { duration, points, tension } => {
            (duration, spline(points, tension, false, reversed)?)
        }
        Spec::CatmullRomBy { duration, points } => (duration, spline(points, 0.5, true, reversed)?),
        Spec::CatmullRomTo { duration, points } => {
            (duration, spline(points, 0.5, false, reversed)?)
        }
        Spec::FadeIn { duration } => (duration, fade(true)),
        Spec::FadeOut { duration } => (duration, fade(false)),
        Spec::Blink { duration, times } => (duration, Op::Blink { times: times as f32 }),
        Spec::Delay { duration } => (duration, Op::Wait),
        Spec::Show => (0.0, Op::Show(Some(!reversed))),
        Spec::Hide => (0.0, Op::Show(Some(reversed))),
        Spec::ToggleVisibility => (0.0, Op::Show(None)),
        Spec::Place { to } => (0.0, line(Field::POSITION, End::To, to.extend(0.0))),
        Spec::RemoveSelf => (0.0, effect(Effect::Destroy, Buffer::new())),
        Spec::Emit { event, data } => {
            (0.0, effect(Effect::Emit(event, data.unwrap_or_default().0), Buffer::new()))
        }
        Spec::Set { property, to } => (0.0, effect(Effect::Set(property, to.0), Buffer::new())),
        Spec::Tween { duration, property, to, from: Some(from) } => {
            let (from, to) = if reversed { (to, from) } else { (from, to) };
            let tween = Effect::Tween { property, from: Some(tweenable(from)), to: tweenable(to) };
            (duration, effect(tween, Buffer::new()))
        }
        _ if reversed => bail!("it has no reverse, since it does not know where it starts"),
        Spec::Tween { duration, property, to, .. } => (
            duration,
            effect(Effect::Tween { property, from: None, to: tweenable(to) }, Buffer::new()),
        ),
        Spec::MoveTo { duration, to } => (duration, Op::Move { end: to, relative: false }),
        Spec::RotateTo { duration, to } => {
            (duration, line(Field::ROTATION, End::ShortWay, [to, 0.0, 0.0]))
        }
        Spec::ScaleTo { duration, to } => (duration, line(Field::SCALE, End::To, to.extend(0.0))),
        Spec::SkewTo { duration, to } => (duration, line(Field::SKEW, End::To, to.extend(0.0))),
        Spec::FadeTo { duration, to } => (duration, line(Field::OPACITY, End::To, [to, 0.0, 0.0])),
        Spec::TintTo { duration, to } => {
            (duration, line(Field::COLOR, End::To, [to.r, to.g, to.b].map(f32::from)))
        }
        Spec::JumpTo { duration, to, height, jumps } => {
            (duration, follow(Curve::Jump { end: to, height, jumps }, false))
        }
        Spec::BezierTo { duration, points } => (duration, follow(Curve::Bezier(points), false)),
        _ => bail!("it holds other actions"),
    };
    Ok((seconds(duration, "duration")?, op))
}

fn ease(
    mut easing: Easing,
    [rate, period]: [Option<f32>; 2],
    points: Option<[f32; 4]>,
    reversed: bool,
) -> Result<Op> {
    let mut parameters = easing.default_parameters();
    let is_elastic =
        matches!(easing, Easing::ElasticIn | Easing::ElasticOut | Easing::ElasticInOut);
    parameters[0] = if is_elastic { period } else { rate }.unwrap_or(parameters[0]);
    match points.filter(|_| easing == Easing::Bezier) {
        Some([0.0, first, second, 1.0]) => parameters = [first, second],
        Some(_) => return Err(Error::new("they must be [0, a, b, 1]").in_key("points")),
        None if easing == Easing::Bezier => bail!("the bezier easing needs \"points\""),
        None if parameters[0] <= 0.0 => bail!("its rate or period must be above 0"),
        None => {}
    }
    if reversed {
        easing = easing.mirrored();
        match easing {
            Easing::In | Easing::Out => parameters[0] = parameters[0].recip(),
            Easing::Bezier => parameters = [1.0 - parameters[1], 1.0 - parameters[0]],
            _ => {}
        }
    }
    Ok(Op::Ease { easing, parameters })
}

impl Compiler<'_> {
    /// Appends an action's steps, and gives its duration.
    fn add(&mut self, action: Wire<'_>, reversed: bool) -> Result<f64> {
        let name = action.variant()?;
        if self.depth == DEEPEST {
            bail!("actions may nest at most {DEEPEST} deep");
        }
        let spec = match builtin_types().iter().any(|builtin| builtin.name == name) {
            true => Some(action.decode::<Spec>().map_err(|error| error.context(name))?),
            false => None,
        };
        self.depth += 1;
        let duration = match spec {
            Some(Spec::Reverse { action }) => self.add(Wire::new(&action.0), !reversed),
            _ => {
                let place = self.steps.len();
                self.steps.push(Step::new(0.0, Op::Wait));
                let (duration, op) = match spec {
                    Some(spec) => self.builtin(spec, name, reversed)?,
                    None => self.provided(action, name, reversed)?,
                };
                self.steps[place] =
                    Step { span: (self.steps.len() - place) as u32, ..Step::new(duration, op) };
                Ok(duration)
            }
        };
        self.depth -= 1;
        duration
    }

    fn provided(&mut self, action: Wire<'_>, name: &str, reversed: bool) -> Result<(f64, Op)> {
        let kind = self.world.action_type(name)?;
        if reversed {
            bail!("{name} has no reverse");
        }
        let duration =
            copra::required(action, "duration").and_then(|given| seconds(given, "duration"));
        let properties = action.as_bytes().into();
        Ok((
            duration.map_err(|error| error.context(name))?,
            effect(Effect::Provided(kind, properties), Buffer::new()),
        ))
    }

    fn builtin(&mut self, spec: Spec, name: &str, reversed: bool) -> Result<(f64, Op)> {
        let named = |error: Error| error.context(name);
        let mut inner = |action: &Inner| self.add(Wire::new(&action.0), reversed);
        Ok(match spec {
            Spec::Sequence { actions } => (self.parts(actions, reversed, true)?, Op::Sequence),
            Spec::Spawn { actions } => (self.parts(actions, reversed, false)?, Op::Spawn),
            Spec::Repeat { action, times: 0 } => (inner(&action).map(|_| 0.0)?, Op::Wait),
            Spec::Repeat { action, times } => {
                (inner(&action)? * f64::from(times), Op::Repeat { times })
            }
            Spec::RepeatForever { action } => (inner(&action).map(|_| f64::INFINITY)?, Op::Forever),
            Spec::Speed { rate: ..0.0, .. } => {
                return Err(named(Error::new("it is negative; use reverse").in_key("rate")));
            }
            Spec::Speed { action, rate } => {
                let duration = inner(&action)?;
                (if duration == 0.0 { 0.0 } else { duration / rate }, Op::Speed { rate })
            }
            Spec::Targeted { action, target } => (inner(&action)?, Op::Target(target)),
            Spec::Ease { action, easing, rate, period, points } => match inner(&action)? {
                f64::INFINITY => {
                    bail!("ease: an endless action has no progress to ease; put the ease inside it")
                }
                duration => {
                    (duration, ease(easing, [rate, period], points, reversed).map_err(named)?)
                }
            },
            Spec::Animate { .. } => self.animate(spec, reversed).map_err(named)?,
            _ => {
                if let Spec::Set { property, to } = &spec {
                    self.world.keep_files(self.node, property, Wire::new(&to.0))?;
                }
                simple(spec, reversed).map_err(named)?
            }
        })
    }

    /// Adds the parts of a sequence or a spawn, and tells each when it starts.
    fn parts(&mut self, mut actions: Vec<Inner>, reversed: bool, in_turn: bool) -> Result<f64> {
        if reversed && in_turn {
            actions.reverse();
        }
        let (first, mut total) = (self.steps.len(), 0.0);
        for action in actions {
            let place = self.steps.len();
            let duration = self.add(Wire::new(&action.0), reversed)?;
            self.steps[place].start = if in_turn { total } else { 0.0 };
            total = f64::max(total, self.steps[place].start + duration);
        }
        let mut place = first;
        while let Some(part) =
            self.steps.get_mut(place).filter(|_| reversed && !in_turn && total.is_finite())
        {
            part.start = total - part.duration;
            place += part.span as usize;
        }
        Ok(total)
    }

    fn animate(&mut self, spec: Spec, reversed: bool) -> Result<(f64, Op)> {
        let Spec::Animate { frames, images, animation, delay, loops, restore } = spec else {
            bail!("it is no animation");
        };
        let blank = AnimationFrame::default();
        let listed = |frames: Vec<AnimationFrame>| match delay {
            Some(_) => Ok(Animation { frames, ..Animation::default() }),
            None => Err(Error::new("\"delay\" is missing")),
        };
        let mut notifications = Vec::<Value>::new();
        let mut whole = match (frames, images, animation) {
            (Some(names), None, None) => listed(
                names.into_iter().map(|frame| AnimationFrame { frame, ..blank.clone() }).collect(),
            )?,
            (None, Some(paths), None) => listed(
                paths.into_iter().map(|image| AnimationFrame { image, ..blank.clone() }).collect(),
            )?,
            (None, None, Some(name)) => {
                let asset = self.world.keep_asset(self.node, "animation", &name)?;
                if let Some(listed) = Wire::new(&asset).get("notifications") {
                    notifications = listed.decode()?;
                }
                Wire::new(&asset).decode()?
            }
            _ => bail!("give one of \"frames\", \"images\" and \"animation\""),
        };
        if whole.frames.is_empty() {
            bail!("it has no frames");
        }
        if reversed {
            whole.frames.reverse();
        }
        let (mut shown, mut length) = (Vec::new(), 0.0);
        for AnimationFrame { frame, image, duration } in &whole.frames {
            let (kind, name) =
                if frame.is_empty() { ("image", &**image) } else { ("frame", &**frame) };
            self.world.keep_asset(self.node, kind, name)?;
            length += seconds(delay.unwrap_or(*duration), "delay")?;
            shown.push((length, kind, name.to_owned()));
        }
        let placed = |event: &Value| {
            let index = event.get("index")?.to().ok().filter(|&index| index < shown.len())?;
            Some((if reversed { shown.len() - 1 - index } else { index }, event.to_buffer()))
        };
        let mut notifications: Vec<_> = notifications.iter().filter_map(placed).collect();
        notifications.sort_by_key(|(place, _)| *place);
        let restore = restore.unwrap_or(whole.restore);
        let frames = Frames { shown, notifications, restore, paths: None };
        Ok((
            length * f64::from(loops.unwrap_or(whole.loops)),
            effect(Effect::Animate(frames), Buffer::new()),
        ))
    }
}
