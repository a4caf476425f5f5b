//! Comparing the schemas that two libraries have for one type.

use crate::{Field, Schema};

impl Schema {
    /// Whether the two are versions of one type: the same, but for fields, variants and words that
    /// one of them has gained.
    #[doc(hidden)]
    pub fn agrees_with(&self, other: &Self) -> bool {
        fn pairs<T>(
            [a, b]: [&[T]; 2],
            name: fn(&T) -> &str,
            agree: impl Fn(&T, &T) -> bool,
        ) -> bool {
            let (fewer, more) = if a.len() <= b.len() { (a, b) } else { (b, a) };
            fewer.iter().all(|one| more.iter().any(|it| name(it) == name(one) && agree(one, it)))
        }
        let fields = |a: &[Field], b: &[Field]| {
            pairs([a, b], |field| &field.name, |a, b| a.schema.agrees_with(&b.schema))
        };
        match (self, other) {
            (Self::Optional { of: a }, Self::Optional { of: b })
            | (Self::Map { of: a }, Self::Map { of: b }) => a.agrees_with(b),
            (Self::List { of: a, length }, Self::List { of: b, length: other }) => {
                length == other && a.agrees_with(b)
            }
            (Self::Record { fields: a }, Self::Record { fields: b }) => fields(a, b),
            (Self::Choice { words: a }, Self::Choice { words: b }) => {
                pairs([a, b], |word| word, |_, _| true)
            }
            (Self::Variants { variants: a }, Self::Variants { variants: b }) => {
                pairs([a, b], |variant| &variant.name, |a, b| fields(&a.fields, &b.fields))
            }
            _ => self == other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Value;

    fn record(fields: &[(&str, Schema)]) -> Schema {
        let field = |(name, schema): &(&str, Schema)| Field {
            schema: schema.clone(),
            ..Field::of::<()>(name, "")
        };
        Schema::List {
            of: Schema::Record { fields: fields.iter().map(field).collect() }.into(),
            length: None,
        }
    }

    #[test]
    fn a_type_may_gain_fields_and_words_but_not_trade_or_retype_them() {
        let words =
            |words: &[&str]| Schema::Choice { words: words.iter().map(|&it| it.into()).collect() };
        let released = record(&[("a", Schema::Float), ("b", words(&["x"]))]);
        let grown = record(&[("c", Schema::Text), ("a", Schema::Float), ("b", words(&["y", "x"]))]);
        assert!(released.agrees_with(&grown) && grown.agrees_with(&released));
        let broken = [
            record(&[("a", Schema::Text), ("b", words(&["x"]))]),
            record(&[("renamed", Schema::Float), ("b", words(&["x"]))]),
            record(&[("a", Schema::Float), ("b", words(&["y"]))]),
        ];
        assert!(broken.iter().all(|broken| !released.agrees_with(broken)));
    }

    #[test]
    fn a_newer_kind_of_schema_reads_as_any() {
        let newer = Value::record().with("type", Value::from("hologram"));
        assert_eq!(newer.to::<Schema>().unwrap(), Schema::Any);
    }
}
