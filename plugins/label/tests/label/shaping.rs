use copra_testing::{Picture, assert_near, json};

use crate::{assert_quiet, ink, lit, picture_with, scene, size, size_with, width_of};

/// The columns at which the topmost ink begins and ends.
fn tallest(picture: &Picture) -> [u32; 2] {
    let [x, y, width, height] = ink(picture);
    let columns: Vec<_> = (x..x + width).filter(|&x| lit(picture.at(x, y + height - 2))).collect();
    [columns[0] - x, x + width - columns[columns.len() - 1]]
}

#[test]
fn pairs_are_kerned_and_letters_can_be_spaced() {
    let mut game = scene("font_size = 100").start();
    let apart = width_of(&mut game, "A") + width_of(&mut game, "V");
    let kerned = width_of(&mut game, "AV");
    assert!(kerned < apart - 2.0, "{kerned} and {apart}");
    assert_near(size_with(&mut game, "letter_spacing", json!(7))[0], kerned + 7.0, 0.01);
}

#[test]
fn an_accent_joins_its_letter() {
    let mut game = scene("text = 'é', font_size = 60").start();
    let composed = game.screenshot();
    assert_eq!(picture_with(&mut game, "text", json!("e\u{301}")).differences(&composed, 0), 0);
}

#[test]
fn arabic_letters_take_their_joined_forms() {
    let mut game = scene("text = 'ببب', font_size = 60").start();
    let joined = game.screenshot();
    // The initial, medial and final forms have code points of their own.
    let forms = picture_with(&mut game, "text", json!("\u{fe91}\u{fe92}\u{fe90}"));
    assert_eq!(joined.differences(&forms, 0), 0);
    assert!(width_of(&mut game, "ببب") < 2.5 * width_of(&mut game, "ب"));
}

#[test]
fn hebrew_runs_from_the_right_also_inside_latin_text() {
    // Lamed is the one tall letter.
    let mut game = scene("text = 'לםםם', font_size = 60").start();
    let [from_left, from_right] = tallest(&game.screenshot());
    assert!(from_left > 100 && from_right < 40, "{from_left} and {from_right}");
    let [x, _, width, _] = ink(&game.screenshot());
    assert!(x >= 20 && f64::from(x + width) <= 21.0 + size(&mut game, "label")[0]);
    let [mixed, _] = tallest(&picture_with(&mut game, "text", json!("o לםםם o")));
    assert_near(mixed, f64::from(from_left) + width_of(&mut game, "o "), 4.0);
}

#[test]
fn lines_wrap_between_words_and_inside_one_that_is_too_long() {
    let mut game = scene("text = 'one two'").start();
    let [two_words, line] = size(&mut game, "label");
    assert_eq!(size_with(&mut game, "wrap_width", json!(two_words)), [two_words, line]);
    let [width, height] = size_with(&mut game, "text", json!("one two one two one"));
    assert_near(width, two_words, 0.01);
    assert_near(height, 3.0 * line, 0.01);
    let [width, height] = size_with(&mut game, "text", json!("m".repeat(12)));
    assert!(width <= two_words && height >= 3.0 * line);
}

#[test]
fn chinese_and_japanese_wrap_without_spaces_but_not_before_a_full_stop() {
    let mut game = scene("text = '日', font_size = 20, wrap_width = 90").start();
    let line = size(&mut game, "label")[1];
    assert_eq!(size_with(&mut game, "text", json!("这是一个很长的句子")), [80.0, 3.0 * line]);
    assert_eq!(size_with(&mut game, "text", json!("これです。")), [60.0, 2.0 * line]);
}

#[test]
fn wrapped_right_to_left_lines_stay_in_the_box_as_they_are_aligned() {
    let mut game = scene("text = 'שלום עולם שלום', font_size = 40, wrap_width = 1e9").start();
    for wrap_width in [1e9, 200.0] {
        let width = size_with(&mut game, "wrap_width", json!(wrap_width))[0];
        let [x, _, inked, _] = ink(&picture_with(&mut game, "align", json!("right")));
        assert_near(x, 20, 5.0);
        assert_near(inked, width, 8.0);
    }
}

#[test]
fn paragraphs_of_either_direction_and_control_characters_are_taken() {
    let mut game = scene("text = 'a'").start();
    let line = size(&mut game, "label")[1];
    let text = "abc\u{2029}שלום\u{1c}a\tb\u{0}\u{202e}c\r\n\u{200b}";
    assert_near(size_with(&mut game, "text", json!(text))[1], 4.0 * line, 0.01);
    assert_quiet(game.step(1));
}

#[test]
fn spaces_at_a_break_take_no_room() {
    let mut game = scene("text = 'one two'").start();
    let [width, line] = size(&mut game, "label");
    size_with(&mut game, "wrap_width", json!(width + 15.0));
    for text in ["one two  one", "one two \t\u{2003}   one", "one\none two          "] {
        let [got, height] = size_with(&mut game, "text", json!(text));
        assert_near(got, width, 0.01);
        assert_near(height, 2.0 * line, 0.01);
    }
}

#[test]
fn a_word_keeps_its_punctuation_in_text_of_the_other_direction() {
    let mut game = scene("font = 'DejaVu Sans'").start();
    for (first, second, marks) in [("אב", "window", "?"), ("go", "שלוםשלום", ",")] {
        size_with(&mut game, "wrap_width", json!(null));
        let wanted = width_of(&mut game, &format!("{second}{marks}"));
        let whole = width_of(&mut game, &format!("{first} {second}{marks}"));
        assert_near(size_with(&mut game, "wrap_width", json!(whole - 1.0))[0], wanted, 2.0);
    }
}
