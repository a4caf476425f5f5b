//! Going on after the GPU is lost, as when its driver is reset or updated.

use copra::{Result, bail};
use copra_core::bits::Mirror;
use copra_core::draw::Drawing;
use copra_core::scene::Scene;

use super::gpu::Gpu;
use super::renderer::Renderer;

/// A GPU that is lost this often, each time within some frames, is lost by what the game draws.
const MOST_IN_A_ROW: u32 = 5;
const FRAMES_IN_A_ROW: u64 = 10;
const ADVICE: &str = match cfg!(target_family = "wasm") {
    true => "close other tabs, and load the page again",
    false => {
        "look for a shader that takes too long, update the driver, or set render.adapter to \
         another GPU"
    }
};

fn resend<T: Copy>(mirror: &mut Mirror<T>) {
    mirror.edit(0..mirror.len());
}

impl Renderer {
    /// Whether the GPU has been lost, and is to be opened again. Fails if that would be in vain.
    pub(crate) fn notice_loss(&mut self, frame: u64) -> Result<bool> {
        let (Some(cause), losses) = (self.gpu.loss(), &mut self.losses) else { return Ok(false) };
        let is_soon = frame < std::mem::replace(&mut losses.last_frame, frame) + FRAMES_IN_A_ROW;
        losses.in_a_row = if is_soon { losses.in_a_row + 1 } else { 1 };
        if losses.in_a_row >= MOST_IN_A_ROW {
            bail!("the GPU was lost {MOST_IN_A_ROW} times in a row ({cause}); {ADVICE}");
        }
        log::warn!("the GPU was lost ({cause}), and is being opened again");
        Ok(true)
    }

    pub(crate) fn move_to(&mut self, gpu: Gpu, scene: &mut Scene, drawing: &mut Drawing) {
        let Self { snapping, backups, losses, .. } = std::mem::replace(self, Self::new(gpu));
        (self.snapping, self.backups, self.losses) = (snapping, backups, losses);
        self.backups.note_loss();
        drawing.textures.largest_side = self.gpu.device.limits().max_texture_dimension_2d;
        drawing.textures.upload_all();
        self.resend_nodes(scene);
        let pieces = &mut drawing.pieces;
        resend(&mut pieces.quads.items);
        resend(&mut pieces.vertices.items);
        resend(&mut pieces.stamps.blocks.items);
        resend(&mut pieces.regions.blocks.items);
    }

    pub(crate) fn resend_nodes(&mut self, scene: &mut Scene) {
        resend(&mut scene.world_linear);
        resend(self.snapping.as_mut().map_or(&mut scene.world_origin, |it| &mut it.origins));
        resend(&mut scene.world_color);
    }
}
