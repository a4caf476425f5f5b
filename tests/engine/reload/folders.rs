//! Files and folders that come, go and move.

use std::fs;

use copra_testing::{Session, json};

use super::{Edit, watching};
use crate::{RED, eventually, png, scene};

fn sprite(image: &str) -> String {
    format!("{{ name = 'a', components = [{{ type = 'sprite', image = '{image}' }}] }}")
}

#[track_caller]
fn wait_for_side(game: &mut Session, side: f64) {
    eventually("the new image", || (game.get("a", "size") == json!([side, side])).then_some(()));
}

#[test]
fn a_folder_that_is_swapped_or_made_anew_is_still_watched() {
    let launch = watching(&sprite("art/ships/a.png")).file("art/ships/a.png", png(4, 4, RED));
    let mut game = launch.file("next/ships/a.png", png(20, 20, RED)).start();
    let [art, old, next] = ["art", "old", "next"].map(|name| game.folder().join(name));
    fs::rename(&art, old).and_then(|()| fs::rename(next, &art)).unwrap();
    wait_for_side(&mut game, 20.0);

    fs::remove_dir_all(&art).and_then(|()| fs::create_dir_all(art.join("ships"))).unwrap();
    for side in [30, 40] {
        fs::write(art.join("ships/a.png"), png(side, side, RED)).unwrap();
        wait_for_side(&mut game, side.into());
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_to_wherever_it_leads_now() {
    let launch = watching(&sprite("one/a.png")).file("one/a.png", png(4, 4, RED));
    let mut game = launch.file("two/a.png", png(20, 20, RED)).start();
    let folder = game.folder().to_owned();
    let link = |to: &str| {
        std::os::unix::fs::symlink(to, folder.join("link")).unwrap();
        fs::rename(folder.join("link"), folder.join("art")).unwrap();
    };
    link("one");
    game.save("scene.toml", scene(&sprite("art/a.png")));
    game.step(1);
    link("two");
    wait_for_side(&mut game, 20.0);
    fs::write(folder.join("two/a.png"), png(30, 30, RED)).unwrap();
    wait_for_side(&mut game, 30.0);
}

#[test]
fn a_missing_file_is_taken_when_it_comes_in_a_folder_that_nothing_was_read_from() {
    let mut game = watching(&sprite("a.png")).file("a.png", png(4, 4, RED)).start();
    fs::create_dir(game.folder().join("art")).unwrap();
    game.save_bad("scene.toml", scene(&sprite("art/b.png")));
    fs::write(game.folder().join("art/b.png"), png(8, 8, RED)).unwrap();
    wait_for_side(&mut game, 8.0);
    assert!(!game.shows_a_notice());
}

#[test]
fn a_file_that_is_gone_is_missed_only_while_it_is_used() {
    let mut game = watching(&sprite("a.png")).file("a.png", png(4, 4, RED)).start();
    fs::rename(game.folder().join("a.png"), game.folder().join("b.png")).unwrap();
    eventually("the notice", || game.shows_a_notice().then_some(()));
    game.save("scene.toml", scene(&sprite("b.png")));
    assert!(!game.shows_a_notice());
}
