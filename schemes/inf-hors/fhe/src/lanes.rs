//! Four doubles at a time: with AVX2 and FMA, and in portable code.

pub const LANES: usize = 4;

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub struct Quad(pub [f64; LANES]);

pub trait Lanes: Copy {
    fn load(from: &Quad) -> Self;
    fn store(self) -> Quad;
    fn splat(value: f64) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// self + left * right
    fn add_product(self, left: Self, right: Self) -> Self;
    /// self - left * right
    fn sub_product(self, left: Self, right: Self) -> Self;
    /// self * factor - other
    fn product_minus(self, factor: Self, other: Self) -> Self;
    /// To the nearest integer, for magnitudes below 2^51.
    fn round(self) -> Self;
    fn load_transposed(rows: [&Quad; LANES]) -> [Self; LANES];
    fn prefetch<T>(_line: *const T) {}
}

impl Quad {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(f64, f64) -> f64) -> Self {
        Self(std::array::from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

impl Lanes for Quad {
    #[inline(always)]
    fn load(from: &Quad) -> Self {
        *from
    }

    #[inline(always)]
    fn store(self) -> Quad {
        self
    }

    #[inline(always)]
    fn splat(value: f64) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |left, right| left + right)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |left, right| left - right)
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |left, right| left * right)
    }

    #[inline(always)]
    fn add_product(self, left: Self, right: Self) -> Self {
        self.add(left.mul(right))
    }

    #[inline(always)]
    fn sub_product(self, left: Self, right: Self) -> Self {
        self.sub(left.mul(right))
    }

    #[inline(always)]
    fn product_minus(self, factor: Self, other: Self) -> Self {
        self.mul(factor).sub(other)
    }

    /// The sum has no bits after the point. `round_ties_even` is a library call on plain x86-64.
    #[inline(always)]
    fn round(self) -> Self {
        let shifter = Self::splat((3u64 << 51) as f64);
        self.add(shifter).sub(shifter)
    }

    #[inline(always)]
    fn load_transposed(rows: [&Quad; LANES]) -> [Self; LANES] {
        std::array::from_fn(|lane| Self(rows.map(|row| row.0[lane])))
    }
}

/// Work that is compiled once for each kind of lanes. `run` must be `#[inline(always)]`, as must
/// all that it calls, or it is compiled without the CPU's features.
pub trait Kernel {
    fn run<L: Lanes>(self);
}

pub fn dispatch(kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    if *x86_64::USABLE {
        // SAFETY: the CPU has the features.
        return unsafe { x86_64::run(kernel) };
    }
    kernel.run::<Quad>();
}

#[cfg(target_arch = "x86_64")]
mod x86_64;
