use crate::*;

const TINT: &str = "struct Uniforms { amount: f32, tint: vec3f }

fn fragment(in: Fragment) -> vec4f {
    let plain = sample(in.uv) * in.color;
    return mix(plain, vec4f(uniforms.tint, 1.0) * plain.a, uniforms.amount);
}";

const MIRROR: &str = "fn fragment(in: Fragment) -> vec4f {
    return sample(vec2f(1.0 - in.uv.x, in.uv.y)) * in.color;
}";

/// A red block with a material whose shader is `look.wgsl`.
fn shaded(name: &str, area: [i32; 4], material: Value) -> Value {
    let material = with(json!({ "type": "material", "shader": "look.wgsl" }), material);
    with(block(name, area, RED), json!({ "components": [{ "type": "color_layer" }, material] }))
}

fn tween_amount() -> Value {
    json!({ "type": "tween", "duration": 1, "property": "material.uniforms.amount", "to": 1 })
}

#[test]
fn each_node_has_its_own_uniforms_and_they_can_be_tweened() {
    let blue = shaded("a", [0, 0, 50, 50], json!({ "uniforms": { "tint": [0, 0, 1] } }));
    let green = json!({ "uniforms": { "tint": [0, 1, 0], "amount": 1 } });
    let nodes =
        json!([blue, shaded("b", [50, 0, 50, 50], green), block("c", [100, 0, 50, 50], RED)]);
    let mut game = scene(nodes).file("look.wgsl", TINT).start();
    game.screenshot().assert_at(25, 25, RED);
    let picture = game.run("a", tween_amount()).step(30).screenshot();
    picture.assert_at(25, 25, [128, 0, 128]);
    picture.assert_at(75, 25, GREEN);
    picture.assert_at(125, 25, RED);
}

#[test]
fn a_named_texture_is_sampled_and_one_not_given_is_white() {
    let shader =
        "fn fragment(in: Fragment) -> vec4f { return sample_art(in.uv) * sample_spare(in.uv); }";
    let art =
        Picture::from_fn(8, 8, |_, y| if y < 4 { [0, 255, 0, 255] } else { [0, 0, 255, 255] });
    let node = shaded("it", [0, 0, 80, 80], json!({ "textures": { "art": "art.png" } }));
    let launch = scene(json!([node])).file("look.wgsl", shader).file("art.png", art.to_png());
    let picture = launch.start().screenshot();
    picture.assert_at(40, 70, GREEN);
    picture.assert_at(40, 10, BLUE);
}

#[test]
fn a_subtree_is_shaded_as_one_picture_at_any_window_size() {
    let material = json!({ "type": "material", "shader": "look.wgsl", "subtree": true });
    let all = holder(material, json!([block("a", [10, 20, 30, 40], RED)]));
    let launch = scene(json!([all, block("hud", [0, 190, 50, 10], WHITE)]));
    let mut game = launch.file("look.wgsl", MIRROR).start();
    assert_eq!(bounds(&game.screenshot(), RED), Some([160, 20, 30, 40]));
    let large = game.resize(700, 600).step(1).screenshot();
    assert_eq!(bounds(&large, RED), Some([530, 60, 90, 120]));
    assert_eq!(bounds(&large, WHITE), Some([50, 570, 150, 30]));
    game.set("it", "material.subtree", json!(false)).step(1);
    assert_eq!(bounds(&game.screenshot(), RED), Some([80, 60, 90, 120]));
}

#[test]
fn a_broken_shader_gives_its_own_line_and_fails_the_run_only_at_its_end() {
    for (fault, line) in [(("* in.color;", "* ;"), 4), (("plain.a", "plian.a"), 5)] {
        let node =
            with(shaded("it", [0, 0, 50, 50], json!({})), json!({ "actions": [tween_amount()] }));
        let launch = scene_with(json!(["look.wgsl"]), json!([node]));
        let mut game = launch.file("look.wgsl", TINT.replace(fault.0, fault.1)).start();
        game.step(30).screenshot().assert_at(25, 25, RED);
        game.finish().failed_with(&[&format!("look.wgsl:{line}")]);
    }
}

