//! Built-in variables and the fields of `sk_Caps`.

use sksl_syntax::Flags;

use crate::{Feature, Kind, Profile, Scalar, Ty};

macro_rules! variables {
    ($($feature:ident { $($variant:ident $name:literal $kind:ident $direction:ident $scalar:ident $rows:literal,)* })*) => {
        /// A variable that a GPU stage provides.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum BuiltinVariable {
            $($(#[doc = concat!("`", $name, "`")] $variant,)*)*
        }

        impl BuiltinVariable {
            pub(crate) const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            fn feature(self) -> Feature {
                match self {
                    $($(Self::$variant)|* => Feature::$feature,)*
                }
            }

            /// Its name.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)*)*
                }
            }

            /// The kind of program that has it.
            pub(crate) fn kind(self) -> Kind {
                match self {
                    $($(Self::$variant => Kind::$kind,)*)*
                }
            }

            /// `in` or `out`.
            pub fn direction(self) -> Flags {
                match self {
                    $($(Self::$variant => Flags::$direction,)*)*
                }
            }

            /// Its type, or that of its elements.
            pub fn ty<'a>(self) -> Ty<'a> {
                match self {
                    $($(Self::$variant => Ty::vector(Scalar::$scalar, $rows),)*)*
                }
            }
        }
    };
}

variables! {
    GpuBuiltins {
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
    VulkanBuiltins {
        FragDepth "sk_FragDepth" Fragment OUT Float 1,
        PointCoord "sk_PointCoord" Fragment IN Float 2,
        SampleId "sk_SampleID" Fragment IN Int 1,
        SamplePosition "sk_SamplePosition" Fragment IN Float 2,
        HelperInvocation "sk_HelperInvocation" Fragment IN Bool 1,
        PrimitiveId "sk_PrimitiveID" Fragment IN Int 1,
        Layer "sk_Layer" Fragment IN Int 1,
        ViewportIndex "sk_ViewportIndex" Fragment IN Int 1,
        BaseVertex "sk_BaseVertex" Vertex IN Int 1,
        BaseInstance "sk_BaseInstance" Vertex IN Int 1,
        DrawId "sk_DrawID" Vertex IN Int 1,
        ClipDistance "sk_ClipDistance" Vertex OUT Float 1,
        CullDistance "sk_CullDistance" Vertex OUT Float 1,
        ClipDistanceIn "sk_ClipDistance" Fragment IN Float 1,
        CullDistanceIn "sk_CullDistance" Fragment IN Float 1,
    }
}

/// The constant that holds the size of a workgroup.
pub(crate) const WORKGROUP_SIZE: &str = "sk_WorkGroupSize";

impl BuiltinVariable {
    /// Those called `name`, each in another kind of program.
    pub(crate) fn named(name: &str) -> impl Iterator<Item = Self> {
        let candidates = if name.starts_with("sk_") { Self::ALL } else { &[] };
        candidates.iter().copied().filter(move |variable| variable.name() == name)
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::named(name).next()
    }

    pub(crate) fn is_visible(self, profile: Profile) -> bool {
        self.kind() == profile.kind() && profile.allows(self.feature())
    }

    /// If it is an array of distances, its place in [`Stage::distances`](crate::Stage::distances).
    pub fn distance_array(self) -> Option<usize> {
        let arrays = [[Self::ClipDistance, Self::ClipDistanceIn], [Self::CullDistance, Self::CullDistanceIn]];
        arrays.iter().position(|both| both.contains(&self))
    }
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
