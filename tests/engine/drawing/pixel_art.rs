//! Where things are drawn under `render.pixel_art`.

use std::collections::BTreeSet;

use copra_testing::{Launch, Picture, Session};

use crate::{BLACK, BLUE, RED, scene};

const GREEN: [u8; 3] = [0, 255, 0];

fn block(name: &str, [x, y, side]: [f32; 3], color: [u8; 3], more: &str) -> String {
    format!(
        "{{ name = '{name}', position = [{x}, {y}], size = [{side}, {side}], color = {color:?}, \
         {more} components = [{{ type = 'color_layer' }}] }},"
    )
}

fn started(nodes: &str, size: &str) -> Session {
    Launch::scene(&scene(nodes)).set("render.pixel_art=true").args(["--size", size]).start()
}

/// Something measured in each of 16 frames.
fn over_time<T>(game: &mut Session, measure: impl Fn(&Picture) -> T) -> Vec<T> {
    (0..16).map(|_| measure(&game.step(1).screenshot())).collect()
}

fn place(picture: &Picture, color: [u8; 3]) -> [i32; 4] {
    picture.bounds(|found| found == color).expect("it shows").map(|length| length as i32)
}

fn distinct<T: Ord>(all: Vec<T>) -> usize {
    BTreeSet::from_iter(all).len()
}

#[test]
fn still_things_step_together_however_the_world_scrolls() {
    let blocks = block("a", [30.2, 40.7, 5.0], RED, "") + &block("b", [55.5, 51.1, 6.3], BLUE, "");
    let glide = |zoom| {
        format!(
            "components = [{{ type = 'camera', center = [50, 50], zoom = {zoom} }}], actions = \
             [{{ type = 'tween', duration = 1, property = 'camera.center', to = [67, 39] }}]"
        )
    };
    let slide = "actions = [{ type = 'move_by', duration = 1, by = [-17, 11] }]".to_owned();
    for (motion, size) in [(glide(1.0), "100x100"), (glide(1.37), "201x203"), (slide, "300x300")] {
        let mut game = started(&format!("{{ {motion}, children = [{blocks}] }}"), size);
        let places = over_time(&mut game, |picture| [RED, BLUE].map(|it| place(picture, it)));
        let shape = |[a, b]: &[[i32; 4]; 2]| [b[0] - a[0], b[1] - a[1], a[2], a[3], b[2], b[3]];
        assert_eq!(distinct(places.iter().map(shape).collect()), 1, "{motion}");
        assert!(distinct(places) > 4, "{motion}");
    }
}

#[test]
fn a_followed_hero_stands_still_and_a_parallax_layer_never_steps_back() {
    let walk = "anchor = [0.5, 0.5], actions = [{ type = 'move_by', duration = 1, by = [41, 7] }],";
    let far = block("far", [60.0, 80.0, 4.0], GREEN, "");
    for children in
        [String::new(), format!("children = [{}],", block("hat", [0.0, 9.0, 3.0], BLUE, ""))]
    {
        let hero = block("hero", [50.0, 50.0, 7.0], RED, &format!("{walk} {children}"));
        let world = format!(
            "{{ components = [{{ type = 'camera', follow = 'hero' }}], children = [{hero} \
             {{ components = [{{ type = 'parallax', ratio = [0.3, 0] }}], children = [{far}] }}] }}"
        );
        let mut game = started(&world, "100x100");
        let places = over_time(&mut game, |picture| [RED, GREEN].map(|it| place(picture, it)));
        assert_eq!(distinct(places.iter().map(|[hero, _]| hero).collect()), 1, "{places:?}");
        assert!(places.is_sorted_by_key(|[_, far]| -far[0]), "{places:?}");
        assert_eq!(distinct(places.iter().map(|[_, far]| far[1]).collect()), 1, "{places:?}");
    }
}

#[test]
fn neighbours_of_fractional_sizes_open_no_gaps() {
    let drift = "actions = [{ type = 'move_by', duration = 1, by = [-13, 0] }],";
    for own_motion in ["", drift] {
        let row = (0..20).map(|i| block("", [7.4 * i as f32 - 20.0, 46.0, 7.4], RED, own_motion));
        let mut game =
            started(&format!("{{ {drift} children = [{}] }}", String::from_iter(row)), "100x100");
        let gaps = over_time(&mut game, |it| (0..100).filter(|&x| it.at(x, 50) == BLACK).count());
        assert_eq!(gaps, [0; 16]);
    }
}

#[test]
fn a_picture_between_pixels_is_put_on_them() {
    let checks = Picture::from_fn(8, 8, |x, y| [255 * ((x + y) % 2) as u8, 0, 0, 255]);
    let sprite = "components = [{ type = 'sprite', image = 'checks.png', filter = 'linear' }]";
    let nodes =
        format!("{{ position = [20.5, 20.5], {sprite} }}, {{ position = [60.3, 9.8], {sprite} }}");
    let launch = Launch::scene(&scene(&nodes)).file("checks.png", checks.to_png());
    let mut game = launch.set("render.pixel_art=true").start();
    assert_eq!(game.screenshot().count(|color| color == RED), 64);
    assert_eq!(game.step(2).count("uploaded_bytes"), 0.0);
}
