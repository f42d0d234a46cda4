//! What naga gets wrong about textures.

use naga::{
    AddressSpace, Expression, ImageClass, ImageQuery, Module, Scalar, StorageAccess, StorageFormat, Type,
    TypeInner,
};

use crate::refusal::Refusal;

/// naga reads a size without its layers. Where the module takes those from a query, this asks for them instead.
pub(super) fn count_layers(module: &mut Module) {
    for (_, function) in module.functions.iter_mut() {
        let expressions = &function.expressions;
        let has_layers = |image| {
            let ty = match expressions[image] {
                Expression::GlobalVariable(global) => module.global_variables[global].ty,
                Expression::FunctionArgument(number) => function.arguments[number as usize].ty,
                _ => return false,
            };
            matches!(module.types[ty].inner, TypeInner::Image { arrayed: true, .. })
        };
        let counts = expressions.iter().filter_map(|(count, expression)| {
            let Expression::AccessIndex { base, index: 2 } = *expression else { return None };
            let Expression::As { expr: query, .. } = expressions[base] else { return None };
            let Expression::ImageQuery { image, .. } = expressions[query] else { return None };
            has_layers(image).then_some((count, query, image))
        });
        for (count, query, image) in Vec::from_iter(counts) {
            function.expressions[query] = Expression::ImageQuery { image, query: ImageQuery::NumLayers };
            function.expressions[count] = Expression::As { expr: query, target: Scalar::I32 };
        }
    }
}

/// naga's GLSL gives gradients to a gather from a shadow cube or array, as it does to a lookup at level 0.
/// It also demands an extension for such a gather, which needs none.
pub(super) fn mend_gathers(line: &str) -> String {
    if line.starts_with("#extension GL_EXT_texture_shadow_lod") {
        return line.replace("require", "enable");
    }
    let cut = |gradients| {
        let (before, after) = line.rsplit_once(gradients).filter(|_| line.contains("= textureGather"))?;
        (after.starts_with(");") || after.starts_with(", ivec2(")).then(|| before.to_owned() + after)
    };
    [", vec3(0.0), vec3(0.0)", ", vec2(0.0), vec2(0.0)"]
        .into_iter()
        .find_map(cut)
        .unwrap_or_else(|| line.to_owned())
}

/// naga's HLSL has the signs of `rg32i` and `rg32ui` the wrong way round. The language names no sizes of channels.
pub(super) fn narrow_integer_pairs(module: &mut Module) {
    let narrowed = module.types.iter().filter_map(|(handle, ty)| {
        let mut inner = ty.inner.clone();
        let TypeInner::Image { class: ImageClass::Storage { format, .. }, .. } = &mut inner else {
            return None;
        };
        *format = match format {
            StorageFormat::Rg32Sint => StorageFormat::Rg16Sint,
            StorageFormat::Rg32Uint => StorageFormat::Rg16Uint,
            _ => return None,
        };
        // The name keeps it apart from a type that has the narrow format itself.
        Some((handle, Type { name: Some("narrowed".into()), inner }))
    });
    Vec::from_iter(narrowed).into_iter().for_each(|(handle, ty)| module.types.replace(handle, ty));
}

/// No browser reads and writes one image of the other formats, whatever features it has.
pub(super) fn check_access_in_wgsl(module: &Module) -> Result<(), Refusal> {
    use StorageFormat::*;
    for (_, global) in
        module.global_variables.iter().filter(|(_, global)| global.space == AddressSpace::Handle)
    {
        if let TypeInner::Image { class: ImageClass::Storage { format, access }, .. } =
            module.types[global.ty].inner
            && access.contains(StorageAccess::LOAD | StorageAccess::STORE)
            && !matches!(
                format,
                R8Unorm
                    | R8Uint
                    | R8Sint
                    | R16Float
                    | R16Uint
                    | R16Sint
                    | R32Float
                    | R32Uint
                    | R32Sint
                    | Rgba8Unorm
                    | Rgba8Uint
                    | Rgba8Sint
                    | Rgba16Float
                    | Rgba16Uint
                    | Rgba16Sint
                    | Rgba32Float
                    | Rgba32Uint
                    | Rgba32Sint
            )
        {
            let message = "WGSL has no image of this format that is both read and written".to_owned();
            let help =
                "read from one image and write to another, or choose a format such as `r32f` or `rgba16f`";
            return Err(Refusal::lacks(global.name.as_deref().unwrap_or("main"), message, help));
        }
    }
    Ok(())
}
