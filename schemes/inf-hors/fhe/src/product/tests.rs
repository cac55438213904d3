//! Both kinds of lanes against schoolbook multiplication in integers.

use super::*;
use crate::format::hash;
use crate::lanes::Quad;
use crate::parameters::{Conversion, DEGREE, ROTATIONS, Rotation};

const WORDS: usize = COLUMNS * DEGREE;

/// Words of 50 bits, which a double holds exactly.
fn random_words(label: usize) -> Vec<u64> {
    let word = |index: usize| {
        let bytes = hash(&[&label.to_le_bytes(), &index.to_le_bytes()]);
        (u128::from_le_bytes(bytes) as u64) << 14
    };
    (0..WORDS).map(word).collect()
}

fn schoolbook<G: Gadget>(rows: &[Vec<u64>], input: &Glwe) -> Glwe {
    let mut sum = vec![0u64; WORDS];
    let mut rows = rows.iter();
    for (column, polynomial) in input.0.iter().enumerate() {
        let digits = if column < RANK { G::MASK } else { G::BODY };
        for (level, row) in (0..digits.levels).zip(&mut rows) {
            for shift in 0..DEGREE {
                let nearest = |bits| (polynomial[shift] * (1u64 << bits) as f64).round_ties_even();
                let coarse = nearest(digits.bits * level) as i64;
                let digit = nearest(digits.depth(level)) as i64 - (coarse << digits.bits);
                for (index, word) in row.iter().enumerate() {
                    let exponent = index % DEGREE + shift;
                    let signed = if exponent < DEGREE { digit } else { -digit };
                    let total = &mut sum[index / DEGREE * DEGREE + exponent % DEGREE];
                    *total = total.wrapping_add(word.wrapping_mul(signed as u64));
                }
            }
        }
    }
    Glwe::from_words(&sum)
}

fn portable<G: Gadget>(rows: &[Glwe], sum: &mut Glwe, operand: Operand) {
    let mut matrix = Matrix::<G>::new(rows);
    Transform { lines: &mut matrix.lines, rows }.run::<Quad>();
    let scratch = &mut vec![Spectrum::default(); G::ROWS];
    Product { matrix: &matrix, sum, operand, upcoming: &[], scratch }.run::<Quad>();
}

/// `input` is what the operand stands for.
fn check<G: Gadget>(start: &Glwe, operand: Operand, input: &Glwe) {
    let words: Vec<_> = (0..G::ROWS).map(random_words).collect();
    let rows: Vec<_> = words.iter().map(|row| Glwe::from_words(row)).collect();
    let mut expected = schoolbook::<G>(&words, input);
    expected += start;

    let mut results = [start.clone(), start.clone()];
    Matrix::<G>::new(&rows).multiply(&mut results[0], operand, &[]);
    portable::<G>(&rows, &mut results[1], operand);
    let tolerance = 2f64.powi(G::MASK.bits.max(G::BODY.bits) as i32 - 44);
    for mut result in results {
        result.add_multiple(-1.0, &expected);
        for error in result.0.iter().flat_map(|polynomial| polynomial.0).flat_map(|quad| quad.0) {
            assert!((error - error.round()).abs() < tolerance, "{error}");
        }
    }
}

#[test]
fn products_are_exact_but_for_rounding() {
    let edges = [0, 1 << 63, (1 << 63) - (1 << 14), 1 << 59, 1 << 48, u64::MAX << 14, 1 << 14];
    let edges: Vec<u64> = edges.into_iter().cycle().take(WORDS).collect();
    let start = Glwe::from_words(&random_words(100));
    for input in [Glwe::from_words(&edges), Glwe::from_words(&random_words(101))] {
        check::<Rotation>(&start, Operand::Other(&input), &input);
        check::<Conversion>(&start, Operand::Other(&input), &input);
        check::<Selection>(&start, Operand::Other(&input), &input);
    }
}

#[test]
fn rotations_wrap_with_a_change_of_sign() {
    let start = Glwe::from_words(&random_words(102));
    for steps in [0, 1, 129, ROTATIONS / 2, ROTATIONS - 1] {
        let mut change = start.raised(STRIDE * steps);
        change.add_multiple(-1.0, &start);
        check::<Rotation>(&start, Operand::Rotation(steps), &change);
    }
}
