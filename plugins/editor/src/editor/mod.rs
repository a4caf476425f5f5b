//! The state that the panels share while a project is open.

pub mod animation;
pub mod clip;
mod edits;
mod files;
mod frames;
mod layout;
mod preferences;
mod tabs;

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use copra::draw::Texture;
use copra::{Result, bail};
use copra_editor_model::{Document, DocumentId, Kind, NodeKey, Project};
pub use files::{DraggedAsset, DraggedNodes, FileKind, file_name};
pub use layout::{Layout, PanelId};
pub use preferences::Preferences;

use crate::play::{Play, is_game};
use crate::stage::Stage;

/// A message that shows for a while in a corner.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    pub until: f64,
}

/// The engine's textures that this frame shows.
#[derive(Default)]
pub struct Textures(pub Vec<Texture>);

impl Textures {
    /// What egui calls a texture, in this frame only.
    pub fn id(&mut self, texture: &Texture) -> egui::TextureId {
        let known = self.0.iter().position(|known| known == texture);
        let index = known.unwrap_or_else(|| {
            self.0.push(texture.clone());
            self.0.len() - 1
        });
        egui::TextureId::User(index as u64)
    }
}

pub struct Editor {
    pub project: Project,
    pub stage: Stage,
    pub play: Play,
    /// The flags for the game's processes.
    pub flags: Vec<String>,
    /// Nodes of the active document. The last is the main one.
    pub selection: Vec<NodeKey>,
    /// The moment of a clip that the scene view shows.
    pub pose: Option<animation::Pose>,
    pub layout: Layout,
    /// The panel that was last clicked in, which takes the keys.
    pub active_panel: PanelId,
    pub preferences: Preferences,
    pub textures: Textures,
    pub frames: frames::Frames,
    /// The files that were dropped on the window in this frame.
    pub dropped_files: Vec<PathBuf>,
    pub notices: Vec<Notice>,
    /// The titles of the commands to carry out in the next frame.
    pub picked: Vec<String>,
    /// Seconds since the editor started.
    pub now: f64,
    /// Whether something is awaited. It is cleared at the start of each frame.
    pub busy: bool,
    active: Option<DocumentId>,
    tabs: HashMap<DocumentId, tabs::Tab>,
    line: Option<usize>,
    gestures: u64,
    /// The tab and the revision in which all the selected nodes were there.
    selection_checked: (Option<DocumentId>, u64),
    /// The revisions of the stage's catalog and of the project's files that have been passed on.
    passed_on: (Option<u64>, u64),
}

/// A folder name for a project that no other project has. It must not change between releases.
fn journal_name(root: &Path) -> String {
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", root.as_os_str().as_encoded_bytes().iter().fold(0xcbf2_9ce4_8422_2325, step))
}

impl Editor {
    pub fn new(root: &Path, flags: &[String], preferences: Preferences) -> Result<Self> {
        let journal =
            preferences.folder().map(|folder| folder.join("unsaved").join(journal_name(root)));
        let project = Project::open(root, journal.as_deref())?;
        let mut layout: Layout = preferences.get("layout").unwrap_or_default();
        [PanelId::Play, PanelId::Settings, PanelId::Export]
            .into_iter()
            .for_each(|panel| layout.hide(panel));
        Ok(Self {
            passed_on: (None, project.files_revision()),
            project,
            stage: Stage::new(root, flags),
            play: Play::new(root, flags),
            flags: flags.to_vec(),
            selection: Vec::new(),
            pose: None,
            layout,
            active_panel: PanelId::View,
            preferences,
            textures: Textures::default(),
            frames: frames::Frames::default(),
            dropped_files: Vec::new(),
            notices: Vec::new(),
            picked: Vec::new(),
            now: 0.0,
            busy: false,
            active: None,
            tabs: HashMap::new(),
            line: None,
            gestures: 0,
            selection_checked: (None, 0),
        })
    }

    pub fn show(&mut self, panel: PanelId) {
        self.layout.show(panel);
    }

    pub fn hide(&mut self, panel: PanelId) {
        self.layout.hide(panel);
    }

    pub fn is_shown(&self, panel: PanelId) -> bool {
        self.layout.is_shown(panel)
    }

    /// Carries out the menus' command of this title in the next frame.
    pub fn run(&mut self, title: &str) {
        self.picked.push(title.to_owned());
    }

    /// Replays a recording, whose path may start from the project's folder, and shows its end.
    pub fn open_recording(&mut self, file: &Path) -> Result {
        if !is_game(self.project.root()) {
            bail!("a recording needs its game; open the game's project first");
        }
        self.play.open(&self.project.root().join(file))?;
        self.show(PanelId::Play);
        Ok(())
    }

    fn add_notice(&mut self, text: String, is_error: bool) {
        self.notices.retain(|notice| notice.text != text);
        let until = self.now + if is_error { 12.0 } else { 4.0 };
        self.notices.push(Notice { text, is_error, until });
    }

    pub fn notify(&mut self, text: impl Display) {
        self.add_notice(text.to_string(), false);
    }

    pub fn error(&mut self, error: impl Display) {
        self.add_notice(error.to_string(), true);
    }

    /// Shows the error, if it is one.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error(error)).ok()
    }

    /// Brings the selection and the stage into line with the documents, and takes the stage's news.
    pub fn synchronise(&mut self) {
        let first = self.project.documents().next().map(Document::id);
        if let Some(id) = self.document_id().or(first).filter(|id| self.active != Some(*id)) {
            self.activate(id);
        }
        let tree = self.tree();
        let checked = (self.active, self.project.revision());
        if std::mem::replace(&mut self.selection_checked, checked) != checked {
            self.selection.retain(|key| tree.as_ref().is_some_and(|tree| tree.get(*key).is_some()));
        }
        self.project.take_notes().into_iter().for_each(|note| self.notify(note));

        let has_nodes =
            |document: &&Document| matches!(document.kind(), Kind::Scene | Kind::Prefab);
        let documents = self.project.documents().filter(has_nodes);
        self.stage.set_documents(documents.map(|it| (it.file(), it.revision(), it.text())));
        let shown = self.active.and_then(|id| self.project.document(id)).filter(has_nodes);
        self.stage.show(shown.map(Document::file));
        let hidden = self.tab().into_iter().flat_map(|tab| &tab.hidden);
        let mut hidden: Vec<_> =
            hidden.filter_map(|key| Some(tree.as_ref()?.get(*key)?.index)).collect();
        hidden.sort_unstable();
        self.stage.set_hidden(hidden);
        if std::mem::replace(&mut self.passed_on.1, self.project.files_revision())
            != self.passed_on.1
        {
            self.stage.reload();
        }

        self.stage.poll();
        let revision = Some(self.stage.catalog_revision());
        if let Some(catalog) = self.stage.catalog().filter(|_| self.passed_on.0 != revision) {
            self.project.set_catalog(catalog.clone());
            self.passed_on.0 = revision;
        }
    }
}
