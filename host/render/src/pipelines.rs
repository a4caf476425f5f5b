//! Layouts, and a pipeline for each way of drawing. The usual ones are made ahead, one in each
//! frame, and the others when they are first needed.

use std::collections::VecDeque;
use std::sync::Arc;

use copra_core::draw::{Dialect, GpuVertex, MOST_TEXTURES, Shader, Stencil};
use rustc_hash::FxHashMap;
use wgpu::BlendFactor as Factor;

use super::gpu::Gpu;
use super::pipeline_key::{Fragments, Key, Output, Vertices};
use super::shader_checks::ShaderChecks;

pub const STENCIL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Stencil8;

const MIN: u8 = copra_abi::draw::Factor::MIN.0 as u8;
const MAX: u8 = copra_abi::draw::Factor::MAX.0 as u8;

/// In the order of the ABI's numbers.
const FACTORS: [Factor; 10] = [
    Factor::Zero,
    Factor::One,
    Factor::Src,
    Factor::OneMinusSrc,
    Factor::SrcAlpha,
    Factor::OneMinusSrcAlpha,
    Factor::Dst,
    Factor::OneMinusDst,
    Factor::DstAlpha,
    Factor::OneMinusDstAlpha,
];

pub struct Pipelines {
    pub scene_layout: wgpu::BindGroupLayout,
    pub sheet_layout: wgpu::BindGroupLayout,
    pub material_layout: wgpu::BindGroupLayout,
    pub checks: ShaderChecks,
    common: wgpu::ShaderModule,
    /// By the shader's number.
    materials: FxHashMap<u64, wgpu::ShaderModule>,
    made: FxHashMap<Key, wgpu::RenderPipeline>,
    /// Those to make ahead, and the screen's and the targets' outputs, which they are for.
    upcoming: VecDeque<Key>,
    outputs: Option<[Output; 2]>,
}

