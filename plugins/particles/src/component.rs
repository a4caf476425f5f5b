//! The component, which ties an emitter to its node.

use std::mem;

use copra::prelude::*;
use copra::reflect::Buffer;
use copra::standard::image::Picture;
use copra::standard::particles::{
    ParticleEffect, ParticlePositioning, ParticlePreset, ParticlesDef, ParticlesFinished,
};

use crate::blend::Blending;
use crate::emitter::Emitter;
use crate::presets;
use crate::settings::Settings;
use crate::swarm::{Look, Swarm};

#[derive(Default)]
pub struct ParticleSystem {
    pub def: ParticlesDef,
    pub settings: Settings,
    pub emitter: Emitter,
    pub to_release: u32,
    /// The preset and the file, which `def` lies over.
    inherited: Settings,
    effect: Option<Asset<ParticleEffect>>,
    picture: Option<Picture>,
    blending: Blending,
    was_emitting: bool,
    stage: Stage,
    scratch: Buffer,
}

#[derive(Default, PartialEq)]
enum Stage {
    #[default]
    Unused,
    Busy,
    Finished,
}

impl ParticleSystem {
    fn inherit(&mut self, cx: &Cx) -> Result {
        let ParticlesDef { file, preset, .. } = &self.def;
        let in_file = |error: Error| error.context(file).at_key("file");
        self.inherited = presets::settings(*preset, cx.screen().visible.size);
        let effect = (!file.is_empty()).then(|| cx.load(file)).transpose();
        self.effect = effect.map_err(|error| error.at_key("file"))?;
        if let Some(effect) = &self.effect {
            self.inherited.overlay(&effect.settings, &mut self.scratch).map_err(in_file)?;
            Blending::of(&self.inherited).map_err(in_file)?;
        }
        let is_weather = matches!(preset, Some(ParticlePreset::Rain | ParticlePreset::Snow));
        cx.set_listening(<ScreenChanged as copra::EventData>::NAME, is_weather)?;
        self.choose_picture(cx)?;
        self.merge(cx)
    }

    fn choose_picture(&mut self, cx: &Cx) -> Result {
        let given = Picture::load(cx, &self.def.image, &self.def.frame)?;
        let from_file = self.effect.as_ref().and_then(|effect| effect.image.clone());
        self.picture = Some(match given.or(from_file.map(Picture::Image)) {
            Some(picture) => picture,
            None => Picture::Image(presets::image(cx, self.def.preset)?),
        });
        Ok(())
    }

    fn merge(&mut self, cx: &Cx) -> Result {
        let mut settings = self.inherited.clone();
        settings.overlay(&self.def, &mut self.scratch)?;
        self.blending = Blending::of(&settings)?;
        if settings.mode != self.settings.mode {
            self.emitter.swarm = Swarm::default();
        }
        if settings.positioning != self.settings.positioning {
            let [old, new] = [&self.settings, &settings].map(|of| to_home(cx, of.positioning));
            self.emitter.swarm.move_homes(new? * inverse(old?));
            self.emitter.break_trail();
        }
        self.emitter.swarm.reserve(settings.max_particles as usize);
        self.settings = settings;
        Ok(())
    }
}

/// From the node's space to the one in which its particles stay behind.
fn to_home(cx: &Cx, positioning: ParticlePositioning) -> Result<Affine2> {
    let node = cx.node();
    Ok(match positioning {
        ParticlePositioning::Grouped => Affine2::IDENTITY,
        ParticlePositioning::Relative if !node.parent(cx)?.is_none() => {
            inverse(node.parent(cx)?.scene_transform(cx)?) * node.scene_transform(cx)?
        }
        _ => node.scene_transform(cx)?,
    })
}

/// A transform that flattens everything has none, but then nothing shows and any will do.
fn inverse(transform: Affine2) -> Affine2 {
    let invertible = transform.matrix2.determinant().is_normal();
    if invertible { transform.inverse() } else { Affine2::IDENTITY }
}

impl Component for ParticleSystem {
    const TYPE: &'static str = "particles";

    fn on_load(&mut self, cx: &Cx) -> Result {
        if !self.def.image.is_empty() && !self.def.frame.is_empty() {
            return Err(Error::new("give either \"image\" or \"frame\", not both").at_key("frame"));
        }
        self.emitter = Emitter::new(cx.random_bits());
        self.was_emitting = self.def.emitting;
        self.inherit(cx)
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        self.on_load(cx)
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        match key {
            "file" | "preset" => self.inherit(cx),
            "image" | "frame" => {
                if key == "image" && !self.def.image.is_empty() {
                    self.picture = Picture::load(cx, &self.def.image, "")?;
                    self.def.frame = PartName::default();
                }
                self.choose_picture(cx)?;
                if !self.def.frame.is_empty() {
                    self.def.image = AssetPath::default();
                }
                Ok(())
            }
            "emitting" => {
                if !mem::replace(&mut self.was_emitting, self.def.emitting) {
                    self.emitter.restart();
                }
                Ok(())
            }
            "release" | "remove_when_finished" => Ok(()),
            _ => self.merge(cx),
        }
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        self.emitter.break_trail();
        // Weather may have been loaded while another scene, of another size, was on the screen.
        if self.def.preset.is_some() { self.inherit(cx) } else { Ok(()) }
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        if event.get::<ScreenChanged>().is_some() { self.inherit(cx) } else { Ok(()) }
    }

    /// Late, so that particles start from where this frame's actions have left the node.
    fn late_update(&mut self, cx: &Cx) -> Result {
        let node = cx.node();
        match self.stage {
            _ if self.def.emitting || self.to_release > 0 => self.stage = Stage::Busy,
            Stage::Busy => {}
            // A frame after finishing, since the event would go with the node.
            Stage::Finished if self.def.remove_when_finished => return node.destroy(cx),
            Stage::Finished | Stage::Unused => return Ok(()),
        }
        let origin = node.anchor(cx)? * node.size(cx)?;
        let home = to_home(cx, self.settings.positioning)?.transform_point2(origin);
        self.emitter.step(&self.settings, &mut self.def.emitting, cx.dt(), home);
        self.emitter.release(&self.settings, mem::take(&mut self.to_release), home);
        self.was_emitting = self.def.emitting;
        cx.redraw()?;
        if !self.def.emitting && self.emitter.swarm.count() == 0 {
            self.stage = Stage::Finished;
            cx.emit(ParticlesFinished::default())?;
        }
        Ok(())
    }

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let Some(picture) = &self.picture else { return Ok(()) };
        let whole;
        let frame = match picture {
            Picture::Frame(frame) => frame,
            Picture::Image(image) => {
                whole = image.frame(None);
                &whole
            }
        };
        let unit = Rect::from_center(Vec2::ZERO, Vec2::ONE);
        let Some(quad) = frame.quad(Rect::from_size(Vec2::ONE), unit) else { return Ok(()) };
        let from_home = inverse(to_home(cx, self.settings.positioning)?);
        let look = Look { from_home, opaque: !self.blending.fades };
        canvas.texture(&frame.texture).blend_factors(self.blending.factors);
        self.emitter.swarm.each_batch(self.settings.mode, &look, |batch| {
            canvas.stamps(quad, batch.iter());
        });
        Ok(())
    }
}
