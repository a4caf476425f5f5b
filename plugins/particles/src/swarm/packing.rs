//! The live particles as text, for a saved scene.
//!
//! It is base64 of little-endian words: the count, the common axes, each column of numbers, the
//! two columns of colours, and the axes of each particle if they differ.

use base64::prelude::{BASE64_STANDARD, Engine};
use copra::glam::Mat2;
use copra::prelude::*;

use super::{Swarm, is_flat};

const DAMAGED: &str = "the saved particles are damaged; remove this key to start afresh";
const COLUMNS: usize = 16;

impl Swarm {
    pub fn pack(&self) -> String {
        let pairs = [&self.home, &self.position, &self.size, &self.rotation].into_iter().flatten();
        let columns = [&self.progress, &self.pace].into_iter().chain(pairs).chain(&self.motion);
        let bits = |axes: &Mat2| axes.to_cols_array().map(f32::to_bits);
        let words = [self.count() as u32]
            .into_iter()
            .chain(bits(&self.common_axes))
            .chain(columns.flatten().map(|number| number.to_bits()))
            .chain(self.colors.iter().flatten().copied())
            .chain(self.axes.iter().flat_map(bits));
        BASE64_STANDARD.encode(words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    }

    pub fn unpack(text: &str) -> Result<Self> {
        let bytes = BASE64_STANDARD.decode(text).ok().context(DAMAGED)?;
        let mut words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        let count = words.next().context(DAMAGED)? as usize;
        if ![COLUMNS, COLUMNS + 4].iter().any(|each| words.len() == 4 + each * count) {
            bail!("{DAMAGED}");
        }
        let mut swarm = Self::default();
        let mut numbers = words.by_ref().map(f32::from_bits);
        swarm.common_axes = next_axes(&mut numbers).unwrap_or_default();
        swarm.columns().for_each(|column| column.extend(numbers.by_ref().take(count)));
        swarm.colors.iter_mut().for_each(|column| column.extend(words.by_ref().take(count)));
        let mut numbers = words.map(f32::from_bits);
        swarm.axes.extend(std::iter::from_fn(|| next_axes(&mut numbers)));
        let will_die = |(progress, pace): (&f32, &f32)| *progress >= 0.0 && *pace > 0.0;
        if !swarm.progress.iter().zip(&swarm.pace).all(will_die) {
            bail!("{DAMAGED}");
        }
        let any_nonzero = |columns: &[Vec<f32>]| columns.iter().flatten().any(|&it| it != 0.0);
        swarm.any_steered = any_nonzero(&swarm.motion[2..]);
        swarm.any_rotated = any_nonzero(&swarm.rotation);
        swarm.any_flat = swarm.axes.iter().chain([&swarm.common_axes]).any(|&axes| is_flat(axes));
        Ok(swarm)
    }
}

fn next_axes(numbers: &mut impl Iterator<Item = f32>) -> Option<Mat2> {
    Some(Mat2::from_cols_array(&[
        numbers.next()?,
        numbers.next()?,
        numbers.next()?,
        numbers.next()?,
    ]))
}
