use copra_testing::{Value, assert_near, json};

use crate::{GREEN, RED, atlas_of, hero, inspect, scene, sheet, with, xml};

fn format_2(sheet: &str, animation: Value) -> String {
    let properties = json!({ "format": 2, "spritesheets": [sheet] });
    xml(&json!({ "animations": { "blink": animation }, "properties": properties }))
}

fn blink() -> Value {
    let frames = json!([{ "spriteframe": "red", "delayUnits": 1 }, { "spriteframe": "green", "delayUnits": "3" }]);
    json!({ "delayPerUnit": 0.25, "loops": 2, "restoreOriginalFrame": true, "frames": frames })
}

fn colours() -> String {
    xml(&atlas_of(&[
        ("red", "{{0,0},{8,8}}"),
        ("green", "{{20,0},{8,8}}"),
        ("idle", "{{0,0},{2,2}}"),
    ]))
}

fn playing(frame: &str) -> Value {
    json!([with(hero(frame), json!({ "actions": [{ "type": "animate", "animation": "blink" }] }))])
}

#[test]
fn format_1_loads_without_an_atlas_and_plays_with_one() {
    let file =
        xml(&json!({ "animations": { "blink": { "delay": 0.5, "frames": ["red", "green"] } } }));
    let facts = inspect(&file).succeeded().json();
    assert_eq!(facts["kind"], "animations");
    assert_eq!(facts["animations"]["blink"]["frame_count"], 2);
    assert_near(facts["animations"]["blink"]["duration"].as_f64().unwrap(), 1.0, 1e-9);

    let run = scene(&["moves.plist", "sheet.plist"], playing("idle")).file("moves.plist", file);
    let mut game = run.file("sheet.plist", colours()).file("sheet.png", sheet()).start();
    game.step(28).screenshot().assert_at(4, 4, RED);
    game.step(4).screenshot().assert_at(4, 4, GREEN);
}

#[test]
fn format_2_brings_its_sheets_and_keeps_its_delays_loops_and_restoring() {
    let mut game = scene(&["other.plist", "art/moves.plist"], playing("idle"))
        .file("art/moves.plist", format_2("sheets\\colours.plist", blink()))
        .file("art/sheets/colours.plist", colours())
        .file("art/sheets/sheet.png", sheet())
        .file("other.plist", xml(&atlas_of(&[("red", "{{20,0},{8,8}}")])))
        .file("sheet.png", sheet())
        .start();
    for (frames, colour) in [(13, RED), (4, GREEN), (41, GREEN), (4, RED), (56, GREEN)] {
        game.step(frames).screenshot().assert_at(4, 4, colour);
    }
    assert_eq!(game.step(4).get("hero", "sprite.frame"), "idle");
}

#[test]
fn a_sheet_may_be_named_from_the_top_of_the_assets() {
    let run = scene(&["art/moves.plist"], playing("idle"))
        .file("art/moves.plist", format_2("art/colours.plist", blink()))
        .file("art/colours.plist", colours());
    run.file("art/sheet.png", sheet()).start().screenshot().assert_at(4, 4, RED);
}

#[test]
fn a_wrong_file_is_refused_with_the_cause() {
    let backwards = with(blink(), json!({ "delayPerUnit": -1 }));
    for (content, cause) in [
        (format_2("absent.plist", blink()), "absent.plist"),
        (format_2("sheet.plist", blink()), "not an atlas"),
        (format_2("absent.plist", backwards), "animation \"blink\": delayPerUnit: expected 0 or"),
        (xml(&json!({ "animations": {}, "properties": { "format": 3 } })), "format 3"),
    ] {
        inspect(content).failed_with(&["sheet.plist", cause]);
    }
}

#[test]
fn a_notification_is_sent_each_time_that_its_frame_is_reached_or_passed() {
    let note = json!({ "damage": 12, "sound": "007", "last": true });
    let mut animation = blink();
    animation["frames"][0]["notification"] = json!({});
    animation["frames"][1]["notification"] = note.clone();
    for (fps, frames) in [("8", [2, 10]), ("1", [1, 2])] {
        let run = scene(&["moves.plist"], playing("idle")).args(["--fps", fps]);
        let run = run.file("moves.plist", format_2("sheet.plist", animation.clone()));
        let mut game = run.file("sheet.plist", colours()).file("sheet.png", sheet()).start();
        let mut events = game.step(30).events();
        events.retain(|event| event["name"] == "animation_notification");
        assert_eq!(events.iter().map(|event| &event["frame"]).collect::<Vec<_>>(), frames);
        assert_eq!(events[1]["node"], "hero");
        let wanted = json!({ "animation": "blink", "index": 1, "notification": note });
        assert_eq!(events[1]["data"], wanted);
    }
}
