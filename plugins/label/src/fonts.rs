//! From a label's `font` to a font.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use copra::prelude::*;
use copra::reflect::{did_you_mean, unknown};
use copra::standard::font::{BitmapFont, FontFace, OutlineFont};
use copra::standard::label::LabelDef;

use crate::bitmap::Bitmap;
use crate::markup::Markup;
use crate::outline::{FallbackFonts, Family, Origin, SharedTypeface, Style, Typeface};

/// The name of the embedded font, for when the default font is another.
const EMBEDDED: &str = "embedded";

#[derive(Properties)]
pub struct Config {
    /// The font of labels and controls that name none: a file in the asset folders, or a name.
    font: String,
    /// The fonts in which a character that a label's own font lacks is looked for first.
    fallback: Vec<String>,
    /// Font files, by the names that a label's `font` may give in their place.
    fonts: BTreeMap<String, String>,
    /// Whether the fonts installed on the machine are used. Off, text looks the same everywhere.
    #[property(default = true)]
    system_fonts: bool,
}

#[derive(Clone)]
pub enum Font {
    Bitmap(Rc<Bitmap>),
    Outline(Family),
}

#[derive(Default)]
pub struct Fonts {
    pub fallback: FallbackFonts,
    /// Counts the times that labels have had to find their fonts anew.
    pub revision: u32,
    /// The config's `font` and `fallback`.
    default: String,
    fallback_names: Vec<String>,
    /// The file that each registered name stands for.
    files: BTreeMap<String, String>,
    /// What the default font, registered names and system families have come to, for each style.
    /// These stay loaded.
    kept: BTreeMap<String, Vec<(Style, Font)>>,
    /// The fonts made from assets, each of which goes with its last label.
    bitmaps: Vec<Weak<Bitmap>>,
    typefaces: Vec<Weak<RefCell<Typeface>>>,
}

