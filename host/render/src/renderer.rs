//! One frame: uploading what has changed, and having the passes drawn.

use copra::{Result, bail};
use copra_core::bits::Mirror;
use copra_core::draw::{
    Counts, Dialect, DrawList, Drawing, PictureSettings, Snapping, TextureCommand,
};
use copra_core::scene::Scene;
use glam::{UVec2, uvec2};
use wgpu::util::StagingBelt;

use super::arrays::Arrays;
use super::attachments::Attachments;
use super::backups::Backups;
use super::gpu::Gpu;
use super::losses::DeviceLosses;
use super::materials::Materials;
use super::multisampling::Multisampling;
use super::pipeline_key::Output;
use super::pipelines::Pipelines;
use super::quad_indices::QuadIndices;
use super::sheets::{FORMAT, Sheets};
use super::software::Flushes;
use super::upload::{STAGING_CHUNK, Uploads, uses_belt};
use super::view_uniforms::{self, ViewUniforms};

pub struct Renderer {
    pub gpu: Gpu,
    pub counts: Counts,
    pub(crate) flushes: Flushes,
    keeps_backups: bool,
    list: DrawList,
    projections: Mirror<ViewUniforms>,
    pub(crate) pipelines: Pipelines,
    pub(crate) sheets: Sheets,
    pub(crate) materials: Materials,
    pub(crate) arrays: Arrays,
    pub(crate) scene_group: wgpu::BindGroup,
    pub(crate) quad_indices: QuadIndices,
    pub(crate) attachments: Attachments,
    /// Chosen for the first frame.
    pub(crate) multisampling: Option<Multisampling>,
    belt: StagingBelt,
    scatter: Option<wgpu::ComputePipeline>,
    /// Present under `render.pixel_art`.
    pub(crate) snapping: Option<Snapping>,
    offscreen: Option<wgpu::TextureView>,
    pub(crate) backups: Backups,
    pub(crate) losses: DeviceLosses,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let (pipelines, arrays) = (Pipelines::new(&gpu), Arrays::new(&gpu));
        Self {
            counts: Counts::default(),
            flushes: Flushes::new(&gpu),
            keeps_backups: !gpu.draws_nothing(),
            list: DrawList::default(),
            projections: Mirror::default(),
            sheets: Sheets::new(&gpu),
            materials: Materials::default(),
            scene_group: arrays.bind_group(&gpu, &pipelines.scene_layout),
            quad_indices: QuadIndices::new(&gpu),
            attachments: Attachments::default(),
            multisampling: None,
            belt: StagingBelt::new(gpu.device.clone(), STAGING_CHUNK as u64),
            scatter: None,
            snapping: None,
            offscreen: None,
            backups: Backups::default(),
            losses: DeviceLosses::new(),
            pipelines,
            arrays,
            gpu,
        }
    }

    pub(crate) fn update_textures(&mut self, drawing: &mut Drawing) {
        let commands = &mut drawing.textures.commands;
        let makes_sheet = commands.iter().any(|it| matches!(it, TextureCommand::Create { .. }));
        for command in commands.drain(..) {
            self.counts.uploaded_bytes +=
                self.sheets.apply(&self.gpu, &self.pipelines.sheet_layout, command);
        }
        // A software GPU takes milliseconds to clear a new sheet, and can start on that at once.
        if makes_sheet && self.gpu.dialect() == Dialect::Software {
            self.gpu.queue.submit([]);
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
        let is_lost = self.gpu.loss().is_some();
        self.update_textures(drawing);
        let choose = || Multisampling::new(&self.gpu, settings.msaa);
        let samples = self.multisampling.get_or_insert_with(choose).samples;
        let to_target = Output { format: FORMAT, samples, pixel_art: settings.pixel_art };
        let format = screen.map_or(FORMAT, |screen| screen.texture().format());
        let to_screen = Output { format, ..to_target };
        if self.pipelines.checks.poll(&self.gpu) {
            // The frames that used the material did nothing, not even scatter their changes.
            self.resend_nodes(scene);
        }

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let uploaded = self.upload(&mut encoder, scene, drawing, to_screen);
        // A lost GPU is still given the passes, so that the backups know which targets it missed.
        let uploaded = self.gpu.unless_lost(uploaded);
        let ignored_errors = self.pipelines.checks.ignore_errors_while_pending(&self.gpu);
        if uploaded.is_ok() {
            let list = std::mem::take(&mut self.list);
            self.encode(&mut encoder, &list, drawing, (settings, samples), screen);
            self.list = list;
        }
        if uses_belt(&self.gpu) {
            self.belt.finish_and_recall_on_submit(&encoder);
        }
        self.gpu.queue.submit([encoder.finish()]);
        drop(ignored_errors);
        if settings.is_new_frame && screen.is_some() && !is_lost {
            self.pipelines.prepare_next(&self.gpu, [to_screen, to_target]);
        }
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
        output: Output,
    ) -> Result {
        let mut uploads =
            Uploads { gpu: &self.gpu, belt: &mut self.belt, encoder, bytes: 0, regrown: false };
        let arrays = &mut self.arrays;
        let (scatter, pieces) = (&mut self.scatter, &mut drawing.pieces);
        uploads.sync(&mut arrays.projections, &mut self.projections)?;
        arrays.linear.sync_scattered(&mut uploads, scatter, &mut scene.world_linear)?;
        let origins = self.snapping.as_mut().map_or(&mut scene.world_origin, |it| &mut it.origins);
        arrays.origin.sync_scattered(&mut uploads, scatter, origins)?;
        arrays.color.sync_scattered(&mut uploads, scatter, &mut scene.world_color)?;
        arrays.quads.sync(&mut uploads, &mut pieces.quads.items)?;
        arrays.quad_order.sync(&mut uploads, &mut self.list.quad_order)?;
        arrays.stamps.sync(&mut uploads, &mut pieces.stamps.blocks.items)?;
        arrays.regions.sync(&mut uploads, &mut pieces.regions.blocks.items)?;
        uploads.sync(&mut arrays.vertices, &mut pieces.vertices.items)?;
        uploads.sync(&mut arrays.mesh_indices, &mut self.list.mesh_indices)?;
        let quads = self.list.quad_order.len().max(pieces.stamps.blocks.items.len());
        self.quad_indices.reserve(&self.gpu, quads);
        self.materials.sync(drawing, &self.sheets, &mut self.pipelines, &mut uploads, output);
        self.counts.uploaded_bytes += uploads.bytes;
        if uploads.regrown {
            self.scene_group = arrays.bind_group(&self.gpu, &self.pipelines.scene_layout);
        }
        Ok(())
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
