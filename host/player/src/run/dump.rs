//! The state of nodes, and the engine's counts, as JSON.

use copra::{Property, Rect, Value};
use copra_abi::scene::Field;
use copra_core::document::to_json;
use copra_core::draw::Counts;
use copra_core::engine::Engine;
use copra_core::ids::NodeSlot;
use copra_core::scene::{NodeFlags, STAGE, Scene};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value as Json, json};

fn numbers(floats: &[f32]) -> Json {
    let number = |&float: &f32| to_json(&Value::Float((float + 0.0).into()));
    if let [only] = floats { number(only) } else { floats.iter().map(number).collect() }
}

/// One node, as of the last update of transforms.
pub fn node(scene: &Scene, slot: NodeSlot) -> Json {
    let field =
        |field: Field| numbers(&scene.get(slot, field).unwrap_or_default()[..field.width()]);
    let world = scene.world(slot);
    let mut node = json!({
        "position": field(Field::POSITION),
        "rotation": field(Field::ROTATION),
        "scale": field(Field::SCALE),
        "skew": field(Field::SKEW),
        "anchor": field(Field::ANCHOR),
        "size": field(Field::SIZE),
        "color": field(Field::COLOR),
        "opacity": field(Field::OPACITY),
        "visible": scene.has(slot, NodeFlags::VISIBLE),
        "world": numbers(&world.to_cols_array()),
        "bounds": numbers(&Rect::from_size(scene.shape[slot.index()].size).transformed(world).to_array()),
    });
    if scene.has(slot, NodeFlags::INACTIVE) {
        node["active"] = false.into();
    }
    node
}

/// The first node with a name has that as its key. The others get `NAME#2`, `NAME#3` and so on.
fn keys<'a>(names: &'a [&str]) -> impl Iterator<Item = String> + use<'a> {
    let mut counts: FxHashMap<_, _> = names.iter().map(|&name| (name, 0)).collect();
    names.iter().map(move |&name| {
        loop {
            let count = *counts.entry(name).and_modify(|count| *count += 1).or_default();
            let key = if count == 1 { name.to_owned() } else { format!("{name}#{count}") };
            if count == 1 || !counts.contains_key(&*key) {
                return key;
            }
        }
    })
}

pub fn frame(engine: &Engine) -> Json {
    let (scene, order) = (&mut *engine.scene.borrow_mut(), &mut engine.drawing.borrow_mut().order);
    scene.update_world();
    order.update(scene);
    let is_listed =
        |slot: &NodeSlot| !scene.name(*slot).is_empty() && !scene.has(*slot, NodeFlags::FIXTURE);
    let listed: Vec<_> = scene.subtree(STAGE).filter(is_listed).collect();
    let nodes: Map<_, _> = keys(&listed.iter().map(|&slot| scene.name(slot)).collect::<Vec<_>>())
        .zip(listed.iter().map(|&slot| node(scene, slot)))
        .collect();
    let mut spare = Vec::new();
    let drawn = order.drawn(scene, STAGE, &mut spare).iter().copied().filter(is_listed);
    let drawn: Vec<_> =
        drawn.filter(|&slot| !order.is_in_stencil(slot)).map(|slot| scene.name(slot)).collect();
    json!({ "frame": engine.clock.borrow().time.frame, "draw_order": drawn, "nodes": nodes })
}

pub fn counts(engine: &Engine, drawn: Counts) -> Json {
    let textures = &engine.drawing.borrow().textures;
    let mut counts = json!({
        "frame": engine.clock.borrow().time.frame,
        "nodes": engine.scene.borrow().count(),
        "scenes_made": engine.director.scenes_made.get(),
        "components": engine.components.table.borrow().all.count(),
        "actions": engine.actions.borrow().count(),
        "assets": engine.assets.cache.borrow().count(),
        "textures": textures.count(),
        "texture_bytes": textures.bytes(),
        "draw_calls": drawn.draw_calls,
        "quads": drawn.quads,
        "uploaded_bytes": drawn.uploaded_bytes,
    });
    for (_, plugin) in engine.plugins.iter() {
        for (name, &value) in &*plugin.counters.borrow() {
            counts[format!("{}.{name}", plugin.id)] = value.into();
        }
    }
    counts
}

/// The `window` table as it stands, and all else that the game has asked of the window.
pub fn window(engine: &Engine) -> Json {
    let window = &engine.window;
    let mut all = to_json(&engine.display.window.borrow().to_value());
    all["cursor"] = to_json(&engine.cursor().to_value());
    all["clipboard"] = window.clipboard.in_memory.borrow().as_str().into();
    all["input_method"] = window.input_method().map(|it| numbers(&it.caret.to_array())).into();
    all["keyboard"] = window.keyboard().map(|it| to_json(&it.kind.to_value())).into();
    all["safe_area"] = numbers(&window.safe_area().to_array());
    all["scale_factor"] = numbers(&[window.scale_factor()]);
    all["sleep"] = engine.sleep_time().into();
    all
}

#[cfg(test)]
mod tests {
    #[test]
    fn nodes_that_share_a_name_get_keys_that_no_other_has() {
        let keys: Vec<_> = super::keys(&["a", "a", "b", "a#2", "a", "a#2"]).collect();
        assert_eq!(keys, ["a", "a#3", "b", "a#2", "a#4", "a#2#2"]);
    }
}
