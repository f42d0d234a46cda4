//! Numbers, as each host language computes and prints them.

use crate::Host;
use crate::syntax::tree::Operator;

/// The most digits after the point that a format may ask for.
const MAX_DECIMALS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NumberType {
    Int,
    Float,
    Double,
}

impl NumberType {
    /// The type with this name, in any of the languages.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Int" | "int" | "Long" | "long" | "i32" | "u32" | "usize" => Self::Int,
            "Float" | "float" | "f32" => Self::Float,
            "Double" | "double" | "f64" | "number" => Self::Double,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    pub value: f64,
    pub ty: NumberType,
}

impl Number {
    pub fn int(value: i32) -> Self {
        Self { value: value.into(), ty: NumberType::Int }
    }

    pub fn parse(host: Host, text: &str) -> Option<Self> {
        let text = text.replace('_', "").to_ascii_lowercase();
        if let Some(digits) = text.strip_prefix("0x") {
            return Some(Self { value: u32::from_str_radix(digits, 16).ok()?.into(), ty: NumberType::Int });
        }
        let (digits, suffix) = text.split_at(text.find(['f', 'd', 'l', 'u', 'i', 'm']).unwrap_or(text.len()));
        let ty = match suffix {
            "f" | "f32" => NumberType::Float,
            _ if matches!(suffix, "d" | "f64" | "m")
                || digits.contains(['.', 'e'])
                || host == Host::JavaScript =>
            {
                NumberType::Double
            }
            _ => NumberType::Int,
        };
        Some(Self { value: digits.parse().ok()?, ty }.to(ty))
    }

    pub fn to(self, ty: NumberType) -> Self {
        let value = match ty {
            NumberType::Int => self.value.trunc(),
            NumberType::Float => f64::from(self.value as f32),
            NumberType::Double => self.value,
        };
        Self { value, ty }
    }

    /// As an index or a count.
    pub fn whole(self) -> Option<usize> {
        (self.value >= 0.0 && self.value.fract() == 0.0).then_some(self.value as usize)
    }

    /// `None` unless `operator` is arithmetic, and the result is the same in every width of integer.
    pub fn compute(self, host: Host, operator: Operator, other: Self) -> Option<Self> {
        let (left, right, mut ty) = (self.value, other.value, self.ty.max(other.ty));
        let value = match operator {
            Operator::Add => left + right,
            Operator::Subtract => left - right,
            Operator::Multiply => left * right,
            Operator::Divide => left / right,
            Operator::Remainder if host == Host::Python => left - right * (left / right).floor(),
            Operator::Remainder => left % right,
            _ => return None,
        };
        if operator == Operator::Divide && matches!(host, Host::Python | Host::JavaScript) {
            ty = NumberType::Double;
        }
        let fits = value.is_finite() && (ty != NumberType::Int || value.abs() <= f64::from(i32::MAX));
        fits.then(|| Self { value, ty }.to(ty))
    }

    /// Its text in a string. The languages differ in whether a whole `float` shows its `.0`.
    pub fn print(self, host: Host) -> String {
        let shows_point = matches!(host, Host::Kotlin | Host::Java | Host::Python);
        match self.ty {
            NumberType::Float if shows_point => format!("{:?}", self.value as f32),
            NumberType::Double if shows_point => format!("{:?}", self.value),
            NumberType::Float => (self.value as f32).to_string(),
            NumberType::Int | NumberType::Double => (self.value + 0.0).to_string(),
        }
    }

    /// Its text in a format of any of the languages, such as `.2f`, `F2` and `0.0`; `None` for a rarer one.
    pub fn print_as(self, host: Host, format: &str) -> Option<String> {
        let decimals = match format {
            "" | "s" | "d" | "D" | "i" | "R" => return Some(self.print(host)),
            "?" => return Some(self.print(Host::Python)),
            "f" if host != Host::CSharp => 6,
            _ if host == Host::CSharp => match format.strip_prefix("0.") {
                Some(zeros) => zeros.bytes().all(|digit| digit == b'0').then_some(zeros.len())?,
                None => format.strip_prefix(['F', 'f'])?.parse().ok()?,
            },
            _ if host == Host::Rust => format.strip_prefix('.')?.parse().ok()?,
            _ => format.strip_prefix('.')?.strip_suffix('f')?.parse().ok()?,
        };
        (decimals <= MAX_DECIMALS).then(|| format!("{:.decimals$}", self.value))
    }
}
