//! Turning the passes of the draw list into commands.

use copra::Color;
use copra_abi::MaterialId;
use copra_abi::draw::ViewFlags;
use glam::{UVec2, uvec2};

use super::lenses::GpuLens;
use super::pipelines::{Key, STENCIL_FORMAT};
use super::{QUADS_IN_A_CALL, Renderer, Shot};
use crate::draw::{Batch, DrawList, Drawing, Geometry, Pass, SheetId, Stencil, Style};

/// What a pass draws into.
struct Canvas {
    view: wgpu::TextureView,
    /// The sheet that it is, which so cannot be sampled.
    sheet: Option<SheetId>,
    clear: Option<Color>,
    /// The part to draw in, and to fill with the background, if that is not all.
    inside_bars: Option<(UVec2, UVec2)>,
}

impl Renderer {
    /// Draws every pass that is due: those of views once a frame, and the screen's if one is given.
    pub(super) fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
        drawing: &Drawing,
        shot: &Shot,
        screen: Option<&wgpu::TextureView>,
    ) {
        for pass in &list.passes {
            let canvas = match (drawing.scopes.views.get(pass.view), screen) {
                (Some(view), _) if shot.is_new_frame && !view.flags.contains(ViewFlags::FROZEN) => {
                    let sheet = drawing.textures[view.target.index].sheet;
                    let clear =
                        (!view.flags.contains(ViewFlags::KEEP)).then_some(view.clear.into());
                    Canvas {
                        view: self.sheets[sheet].view.clone(),
                        sheet: Some(sheet),
                        clear,
                        inside_bars: None,
                    }
                }
                (None, Some(screen)) => {
                    let inside_bars =
                        Some(shot.fit.inside_bars()).filter(|inside| inside.1 != shot.fit.pixels);
                    let clear =
                        Some(if inside_bars.is_some() { Color::BLACK } else { shot.background });
                    Canvas { view: screen.clone(), sheet: None, clear, inside_bars }
                }
                _ => continue,
            };
            let mut commands = self.begin(encoder, &canvas, pass.clips);
            let mut bound = Bound::default();
            if let Some((corner, size)) = canvas.inside_bars {
                commands.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                self.draw(&mut commands, &mut bound, &background(pass), (pass, &canvas), drawing);
            }
            for batch in &list.batches[pass.batches.clone()] {
                self.draw(&mut commands, &mut bound, batch, (pass, &canvas), drawing);
            }
        }
        // A stencil buffer that this frame did not use is for a size that has gone.
        self.stencils.retain_mut(|(_, used)| std::mem::take(used) || screen.is_none());
    }

    fn stencil_for(&mut self, size: UVec2) -> wgpu::TextureView {
        let size_of =
            |view: &wgpu::TextureView| uvec2(view.texture().width(), view.texture().height());
        let known = self.stencils.iter().position(|(view, _)| size_of(view) == size);
        let place = known.unwrap_or_else(|| {
            let texture =
                self.gpu.texture(size, 1, STENCIL_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT);
            self.stencils.push((texture.create_view(&Default::default()), true));
            self.stencils.len() - 1
        });
        self.stencils[place].1 = true;
        self.stencils[place].0.clone()
    }

    fn begin<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        canvas: &Canvas,
        clips: bool,
    ) -> wgpu::RenderPass<'a> {
        let texture = canvas.view.texture();
        let stencil = clips.then(|| self.stencil_for(uvec2(texture.width(), texture.height())));
        let load = canvas.clear.map_or(wgpu::LoadOp::Load, |color| {
            let [r, g, b, a] = color.to_array().map(|level| f64::from(level) / 255.0);
            wgpu::LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a })
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &canvas.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
            })],
            depth_stencil_attachment: stencil.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: None,
                    stencil_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(0),
                        store: wgpu::StoreOp::Discard,
                    }),
                }
            }),
            ..Default::default()
        })
    }

    fn draw(
        &mut self,
        commands: &mut wgpu::RenderPass<'_>,
        bound: &mut Bound,
        batch: &Batch,
        (pass, canvas): (&Pass, &Canvas),
        drawing: &Drawing,
    ) {
        let material = drawing.materials.get(batch.material);
        let is_square = matches!(batch.geometry, Geometry::Square);
        let others =
            material.iter().flat_map(|it| &it.textures).map(|&it| drawing.textures[it].sheet);
        if !is_square && others.chain([batch.style.sheet]).any(|sheet| Some(sheet) == canvas.sheet)
        {
            // A texture cannot be shown while it is being drawn into.
            return;
        }
        let shader = material.map(|material| &*material.shader);
        let key = Key::of(batch, shader, pass.clips, canvas.view.texture().format());
        if bound.key.replace(key) != Some(key) {
            commands.set_pipeline(self.pipelines.get(&self.gpu, key, shader));
        }
        commands.set_bind_group(0, &self.scene_group, &[batch.lens * size_of::<GpuLens>() as u32]);
        if !is_square {
            let nearest = usize::from(batch.style.has(Style::NEAREST));
            commands.set_bind_group(1, &self.sheets[batch.style.sheet].groups[nearest], &[]);
        }
        if let Some(material) = self.materials.0.get(&batch.material) {
            commands.set_bind_group(2, &material.group, &[]);
        }
        if pass.clips {
            commands.set_stencil_reference(batch.depth.into());
        }
        let is_mesh = batch.style.has(Style::MESH);
        if bound.is_mesh.replace(is_mesh) != Some(is_mesh) {
            if is_mesh {
                commands.set_vertex_buffer(0, self.arrays.vertices.buffer.slice(..));
                commands.set_index_buffer(
                    self.arrays.mesh_indices.buffer.slice(..),
                    wgpu::IndexFormat::Uint32,
                );
            } else {
                commands.set_index_buffer(self.quad_indices.slice(..), wgpu::IndexFormat::Uint16);
            }
        }
        match &batch.geometry {
            Geometry::Square => commands.draw_indexed(0..6, 0, 0..1),
            Geometry::Mesh(indices) => commands.draw_indexed(indices.clone(), 0, 0..1),
            Geometry::Quads(quads) | Geometry::Stamps(quads, _) => {
                let instance =
                    if let Geometry::Stamps(_, quad) = batch.geometry { quad } else { 0 };
                for first in quads.clone().step_by(QUADS_IN_A_CALL as usize) {
                    let count = QUADS_IN_A_CALL.min(quads.end - first);
                    commands.draw_indexed(0..6 * count, 4 * first as i32, instance..instance + 1);
                    self.counts.draw_calls += u32::from(first != quads.start);
                }
                self.counts.quads += quads.len() as u32;
            }
        }
        self.counts.draw_calls += 1;
    }
}

/// What a pass has set so far.
#[derive(Default)]
struct Bound {
    key: Option<Key>,
    is_mesh: Option<bool>,
}

fn background(pass: &Pass) -> Batch {
    Batch {
        geometry: Geometry::Square,
        style: Style::default(),
        material: MaterialId::NONE,
        lens: pass.lenses.start as u32,
        stencil: Stencil::Test,
        depth: 0,
    }
}
