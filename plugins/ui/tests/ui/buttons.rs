use copra_testing::{Picture, json};

use crate::{bounds, button, heard, launch, node, solid, start, with};

const MIDDLE: [f64; 2] = [200.0, 150.0];

#[test]
fn a_click_sends_the_typed_event_and_the_named_one_on_release() {
    let mut game = start(json!([button("play", [200, 150], json!({ "event": "begin" }))]));
    game.mouse(MIDDLE).key("mouse_left", true).step(1);
    assert!(heard(&mut game, "clicked").is_empty());
    game.key("mouse_left", false).step(1);
    let events = game.events();
    for name in ["clicked", "begin"] {
        let sent: Vec<_> = events.iter().filter(|event| event["name"] == name).collect();
        assert_eq!(sent.len(), 1, "{name}");
        assert_eq!(sent[0]["node"], "play");
    }
}

#[test]
fn only_a_left_press_that_ends_on_an_enabled_button_clicks_it() {
    let mut game = start(json!([button("play", [200, 150], json!({}))]));
    game.mouse(MIDDLE).key("mouse_left", true).step(1);
    game.mouse([10.0, 10.0]).step(1).key("mouse_left", false).step(1);
    game.key("mouse_left", true).step(1).mouse(MIDDLE).step(1).key("mouse_left", false).step(1);
    game.tap("mouse_right");
    game.key("mouse_left", true).step(1).set("play", "button.disabled", json!(true));
    game.key("mouse_left", false).step(1).click(MIDDLE);
    assert!(heard(&mut game, "clicked").is_empty());

    game.set("play", "button.disabled", json!(false)).key("mouse_left", true).step(1);
    game.mouse([10.0, 10.0]).step(1).mouse(MIDDLE).step(1).key("mouse_left", false).step(1);
    assert_eq!(heard(&mut game, "clicked"), ["play"]);
}

#[test]
fn two_fingers_work_two_buttons() {
    let buttons = [button("a", [100, 150], json!({})), button("b", [300, 150], json!({}))];
    let mut game = start(json!(buttons));
    for (pointer, x, down) in [(1, 100, true), (2, 300, true), (2, 300, false), (1, 100, false)] {
        let touch =
            json!({ "type": "touch", "pointer": pointer, "position": [x, 150], "down": down });
        game.input(touch).step(1);
    }
    assert_eq!(heard(&mut game, "clicked"), ["b", "a"]);
}

#[test]
fn each_state_shows_its_own_picture() {
    let looks = json!({
        "look": { "image": "normal.png" }, "hover_look": { "image": "hover.png" },
        "pressed_look": { "image": "pressed.png" }, "disabled_look": { "image": "disabled.png" },
    });
    let mut game = launch(json!([with(node("b", "button", looks), json!({ "position": MIDDLE }))]))
        .file("normal.png", solid([200, 0, 0]))
        .file("hover.png", solid([0, 200, 0]))
        .file("pressed.png", solid([0, 0, 200]))
        .file("disabled.png", solid([90, 90, 90]))
        .start();
    assert_eq!(bounds(&mut game, "b"), [170.0, 135.0, 60.0, 30.0]);
    game.screenshot().assert_at(200, 150, [200, 0, 0]);
    game.mouse(MIDDLE).step(1).screenshot().assert_at(200, 150, [0, 200, 0]);
    game.key("mouse_left", true).step(1).screenshot().assert_at(200, 150, [0, 0, 200]);
    game.mouse([5.0, 5.0]).key("mouse_left", false).step(1);
    game.screenshot().assert_at(200, 150, [200, 0, 0]);
    game.set("b", "button.disabled", json!(true)).step(1);
    game.screenshot().assert_at(200, 150, [90, 90, 90]);
}

#[test]
fn without_art_hover_is_lighter_and_pressed_is_darker_than_the_configs_colour() {
    let scene = launch(json!([button("b", [200, 150], json!({}))]));
    let mut game = scene.set("ui.color=[100, 100, 100]").start();
    let normal = game.screenshot();
    normal.assert_at(200, 150, [100, 100, 100]);
    normal.assert_at(150, 130, [0, 0, 0]);
    assert!(game.mouse(MIDDLE).step(1).screenshot().at(200, 150)[0] > 110);
    assert!(game.key("mouse_left", true).step(1).screenshot().at(200, 150)[0] < 90);
}

