//! [`Property`] for the standard library's, glam's and the ABI's types.

use std::collections::{BTreeMap, VecDeque};

use copra_abi::{Key, NodeId};
use glam::{IVec2, UVec2, Vec2};

use crate::{
    Encoder, Error, Field, HandleKind, Item, Properties, Property, Result, Schema, Wire, unknown,
};

/// Implements [`Property`] from three expressions.
macro_rules! property {
    (
        [$($generics:tt)*] $type:ty: $schema:expr,
        |$this:pat_param, $out:ident| $encode:expr,
        |$value:ident| $decode:expr $(,)?
    ) => {
        impl<$($generics)*> Property for $type {
            fn schema() -> Schema {
                $schema
            }

            #[inline]
            fn encode(&self, $out: &mut Encoder<'_>) {
                let $this = self;
                $encode
            }

            #[inline]
            fn decode($value: Wire<'_>) -> Result<Self> {
                $decode
            }
        }
    };
}
pub(crate) use property;

property!([] (): Schema::Any, |_, out| out.nil(), |_value| Ok(()));
property!([] f32: Schema::Float, |this, out| out.f32(*this), |value| Ok(value.number()? as f32));
property!([] f64: Schema::Float, |this, out| out.f64(*this), |value| value.number());
property!([] bool: Schema::Bool, |this, out| out.bool(*this), |value| match value.item()? {
    Item::Bool(value) => Ok(value),
    _ => Err(value.mismatch("true or false")),
});
property!([] Box<[u8]>: Schema::Bytes, |this, out| out.bytes(this), |value| match value.item()? {
    Item::Bytes(bytes) => Ok(bytes.into()),
    _ => Ok(value.decode::<Vec<u8>>()?.into()),
});

impl Property for String {
    fn schema() -> Schema {
        Schema::Text
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.text(self);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        value.text().map(Self::from)
    }

    fn decode_over(&mut self, value: Wire<'_>) -> Result {
        value.text().map(|text| text.clone_into(self))
    }
}

/// A fraction is rounded and held in range, so that whole numbers can be tweened.
fn whole(value: Wire<'_>, min: i64, max: i64) -> Result<i64> {
    match value.item()? {
        Item::Int(whole) if (min..=max).contains(&whole) => Ok(whole),
        Item::Float(number) if number.is_finite() => Ok((number.round() as i64).clamp(min, max)),
        _ => Err(value.mismatch(&format!("a whole number from {min} to {max}"))),
    }
}

macro_rules! whole_numbers {
    ($($type:ty: $min:expr, $max:expr;)*) => {$(
        property!(
            [] $type: Schema::Int { min: $min, max: $max },
            |this, out| out.int(*this as i64),
            |value| Ok(whole(value, $min, $max)? as $type),
        );
    )*};
}

// By way of `isize`, so that `usize::MAX` is the same value in 32 bits as in 64.
property!(
    [] usize: Schema::Int { min: 0, max: isize::MAX as i64 },
    |this, out| out.int(this.cast_signed() as i64),
    |value| Ok(whole(value, 0, isize::MAX as i64)? as usize),
);

whole_numbers! {
    u8: 0, 255;
    u16: 0, 65_535;
    u32: 0, u32::MAX.into();
    i8: -128, 127;
    i16: -32_768, 32_767;
    i32: i32::MIN.into(), i32::MAX.into();
    i64: i64::MIN, i64::MAX;
    // All 64 bits make the round trip, so that seeds and ids can be properties.
    u64: i64::MIN, i64::MAX;
}

property!(
    [T: Property] Option<T>: Schema::Optional { of: T::schema().into() },
    |this, out| match this {
        Some(value) => value.encode(out),
        None => out.nil(),
    },
    |value| if value.is_nil() { Ok(None) } else { value.decode().map(Some) },
);
property!(
    [T: Property] Box<T>: T::schema(),
    |this, out| T::encode(this, out),
    |value| value.decode().map(Box::new),
);
property!(
    [T: Property] Vec<T>: Schema::List { of: T::schema().into(), length: None },
    |this, out| out.slice(this),
    |value| value.list()?.map(T::decode).collect(),
);
property!(
    [T: Property] VecDeque<T>: Vec::<T>::schema(),
    |this, out| out.list(|out| this.iter().for_each(|item| item.encode(out))),
    |value| value.list()?.map(T::decode).collect(),
);
property!(
    [T: Property + Default, const N: usize] [T; N]:
        Schema::List { of: T::schema().into(), length: Some(N as u32) },
    |this, out| out.slice(this),
    |value| {
        let wrong = || value.mismatch(&format!("a list of {N}"));
        let mut items = value.list().map_err(|_| wrong())?;
        let mut array = std::array::from_fn(|_| T::default());
        for place in &mut array {
            *place = items.next().ok_or_else(wrong)?.decode()?;
        }
        if items.next().is_some() { Err(wrong()) } else { Ok(array) }
    },
);
property!(
    [T: Property] BTreeMap<String, T>: Schema::Map { of: T::schema().into() },
    |this, out| out.record(|out| this.iter().for_each(|(key, value)| out.entry(key, value))),
    |value| {
        let entry = |(key, value): (&str, Wire<'_>)| {
            Ok((key.to_owned(), value.decode().map_err(|error: Error| error.context(key))?))
        };
        value.record()?.map(entry).collect()
    },
);

/// Takes any key, so that a struct which flattens it has properties that are chosen at run time.
impl<T: Property> Properties for BTreeMap<String, T> {
    const IS_WHOLE: bool = true;

    fn fields() -> Vec<Field> {
        Vec::new()
    }

    fn encode_entries(&self, out: &mut Encoder<'_>) {
        self.iter().for_each(|(key, value)| out.entry(key, value));
    }

    fn get(&self, key: &str, out: &mut Encoder<'_>) -> bool {
        Self::get(self, key).map(|value| value.encode(out)).is_some()
    }

    fn set(&mut self, key: &str, value: Wire<'_>) -> Result<bool> {
        self.insert(key.to_owned(), value.decode()?);
        Ok(true)
    }
}

property!([] Vec2: Schema::Point, |this, out| this.to_array().encode(out), |value| {
    match value.item()? {
        Item::List(_) => value.decode().map(Vec2::from_array),
        _ => value.decode().map(Vec2::splat).map_err(|_| value.mismatch("[x, y]")),
    }
});
property!(
    [] IVec2: <[i32; 2]>::schema(),
    |this, out| this.to_array().encode(out),
    |value| value.decode().map(IVec2::from_array),
);
property!(
    [] UVec2: <[u32; 2]>::schema(),
    |this, out| this.to_array().encode(out),
    |value| value.decode().map(UVec2::from_array),
);

property!(
    [] NodeId: Schema::Node,
    |this, out| out.handle(HandleKind::NODE, (*this).into()),
    |value| value.handle(HandleKind::NODE).map(NodeId::from),
);
property!(
    [] Key: Schema::Text,
    |this, out| out.text(Key::NAMED.iter().find(|(key, _)| key == this).map_or("none", |key| key.1)),
    |value| {
        let name = value.text()?;
        let found = Key::NAMED.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        found.map(|key| key.0).ok_or_else(|| unknown("key", name, Key::NAMED.iter().map(|key| key.1)))
    },
);
