//! `copra check`: loading all of a game's files, to tell of every problem at once.

mod atlases;
mod inventory;
mod values;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use copra::{AssetPath, Error, Lift, Result, Value};
use copra_abi::Phase;
use copra_core::config::Config;
use copra_core::document::Doc;
use copra_core::engine::Engine;
use copra_player::file_system::{is_file, names_in};
use copra_player::logging::{collect_with_levels, print};
use copra_player::paths;
use copra_player::paths::shown;
use log::Level;

use self::atlases::Atlases;
pub use self::inventory::{Inventory, Kind, plain_path};
use super::listing::{facts_of, incompleteness};

pub struct Problem {
    pub message: String,
    /// Whether it keeps the game from being shipped, as one in a file that nothing names does not.
    pub is_fatal: bool,
}

struct Finding {
    /// The message without the places that lead to the faulty file.
    cause: String,
    /// None for the config.
    file: Option<usize>,
}

struct Checker {
    engine: &'static Engine,
    inventory: Inventory,
    findings: Vec<Finding>,
    warnings: BTreeSet<String>,
}

impl Checker {
    /// Runs a check, and gives its errors with those that it logs for want of a caller.
    fn examine(&mut self, check: impl FnOnce() -> Vec<Error>) -> Vec<String> {
        let (errors, logged) = collect_with_levels(check);
        // After a failure of the game's own, later ones would not be logged.
        self.engine.failures.halted.set(false);
        // Atlases that are only assumed to be loaded may share names, which is warned of.
        let may_warn = self.engine.assets.assumed.borrow().is_empty();
        let mut causes: Vec<_> = errors.iter().map(Error::to_string).collect();
        for (level, message) in logged {
            if level == Level::Error {
                causes.push(message);
            } else if may_warn && self.warnings.insert(message.clone()) {
                log::warn!("{message}");
            }
        }
        causes
    }

    fn note(&mut self, file: usize, causes: Vec<String>) {
        self.findings.extend(causes.into_iter().map(|cause| Finding { cause, file: Some(file) }));
    }

    /// Loads an asset by itself, and says whether it has named parts.
    fn check_asset(&mut self, file: usize) -> bool {
        let (engine, path) = (self.engine, self.inventory.files[file].path.clone());
        let (mut has_parts, mut is_streamed) = (false, false);
        // A scene that names an incomplete file fails by itself if it needs what is missing.
        let is_in_a_scene = self.inventory.place_naming_asset(file).is_some();
        let mut load = || {
            let asset = engine.assets.load_asset("", &path, true)?;
            let facts = facts_of(engine, &path, asset);
            let cache = &mut *engine.assets.cache.borrow_mut();
            has_parts = !cache.get(asset)?.parts.is_empty();
            cache.release(asset);
            let facts = facts?;
            is_streamed = facts.contains(&("streamed".to_owned(), Value::Bool(true)));
            incompleteness(&facts).filter(|_| !is_in_a_scene).map_or(Ok(()), Err)
        };
        engine.files.reads.log.replace(Some(Vec::new()));
        let causes = self.examine(|| load().err().into_iter().collect());
        self.note(file, causes);
        self.inventory.files[file].is_streamed = is_streamed;
        engine.scene_files.free_unused();
        self.inventory.note_reads(file, engine.files.reads.log.take().unwrap_or_default());
        has_parts
    }

    fn faults_in(&mut self, doc: &Doc) -> Vec<String> {
        let engine = self.engine;
        self.examine(|| {
            let mut errors = engine.scene_files.problems_in(doc);
            errors.extend(values::further_faults(engine, doc, &errors));
            errors.sort_by_cached_key(|error| {
                let (file, line) = error.message().split_once(": ")?.0.rsplit_once(':')?;
                Some((file.to_owned(), line.parse::<u32>().ok()))
            });
            errors
        })
    }

    /// Builds each scene and prefab by itself. One that fails is built again with the atlases that
    /// others may have loaded for it.
    fn check_nodes(&mut self, mut atlases: Atlases) {
        let mut files = [Kind::Scene, Kind::Prefab].map(|kind| self.inventory.of(kind)).concat();
        files.retain(|&file| self.inventory.files[file].fault.is_none());
        // A prefab is read once, and its faults must not be put down to a file that nothing names.
        files.sort_by_cached_key(|&file| !self.inventory.is_named(file));
        let mut faulty = Vec::new();
        for file in files {
            let (doc, errors) =
                self.engine.documents.read_for_check(&self.inventory.files[file].path);
            self.note(file, errors.iter().map(Error::to_string).collect());
            let Some(doc) = doc else { continue };
            let causes = self.faults_in(&doc);
            faulty.extend((!causes.is_empty()).then_some((file, doc, causes)));
        }
        for (file, doc, causes) in faulty {
            let has_help = atlases.load_for(self.engine, &self.inventory, file);
            let causes = if has_help { self.faults_in(&doc) } else { causes };
            self.note(file, causes);
        }
    }

