//! A game with scripts reads only its assets and `user://`, and writes only under `user://`.

use std::fs;
use std::path::Path;

use copra_testing::{Launch, Session, json};

use super::{Game, png, probe};

/// Each way to read, with the extension of the file that it takes.
const READS: [(&str, &str); 12] = [
    ("toml", "assets.readText(path)"),
    ("png", "assets.readBytes(path)"),
    ("png", "assets.load(path)"),
    ("png", "await assets.preload(path)"),
    ("toml", "instantiate(path, node)"),
    ("toml", "director.buildScene(path)"),
    ("png", "node.addComponent(Sprite, { image: path })"),
    ("png", "node.addComponent(Sprite).image = path"),
    ("png", "node.addComponent(Sprite); node.setProperty('sprite.image', path)"),
    ("png", "window.setIcon(path)"),
    ("png", "window.setCursorImage(path, [0, 0])"),
    (
        "png",
        "userFiles.write('user://p.json', JSON.stringify({ format: 1, components: [{ type: 'sprite', image: path }] }));
         instantiate('user://p.json', node)",
    ),
];

const WRITES: [(&str, &str); 3] = [
    ("toml", "node.save(path)"),
    ("txt", "userFiles.write(path, 'x')"),
    (
        "png",
        "const target = node.addComponent(RenderTarget, { area: [0, 0, 4, 4] });
         await nextFrame(); await nextFrame(); target.savePng(path)",
    ),
];

/// A game that tries the way whose number an event gives, and notes `done` or the error.
fn game(ways: &[(&str, &str)]) -> Game {
    let ways: String =
        ways.iter().map(|(_, code)| format!("async (node, path) => {{ {code} }},")).collect();
    let members = format!(
        "ways = [{ways}];
        start() {{
            this.node.on('try', ({{ way, path }}) => {{
                this.note = '';
                this.ways[way](new Node('', this.node), path).then(() => 'done', String).then((it) => this.note = it);
            }});
        }}"
    );
    let imports =
        "Node, RenderTarget, Sprite, assets, director, instantiate, nextFrame, userFiles, window";
    let game = Game::new(&probe(imports, &members));
    for name in ["assets/own", "beside", "../outside/secret"] {
        game.write(&format!("{name}.png"), png()).write(&format!("{name}.toml"), "format = 1");
    }
    game
}

fn attempt(run: &mut Session, way: usize, path: &str) -> String {
    run.emit("probe", "try", json!({ "way": way, "path": path })).step(1);
    run.step_until(100, |run| run.get("probe", "probe.note") != "");
    run.get("probe", "probe.note").as_str().unwrap().to_owned()
}

/// The game as a project and as a bundle, each with a data folder that has a link out of it.
fn runs(game: &Game) -> [Session; 2] {
    let (bundle, data) = (game.bundle(), game.scratch.path().join("data"));
    fs::create_dir(&data).unwrap();
    #[cfg(unix)]
    {
        let outside = game.scratch.path().join("outside");
        let link = |to: &Path, at: &Path| std::os::unix::fs::symlink(to, at).unwrap();
        link(&outside, &data.join("link"));
        link(&outside, &game.folder.join("assets/link"));
        for extension in ["png", "toml"] {
            let secret = outside.join("secret").with_extension(extension);
            link(&secret, &game.folder.join("assets/alias").with_extension(extension));
        }
    }
    [game.run(), Launch::run(bundle)].map(|launch| {
        let mut run = launch.set(&format!("storage.folder={}", json!(data))).start();
        run.step(1);
        run
    })
}

/// Paths to `outside/NAME`.
fn ways_out(game: &Game, name: &str) -> Vec<String> {
    let whole = format!("{}/outside/", game.scratch.path().display());
    let folders =
        [&whole, "../../outside/", "a/../../../outside/", "..\\..\\outside\\", "link/", "LINK/"];
    let in_data =
        ["user://../outside/", "user://link/"].into_iter().take(1 + usize::from(cfg!(unix)));
    folders.into_iter().chain(in_data).map(|folder| format!("{folder}{name}")).collect()
}

#[test]
fn no_way_to_read_leads_out() {
    let game = game(&READS);
    for mut run in runs(&game) {
        for (way, (extension, code)) in READS.into_iter().enumerate() {
            assert_eq!(attempt(&mut run, way, &format!("own.{extension}")), "done", "{code}");
            for stem in
                ways_out(&game, "secret").into_iter().chain(["alias", "../beside"].map(Into::into))
            {
                let outcome = attempt(&mut run, way, &format!("{stem}.{extension}"));
                let is_refused =
                    ["outside the", "leads out", "no such file"].map(|it| outcome.contains(it));
                assert!(is_refused.contains(&true), "{code} with {stem}: {outcome}");
            }
        }
        // Nor does an error tell what is there.
        for path in ways_out(&game, "secre.toml").into_iter().chain(["../../outside".into()]) {
            let outcome = attempt(&mut run, 0, &path);
            assert!(!outcome.contains("secret"), "{outcome}");
        }
    }
}

#[test]
fn an_action_cannot_set_a_path_that_leads_out() {
    let set = "node.addComponent(Sprite); await node.run({ type: 'set', property: 'sprite.image', to: path });
        if (node.width !== 4) throw new Error('not shown')";
    let game = game(&[("png", set)]);
    for mut run in runs(&game) {
        assert_eq!(attempt(&mut run, 0, "own.png"), "done");
        run.emit("probe", "try", json!({ "way": 0, "path": ways_out(&game, "secret.png")[0] }));
        let error = run.try_request(&json!({ "type": "step", "frames": 3 })).unwrap_err();
        assert!(error.contains("outside the assets"), "{error}");
    }
}

#[test]
fn only_the_player_can_drop_a_file() {
    let game = game(&[(
        "toml",
        "node.emit('file_dropped', { path }); await nextFrame(); window.readDropped(path)",
    )]);
    let file = &ways_out(&game, "secret.toml")[0];
    let mut run = game.run().start();
    assert!(attempt(run.step(1), 0, file).contains("no such file has been dropped"));
    assert_eq!(attempt(run.drop_file(file).step(1), 0, file), "done");
}

#[test]
fn no_way_to_write_leads_out() {
    let game = game(&WRITES);
    for mut run in runs(&game) {
        for (way, (extension, code)) in WRITES.into_iter().enumerate() {
            assert_eq!(
                attempt(&mut run, way, &format!("user://new.{extension}")),
                "done",
                "{code}"
            );
            let in_assets = format!("{}/assets/new", game.folder.display());
            for stem in ways_out(&game, "new").into_iter().chain(["new".into(), in_assets]) {
                let outcome = attempt(&mut run, way, &format!("{stem}.{extension}"));
                let is_refused =
                    ["under user://", "with user://", "leads out"].map(|it| outcome.contains(it));
                assert!(is_refused.contains(&true), "{code} with {stem}: {outcome}");
            }
        }
        for folder in
            [run.folder(), &game.folder.join("assets"), &game.scratch.path().join("outside")]
        {
            let mut names = folder.read_dir().unwrap().flatten().map(|it| it.file_name());
            assert!(names.all(|name| !name.to_string_lossy().starts_with("new")));
        }
    }
}
