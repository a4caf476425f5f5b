//! Putting an export in its place: a zip file, or a folder that may hold an earlier export and the
//! user's own files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use copra::{Context, Result, bail};
use copra_player::file_system::is_entry_name;
use copra_player::paths::{self, shown};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipWriter};

use super::site::{INDEX, RECORD, Site, hash_of};
use crate::ship::move_all;

pub fn write_zip(site: &Site, output: &Path) -> Result {
    paths::write_whole_with(output, |file| {
        // Dropped after a failure, it would try to finish the file, and print a complaint of its own.
        let mut zip = ManuallyDrop::new(ZipWriter::new(BufWriter::new(file)));
        let options = SimpleFileOptions::DEFAULT.system(System::Unix).unix_permissions(0o644);
        let options = options.compression_method(CompressionMethod::Deflated);
        for name in site.files.keys() {
            let mut file = File::open(site.path_of(name))?;
            let is_large = file.metadata()?.len() >= zip::ZIP64_BYTES_THR;
            zip.start_file(name, options.large_file(is_large))?;
            io::copy(&mut file, &mut *zip)?;
            copra_player::interrupt::check()?;
        }
        Ok(ManuallyDrop::into_inner(zip).finish()?.flush()?)
    })
}

const RECORD_HEAD: &str = "format 1";

/// The hash of each file that the last export wrote. A record of another format lists none, so that
/// nothing is replaced.
fn read_record(folder: &Path) -> BTreeMap<String, String> {
    let text = fs::read_to_string(folder.join(RECORD)).unwrap_or_default();
    let mut lines = text.lines();
    if lines.next() != Some(RECORD_HEAD) {
        return BTreeMap::new();
    }
    let lines = lines.filter_map(|line| line.split_once(' '));
    let lines = lines.filter(|(_, name)| is_entry_name(name));
    lines.map(|(hash, name)| (name.to_owned(), hash.to_owned())).collect()
}

/// None unless it is a plain file.
fn hash_of_file(path: &Path) -> Option<String> {
    let mut file = path
        .symlink_metadata()
        .ok()
        .filter(|it| it.is_file())
        .and_then(|_| File::open(path).ok())?;
    hash_of(io::sink(), |out| Ok(io::copy(&mut file, out).map(drop)?)).ok()
}

fn in_the_way(path: &Path, was_exported: bool) -> Result {
    let advice = match path.ends_with(INDEX) {
        true => "move it to web/index.html in the game's folder if it is the game's page",
        false => "remove it",
    };
    let why = if was_exported { "has been changed since it was exported" } else { "is in the way" };
    bail!("{} {why}; {advice}, or name another folder", shown(path))
}

/// Fails if the folder has a page that no export made, before any time is spent on a build.
pub fn check_folder(folder: &Path) -> Result {
    if folder.exists() && !folder.is_dir() {
        bail!("{}: this is a file; name a folder, or a file that ends in .zip", shown(folder));
    }
    let (page, record) = (folder.join(INDEX), read_record(folder));
    if page.exists() && hash_of_file(&page).as_ref() != record.get(INDEX) {
        in_the_way(&page, record.contains_key(INDEX))?;
    }
    Ok(())
}

/// Moves a site that was written in `folder` into it. After a failure the folder is as it was.
pub fn replace_folder(site: &Site, folder: &Path) -> Result {
    let (record, old) = (read_record(folder), site.draft.path().join("old"));
    let mut moves: Vec<(PathBuf, PathBuf)> = Vec::new();
    let set_aside = |moves: &mut Vec<_>, name: &str| {
        moves.push((folder.join(name), old.join(moves.len().to_string())));
    };
    // The page comes after all that it names, and what the old one named goes last.
    let mut names: Vec<_> = site.files.keys().collect();
    names.sort_by_key(|name| *name == INDEX);
    let mut added = Vec::new();
    for name in names {
        let path = folder.join(name);
        if path.symlink_metadata().is_ok() {
            match hash_of_file(&path) {
                Some(hash) if hash == site.files[name] => continue,
                Some(hash) if record.get(name) == Some(&hash) => set_aside(&mut moves, name),
                _ => in_the_way(&path, record.contains_key(name))?,
            }
        }
        added.push(path.clone());
        moves.push((site.path_of(name), path));
    }
    let lines: String = site.files.iter().map(|(name, hash)| format!("{hash} {name}\n")).collect();
    fs::write(site.path_of(RECORD), format!("{RECORD_HEAD}\n{lines}"))?;
    if folder.join(RECORD).exists() {
        set_aside(&mut moves, RECORD);
    }
    moves.push((site.path_of(RECORD), folder.join(RECORD)));
    let mut stale: Vec<_> = record.iter().filter(|it| !site.files.contains_key(it.0)).collect();
    // One that has been changed is the user's now.
    stale.retain(|(name, hash)| hash_of_file(&folder.join(name)).as_ref() == Some(hash));
    stale.iter().for_each(|(name, _)| set_aside(&mut moves, name));

    fs::create_dir(&old)?;
    let made = added.iter().filter_map(|path| path.parent()).try_for_each(fs::create_dir_all);
    let moved = made.and_then(|()| move_all(&moves));
    let gone: Vec<_> = match moved {
        Ok(()) => stale.iter().map(|(name, _)| folder.join(name)).collect(),
        Err(_) => added,
    };
    for file in gone {
        let _ =
            file.ancestors().skip(1).take_while(|it| *it != folder).try_for_each(fs::remove_dir);
    }
    moved.context(format!("cannot write in {}", shown(folder)))
}
