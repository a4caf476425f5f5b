//! Kinds of file, and what can be dragged from one panel to another.

use copra_editor_model::NodeKey;

use crate::icons::Icon;

/// What a file's name says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Image,
    Sound,
    Font,
    Map,
    Shader,
    Script,
    /// An atlas, animations or particles.
    Plist,
    /// A scene, a prefab, the config or other data.
    Document,
    Recording,
    Other,
}

impl FileKind {
    pub fn of(file: &str) -> Self {
        match &*file.rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase() {
            "png" | "jpg" | "jpeg" | "bmp" | "webp" | "tga" | "tif" | "tiff" => Self::Image,
            "wav" | "wave" | "ogg" | "oga" | "mp3" | "flac" => Self::Sound,
            "ttf" | "otf" | "ttc" | "otc" | "woff" | "woff2" | "fnt" => Self::Font,
            "tmx" => Self::Map,
            "wgsl" => Self::Shader,
            "ts" | "js" | "mts" | "mjs" | "rs" => Self::Script,
            "plist" => Self::Plist,
            "toml" | "json" => Self::Document,
            "jsonl" => Self::Recording,
            _ => Self::Other,
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Image => Icon::Image,
            Self::Sound => Icon::Sound,
            Self::Font => Icon::Text,
            Self::Map | Self::Plist => Icon::Grid,
            Self::Shader | Self::Script => Icon::Code,
            Self::Document => Icon::Scene,
            Self::Recording => Icon::Play,
            Self::Other => Icon::File,
        }
    }
}

/// The last part of a file's path.
pub fn file_name(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file)
}

#[derive(Clone, Debug, PartialEq)]
pub struct DraggedAsset {
    /// Relative to the project.
    pub file: String,
    /// One frame of an atlas.
    pub part: Option<String>,
    pub kind: FileKind,
}

/// Nodes of the active document.
#[derive(Clone, Debug, PartialEq)]
pub struct DraggedNodes(pub Vec<NodeKey>);
