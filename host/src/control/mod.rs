//! The requests that `copra run --control` takes beyond a shipped game's, for editors and other tools.

mod atlases;
mod calls;
mod cameras;
mod documents;
mod lines;
mod request;
mod rereading;
mod shown;
mod stage;
mod trace;
mod tree;

use std::path::PathBuf;
use std::time::Duration;

use copra::{Field, Properties, Property, Result, Schema, Value, bail};
use copra_core::config::Settings;
use copra_core::document::to_json;
use copra_core::engine::Engine;
use copra_player::logging::{print, print_bytes};
use copra_player::paths;
use copra_player::run::control::{Requests, find_node};
use copra_player::run::{Controller, Polled, Running};
pub use lines::Lines;
use request::{Answer, read};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use stage::Stage;

/// The requests that change nothing that is drawn.
const QUESTIONS: [&str; 14] = [
    "status",
    "tree",
    "properties",
    "get",
    "node",
    "dump",
    "game",
    "events",
    "catalog",
    "config_keys",
    "changes",
    "frame",
    "pick",
    "providers",
];

/// None for a line that is no request.
pub fn request_type(line: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Typed {
        r#type: String,
    }
    serde_json::from_str::<Typed>(line).ok().map(|typed| typed.r#type)
}

/// The tables of the config, each as a record of its keys.
fn config_keys(engine: &Engine) -> Result<Vec<Field>> {
    let (types, mut tables) = (engine.plugins.types()?, Settings::fields());
    for system in types.systems.iter().chain(&types.game).filter(|it| !it.info.config.is_empty()) {
        let mut table = Field::of::<Value>(engine.plugins.plugin_id(system.plugin), "");
        table.schema = Schema::Record { fields: system.info.config.clone() };
        if tables.iter().all(|known| known.name != table.name) {
            tables.push(table);
        }
    }
    Ok(tables)
}

pub struct Control {
    /// They are read from when the plugins have been loaded.
    lines: Option<Lines>,
    headless: bool,
    unsaved: Option<PathBuf>,
    requests: Requests,
    /// In edit mode.
    stage: Option<Stage>,
    is_paused: bool,
    /// How many failures there have been, and the frame of the last.
    failures: (usize, Option<u64>),
    /// The frame whose picture was handed over last, unless something has changed since.
    drawn: Option<u64>,
}

impl Control {
    pub fn new(headless: bool, unsaved: Option<PathBuf>) -> Result<Self> {
        let (lines, stage, is_paused, failures, drawn) = Default::default();
        Ok(Self {
            lines,
            headless,
            unsaved,
            requests: Requests::new()?,
            stage,
            is_paused,
            failures,
            drawn,
        })
    }

    fn note_failures(&mut self, engine: &Engine) {
        if engine.failures.count.get() > self.failures.0 {
            self.failures = (engine.failures.count.get(), Some(engine.clock.borrow().time.frame));
        }
    }

    fn take_in_changed_files(&mut self, run: &mut dyn Running) {
        let Some(watch) = run.watcher() else { return };
        let before = watch.counts();
        watch.poll();
        if watch.counts() != before {
            self.drawn = None;
            self.stage.iter_mut().for_each(Stage::note_reload);
        }
    }

    /// Answers one line. True if that may have changed the picture.
    fn take(&mut self, run: &mut dyn Running, mut line: String) -> Result<bool> {
        let engine = run.engine();
        self.take_in_changed_files(run);
        if self.stage.is_some() || !self.headless {
            // Frames run between the requests, whose failures are not the next one's.
            self.requests.failures_told = engine.failures.count.get();
        }
        let mut request: Json = serde_json::from_str(&line).unwrap_or_default();
        let name = request["type"].as_str().unwrap_or_default().to_owned();
        match self.answer(run, &name, &mut request) {
            Ok(Some(answer)) => print(&answer.line()).and_then(|()| print_bytes(&answer.bytes))?,
            Err(error) => print(&json!({ "error": error.message() }).to_string())?,
            Ok(None) => {
                if self.stage.is_some() && request.is_object() {
                    line = request.to_string();
                }
                print(&self.requests.reply(run, &line).to_string())?;
            }
        }
        self.note_failures(engine);
        let changes = !QUESTIONS.contains(&&*name);
        if changes {
            self.drawn = None;
            self.stage.iter_mut().for_each(|stage| stage.is_unsettled = true);
        }
        Ok(changes)
    }

    /// None for a request that is the player's to answer.
    fn answer(
        &mut self,
        run: &mut dyn Running,
        name: &str,
        request: &mut Json,
    ) -> Result<Option<Answer>> {
        let engine = run.engine();
        match &mut self.stage {
            _ if name == "document" => return self.take_document(engine, request).map(Some),
            Some(stage) if stage::REQUESTS.contains(&name) => {
                return stage.answer(run, name, request).map(Some);
            }
            Some(stage) => {
                stage.settle(engine)?;
                if let Some(index) = request["node"].as_u64() {
                    request["node"] = tree::handle(stage.shown()?.node(index as usize)?).into();
                }
            }
            None if stage::REQUESTS.contains(&name) => bail!("add --edit-mode for that"),
            None => {}
        }
        let answer = match name {
            "tree" => match &self.stage {
                Some(stage) => Answer::of(&stage.tree(engine)),
                None => {
                    let limit = read::<Option<usize>>(request, "limit")?;
                    Answer::of(&tree::live(engine, limit.unwrap_or(usize::MAX)))
                }
            },
            "properties" => {
                let node = find_node(engine, &read::<String>(request, "node")?)?;
                Answer::of(&tree::properties(engine, node)?)
            }
            "catalog" if request["encoded"] == true => Ok(Answer {
                bytes: engine.plugins.catalog()?.to_buffer().into(),
                ..Answer::of(&())?
            }),
            "catalog" => Answer::of(&to_json(&engine.plugins.catalog()?.to_value())),
            "config_keys" => Answer::of(&to_json(&config_keys(engine)?.to_value())),
            "providers" => {
                let interface: String = read(request, "interface")?;
                Answer::of(&engine.plugins.providers.borrow().names(&interface))
            }
            "call" => {
                let shown = self.stage.as_ref().and_then(|stage| stage.shown.as_ref());
                Answer::of(&calls::call(engine, request, shown.map(|shown| &*shown.nodes))?)
            }
            "frame" => self.frame(run, request),
            "pick" => self.pick(engine, request),
            "trace" => Answer::of(&trace::trace(run, request)?),
            "pause" | "resume" => {
                self.is_paused = name == "pause";
                Answer::of(&engine.clock.borrow().time.frame)
            }
            "end_replay" => {
                engine.tape.player.take();
                Answer::of(&())
            }
            "status" => Answer::of(&json!({
                "frame": engine.clock.borrow().time.frame,
                "paused": self.is_paused,
                "halted": engine.failures.halted.get(),
                "quit": engine.director.quitting.get(),
                "failed_at": self.failures.1,
                "error": self.failures.1.map(|_| engine.failures.last.borrow().clone()),
            })),
            _ => return Ok(None),
        };
        answer.map(Some)
    }

    fn take_document(&mut self, engine: &'static Engine, request: &mut Json) -> Result<Answer> {
        let path = documents::document_path(&read::<String>(request, "file")?)?;
        let text = match request["text"].take() {
            Json::String(text) => Some(text),
            Json::Null => None,
            _ => bail!("text: expected text, or null for the file's own"),
        };
        self.stage.iter_mut().for_each(|stage| stage.outdate(Some(&path)));
        documents::replace(engine, &path, text).and_then(|()| Answer::of(&()))
    }

    fn pick(&mut self, engine: &Engine, request: &Json) -> Result<Answer> {
        let point = glam::Vec2::from_array(read(request, "point")?);
        if let Some(stage) = &mut self.stage {
            return Answer::of(&stage.pick(engine, point)?);
        }
        let scene = &mut *engine.scene.borrow_mut();
        let slots = engine.drawing.borrow_mut().drawn_at(scene, point);
        Answer::of(&slots.iter().map(|&slot| tree::handle(scene.id(slot))).collect::<Vec<_>>())
    }

    /// The picture's size and its bytes, or null if it is the one that was handed over last.
    fn frame(&mut self, run: &dyn Running, request: &Json) -> Result<Answer> {
        let (engine, graphics) = (run.engine(), run.graphics()?);
        let picture = match &mut self.stage {
            Some(stage) => {
                let draw = || graphics.render(None, true).and_then(|()| graphics.pixels());
                std::mem::take(&mut stage.has_new_picture).then(|| stage.as_seen(engine, draw))
            }
            None => {
                let now = Some(engine.clock.borrow().time.frame);
                (std::mem::replace(&mut self.drawn, now) != now).then(|| graphics.pixels())
            }
        };
        let Some((mut bytes, size)) = picture.transpose()? else { return Answer::of(&()) };
        if let Some(file) = read::<Option<PathBuf>>(request, "file")? {
            paths::write_whole(&file, &std::mem::take(&mut bytes))?;
        }
        Ok(Answer { bytes, ..Answer::of(&json!({ "size": size.to_array() }))? })
    }
}

impl Controller for Control {
    fn prepare(&mut self, engine: &'static Engine) -> Result {
        self.lines =
            Some(Lines::read(engine.info.editing || !self.headless || self.unsaved.is_some()));
        if engine.info.editing {
            engine.reloader.enable();
            cameras::Cameras::Off.apply(engine);
            self.stage = Some(Stage::default());
        }
        self.unsaved.iter().try_for_each(|file| documents::read_unsaved(engine, file))
    }

    fn serve(&mut self, run: &mut dyn Running) -> Result {
        self.note_failures(run.engine());
        while let Some(line) = self.lines.as_mut().and_then(Lines::wait) {
            self.take(run, line?)?;
        }
        Ok(())
    }

    fn poll(&mut self, run: &mut dyn Running) -> Result<Polled> {
        self.note_failures(run.engine());
        let mut wakes = false;
        while let Some(line) = self.lines.as_mut().and_then(Lines::take) {
            wakes |= self.take(run, line?)?;
        }
        let has_ended = self.lines.as_ref().is_some_and(Lines::has_ended);
        Ok(Polled {
            wakes,
            is_paused: self.is_paused,
            has_ended,
            interval: Duration::from_millis(10),
        })
    }
}
