//! Calls the label's interface for tests. The answer is about the label at the event's node.

use copra::prelude::*;
use copra::standard::label::Text;

#[derive(Default, Properties)]
struct TextQueries {
    answer: Value,
}

impl Game for TextQueries {
    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        let (text, label) = (cx.interface::<Text>()?, || event.node().component::<Label>(cx));
        self.answer = match event.name() {
            "selection" => {
                let [start, end] = event.data()?;
                label()?.selection(cx, start..end)?.to_value()
            }
            "lines" => label()?.lines(cx)?.to_value(),
            "caret" => label()?.caret(cx, event.data()?)?.to_value(),
            "count" => label()?.character_count(cx)?.to_value(),
            "escape" => text.escape_markup(cx, &event.data::<String>()?)?.to_value(),
            "strip" => text.strip_markup(cx, &event.data::<String>()?)?.to_value(),
            "language" => text.set_language(cx, &event.data::<String>()?)?.to_value(),
            _ => return Ok(()),
        };
        Ok(())
    }
}

copra::export_game!(TextQueries);
