//! The config's layers and errors.

use copra_testing::{Launch, example_library};

use crate::scene;

fn size(launch: Launch) -> [u32; 2] {
    launch.start().screenshot().size()
}

#[test]
fn each_layer_wins_over_the_one_before() {
    let library = std::fs::read(example_library("script")).unwrap();
    let name = format!("games/script{}", std::env::consts::DLL_SUFFIX);
    let game = || Launch::run(&name).file(&name, &library).file("games/script/assets/.keep", "");
    let design = |side: u32| format!("[display]\ndesign_size = [{side}, {side}]");
    let own = || game().file("games/script/config.toml", design(10));
    let given = || own().file("mine.toml", design(20)).args(["--config", "mine.toml"]);
    assert_eq!([size(game()), size(own()), size(given())], [[800, 450], [10, 10], [20, 20]]);
    assert_eq!(size(given().set("display.design_size=[30, 30]")), [30, 30]);
}

#[test]
fn only_a_bare_run_reads_the_working_directorys_config() {
    let config = "[game]\nscene = 'a.toml'\n[plugins]\nfolders = ['trap']";
    let here = |launch: Launch| {
        launch
            .file("config.toml", config)
            .file("a.toml", scene(""))
            .file("trap/a.so", "")
            .file("trap/a.dll", "")
            .file("trap/a.dylib", "")
    };
    assert!(
        here(Launch::command(["run", "--headless"]))
            .frames(0)
            .succeeded()
            .stderr
            .contains("the file is empty")
    );
    for launch in [
        Launch::run("a.toml").args(["--frames", "0"]),
        Launch::command(["inspect", "a.toml"]),
        Launch::command(["plugins"]),
    ] {
        assert_eq!(here(launch).finish().succeeded().stderr, "");
    }
    Launch::command(["run"]).finish().failed_with(&["nothing to run"]);
}

#[test]
fn a_fault_is_given_with_its_file_line_and_cause() {
    for (text, cause) in [
        ("[window]\nvsinc = true", "no key \"vsinc\" (did you mean \"vsync\"?)"),
        ("\n[windo]", "(did you mean \"window\"?)"),
        ("[window]\nfullscreen = 'yes'", "fullscreen: expected true or false"),
        ("[window]\nsize = [0, 5]", "size: each side must be from 1"),
        ("[log]\nlevel = 'loud'", "there are: debug, error, info, warn"),
        ("[greeter]\nwrd = 'Hi'", "no greeter key \"wrd\" (did you mean \"word\"?)"),
        ("\nformat = 2", "format 2 is from a newer Copra"),
    ] {
        let launch = Launch::scene(&scene(""))
            .example_plugin("greeter")
            .file("c.toml", text)
            .args(["--config", "c.toml"]);
        launch.frames(0).failed_with(&["error: c.toml:2: ", cause]);
    }
}

#[test]
fn set_takes_toml_or_a_bare_word_which_stays_text() {
    let greeting = |word: &str| {
        let launch =
            Launch::scene(&scene("{ name = 'a', components = [{ type = 'card', to = 'x' }] }"));
        launch
            .example_plugin("greeter")
            .example_plugin("caller")
            .set(&format!("greeter.word={word}"))
            .start()
            .get("a", "card.text")
    };
    assert_eq!(
        ["Good day", "'12'", "1\nlog = 2"].map(greeting),
        ["Good day, x", "12, x", "1\nlog = 2, x"]
    );
    let set = |assignment| Launch::scene(&scene("")).set(assignment).frames(0);
    set("window.vsync=maybe").failed_with(&["--set window.vsync: vsync: expected true or false"]);
    set("plugins.disable=[audio]").failed_with(&["needs quotes"]);
    set("window").failed_with(&["expected KEY=VALUE"]);
}

#[test]
fn the_log_level_silences_what_is_below_it() {
    let log = |level: &str| {
        Launch::scene(&scene(""))
            .set("plugins.disable=['none']")
            .set(&format!("log.level={level}"))
            .frames(0)
            .stderr
    };
    assert!(
        log("warn").starts_with("warning: ")
            && log("error").is_empty()
            && log("debug").contains("debug: GPU")
    );
}

#[test]
fn the_repositorys_config_runs_the_shooter() {
    Launch::command(["run", "--headless", "--config"])
        .arg(crate::repository().join("config.toml"))
        .frames(2)
        .succeeded();
}
