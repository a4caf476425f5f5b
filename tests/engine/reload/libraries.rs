//! Swapping games and plugins.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

use copra_testing::{Launch, assert_near, copra_binary, json};

use super::{Edit, library, pet, pet_file, step_fails, watching};
use crate::{BLUE, GREEN, RED, assert_has, events, png};

#[test]
fn nodes_actions_timers_and_properties_outlive_the_code() {
    let mut game = pet().start();
    game.step(45).events();
    let (x, nodes) = (game.position("pet")[0], game.count("nodes"));
    assert!(game.screenshot().count(|color| color == RED) > 50);

    let log = game.save(&pet_file(), library("copra_game_pet"));
    let lost = ["pet.leash was removed", "pet.fleas was removed", "pet.name has another type"];
    assert_has(&log, &lost);
    assert_has(&log, &["\"collar\" was removed", "reloaded pet"]);
    let properties =
        ["steps", "speed", "name", "tricks"].map(|key| game.get("pet", &format!("pet.{key}")));
    assert_eq!(properties, [json!(46), json!(2.0), json!(""), json!(5)]);
    assert!(game.screenshot().count(|color| color == GREEN) > 50);

    game.key("a", true).step(20);
    assert_eq!((game.position("pet")[0], game.count("nodes")), (x + 40.0, nodes));
    assert_near(game.number("pet", "rotation"), 65.0, 1e-3);
    assert_eq!(game.get("pet", "pet.heard"), 1);
    assert_eq!(events(&mut game), ["key_down -", "bell pet"]);
    let home = game.game();
    assert_eq!([&home["starts"], &home["bells"], &home["reloads"], &home["pets"]], [1, 2, 1, 1]);
    game.finish().succeeded();
}

#[test]
fn a_library_that_fails_its_check_leaves_the_old_one_running() {
    let (mut game, whole) = (pet().start(), library("copra_game_pet"));
    let faulty = [
        (whole[..whole.len() / 3].to_vec(), "truncated"),
        (Vec::new(), "empty"),
        (library("script"), "no longer \"pet\""),
    ];
    for (content, why) in faulty {
        assert_has(&game.save_bad(&pet_file(), content), &[why, "the old version goes on"]);
        let x = game.position("pet")[0];
        assert_eq!(game.step(3).position("pet")[0], x + 3.0);
        assert!(game.shows_a_notice());
    }
    game.save(&pet_file(), whole);
    assert!(!game.shows_a_notice());
    game.finish().succeeded();
}

#[test]
fn a_panic_pauses_the_game_until_it_is_mended_and_no_event_is_lost() {
    let mut game = pet().start();
    game.set("pet", "pet.trips_at", json!(30));
    assert_has(&step_fails(&mut game, 60), &["before.rs:", "it tripped"]);
    assert_has(&step_fails(&mut game, 1), &["the game has failed"]);
    assert_eq!(game.game()["bells"], 0);
    game.key("a", true).save(&pet_file(), library("copra_game_pet"));
    game.step(5);
    assert_eq!((game.get("pet", "pet.steps"), game.get("pet", "pet.heard")), (json!(35), json!(0)));
    assert_eq!(game.game()["bells"], 1);
    game.finish().succeeded();
}

#[test]
fn without_a_window_a_failure_ends_the_run_even_under_watch() {
    pet().set("pet.fail_to_start=true").finish().failed_with(&["before.rs:", "would not get up"]);
}

#[test]
fn two_hundred_reloads_in_a_row() {
    let mut game = pet().file("portrait.png", png(4, 4, RED)).set("render.backend=noop").start();
    let versions = [library("copra_game_pet"), library("pet")];
    for version in versions.iter().cycle().take(200) {
        game.save(&pet_file(), version);
        game.step(1);
    }
    assert_eq!((game.get("pet", "pet.steps"), &game.game()["bells"]), (json!(201), &json!(6)));
    assert_eq!((game.count("components"), game.count("assets")), (1.0, 0.0));
    game.finish().succeeded();
}

fn greeter_file() -> String {
    format!("greeter/greeter{DLL_SUFFIX}")
}

fn greeters() -> Launch {
    let nodes = r#"{ name = "a", components = [{ type = "badge", note = "a.note" }, { type = "card", to = "you" }] },
        { name = "b", actions = [{ type = "shake", duration = 1, reach = 60 }] }"#;
    watching(nodes)
        .file("a.note", "one two three\nfour")
        .example_plugin("greeter")
        .example_plugin("caller")
}

#[test]
fn a_plugins_components_actions_loaders_and_interfaces_all_move_to_the_new_code() {
    let mut game = greeters().start();
    game.step(15).save(&greeter_file(), library("copra_plugin_greeter"));
    assert_eq!(game.screenshot().bounds(|color| color == BLUE), Some([0, 0, 40, 40]));
    assert_eq!(game.get("a", "badge.updates"), 16);
    assert_eq!(game.step(15).position("b"), [0.0, 30.0]);
    game.spawn("", json!({ "name": "c", "components": [{ "type": "card", "to": "all" }] }));
    assert_eq!(
        [game.get("a", "card.text"), game.get("c", "card.text")],
        ["Hello, you", "Howdy, all"]
    );
}

#[test]
fn a_plugin_that_refuses_the_config_is_not_swapped_in() {
    let mut game = greeters().set("greeter.word=Hi").start();
    assert_has(&game.save_bad(&greeter_file(), library("copra_plugin_greeter")), &["word"]);
    game.spawn("", json!({ "name": "c", "components": [{ "type": "card", "to": "all" }] }));
    assert_eq!(
        (game.get("c", "card.text"), game.step(2).get("a", "badge.updates")),
        (json!("Hi, all"), json!(3))
    );
}

#[test]
fn each_standard_plugin_is_swapped_without_a_trace_or_asks_for_a_restart() {
    let built = |id: &str| {
        let file = format!("{DLL_PREFIX}copra_plugin_{}{DLL_SUFFIX}", id.replace('-', "_"));
        (format!("own/{file}"), std::fs::read(copra_binary().with_file_name(file)).unwrap())
    };
    for (scene, ids) in
        [("tilemap", &["sprite", "image", "tilemap", "font"][..]), ("shapes", &["draw", "plist"])]
    {
        let launch = Launch::run("gallery").set(&format!("gallery.scene={scene}"));
        let all = ids.iter().chain(&["audio"]).map(|id| built(id));
        let launch = all.fold(launch, |launch, (file, content)| launch.file(&file, content));
        let mut game = launch.args(["--watch", "--plugins", "own"]).start();
        let before = game.step(20).screenshot();
        for (file, content) in ids.iter().map(|id| built(id)) {
            let log = game.save(&file, content);
            // An image that lands elsewhere in its sheet may be rounded differently.
            assert_eq!(
                (game.screenshot().differences(&before, 1), log.lines().count()),
                (0, 1),
                "{log}"
            );
        }
        let (file, content) = built("audio");
        assert_has(&game.save_bad(&file, content), &["restart"]);
        game.step(5);
    }
}
