//! Renames what a language, its compilers or naga's own helpers have a use for, beyond the keywords that
//! naga knows.
//!
//! Invariant: only names change, and before any text is written, so the names that a translation reports
//! are the ones in its text. A name is judged as naga will spell it. One that ends in a digit is safe from
//! every whole word, since naga puts a `_` after it. Hosts bind by name, so one that merely looks reserved,
//! such as `_MainTex`, stays.

use std::collections::HashSet;

use naga::{Handle, Module, StructMember, Type, TypeInner, VectorSize};

use crate::language::Language;

/// What naga puts before the names that it knows to begin badly.
const ESCAPE: &str = "gen_";

/// The names that a language has a use for, each list divided by spaces.
struct Reserved {
    words: &'static str,
    /// What names start with, whatever follows.
    prefixes: &'static str,
    /// What macros start with, which are all in capitals.
    macro_prefixes: &'static str,
    /// The first words of longer names, which go on with another word or with the name of a type.
    stems: &'static str,
    /// The variables of naga's helpers, which would hide a struct of the same name.
    helper_variables: &'static str,
}

const WGSL: Reserved =
    Reserved { words: "immediate", prefixes: "", macro_prefixes: "", stems: "", helper_variables: "" };

const METAL: Reserved = Reserved {
    words: "NULL MAXBFLOAT HUGE_VALBF SIZE_MAX PTRDIFF_MAX PTRDIFF_MIN INTPTR_MAX INTPTR_MIN UINTPTR_MAX \
            INT8_MAX INT8_MIN INT16_MAX INT16_MIN INT32_MAX INT32_MIN INT64_MAX INT64_MIN UINT8_MAX \
            UINT16_MAX UINT32_MAX UINT64_MAX char8_t co_await co_return co_yield concept consteval \
            constinit intptr_t nullptr_t requires simd typeof uintptr_t ulong \
            _buffer_sizes _mslBufferSizes _point_size",
    prefixes: "naga_",
    macro_prefixes: "METAL_ _METAL_ M_ FLT_ HALF_ DBL_ BFLT_ FP_ ATOMIC_",
    stems: "Naga _pad",
    helper_variables: "",
};

const HLSL: Reserved = Reserved {
    words: "VULKAN HullShader ResourceDescriptorHeap SamplerDescriptorHeap SubpassInput SubpassInputMS \
            BuiltInTriangleIntersectionAttributes alignas alignof constexpr decltype dx hlsl layout \
            noexcept nullptr reordercoherent sampler1D sampler2D sampler3D samplerCUBE static_assert \
            thread_local typeof vk _NagaConstants",
    prefixes: "GL_",
    macro_prefixes: "RAY_FLAG_ HIT_KIND_",
    stems: "Construct ret_Construct ZeroValue ret_ZeroValue Naga nagaGroup _pad _end_pad",
    helper_variables: "idx lhs mat mat_idx mip_level obj ret rhs scalar tex val value values vec vec_idx",
};

const GLSL: Reserved = Reserved {
    words: "VULKAN devicecoherent nonprivate queuefamilycoherent shadercallcoherent \
            workgroupcoherent absoluteDifference addSaturate atomicLoad atomicStore average averageRounded \
            countLeadingZeros countTrailingZeros subtractSaturate shadow1DArray shadow1DArrayLod \
            shadow2DArray shadow2DRect shadow2DRectProj texture1DArrayLod texture2DArrayLod \
            texture2DRectProj _tmp_return",
    prefixes: "GL_",
    macro_prefixes: "",
    stems: "subgroup controlBarrier coopMat",
    helper_variables: "",
};

/// The keywords that Clang has in every language, and so in Metal and in DXC's HLSL.
const OF_CLANG: &str = "_Accum _Alignas _Alignof _Atomic _BitInt _Bool _Complex _ExtInt _Fract _Generic \
    _Imaginary _Nonnull _Noreturn _Null_unspecified _Nullable _Nullable_result _Pragma _Sat _Static_assert \
    _Thread_local";

/// How naga's names for the types that have none of their own begin.
const UNNAMED_TYPES: [&str; 7] = ["array", "bool", "float", "int", "uint", "type", ESCAPE];

/// How the keywords of GLSL's extensions begin.
const EXTENSION_KEYWORDS: &str = "accelerationStructure attachment callableData coopvec fcoopmat hitAttribute \
    hitObject iattachment icoopmat ignoreIntersection nonuniform perprimitive pervertex perview rayPayload \
    rayQuery samplerExternal shaderRecord task tensor terminateRay tileImage uattachment ucoopmat";

struct Renamer {
    language: Language,
    reserved: Reserved,
    words: HashSet<&'static str>,
    type_names: HashSet<String>,
    helper_variables: HashSet<&'static str>,
}

pub(super) fn avoid_reserved(module: &mut Module, language: Language) {
    let renamer = Renamer::new(language, module);
    renamer.rename_types(module);
    for (_, global) in module.global_variables.iter_mut() {
        renamer.rename(&mut global.name);
    }
    module.constants.iter_mut().for_each(|(_, constant)| renamer.rename(&mut constant.name));
    module.overrides.iter_mut().for_each(|(_, constant)| renamer.rename(&mut constant.name));
    let entry_points = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    for function in module.functions.iter_mut().map(|(_, function)| function).chain(entry_points) {
        renamer.rename(&mut function.name);
        if language.is_glsl()
            && let Some(name) = function.name.as_mut().filter(|name| has_vendor_mark(&spelling(name)))
        {
            name.insert_str(0, ESCAPE);
        }
        for argument in &mut function.arguments {
            renamer.rename(&mut argument.name);
        }
        for (_, local) in function.local_variables.iter_mut() {
            renamer.rename(&mut local.name);
        }
    }
}

