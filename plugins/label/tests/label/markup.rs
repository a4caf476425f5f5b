use copra_testing::{Picture, Session, Value, assert_near, json};

use crate::bitmap::{boxes, with_boxes};
use crate::fonts::has_scanned;
use crate::{
    ask, assert_quiet, ink, lit, picture_with, queried, rewrite, scene, size, size_with, width_of,
};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];

fn plain_image([r, g, b]: [u8; 3]) -> Vec<u8> {
    Picture::from_fn(20, 40, |_, _| [r, g, b, 255]).to_png()
}

fn area_of(picture: &Picture, wanted: [u8; 3]) -> Option<[u32; 4]> {
    picture.bounds(|color| color == wanted)
}

fn clicked_links(game: &mut Session, point: [f64; 2]) -> Vec<Value> {
    game.events();
    let events = game.click(point).events().into_iter().filter(|it| it["name"] == "link_clicked");
    events.map(|it| json!([it["node"], it["data"]["url"]])).collect()
}

#[test]
fn a_tag_around_all_the_text_is_the_same_as_the_property() {
    let effects =
        "outline_width = 2, outline_color = '#0000ff', shadow_offset = [2, -2], wrap_width = 300";
    let mut game = scene(&format!("markup = true, {effects}")).start();
    for (open, close, keys) in [
        ("", "", "bold = false"),
        ("[b][i]", "[/i][/b]", "bold = true, italic = true"),
        (
            "[color=orange][font_size=48]",
            "[/font_size][/color]",
            "color = '#ffa500', font_size = 48",
        ),
    ] {
        let wanted = scene(&format!("text = 'Office שלום 日本 wraps here', {keys}, {effects}"))
            .start()
            .screenshot();
        let shown = picture_with(
            &mut game,
            "text",
            json!(format!("{open}Office שלום 日本 wraps here{close}")),
        );
        assert_eq!(shown.differences(&wanted, 8), 0, "{open}");
    }
}

#[test]
fn a_ligature_does_not_cross_a_tag_and_arabic_stays_joined() {
    let mut game = scene("text = ' [color=red]f[/color]i', markup = true, font_size = 100").start();
    for picture in
        [game.screenshot(), picture_with(&mut game, "text", json!("[color=red]f[/color]i"))]
    {
        assert!(area_of(&picture, RED).unwrap()[0] < area_of(&picture, [255; 3]).unwrap()[0]);
    }
    assert_eq!(width_of(&mut game, "سل[color=red]م[/color]"), width_of(&mut game, "سلم"));
}

#[test]
fn a_paragraph_of_very_many_spans_looks_as_a_short_one_does() {
    let mut game = scene("markup = true, wrap_width = 380").start();
    game.set("label", "size", json!([380, 170]));
    for first in ["", "א "] {
        let words = "[color=red]f[/color]i [b]בְּ[/b]רָא 😀 x[i]y[/i] ";
        let [short, long] = [7, 100].map(|count| {
            picture_with(&mut game, "text", json!(format!("{first}{}", words.repeat(count))))
        });
        let top =
            |all: &Picture| Vec::from_iter((0..400 * 64).map(|at| all.pixel(at % 400, at / 400)));
        assert!(top(&short) == top(&long) && short.count(lit) > 1000);
    }
}

#[test]
fn sizes_share_a_baseline_and_a_bitmap_font_takes_every_tag() {
    let text = r"A[font_size=24][color=#f00]B[/color][/font_size]\n[u][color=#0f0]  [/color][/u]";
    let mut game = boxes(&format!("markup = true, text = \"{text}\""));
    assert_eq!(size(&mut game, "label"), [30.0, 48.0]);
    let picture = game.screenshot();
    assert_eq!(area_of(&picture, [255; 3]), Some([21, 44, 8, 10]));
    assert_eq!(area_of(&picture, RED), Some([32, 44, 16, 20]));
    assert_eq!(area_of(&picture, GREEN), Some([20, 22, 8, 1]));
    let widths =
        ["A", "[b]A[/b]", "[i]A[/i]"].map(|it| ink(&picture_with(&mut game, "text", json!(it)))[2]);
    assert_eq!(widths, [8, 9, 10]);
}

#[test]
fn an_underline_shows_wherever_it_lies_between_rows_of_pixels() {
    let mut game =
        scene("markup = true, font_size = 24, text = '[u][color=#0f0]    [/color][/u]A'").start();
    game.set("label", "scale", json!([0.25, 0.25]));
    for tenths in 0..10 {
        game.set("label", "position", json!([20.0, 20.03 + f64::from(tenths) / 10.0]));
        let line = area_of(&game.step(1).screenshot(), GREEN);
        assert_eq!(line.map(|[.., height]| height), Some(1), "{tenths} tenths of a pixel up");
    }
}

#[test]
fn an_image_takes_room_in_its_line_and_is_reloaded() {
    let launch = queried("font = 'boxes.fnt', markup = true, text = 'A[img]a.png[/img]B'");
    let mut game = with_boxes(launch).file("a.png", plain_image(RED)).arg("--watch").start();
    assert_eq!(size(&mut game, "label"), [40.0, 40.0]);
    assert_eq!(area_of(&game.screenshot(), RED), Some([30, 20, 20, 40]));
    rewrite(&mut game, "a.png", &plain_image(GREEN));
    assert_eq!(area_of(&game.screenshot(), GREEN), Some([30, 20, 20, 40]));

    game.set("label", "label.font", json!(""));
    assert_eq!(
        size_with(&mut game, "text", json!("[img=30]a.png[/img][img height=10]a.png[/img]")),
        [35.0, 60.0]
    );
    game.set("label", "label.overflow", json!("clamp")).set("label", "size", json!([12, 30]));
    assert_eq!(area_of(&game.step(1).screenshot(), GREEN), Some([20, 20, 12, 30]));
    assert!(!has_scanned(&mut game));
}

