//! The wgpu renderer. It uploads what has changed and plays the draw list.

extern crate copra_reflect as copra;

mod adapters;
mod attachments;
mod backups;
mod gpu;
mod materials;
mod multisampling;
mod pass;
mod pipelines;
mod recovery;
mod scatter;
mod sheets;
mod upload;
mod view_uniforms;

use attachments::Attachments;
use backups::Backups;
use copra::{Result, bail};
use copra_abi::TextureId;
use copra_core::bits::Mirror;
use copra_core::draw::{Counts, DrawList, Drawing, PictureSettings, Snapping};
use copra_core::scene::Scene;
use glam::{UVec2, uvec2};
pub use gpu::Gpu;
use materials::Materials;
use multisampling::Multisampling;
use pipelines::Pipelines;
use recovery::DeviceLosses;
use scatter::Scatter;
use sheets::{FORMAT, Sheets};
use upload::{GpuArray, STAGING_CHUNK, Uploads};
use view_uniforms::{VIEW_UNIFORM_BYTES, ViewUniforms};
use wgpu::BufferUsages as Usages;
use wgpu::util::StagingBelt;

/// As many as 16-bit indices reach.
const QUADS_IN_A_CALL: u32 = 1 << 14;

struct Arrays {
    projections: GpuArray,
    linear: GpuArray,
    origin: GpuArray,
    color: GpuArray,
    quads: GpuArray,
    quad_order: GpuArray,
    stamps: GpuArray,
    regions: GpuArray,
    vertices: GpuArray,
    mesh_indices: GpuArray,
}

impl Arrays {
    fn new(gpu: &Gpu) -> Self {
        let [linear, origin, color, quads, quad_order, stamps, regions] =
            [Usages::STORAGE; 7].map(|usage| GpuArray::new(gpu, usage));
        let [projections, vertices, mesh_indices] =
            [Usages::UNIFORM, Usages::VERTEX, Usages::INDEX].map(|usage| GpuArray::new(gpu, usage));
        Self {
            projections,
            linear,
            origin,
            color,
            quads,
            quad_order,
            stamps,
            regions,
            vertices,
            mesh_indices,
        }
    }

    fn bind_group(&self, gpu: &Gpu, pipelines: &Pipelines) -> wgpu::BindGroup {
        let projection = wgpu::BufferBinding {
            buffer: &self.projections.buffer,
            offset: 0,
            size: wgpu::BufferSize::new(VIEW_UNIFORM_BYTES),
        };
        let arrays = [
            &self.linear,
            &self.origin,
            &self.color,
            &self.quads,
            &self.quad_order,
            &self.stamps,
            &self.regions,
        ];
        let arrays = arrays.map(|array| array.buffer.as_entire_binding());
        gpu.bind_group(
            &pipelines.scene_layout,
            [wgpu::BindingResource::Buffer(projection)].into_iter().chain(arrays),
        )
    }
}

