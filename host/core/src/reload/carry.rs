//! Carrying properties from one version of a type to the next.

use copra::{Field, Schema, Value};

fn named<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
    fields.iter().find(|field| field.name == name)
}

/// A line for each property that the new version has no place for, as far down as they go.
pub fn losses(owner: &str, old: &[Field], new: &[Field]) -> Vec<String> {
    let of_field = |field: &Field| {
        let path = format!("{owner}.{}", field.name);
        match named(new, &field.name) {
            Some(next) => losses_in(&path, &field.schema, &next.schema),
            None => vec![format!("{path} was removed, and its value with it")],
        }
    };
    old.iter().flat_map(of_field).collect()
}

fn losses_in(path: &str, old: &Schema, new: &Schema) -> Vec<String> {
    let gone = |word: &str| {
        format!("{path} can no longer be \"{word}\"; where it was, it has its default")
    };
    match (old, new) {
        (Schema::Record { fields: old }, Schema::Record { fields: new }) => losses(path, old, new),
        _ if let Some((old, new)) = items(old, new) => losses_in(path, old, new),
        (Schema::Choice { words: old }, Schema::Choice { words: new }) => {
            old.iter().filter(|word| !new.contains(word)).map(|word| gone(word)).collect()
        }
        (Schema::Variants { variants: old }, Schema::Variants { variants: new }) => old
            .iter()
            .flat_map(|old| match new.iter().find(|new| new.name == old.name) {
                Some(new) => losses(&format!("{path}.{}", old.name), &old.fields, &new.fields),
                None => vec![gone(&old.name)],
            })
            .collect(),
        _ if old == new => Vec::new(),
        _ => vec![format!("{path} has another type, and starts from its default")],
    }
}

/// What two containers of one kind hold.
fn items<'a>(old: &'a Schema, new: &'a Schema) -> Option<(&'a Schema, &'a Schema)> {
    match (old, new) {
        (Schema::Optional { of: old }, Schema::Optional { of: new })
        | (Schema::Map { of: old }, Schema::Map { of: new }) => Some((old, new)),
        (Schema::List { of: old, length }, Schema::List { of: new, length: next })
            if length == next =>
        {
            Some((old, new))
        }
        _ => None,
    }
}

/// The entries that the new version can take. One that was at its default follows the new default,
/// so that a default can be tuned while the game runs.
pub fn carry(record: &Value, old: &[Field], new: &[Field]) -> Vec<(String, Value)> {
    let is_retuned = |(key, value): &&(String, Value)| {
        let defaults = named(old, key).zip(named(new, key));
        defaults.is_some_and(|(old, new)| *value == old.default && *value != new.default)
    };
    entries(record.entries().iter().filter(|entry| !is_retuned(entry)), old, new)
}

fn entries<'a>(
    given: impl Iterator<Item = &'a (String, Value)>,
    old: &[Field],
    new: &[Field],
) -> Vec<(String, Value)> {
    let carried = |(key, value): &(String, Value)| {
        Some((key.clone(), value_as(value, &named(old, key)?.schema, &named(new, key)?.schema)?))
    };
    given.filter_map(carried).collect()
}

fn value_as(value: &Value, old: &Schema, new: &Schema) -> Option<Value> {
    match (old, new, value) {
        _ if old == new => Some(value.clone()),
        (Schema::Record { fields: old }, Schema::Record { fields: new }, _) => {
            Some(Value::Record(entries(value.entries().iter(), old, new)))
        }
        (Schema::Choice { .. }, Schema::Choice { words }, Value::Text(word)) => {
            words.contains(word).then(|| value.clone())
        }
        (Schema::Variants { variants: old }, Schema::Variants { variants: new }, _) => {
            let name: String = value.get("type")?.to().ok()?;
            let [old, new] = [old, new].map(|all| all.iter().find(|variant| variant.name == name));
            let (old, new) = (&old?.fields, &new?.fields);
            let mut carried = Value::Record(entries(value.entries().iter(), old, new));
            carried.insert("type", Value::Text(name));
            Some(carried)
        }
        _ => {
            let (of, next) = items(old, new)?;
            match (old, value) {
                (Schema::Optional { .. }, Value::Nil) => Some(Value::Nil),
                (Schema::List { .. }, Value::List(all)) => all
                    .iter()
                    .map(|it| value_as(it, of, next))
                    .collect::<Option<_>>()
                    .map(Value::List),
                (Schema::Map { .. }, Value::Record(all)) => all
                    .iter()
                    .map(|(key, it)| Some((key.clone(), value_as(it, of, next)?)))
                    .collect::<Option<_>>()
                    .map(Value::Record),
                _ => value_as(value, of, next),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use copra::{Properties, Property};

    use super::*;

    #[derive(Default, Properties)]
    struct OldWave {
        count: u32,
        pause: f32,
    }

    #[derive(Debug, Default, PartialEq, Properties)]
    struct NewWave {
        count: u32,
        boss: bool,
    }

    #[derive(Default, Property)]
    enum OldMood {
        #[default]
        Calm,
        Angry,
        Sad,
    }

    #[derive(Debug, Default, PartialEq, Property)]
    enum NewMood {
        #[default]
        Glad,
        Angry,
        Calm,
    }

    #[derive(Properties)]
    struct Old {
        #[property(default = 1.0)]
        speed: f32,
        #[property(default = 3)]
        lives: u32,
        name: u32,
        gone: bool,
        waves: Vec<OldWave>,
        moods: Option<Vec<OldMood>>,
        mood: OldMood,
    }

    #[derive(Debug, PartialEq, Properties)]
    struct New {
        #[property(default = 2.0)]
        speed: f32,
        #[property(default = 5)]
        lives: u32,
        name: String,
        waves: Vec<NewWave>,
        moods: Option<Vec<NewMood>>,
        mood: NewMood,
        #[property(default = 7)]
        added: u8,
    }

    #[test]
    fn values_are_kept_wherever_the_new_type_has_a_place_for_them() {
        let old = Old {
            lives: 1,
            name: 9,
            gone: true,
            waves: vec![OldWave { count: 4, pause: 1.0 }],
            moods: Some(vec![OldMood::Angry, OldMood::Calm]),
            mood: OldMood::Sad,
            ..Old::default()
        };
        let carried = Value::Record(carry(&old.to_value(), &Old::fields(), &New::fields()));
        let wanted = New {
            lives: 1,
            waves: vec![NewWave { count: 4, boss: false }],
            moods: Some(vec![NewMood::Angry, NewMood::Calm]),
            ..New::default()
        };
        assert_eq!(carried.to::<New>().unwrap(), wanted);
    }

    #[test]
    fn each_loss_is_named_by_its_path() {
        let paths: Vec<_> = losses("ship", &Old::fields(), &New::fields());
        let paths: Vec<_> = paths.iter().map(|line| line.split(' ').next().unwrap()).collect();
        assert_eq!(
            paths,
            ["ship.name", "ship.gone", "ship.waves.pause", "ship.moods", "ship.mood"]
        );
        assert!(losses("ship", &New::fields(), &New::fields()).is_empty());
    }
}
