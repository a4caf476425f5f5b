//! `render.msaa`: choosing the number of samples, and going on from what a target holds.

use wgpu::TextureFormat::Bgra8Unorm;

use super::gpu::Gpu;
use super::pipelines::{STENCIL_FORMAT, module};
use super::sheets::FORMAT;

const COPY_SHADER: &str = "
@group(0) @binding(0) var picture: texture_2d<f32>;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn texel(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(picture, vec2u(pixel.xy), 0);
}";

/// The supported count above 1 that is nearest to `wanted`, the higher of two that are as near.
fn nearest(wanted: u32, is_supported: impl Fn(u32) -> bool) -> u32 {
    let supported = [16, 8, 4, 2].into_iter().filter(|&count| wanted > 1 && is_supported(count));
    supported.min_by_key(|count| count.abs_diff(wanted)).unwrap_or(1)
}

pub struct Multisampling {
    pub samples: u32,
    copy: Option<wgpu::RenderPipeline>,
}

impl Multisampling {
    pub fn new(gpu: &Gpu, wanted: u8) -> Self {
        let features = gpu.device.features();
        let is_supported = |count| {
            [FORMAT, Bgra8Unorm, STENCIL_FORMAT].into_iter().all(|format| {
                let own = gpu.adapter.get_texture_format_features(format).flags;
                own.sample_count_supported(count)
                    && (count == 4
                        || features
                            .contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES))
            })
        };
        let samples = nearest(wanted.into(), is_supported);
        if samples != u32::from(wanted.max(1)) {
            log::debug!("render.msaa: this GPU cannot take {wanted} samples, and takes {samples}");
        }
        Self { samples, copy: None }
    }

    /// Fills every sample of `into` from a render target, which `picture` binds as a sheet.
    pub fn copy(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        (layout, picture): (&wgpu::BindGroupLayout, &wgpu::BindGroup),
        into: &wgpu::TextureView,
    ) {
        let pipeline = self.copy.get_or_insert_with(|| copy_pipeline(gpu, layout, self.samples));
        let mut commands = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: into,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            ..Default::default()
        });
        commands.set_pipeline(pipeline);
        commands.set_bind_group(0, picture, &[]);
        commands.draw(0..3, 0..1);
    }
}

fn copy_pipeline(gpu: &Gpu, layout: &wgpu::BindGroupLayout, samples: u32) -> wgpu::RenderPipeline {
    let module = &module(gpu, COPY_SHADER);
    let layout = wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(layout)],
        ..Default::default()
    };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("copy"),
        layout: Some(&gpu.device.create_pipeline_layout(&layout)),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn a_count_that_is_not_supported_falls_to_the_nearest_that_still_smooths() {
        let of = |supported: &[u32]| {
            [0, 1, 2, 3, 5, 6, 200].map(|wanted| nearest(wanted, |it| supported.contains(&it)))
        };
        assert_eq!(of(&[2, 4, 8]), [1, 1, 2, 4, 4, 8, 8]);
        assert_eq!(of(&[4]), [1, 1, 4, 4, 4, 4, 4]);
        assert_eq!(of(&[]), [1; 7]);
    }
}
