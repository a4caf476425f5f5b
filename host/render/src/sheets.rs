//! The GPU's side of textures.

use copra_core::draw::{SheetId, TextureCommand};
use rustc_hash::FxHashMap;
use wgpu::BindingResource::{Sampler, TextureView};

use super::gpu::{Gpu, extent, texels};

/// Colours are blended as they are stored, so this is not an sRGB format.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Sheet {
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    repeat: bool,
    /// With linear and with nearest filtering.
    pub groups: [wgpu::BindGroup; 2],
}

pub struct Sheets {
    all: FxHashMap<SheetId, Sheet>,
    /// By whether they repeat, and then by whether they take the nearest.
    samplers: [[wgpu::Sampler; 2]; 2],
}

impl std::ops::Index<SheetId> for Sheets {
    type Output = Sheet;

    fn index(&self, sheet: SheetId) -> &Sheet {
        &self.all[&sheet]
    }
}

impl Sheets {
    pub fn new(gpu: &Gpu) -> Self {
        let samplers = [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(|edge| {
            [wgpu::FilterMode::Linear, wgpu::FilterMode::Nearest].map(|filter| {
                gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                    address_mode_u: edge,
                    address_mode_v: edge,
                    mag_filter: filter,
                    min_filter: filter,
                    mipmap_filter: wgpu::MipmapFilterMode::Linear,
                    ..Default::default()
                })
            })
        });
        Self { all: FxHashMap::default(), samplers }
    }

    pub fn sampler(&self, sheet: SheetId, nearest: bool) -> &wgpu::Sampler {
        &self.samplers[usize::from(self[sheet].repeat)][usize::from(nearest)]
    }

    /// Carries out a command, and gives the number of bytes that it uploaded.
    pub fn apply(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        command: TextureCommand,
    ) -> u64 {
        use wgpu::TextureUsages as Usages;
        match command {
            TextureCommand::Create { sheet, size, levels, target, repeat } => {
                let mut usage = Usages::TEXTURE_BINDING | Usages::COPY_DST | Usages::COPY_SRC;
                usage.set(Usages::RENDER_ATTACHMENT, target);
                let texture = gpu.texture(size, levels, FORMAT, usage);
                let view = texture.create_view(&Default::default());
                let group =
                    |sampler| gpu.bind_group(layout, [TextureView(&view), Sampler(sampler)]);
                let groups = self.samplers[usize::from(repeat)].each_ref().map(group);
                self.all.insert(sheet, Sheet { texture, view, repeat, groups });
            }
            TextureCommand::Write { sheet, level, corner, size, pixels } => {
                let rows = wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * size.x),
                    ..Default::default()
                };
                gpu.queue.write_texture(
                    texels(&self[sheet].texture, level, corner),
                    &pixels,
                    rows,
                    extent(size),
                );
                return pixels.len() as u64;
            }
            TextureCommand::Destroy { sheet } => drop(self.all.remove(&sheet)),
        }
        0
    }
}
