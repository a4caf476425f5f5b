//! The state of one action or button, for the frame and for the fixed step.

/// The span of time that a question is about.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Span {
    /// This frame.
    #[default]
    Frame,
    /// Since the last fixed step, since a frame may have none or several.
    FixedStep,
}

#[derive(Clone, Copy, Default)]
struct Changes {
    pressed: bool,
    released: bool,
    /// The greatest strength.
    peak: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Press {
    pub down: bool,
    strength: f32,
    changes: [Changes; 2],
}

impl Press {
    /// Returns whether it went down or up, if it did. What `was_held` before it could count goes
    /// down without being pressed.
    pub fn update(&mut self, down: bool, strength: f32, was_held: bool) -> Option<bool> {
        let is_news = std::mem::replace(&mut self.down, down) != down && !(down && was_held);
        self.strength = strength;
        for changes in &mut self.changes {
            changes.pressed |= is_news && down;
            changes.released |= is_news && !down;
            changes.peak = changes.peak.max(strength);
        }
        is_news.then_some(down)
    }

    pub fn forget(&mut self, span: Span) {
        self.changes[span as usize] = Changes::default();
    }

    pub fn pressed(&self, span: Span) -> bool {
        self.changes[span as usize].pressed
    }

    pub fn released(&self, span: Span) -> bool {
        self.changes[span as usize].released
    }

    /// A tap that is over already still counts.
    pub fn strength(&self, span: Span) -> f32 {
        let Changes { pressed, peak, .. } = self.changes[span as usize];
        if pressed && !self.down { peak } else { self.strength }
    }
}
