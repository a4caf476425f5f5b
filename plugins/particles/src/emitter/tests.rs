use super::*;
use crate::swarm::Look;

/// So many particles at once, and no more.
fn burst(count: u32) -> Settings {
    Settings {
        burst: count,
        max_particles: count,
        duration: 0.0,
        lifespan: 4.0,
        ..Settings::default()
    }
}

fn quads(emitter: &Emitter, settings: &Settings) -> Vec<Quad> {
    let unit = Quad::new(Rect::from_center(Vec2::ZERO, Vec2::ONE));
    let stamped = |copra::draw::Stamp { position, turn, color }| Quad {
        origin: position + turn.rotate(unit.origin),
        across: turn.rotate(unit.across),
        down: turn.rotate(unit.down),
        ..unit.color(color)
    };
    let (look, mut quads) = (Look { from_home: Affine2::IDENTITY, opaque: false }, Vec::new());
    emitter.swarm.each_batch(settings.mode, &look, |batch| quads.extend(batch.iter().map(stamped)));
    quads
}

fn run(settings: &Settings, seconds: f32, steps: u32) -> Vec<Quad> {
    let (mut emitter, mut emitting) = (Emitter::new(7), true);
    for _ in 0..steps {
        emitter.step(settings, &mut emitting, seconds / steps as f32, Affine2::IDENTITY);
    }
    quads(&emitter, settings)
}

fn center(quad: &Quad) -> Vec2 {
    quad.origin + (quad.across + quad.down) / 2.0
}

fn degrees(vector: Vec2) -> f32 {
    vector.to_angle().to_degrees()
}

#[track_caller]
fn assert_close(got: Vec2, wanted: Vec2, tolerance: f32) {
    assert!(got.distance(wanted) <= tolerance, "got {got}, wanted {wanted}");
}

#[test]
fn a_thrown_particle_follows_its_parabola_at_any_frame_rate() {
    let settings = Settings { angle: 60.0, speed: 200.0, gravity: vec2(10.0, -98.0), ..burst(1) };
    let wanted = Vec2::from_angle(60f32.to_radians()) * 200.0 * 3.0 + settings.gravity * 4.5;
    for steps in [1, 7, 180, 720] {
        assert_close(center(&run(&settings, 3.0, steps)[0]), wanted, 0.02);
    }
}

#[test]
fn radial_acceleration_acts_along_the_line_from_the_emitter() {
    let settings = Settings { angle: 135.0, speed: 50.0, radial_acceleration: 30.0, ..burst(1) };
    let wanted = Vec2::from_angle(135f32.to_radians()) * (50.0 * 2.0 + 15.0 * 4.0);
    assert_close(center(&run(&settings, 2.0, 120)[0]), wanted, 0.01);
}

#[test]
fn tangential_acceleration_gives_the_spiral_that_solves_its_equations() {
    // z = c t^(2 + ik) has the acceleration c (2 - k² + 3ik) along z / |z|.
    let (c, k) = (20.0, 1.0);
    let path = |t: f32| Vec2::from_angle(k * t.ln()) * c * t * t;
    let motion = Motion::Thrown {
        velocity: vec2(2.0, k) * c,
        radial: c * (2.0 - k * k),
        tangential: 3.0 * c * k,
    };
    let (settings, mut emitter) = (burst(1), Emitter::new(0));
    let born = Particle {
        position: path(1.0),
        motion,
        ..Dice::default().particle(&settings, Affine2::IDENTITY)
    };
    emitter.swarm.add(&born, 0.0, Vec2::ZERO);
    (0..120).for_each(|_| emitter.step(&settings, &mut false, 1.0 / 60.0, Affine2::IDENTITY));
    assert_close(center(&quads(&emitter, &settings)[0]), path(3.0), 0.05);
}

#[test]
fn a_circling_particle_follows_its_spiral() {
    let mut settings = Settings {
        mode: ParticleMode::Radius,
        angle: 30.0,
        orbit_speed: -200.0,
        start_radius: 100.0,
        end_radius: 20.0,
        ..burst(1)
    };
    let along = Vec2::from_angle((30.0f32 - 200.0 * 3.0).to_radians());
    assert_close(center(&run(&settings, 3.0, 180)[0]), along * 40.0, 0.01);
    settings.end_radius = UNCHANGED;
    assert_close(center(&run(&settings, 3.0, 180)[0]), along * 100.0, 0.02);
}

