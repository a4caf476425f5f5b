//! The renderer: policies, batching, what it uploads, and keeping up with changes.

mod filtering;
mod gpus;
mod multisampling;
mod opengl;
mod pixel_art;

use copra_testing::{Launch, Session, Value, json};

use crate::{BLACK, BLUE, RED, png, scene, script};

#[test]
fn each_policy_puts_the_scene_where_it_says() {
    let layer = r#"{ position = [10, 40], size = [20, 20], color = [255, 0, 0], components = [{ type = "color_layer" }] }"#;
    for (policy, square, corner) in [
        ("show_all", [60, 40, 20, 20], BLACK),
        ("no_border", [20, 30, 40, 40], BLUE),
        ("exact_fit", [20, 40, 40, 20], BLUE),
        ("fixed_width", [20, 80, 40, 20], BLUE),
        ("fixed_height", [10, 40, 20, 20], BLUE),
    ] {
        let mut game = Launch::scene(&format!(
            "policy = '{policy}'\nbackground = [0, 0, 255]\n{}",
            scene(layer)
        ))
        .start();
        let picture = game.resize(200, 100).step(1).screenshot();
        assert_eq!(
            (picture.bounds(|color| color == RED), picture.at(1, 1), picture.at(100, 5)),
            (Some(square), corner, BLUE),
            "{policy}"
        );
    }
}

#[test]
fn pixel_art_is_crisp_and_scaled_by_whole_numbers() {
    let checks = copra_testing::Picture::from_fn(2, 2, |x, y| {
        if x == y { [255, 0, 0, 255] } else { [0, 0, 255, 255] }
    });
    let launch = Launch::scene(&scene(
        r#"{ position = [50, 50], scale = 50, components = [{ type = "sprite", image = "c.png" }] }"#,
    ));
    let picture = launch
        .file("c.png", checks.to_png())
        .set("render.pixel_art=true")
        .args(["--size", "250x250"])
        .start()
        .screenshot();
    assert_eq!([RED, BLUE].map(|wanted| picture.count(|color| color == wanted)), [20_000; 2]);
}

fn crowd(count: u32) -> Session {
    let sprite = |i| {
        format!(
            r#"{{ name = "s{i}", position = [{}, 50], components = [{{ type = "sprite", image = "{}.png" }}] }},"#,
            i % 100,
            i % 8
        )
    };
    let launch = Launch::scene(&scene(&(0..count).map(sprite).collect::<String>()));
    (0..8)
        .fold(launch, |launch, i| launch.file(&format!("{i}.png"), png(4, 4, [30 * i, 0, 0])))
        .start()
}

/// Has a software GPU run what a real one is given.
fn as_hardware(launch: Launch) -> Launch {
    launch.env("COPRA_GPU_AS_HARDWARE", "1")
}

#[test]
fn neighbours_with_different_textures_are_one_draw_call() {
    let mut game = crowd(400);
    assert_eq!([game.count("draw_calls"), game.count("quads")], [1.0, 400.0]);
    assert_eq!(game.screenshot().at(99, 50), [210, 0, 0], "the last is on top");
    assert_eq!(game.set("s200", "sprite.blend", json!("add")).count("draw_calls"), 3.0);
}

#[test]
fn a_still_scene_uploads_nothing_and_a_move_uploads_only_its_block() {
    let mut game = crowd(2000);
    assert_eq!(game.step(2).count("uploaded_bytes"), 0.0);
    assert_eq!(game.set("s1000", "position", json!([3, 3])).step(1).count("uploaded_bytes"), 512.0);
    assert_eq!(game.step(1).count("uploaded_bytes"), 0.0);
}

#[test]
fn changes_spread_over_many_nodes_upload_only_themselves_and_all_show() {
    const APART: u32 = 64;
    // Only every 64th node has a sprite: a red dot, which is to be moved, doubled and dimmed.
    let place = |dot: u32| [dot % 20 * 5, dot / 20 * 5];
    let dot = |dot: u32| {
        let sprite = "components = [{ type = 'sprite', image = 'dot.png' }]";
        let spacers = "{},".repeat(APART as usize - 1);
        format!("{{ name = 'd{dot}', anchor = [0, 0], {sprite} }},{spacers}\n")
    };
    let launch = Launch::scene(&scene(&(0..400).map(dot).collect::<String>()));
    let mut game = as_hardware(launch).file("dot.png", png(2, 2, RED)).start();
    game.step(2);
    for dot in 0..400 {
        let name = format!("d{dot}");
        game.set(&name, "position", json!(place(dot))).set(&name, "scale", json!([2, 2]));
        game.set(&name, "color", json!([100 + dot % 100, 0, 0]));
    }
    // A matrix, an origin and a colour are 7 words, and each goes with its index.
    assert_eq!(game.step(1).count("uploaded_bytes"), 400.0 * 7.0 * 8.0);
    let picture = game.screenshot();
    for dot in 0..400 {
        let [x, y] = place(dot);
        assert_eq!(picture.at(x + 3, y + 3), [100 + (dot % 100) as u8, 0, 0], "dot {dot}");
    }
    assert_eq!(picture.count(|[red, ..]| red >= 100), 400 * 16);
    assert_eq!(game.step(1).count("uploaded_bytes"), 0.0);
}

