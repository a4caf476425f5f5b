//! What abi_stable names of libloading. No library can be opened.

use std::ffi::OsStr;

pub type Error = std::io::Error;
pub type Symbol<'a, T> = &'a T;

pub enum Library {}

impl Library {
    pub unsafe fn new(_: impl AsRef<OsStr>) -> Result<Self, Error> {
        Err(std::io::ErrorKind::Unsupported.into())
    }

    pub unsafe fn get<T>(&self, _: &[u8]) -> Result<Symbol<'_, T>, Error> {
        match *self {}
    }
}
