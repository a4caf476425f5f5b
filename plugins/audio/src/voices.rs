//! The main thread's list of what is playing.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use copra::AnyComponent;
use copra::prelude::*;
use copra::standard::audio::{Bus, SoundDef, SoundFinished, Voice};
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};

use crate::clip::Samples;
use crate::controls::Controls;
use crate::playback::Playback;
use crate::progress::{Progress, Report, Resume};
use crate::source::Source;
use crate::stream::{Failure, Request};

/// Each piece of music has a decoder and never gives way, so there has to be an end to them.
const MOST_MUSIC: usize = 16;

#[derive(Clone, Copy)]
pub struct BusState {
    pub volume: f32,
    pub paused: bool,
}

impl Default for BusState {
    fn default() -> Self {
        Self { volume: 1.0, paused: false }
    }
}

#[derive(Default, Properties)]
struct Ended {
    voice: Voice,
    completed: bool,
}

/// What a component may know of its voice without asking the plugin, as when it is saved.
pub struct Tracker {
    /// Its controls, and those that the mixer was last sent.
    controls: Cell<[Controls; 2]>,
    report: Arc<Report>,
}

impl Tracker {
    pub fn resume(&self) -> Resume {
        let [now, sent] = self.controls.get();
        Resume::of(now, sent, self.report.get())
    }
}

enum Unstarted {
    Decoded(Source),
    /// In a browser, the start of its file may still be on its way.
    Streamed(Request),
}

pub struct Playing {
    pub id: Voice,
    pub clip: AssetPath,
    pub bus: Bus,
    pub owner: AnyComponent,
    pub controls: Controls,
    sent: Controls,
    changes: CommandWriter<Controls>,
    /// Held back until the frame ends, so that it starts with all that the frame did to it.
    unstarted: Option<(Unstarted, CommandReader<Controls>)>,
    pub tracker: Rc<Tracker>,
    failure: Failure,
}

impl Playing {
    pub fn is_stopping(&self) -> bool {
        self.controls.release.is_some()
    }

    fn track(&self) {
        self.tracker.controls.set([self.controls, self.sent]);
    }

    /// Whether it is yet to start, and can. One that never will is finished.
    fn is_ready(&mut self) -> bool {
        let is_stopping = self.is_stopping();
        let request = match &mut self.unstarted {
            Some((Unstarted::Streamed(request), _)) => request,
            other => return other.is_some(),
        };
        match request.try_open() {
            Ok(true) => return true,
            Ok(false) if !is_stopping => return false,
            Ok(false) => {}
            Err(error) => _ = self.failure.set(error.to_string()),
        }
        self.unstarted = None;
        self.tracker.report.finished.store(true, Ordering::Release);
        false
    }

    fn start(&mut self, controls: Controls) -> Option<Playback> {
        let (source, changes) = self.unstarted.take()?;
        let source = match source {
            Unstarted::Decoded(source) => source,
            Unstarted::Streamed(request) => Source::Streamed(request.into_stream()?),
        };
        Some(Playback::new(source, controls, changes, Arc::clone(&self.tracker.report)))
    }

    fn has_finished(&self) -> bool {
        self.tracker.report.finished.load(Ordering::Acquire)
    }

    fn ending(&self, cx: &Cx) -> Ended {
        // A stream reads ahead: one that was stopped may or may not have met a fault yet.
        let failure = self.failure.get().filter(|_| !self.is_stopping());
        if let Some(failure) = failure {
            cx.warn(format_args!("{}: {failure}", self.clip));
        }
        Ended { voice: self.id, completed: failure.is_none() && !self.is_stopping() }
    }

    fn announce_end(&self, cx: &Cx, completed: bool) -> Result {
        let mut event = SoundFinished::default();
        (event.voice, event.clip, event.completed) = (self.id, self.clip.clone(), completed);
        let node = if self.owner.exists(cx) { self.owner.node() } else { Node::NONE };
        node.emit(cx, event)
    }
}

#[derive(Default)]
pub struct Voices {
    pub effect_limit: usize,
    /// Oldest first.
    playing: Vec<Playing>,
    buses: [BusState; 2],
    last_id: u64,
}

fn index(bus: Bus) -> usize {
    usize::from(bus == Bus::Music)
}

impl Voices {
    pub fn capacity(&self) -> usize {
        self.effect_limit + MOST_MUSIC
    }

    pub fn count(&self) -> usize {
        self.playing.len()
    }

