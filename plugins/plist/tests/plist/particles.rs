use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use copra_testing::{Picture, Value, assert_near, json};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};

use crate::{GREEN, RED, binary, inspect, numbers, scene, sheet, with, xml};

/// White particles of 8 by 8 that come at once and stand still.
fn file(changes: Value) -> Value {
    let mut file = json!({
        "maxParticles": 4, "emissionRate": 1000, "particleLifespan": 2, "emitterType": 0,
        "startParticleSize": 8, "finishParticleSize": -1, "textureFileName": "sheet.png",
    });
    for channel in ["Red", "Green", "Blue", "Alpha"] {
        file[format!("startColor{channel}")] = 1.into();
        file[format!("finishColor{channel}")] = 1.into();
    }
    with(file, changes)
}

fn node(name: &str, x: u32) -> Value {
    let particles = json!({ "type": "particles", "file": format!("{name}.plist") });
    json!({ "name": name, "position": [x, 32], "components": [particles] })
}

fn flat([r, g, b]: [u8; 3]) -> Vec<u8> {
    Picture::from_fn(2, 2, |_, _| [r, g, b, 255]).to_png()
}

fn embedding(mut stream: impl Read) -> Value {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    let mut text = BASE64_STANDARD.encode(bytes);
    text.insert_str(10, "\n\t");
    file(json!({ "textureImageData": text }))
}

#[test]
fn inspect_gives_the_main_settings() {
    let radius = file(json!({ "emitterType": "1", "particleLifespan": 0, "textureImageData": "" }));
    let facts = inspect(binary(&radius)).succeeded().json();
    assert_eq!([&facts["kind"], &facts["mode"]], ["particles", "radius"]);
    assert_eq!(facts["max_particles"], 4);
    assert_eq!(facts["lifespan"].as_f64(), Some(0.0));
}

#[test]
fn files_that_embed_different_images_under_one_name_stay_different() {
    let (level, blue) = (Compression::fast(), [0, 0, 255]);
    let mut game = scene(&[], json!([node("a", 8), node("b", 24), node("c", 40), node("d", 56)]))
        .file("a.plist", xml(&embedding(GzEncoder::new(&flat(RED)[..], level))))
        .file("b.plist", xml(&embedding(ZlibEncoder::new(&flat(GREEN)[..], level))))
        .file("c.plist", binary(&embedding(&flat(blue)[..])))
        .file("d.plist", xml(&file(json!({}))))
        .file("sheet.png", flat([90; 3]))
        .start();
    let picture = game.step(1).screenshot();
    for (x, colour) in [(8, RED), (24, GREEN), (40, blue), (56, [90; 3])] {
        picture.assert_at(x, 32, colour);
    }
}

#[test]
fn each_key_reaches_its_setting() {
    let both = [
        ("duration", "duration"),
        ("particleLifespanVariance", "lifespan_variance"),
        ("angleVariance", "angle_variance"),
        ("startParticleSizeVariance", "start_size_variance"),
        ("finishParticleSize", "end_size"),
        ("finishParticleSizeVariance", "end_size_variance"),
        ("rotationStart", "start_rotation"),
        ("rotationStartVariance", "start_rotation_variance"),
        ("rotationEnd", "end_rotation"),
        ("rotationEndVariance", "end_rotation_variance"),
    ];
    let gravity = [
        ("speed", "speed"),
        ("speedVariance", "speed_variance"),
        ("radialAcceleration", "radial_acceleration"),
        ("radialAccelVariance", "radial_acceleration_variance"),
        ("tangentialAcceleration", "tangential_acceleration"),
        ("tangentialAccelVariance", "tangential_acceleration_variance"),
    ];
    let radius = [
        ("maxRadius", "start_radius"),
        ("maxRadiusVariance", "start_radius_variance"),
        ("minRadius", "end_radius"),
        ("minRadiusVariance", "end_radius_variance"),
        ("rotatePerSecond", "orbit_speed"),
        ("rotatePerSecondVariance", "orbit_speed_variance"),
    ];
    for (mode, own) in [gravity, radius].iter().enumerate() {
        let mut given = file(json!({
            "emitterType": mode, "sourcePositionVariancex": 5, "startColorRed": 0.2,
            "startColorVarianceGreen": 0.5, "finishColorVarianceAlpha": 1, "positionType": 1,
            "blendFuncSource": 770, "blendFuncDestination": 1,
        }));
        let keys = || (1..).zip(both.iter().chain(own));
        keys().for_each(|(number, (key, _))| given[key] = number.into());
        let run = scene(&[], json!([node("a", 8)])).file("sheet.png", sheet());
        let mut game = run.file("a.plist", xml(&given)).start();
        let mut setting = |key: &str| game.get("a", &format!("particles.{key}"));
        for (number, (_, key)) in keys() {
            assert_eq!(setting(key).as_f64(), Some(f64::from(number)), "{key}");
        }
        assert_eq!(numbers(&setting("position_variance")), [[5.0, 0.0], [0.0, 0.0]][mode]);
        assert_eq!(numbers(&setting("start_color")), [51.0, 255.0, 255.0, 255.0]);
        assert_eq!(numbers(&setting("start_color_variance")), [0.0, 127.5, 0.0, 0.0]);
        assert_eq!(numbers(&setting("end_color_variance")), [0.0, 0.0, 0.0, 255.0]);
        assert_eq!(numbers(&setting("blend_function")), [770.0, 1.0]);
        assert_eq!(setting("positioning"), "relative");
    }
}

