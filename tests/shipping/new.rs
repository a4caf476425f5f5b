//! What `copra new` makes of names and folders, and the command line's help.

use std::fs;

use copra_testing::Launch;

use crate::assert_has;

fn new(arguments: &[&str]) -> Launch {
    Launch::command(["new"]).args(arguments)
}

#[test]
fn names_become_ids() {
    let cases: [(&[&str], &str, &str); 5] = [
        (&["My Game!"], "My Game!", "copra-game-my-game"),
        (&["a/b/9_lives/"], "a/b/9_lives", "copra-game-9-lives"),
        (&["игра", "--name", "Igra"], "игра", "copra-game-igra"),
        (&["camera"], "camera", "copra-game-camera"),
        (&["--", "-x"], "-x", "copra-game-x"),
    ];
    for (arguments, folder, package) in cases {
        let made = new(arguments).finish().succeeded();
        let manifest = fs::read_to_string(made.folder.path().join(folder).join("Cargo.toml"));
        assert_has(&manifest.unwrap(), &[&format!("name = \"{package}\"")]);
    }
    let quoted = if cfg!(windows) { "\"it's\"" } else { r"'it'\''s'" };
    let advice = format!("copra run {quoted} --watch");
    assert_has(&new(&["it's"]).finish().succeeded().stdout, &[&advice]);
}

#[test]
fn a_name_that_cannot_work_is_refused_and_nothing_is_made() {
    let long = "a".repeat(49);
    let cases: [(&[&str], &str); 11] = [
        (&["игра"], "--name"),
        (&["+++"], "--name"),
        (&[&long], "up to 48"),
        (&["sprite"], "taken by the installed plugin \"sprite\""),
        (&["Physics_Arcade", "--plugin", "physics"], "\"physics-arcade\""),
        (&["rapier", "--plugin", "physics"], "\"physics-rapier\""),
        (&["camera", "--plugin", "component"], "\"effects\""),
        (&["png", "--plugin", "loader"], "loads already"),
        (&["json", "--plugin", "loader"], "loads already"),
        (&["color", "--plugin", "component"], "a key of nodes"),
        (&[if cfg!(windows) { "a\"b" } else { "a:b" }], "cargo cannot build"),
    ];
    for (arguments, message) in cases {
        let refused = new(arguments).finish();
        refused.failed_with(&[message]);
        assert_eq!(refused.folder.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
#[cfg(unix)]
fn a_folder_with_a_backslash_is_refused_by_name() {
    for folder in [r"a\b", r"a\b/pong"] {
        let refused = new(&[folder]).finish();
        refused.failed_with(&[r"a\b: the name has a backslash"]);
        assert_eq!(refused.folder.path().read_dir().unwrap().count(), 0);
    }
    let run = Launch::run(r"a\b/c.toml").file(r"a\b/c.toml", "format = 1").frames(0);
    run.failed_with(&[r"a\b: the name has a backslash"]);
    let built = Launch::run(r"a\b").file(r"a\b/Cargo.toml", "").frames(0);
    built.failed_with(&[r"a\b: the name has a backslash"]);
    Launch::run(r"a\c.toml").file("a/c.toml", "format = 1").frames(0).succeeded();
}

#[test]
fn two_games_of_one_name_have_storage_ids_of_their_own() {
    let [first, second] = [(); 2].map(|()| {
        let made = new(&["pong"]).finish().succeeded();
        let config = fs::read_to_string(made.folder.path().join("pong/config.toml")).unwrap();
        let id = config.lines().find_map(|line| line.strip_prefix("storage_id = \"pong-"));
        u64::from_str_radix(id.unwrap().trim_end_matches('"'), 16).unwrap()
    });
    assert_ne!(first, second);
}

#[test]
fn a_project_can_depend_on_the_crates_that_plugins_publish() {
    let project = crate::project::Project::new("dependent", &[]);
    let lines =
        ["input", "locale"].map(|it| format!("copra-{it} = {{ path = \".copra/{it}\" }}\n"));
    project.edit("Cargo.toml", "[dependencies]\n", &format!("[dependencies]\n{}", lines.concat()));
    let tree = project.cargo(&["tree", "--edges=normal", "--prefix=none"]);
    assert_has(&tree, &["copra-input v1", "copra-locale v1"]);
    assert!(tree.lines().all(|it| !it.starts_with("copra-sdk") || it.contains(".copra")), "{tree}");
}

#[test]
fn only_an_empty_folder_is_filled() {
    let refused = new(&["a"]).file("a/notes.txt", "mine").finish();
    refused.failed_with(&["a is not empty"]);
    assert_eq!(refused.folder.path().join("a").read_dir().unwrap().count(), 1);
    new(&["a"]).file("a", "mine").finish().failed_with(&["a cannot be used as a folder"]);
    new(&["a/b"]).file("a", "mine").finish().failed_with(&["cannot write a/b"]);
    let made = new(&[".", "--name", "here"]).file(".git/HEAD", "").finish().succeeded();
    assert!(made.folder.path().join(".gitignore").is_file());
    Launch::command(["sdk"]).finish().failed_with(&["Cargo.toml: no such file"]);
}

#[test]
fn an_enclosing_workspace_is_pointed_out_and_left_alone() {
    let outer = "[workspace]\nmembers = ['games/*']\n";
    let made = new(&["games/a"]).file("Cargo.toml", outer).finish().succeeded();
    assert_has(&made.stderr, &["workspace of its own", "exclude"]);
    assert_eq!(fs::read_to_string(made.folder.path().join("Cargo.toml")).unwrap(), outer);
}

#[test]
fn every_command_has_examples_and_completions() {
    let output = |arguments: &[&str]| Launch::command(arguments).finish().succeeded().stdout;
    let help = output(&["--help"]);
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = listed.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|&command| command != "help").collect();
    assert!(commands.contains(&"doctor"), "{help}");
    for command in &commands {
        assert_has(&output(&[command, "--help"]), &["Examples:", &format!("  copra {command}")]);
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_has(&output(&["completions", shell]), &commands);
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_a_plugins_kind() {
    let script = Launch::command(["completions", "bash"]).finish().succeeded().stdout;
    let ask = "COMP_WORDS=(copra new --plugin ph) COMP_CWORD=3; _copra copra ph --plugin; echo $COMPREPLY";
    let bash =
        std::process::Command::new("bash").args(["-c", &format!("{script}\n{ask}")]).output();
    assert_eq!(bash.unwrap().stdout, b"physics\n");
}
