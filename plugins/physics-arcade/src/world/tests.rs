//! What this backend promises beyond the physics plugin's suite, tried on many random worlds.

use copra::prelude::{Vec2, vec2};
use copra::standard::physics::BodyKind;
use copra::standard::physics::backend::{
    BodySpec, Change, Geometry, Motion, Piece, PieceContact, PieceHit,
};
use proptest::collection::vec;
use proptest::prelude::*;

use super::World;
use crate::bounds::Bounds;

/// A world in which each body has one piece, of the same id.
struct Rig {
    world: World,
    count: u32,
    dt: f32,
    gravity: Vec2,
    /// The settings of the pieces to come.
    material: Piece,
    motions: Vec<Motion>,
    touches: Vec<PieceContact>,
}

impl Rig {
    fn new() -> Self {
        Self {
            world: World::new(100.0),
            count: 0,
            dt: 1.0 / 60.0,
            gravity: vec2(0.0, -980.0),
            material: Piece { friction: 0.6, layers: 1, mask: 1, ..Piece::default() },
            motions: Vec::new(),
            touches: Vec::new(),
        }
    }

    fn apply(&mut self, change: Change) {
        self.world.apply(&change).unwrap();
    }

    fn add(&mut self, body: BodySpec, geometry: Geometry, position: Vec2, angle: f32) -> u32 {
        let id = self.count;
        self.count += 1;
        self.apply(Change::AddBody { id, position, angle, body });
        let piece = Piece { body: id, geometry, ..self.material.clone() };
        self.apply(Change::AddPiece { id, piece });
        id
    }

    fn wall(&mut self, geometry: Geometry, position: Vec2, angle: f32) -> u32 {
        self.add(BodySpec { kind: BodyKind::Static, ..weighing(1.0) }, geometry, position, angle)
    }

    /// A floor whose top is at 0.
    fn floor(&mut self) -> u32 {
        self.wall(block(4000.0, 50.0), vec2(0.0, -50.0), 0.0)
    }

    fn throw(&mut self, id: u32, velocity: Vec2) {
        self.apply(Change::SetVelocity { id, velocity, spin: 0.0 });
    }

    fn run(&mut self, steps: u32) {
        for _ in 0..steps {
            self.motions.clear();
            self.touches.clear();
            self.world.step(self.dt, self.gravity, &mut self.motions, &mut self.touches);
        }
    }

    fn state(&self, id: u32) -> Motion {
        self.world.bodies[id].motion(id)
    }
}

fn weighing(mass: f32) -> BodySpec {
    BodySpec { mass, inertia: 1.0, gravity_scale: 1.0, ..BodySpec::default() }
}

fn block(half_width: f32, half_height: f32) -> Geometry {
    Geometry::Box { center: Vec2::ZERO, half_size: vec2(half_width, half_height) }
}

fn line(from: Vec2, to: Vec2) -> Geometry {
    Geometry::Segment { from, to, before: None, after: None }
}

/// A box, a disc, a diamond or a capsule, whose lowest point is `size` below its origin.
fn solid(kind: u32, size: f32) -> Geometry {
    let (right, up) = (Vec2::X * size, Vec2::Y * size);
    match kind % 4 {
        0 => block(size, size),
        1 => Geometry::Circle { center: Vec2::ZERO, radius: size },
        2 => Geometry::Polygon { points: vec![right, up, -right, -up] },
        _ => Geometry::Capsule { from: -up / 2.0, to: up / 2.0, radius: size / 2.0 },
    }
}

