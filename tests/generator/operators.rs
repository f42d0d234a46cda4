//! The operators and intrinsics that programs use, with their spelling.

use std::fmt;

use strum::{Display, VariantArray};

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Unary {
    #[strum(to_string = "+")]
    Plus,
    #[strum(to_string = "-")]
    Negate,
    #[strum(to_string = "!")]
    Not,
    #[strum(to_string = "~")]
    Complement,
}

/// `++` and `--`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub is_up: bool,
    pub is_prefix: bool,
}

impl Step {
    pub fn applied_to(self, operand: &str) -> String {
        let sign = if self.is_up { "++" } else { "--" };
        if self.is_prefix { format!("{sign}{operand}") } else { format!("{operand}{sign}") }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.applied_to("a"))
    }
}

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Binary {
    #[strum(to_string = "+")]
    Add,
    #[strum(to_string = "-")]
    Sub,
    #[strum(to_string = "*")]
    Mul,
    #[strum(to_string = "/")]
    Div,
    #[strum(to_string = "%")]
    Rem,
    #[strum(to_string = "<<")]
    Shl,
    #[strum(to_string = ">>")]
    Shr,
    #[strum(to_string = "&")]
    BitAnd,
    #[strum(to_string = "^")]
    BitXor,
    #[strum(to_string = "|")]
    BitOr,
    #[strum(to_string = "<")]
    Less,
    #[strum(to_string = "<=")]
    LessEqual,
    #[strum(to_string = ">")]
    Greater,
    #[strum(to_string = ">=")]
    GreaterEqual,
    #[strum(to_string = "==")]
    Equal,
    #[strum(to_string = "!=")]
    NotEqual,
    #[strum(to_string = "&&")]
    And,
    #[strum(to_string = "^^")]
    Xor,
    #[strum(to_string = "||")]
    Or,
}

impl Binary {
    /// The operators on integers, all of which have an assignment form.
    pub const ARITHMETIC: [Self; 10] = {
        use Binary::*;
        [Add, Sub, Mul, Div, Rem, Shl, Shr, BitAnd, BitXor, BitOr]
    };

    /// The level in the language's table of precedence: 1 binds most tightly.
    pub fn level(self) -> u8 {
        match self {
            Self::Mul | Self::Div | Self::Rem => 3,
            Self::Add | Self::Sub => 4,
            Self::Shl | Self::Shr => 5,
            Self::Less | Self::LessEqual | Self::Greater | Self::GreaterEqual => 6,
            Self::Equal | Self::NotEqual => 7,
            Self::BitAnd => 8,
            Self::BitXor => 9,
            Self::BitOr => 10,
            Self::And => 11,
            Self::Xor => 12,
            Self::Or => 13,
        }
    }
}

/// The built-in functions whose results are exact.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Intrinsic {
    Abs,
    Sign,
    Floor,
    Ceil,
    Trunc,
    Fract,
    Round,
    RoundEven,
    Saturate,
    Min,
    Max,
    Clamp,
    Step,
    Mix,
    Fma,
    Dot,
    Cross,
    BitCount,
    #[strum(to_string = "findLSB")]
    FindLsb,
    #[strum(to_string = "findMSB")]
    FindMsb,
    LessThan,
    LessThanEqual,
    GreaterThan,
    GreaterThanEqual,
    Equal,
    NotEqual,
    Any,
    All,
    Not,
    Transpose,
    MatrixCompMult,
    OuterProduct,
    BitfieldExtract,
    BitfieldInsert,
    BitfieldReverse,
    UaddCarry,
    UsubBorrow,
    UmulExtended,
    ImulExtended,
}

impl Intrinsic {
    /// How many of its parameters, which are the last, are `out`.
    pub fn out_parameters(self) -> usize {
        let counts =
            [(Self::UaddCarry, 1), (Self::UsubBorrow, 1), (Self::UmulExtended, 2), (Self::ImulExtended, 2)];
        counts.into_iter().find(|&(function, _)| function == self).map_or(0, |(_, count)| count)
    }
}