#[test]
fn size_rotation_and_colour_change_steadily() {
    let settings = Settings {
        start_size: 10.0,
        end_size: 50.0,
        end_rotation: 120.0,
        start_color: Color::rgba(200, 0, 40, 255),
        end_color: Color::rgba(0, 100, 40, 55),
        ..burst(1)
    };
    let quad = run(&settings, 1.0, 64)[0];
    assert_close(quad.across, Vec2::from_angle(-30f32.to_radians()) * 20.0, 0.001);
    assert_close(quad.down, -quad.across.perp(), 0.001);
    assert_eq!(quad.color, Color::rgba(150, 25, 40, 205));
}

#[test]
fn a_particle_can_face_the_way_that_it_goes() {
    for speed in [100.0, -100.0] {
        let settings = Settings { face_direction: true, angle_variance: 180.0, speed, ..burst(50) };
        for quad in run(&settings, 1.0, 4) {
            assert_close(quad.across.normalize(), center(&quad).normalize(), 0.001);
        }
    }
}

#[test]
fn every_variance_spreads_evenly_over_its_range() {
    type Case = (fn(&mut Settings), fn(&Quad) -> f32, [f32; 2]);
    fn circling(settings: &mut Settings) -> &mut Settings {
        (settings.mode, settings.end_radius) = (ParticleMode::Radius, 100.0);
        settings
    }
    // Each is seen after 2 of 4 seconds, going up at 100.
    let cases: [Case; 15] = [
        (|s| s.position_variance.x = 30.0, |q| center(q).x, [-30.0, 30.0]),
        (|s| s.position_variance.y = 30.0, |q| center(q).y, [170.0, 230.0]),
        (|s| s.angle_variance = 20.0, |q| degrees(center(q)), [70.0, 110.0]),
        (|s| s.speed_variance = 25.0, |q| center(q).y, [150.0, 250.0]),
        (|s| s.radial_acceleration_variance = 10.0, |q| center(q).y, [180.0, 220.0]),
        (|s| s.tangential_acceleration_variance = 1.0, |q| center(q).x, [-2.0, 2.0]),
        (|s| circling(s).start_radius_variance = 40.0, |q| center(q).y, [80.0, 120.0]),
        (|s| circling(s).end_radius_variance = 60.0, |q| center(q).y, [70.0, 130.0]),
        (|s| circling(s).orbit_speed_variance = 10.0, |q| degrees(center(q)), [70.0, 110.0]),
        (|s| s.start_size_variance = 6.0, |q| q.across.x, [10.0, 22.0]),
        (|s| (s.end_size, s.end_size_variance) = (16.0, 8.0), |q| q.across.x, [12.0, 20.0]),
        (|s| s.start_rotation_variance = 40.0, |q| degrees(q.across), [-20.0, 20.0]),
        (|s| s.end_rotation_variance = 60.0, |q| degrees(q.across), [-30.0, 30.0]),
        (|s| s.start_color_variance[0] = 120.0, |q| q.color.r.into(), [68.0, 188.0]),
        (|s| s.end_color_variance[3] = 120.0, |q| q.color.a.into(), [68.0, 188.0]),
    ];
    let grey = Color::from([128; 4]);
    for (index, (vary, measure, [least, most])) in cases.into_iter().enumerate() {
        let mut settings = Settings { start_color: grey, end_color: grey, ..burst(1000) };
        vary(&mut settings);
        let mut seen: Vec<f32> = run(&settings, 2.0, 8).iter().map(measure).collect();
        seen.sort_by(f32::total_cmp);
        for (rank, slack) in [(0, 0.015), (250, 0.05), (500, 0.05), (750, 0.05), (999, 0.015)] {
            let fraction = (seen[rank] - least) / (most - least);
            assert!((fraction - rank as f32 / 999.0).abs() < slack, "case {index}: {}", seen[rank]);
        }
    }
}

#[test]
fn lifespans_vary_and_survivors_keep_their_own_state() {
    let settings = Settings {
        lifespan_variance: 2.0,
        angle_variance: 180.0,
        face_direction: true,
        ..burst(1000)
    };
    let [early, half, late] = [1.9, 4.0, 6.1].map(|seconds| run(&settings, seconds, 20));
    assert_eq!([early.len(), late.len()], [1000, 0]);
    assert!((450..550).contains(&half.len()), "{}", half.len());
    half.iter().for_each(|quad| assert_close(center(quad), quad.across * 25.0, 0.05));
}

