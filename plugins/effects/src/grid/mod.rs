//! Grid effects: the picture of a subtree, bent or broken up.

mod page;
mod tiles;
mod warp;

use copra::glam::{UVec2, uvec2};
use copra::prelude::*;
use copra::standard::effects::{GridDef, GridEffect};

use crate::capture::Capture;
use crate::{Tracking, check};

const MOST_CELLS: f32 = 256.0;
const COARSE: UVec2 = uvec2(16, 12);
const FINE: UVec2 = uvec2(64, 48);

/// Bends or breaks up the picture of its node's descendants.
#[derive(Default, Properties)]
pub struct Distortion {
    #[property(flatten)]
    def: GridDef,
    /// How many crests have passed or shakes been made. Summed, so that `speed` can change.
    #[property(hidden)]
    phase: f64,
    /// Decides what is random.
    #[property(hidden)]
    seed: Option<u32>,
    #[property(skip)]
    capture: Option<Capture>,
}

/// All that an effect's geometry depends on.
struct Moment {
    effect: GridEffect,
    area: Rect,
    cells: UVec2,
    amplitude: f32,
    progress: f32,
    phase: f64,
    seed: u32,
}

impl Distortion {
    fn check(&self) -> Result {
        check::within("amplitude", self.def.amplitude, -1000.0..=1000.0)?;
        check::number("progress", self.def.progress)?;
        for count in self.def.cells.unwrap_or(COARSE).to_array() {
            check::within("cells", count as f32, 1.0..=MOST_CELLS)?;
        }
        check_effect(self.def.effect).map_err(|error| error.in_key("effect"))
    }

    fn speed(&self) -> f32 {
        match self.def.effect {
            GridEffect::Waves { speed, .. }
            | GridEffect::Ripple { speed, .. }
            | GridEffect::Shaky { speed, .. } => speed,
            _ => 0.0,
        }
    }
}

fn check_effect(effect: GridEffect) -> Result {
    use check::{length as not_negative, number, point, positive};
    let somewhere = |direction: Vec2| {
        let why = "direction: it must point somewhere, as [1, 0] does";
        direction.try_normalize().map(drop).context(why)
    };
    match effect {
        GridEffect::Waves { height, length, speed } => {
            point("height", height).and(positive("length", length)).and(number("speed", speed))
        }
        GridEffect::Ripple { center, radius, height, length, speed } => point("center", center)
            .and(not_negative("radius", radius))
            .and(number("height", height))
            .and(positive("length", length))
            .and(number("speed", speed)),
        GridEffect::Lens { center, radius, zoom } => point("center", center)
            .and(not_negative("radius", radius))
            .and(check::within("zoom", zoom, 0.01..=100.0)),
        GridEffect::Twirl { center, radius, angle } => {
            point("center", center).and(not_negative("radius", radius)).and(number("angle", angle))
        }
        GridEffect::Shaky { range, speed, .. } => {
            not_negative("range", range).and(not_negative("speed", speed))
        }
        GridEffect::PageTurn { direction, radius } => {
            somewhere(direction).and(positive("radius", radius))
        }
        GridEffect::FadeTiles { direction } => somewhere(direction),
        GridEffect::TurnOffTiles => Ok(()),
        _ => bail!("this version of the effects plugin does not know it"),
    }
}

impl Tracking for Distortion {
    fn track(&mut self, cx: &Cx, this: Handle<Self>, dt: f32) -> Result {
        let step = self.speed() * dt;
        self.phase += f64::from(step);
        let reframed = Capture::refresh(&mut self.capture, cx, this.node())?;
        if reframed || step * self.def.amplitude != 0.0 { this.redraw(cx) } else { Ok(()) }
    }
}

impl Component for Distortion {
    const TYPE: &'static str = "grid";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        self.seed.get_or_insert_with(|| cx.random_bits() as u32);
        self.check()
    }

    fn on_change(&mut self, _: &Cx, _: &str) -> Result {
        self.check()
    }

    fn on_disable(&mut self, cx: &Cx) -> Result {
        self.capture = None;
        // Otherwise the engine would keep the texture for the pieces that show it.
        if cx.component().exists(cx) { cx.redraw() } else { Ok(()) }
    }

    fn draw(&mut self, _: &Cx, canvas: &mut Canvas) -> Result {
        let Some(capture) = &self.capture else { return Ok(()) };
        let GridDef { effect, amplitude, progress, cells, .. } = self.def;
        let moment = |default_cells| Moment {
            effect,
            area: capture.area,
            cells: cells.unwrap_or(default_cells),
            amplitude,
            progress: progress.clamp(0.0, 1.0),
            phase: self.phase,
            seed: self.seed.unwrap_or_default(),
        };
        canvas.texture(&capture.texture);
        if progress > 0.0 {
            // The pointer is led through what is drawn of the picture, even when all of it has gone.
            canvas.quad(capture.quad(capture.area, Rect::default()));
        }
        match effect {
            GridEffect::PageTurn { direction, radius } => {
                page::draw(
                    canvas,
                    capture,
                    direction.normalize(),
                    radius,
                    progress.clamp(0.0, 1.0),
                );
            }
            GridEffect::Shaky { tiles: true, .. }
            | GridEffect::FadeTiles { .. }
            | GridEffect::TurnOffTiles => tiles::draw(canvas, capture, &moment(COARSE)),
            GridEffect::Shaky { .. } => warp::draw(canvas, capture, &moment(COARSE)),
            _ => warp::draw(canvas, capture, &moment(FINE)),
        }
        Ok(())
    }
}
