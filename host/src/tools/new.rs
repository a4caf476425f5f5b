//! `copra new`: a game or a plugin from a template.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use copra::{Context, Result, bail};
use copra_core::engine::Engine;
use copra_core::paths::is_document;
use copra_core::scene::node_keys;
use copra_player::logging::print;
use copra_player::paths::shown;
use copra_player::temp_folder::DRAFTS;
use copra_player::{paths, project};

use super::schema::{Strictness, scene_schema};
use super::sdk;
use super::sdk::{Tree, read, read_tree, replace_tree};
use crate::{install, scripts};

const MAX_ID_LENGTH: usize = 48;

#[derive(Args)]
pub struct NewArguments {
    /// The folder to make; it may be there already if it is empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Make a plugin of this kind in place of a game
    #[arg(long, value_name = "KIND")]
    plugin: Option<PluginKind>,
    /// What the game is written in
    #[arg(long, value_enum, default_value_t, conflicts_with = "plugin")]
    language: Language,
    /// Its id, which names its library and its recordings [default: from the folder's name]
    #[arg(long)]
    name: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum PluginKind {
    /// A file format
    Loader,
    /// A component type that draws
    Component,
    /// A physics backend
    Physics,
    /// Gizmos, commands and a panel for the editor
    Editor,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Language {
    /// Rust, which cargo builds
    #[default]
    Rust,
    /// TypeScript, which needs nothing but Copra
    #[value(alias = "typescript")]
    Ts,
    /// JavaScript, which needs nothing but Copra
    #[value(alias = "javascript")]
    Js,
}

fn id_from(name: &str) -> Result<String> {
    let id = project::id_from(name);
    if id.is_empty() || !id.is_ascii() || id.len() > MAX_ID_LENGTH {
        bail!(
            "\"{name}\" cannot be made into an id, which has up to {MAX_ID_LENGTH} of a to z, digits \
             and -; give one, as in --name my-game"
        );
    }
    Ok(id)
}

/// Describes whatever already uses this id, or the type name that a plugin's template derives from it.
fn name_conflict(engine: &Engine, id: &str, kind: Option<PluginKind>) -> Result<Option<String>> {
    let name = id.replace('-', "_");
    let file = format!("a.{name}");
    let loader = engine
        .plugins
        .types()?
        .loaders
        .choose("", &file, &[])
        .filter(|it| it.extensions.contains(&name));
    let plugin = engine.plugins.iter().map(|(_, plugin)| plugin).find(|plugin| {
        let provides = &plugin.library.borrow().manifest.provides;
        plugin.id == id || kind.is_some() && provides.iter().any(|it| it.name == name)
    });
    Ok(match (kind, plugin) {
        (_, Some(plugin)) => Some(format!("the installed plugin \"{}\"", plugin.id)),
        (Some(PluginKind::Loader), _) if loader.is_some() || is_document(&file) => {
            Some("files that Copra loads already".to_owned())
        }
        (Some(PluginKind::Component), _) if node_keys().iter().any(|key| key.name == name) => {
            Some("a key of nodes".to_owned())
        }
        _ => None,
    })
}

/// Replaces each `{{key}}`. Inserted values are not searched for further keys.
fn fill(text: &str, values: &[(&str, String)]) -> String {
    let mut pieces = text.split("{{");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |all, piece| {
        let filled = piece.split_once("}}").and_then(|(key, rest)| {
            values.iter().find(|(known, _)| *known == key).map(|(_, value)| value.clone() + rest)
        });
        all + &filled.unwrap_or_else(|| format!("{{{{{piece}"))
    })
}

/// The files of these folders of `host/templates`, of which a later one wins.
fn template(parts: &[&str], values: &[(&str, String)]) -> Result<Tree> {
    let (sources, mut tree) = (install::source_folder()?, Tree::new());
    for part in parts {
        for (name, bytes) in read_tree(&sources.join("host/templates").join(part))? {
            // Some files end in `.in`, so that cargo and git ignore them in Copra's source.
            let name = fill(name.strip_suffix(".in").unwrap_or(&name), values);
            let filled = str::from_utf8(&bytes).ok().map(|text| fill(text, values).into_bytes());
            tree.insert(name, filled.unwrap_or(bytes));
        }
    }
    Ok(tree)
}

/// What a cargo project has besides its template.
fn files_for_rust(folder: &Path, whole: &Path, id: &str, kind: Option<PluginKind>) -> Result<Tree> {
    if std::env::join_paths([whole]).is_err() {
        bail!(
            "{}: cargo cannot build in a path that has a list's separator, such as :",
            shown(folder)
        );
    }
    let engine = super::standard_engine()?;
    if let Some(owner) = name_conflict(engine, id, kind)? {
        bail!("the name \"{id}\" is taken by {owner}; give another, as in --name my-{id}");
    }
    let sdk = sdk::files(engine)?.into_iter();
    let mut tree: Tree =
        sdk.map(|(name, bytes)| (format!("{}/{name}", sdk::FOLDER), bytes)).collect();
    // The project starts from the versions that Copra was tested with. Cargo drops unused entries.
    tree.insert("Cargo.lock".to_owned(), read(&install::source_folder()?.join("Cargo.lock"))?);
    Ok(tree)
}

/// What a project of scripts has besides its template: that from which editors complete names.
fn files_for_scripts() -> Result<Tree> {
    let engine = super::standard_script_engine()?;
    let schema = format!("{:#}\n", scene_schema(engine, Strictness::AnyOtherType)?);
    Ok(Tree::from([
        (format!("{}/scene.schema.json", sdk::FOLDER), schema.into()),
        (scripts::DECLARATIONS.to_owned(), scripts::declarations(engine)?.into()),
    ]))
}

fn check_empty(folder: &Path) -> Result {
    if folder.symlink_metadata().is_err() {
        return Ok(());
    }
    DRAFTS.remove_leftovers(folder);
    let entries =
        folder.read_dir().context(format!("{} cannot be used as a folder", shown(folder)))?;
    if entries.flatten().any(|entry| entry.file_name() != ".git") {
        bail!("{} is not empty; name a new folder", shown(folder));
    }
    Ok(())
}

/// Leaves nothing behind if it fails.
fn write_project(folder: &Path, tree: &Tree) -> Result {
    let existed = folder.exists();
    replace_tree(folder, tree).context(format!("cannot write {}", shown(folder))).inspect_err(
        |_| {
            if !existed {
                let _ = fs::remove_dir(folder);
            }
        },
    )
}

fn enclosing_workspace(folder: &Path) -> Option<PathBuf> {
    let is_workspace = |file: &PathBuf| {
        let manifest =
            fs::read_to_string(file).ok().and_then(|text| text.parse::<toml::Table>().ok());
        manifest.is_some_and(|manifest| manifest.contains_key("workspace"))
    };
    let folder = paths::real(folder).ok()?;
    folder.ancestors().skip(1).map(|above| above.join("Cargo.toml")).find(is_workspace)
}

/// A path as it can be pasted into a shell.
fn shell_quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    match text.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) {
        true => text,
        false if cfg!(windows) => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

pub fn new(NewArguments { folder, plugin, language, name }: &NewArguments) -> Result {
    check_empty(folder)?;
    let whole =
        paths::real(folder).or_else(|_| std::path::absolute(folder)).context(shown(folder))?;
    if whole.to_str().is_none() {
        bail!("{}: the path is not Unicode", shown(folder));
    }
    paths::check_no_backslash(&whole)?;
    let title = whole.file_name().context(format!("{}: name a new folder", shown(folder)))?;
    let title = title.to_string_lossy();
    let id = id_from(name.as_deref().unwrap_or(&title))?;
    let mut tree = match language {
        Language::Rust => files_for_rust(folder, &whole, &id, *plugin)?,
        Language::Ts | Language::Js => files_for_scripts()?,
    };

    let kind = plugin.and_then(|kind| kind.to_possible_value());
    let role = if plugin.is_some() { "plugin" } else { "game" };
    let values = [
        // The prefix also keeps the crate's name clear of keywords and of its dependencies' names.
        ("package", format!("copra-{role}-{id}")),
        ("name", id.replace('-', "_")),
        ("id", id.clone()),
        ("storage_id", format!("{id}-{:016x}", RandomState::new().hash_one(0))),
        ("quoted_title", toml::Value::from(&*title).to_string()),
        ("title", title.into_owned()),
    ];
    let [family, own] = match language {
        Language::Rust => ["cargo", kind.as_ref().map_or("rust", |kind| kind.get_name())],
        Language::Ts => ["script", "typescript"],
        Language::Js => ["script", "javascript"],
    };
    tree.extend(template(&["common", role, family, own], &values)?);
    write_project(folder, &tree)?;

    if let Some(outer) = enclosing_workspace(folder).filter(|_| *language == Language::Rust) {
        log::info!(
            "the {role} is a cargo workspace of its own; if the members in {} match its folder, \
             add that to exclude there",
            shown(outer)
        );
    }
    let place = shell_quoted(folder);
    print(&match plugin {
        None => format!(
            "Made the game \"{id}\". Play it, and edit it as it runs:\n\n    copra run {place} --watch"
        ),
        Some(_) => format!(
            "Made the plugin \"{id}\". Its README says how to use it. Try:\n\n    cd {place} && cargo test"
        ),
    })
}
