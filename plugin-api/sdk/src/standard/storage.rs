//! Data that a game keeps between runs. Start from [`Cx::storage`].

use crate::{Context, Cx, Encode, Properties, Property, Result, Value};

/// Saved data was found damaged and set aside, or could not be written. It is logged too.
#[derive(Clone, Debug, Default, PartialEq, Properties, copra_macros::Event)]
#[non_exhaustive]
pub struct StorageProblem {
    /// What happened, with the file's name.
    pub message: String,
}

/// What a storage plugin does. Games use it through [`Storage`], which says more.
#[crate::interface(StorageClient = "copra.storage/1")]
pub trait StorageProvider {
    /// A key's value, or nil.
    fn get(&mut self, cx: &Cx, key: &str) -> Result<Value>;
    /// Sets a key's value. Nil removes the key.
    fn set(&mut self, cx: &Cx, key: &str, value: Value) -> Result;
    /// Every key, sorted.
    fn keys(&mut self, cx: &Cx) -> Result<Vec<String>>;
    /// Waits until every change is on the disk.
    fn flush(&mut self, cx: &Cx) -> Result;
}

/// The running game's saved keys and values. A value is any [`Property`] without handles in it.
///
/// A frame's changes are written together when it ends: after a crash, all are there or none.
#[derive(Clone, Copy)]
pub struct Storage<'a>(&'a Cx);

impl Cx {
    /// The game's saved data: `cx.storage().set("best", &score)?`.
    pub fn storage(&self) -> Storage<'_> {
        Storage(self)
    }
}

impl Storage<'_> {
    #[track_caller]
    fn client(self) -> Result<StorageClient> {
        self.0.interface()
    }

    /// A key's value, if it has one. It is an error if that is not a `T`.
    #[track_caller]
    pub fn get<T: Property>(self, key: impl AsRef<str>) -> Result<Option<T>> {
        let key = key.as_ref();
        self.client()?.get(self.0, key)?.to().context(format_args!("saved key \"{key}\""))
    }

    /// A key's value, or `default` if it has none. One that is not a `T` is a warning, and also
    /// gives `default`, so that an old save cannot stop the game.
    #[track_caller]
    pub fn get_or<T: Property>(self, key: impl AsRef<str>, default: T) -> Result<T> {
        let key = key.as_ref();
        let found = self.client()?.get(self.0, key)?.to::<Option<T>>().unwrap_or_else(|error| {
            self.0.warn(format_args!("saved key \"{key}\": {error}; using its default"));
            None
        });
        Ok(found.unwrap_or(default))
    }

    /// Sets a key's value. `None` removes the key.
    #[track_caller]
    pub fn set(self, key: impl AsRef<str>, value: &(impl Encode + ?Sized)) -> Result {
        self.client()?.set(self.0, key.as_ref(), value.encode_as_value())
    }

    /// Removes a key, if it is there.
    #[track_caller]
    pub fn remove(self, key: impl AsRef<str>) -> Result {
        self.set(key.as_ref(), &Value::Nil)
    }

    /// Every key, sorted.
    #[track_caller]
    pub fn keys(self) -> Result<Vec<String>> {
        self.client()?.keys(self.0)
    }

    /// Writes the changes now and waits for the disk. A failure comes back as the error, rather
    /// than as a [`StorageProblem`].
    #[track_caller]
    pub fn flush(self) -> Result {
        self.client()?.flush(self.0)
    }
}
