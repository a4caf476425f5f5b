//! Text that names an asset, which the host makes relative to the file that holds it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use smol_str::SmolStr;

use crate::impls::property;
use crate::{Encoder, Property, Result, Schema, Wire};

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident: $schema:expr,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(SmolStr);

        impl Deref for $name {
            type Target = str;

            #[inline]
            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl AsRef<str> for $name {
            #[inline]
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            #[inline]
            fn from(text: &str) -> Self {
                // `copra check` looks for it in the library, so it must not be split up.
                Self(std::hint::black_box(text).into())
            }
        }

        impl From<&String> for $name {
            fn from(text: &String) -> Self {
                Self(text.into())
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }

        property!([] $name: $schema, |this, out| out.text(this), |value| Ok(value.text()?.into()));
    )*};
}

names! {
    /// A file, or the name of an asset made in memory; empty for none. In code it is relative to
    /// the game's asset folders, and in a file to that file.
    AssetPath: Schema::Path,
    /// A named part of an asset, such as an atlas's frame: `name`, or `file#name` to say which
    /// file's. Empty for none.
    PartName: Schema::Part,
}

fn with_slashes(path: &str) -> Cow<'_, str> {
    if path.contains('\\') { path.replace('\\', "/").into() } else { path.into() }
}

impl AssetPath {
    /// What the paths in the game's own data folder begin with.
    pub const USER: &'static str = "user://";

    /// The file that this one means when it names `reference`, with `/` between folders and
    /// without `.` and `..` where they can be removed.
    pub fn sibling(&self, reference: impl AsRef<str>) -> Self {
        let (base, reference) = (with_slashes(self), with_slashes(reference.as_ref()));
        let absolute = reference.starts_with('/')
            || reference.starts_with(Self::USER)
            || reference.get(1..3) == Some(":/");
        let folder = base.rfind('/').filter(|_| !absolute).map_or("", |slash| &base[..=slash]);
        let joined = [folder, &reference].concat();
        let rest = joined.strip_prefix(Self::USER).unwrap_or(joined.trim_start_matches('/'));
        let root = joined.len() - rest.len();
        let mut path = String::with_capacity(joined.len());
        path.push_str(&joined[..root]);
        // How many of its last parts a `..` can remove.
        let mut names = 0;
        for part in rest.split('/').filter(|part| !matches!(*part, "" | ".")) {
            if part == ".." && names > 0 {
                path.truncate(root + path[root..].rfind('/').unwrap_or(0));
                names -= 1;
                continue;
            }
            path.push_str(if path.len() > root { "/" } else { "" });
            path.push_str(part);
            names += usize::from(part != "..");
        }
        path.into()
    }

    /// The last part of the path.
    pub fn file_name(&self) -> &str {
        self.rsplit(['/', '\\']).next().unwrap_or_default()
    }
}
