//! Finding out which files a game reads as it starts, by starting it. That is done in a child
//! process, with no window and with saved data of its own.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant, SystemTime};

use copra::{AssetPath, Context, Result, Value};
use copra_core::config::{Config, value_layer};
use copra_core::document::Origin;
use copra_core::platform::{FileSystem, Platform, Stream, Workers};
use copra_player::desktop::{Desktop, Disk};
use copra_player::paths::shown;
use copra_player::setup::Plan;
use copra_player::temp_folder::DRAFTS;

use super::rerun::Rerun;
use crate::tools::config_for_check;

const LONGEST_START: Duration = Duration::from_secs(120);

/// A desktop that lists the files that the game waits for. Those are not the ones that it streams,
/// or that a worker reads for a preload.
struct Listing {
    list: File,
    main_thread: ThreadId,
}

impl Platform for Listing {
    fn files(&self) -> &dyn FileSystem {
        self
    }

    fn now(&self) -> Duration {
        Desktop.now()
    }

    fn workers(&self) -> Option<&dyn Workers> {
        Desktop.workers()
    }
}

impl FileSystem for Listing {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        if thread::current().id() == self.main_thread {
            writeln!(&self.list, "{path}")?;
        }
        Disk.read(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        Disk.is_file(path)
    }

    fn exists(&self, path: &Path) -> bool {
        Disk.exists(path)
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        Disk.names_in(folder)
    }

    fn modified(&self, folder: &Path) -> Option<SystemTime> {
        Disk.modified(folder)
    }

    fn open(&self, path: &str) -> Result<(Box<dyn Stream>, u64)> {
        Disk.open(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result {
        Disk.write(path, bytes)
    }

    fn write_durably(&self, path: &Path, bytes: &[u8]) -> Result {
        Disk.write_durably(path, bytes)
    }

    fn remove(&self, path: &Path, top: &Path) -> Result {
        Disk.remove(path, top)
    }

    fn real(&self, path: &Path) -> Option<PathBuf> {
        Disk.real(path)
    }

    fn in_stored_case(&self, path: &Path) -> PathBuf {
        Disk.in_stored_case(path)
    }

    fn absolute(&self, path: &Path) -> Result<AssetPath> {
        Disk.absolute(path)
    }

    fn shown(&self, path: &str) -> String {
        Disk.shown(path)
    }
}

/// In the child: has the run write to `list`, and keep its saved data beside that.
pub fn list_reads(plan: &mut Plan, list: &Path) -> Result {
    let data = list.with_file_name("data");
    let settings = [("storage.folder", &*data.to_string_lossy()), ("render.backend", "noop")];
    let origin = Origin::labelled("--list-reads".to_owned());
    let mut layers = vec![config_for_check(&plan.config)?.doc().clone()];
    for (key, value) in settings {
        layers.push(value_layer(key, Value::from(value), &origin)?);
    }
    plan.config = Config::from_layers(layers)?;
    let list = File::create(list).context(shown(list))?;
    plan.platform = Box::leak(Box::new(Listing { list, main_thread: thread::current().id() }));
    Ok(())
}

/// The files that are read up to the end of frame 0, and why the game failed before that, if it did.
pub fn first_reads(rerun: &Rerun) -> Result<(BTreeSet<AssetPath>, Option<String>)> {
    let scratch =
        DRAFTS.make_in(&std::env::temp_dir()).context("cannot make a temporary folder")?;
    let (list, log) = (scratch.path().join("reads"), scratch.path().join("log"));
    let mut copra = rerun.command()?;
    copra.args(["--last-build", "--headless", "--frames=0", "--list-reads"]).arg(&list);
    let mut child = copra.stderr(File::create(&log)?).spawn().context("cannot start the game")?;
    let began = Instant::now();
    while child.try_wait()?.is_none() && began.elapsed() < LONGEST_START {
        thread::sleep(Duration::from_millis(10));
    }
    let is_late = child.try_wait()?.is_none() && child.kill().is_ok();
    let failure = (!child.wait()?.success()).then(|| {
        let log = fs::read_to_string(log).unwrap_or_default();
        let error = log.lines().find_map(|line| line.strip_prefix("error: "));
        error.unwrap_or(if is_late { "it takes too long" } else { "it crashes" }).to_owned()
    });
    let list = fs::read_to_string(list).unwrap_or_default();
    Ok((list.lines().map(AssetPath::from).collect(), failure))
}
