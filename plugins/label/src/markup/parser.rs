//! Reading the tags. One that cannot be read stays in the text, as it does in Godot.

use copra::prelude::*;
use copra::reflect::did_you_mean;

use super::colors::color;
use super::{InlineImage, Markup, OBJECT, SpanStyle};
use crate::characters::is_invisible;

const MOST_TAGS: usize = 2000;
const LARGEST_SIZE: f32 = 10_000.0;
const TAGS: [&str; 11] = ["b", "i", "u", "s", "color", "font_size", "url", "img", "br", "lb", "rb"];
const BRACKET_HELP: &str = "for a bracket, write [lb]";

/// A tag that has not been closed yet.
struct OpenTag<'a> {
    name: &'a str,
    outer: SpanStyle,
    /// For a link that leads to its own text, where that starts.
    link_start: Option<usize>,
}

struct Parser<'a> {
    out: &'a mut Markup,
    style: SpanStyle,
    open: Vec<OpenTag<'a>>,
    tag_count: usize,
}

/// Splits text before its first bracket that is not part of `[lb]` or `[rb]`.
fn split_at_bracket(text: &str) -> (&str, &str) {
    let mut at = 0;
    while let Some(next) = text[at..].find(['[', ']']) {
        at += next;
        if !text[at..].starts_with("[lb]") && !text[at..].starts_with("[rb]") {
            return text.split_at(at);
        }
        at += "[lb]".len();
    }
    (text, "")
}

/// A value without its quotes and escapes, or the marks that Fluent puts around an argument.
fn unescape(value: &str) -> String {
    let value = value.trim();
    let quoted = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    let mut pieces = quoted('"').or(quoted('\'')).unwrap_or(value).split('[');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        plain.push(if piece.starts_with("lb]") { '[' } else { ']' });
        plain.push_str(piece.get("lb]".len()..).unwrap_or_default());
    }
    plain.retain(|character| !matches!(character, '\u{2068}' | '\u{2069}'));
    plain
}

fn size(value: &str) -> Result<f32> {
    let number = unescape(value).parse().ok().filter(|&it| it > 0.0 && it <= LARGEST_SIZE);
    number.context(format_args!("a size must be a number above 0, up to {LARGEST_SIZE}"))
}

/// The width and height that `=32x16` or ` width=32 height=16` gives.
fn image_size(options: &str) -> Result<[Option<f32>; 2]> {
    if let Some(value) = options.strip_prefix('=') {
        let sides = value.split_once('x');
        let height = sides.map(|(_, height)| size(height)).transpose()?;
        return Ok([Some(size(sides.map_or(value, |(width, _)| width))?), height]);
    }
    let mut sides = [None; 2];
    for option in options.split_whitespace() {
        match option.split_once('=') {
            Some(("width", value)) => sides[0] = Some(size(value)?),
            Some(("height", value)) => sides[1] = Some(size(value)?),
            _ => bail!("an image takes only a width and a height"),
        }
    }
    Ok(sides)
}

