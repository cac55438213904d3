//! The online step: one encrypted bit that says whether all elements are as expected.

use crate::aes::Block;
use crate::circuit::Circuit;
use crate::element::Element;
use crate::format::{Format, KeyName, Malformed, pack};
use crate::lookup::all;
use crate::parameters::{LWE_DIMENSION, ROTATIONS};
use crate::ring::Glwe;
use crate::switching::Bit;

pub const VERDICT_BITS: usize = ROTATIONS.ilog2() as usize;
pub const VERDICT: Format =
    Format { tag: *b"IHV\x01", payload_bytes: ((LWE_DIMENSION + 1) * VERDICT_BITS).div_ceil(8) };

/// The inputs of one AND. Its noise is then about that of a round of AES.
pub const FAN_IN: usize = 24;
/// Bounds the memory of a layer.
const ELEMENTS_AT_ONCE: usize = 64;

pub fn compare(
    circuit: &Circuit,
    name: &KeyName,
    pairs: &[(&[u8], &Block)],
) -> Result<Vec<u8>, Malformed> {
    let mut flags = Vec::new();
    for pairs in pairs.chunks(ELEMENTS_AT_ONCE) {
        let parsed = pairs.iter().map(|(bytes, _)| Element::from_bytes(name, bytes));
        let elements = parsed.collect::<Result<Vec<_>, _>>()?;
        let matches =
            elements.iter().zip(pairs).flat_map(|(element, pair)| element.matches(pair.1));
        flags.extend(conjoin(circuit, &matches.collect::<Vec<_>>()));
    }
    while flags.len() > 1 {
        flags = conjoin(circuit, &constant_terms(&flags));
    }
    let verdict = circuit.keys.switching.switch(&constant_terms(&flags)).pop().ok_or(Malformed)?;
    let first_slot = verdict.0[..=LWE_DIMENSION].iter().copied().map(u64::from);
    Ok(VERDICT.seal(name, &pack(first_slot, VERDICT_BITS)))
}

fn conjoin(circuit: &Circuit, bits: &[Bit]) -> Vec<Glwe> {
    circuit.map_groups(bits, FAN_IN, |group| all(&group))
}

fn constant_terms(flags: &[Glwe]) -> Vec<Bit<'_>> {
    flags.iter().map(|ciphertext| Bit { ciphertext, coefficient: 0 }).collect()
}