fn any_point(most: f32) -> impl Strategy<Value = Vec2> {
    (-most..most, -most..most).prop_map(Vec2::from)
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn nothing_gets_out_of_a_pen_of_lines(
        shots in vec((0..4u32, 0.5..12f32, 0.01..1000f32, any_point(60_000.0)), 1..8),
        sides in 3..8u8,
        restitution in 0.0..1f32,
    ) {
        let mut rig = Rig::new();
        rig.material.restitution = restitution;
        let corner = |i| Vec2::from_angle(f32::from(i % sides) * 360f32.to_radians() / f32::from(sides)) * 200.0;
        for i in 0..sides {
            rig.wall(line(corner(i), corner(i + 1)), Vec2::ZERO, 0.0);
        }
        for (i, (kind, size, mass, velocity)) in (0..8u8).zip(shots) {
            let id = rig.add(weighing(mass), solid(kind, size), vec2(f32::from(i) * 15.0 - 60.0, 0.0), 0.0);
            rig.throw(id, velocity);
        }
        for _ in 0..90 {
            rig.run(1);
            for (Motion { position, .. }, i) in rig.motions.iter().flat_map(|it| (0..sides).map(move |i| (it, i))) {
                prop_assert!((corner(i + 1) - corner(i)).perp_dot(position - corner(i)) > 0.0);
            }
        }
    }

    #[test]
    fn nothing_snags_on_a_row_of_separate_tiles(
        (kind, size) in (0..4u32, 3.0..20f32),
        (speed, height) in (-600.0..600f32, prop_oneof![Just(0.0), 0.0..60f32]),
        slope in prop_oneof![Just(0.0), -3.0..3f32],
        (rate, of_lines) in (30.0..240f32, any::<bool>()),
    ) {
        let (mut rig, along) = (Rig::new(), Vec2::from_angle(slope));
        (rig.dt, rig.gravity, rig.material.friction) = (1.0 / rate, -980.0 * along.perp(), 0.0);
        let top = line(vec2(-8.0, 8.0), vec2(8.0, 8.0));
        for i in -45..45i8 {
            let tile = if of_lines { top.clone() } else { block(8.0, 8.0) };
            rig.wall(tile, along.rotate(vec2(f32::from(i) * 16.0, -8.0)), slope);
        }
        let puck = rig.add(weighing(1.0), solid(kind, size), along.perp() * (size + height), slope);
        rig.throw(puck, along * speed);
        rig.run(rate as u32);
        let Motion { position, velocity, .. } = rig.state(puck);
        prop_assert!((velocity.dot(along) - speed).abs() < 1.0, "{velocity}");
        prop_assert!((position.dot(along.perp()) - size).abs() < 0.11, "{position}");
    }

    #[test]
    fn a_body_that_is_pressed_to_a_wall_of_tiles_falls_freely(
        (kind, size) in (0..4u32, 3.0..20f32),
        (push, fall) in (1.0..900f32, -300.0..300f32),
    ) {
        let mut rig = Rig::new();
        rig.material.friction = 0.0;
        for i in -55..10i8 {
            rig.wall(block(8.0, 8.0), vec2(30.0, f32::from(i) * 16.0), 0.0);
        }
        let climber = rig.add(weighing(1.0), solid(kind, size), Vec2::ZERO, 0.0);
        rig.throw(climber, vec2(0.0, fall));
        for _ in 0..60 {
            rig.throw(climber, rig.state(climber).velocity.with_x(push));
            rig.run(1);
        }
        let velocity = rig.state(climber).velocity;
        prop_assert!((velocity.y - (fall - 980.0)).abs() < 1.0, "{velocity}");
    }

    #[test]
    fn one_way_tiles_let_anything_up_and_nothing_down(
        (kind, size) in (0..4u32, 1.0..20f32),
        (across, up) in (-80.0..80f32, 500.0..1500f32),
    ) {
        let mut rig = Rig::new();
        let jumper = rig.add(weighing(1.0), solid(kind, size), vec2(0.0, -60.0), 0.0);
        rig.material.one_way = Some(Vec2::Y);
        for i in -25..25i8 {
            rig.wall(block(8.0, 2.0), vec2(f32::from(i) * 16.0, -2.0), 0.0);
        }
        rig.throw(jumper, vec2(across, up));
        rig.run(30);
        prop_assert!(rig.state(jumper).velocity.distance(vec2(across, up - 490.0)) < 0.1);
        rig.run(170);
        prop_assert!((rig.state(jumper).position.y - size).abs() < 0.11);
    }

    #[test]
    fn rays_and_areas_find_what_brute_force_finds_as_bodies_move(
        things in vec((0..4u32, 2.0..40f32, any_point(200.0), 0.0..7f32, any::<bool>()), 1..40),
        lines in vec((any_point(300.0), any_point(300.0)), 6),
    ) {
        let mut rig = Rig::new();
        for (kind, size, position, angle, fixed) in things {
            let body = BodySpec { kind: if fixed { BodyKind::Static } else { BodyKind::Dynamic }, ..weighing(1.0) };
            rig.add(body, solid(kind, size), position, angle);
        }
        for (from, to) in lines {
            rig.run(3);
            let kind = if from.y > 0.0 { BodyKind::Static } else { BodyKind::Dynamic };
            rig.apply(Change::SetBody { id: rig.count - 1, body: BodySpec { kind, ..weighing(1.0) } });
            rig.apply(Change::Place { id: 0, position: to, angle: from.x });
            let (mut hits, mut near, area) = (Vec::new(), Vec::new(), Bounds::at(from).union(Bounds::at(to)));
            rig.world.cast_ray(from, to, &mut hits);
            hits.sort_by_key(|hit| hit.piece);
            let wanted: Vec<PieceHit> = (0..rig.count).filter_map(|id| rig.world.hit(id, from, to)).collect();
            prop_assert_eq!(hits, wanted);
            rig.world.pieces_near(area, &mut near);
            for (id, piece) in rig.world.pieces.iter() {
                let inside = piece.hull.bounds.shifted(rig.state(id).position).overlaps(area);
                prop_assert!(!inside || near.contains(&id));
            }
        }
    }
}

