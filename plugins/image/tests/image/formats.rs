use std::io::Cursor;

use copra_testing::json;
use image::{ImageFormat, Rgb, RgbImage, RgbaImage};

use crate::{assert_shown, inspect, show};

const LOSSLESS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::Tiff];

fn sample(format: ImageFormat) -> Vec<u8> {
    let pixels = [[255, 0, 0, 255], [0, 255, 0, 255], [200, 100, 0, 128], [255, 255, 255, 0]];
    let mut file = Cursor::new(Vec::new());
    RgbaImage::from_raw(2, 2, pixels.concat()).unwrap().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn noise(format: ImageFormat) -> Vec<u8> {
    let image = RgbImage::from_fn(48, 32, |x, y| Rgb([x * y * 7, x * 31, y * y].map(|n| n as u8)));
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// An uncompressed big-endian TIFF of 2 by 2 pixels whose last channel is alpha.
fn tiff(samples: &[u8], premultiplied: bool) -> Vec<u8> {
    let length = samples.len() as u16;
    let (channels, alpha) = (length / 4, if premultiplied { 1 } else { 2 });
    let mut file = [b"MM\0*\0\0\0", &[8 + length as u8][..], samples, &[0, 10]].concat();
    let tags = [256, 257, 258, 259, 262, 273, 277, 278, 279, 338];
    let values = [2, 2, 8, 1, channels / 2, 8, channels, 2, length, alpha];
    for (tag, value) in tags.into_iter().zip(values) {
        file.extend([tag, 3, 0, 1, value, 0].into_iter().flat_map(u16::to_be_bytes));
    }
    [file, vec![0; 4]].concat()
}

#[test]
fn every_format_gives_the_same_pixels_whatever_the_file_is_called() {
    let files = LOSSLESS.map(|format| (format!("{format:?}.jpg"), sample(format)));
    let picture = show(&files).start().screenshot();
    for index in 0..files.len() {
        assert_shown(&picture, index, [[255, 0, 0], [0, 255, 0], [100, 50, 50], [0, 0, 100]]);
    }
}

#[test]
fn inspect_gives_the_size() {
    let facts = inspect("图 1.PNG", &noise(ImageFormat::Jpeg)).succeeded().json();
    assert_eq!(facts, json!({ "kind": "image", "width": 48, "height": 32 }));
}

#[test]
fn a_tiff_is_premultiplied_exactly_once_and_may_be_grey() {
    let files = [
        ("straight.tif", tiff(&[200, 200, 200, 128].repeat(4), false)),
        ("premultiplied.tif", tiff(&[100, 100, 100, 128].repeat(4), true)),
        ("grey.tif", tiff(&[200, 128].repeat(4), false)),
        ("grey-premultiplied.tif", tiff(&[100, 128].repeat(4), true)),
    ];
    let picture = show(&files).start().screenshot();
    (0..files.len()).for_each(|index| assert_shown(&picture, index, [[100, 100, 150]; 4]));
}

#[test]
fn a_file_that_is_cut_short_is_refused_in_every_format() {
    for format in LOSSLESS.into_iter().chain([ImageFormat::Jpeg]) {
        let whole = noise(format);
        inspect("cut.png", &whole[..whole.len() * 3 / 4]).failed_with(&["cut.png", "cut short"]);
    }
}

#[test]
fn a_thumbnail_does_not_hide_that_a_jpeg_is_cut_short() {
    let jpeg = noise(ImageFormat::Jpeg);
    let length = (jpeg.len() as u16 + 2).to_be_bytes();
    let whole = [&[0xff, 0xd8, 0xff, 0xe5], &length[..], &jpeg, &jpeg[2..]].concat();
    inspect("whole.jpg", &whole).succeeded();
    inspect("cut.jpg", &whole[..whole.len() - 200]).failed_with(&["cut short"]);
}

#[test]
fn a_size_over_the_limit_is_refused_from_the_header() {
    let mut tga = sample(ImageFormat::Tga);
    tga[12..16].fill(0xff);
    inspect("huge.tga", &tga).failed_with(&["huge.tga", "65535 by 65535", "16384"]);
}

#[test]
fn what_is_not_a_supported_image_is_named() {
    for (bytes, cause) in [
        (&b""[..], "empty"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"<!DOCTYPE html><html></html>", "web page"),
        (b"GIF89a\x01\0\x01\0", "GIF"),
        (b"PKM 10\0\0", "ETC"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\x04CgBI", "Xcode"),
    ] {
        inspect("hero.png", bytes).failed_with(&["hero.png", cause]);
    }
}
