//! What each option does to the module.

use rspirv::dr::Operand;
use rspirv::spirv::{Decoration, Op};
use sksl::{Lint, OptLevel, Options, Severity};

use crate::module::Module;

const SOURCE: &str = "uniform Block { half4 tint; }; sampler2D image; in half level; in float2 uv;
noinline half4 shade() { return sample(image, uv + sk_FragCoord.xy) * tint; }
half twice(half x) { return x + x; }
void main() { sk_FragColor = shade() * twice(level); }";

#[test]
fn names_are_kept_unless_stripped() {
    let module = Module::of(SOURCE);
    for name in ["Block", "tint", "image", "level", "shade"] {
        assert!(module.find(name).is_some(), "{name}");
    }
    let stripped = Module::with(SOURCE, Options::new().strip(true));
    assert_eq!(stripped.count(Op::Name) + stripped.count(Op::MemberName), 0);
    assert_eq!(stripped.0.entry_points[0].operands[2], Operand::from("main"));
}

#[test]
fn half_is_relaxed_unless_precision_is_high() {
    let module = Module::of(SOURCE);
    let relaxed = ["level", "tint", "uv"].map(|name| module.has(name, Decoration::RelaxedPrecision));
    assert_eq!(relaxed, [true, true, false]);
    let high = Module::with(SOURCE, Options::new().high_precision(true));
    assert!(
        !high
            .0
            .annotations
            .iter()
            .any(|annotation| annotation.operands.contains(&Decoration::RelaxedPrecision.into()))
    );
}

#[test]
fn each_environment_has_its_version() {
    for (env, minor) in [("vulkan1.0", 0), ("vulkan1.1", 3), ("vulkan1.2", 5), ("vulkan1.3", 6)] {
        assert_eq!(Module::for_env(SOURCE, Options::new(), env).0.header.unwrap().version(), (1, minor));
    }
}

#[test]
fn debug_info_holds_the_name_the_text_and_lines() {
    let module = Module::with(SOURCE, Options::new().file_name("a.frag").debug_info(true));
    for text in ["a.frag", SOURCE] {
        assert!(
            module
                .0
                .debug_string_source
                .iter()
                .any(|instruction| instruction.operands.contains(&text.into())),
            "{text}"
        );
    }
    assert_ne!(module.count(Op::Line), 0);
    assert_eq!(Module::of(SOURCE).count(Op::Line), 0);
}

#[test]
fn only_o1_inlines() {
    let calls = |level| Module::with(SOURCE, Options::new().opt_level(level)).count(Op::FunctionCall);
    assert!(calls(OptLevel::O0) >= 2);
    assert_eq!(calls(OptLevel::O1), 1, "`noinline` holds");
}

#[test]
fn rt_flip_is_off_unless_asked_for() {
    assert!(Module::of(SOURCE).find("u_skRTFlip").is_none());
    assert_eq!(
        Module::with(SOURCE, Options::new().rt_flip(true)).number("u_skRTFlip", Decoration::Offset),
        16
    );
}

#[test]
fn without_inlining_the_rest_is_still_optimised() {
    let module = Module::with(SOURCE, Options::new().inline(false));
    assert_eq!(module.count(Op::FunctionCall), 2);
    let source = "void main() { half x = 1; x += 2; sk_FragColor = half4(x); }";
    assert_eq!(Module::with(source, Options::new().inline(false)).count(Op::Load), 0);
}

fn flipping(globals: &str, offset: u32) -> (String, Options) {
    let source = format!("{globals} void main() {{ sk_FragColor = half4(sk_FragCoord); }}");
    (source, Options::new().rt_flip(true).rt_flip_offset(offset))
}

#[test]
fn the_rt_flip_offset_holds_in_every_block() {
    for (globals, binding) in [
        ("uniform float a; layout(binding=5) uniform B { float b; }; uniform C { float c; };", 5),
        ("uniform float a;", 0),
        ("uniform float4 full[1024];", 0),
        ("sampler2D image;", 0),
        ("layout(binding=0) sampler2D image;", 1),
    ] {
        let (source, options) = flipping(globals, 16384);
        let module = Module::with(&source, options);
        assert_eq!(module.number("u_skRTFlip", Decoration::Offset), 16384, "{globals}");
        assert_eq!(module.binding("u_skRTFlip"), (0, binding), "{globals}");
    }
    assert!(Module::with(SOURCE, Options::new().rt_flip_offset(64)).find("u_skRTFlip").is_none());
}

#[test]
fn an_rt_flip_offset_that_cannot_work_is_one_error() {
    for (globals, offset, place) in [
        ("uniform B { float a; float4 big[1024]; float z; };", 16384, "big"),
        ("uniform float4 full[1024]; uniform float extra;", 16384, "extra"),
        ("uniform float a;", 0, "a"),
        ("", 4, "main"),
        ("", u32::MAX - 7, "main"),
    ] {
        let (source, options) = flipping(globals, offset);
        let failure = sksl::compile(&source, &options.allow(Lint::WARNINGS)).unwrap_err();
        let [error] = failure.diagnostics() else { panic!("{failure}") };
        assert_eq!(error.code(), "E0803");
        assert!(source[error.labels().next().unwrap().range()].contains(place), "{failure}");
    }
}

#[test]
fn sharpening_biases_only_what_has_no_level_of_its_own() {
    let is_sharpened = |main: &str| {
        let source = format!("sampler2D s; sampler2DRect rect; in float3 p; void main() {{ {main}; }}");
        let module = Module::with(&source, Options::new().sharpen(true));
        let bias = [Operand::LiteralBit32((-0.475f32).to_bits())];
        module.0.types_global_values.iter().any(|value| value.operands == bias)
    };
    assert!(is_sharpened("sk_FragColor = sample(s, p.xy)"));
    assert!(is_sharpened("sk_FragColor = sample(s, p)"));
    assert!(!is_sharpened("sk_FragColor = sample(s, p, 0) + sampleLod(s, p, 1) + sample(rect, p.xy)"));
    assert!(!is_sharpened("sk_Position = sample(s, p.xy)"));
}

#[test]
fn warn_outranks_what_is_said_about_all_lints() {
    for options in [Options::new().allow(Lint::WARNINGS), Options::new().deny(Lint::WARNINGS)] {
        let found =
            sksl::check("void main() { sk_FragColor = sk_FragCoord; }", &options.warn(Lint::NARROWING));
        assert_eq!(found.iter().map(|found| found.severity()).collect::<Vec<_>>(), [Severity::Warning]);
    }
}
