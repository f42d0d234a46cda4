//! The generated modules: their names, their constants, and what rustc and clippy make of them.

use sksl_build::TargetEnv;

use crate::{EFFECT, Package, assert_has};

#[test]
fn modules_nest_and_hold_the_interface() {
    let mesh = "struct Attributes { float2 xy; }; struct Varyings { float2 position; };
        Varyings main(const Attributes it) { return Varyings(it.xy); }";
    let package = Package::new(&[
        ("shaders/blur.sksl", EFFECT),
        (
            "shaders/blur.vert",
            "in float2 at; layout(location = 3) out float2 texCoord; void main() { sk_Position = at.xy01; }",
        ),
        (
            "shaders/post/glow.agsl",
            "uniform colorFilter f; uniform shader baseImage; half4 main(half4 c) { return c; }",
        ),
        ("shaders/post/deep/lit.frag", "layout(set = 2, binding = 7) sampler2D albedo; void main() {}"),
        ("more/post/sum.comp", "layout(local_size_x = 8, local_size_y = 2) in; void main() {}"),
        ("shaders/quad.mvert", mesh),
        ("shaders/notes.txt", "no shader"),
        ("elsewhere/one.glsl", EFFECT),
    ]);
    let build = package.build().dir(package.path("more")).file(package.path("elsewhere/one.glsl"));
    let code = package.generate(build.file(package.path("shaders/blur.sksl")).target_env(TargetEnv::WebGpu));
    assert_eq!(code.matches("const SPIRV").count() + 1, code.matches("const SOURCE").count());
    let words =
        sksl::compile(EFFECT, &sksl::Options::new().target_env(TargetEnv::WebGpu)).unwrap().words().to_vec();
    package.run(&format!(
        "use shaders::{{*, post::{{deep::lit_frag, glow}}}};
        assert_eq!((blur::SPIRV, one_glsl::SOURCE), (&{words:?}[..], {EFFECT:?}));
        assert_eq!((blur::UNIFORMS_SET, blur::UNIFORMS_BINDING), (0, 0));
        assert_eq!((blur_vert::AT_LOCATION, blur_vert::TEX_COORD_LOCATION), (0, 3));
        assert_eq!((glow::F_CHILD_INDEX, glow::BASE_IMAGE_CHILD_INDEX), (0, 1));
        assert_eq!((glow::BASE_IMAGE_TEXTURE_BINDING, glow::BASE_IMAGE_SAMPLER_BINDING, glow::SK_INPUT_TEXTURE_BINDING), (1, 2, 3));
        assert_eq!((lit_frag::ALBEDO_TEXTURE_SET, lit_frag::ALBEDO_TEXTURE_BINDING), (2, 7));
        assert_eq!(post::sum_comp::WORKGROUP_SIZE, [8, 2, 1]);
        assert_eq!(quad_mvert::VertexInput::SIZE, 8);"
    ));
}

#[test]
fn what_only_vulkan_has_gets_constants_too() {
    let text = "uniform L { half x; } lights[4]; layout(input_attachment_index = 2) subpassInput depth;
        in A { float2 uv; } a; in B { float2 uv; } b; void main() {}";
    let package = Package::new(&[("shaders/a.frag", text)]);
    let code = package.generate(package.build());
    assert_has(
        &code,
        &["LIGHTS_COUNT: u32 = 4;", "DEPTH_ATTACHMENT_INDEX: u32 = 2;", "B_LOCATION: u32 = 1;"],
    );
}

const AWKWARD: &str = "// \"# \\ \u{202e} \u{7f} */ ``` {\r\n/* \r é 💥 [ */
    struct Default { float self, Self, super, crate, _, gen, type, fn, bytes, Mixed; };
    struct f32 { Default Option; }; struct core { f32 u8; }; struct Self { core usize[2]; }; struct Bytes { int x; };
    struct u8 { Self x; }; struct Clone { uint x; }; struct Extend { Clone x; }; struct loop { Extend x; };
    uniform u8 async; uniform loop dyn; uniform float $b;
    buffer str { Bytes all; Bytes element[]; } impl;
    uniform usize { float only; };
    in float2 match; in Block { float2 uv; } r;
    void main() {}";

