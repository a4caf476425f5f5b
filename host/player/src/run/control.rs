//! `--control`: requests and replies as lines of JSON, by which tests and tools drive a run.

use std::io::BufRead;

use copra::records::RawInput;
use copra::{Buffer, Context, Error, Lift, Property, Result, Schema, Value, Wire, bail, unknown};
use copra_abi::NodeId;
use copra_abi::director::Change;
use copra_core::director::SceneChange;
use copra_core::document::{Doc, Origin, Plain, check, check_fields, parse_json, to_json};
use copra_core::engine::Engine;
use copra_core::ids::{HOST, NodeSlot};
use glam::UVec2;
use serde_json::{Value as Json, json};

use super::controller::Running;
use super::{dump, outputs};
use crate::desktop::Disk;

const REQUESTS: [&str; 20] = [
    "step",
    "input",
    "node",
    "dump",
    "get",
    "set",
    "run",
    "spawn",
    "destroy",
    "emit",
    "save",
    "scene",
    "resize",
    "events",
    "game",
    "counts",
    "reloads",
    "screenshot",
    "window",
    "clipboard",
];

/// Answers the requests that every run takes.
pub struct Requests {
    origin: Origin,
    /// A failure beyond this many is given as the next request's error.
    pub failures_told: usize,
}

impl Requests {
    pub fn new() -> Result<Self> {
        Ok(Self { origin: Origin::typed(&Disk, "the request".to_owned())?, failures_told: 0 })
    }

    /// Paths start from the working directory, or with `asset_paths` from the asset folders.
    fn parse(&self, line: &str) -> Result<Doc> {
        let request = parse_json(line, &self.origin)?;
        match request.get("asset_paths").is_some() && read(&request, "asset_paths")? {
            true => parse_json(line, &Origin::labelled("the request".to_owned())),
            false => Ok(request),
        }
    }

    pub fn reply(&mut self, run: &mut dyn Running, line: &str) -> Json {
        let answer = self.parse(line).and_then(|request| answer(run, &request));
        let failures = run.engine().failures;
        let told = std::mem::replace(&mut self.failures_told, failures.count.get());
        match answer {
            _ if told < self.failures_told => json!({ "error": *failures.last.borrow() }),
            Ok(result) => json!({ "ok": result }),
            Err(error) => json!({ "error": error.message() }),
        }
    }
}

pub fn serve(run: &mut dyn Running) -> Result {
    let mut requests = Requests::new()?;
    for line in std::io::stdin().lock().lines() {
        let line = line?;
        run.watcher().iter_mut().for_each(|watch| watch.poll());
        crate::logging::print(&requests.reply(run, &line).to_string())?;
    }
    Ok(())
}

fn entry<'a>(request: &'a Doc, key: &str) -> Result<&'a Doc> {
    request.get(key).ok_or_else(|| request.error(format!("\"{key}\" is missing")))
}

fn read<T: Property>(request: &Doc, key: &str) -> Result<T> {
    check(entry(request, key)?, &T::schema(), &mut Plain { bare_names: false })?.to()
}

/// A node by its path in the running scene, or failing that among the persistent ones. A handle
/// as replies give it, such as `#100000004`, will do too.
pub fn find_node(engine: &Engine, path: &str) -> Result<NodeId> {
    let (stage, scene) = (engine.director.stage(), engine.scene.borrow());
    let digits = path.strip_prefix('#').filter(|digits| digits.len() > 8);
    let by_handle = || scene.living(u64::from_str_radix(digits?, 16).ok()?.into()).ok();
    if let Some(slot) = by_handle() {
        return Ok(scene.id(slot));
    }
    let found = scene.find(scene.slot(stage.scene)?, path);
    found
        .or_else(|error| scene.find(NodeSlot::of(stage.persistent), path).map_err(|_| error))
        .map(|slot| scene.id(slot))
}

fn node(engine: &Engine, request: &Doc) -> Result<NodeId> {
    find_node(engine, entry(request, "node")?.text()?)
}

fn decoded(write: impl FnOnce(&mut Buffer) -> Result) -> Result<Json> {
    let mut value = Buffer::new();
    write(&mut value)?;
    Ok(to_json(&Wire::new(&value).decode()?))
}

