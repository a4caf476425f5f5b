//! Keeps each label's glyphs rasterised at the size that it has on the screen.

use copra::AnyComponent;
use copra::prelude::*;
use rustc_hash::FxHashMap;

const LEVELS_PER_OCTAVE: f32 = 4.0;
/// How many labels are looked at in a frame in which none turns out to have changed its scale.
const SAMPLE: usize = 128;

/// One of the sizes at which glyphs are rasterised. They are few, so that a tween reuses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Level(u8);

impl Level {
    /// For an em that covers so many pixels. Small text gets up to two texels for each pixel, which
    /// keeps it sharp at any fraction of a pixel and any angle; large text gets at least one.
    fn of(pixels: f32) -> Self {
        let level = |em: f32| em.log2() * LEVELS_PER_OCTAVE;
        let oversampled = (level(pixels + pixels.min(64.0)) + 1e-3).floor();
        Self(oversampled.max(level(pixels).ceil()).max(level(4.0)).min(level(1024.0)) as u8)
    }

    /// The em in texels.
    pub fn em(self) -> f32 {
        (f32::from(self.0) / LEVELS_PER_OCTAVE).exp2()
    }
}

struct Followed {
    label: AnyComponent,
    font_size: f32,
    level: Level,
}

impl Followed {
    /// Has the label drawn again if it needs another level, and says whether it did.
    fn refresh(&mut self, cx: &Cx) -> bool {
        let Ok(projection) = self.label.projection(cx) else { return false };
        let level = Level::of(self.font_size * projection.pixels_per_unit());
        std::mem::replace(&mut self.level, level) != level && self.label.redraw(cx).is_ok()
    }
}

/// The labels that draw from the atlas.
#[derive(Default)]
pub struct Sharpness {
    labels: Vec<Followed>,
    places: FxHashMap<AnyComponent, usize>,
    next: usize,
}

impl Sharpness {
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    /// Gives the level for the label that is being drawn, and follows it from now on.
    pub fn follow(&mut self, cx: &Cx, font_size: f32) -> Result<Level> {
        let label = cx.component();
        let level = Level::of(font_size * label.projection(cx)?.pixels_per_unit());
        let followed = Followed { label, font_size, level };
        let place = *self.places.entry(label).or_insert(self.labels.len());
        match self.labels.get_mut(place) {
            Some(known) => *known = followed,
            None => self.labels.push(followed),
        }
        Ok(level)
    }

    pub fn forget(&mut self, label: AnyComponent) {
        if let Some(place) = self.places.remove(&label) {
            self.labels.swap_remove(place);
            if let Some(moved) = self.labels.get(place) {
                self.places.insert(moved.label, place);
            }
        }
    }

    pub fn redraw_all(&self, cx: &Cx) {
        for followed in &self.labels {
            // It fails only for a label that is on its way out.
            let _ = followed.label.redraw(cx);
        }
    }

    /// Nothing tells a node that an ancestor, a camera or the window was scaled, so labels take
    /// turns to look. One that finds a change has all the others look too.
    pub fn redraw_rescaled(&mut self, cx: &Cx) {
        let (count, mut changed) = (self.labels.len(), false);
        for looked in 0..count {
            if looked == SAMPLE && !changed {
                break;
            }
            self.next = (self.next + 1) % count;
            changed |= self.labels[self.next].refresh(cx);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_gets_from_one_to_two_texels() {
        for pixels in (20..10_240).map(|tenths| tenths as f32 / 10.0) {
            let texels = Level::of(pixels).em() / pixels;
            let least = if pixels <= 64.0 { 1.65 } else { 0.999 };
            assert!((least..=2.001).contains(&texels), "{texels} at {pixels}");
        }
    }

    #[test]
    fn absurd_sizes_get_the_first_or_last_level() {
        let ems = [0.0, f32::NAN, 1e30, f32::INFINITY].map(|pixels| Level::of(pixels).em());
        assert_eq!(ems, [4.0, 4.0, 1024.0, 1024.0]);
    }
}
