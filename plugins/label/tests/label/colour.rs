//! Colour glyphs. The fonts with a COLR table are the embedded one with tables added.

use copra_testing::{Launch, Picture, assert_near, json};

use crate::{BLACK_FACE, assert_quiet, ink, lit, picture_with, scene, width_of};

const RED: i16 = 0;
const BLUE: i16 = 1;
const TEXT_COLOUR: i16 = -1;
/// 1 as a 2.14 fixed-point number.
const ONE: i16 = 0x4000;

pub fn words(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

pub fn glyph(character: char) -> i16 {
    swash::FontRef::from_index(BLACK_FACE, 0).unwrap().charmap().map(character) as i16
}

/// The font with these tables added or replaced.
pub fn font_with(changed: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let number = |bytes: &[u8]| u32::from_be_bytes(*bytes.first_chunk().unwrap()) as usize;
    let mut tables = std::collections::BTreeMap::new();
    for record in BLACK_FACE[12..].chunks(16).take(BLACK_FACE[5].into()) {
        tables.insert(&record[..4], &BLACK_FACE[number(&record[8..])..][..number(&record[12..])]);
    }
    tables.extend(changed.iter().map(|(tag, table)| (&tag[..], &table[..])));
    let (mut font, mut body) = (words(&[1, 0, tables.len() as i16, 0, 0, 0]), Vec::<u8>::new());
    for (tag, table) in &tables {
        let numbers = [0, 12 + 16 * tables.len() + body.len(), table.len()];
        font.extend(*tag);
        font.extend(numbers.into_iter().flat_map(|number| (number as u32).to_be_bytes()));
        body.extend(*table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [font, body].concat()
}

/// A font whose `I` is a paint of COLR version 1.
fn painted(paint: &[u8]) -> Vec<u8> {
    let header = words(&[1, 0, 0, 0, 0, 0, 0, 0, 34, 0, 0, 0, 0, 0, 0, 0, 0]);
    let colr = [&header, &words(&[0, 1, glyph('I'), 0, 10]), paint].concat();
    let cpal = [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 255, 0, 0, 255]].concat();
    font_with(&[(b"COLR", colr), (b"CPAL", cpal)])
}

/// A paint whose fields are followed by what it refers to.
fn paint(format: u8, fields: &[i16], inner: &[u8]) -> Vec<u8> {
    [&[format, 0, 0, 4 + 2 * fields.len() as u8], &words(fields)[..], inner].concat()
}

fn solid(colour: i16) -> Vec<u8> {
    [vec![2], words(&[colour, ONE])].concat()
}

fn shape(character: char, fill: &[u8]) -> Vec<u8> {
    paint(10, &[glyph(character)], fill)
}

/// An `I` that is filled from red to blue.
fn gradient(format: u8, fields: &[i16]) -> Vec<u8> {
    shape(
        'I',
        &paint(format, fields, &[vec![0], words(&[2, 0, RED, ONE, ONE, BLUE, ONE])].concat()),
    )
}

fn showing(font: Vec<u8>, keys: &str) -> Launch {
    scene(&format!("text = 'I', font = 'a.ttf', font_size = 140, {keys}")).file("a.ttf", font)
}

fn picture_of(paint: &[u8]) -> Picture {
    showing(painted(paint), "color = [0, 255, 0]").start().screenshot()
}

fn is_coloured([red, green, blue]: [u8; 3]) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) > 30
}

#[test]
fn a_colr_glyph_has_its_own_colours_or_that_of_the_text() {
    let plain = ink(&showing(BLACK_FACE.into(), "bold = false").start().screenshot());
    for (entry, colour) in [(RED, [255, 0, 0]), (TEXT_COLOUR, [0, 255, 0])] {
        let picture = picture_of(&shape('I', &solid(entry)));
        let [x, y, width, height] = ink(&picture);
        assert_eq!([x, y, width, height], plain);
        picture.assert_at(x + width / 2, y + height / 2, colour);
    }
}

