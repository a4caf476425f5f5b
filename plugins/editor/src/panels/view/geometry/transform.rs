//! What dragging a grip of a tool does to the selected nodes.

use copra::Rect;
use copra::glam::{Affine2, Mat2, Vec2, vec2};

use super::{Guides, Placement, Snapper, inverse, precision, round_to};

/// The corners and then the edges of a box, as -1, 0 or 1 on each axis.
pub const SIDES: [Vec2; 8] = [
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
    vec2(1.0, 0.0),
    vec2(0.0, 1.0),
    vec2(-1.0, 0.0),
    vec2(0.0, -1.0),
];

/// A part of a tool that can be dragged. An axis is 0 or 1, and none means both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Move(Option<usize>),
    Rotate,
    Scale(Option<usize>),
    /// One of [`SIDES`].
    Size(Vec2),
    Anchor,
}

/// The modifier keys that are held during a drag.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    /// Keeps to an axis, to the proportions or to steps.
    pub constrain: bool,
    /// Resizes about the middle.
    pub symmetric: bool,
}

/// The selection as the tools see it: a single node's own box and axes, or an upright box around all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// From the box, which runs from 0 to `size`, to the scene.
    pub world: Affine2,
    pub size: Vec2,
    /// What is turned and scaled about.
    pub pivot: Vec2,
    /// The directions in which it is scaled.
    pub axes: Mat2,
    /// The upright box around all of it.
    pub bounds: Rect,
}

impl Frame {
    pub fn of_node(node: &Placement, bounds: Rect) -> Self {
        Self {
            world: node.world(),
            size: node.size,
            pivot: node.pivot(),
            axes: node.axes(),
            bounds,
        }
    }

    pub fn around(bounds: Rect) -> Self {
        let world = Affine2::from_translation(bounds.origin);
        Self { world, size: bounds.size, pivot: bounds.center(), axes: Mat2::IDENTITY, bounds }
    }

    /// Whether there is a box to resize.
    pub fn has_box(&self) -> bool {
        self.size.min_element() > 0.0 && inverse(self.world).is_some()
    }

    /// Where one of [`SIDES`] is in the scene.
    pub fn side(&self, side: Vec2) -> Vec2 {
        self.world.transform_point2((side + 1.0) / 2.0 * self.size)
    }
}

/// A drag of a grip. Its points are in the scene.
pub struct Transform {
    pub grip: Grip,
    pub frame: Frame,
    /// As they were when it began. The last is the main one.
    pub nodes: Vec<Placement>,
    from: Vec2,
    /// The screen's points for each unit.
    zoom: f32,
    /// Degrees clockwise that the pointer has gone round the pivot.
    wound: f32,
}

impl Transform {
    pub fn new(grip: Grip, frame: Frame, nodes: Vec<Placement>, from: Vec2, zoom: f32) -> Self {
        Self { grip, frame, nodes, from, zoom, wound: 0.0 }
    }

    fn each(&self, change: impl Fn(Placement) -> Placement) -> Vec<Placement> {
        self.nodes.iter().copied().map(change).collect()
    }

    /// The nodes when the pointer is at `to`.
    pub fn drag(&mut self, to: Vec2, keys: Keys, snapper: &Snapper) -> (Vec<Placement>, Guides) {
        let in_steps = keys.constrain || snapper.has_grid();
        match self.grip {
            Grip::Move(axis) => self.shift(to, axis, keys, snapper),
            Grip::Rotate => (self.rotate(to, if in_steps { 15.0 } else { 1.0 }), [None; 2]),
            Grip::Scale(axis) => {
                (self.scale(to, axis, if in_steps { 0.1 } else { 0.01 }), [None; 2])
            }
            Grip::Size(side) => self.resize(to, side, keys, snapper),
            Grip::Anchor => (self.anchor(to, keys), [None; 2]),
        }
    }

    fn shift(
        &self,
        to: Vec2,
        axis: Option<usize>,
        keys: Keys,
        snapper: &Snapper,
    ) -> (Vec<Placement>, Guides) {
        let mut by = snapper.round(to - self.from, self.zoom);
        let axis = axis.or(keys.constrain.then(|| by.abs().max_position()));
        let bounds = Rect { origin: self.frame.bounds.origin + by, ..self.frame.bounds };
        let pivot = self.nodes.last().map_or(self.frame.pivot, Placement::pivot);
        let (further, mut guides) = snapper.correction(bounds, pivot + by);
        by += further;
        if let Some(axis) = axis {
            (by[1 - axis], guides[1 - axis]) = (0.0, None);
        }
        (self.each(|node| node.moved(by)), guides)
    }