#[test]
fn insets_keep_the_border_of_a_stretched_picture() {
    let inside = |place| (4..16).contains(&place);
    let framed = |x, y| if inside(x) && inside(y) { [0, 0, 255, 255] } else { [255, 0, 0, 255] };
    let look = json!({ "look": { "image": "frame.png", "insets": [5, 5, 5, 5] } });
    let scene = launch(json!([button("b", [200, 150], look)]));
    let picture =
        scene.file("frame.png", Picture::from_fn(20, 20, framed).to_png()).start().screenshot();
    assert_eq!(picture.bounds(|color| color[2] > 128), Some([154, 134, 92, 32]));
}

#[test]
fn a_text_button_grows_with_its_text_and_keeps_it_centred() {
    let look = json!({ "color": [0, 0, 0, 0], "text_color": [255, 0, 0] });
    let bare = node("b", "button", json!({ "text": "HH", "look": look }));
    let mut game = start(json!([with(bare, json!({ "position": MIDDLE }))]));
    let short = bounds(&mut game, "b")[2];
    game.set("b", "button.text", json!("HHHHHHHH")).step(1);
    assert!(bounds(&mut game, "b")[2] > 2.5 * short);
    let [x, _, width, _] = game.screenshot().bounds(|color| color[0] > 128).unwrap();
    assert!((x + width / 2).abs_diff(200) <= 2 && width > 80, "{x} {width}");
}

#[test]
fn bad_properties_are_errors_that_name_the_file_and_the_key() {
    for (kind, properties, fragment) in [
        ("button", json!({ "hover_look": { "image": "gone.png" } }), "gone.png"),
        ("button", json!({ "font_size": -3 }), "font_size"),
        ("slider", json!({ "min": 2, "max": 1 }), "must be less than"),
        ("slider", json!({ "step": -1 }), "step"),
        ("text_field", json!({ "max_length": 0 }), "max_length"),
        ("menu", json!({ "layout": "grid", "columns": 0 }), "columns"),
        ("scroll_view", json!({ "inertia": -1 }), "inertia"),
        ("scroll_view", json!({ "bar_width": -1 }), "bar_width"),
        ("button", json!({ "pressed_scale": -1 }), "pressed_scale"),
        ("pin", json!({ "width_fraction": -1 }), "width_fraction"),
        ("menu_item", json!({ "grow": -1 }), "grow"),
        ("progress_bar", json!({ "min": 2 }), "must not be more than"),
        ("page_view", json!({ "duration": -1 }), "duration"),
        ("list", json!({ "row_size": 0 }), "row_size"),
        ("list", json!({ "count": 2, "selected": 2 }), "number of rows (2)"),
        ("list", json!({ "prefab": "gone.toml" }), "gone.toml"),
        ("drop_down", json!({ "selected": 0 }), "number of options (0)"),
        ("drop_down", json!({ "popup_look": { "image": "gone.png" } }), "gone.png"),
    ] {
        launch(json!([node("bad", kind, properties)]))
            .frames(1)
            .failed_with(&["scene.json:", fragment]);
    }
}

#[test]
fn the_text_shows_only_with_its_control() {
    let properties = json!({ "text": "HH", "enabled": false });
    let mut game = start(json!([button("b", [200, 150], properties)]));
    assert_eq!(game.screenshot().count(|color| color != [0; 3]), 0);
    assert!(heard(game.click(MIDDLE), "clicked").is_empty());

    let before = game.count("nodes");
    game.spawn("", button("other", [200, 50], json!({ "text": "HH" }))).step(1);
    assert!(game.screenshot().count(|color| color[0] > 200) > 50);
    assert_eq!(game.destroy("other").step(1).count("nodes"), before);
}

