//! The names and slots that a translation reports are the ones in its text.

use sksl_translate::{Extra, Language, Translation};

use crate::{LANGUAGES, assert_has, written};

const RESOURCES: &str = "uniform half gain;
    sampler2D albedo;
    layout(binding = 20) sampler2D normals;
    layout(set = 1, binding = 0) readonly buffer Lights { half4 colors[]; };
    layout(vulkan, push_constant) uniform Push { int light; };
    void main() { sk_FragColor = gain * colors[light] * sample(albedo, float2(0)) * sample(normals, float2(0)); }";

const NAMES: [&str; 7] = [
    "_UniformBuffer",
    "albedo_texture",
    "albedo_sampler",
    "normals_texture",
    "normals_sampler",
    "Lights",
    "Push",
];

fn slots(translation: &Translation) -> [&str; 7] {
    NAMES.map(|name| translation.resource(name).expect(name).slot.as_str())
}

#[test]
fn an_added_sampler_takes_the_lowest_binding_that_is_left() {
    let wgsl = written(RESOURCES, Language::Wgsl);
    let binding = |name| wgsl.output().reflection().binding(name).unwrap().binding();
    assert_eq!(NAMES[..5].iter().map(|name| binding(name)).collect::<Vec<_>>(), [0, 1, 2, 20, 3]);
    assert_has(&wgsl, "@group(0) @binding(3)\nvar normals_sampler: sampler;");
    assert_eq!(slots(&wgsl)[5..], ["@group(1) @binding(0)", "var<immediate>"]);
}

#[test]
fn a_sampler_may_number_its_halves() {
    let source = "layout(webgpu, texture = 4, sampler = 0) sampler2D a; sampler2D b; void main() {}";
    let wgsl = written(source, Language::Wgsl);
    let binding = |name| wgsl.output().reflection().binding(name).unwrap().binding();
    assert_eq!(["a_texture", "a_sampler", "b_texture", "b_sampler"].map(binding), [4, 0, 1, 2]);
}

#[test]
fn metal_moves_only_what_does_not_fit() {
    let metal = written(RESOURCES, Language::Metal);
    let expected =
        ["buffer(0)", "texture(1)", "sampler(2)", "texture(20)", "sampler(3)", "buffer(1)", "buffer(2)"];
    assert_eq!(slots(&metal), expected);
    let [(Extra::BufferSizes, sizes)] = metal.extras() else { panic!("{:?}", metal.extras()) };
    assert_has(&metal, &format!("{} [[buffer(3)]]", sizes.name));
    assert_eq!(metal.entry_point(), "main_");
}

#[test]
fn hlsl_gives_each_sampler_a_register() {
    let hlsl = written(RESOURCES, Language::Hlsl);
    let expected =
        ["b0, space0", "t1, space0", "s2, space0", "t20, space0", "s3, space0", "t0, space1", "b1, space0"];
    assert_eq!(slots(&hlsl).map(String::from), expected.map(|register| format!("register({register})")));
    assert_has(&hlsl, "SamplerState normals_sampler : register(s3, space0);");
    assert!(!hlsl.text().contains("naga"), "{}", hlsl.text());
}

#[test]
fn hlsl_is_told_the_size_of_the_dispatch() {
    let source = "layout(local_size_x = 1) in; uniform uint n; buffer B { uint groups; };
        void main() { groups = sk_NumWorkgroups.x + n; }";
    let hlsl = written(source, Language::Hlsl);
    let [(Extra::NumWorkgroups, constants)] = hlsl.extras() else { panic!("{:?}", hlsl.extras()) };
    assert_eq!(constants.slot, "register(b1, space0)");
    assert_has(&hlsl, &format!("uint3({}.", constants.name));
}

#[test]
fn glsl_joins_a_texture_and_its_sampler() {
    let glsl = written(RESOURCES, Language::Glsl);
    assert_eq!(slots(&glsl)[..6], [0, 1, 1, 20, 20, 0].map(|slot| format!("binding = {slot}")));
    let name = &glsl.resource("normals_sampler").unwrap().name;
    assert_has(&glsl, &format!("layout(binding = 20) uniform sampler2D {name};"));
    assert!(glsl.text().starts_with("#version 450 core\n"));
}

#[test]
fn a_name_that_the_language_reserves_is_reported_as_it_is_written() {
    let source = "uniform Block { half4 color; } fragment; uniform Other { half4 color; } technique;
        uniform Third { half4 color; } let;
        void main() { sk_FragColor = fragment.color + technique.color + let.color; }";
    for (language, name) in LANGUAGES.into_iter().zip(["let", "fragment", "technique"]) {
        assert_eq!(written(source, language).resource(name).unwrap().name, format!("{name}_"));
    }
}

#[test]
fn a_child_that_is_never_evaluated_has_no_slot() {
    let source =
        "uniform shader unused; uniform shader image; half4 main(float2 p) { return image.eval(p); }";
    for language in LANGUAGES {
        let translation = written(source, language);
        assert_eq!(translation.resource("unused_texture"), None);
        assert!(translation.resource("image_texture").unwrap().slot.contains('3'));
    }
}
