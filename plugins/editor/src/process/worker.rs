//! A thread that starts a process, and then does jobs with it in turn.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};

use super::{Answered, Process, Reply};

type Job = Box<dyn FnOnce(Answered<&mut Process>) + Send>;

/// Dropping it ends the process, and never waits for that.
pub struct Worker {
    jobs: Sender<Job>,
    is_cancelled: Arc<AtomicBool>,
}

impl Worker {
    pub fn start(
        start: impl FnOnce(&Arc<AtomicBool>) -> Answered<Process> + Send + 'static,
    ) -> Self {
        let ((jobs, queue), is_cancelled) = (channel::<Job>(), Arc::default());
        let flag = Arc::clone(&is_cancelled);
        std::thread::spawn(move || {
            let mut process = start(&flag);
            queue.into_iter().for_each(|job| job(process.as_mut().map_err(|fault| fault.clone())));
        });
        Self { jobs, is_cancelled }
    }

    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Process) -> Answered<T> + Send + 'static,
    ) -> Reply<T> {
        let (reply, answer) = Reply::new();
        let job: Job = Box::new(move |process| answer(process.and_then(job)));
        // A job that is never done leaves its reply with an error.
        let _ = self.jobs.send(job);
        reply
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}