    fn check_files(&mut self) {
        let mut with_parts = Vec::new();
        for file in 0..self.inventory.files.len() {
            if let Some(fault) = &self.inventory.files[file].fault {
                self.note(file, vec![fault.to_string()]);
            } else if self.inventory.files[file].kind == Kind::Asset && self.check_asset(file) {
                with_parts.push(file);
            }
        }
        self.check_nodes(Atlases::new(&self.inventory, with_parts));
    }

    /// Has each plugin look for problems. Those that it only logs do not keep a game from shipping.
    fn check_plugins(&mut self) -> Result<Vec<Problem>> {
        let mut logged = Vec::new();
        for system in &self.engine.plugins.types()?.systems {
            let mut fault = None;
            logged.extend(self.examine(|| {
                fault = (system.table.run)(Phase::CHECK).lift().err();
                Vec::new()
            }));
            self.findings.extend(fault.map(|it| Finding { cause: it.to_string(), file: None }));
        }
        Ok(logged.into_iter().map(|message| Problem { message, is_fatal: false }).collect())
    }

    /// A fault in a file that others use is met again through each of them, and is told once.
    fn problems(&self) -> Vec<Problem> {
        let mut told: Vec<(&str, Problem)> = Vec::new();
        for Finding { cause, file } in &self.findings {
            let is_fatal = file.is_none_or(|file| self.inventory.is_named(file));
            let is_same = |known: &str| cause.ends_with(known) || known.ends_with(cause);
            if let Some((_, earlier)) = told.iter_mut().find(|(known, _)| is_same(known)) {
                earlier.is_fatal |= is_fatal;
                continue;
            }
            let message = match file.and_then(|file| self.inventory.place_naming_asset(file)) {
                Some(place) => format!("{place}: {cause}"),
                None => cause.clone(),
            };
            told.push((cause, Problem { message, is_fatal }));
        }
        told.into_iter().map(|(_, problem)| problem).collect()
    }
}

/// The config for an engine that never runs, and so must not write over a recording of sound.
pub fn config_for_check(config: &Config) -> Result<Config> {
    let mut doc = config.doc().clone();
    doc.get_mut("audio").and_then(|audio| audio.take("out"));
    Config::from_layers([doc])
}

/// Checks the config, the first scene and these files.
pub fn find_problems(
    engine: &'static Engine,
    files: Vec<AssetPath>,
) -> Result<(Inventory, Vec<Problem>)> {
    engine.start_plugins()?;
    let in_config = values::files_missing_from_config(engine)?.into_iter();
    let in_config = in_config.chain(engine.window.load_images().err());
    let findings = in_config.map(|it| Finding { cause: it.to_string(), file: None }).collect();
    let inventory = Inventory::new(engine, files)?;
    let mut checker = Checker { engine, inventory, findings, warnings: BTreeSet::new() };
    checker.check_files();
    let of_plugins = checker.check_plugins()?;
    let mut problems = checker.problems();
    problems.extend(of_plugins);
    Ok((checker.inventory, problems))
}

fn gather(folder: &Path, visited: &mut BTreeSet<PathBuf>, files: &mut Vec<AssetPath>) {
    // Links may lead round in a circle.
    if !visited.insert(paths::real(folder).unwrap_or(folder.to_owned())) {
        return;
    }
    for name in names_in(folder).iter().filter(|name| !name.starts_with('.')) {
        match folder.join(name) {
            file if is_file(&file) => {
                files.push(AssetPath::default().sibling(file.to_string_lossy()));
            }
            // Cargo marks its target folder so.
            inner if is_file(&inner.join("CACHEDIR.TAG")) => {}
            inner => gather(&inner, visited, files),
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// False if there are problems.
pub fn check(engine: &'static Engine) -> Result<bool> {
    let (mut visited, mut files) = Default::default();
    for folder in &engine.files.raw.folders {
        gather(Path::new(&**folder), &mut visited, &mut files);
    }
    let (inventory, problems) = find_problems(engine, files)?;
    problems.iter().for_each(|problem| log::error!("{}", problem.message));

    let count = |kind, noun| counted(inventory.of(kind).len(), noun);
    let folders: Vec<_> = engine.files.raw.folders.iter().map(|folder| shown(&**folder)).collect();
    print(&format!(
        "{} in {}, {} and {} under {}{}",
        counted(problems.len(), "problem"),
        count(Kind::Scene, "scene"),
        count(Kind::Prefab, "prefab"),
        count(Kind::Asset, "asset"),
        folders.join(" and "),
        match inventory.of(Kind::Other).is_empty() {
            true => String::new(),
            false => format!("; no plugin loads {}", count(Kind::Other, "other file")),
        }
    ))?;
    Ok(problems.is_empty())
}
