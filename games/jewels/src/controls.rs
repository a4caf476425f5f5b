//! Turns the pointer, the keys and the gamepad into swaps on the board of the same node.

use copra::Stepper;
use copra::prelude::*;

use crate::board::Board;
use crate::grid::{Cell, on_board};
use crate::jewel;

/// How far a jewel must be pulled to swap, in design units.
const DRAG: f32 = 28.0;
const CHOOSE: [Key; 3] = [Key::SPACE, Key::ENTER, Key::PAD_SOUTH];
const CANCEL: [Key; 2] = [Key::ESCAPE, Key::PAD_EAST];
const CHOSEN_COLOR: Color = Color::rgb(255, 215, 94);

#[derive(Default, Properties)]
pub struct Controls {
    /// The frame that marks a cell.
    #[property(required)]
    cursor: Node,
    #[property(hidden)]
    cell: Cell,
    /// Whether the jewel in `cell` is waiting for a neighbour.
    #[property(hidden)]
    chosen: bool,
    /// Whether keys were used last, so that the cursor shows with nothing chosen.
    #[property(hidden)]
    by_keys: bool,
    /// Where a press that may become a drag began.
    #[property(hidden)]
    grip: Option<Vec2>,
    #[property(hidden)]
    stepper: Stepper,
}

impl Component for Controls {
    const TYPE: &'static str = "controls";

    fn update(&mut self, cx: &Cx) -> Result {
        // A key that is held never repeats into a swap.
        if let Some(step) =
            self.stepper.step(cx).filter(|_| !(self.chosen && self.stepper.is_repeat()))
        {
            self.by_keys = true;
            if self.chosen {
                self.swap(cx, step)?;
            } else if on_board(self.cell + step) {
                self.cell += step;
            }
        }
        if cx.input().any_pressed(&CANCEL) || (self.chosen && cx.input().any_pressed(&CHOOSE)) {
            self.chosen = false;
        } else if cx.input().any_pressed(&CHOOSE) {
            self.by_keys = true;
            self.choose(cx, self.cell)?;
        }
        self.cursor.set_position(cx, jewel::center(self.cell))?;
        self.cursor.set_color(cx, if self.chosen { CHOSEN_COLOR } else { Color::WHITE })?;
        self.cursor.set_visible(cx, self.chosen || self.by_keys)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(press) = event.get::<PointerDown>()
            && press.button == Key::MOUSE_LEFT
        {
            self.press(cx, press.local)?;
        } else if let (Some(drag), Some(grip)) = (event.get::<PointerMove>(), self.grip) {
            let pull = drag.local - grip;
            if pull.length() >= DRAG {
                self.swap(cx, main_axis(pull))?;
            }
        } else if event.is_a::<PointerUp>() || event.is_a::<PointerCancel>() {
            self.grip = None;
        }
        Ok(())
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.cursor.set_visible(cx, false)
    }
}

impl Controls {
    fn press(&mut self, cx: &Cx, point: Vec2) -> Result {
        let cell = jewel::cell_at(point);
        self.by_keys = false;
        if self.chosen && (cell - self.cell).length_squared() == 1 {
            self.swap(cx, cell - self.cell)?;
        } else if on_board(cell) {
            self.grip = Some(point);
            self.choose(cx, cell)?;
        }
        Ok(())
    }

    fn choose(&mut self, cx: &Cx, cell: Cell) -> Result {
        (self.cell, self.chosen) = (cell, true);
        cx.audio().play("sounds/select.wav")?;
        Ok(())
    }

    fn swap(&mut self, cx: &Cx, step: Cell) -> Result {
        let mut board = cx.node().component::<Board>(cx)?.get(cx)?;
        if board.is_waiting() && on_board(self.cell + step) {
            board.swap(cx, self.cell, self.cell + step)?;
            self.cell += step;
        }
        (self.chosen, self.grip) = (false, None);
        Ok(())
    }
}

/// The step along the axis on which a vector is longer.
fn main_axis(vector: Vec2) -> Cell {
    let axis = if vector.x.abs() > vector.y.abs() { Cell::X } else { Cell::Y };
    axis * vector.signum().as_ivec2()
}
