//! Going on after the GPU is lost, as when its driver is reset or updated.

use std::time::Duration;

use copra::{Context, Result, bail};
use copra_core::bits::Mirror;
use copra_core::draw::Drawing;
use copra_core::scene::Scene;

use super::{Gpu, Renderer};

/// A driver that is being reset has no device to give for some seconds.
const TRIES: u32 = 20;
const PAUSE: Duration = Duration::from_millis(500);
/// A GPU that is lost this often, each time within some frames, is lost by what the game draws.
const MOST_IN_A_ROW: u32 = 5;
const FRAMES_IN_A_ROW: u64 = 10;
/// For tests: the frames in which to lose the GPU, with commas between them.
const PLANNED: &str = "COPRA_LOSE_GPU";

#[derive(Default)]
pub struct DeviceLosses {
    last_frame: u64,
    in_a_row: u32,
    planned: Vec<u64>,
}

impl DeviceLosses {
    pub fn new() -> Self {
        let planned = std::env::var(PLANNED).unwrap_or_default();
        let planned = planned.split(',').filter_map(|frame| frame.parse().ok()).collect();
        Self { planned, ..Self::default() }
    }
}

fn resend<T: Copy>(mirror: &mut Mirror<T>) {
    mirror.edit(0..mirror.len());
}

impl Renderer {
    /// Before a frame is drawn: if the GPU has been lost, moves to the one that `open` gives.
    /// `open` is told whether to insist on `render.adapter`, which may have been unplugged.
    pub fn replace_lost_gpu(
        &mut self,
        (scene, drawing): (&mut Scene, &mut Drawing),
        frame: u64,
        mut open: impl FnMut(bool) -> Result<Gpu>,
    ) -> Result {
        if let Some(cause) = self.gpu.loss() {
            let losses = &mut self.losses;
            let is_soon =
                frame < std::mem::replace(&mut losses.last_frame, frame) + FRAMES_IN_A_ROW;
            losses.in_a_row = if is_soon { losses.in_a_row + 1 } else { 1 };
            if losses.in_a_row >= MOST_IN_A_ROW {
                bail!(
                    "the GPU was lost {MOST_IN_A_ROW} times in a row ({cause}); look for a shader \
                     that takes too long, update the driver, or set render.adapter to another GPU"
                );
            }
            log::warn!("the GPU was lost ({cause}), and is being opened again");
            let opened = (1..TRIES).fold(open(true), |opened, tries| {
                opened.or_else(|_| {
                    std::thread::sleep(PAUSE);
                    open(tries < TRIES / 2)
                })
            });
            self.move_to(opened.context("the GPU was lost")?, scene, drawing);
        }
        if self.losses.planned.extract_if(.., |planned| *planned == frame).count() > 0 {
            self.gpu.destroy()?;
        }
        Ok(())
    }

    fn move_to(&mut self, gpu: Gpu, scene: &mut Scene, drawing: &mut Drawing) {
        let Self { snapping, backups, losses, .. } = std::mem::replace(self, Self::new(gpu));
        (self.snapping, self.backups, self.losses) = (snapping, backups, losses);
        self.backups.note_loss();
        drawing.textures.largest_side = self.gpu.device.limits().max_texture_dimension_2d;
        drawing.textures.upload_all();
        resend(&mut scene.world_linear);
        resend(self.snapping.as_mut().map_or(&mut scene.world_origin, |it| &mut it.origins));
        resend(&mut scene.world_color);
        let pieces = &mut drawing.pieces;
        resend(&mut pieces.quads.items);
        resend(&mut pieces.vertices.items);
        resend(&mut pieces.stamps.blocks.items);
        resend(&mut pieces.regions.blocks.items);
    }
}
