use copra_testing::{Launch, Picture, Session, json};

use crate::{ink, picture_with, scene, size, size_with, width_of};

/// Every glyph is a white box of 8 by 10 that moves the pen 10; a space moves it 4.
pub fn with_boxes(launch: Launch) -> Launch {
    let mut font =
        "info face=Boxes size=-12\ncommon lineHeight=16 base=12\npage id=0 file=\"boxes.png\"\n"
            .to_owned();
    for id in "ABV-.日本。".chars().map(u32::from) {
        font +=
            &format!("char id={id} x=2 y=2 width=8 height=10 xoffset=1 yoffset=2 xadvance=10\n");
    }
    font += "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4\n";
    font += "kerning first=65 second=86 amount=-3\n";
    let page = Picture::from_fn(16, 16, |_, _| [255; 4]);
    launch.file("boxes.fnt", font).file("boxes.png", page.to_png())
}

pub fn boxes(keys: &str) -> Session {
    with_boxes(scene(&format!("font = 'boxes.fnt', {keys}"))).start()
}

#[test]
fn the_size_is_the_pens_travel_as_soon_as_a_property_is_set() {
    let mut game = boxes("text = 'AB A'");
    assert_eq!(size(&mut game, "label"), [34.0, 16.0]);
    assert_eq!(size_with(&mut game, "text", json!("")), [0.0, 16.0]);
    assert_eq!([width_of(&mut game, "AV"), width_of(&mut game, "VA")], [17.0, 20.0]);
    assert_eq!(size_with(&mut game, "text", json!("A\r\nBBB\n")), [30.0, 48.0]);
    assert_eq!(size_with(&mut game, "line_spacing", json!(1.5)), [30.0, 64.0]);
    assert_eq!(size_with(&mut game, "letter_spacing", json!(2)), [34.0, 64.0]);
}

#[test]
fn a_line_takes_as_many_words_as_fit() {
    let mut game = boxes("text = 'AA BB AA', wrap_width = 44");
    assert_eq!(size(&mut game, "label"), [44.0, 32.0]);
    assert_eq!(size_with(&mut game, "wrap_width", json!(43.9)), [20.0, 48.0]);
    assert_eq!(size_with(&mut game, "text", json!("A B-B")), [30.0, 32.0]);
    assert_eq!(size_with(&mut game, "text", json!("BBBBBB")), [40.0, 32.0]);
    // The full stop may not begin a line, so it takes the ideograph before it along.
    assert_eq!(size_with(&mut game, "text", json!("日本日本。")), [30.0, 32.0]);
    assert_eq!(size_with(&mut game, "wrap_width", json!(0)), [10.0, 80.0]);
}

#[test]
fn lines_are_aligned_in_the_widest_or_in_a_given_size() {
    let mut game = boxes(r#"text = "    \nA""#);
    assert_eq!(ink(&game.screenshot()), [21, 24, 8, 10]);
    assert_eq!(ink(&picture_with(&mut game, "align", json!("center"))), [24, 24, 8, 10]);
    assert_eq!(ink(&picture_with(&mut game, "align", json!("right"))), [27, 24, 8, 10]);
    game.set("label", "size", json!([100, 72]));
    for (place, y) in [("top", 64), ("center", 44), ("bottom", 24)] {
        assert_eq!(ink(&picture_with(&mut game, "vertical_align", json!(place))), [111, y, 8, 10]);
    }
}

#[test]
fn colours_multiply_the_glyphs_and_the_shadow_lies_beneath() {
    let keys =
        "text = 'A', color = [255, 0, 255], shadow_offset = [4, -4], shadow_color = '#00ff00'";
    let picture = boxes(keys).set("label", "color", json!([255, 200, 0])).step(1).screenshot();
    assert_eq!(picture.bounds(|color| color == [255, 0, 0]), Some([21, 24, 8, 10]));
    assert_eq!(picture.bounds(|color| color == [0, 200, 0]), Some([25, 20, 8, 10]));
}

#[test]
fn a_missing_character_is_left_out_with_one_warning() {
    let mut game = boxes("text = 'AzB'");
    assert_eq!(width_of(&mut game, "AzyB"), 20.0);
    assert_eq!(game.log().matches("boxes.fnt has no \"z\"").count(), 1, "{}", game.log());
}

#[test]
fn spaces_of_any_kind_at_a_break_take_no_room() {
    let mut game = boxes("wrap_width = 30");
    for text in ["AA   B B", "AA\u{3000}\tB B", "AA\nB B      "] {
        assert_eq!(size_with(&mut game, "text", json!(text)), [24.0, 32.0], "{text:?}");
    }
}

#[test]
fn bitmap_size_scales_the_font_to_that_em_and_font_size_does_not() {
    let mut game = boxes("text = 'AV', font_size = 99, bitmap_size = 24");
    assert_eq!(size(&mut game, "label"), [34.0, 32.0]);
    assert_eq!(ink(&game.screenshot()), [22, 28, 30, 20]);
    assert_eq!(size_with(&mut game, "wrap_width", json!(30)), [20.0, 64.0]);
    assert_eq!(size_with(&mut game, "bitmap_size", json!(null)), [17.0, 16.0]);
}

#[test]
fn the_marks_around_a_translated_argument_are_not_missing_characters() {
    let mut game = boxes(r#"text = "A\u2068V\u2069""#);
    assert_eq!(size(&mut game, "label"), [17.0, 16.0]);
    assert!(!game.log().contains("has no"), "{}", game.log());
}
