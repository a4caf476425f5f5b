//! The coins, the clock, the way still to go and the result.

use copra::prelude::*;

use crate::race::Race;

/// Shows a race on the nodes `coins`, `clock`, `marker`, `demo` and `result` beneath its own.
#[derive(Default, Properties)]
pub struct Hud {
    race: Node,
    /// The coins and the tenths of a second that the labels show.
    #[property(hidden)]
    shown: Option<[u32; 2]>,
}

fn show_score(cx: &Cx, coins: u32, total: u32, tenths: u32) -> Result {
    let write =
        |label, text: String| cx.node().find_component::<Label>(cx, label)?.set_text(cx, text);
    let time = format!("{}.{} s", tenths / 10, tenths % 10);
    write("coins", format!("{coins} / {total}"))?;
    write("result/score", format!("{coins} of {total} coins in {time}"))?;
    write("clock", time)
}

fn show_progress(cx: &Cx, race: &Race) -> Result {
    let driven = race.rover.find(cx, "chassis")?.position(cx)?.x;
    let length = race.finish.position(cx)?.x - race.rover.position(cx)?.x;
    let marker = cx.node().find(cx, "marker")?;
    let share = vec2((driven / length).clamp(0.0, 1.0), 0.5);
    marker.set_position(cx, marker.parent(cx)?.size(cx)? * share)
}

impl Component for Hud {
    const TYPE: &'static str = "hud";

    fn late_update(&mut self, cx: &Cx) -> Result {
        let race = self.race.component::<Race>(cx)?.get(cx)?;
        let tenths = (race.seconds * 10.0) as u32;
        if self.shown != Some([race.coins, tenths]) {
            self.shown = Some([race.coins, tenths]);
            show_score(cx, race.coins, race.total_coins, tenths)?;
        }
        cx.node().find(cx, "result")?.set_visible(cx, race.finished)?;
        cx.node().find(cx, "demo")?.set_visible(cx, race.is_demo(cx)?)?;
        show_progress(cx, &race)
    }
}
