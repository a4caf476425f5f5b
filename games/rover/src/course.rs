//! Turning a map's objects into nodes.

use copra::prelude::*;
use copra::standard::tilemap::{MapObject, ObjectShape};

/// Builds `prefabs/CLASS.toml` at each object of the layer `things` in its node's tile map.
#[derive(Default, Properties)]
pub struct Course {}

fn middle(object: &MapObject) -> Vec2 {
    match object.shape {
        ObjectShape::Rectangle { center, .. } => center,
        _ => object.position,
    }
}

impl Component for Course {
    const TYPE: &'static str = "course";

    fn on_load(&mut self, cx: &Cx) -> Result {
        for object in cx.node().component::<Tilemap>(cx)?.objects(cx, "things")? {
            let prefab = format!("prefabs/{}.toml", object.class);
            let mut changes = Value::record().with("position", middle(&object));
            if !object.name.is_empty() {
                changes = changes.with("name", object.name);
            }
            cx.node().instantiate_with(cx, &prefab, &changes)?;
        }
        Ok(())
    }
}
