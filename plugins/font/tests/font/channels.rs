//! Pages that are not plain pictures of their glyphs.

use copra_testing::{Launch, Picture};

use crate::{inspect, showing};

const WHITE: [u8; 3] = [255; 3];
const BLUE: [u8; 3] = [0, 0, 255];

/// A font whose characters from `A` on each cover the 8 by 8 page, in these channels.
fn font(header: &str, channels: &[u8]) -> String {
    let character = |(id, chnl)| {
        format!(
            "char id={id} x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 chnl={chnl}\n"
        )
    };
    let characters: String = (65..).zip(channels).map(character).collect();
    format!("{header}\npage id=0 file=\"page.img\"\n{characters}")
}

/// Draws the text on blue.
fn draw(text: &str, font: impl AsRef<[u8]>, page: Vec<u8>) -> Picture {
    let launch = showing(text, "a.fnt", &[]);
    let scene = std::fs::read_to_string(launch.folder().join("scene.toml")).unwrap();
    let launch = Launch::scene(&format!("background = [0, 0, 255]\n{scene}"));
    launch.file("a.fnt", font).file("page.img", page).start().screenshot()
}

/// A page whose columns, two by two, have these pixels.
fn stripes(pixels: [[u8; 4]; 4]) -> Vec<u8> {
    Picture::from_fn(8, 8, |x, _| pixels[x as usize / 2]).to_png()
}

#[track_caller]
fn assert_stripes(picture: &Picture, character: u32, wanted: [[u8; 3]; 4]) {
    for (stripe, colour) in (0..).zip(wanted) {
        picture.assert_at(8 * character + 2 * stripe, 4, colour);
    }
}

#[test]
fn a_page_without_alpha_holds_the_coverage_of_white_glyphs() {
    let levels = [0, 255, 128, 0];
    let mut grey = Vec::new();
    image::GrayImage::from_fn(8, 8, |x, _| [levels[x as usize / 2]].into())
        .write_to(&mut std::io::Cursor::new(&mut grey), image::ImageFormat::Png)
        .unwrap();
    for (channels, page) in [
        ("", grey.clone()),
        ("alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4", grey),
        (
            "alphaChnl=4 redChnl=0 greenChnl=0 blueChnl=0",
            stripes(levels.map(|it| [it, it, it, 255])),
        ),
        ("alphaChnl=3 redChnl=3 greenChnl=0 blueChnl=3", stripes(levels.map(|it| [0, it, 0, 0]))),
    ] {
        let picture = draw("A", font(&format!("common lineHeight=8 {channels}"), &[15]), page);
        assert_stripes(&picture, 0, [BLUE, WHITE, [128, 128, 255], BLUE]);
    }
}

#[test]
fn an_opaque_page_in_colour_stays_a_picture() {
    let header = "common lineHeight=8 alphaChnl=4 redChnl=0 greenChnl=0 blueChnl=0";
    let picture = draw("A", font(header, &[15]), stripes([[200, 40, 0, 255]; 4]));
    assert_stripes(&picture, 0, [[200, 40, 0]; 4]);
}

#[test]
fn each_packed_glyph_comes_from_its_own_channel_in_text_and_binary_files() {
    let page = stripes([[255, 0, 0, 0], [0, 255, 0, 0], [0, 0, 255, 0], [0, 0, 0, 255]]);
    let channels = [4, 2, 1, 8, 15];
    let text = font("common lineHeight=8 packed=1", &channels);
    let record = |(id, chnl)| [id, 0, 0, 0, 0, 0, 0, 0, 8, 0, 8, 0, 0, 0, 0, 0, 8, 0, 0, chnl];
    let binary = [
        &b"BMF\x03\x02\x0f\0\0\0\x08\0\0\0\0\0\0\0\x01\0\x80\0\0\0\0"[..],
        b"\x03\x09\0\0\0page.img\0\x04\x64\0\0\0",
        &(65..).zip(channels).flat_map(record).collect::<Vec<_>>(),
    ];
    for file in [text.clone().into(), binary.concat()] {
        let picture = draw("ABCDE", file, page.clone());
        for character in 0..4 {
            let wanted = [0, 1, 2, 3].map(|stripe| if stripe == character { WHITE } else { BLUE });
            assert_stripes(&picture, character, wanted);
        }
        assert_stripes(&picture, 4, [BLUE, BLUE, BLUE, [0; 3]]);
    }
    inspect("a.fnt", text).file("page.img", page).finish().succeeded();
}

#[test]
fn a_channel_may_hold_both_a_glyph_and_its_outline() {
    let header = "info outline=1\ncommon lineHeight=8 packed=1 alphaChnl=2";
    let page = stripes([0, 64, 127, 255].map(|level| [level, 0, 0, 0]));
    assert_stripes(&draw("A", font(header, &[4]), page), 0, [BLUE, [0, 0, 127], [0; 3], WHITE]);
}

#[test]
fn a_distance_field_is_drawn_as_the_shape_within_its_edge() {
    let distances = [20, 90, 170, 240];
    for (kind, page) in [
        ("sdf", stripes(distances.map(|it| [255, 255, 255, it]))),
        ("psdf", stripes(distances.map(|it| [it, it, it, 255]))),
        ("msdf", stripes(distances.map(|it| [255, it, 0, 255]))),
    ] {
        let header = format!("common lineHeight=8\ndistanceField fieldType={kind} distanceRange=4");
        assert_stripes(&draw("A", font(&header, &[15]), page), 0, [BLUE, BLUE, WHITE, WHITE]);
    }
}
