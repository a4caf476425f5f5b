//! Shaders on nodes.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::reflect::{Encoder, Item, Schema, Wire};
use crate::{AssetKind, AssetPath, Color, Cx, Properties, Property, Result};

/// The text of a WGSL file, written against the prelude of [`draw::CompiledShader`](crate::draw::CompiledShader).
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Shader {
    /// The name that its errors give.
    pub file: String,
    /// Its text.
    pub source: String,
}

impl AssetKind for Shader {
    const KIND: &'static str = "shader";
}

impl Shader {
    /// A shader made in memory, for [`Cx::insert_asset`].
    pub fn new(file: impl Into<String>, source: impl Into<String>) -> Self {
        Self { file: file.into(), source: source.into() }
    }
}

/// The value of a uniform: a number, or a list of two to four.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform([f32; 4], usize);

impl Uniform {
    /// A uniform of these numbers, if there are one to four.
    pub fn new(floats: &[f32]) -> Option<Self> {
        let mut all = [0.0; 4];
        all.get_mut(..floats.len())?.copy_from_slice(floats);
        (!floats.is_empty()).then_some(Self(all, floats.len()))
    }

    /// Its numbers.
    pub fn floats(&self) -> &[f32] {
        &self.0[..self.1]
    }
}

macro_rules! uniforms {
    ($($type:ty: |$value:pat_param| $floats:expr, $count:literal;)*) => {$(
        impl From<$type> for Uniform {
            fn from($value: $type) -> Self {
                Self($floats, $count)
            }
        }
    )*};
}

uniforms! {
    f32: |x| [x, 0.0, 0.0, 0.0], 1;
    Vec2: |point| [point.x, point.y, 0.0, 0.0], 2;
    [f32; 2]: |[x, y]| [x, y, 0.0, 0.0], 2;
    [f32; 3]: |[x, y, z]| [x, y, z, 0.0], 3;
    [f32; 4]: |floats| floats, 4;
    Color: |color| color.to_array().map(|level| f32::from(level) / 255.0), 4;
}

impl Property for Uniform {
    fn schema() -> Schema {
        Schema::Any
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        match self.floats() {
            [only] => out.f32(*only),
            floats => out.slice(floats),
        }
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        let count = if let Item::List(items) = value.item()? { items.count() } else { 1 };
        let uniform = match count {
            2 => value.decode::<[f32; 2]>().map(Self::from),
            3 => value.decode::<[f32; 3]>().map(Self::from),
            4 => value.decode::<[f32; 4]>().map(Self::from),
            _ => value.decode::<f32>().map(Self::from),
        };
        uniform.map_err(|_| value.mismatch("a number, or a list of two to four"))
    }
}

/// Draws the node, or all its descendants as one picture, with a shader. If that does not compile,
/// its file and line are logged and the node is drawn plainly.
#[crate::handle(Material = "material")]
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct MaterialDef {
    /// A WGSL file.
    #[property(asset = "shader")]
    pub shader: AssetPath,
    /// Values for members of the shader's `Uniforms`, which are 0 at first and keep their value
    /// when not named. Tween one as `material.uniforms.NAME`.
    pub uniforms: BTreeMap<String, Uniform>,
    /// The image for each `sample_NAME` that the shader calls. One that is not given is white.
    #[property(asset = "image")]
    pub textures: BTreeMap<String, AssetPath>,
    /// Shades the descendants as one picture: the node's box, or if that is empty all that shows.
    pub subtree: bool,
}

impl MaterialDef {
    /// The same with a value for one uniform.
    #[must_use]
    pub fn uniform(mut self, name: impl AsRef<str>, value: impl Into<Uniform>) -> Self {
        self.uniforms.insert(name.as_ref().to_owned(), value.into());
        self
    }

    /// The same with an image for one texture.
    #[must_use]
    pub fn texture(mut self, name: impl AsRef<str>, image: impl Into<AssetPath>) -> Self {
        self.textures.insert(name.as_ref().to_owned(), image.into());
        self
    }
}

impl Material {
    /// A material with the shader in this file.
    pub fn from_shader(shader: impl Into<AssetPath>) -> MaterialDef {
        MaterialDef::default().shader(shader)
    }

    /// Changes one uniform.
    #[track_caller]
    pub fn set_uniform(self, cx: &Cx, name: impl AsRef<str>, value: impl Into<Uniform>) -> Result {
        self.set_property(cx, "uniforms", Named(name.as_ref(), value.into()))
    }
}

/// A table of one uniform, which can be sent without allocating.
struct Named<'a>(&'a str, Uniform);

impl Property for Named<'_> {
    fn schema() -> Schema {
        BTreeMap::<String, Uniform>::schema()
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.record(|out| out.entry(self.0, &self.1));
    }

    fn decode(_: Wire<'_>) -> Result<Self> {
        crate::bail!("a borrowed uniform can only be sent")
    }
}
