//! Choosing the language.

use copra::prelude::*;
use copra::standard::ui::{Radio, Toggled};
use copra_locale::LocaleExt;

/// Has the radio button on its node stand for a language.
#[derive(Default, Properties)]
pub struct Language {
    /// Its tag, such as `zh-CN`.
    #[property(required)]
    tag: String,
}

impl Component for Language {
    const TYPE: &'static str = "language";

    fn start(&mut self, cx: &Cx) -> Result {
        cx.node().component::<Radio>(cx)?.set_on(cx, cx.locale()?.language(cx)? == self.tag)
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        match event.get() {
            Some(Toggled { on: true, .. }) => cx.locale()?.set_language(cx, &self.tag),
            _ => Ok(()),
        }
    }
}
