//! Which of a texture's pixels filtering may reach.

use copra_testing::{Launch, Picture};

use crate::{BLACK, BLUE, RED, png, scene};

/// A red sheet of 50 by 44, whose pixels in `[7, 9, 21, 18]` are blue.
fn sheet() -> Vec<u8> {
    let is_blue = |x, y| (7..28).contains(&x) && (9..27).contains(&y);
    Picture::from_fn(50, 44, |x, y| if is_blue(x, y) { [0, 0, 255, 255] } else { [255, 0, 0, 255] })
        .to_png()
}

const ATLAS: &str = "<plist><dict><key>frames</key><dict><key>blue</key><dict>
    <key>frame</key><string>{{7,9},{21,18}}</string><key>offset</key><string>{0,0}</string>
    <key>rotated</key><false/><key>sourceSize</key><string>{21,18}</string></dict></dict>
    <key>metadata</key><dict><key>format</key><integer>2</integer>
    <key>textureFileName</key><string>sheet.png</string></dict></dict></plist>";

/// Grey, and brighter by 16 with each pixel to the right or down.
fn ramp() -> Vec<u8> {
    let level = |x: u32, y: u32| 16 * (x + y) as u8;
    Picture::from_fn(8, 8, |x, y| [level(x, y), level(x, y), level(x, y), 255]).to_png()
}

#[test]
fn nothing_takes_colour_from_beside_its_frame() {
    let sprite = "type = 'sprite', frame = 'a.plist#blue'";
    let kinds = [
        format!("{{ {sprite} }}"),
        format!("{{ {sprite}, flip_x = true, flip_y = true, filter = 'nearest' }}"),
        format!("{{ {sprite}, insets = [3, 4, 5, 2] }}"),
        format!("{{ {sprite}, tile = true }}"),
        format!("{{ {sprite} }}, {{ type = 'material', shader = 'plain.wgsl' }}"),
        "{ type = 'progress', frame = 'a.plist#blue', percent = 80 }".to_owned(),
        "{ type = 'particles', frame = 'a.plist#blue', rate = 600, start_size = 15 }".to_owned(),
    ];
    let poses = [(70.5, 3.3, 0), (20.5, 1.0, 180), (140.0, 0.4, 30), (180.2, 0.13, 0)];
    let mut nodes = String::new();
    for (row, kind) in kinds.iter().enumerate() {
        for (x, scale, turn) in poses {
            let place = format!("position = [{x}, {}.5], rotation = {turn}", 50 + 100 * row);
            nodes += &format!("{{ {place}, scale = {scale}, components = [{kind}] }},\n");
        }
    }
    for setting in ["image.mipmaps=false", "image.mipmaps=true", "render.pixel_art=true"] {
        let picture = Launch::scene(&scene(&nodes).replace("[100, 100]", "[200, 700]"))
            .file("sheet.png", sheet())
            .file("a.plist", ATLAS)
            .file("plain.wgsl", "fn fragment(in: Fragment) -> vec4f { return sample(in.uv); }")
            .set(setting)
            .start()
            .step(2)
            .screenshot();
        assert_eq!(picture.bounds(|[red, ..]| red > 0), None, "{setting}");
        for (row, kind) in (0..).zip(&kinds) {
            assert_ne!(picture.at(75, 55 + 100 * row), BLACK, "{setting}: {kind}");
        }
    }
}

#[test]
fn a_mipmapped_frame_is_still_smoothed() {
    let checks = Picture::from_fn(80, 80, |x, y| [255 * ((x + y) % 2) as u8, 0, 0, 255]);
    let sprite = "{ type = 'sprite', image = 'checks.png', rect = [3, 5, 70, 70] }";
    let node = format!("{{ position = [50.3, 50], scale = 0.23, components = [{sprite}] }}");
    let launch = Launch::scene(&scene(&node)).file("checks.png", checks.to_png());
    let picture = launch.set("image.mipmaps=true").start().screenshot();
    assert_eq!(picture.count(|[red, ..]| (126..=130).contains(&red)), 16 * 16);
}

#[test]
fn the_parts_of_one_picture_are_filtered_as_the_whole_is() {
    let shown = |component: &str| {
        let node = format!("{{ position = [50, 50], scale = 10, components = [{component}] }}");
        Launch::scene(&scene(&node)).file("ramp.png", ramp()).start().screenshot()
    };
    let whole = shown("{ type = 'sprite', image = 'ramp.png' }");
    let sliced = shown("{ type = 'sprite', image = 'ramp.png', insets = [2, 3, 1, 2] }");
    assert_eq!(sliced.differences(&whole, 1), 0);
    let half = shown("{ type = 'progress', image = 'ramp.png', percent = 50 }");
    assert_eq!((half.at(49, 50), half.at(50, 50)), (BLACK, whole.at(50, 50)));
}

#[test]
fn a_rect_beyond_its_image_shows_the_edge_and_no_other_image() {
    let hidden = |image| {
        format!("{{ visible = false, components = [{{ type = 'sprite', image = '{image}' }}] }},")
    };
    let sprite = "{ type = 'sprite', image = 'blue.png', rect = [-30, -20, 90, 80] }";
    let nodes = [hidden("a.png"), hidden("blue.png"), hidden("b.png")].concat()
        + &format!("{{ position = [50, 50], components = [{sprite}] }}");
    let launch = Launch::scene(&scene(&nodes)).file("blue.png", png(9, 9, BLUE));
    let launch = launch.file("a.png", png(9, 9, RED)).file("b.png", png(9, 9, RED));
    assert_eq!(launch.start().screenshot().count(|color| color == BLUE), 90 * 80);
}

#[test]
fn a_repeating_image_still_wraps() {
    let sprite = "{ type = 'sprite', image = 'ramp.png', rect = [-4, 0, 24, 8] }";
    let node = format!("{{ anchor = [0, 0], scale = 4, components = [{sprite}] }}");
    for mipmaps in [false, true] {
        let rules = format!("image.rules=[{{ files = '*', repeat = true, mipmaps = {mipmaps} }}]");
        let launch = Launch::scene(&scene(&node)).file("ramp.png", ramp());
        let picture = launch.set(&rules).start().screenshot();
        assert!((0..64).all(|x| picture.at(x, 10) == picture.at(x + 32, 10)));
        assert!(picture.at(13, 10)[0] > picture.at(18, 10)[0] + 100);
    }
}
