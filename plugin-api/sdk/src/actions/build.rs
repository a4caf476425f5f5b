//! Building actions.

use copra_reflect::records::Signal;
use copra_reflect::{Buffer, Color, Easing, Encoder, Property, Result, Schema, Value, Wire};
use glam::Vec2;

use crate::{Encode, Node, markers};

/// The description of an action. It can be cloned, and run on any number of nodes.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "an action does nothing until a node runs it"]
pub struct Action(Value);

impl Property for Action {
    fn schema() -> Schema {
        Schema::Action
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        self.0.encode(out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        value.decode().map(Self)
    }
}

impl Action {
    /// An action of any `type`, such as another plugin's. Give its keys with [`Self::with`].
    pub fn new(type_name: impl AsRef<str>) -> Self {
        markers::types_by_name();
        Self::built_in(type_name.as_ref())
    }

    fn built_in(type_name: &str) -> Self {
        Self(Value::Nil).named(type_name)
    }

    pub(crate) fn from_value(value: Value) -> Self {
        Self(value)
    }

    pub(crate) fn named(self, type_name: &str) -> Self {
        self.holding("type", type_name.into())
    }

    fn holding(mut self, key: &str, value: Value) -> Self {
        self.0.insert(key, value);
        self
    }

    fn inside(self, type_name: &str) -> Self {
        if self.is_too_deep() { self } else { Self::built_in(type_name).holding("action", self.0) }
    }

    /// The host refuses such an action, so it need not be put inside more. One that went on
    /// growing would overflow the stack when it is encoded or dropped.
    fn is_too_deep(&self) -> bool {
        fn exceeds(value: &Value, room: u32) -> bool {
            match value {
                _ if room == 0 => true,
                Value::List(items) => items.iter().any(|item| exceeds(item, room - 1)),
                _ => value.entries().iter().any(|(_, item)| exceeds(item, room - 1)),
            }
        }
        exceeds(&self.0, 400)
    }

    /// The same with one of its keys in scene files set, such as an ease's `rate`, a jump's
    /// `jumps`, a spline's `tension` or an animation's `loops`.
    pub fn with(self, key: impl AsRef<str>, value: impl Encode) -> Self {
        Self(self.0.with(key.as_ref(), value))
    }

    /// This, with its progress eased.
    pub fn ease(self, easing: Easing) -> Self {
        self.inside("ease").with("easing", easing)
    }

    /// This, and then `next`.
    pub fn then(mut self, next: Self) -> Self {
        // Long chains stay flat.
        if let Value::Record(entries) = &mut self.0
            && let [(_, Value::Text(name)), (_, Value::List(parts))] = &mut entries[..]
            && name == "sequence"
            && !next.is_too_deep()
        {
            parts.push(next.0);
            return self;
        }
        sequence([self, next])
    }

    /// This and `other` at once.
    pub fn and(self, other: Self) -> Self {
        spawn([self, other])
    }

    /// This, so many times.
    pub fn repeat(self, times: u32) -> Self {
        self.inside("repeat").with("times", times)
    }

    /// This, again and again, without drift.
    pub fn forever(self) -> Self {
        self.inside("repeat_forever")
    }

    /// This, `rate` times as fast.
    pub fn speed(self, rate: f32) -> Self {
        self.inside("speed").with("rate", rate)
    }

    /// The action that undoes this one. Running it fails if there is none, as for `move_to`.
    pub fn reverse(self) -> Self {
        self.inside("reverse")
    }

    /// This, run on another node.
    pub fn on(self, target: Node) -> Self {
        self.inside("targeted").with("target", target)
    }

