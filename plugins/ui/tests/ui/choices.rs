//! Radio buttons and drop-downs.

use copra_testing::{Session, Value, json};

use crate::saving::reloaded;
use crate::{bounds, button, details, heard, node, start, with};

const RADIOS: [&str; 3] = ["a", "b", "c"];

/// A column of three radio buttons, of which the last is in a node of its own.
fn group(properties: Value) -> Value {
    let [a, b, c] = RADIOS.map(|name| node(name, "radio", json!({ "text": name })));
    let row = with(node("row", "menu", json!({})), json!({ "children": [c] }));
    let components =
        json!([{ "type": "menu" }, with(properties, json!({ "type": "radio_group" }))]);
    json!({ "name": "group", "position": [200, 150], "components": components, "children": [a, b, row] })
}

fn states(game: &mut Session) -> [bool; 3] {
    RADIOS.map(|name| game.get(name, "radio.on") == true)
}

fn click(game: &mut Session, name: &str) {
    let center = game.center(name);
    game.click(center);
}

fn selections(game: &mut Session, event: &str) -> Value {
    details(game, event).iter().map(|it| it["selected"].clone()).collect()
}

#[test]
fn a_group_keeps_one_radio_button_on() {
    let mut game = start(json!([group(json!({ "selected": 1, "event": "level" }))]));
    assert_eq!(states(&mut game), [false, true, false]);
    ["c", "c"].iter().for_each(|name| click(&mut game, name));
    assert_eq!(states(&mut game), [false, false, true]);
    game.tap("pad_up").tap("pad_south").tap("up").tap("space");
    assert_eq!(selections(&mut game, "level"), json!([2, 1, 0]));
    game.set("b", "radio.disabled", json!(true));
    click(&mut game, "b");
    assert_eq!(states(&mut reloaded(&mut game)), [true, false, false]);
}

#[test]
fn the_group_and_its_buttons_follow_each_other_without_events() {
    let mut game = start(json!([group(json!({}))]));
    assert_eq!(states(game.set("group", "radio_group.selected", json!(1))), [false, true, false]);
    assert_eq!(game.set("c", "radio.on", json!(true)).get("group", "radio_group.selected"), 2);
    assert_eq!(states(&mut game), [false, false, true]);
    let request =
        json!({ "type": "set", "node": "group", "property": "radio_group.selected", "value": 3 });
    assert!(game.try_request(&request).unwrap_err().contains("number of radio buttons (3)"));
    assert_eq!(game.destroy("a").step(1).get("group", "radio_group.selected"), 1);
    assert!(heard(&mut game, "selection_changed").is_empty());
}

#[test]
fn a_group_may_allow_none() {
    let mut game = start(json!([group(json!({ "selected": 0, "allow_none": true }))]));
    click(&mut game, "a");
    assert_eq!(selections(&mut game, "selection_changed"), json!([null]));
    assert_eq!(states(&mut game), [false; 3]);
}

#[test]
fn siblings_are_a_group_by_themselves() {
    let radios = RADIOS.map(|name| node(name, "radio", json!({ "on": true })));
    let menu = with(
        node("menu", "menu", json!({})),
        json!({ "position": [200, 150], "children": radios }),
    );
    let mut game = start(json!([menu]));
    assert_eq!(states(&mut game), [false, false, true]);
    click(&mut game, "a");
    assert_eq!(
        (heard(&mut game, "toggled"), states(&mut game)),
        (vec!["a".into()], [true, false, false])
    );
}

/// A drop-down of 200 by 40, whose rows are 35 tall.
fn drop_down(count: usize, position: [i32; 2], properties: Value) -> Value {
    let options: Vec<_> = (0..count).map(|index| format!("Option {index}")).collect();
    let plain = json!({ "options": options, "font_size": 20, "event": "chosen" });
    let control = node("choice", "drop_down", with(plain, properties));
    with(control, json!({ "position": position, "size": [200, 40] }))
}

/// The open list's box on the screen, found by its colour.
fn popup(game: &mut Session) -> Option<[u32; 4]> {
    game.screenshot().bounds(|[r, g, b]| g > 150 && r < 50 && b < 50)
}

fn green() -> Value {
    json!({ "popup_look": { "image": "green.png" } })
}

fn start_green(nodes: Value) -> Session {
    crate::launch(nodes).file("green.png", crate::solid([0, 200, 0])).start()
}

#[test]
fn a_click_opens_the_list_and_another_chooses() {
    let mut game = start_green(json!([drop_down(3, [200, 260], green())]));
    let nodes = game.step(1).count("nodes");
    assert_eq!(popup(game.click([200.0, 260.0])), Some([100, 123, 200, 113]));
    assert_eq!(selections(game.click([200.0, 180.0]), "chosen"), json!([1]));
    assert_eq!(game.get("choice/#parts/#text", "label.text"), "Option 1");
    assert_eq!((popup(&mut game), game.count("nodes")), (None, nodes));
    assert!(heard(game.click([200.0, 260.0]).click([200.0, 180.0]), "chosen").is_empty());
    game.set("choice", "drop_down.options.1", json!("Zwei"));
    assert_eq!(game.get("choice/#parts/#text", "label.text"), "Zwei");
    assert_eq!(
        popup(game.set("choice", "drop_down.disabled", json!(true)).click([200.0, 260.0])),
        None
    );
}

