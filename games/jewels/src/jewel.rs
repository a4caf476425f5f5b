//! How a jewel looks and moves.

use copra::prelude::*;

use crate::grid::Cell;
use crate::kind::Kind;

/// The side of a cell, in design units.
const CELL: f32 = 70.0;
pub const POP_SECONDS: f32 = 0.24;

/// The middle of a cell, in the board's space.
pub fn center(cell: Cell) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL
}

pub fn cell_at(point: Vec2) -> Cell {
    (point / CELL).floor().as_ivec2()
}

pub fn add(cx: &Cx, holder: Node, kind: Kind, cell: Cell) -> Result<Node> {
    let at = center(cell);
    holder.spawn(cx).position(at).with(Sprite::from_image(kind.image())).done()
}

pub fn slide(seconds: f32, to: Cell) -> Action {
    move_to(seconds, center(to)).ease(Easing::SineInOut)
}

/// Drops a jewel by so many rows into a cell, and gives the seconds that this takes.
pub fn fall(cx: &Cx, jewel: Node, rows: i32, to: Cell) -> Result<f32> {
    const BOUNCE: f32 = 0.1;
    let seconds = 0.17 * (rows as f32).sqrt() + 0.012 * to.y as f32;
    let drop = move_to(seconds, center(to)).ease(Easing::QuadIn);
    jewel.run(cx, drop.then(jump_by(BOUNCE, Vec2::ZERO, 5.0, 1)))?;
    Ok(seconds + BOUNCE)
}

/// Bursts a jewel, with sparks in `board`, where no mask cuts them off.
pub fn pop(cx: &Cx, board: Node, jewel: Node, kind: Kind) -> Result {
    let sparks = board.spawn_prefab(cx, "prefabs/sparks.toml");
    sparks.position(jewel.position(cx)?).color(kind.spark_color()).done()?;
    jewel.run(cx, scale_to(POP_SECONDS, 0.0).ease(Easing::BackIn).then(remove_self()))?;
    Ok(())
}

/// Has a jewel lean twice towards a neighbour, and come back to where it was.
pub fn nudge(towards: Cell) -> Action {
    let lean = move_by(0.16, towards.as_vec2() * 9.0).ease(Easing::SineInOut);
    lean.clone().then(lean.reverse()).repeat(2)
}