fn answer(run: &mut dyn Running, request: &Doc) -> Result<Json> {
    let (engine, (name, _)) = (run.engine(), request.type_name()?);
    Ok(match name {
        "step" => {
            let failures = engine.failures.count.get();
            for _ in 0..read::<u32>(request, "frames")? {
                if engine.director.quitting.get() || engine.failures.halted.get() {
                    bail!(
                        "the game has {}",
                        if engine.failures.halted.get() { "failed" } else { "quit" }
                    );
                }
                if engine.failures.count.get() == failures {
                    run.step(None)?;
                }
            }
            engine.clock.borrow().time.frame.into()
        }
        "node" => {
            let slot = NodeSlot::of(node(engine, request)?);
            engine.scene.borrow_mut().update_world();
            dump::node(&engine.scene.borrow(), slot)
        }
        "dump" => dump::frame(engine),
        "window" => dump::window(engine),
        "get" => decoded(|out| {
            engine.nodes.get_property(
                node(engine, request)?,
                entry(request, "property")?.text()?,
                out,
            )
        })?,
        "events" => engine
            .dispatcher
            .journal
            .borrow_mut()
            .replace(Vec::new())
            .iter()
            .flatten()
            .map(to_json)
            .collect(),
        "game" => decoded(|out| {
            (engine.plugins.types()?.game.as_ref().context("no game is running")?.table.state)(out)
                .lift()
        })?,
        "counts" => {
            // Draw calls are counted by drawing.
            let graphics = run.graphics()?;
            graphics.render(Some(&graphics.offscreen()?), false)?;
            dump::counts(engine, graphics.counts())
        }
        "reloads" => {
            let (taken, refused) = run.watcher().as_ref().context("add --watch for that")?.counts();
            json!({ "taken": taken, "refused": refused })
        }
        "screenshot" => {
            outputs::screenshot(run.graphics()?, entry(request, "file")?.text()?.as_ref())?.into()
        }
        _ => {
            change(engine, name, request)?;
            engine.settle();
            Json::Null
        }
    })
}

fn change(engine: &'static Engine, name: &str, request: &Doc) -> Result {
    let node = || node(engine, request);
    match name {
        "input" => {
            let input: RawInput = read(request, "input")?;
            engine.input.borrow_mut().queue.push(input);
        }
        "set" => {
            let path = entry(request, "property")?.text()?;
            let value = engine.scene_files.check_for(
                node()?,
                entry(request, "value")?,
                &engine.nodes.property_schema(node()?, path)?,
            )?;
            engine.nodes.set_property(node()?, path, Wire::new(&value.to_buffer()))?;
        }
        "run" => {
            let action = engine.scene_files.check_for(
                node()?,
                entry(request, "action")?,
                &Schema::Action,
            )?;
            engine.nodes.run_action(node()?, Wire::new(&action.to_buffer()), false, HOST)?;
        }
        "spawn" => drop(engine.scene_files.build_node(node()?, entry(request, "child")?.clone())?),
        "clipboard" => engine.window.clipboard.write(entry(request, "text")?.text()?),
        "destroy" => engine.nodes.destroy_node(node()?)?,
        "emit" => {
            let data = request.get("data").map(Doc::to_value).unwrap_or_default().to_buffer();
            engine.events.emit(node()?, entry(request, "name")?.text()?, Wire::new(&data))?;
        }
        "save" => engine.scene_files.save(node()?, entry(request, "file")?.text()?)?,
        "scene" => change_scene(engine, request)?,
        "resize" => {
            let size: UVec2 = read(request, "size")?;
            copra_core::config::check_pixels(size)?;
            engine.display.resize(size);
        }
        _ => return Err(unknown("request", name, REQUESTS)),
    }
    Ok(())
}

fn change_scene(engine: &'static Engine, request: &Doc) -> Result {
    let changes = [
        ("replace", Change::REPLACE),
        ("push", Change::PUSH),
        ("pop", Change::POP),
        ("run", Change::RUN),
    ];
    let name = entry(request, "change")?.text()?;
    let change = changes
        .iter()
        .find(|known| known.0 == name)
        .ok_or_else(|| unknown("change", name, changes.map(|it| it.0)))?
        .1;
    let transition = match request.get("transition").filter(|given| !given.is_nil()) {
        None => Value::Nil,
        Some(given) => {
            let (name, _) = given.type_name()?;
            let fields = &engine.plugins.types()?.transition(name)?.info.fields;
            let own = check_fields(
                given,
                name,
                fields,
                &["type", "duration"],
                &mut Plain { bare_names: true },
            )?;
            own.with("type", Value::from(name)).with("duration", read::<f64>(given, "duration")?)
        }
    };
    let scene = match change {
        Change::POP => NodeId::NONE,
        _ => engine.scene_files.build_scene(Some(
            &*engine.documents.read_document(entry(request, "file")?.text()?)?,
        ))?,
    };
    let changed =
        engine.director.change_scene(SceneChange { change, scene, transition, asked_by: None });
    changed.inspect_err(|_: &Error| drop(engine.nodes.destroy_node(scene)))
}
