//! `Math` from Rust's `libm`. Each system's C library and each browser differs in the last digit, and
//! a recording must replay on all of them.

type Unary = extern "C" fn(f64) -> f64;
type Binary = extern "C" fn(f64, f64) -> f64;

macro_rules! unary {
    ($($name:ident),*) => {
        [$((stringify!($name), {
            extern "C" fn call(x: f64) -> f64 {
                libm::$name(x)
            }
            call
        })),*]
    };
}

pub const UNARY: [(&str, Unary); 19] = unary![
    sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh, exp, expm1, log, log1p,
    log2, log10, cbrt
];
/// The runtime extends `hypot` to any number of arguments.
pub const BINARY: [(&str, Binary); 3] = [("atan2", atan2), ("pow", pow), ("hypot", hypot)];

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
