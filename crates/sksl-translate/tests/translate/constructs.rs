//! What naga refuses in a module for Vulkan can be written in every language.

use std::fmt::Write;

use sksl::Options;
use sksl_translate::{Language, translate};

use crate::{LANGUAGES, LEVELS, assert_has, written};

#[track_caller]
fn assert_translates(source: &str) {
    for (language, level) in LANGUAGES.into_iter().flat_map(|language| LEVELS.map(|level| (language, level)))
    {
        let result = translate(source, &Options::new().opt_level(level), language);
        let translation = result.unwrap_or_else(|error| panic!("{language:?} at {level:?}: {error}"));
        assert_has(&translation, &format!(" {}(", translation.entry_point()));
    }
}

#[track_caller]
fn assert_body_translates(body: &str) {
    assert_translates(&format!(
        "uniform float x; uniform int n; uniform uint u; uniform float4x4 m;
         void main() {{ float r = 0; {body} sk_FragColor = half4(half(r)); }}"
    ));
}

#[test]
fn a_storage_barrier_orders_buffers_in_each_language_s_own_way() {
    let source = "layout(local_size_x=2) in;
        buffer Pair { uint both[2]; }; readonly buffer Seed { uint seed; };
        void main() {
            uint own = sk_LocalInvocationIndex;
            for (int i = 0; i < 2; i++) { both[own] += seed; storageBarrier(); }
        }";
    // Only GLSL needs a qualifier for that. WGSL has none, and Metal none before version 3.2.
    let expected = [
        (Language::Glsl, "memoryBarrierBuffer();", 1),
        (Language::Hlsl, "DeviceMemoryBarrierWithGroupSync();", 0),
        (Language::Metal, "mem_flags::mem_device", 0),
        (Language::Wgsl, "storageBarrier();", 0),
    ];
    for (language, barrier, qualifiers) in expected {
        let translation = written(source, language);
        assert_has(&translation, barrier);
        assert_eq!(translation.text().matches("coherent").count(), qualifiers, "{language:?}");
    }
}

#[test]
fn built_in_functions() {
    assert_body_translates(
        "float whole; int2 exponent;
         r = modf(x, whole) + frexp(m[0].xy, exponent).y + float(isnan(x)) + float(any(isinf(m[1])));
         r += normalize(x) + length(x) + distance(x, r) + reflect(x, r) + refract(x, r, x) + faceforward(x, r, x);
         r += inverse(m)[n].x + inverse(float3x3(m))[n].x + inverse(float2x2(m))[n].x;
         r += outerProduct(m[0].xy, m[1].xyz)[n].x + float(m == m * x);
         r += float(bitCount(u) + findLSB(u) + findMSB(u)) + float(-u);",
    );
}

#[test]
fn operations_that_wgsl_would_refuse_to_evaluate() {
    assert_body_translates(
        "float zero = 0; int none = 0, many = 40;
         r = 1 / zero + sqrt(zero - 1) + exp(zero + 1000) + intBitsToFloat(0x7f800000) + ldexp(x, 200);
         r += float(n / none) + float(n << many) + clamp(x, zero + 1, zero) + smoothstep(zero, zero, x);",
    );
    assert_translates("sampler2D s; void main() { sk_FragColor = sample(s, float3(0)); }");
    let largest = "uniform float x; void main() { sk_FragColor = half4(half(min(x, 3.4028234e38))); }";
    assert_has(&written(largest, Language::Wgsl), "0x1.fffffep+127f");
}

#[test]
fn control_flow() {
    assert_body_translates(
        "switch (n) { case 0: r += 1; case 1: case 2: r += 2; break; case 3: r = x; default: r *= 2; }",
    );
    assert_translates(
        "uniform int n;
         noinline half pick() { switch (n) { case 0: if (n > 1) return 1; else return 2; default: return 3; } }
         noinline half search(int i) { for (;;) { if (i++ > n) return 1; } return 0; }
         noinline half keep() { switch (n) { case 0: discard; case 1: return 1; } return 2; }
         void main() { sk_FragColor = half4(pick() + search(0) + keep()); }",
    );
}

#[test]
fn derivatives_may_follow_a_branch() {
    let source = "in float2 p; sampler2D s; void main() { if (p.x > 0) sk_FragColor = sample(s, p); }";
    assert_has(&written(source, Language::Wgsl), "diagnostic(off, derivative_uniformity);");
}

#[test]
fn large_inputs_and_outputs_take_one_location_at_a_time() {
    let source = "in float2 corners[2]; out float2x2 m; out Block { float2 uv; int id; } block;
        void main() { m = float2x2(corners[sk_VertexID].x); block.id = 1; sk_Position = float4(1); }";
    assert_translates(source);
    let wgsl = written(source, Language::Wgsl);
    for part in ["@location(1) corners_1", "@location(1) m_1", "@location(3) @interpolate(flat) block_id"] {
        assert_has(&wgsl, part);
    }
    assert!(!written(source, Language::Glsl).text().contains("gl_Position.y"), "y is not flipped");
}

#[test]
fn dual_source_blending() {
    let source = "half4 main() { sk_SecondaryFragColor = half4(1); return half4(0); }";
    assert_translates(source);
    assert_has(&written(source, Language::Wgsl), "@blend_src(0) sk_FragColor");
}

#[test]
fn long_chains_fit_the_stated_stack() {
    let thread = std::thread::Builder::new().stack_size(sksl_translate::STACK_BYTES);
    thread.spawn(translate_long_chains).unwrap().join().unwrap();
}

fn translate_long_chains() {
    let mut body = String::from("float v0 = x;");
    (1..=2000).for_each(|at| write!(body, "float v{at} = v{} * x + 1;", at - 1).unwrap());
    assert_body_translates(&format!("{body} r = v2000;"));
    assert_translates(
        "buffer B { float a[600]; float b[600]; }; void main() { sk_FragColor = half4(half(a == b)); }",
    );
    let mut functions = String::from("uniform half x; half f0(half v) { return v; }");
    for at in 1..=300 {
        write!(
            functions,
            "half f{at}(half v) {{ if (v > 0) {{ if (v > x) return f{}(v * x); }} return v; }}",
            at - 1
        )
        .unwrap();
    }
    assert_translates(&format!("{functions} void main() {{ sk_FragColor = half4(f300(x)); }}"));
}

#[test]
fn metal_declares_its_own_workgroup_memory() {
    let source = "layout(local_size_x = 4) in; workgroup float tile[4]; buffer B { float sum; };
        void main() { tile[sk_LocalInvocationIndex] = 1; workgroupBarrier(); sum = tile[0]; }";
    let metal = written(source, Language::Metal);
    let (arguments, body) = metal.text().split_once("kernel void").unwrap().1.split_once(") {\n").unwrap();
    assert!(arguments.ends_with("[[buffer(0)]]\n") && !arguments.contains("tile"), "{arguments}");
    let first = body.lines().next().unwrap();
    assert!(
        first.starts_with("    threadgroup ") && first.ends_with(" tile;") && !first.contains('&'),
        "{first}"
    );
}

#[test]
fn metal_has_the_step_of_a_loop_ahead_of_its_body() {
    let source = "uniform int n; uniform int stride[2];
        void main() {
            for (int i = 0; i < stride[n] * 3; i += stride[n] * 3) { if (i == n) continue; sk_FragColor.g += 1; }
        }";
    let metal = written(source, Language::Metal);
    let mut rest = metal.text();
    for part in ["repeats = false;", "while(true)", " i = ", "repeats = true;", " < ", "continue;", "break;"]
    {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("no `{part}` in its place in\n{}", metal.text()))
            .1;
    }
}
