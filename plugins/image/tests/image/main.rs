//! Images, loaded by a real engine.

mod formats;
mod orientation;
mod pvr;
mod sampling;

use std::fmt::Write;

use copra_testing::{Finished, Launch, Picture};

/// What the images are shown over, so that a wrong alpha shows.
const BACKGROUND: [u8; 3] = [0, 0, 100];

/// Shows images of 2 by 2 pixels side by side at their own size.
fn show(files: &[(impl AsRef<str>, Vec<u8>)]) -> Launch {
    let mut scene = format!("format = 1\ndesign_size = [64, 2]\nbackground = {BACKGROUND:?}\n");
    for (index, (name, _)) in files.iter().enumerate() {
        let (x, name) = (2 * index + 1, name.as_ref());
        let sprite = format!(r#"{{ type = "sprite", image = "{name}" }}"#);
        writeln!(scene, "[[nodes]]\nposition = [{x}, 1]\ncomponents = [{sprite}]").unwrap();
    }
    files.iter().fold(Launch::scene(&scene), |run, (name, bytes)| run.file(name.as_ref(), bytes))
}

/// Checks the pixels of one of the images of [`show`], in reading order.
#[track_caller]
fn assert_shown(picture: &Picture, index: usize, wanted: [[u8; 3]; 4]) {
    for (pixel, wanted) in (0..).zip(wanted) {
        picture.assert_at(2 * index as u32 + pixel % 2, 1 - pixel / 2, wanted);
    }
}

fn inspect(name: &str, bytes: &[u8]) -> Finished {
    Launch::command(["inspect", name, "--json"]).file(name, bytes).finish()
}
