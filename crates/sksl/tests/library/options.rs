//! What each option does to the module.

use rspirv::dr::Operand;
use rspirv::spirv::{Decoration, Op};
use sksl::{OptLevel, Options};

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
    assert!(!high.0.annotations.iter().any(|it| it.operands.contains(&Decoration::RelaxedPrecision.into())));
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
        assert!(module.0.debug_string_source.iter().any(|it| it.operands.contains(&text.into())), "{text}");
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
