//! The bindings, locations and offsets that a host relies on.

use rspirv::spirv::Decoration::{Flat, Index, Location, Offset};
use rspirv::spirv::Op;

use crate::module::Module;

#[test]
fn missing_bindings_take_the_lowest_free_numbers_with_loose_uniforms_first() {
    let module = Module::of(
        "sampler2D early;
         layout(binding=2) sampler2D chosen;
         uniform Block { half4 member; };
         layout(set=1) sampler2D elsewhere;
         uniform half4 loose;
         void main() { sk_FragColor = loose + member; }",
    );
    let bindings = ["loose", "early", "chosen", "member", "elsewhere"].map(|name| module.binding(name));
    assert_eq!(bindings, [(0, 0), (0, 1), (0, 2), (0, 3), (1, 0)]);
}

#[test]
fn loose_uniforms_yield_to_an_explicit_binding_0() {
    let module = Module::of(
        "uniform half4 loose; layout(binding=0) sampler2D s; void main() { sk_FragColor = loose; }",
    );
    assert_eq!([module.binding("s"), module.binding("loose")], [(0, 0), (0, 1)]);
}

#[test]
fn missing_locations_take_the_lowest_free_runs() {
    let module = Module::of(
        "in float2 pair[2]; layout(location=1) in float chosen; in int id;
         out half4 extra;
         void main() { sk_FragColor = half4(1); }",
    );
    assert_eq!(["pair", "chosen", "id", "extra"].map(|name| module.number(name, Location)), [2, 1, 0, 1]);
    assert!(module.has("id", Flat) && !module.has("chosen", Flat));
}

#[test]
fn the_secondary_colour_has_index_1() {
    let module = Module::of("void main() { sk_FragColor = half4(1); sk_SecondaryFragColor = half4(0); }");
    assert_eq!(
        [Location, Index].map(|decoration| module.number("sk_SecondaryFragColor", decoration)),
        [0, 1]
    );
}

#[test]
fn uniforms_are_std140_and_buffers_std430() {
    for (storage, offsets) in [("uniform", [0, 16, 28, 32, 64, 96]), ("buffer", [0, 16, 28, 32, 40, 56])] {
        let module = Module::of(&format!(
            "{storage} B {{ float a; float3 b; half c; float d[2]; float2x2 e; half f; }};
             void main() {{ sk_FragColor = half4(f); }}"
        ));
        assert_eq!(
            ["a", "b", "c", "d", "e", "f"].map(|name| module.number(name, Offset)),
            offsets,
            "{storage}"
        );
    }
}

#[test]
fn an_effect_has_all_its_uniforms_and_children_in_order() {
    let module = Module::of(
        "uniform float unused; uniform shader idle; uniform colorFilter tone; uniform half4 tint;
         uniform shader image;
         half4 main(float2 p) { return tone.eval(image.eval(p)) * tint; }",
    );
    assert_eq!(["unused", "tint"].map(|name| module.number(name, Offset)), [0, 16]);
    assert_eq!(
        ["tint", "image_texture", "image_sampler"].map(|name| module.binding(name)),
        [(0, 0), (0, 3), (0, 4)]
    );
}

#[test]
fn input_colours_follow_the_declared_children() {
    let filter = Module::of("half4 main(half4 c) { return c; }");
    assert_eq!(["sk_Input_texture", "sk_Input_sampler"].map(|name| filter.binding(name).1), [1, 2]);
    assert_eq!(filter.count(Op::TypeStruct), 0, "no uniforms, no block");
    let blender =
        Module::of("uniform shader m; half4 main(half4 s, half4 d) { return s * d * m.eval(s.xy); }");
    let names = ["m_texture", "sk_Src_texture", "sk_Src_sampler", "sk_Dst_texture", "sk_Dst_sampler"];
    assert_eq!(names.map(|name| blender.binding(name).1), [1, 3, 4, 5, 6]);
}

#[test]
fn a_webgpu_sampler_is_split() {
    let module = Module::of(
        "layout(webgpu, set=1, texture=4, sampler=2) sampler2D s;
         void main() { sk_FragColor = sample(s, float2(0)); }",
    );
    assert_eq!([module.binding("s_texture"), module.binding("s_sampler")], [(1, 4), (1, 2)]);
}
