//! Bodies, colliders, joints and characters, on a backend that the config chooses.
//!
//! `components` check their properties and tell the `simulation`, which keeps a `world` for
//! each scene in step with its nodes and with the backend.

mod check;
mod components;
mod config;
mod debug;
mod geometry;
mod service;
mod shared;
mod simulation;
mod slots;
mod solver;
mod world;

use copra::prelude::*;
use copra::standard::physics::backend::Backend;
use copra::standard::physics::{ContactEnded, JointBroke, Physics, SensorEnded};

use config::Config;
use simulation::Simulation;

#[derive(Default)]
struct PhysicsPlugin {
    overlays: debug::Overlays,
    probe: world::Probe,
}

impl Plugin for PhysicsPlugin {
    fn register(registry: &mut Registry) {
        registry.needs_restart();
        registry.config::<Config>().interface::<Physics, Self>().optional::<Backend>();
        components::register(registry);
        registry.component::<debug::Overlay>();
        registry
            .event::<ContactBegan>()
            .event::<ContactEnded>()
            .event::<SensorBegan>()
            .event::<SensorEnded>()
            .event::<JointBroke>();
    }

    fn start(&mut self, cx: &Cx) -> Result {
        let config: Config = cx.config()?;
        check::vector("gravity", config.gravity)?;
        check::within("units_per_meter", config.units_per_meter, 1e-3, 1e5)?;
        check::within("rate", config.rate, 1.0, 1000.0)?;
        // The default leaves the rate to whoever else has set it.
        if config.rate != Config::default().rate {
            cx.set_fixed_rate(config.rate).map_err(|error| error.in_key("rate"))?;
        }
        let simulation = Simulation::of(cx);
        let mut simulation = simulation.borrow_mut();
        simulation.config = config;
        // A game without physics runs without the default backend.
        if simulation.config.backend != solver::DEFAULT_BACKEND {
            simulation.solver(cx).map_err(|error| error.at_key("backend"))?;
        }
        Ok(())
    }

    fn poll_input(&mut self, cx: &Cx) -> Result {
        Simulation::of(cx).borrow_mut().begin_frame(cx)
    }

    fn fixed_update(&mut self, cx: &Cx) -> Result {
        let broken = Simulation::of(cx).borrow_mut().step(cx)?;
        broken.into_iter().try_for_each(|joint| joint.remove(cx))
    }

    fn update(&mut self, cx: &Cx) -> Result {
        Simulation::of(cx).borrow_mut().interpolate(cx)
    }

    fn late_update(&mut self, cx: &Cx) -> Result {
        Simulation::of(cx).borrow_mut().show_riders(cx)?;
        if Simulation::of(cx).borrow().config.debug { self.overlays.refresh(cx) } else { Ok(()) }
    }
}

copra::export_plugin!(PhysicsPlugin);
