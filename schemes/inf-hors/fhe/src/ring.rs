//! Polynomials and GLWE ciphertexts over the real numbers modulo 1.
//!
//! Coefficients are doubles, since the noise lies far above their last bit. Sums may leave
//! [-1/2, 1/2]; whoever needs a representative reduces.

use std::ops::{AddAssign, Index, IndexMut};

use crate::lanes::{LANES, Lanes, Quad};
use crate::parameters::{DEGREE, RANK};

pub const QUADS: usize = DEGREE / LANES;
/// A bit is encrypted as 0 or as this, so that addition is XOR.
pub const ONE: f64 = 0.5;

#[derive(Clone)]
#[repr(align(64))]
pub struct Polynomial(pub [Quad; QUADS]);

impl Polynomial {
    pub const ZERO: Self = Self([Quad([0.0; LANES]); QUADS]);

    pub fn from_fn(mut coefficient: impl FnMut(usize) -> f64) -> Self {
        let mut result = Self::ZERO;
        for index in 0..DEGREE {
            result[index] = coefficient(index);
        }
        result
    }

    /// Divides by X^places, which brings that coefficient to the front.
    pub fn lowered(&self, places: usize) -> Self {
        Self::from_fn(|index| self.signed(index + places))
    }

    /// Adds factor * other.
    pub fn add_multiple(&mut self, factor: f64, other: &Self) {
        for (sum, term) in self.0.iter_mut().zip(&other.0) {
            *sum = sum.add_product(Quad::splat(factor), *term);
        }
    }

    /// The coefficient of X^exponent, where X^N = -1.
    pub fn signed(&self, exponent: usize) -> f64 {
        let sign = ((exponent / DEGREE) as u64) << 63;
        f64::from_bits(self[exponent % DEGREE].to_bits() ^ sign)
    }
}

impl Index<usize> for Polynomial {
    type Output = f64;

    fn index(&self, index: usize) -> &f64 {
        &self.0[index / LANES].0[index % LANES]
    }
}

impl IndexMut<usize> for Polynomial {
    fn index_mut(&mut self, index: usize) -> &mut f64 {
        &mut self.0[index / LANES].0[index % LANES]
    }
}

/// The mask's polynomials A_i, then the body B. The phase is B - sum of A_i S_i. Within a blind
/// rotation there is a body for each slot, under that slot's key.
#[derive(Clone)]
pub struct Glwe(pub Box<[Polynomial]>);

impl Glwe {
    pub fn zero() -> Self {
        Self(vec![Polynomial::ZERO; RANK + 1].into())
    }

    /// A public value, with no mask and no noise.
    pub fn trivial(body: Polynomial) -> Self {
        let mut result = Self::zero();
        *result.body_mut() = body;
        result
    }

    /// A public value in each slot.
    pub fn public(bodies: impl IntoIterator<Item = Polynomial>) -> Self {
        Self([Polynomial::ZERO; RANK].into_iter().chain(bodies).collect())
    }

    /// From coefficients modulo 2^64.
    pub fn from_words(words: &[u64]) -> Self {
        let fraction = |word: u64| word as i64 as f64 * 0.5f64.powi(64);
        let polynomial = |words: &[u64]| Polynomial::from_fn(|index| fraction(words[index]));
        Self(words.chunks(DEGREE).map(polynomial).collect())
    }

    pub fn body(&self) -> &Polynomial {
        &self.0[RANK]
    }

    pub fn body_mut(&mut self) -> &mut Polynomial {
        &mut self.0[RANK]
    }

    /// Adds factor * other.
    pub fn add_multiple(&mut self, factor: f64, other: &Self) {
        for (sum, term) in self.0.iter_mut().zip(other.0.iter()) {
            sum.add_multiple(factor, term);
        }
    }

    /// Divides by X^places.
    pub fn lowered(&self, places: usize) -> Self {
        Self(self.0.iter().map(|polynomial| polynomial.lowered(places)).collect())
    }

    /// Multiplies by X^places.
    pub fn raised(&self, places: usize) -> Self {
        self.lowered(2 * DEGREE - places)
    }
}

impl AddAssign<&Glwe> for Glwe {
    fn add_assign(&mut self, other: &Self) {
        self.add_multiple(1.0, other);
    }
}

/// A number modulo 1, to 32 bits.
pub fn to_word(value: f64) -> u32 {
    (value * 2f64.powi(32)) as i64 as u32
}
