//! Where the host puts and finds the members of a block, by the rules of std140 and std430.
//!
//! Sizes and offsets count 32-bit words.

use crate::types::{Scalar, Type};

/// What fills the gaps between members. A shader must neither read nor change it.
const PADDING: u32 = 0x4b1d_f00d;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    Std140,
    Std430,
}

/// The contents of a block.
pub struct Memory {
    rules: Rules,
    pub words: Vec<u32>,
    /// The offset and the type of each slot of each member.
    pub members: Vec<Vec<(usize, Scalar)>>,
}

impl Memory {
    pub fn new<'a>(rules: Rules, members: impl Iterator<Item = (&'a Type, &'a [f64])>) -> Self {
        let mut memory = Self { rules, words: Vec::new(), members: Vec::new() };
        for (ty, value) in members {
            let mut slots = Vec::new();
            memory.append(ty, value, &mut slots);
            memory.members.push(slots);
        }
        memory.align(4);
        memory
    }

    fn align(&mut self, alignment: usize) {
        self.words.resize(self.words.len().next_multiple_of(alignment), PADDING);
    }

    fn alignment(&self, ty: &Type) -> usize {
        match ty {
            Type::Basic(shape) if !shape.is_matrix() => shape.rows.next_power_of_two(),
            _ if self.rules == Rules::Std140 => 4,
            _ => ty.parts().iter().map(|part| self.alignment(part)).max().unwrap_or(1),
        }
    }

    fn append(&mut self, ty: &Type, value: &[f64], slots: &mut Vec<(usize, Scalar)>) {
        let alignment = self.alignment(ty);
        self.align(alignment);
        match ty {
            Type::Basic(shape) if !shape.is_matrix() => {
                for _ in 0..shape.rows {
                    let number = value[slots.len()];
                    slots.push((self.words.len(), shape.scalar));
                    self.words.push(encode(shape.scalar, number));
                }
            }
            Type::Struct(definition) => {
                definition.fields.iter().for_each(|field| self.append(field, value, slots));
                self.align(alignment);
            }
            _ => {
                for part in ty.parts() {
                    self.append(&part, value, slots);
                    self.align(alignment);
                }
            }
        }
    }
}

fn encode(scalar: Scalar, number: f64) -> u32 {
    if scalar.is_float() { (number as f32).to_bits() } else { number as i64 as u32 }
}

pub fn decode(scalar: Scalar, word: u32) -> f64 {
    match scalar {
        Scalar::Float | Scalar::Half => f32::from_bits(word).into(),
        Scalar::Int | Scalar::Short => (word as i32).into(),
        Scalar::Uint | Scalar::Ushort | Scalar::Bool => word.into(),
    }
}