impl<'a> Parser<'a> {
    /// Reads the tag that follows a `[`, and gives what follows it.
    fn tag(&mut self, text: &'a str) -> Result<&'a str> {
        let (tag, rest) = split_at_bracket(text);
        let Some(rest) = rest.strip_prefix(']') else {
            bail!("a \"[\" begins no tag; {BRACKET_HELP}");
        };
        let (name, options) = tag.split_at(tag.find(['=', ' ']).unwrap_or(tag.len()));
        let read = match tag {
            "lb" | "rb" | "br" => {
                let text = match tag {
                    "lb" => "[",
                    "rb" => "]",
                    _ => "\n",
                };
                self.out.push(text, self.style);
                return Ok(rest);
            }
            _ if let Some(name) = tag.strip_prefix('/') => self.close(name).map(|()| rest),
            _ if self.tag_count >= MOST_TAGS => bail!("there are over {MOST_TAGS} tags"),
            _ if name == "img" => self.image(options, rest),
            _ => self.open(name, options).map(|()| rest),
        };
        read.map_err(|error| error.context(format_args!("[{tag:.60}]")))
    }

    fn open(&mut self, name: &'a str, options: &str) -> Result {
        let (mut style, mut link_start) = (self.style, None);
        match (name, options.strip_prefix('=')) {
            ("b", _) if options.is_empty() => style.bold = true,
            ("i", _) if options.is_empty() => style.italic = true,
            ("u", _) if options.is_empty() => style.underline = true,
            ("s", _) if options.is_empty() => style.strikethrough = true,
            ("color", Some(value)) => style.color = Some(color(&unescape(value))?),
            ("font_size", Some(value)) => style.font_size = Some(size(value)?),
            ("url", value) if value.is_some() || options.is_empty() => {
                (style.link, style.underline) = (Some(self.out.links.len() as u16), true);
                self.out.links.push(value.map(unescape).unwrap_or_default());
                link_start = value.is_none().then_some(self.out.text.len());
            }
            ("color" | "font_size" | "url", _) => bail!("write it as [{name}=VALUE]"),
            _ if TAGS.contains(&name) => bail!("this tag takes no value"),
            ("left" | "center" | "right", _) => {
                bail!("there is no such tag; set the label's align")
            }
            _ => bail!("there is no such tag{}; {BRACKET_HELP}", did_you_mean(name, TAGS)),
        }
        self.open.push(OpenTag { name, outer: self.style, link_start });
        self.style = style;
        self.tag_count += 1;
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result {
        let Some(tag) = self.open.pop_if(|tag| tag.name == name) else {
            match self.open.last() {
                Some(tag) => {
                    bail!("the last open tag is [{0}]; close it first with [/{0}]", tag.name)
                }
                None => bail!("no tag is open"),
            }
        };
        if let Some((start, link)) = tag.link_start.zip(self.style.link) {
            let shown = self.out.text[start..].chars().filter(|&it| !is_invisible(it));
            self.out.links[usize::from(link)] = shown.collect();
        }
        self.style = tag.outer;
        Ok(())
    }

    fn image(&mut self, options: &str, text: &'a str) -> Result<&'a str> {
        let (path, rest) = split_at_bracket(text);
        let rest = rest.strip_prefix("[/img]").context("an image's path and [/img] must follow")?;
        let image = Some(self.out.images.len() as u16);
        self.out.images.push(InlineImage::new(unescape(path), image_size(options)?));
        self.out.push(OBJECT.encode_utf8(&mut [0; 4]), SpanStyle { image, ..self.style });
        self.tag_count += 1;
        Ok(rest)
    }
}

impl Markup {
    /// Reads all of the source, and gives its first fault.
    pub(super) fn read(&mut self, source: &str) -> Result {
        let (style, open) = Default::default();
        let mut parser = Parser { out: self, style, open, tag_count: 0 };
        let (mut rest, mut result) = (source, Ok(()));
        while let Some((text, tag)) = rest.split_once('[') {
            parser.out.push(text, parser.style);
            rest = parser.tag(tag).unwrap_or_else(|error| {
                if result.is_ok() {
                    result = Err(error);
                }
                parser.out.push("[", parser.style);
                parser.tag_count += 1;
                tag
            });
        }
        parser.out.push(rest, parser.style);
        while let Some(name) = parser.open.last().map(|tag| tag.name) {
            result = result.and(Err(Error::new(format!("[{name}] is not closed; add [/{name}]"))));
            parser.close(name)?;
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use copra::standard::label::escape_markup;

    use super::*;

    fn parsed(source: &str) -> (Markup, String) {
        let mut markup = Markup::default();
        let error = markup.parse(source).err().map(|error| error.to_string());
        (markup, error.unwrap_or_default())
    }

    #[test]
    fn tags_nest_and_each_span_has_the_style_of_all_around_it() {
        let (markup, error) =
            parsed("a[b]b[color=#f00][font_size=40]c[/font_size][/color][/b][br]");
        assert_eq!((&*markup.text, &*error), ("abc\n", ""));
        let styles =
            markup.spans.iter().map(|it| (it.style.bold, it.style.color, it.style.font_size));
        let red = Some(Color::rgb(255, 0, 0));
        let plain = (false, None, None);
        assert_eq!(
            Vec::from_iter(styles),
            [plain, (true, None, None), (true, red, Some(40.0)), plain]
        );
    }

    #[test]
    fn escaped_text_stays_text_wherever_it_is_put() {
        for name in ["[b]x", "a]b", "[lb]", "[/url][img]a.png[/img]", "[[", "]rb]"] {
            let safe = escape_markup(name);
            let (markup, error) = parsed(&format!("[url={safe}]{safe}[/url][url]{safe}[/url]"));
            assert_eq!((markup.text, &*error), (name.repeat(2), ""));
            assert_eq!(markup.links, [name; 2]);
        }
    }

    #[test]
    fn a_bad_tag_is_reported_and_stays_in_the_text() {
        for (source, shown, cause) in [
            ("[colr=red]a", "[colr=red]a", "did you mean \"color\"?"),
            ("[color=redd]a", "[color=redd]a", "did you mean \"red\"?"),
            ("[font_size=nan]", "[font_size=nan]", "above 0"),
            ("[b][i]a[/b][/i]", "a[/b]", "close it first with [/i]"),
            ("a[/b]", "a[/b]", "no tag is open"),
            ("[b]a", "a", "add [/b]"),
            ("a[ [b]b[/b]", "a[ b", "write [lb]"),
            ("[img]a.png", "[img]a.png", "[/img] must follow"),
            ("[]", "[]", "no such tag"),
        ] {
            let (markup, error) = parsed(source);
            assert!(
                markup.text == shown && error.contains(cause),
                "{source}: {}: {error}",
                markup.text
            );
        }
        assert!(parsed(&"[b][/b]".repeat(MOST_TAGS + 1)).1.contains("over 2000 tags"));
    }

    #[test]
    fn an_image_takes_its_size_in_each_of_godots_forms() {
        let sizes =
            ["", "=8", "=8x4", " height=4", " width=8 height=4"].map(|it| image_size(it).unwrap());
        let (width, height) = (Some(8.0), Some(4.0));
        assert_eq!(
            sizes,
            [[None, None], [width, None], [width, height], [None, height], [width, height]]
        );
    }
}
