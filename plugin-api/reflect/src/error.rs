//! The error type of games, plugins and the host.

use std::borrow::Cow;
use std::fmt;
use std::panic::Location;

use copra_abi::{Failure, Outcome, RErr, ROk};

/// A result whose error is a message for a person.
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// What failed and what to do about it. Any standard error converts to it with `?`.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    message: String,
    key: String,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Here(&'static Location<'static>),
    Told(String),
}

impl Error {
    /// An error with this message, which remembers where in the source it was made.
    #[track_caller]
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        let place = Place::Here(Location::caller());
        Self(Box::new(Details { message: message.into(), key: String::new(), place }))
    }

    /// Puts what was being done in front of the message.
    pub fn context(mut self, doing: impl fmt::Display) -> Self {
        self.0.message = format!("{doing}: {}", self.0.message);
        self
    }

    /// Blames a property or config key, so that the host can give the file and line that set it.
    pub fn at_key(mut self, key: impl AsRef<str>) -> Self {
        self.0.key = key.as_ref().to_owned();
        self
    }

    /// Blames a property and names it in the message.
    pub fn in_key(self, key: impl AsRef<str>) -> Self {
        let key = key.as_ref();
        self.context(key).at_key(key)
    }

    /// The message.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The key given to [`Self::at_key`], or an empty string.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// The `file:line` of the source where it arose.
    pub fn place(&self) -> Cow<'_, str> {
        match &self.0.place {
            Place::Here(at) => format!("{}:{}", at.file(), at.line()).into(),
            Place::Told(place) => place.into(),
        }
    }

    #[doc(hidden)]
    pub fn with_place(mut self, place: String) -> Self {
        self.0.place = Place::Told(place);
        self
    }

    #[doc(hidden)]
    pub fn from_failure(failure: Failure) -> Self {
        Self::new(failure.message).at_key(&failure.key).with_place(failure.place.into())
    }

    #[doc(hidden)]
    #[cold]
    pub fn into_failure(self) -> Failure {
        let place = self.place().into_owned().into();
        Failure { message: self.0.message.into(), key: self.0.key.into(), place }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (at {})", self.0.message, self.place())
    }
}

impl<E: std::error::Error> From<E> for Error {
    #[track_caller]
    fn from(error: E) -> Self {
        let mut message = error.to_string();
        for cause in std::iter::successors(error.source(), |cause| cause.source()) {
            let cause = cause.to_string();
            if !message.contains(&cause) {
                message = format!("{message}: {cause}");
            }
        }
        Self::new(message)
    }
}

/// Returns early with an [`Error`], formatted as by `format!`.
#[macro_export]
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)))
    };
}

/// Says what was being done when something failed.
pub trait Context<T> {
    /// Puts `doing` in front of the error's message. For an `Option`, it is the message.
    fn context(self, doing: impl fmt::Display) -> Result<T>;
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    #[track_caller]
    fn context(self, doing: impl fmt::Display) -> Result<T> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error.into().context(doing)),
        }
    }
}

impl<T> Context<T> for Option<T> {
    #[track_caller]
    fn context(self, doing: impl fmt::Display) -> Result<T> {
        match self {
            Some(value) => Ok(value),
            None => Err(Error::new(doing.to_string())),
        }
    }
}

/// Takes a result from the other side of the boundary.
pub trait Lift<T> {
    /// The same result, with the place that the other side gave, or else the caller's.
    fn lift(self) -> Result<T>;
}

impl<T> Lift<T> for Outcome<T> {
    #[inline]
    #[track_caller]
    fn lift(self) -> Result<T> {
        match self {
            ROk(value) => Ok(value),
            RErr(failure) => Err(lift_failure(failure)),
        }
    }
}

#[cold]
#[track_caller]
fn lift_failure(failure: Failure) -> Error {
    match failure.place.is_empty() {
        true => Error::new(failure.message).at_key(&failure.key),
        false => Error::from_failure(failure),
    }
}

/// Prepares a result for the other side of the boundary.
#[inline]
pub fn lower<T>(result: Result<T>) -> Outcome<T> {
    match result {
        Ok(value) => ROk(value),
        Err(error) => RErr(error.into_failure()),
    }
}
