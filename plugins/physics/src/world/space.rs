//! Between a node's position, rotation and scale, and a rigid pose in the world.

use copra::glam::Mat2;
use copra::prelude::*;

use crate::geometry::Pose;

/// Beyond this, a solver's squared distances overflow.
const FARTHEST: Vec2 = Vec2::splat(1e9);

/// A node's place in its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Local {
    pub position: Vec2,
    /// Degrees clockwise.
    pub rotation: f32,
    pub scale: Vec2,
}

impl Local {
    pub fn read(cx: &Cx, node: Node) -> Result<Self> {
        let (position, rotation) = (node.position(cx)?, node.rotation(cx)?);
        Ok(Self { position, rotation, scale: node.scale_xy(cx)? })
    }

    pub fn transform(self) -> Affine2 {
        let angle = -self.rotation.to_radians();
        Affine2::from_scale_angle_translation(self.scale, angle, self.position)
    }
}

pub fn anchor_point(cx: &Cx, node: Node) -> Result<Vec2> {
    Ok(node.anchor(cx)? * node.size(cx)?)
}

/// From a node's space to an ancestor's, each measured from its anchor. It is built from the nodes
/// between the two, so it stays exactly the same while the ancestor moves.
pub fn relative(cx: &Cx, mut node: Node, ancestor: Node) -> Result<Affine2> {
    let mut transform = Affine2::IDENTITY;
    while node != ancestor {
        transform = Local::read(cx, node)?.transform() * transform;
        node = node.parent(cx)?;
        transform.translation -= anchor_point(cx, node)?;
    }
    Ok(transform)
}

/// The space of a body's parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    to_world: Affine2,
    from_world: Affine2,
    angle: f32,
    /// -1 if it is mirrored, and otherwise 1.
    handedness: f32,
}

impl Space {
    pub const ROOT: Self = Self {
        to_world: Affine2::IDENTITY,
        from_world: Affine2::IDENTITY,
        angle: 0.0,
        handedness: 1.0,
    };

    /// None if it is scaled to nothing.
    pub fn read(cx: &Cx, node: Node, root: Node) -> Result<Option<Self>> {
        if node == root {
            return Ok(Some(Self::ROOT));
        }
        // Undoing a root that a transition moves would leave rounding errors, seen as movement.
        let to_world = if root.scene_transform(cx)? == Affine2::IDENTITY {
            node.scene_transform(cx)?
        } else {
            let corner = Affine2::from_translation(-anchor_point(cx, node)?);
            Affine2::from_translation(anchor_point(cx, root)?) * relative(cx, node, root)? * corner
        };
        let (from_world, x_axis, y_axis) = (to_world.inverse(), to_world.x_axis, to_world.y_axis);
        let handedness = to_world.matrix2.determinant().signum();
        // A mirror that flips x is not a half turn.
        let flips_x = handedness < 0.0 && y_axis.y > 0.0;
        let angle = if flips_x { -x_axis } else { x_axis }.to_angle();
        let usable = to_world.is_finite() && from_world.is_finite();
        Ok(usable.then_some(Self { to_world, from_world, angle, handedness }))
    }

    /// Whether it differs by no more than rounding.
    pub fn matches(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.to_world, other.to_world);
        let slack = 1e-6 * (1.0 + ours.translation.abs().max_element());
        same_matrix(ours.matrix2, theirs.matrix2)
            && ours.translation.abs_diff_eq(theirs.translation, slack)
    }

    pub fn mean_scale(&self) -> f32 {
        self.to_world.matrix2.determinant().abs().sqrt()
    }

    pub fn pose(&self, position: Vec2, rotation: f32) -> Pose {
        Pose {
            position: self.to_world.transform_point2(position).max(-FARTHEST).min(FARTHEST),
            angle: self.angle - self.handedness * rotation.to_radians(),
        }
    }

    /// The position and rotation of a node that has this pose.
    #[inline]
    pub fn local(&self, pose: Pose) -> (Vec2, f32) {
        let rotation = ((self.angle - pose.angle) * self.handedness).to_degrees();
        (self.from_world.transform_point2(pose.position), rotation)
    }

    /// What a node's transform does to shapes, beyond its pose.
    pub fn stretch(&self, local: Local) -> Mat2 {
        if *self == Self::ROOT {
            return Mat2::from_diagonal(local.scale);
        }
        let unturn = Mat2::from_angle(-self.pose(local.position, local.rotation).angle);
        unturn * self.to_world.matrix2 * local.transform().matrix2
    }
}

pub fn same_matrix(a: Mat2, b: Mat2) -> bool {
    a.abs_diff_eq(b, 1e-5 * a.x_axis.abs().max(a.y_axis.abs()).max_element())
}
