//! What implicit conversions cost.

use std::ops::Add;

use super::{Scalar, Ty, TypeKind};

/// The cost of a possible conversion. Any promotion outweighs all narrowing, and that all widening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost {
    promotion: u32,
    narrowing: u32,
    widening: u32,
}

impl Cost {
    pub const FREE: Self = Self { promotion: 0, narrowing: 0, widening: 0 };

    pub fn narrows(self) -> bool {
        self.narrowing > 0
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            promotion: self.promotion + other.promotion,
            narrowing: self.narrowing + other.narrowing,
            widening: self.widening + other.widening,
        }
    }
}

impl Scalar {
    pub(crate) fn cost_to(self, to: Self) -> Option<Cost> {
        let same_group = self.is_float() == to.is_float() && self.is_unsigned() == to.is_unsigned();
        match (self, to) {
            _ if self == to => Some(Cost::FREE),
            (Self::Bool, _) | (_, Self::Bool) => None,
            (Self::IntLiteral, _) => Some(Cost::FREE),
            _ if !same_group => None,
            (Self::FloatLiteral, _) => Some(Cost::FREE),
            _ => Some(Cost {
                narrowing: self.rank().saturating_sub(to.rank()),
                widening: to.rank().saturating_sub(self.rank()),
                ..Cost::FREE
            }),
        }
    }
}

impl Ty<'_> {
    /// The cost of converting this type to `to`, unless that is impossible.
    pub(crate) fn cost_to(self, to: Self) -> Option<Cost> {
        match (self.kind, to.kind) {
            _ if self == to => Some(Cost::FREE),
            (TypeKind::Basic(from), TypeKind::Basic(to)) if from.same_size(to) => {
                from.scalar.cost_to(to.scalar)
            }
            (TypeKind::Array(from, n), TypeKind::Array(element, m))
                if n == m && self.specialized_length == to.specialized_length =>
            {
                from.cost_to(element)
            }
            _ => None,
        }
    }

    /// The cost of a conversion that only GLSL makes implicitly: from signed to unsigned, or from either to floats.
    pub(crate) fn promotion_to(self, to: Self) -> Option<Cost> {
        let (from, to) = self.shape().zip(to.shape()).filter(|(from, to)| from.same_size(*to))?;
        let promotion = match to.scalar {
            target if target.is_unsigned() && from.scalar.is_signed() => 1,
            target if target.is_float() && from.scalar.is_integer() => 2,
            _ => return None,
        };
        Some(Cost { promotion, narrowing: to.scalar.is_low_precision().into(), widening: 0 })
    }

    /// The cost of any implicit conversion, in a program that `promotes` as GLSL does or not.
    #[inline]
    pub(crate) fn conversion_to(self, to: Self, promotes: bool) -> Option<Cost> {
        self.cost_to(to).or_else(|| if promotes { self.promotion_to(to) } else { None })
    }

    /// The type to which both convert: the left one only if that is strictly cheaper.
    pub(crate) fn unify(self, right: Self) -> Option<Self> {
        match (right.cost_to(self), self.cost_to(right)) {
            (Some(to_left), Some(to_right)) if to_left < to_right => Some(self),
            (_, Some(_)) => Some(right),
            (Some(_), None) => Some(self),
            (None, None) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Scalar::*;

    #[test]
    fn conversions_stay_within_a_group_unless_from_an_integer_literal() {
        assert_eq!(Half.cost_to(Float), Some(Cost { widening: 1, ..Cost::FREE }));
        assert_eq!(Int.cost_to(Short), Some(Cost { narrowing: 3, ..Cost::FREE }));
        assert_eq!(IntLiteral.cost_to(Half), Some(Cost::FREE));
        assert_eq!(FloatLiteral.cost_to(Half), Some(Cost::FREE));
        for (from, to) in [(Int, Float), (Int, Uint), (FloatLiteral, Int), (IntLiteral, Bool), (Bool, Int)] {
            assert_eq!(from.cost_to(to), None, "{from:?} to {to:?}");
        }
    }

    #[test]
    fn unifying_takes_the_wider_type_on_either_side() {
        let (half3, float3) = (Ty::vector(Half, 3), Ty::vector(Float, 3));
        assert_eq!(half3.unify(float3), Some(float3));
        assert_eq!(float3.unify(half3), Some(float3));
        assert_eq!(Ty::scalar(FloatLiteral).unify(Ty::scalar(Half)), Some(Ty::scalar(Half)));
        assert_eq!(half3.unify(Ty::vector(Half, 2)), None);
    }
}
