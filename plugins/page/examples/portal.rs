//! Shows an advert of a portal's SDK at each click, and gives a coin for one that was watched.

use copra::prelude::*;
use copra_page::{Page, PageAnswer, PageMessage};

#[derive(Default, Properties)]
struct Portal {
    coins: u32,
    player: String,
    is_showing_advert: bool,
    problem: String,
}

impl Game for Portal {
    fn start(&mut self, cx: &Cx) -> Result {
        let page = cx.interface::<Page>()?;
        if page.has(cx, "portal")? {
            self.player = page.call(cx, "portal.signIn", &["portal".into()])?.to()?;
        }
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        if cx.input().clicked() {
            let page = cx.interface::<Page>()?;
            let options = Value::record().with("onStart", page.callback(cx, "advert_began")?);
            page.request(cx, "portal.showAdvert", &[options])?;
        }
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(PageMessage { name, .. }) = event.get() {
            self.is_showing_advert |= name == "advert_began";
        } else if let Some(PageAnswer { value, error, .. }) = event.get() {
            self.is_showing_advert = false;
            self.coins += u32::from(value == Value::Bool(true));
            self.problem = error.unwrap_or_default();
            cx.info(format_args!("{} has {} coins", self.player, self.coins));
        }
        Ok(())
    }
}

copra::export_game!(Portal);
