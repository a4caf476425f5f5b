//! The record of a run's lost GPUs.

#[derive(Default)]
pub struct DeviceLosses {
    pub last_frame: u64,
    pub in_a_row: u32,
    /// For tests: the frames in which to lose the GPU.
    #[cfg(not(target_family = "wasm"))]
    pub planned: Vec<u64>,
}

impl DeviceLosses {
    pub fn new() -> Self {
        Self {
            #[cfg(not(target_family = "wasm"))]
            planned: (std::env::var("COPRA_LOSE_GPU").unwrap_or_default().split(','))
                .filter_map(|frame| frame.parse().ok())
                .collect(),
            ..Self::default()
        }
    }
}
