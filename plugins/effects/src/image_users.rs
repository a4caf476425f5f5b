//! Leading what shows a render target's image to its new texture.

use std::collections::BTreeMap;

use copra::prelude::*;

/// The keys under which components name images, by themselves or inside a table.
const KEYS: [&str; 11] = [
    "image",
    "textures",
    "look",
    "hover_look",
    "pressed_look",
    "disabled_look",
    "on_look",
    "off_look",
    "track_look",
    "fill_look",
    "thumb_look",
];

fn names(value: &Value, image: &str) -> bool {
    match value {
        Value::Text(text) => text == image,
        _ => value.entries().iter().any(|(_, value)| names(value, image)),
    }
}

/// Sets again each property that names `image` in the scene of `target`, so that it is looked up.
pub fn refresh(cx: &Cx, target: Node, image: &str) -> Result {
    let mut root = target;
    while let above = root.parent(cx)?
        && !above.is_none()
    {
        root = above;
    }
    let (mut nodes, mut keys_of) = (vec![root], BTreeMap::new());
    while let Some(node) = nodes.pop() {
        nodes.extend(node.children(cx)?);
        for component in node.components_named(cx, "")? {
            let value_of = |key: &str| component.property::<Value>(cx, key).ok();
            // A target's own `image` gives the name, and asks for nothing.
            let keys = keys_of.entry(component.type_name(cx)?).or_insert_with_key(|&kind| {
                let has = |&key: &&str| kind != "render_target" && value_of(key).is_some();
                KEYS.into_iter().filter(has).collect::<Vec<_>>()
            });
            for &key in &*keys {
                if let Some(value) = value_of(key).filter(|value| names(value, image)) {
                    component.set_property(cx, key, value)?;
                }
            }
        }
    }
    Ok(())
}
