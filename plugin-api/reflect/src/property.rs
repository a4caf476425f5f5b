//! The two traits that the derives implement, and the schemas that describe their values. Each
//! needs the other: a property has a schema, and a schema is sent as a property.

use crate::{Buffer, Encoder, Error, Gizmo, GizmoKind, Item, Result, Value, Wire};

/// A type whose values can be written in scene files, tweened, and passed between plugins.
/// Derive it for an enum or a newtype; derive [`Properties`] for a struct.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a property",
    note = "give it `#[derive(Properties)]` if it is a struct, or `#[derive(Property)]` if it is an enum",
    note = "or mark the field `#[property(skip)]`, and it is left out of files and reloads"
)]
pub trait Property: Sized {
    /// The type's doc comment.
    #[doc(hidden)]
    const TYPE_DOC: &'static str = "";

    /// Describes the values that it takes.
    fn schema() -> Schema;

    /// Writes the value.
    fn encode(&self, out: &mut Encoder<'_>);

    /// Reads a value.
    fn decode(value: Wire<'_>) -> Result<Self>;

    /// Reads a value over this one, in its memory where it can. A failure leaves it as it was.
    #[doc(hidden)]
    fn decode_over(&mut self, value: Wire<'_>) -> Result {
        Self::decode(value).map(|new| *self = new)
    }

    /// The value, encoded on its own.
    fn to_buffer(&self) -> Buffer {
        // Growing from nothing would cost more than encoding most values does.
        let mut buffer = Buffer::with_capacity(96);
        self.encode(&mut Encoder::new(&mut buffer));
        buffer
    }

    /// The value without its type.
    fn to_value(&self) -> Value {
        Wire::new(&self.to_buffer()).decode().unwrap_or_default()
    }
}

/// A value that can be given to a property: any [`Property`], or borrowed text.
#[diagnostic::on_unimplemented(message = "`{Self}` is no property type, and no text")]
pub trait Encode {
    /// Writes the value.
    fn encode_into(&self, out: &mut Encoder<'_>);

    /// The value without its type.
    fn encode_as_value(&self) -> Value;
}

impl<T: Property> Encode for T {
    fn encode_into(&self, out: &mut Encoder<'_>) {
        self.encode(out);
    }

    fn encode_as_value(&self) -> Value {
        self.to_value()
    }
}

macro_rules! borrowed_text {
    ($($type:ty),*) => {$(
        impl Encode for $type {
            fn encode_into(&self, out: &mut Encoder<'_>) {
                out.text(self);
            }

            fn encode_as_value(&self) -> Value {
                Value::from(&self[..])
            }
        }
    )*};
}

borrowed_text!(str, &str, &String);

/// A struct whose fields are named properties. Those not given keep their default.
pub trait Properties: Property + Default {
    /// Whether it has no field that is not a property.
    #[doc(hidden)]
    const IS_WHOLE: bool = false;

    /// Describes each property.
    fn fields() -> Vec<Field>;

    /// Writes each property as an entry of a record.
    fn encode_entries(&self, out: &mut Encoder<'_>);

    /// Writes one property. False if there is none of that name.
    fn get(&self, key: &str, out: &mut Encoder<'_>) -> bool;

    /// Changes one property. False if there is none of that name.
    fn set(&mut self, key: &str, value: Wire<'_>) -> Result<bool>;
}

/// The values that a property takes. The host checks files against it.
#[derive(Clone, Debug, Default, PartialEq, copra_macros::Property)]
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
#[derive(Clone, Debug, Default, PartialEq, copra_macros::Properties)]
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
    /// The least number that a file may give it, or each item of it.
    pub min: Option<f64>,
    /// The greatest number that a file may give it, or each item of it.
    pub max: Option<f64>,
    /// The kind of asset that its path names, such as `image` or `prefab`. Empty if not known.
    pub asset_kind: String,
    /// The least number that dragging reaches in the editor. Less can be typed.
    pub soft_min: Option<f64>,
    /// The greatest number that dragging reaches in the editor. More can be typed.
    pub soft_max: Option<f64>,
    /// The steps in which the editor changes a number that is dragged.
    pub step: Option<f64>,
    /// Whether the editor gives its text several lines.
    pub multiline: bool,
    /// How the editor shows it in the scene view.
    pub gizmos: Vec<Gizmo>,
}

impl Field {
    /// A field of `T` with no default, which a file need not give.
    pub fn of<T: Property>(name: impl AsRef<str>, doc: impl AsRef<str>) -> Self {
        Self {
            name: name.as_ref().to_owned(),
            doc: doc.as_ref().to_owned(),
            schema: T::schema(),
            ..Self::default()
        }
    }

    /// Adds a gizmo, and gives it for its options to be set.
    pub fn add_gizmo(&mut self, kind: GizmoKind) -> &mut Gizmo {
        self.gizmos.push_mut(Gizmo { kind, ..Gizmo::default() })
    }
}

/// One `type` of [`Schema::Variants`].
#[derive(Clone, Debug, Default, PartialEq, copra_macros::Properties)]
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
}

/// Reads a record over the defaults. Unknown keys are passed over: they come from a newer writer,
/// since the host has checked whatever came from a file.
pub fn decode_record<T: Properties>(value: Wire<'_>) -> Result<T> {
    let mut record = T::default();
    for (key, value) in value.record()? {
        record.set(key, value).map_err(|error| error.in_key(key))?;
    }
    Ok(record)
}

/// Reads an entry that a record must have.
pub fn required<T: Property>(record: Wire<'_>, key: &str) -> Result<T> {
    let value = record.get(key).ok_or_else(|| Error::new(format!("\"{key}\" is missing")))?;
    value.decode().map_err(|error| error.in_key(key))
}

impl Encoder<'_> {
    /// Writes a list of these values.
    pub fn slice<T: Property>(&mut self, items: &[T]) {
        self.list(|out| items.iter().for_each(|item| item.encode(out)));
    }

    /// Writes one entry of a record.
    pub fn entry(&mut self, key: &str, value: &impl Property) {
        self.text(key);
        value.encode(self);
    }
}

impl Wire<'_> {
    /// Reads it as `T`.
    pub fn decode<T: Property>(self) -> Result<T> {
        T::decode(self)
    }
}

impl Value {
    /// This record with one entry added or replaced.
    pub fn with(mut self, key: impl AsRef<str>, value: impl Encode) -> Self {
        self.insert(key.as_ref(), value.encode_as_value());
        self
    }

    /// Reads it as `T`.
    pub fn to<T: Property>(&self) -> Result<T> {
        Wire::new(&self.to_buffer()).decode()
    }
}

impl Property for Value {
    fn schema() -> Schema {
        Schema::Any
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        match self {
            Self::Nil => out.nil(),
            Self::Bool(value) => out.bool(*value),
            Self::Int(value) => out.int(*value),
            Self::Float(value) => out.f64(*value),
            Self::Handle(kind, bits) => out.handle(*kind, *bits),
            Self::Text(text) => out.text(text),
            Self::Bytes(bytes) => out.bytes(bytes),
            Self::List(items) => out.slice(items),
            Self::Record(entries) => {
                out.record(|out| entries.iter().for_each(|(key, value)| out.entry(key, value)));
            }
        }
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        Ok(match value.item()? {
            Item::Nil => Self::Nil,
            Item::Bool(value) => Self::Bool(value),
            Item::Int(value) => Self::Int(value),
            Item::Float(value) => Self::Float(value),
            Item::Handle(kind, bits) => Self::Handle(kind, bits),
            Item::Text(text) => text.into(),
            Item::Bytes(bytes) => Self::Bytes(bytes.to_owned()),
            Item::List(items) => Self::List(items.map(Self::decode).collect::<Result<_>>()?),
            Item::Record(entries) => {
                let entry = |(key, value): (&str, _)| Ok((key.to_owned(), Self::decode(value)?));
                Self::Record(entries.map(entry).collect::<Result<_>>()?)
            }
        })
    }

    fn to_value(&self) -> Value {
        self.clone()
    }
}
