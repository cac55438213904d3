//! The C functions.

use std::ffi::{c_int, c_void};
use std::ptr::{null, null_mut};
use std::thread::{self, ThreadId};

use super::{MASTER, SEED, SITE};
use crate::aes::Block;
use crate::comparison::VERDICT;
use crate::decryptor::DECRYPTION_KEY;
use crate::element::{ELEMENT, Element};
use crate::format::hash;
use crate::interface::*;
use crate::keygen::Secrets;
use crate::public_key::PUBLIC_KEY;

fn fresh_element(position: usize, value: &Block) -> Vec<u8> {
    let ciphertext = |(index, bytes): (usize, &[u8])| {
        let ones = bytes.iter().enumerate().map(|(lane, byte)| 4 * usize::from(*byte) + lane);
        SITE.encrypt(100 + 4 * position + index, ones)
    };
    Element(value.chunks(4).enumerate().map(ciphertext).collect()).to_bytes(&SITE.evaluator.name)
}

fn compare(elements: &[Vec<u8>], expected: &[Block]) -> Option<Vec<u8>> {
    let mut verdict = vec![0; VERDICT.bytes()];
    let starts: Vec<_> = elements.iter().map(|element| element.as_ptr()).collect();
    let (evaluator, output) = (Some(&SITE.evaluator), verdict.as_mut_ptr());
    let status = unsafe {
        sb_fhe_compare(evaluator, output, starts.as_ptr(), expected.as_ptr(), starts.len())
    };
    (status == 0).then_some(verdict)
}

fn decrypt(key: &[u8], verdict: &[u8]) -> c_int {
    unsafe { sb_fhe_decrypt(key.as_ptr(), verdict.as_ptr()) }
}

fn equal(elements: &[Vec<u8>], expected: &[Block]) -> c_int {
    decrypt(&SITE.decryption_key, &compare(elements, expected).unwrap())
}

/// With a bit flipped in the tag, the version, the key's name, the payload and the checksum.
fn damaged(bytes: &[u8]) -> [Vec<u8>; 5] {
    [0, 3, 4, bytes.len() / 2, bytes.len() - 1].map(|place| {
        let mut copy = bytes.to_vec();
        copy[place] ^= 1;
        copy
    })
}

#[test]
fn the_header_has_the_sizes() {
    let header = include_str!("../../evaluator.h");
    let formats = [
        ("PUBLIC_KEY", PUBLIC_KEY),
        ("SECRET_KEY", DECRYPTION_KEY),
        ("ELEMENT", ELEMENT),
        ("VERDICT", VERDICT),
    ];
    for (name, format) in formats {
        let line = format!("#define SB_FHE_{name}_BYTES {}\n", format.bytes());
        assert!(header.contains(&line), "{line}");
    }
}

#[test]
fn keys_depend_on_their_inputs_alone() {
    let (mut public, mut secret) = (vec![0; PUBLIC_KEY.bytes()], vec![0; DECRYPTION_KEY.bytes()]);
    let status = unsafe {
        sb_fhe_keygen(public.as_mut_ptr(), secret.as_mut_ptr(), Some(&SEED), Some(&MASTER))
    };
    assert_eq!(status, 0);
    assert!(public == SITE.public_key && secret == SITE.decryption_key);
    for other in [Secrets::new(&[2; 32], &MASTER), Secrets::new(&SEED, &[0; 16])] {
        assert_ne!(other.name, SITE.evaluator.name);
    }
}

