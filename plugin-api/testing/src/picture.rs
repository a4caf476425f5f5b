//! Pixels to look at, or to feed to the engine as a PNG.

use std::error::Error;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

/// RGBA pixels, with the origin at the top left.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// A picture whose pixel at (x, y) is given by a function.
    pub fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        Self { width, pixels: (0..width * height).map(|i| pixel(i % width, i / width)).collect() }
    }

    /// Reads an 8-bit RGB or RGBA PNG.
    #[track_caller]
    pub fn open(file: impl AsRef<Path>) -> Self {
        match Self::try_open(file.as_ref()) {
            Ok(picture) => picture,
            Err(cause) => panic!("{}: {cause}", file.as_ref().display()),
        }
    }

    /// As [`Self::open`], with an error in place of a panic.
    pub fn try_open(file: &Path) -> Result<Self, Box<dyn Error>> {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(file)?));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
        let info = reader.next_frame(&mut bytes)?;
        if info.color_type != png::ColorType::Rgba {
            return Err("it is not in colour".into());
        }
        Ok(Self { width: info.width, pixels: bytes.as_chunks().0.to_vec() })
    }

    /// The picture as a PNG file's bytes.
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.size()[1]);
        encoder.set_color(png::ColorType::Rgba);
        let pixels = self.pixels.as_flattened();
        let written = encoder.write_header().and_then(|mut png| png.write_image_data(pixels));
        written.expect("a picture with pixels");
        bytes
    }

    /// Writes it as a PNG.
    #[track_caller]
    pub fn save(&self, file: impl AsRef<Path>) {
        fs::write(file, self.to_png()).expect("a writable file");
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.pixels.len() as u32 / self.width.max(1)]
    }

    /// The colour at (x, y) from the top left.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        assert!(x < self.width && y < self.size()[1], "({x}, {y}) is outside {:?}", self.size());
        let [r, g, b, _] = self.pixels[(y * self.width + x) as usize];
        [r, g, b]
    }

    /// The colour at (x, y) from the lower left, as a scene counts.
    #[track_caller]
    pub fn at(&self, x: u32, y: u32) -> [u8; 3] {
        self.pixel(x, self.size()[1].wrapping_sub(y + 1))
    }

    /// Panics unless the colour [`Self::at`] a point is within 3 levels of `wanted`.
    #[track_caller]
    pub fn assert_at(&self, x: u32, y: u32, wanted: [u8; 3]) {
        let got = self.at(x, y);
        let near = got.iter().zip(wanted).all(|(got, wanted)| got.abs_diff(wanted) <= 3);
        assert!(near, "at ({x}, {y}) from the lower left: got {got:?}, wanted {wanted:?}");
    }

    /// How many pixels have a colour that passes a test.
    pub fn count(&self, test: impl Fn([u8; 3]) -> bool) -> usize {
        self.pixels.iter().filter(|&&[r, g, b, _]| test([r, g, b])).count()
    }

    /// `[x, y, width, height]`, from the lower left, of the pixels that pass a test.
    pub fn bounds(&self, test: impl Fn([u8; 3]) -> bool) -> Option<[u32; 4]> {
        let [width, height] = self.size();
        let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let hull = points.filter(|&(x, y)| test(self.at(x, y))).map(|(x, y)| [x, y, x, y]);
        hull.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
            .map(|[left, bottom, right, top]| [left, bottom, right - left + 1, top - bottom + 1])
    }

    /// How many pixels differ from another picture's by more than `levels` in some channel.
    #[track_caller]
    pub fn differences(&self, other: &Self, levels: u8) -> usize {
        assert_eq!(self.size(), other.size(), "the pictures' sizes");
        let differ = |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|i| a[i].abs_diff(b[i]) > levels);
        self.pixels.iter().zip(&other.pixels).filter(differ).count()
    }
}
