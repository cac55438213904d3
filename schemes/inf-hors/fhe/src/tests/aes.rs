use std::sync::Mutex;

use super::{SITE, assert_margin};
use crate::aes::{BLOCK_BOOTSTRAPS, Cipher, SCHEDULE_BOOTSTRAPS};
use crate::switching::Switched;

/// FIPS 197, appendix B.
#[test]
fn an_encrypted_key_gives_the_standard_s_ciphertext() {
    let phases = Mutex::new(Vec::new());
    let observer = |batch: &[Switched]| {
        phases.lock().unwrap().extend(batch.iter().flat_map(|switched| SITE.slot_phases(switched)));
    };
    let circuit = SITE.circuit(&observer);
    let cipher = Cipher::new(&circuit, &SITE.evaluator.master);
    let block = 0x3243f6a8885a308d313198a2e0370734_u128.to_be_bytes();
    let output = cipher.encrypt(&circuit, &block);
    let bytes: Vec<u8> = output.iter().map(|byte| SITE.decrypt_byte(byte)).collect();
    assert_eq!(bytes, 0x3925841d02dc09fbdc118597196a0b32_u128.to_be_bytes());

    let phases = phases.into_inner().unwrap();
    assert_eq!(phases.len() as u64, SCHEDULE_BOOTSTRAPS + BLOCK_BOOTSTRAPS);
    let (schedule, rounds) = phases.split_at(SCHEDULE_BOOTSTRAPS as usize);
    assert_margin("the example's key schedule", schedule);
    assert_margin("the example's rounds", rounds);
}
