//! Runs a layer of bootstraps on all cores.

use rayon::ThreadPool;
use rayon::prelude::*;

use crate::bootstrap::{EvaluationKeys, Selector};
use crate::ring::Glwe;
use crate::switching::{Bit, Switched};

/// The bootstraps that share a pass over the keys. More would push their state out of the cache.
const LARGEST_BATCH: usize = 16;

#[derive(Clone, Copy)]
pub struct Circuit<'a> {
    pub keys: &'a EvaluationKeys,
    pub pool: &'a ThreadPool,
    /// The threads that one layer should keep busy: fewer than the pool's if other layers run.
    pub threads: usize,
    /// Is shown the inputs of the bootstraps as they finish.
    pub observer: &'a (dyn Fn(&[Switched]) + Sync),
}

impl Circuit<'_> {
    /// Bootstraps the bits, and applies the function to the selectors of each group.
    pub fn map_groups<T: Send>(
        &self,
        bits: &[Bit],
        group_size: usize,
        function: impl Fn(Vec<Selector>) -> T + Sync,
    ) -> Vec<T> {
        let batch_size = bits.len().div_ceil(self.threads).clamp(1, LARGEST_BATCH);
        self.pool.install(|| {
            let batches = bits.par_chunks(batch_size).with_max_len(1);
            let rotated: Vec<Glwe> = batches.flat_map_iter(|batch| self.rotate(batch)).collect();
            let groups = rotated.par_chunks(group_size).with_max_len(1);
            groups.map(|group| function(self.selectors(group))).collect()
        })
    }

    pub fn map_bytes<T: Send>(
        &self,
        bytes: &[Glwe],
        function: impl Fn(Vec<Selector>) -> T + Sync,
    ) -> Vec<T> {
        let bits_of = |ciphertext| (0..8).map(move |coefficient| Bit { ciphertext, coefficient });
        let bits: Vec<Bit> = bytes.iter().flat_map(bits_of).collect();
        self.map_groups(&bits, 8, function)
    }

    fn rotate(&self, batch: &[Bit]) -> Vec<Glwe> {
        let switched = self.keys.switching.switch(batch);
        let rotated = self.keys.rotate_blindly(&switched);
        (self.observer)(&switched);
        rotated
    }

    fn selectors(&self, group: &[Glwe]) -> Vec<Selector> {
        group.par_iter().map(|rotated| self.keys.selector(rotated)).collect()
    }
}
