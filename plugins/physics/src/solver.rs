//! The chosen backend, and what it lacks.

use copra::prelude::*;
use copra::standard::physics::Feature;
use copra::standard::physics::backend::Backend;

pub const DEFAULT_BACKEND: &str = "rapier";

pub struct Solver {
    pub backend: Backend,
    name: String,
    lacks: Vec<Feature>,
}

impl Solver {
    pub fn find(cx: &Cx, name: &str) -> Result<Self> {
        let installed = cx.providers::<Backend>();
        if !installed.iter().any(|found| found == name) {
            let found = if installed.is_empty() { "none".to_owned() } else { installed.join(", ") };
            bail!("physics.backend = \"{name}\" is not installed; found: {found}");
        }
        let backend = cx.interface_named::<Backend>(name)?;
        Ok(Self { backend, name: name.to_owned(), lacks: backend.lacks(cx)? })
    }

    pub fn has(&self, feature: Feature) -> bool {
        !self.lacks.contains(&feature)
    }

    pub fn require(&self, cx: &Cx, feature: Feature) -> Result {
        if self.has(feature) {
            return Ok(());
        }
        let has_it = |name: &String| Self::find(cx, name).is_ok_and(|other| other.has(feature));
        let advice = match cx.providers::<Backend>().into_iter().find(has_it) {
            Some(other) => format!("\"{other}\" does: set physics.backend = \"{other}\""),
            None => format!("\"{DEFAULT_BACKEND}\" does, but is not installed"),
        };
        bail!("the physics backend \"{}\" does not have {}; {advice}", self.name, describe(feature))
    }
}

fn describe(feature: Feature) -> &'static str {
    match feature {
        Feature::Spin => "bodies that spin",
        Feature::Joints => "joints",
        Feature::Capsules => "capsules",
        Feature::OneWay => "one-way colliders",
        Feature::Bullets => "bullets",
        Feature::Sleep => "bodies that sleep",
        _ => "this feature",
    }
}
