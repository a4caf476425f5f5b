//! What makes loops faster on some processors, and changes no result.

#![allow(unsafe_code)]

/// Starts to bring `items` into the cache. It does nothing off x86-64.
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of_val(items)).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().cast::<i8>().wrapping_add(offset)) };
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = items;
}

/// Runs `body`, compiled for AVX2 if the processor has that. Only what is inlined into it gains.
/// Fused multiplication is left off, since it rounds differently.
#[inline(always)]
pub fn with_wide_vectors<R>(body: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(body) };
    }
    body()
}
