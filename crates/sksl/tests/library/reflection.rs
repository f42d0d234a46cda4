//! Reflection: the right values, and the same as the module has.

use sksl::reflection::{
    Access, ArrayLength, BindingKind, BlockLayout, ChildKind, Interpolation, Member, Reflection,
    TextureFormat,
};
use sksl::{Kind, Options};

use crate::module::Module;

/// The reflection of `source`, whose bindings must be those of its module.
pub fn reflection(source: &str, options: Options) -> Reflection {
    let reflection = sksl::compile(source, &options).unwrap().reflection().clone();
    assert_eq!(sksl::reflect(source, &options).unwrap(), reflection);
    let module = Module::with(source, options);
    for binding in reflection.bindings().iter().filter(|binding| binding.block().is_none()) {
        assert_eq!(module.binding(binding.name()), (binding.set(), binding.binding()), "{}", binding.name());
    }
    reflection
}

fn places(members: &[Member]) -> Vec<(&str, u32, u32)> {
    members.iter().map(|member| (member.name(), member.offset(), member.skia_offset())).collect()
}

#[test]
fn an_effect_has_both_packings_and_its_children() {
    let source = "uniform half gain; uniform colorFilter grade; layout(color) uniform half3 tint; uniform float taps[3];
        uniform shader image; uniform float3x3 warp; uniform int2 cell;
        half4 main(half4 c) { return grade.eval(image.eval(float2(0)) * c); }";
    let shader = reflection(source, Options::new());
    assert_eq!(
        places(shader.uniforms()),
        [("gain", 0, 0), ("tint", 16, 4), ("taps", 32, 16), ("warp", 80, 28), ("cell", 128, 64)]
    );
    let [gain, tint, taps, warp, _] = shader.uniforms() else { panic!() };
    assert_eq!(
        [gain, tint, taps].map(|member| (member.is_color(), member.is_half_precision())),
        [(false, true), (true, true), (false, false)]
    );
    assert_eq!(
        (taps.array_length(), taps.array_stride(), taps.size(), taps.skia_size()),
        (ArrayLength::Fixed(3), Some(16), 48, 12)
    );
    assert_eq!((warp.ty().name(), warp.ty().columns(), warp.matrix_stride()), ("float3x3", 3, Some(16)));
    assert_eq!(shader.uniform_block().map(|block| (block.size(), block.skia_size())), Some((144, 72)));
    let children: Vec<_> = shader
        .children()
        .iter()
        .map(|child| {
            (child.name(), child.kind(), child.index(), child.texture_binding(), child.sampler_binding())
        })
        .collect();
    assert_eq!(
        children,
        [("grade", ChildKind::ColorFilter, 0, None, None), ("image", ChildKind::Shader, 1, Some(1), Some(2))]
    );
    let names: Vec<_> = shader.bindings().iter().map(|binding| binding.name()).collect();
    assert_eq!(
        names,
        ["_UniformBuffer", "image_texture", "image_sampler", "sk_Input_texture", "sk_Input_sampler"]
    );
    assert_eq!(
        (shader.kind(), shader.outputs()[0].name(), shader.outputs()[0].location()),
        (Kind::ColorFilter, "sk_FragColor", Some(0))
    );
}

