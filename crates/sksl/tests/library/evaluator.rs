//! `Evaluator`, as a user's test would call it.

use sksl::{Evaluator, Options};

fn evaluator(source: &str) -> Evaluator {
    Evaluator::new(source, &Options::new()).unwrap()
}

#[test]
fn uniforms_of_every_layout_arrive() -> Result<(), sksl::Error> {
    let source = "struct Light { float range; float3 tint; };
        uniform float2x2 turn; uniform int counts[2];
        layout(binding = 3) uniform Scene { Light lights[2]; };
        layout(binding = 4) buffer Table { float rest[]; };
        half4 main() { return half4(turn[1].x, counts[1], lights[1].tint.y, rest[2]); }";
    let shader = evaluator(source)
        .uniform("turn", &[1.0, 2.0, 3.0, 4.0])?
        .uniform("counts", &[5.0, -6.0])?
        .uniform("lights", &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 7.0, 0.0])?
        .uniform("rest", &[0.0, 0.0, 8.0])?;
    assert_eq!(shader.color_at(0.5, 0.5)?, [3.0, -6.0, 7.0, 8.0]);
    for (name, message) in [("turn", "`turn` takes 4 numbers, not 1"), ("tern", "no uniform `tern`")] {
        assert!(shader.clone().uniform(name, &[1.0]).unwrap_err().to_string().contains(message));
    }
    Ok(())
}

#[test]
fn an_image_is_filtered_and_clamped() -> Result<(), sksl::Error> {
    let shader = evaluator("uniform shader image; half4 main(float2 p) { return image.eval(p); }");
    assert_eq!(shader.color_at(1.0, 1.0)?, [0.0; 4]);
    let shader = shader.image("image", [2, 2], |x, y| [x as f32, y as f32, 0.0, 1.0])?;
    assert_eq!(shader.color_at(0.75, 1.0)?, [0.25, 0.5, 0.0, 1.0]);
    assert_eq!(shader.color_at(1e30, f32::NAN)?, [1.0, 0.0, 0.0, 1.0]);
    assert!(shader.image("imago", [1, 1], |_, _| [0.0; 4]).is_err());
    Ok(())
}

#[test]
fn half_has_sixteen_bits_on_request() -> Result<(), sksl::Error> {
    let shader = evaluator("half4 main(float2 p) { half x = half(p.x); return half4(x, x * x, 0, 1); }");
    assert_eq!(shader.color_at(2049.0, 0.0)?[..2], [2049.0, 4_198_401.0]);
    assert_eq!(shader.half_precision(true).color_at(2049.0, 0.0)?[..2], [2048.0, f32::INFINITY]);
    Ok(())
}

/// Run on another processor or system, this shows whether any of them has crept in.
#[test]
fn the_bits_are_the_same_on_every_machine() -> Result<(), sksl::Error> {
    let source = "float4 main(float2 p) {
        return float4(fract(sin(dot(p, float2(12.9898, 78.233))) * 43758.5453), pow(p.x, 2.2), atan(p.y, p.x), sqrt(-p.x));
    }";
    assert_eq!(
        evaluator(source).color_at(311.5, 47.5)?.map(f32::to_bits),
        [0x3f36_0000, 0x4895_6004, 0x3e1a_f43a, 0x7fc0_0000]
    );
    Ok(())
}

#[test]
fn members_of_blocks_have_their_own_defaults() -> Result<(), sksl::Error> {
    let source = "uniform half gain;  // skslc: default(0.25)
        uniform Look {
            half gain;  // skslc: default(0.5)
            half lift;
        } look;
        layout(vulkan, push_constant) uniform Pushed { half gain; } pushed;  // skslc: default(0.75)
        void main() { sk_FragColor = half4(gain, look.gain, pushed.gain, look.lift); }";
    assert_eq!(evaluator(source).color_at(0.5, 0.5)?, [0.25, 0.5, 0.75, 0.0]);
    Ok(())
}
