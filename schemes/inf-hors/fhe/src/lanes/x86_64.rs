//! Lanes in AVX2 registers.
//!
//! SAFETY, for every block here: the type is private and only `run` names it, so its methods
//! execute only where the CPU has AVX2 and FMA.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::{Kernel, LANES, Lanes, Quad};

/// SB_CPU_AVX2 of primitives/cpu/cpu.h, whose mask holds here too.
const AVX2_BIT: u32 = 1;

pub static USABLE: LazyLock<bool> = LazyLock::new(|| {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("fma")
        && cpu_mask().is_none_or(|mask| mask & AVX2_BIT != 0)
});

fn cpu_mask() -> Option<u32> {
    let text = std::env::var("SIGBENCH_CPU_MASK").ok()?;
    match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

#[target_feature(enable = "avx2,fma")]
pub fn run(kernel: impl Kernel) {
    kernel.run::<Avx2>();
}

#[derive(Clone, Copy)]
struct Avx2(__m256d);

impl Lanes for Avx2 {
    #[inline(always)]
    fn load(from: &Quad) -> Self {
        Self(unsafe { _mm256_load_pd(from.0.as_ptr()) })
    }

    #[inline(always)]
    fn store(self) -> Quad {
        unsafe { transmute::<__m256d, Quad>(self.0) }
    }

    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self(unsafe { _mm256_set1_pd(value) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(unsafe { _mm256_add_pd(self.0, other.0) })
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(unsafe { _mm256_sub_pd(self.0, other.0) })
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(unsafe { _mm256_mul_pd(self.0, other.0) })
    }

    #[inline(always)]
    fn add_product(self, left: Self, right: Self) -> Self {
        Self(unsafe { _mm256_fmadd_pd(left.0, right.0, self.0) })
    }

    #[inline(always)]
    fn sub_product(self, left: Self, right: Self) -> Self {
        Self(unsafe { _mm256_fnmadd_pd(left.0, right.0, self.0) })
    }

    #[inline(always)]
    fn product_minus(self, factor: Self, other: Self) -> Self {
        Self(unsafe { _mm256_fmsub_pd(self.0, factor.0, other.0) })
    }

    #[inline(always)]
    fn round(self) -> Self {
        const NEAREST: i32 = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC;
        Self(unsafe { _mm256_round_pd::<NEAREST>(self.0) })
    }

    #[inline(always)]
    fn load_transposed(rows: [&Quad; LANES]) -> [Self; LANES] {
        let [a, b, c, d] =
            [rows[0].0.as_ptr(), rows[1].0.as_ptr(), rows[2].0.as_ptr(), rows[3].0.as_ptr()];
        unsafe {
            let (left_even, left_odd) = (_mm256_loadu2_m128d(c, a), _mm256_loadu2_m128d(d, b));
            let right_even = _mm256_loadu2_m128d(c.add(2), a.add(2));
            let right_odd = _mm256_loadu2_m128d(d.add(2), b.add(2));
            [
                Self(_mm256_unpacklo_pd(left_even, left_odd)),
                Self(_mm256_unpackhi_pd(left_even, left_odd)),
                Self(_mm256_unpacklo_pd(right_even, right_odd)),
                Self(_mm256_unpackhi_pd(right_even, right_odd)),
            ]
        }
    }

    #[inline(always)]
    fn prefetch<T>(line: *const T) {
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line.cast()) }
    }
}
