//! A project in a scratch folder, with one open document.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use copra::standard::{effects, flow, label, physics, sprite, ui};
use copra_editor_model::{Command, DocumentId, NodeKey, Outcome, Project, from_json, to_json};
use copra_reflect::records::Catalog;
use copra_reflect::{Properties, Variant};
pub use serde_json::json;
use tempfile::TempDir;

pub fn catalog() -> Catalog {
    let types = [
        ("sprite", sprite::SpriteDef::fields()),
        ("color_layer", sprite::ColorLayerDef::fields()),
        ("label", label::LabelDef::fields()),
        ("camera", effects::CameraDef::fields()),
        ("collider", physics::ColliderDef::fields()),
        ("button", ui::ButtonDef::fields()),
        ("timeline", flow::TimelineDef::fields()),
    ];
    let mut catalog = Catalog::default();
    catalog.components = types.map(|(name, fields)| Variant { name: name.into(), fields }).into();
    catalog
}

/// Each file and folder under a folder, with its bytes.
pub fn snapshot(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(
                snapshot(&entry.path())
                    .into_iter()
                    .map(|(it, bytes)| (format!("{name}/{it}"), bytes)),
            );
            found.insert(format!("{name}/"), Vec::new());
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

pub struct Desk {
    pub project: Project,
    pub id: DocumentId,
    pub folder: TempDir,
    pub journal: TempDir,
}

impl Desk {
    /// The first file is opened.
    pub fn of<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let (folder, journal) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        for (name, content) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        Self::in_folders(folder, journal, files[0].0)
    }

    fn in_folders(folder: TempDir, journal: TempDir, file: &str) -> Self {
        let mut project = Project::open(folder.path(), Some(journal.path())).unwrap();
        project.set_catalog(catalog());
        Self { id: project.open_document(file).unwrap(), project, folder, journal }
    }

    /// A JSON scene if the text begins like one.
    pub fn scene(text: &str) -> Self {
        Self::of(&[(if text.starts_with('{') { "scene.json" } else { "scene.toml" }, text)])
    }

    /// Ends the project as a kill would, since it does nothing when dropped, and opens it again.
    pub fn restart(self, meanwhile: impl FnOnce(&Path, &Path)) -> Self {
        let file = self.project[self.id].file().to_owned();
        drop(self.project);
        meanwhile(self.folder.path(), self.journal.path());
        Self::in_folders(self.folder, self.journal, &file)
    }

    pub fn open(&mut self, file: &str) {
        self.id = self.project.open_document(file).unwrap();
    }

    pub fn text(&self) -> &str {
        self.project[self.id].text()
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.path().join(file)).unwrap()
    }

    /// Changes a file as another program would.
    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
        // Two writes may fall within one tick of the disk's clock.
        let file = fs::File::options().write(true).open(self.folder.path().join(file)).unwrap();
        file.set_modified(std::time::SystemTime::now()).unwrap();
    }

    #[track_caller]
    pub fn key(&self, path: &str) -> NodeKey {
        self.project[self.id].tree().unwrap().find(path).unwrap().key
    }

    pub fn names(&self) -> String {
        let nodes = &self.project[self.id].tree().unwrap().nodes()[1..];
        let names = nodes.iter().map(|node| ">".repeat(node.depth - 1) + &node.name);
        names.collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn run(&mut self, command: Command) -> Outcome {
        self.project.run(self.id, command).unwrap()
    }

    /// Gives the error, and checks that nothing has changed.
    #[track_caller]
    pub fn refuse(&mut self, command: Command) -> String {
        let before = self.text().to_owned();
        let error = self.project.run(self.id, command).unwrap_err().to_string();
        assert_eq!(self.text(), before);
        error
    }

    #[track_caller]
    pub fn setting(&self, node: &str, property: &str, value: serde_json::Value) -> Command {
        Command::set(self.key(node), property, from_json(&value))
    }

    #[track_caller]
    pub fn set(&mut self, node: &str, property: &str, value: serde_json::Value) -> &str {
        self.run(self.setting(node, property, value));
        self.text()
    }

    #[track_caller]
    pub fn reset(&mut self, node: &str, property: &str) -> &str {
        self.run(Command::Reset { nodes: vec![self.key(node)], property: property.into() });
        self.text()
    }

    #[track_caller]
    pub fn get(&self, node: &str, property: &str) -> serde_json::Value {
        to_json(&self.project.get(self.id, self.key(node), property).unwrap())
    }

    #[track_caller]
    pub fn move_to(&mut self, node: &str, parent: &str, index: usize) -> &str {
        self.run(Command::Move {
            nodes: vec![self.key(node)],
            parent: self.key(parent),
            index: Some(index),
        });
        self.text()
    }

    pub fn undo(&mut self) -> &str {
        self.project.undo(Some(self.id)).unwrap().unwrap();
        self.text()
    }
}
