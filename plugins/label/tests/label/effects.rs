use copra_testing::{assert_near, json};

use crate::{assert_quiet, ink, lit, picture_with, scene, size};

#[test]
fn an_outline_reaches_its_width_beyond_the_glyphs_and_leaves_the_size_alone() {
    let mut game = scene("text = 'HI', font_size = 100, outline_color = [255, 0, 0]").start();
    let (plain, plain_size) = (game.screenshot(), size(&mut game, "label"));
    let outlined = picture_with(&mut game, "outline_width", json!(12));
    let ([x, y, width, height], got) = (ink(&plain), ink(&outlined));
    for (got, wanted) in got.into_iter().zip([x - 12, y - 12, width + 24, height + 24]) {
        assert_near(got, wanted, 1.0);
    }
    assert_eq!(size(&mut game, "label"), plain_size);
    // No glyph is covered by its neighbour's outline, and no background shows at the seam.
    let white = |[_, green, _]: [u8; 3]| green > 127;
    assert_eq!(outlined.count(white), plain.count(white));
    assert!((x - 10..x + width + 10).all(|x| outlined.at(x, y + height / 2)[0] == 255));
}

#[test]
fn an_outline_far_wider_than_a_dot_has_no_gaps() {
    let mut game = scene("text = '.', font_size = 60, outline_width = 30").start();
    game.set("label", "position", json!([100, 80]));
    let picture = picture_with(&mut game, "outline_color", json!([255, 255, 255]));
    let [x, y, width, height] = ink(&picture);
    let mut middle = (x + 2..x + width - 2).map(|x| picture.at(x, y + height / 2));
    assert!(width > 60 && middle.all(|color| color == [255; 3]));
}

#[test]
fn an_outline_does_not_show_through_fading_text() {
    let keys = "text = 'I', font_size = 150, outline_width = 4, outline_color = [255, 0, 0]";
    let mut game = scene(keys).start();
    let [x, y, width, height] = ink(&game.screenshot());
    let faded = game.set("label", "opacity", json!(128)).step(1).screenshot();
    faded.assert_at(x + width / 2, y + height / 2, [128, 128, 128]);
}

#[test]
fn a_shadow_is_a_shifted_copy_that_a_blur_spreads() {
    let keys = "text = 'H', font_size = 80, shadow_offset = [100, -8], shadow_color = [0, 0, 255]";
    let mut game = scene(keys).start();
    let hard = game.screenshot();
    let [x, y, width, height] = hard.bounds(|[red, ..]| red > 127).unwrap();
    let shadow = |color: [u8; 3]| lit(color) && color[0] == 0;
    assert_eq!(hard.bounds(shadow), Some([x + 100, y - 8, width, height]));
    let soft = picture_with(&mut game, "shadow_blur", json!(9));
    let beside = |distance: u32| soft.at(x + 100 - distance, y + 10)[2];
    assert!(beside(0) > beside(3) && beside(3) > 20 && beside(11) == 0);
}

#[test]
fn bold_and_italic_are_made_up_for_a_font_without_them() {
    let medium = include_bytes!("../../fonts/Roboto-Medium.ttf");
    let mut game =
        scene("text = 'I', font = 'a.ttf', font_size = 100").file("a.ttf", medium).start();
    let [_, _, width, height] = ink(&game.screenshot());
    assert_near(ink(&picture_with(&mut game, "bold", json!(true)))[2], width + 4, 1.0);
    let slanted = ink(&picture_with(&mut game, "italic", json!(true)))[2];
    assert_near(slanted, f64::from(width + 4) + f64::from(height) * 0.21, 2.0);
}

#[test]
fn bad_numbers_are_refused_at_their_line() {
    for (keys, cause) in [
        ("font_size = -1", "font_size: -1 is not from 0 to 10000"),
        ("font_size = 1e9", "font_size"),
        ("outline_width = -2", "outline_width"),
        ("shadow_blur = nan", "shadow_blur"),
        ("wrap_width = -5", "wrap_width: it must be 0 or more"),
        (&format!("text = '{}'", "a".repeat(100_001)), "over 100000 bytes"),
    ] {
        scene(keys).frames(0).failed_with(&["scene.toml:7", cause]);
    }
}

#[test]
fn extreme_numbers_draw_without_a_fault() {
    let keys = "text = 'W', font_size = 10000, outline_width = 10000, wrap_width = 0";
    let mut game = scene(keys).start();
    assert!(game.count("label.atlas_bytes") <= f64::from(24 << 20));
    assert_eq!(picture_with(&mut game, "font_size", json!(0)).count(lit), 0);
    assert_eq!(size(&mut game, "label"), [0.0, 0.0]);
    assert_quiet(&game);
}

#[test]
fn translucent_outlines_and_shadows_are_even_where_glyphs_and_lines_overlap() {
    let text = r#"text = "HgMI\nWAIT", font_size = 60, line_spacing = 0.8, outline_width = 9"#;
    let clear =
        "color = [0, 0, 0, 0], outline_color = [0, 0, 0, 0], shadow_color = [200, 0, 0, 128]";
    for keys in [
        "outline_color = [200, 0, 0, 128], color = [0, 0, 0, 0]".to_owned(),
        format!("{clear}, shadow_offset = [5, -5]"),
        format!("{clear}, shadow_blur = 4"),
    ] {
        let mut game = scene(&format!("{text}, {keys}")).start();
        for rotation in [0, -7] {
            let picture = game.set("label", "rotation", json!(rotation)).step(1).screenshot();
            assert!(picture.count(|[red, ..]| red.abs_diff(100) <= 1) > 5000, "{keys}");
            // Where the cuts between turned lines meet those between glyphs, a pixel may be hit twice.
            let allowed = if rotation == 0 { 0 } else { 2 };
            assert!(picture.count(|[red, ..]| red > 101) <= allowed, "{keys} at {rotation}");
        }
    }
}

#[test]
fn a_neighbours_outline_does_not_show_through_fading_text() {
    let keys = "text = 'II', font_size = 120, outline_width = 40, outline_color = [255, 0, 0]";
    let mut game = scene(keys).start();
    let [x, y, _, height] = game.screenshot().bounds(|[_, green, _]| green > 127).unwrap();
    let faded = game.set("label", "opacity", json!(128)).step(1).screenshot();
    faded.assert_at(x + 7, y + height / 2, [128, 128, 128]);
}

#[test]
fn a_heap_of_outlined_glyphs_is_drawn_from_few_pictures() {
    let keys = format!("text = '{}', outline_width = 3, line_spacing = 0", "ab\\n".repeat(500));
    let mut game = scene(&keys.replace('\'', "\"")).start();
    assert!(game.screenshot().count(lit) > 50);
    assert_eq!(game.count("label.atlas_bytes"), f64::from(4 << 20));
}

#[test]
fn each_layer_takes_one_draw_call_for_each_page_that_it_is_on() {
    let keys = "text = 'Sphinx of black quartz, judge my vow', font_size = 200, outline_width = 30";
    let mut game = scene(keys).start();
    game.screenshot();
    let pages = game.count("label.atlas_bytes") / f64::from(4 << 20);
    assert!(pages > 1.0 && game.count("draw_calls") <= 2.0 * pages, "{}", game.count("draw_calls"));
}
