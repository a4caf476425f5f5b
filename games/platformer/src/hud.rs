//! The coins, the backend's name and the closing banner.

use copra::prelude::*;

/// How far the player has got. The level sends it to the HUD's node.
#[derive(Clone, Copy, Default, Properties, Event)]
pub struct Status {
    pub coins: u32,
    pub all_coins: u32,
    pub finished: bool,
}

/// Fills in the nodes `coins`, `backend` and `banner` beneath its own.
#[derive(Default, Properties)]
pub struct Hud {}

impl Component for Hud {
    const TYPE: &'static str = "hud";

    fn start(&mut self, cx: &Cx) -> Result {
        let backend = cx.physics()?.backend_name(cx)?;
        cx.node()
            .find_component::<Label>(cx, "backend")?
            .set_text(cx, format!("Physics: {backend}"))
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(Status { coins, all_coins, finished }) = event.get() {
            let counter = cx.node().find_component::<Label>(cx, "coins")?;
            counter.set_text(cx, format!("{coins}/{all_coins}"))?;
            cx.node().find(cx, "banner")?.set_visible(cx, finished)?;
        }
        Ok(())
    }
}
