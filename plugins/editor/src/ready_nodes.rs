//! The nodes that the menus offer, and those that dropping a file makes.

use copra::Value;
use copra_editor_model::{from_json, relative_path};
use serde_json::json;

use crate::editor::{DraggedAsset, Editor, FileKind, file_name};
use crate::icons::Icon;

pub struct ReadyNode {
    pub title: &'static str,
    /// The submenu that has it, if any.
    pub submenu: &'static str,
    /// Its first component's type, which must be installed.
    pub needs: &'static str,
    /// As in a scene file.
    json: &'static str,
}

macro_rules! ready {
    ($($submenu:literal $title:literal $needs:literal $json:tt)*) => {
        &[$(ReadyNode { title: $title, submenu: $submenu, needs: $needs, json: stringify!($json) }),*]
    };
}

#[rustfmt::skip]
pub const READY_NODES: &[ReadyNode] = ready! {
    "" "Empty Node" "" {"name": "node"}
    "" "Sprite" "sprite" {"name": "sprite", "components": [{"type": "sprite"}]}
    "" "Label" "label" {"name": "label", "components": [{"type": "label", "text": "Text"}]}
    "" "Rectangle" "color_layer" {"name": "rectangle", "anchor": [0.5, 0.5], "size": [100, 100], "components": [{"type": "color_layer"}]}
    "" "Gradient" "gradient_layer" {"name": "gradient", "anchor": [0.5, 0.5], "size": [100, 100], "components": [{"type": "gradient_layer", "from": "#5ca0ff", "to": "#20285a"}]}
    "" "Circle" "draw" {"name": "circle", "components": [{"type": "draw", "shapes": [{"type": "dot", "center": [0, 0], "radius": 40}]}]}
    "" "Particles" "particles" {"name": "particles", "components": [{"type": "particles", "preset": "fire"}]}
    "" "Camera" "camera" {"name": "camera", "components": [{"type": "camera"}]}
    "" "Mask" "mask" {"name": "mask", "anchor": [0.5, 0.5], "size": [200, 200], "components": [{"type": "mask"}]}
    "Controls" "Button" "button" {"name": "button", "components": [{"type": "button", "text": "Button"}]}
    "Controls" "Toggle" "toggle" {"name": "toggle", "components": [{"type": "toggle", "text": "Toggle"}]}
    "Controls" "Slider" "slider" {"name": "slider", "components": [{"type": "slider", "value": 0.5}]}
    "Controls" "Progress Bar" "progress_bar" {"name": "progress_bar", "components": [{"type": "progress_bar", "value": 0.5}]}
    "Controls" "Text Field" "text_field" {"name": "text_field", "components": [{"type": "text_field", "placeholder": "Type here"}]}
    "Controls" "Menu" "menu" {"name": "menu", "components": [{"type": "menu"}], "children": [
        {"name": "play", "components": [{"type": "button", "text": "Play"}]},
        {"name": "quit", "components": [{"type": "button", "text": "Quit"}]}]}
    "Controls" "Scroll View" "scroll_view" {"name": "scroll_view", "anchor": [0.5, 0.5], "size": [240, 160], "components": [{"type": "scroll_view"}], "children": [{"name": "content", "size": [240, 400]}]}
    "Physics" "Dynamic Body" "body" {"name": "body", "anchor": [0.5, 0.5], "size": [50, 50], "components": [{"type": "body"}, {"type": "collider", "size": [50, 50]}, {"type": "color_layer"}]}
    "Physics" "Static Body" "body" {"name": "ground", "anchor": [0.5, 0.5], "size": [300, 30], "components": [{"type": "body", "kind": "static"}, {"type": "collider", "size": [300, 30]}, {"type": "color_layer"}]}
    "Physics" "Character" "character" {"name": "character", "anchor": [0.5, 0.5], "size": [30, 60], "components": [{"type": "character"}, {"type": "collider", "size": [30, 60]}, {"type": "color_layer"}]}
    "Physics" "Sensor" "body" {"name": "sensor", "components": [{"type": "body", "kind": "static"}, {"type": "collider", "size": [80, 80], "sensor": true}]}
};

impl ReadyNode {
    pub fn node(&self) -> Value {
        from_json(&serde_json::from_str(self.json).unwrap_or_default())
    }
}

/// The icon of a component type.
pub fn icon_of(type_name: &str) -> Icon {
    match type_name {
        "sprite" | "progress" => Icon::Image,
        "label" | "translate" | "binding_text" => Icon::Text,
        "draw" | "color_layer" | "gradient_layer" | "mask" => Icon::Shape,
        "particles" | "motion_streak" => Icon::Particles,
        "camera" | "parallax" | "render_target" => Icon::Camera,
        "body" | "character" | "collider" | "joint" | "tile_collider" => Icon::Physics,
        "button" | "toggle" | "slider" | "progress_bar" | "text_field" | "radio" | "drop_down" => {
            Icon::Control
        }
        "menu" | "list" | "scroll_view" | "page_view" | "tilemap" | "grid" => Icon::Grid,
        "sound" => Icon::Sound,
        "timeline" => Icon::Timeline,
        "material" => Icon::Code,
        _ => Icon::Component,
    }
}

/// The node that shows a file in the active document, without a position.
pub fn for_asset(editor: &Editor, asset: &DraggedAsset) -> Option<Value> {
    let path = relative_path(editor.document()?.file(), &asset.file);
    let name = file_name(asset.part.as_deref().unwrap_or(&asset.file));
    let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let is_particles = || {
        let text = std::fs::read(editor.project.root().join(&asset.file)).unwrap_or_default();
        String::from_utf8_lossy(&text).contains("maxParticles")
    };
    let component = match (asset.kind, &asset.part) {
        (_, Some(part)) => json!({ "type": "sprite", "frame": format!("{path}#{part}") }),
        (FileKind::Image, _) => json!({ "type": "sprite", "image": path }),
        (FileKind::Sound, _) => json!({ "type": "sound", "clip": path }),
        (FileKind::Font, _) => json!({ "type": "label", "text": "Text", "font": path }),
        (FileKind::Map, _) => json!({ "type": "tilemap", "map": path }),
        (FileKind::Plist, _) if is_particles() => json!({ "type": "particles", "file": path }),
        (FileKind::Document, _) => {
            return Some(Value::record().with("name", name.to_owned()).with("prefab", path));
        }
        _ => return None,
    };
    Some(
        Value::record()
            .with("name", name.to_owned())
            .with("components", vec![from_json(&component)]),
    )
}
