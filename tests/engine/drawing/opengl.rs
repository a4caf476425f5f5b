//! `render.backend = "gl"` and software GPUs, whose pictures are compared with those of a real GPU's
//! way of drawing on Vulkan.
#![cfg(target_os = "linux")]

use copra_testing::{Launch, Picture, Process, Xvfb, copra_binary, json};

use super::as_hardware;
use crate::{BLACK, BLUE, RED, eventually, png, repository, scene};

/// Has Mesa offer no more than these. OpenGL ES 3.0 is what WebGL2 is made of.
type Version = &'static [(&'static str, &'static str)];
const NEWEST: Version = &[];
const OLDEST: Version = &[
    ("MESA_GL_VERSION_OVERRIDE", "3.3"),
    ("MESA_GLSL_VERSION_OVERRIDE", "330"),
    ("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader"),
];
const ES_3: Version = &[("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLES_VERSION_OVERRIDE", "3.0")];
const NO_VULKAN: [(&str, &str); 2] = [("VK_ICD_FILENAMES", "none"), ("VK_DRIVER_FILES", "none")];

fn on_gl(launch: Launch, version: Version) -> Launch {
    version.iter().fold(launch.set("render.backend=gl"), |it, (name, value)| it.env(name, value))
}

/// One of each way of drawing, in a picture with bars at its sides.
fn medley() -> Launch {
    Launch::run(repository().join("tests/fixtures/drawing/scene.toml")).args(["--size", "260x200"])
}

fn picture(launch: Launch) -> Picture {
    let mut game = launch.start();
    let picture = game.step(8).screenshot();
    game.finish().succeeded();
    picture
}

#[test]
fn every_way_of_drawing_gives_the_pixels_that_vulkan_does() {
    for (setting, versions) in [
        ("image.mipmaps=false", &[NEWEST, OLDEST, ES_3][..]),
        ("image.mipmaps=true", &[ES_3]),
        ("render.pixel_art=true", &[ES_3]),
        ("render.msaa=4", &[NEWEST, ES_3]),
    ] {
        let vulkan = || medley().set(setting).set("render.backend=vulkan");
        let wanted = picture(as_hardware(vulkan()));
        assert_eq!(picture(vulkan()).differences(&wanted, 0), 0, "{setting}");
        assert_eq!([wanted.pixel(5, 5), wanted.pixel(32, 198)], [BLACK, [20, 30, 60]]);
        for &version in versions {
            let drawn = picture(on_gl(medley().set(setting), version));
            assert_eq!(drawn.differences(&wanted, 1), 0, "{setting} {version:?}");
        }
    }
}

#[test]
fn a_soft_stencil_covers_as_many_samples_as_on_vulkan() {
    let disc = |x: u32, y: u32| (x as f32 - 49.5).hypot(y as f32 - 49.5) < 40.0;
    let disc = Picture::from_fn(100, 100, |x, y| [255, 255, 255, 255 * u8::from(disc(x, y))]);
    let nodes = "{ position = [50, 50], children = [
            { anchor = [0.5, 0.5], size = [100, 100], color = [255, 0, 0], components = [{ type = 'color_layer' }] }],
        components = [{ type = 'mask', alpha_threshold = 0.5, stencil = { scale = 0.57, components = [{ type = 'sprite', image = 'disc.png' }] } }] }";
    let masked =
        || Launch::scene(&scene(nodes)).file("disc.png", disc.to_png()).set("render.msaa=4");
    let drawn = picture(on_gl(masked(), ES_3));
    assert!(drawn.count(|color| color != RED && color != BLACK) > 60);
    assert_eq!(drawn.differences(&picture(as_hardware(masked())), 1), 0);
}

#[test]
fn arrays_of_many_rows_grow_and_change_in_parts() {
    let dot = |dot: u32| {
        let sprite = "components = [{ type = 'sprite', image = 'dot.png' }]";
        format!(
            "{{ name = 'd{dot}', position = [{}, {}], anchor = [0, 0], {sprite} }},",
            dot % 100,
            dot / 100
        )
    };
    let tiles = json!({ "anchor": [0, 0], "size": [200, 200], "scale": 0.25, "position": [50, 50],
        "components": [{ "type": "sprite", "image": "dot.png", "tile": true }] });
    let sparks = json!({ "position": [25, 75], "components": [{ "type": "particles",
        "max_particles": 20_000, "burst": 20_000, "start_size": 1, "position_variance": [20, 20], "speed": 0 }] });
    let nodes = scene(&(0..5000).map(dot).collect::<String>());
    let play = |launch: Launch| {
        let mut game = launch.file("dot.png", png(1, 1, RED)).start();
        let first = game.screenshot();
        for dot in [0, 2040, 2047, 2048, 4100, 4999] {
            let name = format!("d{dot}");
            game.set(&name, "color", json!([90, 0, 0])).set(&name, "scale", json!([2, 0.5]));
        }
        let second = game.destroy("d3000").step(1).screenshot();
        let third =
            game.spawn("d0", tiles.clone()).spawn("d1", sparks.clone()).step(2).screenshot();
        assert!(game.count("quads") > 60_000.0);
        [first, second, third]
    };
    let wanted = play(as_hardware(Launch::scene(&nodes)));
    assert_eq!(wanted[0].count(|color| color == RED), 5000);
    for launch in [on_gl(Launch::scene(&nodes), ES_3), Launch::scene(&nodes)] {
        for (drawn, wanted) in play(launch).iter().zip(&wanted) {
            assert_eq!(drawn.differences(wanted, 1), 0);
        }
    }
}