#[test]
fn a_dropped_stack_comes_to_a_dead_stop_under_a_heavy_top() {
    for top_mass in [1.0, 20.0] {
        let mut rig = Rig::new();
        rig.floor();
        for i in 0..10u8 {
            let body = weighing(if i == 9 { top_mass } else { 1.0 });
            rig.add(
                body,
                block(20.0, 20.0),
                vec2(f32::from(i % 3), 25.0 + 45.0 * f32::from(i)),
                0.0,
            );
        }
        rig.run(300);
        for _ in 0..60 {
            rig.run(1);
            assert_eq!((rig.motions.len(), rig.touches.len()), (10, 0));
            for (i, motion) in (0..10u8).zip(&rig.motions) {
                let place = vec2(f32::from(i % 3), 20.0 + 40.0 * f32::from(i));
                assert!(motion.position.distance(place) < 0.5, "{top_mass}: {motion:?}");
                assert!(motion.velocity.length() < 0.05, "{top_mass}: {motion:?}");
            }
        }
    }
}

/// A hundred mixed shapes above a bin.
fn pile(can_sleep: bool) -> Rig {
    let mut rig = Rig::new();
    rig.floor();
    for x in [-150.0, 150.0] {
        rig.wall(block(10.0, 900.0), vec2(x, 0.0), 0.0);
    }
    for i in 0..100u8 {
        let at = vec2(
            f32::from(i % 10) * 25.0 + f32::from(i % 7) - 115.0,
            f32::from(i / 10) * 25.0 + 20.0,
        );
        rig.add(BodySpec { can_sleep, ..weighing(1.0) }, solid((i / 3).into(), 9.0), at, 0.0);
    }
    rig
}

#[test]
fn a_pile_sleeps_and_wakes_whole_when_its_floor_goes() {
    let mut rig = pile(true);
    rig.run(400);
    assert_eq!(rig.motions, []);
    assert!(rig.world.contacts.iter().all(|contact| contact.gap.distance > -0.5));
    rig.apply(Change::RemovePiece { id: 0 });
    rig.run(1);
    assert_eq!(rig.motions.len(), 100);
}

#[test]
fn a_steady_step_does_not_allocate() {
    let (mut rig, mut hits) = (pile(false), Vec::with_capacity(200));
    let mut play = |steps| {
        for _ in 0..steps {
            rig.throw(102, vec2(50.0, 300.0) - rig.state(102).position);
            rig.run(1);
            hits.clear();
            rig.world.cast_ray(vec2(-200.0, 10.0), vec2(200.0, 90.0), &mut hits);
        }
    };
    assert!(allocation_counter::measure(|| play(120)).count_total > 0);
    assert_eq!(allocation_counter::measure(|| play(60)).count_total, 0);
}

