//! AES-128 (FIPS 197) of a public block under an encrypted key.

use std::sync::LazyLock;

use rayon::prelude::*;

use crate::bootstrap::Selector;
use crate::circuit::Circuit;
use crate::lookup::{constant, look_up, refresh};
use crate::ring::Glwe;

const ROUNDS: usize = 10;
/// The key, and the last word of each round key but the final one.
pub const SCHEDULE_BOOTSTRAPS: u64 = 128 + 32 * (ROUNDS as u64 - 1);
/// Round 1 needs none, since it uses the selectors of the key.
pub const COLUMN_BOOTSTRAPS: u64 = 32;
pub const LATER_ROUNDS_BOOTSTRAPS: u64 = 128 * (ROUNDS as u64 - 2);
pub const BLOCK_BOOTSTRAPS: u64 = 4 * COLUMN_BOOTSTRAPS + LATER_ROUNDS_BOOTSTRAPS;

pub type Block = [u8; 16];

/// All of a block that one column of round 2 depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Diagonal {
    column: usize,
    bytes: [u8; 4],
}

pub fn diagonals(block: &Block) -> [Diagonal; 4] {
    std::array::from_fn(|column| {
        let bytes = std::array::from_fn(|row| block[shifted(column, row)]);
        Diagonal { column, bytes }
    })
}

pub struct Cipher {
    key: Vec<Vec<Selector>>,
    /// The 16 bytes of each round key, from round 0.
    round_keys: Vec<Vec<Glwe>>,
}

impl Cipher {
    /// KeyExpansion. Only the last word of a round key is bootstrapped, which SubWord needs anyway.
    /// The other three are then derived from it backwards, so that no noise builds up.
    pub fn new(circuit: &Circuit, key: &[Glwe]) -> Self {
        let key = circuit.map_bytes(key, |byte| byte);
        let mut round_keys = vec![key.iter().map(|byte| refresh(byte)).collect::<Vec<_>>()];
        let mut substituted: Vec<Glwe> =
            circuit.pool.install(|| key[12..].par_iter().map(|byte| substitute(byte, 0)).collect());
        let mut round_constant = 1;
        for round in 1..=ROUNDS {
            let previous = &round_keys[round - 1];
            let mut next = next_round_key(previous, &substituted, round_constant);
            if round < ROUNDS {
                let both = |byte: Vec<Selector>| (refresh(&byte), substitute(&byte, 0));
                let last_word: Vec<Glwe>;
                (last_word, substituted) = circuit.map_bytes(&next[12..], both).into_iter().unzip();
                next = round_key_from_last_word(previous, &last_word);
            }
            round_keys.push(next);
            round_constant = double(round_constant);
        }
        Self { key, round_keys }
    }

    pub fn encrypt(&self, circuit: &Circuit, block: &Block) -> Vec<Glwe> {
        self.finish(circuit, self.begin(circuit, &diagonals(block)))
    }

    /// Round 1, and SubBytes of round 2, for some columns: four bytes for each.
    pub fn begin(&self, circuit: &Circuit, diagonals: &[Diagonal]) -> Vec<Glwe> {
        let first_round = |&Diagonal { column, bytes }: &Diagonal| {
            let substitute = |row| substitute(&self.key[shifted(column, row)], bytes[row]);
            let inputs: Vec<Glwe> = (0..4).into_par_iter().map(substitute).collect();
            let round_key = &self.round_keys[1][4 * column..];
            mix_column(std::array::from_fn(|row| &inputs[row]), round_key)
        };
        let state: Vec<Glwe> =
            circuit.pool.install(|| diagonals.par_iter().flat_map_iter(first_round).collect());
        sub_bytes(circuit, &state)
    }

    /// The rest, given what `begin` made of all four columns.
    pub fn finish(&self, circuit: &Circuit, mut substituted: Vec<Glwe>) -> Vec<Glwe> {
        for round_key in &self.round_keys[2..ROUNDS] {
            let mix = |column| {
                let inputs = std::array::from_fn(|row| &substituted[shifted(column, row)]);
                mix_column(inputs, &round_key[4 * column..])
            };
            let state: Vec<Glwe> = (0..4).flat_map(mix).collect();
            substituted = sub_bytes(circuit, &state);
        }
        let mut output = self.round_keys[ROUNDS].clone();
        for (index, byte) in output.iter_mut().enumerate() {
            *byte += &substituted[shifted(index / 4, index % 4)];
        }
        output
    }
}

/// The byte that ShiftRows brings to a place.
fn shifted(column: usize, row: usize) -> usize {
    4 * ((column + row) % 4) + row
}

fn sub_bytes(circuit: &Circuit, state: &[Glwe]) -> Vec<Glwe> {
    circuit.map_bytes(state, |byte| substitute(&byte, 0))
}

/// S, 2S and 3S of byte xor offset, one after the other.
pub fn substitute(byte: &[Selector], offset: u8) -> Glwe {
    look_up(byte, |value| {
        let image = S_BOX[usize::from(value ^ offset)];
        u32::from_le_bytes([image, double(image), double(image) ^ image, 0])
    })
}

/// MixColumns and AddRoundKey, on results of `substitute`.
pub fn mix_column(inputs: [&Glwe; 4], round_key: &[Glwe]) -> [Glwe; 4] {
    std::array::from_fn(|row| {
        let mut sum = round_key[row].clone();
        for (distance, factor) in [2, 3, 1, 1].into_iter().enumerate() {
            sum += &inputs[(row + distance) % 4].lowered(8 * (factor - 1));
        }
        sum
    })
}

fn next_round_key(previous: &[Glwe], substituted: &[Glwe], round_constant: u8) -> Vec<Glwe> {
    let mut word: Vec<Glwe> = (0..4).map(|row| substituted[(row + 1) % 4].clone()).collect();
    word[0] += &constant(round_constant);
    let next_byte = |(index, byte): (usize, &Glwe)| {
        word[index % 4] += byte;
        word[index % 4].clone()
    };
    previous.iter().enumerate().map(next_byte).collect()
}

/// Within a round key, w[i - 1] = w[i] xor w[i - 4].
fn round_key_from_last_word(previous: &[Glwe], last_word: &[Glwe]) -> Vec<Glwe> {
    let mut bytes = [&previous[4..], last_word].concat();
    for index in (0..12).rev() {
        let (earlier, later) = bytes.split_at_mut(index + 4);
        earlier[index] += &later[0];
    }
    bytes
}

/// xtime
fn double(byte: u8) -> u8 {
    (byte << 1) ^ ((byte >> 7) * 0x1b)
}

static S_BOX: LazyLock<[u8; 256]> = LazyLock::new(|| {
    // 3 generates the field's 255 units, and the inverse of 3^i is 3^(255 - i).
    let powers: Vec<u8> =
        std::iter::successors(Some(1), |&x| Some(double(x) ^ x)).take(256).collect();
    let mut inverses = [0u8; 256];
    for (power, inverse) in powers.iter().zip(powers.iter().rev()) {
        inverses[usize::from(*power)] = *inverse;
    }
    inverses.map(|inverse| (0..5).fold(0x63, |sum, places| sum ^ inverse.rotate_left(places)))
});
