//! `Math` from Rust's `libm`. Each system's C library differs in the last digit, and a recording
//! must replay on all of them.

use rquickjs::{Ctx, Object, Result};

use super::raw::Direct;

macro_rules! unary {
    ($($name:ident),*) => {
        [$((stringify!($name), {
            extern "C" fn call(x: f64) -> f64 {
                libm::$name(x)
            }
            Direct::Unary(call)
        })),*]
    };
}

extern "C" fn atan2(y: f64, x: f64) -> f64 {
    libm::atan2(y, x)
}

extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    // Here JavaScript differs from C, which gives 1.
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { libm::pow(base, exponent) }
}

extern "C" fn hypot(x: f64, y: f64) -> f64 {
    libm::hypot(x, y)
}

pub fn replace_functions(ctx: &Ctx<'_>) -> Result<()> {
    let math: Object<'_> = ctx.globals().get("Math")?;
    let unary = unary![
        sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh, exp, expm1, log,
        log1p, log2, log10, cbrt
    ];
    // The runtime extends `hypot` to any number of arguments.
    let binary = [
        ("atan2", Direct::Binary(atan2)),
        ("pow", Direct::Binary(pow)),
        ("hypot", Direct::Binary(hypot)),
    ];
    unary.into_iter().chain(binary).try_for_each(|(name, it)| math.set(name, it.into_value(ctx)?))
}
