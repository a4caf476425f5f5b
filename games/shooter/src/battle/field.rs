//! What a component on a child of the arena can do there.

use copra::prelude::*;

use super::events::Noise;

/// The part of the arena that shows.
pub const AREA: Rect = Rect::new(0.0, 0.0, 540.0, 720.0);

/// Every `C` in the same arena, with its position. During a transition, two arenas are running.
pub fn all<C: Component>(cx: &Cx) -> Result<impl Iterator<Item = (Handle<C>, Vec2)>> {
    let arena = cx.node().parent(cx)?;
    let here = cx.all::<C>()?.filter(move |found| found.parent(cx).is_ok_and(|it| it == arena));
    Ok(here.filter_map(|found| Some((found, found.position(cx).ok()?))))
}

/// Builds a prefab in the arena, at an offset from the current node.
pub fn spawn(cx: &Cx, prefab: &str, offset: Vec2) -> Result<Node> {
    let changes = Value::record().with("position", cx.node().position(cx)? + offset);
    cx.node().parent(cx)?.instantiate_with(cx, prefab, &changes)
}

/// Makes a sound that comes from the current node's side of the screen.
pub fn noise(cx: &Cx, clip: impl Into<AssetPath>) -> Result {
    let pan = (cx.node().position(cx)?.x / AREA.size.x).clamp(0.0, 1.0) - 0.5;
    cx.node().parent(cx)?.emit(cx, Noise { clip: clip.into(), pan })
}