#[test]
fn a_compute_program_has_buffers_textures_and_push_constants() {
    let source = "layout(local_size_x = 8, local_size_y = 4) in;
        struct Body { float3 position; float mass; float2 spin; };
        layout(set = 1, binding = 3) readonly buffer Bodies { uint count; Body all[]; } bodies;
        buffer Totals { atomicUint sum; float2x2 m; };
        layout(rgba8) writeonly texture2D target;
        layout(vulkan, push_constant) uniform Step { float dt; float weights[2]; };
        void main() { atomicAdd(sum, bodies.count); textureWrite(target, sk_GlobalInvocationID.xy, half4(dt)); }";
    let shader = reflection(source, Options::new());
    let bindings: Vec<_> = shader
        .bindings()
        .iter()
        .map(|binding| (binding.name(), binding.set(), binding.binding(), binding.kind(), binding.access()))
        .collect();
    assert_eq!(
        bindings,
        [
            ("Totals", 0, 0, BindingKind::StorageBuffer, Access::ReadWrite),
            ("target", 0, 1, BindingKind::StorageTexture, Access::Write),
            ("bodies", 1, 3, BindingKind::StorageBuffer, Access::Read),
        ]
    );
    assert_eq!(shader.bindings()[1].format(), Some(TextureFormat::Rgba8));
    let bodies = shader.binding("bodies").and_then(|binding| binding.block()).unwrap();
    let all = &bodies.members()[1];
    assert_eq!(
        (bodies.layout(), bodies.size(), all.array_length(), all.array_stride()),
        (BlockLayout::Std430, 16, ArrayLength::Unsized, Some(32))
    );
    assert_eq!(places(all.ty().members()), [("position", 0, 0), ("mass", 12, 12), ("spin", 16, 16)]);
    assert_eq!(
        shader.push_constants().map(|block| (block.name(), block.size(), block.members()[1].array_stride())),
        Some(("Step", 12, Some(4)))
    );
    assert_eq!(
        (shader.workgroup_size(), shader.inputs()[0].name()),
        (Some([8, 4, 1]), "sk_GlobalInvocationID")
    );
}

#[test]
fn stage_variables_have_their_assigned_locations() {
    let source =
        "in half4 colors[2]; layout(location = 0) noperspective in float2 uv; in int id; sampler2D image;
        void main() { sk_FragColor = colors[id] * sample(image, uv + sk_FragCoord.xy); }";
    let shader = reflection(source, Options::new().rt_flip(true).rt_flip_offset(64));
    let inputs: Vec<_> =
        shader.inputs().iter().map(|input| (input.name(), input.location(), input.interpolation())).collect();
    assert_eq!(
        inputs,
        [
            ("colors", Some(1), Some(Interpolation::Perspective)),
            ("uv", Some(0), Some(Interpolation::Linear)),
            ("id", Some(3), Some(Interpolation::Flat)),
            ("sk_FragCoord", None, None),
        ]
    );
    assert_eq!(
        shader.uniform_block().map(|block| (places(block.members()), block.size(), block.skia_size())),
        Some((vec![("u_skRTFlip", 64, 0)], 80, 0))
    );
    assert_eq!(
        shader.binding("image").map(|binding| (binding.kind(), binding.binding())),
        Some((BindingKind::CombinedSampler, 1))
    );
}

#[test]
fn a_mesh_program_is_reflected_but_binds_nothing() {
    let source = "struct Attributes { float2 xy; }; struct Varyings { float2 position; half4 shade; }; uniform float3 a, b;
        Varyings main(const Attributes it) { return Varyings(it.xy + a.xy, half4(b, 1)); }";
    let shader = sksl::reflect(source, &Options::new().kind(Kind::MeshVertex)).unwrap();
    assert_eq!(places(shader.uniforms()), [("a", 0, 0), ("b", 16, 12)]);
    let names: Vec<_> =
        shader.inputs().iter().chain(shader.outputs()).map(|variable| variable.name()).collect();
    assert_eq!((names, shader.bindings().len()), (vec!["xy", "position", "shade"], 0));
}

#[test]
fn a_built_in_variable_that_two_functions_use_is_listed_once() {
    let source = "float depth() { return sk_FragCoord.z; }
                  void main() { sk_FragColor = half4(depth() + sk_FragCoord.x); }";
    let output = sksl::compile(source, &Options::new()).unwrap();
    let names: Vec<_> = output.reflection().inputs().iter().map(|input| input.name()).collect();
    assert_eq!(names, ["sk_FragCoord"]);
}
