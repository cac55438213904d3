//! The public key: seeded ciphertexts, and the evaluator that they expand to.

use rayon::prelude::*;
use tfhe::core_crypto::commons::math::random::{CompressionSeed, Seed};
use tfhe::core_crypto::prelude::*;

use crate::bootstrap::EvaluationKeys;
use crate::format::{Format, KeyName, Malformed, hash, unpack};
use crate::parameters::{
    Automorphism, Conversion, DEGREE, Gadget, LWE_DIMENSION, RANK, Rotation, SLOTS,
};
use crate::product::Matrix;
use crate::ring::Glwe;
use crate::switching::SwitchingKey;
use crate::trace::TRACE_STEPS;

/// The noise of a body begins at about this bit, so later ones are not stored.
pub const BODY_BITS: usize = 48;
const BODY_BYTES: usize = DEGREE * BODY_BITS / 8;
const SWITCHING_BYTES: usize = SLOTS * SwitchingKey::ROWS * size_of::<u32>();
const ROTATION_BYTES: usize = LWE_DIMENSION * SLOTS * Rotation::ROWS * BODY_BYTES;
const TRACE_BYTES: usize = TRACE_STEPS * SLOTS * Automorphism::ROWS * BODY_BYTES;
const CONVERSION_BYTES: usize = (RANK + SLOTS - 1) * Conversion::ROWS * BODY_BYTES;

/// Bodies only: of the switching, rotation, trace and conversion keys and Enc(master).
/// Within a part they lie slot after slot.
pub const PUBLIC_KEY: Format = Format {
    tag: *b"IHP\x01",
    payload_bytes: SWITCHING_BYTES + ROTATION_BYTES + TRACE_BYTES + CONVERSION_BYTES + BODY_BYTES,
};

/// A list of ciphertexts whose masks come from one seed.
#[derive(Clone, Copy)]
pub enum Part {
    Switching,
    Rotation(usize),
    Trace(usize),
    Conversion(usize),
    Master,
}

impl Part {
    pub fn seed(self, source: &[u8]) -> Seed {
        let (kind, index) = match self {
            Self::Switching => (0, 0),
            Self::Rotation(index) => (1, index),
            Self::Trace(index) => (2, index),
            Self::Conversion(index) => (3, index),
            Self::Master => (4, 0),
        };
        Seed(u128::from_le_bytes(hash(&[source, &[kind], &(index as u32).to_le_bytes()])))
    }

    pub fn mask_seed(self, name: &KeyName) -> CompressionSeed {
        self.seed(name).into()
    }
}

/// All that the verifier holds.
pub struct Evaluator {
    pub name: KeyName,
    pub keys: EvaluationKeys,
    /// The 16 bytes of the master key.
    pub master: Vec<Glwe>,
}

impl Evaluator {
    pub fn open(public_key: &[u8]) -> Result<Self, Malformed> {
        let (name, payload) = PUBLIC_KEY.open(public_key)?;
        let (switching, rest) = payload.split_at(SWITCHING_BYTES);
        let (rotation, rest) = rest.split_at(ROTATION_BYTES);
        let (trace, rest) = rest.split_at(TRACE_BYTES);
        let (conversion, master) = rest.split_at(CONVERSION_BYTES);
        let mut squares = matrices(&name, Part::Conversion, conversion);
        let slots = squares.split_off(RANK);
        let keys = EvaluationKeys {
            switching: switching_key(&name, switching),
            rotation: matrices(&name, Part::Rotation, rotation),
            slots,
            trace: matrices(&name, Part::Trace, trace),
            squares,
        };
        let master = &expand(&name, Part::Master, master, 1)[0];
        let master = (0..16).map(|byte| master.lowered(8 * byte)).collect();
        Ok(Self { name, keys, master })
    }
}

fn switching_key(name: &KeyName, bodies: &[u8]) -> SwitchingKey {
    let bodies: Vec<u32> = unpack(bodies, 32).map(|body| body as u32).collect();
    let (first, others) = bodies.split_at(SwitchingKey::ROWS);
    let list = SeededLweCiphertextList::from_container(
        first,
        LweSize(LWE_DIMENSION + 1),
        Part::Switching.mask_seed(name),
        CiphertextModulus::new_native(),
    );
    let first = list.decompress_into_lwe_ciphertext_list().into_container();
    SwitchingKey::new(&with_slots(&first, SwitchingKey::ROWS, others, 1))
}

fn matrices<G: Gadget>(name: &KeyName, part: fn(usize) -> Part, bodies: &[u8]) -> Vec<Matrix<G>> {
    let lists = bodies.par_chunks(G::BODIES * G::ROWS * BODY_BYTES).enumerate();
    let matrix = |(index, bodies)| Matrix::new(&expand(name, part(index), bodies, G::BODIES));
    lists.map(matrix).collect()
}

pub fn expand(name: &KeyName, part: Part, bodies: &[u8], slots: usize) -> Vec<Glwe> {
    let rows = bodies.len() / BODY_BYTES / slots;
    let bodies: Vec<u64> = unpack(bodies, BODY_BITS).map(|body| body << (64 - BODY_BITS)).collect();
    let (first, others) = bodies.split_at(rows * DEGREE);
    let list = SeededGlweCiphertextList::from_container(
        first,
        GlweSize(RANK + 1),
        PolynomialSize(DEGREE),
        part.mask_seed(name),
        CiphertextModulus::new_native(),
    );
    let first = list.decompress_into_glwe_ciphertext_list().into_container();
    let words = with_slots(&first, rows, others, DEGREE);
    words.chunks((RANK + slots) * DEGREE).map(Glwe::from_words).collect()
}

/// Follows each of the first slot's ciphertexts with its bodies in the other slots.
fn with_slots<T: Copy>(first: &[T], rows: usize, others: &[T], body_length: usize) -> Vec<T> {
    let mut words = Vec::with_capacity(first.len() + others.len());
    for (row, ciphertext) in first.chunks(first.len() / rows).enumerate() {
        words.extend(ciphertext);
        words.extend(others.chunks(body_length).skip(row).step_by(rows).flatten());
    }
    words
}
