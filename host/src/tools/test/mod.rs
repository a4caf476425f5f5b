//! `copra test`: running a project's tests, which are scripts.
//!
//! Each file of tests runs in a process of its own, as the only script of an engine that never runs
//! a frame. It imports `copra/testing`, which asks the `harness` to start and drive real games.

mod game;
mod harness;
mod pictures;
mod report;

use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clap::Args;
use copra::{Context, Result, Value, bail};
use copra_core::config::value_layer;
use copra_core::document::Origin;
use copra_core::engine::Engine;
use copra_core::paths::relative;
use copra_player::logging::print;
use copra_player::paths::shown;
use copra_player::project::{SCRIPT_COMPILER, Scripts, is_project, modules_under};
use copra_player::setup::{Plan, Setup, user_layers};
use copra_player::{paths, project};

use self::game::SCRATCH;
pub use self::game::UNDER_TEST;
use self::harness::Harness;
use self::report::{Outcome, Report};
use crate::{install, scripts};

#[derive(Args)]
pub struct TestArguments {
    /// The game's folder
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Run only the tests that have this in their name, or in their file's
    #[arg(default_value = "", hide_default_value = true)]
    filter: String,
    /// Store each screenshot that does not match as the right one
    #[arg(long)]
    accept: bool,
    /// Run this one file, and print each outcome as a line of JSON
    #[arg(long, hide = true)]
    file: Option<String>,
    #[command(flatten)]
    setup: Setup,
}

impl TestArguments {
    /// The flags that every process of the tests is given.
    fn setup_flags(&self) -> Vec<OsString> {
        let Setup { config, set, plugins } = &self.setup;
        let flag = |name: &str, value: OsString| OsString::from_iter([name.into(), value]);
        let config = config.iter().map(|file| flag("--config=", file.into()));
        let set = set.iter().map(|assignment| flag("--set=", assignment.into()));
        config.chain(set).chain(plugins.iter().map(|it| flag("--plugins=", it.into()))).collect()
    }

    /// A plan whose saved data is in `scratch`, and whose only script is `file` if that is given.
    fn plan(&self, scratch: &Path) -> Result<Plan> {
        let (mut layers, origin) = (user_layers(&self.setup)?, Origin::labelled("the test".into()));
        let data = Value::from(&*scratch.join("data").to_string_lossy());
        layers.push(value_layer("storage.folder", data, &origin)?);
        if let Some(file) = &self.file {
            layers.push(value_layer(
                &format!("{SCRIPT_COMPILER}.test"),
                file.as_str().into(),
                &origin,
            )?);
        }
        let plan = Plan::new(&self.setup, &layers, install::plugin_folder)?;
        let mut plan = plan.with_project(&self.folder, &layers)?;
        plan.scripts = Scripts::Source;
        Ok(plan)
    }

    fn run_here(&self, engine: &'static Engine, file: &str) -> Result<bool> {
        let accept = self.accept || std::env::var_os("COPRA_ACCEPT").is_some_and(|it| it == "1");
        let filter = if file.contains(&self.filter) { "" } else { &self.filter };
        Harness::new(engine, self.setup_flags(), filter, accept).provide()?;
        let started = engine.start_plugins();
        let failure =
            engine.failures.has_failed.get().then(|| engine.failures.last.borrow().clone());
        harness::finish(started.err().map(|error| error.to_string()).or(failure))?;
        Ok(true)
    }

    fn run_in_child(&self, file: &str, report: &mut Report) -> Result {
        let mut command = Command::new(paths::executable()?);
        command.args(["test", &format!("--file={file}")]).args(self.accept.then_some("--accept"));
        command.args(self.setup_flags()).arg("--").arg(&self.folder).arg(&self.filter);
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        for line in BufReader::new(child.stdout.take().context("it has no output")?).lines() {
            report.add(file, &Outcome::from_line(&line?)?)?;
        }
        let status = child.wait()?;
        if !status.success() {
            let failure = Some(format!("its process ended with {status}"));
            report.add(file, &Outcome { name: String::new(), failure })?;
        }
        Ok(())
    }

    fn run_all(&self, engine: &Engine) -> Result<bool> {
        scripts::update_declarations(engine);
        let folder = Path::new(&engine.info.project_folder);
        let is_test = |file: &PathBuf| file.with_extension("").extension() == Some("test".as_ref());
        let files: Vec<_> =
            modules_under(&folder.join("tests")).into_iter().filter(is_test).collect();
        let is_rust = folder.join("Cargo.toml").is_file();
        if files.is_empty() {
            let help = if is_rust { ", or run `cargo test` for tests in Rust" } else { "" };
            bail!("{} has no tests; write one as tests/NAME.test.ts{help}", shown(&self.folder));
        }
        // Otherwise every test would fail with the same errors.
        if !is_rust || project::has_scripts_beside_library(folder) {
            scripts::Program::of(engine)?;
        }
        let mut report = Report::default();
        for file in files {
            self.run_in_child(&relative(&file, folder), &mut report)?;
        }
        if report.is_empty() && self.filter.is_empty() {
            bail!("the files under tests declare no tests; call `test` from \"copra/testing\"");
        } else if report.is_empty() {
            bail!("no test has \"{}\" in its name, or in its file's", self.filter);
        }
        print(&report.summary()).map(|()| report.has_passed())
    }
}

/// False if a test has failed.
pub fn test(arguments: TestArguments) -> Result<bool> {
    let arguments = TestArguments { folder: install::sample_or(&arguments.folder), ..arguments };
    let folder = &arguments.folder;
    if !is_project(folder) && !folder.join("Cargo.toml").is_file() {
        bail!("{}: expected a game's folder, which has a config.toml or scripts", shown(folder));
    }
    if arguments.file.is_some() {
        copra_player::logging::reserve_standard_output()?;
    }
    let scratch = SCRATCH.make_in(&std::env::temp_dir()).context("cannot make a scratch folder")?;
    let engine = super::load(arguments.plan(scratch.path())?)?;
    match &arguments.file {
        Some(file) => arguments.run_here(engine, file),
        None => arguments.run_all(engine),
    }
}
