//! Where a node is, and the values that take it somewhere else.

use copra::glam::{Affine2, Mat2, Vec2};

use super::inverse;

/// A node's own values, and the space that they are in. Each change is given in the scene's terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// From the space of `position` to the scene.
    pub parent: Affine2,
    pub position: Vec2,
    /// Degrees clockwise.
    pub rotation: f32,
    pub scale: Vec2,
    pub skew: Vec2,
    pub anchor: Vec2,
    pub size: Vec2,
}

/// How much a map stretches each of two directions; negative for one that it turns back.
fn stretches(map: Mat2, axes: Mat2) -> Vec2 {
    Vec2::from([axes.x_axis, axes.y_axis].map(|axis| {
        let Some(axis) = axis.try_normalize() else { return 1.0 };
        (map * axis).length().copysign((map * axis).dot(axis))
    }))
}

impl Placement {
    fn turn(&self) -> Mat2 {
        Mat2::from_angle(-self.rotation.to_radians())
    }

    fn linear(&self) -> Mat2 {
        let tan = self.skew.map(|degrees| degrees.to_radians().tan());
        self.turn()
            * Mat2::from_diagonal(self.scale)
            * Mat2::from_cols_array(&[1.0, tan.y, tan.x, 1.0])
    }

    /// From its box, which runs from 0 to `size`, to the scene.
    pub fn world(&self) -> Affine2 {
        let linear = self.linear();
        let origin = self.position - linear * (self.anchor * self.size);
        self.parent * Affine2::from_mat2_translation(linear, origin)
    }

    /// Where its anchor is in the scene.
    pub fn pivot(&self) -> Vec2 {
        self.parent.transform_point2(self.position)
    }

    /// The directions in the scene along which its `scale` acts.
    pub fn axes(&self) -> Mat2 {
        self.parent.matrix2 * self.turn()
    }

    /// Under a parent that is scaled to nothing, it stays where it is.
    pub fn moved(self, by: Vec2) -> Self {
        let by = inverse(self.parent).map_or(Vec2::ZERO, |inverse| inverse.matrix2 * by);
        Self { position: self.position + by, ..self }
    }

    fn carried(self, map: Mat2, about: Vec2) -> Self {
        let arm = self.pivot() - about;
        self.moved(map * arm - arm)
    }

    /// Turned clockwise about a point. A parent that is squashed needs another angle to show it.
    pub fn rotated(self, degrees: f32, about: Vec2) -> Self {
        let Some(from_scene) = inverse(self.parent) else { return self };
        let map = Mat2::from_angle(-degrees.to_radians());
        let wanted = from_scene.matrix2 * (map * self.axes().x_axis);
        let turn = -self.turn().x_axis.angle_to(wanted).to_degrees();
        // Whole turns are kept, so that a drag can wind past 360.
        let plain = degrees * self.parent.matrix2.determinant().signum();
        let turn = turn + ((plain - turn) / 360.0).round() * 360.0;
        Self { rotation: self.rotation + turn, ..self.carried(map, about) }
    }

    /// Stretched about a point by changing `scale`.
    pub fn scaled(self, map: Mat2, about: Vec2) -> Self {
        Self { scale: self.scale * stretches(map, self.axes()), ..self.carried(map, about) }
    }

    /// Stretched about a point by changing `size`.
    pub fn resized(self, map: Mat2, about: Vec2) -> Self {
        let size = self.size * stretches(map, self.world().matrix2).abs();
        Self { size, ..self.carried(map, about) }
    }

    /// With another anchor, and its box where it was.
    pub fn anchored(self, anchor: Vec2) -> Self {
        if self.size.min_element() <= 0.0 {
            return self;
        }
        let position = self.position + self.linear() * ((anchor - self.anchor) * self.size);
        Self { anchor, position, ..self }
    }
}

#[cfg(test)]
pub mod tests {
    use copra::Rect;
    use copra::glam::vec2;

    use super::*;

