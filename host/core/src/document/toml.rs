//! Reading TOML, with lines.

use copra::{Error, Result, Value};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::hint::hint;
use super::{Data, Doc, Origin};

struct Reading<'a> {
    origin: &'a Origin,
    newlines: Vec<usize>,
}

impl Reading<'_> {
    fn at(&self, offset: usize) -> Origin {
        self.origin.at(1 + self.newlines.partition_point(|&newline| newline < offset) as u32)
    }

    fn table(&self, table: &DeTable<'_>) -> Result<Data> {
        let entry = |(key, value): (&Spanned<std::borrow::Cow<'_, str>>, &Spanned<DeValue<'_>>)| {
            Ok((key.get_ref().to_string(), self.value(value.get_ref(), key.span().start)?))
        };
        table.iter().map(entry).collect::<Result<_>>().map(Data::Table)
    }

    fn value(&self, value: &DeValue<'_>, offset: usize) -> Result<Doc> {
        let origin = self.at(offset);
        let too_large = || Error::new(format!("{origin}: the number is too large"));
        let data = match value {
            DeValue::String(text) => Data::Leaf(text.as_ref().into()),
            DeValue::Datetime(date) => Data::Leaf(Value::Text(date.to_string())),
            DeValue::Boolean(flag) => Data::Leaf(Value::Bool(*flag)),
            DeValue::Integer(whole) => {
                let whole = i64::from_str_radix(whole.as_str(), whole.radix());
                Data::Leaf(Value::Int(whole.map_err(|_| too_large())?))
            }
            DeValue::Float(number) => {
                Data::Leaf(Value::Float(number.as_str().parse().map_err(|_| too_large())?))
            }
            DeValue::Array(items) => {
                let items = items.iter().map(|item| self.value(item.get_ref(), item.span().start));
                Data::List(items.collect::<Result<_>>()?)
            }
            DeValue::Table(table) => self.table(table)?,
        };
        Ok(Doc { origin, data })
    }
}

pub fn parse_toml(text: &str, origin: &Origin) -> Result<Doc> {
    // Or a string of several lines would depend on the system that saved the file.
    let text = &text.replace("\r\n", "\n");
    let reading =
        Reading { origin, newlines: text.match_indices('\n').map(|(at, _)| at).collect() };
    match DeTable::parse(text) {
        Ok(table) => Ok(Doc { origin: origin.at(1), data: reading.table(table.get_ref())? }),
        Err(error) => {
            let origin = reading.at(error.span().map_or(0, |span| span.start));
            let (cause, hint) = (error.message().trim(), hint(text, origin.line as usize));
            Err(Error::new(format!("{origin}: not valid TOML: {cause}{hint}")))
        }
    }
}