impl Renamer {
    fn new(language: Language, module: &Module) -> Self {
        let reserved = match language {
            Language::Wgsl => WGSL,
            Language::Metal => METAL,
            Language::Hlsl => HLSL,
            Language::Glsl => GLSL,
            Language::Essl => Reserved { prefixes: "GL_ webgl_ _webgl_", ..GLSL },
        };
        let of_clang = if matches!(language, Language::Metal | Language::Hlsl) { OF_CLANG } else { "" };
        Self {
            language,
            words: reserved.words.split_whitespace().chain(of_clang.split_whitespace()).collect(),
            type_names: module.types.iter().filter_map(|(_, ty)| ty.name.as_deref()).map(spelling).collect(),
            helper_variables: reserved.helper_variables.split_whitespace().collect(),
            reserved,
        }
    }

    fn is_reserved(&self, name: &str) -> bool {
        let after = |list: &'static str| list.split_whitespace().filter_map(|start| name.strip_prefix(start));
        let is_next_word = |rest: &str| {
            !rest.starts_with(char::is_lowercase)
                || UNNAMED_TYPES.iter().any(|start| rest.starts_with(start))
                || self.type_names.contains(rest)
        };
        let has_reserved_form = match self.language {
            Language::Wgsl | Language::Metal => false,
            Language::Hlsl => is_matrix_accessor(name),
            Language::Glsl | Language::Essl => {
                is_block_name(name) || has_vendor_mark(name) && after(EXTENSION_KEYWORDS).next().is_some()
            }
        };
        has_reserved_form
            || self.words.contains(name)
            || after(self.reserved.prefixes).next().is_some()
            || after(self.reserved.macro_prefixes).any(|rest| !rest.contains(char::is_lowercase))
            || after(self.reserved.stems).any(is_next_word)
    }

    fn rename(&self, name: &mut Option<String>) {
        if let Some(name) = name
            && self.is_reserved(&spelling(name))
        {
            name.insert_str(0, ESCAPE);
        }
    }

    fn rename_types(&self, module: &mut Module) {
        let handles: Vec<_> = module.types.iter().map(|(handle, _)| handle).collect();
        for handle in handles {
            let mut ty = module.types[handle].clone();
            let TypeInner::Struct { members, .. } = &mut ty.inner else { continue };
            for member in members.iter_mut() {
                self.rename(&mut member.name);
                // In the languages that come from C++, it would hide the type from later members.
                if matches!(self.language, Language::Metal | Language::Hlsl)
                    && let Some(name) = &mut member.name
                    && self.type_names.contains(&spelling(name))
                {
                    name.insert_str(0, ESCAPE);
                }
            }
            if self.language == Language::Hlsl {
                distinguish_from_columns(members, module);
            }
            self.rename(&mut ty.name);
            if let Some(name) = &mut ty.name
                && self.helper_variables.contains(spelling(name).as_str())
            {
                name.insert_str(0, ESCAPE);
            }
            replace_type(module, handle, ty);
        }
    }
}

/// A module holds each type once, so one that has become equal to another needs yet another name.
fn replace_type(module: &mut Module, handle: Handle<Type>, mut ty: Type) {
    if module.types[handle] == ty {
        return;
    }
    while module.types.get(&ty).is_some() {
        ty.name.get_or_insert_default().insert_str(0, ESCAPE);
    }
    module.types.replace(handle, ty);
}

/// naga's HLSL names the columns of a two-row member `m` as it would further members named `m`, and its
/// accessors `SetMatmOnStruct`. So each member gets a name of its own, and such a matrix one without `On`.
fn distinguish_from_columns(members: &mut [StructMember], module: &Module) {
    let mut taken = HashSet::new();
    for (index, member) in members.iter_mut().enumerate().filter(|(_, member)| member.binding.is_none()) {
        let mut name = spelling(member.name.as_deref().unwrap_or("member"));
        if matches!(module.types[member.ty].inner, TypeInner::Matrix { rows: VectorSize::Bi, .. }) {
            name = spelling(&name.replace("On", "_on"));
        }
        while !taken.insert(name.clone()) {
            name += &index.to_string();
        }
        member.name = Some(name);
    }
}

/// `name` as naga writes it, before any suffix: without a `_` at its end or after another.
fn spelling(name: &str) -> String {
    let mut spelt = String::with_capacity(name.len());
    for character in name.trim_end_matches('_').chars() {
        if character != '_' || !spelt.ends_with('_') {
            spelt.push(character);
        }
    }
    if spelt.is_empty() { "unnamed".to_owned() } else { spelt }
}

fn is_matrix_accessor(name: &str) -> bool {
    (name.starts_with("GetMat") || name.starts_with("SetMat")) && name.contains("On")
}

/// The keywords and functions of GLSL's extensions end in a vendor's mark, as `pervertexNV` does.
fn has_vendor_mark(name: &str) -> bool {
    const VENDORS: [&str; 9] = ["AMD", "ARB", "ARM", "EXT", "INTEL", "KHR", "NV", "OES", "QCOM"];
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && VENDORS.iter().any(|mark| name.ends_with(mark))
}

/// naga's GLSL names a block as in `Lights_block_0Fragment`.
fn is_block_name(name: &str) -> bool {
    name.contains("_block_") && ["Vertex", "Fragment", "Compute"].iter().any(|stage| name.ends_with(stage))
}

/// The identifier that stands before the first `mark` in `text`.
pub(crate) fn name_before<'t>(text: &'t str, mark: &str) -> Option<&'t str> {
    let (before, _) = text.split_once(mark)?;
    before.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()
}
