//! The circuit bootstrap: from a noisy bit to a fresh GGSW ciphertext, which can select.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::lanes::{LANES, Quad};
use crate::parameters::{
    Conversion, DEGREE, Gadget, LWE_DIMENSION, RANK, Rotation, SLOTS, STRIDE, Selection,
};
use crate::product::Matrix;
use crate::ring::{Glwe, ONE, Polynomial, QUADS};
use crate::switching::{Bit, Switched, SwitchingKey};

pub const TRACE_STEPS: usize = DEGREE.ilog2() as usize;

/// The automorphism of a step of the trace maps X to this power of X.
pub const fn trace_power(step: usize) -> usize {
    (2 << step) + 1
}

/// For each step of the trace and each coefficient, the power of X that the step brings there.
static PREIMAGES: LazyLock<[[[u16; LANES]; QUADS]; TRACE_STEPS]> = LazyLock::new(|| {
    from_fn(|step| {
        // The inverse of the power, since the units modulo 2N have order N.
        let inverse = trace_power(step).wrapping_pow(DEGREE as u32 - 1) % (2 * DEGREE);
        from_fn(|quad| from_fn(|lane| ((quad * LANES + lane) * inverse % (2 * DEGREE)) as u16))
    })
});

const _: () = assert!(Selection::MASK.base.is_multiple_of(2), "a fresh bit is a whole multiple");

pub struct EvaluationKeys {
    pub switching: SwitchingKey,
    /// The bits of the short keys.
    pub rotation: Vec<Matrix<Rotation>>,
    /// From the key of each further slot to that of the first, which is the key of all else.
    pub slots: Vec<Matrix<Conversion>>,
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
    1.0 / Selection::MASK.scale(level) as f64
}

impl EvaluationKeys {
    /// Coefficient l of each result is half the weight of level l: positive for a 1, negative for
    /// a 0. There is one for each slot. The inputs share one pass over the key, which is larger than most caches.
    pub fn rotate_blindly(&self, inputs: &[Switched]) -> Vec<Glwe> {
        let levels: [f64; STRIDE] = from_fn(|level| -weight(level) / 2.0);
        let table = Polynomial::from_fn(|index| levels[index % STRIDE]);
        let turned = |body: &u16| table.lowered(STRIDE * usize::from(*body));
        let start = |input: &Switched| Glwe::public(input.0[LWE_DIMENSION..].iter().map(turned));
        let mut values: Vec<Glwe> = inputs.iter().map(start).collect();
        for (step, key_bit) in self.rotation.iter().enumerate() {
            let next = &self.rotation[(step + 1) % LWE_DIMENSION];
            for (index, (value, input)) in values.iter_mut().zip(inputs).enumerate() {
                key_bit.rotate(value, input.0[step].into(), next.part(index, inputs.len()));
            }
        }
        values.iter().flat_map(|value| (0..SLOTS).map(|slot| self.extract(value, slot))).collect()
    }

    /// One slot, as a ciphertext of its own under the first slot's key.
    fn extract(&self, shared: &Glwe, slot: usize) -> Glwe {
        let mut result = Glwe::trivial(shared.0[RANK + slot].clone());
        match slot {
            0 => result.0[..RANK].clone_from_slice(&shared.0[..RANK]),
            _ => self.slots[slot - 1].add_product(&mut result, shared),
        }
        result
    }

    /// Brings bits from anywhere into the first coefficients of one ciphertext.
    pub fn gather(&self, bits: &[Bit]) -> Glwe {
        let mut result = Glwe::zero();
        for (place, bit) in bits.iter().enumerate() {
            result += &self.trace(bit.ciphertext.lowered(bit.coefficient)).raised(place);
        }
        result
    }

    /// Takes one result of `rotate_blindly`.
    pub fn selector(&self, rotated: &Glwe) -> Selector {
        let levels: [Glwe; STRIDE] = from_fn(|level| {
            let mut value = self.trace(rotated.lowered(level));
            value.body_mut()[0] += weight(level) / 2.0;
            value
        });
        let mut fresh = Glwe::zero();
        fresh.add_multiple(ONE * Selection::MASK.base as f64, &levels[0]);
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
        let mut signed = [[0.0; LANES]; 2 * QUADS];
        for (key, exponents) in self.trace.iter().zip(PREIMAGES.iter()) {
            for (target, source) in image.0.iter_mut().zip(value.0.iter_mut()) {
                // Both signs in a row, so that an exponent is an index.
                let (plus, minus) = signed.split_at_mut(QUADS);
                for ((quad, plus), minus) in source.0.iter_mut().zip(plus).zip(minus) {
                    *quad = Quad(quad.0.map(|value| value / 2.0));
                    *plus = quad.0;
                    *minus = quad.0.map(|value| -value);
                }
                let signed = signed.as_flattened();
                for (quad, exponents) in target.0.iter_mut().zip(exponents) {
                    quad.0 = exponents.map(|exponent| signed[usize::from(exponent) % (2 * DEGREE)]);
                }
            }
            value.body_mut().add_multiple(1.0, image.body());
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
