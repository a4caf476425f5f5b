use copra_testing::{Launch, Picture, json};

/// White lines on black, in every fourth column.
fn lines(size: u32) -> Vec<u8> {
    Picture::from_fn(size, size, |x, _| if x % 4 == 0 { [255; 4] } else { [0, 0, 0, 255] }).to_png()
}

/// Shows two copies of an image, each stretched to 8 by 8.
fn pair(image: &[u8]) -> Launch {
    let scene = r#"
        format = 1
        design_size = [16, 8]
        [[nodes]]
        position = [4, 4]
        size = [8, 8]
        components = [{ type = "sprite", image = "plain.png" }]
        [[nodes]]
        position = [12, 4]
        size = [8, 8]
        components = [{ type = "sprite", image = "tiles/wall.png" }]
    "#;
    Launch::scene(scene).file("plain.png", image).file("tiles/wall.png", image)
}

#[test]
fn the_config_chooses_the_filter_by_default_and_for_each_file() {
    let rule = r#"image.rules=[{ files = "tiles/*.png", filter = "linear" }]"#;
    let picture = pair(&lines(2)).set("image.filter=nearest").set(rule).start().screenshot();
    picture.assert_at(3, 4, [255; 3]);
    picture.assert_at(11, 4, [159; 3]);
}

#[test]
fn mipmaps_keep_thin_lines_from_vanishing() {
    let rule = r#"image.rules=[{ files = "wall.png", mipmaps = true }]"#;
    let picture = pair(&lines(64)).set(rule).start().screenshot();
    picture.assert_at(3, 4, [128; 3]);
    picture.assert_at(11, 4, [64; 3]);
}

#[test]
fn art_for_twice_the_resolution_keeps_its_size_in_design_units() {
    let scene = r#"
        format = 1
        nodes = [{ name = "hero", components = [{ type = "sprite", image = "hero.png" }] }]
    "#;
    let files = Launch::scene(scene).file("hero.png", lines(4)).file("hero@2x.png", lines(20));
    assert_eq!(files.set("assets.scale=2").start().get("hero", "size"), json!([10.0, 10.0]));
}
