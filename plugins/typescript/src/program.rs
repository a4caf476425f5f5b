//! Following the imports from a project's scripts, and joining all that they lead to.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use copra::prelude::*;
use copra::reflect::did_you_mean;
use copra_script::{Module, Program};

use crate::commonjs::{self, Required};
use crate::links::Import;
use crate::project::{Project, extension, is_in_package, parent};
use crate::resolve::Resolver;
use crate::transform::Unit;
use crate::{testing, transform};

/// The module that the script plugin supplies.
const RUNTIME: &str = "copra";
const MOST_PROBLEMS: usize = 100;

/// By path, each file's text and what came of it.
#[derive(Default)]
pub struct Cache(BTreeMap<String, (String, Result<Rc<Unit>>)>);

impl Cache {
    fn compile(&mut self, path: &str, text: String) -> Result<Rc<Unit>> {
        if self.0.get(path).is_none_or(|(known, _)| *known != text) {
            let unit = transform::compile(path, &text).map(Rc::new);
            self.0.insert(path.to_owned(), (text, unit));
        }
        self.0[path].1.clone()
    }
}

struct Resolved {
    unit: Rc<Unit>,
    /// By specifier, the module's path or why there is none.
    targets: BTreeMap<String, Result<String>>,
}

#[derive(Default)]
struct Graph {
    /// Those that have compiled.
    modules: BTreeMap<String, Resolved>,
    problems: Vec<String>,
}

impl Resolved {
    /// Each import that leads to a module, with that module's path.
    fn imports(&self) -> impl Iterator<Item = (&Import, &String)> {
        let imports = self.unit.links.imports.iter();
        imports.filter_map(|it| Some((it, self.targets.get(&it.specifier)?.as_ref().ok()?)))
    }
}

impl Graph {
    fn resolve(
        &mut self,
        project: &mut Project,
        path: &str,
        unit: Rc<Unit>,
        is_test: bool,
    ) -> Resolved {
        let condition = if unit.is_commonjs { "require" } else { "import" };
        let (mut resolver, mut targets) = (Resolver { project, condition }, BTreeMap::new());
        for import in unit.links.imports.iter().filter(|import| import.specifier != RUNTIME) {
            let specifier = &*import.specifier;
            let target = targets.entry(specifier.to_owned()).or_insert_with(|| {
                let found = match specifier {
                    testing::SPECIFIER if is_test => Ok(testing::PATH.to_owned()),
                    testing::SPECIFIER => Err(Error::new("it is only for the files under tests")),
                    _ => resolver.resolve(parent(path), specifier),
                };
                found.context(format!("cannot {condition} \"{specifier}\""))
            });
            if let (Err(error), false) = (target, import.is_optional) {
                self.problems.push(format!("{path}:{}: {error}", unit.lines.at(import.offset)));
            }
        }
        // A package may have such an import on a path that a game never takes.
        for &offset in unit.links.computed.iter().filter(|_| !is_in_package(path)) {
            self.problems.push(format!(
                "{path}:{}: `import()` needs a name in quotes, so that the module can be bundled",
                unit.lines.at(offset)
            ));
        }
        Resolved { unit, targets }
    }

    /// A module's exports, unless some cannot be known without running it.
    fn exports_of<'a>(&'a self, path: &'a str) -> Option<BTreeSet<&'a str>> {
        let (mut waiting, mut seen) = (vec![path], BTreeSet::from([path]));
        let mut exports = BTreeSet::new();
        while let Some(next) = waiting.pop() {
            let Resolved { unit, targets } = self.modules.get(next)?;
            if unit.is_commonjs && extension(next) != "json" {
                return None;
            }
            let names = unit.links.exports.iter().map(String::as_str);
            let names = names.chain(unit.is_commonjs.then_some("default"));
            exports.extend(names.filter(|&name| next == path || name != "default"));
            for import in unit.links.imports.iter().filter(|import| import.is_star) {
                let target = targets.get(&import.specifier)?.as_deref().ok()?;
                waiting.extend(seen.insert(target).then_some(target));
            }
        }
        Some(exports)
    }

    /// The script engine would find these too, but could not say where they are.
    fn missing_exports(&self) -> Vec<String> {
        let (mut known, mut problems) = (BTreeMap::new(), Vec::new());
        for (path, module) in &self.modules {
            for (import, target) in module.imports().filter(|(it, _)| !it.names.is_empty()) {
                let exports = known.entry(target).or_insert_with(|| self.exports_of(target));
                let Some(exports) = exports else { continue };
                for (name, offset) in import.names.iter().filter(|it| !exports.contains(&*it.0)) {
                    let mut help = did_you_mean(name, exports.iter());
                    if help.is_empty() && extension(path) == "ts" && name != "default" {
                        help = "; if it is only a type, write `type` before it".to_owned();
                    }
                    let line = module.unit.lines.at(*offset);
                    problems
                        .push(format!("{path}:{line}: {target} has no export \"{name}\"{help}"));
                }
            }
        }
        problems
    }

