//! A count of coins, and a button for each of the game's languages, under its own name for itself.

use copra::prelude::*;
use copra_locale::{Args, LanguageChanged, LocaleExt, Translate};

#[derive(Default, Properties)]
struct Languages {
    coins: u32,
    counter: Translate,
    /// Text that is formatted in code, and so must be formatted again for another language.
    greeting: String,
}

impl Languages {
    fn greet(&mut self, cx: &Cx) -> Result {
        self.greeting = cx.translate_with("hello", &Args::new().with("name", "Ada"))?;
        Ok(())
    }
}

impl Game for Languages {
    fn start(&mut self, cx: &Cx) -> Result {
        let counter = cx.spawn().name("counter").at(400.0, 400.0).with(Label::from_text(""));
        self.counter = counter.add(Translate::from_id("coins").arg("n", self.coins))?;

        let locale = cx.locale()?;
        for (row, tag) in locale.languages(cx)?.iter().enumerate() {
            let name = locale.format_in(cx, tag, "language-name", &Args::new())?;
            let button = Button::from_text(name).event("choose");
            cx.spawn().name(tag).at(400.0, 300.0 - 60.0 * row as f32).add(button)?;
        }
        self.greet(cx)
    }

    fn update(&mut self, cx: &Cx) -> Result {
        if cx.input().pressed(Key::SPACE) {
            self.coins += 1;
            self.counter.set_arg(cx, "n", self.coins)?;
        }
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.is("choose") {
            cx.locale()?.set_language(cx, &event.node().name(cx)?)?;
        } else if event.is_a::<LanguageChanged>() {
            self.greet(cx)?;
        }
        Ok(())
    }
}

copra::export_game!(Languages);
