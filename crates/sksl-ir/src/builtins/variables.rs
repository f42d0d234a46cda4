//! Built-in variables and the fields of `sk_Caps`.

use sksl_syntax::Flags;

use crate::{Kind, Scalar, Ty};

macro_rules! variables {
    ($($variant:ident $name:literal $kind:ident $direction:ident $scalar:ident $rows:literal,)*) => {
        /// A variable that a GPU stage provides.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum BuiltinVariable {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl BuiltinVariable {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// Its name.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The kind of program that has it.
            pub(crate) fn kind(self) -> Kind {
                match self {
                    $(Self::$variant => Kind::$kind,)*
                }
            }

            /// `in` or `out`.
            pub fn direction(self) -> Flags {
                match self {
                    $(Self::$variant => Flags::$direction,)*
                }
            }

            /// Its type.
            pub fn ty<'a>(self) -> Ty<'a> {
                match self {
                    $(Self::$variant => Ty::vector(Scalar::$scalar, $rows),)*
                }
            }
        }
    };
}

variables! {
    FragCoord "sk_FragCoord" Fragment IN Float 4,
    Clockwise "sk_Clockwise" Fragment IN Bool 1,
    SampleMaskIn "sk_SampleMaskIn" Fragment IN Uint 1,
    SampleMask "sk_SampleMask" Fragment OUT Uint 1,
    FragColor "sk_FragColor" Fragment OUT Half 4,
    SecondaryFragColor "sk_SecondaryFragColor" Fragment OUT Half 4,
    LastFragColor "sk_LastFragColor" Fragment IN Half 4,
    Position "sk_Position" Vertex OUT Float 4,
    PointSize "sk_PointSize" Vertex OUT Float 1,
    VertexId "sk_VertexID" Vertex IN Int 1,
    InstanceId "sk_InstanceID" Vertex IN Int 1,
    NumWorkgroups "sk_NumWorkgroups" Compute IN Uint 3,
    WorkgroupId "sk_WorkgroupID" Compute IN Uint 3,
    LocalInvocationId "sk_LocalInvocationID" Compute IN Uint 3,
    GlobalInvocationId "sk_GlobalInvocationID" Compute IN Uint 3,
    LocalInvocationIndex "sk_LocalInvocationIndex" Compute IN Uint 1,
}

/// The fields of `sk_Caps`, with Skia's defaults.
pub(crate) const CAPABILITIES: [(&str, bool); 8] = [
    ("floatIs32Bits", true),
    ("builtinDeterminantSupport", true),
    ("integerSupport", false),
    ("atan2ImplementedAsAtanYOverX", false),
    ("mustDoOpBetweenFloorAndAbs", false),
    ("mustGuardDivisionEvenAfterExplicitZeroCheck", false),
    ("rewriteMatrixVectorMultiply", false),
    ("PerlinNoiseRoundingFix", false),
];
