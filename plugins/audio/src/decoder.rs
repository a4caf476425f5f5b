//! Turns a file into stereo frames, a packet at a time.

use std::f32::consts::FRAC_1_SQRT_2;
use std::io::{ErrorKind, Read, Seek};
use std::panic::{AssertUnwindSafe, catch_unwind};

use copra::prelude::*;
use kira::Frame as Stereo;
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::{AudioDecoder, well_known};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{FormatReader, TrackType, probe::Hint};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::core::packet::Packet;

use crate::padding::Trimmer;
use crate::tags;

const CUT_SHORT: &str = "the file is cut short; copy or export it again";
/// An encoder that writes to a pipe cannot know the length, and gives one at least this large.
const PLACEHOLDER_LENGTH: u64 = 1 << 27;
/// A packet's sound depends on up to this many frames before it.
const PRE_ROLL: u64 = 16_384;

pub struct Decoder<'a> {
    format: Box<dyn FormatReader + 'a>,
    track: Track,
    interleaved: Vec<f32>,
    frames_read: u64,
    has_ended: bool,
    /// For an MP3 that does not say how much silence its encoder added.
    trimmer: Option<Trimmer>,
}

struct Track {
    id: u32,
    codec: Box<dyn AudioDecoder>,
    sample_rate: u32,
    /// What each channel adds to the left and to the right.
    weights: Vec<[f32; 2]>,
    declared_frames: Option<u64>,
    declares_delay: bool,
}

impl Track {
    fn of(format: &dyn FormatReader) -> Result<Self> {
        let unsupported = "its codec is not supported; use PCM, Vorbis, MP3 or FLAC";
        let track = format.default_track(TrackType::Audio).context(unsupported)?;
        let parameters = track.codec_params.as_ref().and_then(|all| all.audio());
        let parameters = parameters.context(unsupported)?;
        let sample_rate = parameters.sample_rate.unwrap_or(0);
        if !(1_000..=384_000).contains(&sample_rate) {
            bail!("its sample rate is {sample_rate} Hz; use one from 1000 to 384000");
        }
        let weights = parameters.channels.as_ref().map(stereo_weights).unwrap_or_default();
        if !(1..=8).contains(&weights.len()) {
            bail!("it has {} channels; use from 1 to 8", weights.len());
        }
        let codecs = symphonia::default::get_codecs();
        let codec = codecs.make_audio_decoder(parameters, &Default::default());
        Ok(Self {
            id: track.id,
            codec: codec.context(unsupported)?,
            sample_rate,
            weights,
            declared_frames: track.num_frames.filter(|&frames| frames < PLACEHOLDER_LENGTH),
            declares_delay: track.delay.is_some_and(|delay| delay > 0),
        })
    }

    fn is_mp3(&self) -> bool {
        self.codec.codec_params().codec == well_known::CODEC_ID_MP3
    }
}

/// The usual downmix: the centre and the surrounds at -3 dB, and the bass channel left out.
fn stereo_weights(channels: &Channels) -> Vec<[f32; 2]> {
    // Speakers are numbered as in a WAV file's channel mask.
    let weight = |speaker| match speaker {
        0 => [1.0, 0.0],
        1 => [0.0, 1.0],
        3 => [0.0, 0.0],
        4 | 6 | 9 => [FRAC_1_SQRT_2, 0.0],
        5 | 7 | 10 => [0.0, FRAC_1_SQRT_2],
        _ => [FRAC_1_SQRT_2; 2],
    };
    match (channels.count(), channels) {
        (1, _) => vec![[1.0, 1.0]],
        (3.., Channels::Positioned(mask)) => {
            (0..64).filter(|speaker| mask.bits() >> speaker & 1 == 1).map(weight).collect()
        }
        (count, _) => (0..count).map(weight).collect(),
    }
}

fn is_end_of_file(fault: &Fault) -> bool {
    matches!(fault, Fault::IoError(error) if error.kind() == ErrorKind::UnexpectedEof)
}

fn explain(fault: Fault) -> Error {
    match fault {
        _ if is_end_of_file(&fault) => Error::new(CUT_SHORT),
        Fault::IoError(error) => error.into(),
        Fault::Unsupported(what) => {
            Error::new(format!("not a WAV (PCM), Ogg Vorbis, MP3 or FLAC file ({what})"))
        }
        Fault::DecodeError(what) if what.starts_with("ogg: packet buffer would exceed") => {
            Error::new("its comments take over 16 MiB; give it smaller cover art")
        }
        other => Error::new(format!("the file is damaged ({other}); export it again")),
    }
}

impl<'a> Decoder<'a> {
    pub fn open(file: impl Read + Seek + Send + Sync + 'a) -> Result<Self> {
        let file = tags::strip(file).map_err(|error| explain(error.into()))?;
        // Given a way to seek, symphonia guesses the length of an MP3 that states none from its
        // first frames, and cuts the sound there.
        let stream =
            MediaSourceStream::new(Box::new(ReadOnlySource::new(file)), Default::default());
        let probe = symphonia::default::get_probe();
        let read = || probe.probe(&Hint::new(), stream, Default::default(), Default::default());
        // symphonia's arithmetic overflows on some senseless headers.
        let format = catch_unwind(AssertUnwindSafe(read))
            .unwrap_or(Err(Fault::DecodeError("its header makes no sense")))
            .map_err(explain)?;
        let track = Track::of(&*format)?;
        let trimmer = (track.is_mp3() && !track.declares_delay).then(Trimmer::default);
        Ok(Self {
            track,
            format,
            interleaved: Vec::new(),
            frames_read: 0,
            has_ended: false,
            trimmer,
        })
    }

