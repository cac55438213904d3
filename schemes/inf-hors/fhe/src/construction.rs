//! The offline step: from Enc(master) to the elements of one signer and state.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use crate::aes::{self, Block, Cipher, Diagonal, diagonals};
use crate::circuit::Circuit;
use crate::element::{ELEMENT_BOOTSTRAPS, Element};
use crate::lookup::constant;
use crate::parameters::SLOTS;
use crate::public_key::Evaluator;
use crate::ring::Glwe;
use crate::switching::Switched;

const PROGRESS_PERIOD: Duration = Duration::from_secs(1);
/// Elements are built side by side, each on about this many threads, so that batches stay full.
const THREADS_PER_ELEMENT: usize = 4;

pub struct Request<'a> {
    pub signer: &'a Block,
    pub index: &'a Block,
    pub blocks: &'a [Block],
    pub iv: &'a Block,
}

pub trait Listener {
    fn element(&mut self, position: usize, element: &[u8]);
    fn progress(&mut self, done: u64, total: u64);
}

type Finished = (usize, Vec<u8>);

/// Calls the listener on this thread only.
pub fn build(
    evaluator: &Evaluator,
    pool: &ThreadPool,
    listener: &mut impl Listener,
    request: &Request,
) {
    if request.blocks.is_empty() {
        return;
    }
    let job = Job::new(evaluator, request);
    let done = AtomicU64::new(0);
    let observer = &|batch: &[Switched]| {
        done.fetch_add((SLOTS * batch.len()) as u64, Relaxed);
    };
    let threads = pool.current_num_threads();
    let circuit = Circuit { keys: &evaluator.keys, pool, threads, observer };
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| job.run(&circuit, sender));
        relay(listener, &receiver, &done, job.bootstraps());
    });
    listener.progress(done.into_inner(), job.bootstraps());
}

fn relay(
    listener: &mut impl Listener,
    finished: &Receiver<Finished>,
    done: &AtomicU64,
    total: u64,
) {
    let mut due = Instant::now();
    loop {
        match finished.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok((position, element)) => listener.element(position, &element),
            Err(RecvTimeoutError::Timeout) => {
                listener.progress(done.load(Relaxed), total);
                due = Instant::now() + PROGRESS_PERIOD;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

struct Job<'a> {
    evaluator: &'a Evaluator,
    request: &'a Request<'a>,
    /// The columns of round 2 under the one-time key. Blocks that are alike share most of them.
    columns: HashMap<Diagonal, OnceLock<Vec<Glwe>>>,
}

impl<'a> Job<'a> {
    fn new(evaluator: &'a Evaluator, request: &'a Request) -> Self {
        let distinct = request.blocks.iter().flat_map(diagonals);
        let columns = distinct.map(|diagonal| (diagonal, OnceLock::new())).collect();
        Self { evaluator, request, columns }
    }

    fn bootstraps(&self) -> u64 {
        let chain = 3 * aes::SCHEDULE_BOOTSTRAPS + 2 * aes::BLOCK_BOOTSTRAPS;
        let one_way = aes::SCHEDULE_BOOTSTRAPS + aes::BLOCK_BOOTSTRAPS;
        let element = aes::LATER_ROUNDS_BOOTSTRAPS + one_way + ELEMENT_BOOTSTRAPS;
        chain
            + self.columns.len() as u64 * aes::COLUMN_BOOTSTRAPS
            + self.request.blocks.len() as u64 * element
    }

    /// Elements are driven by plain threads, which hand one layer at a time to the pool. Inside
    /// the pool, a waiting thread would start further elements before it finished its own.
    fn run(&self, circuit: &Circuit, finished: Sender<Finished>) {
        let seed =
            Cipher::new(circuit, &self.evaluator.master).encrypt(circuit, self.request.signer);
        let one_time_key = Cipher::new(circuit, &seed).encrypt(circuit, self.request.index);
        let cipher = Cipher::new(circuit, &one_time_key);

        // With two at least, one fills the gaps between the layers of another.
        let drivers = circuit.threads.div_ceil(THREADS_PER_ELEMENT).max(2);
        let drivers = drivers.min(self.request.blocks.len());
        let circuit = Circuit { threads: circuit.threads.div_ceil(drivers), ..*circuit };
        let next = AtomicUsize::new(0);
        let drive = || {
            loop {
                let position = next.fetch_add(1, Relaxed);
                let Some(block) = self.request.blocks.get(position) else { return };
                let element = self.element(&circuit, &cipher, block).to_bytes(&self.evaluator.name);
                finished.send((position, element)).expect("the relay outlives the job");
            }
        };
        thread::scope(|scope| {
            for _ in 0..drivers {
                scope.spawn(drive);
            }
        });
    }

    fn element(&self, circuit: &Circuit, cipher: &Cipher, block: &Block) -> Element {
        let column = |diagonal| {
            self.columns[&diagonal].get_or_init(|| cipher.begin(circuit, &[diagonal])).clone()
        };
        let secret = cipher.finish(circuit, diagonals(block).map(column).concat());
        // Davies-Meyer
        let mut image = Cipher::new(circuit, &secret).encrypt(circuit, self.request.iv);
        for (byte, iv_byte) in image.iter_mut().zip(self.request.iv) {
            *byte += &constant(*iv_byte);
        }
        Element::new(circuit, &image)
    }
}

#[test]
fn blocks_of_two_byte_numbers_share_most_of_round_two() {
    let block = |number: u128| (number << 96).to_le_bytes();
    let blocks: Vec<Block> = (0..1024).map(block).collect();
    let request = Request { signer: &block(0), index: &block(0), blocks: &blocks, iv: &block(0) };
    let job = Job::new(&crate::tests::SITE.evaluator, &request);
    assert_eq!(job.columns.len(), 1 + 1 + 4 + 256);
    assert_eq!(job.bootstraps(), 3552 + 262 * 32 + 1024 * 2720);
}
