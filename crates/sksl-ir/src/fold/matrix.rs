//! Linear algebra on known matrices, which are stored by columns.

use super::numbers::Numbers;

/// `left` times `right`, where `inner` is the left columns and the right rows. A vector fits either side.
pub(super) fn product(left: &[f64], right: &[f64], inner: usize) -> Numbers {
    let rows = left.len() / inner;
    let entry =
        |column: &[f64], row: usize| (0..inner).fold(0.0, |sum, k| sum + left[k * rows + row] * column[k]);
    right.chunks(inner).flat_map(|column| (0..rows).map(move |row| entry(column, row))).collect()
}

pub(super) fn transpose(matrix: &[f64], rows: usize) -> Numbers {
    (0..rows).flat_map(|row| matrix[row..].iter().step_by(rows).copied()).collect()
}

pub(super) fn determinant(matrix: &[f64], size: usize) -> f64 {
    if size == 1 {
        return matrix[0];
    }
    (0..size).map(|row| matrix[row] * cofactor(matrix, size, 0, row)).sum()
}

/// The inverse; that of a singular matrix is not finite.
pub(super) fn inverse(matrix: &[f64], size: usize) -> Numbers {
    let determinant = determinant(matrix, size);
    (0..matrix.len()).map(|slot| cofactor(matrix, size, slot % size, slot / size) / determinant).collect()
}

fn cofactor(matrix: &[f64], size: usize, column: usize, row: usize) -> f64 {
    let kept = (0..matrix.len()).filter(|slot| slot / size != column && slot % size != row);
    let minor = determinant(&kept.map(|slot| matrix[slot]).collect::<Numbers>(), size - 1);
    if (column + row).is_multiple_of(2) { minor } else { -minor }
}
