//! Timelines: named keyframe animations.

mod clip;
mod playhead;
mod sample;

use copra::prelude::*;
use copra::reflect::unknown;
use copra::standard::flow::{Cue, Looping, TimelineClip, TimelineDef, TimelineFinished};

use clip::Bound;
use playhead::Playhead;

/// Plays keyframe animations of its node and its descendants.
#[derive(Default, Properties)]
pub struct Timeline {
    #[property(flatten)]
    def: TimelineDef,
    /// Whether it is on the way back of a ping-pong.
    #[property(hidden)]
    returning: bool,
    /// Whether the events at `time` itself have been sent.
    #[property(hidden)]
    begun: bool,
    /// The current clip, once the nodes that it moves are there.
    #[property(skip)]
    bound: Option<Bound>,
    #[property(skip)]
    started: bool,
    /// Whether a change has just been refused, so that the next only puts the old value back.
    #[property(skip)]
    refused: bool,
}

impl Timeline {
    fn current(&self) -> Result<Option<&TimelineClip>> {
        match self.def.clips.get(&self.def.clip) {
            None if !self.def.clip.is_empty() => {
                Err(unknown("clip", &self.def.clip, self.def.clips.keys()).at_key("clip"))
            }
            found => Ok(found),
        }
    }

    fn in_clip(name: &str) -> impl Fn(Error) -> Error {
        move |error| error.context(format_args!("clip \"{name}\"")).at_key("clips")
    }

    fn check_numbers(&self) -> Result {
        for (key, number) in [("time", self.def.time), ("speed", self.def.speed.into())] {
            if !number.is_finite() {
                return Err(Error::new(format!("it must be finite, not {number}")).in_key(key));
            }
        }
        Ok(())
    }

    fn check_clips(&self) -> Result {
        let mut clips = self.def.clips.iter();
        clips.try_for_each(|(name, clip)| clip::check(clip).map_err(Self::in_clip(name)))
    }

    fn duration(&self) -> Result<f64> {
        Ok(self.current()?.map_or(0.0, clip::duration).into())
    }

    /// Goes to the end that the current clip is played from.
    fn rewind(&mut self) -> Result {
        self.def.time = if self.def.speed < 0.0 { self.duration()? } else { 0.0 };
        (self.returning, self.begun) = (false, false);
        Ok(())
    }

    /// Finds the current clip's nodes. Before `start` they may not all be there yet.
    fn bind(&mut self, cx: &Cx) -> Result {
        let bound = self.current()?.map(|clip| Bound::new(cx, clip)).transpose();
        self.bound = match bound {
            Err(_) if !self.started => None,
            bound => bound.map_err(Self::in_clip(&self.def.clip))?,
        };
        Ok(())
    }

    /// Writes every track as of `time`.
    fn show(&mut self, cx: &Cx) -> Result {
        self.def.time = self.def.time.clamp(0.0, self.duration()?);
        let Some(bound) = &mut self.bound else { return Ok(()) };
        bound.invalidate();
        bound.show(cx, self.def.time).map_err(Self::in_clip(&self.def.clip))
    }

    fn play(&mut self, cx: &Cx) -> Result {
        self.bind(cx)?;
        self.rewind()?;
        self.def.playing = true;
        self.show(cx)
    }

    fn change(&mut self, cx: &Cx, key: &str) -> Result {
        self.check_numbers()?;
        match key {
            // Editing a clip must leave its nodes where their file puts them.
            _ if !self.started && cx.is_editing() => {
                self.check_clips().and_then(|()| self.current().map(drop))
            }
            "clip" => self.play(cx),
            "clips" => {
                self.check_clips()?;
                self.bind(cx)?;
                self.show(cx)
            }
            "time" => {
                self.begun = false;
                self.show(cx)
            }
            _ => Ok(()),
        }
    }
}

impl Component for Timeline {
    const TYPE: &'static str = "timeline";

    fn on_load(&mut self, _: &Cx) -> Result {
        self.check_numbers()?;
        self.check_clips()?;
        self.current()?;
        if self.def.time == 0.0 && !self.begun { self.rewind() } else { Ok(()) }
    }

    fn on_change(&mut self, cx: &Cx, key: &str) -> Result {
        if std::mem::take(&mut self.refused) {
            return self.bind(cx);
        }
        self.change(cx, key).inspect_err(|_| self.refused = true)
    }

    fn start(&mut self, cx: &Cx) -> Result {
        self.started = true;
        self.bind(cx)?;
        // A saved scene holds whatever became of the properties after its clip had stopped.
        if self.def.playing || !self.begun { self.show(cx) } else { Ok(()) }
    }

    fn on_reload(&mut self, cx: &Cx) -> Result {
        self.start(cx)
    }

    fn on_check(&mut self, cx: &Cx) -> Result {
        self.def.clips.iter().try_for_each(|(name, clip)| {
            // What lies above a prefab is known only where it is used.
            let mut clip = clip.clone();
            clip.tracks
                .retain(|it| !it.node.starts_with("..") || cx.node().find(cx, &it.node).is_ok());
            Bound::new(cx, &clip).and_then(|bound| bound.try_keys(cx)).map_err(Self::in_clip(name))
        })
    }

    fn update(&mut self, cx: &Cx) -> Result {
        let Some(bound) = self.bound.as_mut().filter(|_| self.def.playing) else { return Ok(()) };
        let mut seconds = f64::from(cx.dt()) * f64::from(self.def.speed);
        let mut head =
            Playhead { time: self.def.time, returning: self.returning, begun: self.begun };
        if bound.looping != Looping::Once && bound.duration > 0.0 {
            seconds = playhead::fewest_laps(seconds, bound.duration, !bound.cues.is_empty())
                .map_err(Self::in_clip(&self.def.clip))?;
        }
        let mut sent = Ok(());
        let ended = head.advance(seconds, bound.duration, bound.looping, |stretch| {
            let mut passed = bound.cues.iter().filter(|cue| stretch.holds(cue.time.into()));
            let send = |cue: &Cue| cx.node().emit_named(cx, &cue.name, &cue.data);
            if sent.is_ok() {
                let backwards = stretch.to < stretch.from;
                sent = if backwards {
                    passed.rev().try_for_each(send)
                } else {
                    passed.try_for_each(send)
                };
            }
        });
        sent?;
        (self.def.time, self.returning, self.begun) = (head.time, head.returning, head.begun);
        bound.show(cx, head.time).map_err(Self::in_clip(&self.def.clip))?;
        if ended {
            self.def.playing = false;
            let mut finished = TimelineFinished::default();
            finished.clip.clone_from(&self.def.clip);
            cx.emit(finished)?;
        }
        Ok(())
    }

    fn on_event(&mut self, cx: &Cx, event: &Event<'_>) -> Result {
        // A name that is not here may be meant for a timeline further out.
        match event.name().strip_prefix("play:").filter(|name| self.def.clips.contains_key(*name)) {
            Some(name) => {
                name.clone_into(&mut self.def.clip);
                self.play(cx)
            }
            None => Ok(()),
        }
    }
}
