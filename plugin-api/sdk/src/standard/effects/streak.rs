//! Trails.

use crate::draw::Blend;
use crate::{AssetPath, Color, Cx, Properties, Result, Value};

/// A ribbon that fades along the path which the node's anchor takes through the scene.
#[crate::handle(MotionStreak = "motion_streak")]
#[derive(Clone, Debug, PartialEq, Properties)]
#[non_exhaustive]
pub struct MotionStreakDef {
    /// Seconds in which each part fades away.
    #[property(default = 0.5)]
    pub fade: f32,
    /// How wide it is, in scene units.
    #[property(default = 8.0)]
    pub width: f32,
    /// Has it narrow to a point as it fades.
    pub taper: bool,
    /// How far the node moves before the ribbon gets another joint.
    #[property(default = 2.0)]
    pub min_segment: f32,
    /// Its colour, which the node's multiplies.
    pub color: Color,
    /// An image stretched along it, with the top at the node.
    #[property(asset = "image")]
    pub image: AssetPath,
    /// How it combines with what lies beneath.
    pub blend: Blend,
}

impl MotionStreak {
    /// A streak of this width that fades in so many seconds.
    pub fn fading(fade: f32, width: f32) -> MotionStreakDef {
        MotionStreakDef::default().fade(fade).width(width)
    }

    /// Removes the ribbon, so that it does not follow a jump.
    #[track_caller]
    pub fn clear(self, cx: &Cx) -> Result {
        self.set_property(cx, "trail", Value::List(Vec::new()))
    }
}
