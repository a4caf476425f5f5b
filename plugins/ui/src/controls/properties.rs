//! A widget's properties. They are not derived, because each kind has its own description.

use copra::reflect::{Encoder, Field, Schema, Wire, decode_record};
use copra::{Properties, Property, Result};

use super::{Base, Kind, Widget};

impl<K: Kind> Property for Widget<K> {
    const TYPE_DOC: &'static str = K::TYPE_DOC;

    fn schema() -> Schema {
        Schema::Record { fields: Self::fields() }
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        out.record(|out| self.encode_entries(out));
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        decode_record(value)
    }
}

impl<K: Kind> Properties for Widget<K> {
    const IS_WHOLE: bool = K::IS_WHOLE && Base::IS_WHOLE;

    fn fields() -> Vec<Field> {
        [K::fields(), Base::fields()].concat()
    }

    fn encode_entries(&self, out: &mut Encoder<'_>) {
        self.kind.encode_entries(out);
        self.base.encode_entries(out);
    }

    fn get(&self, key: &str, out: &mut Encoder<'_>) -> bool {
        Properties::get(&self.kind, key, out) || Properties::get(&self.base, key, out)
    }

    fn set(&mut self, key: &str, value: Wire<'_>) -> Result<bool> {
        Ok(Properties::set(&mut self.kind, key, value)?
            || Properties::set(&mut self.base, key, value)?)
    }
}
