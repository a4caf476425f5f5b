//! The limit on the particles of all systems together, which keeps memory from running out.

use std::sync::atomic::{AtomicUsize, Ordering};

use copra::prelude::*;

const TOTAL: usize = 10_000_000;
/// One system's triangles make one mesh, whose size the renderer limits.
const MOST_TRIANGLES: usize = 4_000_000;

static CLAIMED: AtomicUsize = AtomicUsize::new(0);

/// One system's part of the total, which it gives back when it is dropped.
#[derive(Default)]
pub struct Claim(usize);

impl Claim {
    /// Claims room for so many particles in place of what it had. One that shows a polygon frame
    /// counts once for each triangle.
    pub fn resize(&mut self, particles: usize, triangles: usize) -> Result {
        let refuse = |why: String| Err(Error::new(why).in_key("max_particles"));
        let (wanted, others) = (particles * triangles, CLAIMED.load(Ordering::Relaxed) - self.0);
        if triangles > 1 && wanted > MOST_TRIANGLES {
            return refuse(format!(
                "{particles} particles of {triangles} triangles each are over the limit of \
                 {MOST_TRIANGLES} triangles; use fewer, or pack the frame as a rectangle"
            ));
        }
        if others + wanted > TOTAL {
            return refuse(format!(
                "the limit for all particle systems together is {TOTAL} particles, and the others \
                 have {others} already; lower their max_particles, or use fewer systems"
            ));
        }
        CLAIMED.store(others + wanted, Ordering::Relaxed);
        self.0 = wanted;
        Ok(())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        CLAIMED.fetch_sub(self.0, Ordering::Relaxed);
    }
}
