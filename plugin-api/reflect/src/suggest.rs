//! "Did you mean" for names that are not known.

use crate::Error;

/// ` (did you mean "sprite"?)` for the closest of `known`, or nothing if none is close.
pub fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let name = name.chars().take(100).collect::<String>().to_lowercase();
    let allowed = (name.chars().count() / 3).max(1);
    known
        .into_iter()
        .map(|known| {
            let known = known.as_ref();
            (strsim::osa_distance(&name, &known.to_lowercase()), known.to_owned())
        })
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, known)| format!(" (did you mean \"{known}\"?)"))
        .unwrap_or_default()
}

/// The error `no WHAT "name"`, with the closest known name or else a list of them.
#[track_caller]
pub fn unknown<S: AsRef<str>>(what: &str, name: &str, known: impl IntoIterator<Item = S>) -> Error {
    const MOST_LISTED: usize = 40;
    let mut known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    known.sort();
    known.dedup();
    let mut help = did_you_mean(name, &known);
    if help.is_empty() && (1..=MOST_LISTED).contains(&known.len()) {
        help = format!("; there are: {}", known.join(", "));
    }
    Error::new(format!("no {what} \"{name}\"{help}"))
}
