//! The score, the lives and announcements.

use copra::prelude::*;

use super::events::{Announcement, Status};
use crate::high_scores::HighScores;

/// Shows the news from an arena beneath its node, on the nodes `score`, `best`, `lives` and
/// `banner`.
#[derive(Default, Properties)]
pub struct Hud {}

fn label(cx: &Cx, name: &str) -> Result<Label> {
    cx.node().find_component::<Label>(cx, name)
}

impl Component for Hud {
    const TYPE: &'static str = "hud";

    fn start(&mut self, cx: &Cx) -> Result {
        label(cx, "best")?.set_text(cx, format!("Best {:06}", HighScores::load(cx)?.best()))
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(Status { score, lives }) = event.get() {
            label(cx, "score")?.set_text(cx, format!("{score:06}"))?;
            for (life, icon) in (1..).zip(cx.node().find(cx, "lives")?.children(cx)?) {
                icon.set_visible(cx, life <= lives)?;
            }
        } else if let Some(Announcement { text }) = event.get() {
            let banner = label(cx, "banner")?;
            banner.set_text(cx, text)?;
            banner.run(cx, sequence([fade_in(0.3), delay(1.4), fade_out(0.5)]))?;
        }
        Ok(())
    }
}
