//! Computed numbers as values for a file.

use copra::Value;
use copra::glam::Vec2;

use super::geometry::tidy;

fn written(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        Value::Int(number as i64)
    } else {
        Value::Float(number)
    }
}

pub fn number(number: f32) -> Value {
    written(tidy(number))
}

pub fn numbers<const N: usize>(all: [f32; N]) -> Value {
    Value::List(all.map(number).into())
}

pub fn pair(pair: Vec2) -> Value {
    numbers(pair.to_array())
}

/// None unless it has changed by enough to be written. A part that has not keeps all of its digits.
pub fn changed_pair(before: Vec2, after: Vec2) -> Option<Value> {
    let is_new = |axis: usize| tidy(before[axis]) != tidy(after[axis]);
    let part = |axis: usize| match is_new(axis) {
        true => number(after[axis]),
        false if before[axis].fract() == 0.0 => written(before[axis].into()),
        false => written(before[axis].to_string().parse().unwrap_or_default()),
    };
    (after.is_finite() && (is_new(0) || is_new(1))).then(|| Value::List(vec![part(0), part(1)]))
}

#[cfg(test)]
mod tests {
    use copra::glam::vec2;

    use super::*;

    #[test]
    fn only_what_has_changed_is_rounded() {
        let before = vec2(0.12345, 7.0);
        let wanted = Value::List(vec![Value::Float(0.12345), Value::Int(9)]);
        assert_eq!(changed_pair(before, vec2(0.123451, 8.999999)), Some(wanted));
        assert_eq!(changed_pair(before, before + 1e-6), None);
        assert_eq!(changed_pair(before, Vec2::NAN), None);
    }
}
