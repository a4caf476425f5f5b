//! The way through the screens by each kind of input, and what is kept between runs.

use copra_testing::{Launch, Session, assert_near, json};

use crate::script::{SECOND, Script, launch, playing, relaunch, title};

fn first_row(game: &mut Session) -> [String; 2] {
    [game.text("row_1/pilot"), game.text("row_1/points")]
}

#[test]
fn a_high_score_is_there_after_a_restart() {
    let mut game = playing(launch());
    game.lose("up");
    let score = game.score();
    assert!(score > 0.0);
    assert_eq!(game.number("arena", "arena.lives.0"), 0.0);
    assert_eq!(game.text("final_score"), score.to_string());
    game.input(json!({ "type": "text", "text": "Acer" })).taps(&["backspace", "enter"]);
    let entry = ["Ace".to_owned(), score.to_string()];
    assert_eq!(first_row(game.arrive_at("table")), entry);
    game.tap("escape").arrive_at("title").taps(&["down", "right", "right"]).key("enter", true);
    game.step(1).key("enter", false);
    let ended = game.try_request(&json!({ "type": "step", "frames": 5 }));
    assert_eq!(ended, Err("the game has quit".to_owned()));
    let first_run = game.finish().succeeded();
    assert_eq!(first_run.stderr, "");

    let mut game = title(relaunch(&first_run));
    assert_eq!(game.text("best"), format!("Best {score:06}"));
    assert_eq!(first_row(game.taps(&["down", "enter"]).arrive_at("table")), entry);
    assert!(!game.has("row_2"));
}

#[test]
fn a_score_that_earns_no_place_asks_for_no_name() {
    let mut game = playing(launch());
    game.emit("arena", "game_over", json!({ "score": 0 })).arrive_at("game_over");
    assert_eq!(game.get("high_score", "visible"), false);
    game.tap("enter").arrive_at("table");
    assert!(!game.has("row_1"));
}

#[test]
fn a_gamepad_alone_gets_through_every_screen() {
    let mut game = title(launch());
    game.taps(&["pad_down", "pad_right", "pad_south"]).arrive_at("settings");
    game.taps(&["pad_down", "pad_left"]);
    assert_near(game.number("effects", "slider.value"), 0.7, 0.001);
    game.tap("pad_east").arrive_at("title").tap("pad_start").arrive_at("pause");

    game.tap("pad_start");
    assert_eq!(game.get("battle", "paused"), true);
    game.tap("pad_south");
    assert_eq!(game.get("battle", "paused"), false);

    let score = game.lose("pad_up").score();
    game.tap("pad_south").arrive_at("table");
    assert_eq!(first_row(&mut game), ["Pilot".to_owned(), score.to_string()]);
    game.tap("pad_south").arrive_at("title");
}

#[test]
fn a_pointer_alone_gets_through_every_screen() {
    let mut game = title(launch());
    game.click_on("play").arrive_at("pause").click_on("pause");
    let ship = game.position("ship");
    game.click_on("options").arrive_at("settings").click_on("music");
    assert_near(game.number("music", "slider.value"), 0.5, 0.001);
    game.click_on("back").arrive_at("pause_menu");
    assert_eq!(game.position("ship"), ship, "the game waits beneath the options");

    game.click_on("resume");
    game.step_until(120 * SECOND, |game| game.mouse([270.0, 480.0]).has("game_over"));
    game.step(SECOND).click_on("continue").arrive_at("row_1");
    game.click_on("back").arrive_at("title");
}

#[test]
fn games_that_are_given_up_leave_nothing_behind() {
    let mut game = title(launch());
    let mut counts = Vec::new();
    for _ in 0..3 {
        game.tap("enter").arrive_at("pause").step(3 * SECOND).tap("escape");
        game.click_on("give_up").arrive_at("title").click_on("scores").arrive_at("table");
        counts.push(["nodes", "components", "actions", "assets"].map(|name| game.count(name)));
        game.click_on("back").arrive_at("title");
    }
    assert_eq!(counts, [counts[0]; 3]);
}

/// The loudest sample of a run that presses Play and waits.
fn loudest(launch: Launch) -> u16 {
    let mut game = title(launch.args(["--audio-out", "mix.wav"]));
    game.tap("enter").step(3 * SECOND);
    let run = game.finish().succeeded();
    let wav = std::fs::read(run.folder.path().join("mix.wav")).expect("the mix");
    let samples = wav[44..].as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes));
    samples.map(i16::unsigned_abs).max().expect("samples")
}

#[test]
fn options_are_remembered_and_heard() {
    let with_options = |keys: &[&str]| {
        let mut game = title(launch());
        game.taps(&["down", "right", "enter"]).arrive_at("settings").taps(keys);
        game.finish().succeeded()
    };
    let mute = ["left"; 10];
    let no_music = with_options(&[&mute[..], &["down", "right", "down", "enter"]].concat());
    let no_effects = with_options(&[&["down"], &mute[..]].concat());
    let silent = with_options(&[&mute[..], &["down"], &mute].concat());

    let mut game = title(relaunch(&no_music));
    game.click_on("options").arrive_at("settings");
    assert_near(game.number("music", "slider.value"), 0.0, 0.001);
    assert_near(game.number("effects", "slider.value"), 0.9, 0.001);
    assert_eq!(game.get("fullscreen", "toggle.on"), true);
    game.input(json!({ "type": "fullscreen", "on": false })).step(1);
    assert_eq!(game.get("fullscreen", "toggle.on"), false, "the player has left it by Escape");
    game.finish().succeeded();

    let heard_but_not_clipped = 2000..32_000;
    assert!(heard_but_not_clipped.contains(&loudest(relaunch(&no_music))));
    assert!(heard_but_not_clipped.contains(&loudest(relaunch(&no_effects))));
    assert_eq!(loudest(relaunch(&silent)), 0);
}

#[test]
fn a_replay_has_the_saved_data_of_its_recording_and_writes_none() {
    let mut game = playing(launch());
    let score = game.lose("up").score();
    game.tap("enter").arrive_at("table");
    let saved = game.finish().succeeded();

    let mut game = playing(relaunch(&saved).args(["--record", "run.jsonl"]));
    game.lose("up").tap("enter").arrive_at("table");
    let recording = game.finish().succeeded();
    let replay =
        Launch::run("shooter").arg("--replay").arg(recording.folder.path().join("run.jsonl"));
    let mut game = replay.set("render.backend=noop").start();
    assert_eq!(game.arrive_at("title").text("best"), format!("Best {score:06}"));
    game.step_until(200 * SECOND, |game| game.has("row_2"));
    assert!(!game.finish().succeeded().folder.path().join("data").exists());
}
