//! Cutting one axis of a picture into the tiles that fill a box.

/// A stretch of the picture, as fractions of it, and the stretch of the box that shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub picture: [f32; 2],
    pub shown: [f32; 2],
}

/// Copies of the picture side by side, shifted by `offset` and cut off at both ends of the box.
pub fn tiled(picture: f32, shown: f32, offset: f32) -> impl Iterator<Item = Span> {
    let first = -(-offset).rem_euclid(picture);
    let edge = move |copy: u32| first + copy as f32 * picture;
    (0..((shown - first) / picture).ceil() as u32).map(move |copy| {
        let shown = [edge(copy).max(0.0), edge(copy + 1).min(shown)];
        Span { picture: shown.map(|place| (place - edge(copy)) / picture), shown }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifted_tiles_are_cut_at_both_ends() {
        let spans: Vec<_> = tiled(8.0, 14.0, 2.0).collect();
        assert_eq!(
            spans,
            [
                Span { picture: [0.75, 1.0], shown: [0.0, 2.0] },
                Span { picture: [0.0, 1.0], shown: [2.0, 10.0] },
                Span { picture: [0.0, 0.5], shown: [10.0, 14.0] },
            ]
        );
    }
}
