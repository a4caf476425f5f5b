//! An open file as a plugin holds it.

use std::io::SeekFrom;
use std::sync::{Mutex, PoisonError};

use copra::{Result, lower};
use copra_abi::assets::Reader;
use copra_abi::{Outcome, RSliceMut};

use crate::files::Files;
use crate::platform::Stream;

type File = Mutex<Box<dyn Stream>>;

pub fn open(files: &Files, path: &str) -> Result<Reader> {
    let (file, length) = files.open(path)?;
    let state = Box::into_raw(Box::new(File::new(file))).expose_provenance();
    Ok(Reader { state, length, read_at, close })
}

unsafe extern "C" fn read_at(
    state: usize,
    offset: u64,
    mut buffer: RSliceMut<'_, u8>,
) -> Outcome<usize> {
    // SAFETY: `state` is the box from `open`, which the caller promises is not yet closed.
    let file = unsafe { &*std::ptr::with_exposed_provenance::<File>(state) };
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    lower(
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.read(&mut buffer)).map_err(Into::into),
    )
}

unsafe extern "C" fn close(state: usize) {
    // SAFETY: `state` is the box from `open`, and the caller promises to close it only once.
    drop(unsafe { Box::from_raw(std::ptr::with_exposed_provenance_mut::<File>(state)) });
}
