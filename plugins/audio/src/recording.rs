//! Writes the mix to a WAV file.

use std::fs::File;
use std::io::BufWriter;

use copra::prelude::*;
use hound::{SampleFormat, WavSpec, WavWriter};

/// A WAV file counts its bytes, header and all, in 32 bits.
const MOST_SAMPLES: usize = (u32::MAX as usize - 64) / 2;

pub struct Recording {
    writer: WavWriter<BufWriter<File>>,
    failure: String,
}

impl Recording {
    pub fn create(path: &str, sample_rate: u32) -> Result<Self> {
        let failure = format!("cannot write the sound to {path}");
        let sample_format = SampleFormat::Int;
        let spec = WavSpec { channels: 2, sample_rate, bits_per_sample: 16, sample_format };
        Ok(Self { writer: WavWriter::create(path, spec).context(&failure)?, failure })
    }

    pub fn write(&mut self, samples: &[f32]) -> Result {
        if self.writer.len() as usize + samples.len() > MOST_SAMPLES {
            bail!("{}: a WAV file holds at most 4 GiB; record a shorter run", self.failure);
        }
        let mut writer = self.writer.get_i16_writer(samples.len() as u32);
        for sample in samples {
            writer.write_sample((sample * 32_768.0).round() as i16);
        }
        writer.flush().context(&self.failure)
    }

    pub fn finish(self) -> Result {
        self.writer.finalize().context(self.failure)
    }
}
