//! The `[image]` table of the config: how each file becomes a texture.

use copra::draw::{Filter, TextureOptions};
use copra::prelude::*;

#[derive(Default, Properties)]
pub struct Config {
    /// How images are sampled. `auto` follows `render.pixel_art`.
    filter: Filter,
    /// Whether images have mipmaps, which keep them smooth when they are drawn small.
    mipmaps: bool,
    /// Exceptions for some files. Where several match, the later wins.
    rules: Vec<Rule>,
}

#[derive(Default, Properties)]
struct Rule {
    /// The end of a path, from a folder on. `*` stands for any characters and `?` for one.
    #[property(required)]
    files: String,
    /// How they are sampled.
    filter: Option<Filter>,
    /// Whether they have mipmaps.
    mipmaps: Option<bool>,
    /// Whether texture coordinates outside 0 to 1 wrap round.
    repeat: Option<bool>,
    /// Whether their colours were multiplied by alpha before they were saved.
    premultiplied: Option<bool>,
}

impl Config {
    pub fn options(&self, path: &str) -> TextureOptions {
        let mut options = TextureOptions::default();
        options.filter = self.ruled(path, |rule| rule.filter).unwrap_or(self.filter);
        options.mipmaps = self.ruled(path, |rule| rule.mipmaps).unwrap_or(self.mipmaps);
        options.repeat = self.ruled(path, |rule| rule.repeat).unwrap_or(false);
        options
    }

    pub fn is_premultiplied(&self, path: &str) -> Option<bool> {
        self.ruled(path, |rule| rule.premultiplied)
    }

    fn ruled<T>(&self, path: &str, setting: fn(&Rule) -> Option<T>) -> Option<T> {
        self.rules.iter().rev().find_map(|rule| setting(rule).filter(|_| covers(&rule.files, path)))
    }
}

/// Whether a pattern matches a file, or the file that this is another resolution of.
fn covers(pattern: &str, path: &str) -> bool {
    let tidy = |text: &str| text.to_lowercase().replace('\\', "/");
    let pattern: Vec<char> =
        format!("*/{}", tidy(pattern).trim_start_matches('/')).chars().collect();
    let path = format!("/{}", tidy(path));
    let plain = ["@2x.", "@3x.", "@4x.", "-hd."]
        .iter()
        .fold(path.clone(), |path, suffix| path.replace(suffix, "."));
    [path, plain].iter().any(|path| matches(&pattern, &path.chars().collect::<Vec<_>>()))
}

fn matches(pattern: &[char], text: &[char]) -> bool {
    let (mut wanted, mut at) = (0, 0);
    // Where to go on from if the last `*` has to take one more character.
    let mut retry = None;
    while at < text.len() {
        (wanted, at) = match (pattern.get(wanted), retry) {
            (Some('*'), _) => *retry.insert((wanted + 1, at)),
            (Some(&next), _) if next == '?' || next == text[at] => (wanted + 1, at + 1),
            (_, Some((wanted, at))) => *retry.insert((wanted, at + 1)),
            (_, None) => return false,
        };
    }
    pattern[wanted..].iter().all(|&rest| rest == '*')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_the_end_of_a_path_from_a_folder_on() {
        assert!(covers("hero.png", "hero.png"));
        assert!(covers("tiles/*.png", "/game/assets/Tiles\\cave/Wall.PNG"));
        assert!(covers("walk_??.png", "hero/walk_01.png"));
        assert!(covers("*", "anything"));
        assert!(!covers("hero.png", "superhero.png"));
        assert!(!covers("tiles/*.png", "tiles/wall.png.jpg"));
        assert!(!covers("walk_??.png", "walk_1.png"));
    }

    #[test]
    fn a_pattern_covers_art_for_other_resolutions() {
        assert!(covers("hero.png", "hero@2x.png") && covers("hero.png", "hero-hd.png"));
        assert!(covers("*@2x.png", "hero@2x.png") && !covers("*@2x.png", "hero.png"));
    }

    #[test]
    fn the_last_rule_that_gives_a_setting_wins() {
        let rule = |files: &str| Rule { files: files.into(), ..Rule::default() };
        let rules = vec![
            Rule { filter: Some(Filter::Nearest), mipmaps: Some(false), ..rule("*.png") },
            Rule { filter: Some(Filter::Linear), ..rule("sky.png") },
        ];
        let config = Config { filter: Filter::Auto, mipmaps: true, rules };
        let chosen = |path| (config.options(path).filter, config.options(path).mipmaps);
        assert_eq!(chosen("sky.png"), (Filter::Linear, false));
        assert_eq!(chosen("hero.png"), (Filter::Nearest, false));
        assert_eq!(chosen("photo.jpg"), (Filter::Auto, true));
    }
}
