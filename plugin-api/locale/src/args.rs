//! The values of a message's variables.

use std::collections::BTreeMap;

use copra::{Property, Value};

/// The values of a message's variables, by their names without the `$`.
#[derive(Clone, Debug, Default, PartialEq, Property)]
pub struct Args(pub BTreeMap<String, Value>);

impl Args {
    /// No values.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, with one value added or replaced.
    #[must_use]
    pub fn with(mut self, name: impl AsRef<str>, value: impl Argument) -> Self {
        self.0.insert(name.as_ref().to_owned(), value.into_value());
        self
    }
}

/// What a variable can be given: text, a number, or true or false.
pub trait Argument {
    /// It, as [`Args`] keeps it.
    fn into_value(self) -> Value;
}

macro_rules! arguments {
    ($($($type:ty),* => |$value:ident| $convert:expr;)*) => {$($(
        impl Argument for $type {
            fn into_value(self) -> Value {
                let $value = self;
                $convert
            }
        }
    )*)*};
}

arguments! {
    &str, &String => |text| Value::Text(text.to_owned());
    String, bool, f32, f64, i8, i16, i32, i64, u8, u16, u32 => |value| value.to_value();
    u64, usize => |whole| i64::try_from(whole).map_or_else(|_| Value::Text(whole.to_string()), Value::Int);
}