#[test]
fn a_click_on_a_link_sends_an_event_and_the_rest_of_the_label_takes_no_click() {
    let text = "A[url=a[rb]b]BB BB[/url] [url]V[/url]";
    let mut game = boxes(&format!("markup = true, wrap_width = 34, text = '{text}'"));
    for point in [[35.0, 44.0], [25.0, 28.0]] {
        assert_eq!(clicked_links(&mut game, point), [json!(["label", "a]b"])]);
    }
    assert_eq!(clicked_links(&mut game, [50.0, 28.0]), [json!(["label", "V"])]);
    game.click([25.0, 44.0]);
    let events = game.events();
    assert!(
        events.iter().all(|it| it["node"] != "#link" || it["name"] == "pointer_leave"),
        "{events:?}"
    );
    assert!(
        game.drag([35.0, 44.0], [200.0, 44.0])
            .events()
            .iter()
            .all(|it| it["name"] != "link_clicked")
    );

    game.set("label", "label.visible_characters", json!(1)).step(1);
    assert!(clicked_links(&mut game, [35.0, 44.0]).is_empty());
    game.set("label", "label.visible_characters", json!(-1)).set(
        "label",
        "label.enabled",
        json!(false),
    );
    assert!(clicked_links(game.step(1), [35.0, 44.0]).is_empty());
    assert_eq!(
        clicked_links(game.set("label", "label.enabled", json!(true)).step(1), [35.0, 44.0]).len(),
        1
    );
}

#[test]
fn bad_markup_in_a_file_is_an_error_with_its_line() {
    for (text, cause) in [
        ("[colour=red]a[/colour]", "did you mean \"color\"?"),
        ("[img]gone.png[/img]", "gone.png: no such file"),
        ("[img]a/../../up.png[/img]", "outside the game's assets"),
    ] {
        scene(&format!("markup = true, text = '{text}'"))
            .frames(0)
            .failed_with(&["scene.toml:7", cause]);
    }
}

#[test]
fn bad_markup_in_a_running_game_shows_as_text_and_can_be_saved() {
    let wanted = size(&mut scene("text = '[x] 2'").start(), "label");
    let mut game = scene("markup = true").start();
    width_of(&mut game, "[x] 1");
    assert_eq!(size_with(&mut game, "text", json!("[x] 2")), wanted);
    assert_eq!(game.log().matches("bad markup").count(), 1, "{}", game.log());
    game.request(&json!({ "type": "save", "node": "", "file": "user://save.toml" }));
    game.change_scene("replace", "user://save.toml", Value::Null).step(2);
    assert_eq!(size(&mut game, "label"), wanted);
    game.finish().succeeded();
}

#[test]
fn escaped_text_looks_as_it_does_without_markup() {
    const NAME: &str = "[b]Eve[/b] [img]a.png[/img]";
    let mut game = queried(&format!("text = '{NAME}'")).start();
    let (wanted, escaped) = (game.screenshot(), ask(&mut game, "escape", json!(NAME)));
    assert_eq!(ask(&mut game, "strip", escaped.clone()), NAME);
    game.set("label", "label.text", escaped);
    assert_eq!(picture_with(&mut game, "markup", json!(true)).differences(&wanted, 0), 0);
    assert_quiet(&game);
}

#[test]
fn a_typewriter_reveals_the_words_where_they_will_be() {
    let keys = "font = 'boxes.fnt', markup = true, text = 'A[u]B[/u] BBB', wrap_width = 40, align = 'right'";
    let mut game = with_boxes(queried(&format!("{keys}, visible_characters = 0"))).start();
    assert_eq!(game.screenshot().bounds(lit), None);
    assert_eq!(ask(&mut game, "count", json!(null)), 6);
    let tween =
        json!({ "type": "tween", "property": "label.visible_characters", "to": 6, "duration": 1 });
    assert_eq!(ink(&game.run("label", tween).step(11).screenshot()), [31, 40, 8, 10]);
    assert_eq!(ink(&game.step(30).screenshot()), [21, 24, 29, 26]);
    assert_eq!(size(&mut game, "label"), [30.0, 32.0]);
    assert_eq!(ink(&picture_with(game.step(30), "visible_ratio", json!(0.34))), [31, 38, 19, 12]);

    game.set("label", "label.text", json!("e\u{301}\u{2068}👍🏽\u{2069}"));
    assert_eq!(ask(&mut game, "count", json!(null)), 2);
}

#[test]
fn the_marks_around_a_translated_argument_take_no_room() {
    let launch = scene("text = 'a 1 b', letter_spacing = 4").set("label.system_fonts=false");
    let mut game = launch.start();
    let wanted = game.screenshot();
    let width = size(&mut game, "label")[0];
    assert_near(width_of(&mut game, "a \u{2068}1\u{2069} b"), width, 0.01);
    assert_eq!(game.step(1).screenshot().differences(&wanted, 0), 0);
    assert_quiet(&game);
}
