//! What careless code, odd files and a failing machine do to the engine.

mod calls;
#[cfg(target_os = "linux")]
mod fuzzed;
#[cfg(target_os = "linux")]
mod machine;
mod numbers;
mod saving;
#[cfg(target_os = "linux")]
mod soak;
mod text_forms;

use std::ops::Range;

use copra_testing::{Value, json};

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % count as u64) as usize
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn number(&mut self, range: Range<f64>) -> f64 {
        range.start + (range.end - range.start) * self.below(100_003) as f64 / 100_003.0
    }

    fn point(&mut self, range: Range<f64>) -> Value {
        json!([self.number(range.clone()), self.number(range)])
    }
}

fn number_in(variable: &str) -> Option<u64> {
    std::env::var(variable).ok().map(|text| text.parse().expect("a whole number"))
}

/// Tries `$COPRA_ROUNDS` seeds from `$COPRA_SEED` on. A failed test's output ends with its seed.
fn for_seeds(rounds: u64, mut test: impl FnMut(u64)) {
    let first = number_in("COPRA_SEED").unwrap_or(0);
    for seed in first..first + number_in("COPRA_ROUNDS").unwrap_or(rounds) {
        println!("COPRA_SEED={seed}");
        test(seed);
    }
}
