//! Drawing colliders and joints over the scene.

use std::collections::BTreeMap;

use copra::prelude::*;
use copra::standard::physics::BodyKind;
use copra::standard::physics::backend::{Constraint, Geometry};

use crate::geometry::convex::Convex;
use crate::geometry::{Pose, edges, forms};
use crate::simulation::Simulation;
use crate::world::{Drive, World};

const STATIC: Color = Color::rgb(80, 220, 100);
const KINEMATIC: Color = Color::rgb(90, 160, 255);
const DYNAMIC: Color = Color::rgb(255, 90, 140);
const ASLEEP: Color = Color::rgb(150, 150, 150);
const SENSOR: Color = Color::rgb(255, 220, 60);
const JOINT: Color = Color::rgb(80, 240, 240);
const LINE_PIXELS: f32 = 2.0;

/// An overlay for each node that has bodies as children, so that any camera over them applies.
#[derive(Default)]
pub struct Overlays {
    by_parent: BTreeMap<Node, Handle<Overlay>>,
    parents: Vec<Node>,
}

impl Overlays {
    pub fn refresh(&mut self, cx: &Cx) -> Result {
        self.by_parent.retain(|_, overlay| overlay.exists(cx));
        for (_, world) in Simulation::of(cx).borrow().worlds.iter() {
            let parents = world.bodies.iter().map(|(_, body)| body.parent);
            self.parents.extend(parents.filter(|parent| !self.by_parent.contains_key(parent)));
        }
        for parent in self.parents.drain(..).filter(|parent| parent.exists(cx)) {
            if self.by_parent.contains_key(&parent) {
                continue;
            }
            // The `#` keeps it out of saved scenes.
            let overlay = parent.spawn(cx).name("#physics_debug").add(Overlay::default())?;
            overlay.set_global_z(cx, 1e9)?;
            self.by_parent.insert(parent, overlay);
        }
        self.by_parent.values().try_for_each(|overlay| overlay.redraw(cx))
    }
}

/// Draws the colliders and joints of its node's siblings. `physics.debug` adds it where needed.
#[derive(Default, Properties)]
pub struct Overlay {
    #[property(skip)]
    shape: Convex,
}

struct Pen<'a> {
    canvas: &'a mut Canvas,
    to_scene: Affine2,
    width: f32,
    color: Color,
}

impl Pen<'_> {
    fn line(&mut self, ends: [Vec2; 2]) {
        let [from, to] = ends.map(|end| self.to_scene.transform_point2(end));
        let along = (to - from).normalize_or(Vec2::X) * self.width;
        let (origin, across) = (from - (along + along.perp()) / 2.0, to - from + along);
        let plain = Quad::new(Rect::default()).color(self.color);
        self.canvas.quad(Quad { origin, across, down: along.perp(), ..plain });
    }

    fn outline(&mut self, mut points: impl Iterator<Item = Vec2>) {
        let Some(first) = points.next() else { return };
        points.chain([first]).fold(first, |from, to| {
            self.line([from, to]);
            to
        });
    }

    fn shape(&mut self, shape: &mut Convex, geometry: &Geometry, pose: Pose) {
        let Convex { points, radius } = shape.set(geometry, pose.transform());
        match points[..] {
            [center] => {
                self.outline(forms::circle_outline(center, *radius));
                self.line([center, center + pose.rotate(Vec2::X) * *radius]);
            }
            [from, to] if *radius > 0.0 => self.outline(forms::capsule_outline(from, to, *radius)),
            [from, to] => self.line([from, to]),
            _ => edges(points).for_each(|edge| self.line(edge)),
        }
    }
}

impl Overlay {
    fn draw_world(&mut self, world: &World, parent: Node, pen: &mut Pen<'_>) {
        for (_, placed) in world.pieces.iter() {
            let body = &world.bodies[placed.piece.body];
            pen.color = match (body.kind, &body.drive) {
                _ if body.parent != parent => continue,
                _ if placed.piece.sensor => SENSOR,
                (BodyKind::Dynamic, Drive::Body(def)) if def.borrow().sleeping => ASLEEP,
                (BodyKind::Dynamic, _) => DYNAMIC,
                (BodyKind::Kinematic, _) => KINEMATIC,
                _ => STATIC,
            };
            pen.shape(&mut self.shape, &placed.piece.geometry, body.shown());
        }
        pen.color = JOINT;
        for spec in world.joints.iter().map(|(_, joint)| &joint.spec) {
            if world.bodies[spec.bodies[1]].parent != parent {
                continue;
            }
            let place = |side: usize, point| {
                let pose = world.bodies.get(spec.bodies[side]).map(|body| body.shown());
                pose.unwrap_or_default().transform().transform_point2(point)
            };
            let ends = [0, 1].map(|side| place(side, spec.anchors[side]));
            match spec.constraint {
                Constraint::Groove { end } => pen.line([ends[0], place(0, end)]),
                Constraint::Motor { .. } => continue,
                _ => pen.line(ends),
            }
            pen.outline(forms::circle_outline(ends[1], pen.width * 2.0));
        }
    }
}

impl Component for Overlay {
    const TYPE: &'static str = "physics_debug";

    fn draw(&mut self, cx: &Cx, canvas: &mut Canvas) -> Result {
        let parent = cx.node().parent(cx)?;
        let width = LINE_PIXELS / cx.node().projection(cx)?.pixels_per_unit().max(1e-6);
        canvas.scene_space(true);
        for (_, world) in
            Simulation::of(cx).borrow().worlds.iter().filter(|(_, world)| world.root.is_shown(cx))
        {
            let to_scene = world.root.scene_transform(cx)?;
            self.draw_world(world, parent, &mut Pen { canvas, to_scene, width, color: STATIC });
        }
        Ok(())
    }
}
