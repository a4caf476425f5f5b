//! Checking a clip, and tying it to the nodes that it moves.

use copra::prelude::*;
use copra::standard::flow::{Cue, Keyframe, Looping, TimelineClip, Track};

use super::sample::Moment;

pub fn duration(clip: &TimelineClip) -> f32 {
    let keys = clip.tracks.iter().flat_map(|track| &track.keys).map(|key| key.time);
    let times = keys.chain(clip.events.iter().map(|cue| cue.time));
    clip.duration.unwrap_or_else(|| times.fold(0.0, f32::max))
}

fn check_time(what: &str, seconds: f32) -> Result {
    if !(seconds >= 0.0 && seconds.is_finite()) {
        bail!("{what} must be 0 or more seconds, not {seconds}");
    }
    Ok(())
}

fn describe(track: &Track) -> String {
    match &*track.node {
        "" => format!("the track for \"{}\"", track.property),
        node => format!("the track for \"{}\" of \"{node}\"", track.property),
    }
}

fn check_track(track: &Track) -> Result {
    if track.keys.is_empty() {
        bail!("it has no keys; give it at least one");
    }
    track.keys.iter().try_for_each(|key| check_time("a key's time", key.time))?;
    if let Some([early, late]) = track.keys.array_windows().find(|[a, b]| b.time < a.time) {
        bail!("the key at {} follows that at {}; put them in order", late.time, early.time);
    }
    Ok(())
}

pub fn check(clip: &TimelineClip) -> Result {
    clip.tracks.iter().try_for_each(|track| check_track(track).context(describe(track)))?;
    clip.events.iter().try_for_each(|cue| check_time("an event's time", cue.time))?;
    let duration = duration(clip);
    check_time("the duration", duration)?;
    match clip.events.iter().find(|cue| cue.time > duration || cue.name.is_empty()) {
        Some(cue) if cue.name.is_empty() => bail!("the event at {} has no name", cue.time),
        Some(cue) => {
            bail!("the event \"{}\" at {} is past the end, {duration}", cue.name, cue.time)
        }
        None => Ok(()),
    }
}

/// The timeline's own properties cannot be read while it is at work.
fn is_own(track: &Track) -> bool {
    track.property.starts_with("timeline.")
}

struct BoundTrack {
    node: Node,
    track: Track,
    written: Option<Moment>,
}

/// A clip that is ready to play.
pub struct Bound {
    pub duration: f64,
    pub looping: Looping,
    /// In order of time.
    pub cues: Vec<Cue>,
    tracks: Vec<BoundTrack>,
}

/// Colours written as `"#rrggbb"` become lists, which blend; and where some keyframes give an
/// alpha, the others get theirs.
fn spell_out_colors(keys: &mut [Keyframe], current: &Value) {
    let Value::List(channels) = current else { return };
    let is_text = |key: &Keyframe| matches!(key.value, Value::Text(_));
    let length = |key: &Keyframe| if let Value::List(items) = &key.value { items.len() } else { 0 };
    if keys.iter().any(|key| is_text(key) || length(key) != channels.len()) {
        for key in keys.iter_mut().filter(|_| matches!(channels.len(), 3 | 4)) {
            if let Ok(color) = key.value.to::<Color>() {
                key.value = color.to_array()[..channels.len()].to_vec().to_value();
            }
        }
    }
}

impl Bound {
    pub fn new(cx: &Cx, clip: &TimelineClip) -> Result<Self> {
        let bind = |track: &Track| {
            let node =
                if track.node.is_empty() { cx.node() } else { cx.node().find(cx, &track.node)? };
            let mut track = track.clone();
            if !is_own(&track) {
                spell_out_colors(&mut track.keys, &node.property(cx, &track.property)?);
            }
            for key in track.keys.iter().filter(|key| key.value.as_number().is_none()) {
                node.keep_files(cx, &track.property, &key.value)?;
            }
            Ok::<_, Error>(BoundTrack { node, track, written: None })
        };
        let tracks = clip.tracks.iter().map(|track| bind(track).context(describe(track)));
        let mut cues = clip.events.clone();
        cues.sort_by(|a, b| a.time.total_cmp(&b.time));
        let tracks = tracks.collect::<Result<_>>()?;
        Ok(Self { duration: duration(clip).into(), looping: clip.looping, cues, tracks })
    }

    /// Has the next [`Self::show`] write every track, even one whose value has not moved.
    pub fn invalidate(&mut self) {
        self.tracks.iter_mut().for_each(|track| track.written = None);
    }

    /// Writes the values of a moment. A node that has been destroyed is passed over.
    pub fn show(&mut self, cx: &Cx, time: f64) -> Result {
        for BoundTrack { node, track, written } in &mut self.tracks {
            let moment = Moment::find(&track.keys, time);
            if written.replace(moment) != Some(moment) && node.exists(cx) {
                let set =
                    |it: Moment| node.set_property(cx, &track.property, it.value(&track.keys));
                let written = match moment {
                    Moment::After(index, t) => {
                        Easing::within_limits(t, |t| set(Moment::After(index, t)))
                    }
                    Moment::At(_) => set(moment),
                };
                written.map_err(|error| error.context(describe(track)))?;
            }
        }
        Ok(())
    }

    /// Writes every key's value, to see that each is accepted.
    pub fn try_keys(&self, cx: &Cx) -> Result {
        for BoundTrack { node, track, .. } in self.tracks.iter().filter(|it| !is_own(&it.track)) {
            for key in &track.keys {
                let written = node.set_property(cx, &track.property, key.value.clone());
                written.context(format_args!("{}, at {}", describe(track), key.time))?;
            }
        }
        Ok(())
    }
}
