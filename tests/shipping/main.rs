//! The commands that make and examine projects, and the projects that they make, built outside the
//! workspace. `scripts/test-install` tests the installations themselves.

mod check;
mod doctor;
mod editor;
#[cfg(target_os = "linux")]
mod install;
mod new;
#[cfg(target_os = "linux")]
mod play;
mod project;
mod schema;
mod scripts;
mod templates;
mod watch;
mod web;

/// Has rustfmt and clippy see the code that is otherwise only copied.
#[cfg(clippy)]
#[path = "."]
mod linted {
    #[path = "../../host/templates/component/src/lib.rs"]
    mod component;
    #[path = "../../host/templates/component/tests/demo.rs"]
    mod component_tests;
    #[path = "../../host/templates/rust/src/lib.rs"]
    mod game;
    #[path = "../../host/templates/rust/tests/play.rs"]
    mod game_tests;
    #[path = "../../host/templates/loader/src/lib.rs"]
    mod loader;
    #[path = "../../host/templates/loader/tests/demo.rs"]
    mod loader_tests;
    #[path = "../../host/templates/physics/src/lib.rs"]
    mod physics;
    #[path = "../../host/templates/physics/tests/demo.rs"]
    mod physics_tests;
}

use std::path::Path;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is in the workspace")
}

#[track_caller]
fn assert_has(text: &str, fragments: &[&str]) {
    for fragment in fragments {
        assert!(text.contains(fragment), "no {fragment:?} in:\n{text}");
    }
}
