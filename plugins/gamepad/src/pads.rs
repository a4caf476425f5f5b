//! Turns what any number of gamepads do into the input of one.

use copra::prelude::*;
use gilrs::{Axis, Button};

/// gilrs calls the bumpers triggers, and the triggers second triggers.
const KEYS: [(Button, Key); 16] = [
    (Button::South, Key::PAD_SOUTH),
    (Button::East, Key::PAD_EAST),
    (Button::West, Key::PAD_WEST),
    (Button::North, Key::PAD_NORTH),
    (Button::LeftTrigger, Key::PAD_LEFT_BUMPER),
    (Button::RightTrigger, Key::PAD_RIGHT_BUMPER),
    (Button::LeftTrigger2, Key::PAD_LEFT_TRIGGER),
    (Button::RightTrigger2, Key::PAD_RIGHT_TRIGGER),
    (Button::Select, Key::PAD_SELECT),
    (Button::Start, Key::PAD_START),
    (Button::LeftThumb, Key::PAD_LEFT_STICK),
    (Button::RightThumb, Key::PAD_RIGHT_STICK),
    (Button::DPadUp, Key::PAD_UP),
    (Button::DPadDown, Key::PAD_DOWN),
    (Button::DPadLeft, Key::PAD_LEFT),
    (Button::DPadRight, Key::PAD_RIGHT),
];

/// A trigger at rest often reads a little above 0.
const TRIGGER_DEAD_ZONE: f32 = 0.05;
/// The pulls at which a trigger's key goes down and comes up, as gilrs has them for other pads.
const TRIGGER_PRESSED: f32 = 0.75;
const TRIGGER_RELEASED: f32 = 0.65;
const TRIGGERS: [Button; 2] = [Button::LeftTrigger2, Button::RightTrigger2];

