//! What the plugin needs of the system's gamepads.

use std::time::Duration;

use gilrs::{Axis, Button};

#[derive(Clone)]
pub enum Change {
    Connected {
        name: String,
        vendor: u16,
        can_rumble: bool,
    },
    Button(Button, bool),
    Pressure(Button, f32),
    Axis(Axis, f32),
    /// The pull, from 0 to 1, of a left (0) or right (1) trigger that gilrs takes for an axis.
    TriggerAxis(usize, f32),
    Disconnected,
}

impl Change {
    /// A pad that gilrs has no mapping for reports its triggers as the two Z axes, from -1 at rest.
    /// On a pad with no other right stick those axes are that stick, and rest in the middle.
    pub fn of_axis(axis: Axis, value: f32, has_right_stick: bool) -> Self {
        match [Axis::LeftZ, Axis::RightZ].iter().position(|&z| z == axis) {
            Some(side) if has_right_stick => Self::TriggerAxis(side, (value + 1.0) / 2.0),
            _ => Self::Axis(axis, value),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    pub strong: u16,
    pub weak: u16,
    pub length: Duration,
}

impl Rumble {
    /// None if there would be nothing to feel.
    pub fn new(strong: f32, weak: f32, seconds: f32) -> Option<Self> {
        const LONGEST: f32 = 3600.0;
        let [strong, weak] = [strong, weak].map(|level| (level * f32::from(u16::MAX)) as u16);
        let length = Duration::try_from_secs_f32(seconds.clamp(0.0, LONGEST)).ok()?;
        ((strong, weak) != (0, 0) && !length.is_zero()).then_some(Self { strong, weak, length })
    }
}

/// Pads are known by ids from 0.
pub trait Source {
    fn next_change(&mut self) -> Option<(usize, Change)>;

    /// Replaces what a pad's motors are doing.
    fn set_motors(&mut self, id: usize, rumble: Option<Rumble>);

    /// Returns once the pads have been told all that was asked.
    fn flush(&mut self);
}
