//! From the game's values to Fluent's.

use copra::prelude::*;
use copra::standard::label::escape_markup;
use copra_locale::Args;
use fluent_bundle::{FluentArgs, FluentValue};

/// Beyond these, Fluent would lose digits, and its plural rules overflow.
const LARGEST_NUMBER: f64 = 9e15;
const MOST_DECIMALS: usize = 9;

pub struct Arguments(pub FluentArgs<'static>);

fn rounded(number: f64, decimals: usize) -> f64 {
    let step = 10f64.powi(decimals.min(MOST_DECIMALS) as i32);
    // Adding zero drops the sign of -0.
    if number.fract() == 0.0 { number + 0.0 } else { (number * step).round() / step + 0.0 }
}

impl Arguments {
    pub fn new(args: &Args, decimals: u8, is_markup: bool) -> Result<Self> {
        let mut converted = FluentArgs::new();
        for (name, value) in &args.0 {
            let value = match (value, value.as_number()) {
                (_, Some(number)) if number.abs() < LARGEST_NUMBER => {
                    rounded(number, decimals.into()).into()
                }
                (Value::Int(whole), _) => whole.to_string().into(),
                (_, Some(number)) => number.to_string().into(),
                (Value::Text(text), _) if is_markup => escape_markup(text).into(),
                (Value::Text(text), _) => text.clone().into(),
                (Value::Bool(flag), _) => FluentValue::from(flag.to_string()),
                _ => bail!("the value of \"{name}\" must be text, a number, or true or false"),
            };
            converted.set(name.clone(), value);
        }
        Ok(Self(converted))
    }
}

/// Fluent's `NUMBER`, whose own takes `maximumFractionDigits` and then ignores it.
pub fn number<'a>(positional: &[FluentValue<'a>], named: &FluentArgs<'_>) -> FluentValue<'a> {
    let FluentValue::Number(mut number) = fluent_bundle::builtins::NUMBER(positional, named) else {
        return positional.first().cloned().unwrap_or(FluentValue::Error);
    };
    let options = &mut number.options;
    let least = options.minimum_fraction_digits.filter(|&it| it > 0);
    options.minimum_fraction_digits = least.map(|it| it.min(MOST_DECIMALS));
    if let Some(most) = options.maximum_fraction_digits {
        number.value = rounded(number.value, most);
    }
    FluentValue::Number(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rounded_number_prints_with_no_more_digits() {
        let cases =
            [(f64::from(0.1f32), 3), (1.1234, 2), (-0.2, 0), (2.5, 0), (8e15, 9), (99.9996, 3)];
        let printed = cases.map(|(number, decimals)| rounded(number, decimals).to_string());
        assert_eq!(printed, ["0.1", "1.12", "0", "3", "8000000000000000", "100"]);
    }
}
