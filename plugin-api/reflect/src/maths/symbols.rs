//! The maths functions under their C names, in each executable and library that links this crate.

#![allow(unsafe_code)]

// In ELF, an exported name would lose to the C library's in a plugin, and in an executable it
// would replace that for the system's own libraries. Windows and macOS bind names when linking.
macro_rules! hide {
    ($($name:ident)*) => {
        #[cfg(all(unix, not(target_vendor = "apple")))]
        std::arch::global_asm!($(concat!(".hidden ", stringify!($name))),*);
    };
}

macro_rules! define_and_hide {
    ($(fn $name:ident $arguments:tt -> $result:ty;)*) => {
        crate::define_maths_symbols!($(fn $name $arguments -> $result;)*);
        hide!($($name)*);
    };
}

crate::maths_functions!(define_and_hide);

// The optimiser joins a sine with a cosine, and knows a power of ten.
hide!(sincos sincosf exp10 exp10f);

#[cfg(not(target_vendor = "apple"))]
#[unsafe(no_mangle)]
extern "C" fn sincos(x: f64, sin: *mut f64, cos: *mut f64) {
    // SAFETY: C's contract for this function is that both may be written.
    unsafe { (*sin, *cos) = libm::sincos(x) }
}

#[cfg(not(target_vendor = "apple"))]
#[unsafe(no_mangle)]
extern "C" fn sincosf(x: f32, sin: *mut f32, cos: *mut f32) {
    let both = libm::sincos(x.into());
    // SAFETY: as above.
    unsafe { (*sin, *cos) = (both.0 as f32, both.1 as f32) }
}

#[cfg_attr(target_vendor = "apple", unsafe(export_name = "__exp10"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(no_mangle))]
extern "C" fn exp10(x: f64) -> f64 {
    super::pow(10.0, x)
}

#[cfg_attr(target_vendor = "apple", unsafe(export_name = "__exp10f"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(no_mangle))]
extern "C" fn exp10f(x: f32) -> f32 {
    super::pow(10.0, x.into()) as f32
}

#[cfg(target_vendor = "apple")]
mod apple {
    #[repr(C)]
    struct Pair<T>(T, T);

    #[unsafe(no_mangle)]
    extern "C" fn __sincos_stret(x: f64) -> Pair<f64> {
        let (sin, cos) = libm::sincos(x);
        Pair(sin, cos)
    }

    #[unsafe(no_mangle)]
    extern "C" fn __sincosf_stret(x: f32) -> Pair<f32> {
        let (sin, cos) = libm::sincos(x.into());
        Pair(sin as f32, cos as f32)
    }
}

#[cfg(target_env = "msvc")]
mod msvc {
    #[unsafe(no_mangle)]
    extern "C" fn _hypot(x: f64, y: f64) -> f64 {
        crate::maths::hypot(x, y)
    }

    #[unsafe(no_mangle)]
    extern "C" fn _hypotf(x: f32, y: f32) -> f32 {
        crate::maths::hypotf(x, y)
    }
}