#[test]
fn a_software_gpu_draws_several_long_passes_in_one_frame() {
    let tiles = |image: &str| {
        format!(
            "{{ anchor = [0, 0], size = [100, 100], components = [{{ type = 'sprite', image = '{image}', tile = true }}] }}"
        )
    };
    let nodes = format!(
        "{}, {{ size = [100, 100], children = [{}], components = [{{ type = 'render_target', image = 'inner' }}] }},
        {{ anchor = [0, 0], scale = 0.5, components = [{{ type = 'sprite', image = 'inner' }}] }}",
        tiles("red.png"),
        tiles("blue.png")
    );
    let launch = Launch::scene(&scene(&nodes)).file("red.png", png(1, 1, RED));
    let drawn = picture(launch.file("blue.png", png(1, 1, BLUE)));
    assert_eq!([RED, BLUE].map(|wanted| drawn.count(|color| color == wanted)), [7500, 2500]);
}

#[test]
fn a_material_that_it_cannot_run_is_named_and_left_out() {
    let nodes = "{ position = [50, 50], components = [{ type = 'sprite', image = 'red.png' }, \
        { type = 'material', shader = 'bits.wgsl' }] }";
    let shader = "// countOneBits is new.\nfn fragment(in: Fragment) -> vec4f {
        return vec4f(f32(countOneBits(u32(in.pixel.x))));\n}";
    let launch =
        Launch::scene(&scene(nodes)).file("red.png", png(8, 8, RED)).file("bits.wgsl", shader);
    let run = on_gl(launch, ES_3).args(["--screenshot", "out.png"]).frames(3);
    assert_eq!(Picture::open(run.folder.path().join("out.png")).count(|color| color == RED), 64);
    run.failed_with(&["bits.wgsl:3: WebGL2 and OpenGL 3 have no `countOneBits`"]);
    assert_eq!(run.stderr.matches("bits.wgsl").count(), 1);
}

#[test]
fn it_is_used_when_nothing_else_opens_and_again_after_a_loss() {
    let launch = NO_VULKAN.iter().fold(medley(), |it, (name, value)| it.env(name, value));
    let mut game = launch.set("log.level=debug").env("COPRA_LOSE_GPU", "75").start();
    (0..70).for_each(|_| drop(game.step(1).screenshot()));
    let drawn = game.step(10).screenshot();
    assert_eq!(game.finish().succeeded().stderr.matches("backend: Gl").count(), 2);
    assert_eq!(drawn.differences(&medley().start().step(80).screenshot(), 1), 0);
}

#[test]
fn a_window_shows_what_a_screenshot_has() {
    let square = "{ position = [30, 70], anchor = [0.5, 0.5], size = [40, 30], rotation = 20, \
        color = [255, 0, 0], components = [{ type = 'color_layer' }] }";
    let nodes = format!("background = [0, 0, 255]\n{}", scene(square));
    let settings = ["--size", "160x100", "--set", "render.msaa=4"];
    let wanted = picture(Launch::scene(&nodes).args(settings));
    let screen = Xvfb::start();
    std::fs::write(screen.folder().join("a.toml"), nodes).unwrap();
    let mut copra = screen.command(copra_binary());
    copra.args(["run", "a.toml", "--fps", "10"]).args(settings).current_dir(screen.folder());
    // Under Wayland, OpenGL goes through XWayland.
    copra.env("WAYLAND_DISPLAY", "unused");
    let mut game = Process(copra.envs(NO_VULKAN).env("COPRA_LOSE_GPU", "0").spawn().unwrap());
    eventually("the picture", || {
        assert_eq!(game.0.try_wait().unwrap(), None);
        (screen.grab(160, 100).differences(&wanted, 1) == 0).then_some(())
    });
}
