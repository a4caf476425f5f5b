//! `copra.user-files/1`.

use copra::{Buffer, Encoder, Property};
use copra_abi::user_files::UserFiles;
use copra_abi::{Host, Outcome, RSlice, RStr};

use super::guard;

pub static USER_FILES: UserFiles = UserFiles { write, remove, list };

extern "C" fn write(host: Host, path: RStr<'_>, bytes: RSlice<'_, u8>) -> Outcome {
    guard(host, |engine| engine.documents.change_user_file(&path, Some(&bytes)))
}

extern "C" fn remove(host: Host, path: RStr<'_>) -> Outcome {
    guard(host, |engine| engine.documents.change_user_file(&path, None))
}

extern "C" fn list(host: Host, folder: RStr<'_>, out: &mut Buffer) -> Outcome {
    guard(host, |engine| {
        engine.files.list_user_files(&folder).map(|all| all.encode(&mut Encoder::new(out)))
    })
}
