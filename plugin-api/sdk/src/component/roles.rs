//! The properties of a component that the engine itself sets.

use copra_reflect::records::RoleNames;

/// Says which properties of a [`Component`](crate::Component) the engine may set, as in
/// `const ROLES: Roles = Roles::DEFAULT.progress("amount");`.
///
/// A name that is no property, or one of the wrong type, is an error when the library is loaded.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Roles {
    progress: Option<&'static str>,
    frame: Option<&'static str>,
    image: Option<&'static str>,
}

impl Roles {
    /// The properties named `progress`, `frame` and `image` have those roles, if they exist.
    pub const DEFAULT: Self = Self { progress: None, frame: None, image: None };

    /// No property has a role, whatever its name.
    pub const NONE: Self = Self::DEFAULT.progress("").frame("").image("");

    /// Makes the component a [transition](crate::Transition). The director sets this `f32` or
    /// `f64` from 0 to 1.
    pub const fn progress(self, key: &'static str) -> Self {
        Self { progress: Some(key), ..self }
    }

    /// Has `animate` set this [`PartName`](crate::PartName) to each frame in turn.
    pub const fn frame(self, key: &'static str) -> Self {
        Self { frame: Some(key), ..self }
    }

    /// Has `animate` set this [`AssetPath`](crate::AssetPath) to each image in turn.
    pub const fn image(self, key: &'static str) -> Self {
        Self { image: Some(key), ..self }
    }

    pub(super) fn names(self) -> RoleNames {
        let [progress, frame, image] =
            [self.progress, self.frame, self.image].map(|key| key.map(str::to_owned));
        RoleNames { progress, frame, image }
    }
}
