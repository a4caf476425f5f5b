//! The two traits that the derives implement.

use crate::{Buffer, Encoder, Error, Field, Result, Schema, Value, Wire};

/// A type whose values can be written in scene files, tweened, and passed between plugins.
/// Derive it for an enum or a newtype; derive [`Properties`] for a struct.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a property",
    note = "give it `#[derive(Properties)]` if it is a struct, or `#[derive(Property)]` if it is an enum",
    note = "or mark the field `#[property(skip)]`, and it is left out of files and reloads"
)]
pub trait Property: Sized {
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
        let mut buffer = Buffer::new();
        self.encode(&mut Encoder::new(&mut buffer));
        buffer
    }

    /// The value without its type.
    fn to_value(&self) -> Value {
        Wire::new(&self.to_buffer()).decode().unwrap_or_default()
    }
}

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
