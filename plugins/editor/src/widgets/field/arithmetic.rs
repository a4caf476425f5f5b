//! Sums such as `800 / 2 + 16`, which a number's field takes.

/// Longer text is no number, which also bounds the nesting.
const LONGEST: usize = 200;

/// None unless it is a sum whose result is finite.
pub fn evaluate(text: &str) -> Option<f64> {
    let mut rest = Some(text).filter(|text| text.len() <= LONGEST)?;
    sum(&mut rest).filter(|result| result.is_finite() && rest.trim().is_empty())
}

fn take(rest: &mut &str, signs: &[char]) -> Option<char> {
    let text = rest.trim_start();
    *rest = text.strip_prefix(signs)?;
    text.chars().next()
}

fn sum(rest: &mut &str) -> Option<f64> {
    let mut total = product(rest)?;
    while let Some(sign) = take(rest, &['+', '-']) {
        total += product(rest)? * if sign == '+' { 1.0 } else { -1.0 };
    }
    Some(total)
}

fn product(rest: &mut &str) -> Option<f64> {
    let mut total = factor(rest)?;
    while let Some(sign) = take(rest, &['*', '/']) {
        total = if sign == '*' { total * factor(rest)? } else { total / factor(rest)? };
    }
    Some(total)
}

fn factor(rest: &mut &str) -> Option<f64> {
    match take(rest, &['-', '+', '(']) {
        Some('-') => factor(rest).map(|number| -number),
        Some('+') => factor(rest),
        Some(_) => sum(rest).filter(|_| take(rest, &[')']).is_some()),
        None => {
            let text = rest.trim_start();
            let longest = |end| Some((text.get(..end)?.replace(',', ".").parse().ok()?, end));
            let (number, end) = (1..=text.len()).rev().find_map(longest)?;
            *rest = &text[end..];
            Some(number)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_are_worked_out_and_anything_else_is_refused() {
        let sums = [
            ("12", 12.0),
            (" 800/2 + 16 ", 416.0),
            ("-(1+2)*3", -9.0),
            ("1e-2", 0.01),
            ("0,5", 0.5),
            ("8-2-1", 5.0),
        ];
        for (text, result) in sums {
            assert_eq!(evaluate(text), Some(result), "{text}");
        }
        for text in ["", "1 +", "(1", "1/0", "nan", "inf", "2 apples", "十", &"(".repeat(10_000)] {
            assert_eq!(evaluate(text), None, "{text}");
        }
    }
}
