//! The value of a track at a moment.

use copra::prelude::*;
use copra::reflect::{Encoder, Schema, Wire};
use copra::standard::flow::Keyframe;

/// Where a moment falls among keyframes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    /// The value of this keyframe holds.
    At(usize),
    /// This far, after easing, from this keyframe to the next.
    After(usize, f64),
}

impl Moment {
    /// There must be a keyframe.
    pub fn find(keys: &[Keyframe], time: f64) -> Self {
        let passed = keys.partition_point(|key| f64::from(key.time) <= time);
        let Some(index) = passed.checked_sub(1) else { return Self::At(0) };
        match (&keys[index], keys.get(passed)) {
            (from, Some(to)) if !to.jump && blends(&from.value, &to.value) => {
                let t = (time - f64::from(from.time)) / f64::from(to.time - from.time);
                Self::After(index, to.easing.apply(t as f32).into())
            }
            _ => Self::At(index),
        }
    }

    pub fn value(self, keys: &[Keyframe]) -> Between<'_> {
        match self {
            Self::At(index) => Between { from: &keys[index].value, to: &Value::Nil, t: 0.0 },
            Self::After(index, t) => {
                Between { from: &keys[index].value, to: &keys[index + 1].value, t }
            }
        }
    }
}

/// Whether there are values between two: they are numbers, or lists of them.
fn blends(from: &Value, to: &Value) -> bool {
    fn is_numeric(value: &Value) -> bool {
        match value {
            Value::List(items) => items.iter().all(is_numeric),
            other => other.as_number().is_some(),
        }
    }
    is_numeric(from) && is_numeric(to)
}

/// What [`Value::lerp`] gives, encoded directly so that a playing clip allocates nothing. A single
/// number at either end stands for each item of a list.
pub struct Between<'a> {
    from: &'a Value,
    to: &'a Value,
    t: f64,
}

impl Property for Between<'_> {
    fn schema() -> Schema {
        Schema::Any
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        let item = |from, to, out: &mut Encoder<'_>| Between { from, to, t: self.t }.encode(out);
        match (self.from, self.to) {
            (from, Value::Nil) => from.encode(out),
            (Value::List(from), Value::List(to)) => out.list(|out| {
                let ends = to.iter().chain(std::iter::repeat(&Value::Nil));
                from.iter().zip(ends).for_each(|(from, to)| item(from, to, out));
            }),
            (Value::List(from), to) => out.list(|out| from.iter().for_each(|it| item(it, to, out))),
            (from, Value::List(to)) => out.list(|out| to.iter().for_each(|it| item(from, it, out))),
            (from, to) => from.lerp(to, self.t).as_ref().unwrap_or(from).encode(out),
        }
    }

    fn decode(_: Wire<'_>) -> Result<Self> {
        bail!("a value between two keyframes can only be written")
    }
}

#[cfg(test)]
mod tests {
    use copra::standard::flow::Track;

    use super::*;

    fn sample(track: &Track, time: f64) -> Value {
        Moment::find(&track.keys, time).value(&track.keys).to_value()
    }

    #[test]
    fn the_first_and_last_values_hold_beyond_the_keyframes() {
        let track = Track::new("", "").key(1.0, 10.0).key(2.0, 20.0);
        let values = [0.0, 1.5, 9.0].map(|time| sample(&track, time).as_number());
        assert_eq!(values, [10.0, 15.0, 20.0].map(Some));
    }

    #[test]
    fn a_number_stands_for_each_item_of_a_list() {
        let track = Track::new("", "").key(0.0, 1.0).key(1.0, vec2(3.0, 5.0)).key(2.0, 1.0);
        for time in [0.5, 1.5] {
            assert_eq!(sample(&track, time).to::<Vec2>().unwrap(), vec2(2.0, 3.0));
        }
    }

    #[test]
    fn of_two_keyframes_at_one_time_the_first_is_arrived_at_and_the_second_left_from() {
        let track = Track::new("", "").key(0.0, 0.0).key(1.0, 8.0).key(1.0, 2.0).key(2.0, 4.0);
        let values = [0.5, 1.0, 1.5].map(|time| sample(&track, time).as_number());
        assert_eq!(values, [4.0, 2.0, 3.0].map(Some));
    }
}
