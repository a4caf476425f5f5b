//! `copra.testing/1`, the interface behind the module `copra/testing`. It has one method, which
//! takes a request as JSON and gives `{"ok": RESULT}` or `{"error": MESSAGE}`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use copra::records::Method;
use copra::{AssetPath, Buffer, Context, Encoder, Error, Property, Result, Schema, Wire};
use copra::{bail, lower, unknown};
use copra_abi::Encoded;
use copra_abi::service::Service;
use copra_core::engine::Engine;
use copra_core::paths::{extension, is_user};
use copra_testing::Picture;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::game::{Game, SCRATCH, set_flag};
use super::pictures;
use super::report::Outcome;
use crate::install::write_file;

const INTERFACE: &str = "copra.testing/1";
/// A scene that a test gives as nodes is kept among the game's own files, where paths start from
/// the assets as they do in code.
const OWN_SCENE: &str = "test-scene.json";
const LOG_LINES_SHOWN: usize = 20;

thread_local! {
    static HARNESS: RefCell<Option<Harness>> = const { RefCell::new(None) };
}

pub struct Harness {
    engine: &'static Engine,
    /// What every game is started with.
    flags: Vec<OsString>,
    filter: String,
    accept: bool,
    /// The name of the test that is running, and the first number that is its own.
    running: Option<(String, u64)>,
    next_number: u64,
    games: BTreeMap<u64, Game>,
    pictures: BTreeMap<u64, Picture>,
}

fn read<T: DeserializeOwned>(request: &Json, key: &str) -> Result<T> {
    T::deserialize(&request[key]).context(key)
}

extern "C" fn call(
    _: usize,
    _: u32,
    arguments: Encoded<'_>,
    out: &mut Buffer,
) -> copra_abi::Outcome {
    let mut serve = || {
        let text = Wire::from(arguments).list()?.next().unwrap_or_default().text()?;
        let request = serde_json::from_str(text)?;
        let answer = HARNESS.with_borrow_mut(|harness| {
            harness.as_mut().context("the tests are over")?.answer(&request)
        });
        let reply =
            answer.map_or_else(|it| json!({ "error": it.message() }), |it| json!({ "ok": it }));
        Encoder::new(out).list(|out| out.text(&reply.to_string()));
        Ok(())
    };
    lower(serve())
}

/// Ends the games that are left. `failure` is what stopped the file, if anything did.
pub fn finish(failure: Option<String>) -> Result {
    let unfinished = HARNESS.take().and_then(|harness| harness.running).map(|(name, _)| name);
    let never_ended =
        || "it awaits something that never comes; only a launched game has frames".into();
    let failure = failure.or(unfinished.is_some().then(never_ended));
    match failure {
        Some(_) => Outcome { name: unfinished.unwrap_or_default(), failure }.send(),
        None => Ok(()),
    }
}

impl Harness {
    pub fn new(engine: &'static Engine, flags: Vec<OsString>, filter: &str, accept: bool) -> Self {
        let (running, next_number, games, pictures) = Default::default();
        Self {
            engine,
            flags,
            filter: filter.to_owned(),
            accept,
            running,
            next_number,
            games,
            pictures,
        }
    }

    pub fn provide(self) -> Result {
        let mut method = Method::default();
        (method.name, method.result) = ("request".to_owned(), Schema::Text);
        (method.arguments, method.argument_names) = (vec![Schema::Text], vec!["json".to_owned()]);
        let signature = Vec::from(vec![method].to_buffer()).leak();
        let service =
            Box::leak(Box::new(Service { state: 0, signature: (&*signature).into(), call }));
        self.engine.plugins.providers.borrow_mut().add_host_service(INTERFACE, service)?;
        HARNESS.set(Some(self));
        Ok(())
    }

    fn number(&mut self) -> u64 {
        self.next_number += 1;
        self.next_number - 1
    }

    fn game(&mut self, request: &Json, key: &str) -> Result<&mut Game> {
        self.games
            .get_mut(&read(request, key)?)
            .context("the game ended with the test that launched it")
    }

    fn picture(&self, request: &Json, key: &str) -> Result<&Picture> {
        self.pictures
            .get(&read(request, key)?)
            .context("the picture went with the test that took it")
    }

    fn in_project(&self, path: &str) -> Result<PathBuf> {
        let folder = &self.engine.info.project_folder;
        let file = PathBuf::from(&*AssetPath::from(format!("{folder}/")).sibling(path));
        if !file.starts_with(folder) {
            bail!("{path}: this leads out of the project");
        }
        Ok(file)
    }

    fn png_file(&self, request: &Json) -> Result<PathBuf> {
        let path: String = read(request, "file")?;
        if extension(&path) != "png" {
            bail!("{path}: a picture is stored as a .png file");
        }
        self.in_project(&path)
    }

    /// The whole path of a file among the assets.
    fn asset(&self, path: &str) -> Result<Json> {
        match is_user(path) {
            true => Ok(path.into()),
            false => Ok(self.engine.files.raw.locate(path, None)?.path.to_string().into()),
        }
    }

