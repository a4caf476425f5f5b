//! Turning the passes of the draw list into commands.

use copra::Color;
use copra_abi::MaterialId;
use copra_abi::draw::ViewFlags;
use copra_core::draw::{
    Batch, DrawList, Drawing, Geometry, Pass, PictureSettings, SheetId, Stencil, Style, StyleFlags,
};
use glam::UVec2;

use super::pipeline_key::{Key, Output};
use super::pipelines::STENCIL_FORMAT;
use super::quad_indices::{QUADS_IN_A_CALL, QuadIndices};
use super::renderer::Renderer;
use super::view_uniforms::ViewUniforms;

/// What a pass draws into.
struct Target {
    view: wgpu::TextureView,
    /// The sheet that it is, which so cannot be sampled.
    sheet: Option<SheetId>,
    clear: Option<Color>,
    /// The part to draw in, and to fill with the background, if that is not all.
    inside_bars: Option<(UVec2, UVec2)>,
    samples: u32,
    pixel_art: bool,
}

impl Renderer {
    /// Draws every pass that is due: those of views once a frame, and the screen's if one is given.
    pub(super) fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
        drawing: &Drawing,
        (settings, samples): (&PictureSettings, u32),
        screen: Option<&wgpu::TextureView>,
    ) {
        let pixel_art = settings.pixel_art;
        for pass in &list.passes {
            let target = match (drawing.scopes.views.get(pass.view), screen) {
                (Some(view), _) => {
                    let lost = self.backups.lost(view.target);
                    let is_due = settings.is_new_frame && !view.flags.contains(ViewFlags::FROZEN);
                    if !is_due && lost.is_none() {
                        continue;
                    }
                    let sheet = drawing.textures[view.target.index].sheet;
                    let keeps = view.flags.contains(ViewFlags::KEEP);
                    let clear = if keeps { lost } else { Some(view.clear.into()) };
                    self.backups.note_drawn(view.target, clear);
                    Target {
                        view: self.sheets[sheet].view.clone(),
                        sheet: Some(sheet),
                        clear,
                        inside_bars: None,
                        samples,
                        pixel_art,
                    }
                }
                (None, Some(screen)) => {
                    let inside_bars = Some(settings.fit.inside_bars())
                        .filter(|inside| inside.1 != settings.fit.pixels);
                    let clear = Some(if inside_bars.is_some() {
                        Color::BLACK
                    } else {
                        settings.background
                    });
                    Target {
                        view: screen.clone(),
                        sheet: None,
                        clear,
                        inside_bars,
                        samples,
                        pixel_art,
                    }
                }
                _ => continue,
            };
            self.play(encoder, &list.batches[pass.batches.clone()], (pass, &target), drawing);
        }
        self.attachments.end_frame(screen.is_some());
    }

    fn play(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        batches: &[Batch],
        onto @ (pass, target): (&Pass, &Target),
        drawing: &Drawing,
    ) {
        let background = target.inside_bars.map(|_| background(pass));
        let mut commands = self.begin(encoder, target, pass.clips);
        let mut bound = Bound::default();
        self.flushes.begin_pass();
        for batch in background.iter().chain(batches).filter(|it| can_show(it, target, drawing)) {
            let quads = batch.geometry.quads();
            // These count what was asked for, so that they are the same on every GPU.
            self.counts.draw_calls += (quads.len() as u32).div_ceil(QUADS_IN_A_CALL).max(1);
            self.counts.quads += quads.len() as u32;
            self.bind(&mut commands, &mut bound, batch, onto, drawing);
            let mut first = quads.start;
            loop {
                let count = self.quad_indices.most_in_a_call().min(quads.end - first);
                let count = self.flushes.admit(&self.gpu, &mut commands, count);
                draw(&mut commands, &batch.geometry, &self.quad_indices, first, count);
                first += count;
                if first == quads.end {
                    break;
                }
            }
        }
        // OpenGL would resolve the samples and present the picture only inside the last rectangle.
        if target.inside_bars.is_some() {
            let texture = target.view.texture();
            commands.set_scissor_rect(0, 0, texture.width(), texture.height());
        }
    }

    fn begin<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &Target,
        clips: bool,
    ) -> wgpu::RenderPass<'a> {
        let texture = target.view.texture();
        let mut attach = |format| self.attachments.get(&self.gpu, texture, format, target.samples);
        let stencil = clips.then(|| attach(STENCIL_FORMAT));
        let multisampled = (target.samples > 1).then(|| attach(texture.format()));
        // A target that is not cleared has its picture only in itself, and not in the samples.
        if let (Some(into), Some(multisampling)) = (&multisampled, &mut self.multisampling)
            && let Some(sheet) = target.sheet.filter(|_| target.clear.is_none())
        {
            let picture = (&self.pipelines.sheet_layout, &self.sheets[sheet].groups[0]);
            multisampling.copy(&self.gpu, encoder, picture, into);
        }
        let store =
            if multisampled.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let load = target.clear.map_or(wgpu::LoadOp::Load, |color| {
            let [r, g, b, a] = color.to_array().map(|level| f64::from(level) / 255.0);
            wgpu::LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a })
        });
        let stencil_ops =
            Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0), store: wgpu::StoreOp::Discard });
        let mut commands = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: multisampled.as_ref().unwrap_or(&target.view),
                depth_slice: None,
                resolve_target: multisampled.as_ref().map(|_| &target.view),
                ops: wgpu::Operations { load, store },
            })],
            depth_stencil_attachment: stencil.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment { view, depth_ops: None, stencil_ops }
            }),
            ..Default::default()
        });
        if let Some((corner, size)) = target.inside_bars {
            commands.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        }
        commands
    }

    fn bind(
        &mut self,
        commands: &mut wgpu::RenderPass<'_>,
        bound: &mut Bound,
        batch: &Batch,
        (pass, target): (&Pass, &Target),
        drawing: &Drawing,
    ) {
        let material = drawing.materials.get(batch.material);
        let is_square = matches!(batch.geometry, Geometry::Square);
        let shader = material.map(|material| &*material.shader);
        let shader = shader.filter(|shader| !self.pipelines.checks.has_failed(shader.number));
        let sheet = (!is_square).then(|| &self.sheets[batch.style.sheet]);
        let mipmapped = sheet.is_some_and(|sheet| sheet.texture.mip_level_count() > 1);
        let &Target { samples, pixel_art, .. } = target;
        let output = Output { format: target.view.texture().format(), samples, pixel_art };
        let key = Key::of(batch, shader, mipmapped, pass.clips, output);
        if bound.key.replace(key) != Some(key) {
            commands.set_pipeline(self.pipelines.get(&self.gpu, key));
        }
        // wgpu never skips a group with an offset, and OpenGL binds all its textures again.
        if bound.projection.replace(batch.projection) != Some(batch.projection) {
            let offset = batch.projection * size_of::<ViewUniforms>() as u32;
            commands.set_bind_group(0, &self.scene_group, &[offset]);
        }
        if let Some(sheet) = sheet {
            let nearest = usize::from(batch.style.has(StyleFlags::NEAREST));
            commands.set_bind_group(1, &sheet.groups[nearest], &[]);
        }
        if let Some(material) = self.materials.0.get(&batch.material) {
            commands.set_bind_group(2, &material.group, &[]);
        }
        if pass.clips {
            commands.set_stencil_reference(batch.depth.into());
        }
        let is_mesh = batch.style.has(StyleFlags::MESH);
        if bound.is_mesh.replace(is_mesh) != Some(is_mesh) {
            if is_mesh {
                commands.set_vertex_buffer(0, self.arrays.vertices.buffer.slice(..));
                commands.set_index_buffer(
                    self.arrays.mesh_indices.buffer.slice(..),
                    wgpu::IndexFormat::Uint32,
                );
            } else {
                let QuadIndices { buffer, format, .. } = &self.quad_indices;
                commands.set_index_buffer(buffer.slice(..), *format);
            }
        }
    }
}

