//! The Timeline panel.

use copra_testing::{Value, json};

use crate::harness::Driver;

const SCENE: &str = r#"format = 1

[[nodes]]
name = "title"
children = [{ name = "logo", position = [400, 0], size = [80, 80], components = [{ type = "color_layer" }] }]

[[nodes.components]]
type = "timeline"
clip = "intro"

[nodes.components.clips.intro]
events = [{ time = 0.4, name = "thud" }]

[[nodes.components.clips.intro.tracks]]
node = "logo"
property = "position.y"
keys = [{ time = 0, value = 400 }, { time = 1, value = 200 }] # It falls.
"#;

fn editor(scene: &str, node: &str) -> Driver {
    let mut editor = Driver::scene(scene);
    editor.command("Show Timeline").select(&[node]);
    editor
}

/// The point of the ruler that is above a time, as the keys at 0 and 1 tell.
fn ruler_at(editor: &mut Driver, time: f64) -> [f64; 2] {
    let [start, second] =
        ["0", "1"].map(|it| editor.centre(&format!("logo position.y at {it}"))[0]);
    [start + (second - start) * time, editor.centre("Playhead")[1]]
}

fn white_rows(editor: &mut Driver) -> [u32; 2] {
    let [left, top, width, height] = editor.rect("Scene").map(|it| it as u32);
    let picture = editor.picture();
    let is_white =
        |&y: &u32| (left..left + width).filter(|&x| picture.pixel(x, y) == [255; 3]).count() > 30;
    let rows: Vec<_> = (top..top + height).filter(is_white).collect();
    [rows[0], rows[rows.len() - 1]]
}

fn tracks(editor: &mut Driver, node: &str, clip: &str) -> Value {
    editor.get(node, &format!("timeline.clips.{clip}.tracks"))
}

#[test]
fn scrubbing_shows_the_moment_and_leaves_the_file_alone() {
    let mut editor = editor(SCENE, "title");
    let still = white_rows(&mut editor);
    let [start, middle, end] = [0.0, 0.5, 1.0].map(|time| {
        let point = ruler_at(&mut editor, time);
        white_rows(editor.click_at(point))[0]
    });
    assert!(start < end && end < still[0] && middle.abs_diff((start + end) / 2) <= 1);
    assert_eq!(white_rows(editor.click("Stop Clip")), still);
    assert_eq!(editor.text(), SCENE);
}

#[test]
fn keys_are_moved_eased_and_deleted_in_their_line() {
    let mut editor = editor(SCENE, "logo");
    let (from, to) = (editor.centre("logo position.y at 1"), ruler_at(&mut editor, 1.5)[0]);
    editor
        .drag_between(from, [to, from[1]])
        .click("Timeline/Easing")
        .type_text("bounce_out")
        .press("enter");
    let moved = SCENE.replace("1, value = 200", "1.5, value = 200, easing = \"bounce_out\"");
    assert_eq!(editor.shot("timeline").text(), moved);
    editor.click("Events at 0.4").fill("Timeline/Name", "land");
    assert_eq!(editor.text(), moved.replace("thud", "land"));
    editor.click("Events at 0.4").press("delete");
    assert!(!editor.text().contains("events"));
}

#[test]
fn recording_turns_edits_into_keys() {
    let mut editor = editor(SCENE, "logo");
    let point = ruler_at(&mut editor, 0.5);
    editor.click_at(point).click("Record Keys");
    assert_eq!(editor.value("Inspector/Position Y"), 300.0);
    editor
        .fill("Inspector/Position Y", "50")
        .fill("Inspector/Rotation", "45")
        .shot("timeline_recording");
    let tracks = tracks(editor.fill("Inspector/Position X", "7"), "title", "intro");
    assert_eq!(tracks[2]["property"], "position.x");
    assert_eq!(tracks[0]["keys"][1], json!({ "time": 0.5, "value": 50 }));
    assert_eq!(tracks[1]["keys"], json!([{ "time": 0, "value": 0 }, { "time": 0.5, "value": 45 }]));
    editor.click("Stop Clip");
    assert_eq!(
        (editor.get("logo", "rotation"), editor.get("logo", "position")),
        (json!(0), json!([400, 0]))
    );
}

#[test]
fn a_node_gets_a_timeline_a_track_and_another_clip() {
    let mut editor = editor("format = 1\n\n[[nodes]]\nname = \"a\"\n", "a");
    editor.click("Add Timeline").click("Add Track").type_text("opacity").press("enter");
    assert_eq!(
        tracks(&mut editor, "a", "main"),
        json!([{ "property": "opacity", "keys": [{ "time": 0, "value": 255 }] }])
    );
    editor.click("New Clip").fill("Clip Name", "idle").click("Autoplay").shot("timeline_clip");
    assert_eq!(editor.get("a", "timeline.clip"), "idle");
    assert_eq!(editor.request(json!({ "type": "problems" })), json!([]));
}

#[test]
fn a_box_of_keys_is_pasted_at_the_playhead_and_the_clip_plays() {
    let mut editor = editor(SCENE, "logo");
    let (start, end) = (editor.centre("logo position.y at 0"), ruler_at(&mut editor, 1.5));
    editor.drag_between([end[0], start[1] + 20.0], [start[0] - 8.0, start[1]]).press("ctrl+c");
    editor.click_at(end).press("ctrl+v");
    let keys = tracks(&mut editor, "title", "intro")[0]["keys"].take();
    assert_eq!((&keys[2], &keys[3]["time"]), (&json!({ "time": 1.5, "value": 400 }), &json!(2.5)));
    editor.click("Play Clip").session.step(70);
    assert_eq!(editor.settle().value("Playhead"), 2.5);
    assert!(editor.has("Play Clip"));
}
