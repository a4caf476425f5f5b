//! From a specifier, such as `./player` or `lodash-es`, to a file of the project.
//!
//! The oxc_resolver crate is not used, because it turns on serde_json's `preserve_order`, which
//! would change the order of the keys in all the JSON that the rest of the workspace writes.

use copra::prelude::*;
use copra::reflect::did_you_mean;

use crate::package::Package;
use crate::project::{PACKAGES, Project, extension, join, parent};

const EXTENSIONS: [&str; 6] = ["ts", "js", "mts", "mjs", "cjs", "json"];

const NODE_MODULES: &str = "assert async_hooks buffer child_process cluster console constants \
    crypto dgram diagnostics_channel dns domain events fs http http2 https inspector module net os \
    path perf_hooks process punycode querystring readline repl stream string_decoder timers tls \
    tty url util v8 vm wasi worker_threads zlib";

pub struct Resolver<'a> {
    pub project: &'a mut Project,
    /// `import` or `require`.
    pub condition: &'static str,
}

fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".."))
}

/// The files that a path may mean, the best first.
fn candidates(path: &str) -> Vec<String> {
    // TypeScript has a module named by the file that it would be compiled to.
    let source = [(".js", ".ts"), (".mjs", ".mts")]
        .into_iter()
        .filter_map(|(named, source)| Some(format!("{}{source}", path.strip_suffix(named)?)));
    let longer = EXTENSIONS.map(|extension| format!("{path}.{extension}"));
    [path.to_owned()].into_iter().chain(source).chain(longer).collect()
}

fn inside(folder: &str, relative: &str) -> Result<String> {
    let path = join(folder, relative);
    if path.split('/').next() == Some("..") {
        bail!("it leads out of the project; copy the file into the project's folder");
    }
    Ok(path)
}

/// A folder and those above it, as far as the project's.
fn upwards(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| (!folder.is_empty()).then(|| parent(folder)))
}

impl Resolver<'_> {
    /// The module that a specifier means in a file of `folder`.
    pub fn resolve(&mut self, folder: &str, specifier: &str) -> Result<String> {
        let found = match specifier {
            _ if specifier.starts_with('#') => self.own_import(folder, specifier)?,
            _ => self.file_or_package(folder, specifier)?,
        };
        if !EXTENSIONS.contains(&&*extension(&found)) {
            bail!("{found} is not TypeScript, JavaScript or JSON; load it as an asset instead");
        }
        Ok(found)
    }

    fn file_or_package(&mut self, folder: &str, specifier: &str) -> Result<String> {
        if specifier.contains('\\') {
            bail!("write / between folders");
        } else if is_relative(specifier) {
            self.file(&inside(folder, specifier)?)
        } else if specifier.starts_with("node:") {
            Err(part_of_node())
        } else if specifier.starts_with('/') || specifier.contains(':') {
            bail!(
                "only the project's own files can be imported; give a relative path, as in \"./a\""
            );
        } else {
            self.in_package(folder, specifier)
        }
    }

    fn package(&mut self, folder: &str) -> Result<Option<Package>> {
        let Some(file) = self.project.find(&join(folder, "package.json"))? else { return Ok(None) };
        Package::parse(&file, &self.project.read(&file)?).map(Some)
    }

    fn first_found(&mut self, paths: &[String]) -> Result<Option<String>> {
        paths.iter().find_map(|path| self.project.find(path).transpose()).transpose()
    }

    /// The file at a path, or the main module of the folder there.
    fn file(&mut self, path: &str) -> Result<String> {
        let mut paths = candidates(path);
        if let Some(found) = self.first_found(&paths)? {
            return Ok(found);
        }
        let package = self.package(path)?;
        for main in package.iter().flat_map(|package| package.mains(self.condition)) {
            let main = inside(path, main)?;
            paths.extend(candidates(&main).into_iter().chain(candidates(&join(&main, "index"))));
        }
        paths.extend(candidates(&join(path, "index")));
        if let Some(found) = self.first_found(&paths)? {
            return Ok(found);
        }
        let in_other_case =
            |path: &String| self.project.spelling(path).filter(|spelled| spelled != path);
        if let Some(spelled) = paths.iter().find_map(in_other_case) {
            bail!(
                "it is spelled {spelled}; use that letter case, since it matters on some systems"
            );
        }
        let stem = |name: &str| name.split('.').next().unwrap_or_default().to_owned();
        let wanted = stem(AssetPath::from(path).file_name());
        let near = self.project.names_in(parent(path)).iter().map(|name| stem(name));
        let help = did_you_mean(&wanted, near.filter(|name| *name != wanted));
        bail!("there is no module {path}{help}")
    }

    fn own_import(&mut self, folder: &str, specifier: &str) -> Result<String> {
        for folder in upwards(folder) {
            if let Some(package) = self.package(folder)? {
                let Some(target) = package.import(specifier, self.condition) else { break };
                return self.file_or_package(folder, &target);
            }
        }
        bail!("it is not among the \"imports\" of the nearest package.json")
    }

    fn in_package(&mut self, folder: &str, specifier: &str) -> Result<String> {
        let slash = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
        let (name, rest) = specifier.split_at(slash.map_or(specifier.len(), |(at, _)| at));
        for above in upwards(folder).filter(|_| !name.is_empty()) {
            let home = inside(above, &format!("{PACKAGES}/{name}"))?;
            let package = self.package(&home)?;
            if self.project.spelling(&home).is_none() {
                continue;
            }
            let mut file = format!(".{rest}");
            if let Some(package) = package.filter(Package::has_exports) {
                file = package.export(&file, self.condition).context(format!(
                    "the \"exports\" of {home}/package.json have nothing by that name that runs \
                     without Node.js"
                ))?;
            }
            return self.file(&inside(&home, &file)?);
        }
        if NODE_MODULES.split(' ').any(|known| known == name) {
            return Err(part_of_node());
        }
        if self.first_found(&candidates(&inside(folder, specifier)?))?.is_some() {
            bail!("that names a package; for the project's own file, write \"./{specifier}\"");
        }
        let help = did_you_mean(name, ["copra"]);
        bail!("the project's {PACKAGES} has no package \"{name}\"{help}; install it with npm")
    }
}

fn part_of_node() -> Error {
    Error::new(
        "it is part of Node.js, which a game does not have; use what \"copra\" offers, or a \
         package in pure JavaScript",
    )
}
