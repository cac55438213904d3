//! Key generation. Sampling, encryption and the noise for 132 bits of security are tfhe's.

use rayon::prelude::*;
use tfhe::core_crypto::algorithms::polynomial_algorithms::polynomial_wrapping_mul;
use tfhe::core_crypto::commons::generators::DeterministicSeeder;
use tfhe::core_crypto::commons::math::random::Seed;
use tfhe::core_crypto::commons::noise_formulas::secure_noise::minimal_lwe_variance_for_132_bits_security_gaussian as secure_variance;
use tfhe::core_crypto::prelude::*;

use crate::aes::Block;
use crate::decryptor::DECRYPTION_KEY;
use crate::format::{KeyName, hash, pack, shorten};
use crate::parameters::{
    Automorphism, Conversion, DEGREE, Digits, Gadget, KEY_SWITCH, LWE_DIMENSION, RANK, Rotation,
    SLOTS,
};
use crate::public_key::{BODY_BITS, PUBLIC_KEY, Part};
use crate::switching::SwitchingKey;
use crate::trace::{TRACE_STEPS, trace_power};

pub struct Secrets {
    /// Public, and the seed of all masks. Like the others it is a hash of the secret seed.
    pub name: KeyName,
    noise_seed: [u8; 16],
    /// Slots share their masks, so each must have keys and noise of its own.
    short: [LweSecretKeyOwned<u32>; SLOTS],
    long: [GlweSecretKeyOwned<u64>; SLOTS],
}

impl Secrets {
    /// The master key is hashed in, so that two of them never share masks and noise.
    pub fn new(seed: &[u8; 32], master: &Block) -> Self {
        let derive = |label: &[u8]| hash(&[b"INF-HORS FHE ", label, seed, master]);
        let key_seed = Seed(u128::from_le_bytes(derive(b"keys")));
        let mut generator = SecretRandomGenerator::<DefaultRandomGenerator>::new(key_seed);
        let short = std::array::from_fn(|_| {
            LweSecretKey::generate_new_binary(LweDimension(LWE_DIMENSION), &mut generator)
        });
        let long = std::array::from_fn(|_| {
            let (rank, degree) = (GlweDimension(RANK), PolynomialSize(DEGREE));
            GlweSecretKey::generate_new_binary(rank, degree, &mut generator)
        });
        Self { name: derive(b"name"), noise_seed: derive(b"noise"), short, long }
    }

    pub fn decryption_key(&self) -> Vec<u8> {
        DECRYPTION_KEY.seal(&self.name, &self.short_key(0))
    }

    pub fn short_key(&self, slot: usize) -> Vec<u8> {
        pack(self.short[slot].as_ref().iter().copied().map(u64::from), 1)
    }

    pub fn public_key(&self, master: &Block) -> Vec<u8> {
        let rotation = (0..LWE_DIMENSION).into_par_iter().map(|step| self.rotation_key(step));
        let switching = (0..SLOTS).into_par_iter().map(|slot| self.switching_key(slot));
        let mut parts: Vec<_> = switching.chain(rotation).collect();
        parts.extend(
            (0..TRACE_STEPS)
                .flat_map(|step| (0..SLOTS).map(move |slot| self.trace_key(step, slot))),
        );
        parts.extend((0..RANK).map(|column| self.square_key(column)));
        parts.extend((1..SLOTS).map(|slot| self.slot_key(slot)));
        let mut bits = vec![0; DEGREE];
        for (index, bit) in bits[..128].iter_mut().enumerate() {
            *bit = u64::from(master[index / 8] >> (index % 8)) << 63;
        }
        parts.push(self.encrypt(Part::Master, 0, bits));
        PUBLIC_KEY.seal(&self.name, &parts.concat())
    }

    /// Slot j holds the first slot's GLWE key divided by X^j.
    fn switching_key(&self, slot: usize) -> Vec<u8> {
        let lowered = |column| {
            let (wrapped, rest) = self.polynomial(0, column).split_at(slot);
            rest.iter().copied().chain(negated(wrapped))
        };
        let levels = |key| (0..KEY_SWITCH.levels).map(move |level| weigh(key, KEY_SWITCH, level));
        let words = (0..RANK).flat_map(lowered).flat_map(levels);
        let messages: Vec<u32> = words.map(|word| (word >> 32) as u32).collect();
        let mut list = SeededLweCiphertextList::new(
            0,
            LweSize(LWE_DIMENSION + 1),
            LweCiphertextCount(SwitchingKey::ROWS),
            Part::Switching.mask_seed(&self.name),
            CiphertextModulus::new_native(),
        );
        encrypt_seeded_lwe_ciphertext_list(
            &self.short[slot],
            &mut list,
            &PlaintextList::from_container(messages),
            noise(LWE_DIMENSION, u32::BITS),
            &mut self.noise_seeder(Part::Switching, slot),
        );
        pack(list.into_container().into_iter().map(u64::from), 32)
    }