pub fn layout(
    gpu: &Gpu,
    bindings: impl IntoIterator<Item = (wgpu::ShaderStages, wgpu::BindingType)>,
) -> wgpu::BindGroupLayout {
    let entry = |(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

pub fn buffer(ty: wgpu::BufferBindingType, has_dynamic_offset: bool) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

pub fn module(gpu: &Gpu, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

fn blend([source, target]: [u8; 2]) -> wgpu::BlendState {
    let part = |src_factor, dst_factor| wgpu::BlendComponent {
        src_factor,
        dst_factor,
        operation: wgpu::BlendOperation::Add,
    };
    let over = wgpu::BlendComponent::OVER;
    if let MIN | MAX = source {
        let operation =
            if source == MIN { wgpu::BlendOperation::Min } else { wgpu::BlendOperation::Max };
        let color = wgpu::BlendComponent { operation, ..part(Factor::One, Factor::One) };
        return wgpu::BlendState { color, alpha: over };
    }
    let (source, target) = (FACTORS[source as usize], FACTORS[target as usize]);
    let alpha = match (source, target) {
        // Light that is added covers nothing, so it stays added when its target is drawn in turn.
        (_, Factor::One) => part(Factor::Zero, target),
        // Exclusion would make a hole where both sides are opaque.
        (Factor::OneMinusDst, Factor::OneMinusSrc) => over,
        _ => part(source, target),
    };
    wgpu::BlendState { color: part(source, target), alpha }
}

fn stencil_state(stencil: Stencil) -> wgpu::DepthStencilState {
    use wgpu::{CompareFunction as Compare, StencilOperation as Operation};
    let (compare, pass_op) = match stencil {
        Stencil::Test => (Compare::Equal, Operation::Keep),
        Stencil::Raise => (Compare::Equal, Operation::IncrementClamp),
        Stencil::Lower => (Compare::Equal, Operation::DecrementClamp),
        Stencil::Mark => (Compare::Equal, Operation::Invert),
        Stencil::Reset => (Compare::Less, Operation::Replace),
    };
    let face = wgpu::StencilFaceState { compare, pass_op, ..Default::default() };
    wgpu::DepthStencilState {
        format: STENCIL_FORMAT,
        depth_write_enabled: None,
        depth_compare: None,
        stencil: wgpu::StencilState { front: face, back: face, read_mask: 255, write_mask: 255 },
        bias: Default::default(),
    }
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        use wgpu::{BindingType as Type, BufferBindingType as Buffer, ShaderStages as Stages};
        let projection = (Stages::VERTEX_FRAGMENT, buffer(Buffer::Uniform, true));
        let texture_of = |sample_type| Type::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let array = match gpu.dialect() {
            Dialect::WebGpu => (Stages::VERTEX, buffer(Buffer::Storage { read_only: true }, false)),
            Dialect::Software | Dialect::Gl => {
                (Stages::VERTEX, texture_of(wgpu::TextureSampleType::Uint))
            }
        };
        let uniform = (Stages::FRAGMENT, buffer(Buffer::Uniform, false));
        let texture = texture_of(wgpu::TextureSampleType::Float { filterable: true });
        let sampled = [texture, Type::Sampler(wgpu::SamplerBindingType::Filtering)]
            .map(|ty| (Stages::FRAGMENT, ty));
        Self {
            scene_layout: layout(gpu, [projection].into_iter().chain([array; 7])),
            sheet_layout: layout(gpu, [(Stages::VERTEX_FRAGMENT, texture), sampled[1]]),
            material_layout: layout(
                gpu,
                [uniform; 2].into_iter().chain(sampled.repeat(MOST_TEXTURES)),
            ),
            checks: ShaderChecks::default(),
            common: module(gpu, &gpu.dialect().common_shader()),
            materials: FxHashMap::default(),
            made: FxHashMap::default(),
            upcoming: VecDeque::new(),
            outputs: None,
        }
    }

    /// A material's shader must have been added.
    pub fn get(&mut self, gpu: &Gpu, key: Key) -> &wgpu::RenderPipeline {
        if !self.made.contains_key(&key) {
            log::debug!("a pipeline is made in the frame that needs it: {key:?}");
            self.made.insert(key, self.make(gpu, key));
        }
        &self.made[&key]
    }

    /// After a picture: makes one of the pipelines that later pictures may need.
    pub fn prepare_next(&mut self, gpu: &Gpu, outputs: [Output; 2]) {
        // A shader's other pipelines wait until it is known to work.
        while !self.checks.is_pending()
            && let Some(key) = self.upcoming.pop_front()
        {
            let is_usable = match key.fragments {
                Fragments::Material(shader) => !self.checks.has_failed(shader),
                _ => true,
            };
            if is_usable && !self.made.contains_key(&key) {
                self.made.insert(key, self.make(gpu, key));
                break;
            }
        }
        // This comes last, so that the first picture is not held up.
        if self.outputs.replace(outputs) != Some(outputs) {
            self.upcoming.extend(outputs.into_iter().flat_map(Key::usual));
            for &shader in self.materials.keys() {
                self.upcoming
                    .extend(outputs.into_iter().flat_map(|it| Key::of_material(shader, it)));
            }
        }
    }

    /// Compiles a new material's shader, and has it checked by making one pipeline of it.
    pub fn add_shader(&mut self, gpu: &Gpu, shader: &Arc<Shader>, output: Output) {
        if self.materials.contains_key(&shader.number) {
            return;
        }
        let check = ShaderChecks::begin(gpu);
        let mut source = shader.source(gpu.dialect());
        if cfg!(target_family = "wasm") && gpu.dialect() == Dialect::WebGpu {
            // Only browsers refuse a derivative inside a branch.
            source.insert_str(0, "diagnostic(off, derivative_uniformity); ");
        }
        self.materials.insert(shader.number, module(gpu, &source));
        let [key, _] = Key::of_material(shader.number, output);
        self.made.insert(key, self.make(gpu, key));
        self.checks.end(gpu, check, shader);
        let outputs = self.outputs.into_iter().flatten();
        self.upcoming.extend(outputs.flat_map(|output| Key::of_material(shader.number, output)));
    }

    /// Drops all that is kept for shaders that are gone.
    pub fn keep_shaders(&mut self, in_use: impl Fn(u64) -> bool) {
        let is_kept = |key: &Key| !matches!(key.fragments, Fragments::Material(it) if !in_use(it));
        self.made.retain(|key, _| is_kept(key));
        self.upcoming.retain(is_kept);
        self.materials.retain(|&number, _| in_use(number));
        self.checks.keep_shaders(in_use);
    }

    fn make(&self, gpu: &Gpu, key: Key) -> wgpu::RenderPipeline {
        let vertex = match key.vertices {
            Vertices::PlainQuads => "copra_plain_vertex",
            Vertices::Quads => "copra_quad_vertex",
            Vertices::Stamps => "copra_stamp_vertex",
            Vertices::Mesh => "copra_mesh_vertex",
            Vertices::SmoothMesh => "copra_smooth_vertex",
            Vertices::Square => "copra_square_vertex",
        };
        let Output { format, samples, pixel_art } = key.output;
        let (fragment, groups) = match key.fragments {
            Fragments::Plain => ("copra_plain", 2),
            Fragments::Shaded => ("copra_shaded", 2),
            Fragments::Mipmapped => ("copra_mipmapped", 2),
            Fragments::Stencil if samples > 1 => ("copra_multisampled_stencil", 2),
            Fragments::Stencil => ("copra_stencil", 2),
            Fragments::Square => ("copra_square", 1),
            Fragments::Material(_) => ("copra_material", 3),
        };
        let module = match key.fragments {
            Fragments::Material(shader) => &self.materials[&shader],
            _ => &self.common,
        };
        let layouts = [&self.scene_layout, &self.sheet_layout, &self.material_layout].map(Some);
        let layout = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts[..groups],
            ..Default::default()
        };
        let attributes = match key.vertices {
            Vertices::SmoothMesh => {
                wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint32x2, 2 => Unorm8x4, 3 => Uint32]
            }
            _ => {
                wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint32]
            }
        };
        let is_mesh = matches!(key.vertices, Vertices::Mesh | Vertices::SmoothMesh);
        let mesh = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<GpuVertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &attributes,
        })];
        let paints = key.stencil.is_none_or(|stencil| stencil == Stencil::Test);
        let constants = [
            ("copra_over_white", f64::from(key.blend[0] == MIN)),
            ("copra_smooths", f64::from(paints && samples == 1 && !pixel_art)),
            ("copra_samples", f64::from(samples)),
        ];
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let target = wgpu::ColorTargetState {
            format,
            blend: (paints && key.vertices != Vertices::Square).then(|| blend(key.blend)),
            write_mask: if paints { wgpu::ColorWrites::ALL } else { wgpu::ColorWrites::empty() },
        };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(&gpu.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: compilation_options.clone(),
                buffers: if is_mesh { &mesh } else { &[] },
            },
            primitive: Default::default(),
            depth_stencil: key.stencil.map(stencil_state),
            multisample: wgpu::MultisampleState {
                count: samples,
                alpha_to_coverage_enabled: key.fragments == Fragments::Stencil
                    && samples > 1
                    && gpu.dialect() == Dialect::Gl,
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options,
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
