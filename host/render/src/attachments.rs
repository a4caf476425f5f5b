//! The stencil buffers and multisampled pictures that passes draw into beside their targets.

use super::gpu::Gpu;

/// One for each size and format in use, and whether this frame has used it.
#[derive(Default)]
pub struct Attachments(Vec<(wgpu::TextureView, bool)>);

impl Attachments {
    /// An attachment as large as `target`.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        target: &wgpu::Texture,
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> wgpu::TextureView {
        let fits = |it: &wgpu::Texture| {
            (it.size(), it.format(), it.sample_count()) == (target.size(), format, samples)
        };
        let known = self.0.iter().position(|(view, _)| fits(view.texture()));
        let place = known.unwrap_or_else(|| {
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: target.size(),
                mip_level_count: 1,
                sample_count: samples,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            self.0.push((texture.create_view(&Default::default()), true));
            self.0.len() - 1
        });
        self.0[place].1 = true;
        self.0[place].0.clone()
    }

    /// If the screen has been drawn, one that was not used is for a size that has gone.
    pub fn end_frame(&mut self, drew_screen: bool) {
        self.0.retain_mut(|(_, used)| std::mem::take(used) || !drew_screen);
    }
}
