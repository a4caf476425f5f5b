//! The lines of a recording.

use std::collections::BTreeMap;

use copra::records::RawInput;
use copra::{Context, Error, Properties, Property, Result, Value, Wire};
use glam::UVec2;
use serde_json::{Value as Json, json};

use crate::config::check_pixels;
use crate::document::{Doc, Origin, Plain, check_fields, parse_json, to_exact_json, to_json};
use crate::wire_checks::check_depth;

const FORMAT: i64 = 1;
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// `1.1.0-dev` and `1.1` are both `[1, 1, 0]`.
fn release_numbers(release: &str) -> Option<[u32; 3]> {
    let mut parts = release.split(['-', '+']).next()?.split('.').map(|part| part.parse().ok());
    Some([parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?])
}

/// The first line.
#[derive(Clone, Properties)]
pub struct Header {
    /// The release of Copra that made it.
    #[property(default = "1.0".to_owned())]
    pub release: String,
    /// The game's id; empty for a scene file. Left out, any will do.
    pub game: Option<String>,
    #[property(skip)]
    pub seed: u64,
    /// The rate of the frames that give no `dt`.
    #[property(default = 60.0)]
    pub fps: f64,
    /// The framebuffer at the start; the design size if left out.
    pub size: Option<UVec2>,
    /// Whether it has everything, as one from `--record` has. If not, loads and sounds take as many
    /// frames as they do without a window.
    pub exact: bool,
    /// Whether the game went on after its errors, as a shipped one does in a window.
    pub tolerant: bool,
    /// Whether only some frames have a state, as in a recording that is made for a player.
    pub sparse: bool,
}

/// Any later line. Several may be about one frame.
#[derive(Default, Properties)]
pub struct Line {
    #[property(required)]
    pub frame: u32,
    pub dt: Option<f64>,
    /// The sizes that the framebuffer took before the frame.
    pub resize: Vec<UVec2>,
    pub input: Vec<RawInput>,
    /// How many preloaded files were finished.
    pub loaded: u32,
    /// What each `PLUGIN.NAME` was answered, in order.
    #[property(skip)]
    pub outside: BTreeMap<String, Vec<Value>>,
    #[property(skip)]
    pub state: Option<Fingerprint>,
    /// Whether the run ended after this frame, rather than dying in the next.
    pub end: bool,
}

/// A hash of each of [`Self::PARTS`] at the end of a frame.
#[derive(Clone, Copy, PartialEq)]
pub struct Fingerprint(pub [u32; 3]);

impl Fingerprint {
    pub const PARTS: [&str; 3] =
        ["the nodes", "the components", "the game's properties or random numbers"];

    fn read(doc: &Doc) -> Result<Self> {
        let parts = doc.text()?.split('-').map(|part| u32::from_str_radix(part, 16).ok());
        let parts = parts.collect::<Option<Vec<_>>>().and_then(|parts| parts.try_into().ok());
        parts.map(Self).ok_or_else(|| doc.mismatch("a state as --record writes it"))
    }
}

fn read_record<T: Properties>(doc: &Doc, owner: &str, others: &[&str]) -> Result<T> {
    check_fields(doc, owner, &T::fields(), others, &mut Plain { bare_names: true })?.to()
}

impl Header {
    pub fn read(text: &str, origin: &Origin) -> Result<Self> {
        let doc = parse_json(text, origin)?;
        doc.check_format(FORMAT, "start a recording with the line {\"format\": 1}")?;
        let mut header: Self = read_record(&doc, "recording", &["format", "seed"])?;
        if let Some(seed) = doc.get("seed") {
            // A document's whole numbers are signed, and a seed may be larger.
            let whole = serde_json::from_str::<Json>(text).ok().and_then(|it| it["seed"].as_u64());
            header.seed = whole.ok_or_else(|| seed.mismatch("a seed: a whole number from 0"))?;
        }
        if !(0.001..=1e6).contains(&header.fps) {
            return Err(doc.error("fps: expected frames a second, such as 60"));
        }
        if release_numbers(&header.release).is_none() {
            return Err(doc.error(format!("release: expected a version, such as \"{RELEASE}\"")));
        }
        header.size.map_or(Ok(()), check_pixels).map_err(|error| doc.blame(error))?;
        Ok(header)
    }

