//! Turns a script's values into the engine's encoding, and back.

use copra::reflect::{Encoder, Item, Wire};
use rquickjs::function::This;
use rquickjs::object::Property;
use rquickjs::{
    Array, BigInt, Coerced, Exception, Function, Object, Result, Type, TypedArray, Value,
};

use super::handles::Handles;
use super::raw;

/// The whole numbers up to this are exact as a script's numbers.
const EXACT: i64 = 1 << 53;
/// As deep as the engine's own readers go.
const DEEPEST: u32 = 400;
/// An item counts as 8 bytes. An array can hold the same large object any number of times.
const LARGEST: usize = 256 << 20;

pub struct Values(pub &'static Handles);

struct Writer {
    handles: &'static Handles,
    room: usize,
}

impl Writer {
    fn spend(&mut self, value: &Value<'_>, bytes: usize) -> Result<()> {
        let too_large = || Exception::throw_range(value.ctx(), "the value is larger than 256 MiB");
        self.room = self.room.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }

    fn write(&mut self, value: &Value<'static>, out: &mut Encoder<'_>, depth: u32) -> Result<()> {
        self.spend(value, 8)?;
        if let Some(number) = value.as_number() {
            let is_whole = (number as i64 as f64).to_bits() == number.to_bits();
            if is_whole && number.abs() <= EXACT as f64 {
                out.int(number as i64)
            } else if number.is_nan() {
                // Its bits differ between processors, and a replay compares them.
                out.f64(f64::NAN)
            } else {
                out.f64(number)
            }
        } else if let Some((kind, bits)) = self.handles.handle_of(value) {
            out.handle(kind, bits);
        } else if let Some(text) = value.as_string() {
            let text = text.to_string_lossy()?;
            self.spend(value, text.len())?;
            out.text(&text);
        } else if let Some(flag) = value.as_bool() {
            out.bool(flag);
        } else if value.is_big_int() {
            let too_large =
                |_| Exception::throw_range(value.ctx(), "the BigInt needs over 64 bits");
            out.int(value.get::<Coerced<String>>()?.parse().map_err(too_large)?);
        } else if value.is_null() || value.is_undefined() {
            out.nil();
        } else {
            return self.write_object(value, out, depth + 1);
        }
        Ok(())
    }

    fn write_object(
        &mut self,
        value: &Value<'static>,
        out: &mut Encoder<'_>,
        depth: u32,
    ) -> Result<()> {
        let mut target = value.clone();
        while let Some(proxy) = target.as_proxy() {
            target = proxy.target()?.into_value();
        }
        let is_data =
            matches!(target.type_of(), Type::Object | Type::Array) && !raw::is_opaque(&target);
        let Some(object) = value.as_object().filter(|_| is_data) else {
            let what = "the engine takes numbers, text, arrays and plain objects, but no function, Map or Set";
            return Err(Exception::throw_type(value.ctx(), what));
        };
        if depth > DEEPEST {
            return Err(Exception::throw_range(
                value.ctx(),
                "the value holds itself, or is over 400 deep",
            ));
        }
        let mut result = Ok(());
        if let Some(length) = raw::write_bytes(object, self.room, out) {
            return self.spend(value, length);
        } else if target.is_array() || raw::is_typed_array(&target) {
            out.list(|out| result = self.write_items(object, out, depth));
        } else if let Some(to_json) = object.get::<_, Value<'_>>("toJSON")?.into_function() {
            return self.write(&Function::call(&to_json, (This(value.clone()),))?, out, depth);
        } else {
            out.record(|out| result = self.write_entries(object, out, depth));
        }
        result
    }

    fn write_items(
        &mut self,
        list: &Object<'static>,
        out: &mut Encoder<'_>,
        depth: u32,
    ) -> Result<()> {
        let length = list.get::<_, f64>("length")? as u32;
        // A list of gaps takes no memory, however long it is, so it is refused before it is walked.
        let least = (length as usize).saturating_mul(8);
        self.spend(list, least)?;
        self.room += least;
        (0..length).try_for_each(|place| self.write(&list.get(place)?, out, depth))
    }

    fn write_entries(
        &mut self,
        object: &Object<'static>,
        out: &mut Encoder<'_>,
        depth: u32,
    ) -> Result<()> {
        for entry in object.props::<rquickjs::String<'_>, Value<'_>>() {
            let (key, value) = entry?;
            if !value.is_undefined() {
                let key = key.to_string_lossy()?;
                self.spend(&value, key.len())?;
                out.text(&key);
                self.write(&value, out, depth)?;
            }
        }
        Ok(())
    }
}

impl Values {
    pub fn encode(&self, value: &Value<'static>, out: &mut Encoder<'_>) -> Result<()> {
        Writer { handles: self.0, room: LARGEST }.write(value, out, 0)
    }

    pub fn encode_list(&self, values: &[Value<'static>], out: &mut Encoder<'_>) -> Result<()> {
        let mut result = Ok(());
        out.list(|out| result = values.iter().try_for_each(|value| self.encode(value, out)));
        result
    }

    pub fn decode(&self, value: Wire<'_>) -> Result<Value<'static>> {
        let ctx = self.0.ctx.clone();
        Ok(match value.item().map_err(|error| Exception::throw_message(&ctx, error.message()))? {
            Item::Bool(flag) => Value::new_bool(ctx, flag),
            Item::Int(whole @ -0x20_0000_0000_0000..=EXACT) => Value::new_number(ctx, whole as f64),
            Item::Int(whole) => BigInt::from_i64(ctx, whole)?.into_value(),
            Item::Float(number) => Value::new_number(ctx, number),
            Item::Handle(kind, bits) => self.0.object_of((kind, bits))?,
            Item::Text(text) => rquickjs::String::from_str(ctx, text)?.into_value(),
            Item::Bytes(bytes) => TypedArray::new_copy(ctx, bytes)?.into_value(),
            Item::List(items) => {
                let array = Array::new(ctx)?;
                items
                    .enumerate()
                    .try_for_each(|(place, item)| array.set(place, self.decode(item)?))?;
                array.into_value()
            }
            Item::Record(entries) => {
                let object = Object::new(ctx)?;
                for (key, value) in entries {
                    // Defined and not assigned, so that `__proto__` is a key like any other.
                    let value = Property::from(self.decode(value)?);
                    object.prop(key, value.writable().enumerable().configurable())?;
                }
                object.into_value()
            }
            _ => Value::new_null(ctx),
        })
    }
}
