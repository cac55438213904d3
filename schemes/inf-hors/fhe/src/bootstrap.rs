//! The circuit bootstrap: from a noisy bit to a fresh GGSW ciphertext, which can select.

use crate::parameters::{
    Conversion, DEGREE, Gadget, LWE_DIMENSION, RANK, Rotation, STRIDE, Selection,
};
use crate::product::Matrix;
use crate::ring::{Glwe, ONE, Polynomial};
use crate::switching::{Switched, SwitchingKey};

pub const TRACE_STEPS: usize = DEGREE.ilog2() as usize;

/// The automorphism of a step of the trace maps X to this power of X.
pub const fn trace_power(step: usize) -> usize {
    (2 << step) + 1
}

pub struct EvaluationKeys {
    pub switching: SwitchingKey,
    /// The bits of the short key.
    pub rotation: Vec<Matrix<Rotation>>,
    /// From the key's image under each automorphism back to the key.
    pub trace: Vec<Matrix<Conversion>>,
    /// For each S_i, the products S_i S_j.
    pub squares: Vec<Matrix<Conversion>>,
}

pub struct Selector {
    pub matrix: Matrix<Selection>,
    /// The same bit as the constant coefficient, with next to no noise in any coefficient.
    pub fresh: Glwe,
}

fn weight(level: usize) -> f64 {
    0.5f64.powi(Selection::MASK.depth(level) as i32)
}

impl EvaluationKeys {
    /// Coefficient l of each result is half the weight of level l: positive for a 1, negative for
    /// a 0. The inputs share one pass over the key, which is larger than most caches.
    pub fn rotate_blindly(&self, inputs: &[Switched]) -> Vec<Glwe> {
        let levels: [f64; STRIDE] = std::array::from_fn(|level| -weight(level) / 2.0);
        let table = Glwe::trivial(Polynomial::from_fn(|index| levels[index % STRIDE]));
        let start = |input: &Switched| table.lowered(STRIDE * usize::from(input.0[LWE_DIMENSION]));
        let mut values: Vec<Glwe> = inputs.iter().map(start).collect();
        for (step, key_bit) in self.rotation.iter().enumerate() {
            let next = &self.rotation[(step + 1) % LWE_DIMENSION];
            for (index, (value, input)) in values.iter_mut().zip(inputs).enumerate() {
                key_bit.rotate(value, input.0[step].into(), next.part(index, inputs.len()));
            }
        }
        values
    }

    /// Takes one result of `rotate_blindly`.
    pub fn selector(&self, rotated: &Glwe) -> Selector {
        let levels: [Glwe; STRIDE] = std::array::from_fn(|level| {
            let mut value = self.trace(rotated.lowered(level));
            value.body_mut()[0] += weight(level) / 2.0;
            value
        });
        let mut fresh = Glwe::zero();
        fresh.add_multiple(ONE / weight(0), &levels[0]);
        let mut rows = Vec::with_capacity(Selection::ROWS);
        for column in 0..RANK {
            rows.extend(levels.iter().map(|value| self.times_key(value, column)));
        }
        rows.extend(levels);
        Selector { matrix: Matrix::new(&rows), fresh }
    }

    /// Clears all coefficients but the constant one. Halving is ambiguous modulo 1, but with the
    /// automorphisms in this order the later steps turn each ambiguity into an integer.
    fn trace(&self, mut value: Glwe) -> Glwe {
        let mut image = Glwe::zero();
        for (step, key) in self.trace.iter().enumerate() {
            // The inverse of the power, since the units modulo 2N have order N.
            let inverse = trace_power(step).wrapping_pow(DEGREE as u32 - 1) % (2 * DEGREE);
            for (target, source) in image.0.iter_mut().zip(value.0.iter_mut()) {
                for index in 0..DEGREE {
                    source[index] /= 2.0;
                }
                for index in 0..DEGREE {
                    target[index] = source.signed(index * inverse);
                }
            }
            for index in 0..DEGREE {
                value.body_mut()[index] += image.body()[index];
            }
            key.add_product(&mut value, &image);
        }
        value
    }

    /// The scheme switch: multiplies the phase by -S_column.
    fn times_key(&self, value: &Glwe, column: usize) -> Glwe {
        let mut result = Glwe::zero();
        result.0[column] = value.body().clone();
        self.squares[column].add_product(&mut result, value);
        result
    }
}
