//! Sensors. Their colliders' masks let them notice only the rover.

use copra::prelude::*;

/// The rover took a coin.
#[derive(Default, Properties, Event)]
pub struct CoinTaken {}

/// A part of the rover reached the finish.
#[derive(Default, Properties, Event)]
pub struct FinishReached {}

/// Vanishes in sparks when it is touched.
#[derive(Default, Properties)]
pub struct Coin {
    /// A wheel and the chassis may arrive in the same step.
    #[property(hidden)]
    taken: bool,
}

impl Component for Coin {
    const TYPE: &'static str = "coin";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.get::<SensorBegan>().is_some() && !self.taken {
            self.taken = true;
            let (coin, course) = (cx.node(), cx.node().parent(cx)?);
            course.instantiate(cx, "prefabs/sparks.toml")?.set_position(cx, coin.position(cx)?)?;
            course.emit(cx, CoinTaken {})?;
            coin.destroy(cx)?;
        }
        Ok(())
    }
}

/// Tells the race when it is touched.
#[derive(Default, Properties)]
pub struct FinishLine {}

impl Component for FinishLine {
    const TYPE: &'static str = "finish_line";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.get::<SensorBegan>().is_some() { cx.emit(FinishReached {}) } else { Ok(()) }
    }
}
