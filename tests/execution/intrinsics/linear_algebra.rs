//! Functions of whole vectors and matrices. A matrix is a list of its columns' components.

use super::case::{Case, Scalar};

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn scaled(v: &[f64], factor: f64) -> Vec<f64> {
    v.iter().map(|x| x * factor).collect()
}

/// `a + b * factor`.
fn add_scaled(a: &[f64], b: &[f64], factor: f64) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a + b * factor).collect()
}

fn length(v: &[f64]) -> f64 {
    dot(v, v).sqrt()
}

fn normalized(v: &[f64]) -> Vec<f64> {
    scaled(v, length(v).recip())
}

fn refracted(incident: &[f64], normal: &[f64], eta: f64) -> Vec<f64> {
    let cosine = dot(normal, incident);
    let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
    if k < 0.0 {
        vec![0.0; incident.len()]
    } else {
        add_scaled(&scaled(incident, eta), normal, -(eta * cosine + k.sqrt()))
    }
}

pub fn vectors() -> Vec<Case> {
    let (u, v) = ([-1.5, 2.0, 0.5, 3.0], [2.0, 0.75, -4.0, 1.0]);
    let mut cases = Vec::new();
    for real in Scalar::REALS {
        let mut add = |function: &str, arguments: &[&[f64]], result: &[f64]| {
            let arguments: Vec<_> = arguments.iter().map(|slots| real.of(slots)).collect();
            cases.push(Case::new(function, arguments, real.of(result)));
        };
        for size in 1..=4 {
            let (a, b) = (&u[..size], &v[..size]);
            add("length", &[a], &[length(a)]);
            add("distance", &[a, b], &[length(&add_scaled(a, b, -1.0))]);
            add("dot", &[a, b], &[dot(a, b)]);
            add("normalize", &[a], &normalized(a));

            // The dot product of the last two arguments is negative, positive and zero.
            add("faceforward", &[a, b, &scaled(b, -1.0)], a);
            add("faceforward", &[a, b, b], &scaled(a, -1.0));
            add("faceforward", &[a, b, &scaled(b, 0.0)], &scaled(a, -1.0));

            let (incident, normal) = (&normalized(a), &normalized(b));
            add("reflect", &[a, normal], &add_scaled(a, normal, -2.0 * dot(normal, a)));
            for eta in [0.5, 3.0] {
                add("refract", &[incident, normal, &[eta]], &refracted(incident, normal, eta));
            }
        }
        let cross = |i: usize, j: usize| u[i] * v[j] - u[j] * v[i];
        add("cross", &[&u[..3], &v[..3]], &[cross(1, 2), cross(2, 0), cross(0, 1)]);
        add("cross_length_2d", &[&u[..2], &v[..2]], &[cross(0, 1)]);
        add("perp", &[&u[..2]], &[-u[1], u[0]]);
        add("premul", &[&[1.0, 0.5, 0.25, 0.5]], &[0.5, 0.25, 0.125, 0.5]);
        add("unpremul", &[&[0.5, 0.25, 0.125, 0.5]], &[1.0, 0.5, 0.25, 0.5]);
        add("unpremul", &[&[0.0, 0.001, 0.0, 0.0]], &[0.0, 10.0, 0.0, 0.0]);
        if real == Scalar::Float {
            add("proj", &[&u[..3]], &[u[0] / u[2], u[1] / u[2]]);
            add("coverage_bias", &[&[0.5]], &[0.75]);
        }
    }
    cases
}

/// The components of the matrix whose entry in column `c` and row `r` is `entry(c, r)`.
fn matrix(columns: usize, rows: usize, entry: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    (0..columns * rows).map(|i| entry(i / rows, i % rows)).collect()
}

fn determinant(m: &[f64], size: usize) -> f64 {
    if size == 0 { 1.0 } else { (0..size).map(|row| m[row] * cofactor(m, size, 0, row)).sum() }
}

fn cofactor(m: &[f64], size: usize, column: usize, row: usize) -> f64 {
    let skip = |index: usize, gap: usize| index + usize::from(index >= gap);
    let minor = matrix(size - 1, size - 1, |c, r| m[skip(c, column) * size + skip(r, row)]);
    determinant(&minor, size - 1) * if (column + row).is_multiple_of(2) { 1.0 } else { -1.0 }
}

pub fn matrices() -> Vec<Case> {
    // Not symmetric, and every leading square is well conditioned.
    let entries =
        [[4.0, 1.0, -0.5, 2.0], [-2.0, 3.0, 1.5, 0.0], [0.5, -1.0, 5.0, 1.0], [1.0, 2.5, -1.5, -3.0]];
    let mut cases = Vec::new();
    for real in Scalar::REALS {
        for (columns, rows) in (2..=4).flat_map(|columns| (2..=4).map(move |rows| (columns, rows))) {
            let shaped =
                |entry: &dyn Fn(usize, usize) -> f64| real.matrix(columns, &matrix(columns, rows, entry));
            let m = shaped(&|c, r| entries[c][r]);

            let transposed = real.matrix(rows, &matrix(rows, columns, |c, r| entries[r][c]));
            cases.push(Case::new("transpose", [m.clone()], transposed));

            let other = shaped(&|c, r| entries[3 - r][c]);
            let products = shaped(&|c, r| entries[c][r] * entries[3 - r][c]);
            cases.push(Case::new("matrixCompMult", [m.clone(), other], products));

            let factors = [real.of(&entries[0][..rows]), real.of(&entries[3][..columns])];
            cases.push(Case::new("outerProduct", factors, shaped(&|c, r| entries[0][r] * entries[3][c])));

            if columns == rows {
                let determinant = determinant(&m.slots, rows);
                let inverse = shaped(&|c, r| cofactor(&m.slots, rows, r, c) / determinant);
                cases.push(Case::new("determinant", [m.clone()], real.of(&[determinant])));
                cases.push(Case::new("inverse", [m], inverse));
            }
        }
    }
    cases
}
