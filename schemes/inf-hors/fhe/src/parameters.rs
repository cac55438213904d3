//! The parameter set. docs/fhe.md derives its noise and its failure probability.

/// n: the bits of the short LWE key, and so the steps of a blind rotation.
pub const LWE_DIMENSION: usize = 663;
/// k: the polynomials of the GLWE key.
pub const RANK: usize = 2;
/// N: polynomials are taken modulo X^N + 1.
pub const DEGREE: usize = 1024;

/// A blind rotation moves in steps of this many coefficients, one for each level of a selector.
pub const STRIDE: usize = 4;
/// The modulus of a ciphertext that enters a blind rotation.
pub const ROTATIONS: usize = 2 * DEGREE / STRIDE;

/// Signed digits of a number modulo 1, most significant first.
#[derive(Clone, Copy)]
pub struct Digits {
    pub bits: usize,
    pub levels: usize,
}

impl Digits {
    /// The weight of a digit is 2 to the minus this.
    pub const fn depth(self, level: usize) -> usize {
        self.bits * (level + 1)
    }
}

pub const KEY_SWITCH: Digits = Digits { bits: 2, levels: 6 };

/// How an external product splits a GLWE ciphertext.
pub trait Gadget: Send + Sync {
    const MASK: Digits;
    const BODY: Digits;
    const ROWS: usize = RANK * Self::MASK.levels + Self::BODY.levels;
}

/// The key multiplies the rounding error of the mask but not that of the body, for which one
/// digit is therefore enough.
pub struct Rotation;

impl Gadget for Rotation {
    const MASK: Digits = Digits { bits: 15, levels: 2 };
    const BODY: Digits = Digits { bits: 21, levels: 1 };
}

/// The trace and the scheme switch, which leave the body whole.
pub struct Conversion;

impl Gadget for Conversion {
    const MASK: Digits = Digits { bits: 16, levels: 2 };
    const BODY: Digits = Digits { bits: 0, levels: 0 };
}

/// The GGSW ciphertexts that a circuit bootstrap makes.
pub struct Selection;

impl Gadget for Selection {
    const MASK: Digits = Digits { bits: 4, levels: STRIDE };
    const BODY: Digits = Self::MASK;
}
