//! From a label's `font` to a font.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use copra::prelude::*;
use copra::reflect::{did_you_mean, unknown};
use copra::standard::font::{BitmapFont, FontFace, OutlineFont};
use copra::standard::label::LabelDef;

use crate::bitmap::Bitmap;
use crate::outline::{FallbackFonts, Origin, Style, Typeface};

type SharedTypeface = Rc<RefCell<Typeface>>;

#[derive(Clone)]
pub enum Font {
    Bitmap(Rc<Bitmap>),
    Outline(SharedTypeface),
}

#[derive(Default)]
pub struct Fonts {
    pub fallback: FallbackFonts,
    /// The file that each registered name stands for.
    files: BTreeMap<String, String>,
    /// What the embedded font, registered names and system families have come to, for each style.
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
    pub fn new(files: BTreeMap<String, String>, use_system_fonts: bool) -> Self {
        let paths = files.values().map(|path| split_face(path).0.to_owned()).collect();
        Self { files, fallback: FallbackFonts::new(paths, use_system_fonts), ..Self::default() }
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

    pub fn find(&mut self, cx: &Cx, def: &LabelDef) -> Result<Font> {
        let (name, style) = (&*def.font, Style { bold: def.bold, italic: def.italic });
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
        let typeface = Typeface::new(face.map_or(Origin::Embedded, Origin::System), style)?;
        Ok(Font::Outline(Rc::new(RefCell::new(typeface))))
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
            return Ok(Font::Outline(known));
        }
        let font = Rc::new(RefCell::new(Typeface::new(Origin::Asset(asset, index), style)?));
        self.typefaces.push(Rc::downgrade(&font));
        Ok(Font::Outline(font))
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
