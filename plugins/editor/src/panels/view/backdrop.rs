//! What lies under the gizmos: the stage's picture, the grid and the frames.

use copra::draw::{Filter, Texture, TextureOptions};
use copra::glam::{Affine2, UVec2, Vec2};
use copra::{Cx, Rect, Result};
use egui::Color32;

use super::geometry::{stretch, union};
use super::pen::Pen;
use super::settings::{SCREENS, Settings};
use crate::editor::Editor;
use crate::stage::View;
use crate::theme;

/// Only a space that is squashed flat needs more lines than this for its grid.
const MOST_LINES: u32 = 2000;

/// The stage's latest picture.
#[derive(Default)]
pub struct Backdrop(Option<(Texture, View, u64)>);

impl Backdrop {
    pub fn upload(&mut self, cx: &Cx, editor: &Editor) -> Result {
        let Some(picture) = editor.stage.picture() else { return Ok(()) };
        let size = picture.view.pixels;
        let texture = match self.0.take() {
            Some((texture, _, number)) if number == picture.number => texture,
            Some((texture, ..)) if texture.size() == size => {
                texture.write(cx, UVec2::ZERO, size, &picture.rgba)?;
                texture
            }
            _ => {
                let mut options = TextureOptions::dynamic();
                options.filter = Filter::Linear;
                Texture::new(cx, size, &picture.rgba, options)?
            }
        };
        self.0 = Some((texture, picture.view, picture.number));
        Ok(())
    }

    /// The picture goes where it was drawn for, so that it follows a pan before the next one comes.
    pub fn paint(&self, pen: &Pen<'_>, editor: &mut Editor) {
        let background = editor
            .stage
            .screen()
            .map(|it| Color32::from_rgb(it.background.r, it.background.g, it.background.b));
        pen.painter.rect_filled(
            pen.painter.clip_rect(),
            0,
            background.unwrap_or(theme::BACKGROUND),
        );
        if let Some((texture, view, _)) = &self.0 {
            let place = pen.rect(Rect::from_center(view.center, view.pixels.as_vec2() / view.zoom));
            let whole = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::ONE);
            pen.painter.image(editor.textures.id(texture), place, whole, Color32::WHITE);
        }
    }
}

/// `space` leads from that of the grid to the scene.
pub fn grid(pen: &Pen<'_>, settings: Settings, space: Affine2) {
    let visible = pen.camera.visible().transformed(space.inverse());
    let step = pen.camera.grid_step(settings.cell() * stretch(space)) / stretch(space);
    for axis in 0..2 {
        let first = (visible.origin[axis] / step).ceil();
        for line in (0..=((visible.size[axis] / step) as u32).min(MOST_LINES))
            .map(|count| first + count as f32)
        {
            let alpha = if line % 4.0 == 0.0 { 70 } else { 32 };
            let ends = [visible.origin, visible.max()].map(|mut end| {
                end[axis] = line * step;
                space.transform_point2(end)
            });
            pen.hairline(ends, Color32::from_rgba_unmultiplied(150, 155, 170, alpha));
        }
    }
}

fn dim_around(pen: &Pen<'_>, seen: egui::Rect) {
    let all = pen.painter.clip_rect();
    let inside = egui::Rect::from_min_max(all.clamp(seen.min), all.clamp(seen.max));
    let middle = all.with_min_y(inside.top()).with_max_y(inside.bottom());
    let around = [
        all.with_max_y(inside.top()),
        all.with_min_y(inside.bottom()),
        middle.with_max_x(inside.left()),
        middle.with_min_x(inside.right()),
    ];
    for part in around.into_iter().filter(egui::Rect::is_positive) {
        pen.painter.rect_filled(part, 0, theme::BACKGROUND.gamma_multiply(0.7));
    }
}

/// Outlines the design size. For another screen shape, or through the cameras, it also dims what the
/// screen does not show.
pub fn frames(pen: &Pen<'_>, editor: &Editor, settings: Settings) {
    let Some(screen) = editor.stage.screen() else { return };
    let Vec2 { x, y } = screen.design_size;
    let (mut caption, mut both) = (format!("{x} × {y}"), Rect::from_size(screen.design_size));
    let mut outlines = vec![(both, theme::TEXT.gamma_multiply(0.7))];
    if settings.looks_through_cameras || SCREENS[settings.screen].1.is_some() {
        dim_around(pen, pen.rect(screen.visible));
    }
    if let (name, Some(pixels)) = SCREENS[settings.screen] {
        // Where the scene does not fill the screen, the screen has bars.
        let (shape, size) = (pixels.as_vec2(), screen.visible.size);
        let whole =
            Rect::from_center(screen.visible.center(), shape * (size / shape).max_element());
        outlines.push((whole, theme::WARNING));
        both = union([both, whole]).unwrap_or(both);
        caption += &format!(" on {name}");
    }
    if settings.looks_through_cameras {
        caption += ", through the cameras";
    }
    outlines.into_iter().for_each(|(rect, color)| pen.outline(rect.corners(), 1.0, color));
    pen.label(pen.rect(both).left_top() + egui::vec2(5.0, -20.0), caption, theme::TEXT);
}

/// The lines through the origin, about which a prefab is built.
pub fn axes(pen: &Pen<'_>) {
    pen.across(1, 0.0, theme::AXIS_X.gamma_multiply(0.45));
    pen.across(0, 0.0, theme::AXIS_Y.gamma_multiply(0.45));
}
