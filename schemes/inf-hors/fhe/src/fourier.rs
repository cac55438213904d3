//! The negacyclic Fourier transform.
//!
//! Modulo X^(N/2) - i, coefficient j of a real polynomial pairs with coefficient j + N/2 into one
//! complex number. Each stage splits a modulus X^m - w into its factors, so there is no twist and
//! no reordering. The first stage has radix 2, and callers fuse it with their own pass over the
//! coefficients; the other four have radix 4.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};
use std::sync::LazyLock;

use crate::complex::{Complex, Line, Stream};
use crate::lanes::{LANES, Lanes, Quad};
use crate::parameters::DEGREE;

pub const LINES: usize = DEGREE / 2 / LANES;
/// A transform and its inverse multiply by this.
pub const GAIN: f64 = (DEGREE / 2) as f64;

/// The lines that the last three stages combine.
pub const CHUNK: usize = 16;
pub const CHUNKS: usize = LINES / CHUNK;

/// The padding keeps the same chunk of different spectra in different sets of the cache.
#[derive(Clone)]
#[repr(C)]
pub struct Spectrum(pub [Line; LINES], [Line; PADDING]);

const PADDING: usize = 13;

impl Default for Spectrum {
    fn default() -> Self {
        Self([Line::default(); LINES], Default::default())
    }
}

/// w, w^2 and w^3, for the modulus X^(4m) - w^4.
type Powers<T> = [T; 3];

pub struct Twiddles {
    second: [Powers<Complex<f64>>; 2],
    third: [Powers<Complex<f64>>; CHUNKS],
    fourth: [Powers<Complex<f64>>; 4 * CHUNKS],
    /// A lane for each of the moduli that the fourth stage made from one.
    fifth: [Powers<Line>; 4 * CHUNKS],
}

pub static TWIDDLES: LazyLock<Twiddles> = LazyLock::new(|| {
    // The angles, in turns, of the two square roots of i.
    let mut moduli = vec![1.0 / 8.0, 5.0 / 8.0];
    let [second, third, fourth, fifth] = std::array::from_fn(|_| {
        let powers = |turns: &f64| [1.0, 2.0, 3.0].map(|power| unit(turns / 4.0 * power));
        let stage: Vec<_> = moduli.iter().map(powers).collect();
        let roots = |turns: &f64| [0.0, 1.0, 2.0, 3.0].map(|whole| (turns + whole) / 4.0);
        moduli = moduli.iter().flat_map(roots).collect();
        stage
    });
    Twiddles {
        second: std::array::from_fn(|index| second[index]),
        third: std::array::from_fn(|index| third[index]),
        fourth: std::array::from_fn(|index| fourth[index]),
        fifth: std::array::from_fn(|index| side_by_side(&fifth.as_chunks().0[index])),
    }
});

/// Quarter turns are taken off exactly, since the error of an angle grows with its size.
fn unit(turns: f64) -> Complex<f64> {
    let quarters = (turns * 4.0).round();
    let (mut imaginary, mut real) = (TAU * (turns - quarters / 4.0)).sin_cos();
    for _ in 0..quarters as usize {
        (real, imaginary) = (-imaginary, real);
    }
    Complex { real, imaginary }
}

fn side_by_side(lanes: &[Powers<Complex<f64>>; LANES]) -> Powers<Line> {
    std::array::from_fn(|power| {
        let real = Quad(lanes.map(|lane| lane[power].real));
        let imaginary = Quad(lanes.map(|lane| lane[power].imaginary));
        Line(Complex::new(real, imaginary))
    })
}

/// The first stage, on lines that are `LINES / 2` apart.
#[inline(always)]
pub fn split<L: Lanes>(low: Complex<L>, high: Complex<L>) -> [Complex<L>; 2] {
    let root = L::splat(FRAC_1_SQRT_2);
    let Complex { real, imaginary } = high.add_turned(high);
    [
        Complex::new(low.real.add_product(real, root), low.imaginary.add_product(imaginary, root)),
        Complex::new(low.real.sub_product(real, root), low.imaginary.sub_product(imaginary, root)),
    ]
}

/// Undoes `split`, but for a factor of 2.
#[inline(always)]
pub fn join<L: Lanes>(low: Complex<L>, high: Complex<L>) -> [Complex<L>; 2] {
    let difference = low.sub(high);
    let turned = difference.sub_turned(difference);
    [low.add(high), turned.scale(L::splat(FRAC_1_SQRT_2))]
}

/// The second stage, after which the chunks of a spectrum are independent.
#[inline(always)]
pub fn forward_outer<L: Lanes>(twiddles: &Twiddles, spectrum: &mut Spectrum) {
    for (half, powers) in spectrum.0.chunks_exact_mut(4 * CHUNK).zip(&twiddles.second) {
        let powers = splat::<L>(powers);
        for start in 0..CHUNK {
            let lines = &mut half[start..];
            scatter(lines, CHUNK, forward_butterfly(gather(lines, CHUNK), powers));
        }
    }
}

#[inline(always)]
pub fn backward_outer<L: Lanes>(twiddles: &Twiddles, spectrum: &mut Spectrum) {
    for (half, powers) in spectrum.0.chunks_exact_mut(4 * CHUNK).zip(&twiddles.second) {
        let powers = splat::<L>(powers);
        for start in 0..CHUNK {
            let lines = &mut half[start..];
            scatter(lines, CHUNK, backward_butterfly(gather(lines, CHUNK), powers));
        }
    }
}

