use copra_testing::{Value, json};

use crate::{choose, example, showing, text};

#[test]
fn a_change_of_language_reaches_labels_and_code_in_the_same_frame() {
    let mut game = example().start();
    assert_eq!(text(&mut game, "counter"), "0 coins");
    assert_eq!(text(game.tap("space"), "counter"), "One coin");
    assert_eq!(game.get("zh-CN", "button.text"), "简体中文");
    let (before, button) = (game.screenshot(), game.center("zh-CN"));
    assert_eq!(text(game.click(button), "counter"), "1 枚金币");
    assert_eq!(game.game()["greeting"], "你好，[b]Ada[/b]！");
    assert!(game.screenshot().differences(&before, 0) > 100);
    let changes =
        game.click(button).events().into_iter().filter(|it| it["name"] == "language_changed");
    assert_eq!(
        Vec::from_iter(changes.map(|it| it["data"].clone())),
        [json!({ "language": "zh-CN" })]
    );
}

#[test]
fn it_sets_a_control_its_attributes_or_any_property_in_any_order() {
    let components = "{ type = 'translate', id = 'name' }, { type = 'text_field', text = 'typed' }";
    let mut game = showing(components).start();
    let field = |game: &mut copra_testing::Session| {
        ["text", "placeholder"].map(|key| game.get("a", &format!("text_field.{key}")))
    };
    assert_eq!(field(&mut game), ["typed", "Your name"]);
    assert_eq!(field(choose(&mut game, "zh-CN")), ["typed", "你的名字"]);

    let translate = |id, target| json!({ "type": "translate", "id": id, "target": target });
    let both = [translate("name.placeholder", ""), translate("quit", "button.event")];
    game.spawn("", json!({ "name": "b", "components": [{ "type": "button" }, both[0], both[1]] }));
    assert_eq!([game.get("b", "button.text"), game.get("b", "button.event")], ["你的名字", "Quit"]);
}

#[test]
fn a_node_that_was_off_the_screen_or_saved_catches_up() {
    let mut game =
        showing("{ type = 'label' }, { type = 'translate', id = 'coins', args = { n = 3 } }")
            .start();
    game.request(&json!({ "type": "save", "node": "a", "file": "saved.toml" }));
    choose(game.set("a", "active", json!(false)), "zh-CN");
    assert_eq!(text(game.set("a", "active", json!(true)), "a"), "3 枚金币");
    game.spawn("", json!({ "name": "b", "prefab": "saved.toml" }));
    assert_eq!(text(&mut game, "b"), "3 枚金币");
}

#[test]
fn an_argument_is_set_and_tweened() {
    let mut game =
        showing("{ type = 'label' }, { type = 'translate', id = 'coins', args = { n = 0 } }")
            .start();
    assert_eq!(text(game.set("a", "translate.args.n", json!(2.0 / 3.0)), "a"), "0.667 coins");
    assert_eq!(text(game.set("a", "translate.decimals", json!(0)), "a"), "One coin");
    game.run(
        "a",
        json!({ "type": "tween", "property": "translate.args.n", "to": 100, "duration": 1 }),
    );
    let midway = text(game.step(20), "a");
    assert!(["32 coins", "34 coins"].contains(&midway.as_str().unwrap()), "{midway}");
    assert_eq!(text(game.step(60), "a"), "100 coins");
    assert_eq!(
        text(game.set("a", "translate.args.n", json!(i64::MAX)), "a"),
        "9223372036854775807 coins"
    );
    let list = json!({ "type": "set", "node": "a", "property": "translate.args.n", "value": [1] });
    assert!(game.try_request(&list).unwrap_err().contains("must be text, a number"));
}

#[test]
fn an_argument_stays_text_in_a_label_with_markup() {
    let translate = "{ type = 'translate', id = 'hello', args = { name = '[i]Eve' } }";
    let mut game = showing(&format!("{{ type = 'label', markup = true }}, {translate}")).start();
    assert_eq!(text(choose(&mut game, "zh-CN"), "a"), "你好，[b][lb]i[rb]Eve[/b]！");
    assert_eq!(
        text(&mut showing(&format!("{{ type = 'label' }}, {translate}")).start(), "a"),
        "Hello, [i]Eve!"
    );
}

#[test]
fn an_argument_stays_text_when_markup_is_turned_on_later() {
    let translate = "{ type = 'translate', id = 'hello', args = { name = '[img]x[/img]' } }";
    let mut game = showing(&format!("{{ type = 'label' }}, {translate}")).start();
    let (plain, escaped) = ("Hello, [img]x[/img]!", "Hello, [lb]img[rb]x[lb]/img[rb]!");
    let size = game.get("a", "size");
    for (markup, wanted) in [(true, escaped), (true, escaped), (false, plain), (true, escaped)] {
        assert_eq!(text(game.set("a", "label.markup", json!(markup)), "a"), wanted);
        assert_eq!(game.get("a", "size"), size);
    }
    game.set("a", "translate.args.name", json!("Eve")).set("a", "label.markup", json!(false));
    assert_eq!(text(game.step(1), "a"), "Hello, Eve!");
    assert_eq!(game.log(), "");
}

#[test]
fn an_argument_is_isolated_only_where_directions_mix() {
    let mut game =
        showing("{ type = 'label' }, { type = 'translate', id = 'hello', args.name = 'דן' }")
            .start();
    assert_eq!(text(&mut game, "a"), "Hello, \u{2068}דן\u{2069}!");
    assert!(!game.log().contains("no font has"), "{}", game.log());
}

#[test]
fn a_missing_message_or_argument_shows_with_one_warning() {
    let mut game = showing("{ type = 'label' }, { type = 'translate', id = 'coinz' }").start();
    assert_eq!(text(choose(&mut game, "zh-CN"), "a"), "coinz");
    assert_eq!(
        game.log().matches("no message \"coinz\" in en (did you mean \"coins\"?)").count(),
        1,
        "{}",
        game.log()
    );
    assert_eq!(text(game.set("a", "translate.id", json!("coins")), "a"), "{$n} 枚金币");
    assert!(game.log().contains("locales/zh-CN.ftl:3: coins: it needs $n"), "{}", game.log());
    game.finish().succeeded();
}

#[test]
fn a_node_with_nothing_to_show_it_is_an_error() {
    showing("{ type = 'translate', id = 'quit' }").frames(1).failed_with(&["no label or control"]);
}

#[test]
fn a_changed_file_shows_at_once_and_a_faulty_one_changes_nothing() {
    let mut game = example().arg("--watch").start();
    let mut rewrite = |content: &str, outcome: &str| -> Value {
        let reloads = json!({ "type": "reloads" });
        let (before, draft) =
            (game.request(&reloads)[outcome].clone(), game.folder().join("draft"));
        std::fs::write(&draft, content).unwrap();
        std::fs::rename(draft, game.folder().join("locales/en.ftl")).unwrap();
        game.step_until(6000, |game| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            game.request(&reloads)[outcome] != before
        });
        text(game.step(1), "counter")
    };
    assert_eq!(rewrite("coins = { $n", "refused"), "0 coins");
    assert_eq!(
        rewrite("coins = { NUMBER($n, minimumFractionDigits: 1) } gold\nhello = Hi", "taken"),
        "0.0 gold"
    );
    assert_eq!(game.game()["greeting"], "Hi");
}
