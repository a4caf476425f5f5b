//! What is held on one device.

use copra::prelude::*;
use copra_input::{Binding, Direction};

/// How far a stick or a trigger must go to count as chosen by the player.
const CHOSEN: f32 = 0.6;
/// Within this it counts as let go.
const AT_REST: f32 = 0.1;
const TRIGGERS: [Key; 2] = [Key::PAD_LEFT_TRIGGER, Key::PAD_RIGHT_TRIGGER];

#[derive(Clone, Copy, Default)]
pub struct Axes {
    pub left_stick: Vec2,
    pub right_stick: Vec2,
    pub triggers: Vec2,
}

impl Axes {
    fn bindings() -> impl Iterator<Item = Binding> {
        let sticks = [Binding::LeftStick, Binding::RightStick].map(|it| Direction::ALL.map(it));
        sticks.into_iter().flatten().chain(TRIGGERS.map(Binding::Key))
    }

    fn reading(&self, binding: Binding) -> f32 {
        let reading = match binding {
            Binding::LeftStick(way) => self.left_stick.dot(way.vector()),
            Binding::RightStick(way) => self.right_stick.dot(way.vector()),
            Binding::Key(Key::PAD_LEFT_TRIGGER) => self.triggers.x,
            Binding::Key(Key::PAD_RIGHT_TRIGGER) => self.triggers.y,
            _ => 0.0,
        };
        if reading > 0.0 { reading.min(1.0) } else { 0.0 }
    }
}

#[derive(Default)]
pub struct Controls {
    held: Vec<Key>,
    axes: Axes,
    /// What was held when a capture ended. The game gets none of it until it has been let go.
    muted: Vec<Binding>,
}

impl Controls {
    fn reading(&self, binding: Binding) -> f32 {
        match (self.axes.reading(binding), binding) {
            // Some pads' triggers are only buttons.
            (0.0, Binding::Key(key)) => self.held.contains(&key).into(),
            (reading, _) => reading,
        }
    }

    pub fn strength(&self, binding: Binding) -> f32 {
        if self.is_muted(binding) { 0.0 } else { self.reading(binding) }
    }

    pub fn holds(&self, key: Key) -> bool {
        self.held.contains(&key) && !self.is_muted(key.into())
    }

    pub fn axes(&self) -> Axes {
        if self.has_muted_axis() { Axes::default() } else { self.axes }
    }

    /// Returns the key if it has just gone down.
    pub fn press(&mut self, key: Key, down: bool) -> Option<Binding> {
        let was_down = self.held.contains(&key);
        self.held.retain(|&held| held != key);
        self.held.extend(down.then_some(key));
        self.unmute_released();
        (down && !was_down).then_some(key.into())
    }

    /// Returns the direction or trigger that has just been pushed far, if one has.
    pub fn lean(&mut self, axes: Axes) -> Option<Binding> {
        let before = std::mem::replace(&mut self.axes, axes);
        self.unmute_released();
        Axes::bindings()
            .filter(|&it| before.reading(it) < CHOSEN && axes.reading(it) >= CHOSEN)
            .max_by(|&a, &b| axes.reading(a).total_cmp(&axes.reading(b)))
    }

    pub fn release_keys(&mut self) {
        self.held.clear();
        self.unmute_released();
    }

    pub fn mute_held(&mut self) {
        self.muted = Binding::all().filter(|&it| self.reading(it) > AT_REST).collect();
    }

    fn unmute_released(&mut self) {
        let mut muted = std::mem::take(&mut self.muted);
        muted.retain(|&binding| self.reading(binding) > AT_REST);
        self.muted = muted;
    }

    pub fn is_muted(&self, binding: Binding) -> bool {
        self.muted.contains(&binding)
    }

    pub fn has_muted(&self) -> bool {
        !self.muted.is_empty()
    }

    pub fn has_muted_axis(&self) -> bool {
        self.muted.iter().any(|&binding| self.axes.reading(binding) > 0.0)
    }
}