/// A texture cannot be shown while it is being drawn into.
fn can_show(batch: &Batch, target: &Target, drawing: &Drawing) -> bool {
    let others = drawing.materials.get(batch.material).into_iter().flat_map(|it| &it.textures);
    let mut sheets = others.map(|&it| drawing.textures[it].sheet).chain([batch.style.sheet]);
    matches!(batch.geometry, Geometry::Square) || sheets.all(|sheet| Some(sheet) != target.sheet)
}

/// Draws some of a geometry's quads, or all of one that has none.
fn draw(
    commands: &mut wgpu::RenderPass<'_>,
    geometry: &Geometry,
    quad_indices: &QuadIndices,
    first: u32,
    count: u32,
) {
    let (indices, base) = quad_indices.of(first, count);
    match *geometry {
        Geometry::Square => commands.draw_indexed(0..6, 0, 0..1),
        Geometry::Mesh(ref indices) => commands.draw_indexed(indices.clone(), 0, 0..1),
        Geometry::Quads(_) => commands.draw_indexed(indices, base, 0..1),
        Geometry::Stamps(_, quad) => commands.draw_indexed(indices, base, quad..quad + 1),
    }
}

/// What a pass has set so far.
#[derive(Default)]
struct Bound {
    key: Option<Key>,
    projection: Option<u32>,
    is_mesh: Option<bool>,
}

fn background(pass: &Pass) -> Batch {
    Batch {
        geometry: Geometry::Square,
        style: Style::default(),
        material: MaterialId::NONE,
        projection: pass.projections.start as u32,
        stencil: Stencil::Test,
        depth: 0,
    }
}