    /// The GGSW ciphertext of one bit of each short key. A slot's phase is that bit times the
    /// input's phase in the same slot, and owes nothing to the other bodies.
    fn rotation_key(&self, step: usize) -> Vec<u8> {
        let in_slot = |slot: usize| {
            let bit = u64::from(self.short[slot].as_ref()[step]);
            let times_bit = |column| negated(self.polynomial(slot, column)).map(|key| key * bit);
            let mut factors: Vec<Vec<u64>> =
                (0..RANK).map(|column| times_bit(column).collect()).collect();
            factors.resize(Rotation::COLUMNS, vec![0; DEGREE]);
            factors[RANK + slot][0] = bit;
            self.encrypt_matrix::<Rotation>(Part::Rotation(step), slot, &factors)
        };
        (0..SLOTS).flat_map(in_slot).collect()
    }

    fn trace_key(&self, step: usize, slot: usize) -> Vec<u8> {
        let negated_image = |column| {
            let mut image = vec![0; DEGREE];
            for (index, &key) in self.polynomial(slot, column).iter().enumerate() {
                let exponent = index * trace_power(step) % (2 * DEGREE);
                image[exponent % DEGREE] = if exponent < DEGREE { key.wrapping_neg() } else { key };
            }
            image
        };
        let factors: Vec<_> = (0..RANK).map(negated_image).collect();
        self.encrypt_matrix::<Automorphism>(Part::Trace(step), slot, &factors)
    }

    fn square_key(&self, column: usize) -> Vec<u8> {
        let key = |column| Polynomial::from_container(self.polynomial(0, column));
        let product = |other| {
            let mut product = Polynomial::new(0, PolynomialSize(DEGREE));
            polynomial_wrapping_mul(&mut product, &key(column), &key(other));
            product.into_container()
        };
        let factors: Vec<_> = (0..RANK).map(product).collect();
        self.encrypt_matrix::<Conversion>(Part::Conversion(column), 0, &factors)
    }

    fn slot_key(&self, slot: usize) -> Vec<u8> {
        let factor = |column| negated(self.polynomial(slot, column)).collect();
        let factors: Vec<_> = (0..RANK).map(factor).collect();
        let part = Part::Conversion(RANK + slot - 1);
        self.encrypt_matrix::<Conversion>(part, 0, &factors)
    }

    /// One slot of the matrix that multiplies each polynomial of its input by its factor.
    fn encrypt_matrix<G: Gadget>(&self, part: Part, slot: usize, factors: &[Vec<u64>]) -> Vec<u8> {
        let mut messages = Vec::new();
        for (column, factor) in factors.iter().enumerate() {
            let digits = if column < RANK { G::MASK } else { G::BODY };
            for level in 0..digits.levels {
                messages.extend(factor.iter().map(|value| weigh(*value, digits, level)));
            }
        }
        self.encrypt(part, slot, messages)
    }

    /// One slot's stored bodies, of a ciphertext for every `DEGREE` messages.
    pub fn encrypt(&self, part: Part, slot: usize, messages: Vec<u64>) -> Vec<u8> {
        let mut list = SeededGlweCiphertextList::new(
            0,
            GlweSize(RANK + 1),
            PolynomialSize(DEGREE),
            GlweCiphertextCount(messages.len() / DEGREE),
            part.mask_seed(&self.name),
            CiphertextModulus::new_native(),
        );
        encrypt_seeded_glwe_ciphertext_list(
            &self.long[slot],
            &mut list,
            &PlaintextList::from_container(messages),
            noise(RANK * DEGREE, u64::BITS),
            &mut self.noise_seeder(part, slot),
        );
        pack(list.into_container().into_iter().map(|body| shorten(body, BODY_BITS)), BODY_BITS)
    }

    fn polynomial(&self, slot: usize, column: usize) -> &[u64] {
        &self.long[slot].as_ref()[column * DEGREE..][..DEGREE]
    }

    fn noise_seeder(&self, part: Part, slot: usize) -> DeterministicSeeder<DefaultRandomGenerator> {
        DeterministicSeeder::new(part.seed(&[&self.noise_seed[..], &[slot as u8]].concat()))
    }
}

fn negated(polynomial: &[u64]) -> impl Iterator<Item = u64> {
    polynomial.iter().map(|value| value.wrapping_neg())
}

/// A whole number times the weight of a level, modulo 2^64.
fn weigh(value: u64, digits: Digits, level: usize) -> u64 {
    value.wrapping_mul(((1u128 << 64) / u128::from(digits.scale(level))) as u64)
}

fn noise(dimension: usize, modulus_bits: u32) -> Gaussian<f64> {
    let variance = secure_variance(LweDimension(dimension), f64::from(modulus_bits).exp2());
    Gaussian::from_dispersion_parameter(variance, 0.0)
}

/// Two bodies that shared a mask and either of these would give their difference away.
#[test]
fn slots_share_neither_keys_nor_noise() {
    let secrets = Secrets::new(&[1; 32], &[2; 16]);
    assert_ne!(secrets.short[0], secrets.short[1]);
    assert_ne!(secrets.long[0], secrets.long[1]);
    let noise = |slot| secrets.noise_seeder(Part::Switching, slot).seed();
    assert_ne!(noise(0), noise(1));
}
