//! External products, where nearly all the time goes.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Range;

use crate::complex::{Complex, Line, Stream};
use crate::fourier::{self, CHUNK, CHUNKS, GAIN, LINES, Spectrum, TWIDDLES};
use crate::lanes::{Kernel, LANES, Lanes, Quad, dispatch};
use crate::parameters::{Digits, Gadget, RANK, Rotation, STRIDE, Selection};
use crate::ring::{Glwe, Polynomial, QUADS};

const MOST_COLUMNS: usize = Rotation::COLUMNS;
/// With this many at each place, a batch of eight or more products fetches the whole next matrix.
const UPCOMING_LINES: usize = Rotation::ROWS * Rotation::COLUMNS / 8;
const HALF: usize = LINES / 2;
const _: () = assert!(STRIDE == LANES, "a rotation must move whole quads");

/// A GLWE ciphertext for each digit of the gadget, in the Fourier domain: a GGSW ciphertext, or a
/// key that switches the mask. Lines lie in the order in which a product reads them.
pub struct Matrix<G> {
    lines: Vec<Line>,
    gadget: PhantomData<G>,
}

impl<G: Gadget> Matrix<G> {
    /// The rows run through the levels of each polynomial in turn.
    pub fn new(rows: &[Glwe]) -> Self {
        assert!(rows.len() == G::ROWS && rows.iter().all(|row| row.0.len() == G::COLUMNS));
        let mut lines = vec![Line::default(); LINES * G::ROWS * G::COLUMNS];
        dispatch(Transform { lines: &mut lines, rows });
        Self { lines, gadget: PhantomData }
    }

    /// sum += self * input
    pub fn add_product(&self, sum: &mut Glwe, input: &Glwe) {
        self.multiply(sum, Operand::Other(input), &[]);
    }

    /// Multiplies by X^(STRIDE * steps) each slot in which this matrix encrypts 1. Meanwhile it
    /// brings `upcoming` into the cache.
    pub fn rotate(&self, value: &mut Glwe, steps: usize, upcoming: &[Line]) {
        self.multiply(value, Operand::Rotation(steps), upcoming);
    }

    /// One of `parts` slices of the matrix's memory.
    pub fn part(&self, index: usize, parts: usize) -> &[Line] {
        let length = self.lines.len();
        &self.lines[index * length / parts..(index + 1) * length / parts]
    }

    fn multiply(&self, sum: &mut Glwe, operand: Operand, upcoming: &[Line]) {
        SCRATCH.with_borrow_mut(|scratch| {
            dispatch(Product { matrix: self, sum, operand, upcoming, scratch });
        });
    }
}

thread_local! {
    static SCRATCH: RefCell<Vec<Spectrum>> =
        RefCell::new(vec![Spectrum::default(); Selection::ROWS]);
}

struct Transform<'a> {
    lines: &'a mut [Line],
    rows: &'a [Glwe],
}

