//! `render.msaa`.

use copra_testing::{Launch, Picture, assert_near};

use crate::{BLACK, RED, png, scene};

const TURNED: &str = "position = [50, 50], anchor = [0.5, 0.5], size = [40, 40], rotation = 20";
const FILL: &str = "{ position = [-50, -50], size = [200, 200], color = [255, 0, 0], \
    components = [{ type = 'color_layer' }] }";

fn picture(nodes: &str, samples: u8) -> Picture {
    let disc = |x: u32, y: u32| (x as f32 - 49.5).hypot(y as f32 - 49.5) < 40.0;
    let disc = Picture::from_fn(100, 100, |x, y| [255, 255, 255, 255 * u8::from(disc(x, y))]);
    let launch = Launch::scene(&scene(nodes)).file("red.png", png(8, 8, RED));
    let launch = launch.file("disc.png", disc.to_png()).set(&format!("render.msaa={samples}"));
    launch.start().step(3).screenshot()
}

fn partly_red(picture: &Picture) -> usize {
    picture.count(|color| color != RED && color != BLACK)
}

#[test]
fn turned_sprites_and_masks_of_every_kind_are_smoothed_and_keep_their_area() {
    let sprite = format!("{{ {TURNED}, components = [{{ type = 'sprite', image = 'red.png' }}] }}");
    let masked = |stencil: &str, keys: &str| {
        format!("{{ {keys}, children = [{FILL}], components = [{{ type = 'mask', {stencil} }}] }}")
    };
    let dot = "{ type = 'draw', shapes = [{ type = 'dot', center = [0, 0], radius = 22.6 }] }";
    let disc = "{ type = 'sprite', image = 'disc.png' }";
    let soft =
        format!("alpha_threshold = 0.5, stencil = {{ scale = 0.565, components = [{disc}] }}");
    let in_target = format!(
        "{{ children = [{sprite}], components = [{{ type = 'render_target', image = 'it' }}] }},
         {{ position = [50, 50], components = [{{ type = 'sprite', image = 'it' }}] }}"
    );
    for nodes in [
        masked("", TURNED),
        masked(&format!("stencil = {{ components = [{dot}] }}"), "position = [50, 50]"),
        masked(&soft, "position = [50, 50]"),
        in_target,
        sprite,
    ] {
        let [hard, smooth] = [0, 4].map(|samples| picture(&nodes, samples));
        assert!(partly_red(&hard) == 0 && partly_red(&smooth) > 60, "{nodes}");
        for picture in [hard, smooth] {
            let reds = (0..10_000).map(|it| f64::from(picture.at(it % 100, it / 100)[0]) / 255.0);
            assert_near(reds.sum::<f64>(), 1600, 25.0);
        }
    }
}

#[test]
fn any_count_smooths_and_shapes_that_share_an_edge_have_no_seam() {
    let half = |corner: &str| {
        format!(
            "{{ type = 'polygon', color = [255, 0, 0], points = [[10, 15], [90, 80], {corner}] }}"
        )
    };
    let shapes = ["[85, 10]", "[15, 90]"].map(half).join(", ");
    for samples in [2, 3, 200] {
        let nodes = format!("{{ components = [{{ type = 'draw', shapes = [{shapes}] }}] }}");
        let picture = picture(&nodes, samples);
        assert!(partly_red(&picture) > 60);
        assert!((20..70).all(|x| (20..70).all(|y| picture.at(x, y) == RED)));
    }
}

#[test]
fn a_target_that_accumulates_keeps_its_picture() {
    let nodes = "{ components = [{ type = 'render_target', image = 'it', mode = 'accumulate' }], children = [
            { size = [5, 5], color = [255, 0, 0], components = [{ type = 'color_layer' }], \
              actions = [{ type = 'move_by', duration = 0.05, by = [30, 60] }] }] },
        { position = [50, 50], components = [{ type = 'sprite', image = 'it' }] }";
    let smooth = picture(nodes, 4);
    assert_eq!(smooth.count(|color| color == RED), 4 * 25);
    assert_eq!(smooth.differences(&picture(nodes, 0), 0), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_window_is_smoothed_too() {
    let screen = copra_testing::Xvfb::start();
    let square =
        format!("{{ {TURNED}, color = [255, 0, 0], components = [{{ type = 'color_layer' }}] }}");
    std::fs::write(screen.folder().join("a.toml"), scene(&square)).unwrap();
    let mut copra = screen.command(copra_testing::copra_binary());
    copra.args(["run", "a.toml", "--set", "render.msaa=4", "--set", "window.frame_rate=10"]);
    let _game = copra_testing::Process(copra.current_dir(screen.folder()).spawn().unwrap());
    crate::eventually("smooth edges", || (partly_red(&screen.grab(100, 100)) > 60).then_some(()));
}
