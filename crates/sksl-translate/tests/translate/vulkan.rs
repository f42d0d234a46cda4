//! What no execution test shows of the Vulkan extension: Metal, and the odd corners.

use sksl::{Kind, Options};
use sksl_translate::{Language, Translation, translate};

use crate::{LANGUAGES, assert_has};

fn extended(kind: Kind, source: &str, language: Language) -> Result<Translation, sksl::Error> {
    let size = if kind == Kind::Compute { "layout(local_size_x = 4) in;" } else { "" };
    let source = format!("#extension skslc_vulkan : enable\n{size}{source}");
    translate(&source, &Options::new().kind(kind).allow(sksl::Lint::WARNINGS), language)
}

#[test]
fn a_constant_keeps_its_id_and_default() {
    let source =
        "layout(constant_id = 7) const int COUNT = 0; layout(constant_id = 2) const bool GL_ON = false;
        buffer B { int n; }; void main() { if (GL_ON) n /= COUNT; }";
    let written = |language| extended(Kind::Compute, source, language).unwrap();
    let metal = written(Language::Metal);
    assert_has(&metal, "constant int SKSL_CONSTANT_7 [[function_constant(7)]];");
    assert_has(
        &metal,
        "constant int COUNT = is_function_constant_defined(SKSL_CONSTANT_7) ? SKSL_CONSTANT_7 : 0;",
    );
    assert_has(&written(Language::Hlsl), "#define SKSL_CONSTANT_2 false\n");
    assert_has(&written(Language::Glsl), "const bool gen_GL_ON = bool(SKSL_CONSTANT_2);");
    assert_has(&written(Language::Wgsl), "@id(7) override COUNT: i32 = 0i;");
}

#[test]
fn metal_asks_for_a_later_version_only_if_it_must() {
    let version = |kind, source| {
        extended(kind, source, Language::Metal).unwrap().text().lines().next().map(str::to_owned)
    };
    assert_eq!(version(Kind::Vertex, "void main() {}").unwrap(), "// language: metal2.0");
    assert_eq!(
        version(Kind::Vertex, "invariant sk_Position; void main() {}").unwrap(),
        "// language: metal2.1"
    );
    let source = "void main() { sk_FragColor.x = sk_PrimitiveID; }";
    assert_eq!(version(Kind::Fragment, source).unwrap(), "// language: metal2.3");
}

#[test]
fn a_memory_barrier_in_metal_waits_only_where_all_do() {
    let metal = |body| {
        extended(Kind::Compute, &format!("buffer B {{ int n; }}; void main() {{ {body} }}"), Language::Metal)
    };
    let joined = metal("if (n > 0) { memoryBarrierShared(); barrier(); }").unwrap();
    assert_eq!(joined.text().matches("threadgroup_barrier").count(), 1);
    assert_has(&metal("n++; memoryBarrierBuffer(); n++;").unwrap(), "mem_device");
    let error = metal("if (sk_LocalInvocationIndex == 0) memoryBarrier();").unwrap_err();
    assert_eq!(
        error.diagnostics()[0].message(),
        "Metal has no memory barrier that only some invocations reach"
    );
}

#[test]
fn what_naga_would_fail_on_is_refused_by_name() {
    for (source, message) in [
        ("sample in int n; void main() { sk_FragColor.x = n; }", "WebGPU has no `sample` inputs that are flat"),
        (
            "layout(std140) buffer B { int list[2]; }; void main() { atomicAdd(list[1], 1); }",
            "WebGPU has no atomics on the elements of a `std140` array",
        ),
        (
            "sampler2D image; void main() { sk_FragColor = textureOffset(image, float2(0), int2(0, 8)); }",
            "WebGPU has no offsets outside -8 to 7",
        ),
        (
            "texture2D depths; sampler test;
             void main() { sk_FragColor = texelFetch(depths, int2(0), 0) * texture(sampler2DShadow(depths, test), float3(0)); }",
            "GLSL has no `texelFetch` from a texture that is also compared",
        ),
    ] {
        assert_eq!(extended(Kind::Fragment, source, Language::Glsl).unwrap_err().diagnostics()[0].message(), message);
    }
    for language in LANGUAGES {
        extended(Kind::Fragment, "centroid flat in float x; void main() { sk_FragColor.x = x; }", language)
            .unwrap();
    }
}

#[test]
fn both_stages_say_where_a_value_is_sampled() {
    for (kind, direction) in [(Kind::Vertex, "out"), (Kind::Fragment, "in")] {
        let source = format!(
            "{direction} float plain; centroid {direction} float a; {direction} Both {{ sample float b; }}; void main() {{}}"
        );
        let wgsl = extended(kind, &source, Language::Wgsl).unwrap();
        assert_has(&wgsl, "@location(1) @interpolate(perspective, centroid)");
        assert_has(&wgsl, "@location(2) @interpolate(perspective, sample)");
        assert_eq!(wgsl.text().matches("@interpolate").count(), 2);
        assert_has(&extended(kind, &source, Language::Glsl).unwrap(), &format!("centroid {direction} float"));
    }
}
