//! The embedded fonts, and finding one for a letter that they lack.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use egui::{FallbackRequest, FontData, FontDefinitions, FontFamily, FontInsert, FontProvider};

use crate::theme;

/// The families that go best with the editor's own, in order.
const PREFERRED: [&str; 10] = [
    "Noto Sans",
    "Segoe UI",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "WenQuanYi Micro Hei",
    "DejaVu Sans",
    "Droid Sans Fallback",
];

pub fn install(ctx: &egui::Context) {
    let fonts: [(_, &[u8], _); 3] = [
        ("Inter", include_bytes!("../../fonts/Inter-Regular.otf"), FontFamily::Proportional),
        (
            "Inter SemiBold",
            include_bytes!("../../fonts/Inter-SemiBold.otf"),
            FontFamily::Name(theme::BOLD.into()),
        ),
        (
            "JetBrains Mono",
            include_bytes!("../../fonts/JetBrainsMono-Regular.ttf"),
            FontFamily::Monospace,
        ),
    ];
    let mut definitions = FontDefinitions::empty();
    for (name, bytes, family) in fonts {
        definitions.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        definitions.families.insert(family, vec![name.to_owned()]);
    }
    ctx.set_fonts(definitions);
    fall_back_on(ctx, Vec::new());
}

/// Has missing letters looked for in the system's fonts, and then in these files.
pub fn fall_back_on(ctx: &egui::Context, files: Vec<PathBuf>) {
    ctx.set_font_providers(vec![Arc::new(Fallback { files, found: OnceLock::new() })]);
}

/// A face, and its data once that has been read.
type Face = (fontdb::ID, OnceLock<FontData>);

struct Fallback {
    files: Vec<PathBuf>,
    /// The fonts, and their faces from best to worst. They are listed when first needed.
    found: OnceLock<(fontdb::Database, Vec<Face>)>,
}

impl Fallback {
    fn list(&self) -> (fontdb::Database, Vec<Face>) {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        for file in &self.files {
            // A file that cannot be read is merely no help.
            let _ = fonts.load_font_file(file);
        }
        let mut faces: Vec<_> = fonts.faces().collect();
        faces.sort_by_key(|face| {
            let is_of = |name: &&str| face.families.iter().any(|(family, _)| family == name);
            let is_plain =
                (face.style, face.stretch) == (fontdb::Style::Normal, fontdb::Stretch::Normal);
            let rank = PREFERRED.iter().position(is_of).unwrap_or(PREFERRED.len());
            (!is_plain, face.weight.0.abs_diff(400), rank)
        });
        let faces = faces.into_iter().map(|face| (face.id, OnceLock::new())).collect();
        (fonts, faces)
    }
}

impl FontProvider for Fallback {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        let letter = request.cluster.chars().next()?;
        let (fonts, faces) = self.found.get_or_init(|| self.list());
        faces.iter().find_map(|(id, read)| {
            let data = fonts.with_face_data(*id, |bytes, index| {
                let face = ttf_parser::Face::parse(bytes, index).ok()?;
                let glyph = face.glyph_index(letter)?;
                // A font of bitmaps has no outline to draw.
                let can_be_drawn =
                    letter.is_whitespace() || face.glyph_bounding_box(glyph).is_some();
                let copy = || FontData::from_blob(Arc::new(bytes.to_vec()), index);
                can_be_drawn.then(|| read.get_or_init(copy).clone())
            })??;
            Some(FontInsert::new(&fonts.face(*id)?.post_script_name, data, Vec::new()))
        })
    }
}
