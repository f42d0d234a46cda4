//! Pairs, variants, shared structs, and the tables of what a host must create.

use sksl_build::{Lint, TargetEnv};

use crate::{EFFECT, Package, assert_has};

const VULKAN: &str = "#extension skslc_vulkan : enable\n";
const SKIN: &str = "const bool SKINNED = false; const int JOINTS = 1;
    uniform Pose { float4x4 joints[JOINTS]; }; uniform Camera { float4x4 view; };
    in float4 weights;
    void main() { sk_Position = view[0]; if (SKINNED) sk_Position *= joints[0] * weights; }";

fn mismatches(package: &Package, build: sksl_build::Build) -> Vec<String> {
    let Err(error) = build.deny("stage-mismatch".parse().unwrap()).try_compile() else { return Vec::new() };
    let place = |label: sksl::Label| {
        let file = std::path::Path::new(label.file()).strip_prefix(package.path("shaders")).unwrap();
        file.to_str().unwrap().replace('\\', "/")
    };
    error.diagnostics().iter().map(|found| Vec::from_iter(found.labels().map(place)).join(" ")).collect()
}

#[test]
fn pairs_are_found_by_stem_or_named_and_are_compared() {
    let package = Package::new(&[
        ("shaders/fx/a.vert", "uniform float time; out float x; void main() {}"),
        ("shaders/fx/a.frag", "in int x; void main() {}"),
        ("shaders/a.frag", "in int x; void main() {}"),
        ("shaders/b.sksl", EFFECT),
    ]);
    let named =
        |fragment| package.build().pair("b", package.path("shaders/fx/a.vert"), package.path(fragment));
    assert_eq!(mismatches(&package, package.build()), ["fx/a.frag fx/a.vert"]);
    assert_eq!(mismatches(&package, named("shaders/b.sksl")), ["b.sksl fx/a.vert", "fx/a.frag fx/a.vert"]);

    // As a warning it fails no build, and the table keeps what cannot be one descriptor.
    package.write("other/c.frag", "sampler2D image; void main() {}");
    package.generate(named("other/c.frag"));
    package.run(
        "use shaders::{b_pipeline, fx};
        assert_eq!((fx::a_pipeline::fragment::SPIRV, b_pipeline::vertex::SPIRV), (fx::a_frag::SPIRV, fx::a_vert::SPIRV));
        assert_eq!(Vec::from_iter(b_pipeline::BINDINGS.iter().map(|it| (it.name, it.binding))), [(\"uniforms\", 0), (\"image\", 0)]);",
    );
}

#[test]
fn the_tables_of_a_pipeline_join_those_of_its_stages() {
    let push =
        |text: &str| format!("layout(vulkan, push_constant) uniform Push {{ {text} }}; void main() {{}}");
    let package = Package::new(&[
        (
            "shaders/a.vert",
            &format!(
                "uniform Both {{ float4 a; }}; layout(set = 1) readonly buffer Items {{ uint count; float3 items[]; }};
                in float3 at; layout(location = 4) in int2 cells[2]; in half4 tint; in uint id; {}",
                push("float4x4 mvp; float time;")
            ),
        ),
        (
            "shaders/a.frag",
            &format!(
                "uniform Both {{ float4 a; float b; }}; sampler2D image; uniform Lights {{ float x; }} lights[3];
                layout(set = 1) buffer Items {{ uint count; }}; {}",
                push("layout(offset = 68) float gain;")
            ),
        ),
        ("shaders/b.frag", &push("float4x4 mvp; float time; float4 tint;")),
    ]);
    let (vertex, fragment) = (package.path("shaders/a.vert"), package.path("shaders/b.frag"));
    package.generate(package.build().per_instance(&vertex, ["id", "cells"]).pair("b", &vertex, fragment));
    package.run(
        "use shaders::interface::{BindingKind::*, Stages::*, VertexFormat::*, *};
        use shaders::{a_pipeline as a, a_vert, b_pipeline as b};
        let texture = shaders::interface::Texture { dimension: Dimension::Two, is_array: false, sample_type: SampleType::Float, is_multisampled: false };
        assert_eq!(Vec::from_iter(a::BINDINGS.iter().map(|it| (it.name, it.set, it.binding, it.count, it.stages, it.kind))), [
            (\"Both\", 0, 0, 1, VertexAndFragment, UniformBuffer { size: 32 }),
            (\"image\", 0, 1, 1, Fragment, CombinedSampler { texture, is_comparison: false }),
            (\"lights\", 0, 2, 3, Fragment, UniformBuffer { size: 16 }),
            (\"Items\", 1, 0, 1, VertexAndFragment, StorageBuffer { size: 16, stride: 16, access: Access::ReadWrite }),
        ]);
        assert_eq!(a_vert::BINDINGS[1].kind, StorageBuffer { size: 16, stride: 16, access: Access::Read });

        let range = |stages, offset, size| PushConstantRange { stages, offset, size };
        assert_eq!(a::PUSH_CONSTANT_RANGES, [range(Vertex, 0, 68), range(Fragment, 68, 4)]);
        assert_eq!(b::PUSH_CONSTANT_RANGES, [range(VertexAndFragment, 0, 96)]);

        let buffer = |slot: u32| {
            let it = a::VERTEX_BUFFERS[slot as usize];
            (it.is_per_instance, it.stride, Vec::from_iter(it.attributes.iter().map(|it| (it.location, it.offset, it.format))))
        };
        assert_eq!(buffer(a::PER_VERTEX_SLOT), (false, 28, vec![(0, 0, Float32x3), (1, 12, Float32x4)]));
        assert_eq!(buffer(a::PER_INSTANCE_SLOT), (true, 20, vec![(4, 0, Sint32x2), (5, 8, Sint32x2), (2, 16, Uint32)]));
        let instance = a_vert::PerInstance { cells: [[1, 2], [3, 4]], id: 5 };
        assert_eq!(instance.to_bytes()[..], [1, 2, 3, 4, 5].map(i32::to_ne_bytes).concat());
        assert_eq!((a_vert::PerVertex::SIZE, a_vert::VertexInput::SIZE), (28, 48));",
    );
}

#[test]
fn each_variant_is_a_module_and_shares_the_structs_that_it_does_not_change() {
    let fragment = "const bool LIT = false; void main() { if (LIT) sk_FragColor = half4(1); }";
    let package = Package::new(&[("shaders/skin.vert", SKIN), ("shaders/skin.frag", fragment)]);
    let build = package
        .build()
        .define("JOINTS", 2)
        .variant(package.path("shaders/skin.vert"), "skinned", [("SKINNED", "true"), ("JOINTS", "64")])
        .variant(package.path("shaders/skin.frag"), "skinned", [("LIT", true)])
        .variant(package.path("shaders/skin.frag"), "2 lights", [("LIT", true)]);
    package.generate(build);
    let options =
        sksl::Options::new().file_name("skin.vert").define("SKINNED", "true").define("JOINTS", "64");
    package.run(&format!(
        "use shaders::{{skin_frag, skin_pipeline, skin_vert}};
        assert_eq!(skin_vert::skinned::SPIRV, {:?});
        assert_ne!(skin_vert::skinned::SPIRV, skin_vert::SPIRV);
        assert_eq!((skin_vert::Pose::STD140_SIZE, skin_vert::skinned::Pose::STD140_SIZE), (128, 4096));
        let _: (skin_vert::Camera, skin_vert::VertexInput) = (skin_vert::skinned::Camera::default(), skin_vert::skinned::VertexInput::default());

        use skin_pipeline::{{_2_lights as lit, skinned}};
        assert_eq!((skinned::vertex::SPIRV, skinned::fragment::SPIRV), (skin_vert::skinned::SPIRV, skin_frag::skinned::SPIRV));
        assert_eq!((lit::vertex::SPIRV, lit::fragment::SPIRV), (skin_vert::SPIRV, skin_frag::_2_lights::SPIRV));
        assert_eq!(skinned::BINDINGS[0].kind, shaders::interface::BindingKind::UniformBuffer {{ size: 4096 }});",
        sksl::compile(SKIN, &options).unwrap().words()
    ));
}

#[test]
fn a_define_that_moves_a_member_gives_another_struct_and_two_views_of_a_buffer_one_descriptor() {
    let text = format!(
        "{VULKAN}const int AT = 0; layout(binding = 0) buffer A {{ layout(offset = AT) float x; }};
        layout(binding = 0) buffer B {{ uint bits; }}; void main() {{}}"
    );
    let package = Package::new(&[("shaders/a.frag", &text)]);
    package.generate(package.build().variant(package.path("shaders/a.frag"), "late", [("AT", 16)]));
    package.run(
        "use shaders::a_frag;
        assert_eq!((a_frag::A::STD430_SIZE, a_frag::late::A::STD430_SIZE, a_frag::BINDINGS.len()), (4, 20, 1));",
    );
}

#[test]
fn a_variant_is_compared_with_the_other_stage() {
    let package = Package::new(&[
        ("shaders/a.vert", "const int N = 2; out float x[N]; void main() {}"),
        ("shaders/a.frag", "const int N = 2; in float x[N]; void main() {}"),
    ]);
    let one = package.build().variant(package.path("shaders/a.vert"), "wide", [("N", 3)]);
    assert_eq!(mismatches(&package, one.clone()), ["a.frag a.vert"]);
    assert_eq!(
        mismatches(&package, one.variant(package.path("shaders/a.frag"), "wide", [("N", 3)])),
        [""; 0]
    );
}

#[test]
fn a_struct_from_an_include_is_one_type() {
    let with = |include: &str, rest: &str| format!("#include \"{include}\"\n{rest} void main() {{}}");
    let package = Package::new(&[
        (
            "lib/lights.sksl",
            "const int N = 1; struct Light { float x; float y[2]; }; uniform Lights { Light each[N]; };",
        ),
        ("lib/other.sksl", "struct Light { int z; }; uniform Lamp { Light one; };"),
        ("lib/mesh.sksl", "in float3 at; in float4 place;"),
        ("shaders/a.frag", &with("lights.sksl", "")),
        (
            "shaders/deep/b.comp",
            &with("../../lib/lights.sksl", "layout(local_size_x = 1) in; buffer Own { Light more[]; };"),
        ),
        ("shaders/c.frag", &with("other.sksl", "")),
        ("shaders/d.vert", &with("mesh.sksl", "")),
        ("shaders/e.vert", &with("mesh.sksl", "")),
    ]);
    let build = package.build().include_dir(package.path("lib")).variant(
        package.path("shaders/a.frag"),
        "many",
        [("N", 8)],
    );
    package.generate(["d", "e"].iter().fold(build, |build, name| {
        build.per_instance(package.path(format!("shaders/{name}.vert")), ["place"])
    }));
    package.run(
        "use shaders::{a_frag, c_frag, d_vert, deep::b_comp, e_vert, shared};
        let light: b_comp::Light = a_frag::Light { x: 1.0, y: [2.0, 3.0] };
        assert_eq!((light.to_std140().len(), light.to_std430().len()), (48, 12));
        let _: (b_comp::Lights, shared::Lights) = (a_frag::Lights { each: [light] }, a_frag::Lights::default());
        assert_eq!(a_frag::many::Lights { each: [light; 8] }.to_std140().len(), 8 * 48);
        assert_eq!(b_comp::Own { more: &[light] }.to_std430::<Vec<u8>>(), light.to_std430());
        assert_eq!(c_frag::Lamp { one: c_frag::Light { z: 7 } }.to_std140()[..4], 7i32.to_ne_bytes());
        let _: d_vert::PerInstance = e_vert::PerInstance { place: [0.0; 4] };",
    );
}

#[test]
fn names_that_are_made_up_give_way_to_those_of_shaders() {
    let package = Package::new(&[
        ("lib.sksl", "uniform PerVertex { float x; };"),
        ("shaders/interface.sksl", EFFECT),
        ("shaders/shared/b.sksl", EFFECT),
        ("shaders/a_pipeline.sksl", EFFECT),
        ("shaders/a.vert", "#include \"lib.sksl\"\nin float at, size; void main() {}"),
        ("shaders/a.frag", "void main() {}"),
    ]);
    package.generate(
        package.build().include_dir(package.path("")).per_instance(package.path("shaders/a.vert"), ["size"]),
    );
    package.run(
        "use shaders::*;
        assert_eq!((interface::SOURCE, a_pipeline::SOURCE), (shared::b::SOURCE, shared::b::SOURCE));
        assert_eq!(a_pipeline_::BINDINGS[0].stages, interface_::Stages::Vertex);
        assert_eq!((shared_::PerVertex::STD140_SIZE, a_vert::PerVertex_::SIZE), (16, 4));",
    );
}

#[test]
fn what_only_vulkan_programs_have_is_packed_and_described() {
    let text = format!(
        "{VULKAN}layout(constant_id = 5) const float GAIN = -0.1; layout(constant_id = 2) const bool fn = true;
        layout(constant_id = 0) const int N = -3;
        struct Turn {{ float2x3 m; }};
        buffer B {{ bool on; bool2 both; int grid[2][3]; layout(row_major) float2x3 rows; float tail[][2]; }};
        buffer Twice {{ Turn plain; layout(row_major) Turn turned; }};
        sampler2DArrayShadow shadows; layout(rg16ui) writeonly uimage3D counts; isamplerBuffer table;
        void main() {{}}"
    );
    let package = Package::new(&[("shaders/a.frag", &text)]);
    package.generate(package.build());
    package.run(
        "use shaders::{a_frag::*, interface::*};
        let words = |bytes: &[u8]| Vec::from_iter(bytes.chunks(4).map(|word| i32::from_ne_bytes(word.try_into().unwrap())));
        let float = |number: i32| f32::from_bits(number as u32);
        let matrix = [[10, 11, 12].map(float), [20, 21, 22].map(float)];
        let block = B { on: true, both: [false, true], grid: [[1, 2, 3], [4, 5, 6]], rows: matrix, tail: &[[7, 8].map(float); 2] };
        assert_eq!(words(&block.to_std430::<Vec<u8>>()), [1, 0, 0, 1, 1, 2, 3, 4, 5, 6, 10, 20, 11, 21, 12, 22, 7, 8, 7, 8]);
        let twice = Twice { plain: Turn { m: matrix }, turned: Turn_ { m: matrix } };
        assert_eq!(words(&twice.to_std430())[..14], [10, 11, 12, 0, 20, 21, 22, 0, 10, 20, 11, 21, 12, 22]);

        assert_eq!(Specialization::default(), Specialization { GAIN: -0.1, r#fn: true, N: -3 });
        assert_eq!(words(&Specialization { GAIN: float(9), ..Default::default() }.to_bytes()), [9, 1, -3]);
        assert_eq!(SPECIALIZATION_CONSTANTS[1], SpecializationConstant { name: \"fn\", id: 2, offset: 4 });

        let view = |dimension, is_array, sample_type| Texture { dimension, is_array, sample_type, is_multisampled: false };
        assert_eq!(Vec::from_iter(BINDINGS[2..].iter().map(|it| it.kind)), [
            BindingKind::CombinedSampler { texture: view(Dimension::Two, true, SampleType::Depth), is_comparison: true },
            BindingKind::StorageTexture { texture: view(Dimension::Three, false, SampleType::Uint), format: Format::Rg16ui, access: Access::Write },
            BindingKind::UniformTexelBuffer(SampleType::Int),
        ]);",
    );
}

#[test]
fn mistakes_about_pipelines_are_named() {
    let package = Package::new(&[
        ("shaders/skin.vert", SKIN),
        ("shaders/far.frag", "layout(set = 99) sampler2D s; void main() {}"),
    ]);
    let (vertex, fragment) = (package.path("shaders/skin.vert"), package.path("shaders/far.frag"));
    let (build, error) = (|| package.build().allow(Lint::UNUSED), |build| package.error(build));
    assert_has(
        &error(build().per_instance(&vertex, ["weight"])),
        &["no input `weight`", "did you mean `weights`?"],
    );
    assert_has(
        &error(build().per_instance(&fragment, ["x"])),
        &["`shaders/far.frag` is not a vertex program"],
    );
    assert_has(
        &error(build().pair("p", &fragment, &vertex)),
        &["cannot be the vertex stage of the pair `p`", "the fragment stage"],
    );
    assert_has(
        &error(build().pair("p", &vertex, package.path("absent.frag"))),
        &["cannot read `absent.frag`"],
    );
    assert_has(
        &error(build().pair("p", &vertex, &fragment).pair("p", &vertex, &fragment)),
        &["both be `p_pipeline`"],
    );
    assert_has(
        &error(build().variant(&vertex, "v", [("SKINED", true)])),
        &["`SKINED`", "the variant `v` of `shaders/skin.vert`"],
    );
    assert_has(
        &error(build().variant(&vertex, "Pose", [("JOINTS", 2)])),
        &["the block `Pose` and the variant `Pose`"],
    );
    assert_has(&error(build().wgpu(true).target_env(TargetEnv::Vulkan1_1)), &["needs `TargetEnv::WebGpu`"]);
    assert_has(&error(build().ash(true)), &["in `shaders/far.frag`, `s` is in set 99"]);
}
