//! Draws egui's output on the canvas of one node.

use std::cell::RefCell;
use std::collections::HashMap;

use copra::draw::{Filter, TextureOptions, Vertex};
use copra::glam::{UVec2, uvec2};
use copra::prelude::*;
use egui::emath::GuiRounding;
use egui::epaint::{ClippedShape, ImageData, ImageDelta, Primitive};
use egui::{TextureFilter, TextureId, TexturesDelta};

use super::mesh::Triangles;

/// What the surface shows.
#[derive(Default)]
struct Picture {
    size: Vec2,
    batches: Vec<(Texture, Triangles)>,
}

/// Shows the editor.
#[derive(Default, Properties)]
pub struct Surface {}

impl Component for Surface {
    const TYPE: &'static str = "editor_surface";

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let picture = cx.state::<RefCell<Picture>>();
        let (picture, visible) = (picture.borrow(), cx.screen().visible);
        let Vec2 { x: across, y: down } = visible.size / picture.size;
        let (left, top) = (visible.origin.x, visible.max().y);
        let place = |vertex: &Vertex| {
            let position =
                Vec2 { x: left + vertex.position.x * across, y: top - vertex.position.y * down };
            Vertex { position, ..*vertex }
        };
        for (texture, triangles) in &picture.batches {
            canvas
                .texture(texture)
                .mesh(triangles.vertices.iter().map(place), triangles.indices.iter().copied());
        }
        Ok(())
    }
}

pub struct Painter {
    surface: Handle<Surface>,
    textures: HashMap<TextureId, (Texture, Filter)>,
    /// What was last drawn. Drawing it again would keep the window awake.
    shown: (Vec<ClippedShape>, Vec<Texture>, UVec2),
}

impl Painter {
    pub fn new(cx: &Cx) -> Result<Self> {
        let surface = cx.director().persistent().spawn(cx).add(Surface {})?;
        Ok(Self { surface, textures: HashMap::new(), shown: Default::default() })
    }

    /// `lent` are the textures that [`TextureId::User`] counts.
    pub fn paint(
        &mut self,
        cx: &Cx,
        ctx: &egui::Context,
        shapes: Vec<ClippedShape>,
        mut changes: TexturesDelta,
        lent: Vec<Texture>,
    ) -> Result {
        let (set, freed) = (std::mem::take(&mut changes.set), std::mem::take(&mut changes.free));
        for (id, deltas) in &set {
            // One picture that the GPU refuses must not stop the editor.
            let uploaded = deltas.iter().try_for_each(|delta| self.upload(cx, *id, delta));
            uploaded.unwrap_or_else(|error| cx.warn(error));
        }
        let now = (shapes, lent, cx.screen().pixels);
        if !set.is_empty() || now != self.shown {
            self.shown = now;
            *cx.state::<RefCell<Picture>>().borrow_mut() = self.picture(ctx);
            self.surface.redraw(cx)?;
        }
        self.textures.retain(|id, _| !freed.contains(id));
        Ok(())
    }

    fn picture(&self, ctx: &egui::Context) -> Picture {
        let ((shapes, lent, pixels), density) = (&self.shown, ctx.pixels_per_point());
        let mut batches = Vec::<(Texture, Triangles)>::new();
        for clipped in ctx.tessellate(shapes.clone(), density) {
            let Primitive::Mesh(mesh) = &clipped.primitive else { continue };
            let texture = match mesh.texture_id {
                TextureId::User(index) => lent.get(index as usize),
                managed => self.textures.get(&managed).map(|(texture, _)| texture),
            };
            let Some(texture) = texture else { continue };
            if batches.last().is_none_or(|(last, _)| last != texture) {
                batches.push((texture.clone(), Triangles::default()));
            }
            if let Some((_, triangles)) = batches.last_mut() {
                triangles.add(mesh, clipped.clip_rect.round_to_pixels(density));
            }
        }
        Picture { size: pixels.as_vec2() / density, batches }
    }

    fn upload(&mut self, cx: &Cx, id: TextureId, delta: &ImageDelta) -> Result {
        let ImageData::Color(image) = &delta.image;
        let pair = |[x, y]: [usize; 2]| uvec2(x as u32, y as u32);
        let size = pair(image.resolution());
        let filter = match delta.options.magnification {
            TextureFilter::Nearest => Filter::Nearest,
            TextureFilter::Linear => Filter::Linear,
        };
        match (self.textures.get(&id), delta.pos) {
            _ if size.min_element() == 0 => Ok(()),
            (Some((texture, _)), Some(corner)) => {
                texture.write(cx, pair(corner), size, image.as_raw())
            }
            (Some((texture, before)), None) if (texture.size(), *before) == (size, filter) => {
                texture.write(cx, UVec2::ZERO, size, image.as_raw())
            }
            _ => {
                let mut options = TextureOptions::dynamic();
                options.filter = filter;
                options.repeat = delta.options.wrap_mode != egui::TextureWrapMode::ClampToEdge;
                self.textures
                    .insert(id, (Texture::new(cx, size, image.as_raw(), options)?, filter));
                Ok(())
            }
        }
    }
}
