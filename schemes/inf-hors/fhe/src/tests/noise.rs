//! Every kind of ciphertext that is bootstrapped or decrypted, after both switches.
//!
//! Selectors of 1 are the worst case, since only they pass on their input's rounding error.

use super::{SITE, assert_margin};
use crate::aes::{mix_column, substitute};
use crate::comparison::FAN_IN;
use crate::element::Element;
use crate::lookup::{all, refresh};
use crate::parameters::{DEGREE, SLOTS};
use crate::ring::Glwe;
use crate::switching::Bit;

/// No coefficient holds anything but a bit and noise, so each is a sample.
fn check(point: &str, ciphertexts: &[Glwe], samples: usize) {
    let gap = SLOTS * DEGREE * ciphertexts.len() / samples;
    let phases = |ciphertext| SITE.phases(ciphertext, (0..DEGREE).step_by(gap));
    assert_margin(point, &ciphertexts.iter().flat_map(phases).collect::<Vec<_>>());
}

fn bytes_of_ones(first: usize) -> Vec<Glwe> {
    (first..first + 16).map(|number| SITE.encrypt(number, 0..8)).collect()
}

#[test]
fn aes_keeps_its_margin() {
    let both = |byte: Vec<_>| (substitute(&byte, 0), refresh(&byte));
    let results = SITE.circuit(&|_| ()).map_bytes(&bytes_of_ones(0), both);
    let (substituted, fresh): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    // A byte of a round key is a sum of at most 16 refreshed ones.
    let round_key = |byte| {
        let mut multiple = Glwe::zero();
        multiple.add_multiple(16.0, byte);
        multiple
    };
    let mut sums: Vec<Glwe> = fresh.iter().map(round_key).collect();

    let columns = substituted.as_chunks().0.iter().zip(sums.chunks(4));
    let mixed = columns.flat_map(|(inputs, key)| mix_column(inputs.each_ref(), key));
    check("a round", &mixed.collect::<Vec<_>>(), 4096);

    for (point, offset) in [("the key schedule", 0), ("the last round", 1)] {
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum += &substituted[(index + offset) % 16];
        }
        check(point, &sums, 1024);
    }
    check("the master key", &SITE.evaluator.master[..1], 512);
}

#[test]
fn a_stored_element_keeps_its_margin() {
    let name = &SITE.evaluator.name;
    let stored = Element::new(&SITE.circuit(&|_| ()), &bytes_of_ones(16)).to_bytes(name);
    let element = Element::from_bytes(name, &stored).unwrap();
    for (expected, flag) in [([0xff; 16], 1), ([0xfe; 16], 0)] {
        for Bit { ciphertext, coefficient } in element.matches(&expected) {
            assert_eq!(SITE.decrypt_byte(&ciphertext.lowered(coefficient)) & 1, flag);
        }
    }
    check("a stored element", &element.0, 4096);
}

#[test]
fn the_widest_conjunction_keeps_its_margin() {
    let ciphertext = &SITE.encrypt(32, 0..DEGREE);
    let bits: Vec<Bit> =
        (0..4 * FAN_IN).map(|coefficient| Bit { ciphertext, coefficient }).collect();
    let flags = SITE.circuit(&|_| ()).map_groups(&bits, FAN_IN, |group| all(&group));
    check("a conjunction, and so the verdict", &flags, 2048);
}
