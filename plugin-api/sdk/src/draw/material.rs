//! Shaders.

use std::collections::BTreeMap;

use copra_abi::MaterialId;
use copra_reflect::{Lift, Result};

use super::Texture;
use crate::runtime::Runtime;
use crate::{Cx, Node};

/// A WGSL fragment function with its values. It ends when dropped.
///
/// The source defines `fn fragment(in: Fragment) -> vec4f`, giving a premultiplied colour, and may
/// define `struct Uniforms` of `f32`, `vec2f`, `vec3f` and `vec4f` members. Version 1 of the
/// prelude gives it:
///
/// | name | meaning |
/// | --- | --- |
/// | `in.uv` | Where in the node's texture, from 0 to 1 with the origin at the top left |
/// | `in.color` | The drawn colour and opacity, premultiplied |
/// | `in.local`, `in.scene` | Where in the node's space, and in the scene's |
/// | `in.pixel` | Where in the target, in pixels from the top left |
/// | `sample(uv)` | The node's texture, premultiplied |
/// | `sample_NAME(uv)` | The material's texture `NAME` |
/// | `texture_size()` | The node's texture's size in pixels |
/// | `time()` | The scene's time in seconds |
/// | `uniforms` | The `Uniforms` |
pub struct CompiledShader {
    id: MaterialId,
    runtime: &'static Runtime,
}

impl CompiledShader {
    /// Compiles `source`, which samples the named `textures`. An error gives `file` and the line.
    #[track_caller]
    pub fn new(
        cx: &Cx,
        file: impl AsRef<str>,
        source: impl AsRef<str>,
        textures: &[&str],
    ) -> Result<Self> {
        let create = cx.api().draw.create_material;
        let id = cx.runtime.send(
            |out| out.list(|out| textures.iter().for_each(|name| out.text(name))),
            |textures| create(cx.host(), file.as_ref().into(), source.as_ref().into(), textures),
        )?;
        Ok(Self { id, runtime: cx.runtime })
    }

    /// Each uniform's name and floats.
    #[track_caller]
    pub fn uniforms(&self, cx: &Cx) -> Result<BTreeMap<String, Vec<f32>>> {
        cx.runtime.receive(|out| (cx.api().draw.uniforms)(cx.host(), self.id, out))
    }

    /// Sets a uniform, which is 0 at first.
    #[track_caller]
    pub fn set_uniform(&self, cx: &Cx, name: impl AsRef<str>, value: &[f32]) -> Result {
        (cx.api().draw.set_uniform)(cx.host(), self.id, name.as_ref().into(), value.into()).lift()
    }

    /// Sets one of its textures, which is white at first.
    #[track_caller]
    pub fn set_texture(&self, cx: &Cx, name: impl AsRef<str>, texture: &Texture) -> Result {
        (cx.api().draw.set_material_texture)(cx.host(), self.id, name.as_ref().into(), texture.id())
            .lift()
    }
}

impl Drop for CompiledShader {
    fn drop(&mut self) {
        (self.runtime.api.draw.destroy_material)(self.runtime.host, self.id);
    }
}

impl Node {
    /// Draws what the node's own components draw with a shader, or with `None` plainly.
    #[track_caller]
    pub fn set_shader(self, cx: &Cx, shader: Option<&CompiledShader>) -> Result {
        let id = shader.map_or(MaterialId::NONE, |shader| shader.id);
        (cx.api().draw.use_material)(cx.host(), self.0, id).lift()
    }
}
