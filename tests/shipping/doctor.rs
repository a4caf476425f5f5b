//! `copra doctor`, on machines with one thing wrong at a time.
#![cfg(target_os = "linux")]

use copra_testing::{Finished, Launch, Xvfb};

use crate::assert_has;

fn doctor(alsa_config: &str) -> Launch {
    let launch = Launch::command(["doctor"]).file("alsa.conf", alsa_config);
    let config = launch.folder().join("alsa.conf");
    launch.env("ALSA_CONFIG_PATH", config).env("DISPLAY", "").env("WAYLAND_DISPLAY", "")
}

#[track_caller]
fn assert_line(report: &Finished, start: &str, fragment: &str) {
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let found =
        report.stdout.lines().any(|it| words(it).starts_with(start) && it.contains(fragment));
    assert!(found, "no {start:?} with {fragment:?} in:\n{}{}", report.stdout, report.stderr);
}

#[test]
fn a_whole_machine_is_ok() {
    let screen = Xvfb::start();
    let report = doctor("pcm.default { type null }").screen(&screen).finish().succeeded();
    assert!(report.stdout.lines().all(|line| line.starts_with("ok ")), "{}", report.stdout);
    assert_has(&report.stdout, &["vulkan", "the device plays", "physics-rapier", "cargo 1."]);
}

#[test]
fn what_a_game_can_do_without_is_a_warning() {
    let report =
        doctor("").env("CARGO", "no-such-cargo").file("data", "a file").finish().succeeded();
    assert_line(&report, "warning sound", "no sound device");
    assert_line(&report, "warning display", "--headless");
    assert_line(&report, "warning cargo", "rustup.rs");
    assert_line(&report, "warning saved data", "nothing can be written");
    let report = doctor("").set("plugins.disable=['audio']").finish().succeeded();
    assert_line(&report, "warning sound", "no plugin plays sound");
}

#[test]
fn what_stops_a_game_is_a_problem_and_the_rest_is_still_tried() {
    let launch =
        doctor("").env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json");
    let launch = launch.env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json");
    let report = launch.file("more/libcut.so", "\x7fELF").args(["--plugins", "more"]).finish();
    report.failed_with(&[]);
    assert_line(&report, "PROBLEM GPU", "install a Vulkan or OpenGL driver");
    assert_line(&report, "PROBLEM plugins", "libcut.so");
    assert_line(&report, "ok cargo", "cargo");
    assert_line(&doctor("").set("window.titel=a").finish(), "PROBLEM config", "\"title\"");
}
