//! The modules that scripts can import, and the way back from their code to their source.
//!
//! A script engine never unloads a module, so each version of one gets a name of its own:
//! `scripts/player.ts?3`.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use copra::{AssetPath, Error};
use copra_script::{Module, Program};

use crate::stack::{Frame, url_of};

/// Each module of the runtime, by its name.
#[cfg(not(target_family = "wasm"))]
const RUNTIME: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/runtime.rs"));
/// What scripts import. The runtime writes it, from the catalog.
pub const API: &str = "copra";
/// The specifier by which each module tells the runtime that its turn has come.
const LOADING: &str = "copra:loading";
const MOST_FRAMES: usize = 12;
const LONGEST_CHAIN: usize = 200;
/// More lines than the runtime has as one script.
const RUNTIME_LINES: u32 = 2000;
/// What the compiler puts before some names for a browser.
const PREFIXES: [&str; 2] = ["$$imports.", "$$global_"];

struct Version {
    name: String,
    module: Module,
    /// How many lines all that came before it have. See [`Modules::shared_url`].
    lines_before: u32,
}

impl Version {
    /// The `file:line` that a line and a column of the code came from.
    fn source_of(&self, place: [u32; 2]) -> Option<String> {
        let Module { path, positions, .. } = &self.module;
        let after = positions.partition_point(|&[line, column, _]| [line, column] <= place);
        Some(format!("{path}:{}", positions.get(after.saturating_sub(1))?[2]))
    }
}

/// The version of each module that is in use, by its path.
#[derive(Clone, Default)]
pub struct InUse(BTreeMap<String, Rc<Version>>);

impl InUse {
    pub fn names(&self) -> Vec<String> {
        self.0.values().map(|version| version.name.clone()).collect()
    }
}

#[derive(Default)]
pub struct Modules {
    pub in_use: InUse,
    /// Old versions too, since closures keep their code running.
    by_name: BTreeMap<String, Rc<Version>>,
    by_url: BTreeMap<String, Rc<Version>>,
    /// The one address that Safari's stacks give for every module. Each then runs behind so many
    /// empty lines that a line's number tells the module.
    pub shared_url: Option<String>,
    lines: u32,
    loads: u32,
}

impl Modules {
    /// The paths of the modules that are new or changed, and of all that import one of those.
    fn outdated(&self, modules: &[Module]) -> BTreeSet<String> {
        let mut importers: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for module in modules {
            for imported in module.imports.values() {
                importers.entry(imported).or_default().push(&module.path);
            }
        }
        let is_same =
            |new: &Module| self.in_use.0.get(&new.path).is_some_and(|old| old.module == *new);
        let mut waiting: Vec<_> =
            modules.iter().filter(|it| !is_same(it)).map(|it| &*it.path).collect();
        let mut outdated = BTreeSet::new();
        while let Some(path) = waiting.pop() {
            if outdated.insert(path.to_owned()) {
                waiting.extend(importers.get(path).into_iter().flatten());
            }
        }
        outdated
    }

    /// Puts a program in use, and gives the name of a module that runs what is new in it.
    pub fn take_in(&mut self, program: Program) -> String {
        self.loads += 1;
        let (outdated, mut in_use) = (self.outdated(&program.modules), InUse::default());
        for module in program.modules {
            let path = module.path.clone();
            let kept = self.in_use.0.get(&path).filter(|_| !outdated.contains(&path)).cloned();
            in_use.0.insert(path, kept.unwrap_or_else(|| self.add(module)));
        }
        self.in_use = in_use;
        let mut root = Module::default();
        let numbers: Vec<_> = (0..program.entries.len()).map(|it| it.to_string()).collect();
        root.code = match program.for_browser {
            true => format!("function $$links() {{ return {{ requests: {numbers:?} }}; }}"),
            false => numbers.iter().map(|number| format!("import {number:?};")).collect(),
        };
        root.imports = numbers.into_iter().zip(program.entries).collect();
        self.add(root).name.clone()
    }

