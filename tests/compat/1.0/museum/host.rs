//! The host's own interfaces.

use copra::Policy;
use copra::draw::{Clip, CompiledShader, TextureOptions, View, ViewOptions};
use copra::glam::UVec2;
use copra::prelude::*;

use crate::guide::{Caption, Guide, PlinthDef};

pub fn nodes(cx: &Cx, room: Node) -> Result {
    let case = room.spawn(cx).name("case").at(10.0, 20.0).size(8.0, 4.0).scale(2.0).z(3).done()?;
    let coin = case.spawn(cx).name("coin").at(1.0, 1.0).color([9, 8, 7]).opacity(100.0).done()?;
    assert_eq!(
        (coin.scene_position(cx)?, coin.color(cx)?),
        (vec2(12.0, 22.0), Color::rgb(9, 8, 7))
    );
    assert_eq!((case.bounds(cx)?, case.z(cx)?), (Rect::new(10.0, 20.0, 16.0, 8.0), 3));
    assert_eq!(
        (cx.find("case/coin")?, coin.parent(cx)?, case.children(cx)?),
        (coin, case, vec![coin])
    );
    coin.set_property(cx, "position.x", 5.0)?;
    cx.set_rotations(&[case, coin], &[90.0, 45.0])?;
    let mut positions = [Vec2::ZERO; 2];
    cx.positions(&[case, coin], &mut positions)?;
    assert_eq!((positions[1], coin.property::<f32>(cx, "rotation")?), (vec2(5.0, 1.0), 45.0));
    coin.watch(cx, "opacity")?;
    coin.set_parent(cx, room)?;
    case.destroy(cx)?;
    assert!(coin.exists(cx) && !case.exists(cx) && !coin.is_shown(cx) && coin.is_running(cx));
    assert!(Node::NONE.position(cx).is_err());

    let changes = Value::record().with("overrides", Value::record().with("tag/opacity", 7));
    assert_eq!(
        room.instantiate_with(cx, "prefab.toml", &changes)?.find(cx, "tag")?.opacity(cx)?,
        7.0
    );
    assert_eq!(room.spawn_prefab(cx, "prefab.toml").at(1.0, 2.0).done()?.position(cx)?.y, 2.0);
    assert_eq!(cx.scene().pick(cx, [15.0, 15.0])?[0].name(cx)?, "plinth");
    Ok(())
}

pub fn actions(cx: &Cx, room: Node) -> Result {
    let (way, path) = (vec2(4.0, 2.0), [vec2(1.0, 1.0), vec2(2.0, 0.0), vec2(3.0, 1.0)]);
    let all = [
        move_by(0.1, way).ease(Easing::SineInOut).reverse(),
        rotate_by(0.1, 9.0).and(rotate_to(0.1, 9.0)).repeat(2).speed(2.0),
        scale_by(0.1, 2.0).then(scale_xy_by(0.1, way)).then(scale_xy_to(0.1, way)),
        spawn([
            skew_by(0.1, way),
            skew_to(0.1, way),
            jump_by(0.1, way, 1.0, 1),
            jump_to(0.1, way, 1.0, 1),
        ]),
        spawn([
            bezier_by(0.1, path),
            bezier_to(0.1, path),
            catmull_rom_by(0.1, path),
            catmull_rom_to(0.1, path),
        ]),
        spawn([cardinal_spline_by(0.1, path, 0.5), cardinal_spline_to(0.1, path, 0.5)]),
        spawn([
            fade_out(0.1),
            fade_in(0.1),
            tint_to(0.1, Color::BLACK),
            tint_by(0.1, [1.0; 3]),
            blink(0.1, 2),
        ]),
        sequence([
            hide(),
            show(),
            toggle_visibility(),
            place(way),
            set("z", 4),
            emit("passing"),
            delay(0.1),
        ]),
        spawn([
            move_to(0.1, [30.0, 40.0]),
            scale_to(0.1, 3.0),
            fade_to(0.1, 50.0),
            tween(0.1, "anchor.x", 1.0),
        ]),
        Action::new("lift").with("duration", 0.1).with("height", 5.0),
        remove_self().on(room.spawn(cx).name("doomed").done()?),
    ];
    let actor = room.spawn(cx).name("actor").run(sequence(all)).done()?;
    let spinning = actor.run(cx, rotate_by(1.0, 1.0).forever().tag("spin"))?;
    actor.pause_tagged(cx, "spin")?;
    assert_eq!((actor.action_count(cx)?, actor.tagged_count(cx, "spin")?), (2, 1));
    spinning.stop(cx);
    assert!(!spinning.is_running(cx));
    Ok(())
}

