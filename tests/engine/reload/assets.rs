//! Images, atlases, shaders and maps that change.

use copra_testing::json;

use super::{Edit, pet, watching};
use crate::{BLUE, GREEN, RED, assert_has, atlas, events, png, script};

const SPRITE: &str =
    "{ name = 'a', position = [50, 30], components = [{ type = 'sprite', image = 'art/a.png' }] }";

#[test]
fn an_image_shows_anew_with_its_new_size_and_the_old_one_is_freed() {
    let mut game = watching(SPRITE).file("art/a.png", png(10, 10, RED)).start();
    let held = [game.count("assets"), game.count("textures")];
    game.events();
    for side in [20, 30, 40] {
        game.save("art/a.png", png(side, side, GREEN));
        assert_eq!(game.screenshot().count(|color| color == GREEN), (side * side) as usize);
    }
    assert_eq!([game.step(1).count("assets"), game.count("textures")], held);
    assert_eq!(events(&mut game), ["file_changed -"; 3]);
}

#[test]
fn half_an_image_leaves_the_old_one_for_old_and_new_sprites() {
    let mut game = watching(SPRITE).file("art/a.png", png(10, 10, RED)).start();
    assert_has(&game.save_bad("art/a.png", &png(10, 10, GREEN)[..40]), &["art/a.png"]);
    game.spawn(
        "",
        json!({ "position": [80, 30], "components": [{ "type": "sprite", "image": "art/a.png" }] }),
    );
    assert!(game.shows_a_notice() && game.step(1).count("textures") == 1.0);
    game.save("art/a.png", png(10, 10, GREEN));
    assert_eq!(
        (game.screenshot().count(|color| color == GREEN), game.shows_a_notice()),
        (200, false)
    );
    game.finish().succeeded();
}

#[test]
fn frames_follow_their_atlas_and_its_image() {
    let nodes = "{ preload = ['a.plist'], children = [
        { position = [20, 20], components = [{ type = 'sprite', frame = 'one' }] },
        { position = [40, 20], components = [{ type = 'sprite', frame = 'a.plist#one' }] }] }";
    let launch = watching(&nodes.replace('\n', " ")).file("a.plist", atlas("a.png", &["one"]));
    let mut game = launch.file("a.png", png(4, 4, RED)).start();
    game.save("a.png", png(4, 4, GREEN));
    assert_eq!(game.screenshot().count(|color| color == GREEN), 32);

    // The atlas is saved before the image that it now names.
    assert_has(&game.save_bad("a.plist", atlas("b.png", &["one", "two"])), &["b.png"]);
    game.save("b.png", png(4, 4, BLUE));
    game.step(2).spawn(
        "",
        json!({ "position": [60, 20], "components": [{ "type": "sprite", "frame": "two" }] }),
    );
    assert_eq!(game.screenshot().count(|color| color == BLUE), 48);
    assert!(!game.log().contains("share"), "{}", game.log());
}

#[test]
fn an_asset_in_a_games_property_is_replaced() {
    let mut game = pet().file("portrait.png", png(4, 4, RED)).start();
    game.save("portrait.png", png(9, 4, RED));
    assert_eq!(game.step(1).game()["portrait_width"], 9.0);
}

#[test]
fn a_shader_keeps_its_uniforms_and_a_faulty_one_is_not_taken() {
    let shader = |color: &str| {
        format!(
            "struct Uniforms {{ level: f32 }}\nfn fragment(in: Fragment) -> vec4f {{\n  return vec4f({color}, 1);\n}}"
        )
    };
    let node = "{ size = [20, 20], components = [{ type = 'color_layer' }, { type = 'material', shader = 'a.wgsl', uniforms = { level = 1 } }] }";
    let mut game = watching(node).file("a.wgsl", shader("uniforms.level, 0, 0")).start();
    game.screenshot().assert_at(5, 5, RED);
    game.save("a.wgsl", shader("0, uniforms.level, 0"));
    game.screenshot().assert_at(5, 5, GREEN);
    assert_has(&game.save_bad("a.wgsl", shader("0, 0, levle")), &["a.wgsl:3"]);
    let unbound =
        ["override k: f32", "var<workgroup> k: f32", "@ group(3) @binding(0) var<uniform> k: f32"];
    for declaration in unbound {
        let log = game.save_bad("a.wgsl", format!("{}\n{declaration};", shader("0, 0, k")));
        assert_has(&log, &["a.wgsl:5", "struct Uniforms"]);
    }
    game.resize(600, 600).screenshot().assert_at(5, 5, GREEN);
}

#[test]
fn a_map_follows_its_file_and_its_tileset_and_so_does_its_collider() {
    let map = |cells: &str| {
        format!(
            "<map orientation='orthogonal' width='2' height='1' tilewidth='20' tileheight='20'>\
             <tileset firstgid='1' source='a.tsx'/><layer name='ground' width='2' height='1'>\
             <data encoding='csv'>{cells}</data></layer></map>"
        )
    };
    let tileset = |image: &str| {
        format!("<tileset tilewidth='20' tileheight='20'><image source='{image}'/></tileset>")
    };
    let nodes = "{ components = [{ type = 'tilemap', map = 'a.tmx' }, { type = 'tile_collider', from_layer = 'ground', fill = true }] }";
    let launch = watching(nodes).file("a.tmx", map("1,0")).file("a.tsx", tileset("a.png"));
    let mut game = launch.file("a.png", png(20, 20, RED)).file("b.png", png(20, 20, BLUE)).start();
    game.save("a.tmx", map("1,1"));
    assert_eq!(game.screenshot().count(|color| color == RED), 800);
    game.save("a.tsx", tileset("b.png"));
    game.save("b.png", png(20, 20, GREEN));
    assert_eq!(game.screenshot().count(|color| color == GREEN), 800);

    let ball = json!([{ "type": "body" }, { "type": "collider", "shape": "circle", "radius": 4 }]);
    game.spawn("", json!({ "name": "ball", "position": [30, 40], "components": ball }));
    copra_testing::assert_near(game.step(90).position("ball")[1], 24.0, 1.0);
}

#[test]
fn a_frame_that_was_taken_out_of_its_atlas_is_missed_until_it_is_back() {
    let node = "{ preload = ['a.plist'], position = [50, 50], components = [{ type = 'sprite', frame = 'one' }] }";
    let launch = watching(node).file("a.plist", atlas("a.png", &["one"]));
    let mut game = launch.file("a.png", png(4, 4, RED)).file("b.png", png(4, 4, BLUE)).start();
    for frame in ["two", "three"] {
        assert_has(&game.save_bad("a.plist", atlas("a.png", &[frame])), &["no frame \"one\""]);
    }
    game.save("a.plist", atlas("b.png", &["one"]));
    game.screenshot().assert_at(50, 50, BLUE);
}

#[test]
fn a_file_that_changes_while_it_is_being_preloaded_arrives_as_it_is_now() {
    let files = ["0.png", "1.png", "2.png"];
    let launch = files.iter().fold(script(""), |launch, file| launch.file(file, png(4, 4, RED)));
    let mut game = launch.arg("--watch").start();
    game.emit("", "preload", json!(files)).step(2).save("2.png", png(8, 8, RED));
    let sprite = json!({ "name": "a", "components": [{ "type": "sprite", "image": "2.png" }] });
    assert_eq!(game.step(5).spawn("", sprite).get("a", "size"), json!([8.0, 8.0]));
}
