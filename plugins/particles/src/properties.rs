//! The component's properties. They are written by hand because reading a setting gives the value
//! in force, so that an action can tween it, while saving keeps only what was given.

use copra::prelude::*;
use copra::reflect::{Encoder, Field, Schema, Wire, decode_record};
use copra::standard::particles::ParticlesDef;

use crate::component::{ParticleSystem, Resume};

impl Property for ParticleSystem {
    const TYPE_DOC: &'static str = "Gives off particles from its node's position.";

    fn schema() -> Schema {
        Schema::Record { fields: Self::fields() }
    }

    fn encode(&self, out: &mut Encoder<'_>) {
        self.def.encode(out);
    }

    fn decode(value: Wire<'_>) -> Result<Self> {
        decode_record(value)
    }
}

impl Properties for ParticleSystem {
    fn fields() -> Vec<Field> {
        let mut fields = ParticlesDef::fields();
        for (key, doc) in [
            ("count", "How many particles are alive. It can only be read."),
            ("release", "Setting it gives off that many particles at once."),
        ] {
            let mut field = Field::of::<u32>(key, doc);
            (field.default, field.hidden) = (Value::Int(0), true);
            fields.push(field);
        }
        // It is large, so it is left out of the whole record and a save asks for it by name.
        let mut resume = Field::of::<Option<Resume>>("#state", "How far a saved system had come.");
        resume.hidden = true;
        fields.push(resume);
        fields
    }

    fn encode_entries(&self, out: &mut Encoder<'_>) {
        self.def.encode_entries(out);
    }

    fn get(&self, key: &str, out: &mut Encoder<'_>) -> bool {
        match key {
            "count" => (self.emitter.swarm.count() as u32).encode(out),
            "release" => 0u32.encode(out),
            "#state" => self.saved().encode(out),
            "rate" => Some(self.settings.rate()).filter(|rate| rate.is_finite()).encode(out),
            _ => return self.settings.get(key, out) || self.def.get(key, out),
        }
        true
    }

    fn set(&mut self, key: &str, value: Wire<'_>) -> Result<bool> {
        match key {
            "count" => bail!("it can only be read; set \"release\" to add particles"),
            "release" => self.to_release = self.to_release.saturating_add(value.decode()?),
            "#state" => self.resume = value.decode()?,
            _ => return self.def.set(key, value),
        }
        Ok(true)
    }
}
