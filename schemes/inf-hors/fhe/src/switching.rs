//! From neighbouring coefficients of a GLWE ciphertext to a short LWE ciphertext with a small
//! modulus.
//!
//! Neighbours share their mask, if each is read under its own rotation of the key.

use crate::complex::{Line, Stream};
use crate::lanes::{Kernel, Lanes, dispatch};
use crate::parameters::{DEGREE, KEY_SWITCH, LWE_DIMENSION, RANK, ROTATIONS, SLOTS};
use crate::ring::{Glwe, to_word};

const WORDS: usize = LWE_DIMENSION + SLOTS;

/// The mask, then the body of each slot, modulo 2^32.
#[derive(Clone)]
#[repr(align(64))]
struct Lwe([u32; WORDS]);

/// An encrypted bit: one coefficient of a ciphertext.
#[derive(Clone, Copy)]
pub struct Bit<'a> {
    pub ciphertext: &'a Glwe,
    pub coefficient: usize,
}

/// The mask, then the body of each slot, modulo `ROTATIONS`. A phase lies in the lower half for 0
/// and in the upper half for 1.
pub struct Switched(pub [u16; WORDS]);

/// For each bit of the GLWE key, and in the further slots the bits that follow it, their
/// encryptions at every level under the short keys.
pub struct SwitchingKey(Vec<Lwe>);

impl SwitchingKey {
    pub const ROWS: usize = RANK * DEGREE * KEY_SWITCH.levels;

    pub fn new(words: &[u32]) -> Self {
        assert_eq!(words.len(), Self::ROWS * WORDS);
        Self(words.as_chunks().0.iter().copied().map(Lwe).collect())
    }

    /// Each bit goes to the first slot, and those after it in its ciphertext to the others. They
    /// all share one pass over the key.
    pub fn switch(&self, bits: &[Bit]) -> Vec<Switched> {
        let mut sums = vec![Lwe([0; WORDS]); bits.len()];
        for (sum, bit) in sums.iter_mut().zip(bits) {
            for (slot, body) in sum.0[LWE_DIMENSION..].iter_mut().enumerate() {
                *body = to_word(bit.ciphertext.body().signed(bit.coefficient + slot));
            }
        }
        dispatch(KeySwitch { key: self, sums: &mut sums, bits });
        sums.iter().map(switch_modulus).collect()
    }
}

struct KeySwitch<'a> {
    key: &'a SwitchingKey,
    sums: &'a mut [Lwe],
    bits: &'a [Bit<'a>],
}

impl Kernel for KeySwitch<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let groups: &[[Lwe; KEY_SWITCH.levels]] = self.key.0.as_chunks().0;
        let share = (size_of_val(&groups[0]) / size_of::<Line>()).div_ceil(self.bits.len().max(1));
        for (place, levels) in groups.iter().enumerate() {
            // The key is larger than most caches, so each bit fetches a share of the next group.
            let mut upcoming = Stream::new(&groups[place + 1..]);
            for (sum, bit) in self.sums.iter_mut().zip(self.bits) {
                upcoming.fetch::<L>(share);
                let mask = &bit.ciphertext.0[place / DEGREE];
                let digits = digits(mask.signed(bit.coefficient + 2 * DEGREE - place % DEGREE));
                for (index, word) in sum.0.iter_mut().enumerate() {
                    let mut total = 0u32;
                    for (digit, row) in digits.iter().zip(levels) {
                        total = total.wrapping_add(digit.wrapping_mul(row.0[index]));
                    }
                    *word = word.wrapping_sub(total);
                }
            }
        }
    }
}

/// Each digit is the nearest, so that digits have mean 0.
#[inline(always)]
fn digits(value: f64) -> [u32; KEY_SWITCH.levels] {
    let mut rest = i64::from(to_word(value) as i32);
    std::array::from_fn(|level| {
        let shift = 32 - KEY_SWITCH.scale(level).ilog2();
        let digit = (rest + (1 << (shift - 1))) >> shift;
        rest -= digit << shift;
        digit as u32
    })
}

/// A key bit has mean 1/2, so taking half of each rounding error off the body halves the variance
/// that the rounding adds.
fn switch_modulus(Lwe(input): &Lwe) -> Switched {
    const SHIFT: u32 = 32 - ROTATIONS.ilog2();
    const QUARTER: u32 = 1 << 30;
    let mut output = [0; WORDS];
    let mut offset = QUARTER;
    for (rounded, word) in output.iter_mut().zip(&input[..LWE_DIMENSION]) {
        let nearest = word.wrapping_add(1 << (SHIFT - 1)) >> SHIFT;
        let error = word.wrapping_sub(nearest << SHIFT) as i32;
        offset = offset.wrapping_add_signed(-error / 2);
        *rounded = nearest as u16;
    }
    for (rounded, body) in output.iter_mut().zip(input).skip(LWE_DIMENSION) {
        *rounded = (body.wrapping_add(offset) >> SHIFT) as u16;
    }
    Switched(output)
}
