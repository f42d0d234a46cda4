//! The built-in functions of whole vectors and matrices, by the formulas of the GLSL specification.

use super::context::{Lowering, Value};
use crate::Hazard;
use crate::code::{Reg, ZERO};
use crate::operation::Operation::{Abs, Add, Div, Less, Max, Mul, Negate, Select, Sqrt, Sub};

impl Lowering<'_> {
    pub(super) fn dot(&mut self, a: &[Reg], b: &[Reg]) -> Reg {
        let products = self.zip([a, b], |this, factors| this.float(Mul, &factors));
        products[1..].iter().fold(products[0], |sum, &product| self.float(Add, &[sum, product]))
    }

    pub(super) fn length(&mut self, vector: &[Reg]) -> Reg {
        if vector.len() == 1 {
            return self.exact(Abs, vector);
        }
        let square = self.dot(vector, vector);
        self.float(Sqrt, &[square])
    }

    pub(super) fn distance(&mut self, a: &[Reg], b: &[Reg]) -> Reg {
        let difference = self.zip([a, b], |this, both| this.float(Sub, &both));
        self.length(&difference)
    }

    pub(super) fn normalize(&mut self, vector: &[Reg]) -> Value {
        let length = self.length(vector);
        let length = self.guard(Hazard::NoDirection, &[length]);
        self.zip([vector], |this, [x]| this.float(Div, &[x, length]))
    }

    pub(super) fn cross(&mut self, a: &[Reg], b: &[Reg]) -> Value {
        [(1, 2), (2, 0), (0, 1)].map(|(i, j)| self.determinant(&[a[i], a[j], b[i], b[j]]))[..].into()
    }

    pub(super) fn face_forward(&mut self, normal: &[Reg], incident: &[Reg], reference: &[Reg]) -> Value {
        let cosine = self.dot(reference, incident);
        let faces = self.exact(Less, &[cosine, ZERO]);
        self.zip([normal], |this, [x]| {
            let turned = this.exact(Negate, &[x]);
            this.exact(Select, &[faces, x, turned])
        })
    }

    /// `from - direction * distance`
    fn step_back(&mut self, from: &[Reg], direction: &[Reg], distance: Reg) -> Value {
        self.zip([from, direction], |this, [from, direction]| {
            let step = this.float(Mul, &[distance, direction]);
            this.float(Sub, &[from, step])
        })
    }

    pub(super) fn reflect(&mut self, incident: &[Reg], normal: &[Reg]) -> Value {
        let cosine = self.dot(normal, incident);
        let twice = self.float(Add, &[cosine, cosine]);
        self.step_back(incident, normal, twice)
    }

    pub(super) fn refract(&mut self, incident: &[Reg], normal: &[Reg], ratio: Reg) -> Value {
        let (one, cosine) = (self.number(1.0), self.dot(normal, incident));
        let sine_squared = self.step_back(&[one], &[cosine], cosine);
        let ratio_squared = self.float(Mul, &[ratio, ratio]);
        let radicand = self.step_back(&[one], &sine_squared, ratio_squared)[0];
        let is_reflected = self.exact(Less, &[radicand, ZERO]);
        let radicand = self.exact(Max, &[radicand, ZERO]);
        let terms = [self.float(Mul, &[ratio, cosine]), self.float(Sqrt, &[radicand])];
        let bend = self.float(Add, &terms);
        let scaled = self.zip([incident], |this, [x]| this.float(Mul, &[ratio, x]));
        let bent = self.step_back(&scaled, normal, bend);
        self.zip([&bent], |this, [x]| this.exact(Select, &[is_reflected, ZERO, x]))
    }

    /// That of a square matrix, expanded along its first column. The builder shares the repeated minors.
    pub(super) fn determinant(&mut self, matrix: &[Reg]) -> Reg {
        if let [only] = *matrix {
            return only;
        }
        let terms = Value::from_iter((0..matrix.len().isqrt()).map(|row| {
            let minor = self.minor(matrix, 0, row);
            self.float(Mul, &[matrix[row], minor])
        }));
        let signed = terms[1..].iter().zip([Sub, Add, Sub]);
        signed.fold(terms[0], |sum, (&term, operation)| self.float(operation, &[sum, term]))
    }

    /// The determinant of `matrix` without one column and one row.
    fn minor(&mut self, matrix: &[Reg], column: usize, row: usize) -> Reg {
        let side = matrix.len().isqrt();
        let kept = (0..matrix.len()).filter(|at| at / side != column && at % side != row);
        self.determinant(&Value::from_iter(kept.map(|at| matrix[at])))
    }

    pub(super) fn inverse(&mut self, matrix: &[Reg]) -> Value {
        let (side, determinant) = (matrix.len().isqrt(), self.determinant(matrix));
        let determinant = self.guard(Hazard::Singular, &[determinant]);
        let entry = |at: usize| {
            let (column, row) = (at / side, at % side);
            let minor = self.minor(matrix, row, column);
            let cofactor =
                if (column + row).is_multiple_of(2) { minor } else { self.exact(Negate, &[minor]) };
            self.float(Div, &[cofactor, determinant])
        };
        (0..matrix.len()).map(entry).collect()
    }
}