    fn add(&mut self, module: Module) -> Rc<Version> {
        let (name, lines_before) =
            (format!("{}?{}", module.path, self.loads), RUNTIME_LINES + self.lines);
        self.lines += module.code.lines().count() as u32 + 4;
        let version = Rc::new(Version { name, module, lines_before });
        self.by_url.insert(url_of(&version.name), Rc::clone(&version));
        self.by_name.insert(version.name.clone(), Rc::clone(&version));
        version
    }

    /// The name of the module that `importer` means by a specifier.
    pub fn resolve(&self, importer: &str, specifier: &str) -> Option<String> {
        let Some(version) = self.by_name.get(importer) else {
            let is_runtime = importer == API || importer.starts_with("runtime/");
            return is_runtime.then(|| AssetPath::from(importer).sibling(specifier).to_string());
        };
        match specifier {
            API => Some(API.to_owned()),
            LOADING => Some("runtime/loading".to_owned()),
            "" => Some(importer.to_owned()),
            _ => Some(self.in_use.0.get(version.module.imports.get(specifier)?)?.name.clone()),
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn es_module(&self, name: &str) -> Option<String> {
        match self.by_name.get(name) {
            // One line goes in front, which hands the module's own exports to the runtime.
            Some(version) => Some(format!(
                "import {{ enter as $$enter }} from \"{LOADING}\"; import * as $$self from \"\"; \
                 $$enter($$self, import.meta.name);\n{}",
                version.module.code
            )),
            None => RUNTIME.iter().find(|it| it.0 == name).map(|it| it.1.to_owned()),
        }
    }

    /// A module as a browser runs it: the body of its function, and the empty lines to put in front.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn function_body(&self, name: &str) -> Option<(&str, u32)> {
        let Version { module, lines_before, .. } = &**self.by_name.get(name)?;
        Some((&module.code, if self.shared_url.is_some() { *lines_before } else { 0 }))
    }

    /// The doc comments of a module's classes and fields.
    pub fn docs(&self, name: &str) -> BTreeMap<String, String> {
        self.by_name.get(name).map(|version| version.module.docs.clone()).unwrap_or_default()
    }

    /// The function and the `file:line` of one line of a stack, unless it is the runtime's.
    fn locate<'a>(&self, frame: &'a str) -> Option<(&'a str, String)> {
        Frame::readings(frame).find_map(|Frame { function, file, line, column }| {
            let (version, line) = if self.shared_url.as_deref() == Some(file) {
                let earlier = self.by_name.values().filter(|it| it.lines_before < line);
                earlier.max_by_key(|it| it.lines_before).map(|it| (it, line - it.lines_before))?
            } else {
                (self.by_name.get(file).or_else(|| self.by_url.get(file))?, line)
            };
            Some((function, version.source_of([line.checked_sub(1)?, column])?))
        })
    }

    /// The `file:line: ` at which a module imports a name from another, or nothing if none does.
    pub fn place_of_import(&self, name: &str, exporter: &str) -> String {
        let in_version = |version: &Rc<Version>| {
            let is_it = |line: &str| {
                let from = line.rsplit('"').nth(1).and_then(|it| self.resolve(&version.name, it));
                let mut words =
                    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
                from.as_deref() == Some(exporter)
                    && (name == "default" || words.any(|it| it == name))
            };
            let line = version.module.code.lines().position(is_it)?;
            version.source_of([line as u32 + 1, u32::MAX])
        };
        self.in_use.0.values().find_map(in_version).map(|place| place + ": ").unwrap_or_default()
    }

