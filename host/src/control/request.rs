//! Reading a request, and writing its reply.

use copra::{Context, Result, Value};
use copra_core::document::{Origin, parse_json};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

pub fn read<T: DeserializeOwned>(request: &Json, key: &str) -> Result<T> {
    match T::deserialize(&request[key]) {
        Err(_) if request.get(key).is_none() => copra::bail!("\"{key}\" is missing"),
        read => read.context(key),
    }
}

pub fn to_value(json: &Json) -> Result<Value> {
    Ok(parse_json(&json.to_string(), &Origin::labelled("the request".to_owned()))?.to_value())
}

/// A result as JSON, and the bytes that follow its line.
pub struct Answer {
    pub json: String,
    pub bytes: Vec<u8>,
}

impl Answer {
    pub fn of(result: &impl Serialize) -> Result<Self> {
        Ok(Self { json: serde_json::to_string(result)?, bytes: Vec::new() })
    }

    pub fn line(&self) -> String {
        match self.bytes.len() {
            0 => format!("{{\"ok\":{}}}", self.json),
            count => format!("{{\"bytes\":{count},\"ok\":{}}}", self.json),
        }
    }
}
