//! Key generation. Sampling, encryption and the noise for 132 bits of security are tfhe's.

use rayon::prelude::*;
use tfhe::core_crypto::algorithms::polynomial_algorithms::polynomial_wrapping_mul;
use tfhe::core_crypto::commons::generators::DeterministicSeeder;
use tfhe::core_crypto::commons::math::random::Seed;
use tfhe::core_crypto::commons::noise_formulas::secure_noise::minimal_lwe_variance_for_132_bits_security_gaussian as secure_variance;
use tfhe::core_crypto::prelude::*;

use crate::aes::Block;
use crate::bootstrap::{TRACE_STEPS, trace_power};
use crate::decryptor::DECRYPTION_KEY;
use crate::format::{KeyName, hash, pack, shorten};
use crate::parameters::{Conversion, DEGREE, Gadget, KEY_SWITCH, LWE_DIMENSION, RANK, Rotation};
use crate::public_key::{BODY_BITS, PUBLIC_KEY, Part};
use crate::switching::SwitchingKey;

pub struct Secrets {
    /// Public, and the seed of all masks. Like the others it is a hash of the secret seed.
    pub name: KeyName,
    noise_seed: [u8; 16],
    short: LweSecretKeyOwned<u32>,
    long: GlweSecretKeyOwned<u64>,
}

impl Secrets {
    /// The master key is hashed in, so that two of them never share masks and noise.
    pub fn new(seed: &[u8; 32], master: &Block) -> Self {
        let derive = |label: &[u8]| hash(&[b"INF-HORS FHE ", label, seed, master]);
        let key_seed = Seed(u128::from_le_bytes(derive(b"keys")));
        let mut generator = SecretRandomGenerator::<DefaultRandomGenerator>::new(key_seed);
        Self {
            name: derive(b"name"),
            noise_seed: derive(b"noise"),
            short: LweSecretKey::generate_new_binary(LweDimension(LWE_DIMENSION), &mut generator),
            long: GlweSecretKey::generate_new_binary(
                GlweDimension(RANK),
                PolynomialSize(DEGREE),
                &mut generator,
            ),
        }
    }

    pub fn decryption_key(&self) -> Vec<u8> {
        let bits = self.short.as_ref().iter().map(|bit| u64::from(*bit));
        DECRYPTION_KEY.seal(&self.name, &pack(bits, 1))
    }

    pub fn public_key(&self, master: &Block) -> Vec<u8> {
        let rotation = || (0..LWE_DIMENSION).into_par_iter().map(|step| self.rotation_key(step));
        let (switching, rotation): (_, Vec<_>) =
            rayon::join(|| self.switching_key(), || rotation().collect());
        let mut parts = vec![switching];
        parts.extend(rotation);
        parts.extend((0..TRACE_STEPS).map(|step| self.trace_key(step)));
        parts.extend((0..RANK).map(|column| self.square_key(column)));
        let mut bits = vec![0; DEGREE];
        for (index, bit) in bits[..128].iter_mut().enumerate() {
            *bit = u64::from(master[index / 8] >> (index % 8)) << 63;
        }
        parts.push(self.encrypt(Part::Master, bits));
        PUBLIC_KEY.seal(&self.name, &parts.concat())
    }

    fn switching_key(&self) -> Vec<u8> {
        let levels = |&bit: &u64| {
            (0..KEY_SWITCH.levels).map(move |level| (bit as u32) << (32 - KEY_SWITCH.depth(level)))
        };
        let messages: Vec<u32> = self.long.as_ref().iter().flat_map(levels).collect();
        let mut list = SeededLweCiphertextList::new(
            0,
            LweSize(LWE_DIMENSION + 1),
            LweCiphertextCount(SwitchingKey::ROWS),
            Part::Switching.mask_seed(&self.name),
            CiphertextModulus::new_native(),
        );
        encrypt_seeded_lwe_ciphertext_list(
            &self.short,
            &mut list,
            &PlaintextList::from_container(messages),
            noise(LWE_DIMENSION, u32::BITS),
            &mut self.noise_seeder(Part::Switching),
        );
        pack(list.into_container().into_iter().map(u64::from), 32)
    }

