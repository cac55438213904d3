//! Functions of a few bits, computed with their selectors.
//!
//! An encrypted byte is a GLWE ciphertext with its bits, lowest first, in coefficients 0 to 7.

use crate::bootstrap::Selector;
use crate::parameters::{DEGREE, ROTATIONS, STRIDE};
use crate::ring::{Glwe, ONE, Polynomial};

/// An entry of a table takes this many coefficients.
const ENTRY_BITS: usize = u32::BITS as usize;
const ENTRIES: usize = DEGREE / ENTRY_BITS;

/// The bits of table(byte), in the first coefficients.
pub fn look_up(byte: &[Selector], table: impl Fn(u8) -> u32) -> Glwe {
    let (low_bits, high_bits) = byte.split_at(ENTRIES.ilog2() as usize);
    let page = |number: usize| {
        let entries: [u32; ENTRIES] =
            std::array::from_fn(|entry| table((number * ENTRIES + entry) as u8));
        let bit = |index: usize| entries[index / ENTRY_BITS] >> (index % ENTRY_BITS) & 1;
        Glwe::trivial(Polynomial::from_fn(|index| ONE * f64::from(bit(index))))
    };
    let mut value = choose(high_bits, 0, &page);
    for (place, bit) in low_bits.iter().enumerate() {
        bit.matrix.rotate(&mut value, ROTATIONS - ((ENTRY_BITS / STRIDE) << place), &[]);
    }
    value
}

/// page(first + the number that the bits spell)
fn choose(bits: &[Selector], first: usize, page: &impl Fn(usize) -> Glwe) -> Glwe {
    let Some((top, rest)) = bits.split_last() else {
        return page(first);
    };
    let mut result = choose(rest, first, page);
    let mut difference = choose(rest, first + (1 << rest.len()), page);
    difference.add_multiple(-1.0, &result);
    top.matrix.add_product(&mut result, &difference);
    result
}

/// A 1 in coefficient STRIDE * byte, and 0 in all others.
pub fn one_hot(byte: &[Selector]) -> Glwe {
    let mut value = constant(1);
    for (place, bit) in byte.iter().enumerate() {
        bit.matrix.rotate(&mut value, 1 << place, &[]);
    }
    value
}

/// The AND of the bits, in coefficient 0.
pub fn all(bits: &[Selector]) -> Glwe {
    bits.iter().fold(constant(1), |so_far, bit| {
        let mut product = Glwe::zero();
        bit.matrix.add_product(&mut product, &so_far);
        product
    })
}

/// The byte itself, without the noise that it had.
pub fn refresh(byte: &[Selector]) -> Glwe {
    let mut value = Glwe::zero();
    for (place, bit) in byte.iter().enumerate() {
        value += &bit.fresh.raised(place);
    }
    value
}

/// A public byte.
pub fn constant(byte: u8) -> Glwe {
    let mut value = Glwe::zero();
    for place in 0..8 {
        value.body_mut()[place] = ONE * f64::from(byte >> place & 1);
    }
    value
}
