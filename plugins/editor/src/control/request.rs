//! Reading the keys of a request.

use copra::{Context, Result, Value, bail};
use copra_editor_model::from_json;
use serde_json::Value as Json;

pub struct Request(pub Json);

impl Request {
    pub fn parse(line: &str) -> Result<Self> {
        let request =
            Self(serde_json::from_str(line.trim_start_matches('\u{feff}')).context("the request")?);
        request.text("type")?;
        Ok(request)
    }

    pub fn name(&self) -> &str {
        self.0["type"].as_str().unwrap_or_default()
    }

    pub fn entry(&self, key: &str) -> Result<&Json> {
        self.0.get(key).context(format_args!("\"{key}\" is missing"))
    }

    pub fn value(&self, key: &str) -> Result<Value> {
        self.entry(key).map(from_json)
    }

    pub fn text(&self, key: &str) -> Result<&str> {
        self.entry(key)?.as_str().context(format_args!("\"{key}\" must be text"))
    }

    /// A place in a list, if one is given.
    pub fn index(&self, key: &str) -> Result<Option<usize>> {
        match &self.0[key] {
            Json::Null => Ok(None),
            given if given.is_u64() => Ok(given.as_u64().and_then(|index| index.try_into().ok())),
            _ => bail!("\"{key}\" must be a whole number from 0"),
        }
    }
}