pub struct Renderer {
    pub gpu: Gpu,
    pub counts: Counts,
    is_software: bool,
    keeps_backups: bool,
    list: DrawList,
    projections: Mirror<ViewUniforms>,
    pipelines: Pipelines,
    sheets: Sheets,
    materials: Materials,
    arrays: Arrays,
    scene_group: wgpu::BindGroup,
    quad_indices: wgpu::Buffer,
    attachments: Attachments,
    /// Chosen for the first frame.
    multisampling: Option<Multisampling>,
    belt: StagingBelt,
    scatter: Scatter,
    /// Present under `render.pixel_art`.
    snapping: Option<Snapping>,
    offscreen: Option<wgpu::TextureView>,
    backups: Backups,
    losses: DeviceLosses,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let (pipelines, arrays) = (Pipelines::new(&gpu), Arrays::new(&gpu));
        let corners = |quad: u32| [0, 1, 2, 2, 1, 3].map(|corner| (4 * quad + corner) as u16);
        let indices: Vec<u16> = (0..QUADS_IN_A_CALL).flat_map(corners).collect();
        let quad_indices = gpu.buffer(size_of_val(&*indices), Usages::INDEX);
        gpu.queue.write_buffer(&quad_indices, 0, bytemuck::cast_slice(&indices));
        Self {
            counts: Counts::default(),
            is_software: gpu.is_software(),
            keeps_backups: !gpu.draws_nothing(),
            list: DrawList::default(),
            projections: Mirror::default(),
            sheets: Sheets::new(&gpu),
            materials: Materials::default(),
            scene_group: arrays.bind_group(&gpu, &pipelines),
            quad_indices,
            attachments: Attachments::default(),
            multisampling: None,
            belt: StagingBelt::new(gpu.device.clone(), STAGING_CHUNK as u64),
            scatter: Scatter::default(),
            snapping: None,
            offscreen: None,
            backups: Backups::default(),
            losses: DeviceLosses::new(),
            pipelines,
            arrays,
            gpu,
        }
    }

    fn update_textures(&mut self, drawing: &mut Drawing) {
        for command in drawing.textures.commands.drain(..) {
            self.counts.uploaded_bytes +=
                self.sheets.apply(&self.gpu, &self.pipelines.sheet_layout, command);
        }
    }

    /// Draws the views' targets, and the screen if one is given. Transforms must be up to date.
    pub fn render(
        &mut self,
        scene: &mut Scene,
        drawing: &mut Drawing,
        settings: &PictureSettings,
        screen: Option<&wgpu::TextureView>,
    ) -> Result {
        self.counts = if settings.is_new_frame {
            Counts::default()
        } else {
            Counts { draw_calls: 0, quads: 0, ..self.counts }
        };
        drawing.textures.release_unclaimed();
        drawing.order.update(scene);
        self.list.update(scene, drawing);
        if settings.pixel_art {
            self.snapping.get_or_insert_default().update(scene, drawing, settings.fit);
        }
        view_uniforms::update(
            &mut self.projections,
            &self.list,
            scene,
            drawing,
            settings,
            self.snapping.as_ref(),
        );
        self.update_textures(drawing);

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let uploaded = self.upload(&mut encoder, scene, drawing);
        // A lost GPU is still given the passes, so that the backups know which targets it missed.
        let uploaded = self.gpu.unless_lost(uploaded);
        if uploaded.is_ok() {
            let list = std::mem::take(&mut self.list);
            self.encode(&mut encoder, &list, drawing, settings, screen);
            self.list = list;
        }
        self.belt.finish_and_recall_on_submit(&encoder);
        self.gpu.queue.submit([encoder.finish()]);
        if settings.is_new_frame && self.keeps_backups {
            self.backups.advance(&self.gpu, &self.sheets, &mut drawing.textures);
        }
        self.gpu.check().and(uploaded)
    }

    fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &mut Scene,
        drawing: &mut Drawing,
    ) -> Result {
        let mut uploads =
            Uploads { gpu: &self.gpu, belt: &mut self.belt, encoder, bytes: 0, regrown: false };
        let arrays = &mut self.arrays;
        uploads.sync(&mut arrays.projections, &mut self.projections)?;
        self.scatter.sync(&mut uploads, &mut arrays.linear, &mut scene.world_linear)?;
        let origins = self.snapping.as_mut().map_or(&mut scene.world_origin, |it| &mut it.origins);
        self.scatter.sync(&mut uploads, &mut arrays.origin, origins)?;
        self.scatter.sync(&mut uploads, &mut arrays.color, &mut scene.world_color)?;
        uploads.sync(&mut arrays.quads, &mut drawing.pieces.quads.items)?;
        uploads.sync(&mut arrays.quad_order, &mut self.list.quad_order)?;
        uploads.sync(&mut arrays.stamps, &mut drawing.pieces.stamps.blocks.items)?;
        uploads.sync(&mut arrays.regions, &mut drawing.pieces.regions.blocks.items)?;
        uploads.sync(&mut arrays.vertices, &mut drawing.pieces.vertices.items)?;
        uploads.sync(&mut arrays.mesh_indices, &mut self.list.mesh_indices)?;
        self.materials.sync(drawing, &self.sheets, &mut self.pipelines, &mut uploads);
        self.counts.uploaded_bytes += uploads.bytes;
        if uploads.regrown {
            self.scene_group = arrays.bind_group(&self.gpu, &self.pipelines);
        }
        Ok(())
    }

    pub fn read_texture(&mut self, drawing: &mut Drawing, id: TextureId) -> Result<Vec<u8>> {
        self.update_textures(drawing);
        let texture = drawing.textures.get(id)?;
        match self.gpu.read(&self.sheets[texture.sheet].texture, texture.corner, texture.size) {
            Err(_) if self.gpu.loss().is_some() && !texture.pixels.is_empty() => {
                Ok(texture.pixels.clone())
            }
            read => read,
        }
    }

    /// A texture to draw the screen in when there is no window of that size.
    pub fn offscreen(&mut self, size: UVec2) -> Result<wgpu::TextureView> {
        use wgpu::TextureUsages as Usages;
        self.offscreen
            .take_if(|view| uvec2(view.texture().width(), view.texture().height()) != size);
        if let Some(view) = &self.offscreen {
            return Ok(view.clone());
        }
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        if size.max_element() > largest {
            let (width, height) = size.into();
            bail!(
                "a framebuffer of {width}x{height} is more than the {largest} a side that this GPU \
                 allows"
            );
        }
        let usage = Usages::RENDER_ATTACHMENT | Usages::COPY_SRC | Usages::TEXTURE_BINDING;
        let view = self.gpu.texture(size, 1, FORMAT, usage).create_view(&Default::default());
        Ok(self.offscreen.insert(view).clone())
    }
}