impl Kernel for Transform<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let width = self.lines.len() / LINES;
        let mut spectra = [Spectrum::default()];
        for (place, polynomial) in self.rows.iter().flat_map(|row| &row.0).enumerate() {
            for index in 0..HALF {
                let low = reduce(line::<L>(polynomial, index));
                let high = reduce(line(polynomial, index + HALF));
                let [low, high] = fourier::split(low, high);
                spectra[0].0[index] = low.scale(L::splat(1.0 / GAIN)).store();
                spectra[0].0[index + HALF] = high.scale(L::splat(1.0 / GAIN)).store();
            }
            fourier::forward_outer::<L>(&TWIDDLES, &mut spectra[0]);
            for chunk in 0..CHUNKS {
                let mut idle = Stream::new(&spectra[0].0);
                fourier::forward_inner::<L>(&TWIDDLES, &mut spectra, chunk, &mut idle);
            }
            for (lines, line) in self.lines.chunks_exact_mut(width).zip(&spectra[0].0) {
                lines[place] = *line;
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Operand<'a> {
    Other(&'a Glwe),
    /// (X^(STRIDE * steps) - 1) times the sum.
    Rotation(usize),
}

struct Product<'a, G> {
    matrix: &'a Matrix<G>,
    sum: &'a mut Glwe,
    operand: Operand<'a>,
    upcoming: &'a [Line],
    scratch: &'a mut [Spectrum],
}

impl<G: Gadget> Kernel for Product<'_, G> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let twiddles = &*TWIDDLES;
        let spectra = &mut self.scratch[..G::ROWS];
        let mut upcoming = Stream::new(self.upcoming);
        for column in 0..RANK {
            let rows = &mut spectra[column * G::MASK.levels..][..G::MASK.levels];
            self.operand.decompose::<L>(rows, self.sum, column, G::MASK);
        }
        for slot in 0..G::BODIES {
            let first = RANK * G::MASK.levels + slot * G::BODY.levels;
            let rows = &mut spectra[first..][..G::BODY.levels];
            self.operand.decompose::<L>(rows, self.sum, RANK + slot, G::BODY);
        }
        // Chunk by chunk, so that the matrix arrives in the first-level cache during the transform.
        let matrix = &self.matrix.lines[..LINES * G::ROWS * G::COLUMNS];
        for chunk in 0..CHUNKS {
            let entries = &matrix[chunk * CHUNK * G::ROWS * G::COLUMNS..];
            let mut stream = Stream::new(entries);
            fourier::forward_inner::<L>(twiddles, spectra, chunk, &mut stream);
            multiply_pointwise::<L, G>(spectra, chunk, entries, [&mut stream, &mut upcoming]);
            fourier::backward_inner::<L>(twiddles, &mut spectra[..G::COLUMNS], chunk);
        }
        for (polynomial, spectrum) in self.sum.0.iter_mut().zip(spectra) {
            fourier::backward_outer::<L>(twiddles, spectrum);
            accumulate::<L>(polynomial, spectrum);
        }
    }
}

impl Operand<'_> {
    #[inline(always)]
    fn decompose<L: Lanes>(self, rows: &mut [Spectrum], sum: &Glwe, column: usize, digits: Digits) {
        match self {
            Self::Other(input) => {
                decompose::<L>(rows, &Run::new(&input.0[column], 0..HALF), digits)
            }
            Self::Rotation(steps) => {
                for places in [0..steps % HALF, steps % HALF..HALF] {
                    decompose::<L>(rows, &Change::new(&sum.0[column], steps, places), digits);
                }
            }
        }
        for row in rows {
            fourier::forward_outer::<L>(&TWIDDLES, row);
        }
    }
}

/// Some places in the first quarter of a polynomial, and the same ones in the other three.
trait Source {
    fn places(&self) -> Range<usize>;
    fn quad<L: Lanes>(&self, quarter: usize, offset: usize) -> L;

    /// The two lines that the first stage of the transform combines.
    #[inline(always)]
    fn lines<L: Lanes>(&self, offset: usize) -> (Complex<L>, Complex<L>) {
        let low = Complex::new(self.quad(0, offset), self.quad(2, offset));
        (low, Complex::new(self.quad(1, offset), self.quad(3, offset)))
    }
}

struct Run<'a> {
    first: usize,
    quarters: [&'a [Quad]; 4],
}

impl<'a> Run<'a> {
    /// The places are taken modulo the polynomial's length, and lie within one quarter.
    #[inline(always)]
    fn new(polynomial: &'a Polynomial, places: Range<usize>) -> Self {
        let start = |quarter: usize| (places.start + quarter * HALF) % QUADS;
        let quarters = [0, 1, 2, 3].map(|quarter| &polynomial.0[start(quarter)..][..places.len()]);
        Self { first: places.start, quarters }
    }
}

impl Source for Run<'_> {
    #[inline(always)]
    fn places(&self) -> Range<usize> {
        self.first..self.first + self.quarters[0].len()
    }

    #[inline(always)]
    fn quad<L: Lanes>(&self, quarter: usize, offset: usize) -> L {
        L::load(&self.quarters[quarter][offset])
    }
}

/// What a rotation by some steps adds to a polynomial, at places where it does not wrap.
struct Change<'a> {
    before: Run<'a>,
    after: Run<'a>,
    signs: [f64; 4],
}

