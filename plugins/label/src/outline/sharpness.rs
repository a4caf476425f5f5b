//! Keeps each label's glyphs rasterised at the size that it has on the screen.

use copra::AnyComponent;
use copra::prelude::*;
use rustc_hash::FxHashMap;

use super::scales::Scales;

const LEVELS_PER_OCTAVE: f32 = 4.0;
/// How many labels are looked at in a frame in which none turns out to have changed its scale.
const SAMPLE: usize = 128;

/// One of the sizes at which glyphs are rasterised. They are few, so that a tween reuses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Level(u8);

impl Level {
    /// For an em that covers so many pixels. Small text gets up to two texels for each pixel, which
    /// keeps it sharp at any fraction of a pixel and any angle; large text gets at least one.
    pub fn of(pixels: f32) -> Self {
        let level = |em: f32| em.log2() * LEVELS_PER_OCTAVE;
        let oversampled = (level(pixels + pixels.min(64.0)) + 1e-3).floor();
        Self(oversampled.max(level(pixels).ceil()).max(level(4.0)).min(level(1024.0)) as u8)
    }

    /// The level for a shadow that is blurred over so many ems. A wide blur leaves no detail, so it
    /// looks the same from a quarter of the texels.
    pub fn for_blur(self, blur: f32) -> Self {
        const WIDE: f32 = 18.0;
        if blur.min(1.0) * self.em() < WIDE { self } else { Self(self.0 - LEVELS_PER_OCTAVE as u8) }
    }

    /// The em in texels.
    pub fn em(self) -> f32 {
        (f32::from(self.0) / LEVELS_PER_OCTAVE).exp2()
    }
}

struct TrackedLabel {
    label: AnyComponent,
    font_size: f32,
    level: Level,
    /// Its node and that node's ancestors, while it is on the screen.
    ancestors: Vec<Node>,
}

impl TrackedLabel {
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
    labels: Vec<TrackedLabel>,
    places: FxHashMap<AnyComponent, usize>,
    next: usize,
    scales: Scales,
    /// The emptied lineages of labels that have gone.
    spare: Vec<Vec<Node>>,
}

impl Sharpness {
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    /// Gives the pixels for each unit of the label that is being drawn, and follows it from now on.
    pub fn track(&mut self, cx: &Cx, font_size: f32) -> Result<f32> {
        let label = cx.component();
        let pixels_per_unit = label.projection(cx)?.pixels_per_unit();
        let level = Level::of(font_size * pixels_per_unit);
        let place = *self.places.entry(label).or_insert(self.labels.len());
        if place == self.labels.len() {
            let ancestors = self.spare.pop().unwrap_or_default();
            self.labels.push(TrackedLabel { label, font_size, level, ancestors });
        }
        let tracked = &mut self.labels[place];
        (tracked.font_size, tracked.level) = (font_size, level);
        let mut node = if tracked.ancestors.is_empty() { label.node() } else { Node::NONE };
        while !node.is_none() {
            self.scales.watch(cx, node)?;
            tracked.ancestors.push(node);
            node = node.parent(cx)?;
        }
        Ok(pixels_per_unit)
    }

    /// The label is leaving the screen, and may come back under other ancestors.
    pub fn leave(&mut self, label: AnyComponent) {
        if let Some(&place) = self.places.get(&label) {
            self.labels[place].ancestors.drain(..).for_each(|node| self.scales.unwatch(node));
        }
    }

    pub fn forget(&mut self, label: AnyComponent) {
        self.leave(label);
        if let Some(place) = self.places.remove(&label) {
            self.spare.push(self.labels.swap_remove(place).ancestors);
            if let Some(moved) = self.labels.get(place) {
                self.places.insert(moved.label, place);
            }
        }
    }

    pub fn redraw_all(&self, cx: &Cx) {
        for tracked in &self.labels {
            // It fails only for a label that is on its way out.
            let _ = tracked.label.redraw(cx);
        }
    }

    /// Has the labels beneath a node that was scaled look at their size on the screen. For a
    /// camera's zoom or the window they take turns, and one that finds a change has all look.
    pub fn redraw_rescaled(&mut self, cx: &Cx) {
        let (count, mut changed) = (self.labels.len(), false);
        if count > SAMPLE {
            self.scales.read(cx);
            let scaled = &self.scales.changed;
            for tracked in self.labels.iter_mut().take_while(|_| !scaled.is_empty()) {
                if tracked.ancestors.iter().any(|node| scaled.contains(node)) {
                    tracked.refresh(cx);
                }
            }
        }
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
