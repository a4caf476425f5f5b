//! The scenes that draw shapes and pictures.

use crate::*;

const GOLD: Color = [0xff, 0xc8, 0x57];
const TEAL: Color = [0x3f, 0xd0, 0xc9];
const PINK: Color = [0xff, 0x6b, 0x9a];

#[test]
fn shapes() {
    let picture = after(&mut open("shapes"), 0);
    let star = panel(&picture, 0);
    star.assert_at(148, 98, GOLD);
    // Between its two lower points, which a convex outline would fill.
    star.assert_at(148, 48, PANEL);
    panel(&picture, 1).assert_at(50, 150, [0x8c, 0x9d, 0xff]);
    panel(&picture, 2).assert_at(192, 98, PINK);
    let arcs = panel(&picture, 3);
    arcs.assert_at(222, 98, TEAL);
    arcs.assert_at(96, 150, PANEL);
    panel(&picture, 4).assert_at(110, 122, GOLD);
    // The middle of the Bézier curve, and a point of the spline.
    panel(&picture, 5).assert_at(94, 98, PINK);
    panel(&picture, 5).assert_at(250, 150, TEAL);
}

#[test]
fn masks() {
    let mut game = open("masks");
    let picture = after(&mut game, 0);
    assert!(brightness(picture.at(360, 310)) > 200, "the sun is in the spotlight");
    let (star, holes) = (panel(&picture, 2), panel(&picture, 5));
    assert!(is_near(star.at(30, 150), PANEL) && !is_near(star.at(148, 110), PANEL));
    assert!(!is_near(holes.at(30, 150), PANEL) && is_near(holes.at(148, 110), PANEL));
    drag_to(&mut game, [130.0, 140.0]);
    assert!(brightness(after(&mut game, 1).at(360, 310)) < 70, "the spotlight has left the sun");
}

#[test]
fn progress() {
    // Half of the three seconds.
    let picture = after(&mut open("progress"), 90);
    let is_full = |index, x, y| brightness(panel(&picture, index).at(x, y)) > 100;
    for (index, [x, y], [empty_x, empty_y]) in [
        (0, [214, 98], [82, 98]),
        (1, [130, 98], [166, 98]),
        (2, [166, 122], [60, 110]),
        (3, [140, 98], [156, 98]),
        (4, [148, 90], [148, 106]),
        (5, [166, 122], [250, 110]),
    ] {
        assert!(is_full(index, x, y) && !is_full(index, empty_x, empty_y), "panel {index}");
    }
}

#[test]
fn tiling() {
    let mut game = open("tiling");
    let (first, later) = (after(&mut game, 0), after(&mut game, 90));
    let patch = |picture, x, y| crop(picture, [x, y, 100, 100]);
    assert_eq!(patch(&first, 40, 130).differences(&patch(&first, 40 + 5 * 64, 130 + 3 * 32), 2), 0);
    assert_eq!(patch(&first, 40, 130).differences(&patch(&later, 40 + 32, 130 + 16), 4), 0);
    assert!(patch(&first, 40, 130).differences(&patch(&first, 50, 130), 30) > 3000);
    // The box grows, but its corners do not.
    let jewels = |picture| panel(picture, 5).count(|color| color[0] > 240 && color[1] < 150);
    assert!(ink(&panel(&later, 2)) > 4 * ink(&panel(&first, 2)));
    assert!(jewels(&first) > 100 && jewels(&first).abs_diff(jewels(&later)) < 30);
}

#[test]
fn filtering() {
    let picture = after(&mut open("filtering"), 0);
    let colors = |index| {
        let inside = crop(&panel(&picture, index), [10, 10, 276, 176]);
        let all = (0..276).flat_map(|x| (0..176).map(move |y| (x, y)));
        all.map(|(x, y)| inside.at(x, y)).collect::<std::collections::HashSet<_>>().len()
    };
    assert!(colors(0) < 16 && colors(3) > 500, "{} and {}", colors(0), colors(3));
    assert!(colors(1) < 20 && colors(4) > 200, "{} and {}", colors(1), colors(4));
    // Without mipmaps, rays that are smaller than a pixel still come out light or dark.
    let harsh = |index| {
        let middle = crop(&panel(&picture, index), [216, 78, 40, 40]);
        middle.count(|color| !(80..160).contains(&brightness(color)))
    };
    assert!(harsh(2) < 100 && harsh(5) > 600, "{} and {}", harsh(2), harsh(5));
}
