//! A merge sort that makes the same comparisons as `runtime/browser/merge-sort.ts`.

use rquickjs::{Object, Result, Value};

use super::raw;

fn sort<'a, 'js>(
    items: &mut [&'a Value<'js>],
    spare: &mut Vec<&'a Value<'js>>,
    compare: &Value<'js>,
) -> Result<()> {
    let middle = items.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    sort(&mut items[..middle], spare, compare)?;
    sort(&mut items[middle..], spare, compare)?;
    spare.clear();
    spare.extend_from_slice(&items[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle {
        let to = left + right - middle;
        if right < items.len() && raw::compare(compare, spare[left], items[right])? > 0.0 {
            items[to] = items[right];
            right += 1;
        } else {
            items[to] = spare[left];
            left += 1;
        }
    }
    Ok(())
}

pub fn merge_sort<'js>(list: Object<'js>, compare: Value<'js>) -> Result<()> {
    let length = list.get::<_, f64>("length")? as u32;
    let values = (0..length).map(|place| list.get(place)).collect::<Result<Vec<Value<'js>>>>()?;
    let mut order: Vec<_> = values.iter().collect();
    sort(&mut order, &mut Vec::with_capacity(values.len() / 2), &compare)?;
    (0u32..).zip(order).try_for_each(|(place, value)| list.set(place, value))
}