    pub fn bus(&mut self, bus: Bus) -> &mut BusState {
        &mut self.buses[index(bus)]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Playing> {
        self.playing.iter()
    }

    /// Changes a voice's controls, unless it has ended.
    pub fn adjust(&mut self, id: Voice, change: impl FnOnce(&mut Controls)) {
        if let Some(voice) = self.playing.iter_mut().find(|voice| voice.id == id) {
            change(&mut voice.controls);
            voice.track();
        }
    }

    /// Plays `samples`, or with none streams the sound's file, from its start or from `resume`.
    pub fn play(
        &mut self,
        cx: &Cx,
        sound: &SoundDef,
        samples: Option<Arc<Samples>>,
        owner: AnyComponent,
        resume: Option<Resume>,
    ) -> Result<Voice> {
        let controls =
            resume.map_or_else(|| Controls::of(sound), |it| it.controls(sound.looping))?;
        let (seconds, failure) = (resume.map_or(0.0, |it| it.seconds), Failure::default());
        let source = match samples {
            Some(samples) => {
                let at = (seconds * f64::from(samples.sample_rate)).round() as usize;
                Unstarted::Decoded(Source::Decoded { at: at.min(samples.frames.len()), samples })
            }
            None => Unstarted::Streamed(Request::new(cx, &sound.clip, seconds, failure.clone())?),
        };
        let (report, fade) = (Arc::<Report>::default(), controls.fade);
        let volume = if fade.seconds > 0.0 { fade.from.unwrap_or(0.0) } else { fade.to }.into();
        report.set(Progress { seconds, volume, fade_left: fade.seconds.into(), release_left: 0.0 });
        self.make_room(cx, sound)?;
        self.last_id += 1;
        let (changes, reader) = command_writer_and_reader();
        self.playing.push(Playing {
            id: Voice(self.last_id),
            clip: sound.clip.clone(),
            bus: sound.bus,
            owner,
            controls,
            sent: controls,
            changes,
            unstarted: Some((source, reader)),
            tracker: Rc::new(Tracker { controls: Cell::new([controls; 2]), report }),
            failure,
        });
        Ok(Voice(self.last_id))
    }

    fn make_room(&mut self, cx: &Cx, sound: &SoundDef) -> Result {
        let is_music = sound.bus == Bus::Music;
        let others = || self.iter().filter(|voice| voice.bus == sound.bus);
        if others().count() < if is_music { MOST_MUSIC } else { self.effect_limit } {
            return Ok(());
        }
        let oldest = if is_music {
            others().find(|voice| voice.is_stopping())
        } else {
            // Nothing would start a loop again, so those go last.
            others().min_by_key(|voice| voice.controls.looping && !voice.is_stopping())
        };
        let Some(oldest) = oldest.map(|voice| voice.id) else {
            bail!("{}: {MOST_MUSIC} pieces of music are playing already; stop one", sound.clip);
        };
        self.stop(cx, 0.0, |voice| voice.id == oldest)
    }

    /// Fades the chosen voices out. With no time for that, they count as over at once.
    pub fn stop(&mut self, cx: &Cx, seconds: f32, chosen: impl Fn(&Playing) -> bool) -> Result {
        if seconds > 0.0 {
            for voice in self.playing.iter_mut().filter(|voice| chosen(voice)) {
                let sooner = voice.controls.release.map_or(seconds, |old| old.min(seconds));
                voice.controls.release = Some(sooner);
                voice.track();
            }
            return Ok(());
        }
        for mut voice in self.playing.extract_if(.., |voice| chosen(voice)) {
            voice.changes.write(Controls { release: Some(0.0), ..voice.sent });
            voice.announce_end(cx, false)?;
        }
        Ok(())
    }

    /// Tells the mixer of new voices and of changed controls. `try_play` calls what it is given if
    /// the mixer has room.
    pub fn send_changes(&mut self, mut try_play: impl FnMut(&mut dyn FnMut() -> Option<Playback>)) {
        for voice in &mut self.playing {
            let bus = self.buses[index(voice.bus)];
            let paused = voice.controls.paused || bus.paused;
            let controls = Controls { bus_volume: bus.volume, paused, ..voice.controls };
            if voice.is_ready() {
                try_play(&mut || voice.start(controls));
            } else if voice.unstarted.is_none() && controls != voice.sent {
                voice.changes.write(controls);
            }
            voice.sent = controls;
            voice.track();
        }
    }

    /// A device keeps its own time, so the frame on which a sound ends comes from outside the run.
    pub fn collect_finished(&mut self, cx: &Cx) -> Result {
        loop {
            let mut finished = self.iter().filter(|voice| voice.has_finished());
            let ended = cx.from_outside("ended", || Ok(finished.next().map(|it| it.ending(cx))))?;
            drop(finished);
            let Some(Ended { voice, completed }) = ended else { return Ok(()) };
            for playing in self.playing.extract_if(.., |playing| playing.id == voice) {
                playing.announce_end(cx, completed)?;
            }
        }
    }
}
