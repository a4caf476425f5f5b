use copra_testing::{Picture, Session, assert_near, json};

use crate::bitmap::{boxes, with_boxes};
use crate::{ask, ink, picture_with, queried, scene, size};

fn in_box(game: &mut Session, size: [f64; 2]) -> Picture {
    game.set("label", "size", json!(size)).step(1).screenshot()
}

#[test]
fn text_that_fits_is_the_same_under_each_overflow() {
    let mut game = scene("text = 'Just fits', outline_width = 2, shadow_offset = [3, -3]").start();
    let [width, height] = size(&mut game, "label");
    let wanted = in_box(&mut game, [width + 1.0, height]);
    for overflow in ["clamp", "shrink", "ellipsis"] {
        assert_eq!(picture_with(&mut game, "overflow", json!(overflow)).differences(&wanted, 0), 0);
    }
}

#[test]
fn clamp_cuts_through_glyphs_and_changes_nothing_inside() {
    let keys =
        r#"text = "WWWW\n[i]MM[/i][u]MM[/u]", markup = true, font_size = 50, align = 'center'"#;
    let mut game = scene(keys).start();
    let whole = in_box(game.set("label", "position", json!([100, 60])), [100.0, 90.0]);
    let cut = picture_with(&mut game, "overflow", json!("clamp"));
    let inside = |x, y| (100..200).contains(&x) && (50..140).contains(&y);
    let wanted = Picture::from_fn(400, 200, |x, y| {
        let [r, g, b] = if inside(x, y) { whole.pixel(x, y) } else { whole.pixel(0, 0) };
        [r, g, b, 255]
    });
    assert!(whole.differences(&wanted, 0) > 500);
    assert_eq!(cut.differences(&wanted, 4), 0);

    let mut game = boxes("text = '[i]AAA[/i]', markup = true, overflow = 'clamp'");
    let [x, _, width, _] = ink(&in_box(&mut game, [25.0, 16.0]));
    assert_eq!(x + width, 45);
}

#[test]
fn shrink_follows_the_nodes_size_and_never_enlarges() {
    let keys = "font = 'boxes.fnt', bitmap_size = 24, text = 'AAAA', overflow = 'shrink'";
    let mut game = with_boxes(queried(keys)).start();
    assert_eq!(ink(&in_box(&mut game, [40.0, 32.0])), [21, 40, 38, 10]);
    assert_eq!(ask(&mut game, "caret", json!(2)), json!([20.0, 16.0, 0.0, 16.0]));
    assert_eq!(ink(&in_box(&mut game, [300.0, 16.0])), [21, 24, 38, 10]);
    assert_eq!(ink(&in_box(&mut game, [300.0, 32.0])), [22, 28, 76, 20]);
    assert_eq!(in_box(&mut game, [0.0, 0.0]).bounds(crate::lit), None);
}

#[test]
fn shrunk_text_is_as_sharp_as_text_of_that_size() {
    let mut small =
        scene("text = 'Sharp', font_size = 30, outline_width = 1, outline_color = '#ff0000'")
            .start();
    let keys = "text = 'Sharp', font_size = 120, outline_width = 4, outline_color = '#ff0000', overflow = 'shrink'";
    let shrunk = in_box(&mut scene(keys).start(), size(&mut small, "label"));
    assert_eq!(shrunk.differences(&small.screenshot(), 2), 0);
}

#[test]
fn wrapped_text_shrinks_no_more_than_it_must_and_keeps_words_whole() {
    let keys = "font = 'boxes.fnt', text = 'AA AA AA AA', overflow = 'shrink', autowrap = true";
    let mut game = with_boxes(queried(keys)).start();
    in_box(&mut game, [33.0, 30.0]);
    let lines = ask(&mut game, "lines", json!(null));
    assert_eq!((lines[1]["start"].as_u64(), lines[2].is_null()), (Some(6), true));
    assert_near(lines[0]["rect"][2].as_f64().unwrap(), 33.0, 0.2);
    in_box(game.set("label", "label.text", json!("AAAAAA")), [30.0, 100.0]);
    assert_eq!(ask(&mut game, "lines", json!(null))[0]["end"], 6);
}

#[test]
fn an_ellipsis_ends_a_line_that_is_too_long_and_the_last_that_fits() {
    let like = |text: &str, size| in_box(&mut boxes(&format!("text = \"{text}\"")), size);
    let mut game = boxes("text = 'AB BBBBB', overflow = 'ellipsis'");
    for (size, shown) in
        [([64.0, 16.0], "AB B..."), ([60.0, 16.0], "AB..."), ([74.0, 5.0], "AB BBBBB")]
    {
        assert_eq!(in_box(&mut game, size).differences(&like(shown, size), 0), 0, "{shown}");
    }
    game.set("label", "label.text", json!("AB AB BBBBB B")).set(
        "label",
        "label.autowrap",
        json!(true),
    );
    let size = [54.0, 40.0];
    assert_eq!(in_box(&mut game, size).differences(&like("AB AB\\nBB...", size), 0), 0);
}

#[test]
fn an_ellipsis_stands_at_the_left_of_right_to_left_text() {
    for (text, shown) in [("abcWWWWW", "abc…"), ("אבגםםםםם", "אבג…")] {
        let mut wanted = scene(&format!("text = '{shown}'")).start();
        let [width, height] = size(&mut wanted, "label");
        let mut game = scene(&format!("text = '{text}', overflow = 'ellipsis'")).start();
        let cut = in_box(&mut game, [width + 3.0, height]);
        // In the plain text, the Hebrew font draws the dots.
        let [got, wanted] = [&cut, &wanted.screenshot()].map(ink);
        assert_near(got[2], wanted[2], 9.0);
        let low_at = |x: u32| (x..x + 8).all(|x| (31..50).all(|y| !crate::lit(cut.at(x, y))));
        assert_eq!(
            [low_at(got[0]), low_at(got[0] + got[2] - 8)],
            [text != "abcWWWWW", text == "abcWWWWW"]
        );
    }
}