    /// The GGSW ciphertext of one bit of the short key.
    fn rotation_key(&self, step: usize) -> Vec<u8> {
        let bit = u64::from(self.short.as_ref()[step]);
        let times_bit =
            |column| self.polynomial(column).iter().map(|key| (key * bit).wrapping_neg());
        let mut factors: Vec<Vec<u64>> =
            (0..RANK).map(|column| times_bit(column).collect()).collect();
        let mut constant = vec![0; DEGREE];
        constant[0] = bit;
        factors.push(constant);
        self.encrypt_matrix::<Rotation>(Part::Rotation(step), &factors)
    }

    fn trace_key(&self, step: usize) -> Vec<u8> {
        let negated_image = |column| {
            let mut image = vec![0; DEGREE];
            for (index, &key) in self.polynomial(column).iter().enumerate() {
                let exponent = index * trace_power(step) % (2 * DEGREE);
                image[exponent % DEGREE] = if exponent < DEGREE { key.wrapping_neg() } else { key };
            }
            image
        };
        let factors: Vec<_> = (0..RANK).map(negated_image).collect();
        self.encrypt_matrix::<Conversion>(Part::Conversion(step), &factors)
    }

    fn square_key(&self, column: usize) -> Vec<u8> {
        let key = |column| Polynomial::from_container(self.polynomial(column));
        let product = |other| {
            let mut product = Polynomial::new(0, PolynomialSize(DEGREE));
            polynomial_wrapping_mul(&mut product, &key(column), &key(other));
            product.into_container()
        };
        let factors: Vec<_> = (0..RANK).map(product).collect();
        self.encrypt_matrix::<Conversion>(Part::Conversion(TRACE_STEPS + column), &factors)
    }

    /// The matrix that multiplies each polynomial of its input by that polynomial's factor.
    fn encrypt_matrix<G: Gadget>(&self, part: Part, factors: &[Vec<u64>]) -> Vec<u8> {
        let mut messages = Vec::new();
        for (column, factor) in factors.iter().enumerate() {
            let digits = if column < RANK { G::MASK } else { G::BODY };
            for level in 0..digits.levels {
                messages.extend(factor.iter().map(|value| value << (64 - digits.depth(level))));
            }
        }
        self.encrypt(part, messages)
    }

    /// The stored bodies of a ciphertext for every `DEGREE` messages.
    pub fn encrypt(&self, part: Part, messages: Vec<u64>) -> Vec<u8> {
        let mut list = SeededGlweCiphertextList::new(
            0,
            GlweSize(RANK + 1),
            PolynomialSize(DEGREE),
            GlweCiphertextCount(messages.len() / DEGREE),
            part.mask_seed(&self.name),
            CiphertextModulus::new_native(),
        );
        encrypt_seeded_glwe_ciphertext_list(
            &self.long,
            &mut list,
            &PlaintextList::from_container(messages),
            noise(RANK * DEGREE, u64::BITS),
            &mut self.noise_seeder(part),
        );
        pack(list.into_container().into_iter().map(|body| shorten(body, BODY_BITS)), BODY_BITS)
    }

    fn polynomial(&self, column: usize) -> &[u64] {
        &self.long.as_ref()[column * DEGREE..][..DEGREE]
    }

    fn noise_seeder(&self, part: Part) -> DeterministicSeeder<DefaultRandomGenerator> {
        DeterministicSeeder::new(part.seed(&self.noise_seed))
    }
}

fn noise(dimension: usize, modulus_bits: u32) -> Gaussian<f64> {
    let variance = secure_variance(LweDimension(dimension), f64::from(modulus_bits).exp2());
    Gaussian::from_dispersion_parameter(variance, 0.0)
}
