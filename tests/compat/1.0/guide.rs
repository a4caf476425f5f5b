//! What the exhibit plugin publishes.

use copra::AssetKind;
use copra::prelude::*;

#[copra::interface(Guide = "frozen.guide/1")]
pub trait GuideProvider {
    /// Says something about a thing, and lists the lengths of its words.
    fn explain(&mut self, cx: &Cx, thing: &str, lengths: &mut Vec<u32>) -> Result<String>;
}

/// A green square, whose side a file gives.
#[copra::handle(Plinth = "plinth")]
#[derive(Default, PartialEq, Properties)]
pub struct PlinthDef {
    /// The file.
    pub caption: AssetPath,
    /// Every callback that it has had, once each.
    pub callbacks: Vec<String>,
}

#[derive(Default, Properties)]
pub struct Caption {
    pub side: f32,
}

impl AssetKind for Caption {
    const KIND: &'static str = "caption";
}
