//! What a `package.json` says of where a package's modules are.

use std::fmt;

use copra::prelude::*;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess};

/// JSON whose keys keep their order, on which the choice among conditions depends.
enum Json {
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
    Other,
}

struct JsonVisitor;

macro_rules! others {
    ($($name:ident($($type:ty)?),)*) => {$(
        fn $name<E>(self $(, _: $type)?) -> Result<Json, E> {
            Ok(Json::Other)
        }
    )*};
}

impl<'de> de::Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    others! { visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Json::Object)
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

impl Json {
    fn entries(&self) -> &[(String, Self)] {
        if let Self::Object(entries) = self { entries } else { &[] }
    }

    fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(found, _)| found == key).map(|(_, value)| value)
    }

    /// The first target whose conditions hold. A game has no Node, so `browser` suits it best.
    fn target(&self, condition: &str) -> Option<&str> {
        let holds = |key: &str| [condition, "browser", "production", "default"].contains(&key);
        match self {
            Self::Text(target) => Some(target),
            Self::List(choices) => choices.iter().find_map(|choice| choice.target(condition)),
            _ => (self.entries().iter().filter(|(key, _)| holds(key)))
                .find_map(|(_, choice)| choice.target(condition)),
        }
    }

    /// Looks a name up in a table whose keys may have a `*`. The most exact key wins.
    fn lookup(&self, name: &str, condition: &str) -> Option<String> {
        if let Some(exact) = self.get(name) {
            return exact.target(condition).map(str::to_owned);
        }
        let matches = self.entries().iter().filter_map(|(key, value)| {
            let (start, end) = key.split_once('*')?;
            Some(((start.len(), end.len()), name.strip_prefix(start)?.strip_suffix(end)?, value))
        });
        let (_, middle, value) = matches.max_by_key(|&(exactness, ..)| exactness)?;
        Some(value.target(condition)?.replace('*', middle))
    }
}

/// An error in a JSON file, with its place in front.
pub fn json_error(path: &str, error: &serde_json::Error) -> Error {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    Error::new(format!("{path}:{}: this is not valid JSON: {cause}", error.line().max(1)))
}

/// In its methods, `condition` is `import` or `require`, and paths start from the package's folder.
pub struct Package(Json);

impl Package {
    pub fn parse(path: &str, text: &str) -> Result<Self> {
        serde_json::from_str(text).map(Self).map_err(|error| json_error(path, &error))
    }

    /// Whether it lists its modules, so that no others may be imported.
    pub fn has_exports(&self) -> bool {
        self.0.get("exports").is_some_and(|exports| !matches!(exports, Json::Other))
    }

    /// The file for `.` or `./NAME`.
    pub fn export(&self, name: &str, condition: &str) -> Option<String> {
        let exports = self.0.get("exports")?;
        match exports.entries().iter().any(|(key, _)| key.starts_with('.')) {
            true => exports.lookup(name, condition),
            false => exports.target(condition).filter(|_| name == ".").map(str::to_owned),
        }
    }

    /// What `#NAME` stands for inside the package.
    pub fn import(&self, name: &str, condition: &str) -> Option<String> {
        self.0.get("imports")?.lookup(name, condition)
    }

    /// The files that may be its main module, the best first.
    pub fn mains(&self, condition: &str) -> impl Iterator<Item = &str> {
        let keys = if condition == "import" { ["module", "main"] } else { ["main", "module"] };
        keys.into_iter().filter_map(|key| match self.0.get(key) {
            Some(Json::Text(file)) => Some(&**file),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_condition_that_holds_and_the_most_exact_pattern_win() {
        let text = r#"{ "exports": {
            ".": { "types": "./a.d.ts", "node": "./n.js", "require": "./a.cjs", "default": "./a.js" },
            "./*": "./dist/*.js", "./ease/*": [{ "deno": "./no.js" }, "./e/*.mjs"], "./own/*": null
        } }"#;
        let package = Package::parse("package.json", text).unwrap();
        let export = |name, condition| package.export(name, condition).unwrap_or_default();
        assert_eq!([export(".", "import"), export(".", "require")], ["./a.js", "./a.cjs"]);
        let parts = ["./x/y", "./ease/in", "./own/x"].map(|name| export(name, "import"));
        assert_eq!(parts, ["./dist/x/y.js", "./e/in.mjs", ""]);
    }
}
