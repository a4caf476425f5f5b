//! Each frame's uniforms: the current transform of every projection in the draw list.

use bytemuck::{Pod, Zeroable};
use copra_core::bits::Mirror;
use copra_core::draw::{DrawList, Drawing, PictureSettings, Projection, Snapping};
use copra_core::scene::Scene;
use glam::{Affine2, Vec2};

/// `CopraView`, padded to the alignment that every device accepts for a dynamic offset.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct ViewUniforms {
    transform: [f32; 6],
    alpha_threshold: f32,
    time: f32,
    color: [f32; 4],
    place: [f32; 4],
    half_pixels: [f32; 2],
    padding: [[f32; 23]; 2],
}

pub const VIEW_UNIFORM_BYTES: u64 = 80;

/// From a box at the origin to clip space.
fn onto_target(size: Vec2) -> Affine2 {
    Affine2::from_translation(Vec2::NEG_ONE) * Affine2::from_scale(2.0 / size)
}

pub fn update(
    projections: &mut Mirror<ViewUniforms>,
    list: &DrawList,
    scene: &Scene,
    drawing: &Drawing,
    settings: &PictureSettings,
    snapping: Option<&Snapping>,
) {
    projections.grow(list.projections.len(), ViewUniforms::default());
    for pass in &list.passes {
        let view = drawing.scopes.views.get(pass.view);
        let (pixels, to_pixels) =
            match view.and_then(|view| Some((view, drawing.textures.get(view.target).ok()?))) {
                Some((view, target)) => (target.size, DrawList::view_transform(view, scene)),
                None => (settings.fit.pixels, settings.fit.to_pixels()),
            };
        let to_clip = onto_target(pixels.as_vec2()) * to_pixels;
        let half_pixels = (pixels.as_vec2() / 2.0).into();
        for index in pass.projections.clone() {
            let projection = list.projections[index];
            let mut made = ViewUniforms { half_pixels, ..ViewUniforms::default() };
            let transform = match projection {
                Projection::Everything => onto_target(Vec2::ONE),
                _ => {
                    to_clip
                        * DrawList::projection_transform(projection, pass, scene, drawing, snapping)
                }
            };
            // What is scaled to nothing has no inverse, and shows nothing.
            made.transform =
                if transform.is_finite() { transform.to_cols_array() } else { [0.0; 6] };
            match projection {
                Projection::Everything => {
                    made.color =
                        settings.background.to_array().map(|level| f32::from(level) / 255.0)
                }
                Projection::Scene { texture: copra_core::arena::END, alpha_threshold, .. } => {
                    made.alpha_threshold = alpha_threshold
                }
                Projection::Scene { texture, .. } => {
                    (made.place, made.time) =
                        (drawing.textures[texture].uv.to_array(), settings.time)
                }
                Projection::Box { .. } => {}
            }
            if projections[index] != made {
                projections.set(index, made);
            }
        }
    }
}
