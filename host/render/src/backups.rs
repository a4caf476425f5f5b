//! Copies of the render targets that are not drawn afresh in every frame, such as a fog of war,
//! whose pictures would otherwise go with a lost GPU. They are read a strip at a time, without waiting.

use copra::Color;
use copra_abi::TextureId;
use copra_core::draw::Textures;
use glam::uvec2;
use rustc_hash::FxHashMap;

use super::gpu::{Gpu, Readback};
use super::sheets::Sheets;

const PIXELS_IN_A_STRIP: u32 = 1 << 18;
const FRAMES_BETWEEN_BACKUPS: u32 = 60;

#[derive(Default)]
struct Target {
    /// What it was last cleared to, and whether that was in this frame.
    clear: Option<Color>,
    was_cleared: bool,
    /// Whether it has been drawn into since its last backup began.
    has_changed: bool,
    /// Whether a backup has been finished since it was last cleared.
    is_saved: bool,
    /// The first row that the backup in progress lacks.
    next_row: Option<u32>,
    reading: Option<Readback>,
    frames_to_wait: u32,
    /// Whether its picture went with a GPU before there was a backup.
    is_lost: bool,
}

#[derive(Default)]
pub struct Backups(FxHashMap<TextureId, Target>);

impl Backups {
    /// Notes that a target is being drawn into, after being cleared or not.
    pub fn note_drawn(&mut self, id: TextureId, clear: Option<Color>) {
        let target = self.0.entry(id).or_default();
        if clear.is_some() {
            *target = Target { clear, was_cleared: true, ..Target::default() };
        }
        target.has_changed = true;
    }

    /// What to clear a target to, if it must be drawn again because its picture was lost.
    pub fn lost(&self, id: TextureId) -> Option<Color> {
        self.0.get(&id).filter(|target| target.is_lost)?.clear
    }

    /// Whether the core's copy of a target is from after it was last cleared.
    #[cfg(target_family = "wasm")]
    pub fn is_current(&self, id: TextureId) -> bool {
        self.0.get(&id).is_none_or(|target| target.is_saved)
    }

    pub fn note_loss(&mut self) {
        for target in self.0.values_mut() {
            (target.is_lost, target.next_row, target.reading) = (!target.is_saved, None, None);
        }
    }

    /// To be called after each frame has been submitted.
    pub fn advance(&mut self, gpu: &Gpu, sheets: &Sheets, textures: &mut Textures) {
        self.0.retain(|&id, target| {
            let Some(texture) = textures.get_mut(id) else { return false };
            let strip = (PIXELS_IN_A_STRIP / texture.size.x).max(1);
            if let Some((reading, row)) = target.reading.as_ref().zip(target.next_row) {
                if reading.with_rows(|rows| texture.keep(uvec2(0, row), rows)).is_none() {
                    return true;
                }
                target.reading = None;
                target.next_row = Some(row + strip).filter(|&row| row < texture.size.y);
                target.is_saved |= target.next_row.is_none();
                target.frames_to_wait = FRAMES_BETWEEN_BACKUPS;
            }
            target.frames_to_wait = target.frames_to_wait.saturating_sub(1);
            let is_due = !std::mem::take(&mut target.was_cleared) && target.frames_to_wait == 0;
            if target.next_row.is_none() && is_due && std::mem::take(&mut target.has_changed) {
                target.next_row = Some(0);
            }
            target.reading = target.next_row.map(|row| {
                let size = uvec2(texture.size.x, strip.min(texture.size.y - row));
                gpu.start_reading(&sheets[texture.sheet].texture, uvec2(0, row), size)
            });
            true
        });
    }
}
