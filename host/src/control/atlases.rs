//! A file may name frames of an atlas that another scene loads. It is shown as if that had run.

use copra_core::engine::Engine;
use copra_player::logging::collect_warnings;

/// Folders may be linked in a circle.
const MOST_FOLDERS: usize = 10_000;

/// Loads every atlas in the asset folders, in place of those that it loaded before.
pub fn assume_loaded(engine: &'static Engine) {
    let (mut folders, mut files) = (vec![String::new()], Vec::new());
    for _ in 0..MOST_FOLDERS {
        let Some(folder) = folders.pop() else { break };
        for path in engine.files.raw.list(&folder).unwrap_or_default() {
            if path.ends_with('/') {
                folders.push(path);
            } else if path.to_lowercase().ends_with(".plist") && !path.contains("@2x.") {
                files.push(path);
            }
        }
    }
    // They may share names, as the game need not load them together.
    let load = |file: &String| engine.assets.load_asset("", file, false).ok();
    let (loaded, _) = collect_warnings(|| files.iter().filter_map(load).collect());
    for asset in engine.assets.assumed.replace(loaded) {
        engine.assets.cache.borrow_mut().release(asset);
    }
}
