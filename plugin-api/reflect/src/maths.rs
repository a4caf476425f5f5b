//! The C library's maths functions that the standard library calls. Their last bits differ from one
//! system to another, so Copra puts those of the `libm` crate in their place.
//!
//! The `f32` functions go through `f64`. That is how the compiler works out a call with constant
//! arguments, so a result does not depend on how much was optimised.

#![allow(missing_docs)]

#[cfg(not(target_family = "wasm"))]
mod symbols;

pub use libm::{
    acos, acosh, asin, asinh, atan, atan2, atanh, cbrt, cos, cosh, exp, expm1, hypot, log, log1p,
    log2, log10, pow, sin, sinh, tan, tanh,
};

/// Hands the signature of each such function to a macro.
#[doc(hidden)]
#[macro_export]
macro_rules! maths_functions {
    ($then:ident) => {
        $crate::maths_functions! { $then
            acos acosf (x), acosh acoshf (x), asin asinf (x), asinh asinhf (x), atan atanf (x),
            atan2 atan2f (y, x), atanh atanhf (x), cbrt cbrtf (x), cos cosf (x), cosh coshf (x),
            exp expf (x), exp2 exp2f (x), expm1 expm1f (x), hypot hypotf (x, y), log logf (x),
            log10 log10f (x), log1p log1pf (x), log2 log2f (x), pow powf (x, y), sin sinf (x),
            sinh sinhf (x), tan tanf (x), tanh tanhf (x)
        }
    };
    ($then:ident $($double:ident $single:ident ($($argument:ident),*)),*) => {
        $then! {$(
            fn $double($($argument: f64),*) -> f64;
            fn $single($($argument: f32),*) -> f32;
        )*}
    };
}

/// Gives those functions their C names, so that the linker takes them and not the system's.
#[doc(hidden)]
#[macro_export]
macro_rules! define_maths_symbols {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $type),*) -> $result {
            $crate::maths::$name($($argument),*)
        }
    )*};
}

/// The optimiser turns `pow(2, x)` into this, so the two must agree.
pub fn exp2(x: f64) -> f64 {
    pow(2.0, x)
}

macro_rules! through_f64 {
    ($(
        fn $double:ident $unused:tt -> f64;
        fn $single:ident($($argument:ident: f32),*) -> f32;
    )*) => {$(
        pub fn $single($($argument: f32),*) -> f32 {
            $double($($argument.into()),*) as f32
        }
    )*};
}

maths_functions!(through_f64);

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use crate::Random;

    fn samples() -> impl Iterator<Item = f64> {
        let mut random = Random::new(1);
        (0..20_000).map(move |i| f64::from(random.range(-8.0..8.0)) / 1.1_f64.powi(i % 5 * 60))
    }

    #[test]
    fn the_standard_library_calls_these_functions() {
        for x in samples().map(black_box) {
            let (positive, single) = (x.abs(), x as f32);
            assert_eq!(
                [
                    x.sin(),
                    x.tan(),
                    x.exp(),
                    x.tanh(),
                    positive.ln(),
                    positive.powf(x),
                    x.hypot(3.0)
                ],
                [
                    libm::sin(x),
                    libm::tan(x),
                    libm::exp(x),
                    libm::tanh(x),
                    libm::log(positive),
                    libm::pow(positive, x),
                    libm::hypot(x, 3.0)
                ]
            );
            assert_eq!(single.atan2(3.0), libm::atan2(single.into(), 3.0) as f32);
            assert_eq!(single.cos(), libm::cos(single.into()) as f32);
        }
    }

    #[test]
    fn what_the_optimiser_calls_in_their_place_gives_the_same() {
        for x in samples() {
            assert_eq!(libm::sincos(x), (super::sin(x), super::cos(x)));
            assert_eq!(super::exp2(-x), super::pow(0.5, x));
            assert_eq!(super::exp2(2.0 * x), super::pow(4.0, x));
            assert_eq!(x * x, super::pow(x, 2.0));
        }
    }
}
