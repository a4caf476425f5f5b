//! The built-in actions as they are written, in files and by the SDK.

use copra::{
    AssetPath, Buffer, Color, Easing, Encoder, PartName, Property, Result, Schema, Variant, Wire,
};
use copra_abi::NodeId;
use glam::Vec2;

macro_rules! encoded {
    ($($(#[$doc:meta])* $name:ident: $schema:expr,)*) => {$(
        $(#[$doc])*
        #[derive(Default)]
        pub struct $name(pub Buffer);

        impl Property for $name {
            fn schema() -> Schema {
                $schema
            }

            fn encode(&self, out: &mut Encoder<'_>) {
                out.wire(Wire::new(&self.0));
            }

            fn decode(value: Wire<'_>) -> Result<Self> {
                Ok(Self(value.as_bytes().into()))
            }
        }
    )*};
}

encoded! {
    /// An action inside another, not yet looked at.
    Inner: Schema::Action,
    /// Any value.
    Raw: Schema::Any,
}

#[derive(Property)]
pub enum Spec {
    MoveBy {
        duration: f64,
        by: Vec2,
    },
    MoveTo {
        duration: f64,
        to: Vec2,
    },
    RotateBy {
        duration: f64,
        by: f32,
    },
    RotateTo {
        duration: f64,
        to: f32,
    },
    ScaleBy {
        duration: f64,
        #[property(pair)]
        by: Vec2,
    },
    ScaleTo {
        duration: f64,
        #[property(pair)]
        to: Vec2,
    },
    SkewBy {
        duration: f64,
        by: Vec2,
    },
    SkewTo {
        duration: f64,
        to: Vec2,
    },
    JumpBy {
        duration: f64,
        by: Vec2,
        height: f32,
        #[property(default = 1.0)]
        jumps: f32,
    },
    JumpTo {
        duration: f64,
        to: Vec2,
        height: f32,
        #[property(default = 1.0)]
        jumps: f32,
    },
    BezierBy {
        duration: f64,
        points: [Vec2; 3],
    },
    BezierTo {
        duration: f64,
        points: [Vec2; 3],
    },
    CardinalSplineBy {
        duration: f64,
        points: Vec<Vec2>,
        #[property(default = 0.0)]
        tension: f32,
    },
    CardinalSplineTo {
        duration: f64,
        points: Vec<Vec2>,
        #[property(default = 0.0)]
        tension: f32,
    },
    CatmullRomBy {
        duration: f64,
        points: Vec<Vec2>,
    },
    CatmullRomTo {
        duration: f64,
        points: Vec<Vec2>,
    },
    FadeIn {
        duration: f64,
    },
    FadeOut {
        duration: f64,
    },
    FadeTo {
        duration: f64,
        to: f32,
    },
    TintTo {
        duration: f64,
        to: Color,
    },
    TintBy {
        duration: f64,
        by: [f32; 3],
    },
    Blink {
        duration: f64,
        times: u32,
    },
    Delay {
        duration: f64,
    },
    Tween {
        duration: f64,
        property: String,
        to: Raw,
        from: Option<Raw>,
    },
    Animate {
        frames: Option<Vec<PartName>>,
        images: Option<Vec<AssetPath>>,
        animation: Option<PartName>,
        delay: Option<f64>,
        loops: Option<u32>,
        restore: Option<bool>,
    },
    Show,
    Hide,
    ToggleVisibility,
    Place {
        to: Vec2,
    },
    Set {
        property: String,
        #[property(schema = Schema::PropertyValue)]
        to: Raw,
    },
    Emit {
        event: String,
        data: Option<Raw>,
    },
    RemoveSelf,
    Sequence {
        actions: Vec<Inner>,
    },
    Spawn {
        actions: Vec<Inner>,
    },
    Repeat {
        action: Inner,
        times: u32,
    },
    RepeatForever {
        action: Inner,
    },
    Speed {
        action: Inner,
        rate: f64,
    },
    Ease {
        action: Inner,
        easing: Easing,
        rate: Option<f32>,
        period: Option<f32>,
        points: Option<[f32; 4]>,
    },
    Targeted {
        action: Inner,
        target: NodeId,
    },
    Reverse {
        action: Inner,
    },
}

pub fn builtin_types() -> &'static [Variant] {
    static TYPES: std::sync::LazyLock<Vec<Variant>> =
        std::sync::LazyLock::new(|| match Spec::schema() {
            Schema::Variants { variants } => variants,
            _ => Vec::new(),
        });
    &TYPES
}