pub fn drawing(cx: &Cx, room: Node) -> Result {
    let texture = Texture::new(cx, UVec2::ONE, &[], TextureOptions::dynamic())?;
    texture.write(cx, UVec2::ZERO, UVec2::ONE, &[1, 2, 3, 255])?;
    let image = cx.insert_asset("dot", Image::new(texture, 1.0))?;
    let sprite = room.spawn(cx).add(Sprite::from_image("dot"))?;
    assert_eq!(sprite.size(cx)?, image.size());

    let source = "struct Uniforms { glow: vec2f }
        fn fragment(in: Fragment) -> vec4f {
            let unit = (in.local + in.scene + in.pixel) / texture_size() * time() * uniforms.glow;
            return sample(in.uv) * sample_noise(unit) * in.color;
        }";
    let shader = CompiledShader::new(cx, "glow.wgsl", source, &["noise"])?;
    shader.set_uniform(cx, "glow", &[1.0, 2.0])?;
    shader.set_texture(cx, "noise", &image.texture)?;
    assert_eq!(shader.uniforms(cx)?["glow"], [1.0, 2.0]);
    sprite.set_shader(cx, Some(&shader))?;

    let stage = room.spawn(cx).size(4.0, 4.0).done()?;
    stage.set_clip(cx, Some(Clip::default()))?;
    let _camera =
        View::new(cx, stage, &ViewOptions::camera(Affine2::from_scale(Vec2::splat(3.0))))?;
    assert_eq!(stage.spawn(cx).done()?.projection(cx)?.pixels_per_unit(), 3.0);
    Ok(())
}

pub fn the_run(cx: &Cx, _: Node) -> Result {
    assert_eq!(
        (cx.run_info().game, cx.screen().design_size),
        ("museum".into(), vec2(200.0, 100.0))
    );
    assert_eq!((cx.dt(), cx.time().fixed_delta), (1.0 / 60.0, 1.0 / 60.0));
    assert_eq!(cx.random_bits(), 0x99e1_1537_2b34_3195);
    assert_eq!(cx.from_outside("weather", || Ok(Some(7)))?, Some(7));
    assert_eq!((cx.read_text("large.caption")?.trim(), cx.input().direction()), ("40", Vec2::ZERO));
    assert_eq!((copra::Random::new(0).index(100), copra::Stepper::default().step(cx)), (88, None));
    cx.set_window("title", "Museum".to_owned())?;

    let (director, next) = (cx.director(), cx.new_scene()?);
    next.set_background(cx, Color::WHITE)?;
    next.set_design(cx, [64.0, 32.0], Policy::NoBorder)?;
    assert_eq!(
        (next.size(cx)?, director.depth(), director.is_paused()),
        (vec2(64.0, 32.0), 1, false)
    );
    director.clone().with(Transition::cross_fade(0.05)).push(next)?;
    director.pop()
}

pub fn other_plugins(cx: &Cx, room: Node) -> Result {
    let mut lengths = Vec::new();
    assert_eq!(cx.interface::<Guide>()?.explain(cx, "old vase", &mut lengths)?, "See: old vase");
    assert_eq!(lengths, [3, 4]);
    let large = cx.load::<Caption>("large.caption")?;
    assert_eq!((large.side, cx.load::<Caption>("large.caption#half_of_40")?.side), (40.0, 20.0));
    let plinth = room.spawn(cx).add(PlinthDef::default().caption("small.caption"))?;
    plinth.set_caption(cx, "large.caption")?;
    assert!(plinth.set_caption(cx, "missing.caption").is_err());
    assert_eq!((plinth.size(cx)?.x, &*plinth.caption(cx)?), (40.0, "large.caption"));
    plinth.set_enabled(cx, false)?;
    plinth.remove(cx)
}
