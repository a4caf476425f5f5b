//! `copra edit`: the host with the editor plugin. The game's code runs only in the processes that
//! this plugin starts.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use copra::{Context, Property, Result, Value, Wire, bail};
use copra_core::config::{assignment_layer, value_layer};
use copra_core::document::{Doc, Origin};
use copra_core::engine::Engine;
use copra_core::paths::is_document;
use copra_player::desktop::Disk;
use copra_player::logging::{print, reserve_standard_output};
use copra_player::paths::{self, shown};
use copra_player::run::control::Requests;
use copra_player::run::{self, Controller, Polled, RunArguments, Running};
use copra_player::setup::{Plan, Setup};
use copra_player::temp_folder::TempFolderKind;
use glam::UVec2;
use serde_json::json;

use crate::control::{Lines, request_type};
use crate::install;
use crate::services::Call;

const INTERFACE: &str = "copra.editor-control/1";
/// The standard plugins with which the editor shows pictures of assets, and plays sounds.
const PLUGINS: [&str; 3] = ["audio", "image", "plist"];
/// For the recordings of plays. The next editor removes the folder of one that was killed.
const PLAYS: TempFolderKind = TempFolderKind { prefix: "copra-play-", is_own_entry: |_| false };
/// The requests that concern the editor's own window. The plugin answers all others.
const WINDOW_REQUESTS: [&str; 7] =
    ["step", "input", "screenshot", "resize", "window", "clipboard", "counts"];

#[derive(Args)]
pub struct EditArguments {
    /// A game's folder, or a scene or a prefab [default: choose among the recent projects]
    #[arg(value_name = "PROJECT | SCENE_FILE")]
    target: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    /// Open no window
    #[arg(long)]
    headless: bool,
    /// Take the editor's commands as lines of JSON on standard input
    #[arg(long, conflicts_with = "frames")]
    control: bool,
    /// The editor's size in pixels
    #[arg(long, value_name = "WxH", value_parser = run::parse_size)]
    size: Option<UVec2>,
    /// End after frame N
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Write the last frame's picture
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
}

fn whole_path(path: &Path) -> Result<String> {
    let real =
        paths::real(path).ok().context(format!("{}: no such file or folder", shown(path)))?;
    Ok(paths::absolute(&real)?.to_string())
}

fn to_open(target: &Path) -> Result<String> {
    let sample = install::sample_folder(target).filter(|_| !target.exists());
    let path = whole_path(&sample.unwrap_or(target.to_owned()))?;
    if !Path::new(&path).is_dir() && !is_document(&path) {
        bail!("{}: expected a game's folder, or a scene file (.toml or .json)", shown(target));
    }
    Ok(path)
}

/// The editor's config. The flags that are about the game are passed on in it.
fn layers(
    EditArguments { target, setup, .. }: &EditArguments,
    temp_folder: &Path,
) -> Result<Vec<Doc>> {
    let origin = Origin::labelled("copra edit".to_owned());
    let open = target.as_deref().map(to_open).transpose()?.unwrap_or_default();
    let mut layers = vec![
        value_layer("editor.open", Value::Text(open), &origin)?,
        value_layer("editor.temp_folder", Value::Text(temp_folder.display().to_string()), &origin)?,
        value_layer("display.design_size", [1280, 800].to_value(), &origin)?,
    ];
    let mut flags = Vec::new();
    for (flag, paths) in [("config", setup.config.as_slice()), ("plugins", &setup.plugins)] {
        for path in paths {
            flags.push(format!("--{flag}={}", whole_path(path)?));
        }
    }
    for assignment in &setup.set {
        let layer = assignment_layer(&Disk, assignment)?;
        let is_among = |keys: &[&str]| keys.iter().any(|key| assignment.trim().starts_with(key));
        let is_editors = is_among(&["window.", "editor."]);
        if is_editors || is_among(&["log.", "render.backend", "render.adapter"]) {
            layers.push(layer);
        }
        flags.extend((!is_editors).then(|| format!("--set={assignment}")));
    }
    if !flags.is_empty() {
        layers.push(value_layer("editor.flags", flags.to_value(), &origin)?);
    }
    Ok(layers)
}

