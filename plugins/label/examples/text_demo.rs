//! A score that changes every frame, in a registered font, and a line that takes a caret.

use copra::prelude::*;

#[derive(Default, Properties)]
struct TextDemo {
    score: Label,
    line: Label,
    caret: Node,
    /// The byte of the line's text that the caret stands before.
    index: usize,
}

impl Game for TextDemo {
    fn start(&mut self, cx: &Cx) -> Result {
        Label::register_font(cx, "title", "title.ttf")?;
        let score = Label::from_text("0").font("title").font_size(48.0).outline_width(3.0);
        self.score = cx.spawn().name("score").at(200.0, 300.0).add(score)?;

        let line = cx.spawn().name("line").at(100.0, 100.0).anchor(0.0, 0.0);
        self.line = line.add(Label::from_text("Click to place the caret"))?;
        self.caret = self.line.spawn(cx).name("caret").with(ColorLayer::filled()).done()?;
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        self.score.set_text(cx, (cx.time().frame * 37).to_string())?;

        let caret = self.line.caret(cx, self.index)?;
        self.caret.set_position(cx, caret.origin)?;
        self.caret.set_size(cx, [1.0, caret.size.y])
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(click) = event.get::<PointerDown>() {
            self.index = self.line.index_at(cx, self.line.from_scene(cx, click.position)?)?;
        }
        Ok(())
    }
}

copra::export_game!(TextDemo);
