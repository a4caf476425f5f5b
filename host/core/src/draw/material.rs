//! Materials: a shader with its uniforms' values and its textures.

use std::borrow::Cow;
use std::sync::Arc;

use copra::{Error, Result, Value, bail, unknown};
use copra_abi::{MaterialId, TextureId};

use super::{Dialect, Drawing, Shader};
use crate::ids::NodeSlot;
use crate::scene::{NodeFlags, Scene};

pub struct Material {
    pub shader: Arc<Shader>,
    /// The `Uniforms` struct, as the shader lays it out.
    pub floats: Vec<f32>,
    /// Indices of textures, each with a use counted.
    pub textures: Vec<u32>,
    /// Goes up with every change.
    pub revision: u64,
}

impl Material {
    pub fn uniforms(&self) -> Value {
        let uniforms = self.shader.uniforms.iter();
        uniforms.fold(Value::record(), |all, (name, place)| {
            all.with(name, self.floats[place.clone()].to_vec())
        })
    }

    /// The uniforms as the GPU expects them. OpenGL's layout ignores `@align` and `@size`.
    pub fn laid_out(&self, dialect: Dialect) -> Cow<'_, [f32]> {
        let mut floats = Cow::Borrowed(&*self.floats);
        let mut end = 0usize;
        for (_, place) in self.shader.uniforms.iter().filter(|_| dialect == Dialect::Gl) {
            let start = end.next_multiple_of(place.len().next_power_of_two());
            end = start + place.len();
            if start != place.start {
                floats.to_mut()[start..end].copy_from_slice(&self.floats[place.clone()]);
            }
        }
        floats
    }

    pub fn set_uniform(&mut self, name: &str, value: &[f32]) -> Result {
        let uniforms = &self.shader.uniforms;
        let Some((_, place)) = uniforms.iter().find(|(known, _)| known == name) else {
            return Err(unknown("uniform", name, uniforms.iter().map(|(known, _)| known)));
        };
        if value.len() != place.len() || !value.iter().all(|number| number.is_finite()) {
            bail!("the uniform \"{name}\" takes {} finite numbers, not {value:?}", place.len());
        }
        self.floats[place.clone()].copy_from_slice(value);
        self.revision += 1;
        Ok(())
    }
}

impl Drawing {
    pub fn create_material(
        &mut self,
        file: &str,
        source: &str,
        names: Vec<String>,
    ) -> Result<MaterialId> {
        let mut shaders = self.materials.iter().map(|(_, material)| &material.shader);
        let shader = match shaders.find(|known| known.is_from(source, &names)) {
            Some(known) => Arc::clone(known),
            None => Arc::new(Shader::compile(file, source, names)?),
        };
        drop(shaders);
        let textures = shader.textures.iter().map(|_| self.textures.retain(TextureId::NONE));
        let (textures, floats) = (textures.collect::<Result<_>>()?, vec![0.0; shader.float_count]);
        Ok(self.materials.insert(Material { shader, floats, textures, revision: 0 }))
    }

    pub fn material(&mut self, id: MaterialId) -> Result<&mut Material> {
        self.materials.get_mut(id).ok_or_else(|| Error::new("the material has been destroyed"))
    }

    pub fn set_material_texture(
        &mut self,
        id: MaterialId,
        name: &str,
        texture: TextureId,
    ) -> Result {
        let names = &self.material(id)?.shader.textures;
        let place = names.iter().position(|known| known == name);
        let place = place.ok_or_else(|| unknown("texture of the material", name, names))?;
        let texture = self.textures.retain(texture)?;
        let material = self.material(id)?;
        material.revision += 1;
        let old = std::mem::replace(&mut material.textures[place], texture);
        self.textures.release_at(old);
        Ok(())
    }

    pub fn use_material(&mut self, scene: &mut Scene, slot: NodeSlot, id: MaterialId) -> Result {
        let old = match id.is_none() {
            true => self.node_materials.remove(&slot),
            false => self.material(id).map(drop).map(|()| self.node_materials.insert(slot, id))?,
        };
        scene.set_flag(slot, NodeFlags::MATERIAL, !id.is_none());
        self.revision += u64::from(old.unwrap_or_default() != id);
        Ok(())
    }

    pub fn destroy_material(&mut self, scene: &mut Scene, id: MaterialId) {
        let Some(material) = self.materials.remove(id) else { return };
        material.textures.iter().for_each(|&texture| self.textures.release_at(texture));
        for (slot, _) in self.node_materials.extract_if(|_, used| *used == id) {
            scene.set_flag(slot, NodeFlags::MATERIAL, false);
        }
        self.revision += 1;
    }
}