#[test]
fn one_wrong_bit_anywhere_changes_the_verdict() {
    for count in [16, 25] {
        let values: Vec<Block> = (0..count).map(|position| hash(&[&[position as u8]])).collect();
        let elements: Vec<_> = (0..count).map(|at| fresh_element(at, &values[at])).collect();
        assert_eq!(equal(&elements, &values), 1);
        // The ends of the whole, and of the groups that are conjoined first.
        for bit in [0, 8 * 23 + 5, 8 * 120 + 2, 128 * count - 1] {
            let mut wrong = values.clone();
            wrong.as_flattened_mut()[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(equal(&elements, &wrong), 0, "bit {bit} of {count} elements");
        }
    }
}

#[test]
fn wrong_bytes_do_not_cancel() {
    let elements = [fresh_element(30, &[0; 16])];
    assert_eq!(equal(&elements, &[[0; 16]]), 1);
    assert_eq!(equal(&elements, &[[0xff; 16]]), 0);
    assert_eq!(equal(&elements, &[0x0101_u128.to_le_bytes()]), 0);
}

#[test]
fn damaged_and_foreign_inputs_are_refused() {
    let element = fresh_element(31, &MASTER);
    let foreign = ELEMENT.seal(&[0; 16], ELEMENT.open(&element).unwrap().1);
    for bad in damaged(&element).into_iter().chain([foreign]) {
        assert_eq!(compare(&[element.clone(), bad], &[MASTER; 2]), None);
    }
    assert_eq!(compare(&[], &[]), None);

    let verdict = compare(&[element], &[MASTER]).unwrap();
    for bad in damaged(&verdict) {
        assert!(decrypt(&SITE.decryption_key, &bad) < 0);
    }
    let foreign = Secrets::new(&[2; 32], &MASTER).decryption_key();
    for bad in damaged(&SITE.decryption_key).into_iter().chain([foreign]) {
        assert!(decrypt(&bad, &verdict) < 0);
    }
    for bad in damaged(&SITE.public_key) {
        assert!(unsafe { sb_fhe_open(bad.as_ptr()) }.is_null());
    }
}

#[test]
fn null_pointers_are_refused() {
    let block = Some(&MASTER);
    unsafe {
        assert!(sb_fhe_keygen(null_mut(), null_mut(), None, None) < 0);
        assert!(sb_fhe_open(null()).is_null());
        assert!(
            sb_fhe_build_elements(Some(&SITE.evaluator), None, block, block, &MASTER, 1, block) < 0
        );
        assert!(sb_fhe_compare(Some(&SITE.evaluator), null_mut(), null(), &MASTER, 1) < 0);
        assert!(sb_fhe_decrypt(SITE.decryption_key.as_ptr(), null()) < 0);
    }
    sb_fhe_close(None);
}

#[derive(Default)]
struct Heard {
    elements: [Vec<u8>; 2],
    progress: Vec<(u64, u64)>,
    threads: Vec<ThreadId>,
}

unsafe extern "C" fn hear_element(context: *mut c_void, position: usize, element: *const u8) {
    let heard = unsafe { &mut *context.cast::<Heard>() };
    heard.elements[position]
        .extend(unsafe { std::slice::from_raw_parts(element, ELEMENT.bytes()) });
    heard.threads.push(thread::current().id());
}

unsafe extern "C" fn hear_progress(context: *mut c_void, done: u64, total: u64) {
    let heard = unsafe { &mut *context.cast::<Heard>() };
    heard.progress.push((done, total));
    heard.threads.push(thread::current().id());
}

#[test]
#[ignore = "takes a minute of CPU time"]
fn two_elements_that_share_columns_are_right() {
    let [signer, index, first, second] = [5u128, 7, 300, 301].map(|x| (x << 96).to_le_bytes());
    let mut heard = Heard::default();
    let listener = Callbacks {
        context: (&raw mut heard).cast(),
        element: Some(hear_element),
        progress: Some(hear_progress),
    };
    let (blocks, iv) = ([first, second], Some(&[0xa5; 16]));
    let (evaluator, signer, index) = (Some(&SITE.evaluator), Some(&signer), Some(&index));
    let status = unsafe {
        sb_fhe_build_elements(evaluator, Some(&listener), signer, index, blocks.as_ptr(), 2, iv)
    };
    assert_eq!(status, 0);
    assert!(heard.threads.iter().all(|id| *id == thread::current().id()));
    assert!(heard.progress.is_sorted());
    assert_eq!(heard.progress.last(), Some(&(9152, 9152)));
    // From a cleartext AES.
    let images = [0xbdd89c9f173425e05e46d86f424af227, 0x3951b0c53af292b3198d85515a61197d];
    assert_eq!(equal(&heard.elements, &images.map(u128::to_be_bytes)), 1);
}
