//! XML within limits, and attributes whose errors give their line.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use copra::prelude::*;
use copra::reflect::decode_text;

const LARGEST_FILE: usize = 256 << 20;
const MOST_NODES: u32 = 1 << 24;
const DEEPEST: usize = 128;
/// The greatest length in pixels, up to which an `f32` still counts them one by one.
const LONGEST: f32 = (1 << 24) as f32;

/// Parses a file whose outermost element must be `<root>`, and hands that to `read`.
pub fn parse<T>(
    path: &AssetPath,
    bytes: &[u8],
    root: &str,
    read: impl FnOnce(Element<'_>) -> Result<T>,
) -> Result<T> {
    if bytes.len() > LARGEST_FILE {
        bail!("the file is larger than 256 MiB; save it with a compressed layer format");
    }
    let text = text(bytes)?;
    let text = text.trim_start();
    match text.chars().next() {
        None => bail!("the file is empty"),
        Some('{') => bail!("this is JSON; save it from Tiled as XML (.tmx, .tsx or .tx)"),
        _ => check_nesting(text)?,
    }
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: MOST_NODES,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(text, options)
        .context("the XML is damaged or cut short")?;
    let element = Element { node: document.root_element(), path };
    if element.name() != root {
        bail!("this is not a Tiled {root}: it starts with <{}>, not <{root}>", element.name());
    }
    read(element)
}

fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode_text(bytes).or_else(|error| {
        let declaration = String::from_utf8_lossy(&bytes[..bytes.len().min(80)]).to_lowercase();
        let is_latin = declaration.contains("iso-8859-1");
        if is_latin { Ok(bytes.iter().copied().map(char::from).collect()) } else { Err(error) }
    })
}

/// The parser recurses, so nesting must be measured before it runs.
fn check_nesting(mut text: &str) -> Result {
    let mut depth = 0_usize;
    while let Some((_, tag)) = text.split_once('<') {
        let after = |end| tag.split_once(end).map_or("", |(_, rest)| rest);
        text = match tag.as_bytes().first() {
            Some(b'!') if tag.starts_with("!--") => after("-->"),
            Some(b'!') if tag.starts_with("![CDATA[") => after("]]>"),
            Some(b'!') if tag.starts_with("!ENTITY") => bail!("XML entities are not supported"),
            Some(b'!') => tag,
            Some(b'?') => after("?>"),
            Some(b'/') => {
                depth = depth.saturating_sub(1);
                tag
            }
            _ => {
                let (inside, rest) = tag.split_at(tag_length(tag));
                depth += usize::from(!inside.ends_with('/'));
                rest
            }
        };
        if depth > DEEPEST {
            bail!("elements are nested more than {DEEPEST} deep");
        }
    }
    Ok(())
}

fn tag_length(tag: &str) -> usize {
    let mut quote = None;
    let end = tag.bytes().position(|byte| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    });
    end.unwrap_or(tag.len())
}

/// `#aarrggbb` or `#rrggbb`, with or without the `#`.
pub fn color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color::rgb(r, g, b)),
        8 => Some(Color::rgba(r, g, b, a)),
        _ => None,
    }
}

/// A number that is neither absurd nor NaN.
pub fn number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.abs() <= LONGEST)
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: roxmltree::Node<'a, 'a>,
    path: &'a AssetPath,
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(|node| node.is_element()).map(move |node| Self { node, ..self })
    }

    pub fn children(self, name: &str) -> impl Iterator<Item = Self> {
        self.elements().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children(name).next()
    }

    /// The text directly inside it.
    pub fn content(self) -> String {
        self.node.children().filter(|node| node.is_text()).filter_map(|node| node.text()).collect()
    }

    /// The file that this one means by `reference`.
    pub fn resolve(self, reference: &str) -> AssetPath {
        self.path.sibling(reference)
    }

    pub fn error(self, message: impl Display) -> Error {
        let line = self.node.document().text_pos_at(self.node.range().start).row;
        Error::new(format!("line {line}: <{}>: {message}", self.name()))
    }

    pub fn attribute(self, key: &str) -> Option<&'a str> {
        self.node.attribute(key)
    }

    pub fn string(self, key: &str) -> String {
        self.attribute(key).unwrap_or_default().to_owned()
    }

    /// Its class, which Tiled has also called its type.
    pub fn class(self) -> Option<String> {
        let given = self.attribute("class").or(self.attribute("type"));
        given.filter(|class| !class.is_empty()).map(str::to_owned)
    }

    fn parsed<T>(
        self,
        key: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(text) = self.attribute(key).map(str::trim).filter(|text| !text.is_empty()) else {
            return Ok(None);
        };
        parse(text)
            .map(Some)
            .ok_or_else(|| self.error(format!("{key}=\"{text:.40}\" is not {wanted}")))
    }

    pub fn number(self, key: &str) -> Result<Option<f32>> {
        self.parsed(key, "a number within ±16777216", number)
    }

    /// Two numbers, each with a default.
    pub fn pair(self, [x, y]: [&str; 2], default: f32) -> Result<Vec2> {
        Ok(vec2(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    pub fn whole<T: FromStr>(self, key: &str) -> Result<Option<T>> {
        self.parsed(key, "a whole number in range", |text| text.parse().ok())
    }

    /// A size in pixels that must be given.
    pub fn length(self, key: &str) -> Result<u32> {
        let in_range = |text: &str| text.parse::<u16>().ok().filter(|&length| length > 0);
        let length = self.parsed(key, "a whole number from 1 to 65535", in_range)?;
        length.map(u32::from).ok_or_else(|| self.error(format!("\"{key}\" is missing")))
    }

    pub fn flag(self, key: &str) -> Result<Option<bool>> {
        self.choice(key, &[("0", false), ("1", true), ("false", false), ("true", true)])
    }

    pub fn color(self, key: &str) -> Result<Option<Color>> {
        self.parsed(key, "a colour", color)
    }

    pub fn choice<T: Copy>(self, key: &str, words: &[(&str, T)]) -> Result<Option<T>> {
        let Some(word) = self.attribute(key).filter(|word| !word.is_empty()) else {
            return Ok(None);
        };
        match words.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)) {
            Some(&(_, value)) => Ok(Some(value)),
            None => {
                Err(self.error(copra::reflect::unknown(key, word, words.iter().map(|word| word.0))))
            }
        }
    }
}
