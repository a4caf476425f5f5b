//! Knowing that a built file is up to date, without asking cargo. Cargo gives the hosts of both
//! backends one name, so it would build each again after the other.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use copra::{Context, Result};
use copra_player::paths::shown;

use crate::install;

fn is_older(input: &Path, time: SystemTime) -> bool {
    let is_old = input.metadata().and_then(|it| it.modified()).is_ok_and(|saved| saved <= time);
    let mut inside = input.read_dir().into_iter().flatten().flatten();
    is_old && inside.all(|entry| is_older(&entry.path(), time))
}

/// Whether a file is there, and none of these files and folders has changed since it did.
pub fn is_newer(file: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> bool {
    let made = file.metadata().and_then(|it| it.modified());
    made.is_ok_and(|made| inputs.into_iter().all(|input| is_older(input.as_ref(), made)))
}

/// A stamp lists the inputs, and has the time at which the build began.
fn is_fresh(stamp: &Path) -> bool {
    fs::read_to_string(stamp).is_ok_and(|inputs| is_newer(stamp, inputs.lines()))
}

/// Has `make` write `file`, unless it is there and none of its inputs has changed since. `make` gives
/// those files and folders. One process at a time makes anything in `work`.
pub fn renew(work: &Path, file: &Path, make: impl FnOnce() -> Result<Vec<PathBuf>>) -> Result {
    let stamp = file.with_extension("stamp");
    let is_done = || file.is_file() && is_fresh(&stamp);
    if is_done() {
        return Ok(());
    }
    let context = format!("cannot write in {}", shown(work));
    fs::create_dir_all(file.parent().unwrap_or(work)).context(&context)?;
    let lock = File::create(work.join("lock")).context(&context)?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => {
            log::info!("waiting for another copra, which is building for the browser");
            lock.lock().context(&context)?;
        }
        locked => locked.context(&context)?,
    }
    if is_done() {
        return Ok(());
    }
    let _ = fs::remove_file(&stamp);
    let began = SystemTime::now();
    let inputs: Vec<_> = make()?.iter().map(|it| it.to_string_lossy().into_owned()).collect();
    let draft = file.with_extension("inputs");
    install::write_file(&draft, inputs.join("\n").as_bytes())?;
    File::options().write(true).open(&draft)?.set_modified(began).context(&context)?;
    fs::rename(draft, stamp).context(context)
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn a_file_is_made_again_only_when_it_is_missing_or_an_input_has_changed() {
        let top = tempfile::tempdir().unwrap();
        let (work, sources) = (top.path().join("work"), top.path().join("sources"));
        let (file, input) = (work.join("a.wasm"), sources.join("inner/a.rs"));
        install::write_file(&input, b"").unwrap();
        let is_made = || {
            let mut is_made = false;
            let make = || {
                is_made = true;
                install::write_file(&file, b"").map(|()| vec![sources.clone()])
            };
            renew(&work, &file, make).unwrap();
            is_made
        };
        let save = |time| File::options().write(true).open(&input)?.set_modified(time);
        assert_eq!([is_made(), is_made()], [true, false]);
        save(SystemTime::now() + Duration::from_secs(60)).unwrap();
        assert!(is_made());
        save(UNIX_EPOCH).unwrap();
        assert!(!is_made());
        fs::remove_file(&file).unwrap();
        assert!(is_made());
    }
}
