use copra_testing::{Launch, Session, Value, json};

use crate::{REST, call, events, focus, launch, seen, start};

fn two_pads(launch: Launch) -> Session {
    let mut game = start(launch);
    game.connect_pad(1, "Red").connect_pad(2, "Blue").step(1);
    game
}

fn pads_of_players(game: &mut Session) -> Value {
    [1, 2].map(|player| call(game, "pad_of", json!({ "player": player }))).into_iter().collect()
}

#[test]
fn each_pad_plays_for_its_own_player_and_all_act_as_one_for_the_engine() {
    let mut game = two_pads(launch());
    let connected =
        [("Red", 1), ("Blue", 2)].map(|(name, n)| json!({ "pad": n, "name": name, "player": n }));
    assert_eq!(events(&mut game, "pad_connected"), connected);

    game.pad_key(2, "pad_south", true).pad_axes(1, [0.0, 1.0], [0.5, 0.0], [0.25, 0.0]);
    game.pad_axes(2, [-0.5, 0.0], REST, REST).step(1);
    assert_eq!(seen(&mut game, "down"), json!([true, false, true]));
    assert_eq!(seen(&mut game, "move")[2], json!([-0.5, 0.0]));
    let (now, axes) = (game.game(), json!([[0.0, 1.0], [0.5, 0.0], [0.25, 0.0]]));
    assert_eq!(now["pads"][0], json!({ "south": [false, false, false], "axes": axes }));
    assert_eq!(now["pads"][1]["south"], json!([true, true, false]));
    assert_eq!(now["merged"], json!({ "south": [true, true, false], "axes": axes }));
    assert_eq!(
        events(&mut game, "pad_pressed"),
        [json!({ "pad": 2, "player": 2, "key": "pad_south" })]
    );
}

#[test]
fn unplugging_releases_what_the_pad_held() {
    let mut game = two_pads(launch());
    game.pad_key(2, "pad_south", true).pad_axes(2, [1.0, 0.0], REST, REST).step(1);
    game.disconnect_pad(2).step(1);
    assert_eq!(seen(&mut game, "released"), json!([true, false, true]));
    let at_rest = json!({ "south": [false, false, true], "axes": [REST, REST, REST] });
    assert_eq!([&game.game()["pads"][1], &game.game()["merged"]], [&at_rest; 2]);
    assert_eq!(
        events(&mut game, "pad_disconnected"),
        [json!({ "pad": 2, "name": "Blue", "player": 2 })]
    );
}

#[test]
fn a_pad_that_comes_back_gets_its_player_back() {
    let mut game = two_pads(launch());
    game.disconnect_pad(1).disconnect_pad(2).connect_pad(5, "Blue").step(1);
    assert_eq!(pads_of_players(&mut game), json!([null, 5]));
    // Another pad can stand in, and one too many has no player.
    game.connect_pad(3, "Green").connect_pad(1, "Red").step(1);
    assert_eq!(pads_of_players(&mut game), json!([3, 5]));
    let red =
        json!({ "pad": 1, "name": "Red", "player": null, "style": "xbox", "can_rumble": true });
    assert_eq!(call(&mut game, "connected", json!({}))[0], red);
    assert_eq!(
        seen(game.pad_key(1, "pad_south", true).step(1), "down"),
        json!([true, false, false])
    );

    let mut game = start(launch());
    game.connect_pad(1, "Twin").connect_pad(2, "Twin").disconnect_pad(1).disconnect_pad(2);
    assert_eq!(pads_of_players(game.connect_pad(2, "Twin").step(1)), json!([null, 2]));

    let mut game = start(launch());
    game.connect_pad(1, "Red").disconnect_pad(1).connect_pad(2, "Blue").connect_pad(1, "Red");
    assert_eq!(pads_of_players(game.step(1)), json!([1, 2]));
}

#[test]
fn the_game_assigns_pads_and_the_press_that_joins_does_nothing_else() {
    let mut game = two_pads(launch().set("input.assign_pads=false"));
    assert_eq!(pads_of_players(&mut game), json!([null, null]));
    game.pad_key(2, "pad_south", true).step(1).events();
    call(&mut game, "assign", json!({ "pad": 2, "who": 1 }));
    assert_eq!(seen(&mut game, "pressed"), json!([false, false, false]));
    assert_eq!(seen(&mut game, "down"), json!([true, true, false]));
    game.disconnect_pad(2).connect_pad(2, "Blue").step(1);
    assert_eq!(pads_of_players(&mut game), json!([2, null]));

    game.events();
    call(&mut game, "assign", json!({ "pad": 1, "who": 1 }));
    let moves = [json!({ "pad": 2, "player": null }), json!({ "pad": 1, "player": 1 })];
    assert_eq!(events(&mut game, "pad_assigned"), moves);
    assert_eq!(call(&mut game, "assign", json!({ "pad": 9 }))["error"], "pad 9 is not connected");
}

#[test]
fn a_rumble_ends_with_its_time_the_focus_or_the_pad() {
    let mut game = two_pads(launch());
    call(&mut game, "rumble_player", json!({ "who": 2, "numbers": [3, 0.25, 0.5] }));
    assert_eq!([game.rumble(1), game.step(29).rumble(2)], [REST, [1.0, 0.25]]);
    assert_eq!(game.step(1).rumble(2), REST);

    let everyone = json!({ "numbers": [0.5, 0.5, 10] });
    call(&mut game, "rumble_player", everyone.clone());
    game.disconnect_pad(1).step(1);
    assert_eq!([game.rumble(1), game.rumble(2)], [REST, [0.5, 0.5]]);
    assert_eq!(focus(&mut game, false).rumble(2), REST);
    call(&mut game, "rumble_player", everyone);
    assert_eq!(game.rumble(2), REST);

    let endless = call(&mut game, "rumble", json!({ "pad": 2, "numbers": [1, 1, 1e9] }));
    assert!(endless["error"].as_str().unwrap().contains("from 0 to 60 seconds"), "{endless}");
}
