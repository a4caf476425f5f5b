//! Decoding on worker threads.

use std::sync::mpsc::{Receiver, channel};

use copra::Result;

use crate::files::{Files, Located};
use crate::platform::Workers;
use crate::plugins::{Decoded, Loaders};

/// A file and what it needs, decoded: the needs first. Nothing, if no loader takes the file.
pub type Job = Receiver<Result<Vec<Decoded>>>;

fn decode(
    (files, scale): (&Files, u8),
    loaders: &'static Loaders,
    kind: &str,
    file: Located,
    depth: u32,
    out: &mut Vec<Decoded>,
) -> Result {
    let bytes = files.read(&file.path)?;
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

/// Has a worker decode a file.
pub fn decode_in_background(
    workers: &dyn Workers,
    files: &'static Files,
    loaders: &'static Loaders,
    file: Located,
    scale: u8,
) -> Job {
    const DEEPEST_NEED: u32 = 4;
    let (sender, job) = channel();
    workers.run(Box::new(move || {
        let mut all = Vec::new();
        let decoded = decode((files, scale), loaders, "", file, DEEPEST_NEED, &mut all);
        // If nobody waits any more, dropping the result discards it.
        let _ = sender.send(decoded.map(|()| all));
    }));
    job
}
