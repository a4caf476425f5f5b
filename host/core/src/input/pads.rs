//! Merges what each gamepad does into the input of one.

use copra::records::RawInput;
use copra_abi::Key;
use glam::Vec2;

/// Stands for the pad of input that names none.
const UNNUMBERED: u8 = 0;

#[derive(Default)]
pub struct Pads {
    held: Vec<(u8, Key)>,
    /// The two sticks and the triggers of each pad.
    axes: Vec<(u8, [Vec2; 3])>,
}

impl Pads {
    /// A button is down while any pad holds it, and the stick that leans furthest counts.
    pub fn merge(&mut self, raw: RawInput, mut take: impl FnMut(RawInput)) {
        match raw {
            RawInput::PadKey { pad, key, down } => self.press(pad, key, down, &mut take),
            RawInput::Pad { left_stick, right_stick, triggers } => {
                take(self.lean(UNNUMBERED, [left_stick, right_stick, triggers]));
            }
            RawInput::PadAxes { pad, left_stick, right_stick, triggers } => {
                take(self.lean(pad, [left_stick, right_stick, triggers]));
            }
            RawInput::PadAdded { pad, .. } | RawInput::PadRemoved { pad } => {
                while let Some(&(_, key)) = self.held.iter().find(|it| it.0 == pad) {
                    self.press(pad, key, false, &mut take);
                }
                take(self.lean(pad, [Vec2::ZERO; 3]));
            }
            RawInput::Focus { focused: false } => {
                self.held.clear();
                take(raw);
            }
            other => take(other),
        }
    }

    fn press(&mut self, pad: u8, key: Key, down: bool, take: &mut impl FnMut(RawInput)) {
        if !(Key::PAD_SOUTH.0..=Key::PAD_RIGHT.0).contains(&key.0) {
            return;
        }
        self.held.retain(|&held| held != (pad, key));
        if self.held.iter().all(|it| it.1 != key) {
            take(RawInput::Key { key, down, repeat: false });
        }
        self.held.extend(down.then_some((pad, key)));
    }

    fn lean(&mut self, pad: u8, axes: [Vec2; 3]) -> RawInput {
        match self.axes.iter_mut().find(|it| it.0 == pad) {
            Some(known) => known.1 = axes,
            None => self.axes.push((pad, axes)),
        }
        let further =
            |a: Vec2, b: Vec2| if b.length_squared() > a.length_squared() { b } else { a };
        let merged = self.axes.iter().map(|it| it.1).reduce(|all, one| {
            [further(all[0], one[0]), further(all[1], one[1]), all[2].max(one[2])]
        });
        let [left_stick, right_stick, triggers] = merged.unwrap_or(axes);
        RawInput::Pad { left_stick, right_stick, triggers }
    }
}