#[test]
fn colr_gradients_run_the_way_that_the_font_says() {
    // The letter is 1456 units high, and its middle lies near x = 320.
    let linear = gradient(4, &[0, 0, 0, 1456, 1000, 0]);
    let radial = gradient(6, &[320, 0, 0, 320, 0, 1456]);
    // Anticlockwise from the right, all the way round: blue below the right and red above it.
    let sweep = gradient(8, &[-200, 728, -ONE, ONE]);
    for (paint, is_red_below) in [(linear, true), (radial, true), (sweep, false)] {
        let picture = picture_of(&paint);
        let [x, y, width, height] = picture.bounds(|[red, _, blue]| red.max(blue) > 99).unwrap();
        let [below, above] = [y + 10, y + height - 10].map(|y| picture.at(x + width / 2, y));
        assert_eq!([below[0] > 180, above[2] > 180], [is_red_below; 2], "{below:?} {above:?}");
        assert_eq!([below[2] > 180, above[0] > 180], [!is_red_below; 2], "{below:?} {above:?}");
    }
}

#[test]
fn colr_layers_are_moved_and_blended() {
    let [x, y, width, height] = ink(&picture_of(&shape('I', &solid(RED))));
    let raised = paint(14, &[0, 728], &shape('I', &solid(BLUE)));
    const SOURCE_ATOP: u8 = 9;
    let composite = [32, 0, 0, 8, SOURCE_ATOP, 0, 0, 8 + raised.len() as u8];
    let picture = picture_of(&[&composite[..], &raised, &shape('I', &solid(RED))].concat());
    assert_eq!(ink(&picture), [x, y, width, height]);
    picture.assert_at(x + width / 2, y + height / 4, [255, 0, 0]);
    picture.assert_at(x + width / 2, y + height * 3 / 4, [0, 0, 255]);
}

#[test]
fn a_picture_that_cannot_be_drawn_gives_way_to_an_outline_or_another_font() {
    let endless = [vec![11], words(&[glyph('I')])].concat();
    assert!(picture_of(&endless).count(|colour| colour == [0, 255, 0]) > 1000);
    let wanted = ink(&scene("text = 'I', font_size = 140").start().screenshot());
    for table in [b"SVG ", b"COLR", b"sbix"] {
        let font = font_with(&[(table, vec![0; 16]), (b"loca", vec![0; 16_384])]);
        let mut game = showing(font, "bold = false").start();
        assert_eq!(ink(&game.screenshot()), wanted);
        assert!(picture_with(&mut game, "text", json!("\u{10fffd}")).count(lit) > 200);
    }
}

#[test]
fn a_selector_chooses_between_colour_and_text_and_otherwise_the_emoji_does() {
    let mut game = scene("font_size = 60").start();
    let cases = [("☀", false), ("☀\u{fe0f}", true), ("⚡", true), ("⚡\u{fe0e}", false)];
    let more = [("😀", true), ("😀\u{fe0e}", false), ("7\u{fe0f}\u{20e3}", true), ("7 ☀", false)];
    for font in ["", "DejaVu Sans"] {
        game.set("label", "label.font", json!(font));
        for (text, wants_colour) in cases.into_iter().chain(more) {
            let picture = picture_with(&mut game, "text", json!(text));
            assert!(picture.count(lit) > 100, "{text} in {font:?}");
            assert_eq!(picture.count(is_coloured) > 100, wants_colour, "{text} in {font:?}");
        }
        for joined in ["👩\u{200d}🚀", "👍🏽", "🇫🇷"] {
            assert_near(width_of(&mut game, joined), width_of(&mut game, "😀"), 0.01);
        }
    }
    assert_quiet(&game);
}

#[test]
fn an_emoji_gets_an_outline_and_a_shadow() {
    let mut game = scene("text = '😀', font_size = 80, outline_color = [0, 255, 0]").start();
    let [x, y, width, height] = ink(&game.screenshot());
    let outlined = picture_with(&mut game, "outline_width", json!(8));
    let got = outlined.bounds(|[red, green, _]| green > 127 && red < 20).unwrap();
    for (got, wanted) in got.into_iter().zip([x - 8, y - 8, width + 16, height + 16]) {
        assert_near(got, wanted, 2.0);
    }
    game.set("label", "label.shadow_color", json!([0, 0, 255]));
    let shadowed = picture_with(&mut game, "shadow_offset", json!([150, 0]));
    shadowed.assert_at(x + width / 2 + 150, y + height / 2, [0, 0, 255]);
}
