//! Looking at a world that is larger than the screen.

use glam::{Affine2, Vec2};

use crate::actions::tween;
use crate::{Context, Cx, Node, Properties, Rect, Result};

/// Scrolls, zooms and turns the view of the node's descendants, the world, without moving them.
/// Nodes outside the subtree, such as a HUD, stay put. World points are in the node's own space.
#[crate::handle(Camera = "camera")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct CameraDef {
    /// The point of the world in the middle of the view; at first, the one that is there already.
    #[property(gizmo(view, from_corner, zoom = "zoom"))]
    pub center: Option<Vec2>,
    /// How many times larger the world looks.
    #[property(default = 1.0, soft_min = 0.01, step = 0.01)]
    pub zoom: f32,
    /// Degrees that the camera is turned clockwise; the world seems to turn the other way.
    pub rotation: f32,
    /// A node to keep in the middle. When it is gone, the camera stays where it is.
    pub follow: Node,
    /// From the followed node to the point that the camera aims at.
    pub offset: Vec2,
    /// The size of a box in the middle, within which the followed node does not move the camera.
    pub dead_zone: Vec2,
    /// Seconds in which it closes about two thirds of the way to the followed node; 0 is at once.
    pub smoothing: f32,
    /// The part of the world that the view stays within. If that is too small, it is centred.
    #[property(gizmo(rect, from_corner))]
    pub bounds: Option<Rect>,
    /// The area that the view fills, in the space of the node's parent; by default, the screen.
    pub viewport: Option<Rect>,
    /// How far the view shakes, in the screen's units. Tween it to 0 for a shake that dies down.
    pub shake_strength: f32,
    /// How many times a second a shake changes course.
    #[property(default = 30.0)]
    pub shake_rate: f32,
}

impl Camera {
    /// A camera that keeps a node in the middle.
    pub fn following(node: Node) -> CameraDef {
        CameraDef::default().follow(node)
    }

    /// A camera with a point of the world in the middle.
    pub fn looking_at(center: impl Into<Vec2>) -> CameraDef {
        CameraDef::default().center(center.into())
    }

    /// Shakes the view by up to `strength`, dying down over `seconds`. It ends any earlier shake.
    #[track_caller]
    pub fn shake(self, cx: &Cx, strength: f32, seconds: f32) -> Result {
        const PATH: &str = "camera.shake_strength";
        self.stop_tagged(cx, PATH)?;
        self.set_shake_strength(cx, strength)?;
        self.run(cx, tween(seconds, PATH, 0.0_f32).tag(PATH)).map(drop)
    }

    /// The transform from the world to the screen, in scene units as the pointer has them.
    #[track_caller]
    pub fn world_to_screen(self, cx: &Cx) -> Result<Affine2> {
        let shown = Affine2::from_cols_array(&self.property(cx, "shown")?);
        Ok(self.projection(cx)?.to_pointer * shown)
    }

    /// Where a point of the world shows on the screen.
    #[track_caller]
    pub fn to_screen(self, cx: &Cx, point: impl Into<Vec2>) -> Result<Vec2> {
        Ok(self.world_to_screen(cx)?.transform_point2(point.into()))
    }

    /// The point of the world under a point of the screen, such as the pointer.
    #[track_caller]
    pub fn to_world(self, cx: &Cx, point: impl Into<Vec2>) -> Result<Vec2> {
        let world = self.world_to_screen(cx)?.inverse().transform_point2(point.into());
        world.is_finite().then_some(world).context("the camera's node is scaled to nothing")
    }
}

/// Has the node seem nearer or farther, by moving it as a camera or a moving ancestor scrolls.
#[crate::handle(Parallax = "parallax")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct ParallaxDef {
    /// How fast it scrolls compared with its parent: 0 stands still on the screen, 1 keeps up.
    #[property(default = Vec2::splat(0.5), pair)]
    pub ratio: Vec2,
    /// On each axis where this is above 0, it jumps back after scrolling this far, so that a
    /// pattern of this size never runs out.
    pub repeat: Vec2,
}

impl Parallax {
    /// A layer that scrolls `ratio` times as fast as its parent on both axes.
    pub fn with_ratio(ratio: f32) -> ParallaxDef {
        ParallaxDef::default().ratio(Vec2::splat(ratio))
    }
}
