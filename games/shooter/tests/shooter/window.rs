//! The game in a real window, with real keys.

use std::fs::{self, File};
use std::ops::Range;
use std::thread::sleep;
use std::time::{Duration, Instant};

use copra_testing::{Launch, Picture, Process, Xvfb, copra_binary};

/// Far longer than any step needs, so that a busy machine makes the test slow rather than wrong.
const PATIENCE: Duration = Duration::from_secs(90);
const LOG: &str = "copra.log";

/// Starts the game, with no sound device and no saved data.
fn start_game(x: &Xvfb) -> Process {
    let game = x
        .command(copra_binary())
        .args(["run", "shooter", "--record", "run.jsonl"])
        .current_dir(x.folder())
        .env("XDG_DATA_HOME", x.folder())
        .env("ALSA_CONFIG_PATH", "/dev/null")
        .stderr(File::create(x.folder().join(LOG)).expect("a writable folder"))
        .spawn();
    Process(game.expect("copra can be started"))
}

#[track_caller]
fn wait_for(x: &Xvfb, game: &mut Process, what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        if start.elapsed() > PATIENCE || !matches!(game.0.try_wait(), Ok(None)) {
            let screen = format!("{}/shooter-window.png", env!("CARGO_TARGET_TMPDIR"));
            x.grab(1000, 800).save(&screen);
            let log = fs::read_to_string(x.folder().join(LOG)).unwrap_or_default();
            panic!("waited in vain for {what}; the screen is in {screen}; the log:\n{log}");
        }
        sleep(Duration::from_millis(100));
    }
}

/// The x of each pixel in these rows, counted from the bottom, whose colour passes a test.
fn matching(picture: &Picture, rows: Range<u32>, test: impl Fn([u8; 3]) -> bool) -> Vec<u32> {
    let points = (0..picture.size()[0]).flat_map(|x| rows.clone().map(move |y| (x, y)));
    points.filter(|&(x, y)| test(picture.at(x, y))).map(|(x, _)| x).collect()
}

fn shows_title(picture: &Picture) -> bool {
    let gold = |[r, g, b]: [u8; 3]| r > 200 && (90..200).contains(&g) && b < 110;
    let letters = matching(picture, 560..610, gold);
    letters.len() > 1500 && letters[0] < 120 && letters[letters.len() - 1] > 420
}

/// Whether the ship is within `columns`. It is known by its white and orange wings, in the rows
/// where it starts.
fn shows_ship(picture: &Picture, scale: f32, columns: Range<u32>) -> bool {
    let white = |[r, g, b]: [u8; 3]| r > 150 && g > r && b > r;
    let orange = |[r, g, b]: [u8; 3]| r > 170 && (70..150).contains(&g) && b < 70;
    [white, orange].into_iter().all(|color| {
        let found = matching(picture, (85.0 * scale) as u32..(125.0 * scale) as u32, color);
        let middle = found.iter().sum::<u32>().checked_div(found.len() as u32).unwrap_or(0);
        found.len() as f32 > 80.0 * scale * scale && columns.contains(&middle)
    })
}

/// Whether the picture fills the height of these columns, with a bar of one colour on each side.
fn shows_bars(picture: &Picture, columns: Range<u32>) -> bool {
    let ([width, height], bar) = (picture.size(), picture.at(0, 0));
    let drawn = picture.bounds(|color| color != bar);
    bar != [255; 3]
        && width > columns.end
        && drawn == Some([columns.start, 0, columns.len() as u32, height])
}

#[test]
fn keys_move_the_ship_and_a_resized_window_refits_the_picture() {
    let x = &Xvfb::start();
    let game = &mut start_game(x);
    let search = || x.try_xdotool(&["search", "--onlyvisible", "--name", "Copra Squadron"]);
    wait_for(x, game, "a window", || search().is_some());
    let window = &search().expect("the window");
    x.xdotool(&["mousemove", "999", "799", "windowmove", window, "0", "0", "windowfocus", window]);
    wait_for(x, game, "the title", || shows_title(&x.grab(540, 720)));

    // A transition holds input back, so one press may not do.
    wait_for(x, game, "the game to start", || {
        x.xdotool(&["key", "Return"]);
        let picture = x.grab(540, 720);
        !shows_title(&picture) && shows_ship(&picture, 1.0, 240..300)
    });
    let fly = |game: &mut Process, key, columns: Range<u32>| {
        x.xdotool(&["keydown", key]);
        let arrived = || shows_ship(&x.grab(540, 720), 1.0, columns.clone());
        wait_for(x, game, &format!("the ship to fly {key}"), arrived);
    };
    fly(game, "Left", 0..60);
    x.xdotool(&["keyup", "Left"]);
    fly(game, "Right", 480..540);

    // Two thirds of the height: 360 across, in the middle of 900.
    x.xdotool(&["windowsize", window, "900", "480"]);
    wait_for(x, game, "the picture to be refitted", || {
        let picture = x.grab(900, 480);
        shows_bars(&picture, 270..630) && shows_ship(&picture, 2.0 / 3.0, 590..630)
    });

    // The clock set the steps, workers finished the loads, and the run does not end by itself.
    game.0.kill().and_then(|()| game.0.wait()).expect("it was running");
    let replay =
        || Launch::command(["run", "shooter", "--replay"]).arg(x.folder().join("run.jsonl"));
    let ended = replay().args(["--headless", "--screenshot", "end.png"]).finish().succeeded();
    assert!(shows_ship(&Picture::open(ended.folder.path().join("end.png")), 2.0 / 3.0, 590..630));
    let in_window = replay().screen(x).env("ALSA_CONFIG_PATH", "/dev/null");
    in_window.finish().succeeded();
}
