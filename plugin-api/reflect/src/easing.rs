//! Easing curves.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::Property;

macro_rules! easings {
    ($($curve:ident: $ease_in:ident $ease_out:ident $in_out:ident,)*) => {
        /// How progress speeds up and slows down. Every curve gives 0 at 0 and 1 at 1.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Property)]
        #[non_exhaustive]
        pub enum Easing {
            /// No easing.
            #[default]
            Linear,
            $(
                #[doc = concat!("The ", stringify!($curve), " curve at the start.")]
                $ease_in,
                #[doc = concat!("The ", stringify!($curve), " curve at the end.")]
                $ease_out,
                #[doc = concat!("The ", stringify!($curve), " curve at both ends.")]
                $in_out,
            )*
            /// t to the power of `rate`.
            In,
            /// t to the power of 1 / `rate`.
            Out,
            /// [`Self::In`] up to the middle, and its mirror image after.
            InOut,
            /// The cubic Bézier polynomial of four `points`.
            Bezier,
        }

        impl Easing {
            /// The curve at `t`, with its parameters: the `rate` or the elastic `period` first,
            /// or the two middle Bézier points.
            #[inline(always)]
            pub fn apply_with(self, t: f32, [first, second]: [f32; 2]) -> f32 {
                if t == 0.0 || t == 1.0 {
                    return t;
                }
                match self {
                    Self::Linear => t,
                    $(
                        Self::$ease_in => $curve(t, first, false),
                        Self::$ease_out => 1.0 - $curve(1.0 - t, first, false),
                        Self::$in_out => in_out(t, #[inline(always)] |t| $curve(t, first, true)),
                    )*
                    Self::In => power(t, first),
                    Self::Out => power(t, 1.0 / first),
                    Self::InOut => in_out(t, |t| power(t, first)),
                    Self::Bezier => {
                        let rest = 1.0 - t;
                        3.0 * t * rest * (rest * first + t * second) + t * t * t
                    }
                }
            }

            /// The curve with its two ends exchanged, where it has such a twin.
            pub fn mirrored(self) -> Self {
                match self {
                    $(
                        Self::$ease_in => Self::$ease_out,
                        Self::$ease_out => Self::$ease_in,
                    )*
                    other => other,
                }
            }
        }
    };
}

easings! {
    sine: SineIn SineOut SineInOut,
    quad: QuadIn QuadOut QuadInOut,
    cubic: CubicIn CubicOut CubicInOut,
    quart: QuartIn QuartOut QuartInOut,
    quint: QuintIn QuintOut QuintInOut,
    expo: ExpoIn ExpoOut ExpoInOut,
    circ: CircIn CircOut CircInOut,
    back: BackIn BackOut BackInOut,
    elastic: ElasticIn ElasticOut ElasticInOut,
    bounce: BounceIn BounceOut BounceInOut,
}

impl Easing {
    /// The curve at `t`, with its usual parameters.
    pub fn apply(self, t: f32) -> f32 {
        self.apply_with(t, self.default_parameters())
    }

    /// Has `set` show the progress `t` between two values that it accepts. If `t` overshoots them
    /// and is refused, it goes as far as `set` allows. A refusal must change nothing.
    pub fn within_limits(t: f64, mut set: impl FnMut(f64) -> crate::Result) -> crate::Result {
        const HALVINGS: u32 = 12;
        let (mut accepted, mut refused) = (t.clamp(0.0, 1.0), t);
        if accepted != t && set(t).is_ok() {
            return Ok(());
        }
        set(accepted)?;
        for _ in (0..HALVINGS).filter(|_| !(0.0..=1.0).contains(&t)) {
            let middle = accepted.midpoint(refused);
            *if set(middle).is_ok() { &mut accepted } else { &mut refused } = middle;
        }
        Ok(())
    }

    /// A rate of 2, a period of 0.3, or the Bézier points of a straight line.
    pub fn default_parameters(self) -> [f32; 2] {
        match self {
            Self::ElasticIn | Self::ElasticOut | Self::ElasticInOut => [0.3, 0.0],
            Self::Bezier => [1.0 / 3.0, 2.0 / 3.0],
            _ => [2.0, 0.0],
        }
    }
}

#[inline(always)]
fn in_out(t: f32, curve: impl Fn(f32) -> f32) -> f32 {
    let half = curve(2.0 * t.min(1.0 - t)) / 2.0;
    if t < 0.5 { half } else { 1.0 - half }
}

/// An outer easing may overshoot below 0, where a fractional power has no value.
fn power(t: f32, rate: f32) -> f32 {
    if rate.fract() == 0.0 { t.powf(rate) } else { t.abs().powf(rate).copysign(t) }
}

#[inline(always)]
fn sine(t: f32, _: f32, _: bool) -> f32 {
    if t.abs() > 1.0 {
        return 1.0 - (t * FRAC_PI_2).cos();
    }
    // The commonest easing, so it gets the series, which is good to the last bits here.
    let xx = (t * FRAC_PI_2).powi(2);
    let [terms @ .., last] = [2.0, -24.0, 720.0, -40_320.0, 3_628_800.0, -479_001_600f32];
    xx * terms.iter().rfold(last.recip(), |sum, term| sum * xx + term.recip())
}

fn quad(t: f32, _: f32, _: bool) -> f32 {
    t * t
}

fn cubic(t: f32, _: f32, _: bool) -> f32 {
    t.powi(3)
}

fn quart(t: f32, _: f32, _: bool) -> f32 {
    t.powi(4)
}

fn quint(t: f32, _: f32, _: bool) -> f32 {
    t.powi(5)
}

fn expo(t: f32, _: f32, _: bool) -> f32 {
    (10.0 * (t - 1.0)).exp2()
}

fn circ(t: f32, _: f32, _: bool) -> f32 {
    1.0 - (1.0 - t * t).max(0.0).sqrt()
}

fn back(t: f32, _: f32, both_ends: bool) -> f32 {
    let overshoot = if both_ends { 1.70158 * 1.525 } else { 1.70158 };
    t * t * ((overshoot + 1.0) * t - overshoot)
}

fn elastic(t: f32, period: f32, _: bool) -> f32 {
    (10.0 * (t - 1.0)).exp2() * (TAU * (t - 1.0) / period).cos()
}

fn bounce(t: f32, _: f32, _: bool) -> f32 {
    let u = 1.0 - t;
    let (middle, floor) = match 2.75 * u {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    1.0 - (7.5625 * (u - middle / 2.75).powi(2) + floor)
}
