//! The gallery, through a running engine. Points are scene units from the lower left.

mod effects;
mod input;
mod interface;
mod maps;
mod menu;
mod pictures;
mod text;

use copra_testing::{Launch, Picture, Session};

type Color = [u8; 3];

const PANEL: Color = [0x1c, 0x20, 0x36];
/// The lower left corners of the six panels that most scenes have, as they are read.
const PANELS: [[u32; 2]; 6] = [[20, 268], [332, 268], [644, 268], [20, 36], [332, 36], [644, 36]];

fn launch(scene: &str) -> Launch {
    Launch::run("gallery").set(&format!("gallery.scene=\"{scene}\""))
}

fn open(scene: &str) -> Session {
    launch(scene).start()
}

/// The picture after so many more frames, with no error and no warning about the gallery's files.
#[track_caller]
fn after(game: &mut Session, frames: u32) -> Picture {
    let picture = game.step(frames).screenshot();
    let log = game.log();
    assert!(!log.contains("gallery") && !log.contains("error"), "{log}");
    picture
}

fn crop(picture: &Picture, [left, bottom, width, height]: [u32; 4]) -> Picture {
    Picture::from_fn(width, height, |x, y| {
        let [r, g, b] = picture.at(left + x, bottom + height - 1 - y);
        [r, g, b, 255]
    })
}

fn panel(picture: &Picture, index: usize) -> Picture {
    let [left, bottom] = PANELS[index];
    crop(picture, [left, bottom, 296, 196])
}

fn is_near(a: Color, b: Color) -> bool {
    (0..3).all(|i| a[i].abs_diff(b[i]) <= 12)
}

fn brightness(color: Color) -> u32 {
    color.map(u32::from).iter().sum::<u32>() / 3
}

/// How many pixels show something other than the panel beneath.
fn ink(picture: &Picture) -> usize {
    picture.count(|color| !is_near(color, PANEL))
}

/// Holds the mouse button down at a point for a frame.
fn drag_to(game: &mut Session, point: [f64; 2]) {
    game.mouse(point).key("mouse_left", true).step(1);
}

fn click_on<'a>(game: &'a mut Session, node: &str) -> &'a mut Session {
    let middle = game.center(node);
    game.click(middle)
}
