//! An encrypted 16-byte value, in the form that makes comparing it cheap.
//!
//! Every byte is spread over 256 flags, of which the one at its value is set. To compare the byte
//! with a public one is then to pick a flag. Four bytes interleave in one ciphertext.

use crate::aes::Block;
use crate::circuit::Circuit;
use crate::format::{Format, KeyName, Malformed, pack, shorten, unpack};
use crate::lookup::one_hot;
use crate::parameters::{DEGREE, RANK, STRIDE};
use crate::ring::{Glwe, to_word};
use crate::switching::Bit;

const CIPHERTEXTS: usize = size_of::<Block>() / STRIDE;
const COEFFICIENT_BITS: usize = 12;
const POLYNOMIAL_BYTES: usize = DEGREE * COEFFICIENT_BITS / 8;

pub const ELEMENT: Format =
    Format { tag: *b"IHE\x01", payload_bytes: CIPHERTEXTS * (RANK + 1) * POLYNOMIAL_BYTES };
pub const ELEMENT_BOOTSTRAPS: u64 = 128;

pub struct Element(pub Vec<Glwe>);

impl Element {
    pub fn new(circuit: &Circuit, bytes: &[Glwe]) -> Self {
        let mut ciphertexts = vec![Glwe::zero(); CIPHERTEXTS];
        for (index, flags) in circuit.map_bytes(bytes, |byte| one_hot(&byte)).iter().enumerate() {
            ciphertexts[index / STRIDE] += &flags.raised(index % STRIDE);
        }
        Self(ciphertexts)
    }

    /// For each byte, whether it is the expected one.
    pub fn matches(&self, expected: &Block) -> impl Iterator<Item = Bit<'_>> {
        expected.iter().enumerate().map(|(index, &byte)| Bit {
            ciphertext: &self.0[index / STRIDE],
            coefficient: STRIDE * usize::from(byte) + index % STRIDE,
        })
    }

    pub fn to_bytes(&self, name: &KeyName) -> Vec<u8> {
        let polynomials = self.0.iter().flat_map(|ciphertext| ciphertext.0.iter());
        let values = polynomials.flat_map(|polynomial| polynomial.0.iter().flat_map(|quad| quad.0));
        let words = values.map(|value| shorten(u64::from(to_word(value)) << 32, COEFFICIENT_BITS));
        ELEMENT.seal(name, &pack(words, COEFFICIENT_BITS))
    }

    pub fn from_bytes(name: &KeyName, bytes: &[u8]) -> Result<Self, Malformed> {
        let words: Vec<u64> = unpack(ELEMENT.open_under(name, bytes)?, COEFFICIENT_BITS)
            .map(|word| word << (64 - COEFFICIENT_BITS))
            .collect();
        Ok(Self(words.chunks((RANK + 1) * DEGREE).map(Glwe::from_words).collect()))
    }
}
