//! The standard plugins' handles and interfaces.

use copra::ComponentKind;
use copra::prelude::*;
use copra::standard::effects::*;
use copra::standard::flow::*;
use copra::standard::physics::*;
use copra::standard::ui::*;
use copra::standard::{audio, label, particles, shapes, sprite, storage, tilemap};

/// A handle sends only what differs from the defaults that it was compiled with, so those are as
/// much a promise as the names and the types.
fn same_properties<H: ComponentKind, D: Properties>(cx: &Cx) -> Result {
    let catalog = cx.catalog()?;
    let today = catalog.components.iter().find(|kind| kind.name == H::TYPE).context(H::TYPE)?;
    for then in D::fields() {
        let what = format!("{}.{}", H::TYPE, then.name);
        let now = today.fields.iter().find(|field| field.name == then.name).context(&what)?;
        assert!(now.schema.agrees_with(&then.schema), "{what} has another type");
        assert_eq!((&now.default, now.required), (&then.default, then.required), "{what}");
    }
    Ok(())
}

pub fn handles(cx: &Cx) -> Result {
    macro_rules! check {
        ($($handle:ty: $definition:ty,)*) => {$(same_properties::<$handle, $definition>(cx)?;)*};
    }
    check! {
        Sound: audio::SoundDef, Label: label::LabelDef, Particles: particles::ParticlesDef,
        Draw: shapes::DrawDef, Tilemap: tilemap::TilemapDef, Sprite: sprite::SpriteDef,
        ColorLayer: sprite::ColorLayerDef, GradientLayer: sprite::GradientLayerDef,
        Camera: CameraDef, Parallax: ParallaxDef, Grid: GridDef, Material: MaterialDef,
        Mask: MaskDef, Progress: ProgressDef, MotionStreak: MotionStreakDef,
        RenderTarget: RenderTargetDef, SceneLink: SceneLinkDef, LoadingScreen: LoadingScreenDef,
        Multiplex: MultiplexDef, Timeline: TimelineDef, Body: BodyDef, Character: CharacterDef,
        Collider: ColliderDef, TileCollider: TileColliderDef, Joint: JointDef, Button: ButtonDef,
        Toggle: ToggleDef, Slider: SliderDef, TextField: TextFieldDef, ScrollView: ScrollViewDef,
        Menu: MenuDef, Pin: PinDef, Modal: ModalDef,
    }
    Ok(())
}

/// Finding one compares all its methods.
pub fn interfaces(cx: &Cx) -> Result {
    cx.interface::<audio::AudioClient>()?;
    cx.interface::<storage::StorageClient>()?;
    cx.interface::<label::Text>()?;
    cx.interface::<tilemap::Tilemaps>()?;
    cx.interface::<TargetFiles>()?;
    cx.interface::<Physics>()?;
    ["rapier", "arcade"]
        .iter()
        .try_for_each(|name| cx.interface_named::<backend::Backend>(name).map(drop))
}

pub fn uses(cx: &Cx, room: Node) -> Result {
    let text = room.spawn(cx).add(Label::from_text("Hall").font_size(10.0).align(Align::Right))?;
    let narrow = text.size(cx)?.x;
    text.set_text(cx, "Great hall")?;
    assert!(text.size(cx)?.x > narrow && text.index_at(cx, [999.0, 5.0])? == 10);

    let ball = room.spawn(cx).at(50.0, 50.0).with(Collider::circle(5.0).sensor(true));
    let ball = ball.add(Body::dynamic().mass(2.0).gravity_scale(0.0))?;
    ball.apply_impulse_at(cx, [4.0, 0.0], vec2(50.0, 50.0))?;
    ball.apply_force_at(cx, [0.0, 0.0], vec2(50.0, 50.0))?;
    assert_eq!(ball.velocity(cx)?, vec2(2.0, 0.0));
    let filter = QueryFilter::default().with_sensors();
    let hit = cx.physics()?.cast_ray(cx, vec2(0.0, 50.0), vec2(90.0, 50.0), filter)?;
    assert_eq!(hit.map(|hit| (hit.node, hit.point.round())), Some((ball.node(), vec2(45.0, 50.0))));
    assert!(Region::circle([0.0, 0.0], 2.0).overlaps(&Region::point([1.0, 1.0])));

    cx.audio().set_volume(Bus::Music, 0.5)?;
    assert_eq!(cx.audio().volume(Bus::Music)?, 0.5);
    cx.storage().set("visits", &3)?;
    assert_eq!(cx.storage().get::<u32>("visits")?, Some(3));

    let track = Track::new("", "rotation").key(0.0, 0.0).jump_key(0.1, 30.0);
    room.spawn(cx).name("clock").add(Timeline::from_clip("tick", TimelineClip::new([track])))?;
    room.spawn(cx).add(Draw::from_shapes([Shape::circle([0.0, 0.0], 3.0)]))?;
    room.spawn(cx).add(Particles::from_preset(ParticlePreset::Fire))?;
    room.spawn(cx).add(Button::from_text("Go").look(Look::from_color([1, 2, 3])))?;
    room.spawn(cx).size(9.0, 9.0).with(Mask::from_box()).add(ScrollView::up_and_down())?;
    let world = room.spawn(cx).add(Camera::looking_at([0.0, 0.0]))?;
    world.spawn(cx).with(Parallax::with_ratio(0.5)).add(Grid::from_effect(GridEffect::Waves {
        height: Vec2::ONE,
        length: 9.0,
        speed: 1.0,
    }))?;
    Ok(())
}
