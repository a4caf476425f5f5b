//! The mapping and the motors, with a fake in place of the system's pads.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use gilrs::Axis::{LeftZ, RightZ};

use super::*;
use crate::gilrs_source::{BUTTONS, axis_change};

type Motors = BTreeMap<usize, Rumble>;

#[derive(Default)]
struct Fake {
    changes: VecDeque<(usize, Change)>,
    running: Motors,
    /// What was running at the last flush.
    flushed: Rc<RefCell<Option<Motors>>>,
}

impl Source for Fake {
    fn next_change(&mut self) -> Option<(usize, Change)> {
        self.changes.pop_front()
    }

    fn set_motors(&mut self, id: usize, rumble: Option<Rumble>) {
        self.running.remove(&id);
        self.running.extend(rumble.map(|rumble| (id, rumble)));
    }

    fn flush(&mut self) {
        self.flushed.replace(Some(self.running.clone()));
    }
}

fn poll(pads: &mut Pads<Fake>, changes: &[(usize, Change)]) -> Vec<RawInput> {
    pads.source.changes.extend(changes.iter().cloned());
    let mut told = Vec::new();
    let mut tell = |input| {
        told.push(input);
        Ok(())
    };
    pads.poll(&mut tell).unwrap();
    told
}

fn connect() -> Change {
    Change::Connected { name: "Pad".to_owned(), vendor: 7, can_rumble: true }
}

fn added(pad: u8) -> RawInput {
    RawInput::PadAdded { pad, name: "Pad".to_owned(), vendor: 7, can_rumble: true }
}

fn one_pad() -> Pads<Fake> {
    let mut pads = Pads::new(Fake::default(), 0.2);
    // Some systems announce a pad that was there from the start, as the plugin does too.
    assert_eq!(poll(&mut pads, &[(0, connect()), (0, connect())]), [added(1)]);
    pads
}

fn key(key: Key, down: bool) -> RawInput {
    RawInput::PadKey { pad: 1, key, down }
}

fn left(pad: u8, left_stick: Vec2) -> RawInput {
    RawInput::PadAxes { pad, left_stick, right_stick: Vec2::ZERO, triggers: Vec2::ZERO }
}

const PRESS: Change = Change::Button(Key::PAD_SOUTH, true);
const RELEASE: Change = Change::Button(Key::PAD_SOUTH, false);
const UP: Change = Change::Axis(Axis::LeftStickY, 1.0);

#[test]
fn every_pad_key_has_one_button() {
    for (key, name) in Key::NAMED.iter().filter(|(_, name)| name.starts_with("pad_")) {
        assert_eq!(BUTTONS.iter().filter(|(_, mapped)| mapped == key).count(), 1, "{name}");
        assert!(KEYS.contains(key), "{name}");
    }
}

#[test]
fn a_tap_within_a_frame_is_a_press_and_a_release() {
    let told = poll(&mut one_pad(), &[(0, PRESS), (0, RELEASE)]);
    assert_eq!(told, [key(Key::PAD_SOUTH, true), key(Key::PAD_SOUTH, false)]);
}

#[test]
fn a_trigger_is_a_key_and_an_axis_and_a_bumper_only_a_key() {
    let changes = [Key::PAD_LEFT_BUMPER, Key::PAD_RIGHT_TRIGGER]
        .map(|button| [(0, Change::Button(button, true)), (0, Change::Pressure(button, 1.0))]);
    let pulled = RawInput::PadAxes {
        pad: 1,
        left_stick: Vec2::ZERO,
        right_stick: Vec2::ZERO,
        triggers: Vec2::Y,
    };
    assert_eq!(
        poll(&mut one_pad(), changes.as_flattened()),
        [key(Key::PAD_LEFT_BUMPER, true), key(Key::PAD_RIGHT_TRIGGER, true), pulled]
    );
}

fn triggers(left: f32, right: f32) -> RawInput {
    let triggers = vec2(left, right).map(|pull| past(TRIGGER_DEAD_ZONE, pull));
    RawInput::PadAxes { pad: 1, left_stick: Vec2::ZERO, right_stick: Vec2::ZERO, triggers }
}

#[test]
fn z_axes_are_triggers_whose_keys_do_not_flutter() {
    let mut pads = one_pad();
    let mut pull = |axis, value| poll(&mut pads, &[(0, axis_change(axis, value, true).unwrap())]);
    assert_eq!(pull(LeftZ, -1.0), []);
    assert_eq!(pull(LeftZ, 0.0), [triggers(0.5, 0.0)]);
    let down = key(Key::PAD_RIGHT_TRIGGER, true);
    assert_eq!(pull(RightZ, 1.0), [down, triggers(0.5, 1.0)]);
    assert_eq!(pull(RightZ, 0.375), [triggers(0.5, 0.6875)]);
    let up = key(Key::PAD_RIGHT_TRIGGER, false);
    assert_eq!(pull(RightZ, -1.0), [up, triggers(0.5, 0.0)]);
}

