//! The browser's gamepads, through `web.js`.

#![allow(unsafe_code)]

use std::collections::VecDeque;

use copra::prelude::*;

use crate::source::{Axis, Change, KEYS, Rumble, Source, TRIGGERS};

#[link(wasm_import_module = "web")]
unsafe extern "C" {
    /// Takes the state of all pads, and gives how many places there are for them.
    safe fn poll() -> usize;
    fn read_state(id: usize, state: *mut State);
    fn read_name(id: usize, buffer: *mut u8, capacity: usize) -> usize;
    safe fn rumble(id: usize, strong: f32, weak: f32, seconds: f32);
}

const AXES: [Axis; 4] = [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];

/// `web.js` fills it in this order.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct State {
    /// 0 for no pad, and otherwise a new number for each that is plugged in.
    connection: u32,
    vendor: u32,
    can_rumble: u32,
    /// A bit for each of [`KEYS`].
    held: u32,
    axes: [f32; 4],
    triggers: [f32; 2],
}

fn name(id: usize) -> String {
    let mut name = [0; 256];
    // SAFETY: The page writes at most that many bytes, and only during the call.
    let length = unsafe { read_name(id, name.as_mut_ptr(), name.len()) };
    String::from_utf8_lossy(&name[..length]).into_owned()
}

/// A browser gives only each pad's state, so the changes come from comparing it with the last.
#[derive(Default)]
pub struct WebSource {
    states: Vec<State>,
    changes: VecDeque<(usize, Change)>,
    has_polled: bool,
}

impl WebSource {
    pub fn open() -> Result<Self> {
        Ok(Self::default())
    }

    fn compare(&mut self, id: usize) {
        let mut new = State::default();
        // SAFETY: The page writes one `State`, for which any bytes will do, during the call.
        unsafe { read_state(id, &raw mut new) };
        let mut old = std::mem::replace(&mut self.states[id], new);
        let mut tell = |change| self.changes.push_back((id, change));
        if new.connection != old.connection {
            if std::mem::take(&mut old).connection != 0 {
                tell(Change::Disconnected);
            }
            if new.connection == 0 {
                return;
            }
            let (vendor, can_rumble) = (new.vendor as u16, new.can_rumble != 0);
            tell(Change::Connected { name: name(id), vendor, can_rumble });
        }
        for bit in (0..KEYS.len()).filter(|bit| (old.held ^ new.held) >> bit & 1 == 1) {
            tell(Change::Button(KEYS[bit], new.held >> bit & 1 == 1));
        }
        for axis in (0..AXES.len()).filter(|&axis| old.axes[axis] != new.axes[axis]) {
            tell(Change::Axis(AXES[axis], new.axes[axis]));
        }
        for side in (0..TRIGGERS.len()).filter(|&side| old.triggers[side] != new.triggers[side]) {
            tell(Change::Pressure(TRIGGERS[side], new.triggers[side]));
        }
    }
}

impl Source for WebSource {
    fn next_change(&mut self) -> Option<(usize, Change)> {
        if !self.has_polled {
            self.states.resize(self.states.len().max(poll()), State::default());
            (0..self.states.len()).for_each(|id| self.compare(id));
        }
        let change = self.changes.pop_front();
        self.has_polled = change.is_some();
        change
    }

    fn set_motors(&mut self, id: usize, wanted: Option<Rumble>) {
        let Some(Rumble { strong, weak, length }) = wanted else {
            return rumble(id, 0.0, 0.0, 0.0);
        };
        let [strong, weak] = [strong, weak].map(|level| f32::from(level) / f32::from(u16::MAX));
        rumble(id, strong, weak, length.as_secs_f32());
    }

    fn flush(&mut self) {}
}
