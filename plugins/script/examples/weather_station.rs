//! A plugin that Copra knows nothing of, with a component, an event, an action and an interface.
//! The tests use each from a script.

use copra::ActionType;
use copra::prelude::*;

#[copra::handle(Vane = "wind_vane")]
#[derive(Clone, PartialEq, Properties)]
struct VaneDef {
    /// Where the wind comes from.
    #[property(default = Vec2::X)]
    wind_from: Vec2,
    /// A script's component, whose `max_speed` is doubled when this is set.
    boosted: Node,
}

#[derive(Default, Properties)]
struct WindVane {
    #[property(flatten)]
    def: VaneDef,
}

impl Component for WindVane {
    const TYPE: &'static str = "wind_vane";

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        if key == "boosted" {
            let speed: f32 = self.def.boosted.property(cx, "kite.max_speed")?;
            self.def.boosted.set_property(cx, "kite.max_speed", speed * 2.0)?;
        }
        Ok(())
    }
}

/// The wind has turned.
#[derive(Default, Properties, Event)]
struct WindTurned {
    /// Where it comes from now.
    new_source: Vec2,
}

#[derive(Default, Properties)]
struct Sway {
    #[property(required)]
    top_angle: f32,
}

impl ActionType for Sway {
    const TYPE: &'static str = "sway_to";

    fn apply(&mut self, cx: &Cx, node: Node, progress: f32) -> Result {
        node.set_rotation(cx, self.top_angle * progress)
    }
}

#[copra::interface(Weather = "example.weather-report/1")]
trait WeatherProvider {
    /// Turns the wind at a vane. A doc comment may hold `*/`.
    fn turn_wind(&mut self, cx: &Cx, vane: Vane, source: Vec2) -> Result;

    /// The temperatures of the next days.
    fn forecast(&mut self, cx: &Cx, days: u32, found: &mut Vec<f32>) -> Result;
}

#[derive(Default)]
struct Station;

impl WeatherProvider for Station {
    fn turn_wind(&mut self, cx: &Cx, vane: Vane, source: Vec2) -> Result {
        vane.set_wind_from(cx, source)?;
        vane.emit(cx, WindTurned { new_source: source })
    }

    fn forecast(&mut self, _: &Cx, days: u32, found: &mut Vec<f32>) -> Result {
        found.extend((0..days).map(|day| 20.0 + day as f32));
        Ok(())
    }
}

impl Plugin for Station {
    fn register(registry: &mut Registry) {
        registry.component::<WindVane>().action::<Sway>().event::<WindTurned>();
        registry.interface::<Weather, Self>();
    }
}

copra::export_plugin!(Station);