pub fn edit(arguments: EditArguments) -> Result<bool> {
    let EditArguments { headless, control, size, frames, .. } = arguments;
    if headless && !control && frames.is_none() {
        bail!("an editor with no window would never end; add --control or --frames");
    }
    if control {
        reserve_standard_output()?;
    }
    let parent = std::path::absolute(std::env::temp_dir())?;
    // Without it everything but playing works, and playing says what is wrong.
    let temp_folder = PLAYS.make_in(&parent).ok();
    let layers = layers(&arguments, temp_folder.as_ref().map_or(&parent, |it| it.path()))?;
    let mut plan = Plan::new(&Setup::default(), &layers, install::plugin_folder)?;
    let standard = install::plugin_folder()?;
    let plugins =
        PLUGINS.map(|id| standard.join(format!("{DLL_PREFIX}copra_plugin_{id}{DLL_SUFFIX}")));
    let installed = plugins.into_iter().filter(|file| file.is_file());
    plan.only_libraries = Some(installed.chain([install::editor_library()?]).collect());
    let lines = control.then(|| Lines::read(false));
    let editor = Editor { lines, requests: Requests::new()?, has_news: None, unanswered: None };
    let screenshot = arguments.screenshot;
    let flags =
        RunArguments { headless, control, size, frames, screenshot, ..RunArguments::default() };
    run::run(plan, None, Some(Box::new(editor)), &flags)
}

/// Passes requests on to the plugin, and wakes the window when the plugin has something to show.
struct Editor {
    lines: Option<Lines>,
    requests: Requests,
    has_news: Option<Call>,
    /// A request that the plugin cannot answer yet.
    unanswered: Option<String>,
}

/// None if the plugin needs more frames first.
fn ask_plugin(engine: &Engine, line: &str) -> Option<String> {
    let ask = || {
        let reply = Call::find(engine, INTERFACE, "", "request")?.make(vec![line.into()])?;
        let reply: String = Wire::new(&reply).decode()?;
        if reply.is_empty() && engine.failures.has_failed.get() {
            bail!("{}", engine.failures.last.borrow());
        }
        Ok(reply)
    };
    let reply = ask().unwrap_or_else(|error| json!({ "error": error.message() }).to_string());
    Some(reply).filter(|reply| !reply.is_empty())
}

impl Editor {
    /// Answers a request, or keeps it as `unanswered`.
    fn take(&mut self, run: &mut dyn Running, line: String) -> Result {
        let reply = match request_type(&line).as_deref() {
            Some("screenshot") if ask_plugin(run.engine(), r#"{"type":"settle"}"#).is_none() => {
                None
            }
            Some(name) if WINDOW_REQUESTS.contains(&name) => {
                if name == "screenshot" {
                    run.step(None)?;
                }
                Some(self.requests.reply(run, &line).to_string())
            }
            _ => ask_plugin(run.engine(), &line),
        };
        self.unanswered = reply.is_none().then_some(line);
        reply.map_or(Ok(()), |reply| print(&reply))
    }
}

impl Controller for Editor {
    fn prepare(&mut self, engine: &'static Engine) -> Result {
        self.has_news = Call::find(engine, INTERFACE, "", "has_news").ok();
        Ok(())
    }

    fn serve(&mut self, run: &mut dyn Running) -> Result {
        while let Some(line) = self.lines.as_mut().and_then(Lines::wait) {
            self.take(run, line?)?;
            while let Some(line) = self.unanswered.take() {
                std::thread::sleep(Duration::from_millis(2));
                run.step(None)?;
                self.take(run, line)?;
            }
        }
        Ok(())
    }

    fn poll(&mut self, run: &mut dyn Running) -> Result<Polled> {
        let ask = |call: &Call| Wire::new(&call.make(Vec::new())?).decode::<bool>();
        let mut wakes = self.has_news.as_ref().is_some_and(|call| ask(call).unwrap_or(false));
        let next = self.unanswered.take().map(Ok).or_else(|| self.lines.as_mut()?.take());
        if let Some(line) = next {
            self.take(run, line?)?;
            wakes = true;
        }
        let has_ended =
            self.unanswered.is_none() && self.lines.as_ref().is_some_and(Lines::has_ended);
        let interval = Duration::from_millis(if self.lines.is_some() { 10 } else { 100 });
        Ok(Polled { wakes, is_paused: false, has_ended, interval })
    }
}
