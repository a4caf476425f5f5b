//! The text and XML forms, which hold the same entries.

use copra::prelude::*;
use copra::standard::font::BitmapGlyph;

use super::Description;
use super::channels::{ALL, DistanceField};
use super::tag::Tag;

const CUT_SHORT: &str = "the file is cut short; export the font again";
const USUAL_DISTANCE_RANGE: f32 = 4.0;

pub fn recognises(start: &str) -> bool {
    let start = start.trim_start();
    match start.starts_with('<') {
        true => start.contains("<font") && (start.contains("<info") || start.contains("<common")),
        false => start.starts_with("info face=") || start.starts_with("common lineHeight="),
    }
}

pub fn read(text: &str) -> Result<Description> {
    let text = text.trim_end_matches(['\0', '\x1a']);
    if text.trim_start().starts_with('<') { read_xml(text) } else { read_lines(text) }
}

fn read_lines(text: &str) -> Result<Description> {
    let (mut font, mut tag) = (Description::default(), Tag::default());
    let mut characters_name_pages = false;
    for (number, line) in (1..).zip(text.split('\n')) {
        // Some old Mac tools end lines with a carriage return alone.
        for entry in line.split('\r') {
            tag.read(entry.trim());
            add(&mut font, &tag, str::to_owned).map_err(|error| at_line(error, number))?;
            characters_name_pages |= tag.name == "char" && tag.get("page").is_some();
        }
    }
    // The `count=` entries are too often wrong to show a cut; a ragged last line does.
    let ragged = match tag.name {
        "" => false,
        "char" => characters_name_pages && tag.get("page").is_none(),
        "kernings" => tag.get("count").is_none_or(str::is_empty),
        name => "char".starts_with(name) || (name != "kerning" && "kerning".starts_with(name)),
    };
    if ragged {
        bail!("{CUT_SHORT}");
    }
    Ok(font)
}

fn read_xml(text: &str) -> Result<Description> {
    if !text.contains("<font") {
        bail!("this is XML or HTML with no <font> element, not a BMFont file");
    }
    let (mut font, mut tag, mut rest) = (Description::default(), Tag::default(), text);
    while tag.name != "/font" {
        let element = rest.split_once('<').context(CUT_SHORT)?.1;
        rest = if element.starts_with("!--") {
            element.split_once("-->").context(CUT_SHORT)?.1
        } else if element.starts_with(['?', '!']) {
            element
        } else {
            let rest = tag.read(element).strip_prefix('>').context(CUT_SHORT)?;
            add(&mut font, &tag, unescape).map_err(|error| {
                at_line(error, text[..text.len() - element.len()].matches('\n').count() + 1)
            })?;
            rest
        };
    }
    Ok(font)
}

fn at_line(error: Error, number: usize) -> Error {
    error.context(format_args!("line {number}"))
}

fn add(font: &mut Description, tag: &Tag<'_>, file_name: fn(&str) -> String) -> Result {
    let id_or_zero = |key| tag.get(key).map_or(Ok(0), |_| tag.id(key).map(i32::cast_unsigned));
    let byte = |key| tag.get(key)?.trim().parse::<u8>().ok();
    match tag.name {
        "info" => {
            font.size = tag.number("size").unwrap_or_default();
            font.channels.has_outline = tag.number("outline").is_ok_and(|width| width > 0.0);
        }
        "distanceField" => {
            let multi_channel = matches!(tag.get("fieldType"), Some("msdf" | "mtsdf"));
            let range = tag.number("distanceRange").unwrap_or(USUAL_DISTANCE_RANGE).max(1.0);
            font.channels.distance_field = Some(DistanceField { multi_channel, range });
        }
        "common" => {
            font.line_height = Some(tag.number("lineHeight")?);
            font.base = tag.number("base").unwrap_or_default();
            font.channels.packed = byte("packed") == Some(1);
            let contents = ["redChnl", "greenChnl", "blueChnl", "alphaChnl"].map(byte);
            let is_given = contents.iter().any(Option::is_some);
            font.channels.contents = is_given.then(|| contents.map(Option::unwrap_or_default));
        }
        "page" => drop(font.pages.insert(id_or_zero("id")?, file_name(tag.text("file")?))),
        "char" => {
            let mut glyph = BitmapGlyph::default();
            glyph.id = tag.id("id")?;
            glyph.rect.origin = vec2(tag.number("x")?, tag.number("y")?);
            glyph.rect.size = vec2(tag.number("width")?, tag.number("height")?);
            glyph.offset = vec2(tag.number("xoffset")?, tag.number("yoffset")?);
            glyph.advance = tag.number("xadvance")?;
            glyph.page = id_or_zero("page")?;
            font.glyphs.insert(glyph.id, (glyph, byte("chnl").unwrap_or(ALL)));
        }
        "kerning" => {
            font.kernings.insert((tag.id("first")?, tag.id("second")?), tag.number("amount")?);
        }
        _ => {}
    }
    Ok(())
}

/// Replaces XML's entities, and leaves a stray `&` as it is.
fn unescape(text: &str) -> String {
    let character = |entity: &str| match entity {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => match entity.strip_prefix("#x") {
            Some(hex) => char::from_u32(u32::from_str_radix(hex, 16).ok()?),
            None => char::from_u32(entity.strip_prefix('#')?.parse().ok()?),
        },
    };
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = piece.split_once(';').and_then(|(name, rest)| Some((character(name)?, rest)));
        let (first, rest) = known.unwrap_or(('&', piece));
        plain.push(first);
        plain.push_str(rest);
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entities_are_replaced_and_a_stray_ampersand_stays() {
        assert_eq!(unescape("a&amp;b&#233;&#x4e2d; & c;.png"), "a&bé中 & c;.png");
    }
}
