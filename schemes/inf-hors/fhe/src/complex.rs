//! Four complex numbers at a time.

use crate::lanes::{Lanes, Quad};

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Complex<L> {
    pub real: L,
    pub imaginary: L,
}

/// Four complex numbers in memory: one cache line.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Line(pub Complex<Quad>);

impl<L: Lanes> Complex<L> {
    #[inline(always)]
    pub fn new(real: L, imaginary: L) -> Self {
        Self { real, imaginary }
    }

    #[inline(always)]
    pub fn splat(value: &Complex<f64>) -> Self {
        Self::new(L::splat(value.real), L::splat(value.imaginary))
    }

    #[inline(always)]
    pub fn load(line: &Line) -> Self {
        Self::new(L::load(&line.0.real), L::load(&line.0.imaginary))
    }

    #[inline(always)]
    pub fn store(self) -> Line {
        Line(Complex::new(self.real.store(), self.imaginary.store()))
    }

    #[inline(always)]
    pub fn add(self, other: Self) -> Self {
        Self::new(self.real.add(other.real), self.imaginary.add(other.imaginary))
    }

    #[inline(always)]
    pub fn sub(self, other: Self) -> Self {
        Self::new(self.real.sub(other.real), self.imaginary.sub(other.imaginary))
    }

    /// self + i * other
    #[inline(always)]
    pub fn add_turned(self, other: Self) -> Self {
        Self::new(self.real.sub(other.imaginary), self.imaginary.add(other.real))
    }

    /// self - i * other
    #[inline(always)]
    pub fn sub_turned(self, other: Self) -> Self {
        Self::new(self.real.add(other.imaginary), self.imaginary.sub(other.real))
    }

    #[inline(always)]
    pub fn scale(self, factor: L) -> Self {
        Self::new(self.real.mul(factor), self.imaginary.mul(factor))
    }

    #[inline(always)]
    pub fn round(self) -> Self {
        Self::new(self.real.round(), self.imaginary.round())
    }

    #[inline(always)]
    pub fn mul(self, other: Self) -> Self {
        let partial = self.scale(other.real);
        Self::new(
            partial.real.sub_product(self.imaginary, other.imaginary),
            partial.imaginary.add_product(self.real, other.imaginary),
        )
    }

    #[inline(always)]
    pub fn mul_conjugate(self, other: Self) -> Self {
        let partial = self.scale(other.real);
        Self::new(
            partial.real.add_product(self.imaginary, other.imaginary),
            partial.imaginary.sub_product(self.real, other.imaginary),
        )
    }

    /// self + left * right
    #[inline(always)]
    pub fn add_product(self, left: Self, right: Self) -> Self {
        let real = self.real.add_product(left.real, right.real);
        let imaginary = self.imaginary.add_product(left.imaginary, right.real);
        Self::new(
            real.sub_product(left.imaginary, right.imaginary),
            imaginary.add_product(left.real, right.imaginary),
        )
    }

    /// self - factor * other
    #[inline(always)]
    pub fn sub_multiple(self, factor: L, other: Self) -> Self {
        Self::new(
            self.real.sub_product(factor, other.real),
            self.imaginary.sub_product(factor, other.imaginary),
        )
    }
}

/// Brings lines into the cache ahead of their use. It is only a hint, and may run past their end.
pub struct Stream(*const Line);

impl Stream {
    #[inline(always)]
    pub fn new<T>(memory: &[T]) -> Self {
        Self(memory.as_ptr().cast())
    }

    #[inline(always)]
    pub fn fetch<L: Lanes>(&mut self, count: usize) {
        for _ in 0..count {
            L::prefetch(self.0);
            self.0 = self.0.wrapping_add(1);
        }
    }
}
