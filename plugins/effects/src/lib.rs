//! Masks, progress timers, cameras, parallax, streaks, render targets, materials and grid effects.

mod camera;
mod capture;
mod check;
mod grid;
mod image_users;
mod mask;
mod material;
mod noise;
mod parallax;
mod png_file;
mod progress;
mod shader;
mod streak;
mod target;

use copra::prelude::*;
use copra::standard::effects::{RenderTarget, TargetDrawn, TargetFiles, TargetFilesProvider};

// For the fuzzer.
pub use crate::shader::{declared_uniforms, sampled_textures, words};

#[derive(Default)]
struct Effects;

/// A component whose work depends on where its node has ended up in this frame.
trait Tracking: Component {
    /// `dt` is 0 while the node is paused, when it can still be moved and the window resized.
    fn track(&mut self, cx: &Cx, this: Handle<Self>, dt: f32) -> Result;
}

fn track_all<C: Tracking>(cx: &Cx) -> Result {
    for this in cx.all::<C>()?.filter(|this| this.exists(cx)) {
        let dt = if this.is_running(cx) { cx.dt() } else { 0.0 };
        let tracked = this.get(cx)?.track(cx, this, dt);
        // An error from here would stop every effect, and not only this one.
        if let Err(error) = tracked {
            this.report_failure(cx, error);
        }
    }
    Ok(())
}

impl Plugin for Effects {
    fn register(registry: &mut Registry) {
        registry.runs_in_edit_mode();
        registry.needs_restart();
        registry.component::<mask::Masking>().component::<progress::Gauge>();
        registry.component::<camera::Lens>().component::<parallax::Layer>();
        registry.component::<streak::Streak>().component::<target::Target>();
        registry.component::<material::Shading>().component::<grid::Distortion>();
        registry.loader::<shader::WgslLoader>().interface::<TargetFiles, Self>();
        registry.event::<TargetDrawn>();
    }

    // After every component's `late_update`, and each kind after those that can move it.
    fn late_update(&mut self, cx: &Cx) -> Result {
        track_all::<camera::Lens>(cx)?;
        track_all::<parallax::Layer>(cx)?;
        track_all::<streak::Streak>(cx)?;
        track_all::<target::Target>(cx)?;
        track_all::<material::Shading>(cx)?;
        track_all::<grid::Distortion>(cx)
    }
}

impl TargetFilesProvider for Effects {
    fn save_png(&mut self, cx: &Cx, target: RenderTarget, file: &str) -> Result {
        let target = target.downcast::<target::Target>(cx).context("the render target is gone")?;
        let saved = target.get(cx)?.save(cx, file);
        saved.context(format_args!("cannot save {file}"))
    }
}

copra::export_plugin!(Effects);
