use copra_testing::{Launch, Picture, Session, Value, assert_near, json};

use crate::{events_at, example, launch};

const FILES: [&str; 4] = ["ship.png", "stars.png", "c.png", "d.png"];

fn with_pictures(launch: Launch) -> Launch {
    let png = Picture::from_fn(4, 4, |_, _| [255; 4]).to_png();
    FILES.iter().fold(launch, |launch, name| launch.file(name, &png))
}

/// A loading screen for the four pictures, whose green bar runs from x = 20 to x = 180.
fn screen(properties: Value) -> Launch {
    let mut screen =
        json!({ "type": "loading_screen", "files": FILES, "text": "", "bar_color": [0, 255, 0] });
    screen.as_object_mut().unwrap().extend(properties.as_object().unwrap().clone());
    let node =
        json!({ "name": "bar", "position": [100, 20], "size": [160, 10], "components": [screen] });
    with_pictures(launch(json!([node])))
}

fn progress(game: &mut Session) -> f64 {
    game.number("bar", "loading_screen.progress")
}

#[test]
fn the_bar_grows_with_the_files_and_then_events_are_sent_once() {
    let mut game = screen(json!({ "event": "ready" })).start();
    game.step_until(9, |game| progress(game) == 0.5);
    assert_eq!(game.screenshot().bounds(|color| color[1] == 255), Some([20, 15, 80, 10]));
    assert!(events_at(&mut game, "bar").is_empty());
    assert_eq!(events_at(game.step(20), "bar"), ["loading_finished", "ready"]);
    assert_eq!(progress(&mut game), 1.0);
}

#[test]
fn the_files_stay_loaded_for_the_run_or_for_the_next_scene() {
    let textures = |keep: &str| {
        let mut game = screen(json!({ "scene": "next.toml", "keep": keep })).start();
        game.step_until(20, |game| game.has("next"));
        let during = game.step(2).count("textures");
        game.change_scene("replace", "next.toml", Value::Null).step(3);
        during - game.count("textures")
    };
    assert_eq!([textures("run"), textures("scene")], [0.0, 4.0]);
}

#[test]
fn loading_the_same_files_again_adds_nothing() {
    let mut game = screen(json!({ "scene": "next.toml" })).start();
    let counts = [(); 3].map(|()| {
        game.change_scene("replace", "scene.json", Value::Null).step(20);
        ["assets", "textures", "nodes"].map(|name| game.count(name))
    });
    assert!(counts[0][1] >= 4.0 && counts[0] == counts[2], "{counts:?}");
}

#[test]
fn it_shows_for_at_least_min_duration() {
    let mut game =
        screen(json!({ "scene": "next.toml", "min_duration": 0.5, "files": [] })).start();
    assert_eq!(game.step_until(99, |game| game.has("next")), 32);
}

#[test]
fn a_failure_is_shown_logged_and_sent_with_the_files_name_and_who_asked() {
    for (properties, file) in [
        (json!({ "files": ["ship.png", "gone.png"], "scene": "next.toml" }), "gone.png"),
        (json!({ "files": ["broken.png"], "scene": "next.toml" }), "broken.png"),
        (json!({ "scene": "nowhere.toml" }), "nowhere.toml"),
    ] {
        let mut game = screen(properties).file("broken.png", "no picture").start();
        let events = game.step(20).events();
        let sent: Vec<_> = events.iter().filter(|event| event["node"] == "bar").collect();
        assert!(sent.len() == 1 && sent[0]["name"] == "loading_failed", "{sent:?}");
        let message = sent[0]["data"]["message"].as_str().unwrap();
        assert!(message.contains(file) && message.contains("loading screen \"bar\""), "{message}");
        assert_eq!(game.get("#text", "label.text"), message);
        assert!(
            game.screenshot().bounds(|color| color[2] > 60).is_some_and(|[.., tall]| tall > 15)
        );
        game.finish().failed_with(&[message]);
    }
}

#[test]
fn the_ready_made_scene_works_from_code_while_paused() {
    let mut game = with_pictures(example()).start();
    game.emit("", "pause", Value::Null).emit("", "load", Value::Null).step(1);
    assert_eq!(game.get("#text", "label.text"), "Loading");
    assert_near(game.center("#text")[0], 100.0, 1e-3);
    game.step(30).screenshot().assert_at(100, 50, crate::BLUE);

    let mut game = example().start();
    let news = game.emit("", "load", Value::Null).step(10).game()["news"].to_string();
    assert!(news.contains("ship.png") && news.contains("the loading screen"), "{news}");
}

#[test]
fn it_waits_while_its_node_is_paused_and_tries_again_when_given_files() {
    let mut game = screen(json!({ "files": ["gone.png"] })).start();
    assert_eq!(events_at(game.step(5), "bar"), ["loading_failed"]);
    game.set("bar", "paused", json!(true)).set("bar", "loading_screen.files", json!(FILES));
    assert_eq!(progress(game.step(9)), 0.0);
    assert!(!game.has("#text"));
    game.set("bar", "paused", json!(false)).step(9);
    assert_eq!(events_at(&mut game, "bar"), ["loading_finished"]);
}

#[test]
fn one_that_has_finished_does_not_say_so_again_after_saving_and_loading() {
    let mut game = screen(json!({})).start();
    assert_eq!(events_at(game.step(9), "bar"), ["loading_finished"]);
    game.request(&json!({ "type": "save", "node": "", "file": "saved.toml" }));
    game.change_scene("replace", "saved.toml", Value::Null);
    assert!(events_at(game.step(9), "bar").is_empty());
}
