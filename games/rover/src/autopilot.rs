//! Driving with nobody at the controls.

use copra::prelude::*;
use copra::standard::physics::QueryFilter;

use crate::rover::{Controls, Rover};

/// The collision layer of the map, which crates are not in.
const GROUND: u32 = 1;
const SECONDS_AHEAD: f32 = 0.25;
const DEGREES_FOR_FULL_LEAN: f32 = 30.0;
const SIGHT: Vec2 = vec2(0.0, -600.0);

/// Full throttle, and the lean that brings the rover parallel to the ground ahead.
pub fn controls(cx: &Cx, rover: &Rover) -> Result<Controls> {
    let body = rover.body(cx)?;
    let ahead = rover.chassis.scene_position(cx)? + Vec2::X * body.velocity(cx)? * SECONDS_AHEAD;
    let hit =
        cx.physics()?.cast_ray(cx, ahead, ahead + SIGHT, QueryFilter::default().mask(GROUND))?;
    let slope = hit.map_or(0.0, |hit| hit.normal.angle_to(Vec2::Y).to_degrees());
    let coming_tilt = rover.tilt(cx)? + body.angular_velocity(cx)? * SECONDS_AHEAD;
    let lean = ((slope - coming_tilt) / DEGREES_FOR_FULL_LEAN).clamp(-1.0, 1.0);
    Ok(Controls { throttle: 1.0, lean })
}
