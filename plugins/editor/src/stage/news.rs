//! What the editor and the stage's thread tell each other.

use std::collections::HashSet;
use std::sync::Arc;

use copra::glam::UVec2;
use copra::prelude::*;
use copra::reflect::records::Catalog;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value as Json;

use crate::process::Answered;

/// Whether the picture goes through the game's cameras.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cameras {
    Off,
    On,
    /// They stay as they are, whatever moves.
    Held,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The point of the scene that is in the middle.
    pub center: Vec2,
    /// Pixels for each unit of the scene.
    pub zoom: f32,
    pub pixels: UVec2,
    /// The size of the screen that layouts see. None for the design size.
    pub screen: Option<UVec2>,
    pub cameras: Cameras,
}

pub struct Picture {
    /// Opaque, from the top left.
    pub rgba: Vec<u8>,
    /// What it was drawn for.
    pub view: View,
    /// Each picture has a greater one than the last.
    pub number: u64,
}

fn pair<'a, D: Deserializer<'a>>(from: D) -> Result<Vec2, D::Error> {
    Deserialize::deserialize(from).map(Vec2::from_array)
}

fn transform<'a, D: Deserializer<'a>>(from: D) -> Result<Affine2, D::Error> {
    Deserialize::deserialize(from).map(|numbers| Affine2::from_cols_array(&numbers))
}

fn rect<'a, D: Deserializer<'a>>(from: D) -> Result<Rect, D::Error> {
    <[f32; 4]>::deserialize(from).map(|[x, y, width, height]| Rect::new(x, y, width, height))
}

fn color<'a, D: Deserializer<'a>>(from: D) -> Result<Color, D::Error> {
    <[u8; 4]>::deserialize(from).map(|[red, green, blue, _]| Color::rgb(red, green, blue))
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct Screen {
    #[serde(deserialize_with = "pair")]
    pub design_size: Vec2,
    /// What the view's screen shows of the scene.
    #[serde(deserialize_with = "rect")]
    pub visible: Rect,
    #[serde(deserialize_with = "color")]
    pub background: Color,
}

/// A node's camera. Each transform leads to the scene as the view shows it.
#[derive(Clone, Deserialize)]
pub struct StageCamera {
    /// From the scene, for the node's descendants.
    #[serde(deserialize_with = "transform")]
    pub view: Affine2,
    /// From the space of its children's positions.
    #[serde(deserialize_with = "transform")]
    pub inside: Affine2,
    /// From the game's screen.
    #[serde(deserialize_with = "transform")]
    pub frame: Affine2,
}

/// A node as layouts, previews and any cameras that the view looks through have left it.
#[derive(Clone, Default, Deserialize)]
pub struct StageNode {
    /// From its box, which runs from the origin to its size, to the scene.
    #[serde(deserialize_with = "transform")]
    pub world: Affine2,
    /// From the space of its position to the scene.
    #[serde(deserialize_with = "transform")]
    pub parent: Affine2,
    #[serde(deserialize_with = "pair")]
    pub position: Vec2,
    pub rotation: f32,
    #[serde(deserialize_with = "pair")]
    pub scale: Vec2,
    #[serde(deserialize_with = "pair")]
    pub skew: Vec2,
    #[serde(deserialize_with = "pair")]
    pub anchor: Vec2,
    #[serde(deserialize_with = "pair")]
    pub size: Vec2,
    pub shown: bool,
    pub camera: Option<Box<StageCamera>>,
}

impl StageNode {
    /// From the space of its children's positions to the scene.
    pub fn inside(&self) -> Affine2 {
        self.camera.as_ref().map_or(self.world, |camera| camera.inside)
    }
}

/// A part of the document that the stage has left out.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Problem {
    pub node: Option<usize>,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Starting,
    Ready,
    /// The game's own code stopped the stage for this reason, and is now left out.
    WithoutCode(String),
    Failed(String),
}

/// A value that shows on the stage and is in no document.
#[derive(Clone, PartialEq)]
pub struct Preview {
    pub node: usize,
    pub property: String,
    pub value: Json,
}

impl Preview {
    /// Puts the new ones last, in place of any others for their properties.
    pub(super) fn add_all(new: Vec<Self>, previews: &mut Vec<Self>) {
        // A drag comes in the same order each time.
        if previews.iter().map(Self::target).eq(new.iter().map(Self::target)) {
            previews.clear();
        } else {
            let replaced: HashSet<_> = new.iter().map(Self::target).collect();
            previews.retain(|old| !replaced.contains(&old.target()));
        }
        previews.extend(new);
    }

    fn target(&self) -> (usize, &str) {
        (self.node, &self.property)
    }
}

pub enum Order {
    /// With no text, the file is read again.
    Document(String, Option<Arc<str>>),
    Show(Option<String>),
    View(View),
    Hide(Vec<usize>),
    Preview(Vec<Preview>),
    EndPreviews,
    Animate(bool),
    Ask(Json, Box<dyn FnOnce(Answered<Json>) + Send>),
    Restart,
}

#[derive(Deserialize)]
pub struct Difference {
    /// Where in the list, how many nodes go, and how many come.
    pub splice: [usize; 3],
    pub changed: Vec<(usize, StageNode)>,
}

#[derive(Deserialize)]
pub struct Changes {
    pub restart: bool,
    pub building: bool,
    pub catalog: bool,
    pub nodes: Option<Difference>,
    pub problems: Option<Vec<Problem>>,
    pub screen: Option<Screen>,
}

pub enum News {
    Status(Status),
    /// A new process with this id has answered, and its changes start from nothing.
    Started(u32),
    Catalog(Box<Catalog>),
    Changes(Changes),
    /// So many orders show in the nodes.
    Applied(u64),
    /// So many have been carried out in full.
    Finished(u64),
}
