//! The envelope of keys, elements and verdicts: tag, key name, payload, checksum.

use sha2::{Digest, Sha256};

/// Names a key pair, so that nothing is opened or compared under another.
pub type KeyName = [u8; 16];

const TAG_BYTES: usize = 4;
const CHECKSUM_BYTES: usize = 16;

#[derive(Debug, PartialEq)]
pub struct Malformed;

pub struct Format {
    /// Three letters and the version, which also stands for the parameter set.
    pub tag: [u8; TAG_BYTES],
    pub payload_bytes: usize,
}

impl Format {
    pub const fn bytes(&self) -> usize {
        TAG_BYTES + size_of::<KeyName>() + self.payload_bytes + CHECKSUM_BYTES
    }

    pub fn seal(&self, name: &KeyName, payload: &[u8]) -> Vec<u8> {
        assert_eq!(payload.len(), self.payload_bytes);
        let mut bytes = [&self.tag[..], name, payload].concat();
        bytes.extend(hash(&[&bytes]));
        bytes
    }

    /// The checksum finds damage; it does not authenticate.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(KeyName, &'a [u8]), Malformed> {
        let (content, checksum) = bytes.split_last_chunk().ok_or(Malformed)?;
        let rest = content.strip_prefix(&self.tag).ok_or(Malformed)?;
        let (name, payload) = rest.split_first_chunk().ok_or(Malformed)?;
        let intact = payload.len() == self.payload_bytes && hash(&[content]) == *checksum;
        intact.then_some((*name, payload)).ok_or(Malformed)
    }

    pub fn open_under<'a>(&self, name: &KeyName, bytes: &'a [u8]) -> Result<&'a [u8], Malformed> {
        let (found, payload) = self.open(bytes)?;
        (found == *name).then_some(payload).ok_or(Malformed)
    }
}

/// The first half of SHA-256.
pub fn hash(parts: &[&[u8]]) -> [u8; CHECKSUM_BYTES] {
    let hasher = parts.iter().fold(Sha256::new(), |hasher, part| hasher.chain_update(part));
    let digest = hasher.finalize();
    std::array::from_fn(|index| digest[index])
}

/// Writes the low `width` bits of each value, least significant first. `width` is at most 56.
pub fn pack(values: impl IntoIterator<Item = u64>, width: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let (mut pending, mut count) = (0u64, 0);
    for value in values {
        pending |= (value & ((1 << width) - 1)) << count;
        count += width;
        bytes.extend(&pending.to_le_bytes()[..count / 8]);
        pending >>= count / 8 * 8;
        count %= 8;
    }
    if count > 0 {
        bytes.push(pending as u8);
    }
    bytes
}

pub fn unpack(bytes: &[u8], width: usize) -> impl Iterator<Item = u64> {
    (0..bytes.len() * 8 / width).map(move |index| {
        let (first, last) = (index * width, (index + 1) * width);
        let span = bytes[first / 8..last.div_ceil(8)].iter().rev();
        let word = span.fold(0, |word, byte| word << 8 | u64::from(*byte));
        word >> (first % 8) & ((1 << width) - 1)
    })
}

/// The top `width` bits of a word, rounded.
pub fn shorten(word: u64, width: usize) -> u64 {
    word.wrapping_add(1 << (63 - width)) >> (64 - width)
}
