//! `--emit essl`: glslang takes the text as GLSL ES 3.00, or the compiler refuses it and names what that lacks.

use std::fs;
use std::path::Path;

use sksl::{Kind, Options};
use sksl_tests::compile::translate;
use sksl_tests::glslang;
use sksl_translate::Language;

/// Whether it is written. Otherwise the message of its refusal.
#[track_caller]
fn verdict(source: &str, options: Options) -> Result<(), String> {
    let options = options.allow(sksl::Lint::WARNINGS);
    let kind = sksl::compile(source, &options).unwrap_or_else(|error| panic!("{error}")).reflection().kind();
    match translate(source, &options, Language::Essl) {
        Ok(translation) => {
            assert!(translation.text().starts_with("#version 300 es\n"), "{}", translation.text());
            glslang::check(translation.text(), kind).unwrap();
            Ok(())
        }
        Err(error) => {
            let [diagnostic] = error.diagnostics() else { panic!("{error}") };
            assert_eq!(diagnostic.code(), "E0802", "{error}");
            Err(diagnostic.message().to_owned())
        }
    }
}

fn verdicts_in(folder: &str) -> Vec<(String, Result<(), String>)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let judge = |path: &Path| {
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        let verdict = verdict(&fs::read_to_string(path).unwrap(), Options::new().file_name(&name));
        (name, verdict)
    };
    entries.map(|entry| judge(&entry.unwrap().path())).collect()
}

#[test]
fn every_example_is_written_but_for_compute_programs() {
    for (name, verdict) in verdicts_in("../shaders") {
        let refusal = name.ends_with(".compute").then_some("GLSL ES 3.00 has no compute programs");
        assert_eq!(verdict.err().as_deref(), refusal, "{name}");
    }
}

#[test]
fn what_came_later_is_refused_by_name() {
    for (declarations, value, name) in [
        ("", "float(packUnorm4x8(v))", "`packUnorm4x8`"),
        ("", "float(packSnorm4x8(v))", "`packSnorm4x8`"),
        ("", "unpackUnorm4x8(uint(v.x)).x", "`unpackUnorm4x8`"),
        ("", "unpackSnorm4x8(uint(v.x)).x", "`unpackSnorm4x8`"),
        ("", "float(bitCount(int(v.x)))", "`bitCount`"),
        ("", "float(sk_SampleID)", "`sk_SampleID`"),
        ("noperspective in float x;", "x", "`noperspective`"),
        ("sample in float x;", "x", "`sample`"),
        ("sampler2D image;", "textureGather(image, v.xy).x", "`textureGather`"),
        ("readonly buffer B { float x; };", "x", "buffers"),
    ] {
        let source = format!(
            "#extension skslc_vulkan : enable\nin float4 v; {declarations} void main() {{ sk_FragColor = half4({value}); }}"
        );
        let refusal = format!("GLSL ES 3.00 has no {name}");
        assert_eq!(verdict(&source, Options::new().kind(Kind::Fragment)), Err(refusal));
    }
}

#[test]
fn what_it_has_is_written() {
    let source = "#extension skslc_vulkan : enable
        layout(constant_id = 1) const int TAPS = 3;
        centroid in float3 v; flat in uint bits;
        samplerCube sky; sampler2DShadow shadows; sampler2DArray layers;
        void main() {
            float2 halves = unpackHalf2x16(bits) + unpackUnorm2x16(bits >> TAPS);
            sk_FragColor = texture(sky, v) * texture(shadows, v) + texture(layers, fma(v, v, v)) * halves.xyxy;
            sk_FragDepth = v.z;
        }";
    assert_eq!(verdict(source, Options::new().kind(Kind::Fragment)), Ok(()));
}
