//! The circuit bootstrap: from a noisy bit to a fresh GGSW ciphertext, which can select.

use std::array::from_fn;

use crate::parameters::{
    Automorphism, Conversion, Gadget, LWE_DIMENSION, RANK, Rotation, SLOTS, STRIDE, Selection,
};
use crate::product::Matrix;
use crate::ring::{Glwe, ONE, Polynomial};
use crate::switching::{Bit, Switched, SwitchingKey};
use crate::trace::trace;

const _: () = assert!(Selection::MASK.base.is_multiple_of(2), "a fresh bit is a whole multiple");

pub struct EvaluationKeys {
    pub switching: SwitchingKey,
    /// The bits of the short keys.
    pub rotation: Vec<Matrix<Rotation>>,
    /// From the key of each further slot to that of the first, which is the key of all else.
    pub slots: Vec<Matrix<Conversion>>,
    /// From the keys' images under each automorphism back to the keys.
    pub trace: Vec<Matrix<Automorphism>>,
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
    /// a 0. The inputs share one pass over the key, which is larger than most caches.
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
        values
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
            let mut shared = bit.ciphertext.lowered(bit.coefficient).0.into_vec();
            shared.resize(RANK + SLOTS, Polynomial::ZERO);
            result += &self.extract(&trace(&self.trace, Glwe(shared.into())), 0).raised(place);
        }
        result
    }

    /// Takes one result of `rotate_blindly`.
    pub fn selectors(&self, rotated: &Glwe) -> [Selector; SLOTS] {
        let levels: [Glwe; STRIDE] = from_fn(|level| {
            let mut value = trace(&self.trace, rotated.lowered(level));
            for body in &mut value.0[RANK..] {
                body[0] += weight(level) / 2.0;
            }
            value
        });
        from_fn(|slot| self.selector(levels.each_ref().map(|value| self.extract(value, slot))))
    }

    /// Takes the bit times the weight of each level.
    fn selector(&self, levels: [Glwe; STRIDE]) -> Selector {
        let mut fresh = Glwe::zero();
        fresh.add_multiple(ONE * Selection::MASK.base as f64, &levels[0]);
        let mut rows = Vec::with_capacity(Selection::ROWS);
        for column in 0..RANK {
            rows.extend(levels.iter().map(|value| self.times_key(value, column)));
        }
        rows.extend(levels);
        Selector { matrix: Matrix::new(&rows), fresh }
    }

    /// The scheme switch: multiplies the phase by -S_column.
    fn times_key(&self, value: &Glwe, column: usize) -> Glwe {
        let mut result = Glwe::zero();
        result.0[column] = value.body().clone();
        self.squares[column].add_product(&mut result, value);
        result
    }
}
