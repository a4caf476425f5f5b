//! Each frame's uniforms: where every lens of the draw list looks now.

use bytemuck::{Pod, Zeroable};
use copra_core::bits::Mirror;
use copra_core::draw::{DrawList, Drawing, Lens, Snapping};
use copra_core::scene::Scene;
use glam::{Affine2, Vec2};

use super::PictureSettings;

/// `CopraLens`, padded to the alignment that every device accepts for a dynamic offset.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct GpuLens {
    transform: [f32; 6],
    alpha_threshold: f32,
    time: f32,
    color: [f32; 4],
    place: [f32; 4],
    padding: [[f32; 16]; 3],
}

pub const LENS_BYTES: u64 = 64;

/// From a box at the origin to clip space.
fn onto_target(size: Vec2) -> Affine2 {
    Affine2::from_translation(Vec2::NEG_ONE) * Affine2::from_scale(2.0 / size)
}

pub fn update(
    lenses: &mut Mirror<GpuLens>,
    list: &DrawList,
    scene: &Scene,
    drawing: &Drawing,
    shot: &PictureSettings,
    snapping: Option<&Snapping>,
) {
    lenses.grow(list.lenses.len(), GpuLens::default());
    for pass in &list.passes {
        let view = drawing.scopes.views.get(pass.view);
        let to_clip =
            match view.and_then(|view| Some((view, drawing.textures.get(view.target).ok()?))) {
                Some((view, target)) => {
                    onto_target(target.size.as_vec2()) * DrawList::view_transform(view, scene)
                }
                None => onto_target(shot.fit.pixels.as_vec2()) * shot.fit.to_pixels(),
            };
        for index in pass.lenses.clone() {
            let lens = list.lenses[index];
            let mut made = GpuLens::default();
            let transform = match lens {
                Lens::Everything => onto_target(Vec2::ONE),
                _ => to_clip * DrawList::lens_transform(lens, pass, scene, drawing, snapping),
            };
            // What is scaled to nothing has no inverse, and shows nothing.
            made.transform =
                if transform.is_finite() { transform.to_cols_array() } else { [0.0; 6] };
            match lens {
                Lens::Everything => {
                    made.color = shot.background.to_array().map(|level| f32::from(level) / 255.0)
                }
                Lens::Scene { texture: copra_core::arena::END, alpha_threshold, .. } => {
                    made.alpha_threshold = alpha_threshold
                }
                Lens::Scene { texture, .. } => {
                    (made.place, made.time) = (drawing.textures[texture].uv.to_array(), shot.time)
                }
                Lens::Box { .. } => {}
            }
            if lenses[index] != made {
                lenses.set(index, made);
            }
        }
    }
}
