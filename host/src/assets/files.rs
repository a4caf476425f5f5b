//! From the path that was asked for to the file that is meant.

use std::path::{Component, Path, PathBuf};

use copra::{AssetPath, Context, Result, bail, did_you_mean};

use crate::paths::shown;

const DOUBLE: [&str; 2] = ["@2x", "-hd"];
const LARGEST_FILE: u64 = 1 << 30;

/// The folders that relative paths are looked for in.
pub struct Files(pub Vec<AssetPath>);

#[derive(Clone)]
pub struct Located {
    pub path: AssetPath,
    /// Pixels for each design unit.
    pub scale: u8,
}

impl Located {
    /// The path that would be asked for to get this file.
    pub fn without_suffix(&self) -> AssetPath {
        let found =
            DOUBLE.iter().filter_map(|suffix| Some((self.path.rfind(suffix)?, suffix.len()))).max();
        match found.filter(|_| self.scale > 1) {
            Some((at, length)) => {
                format!("{}{}", &self.path[..at], &self.path[at + length..]).into()
            }
            None => self.path.clone(),
        }
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}

/// The file at an absolute path, whatever the letter case of its parts.
fn in_any_case(path: &str) -> Option<AssetPath> {
    if Path::new(path).exists() {
        return Some(path.into());
    }
    let mut found = PathBuf::new();
    for part in Path::new(path).components() {
        match part {
            Component::Normal(name) if !found.join(name).exists() => {
                let wanted = name.to_str()?.to_lowercase();
                found
                    .push(names_in(&found).into_iter().find(|name| name.to_lowercase() == wanted)?);
            }
            _ => found.push(part),
        }
    }
    Some(AssetPath::default().sibling(found.to_str()?))
}

/// The file's twins for screens with twice the pixels.
fn doubled(path: &AssetPath) -> [String; 2] {
    let name = path.file_name();
    let dot = name.find(".pvr.").or(name.rfind('.')).unwrap_or(name.len());
    let (stem, extension) = path.split_at(path.len() - name.len() + dot);
    DOUBLE.map(|suffix| format!("{stem}{suffix}{extension}"))
}

impl Files {
    fn candidates(&self, path: &str) -> Vec<AssetPath> {
        let mut candidates: Vec<_> = self
            .0
            .iter()
            .map(|folder| AssetPath::from(format!("{folder}/")).sibling(path))
            .collect();
        candidates.dedup();
        candidates
    }

    /// Finds a file, in art of the `preferred` scale if there is a choice; with none, just as named.
    pub fn locate(&self, path: &str, preferred: Option<u8>) -> Result<Located> {
        if path.is_empty() {
            bail!("the path is empty");
        }
        let candidates = self.candidates(path);
        for candidate in &candidates {
            let plain = || Some(Located { path: in_any_case(candidate)?, scale: 1 });
            let double = || {
                let path = doubled(candidate).iter().find_map(|twin| in_any_case(twin))?;
                Some(Located { path, scale: 2 })
            };
            let found = match preferred {
                None => plain(),
                Some(1) => plain().or_else(double),
                Some(_) => double().or_else(plain),
            };
            if let Some(found) = found {
                return Ok(found);
            }
        }
        let near =
            candidates.iter().filter_map(|path| Path::new(&**path).parent()).flat_map(names_in);
        let help = did_you_mean(AssetPath::from(path).file_name(), near);
        match &candidates[..] {
            [only] => bail!("{}: no such file{help}", shown(&**only)),
            _ => {
                let folders: Vec<_> = self.0.iter().map(|folder| shown(&**folder)).collect();
                bail!("{path}: no such file in {}{help}", folders.join(" or "))
            }
        }
    }

    pub fn open(path: &str) -> Result<(std::fs::File, u64)> {
        // Opening a pipe would wait for ever, so the kind of file is checked first.
        let facts = std::fs::metadata(path).context(shown(path))?;
        if !facts.is_file() {
            bail!("{}: this is not a file", shown(path));
        }
        Ok((std::fs::File::open(path).context(shown(path))?, facts.len()))
    }
}

pub fn read_file(path: &str) -> Result<Vec<u8>> {
    let (mut file, length) = Files::open(path)?;
    if length > LARGEST_FILE {
        bail!(
            "{}: the file is larger than 1 GiB, which is the most that is read whole",
            shown(path)
        );
    }
    let mut bytes = Vec::with_capacity(length as usize);
    std::io::Read::read_to_end(&mut file, &mut bytes).context(shown(path))?;
    Ok(bytes)
}
