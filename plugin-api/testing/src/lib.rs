//! Drives a real `copra` process from `cargo test`: step frames, send input, read nodes, look at
//! pixels. As test code should, it panics with the engine's own message when something fails.
//!
//! ```no_run
//! use copra_testing::Launch;
//!
//! let mut game = Launch::scene(r#"
//!     format = 1
//!     [[nodes]]
//!     name = "hero"
//!     actions = [{ type = "move_by", duration = 1, by = [60, 0] }]
//! "#).start();
//! game.step(30);
//! assert_eq!(game.position("hero"), [30.0, 0.0]);
//! ```

#![deny(missing_docs)]

mod finished;
mod launch;
mod locate;
mod pads;
mod picture;
mod session;
mod stored;
mod window;
mod xvfb;

pub use finished::Finished;
pub use launch::Launch;
pub use locate::{copra_binary, example_library};
pub use picture::Picture;
pub use serde_json::{Value, json};
pub use session::Session;
pub use xvfb::{Process, Xvfb};

/// Panics unless two numbers differ by at most `tolerance`.
#[track_caller]
pub fn assert_near(got: impl Into<f64>, wanted: impl Into<f64>, tolerance: f64) {
    let (got, wanted) = (got.into(), wanted.into());
    assert!((got - wanted).abs() <= tolerance, "got {got}, wanted {wanted} within {tolerance}");
}
