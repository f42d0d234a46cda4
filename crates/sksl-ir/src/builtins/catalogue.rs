//! Lists and recognises the built-in names.

use sksl_syntax::ast::{Function, Item};
use sksl_syntax::{Diagnostics, Pages, Span};

pub use super::signature::Header;
use super::{WORKGROUP_SIZE, glsl_type, library, named_type};
use crate::{BuiltinVariable, Feature, Intrinsic, Kind, Opaque, Profile, Texture, Ty};

/// The names of the types that a program can use.
pub fn types(profile: Profile) -> Vec<String> {
    let sizes = ["", "2", "3", "4", "2x2", "2x3", "2x4", "3x2", "3x3", "3x4", "4x2", "4x3", "4x4"];
    let stems =
        ["float", "half", "int", "uint", "short", "ushort", "bool", "vec", "ivec", "uvec", "bvec", "mat"];
    let basic = stems.into_iter().flat_map(|stem| sizes.map(|size| format!("{stem}{size}")));
    let is_usable = |name: &String| {
        let shape = basic_type(name).and_then(Ty::shape);
        shape.is_some_and(|shape| shape.feature().is_none_or(|feature| profile.allows(feature)))
    };
    let feature = |opaque: Opaque| match opaque {
        _ if opaque.is_child() => Feature::EffectBuiltins,
        _ if opaque.needs_extension() => Feature::VulkanBuiltins,
        _ => Feature::Resources,
    };
    let opaque =
        Opaque::all().filter(|&opaque| profile.allows(feature(opaque))).map(|opaque| opaque.to_string());
    let others = ["void"]
        .into_iter()
        .chain(profile.allows(Feature::ComputeBuiltins).then_some("IndirectDispatchArgs"));
    basic.filter(is_usable).chain(opaque).chain(others.map(str::to_owned)).collect()
}

/// The scalar, vector or matrix type that SkSL or GLSL calls `name`.
pub fn basic_type(name: &str) -> Option<Ty<'static>> {
    named_type(name, Profile::widest(Kind::Fragment)).or(glsl_type(name)).filter(|ty| ty.shape().is_some())
}

/// The texture that the Vulkan extension calls `name`.
pub fn texture_type(name: &str) -> Option<Texture> {
    Texture::from_name(name)
}

/// Whether `name` is a built-in type in some kind of program that Skia has.
pub fn is_type(name: &str) -> bool {
    named_type(name, Profile::widest(Kind::Fragment)).or(glsl_type(name)).is_some()
        || name == "IndirectDispatchArgs"
}

/// The intrinsic called `name`, if a program has it in any version.
#[inline]
pub(crate) fn intrinsic(name: &str, profile: Profile) -> Option<Intrinsic> {
    Intrinsic::from_name(name).filter(|intrinsic| intrinsic.signatures(profile).next().is_some())
}

/// Whether a program has a built-in function `name`, in any version.
pub fn is_function(name: &str, profile: Profile) -> bool {
    intrinsic(name, profile).is_some() || library::find(name, profile, false).is_some()
}

/// Whether some kind of program has a type, function or variable of this name.
pub fn is_builtin_name(name: &str) -> bool {
    is_type(name)
        || Intrinsic::from_name(name).is_some()
        || BuiltinVariable::from_name(name).is_some()
        || matches!(name, "sk_Caps" | WORKGROUP_SIZE)
        || [Kind::Fragment, Kind::Shader]
            .into_iter()
            .any(|kind| library::find(name, Profile::widest(kind), false).is_some())
}

/// The variables that a program can use.
pub fn variables(profile: Profile) -> impl Iterator<Item = BuiltinVariable> {
    BuiltinVariable::ALL.iter().copied().filter(move |variable| variable.is_visible(profile))
}

/// The names of the fields of `sk_Caps`.
pub fn capabilities() -> impl Iterator<Item = &'static str> {
    super::CAPABILITIES.into_iter().map(|(name, _)| name)
}

/// The names of the functions that a program can call.
pub fn functions(profile: Profile) -> impl Iterator<Item = &'static str> {
    let is_usable = move |intrinsic: &&Intrinsic| {
        !intrinsic.is_method()
            && intrinsic.signatures(profile).any(|signature| signature.is_callable(profile))
    };
    let in_library =
        move |name: &&str| library::is_visible(name, profile, false) && library::is_callable(name, profile);
    Intrinsic::ALL
        .iter()
        .filter(is_usable)
        .map(|intrinsic| intrinsic.name())
        .chain(library::names().filter(in_library))
}

/// The overloads of the built-in function `name`. A family of `float` types stands for that of `half` too.
pub fn headers(name: &str, profile: Profile) -> Vec<Header> {
    if let Some(intrinsic) = Intrinsic::from_name(name) {
        return intrinsic
            .signatures(profile)
            .filter(|signature| signature.is_callable(profile))
            .map(|signature| signature.header())
            .collect();
    }
    let (text, pages) = (library::find(name, profile, false).unwrap_or_default(), Pages::default());
    let word = |span: Span| text[span.range()].to_owned();
    let ast = sksl_syntax::parse(text, &pages, &mut Diagnostics::default());
    let header = |function: &Function| Header {
        returns: word(function.returns.name.span),
        parameters: function.parameters.iter().map(|parameter| word(parameter.ty.name.span)).collect(),
    };
    ast.items.iter().filter_map(Item::as_function).map(header).collect()
}
