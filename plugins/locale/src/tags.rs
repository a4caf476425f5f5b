//! Language tags: those that the player wants, and the nearest of the game's.

use copra::prelude::*;
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
#[cfg(not(target_family = "wasm"))]
use sys_locale::get_locales;
pub use unic_langid::LanguageIdentifier as Tag;

#[cfg(target_family = "wasm")]
use crate::web::get_locales;

/// Reads `zh-CN`, or a system's spelling of it such as `zh_CN.UTF-8`.
pub fn parse(text: &str) -> Result<Tag> {
    let bare = text.split(['.', '@']).next().unwrap_or_default();
    let is_language = |tag: &Tag| !tag.language.is_empty() && tag.language.as_str().len() <= 3;
    let tag = bare.parse().ok().filter(is_language);
    tag.context(format_args!("\"{text:.40}\" is not a language tag, such as \"en\" or \"zh-CN\""))
}

/// The tag in `text`, or if that is empty the system's languages, the favourite first.
pub fn wanted(cx: &Cx, text: &str) -> Result<Vec<Tag>> {
    if !text.is_empty() {
        return Ok(vec![parse(text)?]);
    }
    // A test must give the same result on every machine.
    let run = cx.run_info();
    let is_live = !run.headless && !run.replaying;
    let ask = || Ok(is_live.then(|| get_locales().collect::<Vec<_>>()));
    let names = cx.from_outside("system", ask)?.unwrap_or_default();
    Ok(names.iter().filter_map(|name| parse(name).ok()).collect())
}

/// Whether a language has all that a more special one does not change, as `en` has for `en-GB`.
pub fn is_base_of(base: &Tag, special: &Tag) -> bool {
    with_script(base).matches(&with_script(special), true, false)
}

/// Chinese is mostly tagged by region alone, though it is the script that a reader needs.
fn with_script(tag: &Tag) -> Tag {
    let mut tag = tag.clone();
    if tag.language == "zh" && tag.script.is_none() {
        let is_traditional = tag.region.is_some_and(|it| ["TW", "HK", "MO"].contains(&it.as_str()));
        tag.script = if is_traditional { "Hant" } else { "Hans" }.parse().ok();
    }
    tag
}

/// The available language that is nearest to the first wanted one that has any.
pub fn nearest<'a>(wanted: &[Tag], available: &'a [Tag]) -> Option<&'a Tag> {
    let scripted: Vec<_> = available.iter().map(with_script).collect();
    wanted.iter().find_map(|wanted| {
        let strategy = NegotiationStrategy::Lookup;
        let found = negotiate_languages(&[with_script(wanted)], &scripted, None, strategy);
        let place = scripted.iter().position(|tag| found.contains(&tag));
        // Another script of the player's language is still better than another language.
        let place =
            place.or_else(|| available.iter().position(|it| it.language == wanted.language));
        available.iter().find(|tag| *tag == wanted).or(available.get(place?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choice(wanted: &str, available: &str) -> String {
        let all = |list: &str| Vec::from_iter(list.split(' ').map(|it| parse(it).unwrap()));
        nearest(&all(wanted), &all(available)).map(Tag::to_string).unwrap_or_default()
    }

    #[test]
    fn the_nearest_language_goes_by_script_and_then_by_region() {
        let available = "de en en-GB pt-BR zh-CN zh-TW";
        for (wanted, nearest) in [
            ("en_GB.UTF-8", "en-GB"),
            ("en-AU", "en"),
            ("pt", "pt-BR"),
            ("zh", "zh-CN"),
            ("zh-HK", "zh-TW"),
            ("zh-Hans-HK", "zh-CN"),
            ("fi de-AT en", "de"),
            ("fi", ""),
        ] {
            assert_eq!(choice(wanted, available), nearest, "{wanted}");
        }
        assert_eq!(choice("zh-TW en", "en zh-CN"), "zh-CN");
    }

    #[test]
    fn a_word_is_no_tag() {
        assert!(
            ["", "C", "POSIX", "messages", "und", "zh CN", "中文"]
                .iter()
                .all(|it| parse(it).is_err())
        );
    }
}
