//! Translation, through scenes and the example game.

mod checking;
mod languages;
mod translate;

use copra_testing::{Launch, Session, Value, json};

const ENGLISH: &str = "\
language-name = English
hello = Hello, { $name }!
coins = { $n ->
    [one] One coin
   *[other] { $n } coins
}
name =
    .placeholder = Your name
quit = Quit
";

const CHINESE: &str = "\
language-name = 简体中文
hello = 你好，[b]{ $name }[/b]！
coins = { $n } 枚金币
name =
    .placeholder = 你的名字
";

fn with_languages(launch: Launch) -> Launch {
    launch.file("locales/en.ftl", ENGLISH).file("locales/zh-CN.ftl", CHINESE)
}

/// The example game in English and Chinese.
fn example() -> Launch {
    with_languages(Launch::example("languages"))
}

/// A scene whose node `a` has these components, on line 4.
fn scene_file(components: &str) -> String {
    format!("format = 1\n[[nodes]]\nname = 'a'\ncomponents = [{components}]\n")
}

/// The example game, with that scene first.
fn showing(components: &str) -> Launch {
    example().file("scene.toml", scene_file(components)).set("game.scene=scene.toml")
}

fn text(game: &mut Session, node: &str) -> Value {
    game.get(node, "label.text")
}

/// Has the example game change to the language that a node is named after.
fn choose<'a>(game: &'a mut Session, tag: &str) -> &'a mut Session {
    if !game.has(tag) {
        game.spawn("", json!({ "name": tag }));
    }
    game.emit(tag, "choose", Value::Null).step(1)
}
