//! Runs a layer of bootstraps on all cores.

use rayon::ThreadPool;
use rayon::prelude::*;

use crate::bootstrap::{EvaluationKeys, Selector};
use crate::parameters::SLOTS;
use crate::ring::Glwe;
use crate::switching::{Bit, Switched};

/// The blind rotations that share a pass over the keys. More would not fit in the cache.
const LARGEST_BATCH: usize = 16;

#[derive(Clone, Copy)]
pub struct Circuit<'a> {
    pub keys: &'a EvaluationKeys,
    pub pool: &'a ThreadPool,
    /// The threads that one layer should keep busy: fewer than the pool's if other layers run.
    pub threads: usize,
    /// Is shown the inputs of the bootstraps as they finish, `SLOTS` in each.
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
        let gather = |bits| self.keys.gather(bits);
        let gathered: Vec<Glwe> =
            self.pool.install(|| bits.par_chunks(SLOTS).map(gather).collect());
        self.apply(&self.rotate_first(&gathered, SLOTS), bits.len(), group_size, function)
    }

    /// Bootstraps the bytes, and applies the function to the selectors of each.
    pub fn map_bytes<T: Send>(
        &self,
        bytes: &[Glwe],
        function: impl Fn(Vec<Selector>) -> T + Sync,
    ) -> Vec<T> {
        self.apply(&self.rotate_first(bytes, 8), 8 * bytes.len(), 8, function)
    }

    /// The blind rotations of the first `count` coefficients of each ciphertext.
    fn rotate_first(&self, ciphertexts: &[Glwe], count: usize) -> Vec<Glwe> {
        let leaders = |ciphertext| {
            (0..count).step_by(SLOTS).map(move |coefficient| Bit { ciphertext, coefficient })
        };
        let bits: Vec<Bit> = ciphertexts.iter().flat_map(leaders).collect();
        let batch_size = bits.len().div_ceil(self.threads).clamp(1, LARGEST_BATCH);
        let batches = bits.par_chunks(batch_size).with_max_len(1);
        self.pool.install(|| batches.flat_map_iter(|batch| self.rotate(batch)).collect())
    }

    /// Slots past the first `count` hold no bit.
    fn apply<T: Send>(
        &self,
        rotated: &[Glwe],
        count: usize,
        group_size: usize,
        function: impl Fn(Vec<Selector>) -> T + Sync,
    ) -> Vec<T> {
        assert!(group_size.is_multiple_of(SLOTS));
        let groups = rotated.par_chunks(group_size / SLOTS).with_max_len(1).enumerate();
        let of_group = |(number, group)| {
            let mut selectors = self.selectors(group);
            selectors.truncate(count - number * group_size);
            function(selectors)
        };
        self.pool.install(|| groups.map(of_group).collect())
    }

    fn rotate(&self, batch: &[Bit]) -> Vec<Glwe> {
        let switched = self.keys.switching.switch(batch);
        let rotated = self.keys.rotate_blindly(&switched);
        (self.observer)(&switched);
        rotated
    }

    fn selectors(&self, group: &[Glwe]) -> Vec<Selector> {
        group.par_iter().flat_map_iter(|rotated| self.keys.selectors(rotated)).collect()
    }
}
