//! What a program may do.
//!
//! Invariant: every rule that depends on a program's kind, its `#version`, the Vulkan extension or the release of
//! Skia is a [`Feature`], and its facts are one row of the table here. Elsewhere the kind only selects a `main`, a
//! stage, or the words of a message.

use sksl_syntax::ast::{Ast, Item};

use crate::{Kind, Release, Shape};

/// The version of the language, named for the GLSL ES that it follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Version {
    /// Strict mode, which effects have by default.
    Es2,
    /// `#version 300`, and every GPU program.
    Es3,
}

/// The rules that apply to one program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    kind: Kind,
    version: Version,
    /// That of the Skia which reads the program.
    milestone: u8,
    /// Whether it has the line of the Vulkan extension.
    is_extended: bool,
}

impl Profile {
    /// That of the program `ast`.
    pub fn of(kind: Kind, ast: &Ast) -> Self {
        let is_es3 = !kind.is_effect() || ast.items.iter().any(|item| matches!(item, Item::Version(300, _)));
        let version = if is_es3 { Version::Es3 } else { Version::Es2 };
        Self { version, is_extended: ast.has_vulkan_line, ..Self::widest(kind) }
    }

    /// The one that allows all that Skia lets any program of this kind do.
    pub fn widest(kind: Kind) -> Self {
        Self { kind, version: Version::Es3, milestone: Release::NEWEST.milestone(), is_extended: false }
    }

    /// The same in the latest version of the language.
    pub fn in_latest_version(self) -> Self {
        Self { is_extended: self.is_extended, ..Self::widest(self.kind) }
    }

    /// The same for another `kind` of program.
    pub(crate) fn for_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// The same with the Vulkan extension.
    pub fn extended(self) -> Self {
        Self { is_extended: true, ..self }
    }

    /// The rules that an older `release` of Skia has for the same program.
    pub(crate) fn in_release(self, release: Release) -> Self {
        Self { milestone: release.milestone(), ..self }
    }

    /// The kind of program.
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// Whether the program may use `feature`.
    #[inline(always)]
    pub fn allows(self, feature: Feature) -> bool {
        let (kinds, least_version) = feature.requirements();
        let kinds = if self.is_extended { kinds | feature.extended_kinds() } else { kinds };
        kinds & only(self.kind) != 0
            && self.version >= least_version
            && self.milestone >= feature.first_milestone()
    }
}

impl Shape {
    /// What a program needs in order to name this type, unless every program can.
    pub(crate) fn feature(self) -> Option<Feature> {
        let is_oblong = self.is_matrix() && self.columns != self.rows;
        if self.scalar.is_unsigned() {
            Some(Feature::UnsignedTypes)
        } else {
            is_oblong.then_some(Feature::NonSquareMatrices)
        }
    }
}

/// A set of kinds, with one bit for each.
type Kinds = u8;

const fn only(kind: Kind) -> Kinds {
    1 << kind as u8
}

const NONE: Kinds = 0;
const ALL: Kinds = Kinds::MAX;
const FRAGMENT: Kinds = only(Kind::Fragment);
const VERTEX: Kinds = only(Kind::Vertex);
const COMPUTE: Kinds = only(Kind::Compute);
const GPU: Kinds = FRAGMENT | VERTEX | COMPUTE;
const EFFECTS: Kinds = ALL & !GPU;
const MESHES: Kinds = only(Kind::MeshVertex) | only(Kind::MeshFragment);

macro_rules! features {
    ($($feature:ident: $kinds:expr, $version:ident, $meaning:literal $(, since $milestone:literal)? $(, extended $more:ident)?;)*) => {
        /// Something that only some programs may do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature {
            $(#[doc = $meaning] $feature,)*
        }

        impl Feature {
            #[inline(always)]
            fn requirements(self) -> (Kinds, Version) {
                match self {
                    $(Self::$feature => ($kinds, Version::$version),)*
                }
            }

            /// The kinds to which the Vulkan extension adds it.
            #[inline(always)]
            fn extended_kinds(self) -> Kinds {
                match self {
                    $($(Self::$feature => $more,)?)*
                    _ => NONE,
                }
            }

            /// The first milestone of Skia that has it, or 0 if all do.
            #[inline(always)]
            pub(crate) fn first_milestone(self) -> u8 {
                match self {
                    $($(Self::$feature => $milestone,)?)*
                    _ => 0,
                }
            }
        }
    };
}