    fn flags_for(&self, key: &str, value: &Json, data: &Path) -> Result<Vec<OsString>> {
        let flag = match (key, value) {
            ("scene", Json::String(file)) => set_flag("game.scene", &self.asset(file)?)?,
            ("scene", nodes) => {
                let scene = format!("{:#}", json!({ "format": 1, "nodes": nodes }));
                write_file(&data.join(OWN_SCENE), scene.as_bytes())?;
                set_flag("game.scene", &format!("{}{OWN_SCENE}", AssetPath::USER).into())?
            }
            ("settings", _) => {
                let settings = value.as_object().context("settings: expected an object")?;
                return settings.iter().map(|(key, value)| set_flag(key, value)).collect();
            }
            ("seed" | "fps", _) => format!("--{key}={value}").into(),
            ("size", _) => format!("--size={}x{}", value[0], value[1]).into(),
            ("replay", _) => {
                let file = self.in_project(value.as_str().context("replay: expected a path")?)?;
                OsString::from_iter(["--replay=".into(), file.into_os_string()])
            }
            _ => {
                let known = ["scene", "settings", "seed", "fps", "size", "replay", "dataOf"];
                return Err(unknown("option", key, known));
            }
        };
        Ok(vec![flag])
    }

    fn launch(&mut self, request: &Json) -> Result<Json> {
        let scratch =
            SCRATCH.make_in(&std::env::temp_dir()).context("cannot make a scratch folder")?;
        let mut data = scratch.path().join("data");
        if !request["dataOf"].is_null() {
            let earlier = self.game(request, "dataOf")?;
            earlier.finish()?;
            data.clone_from(&earlier.data);
        }
        let mut flags = self.flags.clone();
        for (key, value) in request["options"].as_object().into_iter().flatten() {
            flags.extend(self.flags_for(key, value, &data)?);
        }
        let game = Game::start(self.engine.info.project_folder.as_ref(), &flags, data, scratch)?;
        let number = self.number();
        let game = self.games.entry(number).or_insert(game);
        game.request(&json!({ "type": "step", "frames": 0 })).map(|_| number.into())
    }

    fn screenshot(&mut self, request: &Json) -> Result<Json> {
        let game = self.game(request, "game")?;
        let file = game.scratch.path().join("screenshot.png");
        game.request(&json!({ "type": "screenshot", "file": file.to_string_lossy() }))?;
        let picture = Picture::try_open(&file).map_err(|cause| Error::new(cause.to_string()))?;
        let number = self.number();
        Ok(json!([number, self.pictures.entry(number).or_insert(picture).size()]))
    }

    /// Reports the test that is running, and ends its games.
    fn end(&mut self, request: &Json) -> Result {
        let (name, first) = self.running.take().context("no test is running")?;
        self.pictures.split_off(&first);
        let games = self.games.split_off(&first);
        let failure = request["failure"].as_str().map(|message| {
            let mut lines: Vec<_> = message.lines().map(str::to_owned).collect();
            for log in games.values().map(Game::log) {
                let is_told = |line: &str| message.contains(line.trim_start_matches("error: "));
                let news: Vec<_> = log.lines().filter(|line| !is_told(line)).collect();
                let last = &news[news.len().saturating_sub(LOG_LINES_SHOWN)..];
                lines.extend(last.iter().map(|line| format!("log: {line}")));
            }
            lines.join("\n")
        });
        Outcome { name, failure }.send()
    }

    fn answer(&mut self, request: &Json) -> Result<Json> {
        Ok(match request["type"].as_str().unwrap_or_default() {
            "begin" => {
                let name: String = read(request, "name")?;
                self.running = name.contains(&self.filter).then_some((name, self.next_number));
                self.running.is_some().into()
            }
            "end" => self.end(request)?.into(),
            "launch" => self.launch(request)?,
            "send" => {
                let mut sent = request["request"].clone();
                let file = sent["file"].as_str().filter(|file| !file.is_empty());
                if let Some(file) = file.filter(|_| sent["type"] == "scene") {
                    sent["file"] = self.asset(file)?;
                }
                if matches!(sent["type"].as_str(), Some("spawn" | "set" | "run")) {
                    sent["asset_paths"] = true.into();
                }
                self.game(request, "game")?.request(&sent)?
            }
            "log" => self.game(request, "game")?.log().into(),
            "finish" => self.game(request, "game")?.finish()?.into(),
            "screenshot" => self.screenshot(request)?,
            other => self.about_picture(other, request)?,
        })
    }

    fn about_picture(&self, question: &str, request: &Json) -> Result<Json> {
        let picture = self.picture(request, "picture")?;
        match question {
            "pixel" => pictures::pixel(picture, [read(request, "x")?, read(request, "y")?]),
            "colors" => Ok(pictures::colors(picture)),
            "find" => Ok(pictures::find(picture, &read(request, "colors")?)),
            "differences" => pictures::differences(
                picture,
                self.picture(request, "other")?,
                read(request, "levels")?,
            ),
            "save" => write_file(&self.png_file(request)?, &picture.to_png()).map(Json::from),
            "match" => {
                let (levels, pixels) = (read(request, "levels")?, read(request, "pixels")?);
                let matched =
                    picture.try_match(&self.png_file(request)?, levels, pixels, self.accept);
                matched.map(Json::from).map_err(|fault| {
                    Error::new(format!("{fault}\nIf it is right, run the test again with --accept"))
                })
            }
            _ => bail!("there is no request \"{question}\""),
        }
    }
}
