//! Results that arrive later, from the threads that talk to processes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use copra::{Error, Result};

use super::{Answered, Fault};

static HAS_NEWS: AtomicBool = AtomicBool::new(false);

/// Has a sleeping window wake.
pub fn note_news() {
    HAS_NEWS.store(true, Ordering::Relaxed);
}

/// Whether anything has arrived since this was last asked.
pub fn take_news() -> bool {
    HAS_NEWS.swap(false, Ordering::Relaxed)
}

pub struct Reply<T>(Receiver<Answered<T>>);

impl<T: Send + 'static> Reply<T> {
    /// Also gives the function that answers it.
    pub fn new() -> (Self, impl FnOnce(Answered<T>) + Send + 'static) {
        let (sender, receiver) = channel();
        (Self(receiver), move |answer| sender.send(answer).into_iter().for_each(|()| note_news()))
    }

    /// None until it has arrived.
    pub fn take_answer(&mut self) -> Option<Answered<T>> {
        match self.0.try_recv() {
            Err(TryRecvError::Empty) => None,
            answer => Some(answer.unwrap_or(Err(Fault::Ended(None)))),
        }
    }

    /// The same, with the kind of error that the editor shows.
    pub fn take(&mut self) -> Option<Result<T>> {
        self.take_answer().map(|answer| answer.map_err(|fault| Error::new(fault.to_string())))
    }

    /// Only for the control protocol, since the editor stands still meanwhile.
    pub fn wait(self) -> Result<T> {
        let answer = self.0.recv().unwrap_or(Err(Fault::Ended(None)));
        answer.map_err(|fault| Error::new(fault.to_string()))
    }
}
