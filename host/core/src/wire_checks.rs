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
    each_float(value, DEEPEST, &|number| match (number as f32).is_finite() {
        true => Ok(()),
        false => bail!("expected a finite number below 3e38, found {number:?}"),
    })
}