// Each row has the kinds of program that have the feature, and the first version that does. Where not every
// release of Skia has it, the row ends with the first milestone that is known to. Where the Vulkan extension
// adds it, the row ends with the kinds that get it.
features! {
    VersionDirective: ALL & !MESHES, Es2, "`#version`";
    Version300: ALL & !MESHES & !only(Kind::ColorFilter), Es2, "`#version 300`";
    ExtensionDirective: GPU, Es2, "`#extension`";
    PrivateNames: GPU, Es2, "Names that start with `$`";
    RuntimeLoading: EFFECTS, Es2, "Being loaded as text, by whichever Skia a device has";
    SpirvModule: ALL & !MESHES, Es2, "Being compiled on its own";

    Children: EFFECTS & !only(Kind::MeshVertex), Es2, "Uniforms that are shaders, colour filters or blenders";
    ChildParameters: GPU, Es2, "Parameters of those types";
    Resources: GPU, Es2, "Textures, samplers, subpass inputs and atomics";
    InterfaceBlocks: GPU, Es2, "Interface blocks";
    UnsizedArrays: GPU, Es2, "Arrays without a size";
    AllUniformTypes: GPU, Es2, "Uniforms of any plain type but `bool`, such as structs";
    UnlimitedGlobals: GPU, Es2, "Globals with any number of slots in all";
    UnsignedTypes: ALL, Es3, "`uint`, `ushort` and their vectors";
    NonSquareMatrices: ALL, Es3, "Matrices such as `float2x3`";
    FreeGlslTypeNames: GPU, Es2, "Declaring a name such as `vec2`";

    PrecisionQualifiers: EFFECTS, Es2, "`highp`, `mediump` and `lowp`", extended GPU;
    ColorUniforms: EFFECTS, Es2, "`layout(color)`";
    LayoutQualifiers: GPU, Es2, "Every other layout qualifier, and declarations of modifiers alone";
    StageVariables: FRAGMENT | VERTEX, Es2, "Globals that are `in`, `out`, `flat` or `noperspective`";
    PixelLocal: FRAGMENT, Es2, "`pixel_local`";
    Workgroups: COMPUTE, Es2, "A workgroup size, which is then required, and `workgroup` variables";

    ImplicitNarrowing: EFFECTS, Es2, "Converting to a lower precision without a constructor", extended GPU;
    IntegerOperators: ALL, Es3, "`%`, shifts and bitwise operators";
    ArrayValues: ALL, Es3, "Constructing, assigning, comparing and returning what is or holds an array";
    DynamicIndices: ALL, Es3, "An index that is made of more than constants and loop indices";
    UnboundedLoops: ALL, Es3, "`while`, `do`, and a `for` whose rounds cannot be counted";
    Discard: FRAGMENT, Es2, "`discard`";
    ReturnFromMain: ALL & !VERTEX, Es2, "`return` in `main`", extended VERTEX;

    Capabilities: GPU, Es2, "`sk_Caps`";
    EffectBuiltins: EFFECTS, Es2, "The built-ins of effects, such as `eval`";
    GpuBuiltins: GPU, Es2, "The built-ins of GPU programs, such as `sample`";
    ComputeBuiltins: COMPUTE, Es2, "The built-ins of compute programs, such as `workgroupBarrier`";
    Es3Builtins: ALL, Es3, "The overloads that ES2 lacks, such as `round`";
    ColorTransforms: EFFECTS & !MESHES, Es2, "Calling `toLinearSrgb` and `fromLinearSrgb`";

    VulkanBuiltins: NONE, Es2, "GLSL's textures, images, functions and variables", extended GPU;
    VulkanComputeBuiltins: NONE, Es2, "Those of its compute stage, such as `barrier`", extended COMPUTE;
    VulkanDeclarations: NONE, Es2, "Resources, blocks and stage variables as GLSL declares them", extended GPU;
    BoolsInBlocks: NONE, Es2, "A `bool` in a block or as a uniform", extended GPU;
    LargeBlocks: NONE, Es2, "A buffer or a uniform block with 100,000 scalars or more", extended GPU;
    MatrixInputs: NONE, Es2, "An `in` variable that is a matrix", extended GPU;
    GlslArrays: NONE, Es2, "Arrays of arrays and of resources, inferred sizes, arrays as results, `.length()`", extended GPU;
    Specialization: NONE, Es2, "Specialisation constants", extended GPU;
    RunTimeConstants: NONE, Es2, "A local `const` whose value is not constant", extended GPU;
    UnwrittenOut: NONE, Es2, "An `out` parameter that is never written", extended GPU;
    Promotion: NONE, Es2, "Converting `int` to `uint`, and both to `float`, without a constructor", extended GPU;
    SpareComponents: NONE, Es2, "A constructor whose last vector has more components than it needs", extended GPU;
    Wrapping: NONE, Es2, "Known 32-bit integers that wrap round", extended GPU;

    SameBranchFolding: ALL, Es2, "`c ? a : a` as `a`", since 103;
    MatrixVectorFolding: ALL, Es2, "The product of a known matrix and a known vector as a known value", since 103;
    VersionLine: ALL, Es2, "Any `#version` line", since 104;
    FieldFolding: ALL, Es2, "A field of a known struct as a known value", since 105;
    MatrixIdentities: ALL, Es2, "`m * 0` as a known value, and `m * 1` as `m`", since 107;
    NegatingProduct: ALL, Es2, "`-x * -1` as `x`", since 111;
    OpaqueComma: ALL, Es2, "`(x, 0.0)` as a value that is not known, and so as a divisor", since 111;
    UnsignedComparisons: ALL, Es2, "`min`, `max` and `lessThan` on `uint`", since 111;
    BoolTernaryFolding: ALL, Es2, "`b ? true : false` as `b`", since 115;
    NegatedLoopTest: ALL, Es2, "A counted loop whose test is written `!(i >= n)`", since 116;
    SplatFolding: ALL, Es2, "`float2(x, x)` as small as `float2(x)`", since 116;
    NegatingQuotient: ALL, Es2, "`-x / -1` as `x`", since 120;
    SingleRound: ALL, Es2, "The one round of a loop such as `for (int i = 0; i <= 0; i++)`", since 120;
    UnsignedUnderflow: ALL, Es2, "A difference of known unsigned values that is below zero", since 120;
    ComplementFolding: ALL, Es2, "`~` on a known value as a known value, and `~~x` as `x`", since 122;
    CompoundIncrement: ALL, Es2, "`++` and `--` on a vector or matrix", since 128;
    UvecNames: ALL, Es2, "`uvec2` to `uvec4`", since 128;
    SwitchScope: ALL, Es2, "A `switch` as a scope of its own, and the body of a function or `for` as none", since 128;
    LatePrototype: ALL, Es2, "A prototype after its function's definition", since 132;
    UnlimitedSize: ALL, Es2, "An effect of any size, once its loops and calls are unrolled", since 132;
    Premul: ALL, Es2, "`premul`", since 149;
    NeutralFloatLiterals: ALL, Es2, "A float literal that is as close to `float` as to `half`", since 151;
}

#[cfg(test)]
mod tests {
    use sksl_syntax::Span;

    use super::*;

    #[test]
    fn only_an_effect_needs_a_directive_to_leave_strict_mode() {
        let directive = Ast { items: vec![Item::Version(300, Span::default())], ..Ast::default() };
        assert!(!Profile::of(Kind::Shader, &Ast::default()).allows(Feature::UnboundedLoops));
        assert!(Profile::of(Kind::Shader, &directive).allows(Feature::UnboundedLoops));
        assert!(Profile::of(Kind::Vertex, &Ast::default()).allows(Feature::UnboundedLoops));
        assert!(!Profile::of(Kind::Shader, &directive).allows(Feature::Discard));
    }

    #[test]
    fn effects_never_get_the_extension() {
        let with_line = Ast { has_vulkan_line: true, ..Ast::default() };
        assert!(Profile::of(Kind::Vertex, &with_line).allows(Feature::VulkanBuiltins));
        assert!(!Profile::of(Kind::Shader, &with_line).allows(Feature::VulkanBuiltins));
        assert!(!Profile::widest(Kind::Vertex).allows(Feature::VulkanBuiltins));
    }
}