#[derive(Clone, Copy)]
pub enum Change {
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

#[derive(Clone, Copy, Default, PartialEq)]
struct Analog {
    left_stick: Vec2,
    right_stick: Vec2,
    triggers: Vec2,
}

#[derive(Clone, Copy, Default)]
struct Pad {
    held: [bool; KEYS.len()],
    analog: Analog,
    /// Which triggers are axes. Such a one may be a button too, whose pressure is only 0 or 1.
    trigger_axes: [bool; 2],
    /// Which of those axes are pulled far enough to hold their keys.
    pulled: [bool; 2],
}

impl Pad {
    fn holds(&self, index: usize) -> bool {
        let side = TRIGGERS.iter().position(|&trigger| trigger == KEYS[index].0);
        self.held[index] || side.is_some_and(|side| self.pulled[side])
    }
}

#[derive(Default)]
pub struct Pads {
    dead_zone: f32,
    /// By gilrs's id.
    pads: Vec<Pad>,
    /// What the engine was last told.
    told: Pad,
    unfocused: bool,
}

/// 0 within the dead zone, and from its edge a straight line up to 1.
fn past(dead_zone: f32, value: f32) -> f32 {
    ((value - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}

impl Pads {
    pub fn new(dead_zone: f32) -> Self {
        Self { dead_zone, ..Self::default() }
    }

    /// A gamepad speaks to every program at once; only the one with the keyboard should listen.
    pub fn set_focused(&mut self, focused: bool) {
        self.unfocused = !focused;
    }

    /// Buttons are told at once, so that a tap within one frame is not lost.
    pub fn apply(
        &mut self,
        id: usize,
        change: Change,
        tell: &mut impl FnMut(RawInput) -> Result,
    ) -> Result {
        if self.pads.len() <= id {
            self.pads.resize(id + 1, Pad::default());
        }
        let pad = &mut self.pads[id];
        match change {
            Change::Button(button, down) => {
                if let Some(index) = KEYS.iter().position(|&(known, _)| known == button) {
                    pad.held[index] = down;
                }
            }
            Change::Pressure(_, value) | Change::Axis(_, value) | Change::TriggerAxis(_, value)
                if !value.is_finite() => {}
            Change::Pressure(button, value) => {
                let side = TRIGGERS.iter().position(|&trigger| trigger == button);
                if let Some(side) = side.filter(|&side| !pad.trigger_axes[side]) {
                    pad.analog.triggers[side] = value;
                }
            }
            Change::TriggerAxis(side, pull) => {
                (pad.trigger_axes[side], pad.analog.triggers[side]) = (true, pull);
                pad.pulled[side] =
                    pull >= TRIGGER_PRESSED || pad.pulled[side] && pull > TRIGGER_RELEASED;
            }
            Change::Axis(Axis::LeftStickX, value) => pad.analog.left_stick.x = value,
            Change::Axis(Axis::LeftStickY, value) => pad.analog.left_stick.y = value,
            Change::Axis(Axis::RightStickX, value) => pad.analog.right_stick.x = value,
            Change::Axis(Axis::RightStickY, value) => pad.analog.right_stick.y = value,
            Change::Axis(..) => {}
            Change::Disconnected => *pad = Pad::default(),
        }
        self.tell_buttons(tell)
    }

    /// Tells of the sticks and triggers, if they have moved.
    pub fn end_poll(&mut self, tell: &mut impl FnMut(RawInput) -> Result) -> Result {
        self.tell_buttons(tell)?;
        let furthest = |best: Vec2, stick: Vec2| {
            let stick = stick.normalize_or_zero() * past(self.dead_zone, stick.length());
            if stick.length_squared() > best.length_squared() { stick } else { best }
        };
        let analog =
            self.heard().iter().fold(Analog::default(), |all, Pad { analog, .. }| Analog {
                left_stick: furthest(all.left_stick, analog.left_stick),
                right_stick: furthest(all.right_stick, analog.right_stick),
                triggers: all
                    .triggers
                    .max(analog.triggers.map(|pull| past(TRIGGER_DEAD_ZONE, pull))),
            });
        if std::mem::replace(&mut self.told.analog, analog) == analog {
            return Ok(());
        }
        let Analog { left_stick, right_stick, triggers } = analog;
        tell(RawInput::Pad { left_stick, right_stick, triggers })
    }

    fn heard(&self) -> &[Pad] {
        if self.unfocused { &[] } else { &self.pads }
    }

    fn tell_buttons(&mut self, tell: &mut impl FnMut(RawInput) -> Result) -> Result {
        for (index, &(_, key)) in KEYS.iter().enumerate() {
            let down = self.heard().iter().any(|pad| pad.holds(index));
            if std::mem::replace(&mut self.told.held[index], down) != down {
                tell(RawInput::Key { key, down, repeat: false })?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn poll(pads: &mut Pads, changes: &[(usize, Change)]) -> Vec<RawInput> {
        let mut told = Vec::new();
        let mut tell = |input| {
            told.push(input);
            Ok(())
        };
        changes.iter().for_each(|&(id, change)| pads.apply(id, change, &mut tell).unwrap());
        pads.end_poll(&mut tell).unwrap();
        told
    }

    fn key(key: Key, down: bool) -> RawInput {
        RawInput::Key { key, down, repeat: false }
    }

    fn left(left_stick: Vec2) -> RawInput {
        RawInput::Pad { left_stick, right_stick: Vec2::ZERO, triggers: Vec2::ZERO }
    }

    const PRESS: Change = Change::Button(Button::South, true);
    const RELEASE: Change = Change::Button(Button::South, false);
    const UP: Change = Change::Axis(Axis::LeftStickY, 1.0);

    #[test]
    fn every_pad_key_has_one_button() {
        for (key, name) in Key::NAMED.iter().filter(|(_, name)| name.starts_with("pad_")) {
            assert_eq!(KEYS.iter().filter(|(_, mapped)| mapped == key).count(), 1, "{name}");
        }
    }

    #[test]
    fn a_tap_within_a_frame_is_a_press_and_a_release() {
        let told = poll(&mut Pads::new(0.2), &[(0, PRESS), (0, RELEASE)]);
        assert_eq!(told, [key(Key::PAD_SOUTH, true), key(Key::PAD_SOUTH, false)]);
    }

    #[test]
    fn a_trigger_is_a_key_and_an_axis_and_a_bumper_only_a_key() {
        let changes = [Button::LeftTrigger, Button::RightTrigger2]
            .map(|button| [(0, Change::Button(button, true)), (0, Change::Pressure(button, 1.0))]);
        let pulled =
            RawInput::Pad { left_stick: Vec2::ZERO, right_stick: Vec2::ZERO, triggers: Vec2::Y };
        assert_eq!(
            poll(&mut Pads::new(0.2), changes.as_flattened()),
            [key(Key::PAD_LEFT_BUMPER, true), key(Key::PAD_RIGHT_TRIGGER, true), pulled]
        );
    }

    fn triggers(left: f32, right: f32) -> RawInput {
        let triggers = vec2(left, right).map(|pull| past(TRIGGER_DEAD_ZONE, pull));
        RawInput::Pad { left_stick: Vec2::ZERO, right_stick: Vec2::ZERO, triggers }
    }

    #[test]
    fn z_axes_are_triggers_whose_keys_do_not_flutter() {
        let mut pads = Pads::new(0.2);
        let mut pull = |axis, value| poll(&mut pads, &[(0, Change::of_axis(axis, value, true))]);
        assert_eq!(pull(Axis::LeftZ, -1.0), []);
        assert_eq!(pull(Axis::LeftZ, 0.0), [triggers(0.5, 0.0)]);
        let down = key(Key::PAD_RIGHT_TRIGGER, true);
        assert_eq!(pull(Axis::RightZ, 1.0), [down, triggers(0.5, 1.0)]);
        assert_eq!(pull(Axis::RightZ, 0.375), [triggers(0.5, 0.6875)]);
        let up = key(Key::PAD_RIGHT_TRIGGER, false);
        assert_eq!(pull(Axis::RightZ, -1.0), [up, triggers(0.5, 0.0)]);
    }

    #[test]
    fn a_trigger_that_is_a_z_axis_and_a_button_is_one_key_with_the_pull_of_the_axis() {
        let changes = [
            Change::of_axis(Axis::LeftZ, -0.5, true),
            Change::Button(Button::LeftTrigger2, true),
            Change::Pressure(Button::LeftTrigger2, 1.0),
        ];
        let told = poll(&mut Pads::new(0.2), &changes.map(|change| (0, change)));
        assert_eq!(told, [key(Key::PAD_LEFT_TRIGGER, true), triggers(0.25, 0.0)]);
    }

    #[test]
    fn z_axes_that_are_a_centred_stick_pull_no_trigger() {
        let centred = [Axis::LeftZ, Axis::RightZ].map(|z| (0, Change::of_axis(z, 0.0, false)));
        assert_eq!(poll(&mut Pads::new(0.2), &centred), []);
    }

    #[test]
    fn drift_and_nonsense_say_nothing() {
        let changes = [
            Change::Axis(Axis::LeftStickX, 0.14),
            Change::Axis(Axis::LeftStickY, -0.14),
            Change::Axis(Axis::RightStickX, f32::NAN),
            Change::Axis(Axis::Unknown, 1.0),
            Change::Pressure(Button::LeftTrigger2, 0.03),
            Change::Button(Button::Unknown, true),
        ];
        assert_eq!(poll(&mut Pads::new(0.2), &changes.map(|change| (0, change))), []);
    }

    #[test]
    fn the_dead_zone_is_round_and_keeps_the_direction_and_the_full_range() {
        for (lean, wanted) in
            [(vec2(0.36, -0.48), vec2(0.3, -0.4)), (Vec2::ONE, Vec2::ONE.normalize())]
        {
            let x = Change::Axis(Axis::RightStickX, lean.x);
            let y = Change::Axis(Axis::RightStickY, lean.y);
            let told = poll(&mut Pads::new(0.2), &[(0, x), (0, y)]);
            let [RawInput::Pad { right_stick, .. }] = told[..] else { panic!("{told:?}") };
            assert!(right_stick.abs_diff_eq(wanted, 1e-6), "{right_stick}");
        }
    }

    #[test]
    fn unplugging_releases_everything_and_plugging_in_starts_afresh() {
        let mut pads = Pads::new(0.2);
        let held = [key(Key::PAD_SOUTH, true), left(Vec2::Y)];
        assert_eq!(poll(&mut pads, &[(2, PRESS), (2, UP)]), held);
        assert_eq!(poll(&mut pads, &[]), []);
        let released = [key(Key::PAD_SOUTH, false), left(Vec2::ZERO)];
        assert_eq!(poll(&mut pads, &[(2, Change::Disconnected)]), released);
        assert_eq!(poll(&mut pads, &[(2, PRESS), (2, UP)]), held);
    }

    #[test]
    fn two_pads_act_as_one() {
        let mut pads = Pads::new(0.0);
        let lean = Change::Axis(Axis::LeftStickX, 0.5);
        let told = poll(&mut pads, &[(0, PRESS), (1, PRESS), (0, UP), (1, lean)]);
        assert_eq!(told, [key(Key::PAD_SOUTH, true), left(Vec2::Y)]);
        assert_eq!(poll(&mut pads, &[(0, Change::Disconnected)]), [left(vec2(0.5, 0.0))]);
        assert_eq!(poll(&mut pads, &[(1, RELEASE)]), [key(Key::PAD_SOUTH, false)]);
    }

    #[test]
    fn nothing_is_heard_without_the_focus_and_what_is_held_comes_back_with_it() {
        let mut pads = Pads::new(0.2);
        poll(&mut pads, &[(0, UP)]);
        pads.set_focused(false);
        assert_eq!(poll(&mut pads, &[(0, PRESS)]), [left(Vec2::ZERO)]);
        pads.set_focused(true);
        assert_eq!(poll(&mut pads, &[]), [key(Key::PAD_SOUTH, true), left(Vec2::Y)]);
    }
}
