//! Decoding on worker threads.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use copra::Result;

use super::{Decoded, Files, Loaders, Located, read_file};

/// A file and what it needs, decoded: the needs first. Nothing, if no loader takes the file.
pub type Job = Receiver<Result<Vec<Decoded>>>;

type Task = Box<dyn FnOnce() + Send>;

pub struct Workers(Sender<Task>);

fn decode(
    (files, scale): (&Files, u8),
    loaders: &'static Loaders,
    kind: &str,
    file: Located,
    depth: u32,
    out: &mut Vec<Decoded>,
) -> Result {
    let bytes = read_file(&file.path)?;
    if loaders.choose(kind, &file.path, &bytes).is_none() {
        return Ok(());
    }
    let decoded = loaders.decode(kind, file, &bytes)?;
    for need in decoded.needs.iter().filter(|_| depth > 0) {
        // A need is a hint. If it fails, the loader's own request will, with the whole story.
        // Where it has a twin, only the loader knows which of the two it will ask for.
        if let Ok(file @ Located { scale: 1, .. }) = files.locate(&need.path, Some(scale))
            && out.iter().all(|done| done.file.path != file.path)
        {
            let _ = decode((files, scale), loaders, &need.kind, file, depth - 1, out);
        }
    }
    out.push(decoded);
    Ok(())
}

impl Workers {
    pub fn start() -> Self {
        let (sender, tasks) = channel::<Task>();
        let tasks = Arc::new(Mutex::new(tasks));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        for _ in 0..(cores - 1).clamp(1, 4) {
            let tasks = Arc::clone(&tasks);
            let next = move || tasks.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
            // As much stack as the main thread has, where the same loaders also run.
            let worker =
                std::thread::Builder::new().name("copra-loader".into()).stack_size(8 << 20);
            if let Err(error) =
                worker.spawn(move || std::iter::from_fn(next).for_each(|task| task()))
            {
                log::debug!("cannot start a loading thread: {error}");
            }
        }
        Self(sender)
    }

    pub fn decode(
        &self,
        files: &'static Files,
        loaders: &'static Loaders,
        file: Located,
        scale: u8,
    ) -> Job {
        const DEEPEST_NEED: u32 = 4;
        let (sender, job) = channel();
        let task = move || {
            let mut all = Vec::new();
            // If nobody waits any more, dropping the result discards it.
            let _ = sender.send(
                decode((files, scale), loaders, "", file, DEEPEST_NEED, &mut all).map(|()| all),
            );
        };
        if let Err(unsent) = self.0.send(Box::new(task)) {
            unsent.0();
        }
        job
    }
}
