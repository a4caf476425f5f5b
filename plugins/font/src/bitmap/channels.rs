//! What a font says that the channels of its pages hold, and the glyphs that follow from that.

/// A character's `chnl` when it is in every channel.
pub const ALL: u8 = 15;
const ALPHA: usize = 3;

/// The values of `redChnl` and the like.
const GLYPH: u8 = 0;
const OUTLINE: u8 = 1;
const GLYPH_AND_OUTLINE: u8 = 2;

#[derive(Clone, Copy, Default)]
pub struct Channels {
    /// Whether each character is in just the channel that its `chnl` names.
    pub packed: bool,
    /// What red, green, blue and alpha hold, if the file says.
    pub contents: Option<[u8; 4]>,
    pub has_outline: bool,
    pub distance_field: Option<DistanceField>,
}

#[derive(Clone, Copy)]
pub struct DistanceField {
    /// Whether the distance is the median of red, green and blue.
    pub multi_channel: bool,
    /// The pixels over which it runs from 0 to 255.
    pub range: f32,
}

/// How a page's pixels become the pictures of glyphs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conversion {
    /// One channel is the coverage of white glyphs.
    Coverage(usize),
    /// The lower half of one channel's levels is a black outline, and the upper the glyph on it.
    Outlined(usize),
    /// The median of three channels is the distance from the edge, over a range of pixels.
    Distance([usize; 3], f32),
}

/// What is known of a page's pixels.
#[derive(Clone, Copy)]
pub struct PageFacts {
    pub stored_as_grey: bool,
    pub is_opaque: bool,
    pub is_grey: bool,
}

impl Channels {
    /// The one channel that a character with this `chnl` is packed in, as a place in RGBA.
    pub fn packed_in(self, chnl: u8) -> Option<usize> {
        [4, 2, 1, 8].iter().position(|&bit| self.packed && bit == chnl)
    }

    /// Whether a page with an alpha channel is right as it is, so that its pixels need no look.
    pub fn trusts_alpha(self) -> bool {
        self.distance_field.is_none()
            && self.contents.is_none_or(|contents| contents[ALPHA] <= GLYPH_AND_OUTLINE)
            && self.read(ALPHA) == Conversion::Coverage(ALPHA)
    }

    /// How to read glyphs that lie in one channel.
    pub fn read(self, channel: usize) -> Conversion {
        // BMFont writes what it would put in alpha to every channel that it packs.
        let content = self.contents.map(|contents| contents[ALPHA]);
        match self.distance_field {
            Some(field) => Conversion::Distance([channel; 3], field.range),
            None if self.has_outline && content == Some(GLYPH_AND_OUTLINE) => {
                Conversion::Outlined(channel)
            }
            None => Conversion::Coverage(channel),
        }
    }

    /// How to read glyphs that are not packed; none if the page is a plain picture.
    pub fn conversion(self, page: PageFacts) -> Option<Conversion> {
        let holds_shape = |content: u8| matches!(content, GLYPH | OUTLINE | GLYPH_AND_OUTLINE);
        let shape_in = self.contents.and_then(|all| all.into_iter().position(holds_shape));
        let has_alpha = !page.is_opaque && self.contents.is_none_or(|all| holds_shape(all[ALPHA]));
        match self.distance_field {
            Some(field) if field.multi_channel => {
                Some(Conversion::Distance([0, 1, 2], field.range))
            }
            Some(_) => Some(self.read(if page.is_opaque { 0 } else { ALPHA })),
            None if has_alpha => Some(self.read(ALPHA)).filter(|_| !self.trusts_alpha()),
            None if page.stored_as_grey && page.is_opaque => Some(self.read(0)),
            // Glyphs in colour on an opaque page are meant as they are, unless a channel is empty.
            None if page.is_grey || self.contents?[..ALPHA].iter().any(|&it| !holds_shape(it)) => {
                shape_in.filter(|&channel| channel != ALPHA).map(|channel| self.read(channel))
            }
            None => None,
        }
    }
}

impl Conversion {
    /// Neither pixel is premultiplied.
    pub fn apply(self, pixel: [u8; 4]) -> [u8; 4] {
        match self {
            Self::Coverage(channel) => [255, 255, 255, pixel[channel]],
            Self::Outlined(channel) => {
                let level = pixel[channel];
                let glyph = level.saturating_sub(127).saturating_mul(2);
                [glyph, glyph, glyph, level.saturating_mul(2)]
            }
            Self::Distance([a, b, c], range) => {
                let (a, b, c) = (pixel[a], pixel[b], pixel[c]);
                let median = a.min(b).max(a.max(b).min(c));
                [255, 255, 255, ((f32::from(median) - 127.5) * range + 128.0) as u8]
            }
        }
    }
}
