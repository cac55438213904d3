//! Both kinds of lanes against schoolbook multiplication in integers.

use super::*;
use crate::format::hash;
use crate::parameters::{Automorphism, Conversion, DEGREE, ROTATIONS};

/// Words of 50 bits, which a double holds exactly.
fn random_words<G: Gadget>(label: usize) -> Vec<u64> {
    let word = |index: usize| {
        let bytes = hash(&[&label.to_le_bytes(), &index.to_le_bytes()]);
        (u128::from_le_bytes(bytes) as u64) << 14
    };
    (0..G::COLUMNS * DEGREE).map(word).collect()
}

fn schoolbook<G: Gadget>(rows: &[Vec<u64>], input: &Glwe) -> Glwe {
    let mut sum = vec![0u64; G::COLUMNS * DEGREE];
    let mut rows = rows.iter();
    for (column, polynomial) in input.0.iter().enumerate() {
        let digits = if column < RANK { G::MASK } else { G::BODY };
        for (level, row) in (0..digits.levels).zip(&mut rows) {
            for shift in 0..DEGREE {
                let nearest = |scale| (polynomial[shift] * scale as f64).round_ties_even() as i64;
                let coarse = nearest(digits.scale(level) / digits.base);
                let digit = nearest(digits.scale(level)) - coarse * digits.base as i64;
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
    let words: Vec<_> = (0..G::ROWS).map(random_words::<G>).collect();
    let rows: Vec<_> = words.iter().map(|row| Glwe::from_words(row)).collect();
    let mut expected = schoolbook::<G>(&words, input);
    expected += start;

    let mut results = [start.clone(), start.clone()];
    Matrix::<G>::new(&rows).multiply(&mut results[0], operand, &[]);
    portable::<G>(&rows, &mut results[1], operand);
    let tolerance = G::MASK.base.max(G::BODY.base) as f64 * 0.5f64.powi(44);
    for mut result in results {
        result.add_multiple(-1.0, &expected);
        for error in result.0.iter().flat_map(|polynomial| polynomial.0).flat_map(|quad| quad.0) {
            assert!((error - error.round()).abs() < tolerance, "{error}");
        }
    }
}

fn check_edges_and_random<G: Gadget>() {
    let edges = [0, 1 << 63, (1 << 63) - (1 << 14), 1 << 59, 1 << 48, u64::MAX << 14, 1 << 14];
    let edges: Vec<u64> = edges.into_iter().cycle().take(G::COLUMNS * DEGREE).collect();
    let start = Glwe::from_words(&random_words::<G>(100));
    for input in [Glwe::from_words(&edges), Glwe::from_words(&random_words::<G>(101))] {
        check::<G>(&start, Operand::Other(&input), &input);
    }
}

#[test]
fn products_are_exact_but_for_rounding() {
    check_edges_and_random::<Rotation>();
    check_edges_and_random::<Automorphism>();
    check_edges_and_random::<Conversion>();
    check_edges_and_random::<Selection>();
}

#[test]
fn rotations_wrap_with_a_change_of_sign() {
    let start = Glwe::from_words(&random_words::<Rotation>(102));
    for steps in [0, 1, 63, 64, 129, ROTATIONS / 2, ROTATIONS - 1] {
        let mut change = start.raised(STRIDE * steps);
        change.add_multiple(-1.0, &start);
        check::<Rotation>(&start, Operand::Rotation(steps), &change);
    }
}
