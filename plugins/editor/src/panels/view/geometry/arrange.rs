//! Aligning and distributing boxes. Each function gives the way that each box must move.

use copra::Rect;
use copra::glam::Vec2;

/// Lines the boxes up with `within` along an axis: `place` is 0 for the low edge and 1 for the high.
pub fn align(boxes: &[Rect], within: Rect, axis: usize, place: f32) -> Vec<Vec2> {
    let mark = |rect: &Rect| rect.origin[axis] + place * rect.size[axis];
    boxes.iter().map(|rect| Vec2::AXES[axis] * (mark(&within) - mark(rect))).collect()
}

/// Makes the gaps between the boxes equal. The first and the last along the axis stay.
pub fn distribute(boxes: &[Rect], axis: usize) -> Vec<Vec2> {
    let mut moves = vec![Vec2::ZERO; boxes.len()];
    let mut order: Vec<_> = (0..boxes.len()).collect();
    order.sort_by(|&a, &b| boxes[a].center()[axis].total_cmp(&boxes[b].center()[axis]));
    let [first, between @ .., last] = &order[..] else { return moves };
    let mut edge = f64::from(boxes[*first].max()[axis]);
    let taken: f64 = between.iter().map(|&at| f64::from(boxes[at].size[axis])).sum();
    let gap = (f64::from(boxes[*last].origin[axis]) - edge - taken) / (between.len() + 1) as f64;
    for &at in between {
        moves[at][axis] = (edge + gap) as f32 - boxes[at].origin[axis];
        edge += gap + f64::from(boxes[at].size[axis]);
    }
    moves
}

#[cfg(test)]
mod tests {
    use copra::glam::vec2;

    use super::*;

    const BOXES: [Rect; 4] = [
        Rect::new(90.0, 0.0, 10.0, 10.0),
        Rect::new(0.0, 5.0, 10.0, 30.0),
        Rect::new(50.0, 9.0, 10.0, 2.0),
        Rect::new(12.0, 0.0, 40.0, 10.0),
    ];

    #[test]
    fn boxes_line_up_by_an_edge_or_the_middle() {
        let within = Rect::new(0.0, 0.0, 100.0, 35.0);
        assert_eq!(align(&BOXES, within, 1, 1.0), [25.0, 0.0, 24.0, 25.0].map(|y| vec2(0.0, y)));
        assert_eq!(align(&BOXES, within, 0, 0.5), [-45.0, 45.0, -5.0, 18.0].map(|x| vec2(x, 0.0)));
    }

    #[test]
    fn gaps_become_equal_whatever_the_order_and_the_widths() {
        assert_eq!(distribute(&BOXES, 0), [0.0, 0.0, 20.0, 8.0].map(|x| vec2(x, 0.0)));
        assert_eq!(distribute(&BOXES[..1], 0), [Vec2::ZERO]);
    }
}