#[test]
fn a_new_shader_keeps_the_uniforms_that_it_shares() {
    let node = shaded("it", [0, 0, 50, 50], json!({ "uniforms": { "amount": 0.5 } }));
    let other = "struct Uniforms { amount: f32 }
        fn fragment(in: Fragment) -> vec4f { return vec4f(0.0, uniforms.amount, 0.0, 1.0); }";
    let mut game = scene(json!([node])).file("look.wgsl", TINT).file("other.wgsl", other).start();
    let other = game.folder().join("other.wgsl");
    game.set("it", "material.shader", json!(other)).step(1);
    game.screenshot().assert_at(25, 25, [0, 128, 0]);
    assert_eq!(game.get("it", "material.uniforms"), json!({ "amount": 0.5 }));
}

#[test]
fn a_wrong_name_or_shape_is_refused() {
    for (keys, cause) in [
        (json!({ "uniforms": { "amout": 1 } }), "did you mean \"amount\""),
        (json!({ "uniforms": { "tint": [1, 0] } }), "tint takes 3 number(s)"),
        (json!({ "uniforms": { "tint": "red" } }), "a list of two to four"),
        (json!({ "textures": { "noise": "noise.png" } }), "no sampled texture \"noise\""),
    ] {
        let launch = scene(json!([shaded("it", [0, 0, 9, 9], keys)])).file("look.wgsl", TINT);
        launch.frames(0).failed_with(&["scene.json:", cause]);
    }
}

#[test]
fn inspect_lists_a_shaders_names_or_fails_with_its_line() {
    let inspect = |text: String| {
        Launch::command(["inspect", "look.wgsl", "--json"]).file("look.wgsl", text).finish()
    };
    let facts = inspect(format!("\u{feff}{}", TINT.replace('\n', "\r\n"))).succeeded().json();
    let uniforms = json!({ "amount": 1, "tint": 3 });
    assert_eq!(facts, json!({ "kind": "shader", "uniforms": uniforms, "textures": [] }));
    inspect(TINT.replace("mix", "mux")).failed_with(&["look.wgsl:5"]);
}

#[test]
fn it_shades_labels_shapes_particles_and_tile_maps_in_their_nodes_space() {
    let halves = "fn fragment(in: Fragment) -> vec4f {
        let side = select(vec4f(0.0, 0.0, 1.0, 1.0), vec4f(0.0, 1.0, 0.0, 1.0), in.local.x < 20.0);
        return side * step(0.01, sample(in.uv).a);
    }";
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="20" tileheight="20">
        <tileset firstgid="1" name="t" tilewidth="20" tileheight="20" tilecount="1" columns="1">
            <image source="tile.png" width="20" height="20"/>
        </tileset>
        <layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer>
    </map>"#;
    let mut game = scene(json!([]))
        .file("halves.wgsl", halves)
        .file("map.tmx", map)
        .file("tile.png", Picture::from_fn(20, 20, |_, _| [255; 4]).to_png())
        .start();
    let [shader, map] = ["halves.wgsl", "map.tmx"].map(|name| game.folder().join(name));
    for drawn in [
        json!({ "type": "label", "text": "H", "font_size": 60 }),
        json!({ "type": "draw", "shapes": [{ "type": "dot", "center": [20, 0], "radius": 15 }] }),
        json!({ "type": "particles", "burst": 1, "duration": 0, "speed": 0, "start_size": 90 }),
        json!({ "type": "tilemap", "map": map }),
    ] {
        let components = json!([drawn, { "type": "material", "shader": shader }]);
        let node = json!({ "name": "it", "position": [80, 80], "anchor": [0, 0], "components": components });
        let picture = game.spawn("", node).step(2).screenshot();
        let [left, right] = [GREEN, BLUE].map(|color| bounds(&picture, color));
        let meeting = [left.map(|[x, _, width, _]| x + width), right.map(|[x, ..]| x)];
        assert_eq!(meeting, [Some(100); 2], "{drawn}");
        assert_eq!(picture.count(|color| color[0] > 0), 0, "{drawn}");
        game.destroy("it").step(1);
    }
}
