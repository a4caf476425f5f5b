//! Writes the mix to a WAV file.

use std::fs::File;

use copra::prelude::*;
use hound::{SampleFormat, WavSpec, WavWriter};

/// A WAV file counts its bytes, header and all, in 32 bits.
const MOST_SAMPLES: usize = (u32::MAX as usize - 64) / 2;

const HEADER: u64 = 44;

/// After each block the file is whole, so that a full disk or a crash leaves one that plays.
pub struct Recording {
    writer: WavWriter<File>,
    file: File,
    failure: String,
}

impl Recording {
    pub fn create(path: &str, sample_rate: u32) -> Result<Self> {
        let failure = format!("cannot write the sound to {path}");
        let sample_format = SampleFormat::Int;
        let spec = WavSpec { channels: 2, sample_rate, bits_per_sample: 16, sample_format };
        let file = File::create(path).context(&failure)?;
        let mut writer = WavWriter::new(file.try_clone()?, spec).context(&failure)?;
        writer.flush().context(&failure)?;
        Ok(Self { writer, file, failure })
    }

    pub fn write(&mut self, samples: &[f32]) -> Result {
        if self.writer.len() as usize + samples.len() > MOST_SAMPLES {
            bail!("{}: a WAV file holds at most 4 GiB; record a shorter run", self.failure);
        }
        let mut writer = self.writer.get_i16_writer(samples.len() as u32);
        for sample in samples {
            writer.write_sample((sample * 32_768.0).round() as i16);
        }
        let written = writer.flush().and_then(|()| self.writer.flush());
        if written.is_err() {
            // If this fails too, players still stop where the header says.
            let _ = self.file.set_len(HEADER + 2 * u64::from(self.writer.len()));
        }
        written.context(&self.failure)
    }

    pub fn finish(self) -> Result {
        self.writer.finalize().context(self.failure)
    }
}
