//! The ruler, with its zooming and its scrubbing.

use egui::{Align2, Id, Rect, Sense, Ui, WidgetInfo, pos2};

use super::TimelinePanel;
use crate::editor::clip::Clip;
use crate::theme;

pub const RULER: f32 = 20.0;
/// The room before time 0.
const MARGIN: f32 = 12.0;

/// Where times are on the screen.
#[derive(Clone, Copy)]
pub struct Scale {
    left: f32,
    start: f64,
    pub zoom: f64,
}

impl Scale {
    pub fn x(self, time: f64) -> f32 {
        self.left + ((time - self.start) * self.zoom) as f32
    }

    pub fn time(self, x: f32) -> f64 {
        self.start + f64::from(x - self.left) / self.zoom
    }

    /// The time between two numbers on the ruler.
    fn step(self) -> f64 {
        let least = 70.0 / self.zoom;
        let power = 10f64.powf(least.log10().floor());
        [1.0, 2.5, 5.0]
            .into_iter()
            .map(|factor| factor * power)
            .find(|&step| step >= least)
            .unwrap_or(10.0 * power)
    }

    /// To the ruler's small ticks, unless Alt is held.
    pub fn snap(self, ui: &Ui, time: f64) -> f64 {
        let unit = if ui.input(|input| input.modifiers.alt) {
            0.001
        } else {
            (self.step() / 5.0).max(0.001)
        };
        (time / unit).round() * unit
    }
}

impl TimelinePanel {
    pub(super) fn scale(&mut self, ui: &Ui, clip: &Clip, area: Rect) -> Scale {
        let fitted = (
            0.0,
            f64::from((area.width() - 2.0 * MARGIN).max(20.0)) / (clip.duration() * 1.15).max(2.0),
        );
        let (start, zoom) = self.sheet.view.unwrap_or(fitted);
        let mut scale = Scale { left: area.left() + MARGIN, start, zoom };
        let (factor, slide) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta.x));
        if let Some(pointer) = ui
            .ctx()
            .pointer_hover_pos()
            .filter(|_| ui.rect_contains_pointer(area) && (factor != 1.0 || slide != 0.0))
        {
            let held = scale.time(pointer.x);
            scale.zoom = (zoom * f64::from(factor)).clamp(0.05, 10_000.0);
            scale.start = (held - f64::from(pointer.x + slide - scale.left) / scale.zoom).max(0.0);
            self.sheet.view = Some((scale.start, scale.zoom));
        }
        scale
    }

    pub(super) fn ruler(&mut self, ui: &Ui, area: Rect, scale: Scale, duration: f64) {
        let (painter, rect) =
            (ui.painter().with_clip_rect(area), area.with_max_y(area.top() + RULER));
        painter.rect_filled(area, theme::RADIUS, theme::BACKGROUND);
        painter.rect_filled(
            Rect::from_x_y_ranges(scale.x(0.0)..=scale.x(duration), area.y_range()),
            0,
            theme::PANEL.lerp_to_gamma(theme::FIELD, 0.4),
        );
        painter.rect_filled(rect, theme::RADIUS, theme::RAISED);
        let tick = scale.step() / 5.0;
        for number in (scale.start / tick) as u64..=(scale.time(area.right()) / tick) as u64 {
            let time = number as f64 * tick;
            let x = scale.x(time).round() + 0.5;
            painter.vline(x, rect.bottom() - 4.0..=rect.bottom(), (1.0, theme::HOVERED));
            if number % 5 == 0 {
                painter.vline(
                    x,
                    rect.top() + 4.0..=area.bottom(),
                    (1.0, theme::BORDER.gamma_multiply(0.7)),
                );
                painter.text(
                    pos2(x + 4.0, rect.top() + 2.0),
                    Align2::LEFT_TOP,
                    time as f32,
                    theme::small(),
                    theme::WEAK,
                );
            }
        }
        let response = ui.interact(rect, Id::unique("ruler"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::slider(true, self.time, "Playhead"));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.seek(scale.snap(ui, scale.time(pointer.x)));
            ui.ctx().request_repaint();
        }
        if response.double_clicked() {
            self.sheet.view = None;
        }
    }
}
