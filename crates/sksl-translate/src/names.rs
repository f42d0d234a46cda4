//! Renames what a language, its compilers or naga's own helpers have a use for, beyond the keywords that
//! naga knows.
//!
//! Invariant: only names change, and before any text is written, so the names that a translation reports
//! are the ones in its text. A name is judged as naga will spell it. One that ends in a digit is safe from
//! every whole word, since naga puts a `_` after it.

use std::collections::HashSet;

use naga::{Handle, Module, StructMember, Type, TypeInner, VectorSize};

use crate::language::Language;

/// What naga puts before the names that it knows to begin badly.
const ESCAPE: &str = "gen_";

/// The names that a language has a use for, each list divided by spaces.
struct Reserved {
    words: &'static str,
    prefixes: &'static str,
    /// The variables of naga's helpers, which would hide a struct of the same name.
    helper_variables: &'static str,
}

const WGSL: Reserved = Reserved { words: "immediate", prefixes: "", helper_variables: "" };

const METAL: Reserved = Reserved {
    words: "NULL MAXBFLOAT HUGE_VALBF SIZE_MAX PTRDIFF_MAX PTRDIFF_MIN INTPTR_MAX INTPTR_MIN UINTPTR_MAX \
            INT8_MAX INT8_MIN INT16_MAX INT16_MIN INT32_MAX INT32_MIN INT64_MAX INT64_MIN UINT8_MAX \
            UINT16_MAX UINT32_MAX UINT64_MAX char8_t co_await co_return co_yield concept consteval \
            constinit intptr_t nullptr_t requires simd typeof uintptr_t ulong \
            _buffer_sizes _mslBufferSizes _point_size",
    prefixes: "METAL_ M_ FLT_ HALF_ DBL_ BFLT_ FP_ ATOMIC_ naga_ Naga _pad",
    helper_variables: "",
};

const HLSL: Reserved = Reserved {
    words: "VULKAN HullShader ResourceDescriptorHeap SamplerDescriptorHeap SubpassInput SubpassInputMS \
            BuiltInTriangleIntersectionAttributes alignas alignof constexpr decltype dx hlsl layout \
            noexcept nullptr reordercoherent sampler1D sampler2D sampler3D samplerCUBE static_assert \
            thread_local typeof vk _NagaConstants",
    prefixes: "GL_ RAY_FLAG_ HIT_KIND_ Construct ret_Construct ZeroValue ret_ZeroValue Naga nagaGroup \
               _pad _end_pad",
    helper_variables: "idx lhs mat mat_idx mip_level obj ret rhs scalar tex val value values vec vec_idx",
};

const GLSL: Reserved = Reserved {
    words: "VULKAN devicecoherent nonprivate queuefamilycoherent shadercallcoherent \
            workgroupcoherent absoluteDifference addSaturate atomicLoad atomicStore average averageRounded \
            countLeadingZeros countTrailingZeros subtractSaturate shadow1DArray shadow1DArrayLod \
            shadow2DArray shadow2DRect shadow2DRectProj texture1DArrayLod texture2DArrayLod \
            texture2DRectProj _tmp_return",
    prefixes: "GL_ subgroup controlBarrier coopMat",
    helper_variables: "",
};

struct Renamer {
    language: Language,
    words: HashSet<&'static str>,
    prefixes: Vec<&'static str>,
    helper_variables: HashSet<&'static str>,
}

pub(super) fn avoid_reserved(module: &mut Module, language: Language) {
    let renamer = Renamer::new(language);
    renamer.rename_types(module);
    for (_, global) in module.global_variables.iter_mut() {
        renamer.rename(&mut global.name);
    }
    let entry_points = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    for function in module.functions.iter_mut().map(|(_, function)| function).chain(entry_points) {
        renamer.rename(&mut function.name);
        for argument in &mut function.arguments {
            renamer.rename(&mut argument.name);
        }
        for (_, local) in function.local_variables.iter_mut() {
            renamer.rename(&mut local.name);
        }
    }
}

impl Renamer {
    fn new(language: Language) -> Self {
        let reserved = match language {
            Language::Wgsl => WGSL,
            Language::Metal => METAL,
            Language::Hlsl => HLSL,
            Language::Glsl => GLSL,
        };
        Self {
            language,
            words: reserved.words.split_whitespace().collect(),
            prefixes: reserved.prefixes.split_whitespace().collect(),
            helper_variables: reserved.helper_variables.split_whitespace().collect(),
        }
    }

    fn is_reserved(&self, name: &str) -> bool {
        let has_prefix = |prefix: &&str| name.starts_with(prefix);
        let has_reserved_form = match self.language {
            Language::Wgsl => false,
            Language::Metal => is_for_cpp_compilers(name),
            Language::Hlsl => is_for_cpp_compilers(name) || is_matrix_accessor(name),
            Language::Glsl => is_block_name(name) || is_of_an_extension(name),
        };
        has_reserved_form || self.words.contains(name) || self.prefixes.iter().any(has_prefix)
    }

    fn rename(&self, name: &mut Option<String>) {
        if let Some(name) = name
            && self.is_reserved(&spelling(name))
        {
            name.insert_str(0, ESCAPE);
        }
    }

    fn rename_types(&self, module: &mut Module) {
        let type_names = module.types.iter().filter_map(|(_, ty)| ty.name.as_deref());
        let type_names: HashSet<_> = type_names.map(spelling).collect();
        let handles: Vec<_> = module.types.iter().map(|(handle, _)| handle).collect();
        for handle in handles {
            let mut ty = module.types[handle].clone();
            let TypeInner::Struct { members, .. } = &mut ty.inner else { continue };
            for member in members.iter_mut() {
                self.rename(&mut member.name);
                // In the languages that come from C++, it would hide the type from later members.
                if matches!(self.language, Language::Metal | Language::Hlsl)
                    && let Some(name) = &mut member.name
                    && type_names.contains(&spelling(name))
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

/// C++ keeps names such as `_Bool` and `_Pragma` for its compilers. None has a use for that of our block.
fn is_for_cpp_compilers(name: &str) -> bool {
    let is_capital = |rest: &str| rest.starts_with(|first: char| first.is_ascii_uppercase());
    name.strip_prefix('_').is_some_and(is_capital) && name != "_UniformBuffer"
}

fn is_matrix_accessor(name: &str) -> bool {
    (name.starts_with("GetMat") || name.starts_with("SetMat")) && name.contains("On")
}

/// The keywords and functions of GLSL's extensions end in a vendor's mark, as `pervertexNV` does.
fn is_of_an_extension(name: &str) -> bool {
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