#[test]
fn looks_may_be_an_atlass_frames_and_the_text_in_a_font_of_its_own() {
    let atlas = "<?xml version='1.0'?><plist version='1.0'><dict><key>frames</key><dict>
        <key>up</key><dict><key>frame</key><string>{{0,0},{20,20}}</string></dict>
        <key>down</key><dict><key>frame</key><string>{{20,0},{20,20}}</string></dict>
        </dict><key>metadata</key><dict><key>format</key><integer>2</integer></dict></dict></plist>";
    let sheet =
        Picture::from_fn(40, 20, |x, _| if x < 20 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let font = "info face=\"blocks\" size=10
common lineHeight=10 base=10 scaleW=60 scaleH=30 pages=1
page id=0 file=\"glyphs.png\"
char id=65 x=0 y=0 width=10 height=10 xoffset=0 yoffset=0 xadvance=10 page=0
";
    let look = |frame| json!({ "frame": frame, "insets": [4, 4, 4, 4], "text_color": "#ffffff" });
    let properties = json!({
        "text": "AAA", "font": "art/blocks.fnt",
        "look": look("art/ui.plist#up"), "pressed_look": look("art/ui.plist#down"),
    });
    let mut game = launch(json!([button("play", [200, 150], properties)]))
        .file("art/ui.plist", atlas)
        .file("art/ui.png", sheet.to_png())
        .file("art/blocks.fnt", font)
        .file("art/glyphs.png", solid([0, 255, 0]))
        .start();
    let area = |picture: &Picture, color| picture.bounds(|found| found == color);
    let up = game.screenshot();
    assert_eq!(area(&up, [255, 0, 0]), Some([150, 130, 100, 40]));
    assert_eq!(area(&up, [0, 255, 0]), Some([185, 145, 30, 10]));
    let down = game.mouse(MIDDLE).key("mouse_left", true).step(1).screenshot();
    assert_eq!(area(&down, [0, 0, 255]), Some([150, 130, 100, 40]));
}

#[test]
fn a_pressed_button_is_drawn_scaled_about_its_centre_and_is_otherwise_unchanged() {
    let icon = json!({ "position": [10, 10], "size": [20, 10], "color": "#ff0000" });
    let icon = with(node("icon", "color_layer", json!({})), icon);
    let keys = json!({ "anchor": [0, 0], "scale": 2, "children": [icon] });
    let mut game =
        start(json!([with(button("b", [100, 110], json!({ "pressed_scale": 0.5 })), keys)]));
    let drawn = |game: &mut copra_testing::Session| {
        let picture = game.screenshot();
        [picture.bounds(|it| it[2] > 30), picture.bounds(|it| it[0] > 200)].map(Option::unwrap)
    };
    let at_rest = drawn(&mut game);
    let early = drawn(game.mouse([105.0, 150.0]).key("mouse_left", true).step(2))[0][2];
    assert!(100 < early && early < 200, "{early}");
    assert_eq!(drawn(game.step(10)), [[150, 130, 100, 40], [160, 140, 20, 10]]);
    assert_eq!(bounds(&mut game, "b"), [100.0, 110.0, 200.0, 80.0]);
    assert_eq!(drawn(&mut crate::saving::reloaded(&mut game)), at_rest);
    assert_eq!(heard(game.key("mouse_left", false).step(1), "clicked"), ["b"]);
    assert_eq!(drawn(game.mouse([5.0, 5.0]).step(10)), at_rest);
    assert_eq!(drawn(game.key("space", true).step(10))[1], [160, 140, 20, 10]);
    game.set("b", "active", json!(false)).set("b", "active", json!(true)).step(1);
    assert_eq!(drawn(&mut game)[1], at_rest[1]);
}

#[test]
fn a_sprite_on_a_pressed_buttons_own_node_is_scaled_too() {
    let components = json!([
        { "type": "sprite", "image": "red.png" },
        { "type": "button", "look": { "color": [0, 0, 0, 0] }, "pressed_scale": 0.5 },
    ]);
    let skinned = json!({
        "name": "b", "position": [200, 150], "size": [60, 30], "scale": 2, "components": components,
    });
    let mut game = launch(json!([skinned])).file("red.png", solid([255, 0, 0])).start();
    let drawn = |game: &mut copra_testing::Session| game.screenshot().bounds(|it| it[0] > 200);
    let at_rest = drawn(&mut game);
    // The picture shrinks away from under the pointer, and the click still counts.
    game.mouse([145.0, 150.0]).key("mouse_left", true).step(10).mouse([146.0, 150.0]);
    assert_eq!(drawn(game.step(10)), Some([170, 135, 60, 30]));
    game.request(&json!({ "type": "save", "node": "", "file": "saved.toml" }));
    let mut loaded = copra_testing::Launch::run(game.folder().join("saved.toml")).start();
    assert_eq!(drawn(&mut loaded), at_rest);
    assert_eq!(heard(game.key("mouse_left", false).step(1), "clicked"), ["b"]);
    assert_eq!(drawn(game.step(10)), at_rest);

    game.key("mouse_left", true).step(10).mouse([130.0, 150.0]).key("mouse_left", false);
    assert!(heard(game.step(10), "clicked").is_empty());
    game.mouse([200.0, 150.0]).key("mouse_left", true).step(10).set("b", "scale", json!(3));
    assert_eq!(game.key("mouse_left", false).step(10).number("b", "scale.x"), 3.0);
}