impl<'a> Change<'a> {
    #[inline(always)]
    fn new(polynomial: &'a Polynomial, steps: usize, places: Range<usize>) -> Self {
        let from = places.start + 2 * QUADS - steps;
        let sign = |quarter: usize| [1.0, -1.0][(from + quarter * HALF) / QUADS % 2];
        let after = Run::new(polynomial, from..from + places.len());
        Self { before: Run::new(polynomial, places), after, signs: [0, 1, 2, 3].map(sign) }
    }
}

impl Source for Change<'_> {
    #[inline(always)]
    fn places(&self) -> Range<usize> {
        self.before.places()
    }

    #[inline(always)]
    fn quad<L: Lanes>(&self, quarter: usize, offset: usize) -> L {
        let after: L = self.after.quad(quarter, offset);
        after.product_minus(L::splat(self.signs[quarter]), self.before.quad(quarter, offset))
    }
}

/// Coefficients j and j + N/2 as complex numbers.
#[inline(always)]
fn line<L: Lanes>(polynomial: &Polynomial, index: usize) -> Complex<L> {
    Complex::new(L::load(&polynomial.0[index]), L::load(&polynomial.0[index + LINES]))
}

#[inline(always)]
fn reduce<L: Lanes>(value: Complex<L>) -> Complex<L> {
    value.sub(value.round())
}

/// Writes each level of digits, after the first stage of its transform.
#[inline(always)]
fn decompose<L: Lanes>(rows: &mut [Spectrum], source: &impl Source, digits: Digits) {
    let base = L::splat(digits.base as f64);
    let rows = &mut rows[..digits.levels];
    let places = source.places();
    assert!(places.end <= HALF);
    for offset in 0..places.len() {
        let index = places.start + offset;
        let (low, high) = source.lines::<L>(offset);
        let mut coarse = (low.round(), high.round());
        for (level, row) in rows.iter_mut().enumerate() {
            // A digit is the difference of two roundings, so no level waits for the one before.
            let scale = L::splat(digits.scale(level) as f64);
            let fine = (low.scale(scale).round(), high.scale(scale).round());
            let low_digit = fine.0.sub_multiple(base, coarse.0);
            let high_digit = fine.1.sub_multiple(base, coarse.1);
            coarse = fine;
            let halves = fourier::split(low_digit, high_digit);
            row.0[index] = halves[0].store();
            row.0[index + HALF] = halves[1].store();
        }
    }
}

/// Leaves the product's columns in the first spectra.
#[inline(always)]
fn multiply_pointwise<L: Lanes, G: Gadget>(
    spectra: &mut [Spectrum],
    chunk: usize,
    matrix: &[Line],
    [rest, upcoming]: [&mut Stream; 2],
) {
    for offset in 0..CHUNK {
        let index = chunk * CHUNK + offset;
        let entries = &matrix[offset * G::ROWS * G::COLUMNS..][..G::ROWS * G::COLUMNS];
        rest.fetch::<L>(G::ROWS * (G::COLUMNS - 2));
        upcoming.fetch::<L>(UPCOMING_LINES);
        let mut sums = [Complex::<L>::load(&spectra[0].0[index]); MOST_COLUMNS];
        let sums = &mut sums[..G::COLUMNS];
        for (sum, entry) in sums.iter_mut().zip(entries) {
            *sum = sum.mul(Complex::load(entry));
        }
        for row in 1..G::ROWS {
            let digit = Complex::load(&spectra[row].0[index]);
            for (column, sum) in sums.iter_mut().enumerate() {
                *sum = sum.add_product(digit, Complex::load(&entries[row * G::COLUMNS + column]));
            }
        }
        for (spectrum, sum) in spectra.iter_mut().zip(sums) {
            spectrum.0[index] = sum.store();
        }
    }
}

/// The last stage of the inverse transform, and the addition modulo 1.
#[inline(always)]
fn accumulate<L: Lanes>(sum: &mut Polynomial, spectrum: &Spectrum) {
    for index in 0..HALF {
        let low = Complex::<L>::load(&spectrum.0[index]);
        let halves = fourier::join(low, Complex::load(&spectrum.0[index + HALF]));
        for (half, term) in halves.iter().enumerate() {
            let place = index + half * HALF;
            let total = reduce(line(sum, place).add(*term));
            sum.0[place] = total.real.store();
            sum.0[place + LINES] = total.imaginary.store();
        }
    }
}

#[cfg(test)]
mod tests;
