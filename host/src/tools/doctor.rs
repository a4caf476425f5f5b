//! `copra doctor`: trying each thing that Copra needs of a machine.

use std::path::Path;
use std::time::{Duration, Instant};

use copra::records::RunInfo;
use copra::{Context, Error, Result, Value, bail};
use copra_core::config::{Backend, Render};
use copra_core::document::{Doc, Origin};
use copra_core::engine::Engine;
use copra_player::desktop::Disk;
use copra_player::logging::{collect_warnings, print};
use copra_player::paths;
use copra_player::paths::shown;
use copra_player::plugins::private_folder;
use copra_player::setup::{Plan, Setup, user_layers};
use copra_render::Gpu;

use crate::{cargo, install};

/// A tenth of a second, for whichever plugin provides the `sound` component.
const SILENCE: &[u8] = include_bytes!("silence.wav");
const FRAME: Duration = Duration::from_millis(20);
const SOUND_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
struct Report {
    problems: usize,
}

/// How much a failed check matters.
#[derive(Clone, Copy, PartialEq)]
enum Importance {
    /// Without it, no game runs properly.
    Required,
    /// Without it, a feature is missing, such as sound or building games.
    Optional,
}

impl Report {
    fn line(&mut self, subject: &str, importance: Importance, finding: Result<String>) -> Result {
        let (status, text) = match finding {
            Ok(text) => ("ok", text),
            Err(error) if importance == Importance::Optional => ("warning", error.to_string()),
            Err(error) => ("PROBLEM", error.to_string()),
        };
        self.problems += usize::from(status == "PROBLEM");
        print(&format!("{status:<8} {subject:<11} {text}"))
    }
}

fn gpu(Render { backend, adapter, .. }: Render) -> Result<String> {
    let info = Gpu::open_headless(backend, &adapter)?.adapter.get_info();
    if backend == Backend::Noop {
        bail!("render.backend is \"noop\", which draws nothing");
    }
    let is_software = info.device_type == wgpu::DeviceType::Cpu;
    let remark = if is_software { "; it draws in software, which is slow" } else { "" };
    Ok(format!("{} ({}, {} {}){remark}", info.name, info.backend, info.driver, info.driver_info))
}

fn display() -> Result<String> {
    winit::event_loop::EventLoop::new().map(|_| "windows can be opened".to_owned()).map_err(|cause| {
        log::debug!("{cause}");
        Error::new("none can be reached, so only --headless runs work; check DISPLAY or WAYLAND_DISPLAY")
    })
}

/// Plays silence as a game would. It ends only when a device has taken it, or a plugin has warned.
fn sound(engine: &'static Engine) -> Result<String> {
    if engine.plugins.types()?.component("sound").is_err() {
        bail!("no plugin plays sound; see that the audio plugin is installed and not disabled");
    }
    let folder = private_folder()?;
    let clip = folder.path().join("silence.wav");
    std::fs::write(&clip, SILENCE)?;
    let sound = Value::record()
        .with("type", "sound".to_owned())
        .with("clip", clip.to_string_lossy().into_owned());
    let scene = Value::record().with("root", Value::record().with("components", vec![sound]));
    engine.dispatcher.journal.replace(Some(Vec::new()));
    let (played, warnings) = collect_warnings(|| {
        engine.begin(Some(&Doc::from_value(
            scene,
            &Origin::typed(&Disk, "the test of sound".to_owned())?,
        )))?;
        let began = Instant::now();
        while !has_finished(engine) {
            if began.elapsed() > SOUND_TIMEOUT {
                bail!("the device does not play what it is given");
            }
            engine.step(FRAME.as_secs_f64());
            std::thread::sleep(FRAME);
        }
        Ok(())
    });
    engine.end();
    match warnings.is_empty() {
        true => played.map(|()| "the device plays".to_owned()),
        false => bail!("{}", warnings.join("; ")),
    }
}

fn has_finished(engine: &Engine) -> bool {
    let name = Value::from("sound_finished");
    engine
        .dispatcher
        .journal
        .borrow()
        .iter()
        .flatten()
        .any(|event| event.get("name") == Some(&name))
}

/// The folder need not be there yet, if it can be made.
fn writable(folder: &Path) -> Result<String> {
    let nearest = folder.ancestors().find(|above| above.exists()).unwrap_or(folder);
    match tempfile::tempfile_in(nearest) {
        Ok(_) => Ok(shown(folder)),
        Err(cause) => bail!("nothing can be written in {}: {}", shown(folder), cause.kind()),
    }
}

fn cargo_version() -> Result<String> {
    const OLDEST: &str = env!("CARGO_PKG_RUST_VERSION");
    let output = cargo::command(Path::new(".")).arg("--version").output().ok();
    let output = output.filter(|output| output.status.success());
    let output = output
        .context("it does not run, so games can be made only in scripts; for Rust, install Rust from https://rustup.rs")?;
    let text = String::from_utf8_lossy(&output.stdout).trim().to_owned();
    let numbers =
        |version: &str| version.split('.').take(2).flat_map(str::parse).collect::<Vec<u32>>();
    if numbers(text.split(' ').nth(1).unwrap_or_default()) < numbers(OLDEST) {
        bail!("{text} is too old for the SDK, which needs {OLDEST}; run: rustup update");
    }
    Ok(text)
}

fn plugins(plan: Plan, report: &mut Report) -> Result<Option<&'static Engine>> {
    let (loaded, warnings) = collect_warnings(|| plan.load(RunInfo::default()));
    for warning in warnings {
        report.line("plugins", Importance::Required, Err(Error::new(warning)))?;
    }
    let listed = loaded.clone().and_then(|engine| {
        let mut ids: Vec<_> = engine.plugins.iter().map(|(_, plugin)| &*plugin.id).collect();
        ids.sort_unstable();
        let folder = shown(install::plugin_folder()?);
        if ids.is_empty() {
            bail!("there are none in {folder}; keep Copra's bin and lib folders together");
        }
        Ok(format!("{} (the standard ones are in {folder})", ids.join(", ")))
    });
    report.line("plugins", Importance::Required, listed)?;
    Ok(loaded.ok())
}

/// False if something is wrong that would stop a game.
pub fn doctor(setup: &Setup) -> Result<bool> {
    let mut report = Report::default();
    let own =
        |file| format!("{} for {}, at {}", env!("CARGO_PKG_VERSION"), install::TARGET, shown(file));
    report.line("copra", Importance::Required, paths::executable().map(own))?;
    let plan = user_layers(setup)
        .and_then(|layers| Plan::new(setup, &layers, crate::install::plugin_folder));
    let render = plan.as_ref().map(|plan| plan.config.settings.render.clone()).unwrap_or_default();
    report.line("GPU", Importance::Required, gpu(render))?;
    report.line("display", Importance::Optional, display())?;
    match plan {
        Ok(plan) => {
            let engine =
                plugins(plan, &mut report)?.context("it cannot be tried without the plugins");
            report.line("sound", Importance::Optional, engine.and_then(sound))?;
        }
        Err(error) => report.line("config", Importance::Required, Err(error))?,
    }
    let user = directories::BaseDirs::new().context("the user has no home folder");
    report.line(
        "saved data",
        Importance::Optional,
        user.and_then(|user| writable(&user.data_dir().join("copra"))),
    )?;
    report.line("temporary", Importance::Optional, writable(&std::env::temp_dir()))?;
    report.line(
        "SDK",
        Importance::Optional,
        install::source_folder().map(|it| shown(it.join("plugin-api"))),
    )?;
    report.line("cargo", Importance::Optional, cargo_version())?;
    Ok(report.problems == 0)
}
