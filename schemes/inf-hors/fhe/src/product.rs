//! External products, where nearly all the time goes.

use std::cell::RefCell;
use std::marker::PhantomData;

use crate::complex::{Complex, Line};
use crate::fourier::{self, GAIN, LINES, Spectrum, TWIDDLES};
use crate::lanes::{Kernel, LANES, Lanes, dispatch};
use crate::parameters::{Digits, Gadget, RANK, STRIDE, Selection};
use crate::ring::{Glwe, Polynomial, QUADS};

const COLUMNS: usize = RANK + 1;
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
        assert_eq!(rows.len(), G::ROWS);
        let mut lines = vec![Line::default(); LINES * G::ROWS * COLUMNS];
        dispatch(Transform { lines: &mut lines, rows });
        Self { lines, gadget: PhantomData }
    }

    /// sum += self * input
    pub fn add_product(&self, sum: &mut Glwe, input: &Glwe) {
        self.multiply(sum, Operand::Other(input), &[]);
    }

    /// Multiplies by X^(STRIDE * steps) if this matrix encrypts 1. Meanwhile it brings `upcoming`
    /// into the cache.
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

/// The spare line keeps the same place of different spectra in different sets of the cache.
#[derive(Clone)]
#[repr(C)]
struct Padded(Spectrum, Line);

thread_local! {
    static SCRATCH: RefCell<Vec<Padded>> =
        RefCell::new(vec![Padded([Line::default(); LINES], Line::default()); Selection::ROWS]);
}

struct Transform<'a> {
    lines: &'a mut [Line],
    rows: &'a [Glwe],
}

impl Kernel for Transform<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let width = self.rows.len() * COLUMNS;
        let mut spectrum = [Line::default(); LINES];
        for place in 0..width {
            let polynomial = &self.rows[place / COLUMNS].0[place % COLUMNS];
            for index in 0..HALF {
                let low = reduce(polynomial.line::<L>(index));
                let high = reduce(polynomial.line(index + HALF));
                let [low, high] = fourier::split(low, high);
                spectrum[index] = low.scale(L::splat(1.0 / GAIN)).store();
                spectrum[index + HALF] = high.scale(L::splat(1.0 / GAIN)).store();
            }
            fourier::forward::<L>(&TWIDDLES, &mut spectrum);
            for (lines, line) in self.lines.chunks_exact_mut(width).zip(&spectrum) {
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
    scratch: &'a mut [Padded],
}

impl<G: Gadget> Kernel for Product<'_, G> {
    #[inline(always)]
    fn run<L: Lanes>(self) {
        let twiddles = &*TWIDDLES;
        let spectra = &mut self.scratch[..G::ROWS];
        for column in 0..RANK {
            let rows = &mut spectra[column * G::MASK.levels..];
            self.operand.decompose::<L>(rows, self.sum, column, G::MASK);
        }
        let rows = &mut spectra[RANK * G::MASK.levels..];
        self.operand.decompose::<L>(rows, self.sum, RANK, G::BODY);
        for spectrum in spectra.iter_mut().rev() {
            fourier::forward::<L>(twiddles, &mut spectrum.0);
        }
        multiply_pointwise::<L, G>(spectra, &self.matrix.lines, self.upcoming);
        for (polynomial, spectrum) in self.sum.0.iter_mut().zip(spectra) {
            fourier::backward::<L>(twiddles, &mut spectrum.0);
            accumulate::<L>(polynomial, &spectrum.0);
        }
    }
}

impl Operand<'_> {
    #[inline(always)]
    fn decompose<L: Lanes>(self, rows: &mut [Padded], sum: &Glwe, column: usize, digits: Digits) {
        match self {
            Self::Other(input) => decompose::<L>(rows, &input.0[column], digits),
            Self::Rotation(steps) => decompose::<L>(rows, &Change(&sum.0[column], steps), digits),
        }
    }
}

/// A polynomial that is read as complex numbers.
trait Source {
    fn quad<L: Lanes>(&self, index: usize) -> L;

    #[inline(always)]
    fn line<L: Lanes>(&self, index: usize) -> Complex<L> {
        Complex::new(self.quad(index), self.quad(index + LINES))
    }
}

impl Source for Polynomial {
    #[inline(always)]
    fn quad<L: Lanes>(&self, index: usize) -> L {
        L::load(&self.0[index])
    }
}

/// What a rotation by some steps adds to a polynomial.
struct Change<'a>(&'a Polynomial, usize);

impl Source for Change<'_> {
    #[inline(always)]
    fn quad<L: Lanes>(&self, index: usize) -> L {
        const SIGNS: [f64; 2] = [1.0, -1.0];
        let from = index.wrapping_sub(self.1);
        let sign = L::splat(SIGNS[from / QUADS % 2]);
        self.0.quad::<L>(from % QUADS).mul(sign).sub(self.0.quad(index))
    }
}

#[inline(always)]
fn reduce<L: Lanes>(value: Complex<L>) -> Complex<L> {
    value.sub(value.round())
}

/// Writes each level of digits, after the first stage of its transform.
#[inline(always)]
fn decompose<L: Lanes>(rows: &mut [Padded], source: &impl Source, digits: Digits) {
    let base = L::splat((1u64 << digits.bits) as f64);
    let rows = &mut rows[..digits.levels];
    for index in 0..HALF {
        let mut low = reduce(source.line::<L>(index));
        let mut high = reduce(source.line(index + HALF));
        for row in rows.iter_mut() {
            (low, high) = (low.scale(base), high.scale(base));
            let (low_digit, high_digit) = (low.round(), high.round());
            (low, high) = (low.sub(low_digit), high.sub(high_digit));
            let halves = fourier::split(low_digit, high_digit);
            row.0[index] = halves[0].store();
            row.0[index + HALF] = halves[1].store();
        }
    }
}

/// Leaves the product's columns in the first spectra.
#[inline(always)]
fn multiply_pointwise<L: Lanes, G: Gadget>(
    spectra: &mut [Padded],
    matrix: &[Line],
    upcoming: &[Line],
) {
    let share = upcoming.len().div_ceil(LINES);
    let mut upcoming = upcoming.iter();
    for (index, entries) in (0..LINES).zip(matrix.chunks_exact(G::ROWS * COLUMNS)) {
        for line in upcoming.by_ref().take(share) {
            L::prefetch(line);
        }
        let mut sums = [Complex::<L>::load(&spectra[0].0[index]); COLUMNS];
        for (sum, entry) in sums.iter_mut().zip(entries) {
            *sum = sum.mul(Complex::load(entry));
        }
        for row in 1..G::ROWS {
            let digit = Complex::load(&spectra[row].0[index]);
            for (column, sum) in sums.iter_mut().enumerate() {
                *sum = sum.add_product(digit, Complex::load(&entries[row * COLUMNS + column]));
            }
        }
        for (spectrum, sum) in spectra.iter_mut().zip(&sums) {
            spectrum.0[index] = sum.store();
        }
    }
}

/// The last stage of the inverse transform, and the addition modulo 1.
#[inline(always)]
fn accumulate<L: Lanes>(sum: &mut Polynomial, spectrum: &Spectrum) {
    for index in 0..HALF {
        let low = Complex::<L>::load(&spectrum[index]);
        let halves = fourier::join(low, Complex::load(&spectrum[index + HALF]));
        for (half, term) in halves.iter().enumerate() {
            let place = index + half * HALF;
            let total = reduce(sum.line(place).add(*term));
            sum.0[place] = total.real.store();
            sum.0[place + LINES] = total.imaginary.store();
        }
    }
}
