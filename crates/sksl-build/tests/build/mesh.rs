//! The modules of a mesh's two programs hold what `SkMeshSpecification` and `SkMesh` take.

use sksl_syntax::Code;

use crate::Package;

const STRUCTS: &str =
    "struct Attributes { half4 color; float2 xy; };\nstruct Varyings { float2 position; };\n";
const VERTEX: &str =
    "uniform float2 drift;\nVaryings main(const Attributes a) { return Varyings(a.xy + drift * a.color.a); }";
const FRAGMENT: &str = "uniform half glow;\nfloat2 main(const Varyings v) { return v.position * glow; }";

fn pair(fragment: &str) -> Package {
    let with_structs = |text: &str| format!("{STRUCTS}{text}");
    Package::new(&[
        ("shaders/wave.mvert", &with_structs(VERTEX)),
        ("shaders/wave.mfrag", &with_structs(fragment)),
    ])
}

#[test]
fn the_text_the_vertices_and_the_uniforms_are_as_skia_takes_them() {
    let package = pair(FRAGMENT);
    package.write("shaders/other/wave.mfrag", format!("{STRUCTS}{FRAGMENT}"));
    package.generate(package.build());
    package.run(&format!(
        "use shaders::{{other, wave_mfrag, wave_mvert::{{self, VertexInput}}}};
        assert_eq!((wave_mvert::SOURCE, wave_mfrag::SOURCE), ({VERTEX:?}, {FRAGMENT:?}));

        assert_eq!((VertexInput::COLOR_OFFSET, VertexInput::XY_OFFSET, VertexInput::SIZE), (0, 4, 12));
        let vertex = VertexInput {{ color: [-1.0, 0.5, 1.0, 7.0], xy: [3.0, 4.0] }}.to_bytes();
        assert_eq!(vertex[..], [[0, 128, 255, 255], 3f32.to_ne_bytes(), 4f32.to_ne_bytes()].concat());

        let block = [1f32, 2.0, 3.0].map(f32::to_ne_bytes).concat();
        assert_eq!(wave_mvert::Uniforms {{ drift: [1.0, 2.0], glow: 3.0 }}.to_skia()[..], block);
        assert_eq!(wave_mfrag::Uniforms {{ drift: [1.0, 2.0], glow: 3.0 }}.to_skia()[..], block);
        assert_eq!(other::wave_mfrag::Uniforms::SKIA_SIZE, 4);"
    ));
}

#[test]
fn programs_that_disagree_fail_the_build() {
    let package = pair(&FRAGMENT.replace("glow", "drift"));
    let error = package.build().try_compile().unwrap_err();
    let codes = Vec::from_iter(error.diagnostics().iter().map(|found| found.code()));
    assert_eq!(codes, [Code::InvalidMesh.name(); 2]);
}