#[test]
fn awkward_names_pass_rustc_and_clippy_in_every_edition() {
    let package = Package::new(&[
        ("shaders/awkward.frag", AWKWARD),
        ("shaders/v.vert", "in float2 type; void main() {}"),
        ("shaders/v.frag", "void main() {}"),
    ]);
    let files = [
        ("self", "self_"),
        ("crate", "crate_"),
        ("super/super", "super_::super_"),
        ("_", "__"),
        ("gen", "r#gen"),
        ("type/try", "r#type::r#try"),
        ("core", "core"),
        ("f32", "f32"),
        ("Option", "Option"),
        ("shaders", "shaders"),
        ("2d/9-slice", "_2d::_9_slice"),
        ("a $b`c{", "a__b_c_"),
        ("größe", "größe"),
        ("ぼかし/x💥", "ぼかし::x_"),
    ];
    files.iter().for_each(|(name, _)| package.write(format!("shaders/{name}.sksl"), EFFECT));
    package.generate(package.build());
    package.run(&format!(
        "use shaders::awkward_frag as it;
        assert_eq!(it::SOURCE, {AWKWARD:?});
        let fields = it::Default {{ self_: 1., Self_: 2., super_: 3., crate_: 4., __: 5., r#gen: 6., ..Default::default() }};
        assert_eq!(it::f32_ {{ Option: fields }}.to_skia()[20..24], 6f32.to_ne_bytes());
        assert_eq!((it::Uniforms::default()._b, it::IMPL_BINDING, it::MATCH_LOCATION), (0., 1, 0));
        {}",
        files.map(|(_, module)| format!("assert_eq!(shaders::{module}::SOURCE, {EFFECT:?});")).concat()
    ));
    let library = "//! Uses its shaders in public, and not at all.\n#![no_std]\n#![forbid(unsafe_code, missing_docs)]
        /// Shaders.\npub mod shaders { include!(\"shaders.rs\"); }\nmod unused { include!(\"shaders.rs\"); }";
    for edition in ["2018", "2021", "2024"] {
        let lints = [
            "-Dwarnings",
            "-Dclippy::pedantic",
            "-Dclippy::nursery",
            "-Drust-2018-idioms",
            "-Dunreachable-pub",
        ];
        let args = ["--edition", edition, "--crate-type=lib", "--emit=metadata"];
        package.compile("clippy-driver", library, &[&args[..], &lints].concat());
    }
}

#[test]
fn collisions_name_both_sides() {
    let error = |files: &[(&str, &str)]| {
        let package = Package::new(files);
        let error = package.error(package.build());
        assert!(!package.path("target/out/shaders.rs").exists());
        error
    };
    let of_files = |a, b| error(&[(a, EFFECT), (b, EFFECT)]);
    assert_eq!(
        of_files("shaders/a-b.sksl", "shaders/a_b.agsl"),
        "error: `shaders/a-b.sksl` and `shaders/a_b.agsl` would both be `a_b` in Rust; rename one"
    );
    assert_has(&of_files("shaders/a.sksl", "shaders/a/b.sksl"), &["`shaders/a.sksl` and `shaders/a` "]);
    assert_has(
        &of_files("shaders/x/a b/c.sksl", "shaders/x/a_b/d.sksl"),
        &["`shaders/x/a b` and `shaders/x/a_b` "],
    );

    let of_names = |text: &str| error(&[("shaders/a.frag", &format!("{text} void main() {{}}"))]);
    assert_eq!(
        of_names("sampler2D baseMap, base_map;"),
        "error: in `shaders/a.frag`, `baseMap` and `base_map` would both be `BASE_MAP_BINDING` in Rust; rename one"
    );
    assert_has(&of_names("uniform float self, self_;"), &["`self` and `self_`"]);
    assert_has(&of_names("uniform float a; uniform Uniforms { float b; } c;"), &["the block `Uniforms`"]);
}

#[test]
fn the_output_does_not_depend_on_where_the_shaders_lie() {
    let [first, second] = [(); 2].map(|()| {
        let shader = format!("#include \"lib.sksl\"\n{EFFECT}");
        let package = Package::new(&[("shaders/x/a.sksl", &shader), ("lib/lib.sksl", "const int N = 1;")]);
        package.generate(package.build().include_dir(package.path("lib")).debug_info(true))
    });
    assert_eq!(first, second);
}