    fn rotate(&mut self, to: Vec2, step: f32) -> Vec<Placement> {
        let pivot = self.frame.pivot;
        if let (Some(from), Some(to)) =
            ((self.from - pivot).try_normalize(), (to - pivot).try_normalize())
        {
            let degrees = -from.angle_to(to).to_degrees();
            self.wound = degrees + round_to(self.wound - degrees, 360.0);
        }
        match self.nodes[..] {
            [node] => {
                let rotation = round_to(node.rotated(self.wound, pivot).rotation, step);
                vec![Placement { rotation, ..node }]
            }
            _ => self.each(|node| node.rotated(round_to(self.wound, step), pivot)),
        }
    }

    fn scale(&self, to: Vec2, axis: Option<usize>, step: f32) -> Vec<Placement> {
        let Frame { pivot, axes, .. } = self.frame;
        let mut factors = match axis {
            // Up or to the right enlarges, since the grip is on the pivot.
            None => Vec2::splat(((to - self.from).element_sum() * self.zoom / 100.0).exp2()),
            Some(axis) => {
                let along = axes.col(axis);
                let mut factors = Vec2::ONE;
                factors[axis] = (to - pivot).dot(along) / (self.from - pivot).dot(along);
                factors
            }
        };
        // The main node's scale comes out round. It never becomes 0, from which no drag leads back.
        let main = self.nodes.last().map_or(1.0, |node| node.scale[axis.unwrap_or(0)]);
        let main = if self.nodes.len() == 1 && main != 0.0 { main } else { 1.0 };
        for axis in (0..2).filter(|it| axis.is_none_or(|axis| axis == *it)) {
            let wanted = main * factors[axis];
            factors[axis] = round_to(wanted, step).abs().max(step).copysign(wanted) / main;
        }
        let map = axes * Mat2::from_diagonal(factors) * axes.inverse();
        self.each(|node| if map.is_finite() { node.scaled(map, pivot) } else { node })
    }

    fn resize(
        &self,
        to: Vec2,
        side: Vec2,
        keys: Keys,
        snapper: &Snapper,
    ) -> (Vec<Placement>, Guides) {
        let Frame { world, size, .. } = self.frame;
        let Some(from_scene) = inverse(world) else { return (self.nodes.clone(), [None; 2]) };
        let (grip, is_held) = (self.frame.side(side), side.cmpne(Vec2::ZERO));
        let free = grip + to - self.from;
        let (snapped, mut guides) = snapper.point(free);
        // A line that runs the way that an edge is pulled does nothing to it.
        let pull = world.matrix2 * side;
        (0..2).filter(|&axis| pull[axis].abs() < 1e-4).for_each(|axis| guides[axis] = None);

        let sides = if keys.symmetric { 2.0 } else { 1.0 };
        let grown = from_scene.matrix2 * (snapped - grip) * side * sides;
        let slipped = (from_scene.matrix2 * (snapped - free)).abs();
        let wanted = Vec2::from([0, 1].map(|axis| {
            let step = precision(self.zoom * world.matrix2.col(axis).length());
            let length = size[axis] + grown[axis];
            if slipped[axis] > 1e-4 { length } else { round_to(length, step) }.max(step)
        }));
        let mut factors = Vec2::select(is_held, wanted / size, Vec2::ONE);
        if keys.constrain {
            factors = Vec2::splat(Vec2::select(is_held, factors, Vec2::ZERO).max_element());
            guides = [None; 2];
        }
        let map = world.matrix2 * Mat2::from_diagonal(factors) * from_scene.matrix2;
        let about = self.frame.side(if keys.symmetric { Vec2::ZERO } else { -side });
        (self.each(|node| node.resized(map, about)), guides)
    }

    fn anchor(&self, to: Vec2, keys: Keys) -> Vec<Placement> {
        let Some(main) = self.nodes.last() else { return Vec::new() };
        let Some(from_scene) = inverse(main.world()) else { return self.nodes.clone() };
        let free = from_scene.transform_point2(main.pivot() + to - self.from) / main.size;
        let anchor = Vec2::from([0, 1].map(|axis| {
            let points = main.size[axis] * main.world().matrix2.col(axis).length() * self.zoom;
            let usual = round_to(free[axis], 0.5).clamp(0.0, 1.0);
            let is_near = (usual - free[axis]).abs() * points <= 6.0;
            if is_near || keys.constrain { usual } else { round_to(free[axis], 0.01) }
        }));
        self.each(|node| if anchor.is_finite() { node.anchored(anchor) } else { node })
    }
}

#[cfg(test)]
mod tests {
    use super::super::bounds_of;
    use super::super::placement::tests::{assert_near, awkward, corners, plain};
    use super::*;

    const SHIFT: Keys = Keys { constrain: true, symmetric: false };

    fn begin(grip: Grip, nodes: &[Placement], from: Vec2) -> Transform {
        let bounds = bounds_of(nodes.iter().copied().flat_map(corners)).unwrap();
        let frame =
            if let [node] = nodes { Frame::of_node(node, bounds) } else { Frame::around(bounds) };
        Transform::new(grip, frame, nodes.to_vec(), from, 1.0)
    }