#[test]
fn particles_move_as_they_do_in_cocos() {
    let thrown = json!({ "angle": 0, "speed": 10, "gravityy": -40 });
    let circling = json!({
        "emitterType": 1, "angle": 30, "rotatePerSecond": 60, "maxRadius": 30, "minRadius": 10,
    });
    let flipped = |motion: &Value| with(motion.clone(), json!({ "yCoordFlipped": -1 }));
    for (motion, wanted) in [
        (flipped(&thrown), [22.0, 52.0]),
        (thrown, [42.0, 12.0]),
        (flipped(&circling), [32.0, 52.0]),
        (circling, [32.0, 12.0]),
    ] {
        let run = scene(&[], json!([node("a", 32)])).file("sheet.png", flat(RED));
        let picture = run.file("a.plist", xml(&file(motion))).start().step(61).screenshot();
        let [x, y, width, height] = picture.bounds(|colour| colour == RED).unwrap().map(f64::from);
        assert_near(x + width / 2.0, wanted[0], 1.0);
        assert_near(y + height / 2.0, wanted[1], 1.0);
    }
}

#[test]
fn damaged_embedded_data_gives_way_to_the_named_file_with_a_warning() {
    let run = inspect(xml(&file(json!({ "textureImageData": "H4sIAAAA" })))).succeeded();
    assert!(run.stderr.contains("textureImageData"), "{}", run.stderr);
}

#[test]
fn a_wrong_file_is_refused_with_the_key() {
    let lost = |data| json!({ "textureFileName": "absent.png", "textureImageData": data });
    for (changes, cause) in [
        (json!({ "maxParticles": "many" }), "maxParticles: expected a number"),
        (json!({ "maxParticles": 2e9 }), "a million"),
        (json!({ "speed": "inf" }), "speed: expected a number"),
        (json!({ "emitterType": 2 }), "emitterType"),
        (lost(""), "absent.png"),
        (lost("#!?"), "not base64"),
        (lost("H4sIAAAA"), "cut short"),
        (lost("aGVsbG8"), "not a PNG"),
    ] {
        inspect(xml(&file(changes))).failed_with(&["sheet.plist", cause]);
    }
}

#[test]
fn a_components_own_picture_and_blend_replace_broken_ones_of_the_file() {
    let missing = json!({ "textureFileName": "absent.png", "blendFuncSource": 5 });
    for broken in [with(missing.clone(), json!({ "textureImageData": "H4sIAAAA" })), missing] {
        let mut own = node("a", 32);
        (own["components"][0]["image"], own["components"][0]["blend"]) =
            (json!("own.png"), json!("add"));
        let run = scene(&["a.plist"], json!([own])).file("own.png", flat(GREEN));
        let mut game = run.file("a.plist", xml(&file(broken))).start();
        game.step(1).screenshot().assert_at(32, 32, GREEN);
        let clear =
            json!({ "type": "set", "node": "a", "property": "particles.image", "value": "" });
        assert!(game.try_request(&clear).unwrap_err().contains("a.plist"));
    }
}

#[test]
fn a_missing_texture_that_is_needed_is_refused() {
    let run = scene(&[], json!([node("a", 32)])).file("a.plist", xml(&file(json!({}))));
    run.frames(1).failed_with(&["scene.json", "a.plist", "sheet.png"]);
}
