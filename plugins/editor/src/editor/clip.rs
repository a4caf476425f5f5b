//! One clip of a timeline, as its file has it. It stays a plain value, so that an edit changes no
//! more of the file than it must.

use copra::{Color, Easing, Value};
use copra_editor_model::{part_of, with_part};

/// Times that are nearer than this are the same.
const CLOSE: f64 = 0.0005;

/// A key of a track, or with no track an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    pub track: Option<usize>,
    pub index: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clip(pub Value);

fn list<'a>(record: &'a Value, key: &str) -> &'a [Value] {
    if let Some(Value::List(items)) = record.get(key) { items } else { &[] }
}

pub fn text<'a>(record: &'a Value, key: &str) -> &'a str {
    if let Some(Value::Text(text)) = record.get(key) { text } else { "" }
}

pub fn time_of(mark: &Value) -> f64 {
    mark.get("time").and_then(Value::as_number).unwrap_or(0.0)
}

/// Sets a key of a record, or with nil removes it.
pub fn put(record: &mut Value, key: &str, value: Value) {
    match record {
        Value::Record(entries) if value == Value::Nil => entries.retain(|(found, _)| found != key),
        _ => record.insert(key, value),
    }
}

/// A time as it is written.
pub fn seconds(time: f64) -> Value {
    Value::Float((time.max(0.0) * 1000.0).round() / 1000.0)
}

fn levels(value: &Value) -> Value {
    let color = value.to::<Color>().ok().filter(|_| matches!(value, Value::Text(_)));
    let levels = |color: Color| color.to_array().map(|level| Value::Int(level.into())).into();
    color.map_or_else(|| value.clone(), |color| Value::List(levels(color)))
}

/// A track's value at a time.
pub fn sample(track: &Value, time: f64) -> Option<Value> {
    let keys = list(track, "keys");
    let next = keys.partition_point(|key| time_of(key) <= time + CLOSE);
    let from = keys.get(next.saturating_sub(1))?;
    let start = from.get("value")?;
    let Some(to) =
        keys.get(next).filter(|to| next > 0 && to.get("jump") != Some(&Value::Bool(true)))
    else {
        return Some(start.clone());
    };
    let share = ((time - time_of(from)) / (time_of(to) - time_of(from))).max(0.0);
    let easing = to.get("easing").and_then(|it| it.to::<Easing>().ok()).unwrap_or_default();
    let (share, end, property) =
        (f64::from(easing.apply(share as f32)), to.get("value")?, text(track, "property"));
    let between = match property {
        _ if property.ends_with("text") => None,
        _ if matches!(start, Value::Text(_))
            || matches!(end, Value::Text(_))
            || property.ends_with("color") =>
        {
            levels(start).lerp(&levels(end), share.clamp(0.0, 1.0))
        }
        "opacity" => start
            .lerp(end, share)
            .and_then(|it| it.as_number())
            .map(|it| Value::Float(it.clamp(0.0, 255.0))),
        "z" => {
            start.lerp(end, share).and_then(|it| it.as_number()).map(|it| Value::Float(it.round()))
        }
        // One number stands for both of a pair.
        _ => start.lerp(end, share).or_else(|| end.lerp(start, 1.0 - share)),
    };
    between.filter(|_| share != 0.0).or_else(|| Some(start.clone()))
}

impl Clip {
    pub fn tracks(&self) -> &[Value] {
        list(&self.0, "tracks")
    }

    /// A track's keys, or with none the events.
    pub fn row(&self, track: Option<usize>) -> &[Value] {
        match track {
            Some(track) => self.tracks().get(track).map_or(&[], |track| list(track, "keys")),
            None => list(&self.0, "events"),
        }
    }

    /// The events first.
    pub fn rows(&self) -> impl Iterator<Item = Option<usize>> + use<> {
        std::iter::once(None).chain((0..self.tracks().len()).map(Some))
    }

    pub fn get(&self, mark: Mark) -> Option<&Value> {
        self.row(mark.track).get(mark.index)
    }

    pub fn last_time(&self) -> f64 {
        self.rows().flat_map(|row| self.row(row)).map(time_of).fold(0.0, f64::max)
    }

    pub fn duration(&self) -> f64 {
        self.0.get("duration").and_then(Value::as_number).unwrap_or_else(|| self.last_time())
    }

    fn set_list(&mut self, key: &str, items: Vec<Value>) {
        put(&mut self.0, key, if items.is_empty() { Value::Nil } else { Value::List(items) });
    }

    /// Replaces a row, and gives where each item has come to lie. The clip grows to hold them.
    pub fn set_row(&mut self, track: Option<usize>, items: Vec<Value>) -> Vec<usize> {
        let mut items: Vec<_> = items.into_iter().enumerate().collect();
        items.sort_by(|a, b| time_of(&a.1).total_cmp(&time_of(&b.1)));
        let mut places = vec![0; items.len()];
        items.iter().enumerate().for_each(|(place, (before, _))| places[*before] = place);
        let items = items.into_iter().map(|(_, item)| item).collect();
        match track {
            Some(track) => {
                let mut tracks = self.tracks().to_vec();
                tracks[track].insert("keys", Value::List(items));
                self.set_list("tracks", tracks);
            }
            None => self.set_list("events", items),
        }
        if self.duration() < self.last_time() {
            let end = seconds(self.last_time());
            put(&mut self.0, "duration", end);
        }
        places
    }