#[test]
fn the_list_escapes_a_clip_lies_above_everything_and_follows_its_button() {
    let content = json!({ "size": [200, 40], "children": [drop_down(3, [100, 20], green())] });
    let place = json!({ "position": [100, 240], "size": [200, 40], "children": [content] });
    let cover =
        json!({ "size": [400, 230], "global_z": 1e9, "color": "#ff0000", "interactive": true });
    let cover = with(node("cover", "color_layer", json!({})), cover);
    let mut game = start_green(json!([with(node("view", "scroll_view", json!({})), place), cover]));
    assert_eq!(popup(game.click([200.0, 260.0])), Some([100, 123, 200, 113]));
    assert!(game.screenshot().count(|color| color.iter().all(|&level| level > 200)) > 300);
    game.set("view", "position", json!([300, 10])).step(2);
    assert_eq!(popup(&mut game), Some([200, 54, 200, 113]));
    assert_eq!(selections(game.click([300.0, 70.0]), "chosen"), json!([2]));
}

#[test]
fn a_long_list_fits_the_screen_opens_at_the_choice_and_scrolls() {
    let choice = drop_down(5000, [200, 260], with(green(), json!({ "selected": 4000 })));
    let mut game = start_green(json!([choice]));
    assert_eq!(popup(game.click([200.0, 260.0])), Some([100, 4, 200, 232]));
    assert!(game.count("nodes") < 50.0);
    game.mouse([200.0, 120.0]).input(json!({ "type": "wheel", "by": [0, -3.5] })).step(1);
    assert_eq!(selections(game.click([200.0, 120.0]), "chosen"), json!([4004]));
}

#[test]
fn escape_and_a_click_outside_only_close_the_list() {
    let back = button("back", [60, 30], json!({ "keys": ["escape", "pad_east"] }));
    let mut game = start_green(json!([drop_down(3, [200, 260], green()), back]));
    let closers: [fn(&mut Session) -> &mut Session; 5] = [
        |game| game.tap("escape"),
        |game| game.tap("pad_east"),
        |game| game.click([60.0, 30.0]),
        |game| game.click([200.0, 260.0]),
        |game| game.set("choice", "active", json!(false)).step(1),
    ];
    for close in closers {
        assert!(popup(game.click([200.0, 260.0]).tap("down")).is_some());
        assert_eq!(popup(close(&mut game)), None);
    }
    let events = game.events();
    assert!(!events.iter().any(|it| it["name"] == "clicked" || it["name"] == "chosen"));
    assert_eq!(heard(game.tap("escape"), "clicked"), ["back"]);
}

#[test]
fn keys_and_the_pad_choose_inside_a_dialog_and_the_focus_comes_back() {
    let children = json!([
        drop_down(4, [200, 260], json!({ "selected": 1 })),
        button("ok", [200, 30], json!({}))
    ]);
    let mut game =
        start(json!([with(node("dialog", "modal", json!({})), json!({ "children": children }))]));
    game.tap("enter").tap("down").tap("enter");
    game.tap("pad_south").tap("pad_down").tap("pad_down").tap("pad_south");
    assert_eq!(selections(&mut game, "chosen"), json!([2, 3]));
    let mut loaded = reloaded(game.tap("enter"));
    assert_eq!(loaded.get("choice", "drop_down.selected"), 3);
    assert_eq!(heard(loaded.tap("down").tap("enter"), "clicked"), ["ok"]);
}

#[test]
fn a_drop_down_is_as_wide_as_its_longest_option() {
    let options = json!({ "options": ["S", "A rather long option indeed"], "selected": 0 });
    let mut game = start(json!([node("choice", "drop_down", options)]));
    let width = bounds(&mut game, "choice")[2];
    assert!(width > 300.0, "{width}");
    assert_eq!(bounds(game.set("choice", "drop_down.selected", json!(1)), "choice")[2], width);
    game.set("choice", "drop_down.options", json!(["S"]));
    assert_eq!(bounds(&mut game, "choice")[2], 192.0);
    assert_eq!(game.get("choice", "drop_down.selected"), Value::Null);
}

#[test]
fn captions_and_options_are_translated_and_take_the_default_font() {
    let font = "info face=\"blocks\" size=10
common lineHeight=10 base=10 scaleW=60 scaleH=30 pages=1
page id=0 file=\"glyphs.png\"
char id=65 x=0 y=0 width=10 height=10 xoffset=0 yoffset=0 xadvance=10 page=0
";
    let translated = |kind, properties, y, mut translate: Value| {
        (translate["type"], translate["id"]) = (json!("translate"), json!("word"));
        let components = json!([with(properties, json!({ "type": kind })), translate]);
        json!({ "position": [200, y], "components": components })
    };
    let (options, target) = (json!({ "options": ["?"], "selected": 0 }), "drop_down.options.0");
    let nodes = json!([
        translated("drop_down", options, 260, json!({ "target": target })),
        translated("radio", json!({}), 80, json!({})),
        translated("progress_bar", json!({}), 40, json!({})),
    ]);
    let scene =
        crate::launch(nodes).file("locales/en.ftl", "word = AAA\n").file("blocks.fnt", font);
    let scene = scene.file("glyphs.png", crate::solid([0, 255, 0])).set("assets.folders=['.']");
    let mut game = scene.set("label.font=blocks.fnt").start();
    let letters =
        |game: &mut Session| game.screenshot().count(|[r, g, _]| r < 30 && g > 200) as f64 / 100.0;
    assert_eq!(letters(&mut game).round(), 9.0);
    assert_eq!(letters(game.click([200.0, 260.0])).round(), 12.0);
}
