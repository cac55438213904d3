//! The one role that holds a secret key. It opens verdicts and nothing else.

use crate::comparison::{VERDICT, VERDICT_BITS};
use crate::format::{Format, Malformed, unpack};
use crate::parameters::{LWE_DIMENSION, ROTATIONS};

/// The bits of the first slot's short key.
pub const DECRYPTION_KEY: Format =
    Format { tag: *b"IHS\x01", payload_bytes: LWE_DIMENSION.div_ceil(8) };

pub fn decrypt(decryption_key: &[u8], verdict: &[u8]) -> Result<bool, Malformed> {
    let (name, key) = DECRYPTION_KEY.open(decryption_key)?;
    let words: Vec<u64> = unpack(VERDICT.open_under(&name, verdict)?, VERDICT_BITS).collect();
    Ok(phase(key, &words) >= ROTATIONS / 2)
}

pub fn phase(key: &[u8], words: &[u64]) -> usize {
    let terms = words[..LWE_DIMENSION].iter().zip(unpack(key, 1));
    let product: u64 = terms.map(|(word, bit)| word * bit).sum();
    words[LWE_DIMENSION].wrapping_sub(product) as usize % ROTATIONS
}
