//! The functions of evaluator.h.
//!
//! SAFETY, for every function here: a pointer is null, or valid for the size that the header gives.

use std::ffi::{c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::aes::Block;
use crate::circuit::Circuit;
use crate::comparison::{VERDICT, compare};
use crate::construction::{Listener, Request, build};
use crate::decryptor::{DECRYPTION_KEY, decrypt};
use crate::element::ELEMENT;
use crate::keygen::Secrets;
use crate::public_key::{Evaluator, PUBLIC_KEY};

const FAILURE: c_int = -1;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Callbacks {
    pub context: *mut c_void,
    pub element: Option<unsafe extern "C" fn(*mut c_void, usize, *const u8)>,
    pub progress: Option<unsafe extern "C" fn(*mut c_void, u64, u64)>,
}

impl Listener for Callbacks {
    fn element(&mut self, position: usize, element: &[u8]) {
        if let Some(callback) = self.element {
            unsafe { callback(self.context, position, element.as_ptr()) }
        }
    }

    fn progress(&mut self, done: u64, total: u64) {
        if let Some(callback) = self.progress {
            unsafe { callback(self.context, done, total) }
        }
    }
}

/// No panic may unwind into C.
fn guarded<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok().flatten()
}

fn status(work: impl FnOnce() -> Option<()>) -> c_int {
    guarded(work).map_or(FAILURE, |()| 0)
}

/// A pool lasts for one call, so that it has the cores that the caller has at that time.
fn new_pool() -> Option<ThreadPool> {
    ThreadPoolBuilder::new().build().ok()
}

unsafe fn input<'a, T>(start: *const T, count: usize) -> Option<&'a [T]> {
    if count == 0 {
        return Some(&[]);
    }
    (!start.is_null()).then(|| unsafe { slice::from_raw_parts(start, count) })
}

unsafe fn output(start: *mut u8, bytes: &[u8]) -> Option<()> {
    (!start.is_null())
        .then(|| unsafe { start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_fhe_keygen(
    public_key: *mut u8,
    decryption_key: *mut u8,
    seed: Option<&[u8; 32]>,
    master: Option<&Block>,
) -> c_int {
    status(|| {
        let master = master?;
        let secrets = Secrets::new(seed?, master);
        let public = new_pool()?.install(|| secrets.public_key(master));
        unsafe { output(public_key, &public) }?;
        unsafe { output(decryption_key, &secrets.decryption_key()) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_fhe_open(public_key: *const u8) -> *mut Evaluator {
    let evaluator = guarded(|| {
        let bytes = unsafe { input(public_key, PUBLIC_KEY.bytes()) }?;
        new_pool()?.install(|| Evaluator::open(bytes)).ok()
    });
    evaluator.map_or(ptr::null_mut(), |evaluator| Box::into_raw(Box::new(evaluator)))
}

#[unsafe(no_mangle)]
pub extern "C" fn sb_fhe_close(evaluator: Option<Box<Evaluator>>) {
    drop(evaluator);
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_fhe_build_elements(
    evaluator: Option<&Evaluator>,
    listener: Option<&Callbacks>,
    signer: Option<&Block>,
    index: Option<&Block>,
    blocks: *const Block,
    count: usize,
    iv: Option<&Block>,
) -> c_int {
    status(|| {
        let mut listener = *listener.filter(|listener| listener.element.is_some())?;
        let blocks = unsafe { input(blocks, count) }?;
        let request = Request { signer: signer?, index: index?, blocks, iv: iv? };
        build(evaluator?, &new_pool()?, &mut listener, &request);
        Some(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_fhe_compare(
    evaluator: Option<&Evaluator>,
    verdict: *mut u8,
    elements: *const *const u8,
    expected: *const Block,
    count: usize,
) -> c_int {
    status(|| {
        let Evaluator { name, keys, .. } = evaluator?;
        let (elements, expected) = unsafe { (input(elements, count)?, input(expected, count)?) };
        let pair = |(&start, block)| Some((unsafe { input(start, ELEMENT.bytes()) }?, block));
        let pairs = elements.iter().zip(expected).map(pair).collect::<Option<Vec<_>>>()?;
        let pool = &new_pool()?;
        let circuit =
            Circuit { keys, pool, threads: pool.current_num_threads(), observer: &|_| () };
        unsafe { output(verdict, &compare(&circuit, name, &pairs).ok()?) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sb_fhe_decrypt(decryption_key: *const u8, verdict: *const u8) -> c_int {
    let equal = guarded(|| {
        let key = unsafe { input(decryption_key, DECRYPTION_KEY.bytes()) }?;
        decrypt(key, unsafe { input(verdict, VERDICT.bytes()) }?).ok()
    });
    equal.map_or(FAILURE, c_int::from)
}
