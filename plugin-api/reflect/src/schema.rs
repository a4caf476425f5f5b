//! Types as data: what a property may hold.

use crate::{Properties, Property, Value};

/// The values that a property takes. The host checks files against it.
#[derive(Clone, Debug, Default, PartialEq, Property)]
#[non_exhaustive]
pub enum Schema {
    /// Any value.
    #[default]
    #[property(fallback)]
    Any,
    /// True or false.
    Bool,
    /// A whole number.
    Int {
        /// The least.
        min: i64,
        /// The greatest.
        max: i64,
    },
    /// A finite number.
    Float,
    /// Text.
    Text,
    /// Bytes; a list of numbers in a file.
    Bytes,
    /// `[x, y]`.
    Point,
    /// `[x, y]`, or one number for both.
    Pair,
    /// `[r, g, b]`, `[r, g, b, a]` or `"#rrggbb"`.
    Color,
    /// A file, relative to the file that names it; or the name of an asset made in memory.
    Path,
    /// A named part of an asset, as `name` or `file#name`.
    Part,
    /// A node; its name or path in a file.
    Node,
    /// A node that is written in place in a file, and built as a child of the component's node.
    NodeTree,
    /// A component; in a file, the name or path of the node that has it.
    Component {
        /// Its type.
        of: String,
    },
    /// A handle that has no form in a file.
    Handle,
    /// An action.
    Action,
    /// One of some words.
    Choice {
        /// The words.
        words: Vec<String>,
    },
    /// A value or none.
    Optional {
        /// The value's schema.
        of: Box<Schema>,
    },
    /// A list.
    List {
        /// Each item's schema.
        of: Box<Schema>,
        /// How many items it must have, if that is fixed.
        length: Option<u32>,
    },
    /// A table with any keys.
    Map {
        /// Each value's schema.
        of: Box<Schema>,
    },
    /// A table with known keys.
    Record {
        /// The keys.
        fields: Vec<Field>,
    },
    /// A table whose `type` decides its other keys.
    Variants {
        /// The types.
        variants: Vec<Variant>,
    },
    /// A value for the property whose path is under the key `property`, in the same table or in
    /// one around it. If that property takes a file, this is a [`Self::Path`].
    PropertyValue,
}

/// One key of a record.
#[derive(Clone, Debug, Default, PartialEq, Properties)]
#[non_exhaustive]
pub struct Field {
    /// The key.
    pub name: String,
    /// What it means.
    pub doc: String,
    /// What it takes.
    pub schema: Schema,
    /// What it is when left out.
    pub default: Value,
    /// Whether a file must give it.
    pub required: bool,
    /// Whether it is running state: saved and restored, but not listed for authors.
    pub hidden: bool,
}

impl Field {
    /// A field of `T` with no default, which a file need not give.
    pub fn of<T: Property>(name: &str, doc: &str) -> Self {
        Self { name: name.to_owned(), doc: doc.to_owned(), schema: T::schema(), ..Self::default() }
    }
}

/// One `type` of [`Schema::Variants`].
#[derive(Clone, Debug, Default, PartialEq, Properties)]
pub struct Variant {
    /// The value of `type`.
    pub name: String,
    /// Its other keys.
    pub fields: Vec<Field>,
}

impl Schema {
    /// The keys of a record; nothing for any other schema.
    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Record { fields } => fields,
            _ => &[],
        }
    }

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

    /// The schema without docs and defaults, which do not affect what two sides can exchange.
    #[doc(hidden)]
    pub fn shape(&self) -> Self {
        let bare = |fields: &[Field]| {
            let bare = |field: &Field| Field {
                name: field.name.clone(),
                schema: field.schema.shape(),
                ..Field::default()
            };
            fields.iter().map(bare).collect()
        };
        match self {
            Self::Optional { of } => Self::Optional { of: of.shape().into() },
            Self::List { of, length } => Self::List { of: of.shape().into(), length: *length },
            Self::Map { of } => Self::Map { of: of.shape().into() },
            Self::Record { fields } => Self::Record { fields: bare(fields) },
            Self::Variants { variants } => {
                let bare =
                    |of: &Variant| Variant { name: of.name.clone(), fields: bare(&of.fields) };
                Self::Variants { variants: variants.iter().map(bare).collect() }
            }
            other => other.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
