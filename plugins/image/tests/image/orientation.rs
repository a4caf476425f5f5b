//! Pictures that are stored turned or mirrored, and say so.

use copra_testing::{Launch, json};
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{ExtendedColorType, ImageEncoder};

/// The greys of the stored quarters, in reading order.
const GREYS: [u8; 4] = [40, 100, 160, 220];
/// For each of EXIF's eight orientations, the stored quarters in the order that they are seen.
const SEEN: [[usize; 4]; 8] = [
    [0, 1, 2, 3],
    [1, 0, 3, 2],
    [3, 2, 1, 0],
    [2, 3, 0, 1],
    [0, 2, 1, 3],
    [2, 0, 3, 1],
    [3, 1, 2, 0],
    [1, 3, 0, 2],
];

/// 32 by 16 pixels of grey, each with as many channels as `pixel` gives.
fn stored<const N: usize>(pixel: fn(u8) -> [u8; N]) -> Vec<u8> {
    (0..512).flat_map(|at| pixel(GREYS[at % 32 / 16 + at / 256 * 2])).collect()
}

/// A big-endian TIFF's header and directory, which is what EXIF data is too.
fn directory(tags: &[(u16, u16)]) -> Vec<u8> {
    let entries = tags.iter().flat_map(|&(tag, value)| [tag, 3, 0, 1, value, 0]);
    let words = [0x4d4d, 42, 0, 8, tags.len() as u16].into_iter().chain(entries).chain([0, 0]);
    words.flat_map(u16::to_be_bytes).collect()
}

fn encode(mut encoder: impl ImageEncoder, exif: Vec<u8>) {
    encoder.set_exif_metadata(exif).unwrap();
    encoder.write_image(&stored(|grey| [grey; 3]), 32, 16, ExtendedColorType::Rgb8).unwrap();
}

fn tiff(orientation: u16, samples: Vec<u8>) -> Vec<u8> {
    let (length, channels) = (samples.len() as u16, samples.len() as u16 / 512);
    let tags = [256, 257, 258, 259, 262, 273, 274, 277, 278, 279, 338];
    let values = [32, 16, 8, 1, channels / 2, 146, orientation, channels, 16, length, 2];
    [directory(&tags.into_iter().zip(values).collect::<Vec<_>>()), samples].concat()
}

fn files(orientation: u16) -> [Vec<u8>; 6] {
    let exif = || directory(&[(274, orientation)]);
    let [mut jpeg, mut png, mut webp, mut prefixed] = [(); 4].map(|()| Vec::new());
    encode(JpegEncoder::new_with_quality(&mut jpeg, 100), exif());
    encode(PngEncoder::new(&mut png), exif());
    encode(WebPEncoder::new_lossless(&mut webp), exif());
    encode(WebPEncoder::new_lossless(&mut prefixed), [&b"Exif\0\0"[..], &exif()].concat());
    let colour = tiff(orientation, stored(|grey| [grey, grey, grey, 255]));
    [jpeg, png, webp, prefixed, colour, tiff(orientation, stored(|grey| [grey, 255]))]
}

#[test]
fn every_format_is_shown_upright_in_every_orientation() {
    let cells = || (0..8).flat_map(|row| (0..6).map(move |column| (row, column)));
    let name = |row: u32, column: u32| format!("{row}-{column}.png");
    let node = |(row, column)| {
        let sprite = json!({ "type": "sprite", "image": name(row, column) });
        json!({ "position": [32 * column, 32 * row], "anchor": [0, 0], "components": [sprite] })
    };
    let nodes: Vec<_> = cells().map(node).collect();
    let scene = json!({ "format": 1, "design_size": [192, 256], "nodes": nodes });
    let mut launch = Launch::run("scene.json").file("scene.json", scene.to_string());
    for (row, column) in cells() {
        launch = launch.file(&name(row, column), &files(row as u16 + 1)[column as usize]);
    }
    let picture = launch.start().screenshot();
    for (row, column) in cells() {
        let [width, height] = if row < 4 { [32, 16] } else { [16, 32] };
        let corners = [[0, height - 1], [width - 1, height - 1], [0, 0], [width - 1, 0]];
        for ([x, y], quarter) in corners.into_iter().zip(SEEN[row as usize]) {
            picture.assert_at(32 * column + x, 32 * row + y, [GREYS[quarter]; 3]);
        }
    }
}

#[test]
fn an_orientation_that_makes_no_sense_is_passed_over() {
    for file in files(77) {
        assert_eq!(crate::inspect("a.png", &file).succeeded().json()["width"], 32);
    }
}