    fn drag(grip: Grip, node: Placement, [from, to]: [Vec2; 2], keys: Keys) -> Placement {
        begin(grip, &[node], from).drag(to, keys, &Snapper::default()).0[0]
    }

    #[test]
    fn a_move_is_in_whole_units_and_may_keep_to_an_axis() {
        let way = [Vec2::ZERO, vec2(10.4, -30.2)];
        let moved = |axis, keys| drag(Grip::Move(axis), plain(), way, keys).position;
        assert_eq!(moved(None, Keys::default()), vec2(110.0, 70.0));
        assert_eq!(moved(Some(0), Keys::default()), vec2(110.0, 100.0));
        assert_eq!(moved(None, SHIFT), vec2(100.0, 70.0));
    }

    #[test]
    fn snapping_leaves_the_axis_that_is_held() {
        let mut along_x = begin(Grip::Move(Some(0)), &[plain()], Vec2::ZERO);
        let grid = Snapper::new(Some(16.0), &[], 0.0);
        assert_eq!(
            along_x.drag(vec2(10.0, 0.0), Keys::default(), &grid).0[0].position,
            vec2(112.0, 100.0)
        );
    }

    #[test]
    fn a_turn_winds_on_and_takes_steps() {
        let at = |degrees: f32| plain().position + 50.0 * Vec2::from_angle(-degrees.to_radians());
        let mut turn = begin(Grip::Rotate, &[plain()], at(0.0));
        let mut to =
            |degrees, keys| turn.drag(at(degrees), keys, &Snapper::default()).0[0].rotation;
        assert_eq!([120.2, 240.0, 370.0].map(|it| to(it, Keys::default())), [120.0, 240.0, 370.0]);
        assert_eq!(to(380.0, SHIFT), 375.0);
    }

    #[test]
    fn several_nodes_turn_about_their_middle() {
        let nodes = [plain(), Placement { position: vec2(200.0, 100.0), ..plain() }];
        let mut turn = begin(Grip::Rotate, &nodes, vec2(150.0, 150.0));
        let turned = turn.drag(vec2(300.0, 100.0), Keys::default(), &Snapper::default()).0;
        assert_near(
            [turned[0].position, turned[1].position],
            [vec2(150.0, 150.0), vec2(150.0, 50.0)],
        );
        assert!(turned.iter().all(|node| (node.rotation - 90.0).abs() < 1e-3));
    }

    #[test]
    fn an_axis_scales_only_itself_under_any_parent_and_may_flip_but_not_vanish() {
        for node in awkward() {
            let at = |times: f32| node.pivot() + node.axes().x_axis * 40.0 * times;
            let scaled =
                |times| drag(Grip::Scale(Some(0)), node, [at(1.0), at(times)], Keys::default());
            assert_near(
                [scaled(2.0).scale, scaled(-1.0).scale],
                [vec2(3.0, -0.75), vec2(-1.5, -0.75)],
            );
            assert_near([scaled(2.0).position], [node.position]);
            assert!(scaled(0.0).scale.x.abs() > 0.005);
        }
    }

    #[test]
    fn a_corner_follows_the_pointer_and_the_opposite_one_stays_under_any_parent() {
        for node in awkward() {
            let [held, _, corner, _] = corners(node);
            let to = node.world().transform_point2(vec2(70.0, 8.0));
            let resized = drag(Grip::Size(Vec2::ONE), node, [corner, to], Keys::default());
            assert_near(
                [resized.size, corners(resized)[0], corners(resized)[2]],
                [vec2(70.0, 8.0), held, to],
            );
        }
    }

    #[test]
    fn an_edge_changes_one_length_unless_keys_say_otherwise() {
        let resized = |by: f32, keys| {
            let node = drag(Grip::Size(Vec2::X), plain(), [Vec2::ZERO, vec2(by, 9.0)], keys);
            [node.size, node.position]
        };
        assert_near(resized(20.0, Keys::default()), [vec2(60.0, 20.0), vec2(110.0, 100.0)]);
        assert_near(resized(20.0, SHIFT), [vec2(60.0, 30.0), vec2(110.0, 100.0)]);
        let symmetric = Keys { symmetric: true, ..Keys::default() };
        assert_near(resized(20.0, symmetric), [vec2(80.0, 20.0), vec2(100.0, 100.0)]);
        assert_near(resized(-500.0, Keys::default()), [vec2(1.0, 20.0), vec2(80.5, 100.0)]);
    }

    #[test]
    fn an_anchor_is_drawn_to_the_edges_and_the_middle() {
        let node = Placement { size: vec2(200.0, 100.0), ..plain() };
        let anchored = drag(Grip::Anchor, node, [Vec2::ZERO, vec2(-97.0, 20.0)], Keys::default());
        assert_near([anchored.anchor, anchored.position], [vec2(0.0, 0.7), vec2(0.0, 120.0)]);
    }
}