    /// An exception as an error that begins with its place in the source, and ends with its stack.
    pub fn explain(&self, text: &str, stack: &str) -> Error {
        // One that has come back through the engine has its stack already, and grows on each way back.
        if let Some((chain, frames)) = text.split_once("\n    at ") {
            let place = frames.lines().next().unwrap_or_default().trim_end_matches(')');
            let place = place.split_once(" (").map_or(place, |it| it.1);
            let cause = chain.find(place).filter(|&at| at > LONGEST_CHAIN).unwrap_or(0);
            return Error::new(text[cause..].trim_start_matches("Error: "));
        }
        let text = PREFIXES.iter().fold(text.to_owned(), |text, prefix| text.replace(prefix, ""));
        let mut frames: Vec<_> = stack.lines().filter_map(|frame| self.locate(frame)).collect();
        frames.dedup();
        let place = frames.first().map(|frame| frame.1.clone()).unwrap_or_default();
        let mut message = if place.is_empty() { text } else { format!("{place}: {text}") };
        for (function, place) in frames.iter().take(MOST_FRAMES) {
            message += &match *function {
                "" => format!("\n    at {place}"),
                function => format!("\n    at {function} ({place})"),
            };
        }
        Error::new(message).with_place(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn program(modules: &[(&str, &str, &[&str])]) -> Program {
        let mut program = Program::default();
        for &(path, code, imports) in modules {
            let mut module = Module::default();
            (module.path, module.code) = (path.into(), code.into());
            module.imports = imports.iter().map(|&it| (it.into(), it.into())).collect();
            module.positions = vec![[1, 1, 3], [2, 1, 7], [2, 20, 8]];
            program.modules.push(module);
        }
        program
    }

    #[test]
    fn a_change_renews_its_module_and_those_that_import_it() {
        let all = |b| {
            program(&[("a", "", &["b"]), ("b", b, &["c", "a"]), ("c", "", &[]), ("d", "", &["a"])])
        };
        let mut modules = Modules::default();
        modules.take_in(all("old"));
        modules.take_in(all("new"));
        assert_eq!(modules.in_use.names(), ["a?2", "b?2", "c?1", "d?2"]);
        assert_eq!(modules.resolve("b?2", "c").unwrap(), "c?1");
        assert_eq!(modules.resolve("b?2", "runtime/main"), None);
    }

    #[test]
    fn a_stack_is_given_in_lines_of_the_source_without_the_runtime() {
        let mut modules = Modules::default();
        modules.take_in(program(&[("my (old) file.ts", "", &[])]));
        let stack = "    at get x (native)\n    at update (my (old) file.ts?1:3:25)\n    \
                     at run (runtime/instances:1:9)\n    at my (old) file.ts?1:2:4\n";
        assert_eq!(
            modules.explain("Error: no", stack).message(),
            "my (old) file.ts:8: Error: no\n    at update (my (old) file.ts:8)\n    at my (old) file.ts:3"
        );
    }

    #[test]
    fn the_stacks_of_browsers_give_the_same_lines() {
        let mut modules = Modules::default();
        modules.take_in(program(&[("a.ts", "\n\n", &[]), ("@my é.ts", "\n\n", &[])]));
        let wanted = "@my é.ts:8: Error: no\n    at update (@my é.ts:8)\n    at a.ts:3";
        let chromium = "Error: no\n    at Array.map (<anonymous>)\n    \
                        at Probe.update [as step] (%40my%20%C3%A9.ts?1:3:25)\n    \
                        at Type.run (copra-runtime:3:9)\n    at a.ts?1:2:4";
        let firefox = "update@%40my%20%C3%A9.ts?1:3:25\nrun@copra-runtime:3:9\n@a.ts?1:2:4\n";
        assert_eq!(modules.explain("Error: no", chromium).message(), wanted);
        assert_eq!(modules.explain("Error: no", firefox).message(), wanted);

        modules.shared_url = Some("about:blank".into());
        let [first, second] =
            ["a.ts?1", "@my é.ts?1"].map(|it| modules.function_body(it).unwrap().1);
        let safari = format!(
            "map@[native code]\nupdate@about:blank:{}:25\nrun@about:blank:3:9\n\
             @about:blank:{}:4\nframe@https://example.com/page.js:2003:1",
            second + 3,
            first + 2
        );
        assert_eq!(modules.explain("Error: no", &safari).message(), wanted);
    }
}