/// The last three stages, on one chunk of each spectrum. They fetch two lines for each line of the
/// chunks, except while the chunks themselves are still arriving.
#[inline(always)]
pub fn forward_inner<L: Lanes>(
    twiddles: &Twiddles,
    spectra: &mut [Spectrum],
    chunk: usize,
    stream: &mut Stream,
) {
    let powers = splat::<L>(&twiddles.third[chunk]);
    for spectrum in spectra.iter_mut() {
        for start in 0..4 {
            let lines = &mut spectrum.0[chunk * CHUNK + start..];
            scatter(lines, 4, forward_butterfly(gather(lines, 4), powers));
        }
    }
    for block in 4 * chunk..4 * chunk + 4 {
        let powers = splat::<L>(&twiddles.fourth[block]);
        for spectrum in spectra.iter_mut() {
            let lines = &mut spectrum.0[4 * block..];
            scatter(lines, 1, forward_butterfly(gather(lines, 1), powers));
            stream.fetch::<L>(4);
        }
    }
    for block in 4 * chunk..4 * chunk + 4 {
        let powers = load::<L>(&twiddles.fifth[block]);
        for spectrum in spectra.iter_mut() {
            let lines = &mut spectrum.0[4 * block..];
            scatter(lines, 1, forward_butterfly(gather_transposed(lines), powers));
            stream.fetch::<L>(4);
        }
    }
}

#[inline(always)]
pub fn backward_inner<L: Lanes>(twiddles: &Twiddles, spectra: &mut [Spectrum], chunk: usize) {
    for block in 4 * chunk..4 * chunk + 4 {
        let powers = load::<L>(&twiddles.fifth[block]);
        for spectrum in spectra.iter_mut() {
            let lines = &mut spectrum.0[4 * block..];
            scatter(lines, 1, backward_butterfly(gather(lines, 1), powers));
        }
    }
    for block in 4 * chunk..4 * chunk + 4 {
        let powers = splat::<L>(&twiddles.fourth[block]);
        for spectrum in spectra.iter_mut() {
            let lines = &mut spectrum.0[4 * block..];
            scatter(lines, 1, backward_butterfly(gather_transposed(lines), powers));
        }
    }
    let powers = splat::<L>(&twiddles.third[chunk]);
    for spectrum in spectra.iter_mut() {
        for start in 0..4 {
            let lines = &mut spectrum.0[chunk * CHUNK + start..];
            scatter(lines, 4, backward_butterfly(gather(lines, 4), powers));
        }
    }
}

#[inline(always)]
fn forward_butterfly<L: Lanes>(x: [Complex<L>; 4], w: Powers<Complex<L>>) -> [Complex<L>; 4] {
    let (first, second, third) = (x[1].mul(w[0]), x[2].mul(w[1]), x[3].mul(w[2]));
    let (even_sum, even_difference) = (x[0].add(second), x[0].sub(second));
    let (odd_sum, odd_difference) = (first.add(third), first.sub(third));
    [
        even_sum.add(odd_sum),
        even_difference.add_turned(odd_difference),
        even_sum.sub(odd_sum),
        even_difference.sub_turned(odd_difference),
    ]
}

#[inline(always)]
fn backward_butterfly<L: Lanes>(y: [Complex<L>; 4], w: Powers<Complex<L>>) -> [Complex<L>; 4] {
    let (even_sum, even_difference) = (y[0].add(y[2]), y[0].sub(y[2]));
    let (odd_sum, odd_difference) = (y[1].add(y[3]), y[1].sub(y[3]));
    [
        even_sum.add(odd_sum),
        even_difference.sub_turned(odd_difference).mul_conjugate(w[0]),
        even_sum.sub(odd_sum).mul_conjugate(w[1]),
        even_difference.add_turned(odd_difference).mul_conjugate(w[2]),
    ]
}

#[inline(always)]
fn gather<L: Lanes>(lines: &[Line], gap: usize) -> [Complex<L>; 4] {
    [
        Complex::load(&lines[0]),
        Complex::load(&lines[gap]),
        Complex::load(&lines[2 * gap]),
        Complex::load(&lines[3 * gap]),
    ]
}

#[inline(always)]
fn gather_transposed<L: Lanes>(lines: &[Line]) -> [Complex<L>; 4] {
    let [a, b, c, d] = [&lines[0].0, &lines[1].0, &lines[2].0, &lines[3].0];
    let real = L::load_transposed([&a.real, &b.real, &c.real, &d.real]);
    let imaginary = L::load_transposed([&a.imaginary, &b.imaginary, &c.imaginary, &d.imaginary]);
    [
        Complex::new(real[0], imaginary[0]),
        Complex::new(real[1], imaginary[1]),
        Complex::new(real[2], imaginary[2]),
        Complex::new(real[3], imaginary[3]),
    ]
}

#[inline(always)]
fn scatter<L: Lanes>(lines: &mut [Line], gap: usize, values: [Complex<L>; 4]) {
    for (index, value) in values.iter().enumerate() {
        lines[index * gap] = value.store();
    }
}

#[inline(always)]
fn splat<L: Lanes>([first, second, third]: &Powers<Complex<f64>>) -> Powers<Complex<L>> {
    [Complex::splat(first), Complex::splat(second), Complex::splat(third)]
}

#[inline(always)]
fn load<L: Lanes>([first, second, third]: &Powers<Line>) -> Powers<Complex<L>> {
    [Complex::load(first), Complex::load(second), Complex::load(third)]
}
