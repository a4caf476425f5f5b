//! The manual's examples that are not Rust, each run with stand-ins for the files that it names.

use std::fs;

use copra_testing::{Launch, example_library};

use crate::{RED, atlas, png, repository};

/// Each block in a language, with its page.
fn blocks(language: &str) -> Vec<(String, String)> {
    let pages = repository().join("docs").read_dir().unwrap().map(|page| page.unwrap().path());
    let mut all = Vec::new();
    for page in pages.filter(|page| page.is_file()) {
        let (text, name) = (fs::read_to_string(&page).unwrap(), page.display().to_string());
        let fenced = text.split("```").skip(1).step_by(2);
        let ours = fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
        all.extend(ours.map(|block| (name.clone(), block.to_owned())));
    }
    assert!(!all.is_empty());
    all
}

fn stand_in(file: &str) -> Option<Vec<u8>> {
    let ours = |file: &str| fs::read(repository().join(file)).unwrap();
    let with =
        |language, part| blocks(language).into_iter().find(|it| it.1.contains(part)).unwrap().1;
    let layer = |name| {
        format!("<layer name='{name}' width='1' height='1'><data encoding='csv'>0</data></layer>")
    };
    Some(match (file, file.rsplit_once('.')?.1) {
        ("ship.toml", _) => with("toml", "name = \"tag\"").into(),
        ("row.toml", _) => with("toml", "name = \"row\"").into(),
        (_, "ftl") => with("ftl", "coins").into(),
        ("hero.plist", _) => atlas("ship.png", &["idle.png"]).into(),
        ("moves.plist", _) => "<plist><dict><key>animations</key><dict><key>walk</key><dict>\
            <key>delay</key><real>0.1</real><key>frames</key><array><string>idle.png</string></array>\
            </dict></dict></dict></plist>".into(),
        (_, "plist") => "<plist><dict><key>maxParticles</key><real>9</real><key>particleLifespan</key>\
            <real>1</real><key>textureFileName</key><string>ship.png</string></dict></plist>".into(),
        (_, "png") if !file.contains('*') => png(64, 64, RED),
        (_, "ogg") => ours("games/shooter/assets/sounds/music.ogg"),
        ("fonts/body.ttf", _) => ours("plugins/label/fonts/Roboto-Medium.ttf"),
        (_, "otf") => ours("games/shooter/assets/fonts/NotoSansSC-Bold.otf"),
        (_, "ttf") => ours("plugins/label/fonts/Roboto-Black.ttf"),
        (_, "wgsl") => with("wgsl", file).into(),
        (_, "toml") => "format = 1".into(),
        (_, "tmx") => format!(
            "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>{}{}</map>",
            layer("ground"),
            layer("ledges")
        ).into(),
        _ => return None,
    })
}

fn with_files(launch: Launch, block: &str) -> Launch {
    let locales = ["locales/en.ftl", "locales/zh-CN.ftl"].into_iter();
    let locales = locales.filter(|_| block.contains("translate") || block.contains("[locale]"));
    let named = block.split('"').skip(1).step_by(2).chain(["ship.png", "coin.png"]).chain(locales);
    let files = named.filter_map(|file| Some((file, stand_in(file)?)));
    files.fold(launch, |launch, (file, content)| launch.file(file, content))
}

/// A run of the scene, prefab, node or config that a block is.
fn launch(block: &str) -> Launch {
    let cart = "[[nodes]]\nname = 'cart'\ncomponents = [{ type = 'body' }, { type = 'collider', size = [9, 9] }]";
    match block.lines().next().unwrap() {
        "format = 1" if block.contains("[[nodes]]") => Launch::scene(block),
        "format = 1" => {
            Launch::scene("format = 1\nnodes = [{ prefab = 'a.toml' }]").file("a.toml", block)
        }
        "[[nodes]]" => Launch::scene(&format!("format = 1\n{block}")),
        table if table.starts_with('[') => {
            Launch::scene("format = 1").file("a.toml", block).args(["--config", "a.toml"])
        }
        _ => Launch::scene(&format!("format = 1\n{cart}\n[[nodes]]\n{block}")),
    }
}

#[test]
fn every_scene_node_and_config_runs_without_a_word() {
    for (page, block) in blocks("toml") {
        let launch = match &*block {
            // Cargo's, which the test of two plugins that share an interface's crate builds with.
            _ if block.starts_with("[patch") => continue,
            // Cargo's too, which the test of a project's copy of the SDK resolves.
            _ if block.starts_with("[dependencies]") => continue,
            // They go on from the page's first example.
            _ if block.contains("[input.players") || block.contains("\"rebind\"") => {
                let mut configs = blocks("toml").into_iter().map(|(_, block)| block);
                let actions = configs.find(|it| it.starts_with("[input.actions]")).unwrap();
                match block.starts_with("[[nodes]]") {
                    true => launch(&block).file("a.toml", actions).args(["--config", "a.toml"]),
                    false => launch(&format!("{block}{actions}")),
                }
            }
            _ if block.contains("[libraries.") => {
                let game = fs::read(example_library("script")).unwrap();
                let manifest = block.replace("pong", "script").into();
                let entries =
                    [("manifest.toml", manifest), ("libraries/x86_64-linux/libgame.so", game)];
                let bundle =
                    crate::bundles::zip(&entries.map(|(name, it)| (name.into(), it)).into());
                if !cfg!(all(target_os = "linux", target_arch = "x86_64")) {
                    continue;
                }
                Launch::run("a.copra").file("a.copra", bundle)
            }
            // The reader's own component type, and plugin.
            _ if block.contains("\"sway\"") => {
                let launch =
                    launch(&block).example_plugin("toolbox").set("toolbox.scripts=['sway']");
                launch.file("sway.script", "var reach 0")
            }
            _ => launch(&block.replace("my-sprites", "sprite")),
        };
        let run = with_files(launch, &block).set("render.backend=noop").frames(10);
        assert_eq!((run.status, &*run.stderr), (Some(0), ""), "{page}:\n{block}");
    }
}

#[test]
fn every_recording_plays() {
    for (_, block) in blocks("json") {
        Launch::scene("format = 1")
            .file("a.jsonl", block)
            .args(["--replay", "a.jsonl"])
            .finish()
            .succeeded();
    }
}

#[test]
fn every_command_has_the_flags_that_it_is_given() {
    for (page, block) in blocks("sh") {
        let commands = block
            .lines()
            .flat_map(|line| line.split(['#', '>', '<']).next())
            .flat_map(|it| it.split("&&"));
        for command in commands.filter_map(|command| command.trim().strip_prefix("copra ")) {
            let run = Launch::command(command.split_whitespace()).arg("--help").finish();
            assert_eq!(run.status, Some(0), "{page}: {command}: {}", run.stderr);
        }
    }
}