#[test]
fn births_are_evenly_spaced_whatever_the_frame_rate() {
    let settings = Settings { rate: Some(10.0), lifespan: 9.0, ..Settings::default() };
    for steps in [1, 3, 200] {
        let heights: Vec<_> =
            run(&settings, 1.05, steps).iter().map(|q| center(q).y.round()).collect();
        assert_eq!(heights, [95.0, 85.0, 75.0, 65.0, 55.0, 45.0, 35.0, 25.0, 15.0, 5.0]);
    }
}

#[test]
fn emission_ends_within_a_step_and_keeps_to_the_limit() {
    let settings = Settings { rate: Some(100.0), duration: 0.255, ..Settings::default() };
    assert_eq!(run(&settings, 0.9, 2).len(), 25);
    let flood = Settings { rate: Some(1e9), burst: u32::MAX, ..Settings::default() };
    assert_eq!(run(&flood, 0.5, 2).len(), 100);
}

#[test]
fn with_no_lifespan_but_its_variance_the_system_fills_at_once() {
    let settings =
        Settings { lifespan: 0.0, lifespan_variance: 2.0, duration: 0.01, ..burst(1000) };
    let alive = run(&Settings { burst: 0, ..settings }, 1.0 / 60.0, 1).len();
    assert!((450..550).contains(&alive), "{alive}");
}

#[test]
fn a_warm_up_is_like_having_run() {
    let settings = Settings { rate: Some(10.0), lifespan: 9.0, ..Settings::default() };
    let (warmed, ran) =
        (run(&Settings { warm_up: 2.05, ..settings }, 0.0, 1), run(&settings, 2.05, 9));
    assert_eq!([warmed.len(), ran.len()], [20, 20]);
    warmed.iter().zip(&ran).for_each(|(a, b)| assert_close(center(a), center(b), 0.01));
}

#[test]
fn a_moving_emitter_leaves_an_even_trail_but_a_jump_leaves_none() {
    let settings = Settings { rate: Some(4.0), speed: 0.0, lifespan: 9.0, ..Settings::default() };
    let mut emitter = Emitter::new(0);
    for (dt, x) in [(0.0, 0.0), (1.0, 100.0), (0.5, 900.0)] {
        emitter.step(&settings, &mut true, dt, Affine2::from_translation(vec2(x, 0.0)));
    }
    let places: Vec<_> = quads(&emitter, &settings).iter().map(|quad| center(quad).x).collect();
    assert_eq!(places, [25.0, 50.0, 75.0, 100.0, 900.0, 900.0]);
}

#[test]
fn a_long_warm_up_bears_only_the_last_lifespan_and_is_still_like_having_run() {
    let plain = Settings { rate: Some(10.0), lifespan: 2.0, burst: 5, ..Settings::default() };
    for (duration, alive) in [(-1.0, 20), (49.52, 15), (10.0, 0)] {
        let settings = Settings { duration, ..plain };
        let heights = |quads: Vec<Quad>| {
            let mut heights: Vec<_> = quads.iter().map(|q| center(q).y.round() as i32).collect();
            heights.sort();
            heights
        };
        let warmed = heights(run(&Settings { warm_up: 50.05, ..settings }, 0.0, 1));
        assert_eq!(warmed.len(), alive);
        assert_eq!(warmed, heights(run(&settings, 50.05, 1001)));
    }

    // Each birth takes one random number, so the stream tells how many there were.
    let (mut emitter, mut births) = (Emitter::new(7), copra::Random::new(7));
    let settings = Settings { warm_up: 50.05, angle_variance: 1.0, ..plain };
    emitter.step(&settings, &mut true, 0.0, Affine2::IDENTITY);
    (0..20).for_each(|_| _ = births.bits());
    assert_eq!(emitter.random.0, births);
}

#[test]
fn a_turning_emitter_spreads_its_particles_evenly_and_each_keeps_its_way() {
    let settings = Settings { rate: Some(4.0), angle: 0.0, lifespan: 9.0, ..Settings::default() };
    let (mut emitter, mut angles) = (Emitter::new(0), Vec::new());
    for (dt, turn) in [(0.0, 0.0f32), (1.0, 40.0), (0.2, 170.0)] {
        emitter.step(&settings, &mut true, dt, Affine2::from_angle(turn.to_radians()));
    }
    let look = Look { from_home: Affine2::IDENTITY, opaque: false };
    emitter.swarm.each_placed(settings.mode, &look, |batch| {
        angles.extend(batch.iter().map(|it| degrees(it.transform.translation).round()));
    });
    assert_eq!(angles, [10.0, 20.0, 30.0, 40.0]);
}
