//! Types as data: what a property may hold.

use crate::{Properties, Property, Value};

/// The values that a property takes. The host checks files against it.
#[derive(Clone, Debug, Default, PartialEq, Property)]
#[non_exhaustive]
pub enum Schema {
    /// Any value.
    #[default]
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

    /// The schema without docs and defaults, which do not affect what two sides can exchange.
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