    /// Whether results may have been corrected since it was made.
    pub fn is_from_earlier_release(&self) -> bool {
        release_numbers(&self.release) < release_numbers(RELEASE)
    }

    /// Whether a run that was not killed has said so on its last line, as from 1.1 on.
    pub fn marks_its_end(&self) -> bool {
        self.exact && release_numbers(&self.release) >= Some([1, 1, 0])
    }

    pub fn write(&self) -> String {
        let Self { release, game, seed, fps, size, exact, tolerant, sparse } = self;
        let size = size.map(|size| size.to_array());
        let mut rest = json!({
            "release": release, "game": game, "seed": seed, "fps": fps, "size": size, "exact": exact
        });
        for (key, _) in [("tolerant", tolerant), ("sparse", sparse)].into_iter().filter(|it| *it.1)
        {
            rest[key] = true.into();
        }
        format!("{{\"format\":{FORMAT},{}\n", &rest.to_string()[1..])
    }
}

impl Line {
    pub fn read(text: &str, origin: &Origin) -> Result<Self> {
        let doc = parse_json(text, origin)?;
        let mut line: Self = read_record(&doc, "frame", &["outside", "state"])?;
        if line.dt.is_some_and(|dt| !(0.0..=1000.0).contains(&dt)) {
            return Err(doc.error("dt: expected seconds, from 0 to 1000"));
        }
        line.resize.iter().copied().try_for_each(check_pixels).map_err(|it| doc.blame(it))?;
        line.state = doc.get("state").map(Fingerprint::read).transpose()?;
        for (name, answers) in doc.get("outside").map(Doc::table).transpose()?.unwrap_or_default() {
            let answers = answers.list()?.iter().map(read_answer).collect::<Result<_>>()?;
            line.outside.insert(name.to_string(), answers);
        }
        Ok(line)
    }

    /// Only what it has, with the frame's number first.
    pub fn write(&self) -> String {
        let mut text = format!("{{\"frame\":{}", self.frame);
        let mut entry = |key: &str, value: Json| text += &format!(",\"{key}\":{value}");
        self.dt.iter().for_each(|&dt| entry("dt", dt.into()));
        for (key, list) in [("resize", self.resize.to_value()), ("input", self.input.to_value())] {
            if list != Value::List(Vec::new()) {
                entry(key, to_json(&list));
            }
        }
        if self.loaded > 0 {
            entry("loaded", self.loaded.into());
        }
        if !self.outside.is_empty() {
            let answers = |all: &Vec<Value>| all.iter().map(write_answer).collect::<Json>();
            entry("outside", self.outside.iter().map(|(name, all)| (name, answers(all))).collect());
        }
        if let Some(Fingerprint([a, b, c])) = self.state {
            entry("state", format!("{a:08x}-{b:08x}-{c:08x}").into());
        }
        if self.end {
            entry("end", true.into());
        }
        text + "}\n"
    }
}

/// An answer that JSON cannot hold to the last bit is written as the bytes that cross the boundary.
fn write_answer(answer: &Value) -> Json {
    let (plain, origin) = (to_exact_json(answer), Origin::labelled(String::new()));
    if parse_json(&plain.to_string(), &origin).is_ok_and(|doc| is_same(&doc.to_value(), answer)) {
        return plain;
    }
    let digits: String = answer.to_buffer().iter().map(|byte| format!("{byte:02x}")).collect();
    json!({ "encoded": digits })
}

fn is_same(a: &Value, b: &Value) -> bool {
    a.to_buffer() == b.to_buffer()
}

fn read_answer(doc: &Doc) -> Result<Value> {
    let Some(encoded) = doc.get("encoded") else {
        let is_answer = doc.is_nil() || doc.get("value").or(doc.get("error")).is_some();
        return is_answer
            .then(|| doc.to_value())
            .ok_or_else(|| doc.mismatch("a table with \"value\" or \"error\""));
    };
    let byte = |pair: &[u8]| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
    let bytes: Option<Vec<_>> = encoded.text()?.as_bytes().chunks(2).map(byte).collect();
    let decoded = bytes
        .context("expected hexadecimal digits")
        .and_then(|it| check_depth(Wire::new(&it)).and_then(|()| Wire::new(&it).decode()));
    decoded.map_err(|error: Error| encoded.blame(error))
}
