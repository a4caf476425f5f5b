//! The page's interface on a desktop. tests/web/replay.test.mjs has it in a browser.

use copra_testing::{Launch, json};

#[test]
fn a_desktop_has_no_page_and_answers_a_request_with_that() {
    let mut game = Launch::example("portal").start();
    let state = game.click([10.0, 10.0]).step(2).game();
    assert_eq!((&state["player"], &state["coins"]), (&json!(""), &json!(0)));
    let problem = state["problem"].as_str().unwrap();
    assert!(problem.starts_with("portal.showAdvert: the game is not running in a web page"));
}

#[test]
fn a_replay_gives_the_recorded_answers_and_messages_on_their_frames() {
    let recording = [
        json!({ "format": 1 }),
        json!({ "frame": 0, "outside": {
            "page.exists": [{ "value": true }],
            "page.has.portal": [{ "value": true }],
            "page.call.portal.signIn": [{ "value": "Ada" }],
        } }),
        json!({ "frame": 3, "outside": { "page.message": [{ "value": { "name": "advert_began" } }] } }),
        json!({ "frame": 9, "outside": { "page.answer": [{ "value": { "request": 1, "value": true } }] } }),
    ];
    let launch = Launch::example("portal").args(["--replay", "a.jsonl"]);
    let mut game = launch.file("a.jsonl", recording.map(|it| format!("{it}\n")).concat()).start();
    let mut after = |frames| {
        let state = game.step(frames).game();
        json!([state["player"], state["is_showing_advert"], state["coins"]])
    };
    assert_eq!(after(2), json!(["Ada", false, 0]));
    assert_eq!(after(1), json!(["Ada", true, 0]));
    assert_eq!(after(6), json!(["Ada", false, 1]));
}

#[test]
fn a_recorded_exception_is_an_error_that_names_the_function() {
    let outside = json!({
        "page.exists": [{ "value": true }],
        "page.has.portal": [{ "value": true }],
        "page.call.portal.signIn": [{ "error": "blocked" }],
    });
    let recording = format!("{{\"format\": 1}}\n{}", json!({ "frame": 0, "outside": outside }));
    let launch = Launch::example("portal").file("a.jsonl", recording).args(["--replay", "a.jsonl"]);
    launch.finish().failed_with(&["portal.signIn: blocked"]);
}
