//! What makes loops faster on some processors, and changes no result.

#![allow(unsafe_code)]

/// Starts to bring `items` into the cache. It does nothing off x86-64.
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    prefetch_bytes(items.as_ptr().cast(), size_of_val(items));
}

/// The same for the item that lies `count` after one of an array, if there is one.
#[inline(always)]
pub fn prefetch_ahead<T>(item: &T, count: usize) {
    prefetch_bytes(std::ptr::from_ref(item).wrapping_add(count).cast(), size_of::<T>());
}

#[inline(always)]
fn prefetch_bytes(first: *const i8, count: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..count).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(first.wrapping_add(offset)) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (first, count);
}

/// Runs `body`, compiled for AVX2 and BMI if the processor has them. Only what is inlined into it gains.
/// Fused multiplication is left off, since it rounds differently.
#[inline(always)]
pub fn with_wide_vectors<R>(body: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: the processor has all three.
        return unsafe { with_avx2(body) };
    }
    body()
}
