//! The notation in which icons are drawn, on a grid of 16 with y down.
//!
//! | | |
//! | --- | --- |
//! | `M x y`, `L x y`, `H x`, `V y`, `Q x y x y`, `Z` | As in SVG. Further pairs after `M` or `L` are lines. |
//! | `A x y radius from to` | An arc about a centre, in degrees clockwise from the right. It starts a line. |
//! | `O x y radius` | A circle. |
//! | `R x y width height` | A rectangle with round corners. |
//! | `F` | Fills the figure before it, which must be convex. |

use egui::{Pos2, Vec2, pos2, vec2};

#[derive(Debug, Default)]
pub struct Figure {
    pub points: Vec<Pos2>,
    pub is_closed: bool,
    pub is_filled: bool,
}

fn arc(centre: Pos2, radius: f32, from: f32, to: f32) -> impl Iterator<Item = Pos2> {
    let steps = ((to - from).abs() / if radius < 2.0 { 30.0 } else { 15.0 }).ceil().max(1.0);
    (0..=steps as u32).map(move |step| {
        centre + radius * Vec2::angled((from + (to - from) * step as f32 / steps).to_radians())
    })
}

fn rounded(corner: Pos2, size: Vec2) -> Vec<Pos2> {
    let radius = (size.min_elem() / 4.0).min(1.5);
    let inner = egui::Rect::from_min_size(corner, size).shrink(radius);
    let corners = [inner.right_bottom(), inner.left_bottom(), inner.left_top(), inner.right_top()];
    let quarter = |(centre, turn): (Pos2, u8)| {
        arc(centre, radius, f32::from(turn) * 90.0, f32::from(turn + 1) * 90.0)
    };
    corners.into_iter().zip(0..).flat_map(quarter).collect()
}

/// None if the text is not in the notation.
pub fn parse(text: &str) -> Option<Vec<Figure>> {
    let mut figures = Vec::<Figure>::new();
    let starts: Vec<_> = text.match_indices(char::is_alphabetic).map(|(at, _)| at).collect();
    for (&start, &end) in starts.iter().zip(starts.iter().skip(1).chain([&text.len()])) {
        let numbers = text[start + 1..end].split_whitespace().map(|number| number.parse().ok());
        let numbers: Vec<f32> = numbers.collect::<Option<_>>()?;
        let pairs = numbers.as_chunks().0.iter().map(|&[x, y]| pos2(x, y));
        let mut begin =
            |points, is_closed| figures.push(Figure { points, is_closed, is_filled: false });
        match (&text[start..=start], &numbers[..]) {
            ("M", [_, _, ..]) => begin(pairs.collect(), false),
            ("A", &[x, y, radius, from, to]) => {
                begin(arc(pos2(x, y), radius, from, to).collect(), false)
            }
            ("O", &[x, y, radius]) => {
                begin(arc(pos2(x, y), radius, 0.0, 360.0).skip(1).collect(), true)
            }
            ("R", &[x, y, width, height]) => begin(rounded(pos2(x, y), vec2(width, height)), true),
            rest => {
                let figure = figures.last_mut()?;
                let last = *figure.points.last()?;
                match rest {
                    ("L", [_, _, ..]) => figure.points.extend(pairs),
                    ("H", &[x]) => figure.points.push(pos2(x, last.y)),
                    ("V", &[y]) => figure.points.push(pos2(last.x, y)),
                    ("Q", &[pull_x, pull_y, x, y]) => figure.points.extend((1..=8u8).map(|step| {
                        let (pull, t) = (pos2(pull_x, pull_y), f32::from(step) / 8.0);
                        last.lerp(pull, t).lerp(pull.lerp(pos2(x, y), t), t)
                    })),
                    ("Z", []) => figure.is_closed = true,
                    ("F", []) => figure.is_filled = true,
                    _ => return None,
                }
            }
        }
    }
    for figure in figures.iter_mut().filter(|figure| figure.is_closed || figure.is_filled) {
        if figure.points.first() == figure.points.last() {
            figure.points.pop();
        }
    }
    Some(figures)
}
