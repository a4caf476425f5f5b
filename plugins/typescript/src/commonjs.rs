//! CommonJS modules and JSON files as ES modules.
//!
//! Each becomes a module whose export `load` runs its code the first time that it is called, as
//! `require` does. ES modules import a second module, which calls `load` and names the exports.

use std::collections::{BTreeMap, BTreeSet};

use copra_script::Module;

/// What `require` does with one specifier.
pub enum Required {
    CommonJs,
    EsModule,
    /// It throws this.
    Missing(String),
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The source as a function. Its lines keep their numbers.
pub fn wrap(source: &str) -> String {
    let comment = if source.starts_with("#!") { "//" } else { "" };
    format!("function __run(exports, require, module) {{{comment}{source}\n}}")
}

/// What a JSON file is, as [`wrap`] would give it.
pub fn wrap_json(json: &str) -> String {
    wrap(&format!("module.exports = JSON.parse({});", quoted(json.trim()))) + "\n"
}

/// The code that follows a wrapped module. It has only functions and a `var`, so that `load` works
/// in a cycle, before the module has been evaluated.
pub fn loader(required: &BTreeMap<&str, Required>) -> String {
    let (mut imports, mut cases) = (String::new(), String::new());
    for (number, (specifier, kind)) in required.iter().enumerate() {
        let specifier = quoted(specifier);
        if !matches!(kind, Required::Missing(_)) {
            imports += &format!("import * as __{number} from {specifier};\n");
        }
        let outcome = match kind {
            Required::CommonJs => format!("return __{number}.load()"),
            Required::EsModule => format!("return {{ __esModule: true, ...__{number} }}"),
            Required::Missing(why) => format!("throw new Error({})", quoted(why)),
        };
        cases += &format!("\tif (name === {specifier}) {outcome};\n");
    }
    format!(
        "{imports}function __require(name) {{
{cases}\tthrow new Error(`cannot require \"${{name}}\": only a name in quotes can be required`);
}}
var __module;
function __load() {{
\tif (!__module) {{
\t\t__module = {{ exports: {{}} }};
\t\t__run.call(__module.exports, __module.exports, __require, __module);
\t}}
\treturn __module.exports;
}}
export {{ __load as load }};
"
    )
}

/// The path of the module that ES modules import in place of the one at `path`.
pub fn exports_path(path: &str) -> String {
    format!("{path}?exports")
}

pub fn exports_module(path: &str, names: &BTreeSet<String>) -> Module {
    let mut module = Module::default();
    module.path = exports_path(path);
    module.imports.insert("./load".to_owned(), path.to_owned());
    module.code = "import { load } from \"./load\";
const all = load();
export default all?.__esModule && \"default\" in all ? all.default : all;
"
    .to_owned();
    for (number, name) in names.iter().filter(|name| *name != "default").enumerate() {
        let name = quoted(name);
        module.code +=
            &format!("const _{number} = all?.[{name}]; export {{ _{number} as {name} }};\n");
    }
    module
}
