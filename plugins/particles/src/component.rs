//! The component, which ties an emitter to its node.

use std::mem;

use copra::prelude::*;
use copra::reflect::Buffer;
use copra::standard::image::Picture;
use copra::standard::particles::{
    ParticleEffect, ParticlePositioning, ParticlePreset, ParticlesDef, ParticlesFinished,
};

use crate::blend::Blending;
use crate::budget::Claim;
use crate::emitter::{Emitter, SavedEmitter};
use crate::settings::Settings;
use crate::swarm::{Look, Swarm, is_flat};
use crate::{drawing, presets};

#[derive(Default)]
pub struct ParticleSystem {
    pub def: ParticlesDef,
    pub settings: Settings,
    pub emitter: Emitter,
    pub to_release: u32,
    /// What a saved scene gave, until it has been taken up.
    pub resume: Option<Resume>,
    /// The preset and the file, which `def` lies over.
    inherited: Settings,
    effect: Option<Asset<ParticleEffect>>,
    picture: Option<Picture>,
    blending: Blending,
    was_emitting: bool,
    stage: Stage,
    scratch: Buffer,
    claim: Claim,
    /// Whether it was resumed and has not been enabled since.
    is_resuming: bool,
    /// The frame in which it was then enabled, whose time it has had already.
    resumed_in: Option<u64>,
    /// Whether its duration has run out in the editor, where it then plays again.
    repeats: bool,
}

/// How far a system has come, for a saved scene to go on from.
#[derive(Default, Properties)]
pub struct Resume {
    stage: Stage,
    release: u32,
    #[property(flatten)]
    emitter: SavedEmitter,
}

#[derive(Clone, Copy, Default, PartialEq, Property)]
enum Stage {
    #[default]
    Unused,
    Busy,
    Finished,
}

impl ParticleSystem {
    /// None while there is nothing to go on from.
    pub fn saved(&self) -> Option<Resume> {
        let (stage, release) = (self.stage, self.to_release);
        let has_run = stage != Stage::Unused || release > 0;
        has_run.then(|| Resume { stage, release, emitter: self.emitter.saved() })
    }

    fn take_up_resume(&mut self) -> Result {
        let Some(Resume { stage, release, emitter }) = self.resume.take() else { return Ok(()) };
        self.emitter = Emitter::resumed(&emitter).map_err(|error| error.in_key("#state"))?;
        (self.stage, self.to_release, self.is_resuming) = (stage, release, true);
        self.make_room(self.settings.max_particles)
    }

    fn make_room(&mut self, max_particles: u32) -> Result {
        let most = self.emitter.swarm.count().max(max_particles as usize);
        let triangles = match &self.picture {
            Some(Picture::Frame(frame)) if let Some(polygon) = &frame.polygon => {
                polygon.indices.len().max(polygon.positions.len()) / 3
            }
            _ => 1,
        };
        self.claim.resize(most, triangles.max(1))?;
        self.emitter.swarm.reserve(most);
        Ok(())
    }

    fn inherit(&mut self, cx: &Cx) -> Result {
        let ParticlesDef { file, preset, .. } = &self.def;
        let in_file = |error: Error| error.context(file).at_key("file");
        self.inherited = presets::settings(*preset, cx.screen().visible.size);
        let effect = (!file.is_empty()).then(|| cx.load(file)).transpose();
        self.effect = effect.map_err(|error| error.at_key("file"))?;
        if let Some(effect) = &self.effect {
            self.inherited.overlay(&effect.settings, &mut self.scratch).map_err(in_file)?;
            if let Err(error) = Blending::of(&self.inherited) {
                if self.def.blend.is_none() && self.def.blend_function.is_none() {
                    return Err(in_file(error));
                }
                self.inherited.blend_function = None;
            }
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
            None if let Some(why) = self.effect.as_ref().and_then(|it| it.image_error.clone()) => {
                return Err(Error::new(why).at_key("file"));
            }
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
        self.make_room(settings.max_particles)?;
        if settings.positioning != self.settings.positioning {
            let [old, new] = [&self.settings, &settings].map(|of| to_home(cx, of.positioning));
            self.emitter.swarm.move_homes(new? * inverse(old?));
            self.emitter.break_trail();
        }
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
    if is_flat(transform.matrix2) { Affine2::IDENTITY } else { transform.inverse() }
}

impl Component for ParticleSystem {
    const TYPE: &'static str = "particles";
    const RUNS_IN_EDIT_MODE: bool = true;

    fn on_load(&mut self, cx: &Cx) -> Result {
        if !self.def.image.is_empty() && !self.def.frame.is_empty() {
            return Err(Error::new("give either \"image\" or \"frame\", not both").at_key("frame"));
        }
        self.emitter = Emitter::new(cx.random_bits());
        self.was_emitting = self.def.emitting;
        self.inherit(cx)?;
        self.take_up_resume()
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        // In a saved scene it has been loaded already.
        if self.picture.is_none() { self.on_load(cx) } else { Ok(()) }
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
                self.make_room(self.settings.max_particles)?;
                if !self.def.frame.is_empty() {
                    self.def.image = AssetPath::default();
                }
                Ok(())
            }
            "emitting" => {
                self.repeats = false;
                if !mem::replace(&mut self.was_emitting, self.def.emitting) {
                    self.emitter.restart();
                }
                Ok(())
            }
            "#state" => self.take_up_resume(),
            "release" | "remove_when_finished" => Ok(()),
            _ => self.merge(cx),
        }
    }

    fn on_enable(&mut self, cx: &Cx) -> Result {
        match mem::take(&mut self.is_resuming) {
            true => self.resumed_in = Some(cx.time().frame),
            false => self.emitter.break_trail(),
        }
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
            Stage::Finished if mem::take(&mut self.repeats) => {
                (self.def.emitting, self.was_emitting, self.stage) = (true, true, Stage::Busy);
                self.emitter.restart();
            }
            // A frame after finishing, since the event would go with the node.
            Stage::Finished if self.def.remove_when_finished && !cx.is_editing() => {
                return node.destroy(cx);
            }
            Stage::Finished | Stage::Unused => return Ok(()),
        }
        let origin = node.anchor(cx)? * node.size(cx)?;
        let home = to_home(cx, self.settings.positioning)? * Affine2::from_translation(origin);
        let is_resumed = self.resumed_in.take().is_some_and(|frame| frame == cx.time().frame);
        let dt = if is_resumed { 0.0 } else { cx.dt() };
        self.emitter.step(&self.settings, &mut self.def.emitting, dt, home);
        self.emitter.release(&self.settings, mem::take(&mut self.to_release), home);
        let was_emitting = mem::replace(&mut self.was_emitting, self.def.emitting);
        self.repeats |= was_emitting && !self.def.emitting && cx.is_editing();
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
        let (node, positioning) = (cx.node(), self.settings.positioning);
        let to_home = to_home(cx, positioning)?;
        // A node that is scaled to nothing has no space to draw in, yet its particles stay behind.
        let from_home = match positioning {
            _ if !is_flat(to_home.matrix2) => to_home.inverse(),
            ParticlePositioning::Relative if !node.parent(cx)?.is_none() => {
                node.parent(cx)?.scene_transform(cx)?
            }
            _ => Affine2::IDENTITY,
        };
        canvas.scene_space(is_flat(to_home.matrix2)).blend_factors(self.blending.factors);
        let look = Look { from_home, opaque: !self.blending.fades };
        drawing::draw(canvas, frame, &self.emitter.swarm, self.settings.mode, &look);
        Ok(())
    }
}