    pub fn plain() -> Placement {
        Placement {
            parent: Affine2::IDENTITY,
            position: vec2(100.0, 100.0),
            rotation: 0.0,
            scale: Vec2::ONE,
            skew: Vec2::ZERO,
            anchor: Vec2::splat(0.5),
            size: vec2(40.0, 20.0),
        }
    }

    /// A turned, stretched and skewed node under parents that are plain, turned, mirrored and skewed.
    pub fn awkward() -> [Placement; 4] {
        let node = Placement {
            rotation: 25.0,
            scale: vec2(1.5, -0.75),
            skew: vec2(10.0, -5.0),
            anchor: vec2(0.25, 1.0),
            ..plain()
        };
        let parents = [
            plain(),
            Placement { rotation: 70.0, scale: Vec2::splat(2.0), ..plain() },
            Placement { rotation: -30.0, scale: vec2(-1.0, 1.0), ..plain() },
            Placement { rotation: 140.0, scale: vec2(3.0, 0.5), skew: vec2(20.0, 0.0), ..plain() },
        ];
        parents.map(|parent| Placement { parent: parent.world(), ..node })
    }

    pub fn corners(node: Placement) -> [Vec2; 4] {
        Rect::from_size(node.size).corners().map(|corner| node.world().transform_point2(corner))
    }

    #[track_caller]
    pub fn assert_near<const N: usize>(found: [Vec2; N], wanted: [Vec2; N]) {
        let is_near =
            found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff_eq(wanted, 0.01));
        assert!(is_near, "{found:?} is not {wanted:?}");
    }

    #[test]
    fn a_move_is_the_same_in_the_scene_under_any_parent() {
        let by = vec2(12.0, -7.0);
        for node in awkward() {
            assert_near(corners(node.moved(by)), corners(node).map(|corner| corner + by));
        }
    }

    #[test]
    fn a_turn_follows_the_pointer_under_any_parent() {
        let (about, quarter) = (vec2(30.0, 40.0), |arm: Vec2| -arm.perp());
        for node in awkward() {
            let turned = node.rotated(90.0, about);
            assert_near([turned.pivot()], [about + quarter(node.pivot() - about)]);
            assert_near(
                [turned.axes().x_axis.normalize()],
                [quarter(node.axes().x_axis.normalize())],
            );
        }
    }

    #[test]
    fn a_turn_may_wind_past_a_whole_one_and_is_reversed_in_a_mirror() {
        let [_, turned, mirrored, _] = awkward();
        assert!((turned.rotated(400.0, Vec2::ZERO).rotation - 425.0).abs() < 1e-3);
        assert!((mirrored.rotated(200.0, Vec2::ZERO).rotation + 175.0).abs() < 1e-3);
    }

    #[test]
    fn an_even_stretch_is_exact_by_scale_and_by_size() {
        let (map, about) = (Mat2::from_diagonal(Vec2::splat(2.0)), vec2(5.0, 9.0));
        for node in awkward() {
            let wanted = corners(node).map(|corner| about + 2.0 * (corner - about));
            assert_near(corners(node.scaled(map, about)), wanted);
            assert_near(corners(node.resized(map, about)), wanted);
        }
    }

    #[test]
    fn a_node_on_its_side_is_stretched_along_its_other_axis() {
        let node = Placement { rotation: 90.0, ..plain() };
        let wider = Mat2::from_diagonal(vec2(3.0, 1.0));
        assert_near([node.scaled(wider, node.pivot()).scale], [vec2(1.0, 3.0)]);
    }

    #[test]
    fn a_new_anchor_leaves_the_box_in_place() {
        for node in awkward() {
            assert_near(corners(node.anchored(vec2(1.0, 0.1))), corners(node));
        }
    }

    #[test]
    fn nothing_changes_under_a_parent_that_is_scaled_to_nothing() {
        let node = Placement { parent: Affine2::from_scale(vec2(0.0, 1.0)), ..plain() };
        assert_eq!([node.moved(Vec2::ONE), node.rotated(10.0, Vec2::ZERO)], [node; 2]);
    }
}
