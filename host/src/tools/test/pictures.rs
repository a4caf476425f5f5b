//! What a test may ask about a screenshot. The pixels stay here, since a script would be slow on them.

use std::collections::BTreeSet;

use copra::{Result, bail};
use copra_testing::Picture;
use serde_json::{Value as Json, json};

pub fn pixel(picture: &Picture, [x, y]: [i64; 2]) -> Result<Json> {
    let [width, height] = picture.size();
    if !(0..width.into()).contains(&x) || !(0..height.into()).contains(&y) {
        bail!("({x}, {y}) is outside the picture, which is {width}x{height}");
    }
    Ok(json!(picture.at(x as u32, y as u32)))
}

/// Each colour that it has, once.
pub fn colors(picture: &Picture) -> Json {
    let [width, height] = picture.size();
    let all = (0..height).flat_map(|y| (0..width).map(move |x| picture.pixel(x, y)));
    json!(all.collect::<BTreeSet<_>>())
}

/// How many pixels have one of these colours, and the box around them.
pub fn find(picture: &Picture, colors: &BTreeSet<[u8; 3]>) -> Json {
    let is_wanted = |color| colors.contains(&color);
    json!({ "count": picture.count(is_wanted), "bounds": picture.bounds(is_wanted) })
}

pub fn differences(picture: &Picture, other: &Picture, levels: u8) -> Result<Json> {
    if picture.size() != other.size() {
        bail!("the pictures' sizes are {:?} and {:?}", picture.size(), other.size());
    }
    Ok(picture.differences(other, levels).into())
}
