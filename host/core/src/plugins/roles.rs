//! The properties of a component type that the host itself sets.

use copra::records::ComponentInfo;
use copra::{Field, Result, Schema, bail, unknown};

/// The property that has each role, if any does.
#[derive(Debug)]
pub struct Roles {
    pub progress: Option<String>,
    pub frame: Option<String>,
    pub image: Option<String>,
    /// Whether `animate` may choose it. Many types have an `image` that is not a picture of theirs,
    /// so that role alone counts only if it is declared.
    pub is_animated: bool,
}

impl Roles {
    pub fn of(info: &ComponentInfo) -> Result<Self> {
        let (fields, declared) = (&info.fields, &info.roles);
        let progress = find(fields, "progress", &declared.progress, (Schema::Float, "an f32"))?;
        let frame = find(fields, "frame", &declared.frame, (Schema::Part, "a PartName"))?;
        let image = find(fields, "image", &declared.image, (Schema::Path, "an AssetPath"))?;
        let is_animated = frame.is_some() || image.is_some() && declared.image.is_some();
        Ok(Self { progress, frame, image, is_animated })
    }
}

fn find(
    fields: &[Field],
    role: &str,
    declared: &Option<String>,
    (schema, type_name): (Schema, &str),
) -> Result<Option<String>> {
    let named = |name: &str| fields.iter().find(|field| field.name == name);
    match declared.as_deref() {
        // Its type is not checked, since a library may use the name without knowing of roles.
        None => Ok(named(role).map(|field| field.name.clone())),
        Some("") => Ok(None),
        Some(name) => match named(name) {
            Some(field) if field.schema == schema => Ok(Some(name.to_owned())),
            Some(_) => bail!("the {role} role: the property \"{name}\" must be {type_name}"),
            None => Err(unknown("property", name, fields.iter().map(|field| &field.name))
                .context(format!("the {role} role"))),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_role_that_is_not_declared_goes_by_its_name_whatever_the_type() {
        let fields = vec![Field::of::<u32>("progress", ""), Field::of::<String>("image", "")];
        let roles = Roles::of(&ComponentInfo { fields, ..ComponentInfo::default() }).unwrap();
        assert_eq!(roles.progress.as_deref(), Some("progress"));
        assert_eq!((roles.frame, roles.image.as_deref()), (None, Some("image")));
        assert!(!roles.is_animated);
    }

    #[test]
    fn a_declared_image_is_enough_to_be_animated() {
        let fields = vec![Field::of::<copra::AssetPath>("picture", "")];
        let mut info = ComponentInfo { fields, ..ComponentInfo::default() };
        info.roles.image = Some("picture".into());
        assert!(Roles::of(&info).unwrap().is_animated);
    }
}
