//! Fitting a scene to a framebuffer.

use copra::Rect;
use copra::records::Policy;
use copra_abi::app::Screen;
use glam::{Affine2, UVec2, Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub design_size: Vec2,
    pub pixels: UVec2,
    /// Pixels for each design unit.
    pub scale: Vec2,
    /// Where the scene's origin lies, in pixels from the lower left.
    offset: Vec2,
    /// The part of the scene that shows.
    pub visible: Rect,
}

impl Fit {
    pub fn new(design_size: Vec2, policy: Policy, pixels: UVec2, pixel_art: bool) -> Self {
        let screen = pixels.as_vec2();
        let ratio = screen / design_size;
        let scale = match policy {
            Policy::ExactFit => ratio,
            Policy::NoBorder => Vec2::splat(ratio.max_element()),
            Policy::FixedWidth => Vec2::splat(ratio.x),
            Policy::FixedHeight => Vec2::splat(ratio.y),
            _ if pixel_art && ratio.min_element() >= 1.0 => {
                Vec2::splat(ratio.min_element().floor())
            }
            _ => Vec2::splat(ratio.min_element()),
        };
        let offset = match policy {
            Policy::FixedWidth | Policy::FixedHeight => Vec2::ZERO,
            _ if pixel_art => ((screen - design_size * scale) / 2.0).floor(),
            _ => (screen - design_size * scale) / 2.0,
        };
        let visible = match policy {
            Policy::ShowAll | Policy::ExactFit => Rect::from_size(design_size),
            _ => Rect { origin: Vec2::ZERO - offset / scale, size: screen / scale },
        };
        Self { design_size, pixels, scale, offset, visible }
    }

    /// A framebuffer that has the point `center` in its middle, at `zoom` pixels for each unit.
    pub fn looking_at(center: Vec2, zoom: f32, pixels: UVec2) -> Self {
        let size = pixels.as_vec2() / zoom;
        let visible = Rect { origin: center - size / 2.0, size };
        let (scale, offset) = (Vec2::splat(zoom), -visible.origin * zoom);
        Self { design_size: size, pixels, scale, offset, visible }
    }

    /// From the scene to the framebuffer, with the origin at the lower left.
    pub fn to_pixels(self) -> Affine2 {
        Affine2::from_translation(self.offset) * Affine2::from_scale(self.scale)
    }

    /// Where a point of the window, in pixels from its top left, lies in the scene.
    pub fn to_scene(self, pixel: Vec2) -> Vec2 {
        (vec2(pixel.x, self.pixels.y as f32 - pixel.y) - self.offset) / self.scale
    }

    /// The corner and size, from the top left, of the pixels that are not bars.
    pub fn inside_bars(self) -> (UVec2, UVec2) {
        let area = self.visible.transformed(self.to_pixels());
        let [min, max] =
            [area.origin, area.max()].map(|corner| corner.round().as_uvec2().min(self.pixels));
        (UVec2::new(min.x, self.pixels.y - max.y), max - min)
    }
}

impl From<Fit> for Screen {
    fn from(fit: Fit) -> Self {
        Self {
            design_size: fit.design_size.into(),
            visible: fit.visible.into(),
            pixels: fit.pixels.into(),
            scale: fit.scale.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    fn fit(policy: Policy, pixel_art: bool) -> Fit {
        Fit::new(vec2(200.0, 100.0), policy, uvec2(500, 500), pixel_art)
    }

    #[test]
    fn each_policy_shows_its_part_of_the_scene() {
        for (policy, origin, size) in [
            (Policy::ShowAll, [0.0, 0.0], [200.0, 100.0]),
            (Policy::ExactFit, [0.0, 0.0], [200.0, 100.0]),
            (Policy::NoBorder, [50.0, 0.0], [100.0, 100.0]),
            (Policy::FixedWidth, [0.0, 0.0], [200.0, 200.0]),
            (Policy::FixedHeight, [0.0, 0.0], [100.0, 100.0]),
        ] {
            assert_eq!(
                fit(policy, false).visible,
                Rect { origin: origin.into(), size: size.into() }
            );
        }
    }

    #[test]
    fn a_pixel_of_the_window_is_counted_from_the_top_and_past_the_bars() {
        let fit = fit(Policy::ShowAll, false);
        assert_eq!(fit.inside_bars(), (uvec2(0, 125), uvec2(500, 250)));
        assert_eq!(fit.to_scene(vec2(0.0, 125.0)), vec2(0.0, 100.0));
    }

    #[test]
    fn pixel_art_is_enlarged_by_a_whole_number() {
        assert_eq!(fit(Policy::ShowAll, true).inside_bars(), (uvec2(50, 150), uvec2(400, 200)));
    }
}
