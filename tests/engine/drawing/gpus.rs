//! Choosing a GPU, and going on after losing one.

use copra_testing::{Launch, Picture};

use crate::{BLUE, RED, png, scene};

/// Has textures of every kind, quads, a mesh, a clip, a material and targets in every mode.
fn medley() -> Launch {
    let dot = "{ size = [6, 6], components = [{ type = 'color_layer' }], \
        actions = [{ type = 'move_by', duration = 0.1, by = [20, 0] }] }";
    let target = |mode: &str, y: u32| {
        format!(
            "{{ size = [40, 8], children = [{dot}], components = [{{ type = 'render_target', \
             image = '{mode}', mode = '{mode}', clear_color = [0, 90, 0] }}] }},
             {{ position = [70, {y}], components = [{{ type = 'sprite', image = '{mode}' }}] }},"
        )
    };
    let nodes = [target("accumulate", 10), target("once", 20), target("every_frame", 30)].concat()
        + "{ position = [10, 10], components = [{ type = 'sprite', image = 'red.png', insets = [1, 1, 1, 1] }] },
        { position = [50, 45], components = [{ type = 'sprite', image = 'wide.png' },
            { type = 'material', shader = 'swap.wgsl', uniforms = { gain = 0.5 } }] },
        { position = [50, 80], components = [{ type = 'label', text = 'Lost' }] },
        { position = [0, 20], size = [15, 15], components = [{ type = 'mask' }], children = [
            { components = [{ type = 'draw', shapes = [{ type = 'dot', center = [0, 0], radius = 17 }] }] },
        ] },";
    let shader = "struct Uniforms { gain: f32 }
        fn fragment(in: Fragment) -> vec4f { return sample(in.uv).bbra * uniforms.gain; }";
    let launch = Launch::scene(&scene(&nodes)).file("swap.wgsl", shader);
    launch.file("red.png", png(8, 8, RED)).file("wide.png", png(600, 4, BLUE))
}

#[test]
fn a_destroyed_device_is_replaced_and_everything_is_drawn_as_before() {
    let settings = ["image.mipmaps=true", "render.pixel_art=true", "render.msaa=4"];
    for (setting, on_gpu) in settings.into_iter().zip([super::as_hardware, |it| it, |it| it]) {
        let picture = |losses: &str| -> Picture {
            let mut game = on_gpu(medley()).set(setting).env("COPRA_LOSE_GPU", losses).start();
            // Waiting for each picture lets every backup arrive.
            (0..70).for_each(|_| drop(game.step(1).screenshot()));
            let picture = game.step(20).screenshot();
            let warnings = game.finish().succeeded().stderr.matches("the GPU was lost").count();
            assert_eq!(warnings, losses.split_terminator(',').count());
            picture
        };
        let unbroken = picture("");
        assert_eq!(unbroken.count(|color| color == RED), 64);
        assert_eq!(picture("75,90").differences(&unbroken, 0), 0, "{setting}");
    }
}

#[test]
fn a_target_that_was_lost_before_its_backup_is_drawn_again() {
    let picture = medley().env("COPRA_LOSE_GPU", "0").start().step(3).screenshot();
    assert_eq!([10, 20, 30].map(|y| picture.at(88, y)), [[0, 90, 0]; 3]);
}

#[test]
fn a_device_that_is_lost_in_every_frame_ends_the_run() {
    let launch = Launch::scene(&scene("")).env("COPRA_LOSE_GPU", "1,2,3,4,5,6,7");
    launch.frames(20).failed_with(&["lost 5 times in a row", "render.adapter"]);
}

#[test]
fn an_adapter_that_is_not_there_is_named_with_those_that_are() {
    let with = |adapter: &str| Launch::scene(&scene("")).set(&format!("render.adapter={adapter}"));
    with("Voodoo").frames(1).failed_with(&["render.adapter", "\"Voodoo\"", "software"]);
    with("discrete").frames(1).succeeded();
}

#[test]
fn what_a_game_draws_later_finds_its_pipeline_made() {
    let later = |node: &str| {
        format!(
            "{{ visible = false, position = [50, 50], {node}, actions = [{{ type = 'sequence', \
             actions = [{{ type = 'delay', duration = 1 }}, {{ type = 'show' }}] }}] }},"
        )
    };
    let dot = "{ type = 'draw', shapes = [{ type = 'dot', center = [0, 0], radius = 9 }] }";
    let shaded = "{ type = 'sprite', image = 'red.png' }, { type = 'material', shader = 'a.wgsl' }";
    let nodes = [
        later("components = [{ type = 'particles', preset = 'fire' }]"),
        later("components = [{ type = 'sprite', image = 'red.png', blend = 'add' }]"),
        later(&format!("components = [{shaded}]")),
        later(&format!(
            "components = [{{ type = 'mask', stencil = {{ components = [{dot}] }} }}], \
             children = [{{ components = [{dot}] }}]"
        )),
    ];
    let made_late = |nodes: &str| {
        let launch = Launch::scene(&scene(nodes)).file("red.png", png(8, 8, RED));
        let launch =
            launch.file("a.wgsl", "fn fragment(in: Fragment) -> vec4f { return in.color; }");
        let launch = launch.set("render.backend=noop").set("log.level=debug");
        let log = launch.args(["--stats", "stats"]).frames(70).succeeded().stderr;
        log.lines()
            .filter(|it| it.contains("in the frame that needs it"))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    assert_eq!(made_late(&nodes.concat()), [""; 0]);
    let rare = later("components = [{ type = 'sprite', image = 'red.png', blend = 'multiply' }]");
    assert_eq!(made_late(&rare).len(), 1);
}