    fn is_commonjs(&self, path: &str) -> bool {
        self.modules[path].unit.is_commonjs
    }

    fn module(&self, path: &str) -> Module {
        let (Resolved { unit, targets }, mut module) = (&self.modules[path], Module::default());
        (module.path, module.code) = (path.to_owned(), unit.code.clone());
        (module.positions, module.docs) = (unit.positions.clone(), unit.docs.clone());
        // A failed assertion is then told at the test's own line.
        if testing::source(path).is_some() {
            module.positions.clear();
        }
        let mut required = BTreeMap::new();
        for (specifier, target) in targets {
            let kind = match target {
                Ok(target) if self.is_commonjs(target) => Required::CommonJs,
                Ok(_) => Required::EsModule,
                Err(error) => Required::Missing(error.to_string()),
            };
            let target = target.iter().map(|target| match kind {
                Required::CommonJs if !unit.is_commonjs => commonjs::exports_path(target),
                _ => target.clone(),
            });
            module.imports.extend(target.map(|target| (specifier.clone(), target)));
            required.insert(&**specifier, kind);
        }
        if unit.is_commonjs {
            let runtime = unit.links.imports.iter().find(|import| import.specifier == RUNTIME);
            required.extend(runtime.map(|_| (RUNTIME, Required::EsModule)));
            module.code += &commonjs::loader(&required);
        }
        module
    }

    /// For each CommonJS module that an ES module imports, one that has the names it may want.
    fn exports_modules(&self) -> Vec<Module> {
        let mut wanted: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
        let importers = self.modules.values().filter(|module| !module.unit.is_commonjs);
        for (import, target) in importers.flat_map(Resolved::imports) {
            if self.is_commonjs(target) {
                let names = wanted.entry(target).or_default();
                names.extend(import.names.iter().map(|(name, _)| name.clone()));
                names.extend(import.members.iter().cloned());
                if import.names.is_empty() {
                    names.extend(self.modules[target].unit.links.exports.iter().cloned());
                }
            }
        }
        wanted.iter().map(|(path, names)| commonjs::exports_module(path, names)).collect()
    }

    fn check(&mut self) -> Result {
        self.problems.extend(self.missing_exports());
        self.problems.sort_by_cached_key(|problem| {
            let mut parts = problem.split(':');
            (parts.next().map(str::to_owned), parts.next().and_then(|it| it.parse::<u32>().ok()))
        });
        let left_out = self.problems.len().saturating_sub(MOST_PROBLEMS);
        self.problems.truncate(MOST_PROBLEMS);
        self.problems.extend((left_out > 0).then(|| format!("and {left_out} more problems")));
        if self.problems.is_empty() { Ok(()) } else { Err(Error::new(self.problems.join("\n"))) }
    }
}

/// Compiles the project's scripts, or else one file of its tests.
pub fn compile(project: &mut Project, test: Option<&str>, cache: &mut Cache) -> Result<Program> {
    let mut program = Program::default();
    program.entries = match test {
        Some(file) => {
            let found = project.find(file)?.context(format!("{file}: no such file"))?;
            vec![found, testing::RUNNER.to_owned()]
        }
        None => project.scripts()?,
    };
    let (mut graph, mut waiting) = (Graph::default(), program.entries.clone());
    let mut seen: BTreeSet<_> = waiting.iter().cloned().collect();
    while let Some(path) = waiting.pop() {
        let supplied = test.and(testing::source(&path));
        let text = supplied.map_or_else(|| project.read(&path), |text| Ok(text.to_owned()));
        match text.and_then(|text| cache.compile(&path, text)) {
            Ok(unit) => {
                let module = graph.resolve(project, &path, unit, test.is_some());
                let targets = module.targets.values().flatten();
                waiting.extend(targets.filter(|&target| seen.insert(target.clone())).cloned());
                graph.modules.insert(path, module);
            }
            Err(error) => graph.problems.extend(error.message().lines().map(str::to_owned)),
        }
    }
    cache.0.retain(|path, _| seen.contains(path));
    graph.check()?;
    program.modules = graph.modules.keys().map(|path| graph.module(path)).collect();
    program.modules.extend(graph.exports_modules());
    Ok(program)
}

#[cfg(test)]
mod tests;
