//! The actions that go through the engine: to components, events and plugins.

use copra::{Buffer, Easing, Encoder, Item, Result, Wire, bail};
use copra_abi::NodeId;

use super::World;
use super::time::SLACK;
use crate::ids::{ActionTypeId, NodeSlot};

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
    Provided(ActionTypeId, Buffer),
}

pub struct Frames {
    /// When each ends, whether it is a `frame` or an `image`, and its name.
    pub shown: Vec<(f64, &'static str, String)>,
    /// The places in `shown` that send an event, in order, each with the event's data.
    pub notifications: Vec<(usize, Buffer)>,
    pub restore: bool,
    /// The paths of the showing component's properties for a frame and for an image.
    pub paths: Option<[Option<String>; 2]>,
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
    pub fn apply(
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
                Easing::within_limits(t.into(), |t| {
                    world
                        .set_property(node, property, &|out| mix(from, to, t, out).map_err(context))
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
    /// Sends the events of every frame up to a place in a loop. `next` keeps the loop and the place
    /// of the first frame that has not been reached.
    fn notify(
        &self,
        world: &mut impl World,
        node: NodeId,
        (loops, place): (f32, usize),
        [next_loop, next_place, ..]: &mut [f32; 4],
    ) -> Result {
        // Tiny delays could make millions of loops in one step.
        const MOST_LOOPS: f32 = 64.0;
        if (loops, place as f32) < (*next_loop, *next_place) {
            return Ok(());
        }
        let passed = (loops - *next_loop).min(MOST_LOOPS) as usize;
        let due = (0, *next_place as usize)..=(passed, place);
        (*next_loop, *next_place) = (loops, place as f32 + 1.0);
        for round in 0..=passed {
            for (_, data) in self.notifications.iter().filter(|(at, _)| due.contains(&(round, *at)))
            {
                world.emit(node, "animation_notification", Wire::new(data))?;
            }
        }
        Ok(())
    }

    pub fn show(
        &mut self,
        world: &mut impl World,
        node: NodeId,
        (time, first, done): (f64, bool, bool),
        (cursor, memory): (&mut u32, &mut [f32; 4]),
        found: &mut Buffer,
    ) -> Result {
        if self.paths.is_none() {
            self.paths = Some(world.animated_paths(node)?);
        }
        let Some([frame, image]) = &self.paths else { return Ok(()) };
        let paths = || [frame, image].into_iter().flatten();
        if first && self.restore {
            // It keeps a list of the frame and the image that it found, one of which is empty.
            let mut both = Buffer::new();
            paths().try_for_each(|path| world.get_property(node, path, &mut both))?;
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
        if !self.notifications.is_empty() {
            let loops = ((time.max(0.0) + SLACK) / self.shown[last].0).floor().max(0.0);
            if first {
                *memory = [0.0; 4];
            }
            self.notify(world, node, (loops as f32, place), memory)?;
        }
        let (path, name) = match &self.shown[place] {
            _ if done && self.restore => {
                let names = Wire::new(found).list()?.map(|name| name.text().unwrap_or_default());
                let shown = paths().zip(names).find(|(_, name)| !name.is_empty());
                shown.map_or((paths().next(), ""), |(path, name)| (Some(path), name))
            }
            _ if !first && *cursor == place as u32 + 1 => return Ok(()),
            (_, kind, name) => (if *kind == "frame" { frame } else { image }.as_ref(), &**name),
        };
        let Some(path) = path else {
            bail!("the component that is animated has no property that takes \"{name}\"");
        };
        *cursor = place as u32 + 1;
        world.set_property(node, path, &|out| {
            out.text(name);
            Ok(())
        })?;
        world.scene().use_natural_size(NodeSlot::of(node));
        Ok(())
    }
}
