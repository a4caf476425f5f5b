//! A game that saves: by key, as the manual shows, and by event, for the tests.

use copra::prelude::*;
use copra::standard::storage::StorageProblem;

#[derive(Properties)]
struct Options {
    #[property(default = 0.8)]
    volume: f32,
    fullscreen: bool,
}

#[derive(Default, Properties)]
struct Diary {
    best: u32,
    options: Options,
    problems: Vec<String>,
    answer: Value,
    /// Whether it saves in every frame.
    churning: bool,
}

#[derive(Default, Properties)]
struct Entry {
    key: String,
    value: Value,
}

impl Diary {
    /// Changes two keys that belong together, with so much between them that a write takes a while.
    fn churn(cx: &Cx) -> Result {
        let round = cx.storage().get_or("a_round", 0_u32)? + 1;
        cx.storage().set("a_round", &round)?;
        cx.storage().set("padding", &format!("{round:08}").repeat(10_000))?;
        cx.storage().set("z_round", &round)
    }
}

impl Game for Diary {
    fn start(&mut self, cx: &Cx) -> Result {
        self.best = cx.storage().get_or("best", 0)?;
        self.options = cx.storage().get_or("options", Options::default())?;
        Ok(())
    }

    fn update(&mut self, cx: &Cx) -> Result {
        if cx.input().pressed(Key::SPACE) {
            self.best += 1;
            cx.storage().set("best", &self.best)?;
        }
        if cx.input().pressed(Key::F) {
            self.options.fullscreen = !self.options.fullscreen;
            cx.storage().set("options", &self.options)?;
        }
        if self.churning { Self::churn(cx) } else { Ok(()) }
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if let Some(problem) = event.get::<StorageProblem>() {
            self.problems.push(problem.message);
        }
        let storage = cx.storage();
        let answer = match event.name() {
            "set" => {
                let Entry { key, value } = event.data()?;
                storage.set(&key, &value).map(|()| Value::Nil)
            }
            "set_large" => {
                storage.set("large", &"x".repeat(event.data::<usize>()? << 20)).map(|()| Value::Nil)
            }
            "set_node" => storage.set("node", &cx.scene()).map(|()| Value::Nil),
            "get_number" => storage.get::<i64>(&event.data::<String>()?).map(|n| n.to_value()),
            "remove" => storage.remove(&event.data::<String>()?).map(|()| Value::Nil),
            "keys" => storage.keys().map(|keys| keys.to_value()),
            "flush" => storage.flush().map(|()| Value::Nil),
            "churn" => {
                self.churning = true;
                Ok(Value::Nil)
            }
            _ => return Ok(()),
        };
        self.answer = answer.unwrap_or_else(|error| error.message().into());
        Ok(())
    }

    fn stop(&mut self, cx: &Cx) -> Result {
        if cx.input().down(Key::Q) { cx.storage().set("best", &99) } else { Ok(()) }
    }
}

copra::export_game!(Diary);
