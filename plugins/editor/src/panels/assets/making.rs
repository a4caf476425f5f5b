//! New files: from templates, from the desktop, and as copies.

use std::path::Path;

use copra::{Context, Result, bail};
use copra_editor_model::Project;

use super::listing::{folder_of, join};
use crate::editor::file_name;
use crate::widgets::field::title_of;

#[derive(Clone, Copy, PartialEq)]
pub enum New {
    Scene,
    Prefab,
    Script,
    Folder,
}

const SCRIPT: &str = r#"import { Component, component, property } from "copra";

@component("TYPE")
export class CLASS extends Component {
  /** Degrees a second. The inspector shows each property. */
  @property speed = 90;

PARAMETER    this.node.rotation += this.speed * dt;
  }
}
"#;

impl New {
    pub const ALL: [Self; 4] = [Self::Scene, Self::Prefab, Self::Script, Self::Folder];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Scene => "Scene",
            Self::Prefab => "Prefab",
            Self::Script => "Script",
            Self::Folder => "Folder",
        }
    }

    /// Where it goes. A script runs only in `scripts`, and a scene ships only among the assets.
    pub fn folder(self, project: &Project, selected: Option<&str>) -> String {
        let homes =
            if self == Self::Script { vec!["scripts".to_owned()] } else { project.asset_folders() };
        let suits = |folder: &&str| {
            self == Self::Folder || homes.iter().any(|home| Path::new(folder).starts_with(home))
        };
        selected.filter(suits).map_or_else(|| homes[0].clone(), str::to_owned)
    }

    /// Gives the file that it has made.
    pub fn make(self, project: &mut Project, folder: &str, name: &str) -> Result<String> {
        let name = name.trim();
        let stem = file_name(name).split('.').next().unwrap_or_default();
        if stem.is_empty() {
            bail!("Type a name.");
        }
        let with_extension = |known: [&str; 2]| {
            let has_one = known.iter().any(|extension| name.ends_with(extension));
            join(folder, &format!("{name}{}", if has_one { "" } else { known[0] }))
        };
        let (file, text) = match self {
            Self::Folder => {
                let folder = join(folder, name);
                return project.create_folder(&folder).map(|()| folder);
            }
            Self::Script => {
                let is_javascript = project.root().join("jsconfig.json").exists();
                let file =
                    with_extension(if is_javascript { [".js", ".ts"] } else { [".ts", ".js"] });
                let text = script(project, stem, file.ends_with(".js"))?;
                (file, text)
            }
            Self::Scene | Self::Prefab => {
                let file = with_extension([".toml", ".json"]);
                let name = serde_json::Value::from(stem);
                let text = match (self, file.ends_with(".json")) {
                    (Self::Scene, false) => "format = 1\n".to_owned(),
                    (Self::Scene, true) => "{\n  \"format\": 1\n}\n".to_owned(),
                    (_, false) => format!("format = 1\nname = {name}\n"),
                    (_, true) => format!("{{\n  \"format\": 1,\n  \"name\": {name}\n}}\n"),
                };
                (file, text)
            }
        };
        project.create_file(&file, text.as_bytes()).map(|()| file)
    }
}

fn script(project: &Project, name: &str, is_javascript: bool) -> Result<String> {
    if !name.starts_with(char::is_alphabetic) {
        bail!("A script's name must begin with a letter, since it also names the component.");
    }
    let (mut type_name, mut last) = (String::new(), ' ');
    for letter in name.chars() {
        if letter.is_uppercase() && last.is_lowercase() {
            type_name.push('_');
        }
        type_name.extend((if letter.is_alphanumeric() { letter } else { '_' }).to_lowercase());
        last = letter;
    }
    let catalog = project.catalog();
    let names =
        catalog.components.iter().map(|it| &it.name).chain(catalog.node.iter().map(|it| &it.name));
    if type_name == "component" || names.into_iter().any(|known| *known == type_name) {
        bail!("\"{type_name}\" is the name of a component or a property already. Choose another.");
    }
    let parameter = match is_javascript {
        true => "  /** @param {number} dt */\n  update(dt) {\n",
        false => "  update(dt: number) {\n",
    };
    let text = SCRIPT.replace("PARAMETER", parameter).replace("TYPE", &type_name);
    Ok(text.replace("CLASS", &title_of(&type_name).replace(' ', "")))
}

/// A file's own name if that is free, or else that with a number.
pub fn free_name(project: &Project, file: &str) -> String {
    let name = file_name(file);
    let (stem, extension) =
        name.split_at(name.find(['.', '@']).filter(|&at| at > 0).unwrap_or(name.len()));
    let numbered =
        (2..).map(|number| join(folder_of(file), &format!("{stem}_{number}{extension}")));
    let mut names = std::iter::once(file.to_owned()).chain(numbered);
    names.find(|name| !project.root().join(name).exists()).unwrap_or_default()
}

/// Copies a file or a folder into the project, and gives its name there.
pub fn import(project: &mut Project, source: &Path, folder: &str) -> Result<String> {
    let failed = format!("cannot copy {}", source.display());
    let name = source.file_name().context(&failed)?.to_string_lossy();
    let file = free_name(project, &join(folder, &name));
    let about = source.metadata().context(&failed)?;
    if about.is_file() && about.len() <= 1 << 30 {
        project.create_file(&file, &std::fs::read(source).context(&failed)?)?;
    } else if !about.is_dir() {
        bail!("{failed}: it is not a file of at most 1 GiB");
    } else if project
        .root()
        .join(folder)
        .canonicalize()
        .is_ok_and(|it| source.canonicalize().is_ok_and(|source| it.starts_with(source)))
    {
        bail!("{failed} into itself");
    } else {
        project.create_folder(&file)?;
        for entry in source.read_dir().context(&failed)?.flatten() {
            let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
            // A link to a folder may lead in a circle.
            if !is_hidden
                && (entry.path().is_file() || entry.file_type().is_ok_and(|it| it.is_dir()))
            {
                import(project, &entry.path(), &file)?;
            }
        }
    }
    Ok(file)
}
