//! The vehicle: a chassis and two wheels, each held by a groove, a spring and a motor.

use copra::prelude::*;
use copra::standard::physics::{ContactEnded, JointKind};

/// A wheel's degrees a second at full throttle.
const TOP_SPIN: f32 = 1600.0;
const DRIVE_TORQUE: f32 = 140_000.0;
const COAST_TORQUE: f32 = 14_000.0;
const LEAN_TORQUE: f32 = 190_000.0;
/// The tilt in degrees beyond which the wheels are no help.
const FLIPPED_TILT: f32 = 75.0;
const FLIPPED_SPEED: f32 = 150.0;
const SECONDS_TO_RECOVER: f32 = 1.0;
const RECOVERY_LIFT: Vec2 = vec2(0.0, 90.0);
const DUST_PER_UNIT: f32 = 0.09;

/// What a driver asks of the rover. Each runs from -1 to 1.
#[derive(Clone, Copy, Default, PartialEq, Properties)]
pub struct Controls {
    /// Forwards.
    pub throttle: f32,
    /// Clockwise.
    pub lean: f32,
}

/// Works the motors by its `controls`, and sets the rover back on its wheels when it is flipped.
#[derive(Default, Properties)]
pub struct Rover {
    pub chassis: Node,
    wheels: [Node; 2],
    dust: Node,
    pub controls: Controls,
    /// Whether it brakes to a stop, whatever the controls say.
    pub parked: bool,
    #[property(hidden)]
    motors: Vec<Joint>,
    /// Where each wheel hangs from the chassis at rest.
    #[property(hidden)]
    mounts: Vec<Vec2>,
    /// How many things the wheels touch.
    #[property(hidden)]
    contacts: u32,
    #[property(hidden)]
    seconds_flipped: f32,
}

/// Whether a node is a rover's chassis or one of its wheels.
pub fn is_part(cx: &Cx, node: Node) -> bool {
    node.parent(cx).is_ok_and(|parent| parent.try_component::<Rover>(cx).is_some())
}

impl Rover {
    pub fn body(&self, cx: &Cx) -> Result<Body> {
        self.chassis.component::<Body>(cx)
    }

    /// Degrees clockwise from level, within ±180.
    pub fn tilt(&self, cx: &Cx) -> Result<f32> {
        Ok((self.chassis.rotation(cx)? + 180.0).rem_euclid(360.0) - 180.0)
    }

    fn drive(&self, cx: &Cx) -> Result {
        let Controls { throttle, lean } =
            if self.parked { Controls::default() } else { self.controls };
        let torque = if throttle == 0.0 && !self.parked { COAST_TORQUE } else { DRIVE_TORQUE };
        for motor in &self.motors {
            motor.set_speed(cx, throttle * TOP_SPIN)?;
            motor.set_max_torque(cx, torque)?;
        }
        self.body(cx)?.apply_torque(cx, lean * LEAN_TORQUE)
    }

    fn recover(&self, cx: &Cx) -> Result {
        let above = self.chassis.position(cx)? + RECOVERY_LIFT;
        let wheels = self.wheels.into_iter().zip(self.mounts.iter().copied());
        for (part, offset) in wheels.chain([(self.chassis, Vec2::ZERO)]) {
            part.set_position(cx, above + offset)?;
            part.set_rotation(cx, 0.0)?;
            let body = part.component::<Body>(cx)?;
            body.set_velocity(cx, Vec2::ZERO)?;
            body.set_angular_velocity(cx, 0.0)?;
        }
        cx.node().run(cx, blink(0.6, 4))?;
        Ok(())
    }
}

impl Component for Rover {
    const TYPE: &'static str = "rover";

    fn start(&mut self, cx: &Cx) -> Result {
        self.motors.clear();
        self.mounts.clear();
        for wheel in self.wheels {
            self.mounts.push(wheel.position(cx)? - self.chassis.position(cx)?);
            for joint in wheel.components::<Joint>(cx)? {
                if joint.kind(cx)? == JointKind::Motor {
                    self.motors.push(joint);
                }
            }
        }
        Ok(())
    }

    fn fixed_update(&mut self, cx: &Cx) -> Result {
        let speed = self.body(cx)?.velocity(cx)?.length();
        let flipped = self.tilt(cx)?.abs() > FLIPPED_TILT && speed < FLIPPED_SPEED;
        self.seconds_flipped = if flipped { self.seconds_flipped + cx.dt() } else { 0.0 };
        if self.seconds_flipped > SECONDS_TO_RECOVER {
            self.recover(cx)?;
        }
        let dust = if self.contacts == 0 { 0.0 } else { (speed * DUST_PER_UNIT).floor() };
        self.dust.component::<Particles>(cx)?.set_rate(cx, dust)?;
        self.drive(cx)
    }

    fn on_event(&mut self, _: &Cx, event: &Event<'_>) -> Result {
        if self.wheels.contains(&event.node()) {
            if event.get::<ContactBegan>().is_some() {
                self.contacts += 1;
            } else if event.get::<ContactEnded>().is_some() {
                self.contacts = self.contacts.saturating_sub(1);
            }
        }
        Ok(())
    }
}
