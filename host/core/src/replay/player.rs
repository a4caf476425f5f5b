//! Reading a recording, and giving it out frame by frame.

use std::collections::{BTreeMap, VecDeque};

use copra::records::RunInfo;
use copra::{Context, Result, Value, bail, decode_text};

use super::format::{Fingerprint, Header, Line, RELEASE};
use crate::document::Origin;

pub struct Player {
    pub header: Header,
    /// How messages name the file.
    pub name: String,
    ahead: VecDeque<(Line, Origin)>,
    last_frame: u64,
    /// Whether the run was killed between frames or in one that has no line.
    died: bool,
    /// All that the lines say of the frame that is being run.
    pub now: Line,
    state_origin: Option<Origin>,
    /// Answers from this frame or an earlier one, which have not been asked for yet.
    answers: BTreeMap<String, VecDeque<Value>>,
    is_over: bool,
    has_differed: bool,
}

impl Player {
    /// `name` is how messages refer to the file.
    pub fn new(name: String, bytes: &[u8]) -> Result<Self> {
        let source = Origin::labelled(name.clone());
        // A run that was killed may have left half a letter.
        let whole = match str::from_utf8(bytes) {
            Err(cut) if cut.error_len().is_none() => &bytes[..cut.valid_up_to()],
            _ => bytes,
        };
        let text = decode_text(whole).context(&name)?;
        let lines = text.split_inclusive('\n').zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let mut lines = lines.map(|(line, number)| (line, source.at(number)));
        let Some((first, origin)) = lines.next() else {
            bail!("{name}: the file is empty; make a recording with --record");
        };
        let (header, mut ahead) = (Header::read(first.trim_end(), &origin)?, VecDeque::new());
        for (text, origin) in lines {
            let line = match Line::read(text.trim_end(), &origin) {
                Err(_) if header.exact && !text.ends_with('\n') => {
                    log::warn!("{origin}: the last line was cut short, and is left out");
                    break;
                }
                line => line?,
            };
            if let Some((Line { frame, .. }, _)) = ahead.back()
                && line.frame < *frame
            {
                bail!(
                    "{origin}: frame {} comes after frame {frame}; put them in order",
                    line.frame
                );
            }
            ahead.push_back((line, origin));
        }
        let has_ended =
            |(line, _): &(Line, _)| line.end || (line.state.is_none() && !header.sparse);
        let mut player = Self {
            died: header.marks_its_end() && !ahead.back().is_none_or(has_ended),
            header,
            name,
            last_frame: ahead.back().map_or(0, |(line, _): &(Line, _)| line.frame.into()),
            ahead,
            now: Line::default(),
            state_origin: None,
            answers: BTreeMap::new(),
            is_over: false,
            has_differed: false,
        };
        player.prepare_frame(0);
        Ok(player)
    }

    /// Makes a run a replay, with the recording's seed.
    pub fn describe_run(&self, info: &mut RunInfo) {
        (info.replaying, info.seed) = (true, self.header.seed);
    }

    /// Where a replay ends. That of a run that died goes on into the frame that killed it.
    pub fn last_frame(&self) -> u64 {
        self.last_frame + u64::from(self.died)
    }

    /// Whether all that this frame takes from outside is in the recording.
    pub fn is_exact(&self) -> bool {
        self.header.exact && !self.is_over
    }

    /// Gathers the lines of the frame that is about to run.
    pub fn prepare_frame(&mut self, frame: u64) {
        if frame > 0 {
            self.now = Line::default();
        }
        self.is_over = frame > self.last_frame;
        while let Some((line, origin)) =
            self.ahead.pop_front_if(|it| u64::from(it.0.frame) <= frame)
        {
            let now = &mut self.now;
            now.dt = line.dt.or(now.dt);
            now.resize.extend(line.resize);
            now.input.extend(line.input);
            now.loaded = now.loaded.saturating_add(line.loaded);
            if line.state.is_some() {
                (now.state, self.state_origin) = (line.state, Some(origin));
            }
            for (name, answers) in line.outside {
                self.answers.entry(name).or_default().extend(answers);
            }
        }
    }

    /// What was answered under a name; none if the recording leaves that to the world.
    pub fn answer(&mut self, name: &str) -> Option<Value> {
        let recorded = self.answers.get_mut(name).and_then(VecDeque::pop_front);
        recorded.or(self.is_exact().then_some(Value::Nil))
    }

    /// How the run differs from the recording at the end of a frame, if it does.
    fn difference(&self, frame: u64, state: Option<Fingerprint>, has_quit: bool) -> Option<String> {
        let (name, last) = (&self.name, self.last_frame);
        let states = state.zip(self.now.state).filter(|(state, wanted)| state != wanted);
        let Some(((state, wanted), origin)) = states.zip(self.state_origin.as_ref()) else {
            return (has_quit && self.is_exact() && frame < last).then(|| {
                format!(
                    "{name}: the game quit at frame {frame}, but the recording goes on to {last}"
                )
            });
        };
        let parts = state.0.into_iter().zip(wanted.0).zip(Fingerprint::PARTS);
        let parts: Vec<_> = parts.filter(|((a, b), _)| a != b).map(|(_, part)| part).collect();
        let parts = parts.join(", and in ");
        Some(format!(
            "{origin}: the run first differs from the recording at frame {frame}, in {parts}"
        ))
    }

    /// Fails at the first frame that is not as recorded. For a recording from an earlier release,
    /// whose results may have been corrected since, that is a warning.
    pub fn compare(&mut self, frame: u64, state: Option<Fingerprint>, has_quit: bool) -> Result {
        let difference = (!self.has_differed).then(|| self.difference(frame, state, has_quit));
        let Some(difference) = difference.flatten() else { return Ok(()) };
        self.has_differed = true;
        if !self.header.is_from_earlier_release() {
            bail!(
                "{difference}; has the game, a file or the config changed, or does the game take \
                 time or chance from somewhere other than `cx`?"
            );
        }
        log::warn!(
            "{difference}. Copra {} made it, and this is {RELEASE}; to renew it, run with \
             --replay {} --record NEW.jsonl",
            self.header.release,
            self.name
        );
        Ok(())
    }
}