#[test]
fn many_siblings_sort_by_z_with_ties_in_order_of_arrival() {
    let z = |i: i32| (i * 7919 % 61 - 30) * 5000;
    let mut game = Launch::scene(&scene(
        &(0..300).map(|i| format!("{{ name = '{i}', z = {} }},", z(i))).collect::<String>(),
    ))
    .start();
    let mut wanted: Vec<_> = (0..300).collect();
    wanted.sort_by_key(|&i| z(i));
    assert_eq!(
        game.request(&json!({ "type": "dump" }))["draw_order"],
        json!(wanted.iter().map(i32::to_string).collect::<Vec<_>>())
    );
}

#[test]
fn a_scene_changed_bit_by_bit_looks_as_it_does_when_built_afresh() {
    ["1", "2", "3", "4"].into_iter().for_each(shuffle_and_compare);
}

fn shuffle_and_compare(seed: &str) {
    let images = [("a.png", 8, [255; 3]), ("b.png", 12, [255, 128, 0]), ("wide.png", 600, BLUE)];
    let launch = images
        .into_iter()
        .fold(script(""), |launch, (name, width, color)| launch.file(name, png(width, 8, color)));
    let (mut game, mut fresh) =
        (launch.args(["--seed", seed]).start(), Launch::scene(&scene("")).start());
    let state = |game: &mut Session| {
        let mut dump = game.request(&json!({ "type": "dump" }));
        dump["nodes"].as_object_mut().unwrap().remove("journal");
        dump["draw_order"].as_array_mut().unwrap().retain(|name| name != "journal");
        (dump["nodes"].take(), dump["draw_order"].take())
    };
    let file = game.folder().join("saved.json");
    for round in 0..40 {
        game.emit("", "shuffle", Value::Null)
            .step(1)
            .request(&json!({ "type": "save", "node": "", "file": file }));
        fresh.change_scene("replace", file.to_str().unwrap(), Value::Null).step(1);
        assert_eq!(state(&mut game), state(&mut fresh), "seed {seed}, round {round}");
        assert_eq!(
            game.screenshot().differences(&fresh.screenshot(), 0),
            0,
            "seed {seed}, round {round}"
        );
    }
    assert!(game.count("quads") > 20.0 && game.screenshot().count(|color| color != BLACK) > 1000);
}

#[test]
fn more_quads_than_one_call_takes_keep_their_mask_and_bars() {
    let tiles = r#"{ position = [-50, -50], anchor = [0, 0], size = [200, 200], components = [{ type = "sprite", image = "dot.png", tile = true }] }"#;
    let masked = format!(
        "{{ position = [0, 20], size = [150, 60], components = [{{ type = 'mask' }}], children = [{tiles}] }}"
    );
    let launch = Launch::scene(&scene(&masked)).file("dot.png", png(1, 1, RED));
    let mut game = launch.args(["--size", "200x100"]).start();
    let picture = game.screenshot();
    assert_eq!(picture.bounds(|color| color != BLACK), Some([50, 20, 100, 60]));
    assert_eq!((picture.count(|color| color == RED), game.count("quads")), (6000, 40_000.0));
}

#[test]
fn the_overlay_is_drawn_in_the_top_left_corner_when_asked_for() {
    let lit = |on: bool| {
        Launch::scene(&scene(""))
            .set(&format!("window.overlay={on}"))
            .start()
            .step(1)
            .screenshot()
            .bounds(|color| color == [255; 3])
    };
    let [x, y, _, height] = lit(true).unwrap();
    assert!(x < 10 && y + height > 90 && lit(false).is_none());
}

#[test]
fn a_dump_needs_no_gpu_and_a_screenshot_says_that_it_does() {
    let without_gpu = || {
        Launch::scene(&scene("{ name = 'a' }"))
            .env("VK_ICD_FILENAMES", "none")
            .env("VK_DRIVER_FILES", "none")
            .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none")
    };
    let run = without_gpu().args(["--dump", "out.jsonl"]).frames(2).succeeded();
    assert_eq!(
        std::fs::read_to_string(run.folder.path().join("out.jsonl")).unwrap().lines().count(),
        3
    );
    if cfg!(target_os = "linux") {
        without_gpu()
            .args(["--screenshot", "out.png"])
            .frames(0)
            .failed_with(&["no GPU can be used", "mesa-vulkan-drivers"]);
    }
}

#[test]
fn a_trace_has_each_plugins_time_inside_its_phase() {
    let run = script("{ components = [{ type = 'probe' }] }")
        .args(["--trace", "trace.json"])
        .frames(3)
        .succeeded();
    let trace: Value =
        std::fs::read_to_string(run.folder.path().join("trace.json")).unwrap().parse().unwrap();
    let spans = |name: &str| {
        let named =
            trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["name"] == name);
        named.map(|event| ["ts", "dur"].map(|key| event[key].as_f64().unwrap())).collect::<Vec<_>>()
    };
    let (updates, probes) = (spans("update"), spans("script: probe"));
    assert_eq!([updates.len(), spans("render").len(), spans("frame 3").len()], [4, 4, 1]);
    assert!(updates.iter().all(|[start, length]| {
        probes.iter().any(|probe| (*start..start + length).contains(&probe[0]))
    }));
}
