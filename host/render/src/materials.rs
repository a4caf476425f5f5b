//! The GPU's side of materials.

use copra_abi::{MaterialId, TextureId};
use copra_core::draw::{Drawing, MOST_TEXTURES, Material};
use rustc_hash::FxHashMap;
use wgpu::BindingResource::{Sampler, TextureView};

use super::pipeline_key::Output;
use super::pipelines::Pipelines;
use super::sheets::Sheets;
use super::upload::Uploads;

pub struct GpuMaterial {
    uniforms: wgpu::Buffer,
    pub group: wgpu::BindGroup,
    /// The textures that the group was made with.
    textures: Vec<TextureId>,
    revision: Option<u64>,
}

#[derive(Default)]
pub struct Materials(pub FxHashMap<MaterialId, GpuMaterial>);

fn texture_ids(material: &Material, drawing: &Drawing) -> impl Iterator<Item = TextureId> {
    material.textures.iter().map(|&index| drawing.textures.id_at(index))
}

fn make(
    material: &Material,
    drawing: &Drawing,
    sheets: &Sheets,
    pipelines: &Pipelines,
    uploads: &mut Uploads<'_>,
) -> GpuMaterial {
    let gpu = uploads.gpu;
    let textures: [_; MOST_TEXTURES] =
        std::array::from_fn(|place| match material.textures.get(place) {
            Some(&index) => &drawing.textures[index],
            None => drawing.textures.white(),
        });
    let places = textures.map(|texture| texture.uv.to_array());
    let [uniforms, places_buffer] = [4 * material.floats.len(), size_of_val(&places)]
        .map(|size| gpu.buffer(size, wgpu::BufferUsages::UNIFORM));
    uploads.write(&places_buffer, 0, bytemuck::cast_slice(&places));
    let sampled = textures.iter().flat_map(|texture| {
        [
            TextureView(&sheets[texture.sheet].view),
            Sampler(sheets.sampler(texture.sheet, texture.nearest)),
        ]
    });
    let buffers = [uniforms.as_entire_binding(), places_buffer.as_entire_binding()];
    let group = gpu.bind_group(&pipelines.material_layout, buffers.into_iter().chain(sampled));
    GpuMaterial {
        uniforms,
        group,
        textures: texture_ids(material, drawing).collect(),
        revision: None,
    }
}

impl Materials {
    pub fn sync(
        &mut self,
        drawing: &Drawing,
        sheets: &Sheets,
        pipelines: &mut Pipelines,
        uploads: &mut Uploads<'_>,
        output: Output,
    ) {
        let before = self.0.len();
        self.0.retain(|&id, made| {
            drawing.materials.get(id).is_some_and(|material| {
                texture_ids(material, drawing).eq(made.textures.iter().copied())
            })
        });
        if self.0.len() < before {
            pipelines.keep_shaders(|number| {
                drawing.materials.iter().any(|(_, it)| it.shader.number == number)
            });
        }
        for (id, material) in drawing.materials.iter() {
            let made = self.0.entry(id).or_insert_with(|| {
                pipelines.add_shader(uploads.gpu, &material.shader, output);
                make(material, drawing, sheets, pipelines, uploads)
            });
            if made.revision.replace(material.revision) != Some(material.revision) {
                let floats = material.laid_out(uploads.gpu.dialect());
                uploads.write(&made.uniforms, 0, bytemuck::cast_slice(&floats));
            }
        }
    }
}
