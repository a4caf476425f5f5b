//! Keeping frames coming while Windows runs an event loop of its own, as it does for as long as a
//! window's title bar or edge is held or its menu is open. winit's timer is not looked at then, and
//! only a request to redraw reaches the program.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

const PERIOD: Duration = Duration::from_millis(8);

/// Has a thread ask for redraws until it is dropped.
pub struct ModalRedraws {
    _stop: Sender<()>,
}

impl ModalRedraws {
    pub fn start(request_redraw: impl Fn() + Send + 'static) -> Self {
        let (_stop, stopped) = channel();
        std::thread::spawn(move || {
            while stopped.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                request_redraw();
            }
        });
        Self { _stop }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn redraws_are_asked_for_until_it_is_dropped() {
        let (ask, asked) = channel();
        let redraws = ModalRedraws::start(move || ask.send(()).unwrap());
        let next = || asked.recv_timeout(Duration::from_secs(90));
        assert_eq!([next(), next(), next()], [Ok(()); 3]);
        drop(redraws);
        let end = std::iter::repeat_with(next).take(10_000).find_map(Result::err);
        assert_eq!(end, Some(RecvTimeoutError::Disconnected));
    }
}