fn is_file(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

/// The two halves of `file#face`.
fn split_face(path: &str) -> (&str, &str) {
    path.rsplit_once('#').filter(|(_, face)| !is_file(face)).unwrap_or((path, ""))
}

impl Fonts {
    pub fn new(cx: &Cx, config: Config) -> Result<Self> {
        let paths = config.fonts.values().map(|path| split_face(path).0.to_owned()).collect();
        let mut fonts = Self {
            fallback: FallbackFonts::new(paths, config.system_fonts),
            default: config.font,
            fallback_names: config.fallback,
            files: config.fonts,
            ..Self::default()
        };
        fonts.load_from_config(cx).map(|()| fonts)
    }

    /// The file that a name in the config stands for, unless it is a system family.
    fn file_of(&self, name: &str) -> Result<Option<String>> {
        let file = if is_file(name) { Some(name) } else { self.files.get(name).map(|it| &**it) };
        if let Some(file) =
            file.filter(|file| AssetPath::default().sibling(file).starts_with("../"))
        {
            bail!("{file} is outside the asset folders; add its folder to assets.folders");
        }
        Ok(file.map(str::to_owned))
    }

    fn load_from_config(&mut self, cx: &Cx) -> Result {
        let default = self.file_of(&self.default).and_then(|file| match file {
            Some(_) => self.find_named(cx, "", Style::default()).map(drop),
            None => Ok(()),
        });
        default.map_err(|error| error.in_key("font"))?;
        self.load_fallback(cx).map_err(|error| error.in_key("fallback"))
    }

    fn load_fallback(&mut self, cx: &Cx) -> Result {
        let (mut faces, mut families) = (Vec::new(), Vec::new());
        for name in &self.fallback_names {
            let Some(path) = self.file_of(name)? else {
                families.push(name.clone());
                continue;
            };
            let (file, face) = split_face(&path);
            let font = cx.load::<OutlineFont>(file)?;
            let first = face_index(&font, face).context(file)?;
            let last = if face.is_empty() { font.faces.len() as u32 } else { first + 1 };
            faces.extend((first..last).map(|index| (font.clone(), index)));
        }
        self.fallback.list(faces, families);
        Ok(())
    }

    pub fn is_default_or_fallback(&self, name: &str) -> bool {
        self.default == name || self.fallback_names.iter().any(|known| known == name)
    }

    /// Forgets every font that was made from an old file or for another language.
    pub fn renew(&mut self, cx: &Cx) -> Result {
        self.revision += 1;
        self.typefaces.clear();
        self.fallback.forget_files();
        // The old ones keep their files loaded meanwhile.
        let old = std::mem::take(&mut self.kept);
        let mut result = self.load_from_config(cx);
        for name in old.keys() {
            if self.files.contains_key(name) {
                result = result.and(self.find_named(cx, name, Style::default()).map(drop));
            }
        }
        result
    }

    pub fn register(&mut self, cx: &Cx, name: &str, file: &str) -> Result {
        if name.is_empty() || is_file(name) {
            bail!("\"{name}\" cannot name a font; use a name without \".\" or \"/\"");
        }
        let font = self.load(cx, file, Style::default())?;
        self.files.insert(name.to_owned(), file.to_owned());
        self.kept.insert(name.to_owned(), vec![(Style::default(), font)]);
        Ok(())
    }

    /// A label's font, with the styles that its markup has.
    pub fn find(&mut self, cx: &Cx, def: &LabelDef, markup: Option<&Markup>) -> Result<Font> {
        let mut font =
            self.find_named(cx, &def.font, Style { bold: def.bold, italic: def.italic })?;
        let Font::Outline(family) = &mut font else { return Ok(font) };
        for span in markup.iter().flat_map(|markup| &markup.spans) {
            let style = Style {
                bold: def.bold || span.style.bold,
                italic: def.italic || span.style.italic,
            };
            if !family.has(&span.style)
                && let Font::Outline(styled) = self.find_named(cx, &def.font, style)?
            {
                family.add(&span.style, styled);
            }
        }
        Ok(font)
    }

    fn find_named(&mut self, cx: &Cx, name: &str, style: Style) -> Result<Font> {
        if is_file(name) {
            return self.load(cx, name, style);
        }
        let registered = self.files.get(name).cloned();
        if !name.is_empty()
            && registered.is_none()
            && let Some(font) = self.loaded_by_name(cx, name, style)
        {
            return font;
        }
        let mut kept = self.kept.get(name).into_iter().flatten();
        if let Some((_, font)) = kept.find(|(known, _)| *known == style) {
            return Ok(font.clone());
        }
        let font = match registered {
            Some(file) => self.load(cx, &file, style).context(format_args!("font \"{name}\""))?,
            None if name.is_empty() && !self.default.is_empty() => {
                self.find_named(cx, &self.default.clone(), style)?
            }
            None if name == EMBEDDED => self.installed(cx, "", style)?,
            None => self.installed(cx, name, style)?,
        };
        self.kept.entry(name.to_owned()).or_default().push((style, font.clone()));
        Ok(font)
    }

    /// A system family, or else the embedded font: a player's machine may lack what the author's had.
    fn installed(&mut self, cx: &Cx, family: &str, style: Style) -> Result<Font> {
        let system = &mut self.fallback.system;
        let face = if family.is_empty() { None } else { system.family(cx, family, style) };
        if face.is_none() && !family.is_empty() {
            let known = system.family_names().chain(self.files.keys());
            let help = did_you_mean(family, known);
            cx.warn(format!(
                "no font \"{family}\" is registered or installed{help}; using the embedded one"
            ));
        }
        let typeface = self.new_typeface(face.map_or(Origin::Embedded, Origin::System), style)?;
        Ok(Font::Outline(Family::new(typeface)))
    }

    fn new_typeface(&self, origin: Origin, style: Style) -> Result<SharedTypeface> {
        Ok(Rc::new(RefCell::new(Typeface::new(origin, style, self.fallback.language())?)))
    }

    /// A face of a font that is loaded already, or a font that the game made.
    fn loaded_by_name(&mut self, cx: &Cx, name: &str, style: Style) -> Option<Result<Font>> {
        if let Ok(face) = cx.load::<FontFace>(name) {
            let asset = cx.load_exact(&face.file);
            return Some(asset.and_then(|asset| self.typeface(asset, face.index, style)));
        }
        let bitmap = cx.load(name).map(|asset| self.bitmap(name, asset));
        bitmap.or_else(|_| cx.load(name).map(|asset| self.typeface(asset, 0, style))).ok()
    }

    /// The content decides what a file is; its extension, only what is tried and blamed first.
    fn load(&mut self, cx: &Cx, path: &str, style: Style) -> Result<Font> {
        let (file, face) = split_face(path);
        let extension = file.rsplit('.').next().unwrap_or_default();
        let bitmap = |this: &mut Self| cx.load::<BitmapFont>(file).map(|it| this.bitmap(file, it));
        let outline = |this: &mut Self| {
            let asset = cx.load::<OutlineFont>(file)?;
            Ok(face_index(&asset, face).and_then(|i| this.typeface(asset, i, style)).context(file))
        };
        if ["fnt", "xml", "txt"].iter().any(|known| known.eq_ignore_ascii_case(extension)) {
            bitmap(self).or_else(|error| outline(self).map_err(|_: Error| error))?
        } else {
            outline(self).or_else(|error| bitmap(self).map_err(|_| error))?
        }
    }

    fn bitmap(&mut self, name: &str, asset: Asset<BitmapFont>) -> Result<Font> {
        let known = alive(&mut self.bitmaps).find(|font| font.asset == asset);
        if let Some(known) = known {
            return Ok(Font::Bitmap(known));
        }
        let font = Rc::new(Bitmap::new(name, asset)?);
        self.bitmaps.push(Rc::downgrade(&font));
        Ok(Font::Bitmap(font))
    }

    fn typeface(&mut self, asset: Asset<OutlineFont>, index: u32, style: Style) -> Result<Font> {
        let known = alive(&mut self.typefaces).find(|font| font.borrow().is(&asset, index, style));
        if let Some(known) = known {
            return Ok(Font::Outline(Family::new(known)));
        }
        let font = self.new_typeface(Origin::Asset(asset, index), style)?;
        self.typefaces.push(Rc::downgrade(&font));
        Ok(Font::Outline(Family::new(font)))
    }
}

fn alive<T>(list: &mut Vec<Weak<T>>) -> impl Iterator<Item = Rc<T>> {
    list.retain(|item| item.strong_count() > 0);
    list.iter().filter_map(Weak::upgrade)
}

/// The face that follows the `#` of `file#face`: its name or its number.
fn face_index(font: &OutlineFont, face: &str) -> Result<u32> {
    let named = font.faces.iter().position(|name| name.eq_ignore_ascii_case(face));
    let numbered = face.parse().ok().filter(|&index| index < font.faces.len());
    match named.or(numbered) {
        _ if face.is_empty() => Ok(0),
        Some(index) => Ok(index as u32),
        None => Err(unknown("face", face, &font.faces)),
    }
}