    /// This with a tag, by which it can be stopped or paused. Only the outermost tag counts.
    pub fn tag(self, tag: impl AsRef<str>) -> Self {
        self.holding("tag", tag.as_ref().into())
    }
}

fn timed(type_name: &str, duration: f32) -> Action {
    Action::built_in(type_name).with("duration", duration)
}

fn points(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Vec<Vec2> {
    points.into_iter().map(Into::into).collect()
}

fn names(names: impl IntoIterator<Item = impl AsRef<str>>) -> Value {
    Value::List(names.into_iter().map(|name| name.as_ref().into()).collect())
}

fn group(type_name: &str, actions: impl IntoIterator<Item = Action>) -> Action {
    let mut parts = Vec::new();
    for action in actions {
        if action.is_too_deep() {
            return action;
        }
        parts.push(action.0);
    }
    Action::built_in(type_name).holding("actions", Value::List(parts))
}

macro_rules! timed_actions {
    ($($(#[$doc:meta])* $name:ident($($key:ident: $type:ty => $value:expr),*);)*) => {$(
        $(#[$doc])*
        pub fn $name(duration: f32, $($key: $type),*) -> Action {
            timed(stringify!($name), duration)$(.with(stringify!($key), $value))*
        }
    )*};
}

timed_actions! {
    /// Moves by an offset. Moves, jumps and curves that run at once add up.
    move_by(by: impl Into<Vec2> => by.into());
    /// Moves to a position.
    move_to(to: impl Into<Vec2> => to.into());
    /// Turns by degrees clockwise.
    rotate_by(by: f32 => by);
    /// Turns the short way to an angle.
    rotate_to(to: f32 => to);
    /// Multiplies the scale.
    scale_by(by: f32 => by);
    /// Scales to a value.
    scale_to(to: f32 => to);
    /// Skews by degrees on each axis.
    skew_by(by: impl Into<Vec2> => by.into());
    /// Skews to degrees on each axis.
    skew_to(to: impl Into<Vec2> => to.into());
    /// Moves by an offset in so many arcs.
    jump_by(by: impl Into<Vec2> => by.into(), height: f32 => height, jumps: u32 => jumps);
    /// Moves to a position in so many arcs.
    jump_to(to: impl Into<Vec2> => to.into(), height: f32 => height, jumps: u32 => jumps);
    /// Follows a cubic Bézier curve: two controls and the end, as offsets from the start.
    bezier_by(points: [impl Into<Vec2>; 3] => self::points(points));
    /// Follows a cubic Bézier curve: two controls and the end.
    bezier_to(points: [impl Into<Vec2>; 3] => self::points(points));
    /// Passes through offsets from the start.
    cardinal_spline_by(
        points: impl IntoIterator<Item = impl Into<Vec2>> => self::points(points),
        tension: f32 => tension
    );
    /// Passes through points.
    cardinal_spline_to(
        points: impl IntoIterator<Item = impl Into<Vec2>> => self::points(points),
        tension: f32 => tension
    );
    /// [`cardinal_spline_by`] with a tension of 0.5.
    catmull_rom_by(points: impl IntoIterator<Item = impl Into<Vec2>> => self::points(points));
    /// [`cardinal_spline_to`] with a tension of 0.5.
    catmull_rom_to(points: impl IntoIterator<Item = impl Into<Vec2>> => self::points(points));
    /// Takes the opacity to 255.
    fade_in();
    /// Takes the opacity to 0.
    fade_out();
    /// Takes the opacity to a value from 0 to 255.
    fade_to(to: f32 => to);
    /// Takes the colour to another.
    tint_to(to: impl Into<Color> => to.into());
    /// Adds to red, green and blue.
    tint_by(by: [f32; 3] => by);
    /// Hides and shows so many times.
    blink(times: u32 => times);
    /// Waits.
    delay();
}

/// Multiplies the scale of each axis.
pub fn scale_xy_by(duration: f32, by: impl Into<Vec2>) -> Action {
    timed("scale_by", duration).with("by", by.into())
}

/// Scales each axis to a value.
pub fn scale_xy_to(duration: f32, to: impl Into<Vec2>) -> Action {
    timed("scale_to", duration).with("to", to.into())
}

/// Takes any numeric property to a value, by its path: `anchor`, `position.x`, `progress.percent`.
/// Give a start with `.with("from", ..)`.
pub fn tween(duration: f32, property: impl AsRef<str>, to: impl Encode) -> Action {
    timed("tween", duration).holding("property", property.as_ref().into()).with("to", to)
}

/// Shows atlas frames in turn on the node's sprite, each for `delay` seconds.
pub fn animate(frames: impl IntoIterator<Item = impl AsRef<str>>, delay: f32) -> Action {
    Action::built_in("animate").holding("frames", names(frames)).with("delay", delay)
}

/// Shows whole images in turn on the node's sprite, each for `delay` seconds.
pub fn animate_images(images: impl IntoIterator<Item = impl AsRef<str>>, delay: f32) -> Action {
    Action::built_in("animate").holding("images", names(images)).with("delay", delay)
}

/// Plays an [`Animation`](crate::Animation) that is loaded under this name.
pub fn animate_named(animation: impl AsRef<str>) -> Action {
    Action::built_in("animate").holding("animation", animation.as_ref().into())
}

/// Makes the node visible.
pub fn show() -> Action {
    Action::built_in("show")
}

/// Hides the node.
pub fn hide() -> Action {
    Action::built_in("hide")
}

/// Shows the node if it is hidden, and hides it if not.
pub fn toggle_visibility() -> Action {
    Action::built_in("toggle_visibility")
}

/// Sets the position.
pub fn place(to: impl Into<Vec2>) -> Action {
    Action::built_in("place").with("to", to.into())
}

/// Sets any property, by its path.
pub fn set(property: impl AsRef<str>, to: impl Encode) -> Action {
    Action::built_in("set").holding("property", property.as_ref().into()).with("to", to)
}

/// Destroys the node.
pub fn remove_self() -> Action {
    Action::built_in("remove_self")
}

/// Sends an event at the node, to be delivered after the frame's actions. It is cocos's callFunc.
pub fn emit(event: impl Signal) -> Action {
    let mut data = Buffer::new();
    event.encode_data(&mut Encoder::new(&mut data));
    let data = Wire::new(&data).decode().unwrap_or_default();
    Action::built_in("emit").holding("event", event.name().into()).holding("data", data)
}

/// Runs actions one after another.
pub fn sequence(actions: impl IntoIterator<Item = Action>) -> Action {
    group("sequence", actions)
}

/// Runs actions all at once, for as long as the longest.
pub fn spawn(actions: impl IntoIterator<Item = Action>) -> Action {
    group("spawn", actions)
}
