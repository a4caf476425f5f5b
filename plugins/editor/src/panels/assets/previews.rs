//! What is known of the files that show: their pictures, an atlas's frames, and what a document is.

use std::collections::HashMap;
use std::time::SystemTime;

use copra::standard::image::{Atlas, Frame, Image};
use copra::{Asset, Cx, Preload};
use copra_editor_model::{Kind, Project};
use egui::{Color32, Mesh, Rect, pos2, vec2};

use super::listing::modified;
use crate::editor::{Editor, FileKind};

/// Images are held at full size, so only so many that do not show are kept.
const MOST_UNSEEN: usize = 40;
/// How many files are started on in a frame.
const AT_ONCE: usize = 4;

pub enum Preview {
    Wanted,
    Loading(Preload),
    Image(Asset<Image>),
    Atlas(Asset<Atlas>),
    Document(Kind),
    /// There is nothing to show, with the reason if that is a fault.
    Nothing(Option<String>),
}

struct Known {
    preview: Preview,
    modified: Option<SystemTime>,
    /// The round in which it was last asked for.
    seen: u64,
}

#[derive(Default)]
pub struct Previews {
    files: HashMap<String, Known>,
    /// By `FILE#NAME`. None until it is loaded.
    frames: HashMap<String, Option<Asset<Frame>>>,
    round: u64,
}

pub fn full_path(project: &Project, file: &str) -> String {
    project.root().join(file).to_string_lossy().into_owned()
}

impl Previews {
    /// What is known of a file. It is looked into from the next frame on.
    pub fn ask(&mut self, file: &str) -> &Preview {
        let wanted = || Known { preview: Preview::Wanted, modified: None, seen: 0 };
        let known = self.files.entry(file.to_owned()).or_insert_with(wanted);
        known.seen = self.round;
        &known.preview
    }

    pub fn frame_names(&self, file: &str) -> &[String] {
        match self.files.get(file).map(|known| &known.preview) {
            Some(Preview::Atlas(atlas)) => &atlas.names,
            _ => &[],
        }
    }

    /// The picture of an image, an atlas or one of its frames.
    pub fn picture(&mut self, file: &str, part: Option<&str>) -> Option<Frame> {
        match (self.ask(file), part) {
            (Preview::Image(image), _) => Some(image.frame(None)),
            (Preview::Atlas(atlas), None) => Some(atlas.image.as_ref()?.frame(None)),
            (Preview::Atlas(_), Some(part)) => {
                self.frames.entry(format!("{file}#{part}")).or_default().as_deref().cloned()
            }
            _ => None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.frames.values().any(Option::is_none)
            || self
                .files
                .values()
                .any(|it| matches!(it.preview, Preview::Wanted | Preview::Loading(_)))
    }

    /// Drops what has changed on the disk, and what has not shown for a while.
    pub fn tidy(&mut self, project: &Project) {
        let mut unseen = 0;
        let count = self.files.len();
        let has_changed = |file: &str, known: &Known| {
            !matches!(known.preview, Preview::Wanted) && known.modified != modified(project, file)
        };
        // An atlas holds its image, and an image may be any atlas's.
        let is_stale = self.files.iter().any(|(file, known)| {
            FileKind::of(file) != FileKind::Document && has_changed(file, known)
        });
        self.files.retain(|file, known| {
            let is_spare = known.seen < self.round && matches!(known.preview, Preview::Image(_));
            unseen += usize::from(is_spare);
            !(is_stale || has_changed(file, known) || is_spare && unseen > MOST_UNSEEN)
        });
        if self.files.len() != count {
            self.frames.clear();
        }
        self.round += 1;
    }

    /// Goes on with loading. True if it has found an atlas.
    pub fn load(&mut self, cx: &Cx, project: &Project) -> bool {
        let (mut started, mut has_atlas) = (0, false);
        for (file, known) in &mut self.files {
            let (path, kind) = (|| full_path(project, file), FileKind::of(file));
            let next = match &known.preview {
                Preview::Wanted if started < AT_ONCE => {
                    (known.modified, started) = (modified(project, file), started + 1);
                    match kind {
                        FileKind::Image => cx.preload(&[path()]).map(Preview::Loading),
                        // It may as well hold animations or particles.
                        FileKind::Plist => {
                            Ok(cx.load(path()).map_or(Preview::Nothing(None), Preview::Atlas))
                        }
                        FileKind::Document => Ok(Preview::Document(project.kind_of(file))),
                        _ => Ok(Preview::Nothing(None)),
                    }
                }
                Preview::Loading(loading) => match loading.progress(cx) {
                    Ok(progress) if progress < 1.0 => continue,
                    loaded => loaded.and_then(|_| cx.load(path())).map(Preview::Image),
                },
                _ => continue,
            };
            known.preview = next.unwrap_or_else(|error| Preview::Nothing(Some(error.to_string())));
            has_atlas |= matches!(known.preview, Preview::Atlas(_));
        }
        for (name, frame) in self.frames.iter_mut().filter(|(_, frame)| frame.is_none()) {
            *frame = cx.load(full_path(project, name)).ok();
        }
        self.frames.retain(|_, frame| frame.is_some());
        has_atlas
    }
}

/// Draws a picture as large as fits in a place, over squares that show where it is clear.
pub fn paint(ui: &egui::Ui, editor: &mut Editor, frame: &Frame, place: Rect) {
    let size = vec2(frame.source_size.x, frame.source_size.y).max(vec2(1.0, 1.0));
    let rect = Rect::from_center_size(
        place.center(),
        (size * (place.size() / size).min_elem()).max(vec2(2.0, 2.0)),
    );
    let (painter, side) = (ui.painter().with_clip_rect(rect), (place.width() / 4.0).min(10.0));
    painter.rect_filled(rect, 0, crate::theme::FIELD);
    for row in 0..(rect.height() / side).ceil() as u32 {
        for column in (row % 2..(rect.width() / side).ceil() as u32).step_by(2) {
            let corner = rect.min + side * vec2(column as f32, row as f32);
            painter.rect_filled(
                Rect::from_min_size(corner, vec2(side, side)),
                0,
                crate::theme::RAISED,
            );
        }
    }
    let (mut mesh, trimmed) =
        (Mesh::with_texture(editor.textures.id(&frame.texture)), frame.trimmed());
    for corner in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
        let point = trimmed.origin + trimmed.size * copra::glam::Vec2::from(corner);
        let (pos, uv) = (rect.lerp_inside(vec2(point.x, 1.0 - point.y)), frame.uv(point));
        mesh.vertices.push(egui::epaint::Vertex {
            pos,
            uv: pos2(uv.x, uv.y),
            color: Color32::WHITE,
        });
    }
    mesh.indices.extend([0, 1, 2, 0, 2, 3]);
    ui.painter().add(mesh);
}