#[test]
fn a_trigger_that_is_a_z_axis_and_a_button_is_one_key_with_the_pull_of_the_axis() {
    let changes = [
        axis_change(LeftZ, -0.5, true).unwrap(),
        Change::Button(Key::PAD_LEFT_TRIGGER, true),
        Change::Pressure(Key::PAD_LEFT_TRIGGER, 1.0),
    ];
    let told = poll(&mut one_pad(), &changes.map(|change| (0, change)));
    assert_eq!(told, [key(Key::PAD_LEFT_TRIGGER, true), triggers(0.25, 0.0)]);
}

#[test]
fn z_axes_that_are_a_centred_stick_pull_no_trigger() {
    assert!([LeftZ, RightZ].iter().all(|&z| axis_change(z, 0.0, false).is_none()));
}

#[test]
fn drift_and_nonsense_say_nothing() {
    let changes = [
        Change::Axis(Axis::LeftStickX, 0.14),
        Change::Axis(Axis::LeftStickY, -0.14),
        Change::Axis(Axis::RightStickX, f32::NAN),
        Change::Pressure(Key::PAD_LEFT_TRIGGER, 0.03),
        Change::Button(Key::SPACE, true),
    ];
    assert_eq!(poll(&mut one_pad(), &changes.map(|change| (0, change))), []);
}

#[test]
fn the_dead_zone_is_round_and_keeps_the_direction_and_the_full_range() {
    for (lean, wanted) in [(vec2(0.36, -0.48), vec2(0.3, -0.4)), (Vec2::ONE, Vec2::ONE.normalize())]
    {
        let x = Change::Axis(Axis::RightStickX, lean.x);
        let y = Change::Axis(Axis::RightStickY, lean.y);
        let told = poll(&mut one_pad(), &[(0, x), (0, y)]);
        let [RawInput::PadAxes { right_stick, .. }] = told[..] else { panic!("{told:?}") };
        assert!(right_stick.abs_diff_eq(wanted, 1e-6), "{right_stick}");
    }
}

#[test]
fn a_pad_that_is_plugged_in_again_starts_afresh() {
    let mut pads = one_pad();
    let held = [key(Key::PAD_SOUTH, true), left(1, Vec2::Y)];
    assert_eq!(poll(&mut pads, &[(0, PRESS), (0, UP)]), held);
    assert_eq!(poll(&mut pads, &[]), []);
    let removed = [RawInput::PadRemoved { pad: 1 }];
    assert_eq!(poll(&mut pads, &[(0, Change::Disconnected), (0, PRESS)]), removed);
    assert_eq!(poll(&mut pads, &[(0, connect())]), [added(1)]);
    assert_eq!(poll(&mut pads, &[(0, PRESS), (0, UP)]), held);
}

#[test]
fn each_pad_is_told_under_its_own_number() {
    let told = poll(&mut one_pad(), &[(2, connect()), (0, PRESS), (2, PRESS), (2, UP)]);
    let third = RawInput::PadKey { pad: 3, key: Key::PAD_SOUTH, down: true };
    assert_eq!(told, [added(3), key(Key::PAD_SOUTH, true), third, left(3, Vec2::Y)]);
}

#[test]
fn nothing_is_heard_without_the_focus_and_what_is_held_comes_back_with_it() {
    let mut pads = one_pad();
    poll(&mut pads, &[(0, UP)]);
    pads.set_focused(false);
    assert_eq!(poll(&mut pads, &[(0, PRESS), (1, connect())]), [added(2), left(1, Vec2::ZERO)]);
    pads.set_focused(true);
    assert_eq!(poll(&mut pads, &[]), [key(Key::PAD_SOUTH, true), left(1, Vec2::Y)]);
}

#[test]
fn motors_stop_with_the_focus_the_pad_and_the_run() {
    let (mut pads, rumble) = (one_pad(), Rumble::new(1.0, 0.0, 2.0));
    let running = Rumble { strong: u16::MAX, weak: 0, length: Duration::from_secs(2) };
    poll(&mut pads, &[(1, connect())]);
    [0, 2, 3].into_iter().for_each(|number| pads.set_motors(number, rumble));
    assert_eq!(pads.source.running, [(1, running)].into());
    poll(&mut pads, &[(1, Change::Disconnected)]);
    assert!(pads.source.running.is_empty());

    pads.set_motors(1, rumble);
    pads.set_focused(false);
    pads.set_motors(1, rumble);
    assert!(pads.source.running.is_empty());

    pads.set_focused(true);
    pads.set_motors(1, rumble);
    assert_eq!(pads.source.running, [(0, running)].into());
    let flushed = pads.source.flushed.clone();
    pads.close();
    assert_eq!(flushed.take(), Some(Motors::new()));
}

#[test]
fn a_rumble_that_could_not_be_felt_is_none() {
    for [strong, seconds] in [[0.0, 1.0], [f32::NAN, 1.0], [1.0, 0.0], [1.0, -1.0], [1.0, f32::NAN]]
    {
        assert_eq!(Rumble::new(strong, 0.0, seconds), None, "{strong} for {seconds}");
    }
}
