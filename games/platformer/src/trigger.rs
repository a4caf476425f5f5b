//! Sensors that mean something to the level.

use copra::prelude::*;

/// The player touched the event's node, which is one of these.
#[derive(Clone, Copy, Default, Property, Event)]
pub enum Touched {
    #[default]
    Coin,
    Hazard,
    Checkpoint,
    Goal,
}

/// Tells the level when something enters the sensor on its node. The sensor's `mask` lets only the
/// player do so.
#[derive(Default, Properties)]
pub struct Trigger {
    pub kind: Touched,
}

impl Component for Trigger {
    const TYPE: &'static str = "trigger";

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.get::<SensorBegan>().is_some() { cx.emit(self.kind) } else { Ok(()) }
    }
}
