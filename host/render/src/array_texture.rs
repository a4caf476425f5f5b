//! An array in the rows of a texture, for a GPU whose vertex shaders read buffers slowly or not at all.

use std::ops::Range;

use bytemuck::Pod;
use copra::{Result, bail};
use copra_core::bits::Mirror;
use glam::{UVec2, uvec2};
use wgpu::{TextureFormat, TextureUsages};

use super::gpu::{Gpu, extent, texels};
use super::upload::Uploads;

/// The widest that WebGL2 promises. As in the shader.
const WIDTH: usize = 2048;

pub struct ArrayTexture {
    pub view: wgpu::TextureView,
}

/// The format with the largest texel that divides an item, and the texel's bytes.
fn format_of<T>() -> (TextureFormat, usize) {
    match size_of::<T>().trailing_zeros() {
        4.. => (TextureFormat::Rgba32Uint, 16),
        3 => (TextureFormat::Rg32Uint, 8),
        _ => (TextureFormat::R32Uint, 4),
    }
}

/// The corners and sizes of the three rectangles, at most, that a range of texels covers.
fn rectangles(mut range: Range<usize>) -> impl Iterator<Item = (UVec2, UVec2)> {
    std::iter::from_fn(move || {
        let (x, y) = (range.start % WIDTH, range.start / WIDTH);
        let width = range.len().min(WIDTH - x);
        let height = if width == WIDTH { range.len() / WIDTH } else { 1 };
        range.start += width * height;
        (width > 0).then(|| (uvec2(x as u32, y as u32), uvec2(width as u32, height as u32)))
    })
}

impl ArrayTexture {
    pub fn new<T>(gpu: &Gpu) -> Self {
        Self::with_rows(gpu, format_of::<T>().0, 1)
    }

    fn with_rows(gpu: &Gpu, format: TextureFormat, rows: usize) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let texture = gpu.texture(uvec2(WIDTH as u32, rows as u32), 1, format, usage);
        #[cfg(all(target_family = "wasm", feature = "webgl"))]
        super::webgl::skip_clearing(&texture);
        Self { view: texture.create_view(&Default::default()) }
    }

    pub fn sync<T: Pod>(&mut self, uploads: &mut Uploads<'_>, mirror: &mut Mirror<T>) -> Result {
        let (gpu, (format, texel)) = (uploads.gpu, format_of::<T>());
        let rows = size_of_val::<[T]>(mirror).div_ceil(texel * WIDTH);
        if rows > self.view.texture().height() as usize {
            let most = gpu.device.limits().max_texture_dimension_2d as usize;
            if rows > most {
                let [needed, allowed] = [rows, most].map(|rows| (rows * WIDTH * texel) >> 20);
                bail!(
                    "the scene needs an array of {needed} MiB, and this GPU allows {allowed}; \
                     draw less"
                );
            }
            *self = Self::with_rows(gpu, format, (rows + rows / 8).min(most));
            mirror.edit(0..mirror.len());
            uploads.regrown = true;
        }
        mirror.flush(|first, items| {
            let bytes = bytemuck::cast_slice(items);
            self.write(gpu, first * size_of::<T>() / texel, texel, bytes);
            uploads.bytes += bytes.len() as u64;
        });
        Ok(())
    }

    fn write(&self, gpu: &Gpu, first: usize, texel: usize, mut bytes: &[u8]) {
        let texture = self.view.texture();
        for (corner, size) in rectangles(first..first + bytes.len() / texel) {
            let part;
            (part, bytes) = bytes.split_at(texel * size.element_product() as usize);
            #[cfg(all(target_family = "wasm", feature = "webgl"))]
            if super::webgl::write_texels(&gpu.device, texture, corner, size, part).is_some() {
                continue;
            }
            let bytes_per_row = Some(texel as u32 * size.x);
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
            gpu.queue.write_texture(texels(texture, 0, corner), part, layout, extent(size));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_the_end_of_a_row_whole_rows_and_the_start_of_one() {
        let of = |range| -> Vec<_> {
            rectangles(range).map(|(corner, size)| [corner.x, corner.y, size.x, size.y]).collect()
        };
        assert_eq!(of(2000..6200), [[2000, 0, 48, 1], [0, 1, 2048, 2], [0, 3, 56, 1]]);
        assert_eq!(of(2048..6144), [[0, 1, 2048, 2]]);
        assert_eq!(of(2050..2060), [[2, 1, 10, 1]]);
        assert!(of(64..64).is_empty());
    }
}
