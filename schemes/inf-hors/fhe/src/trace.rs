//! The trace, which clears all coefficients but the constant one, in every slot.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::lanes::{LANES, Quad};
use crate::parameters::{Automorphism, DEGREE, RANK};
use crate::product::Matrix;
use crate::ring::{Glwe, Polynomial, QUADS};

pub const TRACE_STEPS: usize = DEGREE.ilog2() as usize;

/// The automorphism of a step maps X to this power of X.
pub const fn trace_power(step: usize) -> usize {
    (2 << step) + 1
}

/// For each coefficient, the power of X that an automorphism brings there.
type Preimages = [[u16; LANES]; QUADS];
/// The coefficients and then their negatives, so that an exponent is an index.
type Signed = [[f64; LANES]; 2 * QUADS];

static PREIMAGES: LazyLock<[Preimages; TRACE_STEPS]> = LazyLock::new(|| {
    from_fn(|step| {
        // The inverse of the power, since the units modulo 2N have order N.
        let inverse = trace_power(step).wrapping_pow(DEGREE as u32 - 1) % (2 * DEGREE);
        from_fn(|quad| from_fn(|lane| ((quad * LANES + lane) * inverse % (2 * DEGREE)) as u16))
    })
});

/// Each step halves, and adds the image. Halving is ambiguous modulo 1, but with the automorphisms
/// in this order the later steps turn each ambiguity into an integer.
pub fn trace(keys: &[Matrix<Automorphism>], mut value: Glwe) -> Glwe {
    let mut image = value.clone();
    let mut signed = [[0.0; LANES]; 2 * QUADS];
    for (key, preimages) in keys.iter().zip(PREIMAGES.iter()) {
        for (target, source) in image.0.iter_mut().zip(value.0.iter_mut()) {
            halve(source, &mut signed);
            permute(target, &signed, preimages);
        }
        for (body, term) in value.0.iter_mut().zip(&image.0).skip(RANK) {
            body.add_multiple(1.0, term);
        }
        key.add_product(&mut value, &image);
    }
    value
}

fn halve(polynomial: &mut Polynomial, signed: &mut Signed) {
    let (plus, minus) = signed.split_at_mut(QUADS);
    for ((quad, plus), minus) in polynomial.0.iter_mut().zip(plus).zip(minus) {
        *quad = Quad(quad.0.map(|value| value / 2.0));
        *plus = quad.0;
        *minus = quad.0.map(|value| -value);
    }
}

fn permute(image: &mut Polynomial, signed: &Signed, preimages: &Preimages) {
    let signed = signed.as_flattened();
    for (quad, exponents) in image.0.iter_mut().zip(preimages) {
        quad.0 = exponents.map(|exponent| signed[usize::from(exponent) % (2 * DEGREE)]);
    }
}
