//! The editor's icons. They are lines, so they are sharp at any size.

mod path;

use std::sync::LazyLock;

use egui::emath::GuiRounding;
use egui::{Atom, Color32, Painter, Rect, Shape, Stroke, Vec2};

macro_rules! icons {
    ($($name:ident $path:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Icon { $($name),* }

        const PATHS: &[&str] = &[$($path),*];
    };
}

// See `path` for the notation.
icons! {
    Play "M4.5 2.5 13.5 8 4.5 13.5 F"
    Pause "R3.5 3 3 10 F R9.5 3 3 10 F"
    Stop "R3.5 3.5 9 9 F"
    Step "M3 3 10.5 8 3 13 F R11 3 2 10 F"
    Globe "O8 8 6.2 M1.8 8 H14.2 M8 1.8 Q2.6 8 8 14.2 Q13.4 8 8 1.8"
    Record "O8 8 4.5 F"
    Plus "M8 3 V13 M3 8 H13"
    Close "M4.5 4.5 11.5 11.5 M11.5 4.5 4.5 11.5"
    Check "M3.5 8.5 6.5 11.5 12.5 4.5"
    Dot "O8 8 3 F"
    More "O3.5 8 1.2 F O8 8 1.2 F O12.5 8 1.2 F"
    Right "M6.5 4.5 10 8 6.5 11.5"
    Down "M4.5 6.5 8 10 11.5 6.5"
    Up "M4.5 10 8 6.5 11.5 10"
    Search "O7 7 4.5 M10.3 10.3 14 14"
    Eye "M1.5 8 Q8 -0.5 14.5 8 Q8 16.5 1.5 8 Z O8 8 2 F"
    EyeClosed "M2 6.5 Q8 13.5 14 6.5 M8 10 V12.5 M4.5 9 3 11 M11.5 9 13 11"
    Lock "R3.5 7 9 6.5 F A8 5.5 2.7 180 360 V7 M5.3 5.5 V7"
    Unlocked "R3.5 7.5 9 6 A8 5 2.7 340 180 V7.5"
    Reset "A8 8.5 5 -150 150 M3.2 2.5 V6.3 H7"
    Trash "M2.5 4.5 H13.5 M6 4.5 V2.5 H10 V4.5 M4 4.5 4.7 13.5 H11.3 L12 4.5"
    Open "M9.5 2.5 H13.5 V6.5 M13.5 2.5 7.5 8.5 M6.5 3.5 H2.5 V13.5 H12.5 V9.5"
    Info "O8 8 6 M8 7.5 V11.3 O8 5.2 0.9 F"
    Warning "M8 2.5 14.2 13.5 H1.8 Z M8 6.5 V9.8 O8 11.6 0.8 F"
    Error "O8 8 6 M5.7 5.7 10.3 10.3 M10.3 5.7 5.7 10.3"
    Folder "M1.5 3.5 H6 L7.5 5.5 H14.5 V13.5 H1.5 Z"
    File "M3.5 1.5 H9 L12.5 5 V14.5 H3.5 Z M8.5 1.5 V5.5 H12.5"
    Code "M5 4.5 1.5 8 5 11.5 M11 4.5 14.5 8 11 11.5 M9.2 3 6.8 13"
    Scene "R1.5 2.5 13 11 M1.5 6.5 H14.5 M6 2.5 4.5 6.5 M11 2.5 9.5 6.5"
    Prefab "M8 1.8 13.5 4.8 V11.2 L8 14.2 2.5 11.2 V4.8 Z M2.5 4.8 8 7.8 13.5 4.8 M8 7.8 V14.2"
    Node "O8 8 4.5 O8 8 1.3 F"
    Image "R1.5 2.5 13 11 M2 12 6 8 9 11 11 9.3 14 12 O10.8 5.8 1.2 F"
    Text "M3.5 5.5 V3.5 H12.5 V5.5 M8 3.5 V12.5 M6 12.5 H10"
    Sound "M2.5 6 H5 L8.5 3 V13 L5 10 H2.5 Z A8.5 8 3 -40 40 A8.5 8 5.7 -45 45"
    Shape "R6.5 6.5 7 7 A6 6 4 85 365"
    Particles "O8 8.5 1.8 F O3.5 5 1.2 F O12 4 1.4 F O13 10.5 1 F O4 12 1.1 F O7.5 3 0.9 F O9.5 13.3 0.9 F"
    Camera "R1.5 4.5 9 7 M10.5 7 14.5 4.8 V11.2 L10.5 9"
    Physics "O10 7 4 M1.5 5.5 H4 M1 8.5 H3.8 M2.5 13.5 H14.5"
    Control "R1.5 4.5 13 7 M5 8 H11"
    Grid "R2.5 2.5 11 11 M6.2 2.5 V13.5 M9.8 2.5 V13.5 M2.5 6.2 H13.5 M2.5 9.8 H13.5"
    Timeline "M8 4.5 11.5 8 8 11.5 4.5 8 F M1.5 8 H4.5 M11.5 8 H14.5"
    Component "R3.5 3.5 9 9 R6.5 6.5 3 3 F M6 1.5 V3.5 M10 1.5 V3.5 M6 12.5 V14.5 M10 12.5 V14.5 M1.5 6 H3.5 M1.5 10 H3.5 M12.5 6 H14.5 M12.5 10 H14.5"
    Tree "M2.5 3.5 H9.5 M4.5 3.5 V12.5 H6.5 M4.5 8 H6.5 M8.5 8 H13.5 M8.5 12.5 H13.5"
    Sliders "M2 4.5 H14 M2 11.5 H14 O10.5 4.5 2 F O5.5 11.5 2 F"
    Console "R1.5 2.5 13 11 M4.5 6 7 8.2 4.5 10.4 M8.5 10.5 H11.5"
    Move "M8 1.5 V14.5 M1.5 8 H14.5 M6 3.5 8 1.5 10 3.5 M6 12.5 8 14.5 10 12.5 M3.5 6 1.5 8 3.5 10 M12.5 6 14.5 8 12.5 10"
    Rotate "A8 8.5 5.3 30 325 M12.8 2 V5.8 H9 O8 8.5 1.2 F"
    Scale "R2.5 8.5 5 5 M7.5 8.5 13.5 2.5 M9.5 2.5 H13.5 V6.5"
    Size "M3.5 3.5 H12.5 V12.5 H3.5 Z R1.5 1.5 4 4 F R10.5 1.5 4 4 F R1.5 10.5 4 4 F R10.5 10.5 4 4 F"
    Anchor "O8 8 4 M8 1.5 V5.5 M8 10.5 V14.5 M1.5 8 H5.5 M10.5 8 H14.5"
    Handles "M3 12.5 6 3.5 13 9 Z O3 12.5 2 F O6 3.5 2 F O13 9 2 F"
    Magnet "M3 2.5 V8.5 Q3 13.5 8 13.5 Q13 13.5 13 8.5 V2.5 H10 V8.5 Q10 10.5 8 10.5 Q6 10.5 6 8.5 V2.5 Z M3 5.5 H6 M10 5.5 H13"
    SnapGrid "M4.5 1.5 V14.5 M10.5 1.5 V14.5 M1.5 4.5 H14.5 M1.5 10.5 H14.5 O10.5 10.5 2.6 F"
    AlignLeft "M2.5 2 V14 R4.5 4 9 3 F R4.5 9 5.5 3 F"
    AlignCentre "M8 1.5 V14.5 R3 4 10 3 F R5 9 6 3 F"
    AlignRight "M13.5 2 V14 R2.5 4 9 3 F R6 9 5.5 3 F"
    AlignTop "M2 2.5 H14 R4 4.5 3 9 F R9 4.5 3 5.5 F"
    AlignMiddle "M1.5 8 H14.5 R4 3 3 10 F R9 5 3 6 F"
    AlignBottom "M2 13.5 H14 R4 2.5 3 9 F R9 6 3 5.5 F"
    DistributeX "M2.5 2 V14 M13.5 2 V14 R6 4.5 4 7 F"
    DistributeY "M2 2.5 H14 M2 13.5 H14 R4.5 6 7 4 F"
    Export "M8 10 V2.5 M5 5.3 8 2.3 11 5.3 M2.5 9.5 V13.5 H13.5 V9.5"
}

static FIGURES: LazyLock<Vec<Vec<path::Figure>>> =
    LazyLock::new(|| PATHS.iter().map(|text| path::parse(text).unwrap_or_default()).collect());

impl Icon {
    /// The side of an icon beside text.
    pub const SIZE: f32 = 16.0;

    /// Draws it as large as fits in the middle of `rect`.
    pub fn paint(self, painter: &Painter, rect: Rect, color: Color32) {
        let scale = rect.size().min_elem() / Self::SIZE;
        let corner = rect.center() - Vec2::splat(scale * Self::SIZE / 2.0);
        let corner = corner.round_to_pixels(painter.pixels_per_point());
        let stroke = Stroke::new(1.2 * scale.powf(0.7), color);
        painter.extend(FIGURES[self as usize].iter().map(|figure| {
            let points =
                figure.points.iter().map(|point| corner + point.to_vec2() * scale).collect();
            match (figure.is_filled, figure.is_closed) {
                (true, _) => Shape::convex_polygon(points, color, Stroke::NONE),
                (_, true) => Shape::closed_line(points, stroke),
                _ => Shape::line(points, stroke),
            }
        }));
    }

    /// Draws it at its usual size.
    pub fn paint_at(self, painter: &Painter, centre: egui::Pos2, color: Color32) {
        self.paint(painter, Rect::from_center_size(centre, Vec2::splat(Self::SIZE)), color);
    }

    /// For a button, in the colour of its text: `ui.button((Icon::Plus.atom(), "Add"))`.
    pub fn atom(self) -> Atom<'static> {
        Atom::paint(Vec2::splat(Self::SIZE), move |ui, place| {
            self.paint(ui.painter(), place.rect, place.fallback_text_color);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_icon_is_well_formed_and_lies_on_its_grid() {
        let grid = Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(Icon::SIZE));
        for text in PATHS {
            let figures = path::parse(text).unwrap_or_else(|| panic!("{text} does not parse"));
            let mut points = figures.iter().flat_map(|figure| &figure.points);
            assert!(!figures.is_empty() && points.all(|point| grid.contains(*point)), "{text}");
        }
    }
}
