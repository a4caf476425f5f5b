//! The run as a whole: time, chance, the screen and the config.

use abi_stable::StableAbi;

use crate::{Area, Encoded, Host, Interface, Outcome, RStr, RVec};

/// The clock, in seconds. It stands still within a frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, StableAbi)]
pub struct Time {
    /// The frame's number. Frame 0 lasts no time.
    pub frame: u64,
    /// The sum of every `delta` so far.
    pub elapsed: f64,
    /// This frame's step: scaled, and 0 while the director is paused. In a fixed step, that step.
    pub delta: f64,
    /// This frame's step, whatever the time scale and pause.
    pub unscaled_delta: f64,
    /// The length of a fixed step.
    pub fixed_delta: f64,
    /// How far this frame lies between the last fixed step and the next, from 0 to 1.
    pub fixed_fraction: f64,
}

/// How the scene lies on the screen.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, StableAbi)]
pub struct Screen {
    /// The size that the scene was made for.
    pub design_size: [f32; 2],
    /// The part of the scene that shows, under the resolution policy.
    pub visible: Area,
    /// The framebuffer's size in pixels.
    pub pixels: [u32; 2],
    /// Pixels for each design unit, across and up.
    pub scale: [f32; 2],
}

/// `copra.app/1`, from the host.
#[repr(C)]
#[derive(StableAbi)]
pub struct App {
    /// Reads the clock.
    pub time: extern "C" fn(host: Host) -> Time,
    /// Sets how many fixed steps make a second. The default is 60.
    pub set_fixed_rate: extern "C" fn(host: Host, rate: f64) -> Outcome,
    /// The next 64 bits of the calling plugin's own seeded stream.
    pub random: extern "C" fn(host: Host) -> u64,
    /// Says how the scene lies on the screen.
    pub screen: extern "C" fn(host: Host) -> Screen,
    /// Writes a `RunInfo` record. Also inside a loader's `finish`.
    pub run_info: extern "C" fn(host: Host, out: &mut RVec<u8>),
    /// Writes the calling plugin's table of the config. Also inside a loader's `finish`.
    pub config: extern "C" fn(host: Host, out: &mut RVec<u8>),
    /// Writes a list of the names under which the interface `id` is provided.
    pub providers: extern "C" fn(host: Host, id: RStr<'_>, out: &mut RVec<u8>),
    /// Changes a key of the config's `window` table while running, such as `fullscreen`.
    pub set_window: extern "C" fn(host: Host, key: RStr<'_>, value: Encoded<'_>) -> Outcome,
    /// Reports a number under a name, for tests and tools: live voices, cached glyphs.
    pub set_counter: extern "C" fn(host: Host, name: RStr<'_>, value: f64),
    /// In a replay that covers it, writes the `Outside` record that `record` was given under
    /// `name` at this point, or nil if it was given none, and says true. Otherwise the caller must
    /// ask the world itself, and then call `record`.
    pub replay: extern "C" fn(host: Host, name: RStr<'_>, out: &mut RVec<u8>) -> bool,
    /// Notes what came from outside the run, for a recording: an `Outside` record, or nil.
    pub record: extern "C" fn(host: Host, name: RStr<'_>, outside: Encoded<'_>),
    /// Ends the run after this frame.
    pub quit: extern "C" fn(host: Host),
}

impl Interface for App {
    const ID: &'static str = "copra.app/1";
}
