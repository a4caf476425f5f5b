//! Picking a colour by its hue, saturation, brightness and alpha.

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, Mesh, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::theme;

/// Each is from 0 to 1, and of sRGB levels, as in painting programs.
#[derive(Clone, Copy, PartialEq)]
pub struct Hsva {
    hue: f32,
    saturation: f32,
    brightness: f32,
    alpha: f32,
}

const WIDTH: f32 = 220.0;

impl Hsva {
    pub fn from_levels(levels: [u8; 4]) -> Self {
        let [r, g, b, alpha] = levels.map(|level| f32::from(level) / 255.0);
        let (hue, saturation, brightness) = hsv_from_rgb([r, g, b]);
        Self { hue, saturation, brightness, alpha }
    }

    pub fn levels(self) -> [u8; 4] {
        let [r, g, b] = rgb_from_hsv((self.hue, self.saturation, self.brightness));
        [r, g, b, self.alpha].map(|level| (level * 255.0).round() as u8)
    }

    /// True if it was changed.
    pub fn pick(&mut self, ui: &mut Ui) -> bool {
        let (before, solid) = (*self, Self { alpha: 1.0, ..*self });
        ui.spacing_mut().item_spacing.y = 8.0;
        let shade = |at: Vec2| Self { saturation: at.x, brightness: 1.0 - at.y, ..solid };
        if let Some(at) =
            area(ui, "Shade", 150.0, vec2(self.saturation, 1.0 - self.brightness), shade)
        {
            (self.saturation, self.brightness) = (at.x, 1.0 - at.y);
        }
        let hue = |at: Vec2| Self { hue: at.x, saturation: 1.0, brightness: 1.0, alpha: 1.0 };
        self.hue = area(ui, "Hue", 14.0, vec2(self.hue, 0.5), hue).map_or(self.hue, |at| at.x);
        let alpha = |at: Vec2| Self { alpha: at.x, ..solid };
        self.alpha =
            area(ui, "Alpha", 14.0, vec2(self.alpha, 0.5), alpha).map_or(self.alpha, |at| at.x);
        *self != before
    }
}

/// A gradient with a ring at `chosen`. Places in it are fractions of its size.
fn area(
    ui: &mut Ui,
    label: &str,
    height: f32,
    chosen: Vec2,
    color: impl Fn(Vec2) -> Hsva,
) -> Option<Vec2> {
    const CELLS: u32 = 12;
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, label));
    egui::color_picker::show_color_at(ui.painter(), Color32::TRANSPARENT, rect);
    let (mut mesh, side) = (Mesh::default(), CELLS + 1);
    for corner in 0..side * side {
        let at = vec2((corner % side) as f32, (corner / side) as f32) / CELLS as f32;
        let [r, g, b, a] = color(at).levels();
        mesh.colored_vertex(rect.lerp_inside(at), Color32::from_rgba_unmultiplied(r, g, b, a));
        if at.max_elem() < 1.0 {
            mesh.add_triangle(corner, corner + 1, corner + side);
            mesh.add_triangle(corner + 1, corner + side, corner + side + 1);
        }
    }
    ui.painter().add(mesh);
    let ring = rect.shrink(2.0).lerp_inside(chosen);
    ui.painter().circle_stroke(ring, 6.0, (3.5, theme::BACKGROUND));
    ui.painter().circle_stroke(ring, 6.5, (2.0, theme::STRONG));
    let pointer =
        response.interact_pointer_pos().filter(|_| response.is_pointer_button_down_on())?;
    Some((rect.clamp(pointer) - rect.min) / rect.size())
}
