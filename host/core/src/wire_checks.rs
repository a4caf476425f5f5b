//! What is asked of an encoded value before it is used. Code can give what no file could.

use copra::{Item, Result, Wire, bail};

/// Decoding a value takes stack for each level.
const DEEPEST: u32 = 600;

/// An error says where it is, for the first few levels.
fn each_float(value: Wire<'_>, room: u32, check: &impl Fn(f64) -> Result) -> Result {
    let is_shallow = DEEPEST - room < 4;
    match value.item() {
        _ if room == 0 => bail!("lists and tables nest more than {DEEPEST} deep"),
        Ok(Item::Float(number)) => check(number),
        Ok(Item::List(items)) => items.zip(1..).try_for_each(|(item, place)| {
            let checked = each_float(item, room - 1, check);
            checked.map_err(|it| if is_shallow { it.context(format!("item {place}")) } else { it })
        }),
        Ok(Item::Record(mut entries)) => entries.try_for_each(|(key, item)| {
            let checked = each_float(item, room - 1, check);
            checked.map_err(|it| if is_shallow { it.in_key(key) } else { it })
        }),
        _ => Ok(()),
    }
}

pub fn check_depth(value: Wire<'_>) -> Result {
    each_float(value, DEEPEST, &|_| Ok(()))
}

/// Also checks the depth. The bound is that of a scene file's numbers.
pub fn check_finite(value: Wire<'_>) -> Result {
    if value.is_small_and_finite() {
        return Ok(());
    }
    each_float(value, DEEPEST, &|number| match (number as f32).is_finite() {
        true => Ok(()),
        false => bail!("expected a finite number below 3e38, found {number:?}"),
    })
}

#[cfg(test)]
mod tests {
    use copra::{Property, Value};

    use super::*;

    #[test]
    fn a_number_that_is_not_finite_is_found_in_small_and_large_values() {
        for padding in [0, 2000] {
            let holding = |number: f64| {
                let list = Value::List(vec![Value::Int(1), Value::Float(number)]);
                Value::record().with("text", "x".repeat(padding)).with("list", list).to_buffer()
            };
            assert!(check_finite(Wire::new(&holding(1e30))).is_ok());
            for number in [f64::NAN, f64::INFINITY, -1e39] {
                let error = check_finite(Wire::new(&holding(number))).unwrap_err().to_string();
                assert!(error.contains("item 2"), "{error}");
            }
        }
        assert!(check_finite(Wire::new(&f32::NAN.to_buffer())).is_err());
    }
}
