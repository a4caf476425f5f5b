use std::io::Read;

use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};

use crate::{BACKGROUND, assert_shown, inspect, show};

const COLOURS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];
const RGBA: [u8; 16] = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255];
const BGRA: [u8; 16] = [0, 0, 255, 255, 0, 255, 0, 255, 255, 0, 0, 255, 0, 255, 255, 255];

fn version_2(flags: u32, pixels: &[u8]) -> Vec<u8> {
    let tag = u32::from_le_bytes(*b"PVR!");
    let header = [52, 2, 2, 0, flags, pixels.len() as u32, 0, 0, 0, 0, 0, tag, 1];
    [header.map(u32::to_le_bytes).as_flattened(), pixels].concat()
}

fn version_3(flags: u32, format: &[u8; 8], metadata: &[u8], pixels: &[u8]) -> Vec<u8> {
    let rest = [0, 0, 2, 2, 1, 1, 1, 1, metadata.len() as u32].map(u32::to_le_bytes);
    [b"PVR\x03", &flags.to_le_bytes(), &format[..], rest.as_flattened(), metadata, pixels].concat()
}

fn words(pixels: [u16; 4]) -> Vec<u8> {
    pixels.map(u16::to_le_bytes).concat()
}

fn drain(mut stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    bytes
}

fn ccz(content: &[u8]) -> Vec<u8> {
    let packed = drain(ZlibEncoder::new(content, Compression::fast()));
    [&b"CCZ!\0\0\0\x02\0\0\0\0"[..], &(content.len() as u32).to_be_bytes(), &packed].concat()
}

#[test]
fn every_colour_layout_and_wrapper_gives_the_same_pixels() {
    let upside_down = [&RGBA[8..], &RGBA[..8]].concat();
    let y_up = b"abcd\0\0\0\0\x01\0\0\0xPVR\x03\x03\0\0\0\x03\0\0\0\0\x01\0";
    let mirrored = [&RGBA[4..8], &RGBA[..4], &RGBA[12..], &RGBA[8..12]].concat();
    let x_left = b"PVR\x03\x03\0\0\0\x03\0\0\0\x01\0\0";
    let files = [
        version_2(0x10, &words([0xf00f, 0x0f0f, 0x00ff, 0xff0f])),
        version_2(0x11, &words([0xf801, 0x07c1, 0x003f, 0xffc1])),
        version_2(0x8012, &RGBA),
        version_2(0x13, &words([0xf800, 0x07e0, 0x001f, 0xffe0])),
        version_2(0x15, COLOURS.as_flattened()),
        version_2(0x1a, &BGRA),
        version_2(0x1_0012, &upside_down),
        version_3(0, b"rgba\x08\x08\x08\x08", b"", &[&RGBA[..], &[9; 4]].concat()),
        version_3(0, b"bgra\x08\x08\x08\x08", b"", &BGRA),
        version_3(0, b"rgba\x04\x04\x04\x04", b"", &words([0xf00f, 0x0f0f, 0x00ff, 0xff0f])),
        version_3(0, b"rgb\0\x05\x06\x05\0", b"", &words([0xf800, 0x07e0, 0x001f, 0xffe0])),
        version_3(0, b"rgba\x08\x08\x08\x08", y_up, &upside_down),
        version_3(0, b"rgba\x08\x08\x08\x08", x_left, &mirrored),
        ccz(&version_2(0x12, &RGBA)),
        ccz(&version_3(0, b"rgb\0\x08\x08\x08\0", b"", COLOURS.as_flattened())),
        drain(GzEncoder::new(&version_2(0x12, &RGBA)[..], Compression::fast())),
    ];
    let files: Vec<_> = (0..).map(|index| format!("{index}.pvr.ccz")).zip(files).collect();
    let picture = show(&files).start().screenshot();
    (0..files.len()).for_each(|index| assert_shown(&picture, index, COLOURS));
}

#[test]
fn grey_and_alpha_layouts_blend_as_they_should() {
    let half = [100, 100, 100, 128].repeat(4);
    let files = [
        ("grey.pvr", version_2(0x16, &[0, 60, 120, 255])),
        ("alpha.pvr", version_2(0x1b, &[0, 255, 128, 0])),
        ("both.pvr", version_3(0, b"la\0\0\x08\x08\0\0", b"", &[200, 128].repeat(4))),
        ("flagged.pvr", version_3(2, b"rgba\x08\x08\x08\x08", b"", &half)),
        ("ruled.pvr", version_2(0x12, &half)),
    ];
    let rule = r#"image.rules=[{ files = "ruled.*", premultiplied = true }]"#;
    let picture = show(&files).set(rule).start().screenshot();
    assert_shown(&picture, 0, [[0; 3], [60; 3], [120; 3], [255; 3]]);
    assert_shown(&picture, 1, [BACKGROUND, [0; 3], [0, 0, 50], BACKGROUND]);
    (2..5).for_each(|index| assert_shown(&picture, index, [[100, 100, 150]; 4]));
}

#[test]
fn a_compressed_encrypted_or_damaged_texture_is_refused_by_name() {
    let whole = ccz(&version_2(0x12, &RGBA));
    let (mut huge, mut wrong_sum) = (version_2(0x12, &RGBA), whole.clone());
    huge[4..12].fill(0xff);
    *wrong_sum.last_mut().unwrap() ^= 1;
    for (bytes, cause) in [
        (version_2(0x19, &RGBA), "PVRTC4"),
        (ccz(&version_3(0, b"\x06\0\0\0\0\0\0\0", b"", &RGBA)), "ETC1"),
        (version_3(0, b"\x0b\0\0\0\0\0\0\0", b"", &RGBA), "DXT5"),
        (version_3(0, b"rgba\x10\x10\x10\x10", b"", &RGBA), "r16g16b16a16"),
        ([b"CCZp", &whole[4..]].concat(), "encrypted"),
        (ccz(&[7; 99]), "not a PVR"),
        (version_2(0x12, &RGBA[..15]), "cut short"),
        (whole[..30].to_vec(), "cut short"),
        (wrong_sum, "damaged"),
        (ccz(&huge), "16384"),
    ] {
        inspect("sheet.pvr.ccz", &bytes).failed_with(&["sheet.pvr.ccz", cause]);
    }
}
