//! The blend modes of layers.

use copra_testing::{Launch, Picture, json};

use crate::fixture::*;

const BENEATH: [u8; 3] = [200, 100, 20];

/// Two cells of `BENEATH`, under a tile whose left half is another colour and whose right is clear.
fn blended(wrap: impl Fn(String) -> String) -> Launch {
    let pixel = |x, _| match x {
        0..16 => [200, 100, 20, 255],
        16..24 => [60, 160, 120, 255],
        _ => [0; 4],
    };
    let layers = layer("beneath", "", "1,1") + &wrap("2,0".to_owned());
    launch(&map([2, 1], "", &format!("{TILESET}{layers}")), "")
        .file("tiles.png", Picture::from_fn(32, 16, pixel).to_png())
}

#[test]
fn each_mode_combines_what_the_tile_covers_and_leaves_the_rest() {
    for (mode, wanted) in [
        ("darken", [60, 100, 20]),
        ("lighten", [200, 160, 120]),
        ("exclusion", [166, 135, 121]),
        ("multiply", [47, 63, 9]),
        ("screen", [213, 197, 131]),
    ] {
        let mut game = blended(|cells| layer("over", &format!("mode='{mode}'"), &cells)).start();
        let picture = game.screenshot();
        picture.assert_at(4, 8, wanted);
        assert_eq!([picture.at(12, 8), picture.at(24, 8)], [BENEATH; 2], "{mode}");
        assert!(!game.log().contains("blend mode"), "{}", game.log());
    }
}

#[test]
fn a_groups_mode_is_that_of_its_layers() {
    let group =
        |cells: String| format!("<group mode='darken'>{}</group>", layer("over", "", &cells));
    blended(group).start().screenshot().assert_at(4, 8, [60, 100, 20]);
}

#[test]
fn a_mode_that_cannot_be_drawn_is_named_in_a_warning() {
    let modes = ["overlay", "color-dodge", "color-burn", "hard-light", "soft-light", "difference"];
    let layers = |cells: String| {
        let all = modes.map(|mode| layer(mode, &format!("mode='{mode}'"), &cells));
        all.concat() + &layer("darken", "mode='darken' opacity='0.5'", "0,0")
    };
    let mut game = blended(layers).start();
    game.screenshot().assert_at(4, 8, [60, 160, 120]);
    for mode in modes.iter().chain(&["darken"]) {
        let warning = format!("map.tmx: layer \"{mode}\": the blend mode \"{mode}\"");
        assert!(game.log().contains(&warning), "{}", game.log());
    }
}

#[test]
fn modes_hold_in_a_render_target_with_a_material_and_with_mipmaps() {
    let shader = "fn fragment(in: Fragment) -> vec4f { return sample(in.uv) * in.color; }";
    let map = json!({ "type": "tilemap", "map": "map.tmx" });
    let shaded = json!([map, { "type": "material", "shader": "plain.wgsl" }]);
    for (mode, wanted) in [("darken", [60, 100, 20]), ("exclusion", [166, 135, 121])] {
        let run = blended(|cells| layer("over", &format!("mode='{mode}'"), &cells));
        let mut game = run.file("plain.wgsl", shader).set("image.mipmaps=true").start();
        let target = json!({ "type": "render_target", "image": "seen", "area": [0, 0, 32, 16] });
        game.spawn("", json!({ "components": [target], "children": [{ "components": shaded }] }));
        // Over the map on the screen, which would show through a hole.
        let sprite = json!({ "type": "sprite", "image": "seen" });
        game.spawn("", json!({ "position": [32, 8], "components": [sprite] }));
        let picture = game.step(2).screenshot();
        for x in [4, 20] {
            picture.assert_at(x, 8, wanted);
            picture.assert_at(x + 8, 8, BENEATH);
        }
    }
}