    /// Changes some keys and events, and gives where they are then.
    pub fn change(&mut self, marks: &[Mark], change: impl Fn(&mut Value)) -> Vec<Mark> {
        let mut moved = Vec::new();
        for track in self.rows().filter(|&track| marks.iter().any(|mark| mark.track == track)) {
            let mut items = self.row(track).to_vec();
            let count = items.len();
            let here = || marks.iter().filter(|mark| mark.track == track && mark.index < count);
            here().for_each(|mark| change(&mut items[mark.index]));
            let places = self.set_row(track, items);
            moved.extend(here().map(|mark| Mark { track, index: places[mark.index] }));
        }
        moved
    }

    /// Removes keys and events. A track goes with its last key, since it must have one.
    pub fn remove(&mut self, marks: &[Mark]) {
        for track in self.rows() {
            let items = self.row(track).iter().enumerate();
            let kept = items.filter(|(index, _)| !marks.contains(&Mark { track, index: *index }));
            self.set_row(track, kept.map(|(_, item)| item.clone()).collect());
        }
        let tracks = self.tracks().iter().filter(|track| !list(track, "keys").is_empty());
        self.set_list("tracks", tracks.cloned().collect());
    }

    /// Adds a key or an event. A key takes the place of one at the same time.
    pub fn add(&mut self, track: Option<usize>, item: Value) -> Mark {
        let mut items = self.row(track).to_vec();
        let is_same = |it: &Value| track.is_some() && (time_of(it) - time_of(&item)).abs() < CLOSE;
        let index = items.iter().rposition(is_same).unwrap_or(items.len());
        if index == items.len() {
            items.push(Value::record());
        }
        item.entries().iter().for_each(|(key, value)| items[index].insert(key, value.clone()));
        Mark { track, index: self.set_row(track, items)[index] }
    }

    pub fn set_key(&mut self, track: usize, time: f64, value: Value) -> Mark {
        self.add(Some(track), Value::record().with("time", seconds(time)).with("value", value))
    }

    /// Adds a track, which has yet to be given a key.
    pub fn add_track(&mut self, node: &str, property: &str) -> usize {
        let mut track = Value::record();
        put(&mut track, "node", if node.is_empty() { Value::Nil } else { node.into() });
        self.set_list(
            "tracks",
            [self.tracks(), &[track.with("property", property.to_owned())]].concat(),
        );
        self.tracks().len() - 1
    }

    /// A property's value at a time, given what it is without the clip. `is_of` tells the node's tracks.
    pub fn posed(
        &self,
        is_of: impl Fn(&Value) -> bool,
        property: &str,
        time: f64,
        base: Value,
    ) -> Value {
        self.tracks().iter().filter(|track| is_of(track)).fold(base, |value, track| {
            let (own, sampled) = (text(track, "property"), || sample(track, time));
            let posed = match (part_in(own, property), part_in(property, own)) {
                (Some(part), _) => sampled().and_then(|new| with_part(&value, part, new).ok()),
                (_, Some(part)) => sampled().and_then(|whole| part_of(&whole, part)),
                _ => None,
            };
            posed.unwrap_or(value)
        })
    }
}

/// What a path has after that of a property which it is, or is a part of.
pub fn part_in<'a>(path: &'a str, whole: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(whole)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
}

#[cfg(test)]
mod tests {
    use copra_editor_model::{from_json, to_json};
    use serde_json::json;

    use super::*;

    #[test]
    fn a_track_eases_jumps_and_holds_its_ends() {
        let track = from_json(&json!({ "property": "rotation", "keys": [
            { "time": 1, "value": 0 }, { "time": 3, "value": 100, "easing": "quad_in" }, { "time": 4, "value": 7, "jump": true },
        ] }));
        let at = |time| sample(&track, time).unwrap().as_number().unwrap();
        assert_eq!([0.0, 2.0, 3.9, 4.0, 9.0].map(at), [0.0, 25.0, 100.0, 7.0, 7.0]);
    }

    #[test]
    fn a_key_that_passes_another_is_put_in_order_and_lengthens_the_clip() {
        let keys = json!([{ "time": 0, "value": "a" }, { "time": 1, "value": "b" }]);
        let mut clip = Clip(from_json(&json!({ "duration": 1, "tracks": [{ "keys": keys }] })));
        let moved =
            clip.change(&[Mark { track: Some(0), index: 0 }], |key| put(key, "time", seconds(2.0)));
        assert_eq!((moved[0].index, clip.duration()), (1, 2.0));
        assert_eq!(to_json(clip.get(moved[0]).unwrap())["value"], "a");
    }
}
