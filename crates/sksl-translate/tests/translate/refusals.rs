//! What cannot be expressed is an error that names it and points at it.

use sksl::Options;
use sksl_translate::{Language, translate};

use crate::{LANGUAGES, assert_has, written};

/// Asserts an E0802 with `message`, which starts on line 2 of a source that Vulkan takes.
#[track_caller]
fn assert_refused(source: &str, language: Language, message: &str) {
    let options = Options::new().allow(sksl::Lint::WARNINGS);
    sksl::compile(source, &options).unwrap();
    let error = translate(source, &options, language).unwrap_err().diagnostics()[0].to_string();
    assert!(
        error.starts_with("<source>:2:") && error.ends_with(&format!("error[E0802]: {message}")),
        "{error}"
    );
}

#[test]
fn what_webgpu_lacks() {
    let cases = [
        (
            "\nlayout(input_attachment_index = 0) subpassInput last; void main() {}",
            "WebGPU has no subpass inputs",
        ),
        ("\nuniform B { float x; } blocks[2]; void main() {}", "WebGPU has no arrays of blocks"),
        ("void main() {\nsk_SampleMask = 1; }", "`sk_SampleMask` cannot be compiled for WebGPU"),
        (
            "layout(binding = 1) uniform A { half a; };\nlayout(binding = 1) sampler2D s;
             void main() { sk_FragColor = sample(s, float2(a)); }",
            "two resources cannot share binding 1 in WebGPU",
        ),
        (
            "\nlayout(location = 1) out half4 more; void main() { sk_SecondaryFragColor = half4(1); }",
            "dual-source blending in WebGPU takes two outputs of one type, and no others",
        ),
    ];
    for (language, (source, message)) in LANGUAGES.into_iter().cycle().zip(cases) {
        assert_refused(source, language, message);
    }
}

#[test]
fn only_some_languages_have_a_point_size() {
    let source = "void main() { sk_Position = float4(1);\nsk_PointSize = 4; }";
    assert_refused(source, Language::Wgsl, "WGSL has no `sk_PointSize`");
    assert_refused(source, Language::Hlsl, "HLSL has no `sk_PointSize`");
    assert_has(&written(source, Language::Metal), "[[point_size]]");
    assert_has(&written(source, Language::Glsl), "gl_PointSize");
}

#[test]
fn a_vertex_shader_only_reads_buffers_in_wgsl() {
    let source = "\nbuffer Points { float4 points[]; }; void main() { sk_Position = points[sk_VertexID]; }";
    assert_refused(source, Language::Wgsl, "a vertex shader cannot have a writable buffer in WGSL");
    assert_has(&written(&format!("readonly {source}"), Language::Wgsl), "var<storage> ");
}

#[test]
fn metal_runs_out_of_samplers() {
    let children: String = (0..16).map(|at| format!("uniform shader c{at};")).collect();
    let sum: String = (0..16).map(|at| format!("c{at}.eval(p) + ")).collect();
    let source =
        format!("{children}\nuniform shader last; half4 main(float2 p) {{ return {sum} last.eval(p); }}");
    assert_refused(&source, Language::Metal, "a shader has at most 16 samplers in Metal");
}