    pub fn sample_rate(&self) -> u32 {
        self.track.sample_rate
    }

    pub fn channels(&self) -> u32 {
        self.track.weights.len() as u32
    }

    /// Appends about a packet's frames. False at the end, where it may append some too.
    pub fn decode_into(&mut self, out: &mut Vec<Stereo>) -> Result<bool> {
        let (packet, mut trimmer) = (self.next_packet()?, self.trimmer.take());
        if let Some(packet) = &packet {
            self.decode(packet, trimmer.as_mut().map_or(&mut *out, Trimmer::input))?;
        }
        if let Some(trimmer) = &mut trimmer {
            trimmer.flush(out, packet.is_none());
        }
        self.trimmer = trimmer;
        Ok(packet.is_some())
    }

    /// Passes over the first `count` frames, decoding little of them, and puts what it decodes after
    /// them in the empty `out`. False at the end.
    pub fn skip(&mut self, count: u64, out: &mut Vec<Stereo>) -> Result<bool> {
        let mut more = true;
        while more && (out.len() as u64) < count.min(PRE_ROLL) {
            more = self.decode_into(out)?;
        }
        if !more || count <= out.len() as u64 {
            out.drain(..out.len().min(count as usize));
            return Ok(more);
        }
        out.clear();
        let mut trimmer = self.trimmer.take();
        let target = count + trimmer.as_ref().and_then(Trimmer::delay).unwrap_or(0) as u64;
        let frames = trimmer.as_mut().map_or(out, Trimmer::input);
        while self.frames_read < target {
            frames.clear();
            let Some(packet) = self.next_packet()? else { return Ok(false) };
            let end = self.frames_read + packet.dur.get();
            if end + PRE_ROLL > target {
                self.decode(&packet, frames)?;
            }
            self.frames_read = end;
        }
        frames.drain(..frames.len().saturating_sub((self.frames_read - target) as usize));
        self.trimmer = trimmer;
        Ok(true)
    }

    fn decode(&mut self, packet: &Packet, out: &mut Vec<Stereo>) -> Result {
        let is_mp3 = self.track.is_mp3();
        match self.track.codec.decode(packet) {
            Ok(buffer) => buffer.copy_to_vec_interleaved(&mut self.interleaved),
            // Tags and edits leave stray frames in many MP3s that every player accepts.
            Err(Fault::DecodeError(_)) if is_mp3 => self.interleaved.clear(),
            Err(fault) => return Err(explain(fault)),
        }
        let weights = &self.track.weights;
        out.extend(self.interleaved.chunks_exact(weights.len()).map(|samples| {
            let mut frame = Stereo::ZERO;
            for (&sample, [left, right]) in samples.iter().zip(weights) {
                // One NaN in a float file would silence the whole mix.
                let sample = if sample.is_nan() { 0.0 } else { sample.clamp(-1e3, 1e3) };
                frame.left += sample * left;
                frame.right += sample * right;
            }
            frame
        }));
        self.frames_read += (self.interleaved.len() / weights.len()) as u64;
        Ok(())
    }

    /// Passes over the rest without decoding it, and gives the number of frames that the file holds.
    pub fn count_frames(mut self) -> Result<u64> {
        while !self.has_ended
            && let Some(packet) = self.next_packet()?
        {
            self.frames_read += packet.dur.get();
        }
        Ok(self.frames_read)
    }

    fn next_packet(&mut self) -> Result<Option<Packet>> {
        loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => {}
                Ok(Some(packet)) => return Ok(Some(packet)),
                Ok(None) => break,
                Err(Fault::ResetRequired) => self.follow_chain()?,
                Err(fault) if is_end_of_file(&fault) && self.is_lenient_about_its_end() => break,
                Err(fault) => return Err(explain(fault)),
            }
        }
        // Many exporters miscount a little, so only a real shortfall is refused.
        if self.track.declared_frames.is_some_and(|all| self.frames_read < all - all / 20) {
            bail!("{CUT_SHORT}");
        }
        if self.frames_read == 0 {
            bail!("the file holds no samples");
        }
        self.has_ended = true;
        Ok(None)
    }

    /// An Ogg stream marks its end, whereas the others have only a length to go by.
    fn is_lenient_about_its_end(&self) -> bool {
        self.format.format_info().short_name != "ogg"
    }

    /// Goes on to the next of several Ogg streams that were joined into one file.
    fn follow_chain(&mut self) -> Result {
        let next = Track::of(&*self.format)?;
        if next.sample_rate != self.track.sample_rate {
            bail!("its sample rate changes part of the way through; export it as one stream");
        }
        self.track = next;
        Ok(())
    }
}
