//! The score, the lives and announcements.

use copra::prelude::*;
use copra_locale::Translate;

use super::events::{Announcement, Status};
use crate::high_scores::HighScores;

/// Shows the news from an arena beneath its node, on the nodes `score`, `best`, `banner`,
/// `lives_1` and `lives_2`.
#[derive(Default, Properties)]
pub struct Hud {}

fn message(cx: &Cx, name: &str) -> Result<Translate> {
    cx.node().find_component::<Translate>(cx, name)
}

impl Component for Hud {
    const TYPE: &'static str = "hud";

    fn start(&mut self, cx: &Cx) -> Result {
        message(cx, "best")?.set_arg(cx, "score", format!("{:06}", HighScores::load(cx)?.best()))
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(Status { score, lives }) = event.get() {
            cx.node().find_component::<Label>(cx, "score")?.set_text(cx, format!("{score:06}"))?;
            for (name, lives) in ["lives_1", "lives_2"].into_iter().zip(lives) {
                let icons = cx.node().find(cx, name)?;
                icons.set_visible(cx, true)?;
                for (life, icon) in (1..).zip(icons.children(cx)?) {
                    icon.set_visible(cx, life <= lives)?;
                }
            }
        } else if let Some(Announcement { message: id, round }) = event.get() {
            let banner = message(cx, "banner")?;
            banner.set_arg(cx, "round", round)?;
            banner.set_id(cx, id)?;
            banner.run(cx, sequence([fade_in(0.3), delay(1.4), fade_out(0.5)]))?;
        }
        Ok(())
    }
}