#[test]
fn a_sleeper_takes_the_momentum_of_what_strikes_it() {
    let mut rig = Rig::new();
    (rig.gravity, rig.material.restitution) = (Vec2::ZERO, 1.0);
    let [cue, sleeper] =
        [0.0, 500.0].map(|x| rig.add(weighing(1.0), solid(1, 5.0), vec2(x, 0.0), 0.0));
    rig.apply(Change::Sleep { id: sleeper });
    rig.throw(cue, vec2(9000.0, 0.0));
    rig.run(10);
    assert!(rig.state(cue).velocity.length() < 1.0);
    assert!(rig.state(sleeper).velocity.distance(vec2(9000.0, 0.0)) < 1.0);
}

#[test]
fn a_ball_comes_to_rest_between_two_corners_at_any_rate() {
    for rate in [30, 60, 240, 1000] {
        let mut rig = Rig::new();
        (rig.dt, rig.material.friction) = (1.0 / rate as f32, 0.0);
        for x in [-16.0, 16.0] {
            rig.wall(block(10.0, 10.0), vec2(x, -10.0), 0.0);
        }
        let ball = rig.add(
            BodySpec { can_sleep: true, ..weighing(1.0) },
            solid(1, 10.0),
            vec2(2.0, 30.0),
            0.0,
        );
        rig.run(3 * rate);
        let motion = rig.state(ball);
        assert!(
            motion.asleep && motion.position.distance(vec2(0.0, 8.0)) < 0.1,
            "{rate}: {motion:?}"
        );
    }
}

#[test]
fn a_perfect_ball_keeps_its_height() {
    let mut rig = Rig::new();
    rig.material.restitution = 1.0;
    rig.floor();
    let ball = rig.add(weighing(1.0), solid(1, 10.0), vec2(0.0, 210.0), 0.0);
    rig.run(3000);
    let heights = (0..100).map(|_| {
        rig.run(1);
        rig.state(ball).position.y
    });
    let top = heights.fold(0.0, f32::max);
    assert!((top - 210.0).abs() < 2.0, "{top}");
}

#[test]
fn a_sensor_notices_what_crosses_it_within_one_step() {
    let mut rig = Rig::new();
    let shot = rig.add(weighing(1.0), solid(1, 1.0), Vec2::ZERO, 0.0);
    rig.material.sensor = true;
    rig.wall(block(1.0, 50.0), vec2(100.0, 0.0), 0.0);
    rig.throw(shot, vec2(30_000.0, 0.0));
    for began in [true, false] {
        rig.run(1);
        assert!(matches!(rig.touches[..], [touch] if touch.began == began));
    }
}

#[test]
fn a_ram_cannot_squeeze_a_crate_through_a_wall() {
    let mut rig = Rig::new();
    rig.floor();
    rig.wall(line(Vec2::ZERO, vec2(0.0, 200.0)), vec2(60.0, 0.0), 0.0);
    let squeezed = rig.add(weighing(1.0), block(10.0, 10.0), vec2(30.0, 10.0), 0.0);
    let driven = BodySpec { kind: BodyKind::Kinematic, ..weighing(1.0) };
    let ram = rig.add(driven, block(20.0, 40.0), vec2(-10.0, 40.0), 0.0);
    rig.throw(ram, vec2(60.0, 0.0));
    for _ in 0..180 {
        rig.run(1);
        let Vec2 { x, y } = rig.state(squeezed).position;
        assert!(x < 50.5 && y > 9.5, "{x}, {y}");
    }
}

#[test]
fn absurd_masses_speeds_and_forces_leave_every_number_finite() {
    let mut rig = Rig::new();
    rig.floor();
    for (kind, mass) in (0..).zip([1e-38, 1e-9, 1.0, 1e20, 3e38]) {
        let id = rig.add(weighing(mass), solid(kind, 10.0), vec2(0.0, 10.0), 0.0);
        rig.throw(id, vec2(1e9, -1e9));
        rig.apply(Change::Push { id, force: Vec2::splat(-3e38), torque: 0.0 });
    }
    for _ in 0..100 {
        rig.run(1);
        assert!(rig.motions.iter().all(|it| it.position.is_finite() && it.velocity.is_finite()));
        assert!(rig.touches.iter().all(|it| it.point.is_finite() && it.impulse.is_finite()));
    }
}
