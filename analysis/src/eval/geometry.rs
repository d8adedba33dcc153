//! Vector and matrix algebra. Every step is rounded, and can overflow, in the operands' own type.

use super::{Outcome, Value, compose};
use crate::types::Scalar;

impl Scalar {
    fn sum(self, terms: impl Iterator<Item = Outcome>) -> Outcome {
        terms.reduce(|sum, term| self.add(&sum?, &term?)).unwrap_or(Ok(Value::Int(0)))
    }

    pub(super) fn dot(self, a: &Value, b: &Value) -> Outcome {
        self.sum(a.parts().iter().zip(b.parts()).map(|(a, b)| self.multiply(a, b)))
    }

    /// A matrix times a column vector: its columns, weighted by the components.
    pub(super) fn transform(self, matrix: &Value, vector: &Value) -> Outcome {
        self.dot(matrix, vector)
    }

    pub(super) fn length(self, v: &Value) -> Outcome {
        self.float(if v.is_composite() { self.dot(v, v)?.as_float().sqrt() } else { v.as_float().abs() })
    }

    pub(super) fn normalize(self, v: &Value) -> Outcome {
        let length = self.length(v)?;
        if length.as_float() == 0.0 {
            return Err("a vector of length zero cannot be normalized".into());
        }
        self.divide(v, &length)
    }

    pub(super) fn cross(self, a: &Value, b: &Value) -> Outcome {
        compose(3, |axis| {
            let (next, last) = ((axis + 1) % 3, (axis + 2) % 3);
            self.subtract(&self.multiply(a.part(next), b.part(last))?, &self.multiply(a.part(last), b.part(next))?)
        })
    }

    pub(super) fn reflect(self, incident: &Value, normal: &Value) -> Outcome {
        let twice = self.multiply(&Value::Float(2.0), &self.dot(normal, incident)?)?;
        self.subtract(incident, &self.multiply(&twice, normal)?)
    }

    pub(super) fn refract(self, incident: &Value, normal: &Value, ratio: &Value) -> Outcome {
        let one = Value::Float(1.0);
        let cosine = self.dot(normal, incident)?;
        let sine_squared = self.subtract(&one, &self.multiply(&cosine, &cosine)?)?;
        let k = self.subtract(&one, &self.multiply(&self.multiply(ratio, ratio)?, &sine_squared)?)?.as_float();
        if k < 0.0 {
            return compose(incident.parts().len(), |_| Ok(Value::Float(0.0)));
        }
        let bend = self.add(&self.multiply(ratio, &cosine)?, &self.float(k.sqrt())?)?;
        self.subtract(&self.multiply(ratio, incident)?, &self.multiply(&bend, normal)?)
    }

    /// The determinant of what is left of `columns` when only `rows` are kept, expanded along the first column.
    pub(super) fn determinant(self, columns: &[Value], rows: &[usize]) -> Outcome {
        let [first, rest @ ..] = columns else { return Ok(Value::Float(1.0)) };
        self.sum(rows.iter().enumerate().map(|(position, &row)| {
            let others: Vec<usize> = rows.iter().copied().filter(|&other| other != row).collect();
            let term = self.multiply(first.part(row), &self.determinant(rest, &others)?)?.as_float();
            Ok(Value::Float(if position % 2 == 0 { term } else { -term }))
        }))
    }
}

pub(super) fn transpose(matrix: &Value) -> Value {
    let row = |row| matrix.parts().iter().map(|column| column.part(row).clone()).collect();
    (0..matrix.part(0).parts().len()).map(row).collect()
}
