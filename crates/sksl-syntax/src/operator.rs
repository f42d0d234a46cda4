//! Operators and their precedence.

macro_rules! binary_operators {
    ($($variant:ident $text:literal $precedence:literal,)*) => {
        /// An operator between two operands. Assignments are separate nodes that may carry one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum BinaryOp {
            $(#[doc = concat!("`", $text, "`")] $variant,)*
        }

        impl BinaryOp {
            /// The operator as written.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            /// Higher binds tighter. Only the comma is below `?:` and the assignments.
            pub fn precedence(self) -> u8 {
                match self {
                    $(Self::$variant => $precedence,)*
                }
            }
        }
    };
}

binary_operators! {
    Mul "*" 11, Div "/" 11, Rem "%" 11,
    Add "+" 10, Sub "-" 10,
    Shl "<<" 9, Shr ">>" 9,
    Less "<" 8, Greater ">" 8, LessEqual "<=" 8, GreaterEqual ">=" 8,
    Equal "==" 7, NotEqual "!=" 7,
    BitAnd "&" 6, BitXor "^" 5, BitOr "|" 4,
    And "&&" 3, Xor "^^" 2, Or "||" 1,
    Comma "," 0,
}

impl BinaryOp {
    /// `% << >> & ^ |`: the operators on integers alone, which strict ES2 mode lacks.
    pub fn is_integral(self) -> bool {
        matches!(self, Self::Rem | Self::Shl | Self::Shr | Self::BitAnd | Self::BitXor | Self::BitOr)
    }

    /// `< > <= >=`
    pub fn is_ordering(self) -> bool {
        matches!(self, Self::Less | Self::Greater | Self::LessEqual | Self::GreaterEqual)
    }

    /// `== !=`
    pub fn is_equality(self) -> bool {
        matches!(self, Self::Equal | Self::NotEqual)
    }

    /// `&& ^^ ||`
    pub fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Xor | Self::Or)
    }
}

/// An operator on one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    /// `+x`
    Plus,
    /// `-x`
    Negate,
    /// `!x`
    Not,
    /// `~x`
    Complement,
    /// `++x`
    PreIncrement,
    /// `--x`
    PreDecrement,
    /// `x++`
    PostIncrement,
    /// `x--`
    PostDecrement,
}

impl UnaryOp {
    /// The operator as written.
    pub fn text(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Negate => "-",
            Self::Not => "!",
            Self::Complement => "~",
            Self::PreIncrement | Self::PostIncrement => "++",
            Self::PreDecrement | Self::PostDecrement => "--",
        }
    }

    /// For `++` and `--`, the operator that is applied with 1.
    pub fn step(self) -> Option<BinaryOp> {
        match self {
            Self::PreIncrement | Self::PostIncrement => Some(BinaryOp::Add),
            Self::PreDecrement | Self::PostDecrement => Some(BinaryOp::Sub),
            Self::Plus | Self::Negate | Self::Not | Self::Complement => None,
        }
    }

    /// Whether it follows its operand.
    pub fn is_postfix(self) -> bool {
        matches!(self, Self::PostIncrement | Self::PostDecrement)
    }
}
